"""Bring a wrapper up to date with a page. Text is only added to its file, so the user's edits and comments stay."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from wrapper.choosing import Choice
from wrapper.choosing.expectations import expecting_rules
from wrapper.choosing.repairs import changes_reading
from wrapper.deciding.matching import Matching, advice
from wrapper.errors import ExpectationError, OptionError
from wrapper.generating import clues
from wrapper.generating.columns import PinnedColumn, labels_of, samples_of
from wrapper.generating.examples import ExamplePage, chosen_example, found_example, rivals_of, with_rules
from wrapper.generating.expressions import text_list
from wrapper.generating.generator import Generated, moved
from wrapper.generating.recognition import Recognition, recognise, told_apart
from wrapper.language import Action, Rule
from wrapper.language.files import parsed, read_rule_file
from wrapper.language.loader import compile_rules
from wrapper.language.syntax import RuleFile, quote
from wrapper.pipeline import Pipeline
from wrapper.sources.source import Markup

_COMMENT = re.compile(r"[ \t]*#.*")


class _Mend(NamedTuple):
    offset: int
    text: str
    said: str
    replaces: int = 0
    """How many characters."""
    is_doubtful: bool = False


def update_wrapper(path: Path, pages: Sequence[Markup], pipeline: Pipeline, target: Path | None = None) -> Generated:
    """The file's text, changed so that it reads these pages quietly too. The pipeline's choice is about the first.

    The text is to be saved at `target`, or else where the file is.
    """
    if pipeline.choice.columns or changes_reading(pipeline.rules):
        raise OptionError(f"an update keeps the wrapper's kind, header and columns; to change them, edit {path}")
    wrapper = _Wrapper(read_rule_file(path), pipeline)
    for at, page in enumerate(pages):
        wrapper.learn(page, is_chosen=at == 0 and pipeline.choice.names_a_table)
    warnings, remarks = ([one.said for one in wrapper.mends if one.is_doubtful == own] for own in (True, False))
    text = moved(wrapper.file, target or path)
    return Generated(text, warnings, remarks if wrapper.mends else [f"{path} is up to date"])


class _Wrapper:
    def __init__(self, file: RuleFile, asking: Pipeline) -> None:
        self.file, self._asking = file, asking
        self.mends: list[_Mend] = []

    def learn(self, page: Markup, *, is_chosen: bool) -> None:
        index = self._index_on(page, is_chosen)
        only = f"validity chosen-to-pin: when index == {index} accept validity not-chosen-to-pin: reject"
        example = found_example(page, with_rules(self._pipeline, only))
        if example is None:
            raise ExpectationError(f"table {index} of {page.name or 'the page'} has no records")
        matchings = example.wanted.shaped.matchings
        own = {one.rule: one for one in matchings if one.rule.file == self.file.name}
        self._apply([mend for matching in own.values() for mend in _column_mends(matching, self.file.text)])
        example = found_example(page, with_rules(self._pipeline, only)) or example
        self._apply(list(self._recognition_mends(example)))
        if self._rule.outcome == "expect one" and not self._takes(page, index):
            self._apply(list(self._rival_mends(example)))
        tables = self._pipeline.extract(page).tables
        if {table.index for table in tables} != {index}:
            raise ExpectationError(f"{self.file.name} was not changed: it would still misread {example.name}")

    @property
    def _pipeline(self) -> Pipeline:
        rules, asking = compile_rules(self.file), self._asking
        settings = rules.settings.changed(asking.settings.changes_from(asking.rules.settings))
        return replace(asking, rules=rules, settings=settings, choice=Choice(), keep_rejected=False)

    @property
    def _rule(self) -> Rule:
        for rule in expecting_rules(self._pipeline.rules):
            if rule.file == self.file.name:
                return rule
        raise OptionError(f"{self.file.name} is no wrapper: none of its rules expects a table")

    def _index_on(self, page: Markup, is_chosen: bool) -> int:
        name = self._rule.values(None)[0]
        if is_chosen:
            return chosen_example(page, replace(self._asking, settings=self._pipeline.settings)).plan.index
        if example := found_example(page, self._pipeline):
            return example.plan.index
        raise ExpectationError(f"no table of {page.name or 'the page'} is surely {name}; choose it with --table")

    def _takes(self, page: Markup, index: int) -> bool:
        example = found_example(page, self._pipeline)
        return example is not None and example.plan.index == index

    def _apply(self, mends: list[_Mend]) -> None:
        text = self.file.text
        for mend in sorted(mends, key=lambda mend: mend.offset)[::-1]:
            text = text[: mend.offset] + mend.text + text[mend.offset + mend.replaces :]
        self.file = RuleFile(self.file.name, text)
        self.mends += [mend for mend in mends if mend.said]

    def _recognition_mends(self, example: ExamplePage) -> Iterator[_Mend]:
        """A test that fails gets the page's own test of that sort as an alternative."""
        plan, rule = example.plan, self._rule
        labels = [label for part in example.parts[:1] for label in labels_of(part, plan.evidence.settings)]
        now = recognise(plan, clues.titles_of(plan), labels, is_sheet=False)
        fresh = {"sign": list(map(now.spelled_out, now.signs)), "hint": list(map(now.spelled_out, now.hints))}
        if not rule.holds(plan.evidence, None):
            titled = f"title_share({text_list(now.titles)}) == 1" if now.titles else now.ways_in[0]
            test = " and ".join([titled, *fresh["sign"][:1]])
            yield _Mend(self._end_of_condition(rule), f"\n        or {test}", f"the table may also pass: {test}")
        for action in rule.actions[1:]:
            if not action.arguments[0].evaluate(plan.evidence, None):
                yield from _test_mends(action, [test for test in fresh[action.keywords] if test not in self.file.text])

    def _end_of_condition(self, rule: Rule) -> int:
        own = (one for one in parsed(self.file)[0] if (one.keyword, one.name.value) == (rule.stage, rule.name))
        return next(statement.value.end for statement in own if statement.value)

    def _rival_mends(self, example: ExamplePage) -> Iterator[_Mend]:
        rivals, end = rivals_of(example, self._pipeline), _end_of_line(self.file.text, self._rule.actions[-1])
        told = told_apart(Recognition(clues.titles_of(example.plan), (), "", (), (), ()), [example.plan], rivals)
        for test in (*told.signs, *told.required):
            yield _Mend(end, f"\n    hint {test}", f"it is told from another table by: {test}")


