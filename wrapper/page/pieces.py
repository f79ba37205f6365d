"""The pieces of a text that is being read, and the rarer steps of reading it."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from turbohtml import Element, Node, Text

from wrapper.model.cell import Link
from wrapper.page.junctions import PseudoText, Written, stand_apart
from wrapper.page.page import Page
from wrapper.page.pictures import icon_sign, read_replaced, source_of
from wrapper.page.styles.text_style import REPLACED_TAGS, TextStyle

BREAK = "\0"  # the parser lets no NUL through, so it cannot clash with text

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_ARROWS = re.compile("[\u2190-\u21ff\u25b2-\u25c5\u2b06-\u2b0d\ufe0e\ufe0f]")
_CHANGE = re.compile(r"\$?[\d,]{1,9}(?:[.,]\d{1,6} ?%?| ?%)")
_LONG = 100_000
_STRETCH = re.compile(rf".{{1,{_LONG}}}+\S*+", re.DOTALL)
_LONGEST_TREND, _LONGEST_ICON, _FEW_NODES = 30, 600, 10
_BETWEEN_MARKS = (",", "^,", ";", "，")


def collapse(text: str) -> str:
    if text.isalnum():
        return text
    if len(text) > _LONG:  # all its words at once would take twenty times its room
        text = " ".join(filter(None, [" ".join(stretch[0].split()) for stretch in _STRETCH.finditer(text)]))
    else:
        text = " ".join(text.split())
    if text.isascii() or text.isprintable() or not _INVISIBLE.search(text):
        return text
    return collapse(_INVISIBLE.sub("", text))


class Finished(str):
    """The lines of a table within a table. They need no cleaning again for each table around it."""


def lines_of(text: str) -> str:
    text = collapse(text)
    return "\n".join(filter(None, map(str.strip, text.split(BREAK)))) if BREAK in text else text


def lines_around_tables(pieces: list[str]) -> str:
    runs = ((kind, "".join(run)) for kind, run in groupby(pieces, type))
    return "\n".join(filter(None, (text if kind is Finished else lines_of(text) for kind, text in runs)))


class Pieces:
    trend = ""
    """The arrow that a picture at the start of the text stands for."""
    _after_mark: int | None = None
    """The piece that follows the last reference mark."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self.texts: list[str] = []
        self.links: list[Link] = []
        self._stand_ins: list[str] = []
        self._spoken: list[Element] = []

    @property
    def _is_at_start(self) -> bool:
        return not "".join(self.texts[-9:]).strip(BREAK + " \n\t")

    def stand_in(self) -> str:
        """For a cell without text: the names of its pictures."""
        names = list(filter(None, self._stand_ins))
        # Two counts must not read as one grouped number.
        return lines_of((BREAK if all(map(str.isdecimal, names)) else " ").join(names))

    def spoken(self) -> str:
        """For a cell without text: what it says to screen readers."""
        return collapse(" ".join([element.text for element in self._spoken if not element.select_one("script,style")]))

    def drawn(self, text: Text) -> str:
        parent = text.parent
        return self._page.styles.typeface(parent).draw(text.data, BREAK) if isinstance(parent, Element) else text.data

    def seen_inside(self, element: Element, style: TextStyle) -> list[Element]:
        """What is to be read of an element that is not seen."""
        if style.removed:
            return []
        if style.spoken:
            if style.visibility in ("", "visible"):
                self._spoken.append(element)
            return element.select("math")  # typesetters keep a formula here, beside their drawing of it
        return list(shown_inside(self._page, element))

    def read_picture(self, element: Element, style: TextStyle) -> int:
        """The marks that it gives its cell."""
        settings = self._page.settings
        if element.tag not in REPLACED_TAGS or style.tick:
            self._stand_ins.append(style.tick or element.text)
            return style.marks
        if (shown := read_replaced(element, settings)) is None:
            return 0
        if shown.text:
            is_second_number = shown.text[0].isdigit() and "".join(self.texts[-3:])[-1:].isdigit()
            self.texts.append((" " if is_second_number else "") + shown.text.replace("\n", BREAK))
        self._stand_ins.append("" if settings.file_names.fullmatch(shown.stand_in) else shown.stand_in)
        if 0 < len(shown.stand_in) < _LONGEST_TREND and self._is_at_start:
            self.trend = "↓" if settings.fall_pictures.fullmatch(shown.stand_in) else ""
        elif element.tag == "svg" and self._is_at_start:
            self._read_trend(element, element.html[:_LONGEST_ICON])  # it is named by a class or by a symbol's id
        if settings.links and element.tag == "img" and (address := source_of(element, settings)):
            self.links.append(Link("image", self._page.link(address), shown.stand_in))
        return style.marks

    def read_icon(self, element: Element) -> None:
        """An element with nothing in it may be drawn by its class."""
        if sign := icon_sign(element, self._page.settings):
            self.texts.append(sign)
        elif element.attr("role") == "img":
            self._stand_ins.append(element.attr("aria-label") or "")
        self._read_trend(element, element.attr("class") or "")

    def _read_trend(self, icon: Element, name: str) -> None:
        if self._page.settings.fall_icons.search(name) and (parent := icon.parent) and len(parent) < _FEW_NODES:
            self.trend = "↓" if _CHANGE.fullmatch(parent.text.strip()) else self.trend

    def generate(self, element: Element, side: int, touching: Written | None) -> Written | None:
        """`touching` is the last text, if nothing parts it from the next. Returns what it is afterwards."""
        text = self._page.generated_text(element, side)
        if _ARROWS.search(text) and element.closest("th,[role=columnheader]"):  # they offer to sort
            text = _ARROWS.sub("", text)
        if not text or not self._page.styles.has_generated_size(element, side):
            return touching
        written = PseudoText(text, element, is_after=bool(side))
        if touching is not None and not text[0].isspace() and stand_apart(self._page, touching, written):
            self.texts.append(" ")
        self.texts.append(text)
        return None if text[-1].isspace() else written

    def add_link(self, anchor: Element, start: int) -> None:
        if (address := anchor.attr("href")) is not None:
            self.links.append(Link("link", self._page.link(address), _one_line(self.texts[start:])))

    def remember_table(self, table: Element, start: int) -> None:
        """Every table around this one wants its text, and so will not walk it again."""
        if text := lines_around_tables(self.texts[start:]):
            self._page.budget.spend_nested(len(text))
            self._page.texts[table] = finished = Finished(text)
            self.texts[start:] = [finished, BREAK]

    def close_superscript(self, element: Element, start: int) -> None:
        pieces, settings = self.texts, self._page.settings
        text = _one_line(pieces[start:])
        del pieces[start:]
        is_mark = not text or settings.reference_marks.fullmatch(text)
        anchors = _anchors_of(element) if text else []
        if is_mark or (settings.linked_references and anchors):
            marks = [(anchor.attr("href") or "", collapse(anchor.text)) for anchor in anchors] or [("", text)]
            self.links += [Link("reference", address, mark.strip("[]() ")) for address, mark in marks if mark]
            if not is_mark and len(text) > 1 and text.isalpha():  # a word that is raised only to make it small
                self._stand_ins.append(text)
            if (after := self._after_mark) is not None and "".join(pieces[after:]).strip() in _BETWEEN_MARKS:
                pieces[after:] = [""] * (len(pieces) - after)
            self._after_mark = len(pieces)
            return
        is_ending = settings.ordinals.fullmatch(text) or settings.raised_cents.fullmatch(text)
        is_sign = text[0] != "(" and settings.leading_signs.fullmatch(text) and _precedes_digit(element)
        if (is_ending and "".join(pieces[-3:])[-1:].isdigit()) or (is_sign and self._is_at_start):
            pieces.append(text)
        elif settings.superscripts:
            pieces.append(text if text[0] == "^" else f"^{text}")
        if element.text[-1:].isspace():
            pieces.append(" ")


