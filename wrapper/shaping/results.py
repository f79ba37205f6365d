"""From a shaped draft to its `Table`, whose columns remember what is needed to read their values later."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain, zip_longest

from wrapper.bundled import bundled_name
from wrapper.deciding.columns import ColumnPlan
from wrapper.deciding.plan import Plan
from wrapper.lazy import lazy
from wrapper.model.budget import Budget
from wrapper.model.columns import ROW_STEP, Column, Original, OriginalColumn, Reference, columns_of
from wrapper.model.draft import Draft, titles_of
from wrapper.model.fields import FIELDS
from wrapper.model.grid import Row
from wrapper.model.layout import Layout
from wrapper.model.plain import other_than_plain
from wrapper.model.result import Content, made_of
from wrapper.model.text import without_colon
from wrapper.page.damage import UNDECODED
from wrapper.page.page import Page
from wrapper.shaping.finish import CellPlaces, finish, references_in, with_link_columns, with_lists
from wrapper.table import Table, fixed_types, roles_in
from wrapper.values.notation import locale_of
from wrapper.values.statements import read_statement
from wrapper.values.words import words_of


class ResultMaker:
    """Makes the result tables of one table element."""

    def __init__(self, plan: Plan, layout: Layout, page: Page) -> None:
        self._plan, self._layout, self._page = plan, layout, page
        self._totals = frozenset(row.number for row in plan.evidence.rows_of("total"))
        own = {
            rule for rule in set(plan.row_rules) if rule and rule.outcome == "record" and not bundled_name(rule.file)
        }
        ruled = zip(plan.facts.text_rows, plan.row_rules, strict=True) if own else ()
        self._records = frozenset(row.number for row, rule in ruled if rule in own)
        self._details = frozenset(row.number for row in plan.evidence.rows_of("detail"))
        self._places = CellPlaces(layout.grid)

    def table(self, draft: Draft, decided: ColumnPlan, title: str | None, notes: list[str]) -> tuple[Table, ColumnPlan]:
        """Return the table, and the plan with the last decisions."""
        plan, page = self._plan, self._page
        page.budget.spend_characters(len(title or "") + sum(map(len, notes)))
        notes, warnings = [note for note in dict.fromkeys(notes) if note != title], list(draft.warnings)
        decided = decided.with_types(draft) if plan.kept else decided
        is_tidy = plan.kept and plan.evidence.shape == "tidy"
        budget = Budget(page.settings) if is_tidy else page.budget  # the page is charged for the tidied text instead
        original = self._original(draft, decided, [*notes, title or ""], budget, self._types(draft, decided))
        columns = columns_of(original)
        if is_tidy:
            from wrapper.shaping.tidy.tidier import Tidier
            from wrapper.values.reading import TableReader

            tidier = Tidier(TableReader(original, page.settings), draft, self._references)
            decided = decided.with_labels(draft) if plan.kind == "matrix" else decided
            long = tidier.long(decided.label_columns) if plan.kind == "matrix" else None
            original, roles, further, unclear = long or tidier.wide()
            columns = [one._replace(role=role) for one, role in zip(columns_of(original), roles, strict=True)]
            notes, warnings = [*dict.fromkeys([*notes, *further])], [*warnings, *unclear]
            page.budget.spend_characters(sum(map(_characters, columns)))
        if page.settings.links:
            before = sum(map(_characters, columns))
            columns = list(with_link_columns(columns, original, page.settings.separator))
            page.budget.spend_characters(sum(map(_characters, columns)) - before)
        content = Content(columns, is_tidy)
        table = made_of(
            Table,
            content,
            title=title,
            row_paths=partial(_row_paths, original.columns[0]),
            roles=partial(roles_in, content),
            notes=notes,
            warnings=[*plan.warnings, *warnings, *self._warnings(columns, decided)],
            doubts=[doubt.text for doubt in plan.doubts],
            headings=plan.facts.context.headings,
            kind="horizontal" if decided.transposition == "none" else plan.kind,
            traits=plan.traits.names if plan.traits else [],
            source=page.name,
            index=plan.index,
            part=decided.part,
            line=plan.facts.context.line,
            decided_by=plan.decided_by,
        )
        return table, decided

    def _original(
        self, draft: Draft, decided: ColumnPlan, about: Sequence[str], budget: Budget, types: Sequence[str]
    ) -> Original:
        plan, layout, settings = self._plan, self._layout, self._page.settings
        columns = finish(draft, self._places, layout.grid.context, settings, budget)
        if layout.grid.markup.startswith(FIELDS):
            columns = with_lists(columns, draft)
        if self._title_references:
            linked = (
                [one for level in column.path for one in self._title_references.get(level, ())] for column in columns
            )
            columns = [one._replace(title_references=own) for one, own in zip(columns, linked, strict=True)]
        if types:
            columns = [one._replace(type=type) for one, type in zip(columns, types, strict=True)]
        is_transposed = plan.kind == "vertical" and plan.evidence.shape != "grid" and decided.transposition != "none"
        return Original(
            columns,
            settings,
            about,
            layout.grid.context.language,
            layout.statement,
            layout.is_assumed,
            layout.footnotes,
            totals=frozenset() if is_transposed else self._rows_from(columns, self._totals),
            records=frozenset() if is_transposed else self._rows_from(columns, self._records),
            may_have_totals=True,
            is_turned=is_transposed or draft.cross_tab is not None,
            unfiltered=draft.unfiltered,
            added=draft.added,
            cross_tab=draft.cross_tab and self._original(draft.cross_tab, decided, about, Budget(settings), ()),
        )

    def _rows_from(self, columns: Sequence[OriginalColumn], numbers: frozenset[int]) -> frozenset[int]:
        """Return the result's rows that come from the grid's rows with these numbers."""
        rows: Iterable[Sequence[int]] = zip(*(one.places for one in columns), strict=True) if numbers else ()
        if self._details:
            rows = ([place for place in own if place // ROW_STEP not in self._details] for own in rows)
        return frozenset([row for row, places in enumerate(rows) if max(places, default=0) // ROW_STEP in numbers])

    def _types(self, draft: Draft, decided: ColumnPlan) -> Sequence[str]:
        """Return each column's fixed type: from the `column_types` setting, or else from the `type` rules."""
        settings = self._page.settings
        if not settings.column_types:
            return decided.types
        entries = (entry.rpartition("=") for entry in settings.column_types)
        titles = titles_of(draft, settings.separator)
        fixed = fixed_types([(title, type.strip()) for title, _, type in entries], titles)
        return [fixed.get(at, ruled) for at, (_, ruled) in enumerate(zip_longest(titles, decided.types, fillvalue=""))]

    @lazy
    def _references(self) -> dict[str, Sequence[Reference]]:
        """The references of all cells, keyed by text, since a draft has titles and ancestors only as texts."""
        return self._references_in(self._layout.grid.rows)

    @lazy
    def _title_references(self) -> dict[str, Sequence[Reference]]:
        return self._references_in([row for part in self._layout.parts for row in part.header])

    def _references_in(self, rows: Sequence[Row]) -> dict[str, Sequence[Reference]]:
        linked = [cell for _, row in other_than_plain([row.cells for row in rows]) for cell in row if cell.links]
        return {
            text: references_in(cell.links, self._layout.grid.context)
            for cell in reversed(linked)
            for text in (cell.line, without_colon(cell.line))
        }

    def _warnings(self, columns: Sequence[Column], decided: ColumnPlan) -> list[str]:
        warnings = []
        if (text := self._layout.statement) not in ("", "none") and not self._layout.is_assumed:
            language = self._page.settings.locale or self._layout.grid.context.language
            said = read_statement(text, words_of(self._page.settings))
            if language and not said.has_scale:
                said = read_statement(text, words_of(self._page.settings, locale_of(language)))
            if not (said.has_scale or said.unit or said.if_no_amount):
                warnings.append(f"a measure rule gives '{text}', which states no scale or unit")
        if decided.repeats_amounts:
            warnings.append("a list was split into rows, and the amounts beside it are repeated; do not add them up")
        if self._page.has_undecoded_bytes and any("\ufffd" in "".join(one.texts + one.path) for one in columns):
            warnings.append(f"{UNDECODED} and stand as U+FFFD")
        return warnings


def _characters(column: Column) -> int:
    return sum(map(len, chain(column.path, column.texts)))


def _row_paths(labels: OriginalColumn) -> list[list[str]]:
    return [list(labels.levels.get(row) or [text]) for row, text in enumerate(labels.texts)]
