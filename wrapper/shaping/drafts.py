"""From a layout to the first drafts: the columns that a reader sees, with their blanks filled, and their names."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import pairwise
from operator import is_

from wrapper.model.budget import check_cells
from wrapper.model.cell import BLANK, Cell
from wrapper.model.draft import Block, DerivedCell, Draft, PathCell, Rows, column_paths, combined, has_text, joined
from wrapper.model.layout import Layout, Part, RowLabel
from wrapper.model.plain import texts_of
from wrapper.model.text import without_colon
from wrapper.settings import Settings

_COULD_BE_SIGN = re.compile(r"\0([^0-9\0][^\0]{0,11}+)(?=\0)")
"""Finds each short text that does not start with a digit, in a string of texts separated by NULs."""


def grid_draft(layout: Layout) -> tuple[Draft, list[str]]:
    """Return the grid as a draft under its header, and the texts of the rows above the header."""
    grid, span = layout.grid, layout.header
    header = [row.slots for row in grid.rows[span.start : span.stop] if row.text]
    above, below = (grid.rows[: span.start], grid.rows[span.stop :]) if header else ((), grid.rows)
    body = [row.slots for row in below if row not in layout.title_rows]
    notes = [row.text for row in above if row.text and row not in layout.title_rows]
    return Draft(column_paths(header, grid.width), body), notes


def part_block(layout: Layout, part: Part, settings: Settings) -> Block:
    """Return a part's cells as a block, in which each indented label has its ancestors."""
    header, is_irregular = [row.slots for row in part.header], layout.grid.has_spans or layout.label_columns > 1
    records = [row.slots for row in part.records]
    steps: tuple[str, ...] = ()
    if part.orders:
        records = [
            [row.slots[at] for at in part.orders[row]] if row in part.orders else row.slots for row in part.records
        ]
        steps += ("moved values under the titles of a shifted header",)
    if part.labels:
        levels = sum([label.depth + 1 for label in part.labels.values()])
        check_cells(levels, "the number of levels in a table's labels", settings)
        pairs = zip(records, map(part.labels.get, part.records), strict=True)
        records = [_labelled(slots, label, layout.margin) if label else slots for slots, label in pairs]
        steps += ("prefixed indented labels with their ancestors",)
    if part.details and (details := [part.details.get(row) for row in part.records]):
        header = [[*slots, BLANK] for slots in header]
        records = [[*slots, joined(own or [BLANK], "\n")] for slots, own in zip(records, details, strict=True)]
        steps += ("gave the details below records a column",)
    return Block(header, records, is_irregular, steps)


def _labelled(slots: Sequence[Cell], label: RowLabel, margin: int) -> list[Cell]:
    path = PathCell(label.levels, label.cell)
    if not label.text:
        return [*slots[:margin], path, *slots[margin + 1 :]]
    return [path if cell is label.cell else cell for cell in slots]


def horizontal_draft(block: Block) -> Draft:
    steps = (*block.steps, "joined header levels") if len(block.header) > 1 else block.steps
    return Draft(column_paths(block.header, len(block.records[0])), block.records, steps=steps)


def with_first_row_as_header(block: Block) -> Block:
    return block._replace(header=block.records[:1], records=block.records[1:]) if len(block.records) > 1 else block


def rejoin_signs(block: Block, settings: Settings) -> Block:
    """Make a sign and its number one cell over the slots of both."""
    rows, is_amount = list(block.records), settings.amounts.fullmatch
    short = set(_COULD_BE_SIGN.findall("\0".join(["", *map("\0".join, map(texts_of, rows)), ""])))
    leading = set(filter(settings.leading_signs.fullmatch, short))
    trailing = set(filter(settings.trailing_signs.fullmatch, short))
    # A word such as `million` may instead belong to a column of units, which is about the whole row.
    words = {one for one in trailing if one[0].isalpha() or one == "％"}
    columns = _own_texts(rows) if words else []
    for word in sorted(words):
        if any(word in own and own - trailing - {""} for own in columns):
            trailing.remove(word)
    signs = leading | trailing
    if not signs:
        return block
    titles = [{cell for cell in cells if cell.text} for cells in zip(*block.header, strict=True)]
    # Without titles, a word surely belongs to a number only in a row of three: a label, the number and the word.
    takes_words = list(map(bool, titles)) or ([False, False, True] if len(rows[0]) == 3 else [False] * len(rows[0]))
    changed = False
    for number, original in enumerate(block.records):
        if signs.isdisjoint(texts_of(original)):
            continue
        row = rows[number] = list(original)
        start = end = -1  # the slots of the last cell with text
        for column, cell in enumerate(original):
            if not cell.text:
                continue
            if column and cell is original[column - 1]:
                row[column], end = row[column - 1], column
                continue
            before = row[end] if end >= 0 else None
            if (
                before
                and (
                    (before.text in leading and is_amount(cell.text))
                    or (cell.text in trailing and is_amount(before.text))
                )
                and (cell.text not in words or (before.text[-1] in "0123456789)" and takes_words[column]))
                and all(title <= titles[end] or title >= titles[end] for title in titles[end + 1 : column + 1])
            ):
                gap = " " if cell.text in trailing and cell.text[0].isalpha() and cell.text.isascii() else ""
                row[start : column + 1] = [joined([before, cell], gap, before.text in leading)] * (column + 1 - start)
                changed = True
            else:
                start = column
            end = column
    return Block(block.header, rows, True, (*block.steps, "rejoined signs with their numbers")) if changed else block


