"""For a table that gives several parts: which `columns` rule each part gets, and whether it is still there."""

from collections.abc import Iterator
from typing import NamedTuple

from wrapper.deciding.plan import Plan
from wrapper.facts import PartFacts
from wrapper.generating.expressions import compiled, resembles, text_list
from wrapper.model.text import folded
from wrapper.table import Table


class PartRule(NamedTuple):
    name: str
    tests: list[str]
    part: Table


def part_rules(plan: Plan, chosen: list[Table], parts: list[Table]) -> Iterator[PartRule]:
    if _are_one(chosen, parts):
        yield PartRule("pinned", [], parts[0])
        return
    taken: list[Table] = []
    for part in sorted(chosen, key=lambda part: -len(set(part.columns))):  # a rule must not catch a wider part
        if part not in taken:
            taken += [other for other in chosen if other.columns == part.columns]
            yield PartRule(f"part-{part.part}", _telling(plan, part, [one for one in parts if one not in taken]), part)


def presence_tests(plan: Plan, chosen: list[Table], parts: list[Table], titles: list[str]) -> list[str]:
    """Tests that the table still has each chosen part: a row with its heading, or else with one of its titles."""
    if _are_one(chosen, parts):
        return []
    tests = []
    for part in chosen:
        others = [other for other in parts if other not in chosen or other.columns != part.columns]
        foreign = {level for other in others for path in other.column_paths for level in path}
        own = [level for path in part.column_paths for level in path if level not in foreign]
        own = [level for level in own if plan.facts.holds(level)]  # a shape makes up titles of its own
        if titles and set(map(folded, titles)) <= set(map(folded, own)):
            continue  # the table is recognised by this very part
        texts = own or [row.label for row in plan.facts.text_rows if _heads(row.label, part) and row.values == 1]
        if texts:
            tests.append(f"count_rows(row.title_share({text_list(list(dict.fromkeys(texts))[:3])}) > 0) > 0")
    return list(dict.fromkeys(tests))


def _are_one(chosen: list[Table], parts: list[Table]) -> bool:
    """Whether all parts are wanted, and one rule fits them all."""
    return chosen == parts and all(part.columns == parts[0].columns for part in parts)


def _heads(label: str, part: Table) -> bool:
    return (part.title or "").endswith(label.rstrip(":："))


def _telling(plan: Plan, part: Table, others: list[Table]) -> list[str]:
    """The first set of tests that none of the other parts passes."""
    share = f"part.column_share({text_list(dict.fromkeys(part.columns))})"
    most, title = f"{share} >= 0.5", resembles("part.title", part.title or "")
    exact_title = f"part.title in {text_list([part.title or ''])}"
    choices = [[most], [f"{share} == 1"], [title], [exact_title], [f"{share} == 1", exact_title]]
    return next(
        (tests for tests in choices if not any(_passes(tests, plan, other) for other in others)),
        [f"part.number == {part.part}"],
    )


def _passes(tests: list[str], plan: Plan, part: Table) -> bool:
    facts = PartFacts(part.title or "", part.part, part.columns)
    return all(compiled(test, "columns probe: when {} skip")(plan.evidence, facts) for test in tests)
