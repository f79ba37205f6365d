"""A wrapper while it is written. It begins with what the first page shows, and learns from the others."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from wrapper.choosing.repairs import without_repairs
from wrapper.deciding.matching import changed_titles
from wrapper.deciding.plan import Plan
from wrapper.errors import ExpectationError, listed
from wrapper.generating import clues
from wrapper.generating.clues import is_pinned_as, titles_of
from wrapper.generating.columns import columns_of, labels_of, learn, part_rules, presence_tests
from wrapper.generating.examples import ExamplePage, likeliest_example, rivals_of, with_rules
from wrapper.generating.expressions import compiled, compiled_text, resembles, text_list
from wrapper.generating.recognition import (
    TITLES,
    Recognition,
    excluding_lookalikes,
    excluding_rivals,
    recognise,
    with_common_signs,
)
from wrapper.generating.writing import pinning_rules, rule
from wrapper.language import RuleSet
from wrapper.language.syntax import quote
from wrapper.model.draft import is_generated_title
from wrapper.model.text import folded
from wrapper.pipeline import Pipeline
from wrapper.sources.source import Markup
from wrapper.table import Table

_LONGEST_NAME = 60
_MOST_NAMES = 40
_TITLE_SOURCES = (*clues.OWN_LABELS[:2], "title_row", *clues.OWN_LABELS[2:], *clues.NEARBY_LABELS, "page_title")


class WrapperDraft:
    def __init__(
        self, first: ExamplePage, pipeline: Pipeline, *, keep_new: bool, is_counts: bool, has_fields: bool
    ) -> None:
        """Start from the first page. With `is_counts` the row labels serve as titles, so a sign requires them all."""
        plan, parts, settings = first.plan, first.parts, pipeline.settings
        self.base = replace(pipeline, rules=without_repairs(pipeline.rules))
        narrowed = {table.part: table for table in pipeline.choice.tables(parts)}
        self.chosen = [part for part in parts if part.part in narrowed]
        self._examples, self._plan = [first], plan
        self._has_all_columns, self._has_all_parts = not pipeline.choice.columns, self.chosen == parts
        self._others = ["keep others"] if keep_new else [] if self._has_all_columns else ["drop others"]
        self._is_sheet = is_sheet = is_pinned_as("optional_columns", plan, pipeline.rules)
        titles, labels = _titles(plan, self.chosen), labels_of(self.chosen[0], settings)
        self._is_of_one_thing = is_sheet or has_fields
        self.recognition = recognise(plan, titles, labels, is_sheet=self._is_of_one_thing)
        if is_counts and (names := [row[0] for row in self.chosen[0].rows if plan.facts.title_share((row[0],))]):
            signs = [*self.recognition.signs, f"title_share({text_list(names[:_MOST_NAMES])}) == 1"]
            self.recognition = replace(self.recognition, signs=signs)
        if not is_sheet or not self._has_all_parts:
            self.recognition = replace(self.recognition, required=presence_tests(plan, self.chosen, parts, titles))
        self._part_rules = list(part_rules(plan, self.chosen, parts))
        self._columns = {
            name: columns_of(narrowed[part.part], settings, labels, are_optional=is_sheet)
            for name, _, part in self._part_rules
        }
        self._details = _details_titles(plan, self.chosen)
        parts_share_rule = len(self.chosen) > len(self._part_rules)
        for column in chain.from_iterable(self._columns.values()):
            if parts_share_rule and is_generated_title(column.titles[0]):  # they may hold unlike values there
                column.samples = None
            if column.titles[0] in self._details:  # prose is like no sample, and may be missing
                column.samples, column.is_optional = None, True

    def paragraphs(self, fields: Sequence[str] = ()) -> Iterator[str]:
        """Yield its rules. `fields` are the columns that other rules add."""
        yield from _recognition_rules(self.recognition, _description(self._plan, self.chosen[0]))
        yield from _layout_rules(self._plan, self.recognition.titles, self.base.rules)
        titles = (column.titles[0] for own in self._columns.values() for column in own if column.samples is not None)
        if not self._has_all_columns and self._plan.kind != "vertical" and any(map(is_generated_title, titles)):
            yield from _place_rules(self._plan)
        for at, (name, tests, _) in enumerate(self._part_rules):
            lines = [f"keep {quote(field)}" for field in fields]
            lines += [column.line(self.recognition.labels) for column in self._columns[name]]
            yield _column_rule(name, tests, [*lines, *self._others], is_first=at == 0)
        if not self._has_all_parts:
            yield rule("columns other-parts", [], "skip")

    def learn_from(self, pages: Sequence[Markup]) -> Iterator[str]:
        """Learn further titles and columns from more pages, and which columns and signs come and go. Yield warnings."""
        wrapper = self._wrapper() if pages else self.base
        for number, page in enumerate(pages, 2):
            example = likeliest_example(page, wrapper)
            if not example or not example.wanted.candidacy:
                name = page.name or f"page {number}"
                yield f"{name} is not used: no table of it is surely table {self._plan.index} of the first page"
                continue
            yield from example.warnings
            for matching in example.wanted.candidacy.matchings:
                yield from (f"{example.name}: {change}" for change in changed_titles(matching))
                if columns := self._columns.get(matching.rule.name):
                    learn(columns, matching, len(self._examples), takes_new=self._has_all_columns)
            self._examples.append(example)
        if len(self._examples) > 1:
            columns = list(chain.from_iterable(self._columns.values()))
            # Where some attributes of a sheet come and go, it is chance that the examples all have the others.
            is_loose = self._is_sheet and any(len(column.pages) < len(self._examples) for column in columns)
            for column in columns:
                is_missing = is_loose or len(column.pages) < len(self._examples)
                column.is_optional = is_missing or column.titles[0] in self._details
            self.recognition = with_common_signs(self.recognition, [example.plan for example in self._examples])

    def rule_out_rivals(self) -> None:
        wrapper = self._wrapper()
        rivals = [rival for example in self._examples for rival in rivals_of(example, wrapper)]
        plans = [example.plan for example in self._examples]
        self.recognition = excluding_rivals(self.recognition, plans, rivals)
        if not self._is_of_one_thing:  # the next page describes another thing, and so shares no value
            self.recognition = excluding_lookalikes(self.recognition, plans)

    def try_out(self) -> None:
        wrapper = self._wrapper()
        for example in self._examples:
            try:
                tables = wrapper.extract(example.page).tables
            except ExpectationError:
                tables = []
            is_alike = example is not self._examples[0] or _part_sizes(tables) == _part_sizes(self.chosen)
            if {table.index for table in tables} != {example.plan.index} or not is_alike:
                raise ExpectationError(f"no wrapper was written: it would misread {example.name}")

    def _wrapper(self) -> Pipeline:
        return with_rules(self.base, "\n\n".join(self.paragraphs()))


def _titles(plan: Plan, chosen: list[Table]) -> list[str]:
    if plan.kind != "vertical":
        return titles_of(plan)
    wanted = {folded(level) for table in chosen for path in table.column_paths for level in path}
    return [title for title in titles_of(plan) if folded(title) in wanted]


def _details_titles(plan: Plan, chosen: list[Table]) -> set[str]:
    """Return the titles of the columns that hold the lines below records."""
    rows = {row.number for row in plan.evidence.rows_of("detail")}
    columns = (one for table in (chosen if rows else ()) for one in zip(table.columns, *table.cells, strict=True))
    return {title for title, *cells in columns if any(cell.row in rows for cell in cells)}


def _description(plan: Plan, table: Table) -> str:
    name = f"the table '{plan.title}'" if plan.title else ""
    return name if 0 < len(name) <= _LONGEST_NAME else f"the table with {listed(table.columns[:3])}"


def _part_sizes(tables: list[Table]) -> list[tuple[int, int]]:
    return [(table.part, len(table.rows)) for table in tables]


def _recognition_rules(recognition: Recognition, what: str) -> Iterator[str]:
    if defines := recognition.defines:
        yield "\n".join(f"define {name} = {value}" for name, value in defines.items())
    comment = (
        "Of the tables that pass `when`, the one that the signs and hints speak for is taken, if that is sure.\n"
        "A sign that no longer holds gives a warning, and a hint none."
    )
    if recognition.needs_rows:
        comment += "\nOnly its rows tell it from another table, so it is lost if they all change."
    entry_test = " or ".join(recognition.entry_tests)
    if recognition.required and recognition.entry_tests[1:]:
        entry_test = f"({entry_test})"
    tests = [entry_test, *recognition.required]
    yield from pinning_rules(tests, what, recognition.signs, recognition.hints, comment)


def _layout_rules(plan: Plan, titles: Sequence[str], rules: RuleSet) -> Iterator[str]:
    title_source = _title_source(plan)
    yield rule("kind pinned", [], f"use {plan.kind}", comment="How it is read.")
    yield _header_rule(plan, titles)
    if any(one and one.name == "detail-lines" for one in plan.row_rules) and "is_pinned_detail" in rules.defines:
        yield rule("row pinned-details", ["is_pinned_detail"], "use detail")
        yield rule("row pinned-notes", ["is_instead_of_details"], "use note")
    yield rule("title pinned", [], f"use {title_source or (quote(plan.title) if plan.title else 'none')}")
    if plan.layout and plan.layout.statement and (scale := rules.defines["stated_scale"].evaluate(plan.evidence, None)):
        warning = f'warn "its figures are no longer stated in units of {scale:,.0f}, as the rule pinned-scale expects"'
        yield rule("doubt pinned-scale", [f"stated_scale != {scale:.0f}", "not has_labelled_scale"], warning)
    if "splitted" in plan.trait_names:
        yield rule("trait pinned", [], "use splitted")


def _place_rules(plan: Plan) -> Iterator[str]:
    """Yield the rules that find some untitled columns by their places among all, which the wrapper does not list."""
    tests = ['match.wanted == ""', "match.same_title", f"filled_columns == {plan.facts.filled_columns}"]
    comment = "A column without a title is known by its place, as long as the table is as wide."
    yield rule("match pinned-place", [*tests, "match.kind_share >= 0.2"], "use same", comment=comment)
    yield rule("match pinned-other-place", tests[:1], "use different")


def _title_source(plan: Plan) -> str | None:
    """An expression that gives the table's title without the help of inherited rules."""
    if not plan.title:
        return None
    sources = (*_TITLE_SOURCES, clues.FIRST_CELL, f"text_before({resembles('line.text', plan.title)})")
    return next((source for source in sources if compiled_text(source)(plan.evidence, None) == plan.title), None)


