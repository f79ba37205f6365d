"""Rejoin `$`, `%` and `)` that stand in cells of their own with their number."""

from wrapper.model.draft import Block, joined
from wrapper.model.plain import texts_of
from wrapper.settings import Settings

_LONGEST_SIGN = 8


def rejoin_signs(block: Block, settings: Settings) -> Block:
    """Make a sign and its number one cell over the slots of both."""
    rows, is_amount = list(block.records), settings.amounts.fullmatch
    # What sorts between "0" and ":" starts with a digit: a number, and no sign.
    short = {text for row in rows for text in texts_of(row) if not "0" <= text < ":" and len(text) <= _LONGEST_SIGN}
    leading = set(filter(settings.leading_signs.fullmatch, short))
    trailing = set(filter(settings.trailing_signs.fullmatch, short))
    signs = (leading | trailing) - {""}
    if not signs:
        return block
    titles = [{cell for cell in cells if cell.text} for cells in zip(*block.header, strict=True)]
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
                and all(title <= titles[end] or title >= titles[end] for title in titles[end + 1 : column + 1])
            ):
                row[start : column + 1] = [joined([before, cell], "", before.text in leading)] * (column + 1 - start)
                changed = True
            else:
                start = column
            end = column
    return Block(block.header, rows, True, (*block.steps, "rejoined signs with their numbers")) if changed else block
