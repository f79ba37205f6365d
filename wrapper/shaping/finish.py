"""From a draft's cells to text."""

from itertools import chain, count

from wrapper.model.budget import Budget
from wrapper.model.draft import Draft, PathCell, generated_title
from wrapper.model.plain import other_than_plain, texts_of
from wrapper.model.provenance import Texts
from wrapper.settings import Settings


def finish(draft: Draft, settings: Settings, budget: Budget) -> Texts:
    numbers = count(1)
    paths = [list(path) or [generated_title(next(numbers))] for path in draft.columns]
    rows = [[*texts_of(row)] for row in draft.rows]
    labels = _labels(draft)
    # Counted while repeated texts are still shared, and so take no room.
    budget.spend_characters(sum(map(len, chain(*paths, *[label.levels[:-1] for _, _, label in labels]))))
    budget.spend_characters(sum(map(len, chain.from_iterable(rows))))
    for number, column, label in labels:
        rows[number][column] = settings.separator.join(label.levels)
    if settings.line_break != "\n":
        rows = [
            [text.replace("\n", settings.line_break) for text in row] if "\n" in "".join(row) else row for row in rows
        ]
    row_paths = [row[:1] for row in rows]
    for number, column, label in labels:
        if not column:
            row_paths[number] = list(label.levels)
    return Texts([settings.separator.join(path) for path in paths], rows, paths, row_paths)


def _labels(draft: Draft) -> list[tuple[int, int, PathCell]]:
    """With the row and the column of each."""
    places = other_than_plain(draft.rows)
    return [(number, at, cell) for number, row in places for at, cell in enumerate(row) if type(cell) is PathCell]