def _column_rule(name: str, tests: list[str], lines: list[str], *, is_first: bool) -> str:
    comment = (
        "The columns, in the order of the output. One whose title has changed is told by the values after `like`.\n"
        'Write `keep "A" or "B"` for a second title, `keep "A" as "B"` to rename, `drop "A"` to leave it out,\n'
        "and `keep others` for the columns that no line names."
    )
    return rule(f"columns {name}", tests, *lines, comment=comment if is_first else "")


def _header_rule(plan: Plan, titles: Sequence[str]) -> str:
    header, names = plan.evidence.header, clues.name_columns(plan)
    start, depth = header.header_start, header.header_end - header.header_start
    # Found by its titles where that works, since a site may put a row above it. If all change, the usual rules find it.
    for search in ("first_row(row.values > 1 and row.title_share({}) > 0)", "first_row(row.title_share({}) > 0)"):
        if start and compiled(f"{search.format(text_list(titles))} == {start}")(plan.evidence, None):
            place = "use rows pinned_top" + (f"..pinned_top + {depth}" if depth else "")
            return f"define pinned_top = {search.format(TITLES)}\n" + rule("header pinned", ["pinned_top > 0"], place)
    if start:
        return rule("header pinned", [], f"use rows {start}" + (f"..{header.header_end}" if depth else ""))
    if plan.kind == "vertical" and names:
        return rule("header pinned", [], f"use columns {names.start + 1}" + (f"..{names.stop}" if names[1:] else ""))
    unmarked = "count_rows(row.values > 1 and row.th_share == 1) == 0"
    return rule("header pinned", [unmarked] if compiled(unmarked)(plan.evidence, None) else [], "use none")
