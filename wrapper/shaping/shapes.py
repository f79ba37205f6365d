"""The three shapes, as the order in which the algorithms are applied."""

from wrapper.deciding import Case
from wrapper.errors import past_limit
from wrapper.facts import RowFacts
from wrapper.shaping.arrangement import arrange
from wrapper.shaping.by_column import fill_down, split_values
from wrapper.shaping.finish import finish
from wrapper.shaping.flat import flatten
from wrapper.shaping.links import add_link_columns
from wrapper.shaping.matrix import unpivot
from wrapper.shaping.sheet import Sheet, column_paths, without_colon
from wrapper.table import Table

SHAPES = ("grid", "flat", "relational")


def shape_table(case: Case, shape: str) -> list[Table]:
    """The tables that one element gives. A rejected one is given as a grid, whatever the shape."""
    facts, settings = case.facts, case.facts.page.settings
    if not facts.text_rows:
        return []
    rows = [row for row in facts.text_rows if not (row.role == "title" and row.text == case.title)]
    sheets = flatten(case, rows) if case.kept and shape != "grid" else _as_grid(case, rows)
    for sheet in sheets:
        if case.kept:
            fill_down(case, sheet)
        if case.kept and shape == "relational":
            _make_relational(case, sheet)
        if settings.links:
            add_link_columns(sheet)
    if len(rows) < len(facts.text_rows) and len(sheets) > 1 and not sheets[0].heading:
        sheets[0].heading = case.title or ""  # the title row stands right above the first part
    tables = []
    for part, (sheet, title) in enumerate(zip(sheets, _titles(case, sheets), strict=True), 1):
        around = [facts.caption, *case.notes] if facts.caption not in ("", case.title) else case.notes
        sheet.notes[:0] = around + [sheet.heading] * (without_colon(sheet.heading) not in (title or ""))
        table = finish(case, sheet, title, part)
        tables.append(arrange(case, table) if case.kept else table)
    case.transformations = list(dict.fromkeys(case.transformations))
    return [table for table in tables if table]


def _as_grid(case: Case, rows: list[RowFacts]) -> list[Sheet]:
    facts = case.facts
    header = facts.header_rows if case.kept else []
    above = [row for row in rows if header and row.number < facts.header_start]
    titles = {row.source for row in set(facts.text_rows).difference(rows)}
    body = [row.slots for row in facts.grid.rows[facts.header_end if header else 0 :] if row not in titles]
    columns = column_paths([row.source.slots for row in header], facts.columns)
    return [Sheet(columns, body, notes=[row.text for row in above])] if body else []


def _make_relational(case: Case, sheet: Sheet) -> None:
    limit = case.facts.page.settings.max_cells
    if case.facts.kind == "matrix":
        if len(sheet.rows) * len(sheet.columns) * max(map(len, sheet.columns)) > limit:
            raise past_limit("the number of cells after un-pivoting", "max_cells", limit)
        if unpivot(sheet):
            case.transformations.append("un-pivoted")
    split_values(case, sheet)


def _titles(case: Case, sheets: list[Sheet]) -> list[str | None]:
    headings = [without_colon(sheet.heading) for sheet in sheets]
    if len(sheets) < 2:
        return [case.title or heading or None for heading in headings]
    if not case.title or sheets[0].heading == case.title:
        return [heading or case.title for heading in headings]
    separator = case.facts.page.settings.separator
    return [f"{case.title}{separator}{heading}" if heading else case.title for heading in headings]
