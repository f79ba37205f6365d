"""The tables that a page gives its caller."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from wrapper.choosing.choice import Choice
from wrapper.deciding.plan import Plan
from wrapper.model.taxonomy import BLOCK_MARKUPS
from wrapper.model.verdict import Doubt
from wrapper.table import Table


class PageDoubt(NamedTuple):
    """A `Doubt`, with whether its table is among the results."""

    table: int
    text: str
    suggestion: str
    left_out: bool
    """Whether its table is missing from the results."""


@dataclass(frozen=True)
class Extraction:
    tables: list[Table]
    rejections: list[str | None]
    """For every table of the page, chosen or not, why it is not kept."""
    warnings: list[str]
    """The warnings about the whole page."""
    doubts: Sequence[Doubt] = ()
    """The doubts about the chosen tables, and about rejected ones that could have been among them."""
    blocks: Sequence[int] = ()
    """The numbers of the tables that were found as runs of alike blocks, such as divs or list items."""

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


def choose(shaped: Iterable[tuple[Plan, Sequence[Table]]], choice: Choice, warnings: Sequence[str]) -> Extraction:
    """Collect the tables that were asked for, with their doubts, or raise if one is missing."""
    tables: list[Table] = []
    rejections = []
    doubts: list[Doubt] = []
    blocks = []
    for plan, parts in shaped:
        rejections.append(plan.rejection)
        if plan.facts.markup in BLOCK_MARKUPS:
            blocks.append(plan.index)
        tables += parts
        if parts or not plan.kept:  # else it was not asked for or a rule skips it, whatever its reading
            doubts += plan.doubts
    choice.check_count(len(rejections))
    return Extraction(tables, rejections, list(warnings), doubts, blocks).narrowed(choice)
