"""Apply a `columns` rule: keep, order, rename and drop the columns of a finished table."""

from collections import defaultdict, deque
from dataclasses import replace

from wrapper.deciding import Case
from wrapper.errors import ExpectationError
from wrapper.facts import PartFacts
from wrapper.facts.content import folded
from wrapper.table import Table


def arrange(case: Case, table: Table) -> Table | None:
    """The table as the first `columns` rule that holds wants it, or None if that rule skips it."""
    part = PartFacts(case.facts, table.title or "", table.part, table.columns)
    rule = case.rules.first("columns", part)
    if rule is None:
        return table
    case.rule(rule, f"part {table.part}", part)
    unclaimed: defaultdict[str, deque[int]] = defaultdict(deque)  # equal titles are claimed in their order
    for position, title in enumerate(table.columns):
        unclaimed[folded(title)].append(position)
    titles = dict(enumerate(zip(table.columns, table.column_paths, strict=True)))
    kept, missing = [], []
    for action in rule.actions:
        if action.keywords == "skip":
            return None
        title, *renamed = (argument.evaluate(part) for argument in action.arguments)
        if not unclaimed[folded(title)]:
            missing += [title] * (action.keywords != "drop")
            continue
        position = unclaimed[folded(title)].popleft()
        if action.keywords == "drop":
            del titles[position]
            continue
        kept.append(position)
        if (name := renamed[0] if renamed else title) != table.columns[position]:
            titles[position] = name, [name]
    if missing:
        raise ExpectationError(
            f"table {table.index} has no column {_listed(missing)}, which {rule.file}:{rule.line} expects; "
            f"its columns are {_listed(table.columns)}"
        )
    if not any(action.keywords.startswith("keep") for action in rule.actions):
        kept = list(titles)
    new = [titles[position][0] for position in sorted(titles.keys() - set(kept))]
    if not kept:
        return None
    return replace(
        table,
        columns=[titles[position][0] for position in kept],
        column_paths=[titles[position][1] for position in kept],
        rows=[[row[position] for position in kept] for row in table.rows],
        warnings=table.warnings + [f"the column '{title}' is new, and is left out" for title in new],
    )


def _listed(titles: list[str]) -> str:
    return ", ".join(f"'{title}'" for title in titles)
