"""The room and the lines around an element. Each is asked of only a few elements."""

import math
from functools import lru_cache, partial
from itertools import islice
from typing import Any, NamedTuple

from turbohtml import Element

from wrapper.page.styles import concealment, text_style
from wrapper.page.styles.cascade import Cascade, Declared, Sources
from wrapper.page.styles.declarations import FLOATS
from wrapper.page.styles.lengths import pixels
from wrapper.page.styles.text_style import TextStyle

_INDENTS = ("padding-left", "margin-left", "text-indent")
_RTL_INDENTS = ("padding-rtl-start", "margin-rtl-start", "text-indent")
BOX_PROPERTIES = frozenset({*_INDENTS, *_RTL_INDENTS, "text-align", "background-color"})
BORDER_PROPERTIES = frozenset({"border-top", "border-bottom"})
BREAK_PROPERTIES = frozenset({"break-before", "break-after"})
GRID_PROPERTIES = frozenset({"display", "grid-template-columns"})
GAP_PROPERTIES = frozenset(
    {"padding-left", "margin-left", "padding-right", "margin-right", "width", "min-width"}
    | {"display", "position", "float", "text-decoration", "border-left", "border-right"}
)

_TAG_INDENTS = {"dd": 40, "blockquote": 40, "ul": 40, "ol": 40}
_TAGS_APART = frozenset({"del", "s", "strike", "button", "details", "summary", "img", "svg", "textarea"})
_NO_BACKGROUND = frozenset({"", "none", "transparent", "inherit", "unset", "white", "#fff", "#ffffff", "0 0"})
_AROUND = ("padding", "border", "margin")
_SIDES = ("left", "right")
_NARROWEST_SPACE = 3
_PROPERTIES = text_style.PROPERTIES | concealment.PROPERTIES
_FARTHEST = 16


class BoxStyle(NamedTuple):
    indent: float
    rtl_indent: float
    align: str
    background: str


class Gaps(NamedTuple):
    """On which sides a reader sees an inline element's text apart from its neighbour's."""

    left: bool
    right: bool
    is_taken_out: bool
    """Of the flow of the page."""
    is_positioned: bool
    """It is placed without regard to the elements around it."""


@lru_cache(maxsize=1024)
def box_style(tag: str, declared: Declared) -> BoxStyle:
    style = dict(declared)

    def indent(names: tuple[str, ...]) -> float:
        indents = [style[name] for name in names if name in style]
        return sum(map(pixels, indents)) if indents else _TAG_INDENTS.get(tag, 0)

    align, background = style.get("text-align", "center" if tag == "center" else ""), style.get("background-color", "")
    return BoxStyle(indent(_INDENTS), indent(_RTL_INDENTS), align, "" if background in _NO_BACKGROUND else background)


def borders(tag: str, declared: Declared) -> tuple[bool, bool]:
    drawn = {name for name, value in declared if ("solid" in value or "double" in value) and not _is_unseen(value)}
    return "border-top" in drawn, "border-bottom" in drawn


@lru_cache(maxsize=1024)
def gaps(tag: str, declared: Declared) -> Gaps:
    style = dict(declared)
    has_width = "-" in style.get("display", "") and any(pixels(style.get(name, "")) for name in ("width", "min-width"))
    is_positioned = style.get("position") in ("absolute", "fixed") and style.get("display") != "contents"
    is_taken_out = is_positioned or style.get("float") in FLOATS
    is_apart = tag in _TAGS_APART or has_width or is_taken_out or "line-through" in style.get("text-decoration", "")
    left, right = (sum(pixels(style.get(f"{box}-{side}", "")) for box in _AROUND) for side in _SIDES)
    return Gaps(
        is_apart or left >= _NARROWEST_SPACE, is_apart or right >= _NARROWEST_SPACE, is_taken_out, is_positioned
    )


def has_page_break(tag: str, declared: Declared) -> bool:
    return any(value in ("always", "page", "left", "right") for _, value in declared)


def grid_columns(tag: str, declared: Declared) -> int:
    """0 if it is no grid, or the number depends on its width."""
    style = dict(declared)
    if "grid" not in style.get("display", ""):
        return 0
    import tinycss2

    tracks = _count_tracks(tinycss2.parse_component_value_list(style.get("grid-template-columns", "")))
    return int(tracks) if math.isfinite(tracks) else 0


def _count_tracks(tokens: list[Any], *, is_repeated: bool = False) -> float:
    tracks = 0.0
    for token in tokens:
        if token.type == "function" and token.name == "repeat" and not is_repeated:
            times = next((one for one in token.arguments if one.type != "whitespace"), token)
            repeated = _count_tracks(token.arguments, is_repeated=True)
            tracks += times.value * repeated if times.type == "number" else math.nan
        else:
            tracks += token.type in ("dimension", "percentage", "ident", "function")
    return tracks


def _is_unseen(border: str) -> bool:
    return not _NO_BACKGROUND.isdisjoint(border.split())


class ConcealingCascade(Cascade[TextStyle]):
    """For the few elements with a style that may conceal them. Only these are worth a look at their parents."""

    def __init__(self, sources: Sources, *, show_hidden: bool) -> None:
        super().__init__(sources, _PROPERTIES, partial(text_style.text_style, show_hidden))
        self._as_blocks = Cascade(sources, _PROPERTIES, partial(_displayed_as, "block", show_hidden))
        self._as_tables = Cascade(sources, _PROPERTIES, partial(_displayed_as, "table", show_hidden))
        self._displays = Cascade(sources, frozenset({"display"}), partial(text_style.text_style, show_hidden))

    def of(self, element: Element, tag: str) -> TextStyle:
        style = super().of(element, tag)
        if style.display not in ("inline", "inherit") or style.removed or style.folded:
            return style
        as_block = self._as_blocks.of(element, tag)
        if not as_block.folded:
            return style
        display = self._used_display(element, style.display)
        if "table" in display:
            return self._as_tables.of(element, tag)
        return style if display in ("inline", "contents") else as_block

    def _used_display(self, element: Element, display: str) -> str:
        for parent in islice(element.ancestors, _FARTHEST):
            # The children of `details` lie in boxes of the browser's own.
            if not isinstance(parent, Element) or parent.tag == "details":
                break
            outer = self._displays.of(parent, parent.tag).display
            if display == "inherit" and outer not in ("inline", "inherit"):
                return outer
            if outer != "contents" and display != "inherit":
                return "block" if outer.endswith(("flex", "grid")) else display
            if outer == "inline":
                break
        return "inline"


def _displayed_as(display: str, show_hidden: bool, tag: str, declared: Declared) -> TextStyle:
    return text_style.text_style(show_hidden, tag, (*declared, ("display", display)))
