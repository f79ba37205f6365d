"""The ways in which a page keeps from sight an element that is displayed."""

import re
from collections.abc import Mapping

from wrapper.page.styles.declarations import FLOATS, OFF_SCREEN, RESETS, four_sides
from wrapper.page.styles.lengths import length, pixels

PROPERTIES = frozenset(
    {"position", "float", "left", "top", "margin-left", "text-indent", "clip", "clip-path", "transform"}
    | {"content-visibility", "overflow-x", "overflow-y", "padding-top", "padding-bottom", "padding-left"}
    | {"padding-right", "flex-grow", "flex-basis"}
    | {f"{bound}{size}" for bound in ("", "min-", "max-") for size in ("width", "height")}
)

_SIDES = {"width": ("left", "right"), "height": ("top", "bottom")}
_FUNCTION = re.compile(r"([a-z]+)\(([^()]*)\)")


def is_out_of_sight(style: Mapping[str, str], display: str) -> bool:
    """Clipped away or moved off the screen, as text for screen readers is."""
    if display == "contents":
        return False  # it has no box
    position = style.get("position", "static")
    is_out_of_flow = position in ("absolute", "fixed")
    offsets = ("left", "top", "margin-left") if is_out_of_flow else ("left", "top") if position == "relative" else ()
    if any(pixels(style.get(name, "")) <= OFF_SCREEN for name in offsets) or _has_no_area(style.get("clip-path", "")):
        return True
    is_dot = "table" not in display and _clips(style) and _is_flat(style, "width") and _is_flat(style, "height")
    return is_out_of_flow and (is_dot or _has_no_area(style.get("clip", "")))


def is_folded(style: Mapping[str, str], display: str) -> bool:
    """Of no height or width, as a closed panel is."""
    is_taken_out = style.get("position") in ("absolute", "fixed") or style.get("float") in FLOATS
    if display in ("contents", "inherit") or (display == "inline" and not is_taken_out):
        return False  # sizes do not apply
    if _has_no_area(style.get("transform", "")):
        return True
    if "table" in display:
        return False  # it grows to hold its content
    if style.get("content-visibility") == "hidden":
        return True
    return _clips(style) and (_is_flat(style, "width") or _is_flat(style, "height"))


def holds_positioned(style: Mapping[str, str]) -> bool:
    """Whether folding it hides what is positioned inside it too."""
    is_positioned = style.get("position") in ("relative", "absolute", "fixed", "sticky")
    return is_positioned or style.get("content-visibility") == "hidden" or "(" in style.get("transform", "")


def is_replaced_by_picture(style: Mapping[str, str], display: str) -> bool:
    """Its text is pushed out of the box, to show a background in its place."""
    return display != "inline" and pixels(style.get("text-indent", "")) <= OFF_SCREEN


def _clips(style: Mapping[str, str]) -> bool:
    return any(style.get(axis) in ("hidden", "clip", "auto", "scroll") for axis in ("overflow-x", "overflow-y"))


def _is_flat(style: Mapping[str, str], size: str) -> bool:
    # `flex: 1; width: 0` is the usual way to let a flex item cut its text short.
    is_flexible = any(pixels(style.get(name, "")) > 0 for name in ("flex-grow", "flex-basis"))
    may_grow = is_flexible and style.get("position") not in ("absolute", "fixed")
    sizes = [length(style.get(name, "")) for name in ([f"max-{size}"] if may_grow else [size, f"max-{size}"])]
    if any(pixels(style.get(f"padding-{side}", "")) > 1 for side in _SIDES[size]):
        return False  # text shows in the padding
    least = style.get(f"min-{size}", "auto")
    return any(one is not None and one <= 1 for one in sizes) and (
        least in ("auto", *RESETS) or length(least) in (0, 1)
    )


def _has_no_area(shape: str) -> bool:
    if not (found := _FUNCTION.match(shape)):
        return False
    words = found[2].replace(",", " ").split()
    sizes = [length(word) for word in words]
    match found[1], sizes:
        case "rect", [float(top), float(right), float(bottom), float(left)]:
            return bottom - top <= 1 or right - left <= 1
        case "inset", [float(), *_]:
            shares = [
                pixels(word) / pixels("100%") if word.endswith("%") else 0
                for word in four_sides(found[2].partition("round")[0])
            ]
            return shares[0] + shares[2] >= 1 or shares[1] + shares[3] >= 1
        case (("circle" | "scalex" | "scaley"), [0, *_]) | ("matrix", [0, 0, *_]):
            return True
        case "scale", _:
            return 0 in sizes
        case "polygon", _:
            return set(sizes) == {0}
    return False
