"""The tables that a page gives its caller."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from wrapper.choosing.choice import Choice
from wrapper.choosing.expectations import check_expected
from wrapper.finding import Finding
from wrapper.language import RuleSet
from wrapper.model.doubt import Doubt
from wrapper.table import Table


@dataclass(frozen=True)
class Extraction:
    tables: list[Table]
    rejections: list[str | None]
    """For every table of the page, chosen or not, why it is not kept."""
    warnings: list[str]
    """What concerns the whole page."""
    doubts: Sequence[Doubt] = ()
    """About the chosen tables, and about rejected ones that could have been among them."""

    @property
    def all_warnings(self) -> list[str]:
        return self.warnings + [f"table {table.index}: {one}" for table in self.tables for one in table.warnings]


def choose(findings: Iterable[Finding], choice: Choice, rules: RuleSet, warnings: Sequence[str]) -> Extraction:
    """Raises if something that was asked for is missing, or cannot be shaped."""
    warnings = [*warnings, *check_expected(findings, rules)]
    tables: list[Table] = []
    rejections = []
    doubts: list[Doubt] = []
    for finding in findings:
        rejections.append(finding.plan.rejection)
        if choice.wants(finding):
            tables += finding.tables()
            doubts += finding.plan.doubts
    choice.check_count(len(rejections))
    chosen = choice.tables(tables, rejections)
    passed_over = {table.index for table in tables} - {table.index for table in chosen}
    return Extraction(chosen, rejections, warnings, [doubt for doubt in doubts if doubt.table not in passed_over])
