"""The lines of a generated `columns` rule."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from wrapper.deciding.matching import Matching
from wrapper.facts.matching import Profile
from wrapper.generating.expressions import text_list
from wrapper.generating.recognition import LABELS
from wrapper.language.syntax import quote
from wrapper.model.changes import content_of
from wrapper.model.text import folded
from wrapper.settings import Settings
from wrapper.table import Table
from wrapper.values.figures import first_number

_SAMPLES, _LABELS = 3, 6
_LONGEST_SAMPLE, _LONGEST_LABEL = 24, 60


@dataclass
class PinnedColumn:
    titles: list[str]
    samples: Sequence[str] | None
    is_optional: bool = False
    pages: set[int] = field(default_factory=lambda: {0})
    """The examples that have it."""

    def line(self, labels: Sequence[str] = ()) -> str:
        line = f"keep {' or '.join(map(quote, self.titles))}{' optional' if self.is_optional else ''}"
        if self.samples is None:
            return line
        return f"{line} like {LABELS if labels and self.samples == labels else text_list(self.samples)}"


def columns_of(table: Table, settings: Settings, labels: Sequence[str], *, are_optional: bool) -> list[PinnedColumn]:
    return [
        PinnedColumn([one.written], labels if labels and _labels(one) == labels else samples_of(one), are_optional)
        for one in _profiles(table, settings)
    ]


def labels_of(table: Table, settings: Settings) -> list[str]:
    """A few values of the column that names the records, if there is one."""
    first = next((one for one in _profiles(table, settings)[:3] if one.kind == "text"), None)
    return _labels(first) if first and len(table.rows) > 1 else []


def samples_of(column: Profile) -> list[str]:
    """A few values that show the kind and the size of them all."""
    values = [text for text in dict.fromkeys(column.values) if column.kind_of(text) == column.kind]
    if column.kind in ("number", "percent"):
        values.sort(key=lambda text: abs(first_number(text)))
    samples = ((text, " ".join(text[:_LONGEST_SAMPLE].split())) for text in _spread(values, _SAMPLES))
    return [short if column.kind_of(short) == column.kind else text[:_LONGEST_LABEL] for text, short in samples]


def learn(columns: list[PinnedColumn], matching: Matching, page: int, *, takes_new: bool) -> None:
    """Note what a further example has. The matching is of a rule that was written from the first page's columns."""
    for at, places in enumerate(matching.places):
        if places:
            columns[at].pages.add(page)
        if (title := matching.changed_title(at)) and folded(title) not in map(folded, columns[at].titles):
            columns[at].titles.append(title)
    for found in (matching.columns[at] for at in matching.unnamed if takes_new):
        later = (one for one in columns if page not in one.pages and folded(one.titles[0]) == folded(found.written))
        if known := next(later, None):
            known.pages.add(page)
        else:
            columns.append(PinnedColumn([found.written], samples_of(found), pages={page}))


def _profiles(table: Table, settings: Settings) -> list[Profile]:
    """Leave out the tidy shape's own columns, which come and go with the values."""
    return [Profile(one.title, one.texts, settings) for one in content_of(table).columns if one.role in ("", "value")]


def _labels(column: Profile) -> list[str]:
    texts = [text for text in dict.fromkeys(column.values) if len(text) <= _LONGEST_LABEL and "\n" not in text]
    return _spread([text for text in texts if column.kind_of(text) == "text"], _LABELS)


def _spread(values: list[str], count: int) -> list[str]:
    """The middle one of each of so many equal stretches."""
    if len(values) <= count:
        return values
    return [values[(2 * at + 1) * len(values) // (2 * count)] for at in range(count)]
