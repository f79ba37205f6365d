"""The scorer's checks on `train`, each page read with networks that never saw its site.

python benchmarks/out_of_fold.py [SHARED] [--genre PREFIX]
"""

import argparse
import gzip
import json
import sys
import tempfile
import warnings
import zlib
from collections import defaultdict
from pathlib import Path

import wrapper
from wrapper.networks.labels import read_labels, read_texts
from wrapper.networks.table_features import lessons_in_words
from wrapper.training.examples import measure
from wrapper.training.fitting import BUNDLED, train

ROOT = Path(__file__).parent.parent
FOLDS = 5
OUTLINED = ("rows", "totals", "outlines")


def fold_of(page, site):
    """Wikipedia is split by page, as in the corpus."""
    return zlib.adler32((page if "wikipedia" in site else site).encode()[::-1] * 3) % FOLDS


def models(corpus, genre, folder):
    """As `make model` trains them: the networks that read outlines learn from other labels than the rest."""
    rules = wrapper.load_rules()
    examples = []
    for source, is_outlined in (("training", False), ("training/outlines", True)):
        files = [corpus / "labels.jsonl.gz", *sorted((ROOT / source).glob("*.jsonl"))]
        labels = [label for label in read_labels(files, "train", ["stats-sheet-*"]) if label.page.startswith(genre)]
        features = {name: own for name, own in BUNDLED.features.items() if (name in OUTLINED) == is_outlined}
        examples += measure(labels, corpus / "pages", features, rules)
        if not is_outlined:
            lessons = list(lessons_in_words(rules.settings, read_texts(files)))
    for fold in range(FOLDS):
        others = [one for one in examples if fold_of(one.label.page, one.label.site) != fold]
        (path := folder / f"{fold}.npz").write_bytes(train(others, BUNDLED, lessons).to_bytes())
        yield str(path)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, default=ROOT.parent / "shared")
    parser.add_argument("--genre", default="", help="only pages whose name starts with this")
    arguments = parser.parse_args()
    sys.path.insert(0, str(arguments.shared / "tools"))
    import score

    warnings.simplefilter("ignore")
    corpus, pages, checks = arguments.shared / "corpus", defaultdict(list), defaultdict(list)
    with gzip.open(corpus / "labels.jsonl.gz", "rt", encoding="utf-8") as lines:
        for label in map(json.loads, lines):
            is_wanted = label["split"] == "train" and label["page"].startswith(arguments.genre)
            if is_wanted and label["kinds"][0] in score.DATA_KINDS:
                pages[label["page"]].append(label)
    with tempfile.TemporaryDirectory() as folder:
        paths = list(models(corpus, arguments.genre, Path(folder)))
        for name, labels in pages.items():
            tables = wrapper.extract(
                corpus / "pages" / f"{name}.html.gz", model=paths[fold_of(name, labels[0]["site"])]
            )
            for label in labels:
                for figure, passed in score.check(
                    label, [one for one in tables if one.index == label["index"]]
                ).items():
                    checks[figure].append(passed)
    for figure, passed in checks.items():
        print(f"{figure:10}{sum(passed) / len(passed):.3f} of {len(passed)}")


if __name__ == "__main__":
    main()
