"""Make one grid of the pages of a table, so that the rules decide once, and on all of its rows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Self, cast

from wrapper.deciding.plan import Plan
from wrapper.model.cell import BLANK, HEADER, Cell
from wrapper.model.grid import Candidate, Context, Grid, Indentation, Origin, Row, RowStyle
from wrapper.model.paging import Paging

_BODY_ROLES = ("record", "section")
_SORT_SIGNS = " ▲▼△▽↑↓⇅↕"


def texts_of(row: Row) -> tuple[str, ...]:
    return tuple([cell.text for cell in row.cells if cell.text])


class TableFrame:
    """The rows above and below the records of a table's first page, which its later pages may repeat."""

    def __init__(self, plan: Plan) -> None:
        grid = plan.facts.grid
        self._context = grid.context
        self.width = grid.width
        roles = {row.source.origin: role for row, role in zip(plan.facts.text_rows, plan.evidence.roles, strict=False)}
        pagers = grid.context.paging.edges
        inner = [
            at for at, row in enumerate(grid.rows) if roles.get(row.origin) in _BODY_ROLES and row.origin not in pagers
        ]
        self.start, self.end = (inner[0], inner[-1] + 1) if inner else (0, len(grid.rows))
        self.body = grid.rows[self.start : self.end]
        self._head, self._foot = grid.rows[: self.start], grid.rows[self.end :]
        self._titles = {_titles_of(row) for row in self._head if roles.get(row.origin) == "header"}
        self._upper_pagers = [row for row in self._head if row.origin in pagers]
        self._lower_pagers = [row for row in self._foot if row.origin in pagers]
        self.totals = {texts_of(row) for row in self._foot if roles.get(row.origin) == "total"}

    def find_again(self, tables: Iterable[Candidate]) -> Grid | None:
        """Return this table among those of a later page, on which its position may differ, or None."""
        own = self._context

        def distance(table: Candidate) -> tuple[bool, bool, int]:
            other = table.context
            return (
                other.attribute("id") != own.attribute("id"),
                other.caption != own.caption,
                abs(other.index - own.index),
            )

        return next(filter(self._fits, (table.glance() for table in sorted(tables, key=distance))), None)

    def body_of(self, grid: Grid) -> list[Row]:
        """The rows of a later page, without the header, the footer and the pagers that it repeats."""
        rows, pagers = list(grid.rows), grid.context.paging.edges
        head, foot = set(map(_titles_of, self._head)), set(map(texts_of, self._foot))

        def is_pager(row: Row, known: Sequence[Row]) -> bool:
            # The pager of the last page may have nothing left by which to tell it.
            is_alike = any(len(row.cells) == len(one.cells) < self.width for one in known)
            return bool(known) and (row.origin in pagers or (is_alike and not pagers))

        start, end = 0, len(rows)
        while start < min(end, self.start) and (
            rows[start].group == "thead" or _titles_of(rows[start]) in head or is_pager(rows[start], self._upper_pagers)
        ):
            start += 1
        least = max(start, end - len(self._foot))
        while end > least and (texts_of(rows[end - 1]) in foot or is_pager(rows[end - 1], self._lower_pagers)):
            end -= 1
        body = rows[start:end]
        # A single cell across the whole table is a notice that there are no more rows.
        return [] if len(body) == 1 and len(body[0].cells) == 1 < self.width else body

    def _fits(self, grid: Grid) -> bool:
        other, own = grid.context, self._context
        top = grid.rows[: self.start + 2]
        if self._titles and self._titles <= set(map(_titles_of, top)):
            return True
        if self._titles and any(cell.marks & HEADER for row in top for cell in row.cells[1:]):
            return False
        name = own.attribute("id")
        is_in_place = other.index == own.index or (name is not None and other.attribute("id") == name)
        return is_in_place and grid.width == self.width and other.attribute("class") == own.attribute("class")


def _titles_of(row: Row) -> tuple[str, ...]:
    return tuple([text.strip(_SORT_SIGNS) for text in texts_of(row)])


class Continuation:
    """What the later pages add to a table."""

    def __init__(self, frame: TableFrame, paging: Paging) -> None:
        self.paging = paging
        self.rows: list[Row] = []
        self._end = frame.end
        self._page_totals = set(frame.totals)
        """The first page's total rows that no later page repeats. They stay below that page's rows."""
        self._contexts: dict[Origin, Context] = {}
        self._has_spans, self._is_whole = False, True

    def add(self, grid: Grid, rows: Sequence[Row], paging: Paging) -> None:
        self.paging = paging
        self.rows += rows
        self._page_totals -= set(map(texts_of, grid.rows))
        self._contexts |= dict.fromkeys([row.origin for row in rows], grid.context)
        self._has_spans |= grid.has_spans
        self._is_whole &= grid.is_whole

    def ended(self) -> Self:
        """Close the paging when a page repeats, which is how many pagers end.

        The table counts as cut short if the pager never turned, or still shows the numbers of later pages.
        """
        pager = self.paging.pager
        if pager and (pager.later_pages or self.paging.pages_read == 1):
            self.paging = self.paging._replace(is_cut_short=True)
        else:
            self.paging = self.paging._replace(pager=None)
        return self

    def after(self, grid: Grid) -> Grid:
        foot = grid.rows[self._end :]
        own = [row for row in foot if texts_of(row) in self._page_totals]
        rows = [*grid.rows[: self._end], *own, *self.rows, *(row for row in foot if row not in own)]
        width = max(len(row.slots) for row in rows)
        return replace(
            grid,
            context=cast(Context, _JoinedContext(grid.context, self._contexts, self.paging)),
            rows=[_widened(row, width) for row in rows],
            has_spans=grid.has_spans or self._has_spans,
            is_whole=grid.is_whole and self._is_whole,
        )


def _widened(row: Row, width: int) -> Row:
    if len(row.slots) == width:
        return row
    return row.with_slots([*row.slots, *[BLANK] * (width - len(row.slots))])


class _JoinedContext:
    """The first page's context, except that a question about a row goes to the page that the row comes from."""

    def __init__(self, first: Context, later: Mapping[Origin, Context], paging: Paging) -> None:
        self._first, self._later = first, later
        self.paging = paging

    def __getattr__(self, name: str) -> Any:
        return getattr(self._first, name)

    def could_indent(self) -> bool:
        return any(context.could_indent() for context in (self._first, *set(self._later.values())))

    def indentation(self, row: Row, cell: Cell) -> Indentation:
        return self.of_row(row).indentation(row, cell)

    def row_style(self, row: Row, cell: Cell) -> RowStyle:
        return self.of_row(row).row_style(row, cell)

    def borders(self, row: Row, cell: Cell) -> tuple[bool, bool]:
        return self.of_row(row).borders(row, cell)

    def read_whole(self, row: Row, cell: Cell) -> Cell:
        return self.of_row(row).read_whole(row, cell)

    def of_row(self, row: Row) -> Context:
        return self._later.get(row.origin, self._first)
