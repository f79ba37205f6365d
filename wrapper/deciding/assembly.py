"""The stages grid and join, which decide what cells make up each table."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from wrapper.deciding.plan import Ruling, ruling_of
from wrapper.facts import Evidence, TableFacts
from wrapper.facts.seam import SeamFacts
from wrapper.language import Rule, RuleSet
from wrapper.model import regrid
from wrapper.model.grid import Candidate, Grid
from wrapper.settings import Settings

_BATCH_ROWS = 2000


class Assembled(NamedTuple):
    """A table after the stages grid and join."""

    evidence: Evidence
    rulings: tuple[Ruling, ...] = ()
    absorbed: str | None = None
    """If it has become part of another table, a phrase that says how, such as `the header of table 3`."""

    @property
    def number(self) -> int:
        return self.evidence.table.context.index

    @property
    def is_widened(self) -> bool:
        return any(ruling.outcome == "beside" for ruling in self.rulings)


def assemble(candidates: Iterable[Candidate], rules: RuleSet, settings: Settings, shape: str) -> Iterator[Assembled]:
    """Yield one result for each candidate, in order, as soon as no later candidate can become part of it."""
    # Read a whole group before any of it is joined.
    regridded = chain.from_iterable(batches(_regridded(candidates, rules, settings, shape)))
    return _joined_again(_joined(regridded, rules), rules)


def batches(tables: Iterable[Assembled]) -> Iterator[list[Assembled]]:
    """Yield the tables in groups, to go through each stage together.

    A stage's code and weights then stay in the processor's cache. A long table ends its group, so that its cells can
    go before many more are read.
    """
    batch, rows = [], 0
    for table in tables:
        batch.append(table)
        rows += table.evidence.table.written_rows
        if rows > _BATCH_ROWS:
            yield batch
            batch, rows = [], 0
    if batch:
        yield batch


def span_of(first: float, last: float, size: int) -> range:
    """Return the indexes, from 0 and below `size`, that a rule's `first..last` names."""
    return range(int(min(size, max(0, first - 1))), int(max(0, min(size, last))))


def _regridded(candidates: Iterable[Candidate], rules: RuleSet, settings: Settings, shape: str) -> Iterator[Assembled]:
    last: Assembled | None = None
    for candidate in candidates:
        evidence = Evidence.of(TableFacts(candidate, settings, last.evidence.table.candidate if last else None), shape)
        found = [ruling_of(rule, evidence) for rule in rules.stages["find"] if candidate.markup == f"find {rule.name}"]
        table = Assembled(evidence, tuple(found))
        if (rule := rules.first("grid", evidence)) and (grid := _new_grid(rule, evidence)):
            table = Assembled(Evidence.of(evidence.table.of_grid(grid), shape), (*found, ruling_of(rule, evidence)))
            if last and rule.outcome == "table above":
                last = last._replace(absorbed=f"the header of table {table.number}")
        if last:
            yield last
        last = table
    if last:
        yield last


def _new_grid(rule: Rule, evidence: Evidence) -> Grid | None:
    table = evidence.table
    if rule.outcome == "paragraphs":
        return regrid.paragraphs_as_rows(table.grid)
    if rule.outcome == "pairs":
        return regrid.in_pairs(table.grid)
    if rule.outcome == "halves":
        return regrid.in_halves(table.grid)
    if rule.outcome == "rows columns":
        top, bottom, left, right = rule.values(evidence)
        return regrid.crop(table.grid, span_of(top, bottom, table.rows), span_of(left, right, table.columns))
    if table.previous and (above := table.previous.glance()).width == table.columns:
        return regrid.stack(above, table.grid)
    return None


