"""What each row stands under: a parent that it is indented below (Suárez, figure 3), or a section."""

from collections.abc import Mapping
from itertools import groupby

from wrapper.facts import Evidence, RowFacts
from wrapper.facts.decided import has_label, own_text
from wrapper.model.grid import Row
from wrapper.model.layout import RowLabel


class Outliner:
    """Its methods take the body of one part: records, totals and the sections among them."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._roles = evidence.roles
        self._indents = evidence.indents or [0.0] * len(evidence.roles)
        self._step = evidence.settings.indent_step

    def is_parent(self, row: RowFacts, below: RowFacts) -> bool:
        return self._indents[below.position] >= self._indents[row.position] + self._step

    def labels(self, body: list[RowFacts]) -> dict[Row, RowLabel]:
        labels: dict[Row, RowLabel] = {}
        if not self._evidence.indents or not any(self._indents[row.position] for row in body):
            return labels
        open_: list[tuple[RowFacts, RowLabel]] = []
        for row in body:
            role = self._roles[row.position]
            if role != "section" and not has_label(self._evidence, row):
                continue
            if role == "total" and open_ and self._is_beside(row, open_[-1][0]):
                label = self._label(row, open_[-1][1].parent)
            else:
                while open_ and not self.is_parent(open_[-1][0], row):
                    open_.pop()
                label = self._label(row, open_[-1][1] if open_ else None)
                open_.append((row, label))
            if label.parent or (role != "section" and label.text != row.label):
                labels[row.source] = label
        return labels

    def sections(self, body: list[RowFacts]) -> dict[Row, RowLabel]:
        return {row.source: self._label(row, None) for row in body if self._roles[row.position] == "section"}

    def memberships(self, body: list[RowFacts], labels: Mapping[Row, RowLabel]) -> list[tuple[RowLabel, ...]]:
        """Sections whose members are indented are left out: they are in the labels."""
        memberships: list[tuple[RowLabel, ...]] = []
        sections: list[RowFacts | None] = []  # None stands for a level that is in the labels
        position = 0
        for is_section, group in groupby(body, lambda row: self._roles[row.position] == "section"):
            run = list(group)
            position += len(run)
            if is_section:
                # A run of sections replaces as many of the innermost levels.
                pairs = zip(run, [*run[1:], body[position]], strict=True)
                sections[-len(run) :] = [None if self.is_parent(row, below) else row for row, below in pairs]
                continue
            current, deepest = self._state(sections, labels)
            for row in run:
                # A record less indented than a section closes it.
                if deepest and self.is_parent(row, deepest) and has_label(self._evidence, row):
                    sections = [one for one in sections if not (one and self.is_parent(row, one))]
                    current, deepest = self._state(sections, labels)
                memberships.append(current)
        return memberships if any(memberships) else []

    def _state(
        self, sections: list[RowFacts | None], labels: Mapping[Row, RowLabel]
    ) -> tuple[tuple[RowLabel, ...], RowFacts | None]:
        """The open sections, and the most indented of them."""
        rows = list(filter(None, sections))
        deepest = max(rows, key=lambda row: self._indents[row.position], default=None)
        return tuple([labels[row.source] for row in rows]), deepest

    def _is_beside(self, total: RowFacts, above: RowFacts) -> bool:
        """A total is no child of the line above it."""
        return self._roles[above.position] != "section" and self.is_parent(above, total)

    def _label(self, row: RowFacts, parent: RowLabel | None) -> RowLabel:
        if row.values > 1 and self._roles[row.position] == "section":
            text = own_text(self._evidence, row)
        else:
            marks = self._evidence.settings.indent_marks.match(row.label) if self._indents[row.position] else None
            text = (row.label[marks.end() :].strip() if marks else "") or row.label
        return RowLabel(row.filled[0], text, parent, parent.depth + 1 if parent else 0)