def _one_line(pieces: list[str]) -> str:
    return collapse("".join(pieces).replace(BREAK, " "))


def _precedes_digit(element: Element) -> bool:
    following = next((text for node in islice(element.next_siblings, 2) if (text := node.text.strip())), "")
    return following[:1].isdigit()


def _anchors_of(superscript: Element) -> list[Element]:
    if inner := superscript.select("a[href]"):
        return inner
    around = superscript.closest("a[href]")
    return [around] if around and around.text.strip() == superscript.text.strip() else []


def shown_inside(page: Page, top: Element) -> Iterator[Element]:
    """Yield what shows of an element that is not seen: a part that is visible again, or placed outside its box."""
    styles = page.styles
    waiting = [(top, False, False)]
    while waiting:
        element, is_invisible, is_clipped = waiting.pop()
        style = styles.text_style(element, element.tag)
        if style.removed or style.spoken or (style.folded and not style.lets_out):
            continue
        is_invisible = style.visibility != "visible" if style.visibility else is_invisible
        is_clipped = style.folded or (is_clipped and not styles.gaps.of(element, element.tag).is_positioned)
        if is_invisible or is_clipped:
            children = shown_children(page, element)
            waiting += [(child, is_invisible, is_clipped) for child in reversed(children) if type(child) is Element]
        else:
            yield element


def shown_children(page: Page, element: Element) -> Sequence[Node]:
    if element.tag == "details" and element.attr("open") is None and not page.settings.hidden:
        return [child for child in element if type(child) is Element and child.tag == "summary"][:1]
    return list(element)
