"""Read the strips at a table's edge as a reader sees them, and find the way to the next page in them."""

import re
import string
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from turbohtml import Element, Node, Text

from wrapper.model.paging import CONTROL, Pager
from wrapper.page.page import Page

CONTROLS = "a,button,input:is([type=submit],[type=button],[type=image]),[role=button],[role=link],[onclick]"
_CURRENT = (
    "[aria-current]:not([aria-current=false]),[class*=current i],[class*=selected i],[class*=highlight i],"
    ".on,.active,[class*=-active],[class*=active-]"
)
_DISABLED_CLASS = re.compile(r"(?:^|\s)[\w-]*(?:disabled|inactive)(?:\s|$)", re.IGNORECASE)
_SIGNS = string.punctuation + string.whitespace + "\u00a0«»‹›←→⟵⟶❮❯◀▶◄►…–—·＜＞〈〉"
_LONGEST_LABEL = 60
_WORD = re.compile(r"[^\W_]+")
_PAGE_NUMBER = re.compile(r"(?:[^\W\d]+ )?(\d{1,6})(?: [^\d]{1,12})?")
"""With what it says to screen readers."""
_YEARS = range(1900, 2100)


class Piece(NamedTuple):
    """A control, or a text between controls."""

    text: str
    element: Element
    is_control: bool


def pieces_of(page: Page, nodes: Iterable[Node]) -> Iterator[Piece]:
    """In the order of the page, without what is hidden."""
    stack = list(nodes)[::-1]
    while stack:
        node = stack.pop()
        if type(node) is Text:
            if (text := node.data.strip()) and isinstance(parent := node.parent, Element):
                yield Piece(text, parent, False)
        elif type(node) is Element and node.tag != "select" and not page.styles.text_style(node, node.tag).unseen:
            if node.matches(CONTROLS) and not node.select_one(CONTROLS):
                yield Piece(" ".join(node.stripped_strings) or (node.attr("value") or "").strip(), node, True)
            elif node.tag == "input" and node.matches("[type=number],[type=text]"):
                yield Piece(node.attr("value") or "", node, False)
            else:
                stack += list(node)[::-1]


def could_turn(page: Page, control: Element) -> bool:
    """False only for a control that is no part of a pager. It is quicker than reading its strip."""
    settings = page.settings
    text = control.text.strip() or control.attr("value") or ""
    if len(text) > _LONGEST_LABEL:
        return False
    if _WORD.search(words := text.strip(_SIGNS)):
        return bool(
            _PAGE_NUMBER.fullmatch(words) or settings.next_words.fullmatch(words) or control.attr("rel") == "next"
        )
    return text in settings.next_arrows or _says_next(page, "", control)


def find_pager(page: Page, table: Element, pieces: Sequence[Piece]) -> Pager | None:
    """The next number is surer than a name or an arrow, which may lead ten pages on, or to the end."""
    controls = [piece.element for piece in pieces if piece.is_control and _says_next(page, piece.text, piece.element)]
    for arrow in page.settings.next_arrows:
        controls += [piece.element for piece in pieces if piece.is_control and piece.text == arrow]
    is_last, later = _page_numbers(pieces)
    control = next(iter(later or controls), None)
    if control is None or _is_disabled(control) or _serves_another(page, control, table):
        return None
    link = (control.attr("href") or "").strip()
    address = "" if not link or link.lower().startswith(("#", "javascript:")) else page.resolve(link)
    if is_last and not later and not address and control.tag == "a":
        return None  # many a pager leaves its arrow standing on its last page, or its only one
    is_marked = bool(page.settings.page_addresses.search(link)) or _is_named_pager(page, control)
    return Pager(address, control.attr(CONTROL) or "", len(later), is_marked)


def _says_next(page: Page, text: str, control: Element) -> bool:
    """A link that also has the title of what it leads to is a next post or chapter, whatever its markup says."""
    settings = page.settings
    if _WORD.search(words := text.strip(_SIGNS)):
        if settings.next_words.fullmatch(" ".join(words.split())):
            return True
        return "next" in (control.attr("rel") or "").split() and bool(
            settings.page_addresses.search(control.attr("href") or "")
        )
    parts = [control, *control.select("[class],[alt],[title],[aria-label]")]
    for part in parts:
        name = part.attr("aria-label") or part.attr("title") or part.attr("alt")
        if name and settings.next_words.fullmatch(name.strip(_SIGNS)):
            return True
    marks = [part.attr("class") for part in parts] + [control.attr("rel"), control.attr("id")]
    if isinstance(parent := control.parent, Element) and parent.tag == "li":
        marks.append(parent.attr("class"))
    return settings.next_classes.search(" ".join(filter(None, marks))) is not None


def _page_numbers(pieces: Sequence[Piece]) -> tuple[bool, list[Element]]:
    """Whether the present page ends a row of page numbers that starts at 1, and else the controls of the later ones."""
    for is_number, group in groupby(_numbered(pieces), lambda one: one[0] is not None):
        run = list(group) if is_number else []
        for at, ((number, piece), (following, other)) in enumerate(pairwise(run)):
            if (
                following == (number or 0) + 1
                and number not in _YEARS
                and _is_current(piece)
                and not _is_current(other)
            ):
                return False, [piece.element for _, piece in run[at + 1 :] if piece.is_control]
        if run and run[0][0] == 1 and run[-1][1].element.matches(_CURRENT + ",li.active>*"):
            return True, []
    return False, []


def _numbered(pieces: Sequence[Piece]) -> Iterator[tuple[int | None, Piece]]:
    """Each control and each word between them, with its number if it has one."""
    for piece in pieces:
        if not piece.is_control:
            for word in _WORD.findall(piece.text):
                yield int(word) if word.isdecimal() and len(word) < 7 else None, piece
        elif _WORD.search(piece.text):
            found = _PAGE_NUMBER.fullmatch(piece.text.strip(_SIGNS))
            yield int(found[1]) if found else None, piece


def _is_current(piece: Piece) -> bool:
    if not piece.is_control:
        return True
    return any(one.matches(_CURRENT) for one in _item(piece.element)) or _is_disabled(piece.element)


def _is_disabled(control: Element) -> bool:
    # Only the browser knows whether a script listens to a bare `a`.
    if control.matches("a:not([href],[onclick],[role],[tabindex])") and control.attr(CONTROL) is None:
        return True
    return any(
        one.matches("[disabled],[aria-disabled=true]") or _DISABLED_CLASS.search(one.attr("class") or "")
        for one in _item(control)
    )


def _item(control: Element) -> list[Element]:
    """A control, and the list item or other wrapper that it has to itself."""
    parent = control.parent
    if isinstance(parent, Element) and len(list(islice((one for one in parent if type(one) is Element), 2))) == 1:
        return [control, parent]
    return [control]


def _serves_another(page: Page, control: Element, table: Element) -> bool:
    names = (control.attr("aria-controls") or "").split()
    served = [element for name in names if (element := page.elements_by_id.get(name)) is not None]
    return bool(served) and not any(one == table or one in table.ancestors or table in one.ancestors for one in served)


def _is_named_pager(page: Page, control: Element) -> bool:
    around = [one for one in (control, *islice(control.ancestors, 4)) if isinstance(one, Element) and one.tag != "body"]
    names = (one.attr(name) or "" for one in around for name in ("class", "id", "aria-label"))
    return control.attr("aria-controls") is not None or any(map(page.settings.pager_classes.search, names))
