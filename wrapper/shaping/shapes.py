"""The four shapes: the order in which the algorithms are applied, each after the decision that it needs."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from wrapper.deciding.columns import ColumnPlan
from wrapper.deciding.matching import Matching
from wrapper.deciding.plan import Plan
from wrapper.errors import ExpectationError, LimitError, OptionError, did_you_mean
from wrapper.language import RuleSet
from wrapper.language.stages import STAGES
from wrapper.model.budget import check_cells
from wrapper.model.changes import content_of
from wrapper.model.draft import Draft
from wrapper.model.layout import Layout, Part
from wrapper.model.taxonomy import SHAPES
from wrapper.page.page import Page
from wrapper.shaping.drafts import (
    combine_columns,
    fill_down,
    grid_draft,
    horizontal_draft,
    name_parts,
    part_block,
    rejoin_signs,
    with_first_row_as_header,
)
from wrapper.shaping.editing import apply_edit, arrange
from wrapper.shaping.relational import (
    add_section_column,
    attributes_of,
    composed_into_columns,
    lists_into_rows,
    stack_blocks,
    stack_pairs,
    stray_sections,
    transpose,
    unpivot,
)
from wrapper.shaping.results import ResultMaker
from wrapper.table import Table

_CHANGING_NOTHING = {"record", "total", "title", "apart", "whole", "none"}


class Shaped(NamedTuple):
    """What one table element gives."""

    tables: Sequence[Table] = ()
    column_plans: Sequence[ColumnPlan] = ()
    steps: Sequence[str] = ()
    """A description of each shaping step."""
    failure: ExpectationError | LimitError | None = None

    @property
    def matchings(self) -> list[Matching]:
        return [columns.matching for columns in self.column_plans if columns.matching]


class _PartDraft(NamedTuple):
    """One part of a table while it is being shaped, with the decisions about its columns."""

    draft: Draft
    columns: ColumnPlan
    notes: Sequence[str]
    heading: str = ""


class Shaper(NamedTuple):
    """Shapes the tables of one page."""

    page: Page
    rules: RuleSet
    shape: str
    keep_rejected: bool

    def shape_table(self, plan: Plan) -> Shaped:
        """Make the tables that a plan gives. A rejected table is given as a grid, whatever the shape."""
        page, rules, shape, keep_rejected = self
        rules = rules.about(plan.facts.markup)
        if not (plan.layout and plan.facts.text_rows and (plan.kept or keep_rejected)):
            return Shaped()
        tables, column_plans, steps = [], [], []
        try:
            parts = _part_drafts(plan, plan.layout, rules, shape)
            if len(parts) > 1:
                steps.append(f"divided into {len(parts)} parts")
            maker = ResultMaker(plan, plan.layout, page)
            names = name_parts(plan.layout, [part.heading for part in parts], page.settings.separator)
            idle = tuple(_unused_rule_warnings(plan, plan.layout, rules, shape))
            for part, (title, notes) in zip(parts, names, strict=True):
                draft, columns, own_notes, _ = _edit_and_split(part, title or "", shape) if plan.kept else part
                draft = draft._replace(warnings=draft.warnings + idle) if idle else draft
                table, columns = maker.table(draft, columns, title, [*notes, *own_notes])
                content = content_of(table)
                if plan.kept:
                    columns = columns.with_matching(title or "", content.columns)
                column_plans.append(columns)
                steps += [*draft.steps, *["tidied"] * content.is_tidy]
                tables += arrange(table, arrangement) if (arrangement := columns.arrangement) else [table]
        except (ExpectationError, LimitError) as error:
            return Shaped((), column_plans, list(dict.fromkeys(steps)), error.with_traceback(None))
        return Shaped(tables, column_plans, list(dict.fromkeys(steps)))


def check_shape(shape: str) -> None:
    if shape not in SHAPES:
        advice = did_you_mean(str(shape), SHAPES) or f"; use one of {', '.join(SHAPES)}"
        raise OptionError(f"unknown shape '{shape}'{advice}")


def _part_drafts(plan: Plan, layout: Layout, rules: RuleSet, shape: str) -> list[_PartDraft]:
    if plan.kept and shape != "grid":
        numbered = enumerate(layout.parts, 1)
        return [_filled(_flat(layout, part, ColumnPlan(plan.evidence, rules, number))) for number, part in numbered]
    draft, notes = grid_draft(layout)
    part = _PartDraft(draft, ColumnPlan(plan.evidence, rules, 1), notes)
    return [_filled(part) if plan.kept else part] if draft.rows else []


def _flat(layout: Layout, part: Part, columns: ColumnPlan) -> _PartDraft:
    settings, is_vertical = columns.evidence.settings, layout.kind == "vertical"
    if is_vertical and layout.has_blocks:
        block, names = stack_pairs(part), range(1)
    else:
        block, names = rejoin_signs(part_block(layout, part, settings), settings), layout.name_columns
        columns = columns.with_groups(block, layout.label_columns)
        block = combine_columns(block, columns.groups)
    if is_vertical:
        attributes = attributes_of(block, names)
        columns = columns.with_records(attributes) if names else columns
        if columns.transposition == "none":
            draft = horizontal_draft(block if block.header else with_first_row_as_header(block))
        else:
            draft = transpose(block, attributes, one_record=columns.transposition == "one-record")
    else:
        draft = add_section_column(horizontal_draft(block), part)
        draft = stack_blocks(draft) if layout.has_blocks else draft
    return _PartDraft(draft, columns, [*stray_sections(draft, part), *part.notes], part.heading)


def _filled(part: _PartDraft) -> _PartDraft:
    columns = part.columns.with_fills(part.draft)
    return _PartDraft(fill_down(part.draft, columns.filled), columns, part.notes, part.heading)


def _edit_and_split(part: _PartDraft, title: str, shape: str) -> _PartDraft:
    """Apply the user's edits, and then make the draft relational if the shape asks for it."""
    if part.columns.rules.stages["edit"]:
        draft, columns = part.draft, part.columns.with_edit_rules(part.draft, title)
        for rule, action in columns.edit_lines:
            columns, edit = columns.with_edit(rule, action, draft, title)
            draft = draft if edit is None else apply_edit(draft, edit)
            cells = len(draft.rows) * len(draft.columns)
            check_cells(cells, "the number of cells after an edit", columns.evidence.settings)
        part = part._replace(draft=draft, columns=columns)
    return _unpivot_and_split(part) if shape == "relational" else part


