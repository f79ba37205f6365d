"""Facts about a row and a row above that it may stand under: its head."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from wrapper.facts.decided import has_label
from wrapper.facts.evidence import Evidence
from wrapper.facts.registry import FactSet, RowValue, derived_function, fact, given
from wrapper.facts.row import RowFacts
from wrapper.model.text import folded

_HEADS_COMPARED = 6


class Head(NamedTuple):
    """A row that later rows may stand under, and what has come under it so far."""

    row: RowFacts
    members: int = 0
    first: RowFacts | None = None
    last: RowFacts | None = None
    sections: int = 0


class BranchFacts(FactSet):
    scope = "branch"
    number: int = given(int, "The row's place in the grid, from 1.")
    depth: int = given(int, "How many rows the head itself stands under.")
    members: int = given(int, "How many rows stand directly under the head so far.")
    sections: int = given(int, "How many of those are sections.")
    role: str = given(str, "The row's role.")
    head_role: str = given(str, "The head's role.")
    inset: float = given(float, "How much further the row is set in than the head; 0 if they start in other columns.")
    first_inset: float = given(float, "As `branch.inset`, for the head's first member, which may be this row.")

    def __init__(self, evidence: Evidence, row: RowFacts, heads: Sequence[Head], body: list[RowFacts]) -> None:
        """`heads` are those that are open, the head in question last. `body` has the rows of their outline."""
        self.heads, self.body = tuple(heads), body
        self._table, self._roles = evidence.table, evidence.roles  # the evidence remembers this, so would make a cycle
        self._outer = heads[-_HEADS_COMPARED:-1]
        self.state = head = heads[-1]
        self.subject, self.above = row, head.row
        self.number, self.depth, self.members, self.sections = row.number, len(heads) - 1, head.members, head.sections
        self.role, self.head_role = evidence.roles[row.position], evidence.roles[head.row.position]
        self.inset = inset(evidence, row, head.row)
        self.first_inset = inset(evidence, head.first, head.row) if head.first else self.inset

    @fact
    def looks_as_head(self) -> bool:
        """The two labels agree in emphasis, capitals, a closing colon and centring."""
        return self.subject.look == self.above.look

    @fact
    def looks_as_outer_head(self) -> bool:
        """The row looks as a section does that the head stands under."""
        return any(self.subject.look == outer.row.look for outer in self._outer)

    @fact
    def looks_as_first(self) -> bool:
        """The row looks as the head's first member does, if that is another section."""
        first = self.state.first
        return first is not None and self._roles[first.position] == "section" and first.look == self.subject.look

    @fact
    def looks_as_last(self) -> bool:
        """The head's latest member has the row's role, column, emphasis and centring, and no blank row follows it."""
        row, last = self.subject, self.state.last
        if last is None or last.number != row.number - 1 or self._roles[last.position] != self.role:
            return False
        return (row.start, row.look[0], row.centered) == (last.start, last.look[0], last.centered)

    @fact
    def prominence(self) -> int:
        """Above 0 if the row's label is more prominent than the head's, by bold, capitals, centring and no colon."""
        return _prominence(self.subject) - _prominence(self.above)

    @fact
    def sums_from_above(self) -> bool:
        """The row is a sum that takes in the head, or rows above the head."""
        total = self._table.sums.get(self.subject.position)
        return total is not None and total.start <= self.above.position

    @fact
    def adds_to_head(self) -> bool:
        """The row and the head are terms of one sum."""
        totals = self._table.totals_by_term
        return totals.get(self.subject.position, -1) == totals.get(self.above.position)

    @fact
    def names_outer_head(self) -> bool:
        """The row's label is one word and then that of a row that the head stands under."""
        return not _names(self.subject, self.above) and any(_names(self.subject, one.row) for one in self._outer)

    @fact
    def last_names_head(self) -> bool:
        """The label of the head's latest member is one word and then the head's, as in `Total assets`."""
        return self.state.last is not None and _names(self.state.last, self.above)


@derived_function("branch")
def row(evidence: Evidence, branch: BranchFacts, value: RowValue) -> object:
    """The value for the row."""
    return value(evidence, branch.subject)


@derived_function("branch")
def head(evidence: Evidence, branch: BranchFacts, value: RowValue) -> object:
    """The value for the head."""
    return value(evidence, branch.above)


@derived_function("branch")
def first(evidence: Evidence, branch: BranchFacts, value: RowValue) -> object:
    """The value for the head's first member, which may be this row."""
    return value(evidence, branch.state.first or branch.subject)


@derived_function("branch")
def last(evidence: Evidence, branch: BranchFacts, value: RowValue) -> object:
    """The value for the head's latest member; false, 0 or nothing if it has none."""
    return value(evidence, branch.state.last) if branch.state.last else None


def inset(evidence: Evidence, row: RowFacts, head: RowFacts) -> float:
    if not evidence.indents or (
        row.start != head.start and not (has_label(evidence, row) and has_label(evidence, head))
    ):
        return 0.0
    return evidence.indents[row.position] - evidence.indents[head.position]


def is_open(evidence: Evidence, row: RowFacts, head: Head) -> bool:
    """Tell whether a row is tried under a head: a section, one that has members, or one that it is set in from."""
    is_section = evidence.roles[head.row.position] == "section"
    return is_section or head.members > 0 or inset(evidence, row, head.row) >= evidence.settings.indent_step


def with_member(evidence: Evidence, heads: Sequence[Head], row: RowFacts, first_row: RowFacts) -> list[Head]:
    """Return the open heads once a row stands under the last of these. It is one itself, unless it has no label."""
    is_section, after = evidence.roles[row.position] == "section", list(heads)
    if heads:
        head = heads[-1]
        after[-1] = Head(head.row, head.members + 1, head.first or row, row, head.sections + is_section)
    if is_section or has_label(evidence, row) or row.start == first_row.start:
        after.append(Head(row))
    return after


def prominence(look: Sequence[object]) -> int:
    """Rank a label by whether it is bold, italic, in capitals, closed by a colon and centred."""
    bold, _, capitals, colon, centered = map(bool, look)
    return 3 * bold + 2 * centered + 2 * capitals + (not colon)


def _prominence(row: RowFacts) -> int:
    return prominence((row.has_bold_label, False, *row.look[1:]))


def _names(row: RowFacts, head: RowFacts) -> bool:
    return folded(row.label[:200].partition(" ")[2]) == folded(head.label[:200])
