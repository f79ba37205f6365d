"""Apply a user's `edit` rules to a draft, and their `columns` rules to a finished table."""

from collections.abc import Sequence

from wrapper.errors import ExpectationError, counted
from wrapper.model.cell import BLANK, Cell
from wrapper.model.changes import content_of
from wrapper.model.columns import OriginalColumn, Path, text_column
from wrapper.model.draft import Addition, Arrangement, Change, Cut, DerivedCell, Draft, Edit, Filter, PathCell
from wrapper.model.result import R, with_content
from wrapper.model.text import shortened


def apply_edit(draft: Draft, edit: Edit) -> Draft:
    match edit:
        case Change():
            return _changed(draft, edit)
        case Cut():
            return _cut(draft, edit)
        case Addition():
            return _added(draft, edit)
        case Filter():
            step = f"left out {counted(len(draft.rows) - len(edit.records), 'record')}"
            draft = draft._replace(unfiltered=draft.unfiltered or _as_columns(draft))
            return draft.after(step, draft.columns, [draft.rows[at] for at in edit.records])


def _as_columns(draft: Draft) -> list[OriginalColumn]:
    paths = ((at, path or ("",)) for at, path in enumerate(draft.columns))
    return [OriginalColumn("".join(path), path, [row[at].line for row in draft.rows]) for at, path in paths]


def _changed(draft: Draft, change: Change) -> Draft:
    rows = list(map(list, draft.rows))
    for column, texts in change.texts.items():
        for row, text in zip(rows, texts, strict=True):
            row[column] = _with_text(row[column], text)
    return draft.after("changed values", draft.columns, rows)


def _cut(draft: Draft, cut: Cut) -> Draft:
    """Split one column into several. A value that the pattern does not fit stays whole, in the first of them."""
    at, count = cut.column, len(cut.titles)
    rows, uncut = [], []
    for row in draft.rows:
        cell = row[at]
        if (pieces := _pieces(cell.text, cut)) is None:
            uncut.append(cell.line)
        first, *others = [*(pieces or [cell.text]), *[""] * count][:count]
        cells = [_with_text(cell, first), *(DerivedCell(text, 0, (), cell) for text in others)]
        rows.append([*row[:at], *cells, *row[at + 1 :]])
    columns = [*draft.columns[:at], *((title,) for title in cut.titles), *draft.columns[at + 1 :]]
    warnings = draft.warnings
    if uncut:
        what = f"{counted(len(uncut), 'value')}, such as '{shortened(uncut[0], 60)}'"
        warnings += (f"the pattern of a cut does not fit {what}, which '{cut.titles[0]}' holds whole",)
    shared = draft.shared + (count - 1 if at >= len(draft.columns) - draft.shared else 0)
    return draft._replace(shared=shared, warnings=warnings).after("cut a column", columns, rows)


def _pieces(text: str, cut: Cut) -> Sequence[str] | None:
    if not cut.pattern.groups:
        pieces = cut.pattern.split(text, len(cut.titles) - 1) if len(cut.titles) > 1 else [text]
    elif found := cut.pattern.fullmatch(text):
        pieces = list(found.groups(""))
    else:
        return None if text else [""]
    return [piece.strip() for piece in pieces]


def _added(draft: Draft, addition: Addition) -> Draft:
    at = len(draft.columns) - (0 if addition.is_label else draft.shared)
    sources = [BLANK if addition.source is None else row[addition.source] for row in draft.rows]
    cells = (DerivedCell(text, 0, (), source) for text, source in zip(addition.texts, sources, strict=True))
    rows = [[*row[:at], cell, *row[at:]] for row, cell in zip(draft.rows, cells, strict=True)]
    columns = [*draft.columns[:at], (addition.title,), *draft.columns[at:]]
    draft = draft._replace(shared=draft.shared + addition.is_label, added=(*draft.added, addition.title))
    return draft.after("added a column", columns, rows)


def _with_text(cell: Cell, text: str) -> Cell:
    if text == cell.text:
        return cell
    if isinstance(cell, PathCell):
        return PathCell((*cell.levels[:-1], text), cell)
    return DerivedCell(text, cell.marks, cell.links, cell)


def arrange(table: R, arrangement: Arrangement) -> list[R]:
    """Return a list of the table with its columns arranged, or an empty list if no column is left."""
    if arrangement.failure:
        raise ExpectationError(arrangement.failure)
    if not arrangement.columns:
        return []
    content, columns = content_of(table), []
    owner: Path = ()
    for at, title in arrangement.columns:
        column = text_column(title, (title,), [""] * content.height, "") if at is None else content.columns[at]
        if at in arrangement.details:
            path = (*owner, column.role) if column.path[1:] else column.path
        else:
            path = owner = column.path if title == column.title else (title,)
        columns.append(column._replace(title=title, path=path))
    return [with_content(table, content._replace(columns=columns), warnings=[*table.warnings, *arrangement.warnings])]
