"""A parsed page: its elements, its styles, and what its tables share."""

import re
from collections.abc import Iterator
from urllib.parse import urljoin

from turbohtml import Element

from wrapper.lazy import lazy
from wrapper.model.budget import Budget
from wrapper.model.cell import Cell
from wrapper.model.fields import Findings
from wrapper.page.assembly import Assembly
from wrapper.page.damage import UNDECODED
from wrapper.page.sheets import inline_sheets
from wrapper.page.styles.computed import Styles
from wrapper.page.styles.text_style import HEADINGS
from wrapper.settings import Settings
from wrapper.sources.secrets import masked, masked_link
from wrapper.sources.source import Markup
from wrapper.sources.unpacking import unpack


class Page:
    def __init__(self, markup: Markup, settings: Settings, encoding: str | None = None) -> None:
        markup = unpack(markup, settings)
        self.name = markup.name
        self.address = masked(markup.address or "", settings)
        self.settings = settings
        self.budget = Budget(settings)
        self.texts: dict[Element, str] = {}
        """The text of tables within tables, which each table around them asks for."""
        self.headings: dict[Element, Cell] = {}
        self.findings: dict[str, Findings] = {}
        self.footnotes: dict[str, str] = {}
        self.passages: dict[tuple[re.Pattern[str], str], tuple[list[str], dict[Element, int]]] = {}
        self._headings: dict[str, dict[Element, tuple[Element, ...]]] = {}
        self._assembly = assembly = Assembly(markup, settings, encoding)
        self.document = assembly.document
        self.warnings = [masked(warning, settings) for warning in assembly.warnings]
        self.has_undecoded_bytes = any(UNDECODED in warning for warning in self.warnings)
        self.written = assembly.written
        """The order of the tables in the page's own markup, if frames or shadow trees may have added others."""
        self.uncommented = assembly.uncommented
        """An element around the markup of each comment that holds a table."""
        commented = {table for holder in self.uncommented for table in holder.select("table")}
        self.html_tables = [table for table in self.document.select("table") if table not in commented]

    @lazy
    def styles(self) -> Styles:
        inline_sheets(self._assembly)
        return Styles(self.document, self.settings, self._assembly.scopes)

    @lazy
    def title(self) -> str:
        titles = (title for title in self.document.select("title") if title not in self._assembly.scopes)
        element = next((title for title in titles if not title.closest("svg,template")), None)
        return " ".join(element.text.split()) if element else ""

    @lazy
    def text(self) -> str:
        return self.document.text

    @lazy
    def printed_text(self) -> str:
        """All its text without white space, if it is a document with page breaks."""
        has_breaks = self.document.select_one("[style*=break-after i], [style*=break-before i]") is not None
        return "".join(self.text.split()) if has_breaks else ""

    def generated_text(self, element: Element, side: int) -> str:
        text = self.styles.generated_text(element)[side]
        self._assembly.parser.spend_copy(len(text))
        return text

    def line_of(self, element: Element) -> int | None:
        return self._assembly.line_of(element)

    def headings_above(self, table: Element) -> tuple[Element, ...]:
        if table.tag not in self._headings:
            self._headings[table.tag] = dict(self._find_headings(table.tag))
        return self._headings[table.tag].get(table, ())

    def depth_of(self, table: Element) -> int:
        """How many `table` elements enclose this one."""
        outer = table.parent.closest("table") if table.parent else None
        return 0 if outer is None else self._depths[outer] + 1

    @lazy
    def _depths(self) -> dict[Element | None, int]:
        depths: dict[Element | None, int] = {None: -1}
        for table in self.document.select("table"):
            depths[table] = depths[table.parent.closest("table") if table.parent else None] + 1
        return depths

    @lazy
    def elements_by_id(self) -> dict[str | None, Element]:
        return {element.attr("id"): element for element in reversed(self.document.select("[id]"))}

    @lazy
    def named_anchors(self) -> dict[str | None, Element]:
        return {element.attr("name"): element for element in reversed(self.document.select("a[name]"))}

    @lazy
    def language(self) -> str:
        """As it is stated apart from `lang` attributes."""
        root = self.document.select_one("html")
        meta = self.document.select_one("head > meta[http-equiv='content-language' i]")
        return (root and root.attr("xml:lang")) or (meta and meta.attr("content")) or ""

    def link(self, address: str) -> str:
        """Return the whole address that an `href` or `src` stands for, as it may be shown."""
        return masked_link(self.resolve(address), self.settings, f"{self.name} {self.address}")

    def resolve(self, address: str) -> str:
        """The same with its secrets, to ask for it."""
        try:
            return urljoin(self._assembly.origin.link_base, address.strip())
        except ValueError:
            return address

    def _find_headings(self, tag: str) -> Iterator[tuple[Element, tuple[Element, ...]]]:
        """Each element of this tag, with the last heading before it and the higher ones before that."""
        frame_of = self._assembly.frame_of
        # A frame starts with the headings around it, and its own end with it.
        by_frame: dict[Element | None, tuple[Element, ...]] = {None: ()}
        for element in self.document.iter_elements({*HEADINGS, tag}):
            frame = known = frame_of(element)
            while known is not None and known not in by_frame:
                known = frame_of(known)
            above = by_frame[known]
            if (own := element.tag) not in HEADINGS:
                yield element, above
            elif element.text.strip() and not element.closest("template"):
                by_frame[frame] = (*[heading for heading in above if heading.tag < own], element)
