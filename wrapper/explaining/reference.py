"""The names that a rule can use, with their values for one table."""

import re
from dataclasses import Field, dataclass, fields, replace
from typing import Any, NamedTuple

from wrapper.errors import ExpectationError
from wrapper.explaining.inspection import Account
from wrapper.explaining.trace import label
from wrapper.facts import FUNCTIONS, Evidence, Fact, Function, listed_facts
from wrapper.language.compiler import signature
from wrapper.settings import WORD_LISTS, Settings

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
_SETTING_TYPES = {bool: "truth", int: "number", float: "number", str: "text", tuple: "texts", re.Pattern: "pattern"}
COMMON = frozenset(
    {"rows", "columns", "index", "kind", "shape", "caption", "heading", "page_title", "address", "file_name"}
    | {"row.number", "row.label", "row.text", "row.values", "row.role", "line.text", "column.title", "cell.text"}
    | {"part.title", "matches", "inside", "holds", "title_share", "text_at", "attribute_at", "xpath", "text_before"}
    | {"text_after", "at_row", "first_row", "capture", "replace", "number", "row.matches", "cell.attribute"}
    | {"cell.under", "field"}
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
    """Return an entry for each fact, the common ones first."""
    facts = sorted(
        listed_facts().values(),
        key=lambda fact: (fact.name not in COMMON, SCOPES.index(fact.scope), "." in fact.name, fact.name),
    )
    return [_fact_entry(fact, subjects) for fact in facts]


def function_entries() -> list[NameEntry]:
    """Return an entry for each function, the common ones first."""
    functions = sorted(FUNCTIONS.values(), key=lambda one: (one.name not in COMMON, "." in one.name, one.name))
    return [_function_entry(function) for function in functions]


def setting_entries() -> list[NameEntry]:
    return [NameEntry(one.name, _setting_type(one), None, one.metadata["meaning"]) for one in fields(Settings)]


def _setting_type(setting: Field[Any]) -> str:
    if setting.name in WORD_LISTS:
        return "words"
    return next(name for kind, name in _SETTING_TYPES.items() if isinstance(setting.default, kind))


def subjects_of(account: Account, row: int | None, column: int | None) -> Subjects:
    """Return what to measure in each scope: the given row and column or the first, and the nearest line."""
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
