"""Which column of one table is which of another."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wrapper.model.columns import Column, owners_of
from wrapper.model.text import folded

_VALUES_SEEN = 5
_SORTED = "▲▼△▽▴▾⇅↕"
"""What a page adds to the title of the column that it is sorted by."""


class ColumnKey(NamedTuple):
    """What identifies a column across tables. Columns with equal keys are united."""

    title: str
    occurrence: int = 0
    role: str = ""
    owner: "ColumnKey | None" = None
    """For a column of units, scales or notes: the key of the column that it describes."""
    after: str = ""
    """For a title such as `%`, which describes the column before it: that column's title."""

    @property
    def is_steady(self) -> bool:
        """False for a column that a tidy table has only where a value needs it, such as `Weight.unit` or `total`."""
        return self.role != "total" and self.owner is None


def keys_of(columns: Sequence[Column]) -> list[ColumnKey]:
    owners, counts, keys = owners_of(columns), Counter[ColumnKey](), dict[int, ColumnKey]()
    titles = {at: folded(column.title) for at, column in enumerate(columns) if at not in owners}
    bare = {at: title.rstrip(_SORTED) or title for at, title in titles.items()}
    titles = bare if len({*bare.values()}) == len({*titles.values()}) else titles
    dependent, last = _dependent(titles, columns), ""
    for at in sorted(range(len(columns)), key=owners.__contains__):
        role = columns[at].role
        if at in owners:
            key = ColumnKey("", 0, role, keys[owners[at]])
        elif titles[at] in dependent:
            key = ColumnKey(titles[at], 0, role, after=last)
        else:
            key = ColumnKey("" if role == "total" else (last := titles[at]), 0, role)
        keys[at] = key._replace(occurrence=counts[key])
        counts[key] += 1
    return [keys[at] for at in range(len(columns))]


def _dependent(titles: Mapping[int, str], columns: Sequence[Column]) -> set[str]:
    """Return the titles that are only a sign or are repeated, and whose columns always follow one of figures."""
    counts, previous = Counter(titles.values()), dict(zip([*titles][1:], titles, strict=False))

    def follows_figures(at: int) -> bool:
        texts = (columns[one].texts[:_VALUES_SEEN] for one in (at, previous[at]))
        return all(any(map(str.isdigit, "".join(own))) for own in texts)

    likely = {title for title, count in counts.items() if count > 1 or title in ("%", "+/-", "±")}
    return likely - {
        one for at, one in titles.items() if one in likely and not (at in previous and follows_figures(at))
    }


def default_text(role: str, *, has_owner: bool) -> str:
    """Return the text that fills a column which a table lacks: its scale is 1, and its rows are no totals."""
    return "false" if role == "total" else "1" if role == "scale" and has_owner else ""
