"""Keep, order, rename and drop the columns of a finished table."""

from wrapper.errors import ExpectationError
from wrapper.model.arrangement import Arrangement
from wrapper.model.changes import content_of
from wrapper.model.columns import Path, text_column
from wrapper.model.result import R, with_content


def arrange(table: R, arrangement: Arrangement) -> list[R]:
    """Return the table as it is wanted, or none if nothing is left of it."""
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
