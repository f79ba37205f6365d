"""Where the data of a rejected table may be: in kept tables inside it, or in the one that it became part of."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from itertools import islice

from wrapper.deciding import Plan
from wrapper.model.grid import Origin
from wrapper.model.text import shortened
from wrapper.reporting.elements import Content, Element, tag

# Each of many nested layout tables would else repeat the whole index.
_MOST_NAMED = 12
_LONGEST_TITLE = 80


def kept_inside(plans: Sequence[Plan]) -> Mapping[int, list[Plan]]:
    """By the number of the rejected table, at any depth."""
    rejected: dict[Origin, list[int]] = defaultdict(list)
    for plan in (plan for plan in plans if not plan.kept):
        rejected[next(plan.facts.context.origins_upwards())].append(plan.index)
    inner: dict[int, list[Plan]] = defaultdict(list)
    for plan in (plan for plan in plans if plan.kept):
        for origin in islice(plan.facts.context.origins_upwards(), 1, None):
            for index in rejected.get(origin, ()):
                inner[index].append(plan)
    return inner


def numbers_of(inner: Sequence[Plan]) -> str:
    numbers = ", ".join(str(plan.index) for plan in inner[:_MOST_NAMED])
    return f"kept table{'s' if inner[1:] else ''} {numbers}{_more(inner)}"


def relatives(plan: Plan, inner: Sequence[Plan], shown: Set[int]) -> Element:
    content: list[Content] = []
    # The rejection of an absorbed table ends with the number of the other.
    if plan.is_absorbed and plan.rejection and (whole := int(plan.rejection.split()[-1])) in shown:
        content.append(["It is ", tag("a", plan.rejection, href=f"#table-{whole}"), ". "])
    for position, one in enumerate(inner[:_MOST_NAMED]):
        title = f" ({shortened(one.title, _LONGEST_TITLE)})" if one.title else None
        link = tag("a", f"table {one.index}", title, href=f"#table-{one.index}")
        content.append([", " if position else "Kept inside it: ", link])
    return tag("p.relatives", content, _more(inner))


def _more(inner: Sequence[Plan]) -> str:
    return f" and {len(inner) - _MOST_NAMED:,} more" if len(inner) > _MOST_NAMED else ""
