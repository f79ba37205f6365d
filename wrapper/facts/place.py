"""Facts about a table's element and its place in the page."""

from __future__ import annotations

from wrapper.facts.line import NearbyLines
from wrapper.facts.registry import FactSet, Selector, XPath, fact, feature, function
from wrapper.lazy import lazy
from wrapper.model.grid import Context


class PlaceFacts(FactSet):
    scope, path = "table", "table.place"

    def __init__(self, context: Context) -> None:
        self._context = context

    @lazy
    def before(self) -> NearbyLines:
        return NearbyLines(self._context, before=True)

    @lazy
    def behind(self) -> NearbyLines:
        return NearbyLines(self._context, before=False)

    def raw_attribute(self, name: str) -> str | None:
        return self._context.attribute(name)

    @fact
    def index(self) -> int:
        """The table's place among those of the page, from 1."""
        return self._context.index

    @fact
    def caption(self) -> str:
        """The text of the table's `caption`."""
        return self._context.caption

    @fact
    def figure_caption(self) -> str:
        """The text of the `figcaption` of the figure that holds the table."""
        return self._context.figure_caption

    @fact
    def aria_label(self) -> str:
        """The name that `aria-labelledby` or `aria-label` gives the table."""
        return self._context.aria_label

    @fact
    def heading(self) -> str:
        """The text of the last `h1` to `h6` before the table, however far."""
        return self._context.heading

    @fact
    def page_title(self) -> str:
        """The text of the page's `title`."""
        return self._context.page_title

    @fact
    def address(self) -> str:
        """The page's address after any redirects, or the base URL that was given. Nothing if it has none."""
        return self._context.address

    @fact
    def file_name(self) -> str:
        """The name of the page's file without its folder, or the last part of its address."""
        return self._context.file_name

    @fact
    def headings(self) -> str:
        """The headings whose sections the table lies in, outermost first, joined by ` > `."""
        return " > ".join(self._context.headings)

    @fact
    def has_caption(self) -> bool:
        """The table has a caption with text."""
        return bool(self.caption)

    @feature
    def has_border(self) -> bool:
        """The `border` attribute asks for lines."""
        return self._context.attribute("border") not in (None, "0")

    @feature
    def is_presentation(self) -> bool:
        """The table's `role` says that it is only there for layout."""
        return self._context.attribute("role") in ("presentation", "none")

    @fact
    def depth(self) -> int:
        """How many tables enclose this one."""
        return self._context.depth

    @function
    def is_heading(self, text: str) -> bool:
        """The text is that of one of the headings whose sections the table lies in."""
        return text in self._context.headings

    @function
    def matches(self, selector: Selector) -> bool:
        """The table matches the CSS selector."""
        return self._context.matches(selector)

    @function
    def inside(self, selector: Selector) -> bool:
        """The table, or an element around it, matches the CSS selector."""
        return self._context.inside(selector)

    @function
    def contains(self, selector: Selector) -> bool:
        """An element in the table matches the CSS selector."""
        return self._context.contains(selector)

    @function
    def attribute(self, name: str) -> str:
        """The value of one of the table's attributes."""
        return " ".join((self._context.attribute(name) or "").split())

    @function
    def text_at(self, selector: Selector) -> str:
        """The text of the first match of the CSS selector in the table, or else in its nearest ancestor with one."""
        return self._context.text_at(selector)

    @function
    def attribute_at(self, selector: Selector, name: str) -> str:
        """An attribute of the element that `text_at` would read, such as the `datetime` of a `time`."""
        return self._context.attribute_at(selector, name)

    @function
    def xpath(self, expression: XPath) -> str:
        """The text of the first result of the XPath expression, which starts at the table."""
        return self._context.text_at_xpath(expression)
