"""The text of `::before` and `::after`: https://www.w3.org/TR/css-content-3/#content-property"""

import re
from functools import lru_cache
from typing import NamedTuple

from wrapper.page.styles.cascade import Declared
from wrapper.page.styles.declarations import FLOATS, RESETS
from wrapper.page.styles.lengths import pixels

_SIDES = ("before", "after")
_LEFT, _RIGHT = ("margin-left", "padding-left"), ("margin-right", "padding-right")
_NAMES = ("content", "display", "visibility", "float", "position", "font-family", "width", *_LEFT, *_RIGHT)
PROPERTIES = frozenset(f"{side} {name}" for side in _SIDES for name in _NAMES)
SIZE_PROPERTIES = frozenset(f"{side} font-size" for side in _SIDES)

_PRIVATE_USE = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff\0]")
_ICON_FONT = re.compile("icon|awesome|symbol|ding|glyph|icomoon|fontello|slick", re.IGNORECASE)


class AttributeReference(NamedTuple):
    name: str


Content = tuple[str | AttributeReference, ...]


@lru_cache(maxsize=256)
def generated(tag: str, declared: Declared) -> tuple[Content, Content]:
    style = dict(declared)
    return _content(style, "before"), _content(style, "after")


def font_sizes(tag: str, declared: Declared) -> tuple[str, ...]:
    style = dict(declared)
    return tuple([style.get(f"{side} font-size", "inherit") for side in _SIDES])


def _content(style: dict[str, str], side: str) -> Content:
    """What only an icon font can draw is no text, and counters are not kept."""
    import tinycss2

    def value(name: str, initial: str = "") -> str:
        return style.get(f"{side} {name}", initial)

    if value("display") == "none" or value("visibility") == "hidden" or _ICON_FONT.search(value("font-family")):
        return ()
    pieces: list[str | AttributeReference] = []
    for token in tinycss2.parse_component_value_list(value("content")):
        if token == "/":  # what follows is for screen readers
            break
        if token.type == "string":
            pieces.append(_PRIVATE_USE.sub("", token.value))
        elif token.type == "function" and token.lower_name == "attr":
            pieces += [AttributeReference(one.lower_value) for one in token.arguments if one.type == "ident"][:1]
        elif token.type == "function" and token.lower_name.startswith("counter"):
            return ()
    if value("position") in ("absolute", "fixed") and any(isinstance(piece, AttributeReference) for piece in pieces):
        return ()  # a tooltip, which is transparent until the pointer comes
    display = value("display", "inline")
    is_apart = value("float") in FLOATS or value("position") in ("absolute", "fixed")
    is_apart = is_apart or ("inline" not in display and display not in RESETS)
    is_apart = is_apart or ("-" in display and pixels(value("width")) > 0)
    left, right = (" " if is_apart or any(pixels(value(one)) > 0 for one in gap) else "" for gap in (_LEFT, _RIGHT))
    return (left, *pieces, right) if any(pieces) else ()
