"""Glance at the cells of one table."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from turbohtml import Element, Node, Text

from wrapper.finders.spans import Span, read_span, span_marks
from wrapper.model.cell import HAS_LINK, HEADER, HUGE, LINKED, MOSTLY_LINKED, Cell, make_cell
from wrapper.page.page import Page
from wrapper.page.pieces import collapse
from wrapper.page.text import read_cell
from wrapper.styles.text_style import TextStyle

ReadRow = tuple[list[Cell], Sequence[Element]]
"""The cells that take room, and the element of each."""


class CellMarkup(NamedTuple):
    """How a kind of markup says what a cell is."""

    tags: Container[str] | None
    """Those of the elements that are cells, if not all."""
    headers: str | None
    """A selector for the header cells besides `th`."""
    spanning: str
    column_span: str
    row_span: str


class CellReader:
    def __init__(self, page: Page) -> None:
        self._page = page
        self.spans: dict[Cell, Span] = {}
        self.is_whole = True

    def read(self, nodes: Iterable[Node], markup: CellMarkup, row_marks: int, rows_left: int) -> ReadRow:
        """Most cells are one text in a few wrappers, which needs none of the bookkeeping of `read_text`."""
        page = self._page
        style_of, reads_links = page.styles.text_style, page.settings.links
        tags, headers, spanning, column_span, row_span = markup
        cells, elements = [], []
        for element in nodes:
            if type(element) is not Element:
                continue
            tag = element.tag
            if tags and tag not in tags:
                continue
            style = cell_style = style_of(element, tag)
            if style.removed:
                continue
            own = HEADER if tag == "th" or (headers and element.matches(headers)) else 0
            span = None
            if element.matches(spanning):
                span = read_span(element.attr(column_span), element.attr(row_span), rows_left)
                own |= span_marks(span)
            state = inherited = row_marks & style.inherited | style.emphasis
            if not style.is_plain:
                cell = self._read_mixed(element, style, inherited, own)
            elif not len(element):
                cell = Cell("", own | state)
            else:
                node: Node = element
                marks = own
                while type(only := node[0] if len(node) == 1 else _only_element(node)) is Element:
                    node = only
                    style = style_of(node, tag := node.tag)
                    if style.is_special:
                        if tag != "a" or not style.is_plain or reads_links or node.attr("href") is None:
                            break
                        state |= LINKED
                        marks |= HAS_LINK | MOSTLY_LINKED
                    marks |= style.marks
                    state = state & style.inherited | style.emphasis
                if type(only) is Text:
                    text = " ".join(text.split()) if (text := only.data).isascii() else collapse(text)
                    cell = Cell(text, marks | state if text or marks == own else marks)
                else:
                    cell = self._read_mixed(element, cell_style, inherited, own)
            if span and span != (1, 1):
                self.spans[cell] = span
            cells.append(cell)
            elements.append(element)
        return cells, elements

    def _read_mixed(self, element: Element, style: TextStyle, inherited: int, own: int) -> Cell:
        cell = read_cell(self._page, element, style, inherited, glance=True)
        if cell.marks & HUGE:
            self.is_whole = False
        return make_cell(cell.text, cell.marks | own, cell.links) if own else cell


def _only_element(parent: Node) -> Element | None:
    """The one element that a node holds beside white space, if it holds no more."""
    only = None
    for child in parent if len(parent) < 4 else ():
        if only is None and type(child) is Element:
            only = child
        elif type(child) is not Text or not child.data.isspace():
            return None
    return only
