"""The algorithms of Lautert's thesis that make a table relational. Number 4 is `deciding.parts`."""

import re
from collections.abc import Mapping, Sequence
from itertools import product
from math import prod

from wrapper.model.budget import check_cells
from wrapper.model.cell import BLANK, HEADER, Cell
from wrapper.model.columns import Path
from wrapper.model.draft import (
    Attribute,
    Block,
    DerivedCell,
    Draft,
    PathCell,
    Rows,
    corner_of,
    has_text,
    joined,
    levels_of,
)
from wrapper.model.layout import Part
from wrapper.model.text import folded, split_value, without_colon
from wrapper.settings import Settings

_STEP = "stacked side-by-side blocks"
Separators = Mapping[int, re.Pattern[str]]
"""The pattern to split each column at, by the column's index from 0."""


def attributes_of(block: Block, name_columns: range) -> list[Attribute]:
    rows: Rows = block.records
    start, stop = name_columns.start, name_columns.stop
    if block.header:  # a header over the things compared is their first attribute
        columns = zip(*block.header, strict=True)
        titles = [PathCell(levels, cells[0]) if (levels := levels_of(cells)) else BLANK for cells in columns]
        rows = [titles, *block.records]
    return [Attribute(tuple(row[start:stop]), [*row[:start], *row[stop:]]) for row in rows]


def transpose(block: Block, attributes: Sequence[Attribute], *, one_record: bool) -> Draft:
    """Algorithm 1: the names become column titles, over one record or over one for each further column."""
    steps = (*block.steps, "transposed")
    if one_record:
        fields = _fields(attributes)
        record = [joined(list(dict.fromkeys(values)), "\n") if values else BLANK for _, values in fields]
        return Draft([_title(name) for name, _ in fields], [record], steps=steps)
    blanked: Rows = [[BLANK if cell in name else cell for cell in slots] for name, slots in attributes]
    records: Rows = [record for record in zip(*blanked, strict=True) if has_text(record)]
    return Draft([_title(name) for name, _ in attributes], records or [[BLANK] * len(attributes)], steps=steps)


def _fields(attributes: Sequence[Attribute]) -> list[tuple[Sequence[Cell], list[Cell]]]:
    """Return the name and the values of each field of a one-record table.

    A name that spans rows qualifies the names beside it, or else gathers the values of its rows.
    """
    fields: list[tuple[Sequence[Cell], list[Cell]]] = []
    for attribute in attributes:
        name, values = [cell for cell in attribute.name if cell.text], attribute.values
        if len(values) > 1 and (attribute.heads_group or not name):
            name, values = [*name, values[0]], values[1:]
        if name and len(values) > 2 and _alternate([*name[-1:], *values]):
            fields.append((name, values[:1]))
            fields += [([one], [value]) for one, value in zip(values[1::2], values[2::2], strict=True)]
        elif fields and (not name or name == fields[-1][0]):
            fields[-1][1].extend(values)
        else:
            fields.append((name, values))
    return fields


