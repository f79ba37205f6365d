"""What elements show that have no text of their own: pictures, icons, controls and formulas."""

import re
from functools import lru_cache
from typing import NamedTuple

from turbohtml import Element

from wrapper.settings import Settings

_TOKENS = frozenset({"mi", "mn", "mo", "ms", "mtext"})
_UNSHOWN = frozenset({"annotation", "annotation-xml", "mphantom", "none", "mprescripts"})
_SEPARATORS = {"mtable": "; ", "mtr": " "}
_SPACING = {0x2062: "", 0x2063: " ", 0x2064: " "}  # the invisible operators
_APPLICATION = re.compile(r"\u2061\s*([(\[{]?)")  # one more, which is a space in `sin x` but not in `f(x)`
_ONE_TERM = re.compile(r"[-−+]?[\w.,]*|\W+|\([^()]*\)")
_RAISED_ALREADY = re.compile("[′″‴°]+")
_DEEPEST = 50


class Shown(NamedTuple):
    text: str = ""
    """With a newline for a line break."""
    stand_in: str = ""
    """What counts only in a cell without text."""


def read_replaced(element: Element, settings: Settings) -> Shown | None:
    """None if it does not show at all."""
    tag = element.tag
    if tag == "math":
        return Shown(formula_text(element).replace("\n", " "))
    if tag == "select":
        chosen = element.select("option[selected]") or element.select("option")[:1]
        return Shown(_apart("\n".join([" ".join((one.attr("label") or one.text).split()) for one in chosen])))
    if tag == "input":
        return _read_input(element)
    if tag in ("meter", "progress"):
        return Shown(stand_in=element.text.strip() or element.attr("value") or "")
    name = element.attr("alt") or element.attr("aria-label") or ""
    if tag != "svg":
        return Shown(stand_in=name)
    title = element.select_one("title")
    drawn = [" ".join(text.text.split()) for text in element.select("text") if not text.closest("defs,symbol")]
    return Shown(_apart(" ".join(drawn)) or icon_sign(element, settings), name or (title.text if title else ""))


def icon_sign(element: Element, settings: Settings) -> str:
    signs = _signs(settings.icons)
    return _apart(next((signs[name] for name in (element.attr("class") or "").split() if name in signs), ""))


@lru_cache(maxsize=8)
def _signs(icons: tuple[str, ...]) -> dict[str, str]:
    return {name: words[0] for words in map(str.split, icons) for name in words[1:]}


def _read_input(element: Element) -> Shown | None:
    match (element.attr("type") or "").lower():
        case "hidden":
            return None
        case "checkbox" | "radio":
            return Shown(stand_in="☑" if element.checked else "☐")
        case "image":
            return Shown(stand_in=element.attr("alt") or "")
        case "password":
            return Shown()
    return Shown(f" {' '.join((element.attr('value') or '').split())} ")


def _apart(text: str) -> str:
    return f" {text} " if text else ""


def formula_text(element: Element) -> str:
    return _APPLICATION.sub(lambda found: found[1] or " ", _typed(element, 0))


def _typed(element: Element, depth: int) -> str:
    tag = element.tag
    if tag in _UNSHOWN:
        return ""
    children = [child for child in element if type(child) is Element]
    if tag in _TOKENS or not children or depth > _DEEPEST:
        text = element.text.translate(_SPACING)
        return " " if tag == "mspace" else text if tag == "mtext" else text.strip(" \t\r\n")
    parts = [_typed(child, depth + 1) for child in (children[:1] if tag in ("semantics", "maction") else children)]
    match tag, parts:
        case "msup", [base, power]:
            return base + _raised(power)
        case (("msubsup" | "munderover"), [base, index, power]):
            return base + index + _raised(power)
        case "mfrac", [above, below]:
            return f"{_term(above)}/{_term(below)}"
        case "msqrt", _:
            return f"√{_term(''.join(parts))}"
        case "mroot", [base, degree]:
            return f"{_term(base)}^(1/{_term(degree)})"
        case "mfenced", _:
            opening, closing = (element.attr(side) for side in ("open", "close"))
            return ("(" if opening is None else opening) + ",".join(parts) + (")" if closing is None else closing)
    if tag in _SEPARATORS:
        return _SEPARATORS[tag].join(parts)
    pieces = [""]
    for part in filter(None, parts):
        # Two numbers that touch would read as one, as in a mixed fraction.
        pieces.append(f" {part}" if tag != "msub" and pieces[-1][-1:].isdigit() and part[0].isdigit() else part)
    return "".join(pieces)


def _raised(power: str) -> str:
    power = power.replace("∘", "°")
    return power if not power or _RAISED_ALREADY.fullmatch(power) else f"^{_term(power)}"


def _term(text: str) -> str:
    return text if _ONE_TERM.fullmatch(text) else f"({text})"


def source_of(picture: Element, settings: Settings) -> str:
    """Return its address. One that a script loads later has only a stand-in as its `src`."""
    own = picture.attr("src") or ""
    if not settings.placeholder_pictures.search(own):
        return own
    return next(filter(None, map(picture.attr, settings.later_sources)), own)
