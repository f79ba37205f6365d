"""Write a wrapper: a rule file that finds one table again on later pages, and gives it with the same columns."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from wrapper.bundled import RULE_SETS
from wrapper.choosing import Choice, Extraction, PageDoubt
from wrapper.deciding import Plan
from wrapper.errors import ExpectationError, OptionError, listed
from wrapper.finding import Finding
from wrapper.generating import paragraphs
from wrapper.generating.clues import FIRST_CELL, titles_of
from wrapper.generating.expressions import setting_literal
from wrapper.generating.parts import column_rules, presence_tests
from wrapper.generating.recognition import ExamplePage, find_again, recognise
from wrapper.language import RuleSet
from wrapper.language.grammar import parse
from wrapper.language.syntax import RuleFile, quote
from wrapper.model.taxonomy import BLOCK_MARKUPS
from wrapper.model.text import folded
from wrapper.pipeline import Pipeline
from wrapper.settings import DEFAULTS
from wrapper.sources.source import Markup
from wrapper.table import Table

_LONGEST_NAME = 60


@dataclass(frozen=True)
class Generated:
    text: str
    warnings: list[str]
    doubts: list[PageDoubt]
    """About the reading that the wrapper pins."""


def generate_wrapper(pages: Sequence[Markup], pipeline: Pipeline, target: Path | None = None) -> Generated:
    """The wrapper for the table that `pipeline` chooses on the first page, tried out on every page."""
    first, findings = _choose(pages[0], pipeline)
    if first.plan.facts.markup in BLOCK_MARKUPS and not pipeline.settings.blocks:  # on any page, whatever else it has
        return generate_wrapper(pages, replace(pipeline, settings=replace(pipeline.settings, blocks=True)), target)
    plan, parts = first.plan, list(findings[first.plan.index - 1].tables())
    chosen = pipeline.choice.tables(parts, [one.plan.rejection for one in findings])
    titles = _titles(plan, chosen)
    examples = [first, *(_locate(page, plan, titles, pipeline) for page in pages[1:])]

    title_source = paragraphs.find_title_source(plan)
    label = {paragraphs.PAGE_TITLE: None, "title_row": FIRST_CELL}.get(title_source or "", title_source)
    recognition = recognise(examples, titles, label, presence_tests(plan, chosen, parts, titles))
    written = [
        *_opening(pages[0], pipeline, target),
        *paragraphs.recognition_rules(recognition, _name(plan, chosen[0])),
        *paragraphs.layout_rules(plan, recognition.titles, title_source),
    ]
    unarranged = _with_rules(pipeline, "\n\n".join(written))
    written += column_rules(plan, chosen, [parts, *(unarranged.extract(page).tables for page in pages[1:])])
    text = "\n\n".join(written) + "\n"

    warnings = [warning for example in examples for warning in example.warnings]
    if recognition.needs_rows:
        warnings.append("only its rows tell the table from another, so the wrapper loses it if they all change")
    if not recognition.titles:
        warnings.append("the table has no column titles, so the wrapper cannot tell if its columns change places")
    _try_out(_with_rules(pipeline, text), pages, examples, chosen)
    return Generated(text, warnings, Extraction(chosen, [], [], plan.doubts).all_doubts)


def _examine(markup: Markup, pipeline: Pipeline) -> tuple[list[Finding], Callable[[Plan], ExamplePage]]:
    """The page's findings, and a way to say which of its tables is wanted."""
    page = pipeline.read(markup)
    findings = pipeline.examine(page)
    plans = [finding.plan for finding in findings]
    return findings, partial(ExamplePage, plans=plans, name=page.name or "the page", warnings=page.warnings)


def _choose(page: Markup, pipeline: Pipeline) -> tuple[ExamplePage, list[Finding]]:
    findings, example = _examine(page, pipeline)
    candidates = pipeline.choice.findings(findings)
    if len(candidates) != 1:
        tables = [table for finding in candidates if finding.plan.kept for table in finding.tables()]
        numbers = sorted(
            {table.index for table in pipeline.choice.tables(tables, [one.plan.rejection for one in findings])}
        )
        if len(numbers) != 1:
            among = (
                f"choose one of {', '.join(map(str, numbers))}" if numbers else "no data table was found; choose one"
            )
            raise OptionError(f"a wrapper is for one table: {among} with --table")
        candidates = [findings[numbers[0] - 1]]
    plan = candidates[0].plan
    return (example(plan), findings) if plan.kept else _accept(plan.index, page, pipeline)


def _locate(page: Markup, model: Plan, titles: list[str], pipeline: Pipeline) -> ExamplePage:
    findings, example = _examine(page, pipeline)
    found = find_again(model, titles, [finding.plan for finding in findings])
    name = page.name or "the page"
    if not found:
        raise ExpectationError(f"{name} has no table like table {model.index} of the first page")
    if len(found) > 1:
        numbers = ", ".join(str(plan.index) for plan in found)
        raise ExpectationError(f"tables {numbers} of {name} are equally like table {model.index} of the first page")
    return example(found[0]) if found[0].kept else _accept(found[0].index, page, pipeline)[0]


def _accept(index: int, page: Markup, pipeline: Pipeline) -> tuple[ExamplePage, list[Finding]]:
    """A table that the user points at holds data, whatever the rules made of it."""
    findings, example = _examine(page, _with_rules(pipeline, f"validity chosen-to-pin: when index == {index} accept"))
    plan = findings[index - 1].plan
    if not plan.kept:
        raise ExpectationError(f"table {index} of {page.name or 'the page'} cannot be pinned: {plan.rejection}")
    return example(plan), findings


def _titles(plan: Plan, chosen: list[Table]) -> list[str]:
    if plan.kind != "vertical":
        return titles_of(plan)
    wanted = {folded(level) for table in chosen for path in table.column_paths for level in path}
    return [title for title in titles_of(plan) if folded(title) in wanted]


def _name(plan: Plan, table: Table) -> str:
    name = f"the table '{plan.title}'" if plan.title else ""
    return name if 0 < len(name) <= _LONGEST_NAME else f"the table with {listed(table.columns[:3])}"


def _opening(page: Markup, pipeline: Pipeline, target: Path | None) -> Iterator[str]:
    source = quote(Path(page.name or "standard input").name)
    shape = f" --shape {pipeline.shape}" if pipeline.shape != "flat" else ""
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
    path = Path(rules.files[-1])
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


def _try_out(wrapper: Pipeline, pages: Sequence[Markup], examples: list[ExamplePage], chosen: list[Table]) -> None:
    for page, example in zip(pages, examples, strict=True):
        tables = wrapper.extract(page).tables
        if {table.index for table in tables} != {example.plan.index} or (
            example is examples[0] and _outline(tables) != _outline(chosen)
        ):
            raise ExpectationError(f"no wrapper was written: it would misread {page.name or 'the page'}")


def _outline(tables: list[Table]) -> list[tuple[int, int]]:
    return [(table.part, len(table.rows)) for table in tables]