def _alternate(cells: Sequence[Cell]) -> bool:
    """Tell whether header cells and other cells alternate, as they do where short attributes share a row."""
    return [bool(cell.marks & HEADER) for cell in cells] == [True, False] * (len(cells) // 2)


def _title(name: Sequence[Cell]) -> Path:
    return tuple([without_colon(level) for level in levels_of(name) if level not in (":", "：")])


def unpivot(draft: Draft, labels: int, settings: Settings) -> Draft:
    """Algorithm 2: give each value a row and each header level a column. The first `labels` columns name the rows."""
    end = len(draft.columns) - draft.shared
    cells = len(draft.rows) * len(draft.columns) * max(map(len, draft.columns))
    check_cells(cells, "the number of cells after un-pivoting", settings)
    depth = max(map(len, draft.columns[labels:end]), default=0)
    if not depth:
        return draft
    levels = [[*map(Cell, path), *[BLANK] * (depth - len(path))] for path in draft.columns[labels:end]]
    rows = [
        [*row[:labels], *level, value, *row[end:]]
        for row in draft.rows
        for level, value in zip(levels, row[labels:end], strict=True)
    ]
    titles: list[Path] = [*draft.columns[:labels], *[()] * depth]
    if corner_of(draft.columns, labels) == labels - 1 and len(corner := titles[labels - 1]) == depth + 1:
        titles[labels - 1 :] = [corner[-1:], *[(name,) for name in corner[:-1]]]  # it names the levels, then the labels
    return draft.after("un-pivoted", [*titles, (), *draft.columns[end:]], rows)._replace(cross_tab=draft)


def add_section_column(draft: Draft, part: Part) -> Draft:
    """Algorithm 3: make section rows a last column. The grid has done its other half, repeating merged values."""
    if not part.memberships:
        return draft
    cells = {
        sections: PathCell(tuple([one.name for one in sections]), sections[-1].cell) if sections else BLANK
        for sections in set(part.memberships)
    }
    rows = [[*row, cells[sections]] for row, sections in zip(draft.rows, part.memberships, strict=True)]
    return draft.after("made sections a column", [*draft.columns, ()], rows)._replace(shared=1)


def stray_sections(draft: Draft, part: Part) -> list[str]:
    """Return the texts of the sections that no record belongs to."""
    if not part.sections:
        return []
    labels = {cell for row in draft.rows for cell in row if type(cell) is PathCell}
    placed = {level for path in (*draft.columns, *(label.levels for label in labels)) for level in path}
    return [row.text for row, label in part.sections.items() if label.name not in placed]


def stack_blocks(draft: Draft) -> Draft:
    """Algorithm 5: stack the blocks that repeat the same titles, one after another as in the thesis's figure 25."""
    width = len(draft.columns) - draft.shared
    titles = [tuple(map(folded, path)) for path in draft.columns[:width]]
    periods = (period for period in range(1, width // 2 + 1) if titles == titles[:period] * (width // period))
    period = next(periods, 0)
    if not period or not any(titles):
        return draft
    blocks = ((row[start : start + period], row[width:]) for start in range(0, width, period) for row in draft.rows)
    rows = [[*block, *shared] for block, shared in blocks if has_text(block)]
    return draft.after(_STEP, [*draft.columns[:period], *draft.columns[width:]], rows)


def stack_pairs(part: Part) -> Block:
    """Stack the blocks of a vertical table, whose blocks are a name and a value each."""
    rows = [row.slots for row in (*part.header, *part.records)]
    used = [column for column in range(len(rows[0])) if any(row[column].text for row in rows)]
    distinct = [list(dict.fromkeys(row[column] for column in used)) for row in rows]
    pairs = (row[start : start + 2] for start in range(0, max(map(len, distinct)), 2) for row in distinct)
    stacked = [pair if len(pair) == 2 else [*pair, Cell("")] for pair in pairs if has_text(pair)]
    return Block((), stacked, steps=(_STEP,))


def lists_into_rows(draft: Draft, separators: Separators, settings: Settings) -> Draft:
    """Algorithm 6: make one row for each combination of a row's items."""
    if not separators:
        return draft
    rows: list[Sequence[Cell]] = []
    warnings = list(draft.warnings)
    for number, row in enumerate(draft.rows, 1):
        items = [_pieces(cell, separators[at], settings) if at in separators else [cell] for at, cell in enumerate(row)]
        if prod(map(len, items)) > settings.max_list_rows:
            warnings.append(f"row {number} is not split: its lists would make over {settings.max_list_rows:,} rows")
            rows.append(row)
        else:
            rows += product(*items)
        check_cells(len(rows) * len(row), "the number of cells after lists are split", settings)
    return draft.after("split lists into rows", draft.columns, rows)._replace(warnings=tuple(warnings))


def composed_into_columns(draft: Draft, separators: Separators, settings: Settings) -> Draft:
    """Algorithm 7: make one numbered column for each piece of a composed value."""
    if not separators:
        return draft
    columns, rows = draft.columns, draft.rows
    for at in sorted(separators, reverse=True):
        pieces = [_pieces(row[at], separators[at], settings) for row in rows]
        width = max(map(len, pieces))
        if width == 1:
            continue
        check_cells((len(columns) + width) * len(pieces), "the number of cells after values are split", settings)
        path = columns[at]
        numbered = [(*path[:-1], f"{path[-1]}{number}") if path else () for number in range(1, width + 1)]
        columns = [*columns[:at], *numbered, *columns[at + 1 :]]
        rows = [
            [*row[:at], *own, *[BLANK] * (width - len(own)), *row[at + 1 :]]
            for row, own in zip(rows, pieces, strict=True)
        ]
    return draft.after("split composed values into columns", columns, rows)


def _pieces(cell: Cell, separator: re.Pattern[str], settings: Settings) -> list[Cell]:
    texts = [] if isinstance(cell, PathCell) else split_value(cell.text, separator, settings.keep_whole)
    if not texts or texts == [cell.text]:
        return [cell]
    return [
        DerivedCell(text, 0, tuple(link for link in cell.links if link.text in text or link.kind == "reference"), cell)
        for text in texts
    ]
