"""The names that a rule can use, with their values for one table."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from wrapper.errors import ExpectationError
from wrapper.explaining.inspection import Account
from wrapper.explaining.trace import label
from wrapper.facts import FUNCTIONS, Evidence, Fact, Function, listed_facts
from wrapper.language.compiler import signature

ABOUT = {
    "table": "a table",
    "row": "a row",
    "branch": "a row and its head",
    "line": "a line",
    "pair": "a pair of columns",
    "attributes": "the attributes of a vertical table",
    "column": "a column",
    "cell": "a cell",
    "part": "a part",
    "match": "a column that may be a wanted one",
    "candidate": "a table that may be the expected one",
}
SCOPES = tuple(ABOUT)
COMMON = frozenset(
    {"rows", "columns", "index", "kind", "markup", "shape", "header_end", "link_share", "address", "file_name"}
    | {"caption", "heading", "headings", "page_title", "title_row"}
    | {"row.number", "row.text", "row.label", "row.values", "row.indent", "row.role", "row.th_share"}
    | {"line.text", "line.bold", "column.title", "cell.text", "cell.background", "part.title", "part.number"}
    | {"matches", "inside", "holds", "attribute", "text_at", "attribute_at", "xpath", "field"}
    | {"at_row", "first_row", "count_rows", "text_before", "text_after", "capture", "replace", "substitute", "number"}
    | {"title_share", "title_likeness", "name_likeness", "row.title_share", "row.matches", "row.above", "row.below"}
    | {"branch.row", "cell.attribute", "cell.matches", "cell.text_at", "cell.under"}
)
"""The facts and functions that people use, which docs/facts.md shows. Most others serve the bundled rules."""


class Subjects(NamedTuple):
    evidence: Evidence
    by_scope: dict[str, Any]


@dataclass(frozen=True)
class NameEntry:
    name: str
    type: str
    scope: str | None
    meaning: str
    value: bool | float | str | None = None
    about: str | None = None
    """The row, line, column or part that has this value."""
    common: bool = False
    after: str | None = None
    """The stage that must be decided before the fact is known."""
    takes: tuple[str, ...] = ()
    """The types of a function's arguments."""


def fact_entries(subjects: Subjects | None = None) -> list[NameEntry]:
    """The common facts first."""
    facts = sorted(
        listed_facts().values(),
        key=lambda fact: (fact.name not in COMMON, SCOPES.index(fact.scope), "." in fact.name, fact.name),
    )
    return [_fact_entry(fact, subjects) for fact in facts]


def function_entries() -> list[NameEntry]:
    """The common functions first."""
    functions = sorted(FUNCTIONS.values(), key=lambda one: (one.name not in COMMON, "." in one.name, one.name))
    return [_function_entry(function) for function in functions]


def subjects_of(account: Account, row: int | None, column: int | None) -> Subjects:
    """What to measure in each scope: the row and column with these numbers or the first, and the nearest line."""
    plan = account.plan
    asked = {ruling.stage: ruling.subject for ruling in reversed(account.piece_rulings)}
    columns = [ruling.subject for ruling in account.piece_rulings if ruling.stage in ("fill", "split")]
    by_scope = {
        "table": plan.facts,
        "row": _numbered(plan.facts.text_rows, row, f"table {plan.index} has no text in a row"),
        "branch": next((one.subject for one in plan.nesting if row in (None, one.subject.number)), None),
        "line": plan.facts.place.before.at(0),
        "pair": asked.get("combine"),
        "attributes": asked.get("transpose"),
        "column": _numbered(columns, column, f"table {plan.index} gives no column"),
        "cell": None,
        "part": asked.get("columns"),
        "match": asked.get("match"),
        "candidate": asked.get("pick"),
    }
    return Subjects(plan.evidence, by_scope)


def _numbered(subjects: list[Any], number: int | None, absence: str) -> Any:
    found = next((subject for subject in subjects if number in (None, subject.number)), None)
    if number and not found:
        raise ExpectationError(f"{absence} {number}")
    return found


def _fact_entry(fact: Fact, subjects: Subjects | None) -> NameEntry:
    entry = NameEntry(fact.name, fact.type, fact.scope, fact.meaning, common=fact.name in COMMON, after=fact.after)
    if not subjects or not (subject := subjects.by_scope[fact.scope]):
        return entry
    # The rows of a rejected table get no roles, so nothing that waits for its layout is known.
    if fact.after not in (None, "kind") and not subjects.evidence.roles:
        return entry
    return replace(entry, value=fact.read(subjects.evidence, subject), about=label(subject))


def _function_entry(function: Function) -> NameEntry:
    return NameEntry(
        signature(function),
        "as value" if function.type == "same" else function.type,
        function.scope,
        function.meaning,
        common=function.name in COMMON,
        takes=tuple(function.parameters.values()),
    )
