"""For each decision, a rule that would decide otherwise, written to stand first in the user's rule file."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from wrapper.bundled import BUNDLED_RULES
from wrapper.deciding import Plan
from wrapper.explaining.steps import Step
from wrapper.language import RuleSet
from wrapper.language.stages import STAGES
from wrapper.language.syntax import quote
from wrapper.model.grid import Context
from wrapper.model.taxonomy import DATA_KINDS, KINDS, ROLES

_PLAIN_NAME = re.compile(r"[A-Za-z_][\w-]*", re.ASCII)
_LONGEST_NAME = 60


class Overruler:
    """Writes the rules for the tables of one page."""

    def __init__(self, contexts: Iterable[Context], rules: RuleSet) -> None:
        self._rules = rules
        # Old pages match ids and classes without regard to case.
        self._uses = Counter(selector.lower() for table in contexts for selector in _selectors(table))

    def rule_against(self, step: Step, plan: Plan) -> str | None:
        """None where no rule can undo the decision, and the one that made it must be changed."""
        if step.stage in ("find", "note", "footnote", "doubt") and step.rule:
            is_inherited = Path(step.rule.file) in BUNDLED_RULES
            return f"# for all tables\ndisable {step.stage} {step.rule.name}" if is_inherited else None
        if step.stage == "join":  # it is about the later of the two tables
            is_own = step.evidence.table.context.index == plan.index
            return self._rule("join", plan, "use none" if step.rule else "use below") if is_own else None
        if step.stage == "validity" and not plan.kept:
            return self._keeping(plan)
        action, comment = _other_action(step, plan)
        scope = STAGES[step.stage].scope
        if scope == "table":
            return self._rule(step.stage, plan, action, comment, action.split()[-1] if step.stage == "trait" else "")
        number = step.subjects[0].number
        return self._rule(step.stage, plan, action, comment, f"{scope}-{number}", f" and {scope}.number == {number}")

    def _keeping(self, plan: Plan) -> str | None:
        if not plan.facts.text_rows or plan.is_absorbed:
            return None
        rules = [self._rule("validity", plan, "accept")]
        if plan.row_rules or len(plan.facts.text_rows) == 1:  # else it would still have no records
            rules += [self._rule("header", plan, "use none", suffix="none"), self._rule("row", plan, "use record")]
        return "\n\n".join(rules)

    def _rule(self, stage: str, plan: Plan, action: str, comment: str = "", suffix: str = "", also: str = "") -> str:
        name = f"table-{plan.index}-{suffix}".rstrip("-")
        while any(rule.name == name for rule in self._rules.stages[stage]):
            name += "-again"
        remark = f"    # {comment}\n" if comment else ""
        return f"{stage} {name}:\n    when {self._condition(plan)}{also}\n{remark}    {action}"

    def _condition(self, plan: Plan) -> str:
        own = (selector for selector in _selectors(plan.facts.context) if self._uses[selector.lower()] == 1)
        return f"matches({quote(selector)})" if (selector := next(own, None)) else f"index == {plan.index}"


def _selectors(table: Context) -> list[str]:
    names = [("#", "id=", table.attribute("id") or "")]
    names += [
        (".", "class~=", name) for name in dict.fromkeys(re.split(r"[ \t\n\f\r]", table.attribute("class") or ""))
    ]
    return [
        sign + name if _PLAIN_NAME.fullmatch(name) else f"[{test}'{_css_text(name)}']"
        for sign, test, name in names
        if 0 < len(name) <= _LONGEST_NAME
    ]


def _css_text(text: str) -> str:
    """https://www.w3.org/TR/cssom-1/#serialize-a-string"""
    return "".join(one if one.isprintable() and one not in "'\\" else f"\\{ord(one):x} " for one in text)


def _other_action(step: Step, plan: Plan) -> tuple[str, str]:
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
            return _other_header(plan)
        case "indent", "none":
            return "use row.padding + 4 * row.spaces", "how far each label is set in, in pixels"
        case "row", role:
            other = "note" if role == "record" else "record"
            return f"use {other}", _others(ROLES, role, other)
        case "title", _:
            return 'use "Your title"', 'or: none, text_at("a CSS selector")'
        case "measure", _:
            return "use none", 'or a text, such as: "in thousands of euros"'
        case "footnote", _:
            return "use lines_after(1, true)", ""
        case "type", outcome:
            return "use number" if outcome == "text" else "use text", "or: date"
        case "trait", outcome:
            trait = step.odds[0][0] if step.odds else outcome.removeprefix("not ")
            return f"use {'not ' * (trait in plan.trait_names)}{trait}", ""
        case ((("nest" | "combine" | "transpose" | "unpivot") as stage), outcome):
            return next(action for action in STAGES[stage].actions if action != f"use {outcome}"), ""
        case "fill", "none":
            return "use down", ""
        case "split", "whole":
            return "use rows at /, /", "or: columns at /, /"
        case "split", _:
            return "use whole", ""
        case "columns", _:
            return 'drop ""', "drops nothing, so all the columns stay"
    return "use none", ""


def _other_header(plan: Plan) -> tuple[str, str]:
    facts, header = plan.facts, plan.evidence.header
    if plan.kind == "vertical":
        return ("use none", "or: columns 1..2") if plan.layout and plan.layout.name_columns else ("use columns 1", "")
    if not header.header_start:
        return f"use rows {facts.text_rows[0].number if facts.text_rows else 1}", "or several, as in: rows 1..2"
    if header.header_start < header.header_end:
        return f"use rows {header.header_end}", "or: none, rows FIRST..LAST"
    if len([row for row in facts.text_rows if row.number > header.header_end]) < 2:
        return "use none", ""
    return f"use rows {header.header_start}..{header.header_end + 1}", "or: none"


def _others(choices: tuple[str, ...], *but: str) -> str:
    return f"or: {', '.join(choice for choice in choices if choice not in but)}"
