"""Write a wrapper: a rule file that finds one table again on later pages, and gives it with the same columns."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from wrapper.authoring import generated_rules
from wrapper.authoring.generated_expressions import setting_literal
from wrapper.authoring.generated_parts import column_rules, presence_tests
from wrapper.authoring.recognition import Example, find_again, recognise
from wrapper.authoring.recognition_clues import FIRST_CELL, titles_of
from wrapper.bundled import RULE_SETS
from wrapper.choosing import Choice
from wrapper.deciding import Case
from wrapper.errors import ExpectationError, OptionError, listed
from wrapper.facts.content import folded
from wrapper.language import RuleSet
from wrapper.language.grammar import parse
from wrapper.language.syntax import RuleFile, quote
from wrapper.pipeline import Pipeline
from wrapper.reading.source import Markup
from wrapper.settings import DEFAULTS
from wrapper.shaping import shape_table
from wrapper.table import Table

_LONGEST_NAME = 60


@dataclass(frozen=True)
class Generated:
    text: str
    warnings: list[str]


def generate_wrapper(pages: Sequence[Markup], pipeline: Pipeline, target: Path | None = None) -> Generated:
    """The wrapper for the table that `pipeline` chooses on the first page, tried out on every page."""
    first = _choose(pages[0], pipeline)
    case, parts = first.case, shape_table(first.case, pipeline.shape)
    chosen = pipeline.choice.tables(parts, first.cases)
    titles = _titles(case, chosen)
    examples = [first, *(_locate(page, case, titles, pipeline) for page in pages[1:])]

    title_source = generated_rules.find_title_source(case)
    label = {generated_rules.PAGE_TITLE: None, "title_row": FIRST_CELL}.get(title_source or "", title_source)
    recognition = recognise(examples, titles, label, presence_tests(case, chosen, parts, titles))
    paragraphs = [
        *_opening(case, pipeline, target),
        *generated_rules.recognition_rules(recognition, _name(case, chosen[0])),
        *generated_rules.layout_rules(case, recognition.titles, title_source),
    ]
    unarranged = _with_rules(pipeline, "\n\n".join(paragraphs))
    paragraphs += column_rules(case, chosen, [parts, *(unarranged.extract(page).tables for page in pages[1:])])
    text = "\n\n".join(paragraphs) + "\n"

    warnings = [warning for example in examples for warning in example.case.facts.page.warnings]
    if recognition.needs_rows:
        warnings.append("only its rows tell the table from another, so the wrapper loses it if they all change")
    if not recognition.titles:
        warnings.append("the table has no column titles, so the wrapper cannot tell if its columns change places")
    _try_out(_with_rules(pipeline, text), pages, examples, chosen)
    return Generated(text, warnings)


def _choose(page: Markup, pipeline: Pipeline) -> Example:
    cases = pipeline.decide(pipeline.read(page))
    candidates = pipeline.choice.cases(cases)
    if len(candidates) != 1:
        tables = [table for case in candidates if case.kept for table in shape_table(case, pipeline.shape)]
        numbers = sorted({table.index for table in pipeline.choice.tables(tables, cases)})
        if len(numbers) != 1:
            among = (
                f"choose one of {', '.join(map(str, numbers))}" if numbers else "no data table was found; choose one"
            )
            raise OptionError(f"a wrapper is for one table: {among} with --table")
        candidates = [cases[numbers[0] - 1]]
    return _accepted(Example(candidates[0], cases), page, pipeline)


def _locate(page: Markup, model: Case, titles: list[str], pipeline: Pipeline) -> Example:
    cases = pipeline.decide(pipeline.read(page))
    found = find_again(model, titles, cases)
    name = page.name or "the page"
    if not found:
        raise ExpectationError(f"{name} has no table like table {model.facts.index} of the first page")
    if len(found) > 1:
        numbers = ", ".join(str(case.facts.index) for case in found)
        raise ExpectationError(
            f"tables {numbers} of {name} are equally like table {model.facts.index} of the first page"
        )
    return _accepted(Example(found[0], cases), page, pipeline)


def _accepted(example: Example, page: Markup, pipeline: Pipeline) -> Example:
    """A table that the user points at holds data, whatever the rules made of it."""
    if example.case.kept:
        return example
    index = example.case.facts.index
    accepting = _with_rules(pipeline, f"validity chosen-to-pin: when index == {index} accept")
    cases = accepting.decide(accepting.read(page))
    if not cases[index - 1].kept:
        raise ExpectationError(
            f"table {index} of {page.name or 'the page'} cannot be pinned: {cases[index - 1].rejection}"
        )
    return Example(cases[index - 1], cases)


def _titles(case: Case, chosen: list[Table]) -> list[str]:
    if case.facts.kind != "vertical":
        return titles_of(case)
    wanted = {folded(level) for table in chosen for path in table.column_paths for level in path}
    return [title for title in titles_of(case) if folded(title) in wanted]


def _name(case: Case, table: Table) -> str:
    name = f"the table '{case.title}'" if case.title else ""
    return name if 0 < len(name) <= _LONGEST_NAME else f"the table with {listed(table.columns[:3])}"


def _opening(case: Case, pipeline: Pipeline, target: Path | None) -> Iterator[str]:
    source = quote(Path(case.facts.page.name or "standard input").name)
    shape = f" --shape {pipeline.shape}" * (pipeline.shape != "flat")
    yield (
        f"# A wrapper for one table, generated from {source}. Edit it freely.\n"
        f"# Use it with: wrapper extract PAGE --rules THIS-FILE{shape}\n"
        f"extends {quote(_parent(pipeline.rules, target))}"
    )
    used, inherited = vars(pipeline.settings), vars(pipeline.rules.settings)
    changed = {name: used[name] for name in DEFAULTS if used[name] != inherited[name]}
    if changed.get("model"):
        changed["model"] = _relative(Path(changed["model"]), target)
    if changed:
        yield "\n".join(f"set {name} = {setting_literal(value)}" for name, value in changed.items())


def _parent(rules: RuleSet, target: Path | None) -> str:
    path = Path(next(layer for layer in reversed(rules.layers) if layer)[0].file.name)
    if name := next((name for name, bundled in RULE_SETS.items() if bundled == path), None):
        return name
    relative = _relative(path, target)
    return f"./{relative}" if relative in RULE_SETS else relative


def _relative(path: Path, target: Path | None) -> str:
    return Path(os.path.relpath(path, target.parent if target else None)).as_posix()


def _with_rules(pipeline: Pipeline, text: str) -> Pipeline:
    """The pipeline with a further rule file, and no choice of tables but that file's."""
    statements, mistakes = parse(RuleFile("the wrapper", text))
    rules = RuleSet([*pipeline.rules.layers, statements], mistakes)
    return replace(pipeline, rules=rules, choice=Choice(), keep_rejected=False)


def _try_out(wrapper: Pipeline, pages: Sequence[Markup], examples: list[Example], chosen: list[Table]) -> None:
    for page, example in zip(pages, examples, strict=True):
        tables = wrapper.extract(page).tables
        if {table.index for table in tables} != {example.case.facts.index} or (
            example is examples[0] and _outline(tables) != _outline(chosen)
        ):
            raise ExpectationError(f"no wrapper was written: it would misread {page.name or 'the page'}")


def _outline(tables: list[Table]) -> list[tuple[int, int]]:
    return [(table.part, len(table.rows)) for table in tables]
