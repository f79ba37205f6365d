"""Check that the tidy shape has each value of the flat shape exactly once. Exits with 1 if it does not.

python benchmarks/tidy.py CORPUS
"""

import sys
import warnings
from collections import Counter
from multiprocessing import Pool
from pathlib import Path

import wrapper

PARTS = ("low", "high", "error", "percent", "bracketed")


def filled(table, columns):
    return [row[at] for row in table.cells for at in columns if row[at].text and row[at].row]


def place(cell):
    return cell.row, cell.column


def faults_of_long(flat, tidy):
    """The values of a matrix are in `value`, but for the standard errors that have joined them."""
    at = tidy.columns.index("value")
    labels = sum([any(row[column].row for row in tidy.cells) for column in range(at)])
    sections = flat.columns[-1].startswith("attribute_") and "group" in tidy.columns
    candidates = [range(first, len(flat.columns) - last) for first in (labels, labels + 1) for last in {0, sections}]
    found = [(row[at], row) for row in tidy.cells]
    if "bracketed" in tidy.columns:
        asides = ((row[tidy.columns.index("bracketed")], row) for row in tidy.cells)
        found += [(cell, row) for cell, row in asides if cell.text and place(cell) != place(row[at])]
    places = Counter(place(cell) for cell, _ in found if cell.row)
    values = next((own for one in candidates if Counter(map(place, own := filled(flat, one))) == places), None)
    if values is None:
        return 0, ["the cells differ"]
    by_place = {}
    for cell, row in found:
        by_place.setdefault(place(cell), []).append((cell, row))
    return len(values), [one.text for one in values if not any(is_kept(one, *pair) for pair in by_place[place(one)])]


def faults_of_wide(flat, tidy):
    if len(flat.rows) != len(tidy.rows):
        return 0, ["the rows differ"]
    count, faults = 0, []
    for before, after in zip(flat.cells, tidy.cells, strict=True):
        own = [
            (title, cell)
            for title, cell in zip(tidy.column_paths, after, strict=True)
            if title[-1] not in PARTS or not title[1:]
        ]
        groups = " ".join([cell.text for title, cell in own if title[0].startswith("group")])
        places, by_place = Counter(map(place, before)), {}
        for _, cell in own:
            by_place.setdefault(place(cell), []).append(cell)
        for one in (cell for cell in before if cell.text and cell.row):
            count += 1
            cells = by_place.get(place(one), [])
            is_section = not cells and groups and one is before[-1]
            if not is_section and not (
                len(cells) == places[place(one)] and any(is_kept(one, cell, after) for cell in cells)
            ):
                faults.append(one.text)
    return count, faults


def is_kept(before, after, row):
    """As the same number, as the same words, or in parts."""
    if before.value is not None and after.value is not None:
        is_dressed_alike = (before.unit, before.scale) == (after.unit, after.scale) or after is not row[0]
        return before.value == after.value and is_dressed_alike
    if not any(map(str.isalnum, before.text)) or before.text in MISSING:
        return True
    words = " ".join([cell.text for cell in row])
    if before.value is not None:
        return before.text in words or bool(after.text and after.text in before.text)
    has_parts = any(cell.value is not None and place(cell) == place(after) for cell in row)
    return (
        has_parts
        or bool(after.text and after.text.split()[0].split("^")[0] in before.text)
        or before.text.split()[0].split("^")[0].strip("*") in words
    )


MISSING = wrapper.load_rules().settings.missing_marks


def check(path):
    warnings.simplefilter("ignore")
    results = []
    for flat, tidy in zip(wrapper.extract(path), wrapper.extract(path, shape="tidy"), strict=True):
        is_long = flat.kind == "matrix" and "value" in tidy.columns
        count, faults = (faults_of_long if is_long else faults_of_wide)(flat, tidy)
        results.append((f"{path.name} table {flat.index}", count, faults))
    return results


def main():
    with Pool() as pool:
        pages = pool.map(check, sorted(Path(sys.argv[1], "pages").iterdir()), 20)
    tables = [table for page in pages for table in page]
    faulty = [(name, faults) for name, _, faults in tables if faults]
    for name, faults in faulty:
        print(f"{name}: {len(faults)}, such as {faults[0][:60]!r}")
    print(f"{len(tables):,} tables, {sum(count for _, count, _ in tables):,} values; {len(faulty)} tables with a fault")
    sys.exit(bool(faulty))


if __name__ == "__main__":
    main()
