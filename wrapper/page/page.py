"""A parsed page: its elements, its styles, and what its tables share."""

from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import urljoin

import turbohtml
from turbohtml import Comment, Document, Element

from wrapper.errors import OptionError, past_limit
from wrapper.lazy import lazy
from wrapper.model.budget import Budget
from wrapper.model.cell import Cell
from wrapper.page.damage import UNDECODED, find_damage
from wrapper.settings import Settings
from wrapper.sources.source import Markup
from wrapper.sources.unpacking import unpack
from wrapper.styles.computed import Styles
from wrapper.styles.text_style import HEADINGS


class Page:
    def __init__(self, markup: Markup, settings: Settings, encoding: str | None = None) -> None:
        markup = unpack(markup, settings)
        content = markup.content if isinstance(markup.content, bytes) else markup.content.encode(errors="replace")
        self.name = markup.name
        self.settings = settings
        self._address = markup.address or ""
        self.budget = Budget(settings)
        self.texts: dict[Element, str] = {}
        """The text of tables within tables, which each table around them asks for."""
        self.headings: dict[Element, Cell] = {}
        self._headings: dict[str, dict[Element, tuple[Element, ...]]] = {}
        self._refuse_too_many_cell_tags(content)
        self.document = _parse(markup, encoding)
        self.html_tables = self.document.select("table")
        self.warnings = list(find_damage(content, self.document, self.html_tables))
        self.has_undecoded_bytes = any(UNDECODED in warning for warning in self.warnings)
        self.uncommented = self._uncomment_tables() if settings.comments else []
        """An element around the markup of each comment that holds a table."""

    @lazy
    def styles(self) -> Styles:
        return Styles(self.document, self.settings, {})

    @lazy
    def title(self) -> str:
        element = next((title for title in self.document.select("title") if not title.closest("svg")), None)
        return " ".join(element.text.split()) if element else ""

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

    def _find_headings(self, tag: str) -> Iterator[tuple[Element, tuple[Element, ...]]]:
        """Each element of this tag, with the last heading before it and the higher ones before that."""
        above: tuple[Element, ...] = ()
        for element in self.document.iter_elements({*HEADINGS, tag}):
            if (own := element.tag) not in HEADINGS:
                yield element, above
            elif element.text.strip():
                above = (*[heading for heading in above if heading.tag < own], element)

    def _refuse_too_many_cell_tags(self, content: bytes) -> None:
        # Counted before parsing, because the tree of such a page would itself fill the memory.
        limit = self.settings.max_cells
        if len(content) > len("<td>") * limit:
            tags = sum(map(content.lower().count, (b"<td", b"<th>", b"<th ")))
            if tags > limit:
                raise past_limit("the number of cells on the page", "max_cells", limit)

    def _uncomment_tables(self) -> list[Element]:
        holders = []
        for comment in [node for node in self.document.descendants if isinstance(node, Comment)]:
            if "<table" in comment.data.lower() and isinstance(parent := comment.parent, Element):
                # The blank lines make the fragment count its lines from where its parent starts.
                holder = turbohtml.parse_fragment("\n" * ((parent.source_line or 1) - 1) + comment.data)
                comment.replace_with(holder)
                holders.append(holder)
        return holders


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
