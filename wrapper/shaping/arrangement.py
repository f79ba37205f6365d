"""Apply a `columns` rule: keep, order, rename and drop the columns of a finished table."""

from collections import defaultdict, deque
from dataclasses import replace

from wrapper.deciding import Case
from wrapper.errors import ExpectationError, listed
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
    unclaimed: dict[str, deque[int]] = defaultdict(deque)  # equal titles are claimed in their order
    for position, title in enumerate(table.columns):
        unclaimed[folded(title)].append(position)
    present = set(unclaimed)
    titles = dict(enumerate(zip(table.columns, table.column_paths, strict=True)))
    kept, missing, warnings = [], [], list(table.warnings)
    for action in rule.actions:
        if action.keywords == "skip":
            return None
        title, *renamed = (argument.evaluate(part) for argument in action.arguments)
        if unclaimed[folded(title)]:
            position = unclaimed[folded(title)].popleft()
            if action.keywords == "drop":
                del titles[position]
                continue
            kept.append(position)
            if (name := renamed[0] if renamed else title) != table.columns[position]:
                titles[position] = name, [name]
        elif action.keywords != "drop":
            missing.append(title)
        elif folded(title) in present:
            warnings.append(f"drop '{title}' has no effect, since an earlier line of the rule names that column")
    unnamed = sorted(titles.keys() - set(kept))
    others = [titles[position][0] for position in unnamed]
    if missing:
        second = "further " * all(folded(title) in present for title in missing)
        raise ExpectationError(
            f"table {table.index} has no {second}column {listed(missing)}, which {rule.file}:{rule.line} expects"
            + (f"; it has {listed(others)}, which that rule does not name" if others else "")
        )
    if any(action.keywords.startswith("keep") for action in rule.actions):
        warnings += [f"the column '{title}' is new, and is left out" for title in others]
    else:
        kept = list(titles)
    if not kept:
        return None
    return replace(
        table,
        columns=[titles[position][0] for position in kept],
        column_paths=[titles[position][1] for position in kept],
        rows=[[row[position] for position in kept] for row in table.rows],
        warnings=warnings,
    )
