"""Generated `columns` rules: their lines, and which rule each part of a table gets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from wrapper.deciding.matching import Matching
from wrapper.deciding.plan import Plan
from wrapper.facts import PartFacts
from wrapper.facts.matching import Profile
from wrapper.generating.expressions import compiled, resembles, text_list
from wrapper.generating.recognition import LABELS
from wrapper.language.syntax import quote
from wrapper.model.changes import content_of
from wrapper.model.text import folded
from wrapper.settings import Settings
from wrapper.table import Table
from wrapper.values.figures import first_number

_SAMPLES, _LABELS = 3, 6
_LONGEST_SAMPLE, _LONGEST_LABEL = 24, 60


@dataclass
class PinnedColumn:
    titles: list[str]
    samples: Sequence[str] | None
    is_optional: bool = False
    pages: set[int] = field(default_factory=lambda: {0})
    """The indexes of the example pages that have the column."""

    def line(self, labels: Sequence[str] = ()) -> str:
        line = f"keep {' or '.join(map(quote, self.titles))}{' optional' if self.is_optional else ''}"
        if self.samples is None:
            return line
        return f"{line} like {LABELS if labels and self.samples == labels else text_list(self.samples)}"


def columns_of(table: Table, settings: Settings, labels: Sequence[str], *, are_optional: bool) -> list[PinnedColumn]:
    return [
        PinnedColumn([one.written], labels if labels and _labels(one) == labels else samples_of(one), are_optional)
        for one in _profiles(table, settings)
    ]


def labels_of(table: Table, settings: Settings) -> list[str]:
    """A few values of the column that names the records, if there is one."""
    first = next((one for one in _profiles(table, settings)[:3] if one.kind == "text"), None)
    return _labels(first) if first and len(table.rows) > 1 else []


def samples_of(column: Profile) -> list[str]:
    """A few values that show the kind and the size of them all."""
    values = [text for text in dict.fromkeys(column.values) if column.kind_of(text) == column.kind]
    if column.kind in ("number", "percent"):
        values.sort(key=lambda text: abs(first_number(text)))
    samples = ((text, " ".join(text[:_LONGEST_SAMPLE].split())) for text in _evenly_spaced(values, _SAMPLES))
    return [short if column.kind_of(short) == column.kind else text[:_LONGEST_LABEL] for text, short in samples]


def learn(columns: list[PinnedColumn], matching: Matching, page: int, *, takes_new: bool) -> None:
    """Update the columns from a further example, as matched by the rule written from the first page's columns."""
    for at, places in enumerate(matching.places):
        if places:
            columns[at].pages.add(page)
        if (title := matching.changed_title(at)) and folded(title) not in map(folded, columns[at].titles):
            columns[at].titles.append(title)
    for found in (matching.columns[at] for at in matching.unnamed if takes_new):
        later = (one for one in columns if page not in one.pages and folded(one.titles[0]) == folded(found.written))
        if known := next(later, None):
            known.pages.add(page)
        else:
            columns.append(PinnedColumn([found.written], samples_of(found), pages={page}))


def _profiles(table: Table, settings: Settings) -> list[Profile]:
    """Return a profile of each column, except for the tidy shape's own, which come and go with the values."""
    return [Profile(one.title, one.texts, settings) for one in content_of(table).columns if one.role in ("", "value")]


def _labels(column: Profile) -> list[str]:
    texts = [text for text in dict.fromkeys(column.values) if len(text) <= _LONGEST_LABEL and "\n" not in text]
    return _evenly_spaced([text for text in texts if column.kind_of(text) == "text"], _LABELS)


def _evenly_spaced(values: list[str], count: int) -> list[str]:
    """Return up to `count` values, each from the middle of an equal stretch of the list."""
    if len(values) <= count:
        return values
    return [values[(2 * at + 1) * len(values) // (2 * count)] for at in range(count)]


class PartRule(NamedTuple):
    name: str
    tests: list[str]
    part: Table


def part_rules(plan: Plan, chosen: list[Table], parts: list[Table]) -> Iterator[PartRule]:
    if _one_rule_fits(chosen, parts):
        yield PartRule("pinned", [], parts[0])
        return
    taken: list[Table] = []
    for part in sorted(chosen, key=lambda part: -len(set(part.columns))):  # a rule must not catch a wider part
        if part not in taken:
            taken += [other for other in chosen if other.columns == part.columns]
            others = [one for one in parts if one not in taken]
            yield PartRule(f"part-{part.part}", _distinguishing_tests(plan, part, others), part)


def presence_tests(plan: Plan, chosen: list[Table], parts: list[Table], titles: list[str]) -> list[str]:
    """Tests that the table still has each chosen part: a row with its heading, or else with one of its titles."""
    if _one_rule_fits(chosen, parts):
        return []
    tests = []
    for part in chosen:
        others = [other for other in parts if other not in chosen or other.columns != part.columns]
        foreign = {level for other in others for path in other.column_paths for level in path}
        own = [level for path in part.column_paths for level in path if level not in foreign]
        own = [level for level in own if plan.facts.holds(level)]  # a shape makes up titles of its own
        if titles and set(map(folded, titles)) <= set(map(folded, own)):
            continue  # the table is recognised by this very part
        headings = (row.label for row in plan.facts.text_rows if _is_heading_of(row.label, part) and row.values == 1)
        texts = own or list(headings)
        if texts:
            tests.append(f"count_rows(row.title_share({text_list(list(dict.fromkeys(texts))[:3])}) > 0) > 0")
    return list(dict.fromkeys(tests))


def _one_rule_fits(chosen: list[Table], parts: list[Table]) -> bool:
    """Whether all parts are wanted, and one rule fits them all."""
    return chosen == parts and all(part.columns == parts[0].columns for part in parts)


def _is_heading_of(label: str, part: Table) -> bool:
    return (part.title or "").endswith(label.rstrip(":："))


def _distinguishing_tests(plan: Plan, part: Table, others: list[Table]) -> list[str]:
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
