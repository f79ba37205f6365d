"""The context of a table on a page. Its origins are elements."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath
from urllib.parse import unquote, urlsplit

from turbohtml import Element, Node, Text

from wrapper.lazy import lazy
from wrapper.model.cell import BOLD, HAS_BLOCK, HEADER, HUGE, ITALIC, SPANS, Cell, make_cell
from wrapper.model.fields import Findings
from wrapper.model.grid import Context, Gap, Indentation, Line, Row, RowStyle
from wrapper.model.paging import Paging
from wrapper.page.indentation import could_indent, measure_indentation
from wrapper.page.page import Page
from wrapper.page.paging import paging_of
from wrapper.page.pieces import collapse
from wrapper.page.queries import attribute_of, heading_of, nearest_match, text_at_xpath, text_of
from wrapper.page.surroundings import footnote_at, gap_between, lines_around, passages
from wrapper.page.text import read_cell, read_text


class ElementContext:
    """`Context` says what each member means."""

    def __init__(self, page: Page, element: Element, index: int, ends: tuple[Element, Element] | None = None) -> None:
        """`ends` are the first element of the table and the last, if `element` is not both."""
        self._first, self._last = ends or (element, element)
        self._page = page
        self._element = element
        self.index = index

    @property
    def line(self) -> int | None:
        return self._page.line_of(self._first)

    @property
    def depth(self) -> int:
        return self._page.depth_of(self._element)

    @lazy
    def caption(self) -> str:
        table = self._first if self._first.tag == "table" else self._element
        captions = (child for child in table if type(child) is Element and child.tag == "caption")
        return text_of(self._page, next(captions, None))

    @lazy
    def figure_caption(self) -> str:
        figure = self._element.closest("figure")
        return text_of(self._page, figure and figure.select_one("figcaption"))

    @lazy
    def aria_label(self) -> str:
        names = (self._element.attr("aria-labelledby") or "").split()
        label = " ".join([text_of(self._page, self._page.elements_by_id.get(name)) for name in names]).strip()
        return label or " ".join((self._element.attr("aria-label") or "").split())

    @property
    def heading(self) -> str:
        above = self._page.headings_above(self._first)
        return text_of(self._page, above[-1]) if above else ""

    @property
    def headings(self) -> list[str]:
        return [text for heading in self._page.headings_above(self._first) if (text := text_of(self._page, heading))]

    @property
    def page_title(self) -> str:
        return self._page.title

    @property
    def address(self) -> str:
        return self._page.address

    @property
    def file_name(self) -> str:
        name = self._page.name or ""
        return unquote(urlsplit(name).path.rpartition("/")[2]) if name == self.address else PurePath(name).name

    @property
    def findings(self) -> Mapping[str, Findings]:
        return self._page.findings

    @lazy
    def paging(self) -> Paging:
        return paging_of(self._page, self._element, self._first, self._last)

    @property
    def language(self) -> str:
        stating = self._element.closest("[lang]")
        return ((stating and stating.attr("lang")) or self._page.language).strip()

    def passages(self, pattern: re.Pattern[str]) -> tuple[Sequence[str], int]:
        return passages(self._page, pattern, self._first)

    def times_printed(self, text: str) -> int:
        return self._page.printed_text.count("".join(text.split()))

    def footnote_at(self, address: str) -> str:
        return footnote_at(self._page, address)

    def attribute(self, name: str) -> str | None:
        return self._element.attr(name)

    def attributes_upwards(self) -> Iterator[Mapping[str, str]]:
        for element in self.origins_upwards():
            yield {name: element.attr(name) or "" for name in element.attrs}

    def origins_upwards(self) -> Iterator[Element]:
        return (element for element in (self._element, *self._element.ancestors) if isinstance(element, Element))

    def matches(self, selector: str) -> bool:
        return self._element.matches(selector)

    def inside(self, selector: str) -> bool:
        return self._element.closest(selector) is not None

    def contains(self, selector: str) -> bool:
        return self._element.select_one(selector) is not None

    def text_at(self, selector: str) -> str:
        return text_of(self._page, nearest_match(self._element, selector))

    def text_at_xpath(self, expression: str) -> str:
        return text_at_xpath(self._page, self._element, expression)

    def attribute_at(self, selector: str, name: str) -> str:
        return attribute_of(self._page, nearest_match(self._element, selector), name)

    def lines(self, *, before: bool, beyond: Line | None = None) -> Iterator[Line]:
        end = self._first if before else self._last
        return lines_around(self._page, beyond.origin if beyond else end, before=before)

    def heading_lines(self) -> list[Line]:
        above = self._page.headings_above(self._first)
        return [Line(heading_of(self._page, one), one.tag, self._meeting(one)[0], one) for one in above]

    def descents(self, line: Line) -> int:
        return self._meeting(line.origin)[1]

    def class_names(self, line: Line) -> str:
        parent = line.origin.parent
        return line.origin.attr("class") or (parent.attr("class") if isinstance(parent, Element) else "") or ""

    def _meeting(self, other: Element) -> tuple[int, int]:
        """How far the table and another element lie below the nearest one that holds both."""
        node: Node | None = other
        descents = 0
        while node is not None and node not in self._ancestors:
            node, descents = node.parent, descents + 1
        return self._ancestors.get(node, 0), descents

    @lazy
    def _ancestors(self) -> dict[Node | None, int]:
        return {ancestor: climbs for climbs, ancestor in enumerate(self._first.ancestors)}

    def follows(self, other: Context) -> bool:
        nearest = next(self.lines(before=True), None)
        return nearest is not None and isinstance(other, ElementContext) and nearest.origin == other._last

    def gap_after(self, other: Context) -> Gap | None:
        return gap_between(self._page, other._last, self._first) if isinstance(other, ElementContext) else None

    def reaching(self, first: Context, last: Context) -> Context:
        assert isinstance(first, ElementContext) and isinstance(last, ElementContext)
        return ElementContext(self._page, self._element, self.index, (first._first, last._last))

    def is_centered(self, line: Line) -> bool:
        align = self._page.styles.boxes.of(line.origin, line.tag).align or line.origin.attr("align") or ""
        return align.lower() == "center"

    def origin_name(self, origin: Element) -> tuple[str, str]:
        return origin.tag, origin.attr("class") or ""

    def origin_line(self, origin: Element) -> int | None:
        return self._page.line_of(origin)

    def origin_matches(self, origin: Element, selector: str) -> bool:
        return origin.matches(selector)

    def origin_inside(self, origin: Element, selector: str) -> bool:
        return origin.closest(selector) is not None

    def origin_contains(self, origin: Element, selector: str) -> bool:
        return origin.select_one(selector) is not None

    def origin_attribute(self, origin: Element, name: str, selector: str = "") -> str:
        if selector:
            return attribute_of(self._page, origin.select_one(selector) or origin.closest(selector), name)
        holders = (one for one in (origin, *origin.select("*")) if one.attr(name) is not None)
        return attribute_of(self._page, next(holders, None), name)

    def origin_text_at(self, origin: Element, selector: str) -> str:
        found = origin.select_one(selector)
        # A rule that names a hidden element, such as a sort key, wants its text.
        return "" if found is None else text_of(self._page, found) or collapse(found.text)

    def of_row(self, row: Row) -> Context:
        return self

    def could_indent(self) -> bool:
        return could_indent(self._page, self._element)

    def indentation(self, row: Row, cell: Cell) -> Indentation:
        element = _element_of(row, cell)
        return measure_indentation(self._page, row.origin, element, cell.marks, rtl=self._is_right_to_left)

    @lazy
    def _is_right_to_left(self) -> bool:
        return self._page.styles.is_right_to_left(self._element)

    def row_style(self, row: Row, cell: Cell) -> RowStyle:
        element, box_of = _element_of(row, cell), self._page.styles.boxes.of
        shade = element.attr("bgcolor") or box_of(element, element.tag).background
        shade = shade or row.origin.attr("bgcolor") or box_of(row.origin, row.origin.tag).background
        return RowStyle(shade.lower().removeprefix("#ffffff"), row.origin.attr("class"), element.attr("class"))

    def borders(self, row: Row, cell: Cell) -> tuple[bool, bool]:
        element = _element_of(row, cell)
        return self._page.styles.borders.of(element, element.tag)

    def paragraphs(self, row: Row, cell: Cell) -> list[Element]:
        paragraphs = []
        for child in _element_of(row, cell) if cell.marks & HAS_BLOCK else ():
            if isinstance(child, Element) and child.tag == "p":
                paragraphs.append(child)
            elif isinstance(child, Element | Text) and child.text.strip():
                return []
        return paragraphs

    def read_paragraph(self, paragraph: Element) -> Cell:
        return read_text(self._page, [paragraph])

    def read_whole(self, row: Row, cell: Cell) -> Cell:
        element = _element_of(row, cell)
        style = self._page.styles.text_style(element, element.tag)
        whole = read_cell(self._page, element, style, cell.marks & (BOLD | ITALIC))
        return make_cell(whole.text, whole.marks | cell.marks & (HEADER | SPANS | HUGE), whole.links)


def _element_of(row: Row, cell: Cell) -> Element:
    element: Element = row.cell_origins[row.cells.index(cell)]
    return element
