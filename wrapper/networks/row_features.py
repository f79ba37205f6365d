"""What the network for roles measures of a row. Only its facts are part of the rule language."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wrapper.facts import RowFacts, TableFacts
from wrapper.facts.comparison import RowComparison
from wrapper.facts.content import HAS_DIGIT
from wrapper.facts.sample import Sample
from wrapper.lazy import lazy
from wrapper.model import cell as mark
from wrapper.model.taxonomy import SCORED_ROLES
from wrapper.networks.labels import Label
from wrapper.perceptrons.classifier import Texts
from wrapper.perceptrons.ngrams import Lesson

GROUPS = 2

_TOP_ROWS, _LEADING_ROWS, _ROWS_COUNTED, _TEXTS, _NEAR = 3, 12, 60, 6, 5
_SENTENCE = re.compile(r" [a-z\d]{3,}[.!?]$|。$")
_RUNS = re.compile(r"(\d+)|[^\W\d_].*")


class _Own(NamedTuple):
    """What is quick to know of a row, and so is asked of its neighbours too. All 0 past the table's ends."""

    values: float = 0
    is_lone: float = 0
    fullness: float = 0
    skips: float = 0
    span: float = 0
    th: float = 0
    bold: float = 0
    label_bold: float = 0
    italic: float = 0
    linked: float = 0
    numbers: float = 0
    dates: float = 0
    digits: float = 0
    named: float = 0
    label_length: float = 0
    label_digits: float = 0
    longest: float = 0
    colon: float = 0
    capitals: float = 0
    in_head: float = 0
    inherited: float = 0
    after_gap: float = 0


class _Lone(NamedTuple):
    """How a row of one value is set beside the records, and beside the others of one value."""

    like_above: float = 0
    """Its label has the look and the indent of the nearest record above."""
    like_below: float = 0
    written_like_above: float = 0
    written_like_below: float = 0
    is_sentence: float = 0
    outranked: float = 0
    """How many others are bolder, wider or set further out."""
    outranks: float = 0
    peers: float = 0
    peer_opens: float = 0
    """One that is set like it is the first below the header."""
    peer_ends: float = 0
    peers_touch: float = 0


