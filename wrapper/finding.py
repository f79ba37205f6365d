"""All that becomes of one table of a page."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from wrapper.deciding import Plan
from wrapper.deciding.picking import Candidacy
from wrapper.lazy import lazy
from wrapper.shapes import Shaped, Shaper
from wrapper.table import Table


class Finding:
    """A plan and its result. A table is shaped once, and only if something wants it."""

    def __init__(self, plan: Plan, shaper: Shaper, candidacy: Candidacy | None = None) -> None:
        self.plan = plan
        self.candidacy = candidacy
        self._shaper = shaper

    @lazy
    def shaped(self) -> Shaped:
        return self._shaper.shape_table(self.plan)

    def tables(self) -> Sequence[Table]:
        """Raises the error that shaping ended with, if any."""
        if failure := self.shaped.failure:
            raise copy(failure)  # its traceback would lead back here, and make a cycle
        return self.shaped.tables

    def rejected(self, reason: str) -> "Finding":
        """By a rule, so that it is no close call, and its reading matters no more."""
        rulings = [ruling for ruling in self.plan.rulings if ruling.stage != "doubt"]
        plan = replace(self.plan, rejection=reason, rulings=rulings, doubts=(), warnings=())
        return Finding(plan, self._shaper, self.candidacy)

    def standing(self, candidacy: Candidacy) -> "Finding":
        """The same, as a candidate for a table that a rule expects."""
        finding = copy(self)
        finding.candidacy = candidacy
        return finding