def _test_mends(action: Action, fresh: list[str]) -> Iterator[_Mend]:
    old, clause = action.arguments[0].source, action.clause
    if test := next((test for test in fresh if _sort_of(test) == _sort_of(old)), None):
        said = f"the sign on line {action.line} may also be: {test}" if action.keywords == "sign" else ""
        yield _Mend(clause.end, f" or {test}", said)
    elif action.keywords == "sign":
        yield _Mend(clause.start, "hint", f"the sign on line {action.line} no longer holds, and is now a hint", 4)


def _sort_of(test: str) -> str:
    """Its function, and for a selector whether it is an id or a class."""
    function, _, argument = test.partition("(")
    return function + (argument[:2] if function in ("matches", "inside") else "")


def _column_mends(matching: Matching, text: str) -> Iterator[_Mend]:
    for at, line in enumerate(matching.lines):
        nodes = line.action.clause.arguments
        if title := matching.changed_title(at):
            yield _Mend(nodes[0].end, f" or {quote(title)}", f"the column '{line.name}' may also be titled '{title}'")
        elif not matching.places[at] and not line.is_optional and line.verb == "keep":
            how = f"; {advice(matching, at)}" if matching.guesses(at) else ""
            end = nodes[0 if line.new_title is None else 1].end
            yield _Mend(end, " optional", f"the column '{line.name}' is gone, and is now optional{how}", 0, True)
    keywords = {action.keywords for action in matching.rule.actions}
    if any(line.verb == "keep" for line in matching.lines) and not keywords & {"keep others", "drop others"}:
        end = _end_of_line(text, matching.rule.actions[-1])
        for new in (matching.columns[at] for at in matching.unnamed):
            if new.written not in matching.made:
                written = PinnedColumn([new.written], samples_of(new), is_optional=True).line()
                yield _Mend(end, f"\n    {written}", f"the column '{new.written}' is new, and is kept")


def _end_of_line(text: str, action: Action) -> int:
    """Past a comment, which is about this line and not the one that is put after it."""
    comment = _COMMENT.match(text, action.clause.end)
    return comment.end() if comment else action.clause.end
