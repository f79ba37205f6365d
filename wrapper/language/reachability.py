"""Find the rules that can never decide, whatever the page. Some may be missed, but none is reported wrongly."""

from collections.abc import Hashable, Iterator
from itertools import combinations
from typing import NamedTuple

from wrapper.language import Rule, RuleSet
from wrapper.language.closures import OPERATIONS, OPPOSITES, Expression
from wrapper.model.taxonomy import DATA_KINDS

_MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
_MOST_CASES = 64


class Unreachable(NamedTuple):
    rule: Rule
    hidden_by: Rule | None
    """The earlier rule that holds whenever this one does. None if this one never holds."""


class _Claim(NamedTuple):
    """A comparison of a measured value with a constant. A bare condition is `== True`."""

    measured: Hashable
    sign: str
    constant: bool | float | str


_Cases = list[frozenset[_Claim]]
"""A condition holds if all the claims of one case do."""


def unreachable_rules(rules: RuleSet) -> Iterator[Unreachable]:
    can_accept = any(rule.outcome != "reject" for rule in rules.stages["validity"])
    for stage in rules.stages.values():
        reader = _ConditionReader()
        earlier: list[tuple[Rule, _Cases]] = []
        for rule in stage:
            cases = reader.cases(rule.condition, True) if rule.condition else [frozenset()]
            rivals = (one for one, own in earlier if _preempts(one, rule, can_accept) and _covers(own, cases))
            if not cases:
                yield Unreachable(rule, None)
            elif rival := next(rivals, None):
                yield Unreachable(rule, rival)
            else:
                earlier.append((rule, cases))


def _preempts(first: Rule, later: Rule, can_accept: bool) -> bool:
    """Tell whether the later rule is never tried once the first has held."""
    match first.stage:
        case "find" | "fields" | "note" | "footnote" | "doubt" | "edit":
            return False
        case "title" | "measure":
            return all(map(_has_text, first.actions[0].arguments))
        case "trait":
            return first.outcome.removeprefix("not ") == later.outcome.removeprefix("not ")
        case "kind" if first.outcome.startswith("prefer"):
            return later.outcome.startswith("prefer")
        case "kind":  # for an accepted table, rules that name a layout kind are passed over
            return first.outcome in DATA_KINDS or later.outcome not in DATA_KINDS or not can_accept
    return True


def _has_text(text: Expression) -> bool:
    if text.scope is None:
        return bool(text.constant)
    return text.form in ("or", "+") and any(map(_has_text, text.operands))


class _ConditionReader:
    """Brings conditions into disjunctive normal form. Each define is read once, however often it is used."""

    def __init__(self) -> None:
        self._cases: dict[tuple[int, bool], _Cases] = {}
        self._keys: dict[int, int] = {}
        self._shapes: dict[Hashable, int] = {}

    def cases(self, condition: Expression, wanted: bool) -> _Cases:
        if (id(condition), wanted) not in self._cases:
            self._cases[id(condition), wanted] = self._read(condition, wanted)
        return self._cases[id(condition), wanted]

    def _read(self, condition: Expression, wanted: bool) -> _Cases:
        form, operands = condition.form, condition.operands
        whole = [frozenset({_Claim(self._key(condition), "==", wanted)})]
        if condition.scope is None:
            return [frozenset()] if condition.constant == wanted else []
        if form in ("define", "of table", "not"):
            return self.cases(operands[0], wanted != (form == "not"))
        if form in _MIRRORED and None in (operands[0].scope, operands[1].scope):
            sign = form if wanted else OPPOSITES[form]
            measured, constant = operands
            if measured.scope is None:
                measured, constant, sign = constant, measured, _MIRRORED[sign]
            return [frozenset({_Claim(self._key(measured), sign, constant.constant)})]
        if form not in ("and", "or"):
            return whole
        needs_all = (form == "and") == wanted
        cases: _Cases = [frozenset()] if needs_all else []
        for operand in operands:
            own = self.cases(operand, wanted)
            cases = [a | b for a in cases for b in own if _is_possible(a | b)] if needs_all else cases + own
            if len(cases) > _MOST_CASES:
                return whole
        return cases

    def _key(self, expression: Expression) -> int:
        """Return a number that is the same for expressions that differ only in how they are written."""
        form = expression.form
        if form in ("define", "of table"):
            return self._key(expression.operands[0])
        if id(expression) not in self._keys:
            head: Hashable = expression.named.name if expression.named else form
            if form == "literal":
                head = expression.type, expression.constant
            shape = (head, *map(self._key, expression.operands))
            self._keys[id(expression)] = self._shapes.setdefault(shape, len(self._shapes))
        return self._keys[id(expression)]


def _covers(wider: _Cases, narrower: _Cases) -> bool:
    return all(
        any(all(any(_implies(known, claim) for known in case) for claim in other) for other in wider)
        for case in narrower
    )


def _is_possible(case: frozenset[_Claim]) -> bool:
    return not any(_implies(a, b._replace(sign=OPPOSITES[b.sign])) for a, b in combinations(case, 2))


def _implies(known: _Claim, claim: _Claim) -> bool:
    if known.measured != claim.measured:
        return False
    if known.sign == "==":
        return bool(OPERATIONS[claim.sign](known.constant, claim.constant))
    if claim.sign == "!=":
        return not OPERATIONS[known.sign](claim.constant, known.constant)
    if known.sign[0] != claim.sign[0]:
        return False
    return known == claim or bool(OPERATIONS[claim.sign](known.constant, claim.constant))