class _Joined:
    """A table that later ones may still join, together with the tables that were absorbed or skipped since it began."""

    def __init__(self, first: Assembled) -> None:
        self._tables = [first]
        self._leader = 0
        self._parts = [first.evidence.table]
        """The tables to stack. They are made one grid only at the end, so that a long run takes linear time."""
        self._rulings: dict[Rule, Ruling] = {}

    def seam_with(self, table: Assembled) -> Assembled:
        """Return the table with evidence that includes the facts of its seam with this one."""
        evidence = table.evidence
        seam = SeamFacts(evidence.table, self._parts, are_widened=table.is_widened)
        return table._replace(evidence=evidence._replace(seam=seam, memo={}))

    def takes(self, table: Assembled, rules: RuleSet) -> bool:
        """Join the table to this one if a `join` rule says so and the sizes fit, and tell whether it was joined."""
        evidence, facts = table.evidence, table.evidence.table
        rule = rules.first("join", evidence)
        if rule is None or not self._join(rule.outcome, facts):
            return False
        ruling, leader = ruling_of(rule, evidence), self._tables[self._leader]
        if rule.outcome != "copy":
            self._rulings.setdefault(rule, ruling)
        # The joined table takes the number of the wider of two, and of a body rather than of its header.
        is_wider = rule.outcome == "beside" and facts.columns * 2 > self._parts[0].columns
        if is_wider or (rule.outcome == "below" and self._was_header):
            self._tables[self._leader] = leader._replace(absorbed=f"a part of table {table.number}")
            self._leader = len(self._tables)
            self._tables.append(table)
        else:
            absorbed = f"a {'copy' if rule.outcome == 'copy' else 'part'} of table {leader.number}"
            self._tables.append(Assembled(table.evidence, (*table.rulings, ruling), absorbed))
        return True

    def pass_over(self, tables: Iterable[Assembled]) -> None:
        self._tables += tables

    @property
    def is_one_line(self) -> bool:
        return len(self._parts) == 1 and self._parts[0].written_rows < 2

    @property
    def _was_header(self) -> bool:
        return len(self._parts) == 2 and all(row.in_head for row in self._parts[0].text_rows)

    def finish(self) -> list[Assembled]:
        if self._rulings:
            evidence, rulings, _ = self._tables[self._leader]
            grid = regrid.below([part.grid for part in self._parts], evidence.table.context)
            joined = Evidence.of(evidence.table.of_grid(grid), evidence.shape)
            self._tables[self._leader] = Assembled(joined, (*rulings, *self._rulings.values()))
        return self._tables

    def _join(self, how: str, table: TableFacts) -> bool:
        last = self._parts[-1]
        if how == "below" and table.columns == last.columns:
            self._parts.append(table)
        elif how in ("beside", "left") and table.rows == last.rows and len(self._parts) == 1:
            self._parts[-1] = last.of_grid(regrid.beside(last.grid, table.grid, is_turned=how == "left"))
        elif how == "over" and (table.rows, table.columns) == (last.rows, last.columns):
            self._parts[-1] = last.of_grid(regrid.over(last.grid, table.grid))
        else:
            return how == "copy"
        return True


def _joined(tables: Iterator[Assembled], rules: RuleSet) -> Iterator[Assembled]:
    """Apply the `join` rules to neighbouring tables.

    A table of one line, such as the foot of a printed page, does not keep apart the tables around it.
    """
    runs: list[_Joined] = []
    for table in tables:
        if table.absorbed and not runs:
            yield table
        elif table.absorbed:
            runs[-1].pass_over([table])
        elif runs and runs[-1].takes(table := runs[-1].seam_with(table), rules):
            continue
        elif len(runs) > 1 and runs[1].is_one_line and runs[0].takes(runs[0].seam_with(table), rules):
            runs[0].pass_over(runs.pop().finish())
        else:
            run = _Joined(table)
            waiting = [runs.pop()] if runs and run.is_one_line and not runs[-1].is_one_line else []
            yield from _in_order(runs)
            runs = [*waiting, run]
    yield from _in_order(runs)


def _joined_again(tables: Iterator[Assembled], rules: RuleSet) -> Iterator[Assembled]:
    """Apply the `join` rules once more, to the tables that were joined side by side.

    A data grid may give the halves of its header, then those of its body. The two fit only once each is whole.
    """
    runs: list[_Joined] = []
    for table in tables:
        if runs and table.absorbed:
            runs[0].pass_over([table])
        elif not (runs and table.is_widened and runs[0].takes(runs[0].seam_with(table), rules)):
            yield from _in_order(runs)
            runs = [_Joined(table)] if table.is_widened and not table.absorbed else []
            if not runs:
                yield table
    yield from _in_order(runs)


def _in_order(runs: list[_Joined]) -> list[Assembled]:
    return sorted([table for run in runs for table in run.finish()], key=lambda table: table.number)
