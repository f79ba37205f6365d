"""From a draft's cells to text."""

from collections.abc import Mapping, Sequence
from itertools import chain, count
from typing import Any

from wrapper.model.budget import Budget
from wrapper.model.draft import Draft, Path, PathCell, generated_title
from wrapper.model.plain import other_than_plain, texts_of
from wrapper.model.provenance import Texts
from wrapper.settings import Settings


class _RowPaths(Sequence[list[str]]):
    """Few callers want them, and a list for each row is a tenth of the work on a long table."""

    def __init__(self, labels: list[str], levels: Mapping[int, Path]) -> None:
        self._labels, self._levels = labels, levels

    def __len__(self) -> int:
        return len(self._labels)

    def __getitem__(self, number: Any) -> Any:
        return list(self._levels.get(number) or [self._labels[number]])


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
    levels = {number: label.levels for number, column, label in labels if not column}
    row_paths = _RowPaths([row[0] for row in rows] if paths else [], levels)
    return Texts([settings.separator.join(path) for path in paths], rows, paths, row_paths)


def _labels(draft: Draft) -> list[tuple[int, int, PathCell]]:
    """With the row and the column of each."""
    places = other_than_plain(draft.rows)
    return [(number, at, cell) for number, row in places for at, cell in enumerate(row) if type(cell) is PathCell]
