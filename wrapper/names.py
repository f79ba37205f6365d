"""Unique names, for the places where equal titles cannot stay equal."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence


def short_digest(value: object) -> str:
    """Return 16 hexadecimal digits that stand for texts and numbers, alone or in lists and tuples."""
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def _joined(name: str, ending: str) -> str:
    return name + ending


def unique_names(
    names: Sequence[str],
    *,
    taken: Iterable[str] = (),
    key: Callable[[str], str] = str,
    join: Callable[[str, str], str] = _joined,
) -> list[str]:
    """The first of equal names stays, and the others end in `_2`, `_3`... Names are equal if their keys are."""
    used = set(map(key, taken))
    spoken_for = used | set(map(key, names))
    repeats: Counter[str] = Counter()
    unique = []
    for name in names:
        chosen = name
        if key(name) in used:
            while key(chosen) in spoken_for:
                repeats[key(name)] += 1
                chosen = join(name, f"_{repeats[key(name)] + 1}")
        used.add(key(chosen))
        spoken_for.add(key(chosen))
        unique.append(chosen)
    return unique
