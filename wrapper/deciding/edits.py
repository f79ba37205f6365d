"""The edit stage: what each line of a rule does to the draft that the lines before it have left."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from wrapper.deciding.matching import Matching, Titles
from wrapper.errors import ExpectationError, did_you_mean, listed
from wrapper.facts import CellFacts, Evidence
from wrapper.facts.cell import Homes, Surroundings
from wrapper.language import Action, Rule
from wrapper.language.closures import Expression
from wrapper.lazy import lazy
from wrapper.model.budget import check_text
from wrapper.model.draft import Addition, Change, Cut, Draft, Edit, Filter, titles_of
from wrapper.model.text import folded


class Editor:
    """Works out the edit that one line of an `edit` rule makes to a draft."""

    def __init__(
        self,
        rule: Rule,
        action: Action,
        draft: Draft,
        evidence: Evidence,
        part_title: str,
        matching: Callable[[], Matching | None],
    ) -> None:
        """`matching` applies the part's `columns` rule, if any, so an edit can name a column by any title in it."""
        self._rule, self._action, self._draft, self._evidence = rule, action, draft, evidence
        self._part_title, self._match = part_title, matching
        self._titles = titles_of(draft, evidence.settings.separator)
        self._table, self._place = f"table {evidence.table.context.index}", f"{rule.file}:{action.line}"
        self._homes: Homes = evidence.memo.setdefault(Homes, Homes(evidence.table.grid))  # for all lines and parts
        self._characters = 0
        self._places: dict[str, int | None] = {}
        self.made: dict[str, str] = {}
        """The new titles, each with the title that it replaces."""

    def decide(self) -> Edit | None:
        """Return the edit, or None for a cut of an optional column that the table lacks."""
        arguments = self._action.arguments
        match self._action.keywords.split()[0]:
            case "change":
                return Change({at: list(self._changed(at, *arguments[1:])) for at in self._find(arguments[0].constant)})
            case "cut":
                titles, pattern, pieces = (argument.constant for argument in arguments)
                if (column := self._only(titles)) is None:
                    return None
                self._make(pieces, column)
                return Cut(column, pattern, pieces)
            case "add":
                title, has_source = arguments[0].constant, len(arguments) > 2
                source = self._only(arguments[1].constant) if has_source else None
                is_lacking = has_source and source is None
                texts = [""] * len(self._draft.rows) if is_lacking else self._values(source or 0, arguments[-1])
                self._make([title], None)
                return Addition(title, texts, source, self._evidence.kind == "matrix")
            case verb:
                held = self._values(0, arguments[0])
                return Filter([at for at, holds in enumerate(held) if holds == (verb == "keep")])

    def _make(self, titles: Sequence[str], replaced: int | None) -> None:
        others = {folded(title) for at, title in enumerate(self._titles) if at != replaced}
        if taken := [title for title in titles if folded(title) in others]:
            raise ExpectationError(f"{self._table} has a column '{taken[0]}' already, which {self._place} would make")
        self.made = dict.fromkeys(titles, "" if replaced is None else self._title_in_rule(replaced))

    def _cells(self, column: int) -> Iterator[CellFacts]:
        separator = self._evidence.settings.separator
        around = Surroundings(self._homes, self._titles[column], self._part_title, separator, self._place_of)
        return (CellFacts(record, number, column, around) for number, record in enumerate(self._draft.rows, 1))

    def _values(self, column: int, value: Expression) -> list[Any]:
        return [self._value(value, cell) for cell in self._cells(column)]

    def _value(self, expression: Expression, cell: CellFacts) -> Any:
        """Evaluate the expression for a cell. Texts are counted as they are made, as they may not all fit in memory."""
        value = expression.evaluate(self._evidence, cell)
        self._characters += len(value) if expression.type == "text" else 0
        check_text(self._characters, f"the number of characters that {self._place} makes", self._evidence.settings)
        return value

    def _changed(self, column: int, text: Expression, where: Expression | None = None) -> Iterator[str]:
        for cell in self._cells(column):
            is_meant = where is None or where.evaluate(self._evidence, cell)
            yield self._value(text, cell) if is_meant else cell.text

    def _place_of(self, title: str) -> int | None:
        if title not in self._places:
            self._places[title] = self._only((title,))
        return self._places[title]

    def _only(self, titles: Titles) -> int | None:
        return next(iter(self._find(titles)), None)

    def _find(self, titles: Titles) -> list[int]:
        written = {title for title in titles if isinstance(title, str)}
        texts, loose = set(map(folded, written)), set(map(folded, written.difference(self._titles)))
        patterns = [title for title in titles if not isinstance(title, str)]
        if found := [
            at
            for at, own in enumerate(self._titles)
            if own in written or folded(own) in loose or any(one.search(own) for one in patterns)
        ]:
            return found
        for line, own in zip(self._matching.lines, self._matching.places, strict=True) if self._matching else ():
            if texts & set(map(folded, [*line.texts, line.name or ""])) and (own or line.is_optional):
                return own
        wanted = titles[0] if isinstance(titles[0], str) else f"/{titles[0].pattern}/"
        raise ExpectationError(
            f"{self._table} has no column '{wanted}', which {self._place} edits"
            + (did_you_mean(wanted, self._titles) or f"; it has {listed(self._titles)}")
            + ("" if self._rule.condition else "\n  a rule without `when` edits every table")
        )

    def _title_in_rule(self, column: int) -> str:
        found = zip(self._matching.lines, self._matching.places, strict=True) if self._matching else ()
        return next((line.texts[0] for line, own in found if column in own and line.texts), self._titles[column])

    @lazy
    def _matching(self) -> Matching | None:
        return self._match()
