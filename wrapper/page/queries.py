"""The CSS and XPath questions that rules put to a page."""

from collections.abc import Iterable, Iterator

from turbohtml import Element, Node

from wrapper.errors import OptionError
from wrapper.model.cell import Cell
from wrapper.page.page import Page
from wrapper.page.pictures import source_of
from wrapper.page.pieces import collapse
from wrapper.page.styles.text_style import HEADINGS
from wrapper.page.text import read_text
from wrapper.settings import Settings


def check_selector(selector: str) -> None:
    """Raise ValueError if this is no CSS selector."""
    Element("table").matches(selector)


def selector_setting(name: str, settings: Settings) -> str:
    """Return the CSS selector of a setting. An empty one matches nothing."""
    try:
        check_selector(selector := getattr(settings, name) or ":not(*)")
    except ValueError as error:
        raise OptionError(f"the setting '{name}' is no CSS selector: {error}") from error
    return selector


def check_xpath(expression: str) -> None:
    """Raise ValueError if this is no XPath expression."""
    Element("table").xpath(expression)


def text_of(page: Page, element: Element | None) -> str:
    if element and element.tag not in HEADINGS:
        return read_text(page, element).line
    return heading_of(page, element).line if element else ""


def heading_of(page: Page, heading: Element) -> Cell:
    if heading not in page.headings:
        page.headings[heading] = read_text(page, heading)
    return page.headings[heading]


def nearest_match(table: Element, selector: str) -> Element | None:
    """The first match in the table, or else in its nearest ancestor that has one."""
    matches = (scope.select_one(selector) for scope in (table, *table.ancestors))
    return next((found for found in matches if found is not None), None)


def outermost(elements: Iterable[Element]) -> Iterator[Element]:
    """Yield those that lie in no other, of elements in the order of the page."""
    last = None
    for element in elements:
        if last is None or last not in element.ancestors:
            yield (last := element)


def attribute_of(page: Page, element: Element | None, name: str) -> str:
    """An address is given whole."""
    if element is None:
        return ""
    value = collapse(source_of(element, page.settings) if name == "src" else element.attr(name) or "")
    return page.link(value) if value and name in ("href", "src", *page.settings.later_sources) else value


def text_at_xpath(page: Page, table: Element, expression: str) -> str:
    try:
        found = table.xpath_one(expression)
    except (ValueError, TypeError):  # a fault in a branch that only some pages reach
        return ""
    if isinstance(found, Element):
        return text_of(page, found)
    if isinstance(found, float):
        return f"{found:g}"
    return collapse(found.text if isinstance(found, Node) else str(found or ""))


def common_ancestor(first: Node, *others: Node) -> Element:
    """Return the smallest element that is or holds each of the nodes."""
    shared = [one for one in (first, *first.ancestors) if type(one) is Element]
    for other in others:
        above = {other, *other.ancestors}
        shared = [one for one in shared if one in above]
    return shared[0]


def are_nested(one: Element, other: Element) -> bool:
    return common_ancestor(one, other) in (one, other)
