"""Records that are nested in each other, as replies are in the comment that they answer."""

from collections.abc import Iterable
from itertools import islice, takewhile

from turbohtml import Element, Text

from wrapper.page.fields.labels import texts_in
from wrapper.page.queries import common_ancestor


def with_replies(matches: Iterable[Element], quotations: str) -> dict[Element, set[Element]]:
    """Return the matches that are records, in the order of the page, each with the records right inside it."""
    replies: dict[Element, set[Element]] = {}
    around: list[Element] = []
    for one in matches:
        while around and around[-1] not in one.ancestors:
            around.pop()
        if around and not is_reply(one, around[-1], quotations):
            continue
        if around:
            replies[around[-1]].add(one)
        replies[one] = set()
        around.append(one)
    return replies


def is_reply(inner: Element, outer: Element, quotations: str) -> bool:
    """Tell whether `inner` begins as `outer` does: with two texts of different classes, such as a name and a date."""
    if inner.tag != outer.tag or inner.closest(quotations) != outer.closest(quotations):
        return False
    texts = list(islice(texts_in([outer]), 2))
    sorts = [_nearest_class(text, outer) for text in texts]
    if len(set(sorts)) < 2 or inner in texts[-1].ancestors:
        return False
    return sorts == [_nearest_class(text, inner) for text in islice(texts_in([inner]), 2)]


def _nearest_class(text: Text, record: Element) -> str:
    """Return the nearest class around a text, or else its tag."""
    around = takewhile(lambda one: one != record, text.ancestors)
    classes = (name for one in around if type(one) is Element for name in (one.attr("class") or "").split())
    return next(classes, common_ancestor(text).tag)
