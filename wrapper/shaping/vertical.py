"""Algorithm 1: a vertical table is transposed."""

from wrapper.reading.cell import BLANK, SPANS_ROWS, Cell
from wrapper.shaping.sheet import Path, Sheet, joined, levels_of, without_colon


def transpose(rows: list[list[Cell]], name_columns: range) -> Sheet:
    """The cells in `name_columns` become column titles, and each other column a record."""
    names = [row[name_columns.start : name_columns.stop] for row in rows]
    values = [row[: name_columns.start] + row[name_columns.stop :] for row in rows]
    if name_columns and _describes_one_thing(names, values):
        return _one_record(names, values)
    blanked = [[BLANK if cell in name else cell for cell in row] for name, row in zip(names, values, strict=True)]
    records = [list(record) for record in zip(*blanked, strict=True) if any(cell.text for cell in record)]
    return Sheet([_title(name) for name in names], records or [[BLANK] * len(rows)])


def _own(name: list[Cell], row: list[Cell]) -> list[Cell]:
    return [cell for cell in dict.fromkeys(row) if cell.text and cell not in name]


def _describes_one_thing(names: list[list[Cell]], values: list[list[Cell]]) -> bool:
    several = sum(len(_own(name, row)) > 1 + _heads_group(name) for name, row in zip(names, values, strict=True))
    return 2 * several < len(names)


def _heads_group(name: list[Cell]) -> bool:
    return bool(name and name[-1].marks & SPANS_ROWS)


def _one_record(names: list[list[Cell]], values: list[list[Cell]]) -> Sheet:
    """A name that spans rows qualifies the names beside it, or else gathers the values of its rows."""
    fields: list[tuple[list[Cell], list[Cell]]] = []
    for name, row in zip(names, values, strict=True):
        own = _own(name, row)
        if len(own) > 1 and (_heads_group(name) or not levels_of(name)):
            name, own = [*name, own[0]], own[1:]
        if fields and (name == fields[-1][0] or not levels_of(name)):
            fields[-1][1].extend(own)
        else:
            fields.append((name, own))
    record = [joined(list(dict.fromkeys(own)), "\n") if own else BLANK for _, own in fields]
    return Sheet([_title(name) for name, _ in fields], [record])


def _title(name: list[Cell]) -> Path:
    return tuple(map(without_colon, levels_of(name)))
