"""What the network for outlines measures of a row and of a head that it may stand under."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from wrapper.facts import Evidence, RowFacts
from wrapper.facts.branch import Head, inset, is_open, prominence
from wrapper.facts.decided import has_label
from wrapper.facts.sums import Sum
from wrapper.model import cell as mark
from wrapper.model.text import folded

_LOOKAHEAD, _LONGEST_LABEL, _ACRONYM, _WORD = 40, 80, 5, 9
_DIGITS = re.compile(r"\d+")


class Look(NamedTuple):
    """How a row's label is set. Rows of one level mostly agree in all of it."""

    bold: bool = False
    italic: bool = False
    capitals: bool = False
    colon: bool = False
    centered: bool = False
    spans: bool = False
    style: object = None
    """The colour and classes of a section."""


class Item(NamedTuple):
    """A row of an outline."""

    row: RowFacts
    role: str
    look: Look
    label: str
    is_labelled: bool
    after_gap: bool


_ROW = ("section", "total", "lone", "bold", "italic", "capitals", "colon", "centered", "spans", "labelled", "after_gap")
_PAIR = (
    *("set_in", "far_in", "set_out", "later_column", "earlier_column", "same_role", "same_look", "same_emphasis"),
    *("same_style", "more_prominent", "less_prominent", "same_label", "same_pattern", "same_start", "names", "named"),
)
_OWN = ("is_last", "is_sum", "in_foot", "next_section", "next_total", "next_in", "next_out", "recurs", "last_total")
_BRANCH = (
    *("is_root", "depth", "members", "sections", "opens_body", "closed", "closed_empty", "closed_single"),
    *("closed_after_total", "closed_after_own_total", "closed_before_total", "closed_set_in", "closed_holds_sum"),
    *("like_outer", "like_inner", "level_outer", "level_inner", "after_own_total", "before_own_total", "totals_ahead"),
    *("sums_all", "sums_some", "sums_beyond", "adds_to_head", "adds_to_last", "adds_inside", "adds_beyond"),
    *("same_opening", "same_opening_look", "lookalikes", "repeats_member", "head_after_section"),
    *("siblings_open_alike", "siblings_closed", "back_to_head", "level_ahead", "set_in_ahead"),
)
FEATURES = (
    *(f"{whose}.{name}" for whose in ("row", "head", "last") for name in _ROW),
    *(f"{whose}.{name}" for whose in ("to_head", "to_last", "to_first", "to_previous", "to_inner") for name in _PAIR),
    *_OWN,
    *_BRANCH,
)
_NO_ROW, _NO_PAIR = (0,) * len(_ROW), (0,) * len(_PAIR)


def _wordiness(item: Item) -> int:
    """Count a label's words, or its letters in a script without spaces. `Net income` ties with `Total income`."""
    return item.row.label.count(" ") + 1 if item.label < "\u2e80" else len(item.label)


def item_of(row: RowFacts, evidence: Evidence) -> Item:
    role, label = evidence.roles[row.position], row.label[:_LONGEST_LABEL]
    below = evidence.table.text_rows[row.position + 1 : row.position + 2]
    if role == "total" and below and inset(evidence, below[0], row) >= evidence.settings.indent_step:
        role = role if row.position in evidence.table.sums else "record"  # it heads its parts, and closes nothing
    is_section, marks = role == "section", row.filled[0].marks
    look = Look(
        marks & mark.EMPHASIS != 0,
        marks & mark.ITALIC != 0,
        label.isupper() and len(label) > _ACRONYM,
        label[-1] in ":：",
        row.centered,
        is_section and marks & mark.SPANS_COLUMNS != 0,
        row.style[0] if is_section else None,
    )
    after_gap = row.position > 0 and evidence.table.text_rows[row.position - 1].number < row.number - 1
    return Item(row, role, look, folded(label), has_label(evidence, row), after_gap)


