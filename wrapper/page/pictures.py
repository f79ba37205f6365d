"""What elements show that have no text of their own: pictures, icons, controls and formulas."""

from functools import lru_cache
from typing import NamedTuple

from turbohtml import Element

from wrapper.page.formulas import formula_text
from wrapper.settings import Settings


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