def _own_texts(rows: Sequence[Sequence[Cell]]) -> list[set[str]]:
    """Return the texts of the cells that start in each column after the first."""
    pairs = pairwise(zip(*rows, strict=True))
    return [{cell.text for left, cell in zip(before, own, strict=True) if cell is not left} for before, own in pairs]


def combine_columns(block: Block, groups: Sequence[Sequence[int]]) -> Block:
    """Merge each group of columns into one. Columns that are in no group are blank, and are dropped."""
    size, width = len(block.header), len(block.records[0])
    if len(groups) == width and not block.is_irregular:
        return block
    cells: Rows = list(zip(*block.header, *block.records, strict=True))
    columns = [reduce(combined, [cells[at] for at in group]) for group in groups]
    columns = [column for place, column in enumerate(columns) if not _is_overhang(columns, place, size)]
    columns = _without_straddles(columns, size) if size > 1 else columns
    if len(columns) == width:
        return block
    rows = list(zip(*columns, strict=True))
    return Block(rows[:size], rows[size:], block.is_irregular, (*block.steps, "dropped spacer columns"))


def _without_straddles(columns: list[Sequence[Cell]], header_size: int) -> list[Sequence[Cell]]:
    """Drop one copy of a column that lies under two upper titles. It stays with the title that has fewer columns."""
    groups = Counter([tuple(column[: header_size - 1]) for column in columns])
    kept = columns[:1]
    for column in columns[1:]:
        last, upper = kept[-1], slice(header_size - 1)
        sizes = groups[tuple(last[upper])], groups[tuple(column[upper])]
        is_one = column[header_size - 1].text and all(map(is_, column[upper.stop :], last[upper.stop :]))
        if not is_one or max(sizes) < 2 or column[upper] == last[upper]:
            kept.append(column)
        elif sizes[0] > sizes[1]:
            kept[-1] = column
    return kept


def _is_overhang(columns: Rows, place: int, header_size: int) -> bool:
    """Tell whether a column has no values, and only title cells that also cover a neighbouring column."""

    def has_values(column: Sequence[Cell]) -> bool:
        return has_text(column[header_size:])

    if has_values(columns[place]):
        return False
    neighbours = [*columns[max(0, place - 1) : place], *columns[place + 1 : place + 2]]
    titles = [(level, cell) for level, cell in enumerate(columns[place][:header_size]) if cell.text]
    is_shared = all(any(cell is other[level] for other in neighbours) for level, cell in titles)
    return is_shared and any(map(has_values, neighbours))


def fill_down(draft: Draft, starts: Mapping[int, re.Pattern[str] | None]) -> Draft:
    """Fill the blanks of some columns from above. For a column with a pattern, copy the start that a value lacks."""
    if not starts:
        return draft
    rows = list(draft.rows[:1])
    for row in map(list, draft.rows[1:]):
        for column, start in starts.items():
            cell, above = row[column], rows[-1][column]
            if start is None:
                row[column] = cell if cell.text else above
            elif cell.text and not start.match(cell.text) and (found := start.match(above.text)):
                row[column] = DerivedCell(f"{found[0].rstrip()} {cell.text}", cell.marks, cell.links, cell)
        rows.append(row)
    return draft.after("filled blanks down", draft.columns, rows)


def name_parts(layout: Layout, headings: Sequence[str], separator: str) -> list[tuple[str | None, list[str]]]:
    """Return for each part its title, and the notes that go before the part's own notes."""
    if layout.title_rows and len(headings) > 1 and not headings[0]:
        headings = [layout.title or "", *headings[1:]]  # the title row stands right above the first part
    return [
        (title, [*layout.notes] if without_colon(heading) in (title or "") else [*layout.notes, heading])
        for heading, title in zip(headings, _titles(layout.title, headings, separator), strict=True)
    ]


def _titles(title: str | None, headings: Sequence[str], separator: str) -> list[str | None]:
    names = list(map(without_colon, headings))
    if len(names) < 2:
        return [title or name or None for name in names]
    if not title or headings[0] == title:
        return [name or title for name in names]
    return [f"{title}{separator}{name}" if name else title for name in names]
