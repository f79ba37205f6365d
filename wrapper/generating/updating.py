"""Bring a wrapper up to date with a page. Nothing is deleted from its file, so the user's edits and comments stay."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from wrapper.choosing import Choice
from wrapper.choosing.expectations import expecting_rules
from wrapper.choosing.repairs import changes_reading
from wrapper.deciding.matching import Matching, advice
from wrapper.errors import ExpectationError, OptionError
from wrapper.generating import clues
from wrapper.generating.columns import PinnedColumn, labels_of, samples_of
from wrapper.generating.examples import ExamplePage, chosen_example, found_example, rivals_of, with_rules
from wrapper.generating.expressions import text_list
from wrapper.generating.fields.given import GivenExamples
from wrapper.generating.fields.teaching import Teacher
from wrapper.generating.fields.updating import field_patches, part_patches, record_patches
from wrapper.generating.fields.writing import JOINING, adding_line, has_value
from wrapper.generating.generator import Generated, moved
from wrapper.generating.recognition import Recognition, excluding_rivals, recognise
from wrapper.generating.writing import Patch, end_of_line
from wrapper.language import Action, Rule
from wrapper.language.files import parsed, read_rule_file
from wrapper.language.loader import compile_rules
from wrapper.language.syntax import RuleFile, quote
from wrapper.model.fields import FIELDS, Template
from wrapper.model.text import folded
from wrapper.pipeline import Pipeline
from wrapper.sources.source import Markup


def update_wrapper(
    path: Path,
    pages: Sequence[Markup],
    pipeline: Pipeline,
    target: Path | None = None,
    given: GivenExamples | None = None,
) -> Generated:
    """The file's text, changed so that it reads these pages quietly too. The pipeline's choice is about the first.

    The text is to be saved at `target`, or else where the file is.
    """
    if pipeline.choice.columns or changes_reading(pipeline.rules):
        raise OptionError(f"an update keeps the wrapper's kind, header and columns; to change them, edit {path}")
    wrapper = _Wrapper(read_rule_file(path), pipeline)
    if given:
        wrapper.learn_fields(pages, given)
    if wrapper.pins_table:
        for at, page in enumerate(pages):
            wrapper.learn(page, is_chosen=at == 0 and pipeline.choice.names_a_table)
    elif not given:
        raise OptionError(f"{path} gives fields, and learns from their values; add --example NAME=VALUE")
    warnings = [one.message for one in wrapper.patches if one.is_doubtful]
    remarks = [one.message for one in wrapper.patches if not one.is_doubtful]
    text = moved(wrapper.file, target or path)
    return Generated(text, warnings, remarks if wrapper.patches else [f"{path} is up to date"])


class _Wrapper:
    def __init__(self, file: RuleFile, options: Pipeline) -> None:
        self.file, self._options = file, options
        self.patches: list[Patch] = []

    def learn(self, page: Markup, *, is_chosen: bool) -> None:
        index = self._index_on(page, is_chosen)
        only = f"validity chosen-to-pin: when index == {index} accept validity not-chosen-to-pin: reject"
        example = found_example(page, with_rules(self._pipeline, only))
        if example is None:
            raise ExpectationError(f"table {index} of {page.name or 'the page'} has no records")
        matchings = example.wanted.shaped.matchings
        own = {one.rule: one for one in matchings if one.rule.file == self.file.name}
        self._apply([patch for matching in own.values() for patch in _column_patches(matching, self.file.text)])
        example = found_example(page, with_rules(self._pipeline, only)) or example
        self._apply(list(self._recognition_patches(example)))
        if self._rule.outcome == "expect one" and not self._takes(page, index):
            self._apply(list(self._rival_patches(example)))
        tables = self._pipeline.extract(page).tables
        if {table.index for table in tables} != {index}:
            raise ExpectationError(f"{self.file.name} was not changed: it would still misread {example.name}")

    def learn_fields(self, pages: Sequence[Markup], given: GivenExamples) -> None:
        teacher = Teacher(list(map(self._pipeline.read, pages)), given, self._pipeline.rules)
        template = self._fields[1]
        given.check_filled(() if template.each else [folded(field.name) for field in template.fields])
        self._apply([*record_patches(*self._fields, teacher), *part_patches(*self._fields, teacher)])
        rule, template = self._fields
        if given.has_many > bool(template.each) or not (lesson := teacher.lesson(template)):
            raise ExpectationError(f"{self.file.name} was not changed: the examples are not records such as it reads")
        self._apply(list(field_patches(rule, template, teacher, lesson, self.file.text)))
        new = self._fields[1].fields[len(template.fields) :]
        if self.pins_table:
            edits = [one for one in self._own("edit") if one.name == JOINING]
            lines = "".join(f"\n    {adding_line(field)}" for field in new)
            self._apply([Patch(end_of_line(self.file.text, one.actions[-1]), lines, "") for one in edits])
            return
        for page in (page for page, records in zip(pages, given.pages, strict=True) if records):
            for expecting in [one for one in self._own("validity") if one.outcome == "expect one"]:
                self._apply(list(self._page_patches(expecting, page, given.names)))
            try:
                self._pipeline.extract(page)
            except ExpectationError as error:
                raise ExpectationError(f"{self.file.name} was not changed; give more of the fields: {error}") from error

    @property
    def pins_table(self) -> bool:
        return not self._own("fields") or any(one.name == JOINING for one in self._own("validity"))

    def _own(self, stage: str) -> list[Rule]:
        return [rule for rule in self._pipeline.rules.stages[stage] if rule.file == self.file.name]

    @property
    def _fields(self) -> tuple[Rule, Template]:
        for rule in self._own("fields"):
            return rule, self._pipeline.rules.templates[rule.name]
        raise OptionError(f"{self.file.name} has no fields; generate it anew, with --table and --example")

    def _page_patches(self, rule: Rule, page: Markup, names: Sequence[str]) -> Iterator[Patch]:
        """Yield patches that turn the signs which a page lacks into hints, and add a hint if no test holds."""
        pipeline = self._pipeline
        plans = (planned.plan for planned in pipeline.examine(pipeline.read(page)))
        evidence = next(plan.evidence for plan in plans if plan.facts.markup.startswith(FIELDS))
        failed = [action for action in rule.actions[1:] if not action.arguments[0].evaluate(evidence, None)]
        yield from (patch for action in failed for patch in _test_patches(action, []))
        if len(failed) == len(rule.actions) - 1:
            yield Patch(end_of_line(self.file.text, rule.actions[-1]), f"\n    hint {has_value(names[0])}", "")

    @property
    def _pipeline(self) -> Pipeline:
        rules, options = compile_rules(self.file), self._options
        settings = rules.settings.changed(options.settings.changes_from(options.rules.settings))
        return replace(options, rules=rules, settings=settings, choice=Choice(), keep_rejected=False)

    @property
    def _rule(self) -> Rule:
        for rule in expecting_rules(self._pipeline.rules):
            if rule.file == self.file.name:
                return rule
        raise OptionError(f"{self.file.name} is no wrapper: none of its rules expects a table")

    def _index_on(self, page: Markup, is_chosen: bool) -> int:
        name = self._rule.values(None)[0]
        if is_chosen:
            return chosen_example(page, replace(self._options, settings=self._pipeline.settings)).plan.index
        if example := found_example(page, self._pipeline):
            return example.plan.index
        raise ExpectationError(f"no table of {page.name or 'the page'} is surely {name}; choose it with --table")

    def _takes(self, page: Markup, index: int) -> bool:
        example = found_example(page, self._pipeline)
        return example is not None and example.plan.index == index

    def _apply(self, patches: list[Patch]) -> None:
        text = self.file.text
        for patch in sorted(patches, key=lambda patch: patch.offset)[::-1]:
            text = text[: patch.offset] + patch.text + text[patch.offset + patch.replaces :]
        self.file = RuleFile(self.file.name, text)
        self.patches += [patch for patch in patches if patch.message]

    def _recognition_patches(self, example: ExamplePage) -> Iterator[Patch]:
        """Yield patches that give each failing test an alternative of the same kind from this page."""
        plan, rule = example.plan, self._rule
        labels = [label for part in example.parts[:1] for label in labels_of(part, plan.evidence.settings)]
        now = recognise(plan, clues.titles_of(plan), labels, is_sheet=False)
        fresh = {"sign": list(map(now.spelled_out, now.signs)), "hint": list(map(now.spelled_out, now.hints))}
        if not rule.holds(plan.evidence, None):
            titled = f"title_share({text_list(now.titles)}) == 1" if now.titles else now.entry_tests[0]
            test = " and ".join([titled, *fresh["sign"][:1]])
            yield Patch(self._end_of_condition(rule), f"\n        or {test}", f"the table may also pass: {test}")
        for action in rule.actions[1:]:
            if not action.arguments[0].evaluate(plan.evidence, None):
                unused = [test for test in fresh[action.keywords] if test not in self.file.text]
                yield from _test_patches(action, unused)

    def _end_of_condition(self, rule: Rule) -> int:
        own = (one for one in parsed(self.file)[0] if (one.keyword, one.name.value) == (rule.stage, rule.name))
        return next(statement.value.end for statement in own if statement.value)

    def _rival_patches(self, example: ExamplePage) -> Iterator[Patch]:
        rivals, end = rivals_of(example, self._pipeline), end_of_line(self.file.text, self._rule.actions[-1])
        told = excluding_rivals(Recognition(clues.titles_of(example.plan), (), "", (), (), ()), [example.plan], rivals)
        for test in (*told.signs, *told.required):
            yield Patch(end, f"\n    hint {test}", f"it is told from another table by: {test}")


def _test_patches(action: Action, fresh: list[str]) -> Iterator[Patch]:
    old, clause = action.arguments[0].source, action.clause
    if test := next((test for test in fresh if _kind_of_test(test) == _kind_of_test(old)), None):
        message = f"the sign on line {action.line} may also be: {test}" if action.keywords == "sign" else ""
        yield Patch(clause.end, f" or {test}", message)
    elif action.keywords == "sign":
        yield Patch(clause.start, "hint", f"the sign on line {action.line} no longer holds, and is now a hint", 4)


def _kind_of_test(test: str) -> str:
    """Return a test's function, and for a selector whether it is an id or a class."""
    function, _, argument = test.partition("(")
    return function + (argument[:2] if function in ("matches", "inside") else "")


def _column_patches(matching: Matching, text: str) -> Iterator[Patch]:
    for at, line in enumerate(matching.lines):
        nodes = line.action.clause.arguments
        if title := matching.changed_title(at):
            yield Patch(nodes[0].end, f" or {quote(title)}", f"the column '{line.name}' may also be titled '{title}'")
        elif not matching.places[at] and not line.is_optional and line.verb == "keep":
            how = f"; {advice(matching, at)}" if matching.guesses(at) else ""
            end = nodes[0 if line.new_title is None else 1].end
            yield Patch(
                end, " optional", f"the column '{line.name}' is gone, and is now optional{how}", is_doubtful=True
            )
    keywords = {action.keywords for action in matching.rule.actions}
    if any(line.verb == "keep" for line in matching.lines) and not keywords & {"keep others", "drop others"}:
        end = end_of_line(text, matching.rule.actions[-1])
        for new in (matching.columns[at] for at in matching.unnamed):
            if new.written not in matching.made:
                written = PinnedColumn([new.written], samples_of(new), is_optional=True).line()
                yield Patch(end, f"\n    {written}", f"the column '{new.written}' is new, and is kept")
