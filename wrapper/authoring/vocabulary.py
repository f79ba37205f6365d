"""The names that a rule can use, with their values for one table."""

from dataclasses import dataclass
from typing import Any

from wrapper.authoring.inspection import Finding
from wrapper.authoring.trace import label
from wrapper.errors import ExpectationError
from wrapper.facts import FACTS, FUNCTIONS, ColumnFacts, Fact, Function, LineFacts, PartFacts
from wrapper.language.compiler import signature

SCOPES = ("table", "row", "line", "column", "part")


@dataclass(frozen=True)
class Entry:
    name: str
    type: str
    scope: str | None
    meaning: str
    value: bool | float | str | None = None
    about: str | None = None
    """The row, line, column or part that has this value."""


def fact_entries(subjects: dict[str, Any] | None = None) -> list[Entry]:
    facts = sorted(FACTS.values(), key=lambda fact: (SCOPES.index(fact.scope), "." in fact.name, fact.name))
    return [_fact_entry(fact, (subjects or {}).get(fact.scope)) for fact in facts]


def function_entries() -> list[Entry]:
    functions = sorted(FUNCTIONS.values(), key=lambda function: ("." in function.name, function.name))
    return [Entry(signature(one), _result_type(one), one.scope, one.meaning) for one in functions]


def subjects_of(finding: Finding, row: int | None, column: int | None) -> dict[str, Any]:
    """What to measure in each scope: the row and column with these numbers or the first, and the nearest line."""
    facts = finding.case.facts
    asked = [question.subject for question in finding.questions]
    lines: list[LineFacts] = []

    def take(line: LineFacts) -> bool:
        lines.append(line)
        return True

    facts.line_before(1, take)
    return {
        "table": facts,
        "row": _numbered(facts.text_rows, row, f"table {facts.index} has no text in a row"),
        "line": next(iter(lines), None),
        "column": _numbered(
            [one for one in asked if isinstance(one, ColumnFacts)], column, f"table {facts.index} gives no column"
        ),
        "part": next((one for one in asked if isinstance(one, PartFacts)), None),
    }


def _numbered(subjects: list[Any], number: int | None, absence: str) -> Any:
    found = next((subject for subject in subjects if number in (None, subject.number)), None)
    if number and not found:
        raise ExpectationError(f"{absence} {number}")
    return found


def _fact_entry(fact: Fact, subject: Any) -> Entry:
    # The rows of a rejected table get no roles, so nothing that waits for its layout is known.
    rows = subject and getattr(subject, "table", subject).text_rows
    if not subject or (fact.after not in (None, "kind") and not (rows and rows[0].role)):
        return Entry(fact.name, fact.type, fact.scope, fact.meaning)
    return Entry(fact.name, fact.type, fact.scope, fact.meaning, fact.read(subject), label(subject))


def _result_type(function: Function) -> str:
    return "as value" if function.type == "same" else function.type
