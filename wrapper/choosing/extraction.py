"""The tables that a page gives its caller."""

from collections.abc import Sequence
from dataclasses import dataclass

from wrapper.choosing.choice import Choice
from wrapper.choosing.expectations import check_expected
from wrapper.finding import Finding
from wrapper.language import RuleSet
from wrapper.table import Table


@dataclass(frozen=True)
class Extraction:
    tables: list[Table]
    findings: list[Finding]
    """One for every table of the page, chosen or not."""
    warnings: list[str]
    """What concerns the whole page."""

    @property
    def all_warnings(self) -> list[str]:
        return self.warnings + [f"table {table.index}: {one}" for table in self.tables for one in table.warnings]


def choose(findings: list[Finding], choice: Choice, rules: RuleSet, warnings: Sequence[str]) -> Extraction:
    """Raises if something that was asked for is missing, or cannot be shaped."""
    warnings = [*warnings, *check_expected(findings, rules)]
    tables = [table for finding in choice.findings(findings) for table in finding.tables()]
    return Extraction(choice.tables(tables, findings), findings, warnings)
