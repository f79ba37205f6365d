"""The doubts in a report: an index of them at its top, and each at its table."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from wrapper.deciding import Plan
from wrapper.reporting.elements import Content, Element, offer, tag
from wrapper.reporting.overruling import Overruler


def doubt_index(plans: Iterable[Plan]) -> Iterator[Element]:
    """Each doubt once, with links to the tables that have it."""
    links: dict[str, list[Content]] = defaultdict(list)
    for plan in plans:
        name = f"table {plan.index}" if plan.kept else f"table {plan.index} (rejected)"
        for text in dict.fromkeys(doubt.text for doubt in plan.doubts):
            links[text].append([", " if links[text] else " — ", tag("a", name, href=f"#table-{plan.index}")])
    for text, own in links.items():
        yield _doubt(text, own)


def doubts_of(plan: Plan, overruler: Overruler) -> Element | None:
    content = []
    for doubt in plan.doubts:
        content.append(_doubt(doubt.text))
        if doubt.suggestion:
            other = overruler.other_reading(doubt.suggestion, plan)
            content.append(offer(other.purpose, other.text))
    return tag("div.doubts", content) if content else None


def _doubt(*content: Content) -> Element:
    return tag("p.doubt", tag("b", "Doubt: "), content)
