"""Check that the tidy shape has each value of the flat shape exactly once. Exits with 1 if it does not.

python benchmarks/tidy.py CORPUS

A value is known by its place in the page's grid. Its number, unit and scale must be the same in both shapes.
"""

import sys
import warnings
from collections import Counter
from datetime import date, datetime, time
from multiprocessing import Pool
from pathlib import Path

import wrapper

PARTS = ("low", "high", "error", "percent", "bracketed", "bound")
# That rule gives a table another kind in the tidy shape, so the two would not have the same cells.
RULES = wrapper.load_rules(text='extends "default"\ndisable kind column-of-amounts')


def tally(cells):
    return Counter((cell.row, cell.column) for cell in cells if cell.row)


def filled(table, columns):
    return [row[at] for row in table.cells for at in columns if row[at].text]


def is_unpivoted(flat, tidy):
    return flat.kind == "matrix" and "value" in tidy.columns


def compare(flat, tidy):
    """The cells of flat that are to be found in tidy, and those of tidy that stand for them."""
    # Sections become groups, which are no cells of the page.
    has_sections = flat.column_paths[-1][0].startswith("attribute_") and any(
        one.startswith("group") for one in tidy.columns
    )
    placed = tally(cell for row in tidy.cells for cell in row)
    has_sections = has_sections and placed.keys().isdisjoint(tally(filled(flat, [-1])))
    columns = range(len(flat.columns) - has_sections)
    if not is_unpivoted(flat, tidy):
        wanted = filled(flat, columns)
        own = [at for at, path in enumerate(tidy.column_paths) if path[-1] not in PARTS or not path[1:]]
        places, outer = tally(wanted).keys(), tally(filled(flat, columns[:2])).keys()
        found = []
        for before, row in zip(flat.cells, tidy.cells, strict=True):
            # An outer label is carried down into the rows that leave it blank.
            carried = outer - tally(before).keys() if not all(cell.text and cell.row for cell in before[:2]) else ()
            own_places = [(row[at], (row[at].row, row[at].column)) for at in own]
            found += [cell for cell, place in own_places if place in places and place not in carried]
        return wanted, found
    at = tidy.columns.index("value")
    found = [row[at] for row in tidy.cells]
    if "bracketed" in tidy.columns:  # a row of standard errors has joined the row above
        asides = ((row[at], row[tidy.columns.index("bracketed")]) for row in tidy.cells)
        found += [aside for value, aside in asides if aside.text and aside.row != value.row]
    labels = [tally(row[label] for row in tidy.cells).keys() for label in range(at)]
    places = tally(found).keys()
    valued = [row for row in flat.cells if not places.isdisjoint(tally(row[1:]))]
    is_label = [
        column == 0 or any(tally(row[column] for row in valued).keys() <= one for one in labels) for column in columns
    ]
    return filled(flat, [column for column in columns if not is_label[column]]), found


def value_of(cell):
    """Among dates with times, a date is the start of its day."""
    return datetime.combine(cell.value, time()) if type(cell.value) is date else cell.value


def faults(flat, tidy):
    if not is_unpivoted(flat, tidy) and len(flat.rows) != len(tidy.rows):
        return 0, "the rows differ"
    wanted, found = compare(flat, tidy)
    if tally(wanted) != tally(found):
        return len(wanted), "the cells differ"
    numbers = {(cell.row, cell.column, value_of(cell), cell.unit, cell.scale) for cell in found}
    plain = {number[:3] for number in numbers if number[3:] == (None, 1)}
    # A column that is mostly text keeps its numbers as they are written.
    textual = {(cell.row, cell.column) for cell in found if cell.value is None}
    for cell in wanted:
        own = cell.row, cell.column, value_of(cell), cell.unit, cell.scale
        if (
            cell.row
            and cell.value is not None
            and own not in numbers
            and own[:2] not in textual
            and not (own[:3] in plain and cell.text.startswith("("))
        ):
            return len(wanted), f"{cell.text!r} has changed"
    return len(wanted), ""


def check(path):
    warnings.simplefilter("ignore")
    pairs = zip(wrapper.extract(path, RULES), wrapper.extract(path, RULES, shape="tidy"), strict=True)
    return [(f"{path.name} table {flat.index}", *faults(flat, tidy)) for flat, tidy in pairs]


def main():
    with Pool() as pool:
        pages = pool.map(check, sorted(Path(sys.argv[1], "pages").iterdir()), 20)
    tables = [table for page in pages for table in page]
    faulty = [f"{name}: {fault}" for name, _, fault in tables if fault]
    values = sum(count for _, count, _ in tables)
    print(*faulty, f"{len(tables):,} tables, {values:,} values; {len(faulty)} tables with a fault", sep="\n")
    sys.exit(bool(faulty))


if __name__ == "__main__":
    main()
