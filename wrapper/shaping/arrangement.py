"""Apply a `columns` rule: keep, order, rename and drop the columns of a finished table."""

from collections import defaultdict, deque
from dataclasses import replace

from wrapper.errors import ExpectationError, listed
from wrapper.model.arrangement import Arrangement
from wrapper.model.text import folded
from wrapper.table import Table, provenance_of


def arrange(table: Table, arrangement: Arrangement) -> list[Table]:
    """The table as the rule wants it, or none if the rule leaves nothing of it."""
    unclaimed: dict[str, deque[int]] = defaultdict(deque)  # equal titles are claimed in their order
    for position, title in enumerate(table.columns):
        unclaimed[folded(title)].append(position)
    present = set(unclaimed)
    titles = dict(enumerate(zip(table.columns, table.column_paths, strict=True)))
    kept, missing, warnings = [], [], list(table.warnings)
    for verb, title, new_title in arrangement.actions:
        if verb == "skip":
            return []
        if unclaimed[folded(title)]:
            position = unclaimed[folded(title)].popleft()
            if verb == "drop":
                del titles[position]
                continue
            kept.append(position)
            if (name := title if new_title is None else new_title) != table.columns[position]:
                titles[position] = name, [name]
        elif verb != "drop":
            missing.append(title)
        elif folded(title) in present:
            warnings.append(f"drop '{title}' has no effect, since an earlier line of the rule names that column")
    unnamed = sorted(titles.keys() - set(kept))
    others = [titles[position][0] for position in unnamed]
    if missing:
        second = "further " if all(folded(title) in present for title in missing) else ""
        raise ExpectationError(
            f"table {table.index} has no {second}column {listed(missing)}, which {arrangement.place} expects"
            + (f"; it has {listed(others)}, which that rule does not name" if others else "")
        )
    if any(action.verb == "keep" for action in arrangement.actions):
        warnings += [f"the column '{title}' is new, and is left out" for title in others]
    else:
        kept = list(titles)
    if not kept:
        return []
    rows, provenance = [[row[position] for position in kept] for row in table.rows], provenance_of(table)
    arranged = replace(
        table,
        columns=[titles[position][0] for position in kept],
        column_paths=[titles[position][1] for position in kept],
        rows=rows,
        warnings=warnings,
        _provenance=provenance and provenance.of_columns(kept, rows),
    )
    return [arranged]
