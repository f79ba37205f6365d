"""The tables that a page gives its caller."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from wrapper.choosing.choice import Choice
from wrapper.choosing.expectations import check_expected
from wrapper.finding import Finding
from wrapper.language import RuleSet
from wrapper.model.doubt import Doubt
from wrapper.model.taxonomy import BLOCK_MARKUPS
from wrapper.table import Table


class PageDoubt(NamedTuple):
    """A `Doubt` as the caller meets it."""

    table: int
    text: str
    suggestion: str
    left_out: bool
    """Its table is not among the results."""


@dataclass(frozen=True)
class Extraction:
    tables: list[Table]
    rejections: list[str | None]
    """For every table of the page, chosen or not, why it is not kept."""
    warnings: list[str]
    """What concerns the whole page."""
    doubts: Sequence[Doubt] = ()
    """About the chosen tables, and about rejected ones that could have been among them."""
    blocks: Sequence[int] = ()
    """The numbers of the tables that only their regularity tells."""

    @property
    def all_warnings(self) -> list[str]:
        return self.warnings + [f"table {table.index}: {one}" for table in self.tables for one in table.warnings]

    @property
    def all_doubts(self) -> list[PageDoubt]:
        given = {table.index for table in self.tables}
        return [PageDoubt(one.table, one.text, one.suggestion, one.table not in given) for one in self.doubts]

    def narrowed(self, choice: Choice) -> "Extraction":
        """The chosen tables with their doubts. Raises if one that was asked for is missing."""
        chosen = choice.tables(self.tables, self.rejections)
        passed_over = {table.index for table in self.tables} - {table.index for table in chosen}
        doubts = [doubt for doubt in self.doubts if choice.allows(doubt.table) and doubt.table not in passed_over]
        return replace(self, tables=chosen, doubts=doubts)


def choose(findings: Iterable[Finding], choice: Choice, rules: RuleSet, warnings: Sequence[str]) -> Extraction:
    """Raises if something that was asked for is missing, or cannot be shaped."""
    warnings = [*rules.warnings, *warnings, *check_expected(findings, rules)]
    tables: list[Table] = []
    rejections = []
    doubts: list[Doubt] = []
    blocks = []
    for finding in findings:
        rejections.append(finding.plan.rejection)
        if finding.plan.facts.markup in BLOCK_MARKUPS:
            blocks.append(finding.plan.index)
        if choice.allows(finding.plan.index):
            tables += finding.tables()
            if finding.tables() or not finding.plan.kept:  # else a rule skips it, whatever its reading
                doubts += finding.plan.doubts
    choice.check_count(len(rejections))
    return Extraction(tables, rejections, warnings, doubts, blocks).narrowed(choice)
