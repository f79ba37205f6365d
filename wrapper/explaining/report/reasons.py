"""A table's decisions in the report, each with what it was made on and the rules that would overrule it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from itertools import islice

from wrapper.deciding.plan import Plan
from wrapper.explaining import explanation
from wrapper.explaining.inspection import Account
from wrapper.explaining.report.elements import Child, Element, offer, plain_traits, tag
from wrapper.explaining.report.overruling import Overruler
from wrapper.explaining.steps import Step, steps_of
from wrapper.explaining.trace import statements
from wrapper.model.grid import Origin
from wrapper.model.text import shortened

# Without this limit, each of many nested layout tables would list nearly all tables of the page.
_MOST_NAMED = 12
_LONGEST_TITLE = 80


def draw_steps(account: Account, overruler: Overruler) -> Element:
    return tag("div.steps", (_step(step, account, overruler) for step in steps_of(account) if not step.is_routine))


def _step(step: Step, account: Account, overruler: Overruler) -> Element:
    summary = plain_traits(step.summary) if step.stage == "trait" else step.summary
    decider = explanation.decider(step, account)
    odds = [
        tag("li", plain_traits(name), tag("span.bar", style=f"--share:{share:.3f}"), tag("span", f"{share:.2f}"))
        for name, share in step.odds
    ]
    checks = [
        tag("p.checks", tag("span.quiet", about) if about else None, (tag("code", text) for text in texts))
        for about, texts in statements(step.checks(brief=True))
    ]
    offers = [offer(one.purpose, one.text) for one in overruler.offers(step, account.plan)]
    line = tag("span.stage", step.stage), tag("b", summary), tag("span.quiet", decider)
    if step.stage == "fields":  # the line says all
        return tag("p.step", line)
    is_telling = step.stage == ("header" if account.plan.kept else "validity")
    return tag(
        "details",
        tag("summary.step", line),
        tag(
            "div.reasons",
            tag("ul.odds", odds) if odds else None,
            checks,
            offers or tag("p.quiet", "No rule is offered against this."),
        ),
        open="" if is_telling and (offers or not account.plan.kept) else None,
    )


def kept_inside(plans: Sequence[Plan]) -> Mapping[int, list[Plan]]:
    """Return the kept tables that lie at any depth in each rejected table, by the number of the rejected one."""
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
    content: list[Child] = []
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