def _unpivot_and_split(part: _PartDraft) -> _PartDraft:
    draft, columns, settings = part.draft, part.columns, part.columns.evidence.settings
    if columns.evidence.kind == "matrix":
        columns = columns.with_labels(draft)
        draft = unpivot(draft, columns.label_columns, settings)
    columns = columns.with_splits(draft)
    draft = composed_into_columns(lists_into_rows(draft, columns.lists, settings), columns.composed, settings)
    return _PartDraft(draft, columns, part.notes, part.heading)


def _unused_rule_warnings(plan: Plan, layout: Layout, rules: RuleSet, shape: str) -> Iterator[str]:
    """Yield a warning for each of the user's rules that would affect this table, but only in another shape."""
    idle = [one for one in rules.own if shape not in STAGES[one.stage].shapes] if plan.kept else []
    if not idle:
        return
    deciding = {*plan.row_rules, *(one.rule for one in plan.nesting)}
    with suppress(ExpectationError, LimitError):
        for part in _part_drafts(plan, layout, rules, "relational"):
            deciding.update(one.rule for one in _edit_and_split(part, part.heading, "relational").columns.rulings)
    for rule in idle:
        if rule in deciding and rule.outcome not in _CHANGING_NOTHING:
            name, needed = f"'{rule.stage} {rule.name}' ({rule.place})", ", ".join(STAGES[rule.stage].shapes)
            yield f"the rule {name} has no effect in the {shape} shape, only in: {needed}"
