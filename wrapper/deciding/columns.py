"""The decisions about the columns of one part, which are made between the steps that shape it."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

from wrapper.deciding.edits import Editor
from wrapper.deciding.matching import ColumnLine, Matching, arrangement_of
from wrapper.deciding.plan import Ruling
from wrapper.facts import AttributesFacts, ColumnFacts, Evidence, PairFacts, PartFacts
from wrapper.language import Action, Rule, RuleSet
from wrapper.model.cell import Cell
from wrapper.model.columns import Column, text_column
from wrapper.model.draft import Arrangement, Attribute, Block, Draft, Edit, combined, has_text, titles_of

_SAMPLE_ROWS = 8  # these rows usually show that no two columns can be combined, so the rest need not be read


class ColumnPlan(NamedTuple):
    """The decisions about one part's columns, which count from 0.

    Each `with_` method decides one stage, and returns the plan with its outcome.
    """

    evidence: Evidence
    rules: RuleSet
    part: int
    rulings: tuple[Ruling, ...] = ()
    """One ruling for every question that was asked. Its rule is None where no rule held."""
    groups: Sequence[Sequence[int]] = ()
    """The columns of the grid that make each column of the result."""
    transposition: str = ""
    """one-record, many-records or none."""
    filled: Mapping[int, re.Pattern[str] | None] = {}
    """The columns that are filled from above, each with any pattern for the start of its values."""
    label_columns: int = 1
    lists: Mapping[int, re.Pattern[str]] = {}
    composed: Mapping[int, re.Pattern[str]] = {}
    types: Sequence[str] = ()
    """For each column, the type that a rule has fixed. Empty if there are no such rules."""
    made: Mapping[str, str] = {}
    """The titles that edits have made, each with the title that it replaces."""
    matching: Matching | None = None

    def with_groups(self, block: Block, label_columns: int) -> Self:
        top = list(zip(*block.header, *block.records[:_SAMPLE_ROWS], strict=True))
        if len(top) > 1 and all(map(_clash, top, top[1:])):
            return self._replace(groups=[[position] for position in range(len(top))])
        groups: list[list[int]] = []
        rulings = []
        left: Sequence[Cell] = ()
        for position, right in enumerate(zip(*block.header, *block.records, strict=True)):
            if left and not _clash(left, right):
                if not has_text(right):
                    continue
                rulings.append(self._ask("combine", PairFacts(block, left, right, position + 1, label_columns)))
                if rulings[-1].outcome == "together":
                    groups[-1].append(position)
                    left = combined(left, right)
                    continue
            if left or has_text(right):
                groups.append([position])
                left = right
        return self._replace(groups=groups, rulings=(*self.rulings, *rulings))

    def with_records(self, attributes: Sequence[Attribute]) -> Self:
        ruling = self._ask("transpose", AttributesFacts(attributes, self.part, self.evidence.table.marks))
        return self._replace(transposition=ruling.outcome, rulings=(*self.rulings, ruling))

    def with_fills(self, draft: Draft) -> Self:
        rulings, everywhere = self._ask_columns("fill", draft), self.evidence.settings.fill_down
        if not rulings and not everywhere:
            return self
        own = range(len(draft.columns) - draft.shared)
        filled: dict[int, re.Pattern[str] | None] = dict.fromkeys(own if everywhere else ())
        for column, ruling in zip(own, rulings, strict=False):
            if ruling.outcome == "none":
                filled.pop(column, None)
            elif ruling.rule:
                filled[column] = next(iter(ruling.rule.values(self.evidence, ruling.subject)), None)
        return self._replace(filled=filled, rulings=(*self.rulings, *rulings))

    def with_edit_rules(self, draft: Draft, title: str) -> Self:
        """Return the plan with a ruling for every `edit` rule that holds."""
        part = PartFacts(title, self.part, titles_of(draft, self.evidence.settings.separator))
        holding = self.rules.holding("edit", self.evidence, part)
        rulings = (Ruling("edit", rule.outcome, rule, self.evidence, part) for rule in holding)
        return self._replace(rulings=(*self.rulings, *rulings))

    @property
    def edit_lines(self) -> list[tuple[Rule, Action]]:
        rules = (one.rule for one in self.rulings if one.stage == "edit" and one.rule)
        return [(rule, action) for rule in rules for action in rule.actions]

    def with_edit(self, rule: Rule, action: Action, draft: Draft, title: str) -> tuple[Self, Edit | None]:
        def matching() -> Matching | None:
            titles = titles_of(draft, self.evidence.settings.separator)
            columns = [text_column(own, (own,), (row[at].text for row in draft.rows)) for at, own in enumerate(titles)]
            return self.with_matching(title, columns).matching

        editor = Editor(rule, action, draft, self.evidence, title, matching)
        edit = editor.decide()
        return self._replace(made={**self.made, **editor.made}), edit

    def with_labels(self, draft: Draft) -> Self:
        rulings = []
        for number in range(2, len(draft.columns) - draft.shared):
            rulings.append(self._ask("unpivot", ColumnFacts(draft, number, self.evidence.settings)))
            if rulings[-1].outcome != "label":
                break
        labels = 1 + [ruling.outcome for ruling in rulings].count("label")
        return self._replace(label_columns=labels, rulings=(*self.rulings, *rulings))

    def with_splits(self, draft: Draft) -> Self:
        rulings = self._ask_columns("split", draft)
        separators: dict[str, dict[int, re.Pattern[str]]] = {"rows at": {}, "columns at": {}}
        for ruling in rulings:
            if ruling.rule and ruling.outcome in separators:
                (separator,) = ruling.rule.values(self.evidence, ruling.subject)
                separators[ruling.outcome][ruling.subject.number - 1] = separator
        lists, composed = separators.values()
        return self._replace(lists=lists, composed=composed, rulings=(*self.rulings, *rulings))

    def with_types(self, draft: Draft) -> Self:
        if not (rulings := self._ask_columns("type", draft)):
            return self
        return self._replace(types=[one.outcome for one in rulings], rulings=(*self.rulings, *rulings))

    @property
    def repeats_amounts(self) -> bool:
        return any(one.outcome == "rows at" and one.subject.is_beside_amounts for one in self.rulings)

    def with_matching(self, title: str, columns: Sequence[Column]) -> Self:
        ruling = self._ask("columns", part := PartFacts(title, self.part, [one.title for one in columns]))
        if not (rule := ruling.rule):
            return self._replace(rulings=(*self.rulings, ruling))
        lines = [ColumnLine.of(action, self.evidence, part) for action in rule.actions if action.arguments]
        matching = Matching(rule, lines, columns, self.evidence, self.rules, self.made)
        return self._replace(matching=matching, rulings=(*self.rulings, ruling, *matching.all_rulings))

    @property
    def arrangement(self) -> Arrangement | None:
        return arrangement_of(self.matching, self.evidence.table.context.index) if self.matching else None

    def _ask(self, stage: str, subject: Any) -> Ruling:
        rule = self.rules.first(stage, self.evidence, subject)
        return Ruling(stage, rule.outcome if rule else "", rule, self.evidence, subject)

    def _ask_columns(self, stage: str, draft: Draft) -> list[Ruling]:
        is_asked = any(rule.could_hold(self.evidence) for rule in self.rules.stages[stage])
        numbers = range(1, len(draft.columns) + 1) if is_asked else ()
        return [self._ask(stage, ColumnFacts(draft, number, self.evidence.settings)) for number in numbers]


def _clash(left: Sequence[Cell], right: Sequence[Cell]) -> bool:
    """Tell whether some row has two different cells with text in these columns, so that they cannot be combined."""
    for one, other in zip(left, right, strict=True):  # noqa: SIM110 - it nearly always ends at once
        if other.text and one.text and one is not other:
            return True
    return False
