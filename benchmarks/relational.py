"""Count the tables in which the relational shape cuts a label or a name, repeats an amount, or leaves a stub.

python benchmarks/relational.py [CORPUS] [--pages N] [--list]

Each result is compared with the same one unsplit. The checks share no pattern with the rules, so some of what they
find is harmless; --list shows it.
"""

import argparse
import gzip
import re
import tempfile
import warnings
from collections import Counter
from pathlib import Path

import wrapper

ROOT = Path(__file__).parent.parent
AMOUNT = re.compile(r"(?!(?:1[89]|20)\d\d$)[-−+($€£¥ ]*\d[\d.,]*[)% ]*")
NAME = re.compile(
    r"[A-Z][a-z]+, (?:[A-Z][a-z]+|[A-Z]{2})|[^,]+,? (?:Inc|Ltd|LLC|Jr|Sr)\.?|[^,]+ (?:and|&) (?:Sons|Co\.?)"
)
RANGE = re.compile(r"\d{4} ?[–—] ?\w+")
STUB = re.compile(r".*[,;、，]|and|&")
REPEATED, WIDE = "amounts beside it are repeated", "may be a cross-tab"
CHECKS = (
    "split",
    "label cut",
    "name cut",
    "amount repeated in silence",
    "amount repeated with a warning",
    "stub left",
    "cross-tab warning",
)


def findings(whole, split):
    """Each check that holds, with a value that shows it."""
    if any(WIDE in warning for warning in split.warnings):
        yield "cross-tab warning", split.title or ""
    if whole.rows == split.rows:
        return
    before, after = (Counter(value for row in table.rows for value in row) for table in (whole, split))
    is_numbered = [row[0].rstrip(".") for row in whole.rows] == [str(at + 1) for at in range(len(whole.rows))]
    first = int(is_numbered)
    cut = [value for value in before if value not in after]
    has_labels = len(whole.rows) > 1 and len(whole.columns) > first + 1
    labels = {row[first] for row in whole.rows} if has_labels else set()
    amounts = [value for row in whole.rows for value in row[first:] if AMOUNT.fullmatch(value)]
    # The pieces of other values can equal an amount, so only those that stand in several new rows count.
    pieces = Counter(piece for value in cut for piece in re.split(r"[\s–—]+|[,;] ", value) * before[value])
    is_longer = len(split.rows) > len(whole.rows)
    how = "with a warning" if any(REPEATED in warning for warning in split.warnings) else "in silence"
    found = {
        "split": cut,
        "label cut": [value for value in cut if value in labels and not RANGE.fullmatch(value)],
        "name cut": list(filter(NAME.fullmatch, cut)),
        f"amount repeated {how}": [one for one in amounts if is_longer and after[one] > before[one] + pieces[one]],
        "stub left": [value for value in after if value not in before and STUB.fullmatch(value)],
    }
    yield from ((check, values[0]) for check, values in found.items() if values)


def unsplit_rules():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "unsplit.rules"
        path.write_text("split nothing-at-all: use whole", encoding="utf-8")
        return wrapper.load_rules(path)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", nargs="?", type=Path, default=ROOT.parent / "shared" / "corpus")
    parser.add_argument("--pages", type=int, metavar="N", help="at most so many pages, evenly spread")
    parser.add_argument("--list", action="store_true", help="show each table that a check finds")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    paths = sorted((arguments.corpus / "pages").glob("*.gz"))
    if not paths:
        parser.error(f"there are no pages in {arguments.corpus / 'pages'}")
    if arguments.pages:
        paths = paths[:: max(1, len(paths) // arguments.pages)][: arguments.pages]
    unsplit, counts = unsplit_rules(), Counter()
    for path in paths:
        page = gzip.decompress(path.read_bytes())
        try:
            wholes, splits = (wrapper.extract(page, rules, "relational") for rules in (unsplit, "default"))
        except wrapper.WrapperError:
            counts["refused"] += 1
            continue
        counts["tables"] += len(splits)
        for whole, split in zip(wholes, splits, strict=True):
            for check, value in findings(whole, split):
                counts[check] += 1
                if arguments.list and check != "split":
                    print(f"{path.name} table {split.index}.{split.part}: {check}: {value[:80]!r}")
    print(f"{len(paths)} pages, {counts['refused']} of them refused; {counts['tables']} tables")
    for check in CHECKS:
        print(f"{counts[check]:6}  {check}")


if __name__ == "__main__":
    main()
