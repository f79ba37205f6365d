"""Which tables become one."""

import re
from collections.abc import Hashable, Sequence

from wrapper.integration.columns import Key, keys_of
from wrapper.integration.overlap import overlapping
from wrapper.model.changes import content_of
from wrapper.model.draft import generated_title
from wrapper.model.result import Content
from wrapper.table import Table

# A generated title, or that of its column of addresses under --links.
_GENERATED = re.compile(generated_title(0).replace("0", r"\d+(?:.{0,8}(?:link|image))?"))
# The titles that the tidy shape makes up for a matrix.
_UNNAMED = re.compile(r"(?:item|column|value)(?:_\d+)?")


def groups_of(tables: Sequence[Table], overlap: float | None) -> list[list[Table]]:
    """Those with the same columns, or with this overlap of their titles, in the order first met."""
    alike: dict[Hashable, list[int]] = {}
    titles: list[frozenset[Hashable]] = []
    for place, content in enumerate(map(content_of, tables)):
        steady = (key for key in keys_of(content.columns) if key.is_steady)
        keys = frozenset(key for key in steady if overlap is None or key.role != "group")
        likeness = (content.is_tidy, content.is_long, keys) if any(map(_is_titled, keys)) else place
        if likeness not in alike:
            titles.append(_own_titles(content, keys))
        alike.setdefault(likeness, []).append(place)
    groups = list(alike.values())
    if overlap is not None:
        groups = [sorted(place for at in group for place in groups[at]) for group in overlapping(titles, overlap)]
    return [[tables[place] for place in group] for group in groups]


def _is_titled(key: Key) -> bool:
    return bool(key.title) and not _GENERATED.fullmatch(key.title)


def _own_titles(content: Content, keys: frozenset[Key]) -> frozenset[Hashable]:
    """Those that the page gives, each once. Tables of different shapes share none."""
    tidy, long = content.is_tidy, content.is_long
    return frozenset(
        (tidy, long, key.title) for key in keys if _is_titled(key) and not (long and _UNNAMED.fullmatch(key.title))
    )
