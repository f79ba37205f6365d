"""A parsed page: its table elements, its styles, and the queries that rules make of it."""

from contextlib import suppress
from functools import cached_property
from urllib.parse import urljoin

import turbohtml
from turbohtml import Comment, Document, Element

from wrapper.errors import OptionError, past_limit
from wrapper.reading.damage import find_damage
from wrapper.reading.source import Markup, unpack
from wrapper.reading.styles import HEADINGS, Styles
from wrapper.settings import Settings

ARIA_TABLES = "[role=table],[role=grid],[role=treegrid]"


class Page:
    def __init__(self, markup: Markup, settings: Settings, encoding: str | None = None) -> None:
        markup = unpack(markup, settings)
        content = markup.content if isinstance(markup.content, bytes) else markup.content.encode(errors="replace")
        self.name = markup.name
        self.settings = settings
        self._address = markup.address or ""
        self._cells = self._output = 0
        self.has_partly_read_cells = False
        self.texts: dict[Element, str] = {}
        """The text of elements that many tables may ask for: headings, and tables within tables."""
        self._refuse_too_many_cell_tags(content)
        self.document = _parse(markup, encoding)
        self.tables = list(self.document.iter_elements("table"))
        self.warnings = list(find_damage(content, self.document, self.tables))
        self.tables += filter(_is_aria_table, self.document.select(f"[role]:is({ARIA_TABLES})"))
        if settings.comments:
            self.tables += self._uncomment_tables()

    @cached_property
    def styles(self) -> Styles:
        return Styles(self.document, self.settings)

    @cached_property
    def title(self) -> str:
        element = next((title for title in self.document.iter_elements("title") if not title.closest("svg")), None)
        return " ".join(element.text.split()) if element else ""

    @cached_property
    def headings(self) -> dict[Element, Element]:
        """For each table, the last heading before it."""
        headings: dict[Element, Element] = {}
        last = None
        for element in self.document.iter_elements({*HEADINGS, *(table.tag for table in self.tables)}):
            if element.tag in HEADINGS:
                last = element if element.text.strip() else last
            elif last:
                headings[element] = last
        return headings

    @cached_property
    def table_depths(self) -> dict[Element | None, int]:
        """For each table, how many others enclose it."""
        depths: dict[Element | None, int] = {}
        for table in self.tables:
            depths[table] = depths.get(table.parent.closest("table") if table.parent else None, -1) + 1
        return depths

    @cached_property
    def cells_with_markup(self) -> set[Element]:
        return self._select_in_tables("td:has(>*),th:has(>*)")

    @cached_property
    def spanning_cells(self) -> set[Element]:
        is_all_html = all(table.tag == "table" for table in self.tables)
        return self._select_in_tables("[colspan],[rowspan]" + ",[aria-colspan],[aria-rowspan]" * (not is_all_html))

    @cached_property
    def elements_by_id(self) -> dict[str | None, Element]:
        return {element.attr("id"): element for element in reversed(self.document.select("[id]"))}

    @cached_property
    def _base(self) -> str:
        try:
            return self.document.base_url(self._address)
        except ValueError:
            return self._address

    def resolve(self, address: str) -> str:
        try:
            return urljoin(self._base, address.strip())
        except ValueError:
            return address

    def count_cells(self, cells: int) -> None:
        """Charge expanded cells to the page's limit."""
        self._cells += cells
        if self._cells > self.settings.max_cells:
            raise past_limit("the number of cells on the page", "max_cells", self.settings.max_cells)

    def count_output(self, characters: int) -> None:
        """Charge shaped text to the page's limit."""
        self.check_output(characters)
        self._output += characters

    def check_output(self, characters: int) -> None:
        if self._output + characters > (limit := self.settings.max_output_characters):
            raise past_limit("the number of characters in the page's tables", "max_output_characters", limit)

    def _select_in_tables(self, selector: str) -> set[Element]:
        return set().union(*[table.select(selector) for table in self.tables if not self.table_depths[table]])

    def _refuse_too_many_cell_tags(self, content: bytes) -> None:
        # Counted before parsing, because the tree of such a page would itself fill the memory.
        limit = self.settings.max_cells
        if len(content) > len("<td>") * limit:
            tags = sum(map(content.lower().count, (b"<td", b"<th>", b"<th ")))
            if tags > limit:
                raise past_limit("the number of cells on the page", "max_cells", limit)

    def _uncomment_tables(self) -> list[Element]:
        tables = []
        for comment in [node for node in self.document.descendants if isinstance(node, Comment)]:
            if "<table" in comment.data.lower() and isinstance(parent := comment.parent, Element):
                # The blank lines make the fragment count its lines from where its parent starts.
                holder = turbohtml.parse_fragment("\n" * ((parent.source_line or 1) - 1) + comment.data)
                comment.replace_with(holder)
                tables += holder.select("table")
        return tables


def _parse(markup: Markup, encoding: str | None) -> Document:
    if isinstance(markup.content, str):
        return turbohtml.parse(markup.content)
    if markup.charset and not encoding:
        with suppress(LookupError):  # as a browser does, pass over a label that names no encoding
            return turbohtml.parse(markup.content, encoding=markup.charset)
    try:
        return turbohtml.parse(markup.content, encoding=encoding, detect_encoding=True)
    except LookupError as error:
        raise OptionError(
            f"unknown encoding '{encoding}'; use a name that browsers know, such as utf-8, latin1 or shift_jis"
        ) from error


def _is_aria_table(element: Element) -> bool:
    return element.tag != "table" and element.select_one("[role=row]:not(tr)") is not None