class _Table:
    """What the rows of a table share."""

    def __init__(self, table: TableFacts) -> None:
        self.facts = table
        self._own: dict[int, _Own] = {}
        rows = table.text_rows[:_ROWS_COUNTED]
        full = [row for row in rows if row.values > 1]
        self.first_full, self.has_full_rows = full[0].position if full else 0, bool(full)
        lone = [row for row in rows[self.first_full :] if row.values == 1]
        self._lone = lone
        self.lone_share = len(lone) / len(rows)
        self.lone_pairs = len({row.position for row in lone} & {row.position + 1 for row in lone}) / len(rows)
        self.marked_lone_share = sum([row.has_bold_label for row in lone]) / (len(lone) or 1)
        self.marked_labels = sum([row.has_bold_label for row in full[1:]]) / (len(full) or 1)
        self.marked_values = sum([row.filled[-1].marks & mark.EMPHASIS != 0 for row in full[1:]]) / (len(full) or 1)
        self.ragged_share = sum([2 * row.values <= table.most_values for row in full]) / (len(full) or 1)
        self.label_digits = sum([table.marks[row.filled[0].text] & HAS_DIGIT != 0 for row in full]) / (len(full) or 1)
        self.label_length = sum([len(row.filled[0].text) for row in full]) / (len(full) or 1)
        self.lone_marks = [_look(row) for row in rows if row.values == 1]
        self.ends_lone = table.text_rows[-1].values == 1
        self.lone_per_full = len(lone) / (len(full) or 1)
        self.opens_lone = any(row.values == 1 for row in rows[self.first_full : self.first_full + 3])

    def lone(self, row: RowFacts) -> _Lone:
        rows, own = self.facts.text_rows, _setting(row)
        sides = (
            rows[max(self.first_full + 1, row.position - _NEAR) : row.position][::-1],
            rows[row.position : row.position + _NEAR],
        )
        near = [next((one for one in side if one.values > 1), None) for side in sides]
        others = self._settings
        peers = {one.position for one, setting in others.items() if setting == own}
        measured: list[float] = [
            *[one is not None and _setting(one) == own for one in near],
            *[one is not None and _form(one.label) == _form(row.label) != "a" for one in near],
            _SENTENCE.search(row.label[-20:]) is not None,
            sum([setting > own for setting in others.values()]),
            sum([setting < own for setting in others.values()]),
            len(peers - {row.position}),
            bool(peers) and min(peers) <= self.first_full + 2,
            len(rows) - 1 in peers,
            sum([position + 1 in peers for position in peers]) / (len(peers) or 1),
        ]
        return _Lone._make(measured)

    @lazy
    def _settings(self) -> dict[RowFacts, tuple[float, ...]]:
        return {row: _setting(row) for row in self._lone}

    def own(self, position: int) -> _Own:
        table = self.facts
        if not 0 <= position < len(table.text_rows):
            return _Own()
        if position not in self._own:
            row = table.text_rows[position]
            label = row.filled[0]
            self._own[position] = _Own(
                row.values,
                row.values == 1,
                row.values / table.most_values,
                table.skips(row) > 0,
                row.source.slots.count(label) / table.columns,
                row.th_share,
                row.bold_share,
                row.has_bold_label,
                row.italic_share,
                row.link_share,
                row.number_share,
                row.date_share,
                row.digit_share,
                row.named_share,
                len(label.text),
                table.marks[label.text] & HAS_DIGIT != 0,
                row.longest,
                label.text[-1] in ":：",
                label.text.isupper(),
                row.in_head,
                row.inherited,
                table.compare(row).after_gap,
            )
        return self._own[position]


class RowView:
    """A row, its neighbours and its table, under the names that FEATURES has."""

    def __init__(self, table: _Table, row: RowFacts) -> None:
        facts, position = table.facts, row.position
        self.table = table
        self.row = row
        self.sample: Sample = facts.sample
        self.compared: RowComparison = facts.compare(row)
        self.own, self.above, self.below = table.own(position), table.own(position - 1), table.own(position + 1)
        self.is_first = position == 0
        self.is_before_full = position < table.first_full
        self.is_first_full = position == table.first_full
        self.past_first_full = min(max(0, position - table.first_full), 8)
        self.rows_left = min(len(facts.text_rows) - position - 1, 8)
        following = facts.text_rows[position + 1 : position + 9]
        self.full_rows_next = next((at for at, other in enumerate(following) if other.values == 1), len(following))
        self.lone_rows_next = next((at for at, other in enumerate(following) if other.values > 1), len(following))
        self.alike_lone_rows = table.lone_marks.count(_look(row)) if row.values == 1 else 0
        before = facts.text_rows[max(0, position - 8) : position][::-1]
        self.full_rows_before = next((at for at, other in enumerate(before) if other.values == 1), len(before))
        opening = facts.text_rows[table.first_full + 1 : table.first_full + 2] + facts.text_rows[:1]
        self.is_like_opening = row.values == 1 and any(one.values == 1 and _look(one) == _look(row) for one in opening)
        self._below = following[0] if following else None
        self.below_subdivides = bool(self._below and row.spans_columns and facts.compare(self._below).subdivides)
        self.length_ratio = len(row.filled[0].text) / (table.label_length or 1)

    @property
    def set_in_below(self) -> bool:
        return self._indent_step > 0

    @property
    def set_out_below(self) -> bool:
        return self._indent_step < 0

    @property
    def is_centered(self) -> bool:
        return self.row.values == 1 and self.row.centered

    @lazy
    def lone(self) -> "_Lone":
        return self.table.lone(self.row) if self.row.values == 1 and self.table.has_full_rows else _Lone()

    @lazy
    def _indent_step(self) -> float:
        if self.row.values > 1 or not self._below or self._below.start != self.row.start:
            return 0
        return round((_indent(self._below) - _indent(self.row)) / 8)


