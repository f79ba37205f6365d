"""Put the rules, and where they are silent the networks, to the facts of each table, and make its plan."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from wrapper.deciding.assembly import assemble
from wrapper.deciding.doubts import with_doubts
from wrapper.deciding.layout import decide_layout
from wrapper.deciding.plan import Plan, Ruling
from wrapper.deciding.selection import select
from wrapper.language import RuleSet
from wrapper.model.grid import Candidate
from wrapper.model.taxonomy import DATA_KINDS
from wrapper.settings import Settings

__all__ = ["Plan", "Ruling", "plan_tables"]


def plan_tables(
    rules: RuleSet, settings: Settings, shape: str, candidates: Iterable[Candidate], *, classify: bool, lay_out: bool
) -> Iterator[Plan]:
    """A plan for every table. A rejected one gets a kind only with `classify`, and a layout with `lay_out`."""
    for table in assemble(candidates, rules, settings, shape):
        plan = select(table, rules, classify_rejected=classify)
        if classify and plan.is_absorbed and plan.kind in DATA_KINDS:  # a part of a data table has traits too
            plan = replace(plan, traits=decide_layout(replace(plan, rejection=None), rules).traits)
        yield with_doubts(decide_layout(plan, rules) if plan.kept or lay_out else plan, rules)
