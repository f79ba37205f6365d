"""Rejoin `$`, `%` and `)` that stand in cells of their own with their number."""

from wrapper.reading.cell import Cell
from wrapper.settings import Settings
from wrapper.shaping.sheet import joined

_LONGEST_SIGN = 8
_DASHES = ("-", "–", "—", "−")


def rejoin_signs(rows: list[list[Cell]], header: list[list[Cell]], settings: Settings) -> bool:
    """Make a sign and its number one cell over the slots of both. Says whether any were joined."""
    # What sorts between "0" and ":" starts with a digit: a number, and no sign.
    short = {text for row in rows for cell in row if len(text := cell.text) <= _LONGEST_SIGN and not "0" <= text < ":"}
    leading = set(filter(settings.leading_signs.fullmatch, short))
    trailing = set(filter(settings.trailing_signs.fullmatch, short))
    signs = (leading | trailing) - {""}
    if not signs:
        return False
    titles = [{cell for cell in cells if cell.text} for cells in zip(*header, strict=True)]
    changed = False
    for number, row in enumerate(rows):
        if signs.isdisjoint([cell.text for cell in row]):
            continue
        row = rows[number] = row.copy()
        start = end = -1  # the slots of the last cell with text
        for column, cell in enumerate(original := row.copy()):
            if not cell.text:
                continue
            if column and cell is original[column - 1]:
                row[column], end = row[column - 1], column
                continue
            before = row[end] if end >= 0 else None
            if (
                before
                and ((before.text in leading and _is_amount(cell)) or (cell.text in trailing and _is_amount(before)))
                and (not titles or titles[end] <= titles[column] or titles[end] >= titles[column])
            ):
                row[start : column + 1] = [joined([before, cell], "")] * (column + 1 - start)
                changed = True
            else:
                start = column
            end = column
    return changed


def _is_amount(cell: Cell) -> bool:
    return len(cell.text) < 30 and (cell.text.endswith(_DASHES) or any(map(str.isdigit, cell.text)))
