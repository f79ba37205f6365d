"""The doubts in a report: an index of them at its top, and each at its table."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from wrapper.deciding import Plan
from wrapper.reporting.elements import Content, Element, offer, tag


def doubt_index(plans: Iterable[Plan]) -> Iterator[Element]:
    """Each doubt once, with links to the tables that have it."""
    links: dict[str, list[Content]] = defaultdict(list)
    for plan in plans:
        name = f"table {plan.index}" if plan.kept else f"table {plan.index} (rejected)"
        for text in dict.fromkeys(doubt.text for doubt in plan.doubts):
            links[text].append([", " if links[text] else " — ", tag("a", name, href=f"#table-{plan.index}")])
    for text, own in links.items():
        yield _doubt(text, own)


def doubts_of(plan: Plan) -> Element | None:
    if not plan.doubts:
        return None
    return tag(
        "div.doubts",
        (
            [_doubt(doubt.text), offer("For the other reading", doubt.suggestion) if doubt.suggestion else None]
            for doubt in plan.doubts
        ),
    )


def _doubt(*content: Content) -> Element:
    return tag("p.doubt", tag("b", "Doubt: "), content)
