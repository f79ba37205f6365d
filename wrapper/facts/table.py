"""Facts about a table's element and its place in the page, and with them all the facts of a table."""

from __future__ import annotations

from wrapper.facts.line import LineTest, NearbyLines, first_past_tables
from wrapper.facts.multivalued import MultivaluedFacts
from wrapper.facts.registry import Selector, XPath, fact, fact_after, function, lazy
from wrapper.reading.queries import Element, text_at_selector, text_at_xpath, text_of


class TableFacts(MultivaluedFacts):
    @fact
    def caption(self) -> str:
        """The text of the table's `caption`."""
        children = (child for child in self.element if isinstance(child, Element))
        return text_of(self.page, next((child for child in children if child.tag == "caption"), None))

    @fact
    def figure_caption(self) -> str:
        """The text of the `figcaption` of the figure that holds the table."""
        figure = self.element.closest("figure")
        return text_of(self.page, figure and figure.select_one("figcaption"))

    @fact
    def aria_label(self) -> str:
        """The name that `aria-labelledby` or `aria-label` gives the table."""
        names = (self.element.attr("aria-labelledby") or "").split()
        label = " ".join(text_of(self.page, self.page.elements_by_id.get(name)) for name in names).strip()
        return label or self.attribute("aria-label")

    @fact
    def heading(self) -> str:
        """The text of the last `h1` to `h6` before the table, however far."""
        return text_of(self.page, self.page.headings.get(self.element))

    @fact
    def page_title(self) -> str:
        """The text of the page's `title`."""
        return self.page.title

    @fact_after("row")
    def title_row(self) -> str:
        """The text of the first row whose role is title."""
        return next((row.text for row in self.text_rows if row.role == "title"), "")

    @fact
    def has_caption(self) -> bool:
        """The table has a caption with text."""
        return bool(self.caption)

    @fact
    def has_head(self) -> bool:
        """The table has a `thead` with text."""
        return bool(self.text_rows) and self.text_rows[0].in_head

    @fact
    def has_border(self) -> bool:
        """The `border` attribute asks for lines."""
        return self.element.attr("border") not in (None, "0")

    @fact
    def is_presentation(self) -> bool:
        """The table's `role` says that it is only there for layout."""
        return self.element.attr("role") in ("presentation", "none")

    @fact
    def depth(self) -> int:
        """How many tables enclose this one."""
        return self.page.table_depths.get(self.element, 0)

    @function
    def matches(self, selector: Selector) -> bool:
        """The table matches the CSS selector."""
        return self.element.matches(selector)

    @function
    def inside(self, selector: Selector) -> bool:
        """The table, or an element around it, matches the CSS selector."""
        return self.element.closest(selector) is not None

    @function
    def contains(self, selector: Selector) -> bool:
        """An element in the table matches the CSS selector."""
        return self.element.select_one(selector) is not None

    @function
    def attribute(self, name: str) -> str:
        """The value of one of the table's attributes."""
        return " ".join((self.element.attr(name) or "").split())

    @function
    def text_at(self, selector: Selector) -> str:
        """The text of the first match of the CSS selector in the table, or else in its nearest ancestor with one."""
        return text_at_selector(self.page, self.element, selector)

    @function
    def xpath(self, expression: XPath) -> str:
        """The text of the first result of the XPath expression, which starts at the table."""
        return text_at_xpath(self.page, self.element, expression)

    @function
    def line_before(self, within: float, test: LineTest) -> str:
        """The text of the nearest line that passes the test, among that many lines before the table."""
        return self._before.first(within, test)

    @function
    def line_after(self, within: float, test: LineTest) -> str:
        """The text of the nearest line that passes the test, among that many lines after the table."""
        return self._after.first(within, test)

    @function
    def text_before(self, test: LineTest) -> str:
        """The text of the nearest of 16 lines before the table that passes the test. Other tables are passed over."""
        return first_past_tables(self, test, before=True)

    @function
    def text_after(self, test: LineTest) -> str:
        """The text of the nearest of 16 lines after the table that passes the test. Other tables are passed over."""
        return first_past_tables(self, test, before=False)

    @lazy
    def _before(self) -> NearbyLines:
        return NearbyLines(self, before=True)

    @lazy
    def _after(self) -> NearbyLines:
        return NearbyLines(self, before=False)
