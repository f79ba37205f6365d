"""A table that has its plan, and is shaped when its result is first wanted."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from wrapper.deciding.picking import Candidacy
from wrapper.deciding.plan import Plan
from wrapper.lazy import lazy
from wrapper.shaping.shapes import Shaped, Shaper
from wrapper.table import Table


class Planned:
    """A plan and its result. To choose among tables, `expect` rules may have to shape them first."""

    def __init__(self, plan: Plan, shaper: Shaper, candidacy: Candidacy | None = None) -> None:
        self.plan = plan
        self.candidacy = candidacy
        self._shaper = shaper

    @lazy
    def shaped(self) -> Shaped:
        return self._shaper.shape_table(self.plan)

    def shape(self) -> Sequence[Table]:
        """Shape the table, unless that is done, and return its parts or raise the error that stopped it."""
        if failure := self.shaped.failure:
            raise copy(failure)  # its traceback would lead back here, and make a cycle
        return self.shaped.tables

    def rejected(self, reason: str) -> "Planned":
        """Return the table as rejected by a rule, which is no close call and so has no doubts."""
        rulings = [ruling for ruling in self.plan.rulings if ruling.stage != "doubt"]
        plan = replace(self.plan, rejection=reason, rulings=rulings, doubts=(), warnings=())
        return Planned(plan, self._shaper, self.candidacy)

    def as_candidate(self, candidacy: Candidacy) -> "Planned":
        """Return the table as a candidate for a table that a rule expects."""
        planned = copy(self)
        planned.candidacy = candidacy
        return planned
