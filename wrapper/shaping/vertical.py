"""Algorithm 1: a vertical table is transposed."""

from collections.abc import Sequence

from wrapper.model.cell import BLANK, HEADER, Cell
from wrapper.model.draft import Attribute, Block, Draft, Path, PathCell, Rows, joined, levels_of
from wrapper.model.text import without_colon


def attributes_of(block: Block, name_columns: range) -> list[Attribute]:
    rows: Rows = block.records
    start, stop = name_columns.start, name_columns.stop
    if block.header:  # a header over the things compared is their first attribute
        columns = zip(*block.header, strict=True)
        titles = [PathCell(levels, cells[0]) if (levels := levels_of(cells)) else BLANK for cells in columns]
        rows = [titles, *block.records]
    return [Attribute(tuple(row[start:stop]), [*row[:start], *row[stop:]]) for row in rows]


def transpose(block: Block, attributes: Sequence[Attribute], *, one_record: bool) -> Draft:
    """The names become column titles, over one record or over one for each further column."""
    steps = (*block.steps, "transposed")
    if one_record:
        fields = _fields(attributes)
        record = [joined(list(dict.fromkeys(values)), "\n") if values else BLANK for _, values in fields]
        return Draft([_title(name) for name, _ in fields], [record], steps=steps)
    blanked: Rows = [[BLANK if cell in name else cell for cell in slots] for name, slots in attributes]
    records: Rows = [record for record in zip(*blanked, strict=True) if any(cell.text for cell in record)]
    return Draft([_title(name) for name, _ in attributes], records or [[BLANK] * len(attributes)], steps=steps)


def _fields(attributes: Sequence[Attribute]) -> list[tuple[Sequence[Cell], list[Cell]]]:
    """A name that spans rows qualifies the names beside it, or else gathers the values of its rows."""
    fields: list[tuple[Sequence[Cell], list[Cell]]] = []
    for attribute in attributes:
        name, values = [cell for cell in attribute.name if cell.text], attribute.values
        if len(values) > 1 and (attribute.heads_group or not name):
            name, values = [*name, values[0]], values[1:]
        if name and len(values) > 2 and _alternate([*name[-1:], *values]):
            fields += [
                (name, values[:1]),
                *[([one], [value]) for one, value in zip(values[1::2], values[2::2], strict=True)],
            ]
        elif fields and (not name or name == fields[-1][0]):
            fields[-1][1].extend(values)
        else:
            fields.append((name, values))
    return fields


def _alternate(cells: Sequence[Cell]) -> bool:
    """Header cells and others take turns, as where short attributes share a row."""
    return [bool(cell.marks & HEADER) for cell in cells] == [True, False] * (len(cells) // 2)


def _title(name: Sequence[Cell]) -> Path:
    return tuple([without_colon(level) for level in levels_of(name) if level not in (":", "：")])
