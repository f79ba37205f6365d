"""Algorithm 2: a matrix is un-pivoted, to one row for each value and one column for each level of its header."""

from wrapper.facts.content import HAS_DIGIT, text_marks
from wrapper.reading.cell import BLANK, Cell
from wrapper.shaping.sheet import Sheet


def unpivot(sheet: Sheet) -> bool:
    """Says whether there was a header to un-pivot."""
    end = len(sheet.columns) - sheet.shared
    labels = _label_columns(sheet, end)
    depth = max(map(len, sheet.columns[labels:end]), default=0)
    if not depth:
        return False
    levels = [[*map(Cell, path), *[BLANK] * (depth - len(path))] for path in sheet.columns[labels:end]]
    sheet.rows = [
        [*row[:labels], *titles, value, *row[end:]]
        for row in sheet.rows
        for titles, value in zip(levels, row[labels:end], strict=True)
    ]
    sheet.columns = [*sheet.columns[:labels], *[()] * (depth + 1), *sheet.columns[end:]]
    return True


def _label_columns(sheet: Sheet, end: int) -> int:
    """The first column, with those after it that share its title, or have words where the last has numbers."""

    def is_wordy(column: int) -> bool:
        texts = [row[column].text for row in sheet.rows if any(map(str.isalnum, row[column].text))]
        return 2 * sum(not text_marks(text) & HAS_DIGIT for text in texts) > len(texts)

    numeric = not is_wordy(end - 1)
    labels = 1
    while labels < end - 1 and (sheet.columns[labels] in (sheet.columns[0], ()) or (numeric and is_wordy(labels))):
        labels += 1
    return labels
