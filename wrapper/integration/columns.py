"""Which column of one table is which of another."""

from collections import Counter
from typing import NamedTuple

from wrapper.integration.provenance import types_of
from wrapper.model.text import folded
from wrapper.shaping.undressing import DRESS
from wrapper.table import Table, is_long, is_tidy


class Key(NamedTuple):
    """Columns with equal keys are one."""

    title: str
    occurrence: int
    is_steady: bool = True
    """False for those that a tidy table has only where a value needs them, such as `Weight.unit` and `total`."""
    of: tuple[tuple[str, ...], int] | None = None
    """For those, the levels and the occurrence of the column of values that they speak of."""


def keys_of(table: Table) -> list[Key]:
    keys = []
    titles: Counter[Key] = Counter()
    paths: Counter[tuple[str, ...]] = Counter()
    has_dress, long = is_tidy(table), is_long(table)
    for title, path, type in zip(table.columns, table.column_paths, types_of(table), strict=True):
        key, levels = Key(folded(title), 0), tuple(map(folded, path))
        if has_dress and type == "flag":
            key = Key("total", 0, False)
        elif has_dress and path[-1] in DRESS and (long or path[1:]):
            stem = levels[:-1] or ("value",)
            key = Key(key.title, 0, False, (stem, paths[stem]))
        keys.append(key._replace(occurrence=titles[key]))
        titles[key] += 1
        paths[levels] += 1
    return keys


def unsaid_values(table: Table, keys: list[Key]) -> list[str]:
    """For columns that a table lacks: nothing, but its own numbers have a scale and its rows are records."""
    paths = Counter(tuple(map(folded, path)) for path in table.column_paths)

    def unsaid(key: Key) -> str:
        if key.of is None:
            return "" if key.is_steady else "false"
        stem, occurrence = key.of
        return "1" if key.title.endswith("scale") and 0 < occurrence <= paths[stem] else ""

    return list(map(unsaid, keys))
