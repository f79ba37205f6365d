"""For each decision, a rule that would decide otherwise, written to stand first in the user's rule file."""

import re
from collections import Counter
from pathlib import Path

from wrapper.authoring.steps import Step
from wrapper.bundled import RULE_SETS
from wrapper.deciding import Case
from wrapper.language import RuleSet
from wrapper.language.stages import ROLES, STAGES
from wrapper.language.syntax import quote
from wrapper.reading.page import Page
from wrapper.reading.queries import Element
from wrapper.table import DATA_KINDS, KINDS

_PLAIN_NAME = re.compile(r"[A-Za-z_][\w-]*", re.ASCII)
_LONGEST_NAME = 60


class Overruler:
    """Writes the rules for the tables of one page."""

    def __init__(self, page: Page, rules: RuleSet) -> None:
        self._rules = rules
        # Old pages match ids and classes without regard to case.
        self._uses = Counter(selector.lower() for table in page.tables for selector in _selectors(table))

    def rule_against(self, step: Step, case: Case) -> str | None:
        """None where no rule can undo the decision, and the one that made it must be changed."""
        if step.stage == "note" and step.rule:
            is_inherited = Path(step.rule.file) in RULE_SETS.values()
            return f"# for all tables\ndisable note {step.rule.name}" if is_inherited else None
        if step.stage == "validity" and not case.kept:
            return self._keeping(case)
        action, comment = _other_action(step, case)
        scope = STAGES[step.stage].scope
        if scope == "table":
            return self._rule(step.stage, case, action, comment, action.split()[-1] if step.stage == "trait" else "")
        number = step.subjects[0].number
        return self._rule(step.stage, case, action, comment, f"{scope}-{number}", f" and {scope}.number == {number}")

    def _keeping(self, case: Case) -> str | None:
        if not case.facts.text_rows or (case.rejection or "").startswith("the header of table"):
            return None
        rules = [self._rule("validity", case, "accept")]
        if case.row_rules or case.facts.filled_rows == 1:  # else it would still have no records
            rules += [self._rule("header", case, "use none", suffix="none"), self._rule("row", case, "use record")]
        return "\n\n".join(rules)

    def _rule(self, stage: str, case: Case, action: str, comment: str = "", suffix: str = "", also: str = "") -> str:
        name = f"table-{case.facts.index}-{suffix}".rstrip("-")
        while any(rule.name == name for rule in self._rules.stages[stage]):
            name += "-again"
        remark = f"    # {comment}\n" if comment else ""
        return f"{stage} {name}:\n    when {self._condition(case)}{also}\n{remark}    {action}"

    def _condition(self, case: Case) -> str:
        own = (selector for selector in _selectors(case.facts.element) if self._uses[selector.lower()] == 1)
        return f"matches({quote(selector)})" if (selector := next(own, None)) else f"index == {case.facts.index}"


def _selectors(table: Element) -> list[str]:
    names = [("#", "id=", table.attr("id") or "")]
    names += [(".", "class~=", name) for name in dict.fromkeys(re.split(r"[ \t\n\f\r]", table.attr("class") or ""))]
    return [
        sign + name if _PLAIN_NAME.fullmatch(name) else f"[{test}'{_css_text(name)}']"
        for sign, test, name in names
        if 0 < len(name) <= _LONGEST_NAME
    ]


def _css_text(text: str) -> str:
    """https://www.w3.org/TR/cssom-1/#serialize-a-string"""
    return "".join(one if one.isprintable() and one not in "'\\" else f"\\{ord(one):x} " for one in text)


def _other_action(step: Step, case: Case) -> tuple[str, str]:
    """The likeliest alternative, and a comment that names the others."""
    match step.stage, step.outcome:
        case "grid", _:
            return "use rows 1..rows columns 1..columns", "the whole grid, as it stands on the page"
        case "validity", _:
            return 'reject "not wanted"', ""
        case "kind", kind:
            ranked = [name for name, _ in step.odds] or KINDS
            other = next(name for name in ranked if name in DATA_KINDS and name != kind)
            return f"use {other}", _others(KINDS, kind, other)
        case "header", _:
            return _other_header(case)
        case "indent", "none":
            return "use row.padding + 4 * row.spaces", "how far each label is set in, in pixels"
        case "row", role:
            other = "note" if role == "record" else "record"
            return f"use {other}", _others(ROLES, role, other)
        case "title", _:
            return 'use "Your title"', 'or: none, text_at("a CSS selector")'
        case "trait", outcome:
            trait = step.odds[0][0] if step.odds else outcome.removeprefix("not ")
            return f"use {'not ' * (trait in case.traits)}{trait}", ""
        case "fill", "none":
            return "use down", ""
        case "split", "whole":
            return "use rows at /, /", "or: columns at /, /"
        case "split", _:
            return "use whole", ""
        case "columns", _:
            return 'drop ""', "drops nothing, so all the columns stay"
    return "use none", ""


def _other_header(case: Case) -> tuple[str, str]:
    facts = case.facts
    if facts.kind == "vertical":
        return ("use none", "or: columns 1..2") if case.name_columns else ("use columns 1", "")
    if not facts.header_start:
        return f"use rows {facts.text_rows[0].number if facts.text_rows else 1}", "or several, as in: rows 1..2"
    if facts.header_start < facts.header_end:
        return f"use rows {facts.header_end}", "or: none, rows FIRST..LAST"
    if len([row for row in facts.text_rows if row.number > facts.header_end]) < 2:
        return "use none", ""
    return f"use rows {facts.header_start}..{facts.header_end + 1}", "or: none"


def _others(choices: tuple[str, ...], *but: str) -> str:
    return f"or: {', '.join(choice for choice in choices if choice not in but)}"
