"""Wrappers and unions on the product pages of the corpus's `train` split.

python benchmarks/shops.py CORPUS
"""

import gzip
import json
import sys
import tempfile
import warnings
from collections import defaultdict
from contextlib import suppress
from itertools import permutations
from pathlib import Path

import wrapper


def spec_sheets(labels, pages):
    """For each shop, its pages that have one, with the number of the vertical table that has the most fields."""
    shops = defaultdict(dict)
    for label in sorted((one for one in labels if one.get("fields")), key=lambda one: len(one["fields"])):
        shops[label["site"]][pages[label["page"]]] = label["index"]
    return shops.values()


def outcome(example, page, rules):
    rules.write_text(wrapper.generate(example[0], table=example[1]), encoding="utf-8")
    with suppress(wrapper.ExpectationError):
        numbers = {table.index for table in wrapper.extract(page[0], rules=rules)}
        return "the spec sheet" if page[1] in numbers else "another table"
    return "a refusal"


def main(corpus):
    warnings.simplefilter("ignore")
    with gzip.open(corpus / "labels.jsonl.gz") as lines:
        labels = [one for one in map(json.loads, lines) if one["split"] == "train" and one["page"].startswith("shop-")]
    pages = {one["page"]: corpus / "pages" / f"{one['page']}.html.gz" for one in labels}
    outcomes = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        for sheets in spec_sheets(labels, pages):
            for example, page in permutations(sheets.items(), 2):
                outcomes[outcome(example, page, Path(folder, "shop.rules"))].append((example[0].name, page[0].name))
    for what, pairs in outcomes.items():
        print(f"{len(pairs)} pairs of pages of one shop give {what}", *pairs if what != "the spec sheet" else ())
    tables = [table for _, page in sorted(pages.items()) for table in wrapper.extract(page)]
    merged, united = (len(wrapper.merge(tables, union=union)) for union in (False, True))
    print(f"{len(tables)} tables of {len(pages)} pages merge into {merged}, or {united} as a union")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
