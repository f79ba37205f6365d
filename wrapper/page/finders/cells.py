"""Glance at the cells of one table."""

from collections.abc import Iterable, Sequence

from turbohtml import Element, Node, Text

from wrapper.model.cell import HAS_LINK, HEADER, HUGE, LINKED, MOSTLY_LINKED, Cell, make_cell
from wrapper.model.grid import CellOrigins
from wrapper.page.finders.spans import Span, read_span, span_marks
from wrapper.page.page import Page
from wrapper.page.pieces import collapse
from wrapper.page.styles.text_style import TextStyle
from wrapper.page.text import read_cell, read_text

ReadRow = tuple[Sequence[Cell], CellOrigins]
"""The cells that take room, and their elements."""


class CellReader:
    def __init__(self, page: Page) -> None:
        self._page = page
        self.spans: dict[Cell, Span] = {}
        self.is_whole = True
        self.mixed_cells = 0
        """How many so far were more than one text in a few wrappers."""

    def read(self, nodes: Iterable[Node], row_marks: int, rows_left: int) -> ReadRow:
        """Most cells are one text in a few wrappers, which needs none of the bookkeeping of `read_text`."""
        page = self._page
        style_of, reads_links = page.styles.text_style, page.settings.links
        cells, elements = [], []
        for element in nodes:
            if type(element) is not Element:
                continue
            tag = element.tag
            if tag != "td" and tag != "th":
                continue
            style = cell_style = style_of(element, tag)
            if style.removed:
                continue
            own = HEADER if tag == "th" else 0
            span = None
            if element.attrs and element.matches("[colspan],[rowspan]"):
                rows = element.attr("rowspan")
                span = read_span(element.attr("colspan"), rows, 1 if rows is None else rows_left)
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
                    text = collapse(only.data)
                    cell = Cell(text, marks | state if text or marks == own else marks)
                else:
                    cell = self._read_mixed(element, cell_style, inherited, own)
            if span and span != (1, 1):
                self.spans[cell] = span
            cells.append(cell)
            elements.append(element)
        return cells, tuple(elements)  # the cycle collector soon ignores a tuple of these, but never a list

    def read_listed(
        self, element: Element, nodes: Sequence[Node] | None, row_marks: int, own: int, span: Span
    ) -> Cell | None:
        """None if it takes no room. `nodes` are its content, if that is not just the element's."""
        own |= span_marks(span)
        if nodes is not None:
            read = read_text(self._page, nodes, row_marks)
            cell = make_cell(read.text, read.marks | own, read.links)
        elif (style := self._page.styles.text_style(element, element.tag)).removed:
            return None
        else:
            cell = self._read_mixed(element, style, row_marks & style.inherited | style.emphasis, own)
        if span != (1, 1):
            self.spans[cell] = span
        return cell

    def _read_mixed(self, element: Element, style: TextStyle, inherited: int, own: int) -> Cell:
        self.mixed_cells += 1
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
