"""Find the wanted table on an example page: where the user points, or with a wrapper."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wrapper.choosing import Choice
from wrapper.choosing.planned import Planned
from wrapper.deciding.picking import Candidacy
from wrapper.deciding.plan import Plan
from wrapper.errors import ExpectationError, OptionError
from wrapper.pipeline import Pipeline
from wrapper.sources.source import Markup
from wrapper.table import Table


@dataclass(frozen=True)
class ExamplePage:
    """A page, and on it the table that is wanted."""

    page: Markup
    wanted: Planned
    warnings: Sequence[str]

    @property
    def name(self) -> str:
        return self.page.name or "the page"

    @property
    def plan(self) -> Plan:
        return self.wanted.plan

    @property
    def parts(self) -> list[Table]:
        return list(self.wanted.shape())


def with_rules(pipeline: Pipeline, text: str) -> Pipeline:
    """The pipeline with further rules, and no choice of tables but theirs."""
    name = f"the wrapper {len(pipeline.rules.layers)}"
    return replace(pipeline, rules=pipeline.rules.extended(name, text), choice=Choice(), keep_rejected=False)


def chosen_example(markup: Markup, pipeline: Pipeline) -> ExamplePage:
    """Return the page with the one table that the pipeline's choice names, or with its only data table."""
    page = pipeline.read(markup)
    examined = pipeline.examine(page)
    candidates = pipeline.choice.among(examined)
    if len(candidates) != 1:
        tables = [table for planned in candidates if planned.plan.kept for table in planned.shape()]
        rejections = [planned.plan.rejection for planned in examined]
        numbers = sorted({table.index for table in pipeline.choice.tables(tables, rejections)})
        if len(numbers) != 1:
            listed = ", ".join(map(str, numbers))
            among = f"choose one of {listed}" if numbers else "no data table was found; choose one"
            raise OptionError(f"a wrapper is for one table: {among} with --table")
        candidates = [examined[numbers[0] - 1]]
    example = ExamplePage(markup, candidates[0], page.warnings)
    return example if example.plan.kept else reread(example, pipeline)


def reread(example: ExamplePage, pipeline: Pipeline, kind: str = "") -> ExamplePage:
    """Read the example again with a rule that accepts its table, since one that the user points at holds data."""
    when = f"when index == {example.plan.index}"
    rules = f"validity chosen-to-pin: {when} accept" + (f" kind chosen-to-pin: {when} use {kind}" if kind else "")
    accepting = with_rules(pipeline, rules)
    wanted = accepting.examine(accepting.read(example.page))[example.plan.index - 1]
    if not wanted.plan.kept:
        raise ExpectationError(f"table {wanted.plan.index} of {example.name} cannot be pinned: {wanted.plan.rejection}")
    return replace(example, wanted=wanted)


def found_example(markup: Markup, wrapper: Pipeline) -> ExamplePage | None:
    """Return the page with the table that the wrapper takes, even if it lacks a column, or None unless it takes one."""
    page = wrapper.read(markup)
    kept = [planned for planned in wrapper.examine(page) if planned.plan.kept]
    return ExamplePage(markup, kept[0], page.warnings) if len(kept) == 1 else None


def likeliest_example(markup: Markup, wrapper: Pipeline) -> ExamplePage | None:
    """Return the page with its one best candidate, or None."""
    # The user has said that the page holds the table, so a match of most of its titles is enough.
    page = wrapper.read(markup)
    examined = wrapper.examine(page)
    ranks = {one: one.candidacy.rank for one in examined if one.candidacy and _could_pass(one.candidacy, 2)}
    highest = max(ranks.values(), default=None)
    best = [planned for planned, rank in ranks.items() if rank == highest]
    return ExamplePage(markup, best[0], page.warnings) if len(best) == 1 else None


def rivals_of(example: ExamplePage, wrapper: Pipeline) -> list[Plan]:
    """Return the page's other tables with the wanted columns, any of which may one day have the most signs."""
    return [
        one.plan
        for one in wrapper.examine(wrapper.read(example.page))
        if one.plan.index != example.plan.index
        and (one.candidacy and not one.candidacy.failure and _could_pass(one.candidacy, 0))
    ]


def _could_pass(candidacy: Candidacy, titles: int) -> bool:
    return not candidacy.objection or (candidacy.facts.column_share >= 0.5 and candidacy.facts.same_titles >= titles)
