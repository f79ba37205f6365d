"""Find the columns that a reader sees among those that a page uses for spacing and alignment."""

from wrapper.reading.cell import BLANK, Cell

_Column = dict[int, Cell]
"""The cells with text, by row."""


def merge_columns(rows: list[list[Cell]], header_size: int, label_columns: int = 1) -> list[list[Cell]]:
    """Drop blank columns, and merge neighbours that a cell spans and that never hold two texts in one row.

    `rows` starts with the header, so a column never merges with one under another title.
    """
    merged: list[_Column] = []
    for position, cells in enumerate(zip(*rows, strict=True)):
        column = {number: cell for number, cell in enumerate(cells) if cell.text}
        if merged and _belong_together(merged[-1], column, header_size, position < label_columns):
            merged[-1].update(column)
        elif column:
            merged.append(column)
    merged = [column for place, column in enumerate(merged) if not _is_overhang(merged, place, header_size)]
    return [[column.get(number, BLANK) for column in merged] for number in range(len(rows))]


def drop_blank_columns(rows: list[list[Cell]]) -> list[list[Cell]]:
    """What `merge_columns` comes to in a table without merged cells, at a fraction of its cost."""
    used = [column for column in range(len(rows[0])) if any(row[column].text for row in rows)]
    return rows if len(used) == len(rows[0]) else [[row[column] for column in used] for row in rows]


def _belong_together(left: _Column, right: _Column, header_size: int, are_labels: bool) -> bool:
    shared = left.keys() & right.keys()
    if any(left[number] is not right[number] for number in shared):
        return False
    if shared or are_labels:
        return True
    # A title that stands beside its values, not over them.
    titles, values = (left, right) if max(left) < header_size else (right, left)
    return bool(right) and max(titles) < header_size <= min(values)


def _is_overhang(columns: list[_Column], place: int, header_size: int) -> bool:
    """A column that has no title of its own, and whose every cell also lies in a neighbour."""
    before, after = columns[place - 1] if place else {}, columns[place + 1] if place + 1 < len(columns) else {}
    if max(columns[place]) >= header_size:
        return False
    return all(cell is before.get(number) or cell is after.get(number) for number, cell in columns[place].items()) and (
        any(max(column, default=-1) >= header_size for column in (before, after))
    )