class Body:
    """The records, totals and sections of one part of a table."""

    def __init__(self, items: Sequence[Item], evidence: Evidence) -> None:
        self.items = items
        self.places = {item.row: at for at, item in enumerate(items)}
        self._evidence = evidence._replace(memo={})  # the memo holds this, so would make a cycle
        self._step = evidence.settings.indent_step
        table = evidence.table
        self._sums: dict[int, Sum] = table.sums if "total" in evidence.roles else {}
        self._totals = table.totals_by_term if self._sums else {}
        self._pairs: dict[tuple[RowFacts, RowFacts], tuple[float, ...]] = {}
        self._own_totals: dict[RowFacts, int] = {}
        self._named: dict[RowFacts, int] = {}
        """The heads whose total has their label and one word more, with the position of the last that names them."""
        self._openings: dict[RowFacts, list[float]] = {}
        self._earlier: dict[RowFacts, int] = {}
        latest: dict[str, int] = {}
        for item in items:
            self._earlier[item.row] = latest.get(item.label, -1)
            latest[item.label] = item.row.position

    def goes_on(self, at: int) -> bool:
        """Tell whether a row is one more record like the one before it, and so stands where that does."""
        this, last = self.items[at], self.items[at - 1]
        if not (this.role == last.role == "record" and this.look[:2] == last.look[:2]) or this.after_gap:
            return False
        if this.look.centered != last.look.centered:
            return False
        return this.row.start == last.row.start and abs(self._inset(this.row, last.row)) < self._step

    def choices(self, at: int, heads: Sequence[Head]) -> list[int]:
        """Return how many heads a row may leave open. A section ends with its total, which stands with its terms."""
        row = self.items[at].row
        depths = [0, *(depth for depth, head in enumerate(heads, 1) if is_open(self._evidence, row, head))]
        for depth in reversed(depths[1:] if self._sums else ()):
            head = heads[depth - 1].row
            if (end := self._own_total(head)) < 0 or head not in self._named or head.values > 1:
                continue
            if end == row.position:
                return [depth]
            if end > row.position:
                depths = [one for one in depths if one >= depth]
                break
            is_part = self._evidence.settings.part_labels.search(row.label)  # `of which` may follow the total
            if self._named[head] < row.position and self._inset(row, head) < self._step and not is_part:
                depths = [one for one in depths if one < depth]
        if self._follows_inner_total(at):
            return depths[-1:]
        if self.items[at].role == "total" and (total := self._sums.get(row.position)):
            *outer, inner = [one for one in depths if one == depths[0] or heads[one - 1].row.position < total.start]
            alike = takewhile(lambda depth: depth and heads[depth - 1].members == 1, reversed(outer))
            return [*reversed(list(alike)), inner]  # a head whose one member holds the terms holds nothing else
        return depths

    def _follows_inner_total(self, at: int) -> bool:
        """Tell whether a record follows the total of others like it, as one share's trades follow `Total AAPL`."""
        term, total, this = (self.items[max(0, at - back)] for back in (2, 1, 0))
        is_named = total.role == "total" and _names(total.label, term.label) and not this.after_gap
        return is_named and this.role == "record" and self._is_level(this, term.row)

    def measure(self, at: int, heads: Sequence[Head], depth: int) -> tuple[float, ...]:
        """In the order of FEATURES, for a row that leaves `depth` heads open and stands under the last of them."""
        items, item = self.items, self.items[at]
        row, head = item.row, heads[depth - 1] if depth else None
        last, first = (head.last, head.first) if head else (heads[0].row, items[0].row)
        closed = [one for one in heads[depth:] if one.members or self._item(one.row).role == "section"]
        return (
            *self._row(row),
            *self._row(head.row if head else None),
            *self._row(last),
            *self._pair(row, head.row if head else None),
            *self._pair(row, last),
            *self._pair(row, first),
            *self._pair(row, items[at - 1].row),
            *self._pair(row, closed[0].first if closed else None),
            *self._own(at),
            *self._branch(at, heads[:depth], closed, last),
        )

    def _own(self, at: int) -> tuple[float, ...]:
        row, ahead = self.items[at].row, self.items[at + 1 : at + _LOOKAHEAD]
        step = self._inset(ahead[0].row, row) if ahead else 0
        return (
            not ahead,
            row.position in self._sums,
            row.in_foot,
            bool(ahead) and ahead[0].role == "section",
            bool(ahead) and ahead[0].role == "total",
            step >= self._step,
            step <= -self._step,
            self._earlier[row] >= 0,
            all(one.role == "total" for one in ahead),
        )

    def _branch(self, at: int, open: Sequence[Head], closed: Sequence[Head], last: RowFacts | None) -> list[float]:
        item, head = self.items[at], open[-1] if open else None
        row, start = item.row, head.row.position if head else -1
        total, whole = self._sums.get(row.position), self._totals.get(row.position)
        opening, last_opening = self._after(row), self._after(last) if last else None
        return [
            not head,
            len(open),
            head.members if head else 0,
            head.sections if head else 0,
            bool(head) and open[-1].row is self.items[0].row,
            len(closed),
            any(not one.members for one in closed),
            any(one.members == 1 for one in closed),
            sum([one.last is not None and self._item(one.last).role == "total" for one in closed]),
            sum([0 <= self._own_total(one.row) < row.position for one in closed]),
            any(self._own_total(one.row) >= row.position for one in closed),
            any(self._inset(row, one.row) >= self._step for one in closed),
            whole is not None and any(one.row.position < self._sums[whole].start for one in closed),
            any(self._is_level(item, one.row) for one in open),
            any(one.first and self._is_level(item, one.first) for one in closed),
            any(self._inset(row, one.row) < self._step for one in open[:-1]),
            any(self._is_level(item, one.row) for one in closed[1:]),
            bool(head) and 0 <= self._own_total(open[-1].row) < row.position,
            bool(head) and self._own_total(open[-1].row) >= row.position,
            self._totals_ahead(at, head),
            total is not None and total.start == start + 1,
            total is not None and total.start > start + 1,
            total is not None and total.start <= start,
            whole is not None and whole == self._totals.get(start),
            whole is not None and last is not None and whole == self._totals.get(last.position),
            whole is not None and self._sums[whole].start > start,
            whole is not None and self._sums[whole].start <= start,
            bool(opening and last_opening and opening.label == last_opening.label),
            bool(opening and last_opening and self._is_level(opening, last_opening.row)),
            sum([self._is_level(one, open[-1].row) for one in self.items[at : at + _LOOKAHEAD]]) if head else 0,
            self._earlier[row] > start,
            bool(head) and self.items[self.places[open[-1].row] - 1].role == "section",
            *(self._pattern(open[-1].row, at) if head else (0,) * 5),
        ]

    def _pattern(self, head: RowFacts, at: int) -> list[float]:
        """How the rows at the head's level go on, and what follows the run of rows that are set like this one."""
        if head not in self._openings:
            own, place = self._after(head), self.places[head]
            near = self.items[max(0, place - _LOOKAHEAD // 2) : place + _LOOKAHEAD // 2]
            afters = [self._after(one.row) for one in near if one.row is not head and self._is_level(one, head)]
            alike = sum([bool(own and one and self._is_level(one, own.row)) for one in afters])
            self._openings[head] = [alike, len(afters) - alike]
        row = self.items[at].row
        ahead = (one for one in self.items[at + 1 : at + _LOOKAHEAD] if not self._is_level(one, row))
        if (other := next(ahead, None)) is None:
            return [*self._openings[head], 0, 0, 0]
        step = self._inset(other.row, head)
        return [*self._openings[head], self._is_level(other, head), abs(step) < self._step, step >= self._step]

    def _totals_ahead(self, at: int, head: Head | None) -> bool:
        """Tell whether a total comes before the next row that looks like the head."""
        for item in self.items[at + 1 : at + _LOOKAHEAD] if head else ():
            if item.role == "total" or (head and self._is_level(item, head.row)):
                return item.role == "total"
        return False

    def _own_total(self, head: RowFacts) -> int:
        """Return the position of the total that names a head best, or else of the first that sums from its start."""
        if head not in self._own_totals:
            at = self.places[head]
            label = self.items[at].label
            ahead = takewhile(
                lambda one: one.label != label or one.role == "total", self.items[at + 1 : at + 2 * _LOOKAHEAD]
            )
            totals = [one for one in ahead if one.role == "total"]
            naming = sorted([one for one in totals if _names(one.label, label)], key=_wordiness)
            summing = [
                one for one in totals if (own := self._sums.get(one.row.position)) and own.start == head.position + 1
            ]
            self._own_totals[head] = next((one.row.position for one in (*naming, *summing)), -1)
            if naming and len(naming[0].label) - len(label) <= _WORD:
                self._named[head] = max(one.row.position for one in naming)
        return self._own_totals[head]

    def _row(self, row: RowFacts | None) -> tuple[float, ...]:
        if row is None:
            return _NO_ROW
        _, role, look, _, is_labelled, after_gap = self._item(row)
        return role == "section", role == "total", row.values == 1, *look[:6], is_labelled, after_gap

    def _pair(self, row: RowFacts, other: RowFacts | None) -> tuple[float, ...]:
        if other is None:
            return _NO_PAIR
        if (row, other) not in self._pairs:
            one, two, step = self._item(row), self._item(other), self._inset(row, other)
            rank = prominence(one.look[:5]) - prominence(two.look[:5])
            self._pairs[row, other] = (
                step >= self._step,
                step >= 7 * self._step,
                step <= -self._step,
                row.start > other.start,
                row.start < other.start,
                one.role == two.role,
                one.look == two.look,
                one.look[:2] == two.look[:2],
                one.look.style == two.look.style,
                rank > 0,
                rank < 0,
                one.label == two.label,
                _DIGITS.sub("0", one.label) == _DIGITS.sub("0", two.label),
                one.label[:4] == two.label[:4],
                _names(one.label, two.label),
                _names(two.label, one.label),
            )
        return self._pairs[row, other]

    def _is_level(self, item: Item, row: RowFacts) -> bool:
        other = self._item(row)
        return item.role == other.role and item.look == other.look and abs(self._inset(item.row, row)) < self._step

    def _after(self, row: RowFacts) -> Item | None:
        return next(iter(self.items[self.places[row] + 1 : self.places[row] + 2]), None)

    def _item(self, row: RowFacts) -> Item:
        return self.items[self.places[row]]

    def _inset(self, row: RowFacts, other: RowFacts) -> float:
        return inset(self._evidence, row, other)


def _names(label: str, other: str) -> bool:
    """`Total assets` names `Assets:`."""
    return len(other := other.rstrip(":：")) > 1 and other in label and other != label
