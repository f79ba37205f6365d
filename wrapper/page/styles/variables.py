"""Put values in the place of `var()`: https://www.w3.org/TR/css-variables-1/#using-variables"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

_MOST_STEPS = 200
_LONGEST = 10_000  # variables can double at each step


class _Use(NamedTuple):
    name: str
    fallback: str | None


def substitute(value: str, value_of: Callable[[str], str | None]) -> str | None:
    """None if a variable has neither a value nor a fallback."""
    pieces: list[str] = []
    waiting = list(reversed(_pieces(value)))
    for _ in range(_MOST_STEPS):
        if not waiting:
            return "".join(pieces).strip() if sum(map(len, pieces)) <= _LONGEST else None
        if isinstance(piece := waiting.pop(), str):
            pieces.append(piece)
            continue
        found = value_of(piece.name)
        if (found := piece.fallback if found is None else found) is None:
            break
        waiting += reversed(_pieces(found))
    return None


@lru_cache(maxsize=1024)
def _pieces(value: str) -> list[str | _Use]:
    if "var(" not in value:
        return [value]
    import tinycss2

    try:
        return _flattened(tinycss2.parse_component_value_list(value, skip_comments=True))
    except (RecursionError, TypeError):  # too deep, or with a part that cannot be written again
        return []


def _flattened(tokens: list[Any]) -> list[str | _Use]:
    pieces: list[str | _Use] = []
    for token in tokens:
        if token.type != "function":
            pieces.append(token.serialize())
        elif token.lower_name == "var":
            name, comma, fallback = "".join([one.serialize() for one in token.arguments]).partition(",")
            pieces.append(_Use(name.strip(), fallback if comma else None))
        else:
            pieces += [f"{token.name}(", *_flattened(token.arguments), ")"]
    return pieces
