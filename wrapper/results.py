"""From a shaped draft to its `Table`, with what that must remember of the page to read its values later."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from wrapper.deciding import Plan
from wrapper.deciding.columns import ColumnPlan
from wrapper.lazy import lazy
from wrapper.model.budget import Budget
from wrapper.model.draft import Draft
from wrapper.model.layout import Layout
from wrapper.model.provenance import Provenance, Reference, Texts
from wrapper.model.text import folded, without_colon
from wrapper.page.damage import UNDECODED
from wrapper.page.page import Page
from wrapper.shaping.finish import finish
from wrapper.shaping.links import add_link_columns
from wrapper.shaping.tracing import references_of, slots_of, trace
from wrapper.table import Table, checked_type
from wrapper.values.statements import read_statement
from wrapper.values.view import View, roles_in
from wrapper.values.words import words_of


class ResultMaker:
    """Makes the tables of one element."""

    def __init__(self, plan: Plan, layout: Layout, page: Page) -> None:
        self._plan, self._layout, self._page = plan, layout, page
        self._totals = frozenset(row.number for row in plan.evidence.rows_of("total"))
        self._slots = slots_of(layout.grid)
        language = layout.grid.context.language
        self._provenance = Provenance(page.settings, language, layout.statement, layout.is_assumed, layout.footnotes)

    def table(
        self, draft: Draft, columns: ColumnPlan, title: str | None, notes: list[str]
    ) -> tuple[Table, Draft, ColumnPlan]:
        """With the last draft, and the plan with the last decisions."""
        plan, page = self._plan, self._page
        page.budget.spend_characters(len(title or "") + sum(map(len, notes)))
        notes = [note for note in dict.fromkeys(notes) if note != title]
        columns = columns.with_types(draft) if plan.kept else columns
        provenance, roles = self._provenance._replace(types=self._types(draft, columns)), None
        if plan.kept and plan.evidence.shape == "tidy":
            from wrapper.shaping.tidy import Tidier

            flat = finish(draft, page.settings, Budget(page.settings))
            reader = View(flat, self._traced(provenance, draft, flat, columns), [*notes, title or ""]).reader
            tidier = Tidier(draft, reader, self._references)
            columns = columns.with_labels(draft) if plan.kind == "matrix" else columns
            long = tidier.long(columns.label_columns) if plan.kind == "matrix" else None
            draft, types, roles, further = long or tidier.wide()
            provenance, notes = (
                provenance._replace(types=types, is_tidy=True, is_measured=True),
                [*dict.fromkeys([*notes, *further])],
            )
        if page.settings.links:
            draft, origins = add_link_columns(draft)
            types = provenance.types and ["text" if at is None else provenance.types[at] for at in origins]
            provenance = provenance._replace(types=types)
        texts = finish(draft, page.settings, page.budget)
        provenance = self._traced(provenance, draft, texts, columns)
        table = Table(
            title=title,
            columns=texts.columns,
            rows=texts.rows,
            column_paths=texts.column_paths,
            row_paths=partial(list, texts.row_paths),
            roles=partial(roles_in, texts, provenance) if roles is None else roles,
            notes=notes,
            warnings=self._warnings(draft, texts, columns),
            doubts=[doubt.text for doubt in plan.doubts],
            headings=plan.facts.context.headings,
            kind="horizontal" if columns.transposition == "none" else plan.kind,
            traits=plan.traits.names if plan.traits else [],
            source=page.name,
            index=plan.index,
            part=columns.part,
            line=plan.facts.context.line,
            decided_by=plan.decided_by,
            _provenance=provenance,
        )
        return table, draft, columns

    def _types(self, draft: Draft, columns: ColumnPlan) -> Sequence[str]:
        """Those of the setting, and else of the rules."""
        settings = self._page.settings
        if not settings.column_types:
            return columns.types
        entries = (entry.rpartition("=") for entry in settings.column_types)
        fixed = {folded(title): checked_type(type.strip()) for title, _, type in entries}
        titles = (folded(settings.separator.join(path)) for path in draft.columns)
        return [fixed.get(title, ruled) for title, ruled in zip_longest(titles, columns.types, fillvalue="")]

    def _traced(self, provenance: Provenance, draft: Draft, texts: Texts, columns: ColumnPlan) -> Provenance:
        plan = self._plan
        is_transposed = plan.kind == "vertical" and plan.evidence.shape != "grid" and columns.transposition != "none"
        totals = frozenset() if is_transposed else self._totals
        is_turned = is_transposed or (plan.kind, plan.evidence.shape) == ("matrix", "relational")
        traced = trace(draft, texts.rows, self._layout.grid, self._slots, totals, is_turned=is_turned)
        return provenance._replace(trace=traced)

    @lazy
    def _references(self) -> dict[str, Sequence[Reference]]:
        """By the texts of their cells, since titles and ancestors are only texts in a draft."""
        grid = self._layout.grid
        linked = [cell for row in grid.rows for cell in row.cells if cell.links]
        return {
            text: references_of([cell], grid.context)
            for cell in reversed(linked)
            for text in (cell.line, without_colon(cell.line))
        }

    def _warnings(self, draft: Draft, texts: Texts, columns: ColumnPlan) -> list[str]:
        warnings = [*self._plan.warnings, *draft.warnings]
        if (text := self._layout.statement) not in ("", "none") and not self._layout.is_assumed:
            said = read_statement(text, words_of(self._page.settings))
            warnings += (
                [] if said.has_scale or said.unit else [f"a measure rule gives '{text}', which states no scale or unit"]
            )
        if columns.repeats_amounts:
            warnings.append("a list was split into rows, and the amounts beside it are repeated; do not add them up")
        if self._page.has_undecoded_bytes and any("\ufffd" in "".join(row) for row in texts.rows + texts.column_paths):
            warnings.append(f"{UNDECODED} and stand as U+FFFD")
        return warnings