FEATURES = (
    *(f"{whose}.{name}" for whose in ("own", "above", "below") for name in _Own._fields),
    *("is_first", "is_before_full", "is_first_full", "past_first_full", "rows_left", "full_rows_next"),
    *("lone_rows_next", "alike_lone_rows", "below_subdivides", "length_ratio", "full_rows_before", "is_like_opening"),
    *("set_in_below", "set_out_below", "is_centered"),
    *(f"lone.{name}" for name in _Lone._fields),
    *(f"row.{name}" for name in ("spans_columns", "rowspans", "in_foot", "has_image", "has_control", "has_table")),
    *(f"row.{name}" for name in ("picture_share", "is_sequence", "is_short", "is_shaded")),
    *(f"compared.{name}" for name in ("contrast", "likeness", "brevity", "recurs", "subdivides", "stands_out")),
    *(f"table.{name}" for name in ("lone_share", "lone_pairs", "marked_lone_share", "marked_labels", "marked_values")),
    *(f"table.{name}" for name in ("ragged_share", "label_digits", "opens_lone", "ends_lone", "lone_per_full")),
    *("table.facts.most_values", "table.facts.has_head", "table.facts.place.has_caption", "sample.filled_rows"),
)


def views_of(table: TableFacts, rows: Sequence[RowFacts]) -> list[RowView]:
    shared = _Table(table)
    return [RowView(shared, row) for row in rows]


def texts_of(row: RowFacts) -> Texts:
    return [row.filled[0].text], [cell.text for cell in row.filled[1:_TEXTS]]


def labelled_rows(table: TableFacts, label: Label) -> Iterator[tuple[RowFacts, int]]:
    """The rows that are worth asking about, with their roles: the first ones, and all that are not plain."""
    if label.header_rows is None:
        return
    roles, header = dict(label.roles), label.header_rows
    rows = table.text_rows[:_ROWS_COUNTED]
    if not header and table.has_head and rows[0].bold_share == 1 and rows[0].values > 1:
        return  # the browser that the labels come from hid this header, or drew it apart
    first_full = next((row for row in rows if row.values > 1), rows[0] if rows else None)
    start = min(header or roles or [first_full.number if first_full else 0])
    for row in rows:
        role = "header" if row.number in header else "title" if row.number < start else roles.get(row.number)
        role = "record" if role == "total" else role
        if role is None and (label.is_plain or (not roles and row.values > 1 and row.position < _LEADING_ROWS)):
            role = "record"
        if role == "remark" and row.values == 1:
            role = "note" if row.spans_columns else "record"
        is_plain = row.values > 1 and not row.filled[-1].marks & mark.EMPHASIS and 2 * row.values > table.most_values
        is_leading = first_full is not None and row.position < first_full.position + _TOP_ROWS
        if role in SCORED_ROLES and (role != "record" or is_leading or not is_plain):
            yield row, SCORED_ROLES.index(role)


def lessons_in(row: RowFacts, role: int) -> list[Lesson]:
    return [Lesson(text, role, len(group) ** -0.5) for group in texts_of(row) for text in group]


def _look(row: RowFacts) -> int:
    return row.filled[0].marks & (mark.EMPHASIS | mark.ITALIC | mark.SPANS | mark.LINKED)


def _indent(row: RowFacts) -> float:
    return row.padding + 4 * row.spaces + 12 * row.level


def _setting(row: RowFacts) -> tuple[float, ...]:
    """The more prominent a label, the greater this is."""
    marks = row.filled[0].marks
    return row.has_bold_label, -row.start, -round(_indent(row) / 6), marks & mark.SPANS_COLUMNS, marks & mark.ITALIC


def _form(label: str) -> str:
    """`0. a` for `27. Long Meadow`."""
    return _RUNS.sub(lambda run: "0" if run[1] else "a", label[:12])
