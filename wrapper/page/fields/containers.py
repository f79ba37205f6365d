"""Find the element that holds a page's fields. It identifies the template, and keeps the rest of the page out."""

from collections import Counter
from collections.abc import Sequence

from turbohtml import Element

from wrapper.page.fields.places import Places
from wrapper.page.fields.records import Record
from wrapper.page.fields.selectors import SelectorWriter
from wrapper.page.queries import common_ancestor

_LASTING = 1.8
"""The highest cost of a name that can be counted on."""


def part_around(origins: Sequence[Element | None], pages: Sequence[Record]) -> str:
    """Return a selector for the smallest element around the origins that occurs once on each page.

    For a single origin, the element must hold the page's heading too.
    """
    elements = {one for one in origins if one is not None}
    elements |= set(pages[0].select("h1")[: len(elements) == 1])
    if len(elements) < 2:
        return ""
    selectors, inner = SelectorWriter(pages[0].reader.page.settings, pages[0].elements), common_ancestor(*elements)
    around = (one for one in (inner, *inner.ancestors) if type(one) is Element and not one.matches("html,body"))
    names = (
        name for one in around for cost, name in selectors.names(one)[:1] if cost < _LASTING and not name.isalnum()
    )
    return next((name for name in names if all(len(page.select(name)) == 1 for page in pages)), "")


def container_of(values: Sequence[str], places: Places, others: Sequence[Record]) -> str:
    """Return a selector for a small element that holds most of the values, and that the other pages have too."""
    around = (
        {up for one in places.of(value.split("\n")[0]) for up in (one.element, *one.element.ancestors)}
        for value in values
        if value
    )
    counts = Counter(one for own in around for one in own if type(one) is Element and not one.matches("html,body"))
    most = [one for one, count in counts.items() if count >= min(max(counts.values()), len(values) * 2 / 3)]
    selectors = SelectorWriter(places.record.reader.page.settings, places.record.elements)
    names = (
        selectors.names(one)[0] for one in sorted(most, key=lambda one: (len(one.text), -len(list(one.ancestors))))
    )
    lasting = (
        name
        for cost, name in names
        if cost < _LASTING and not name.isalnum() and 2 * sum(bool(one.select(name)) for one in others) >= len(others)
    )
    return next(lasting, "")
