"""A table's decisions in the report, each with what it was made on and the rules that would overrule it."""

from wrapper.explaining import explanation
from wrapper.explaining.inspection import Account
from wrapper.explaining.steps import Step, steps_of
from wrapper.explaining.trace import statements
from wrapper.reporting.elements import Element, offer, tag
from wrapper.reporting.overruling import Overruler
from wrapper.reporting.words import plain_traits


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
    return tag(
        "details",
        tag("summary", tag("span.stage", step.stage), tag("b", summary), tag("span.quiet", decider)),
        tag(
            "div.reasons",
            tag("ul.odds", odds) if odds else None,
            checks,
            offers or tag("p.quiet", "No rule is offered against this."),
        ),
        open="" if step.stage == ("header" if account.plan.kept else "validity") else None,
    )
