"""A table's decisions in their order, each with the values behind it and the rules that were passed over."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile
from typing import Any

from wrapper.deciding.plan import Ruling
from wrapper.explaining.inspection import Account
from wrapper.explaining.trace import Check, literal, trace
from wrapper.facts import Evidence
from wrapper.language import Rule
from wrapper.language.fields import address_line
from wrapper.language.stages import STAGES
from wrapper.language.syntax import quote
from wrapper.model.text import shortened

_BEFORE_LAYOUT = ("fields", "find", "grid", "join", "validity", "kind")
_OF_REJECTED = (*_BEFORE_LAYOUT, "doubt")
_GIVING_TEXT = ("title", "note", "measure", "footnote")
_ALWAYS_SHOWN = ("validity", "header", "row", "title")
_NOUNS = {
    "row": "row",
    "branch": "row",
    "pair": "grid column",
    "attributes": "part",
    "column": "column",
    "part": "part",
    "match": "column",
    "candidate": "table",
}
_RUNS_LISTED = 6


@dataclass(frozen=True)
class Miss:
    """A rule that was tried and did not decide."""

    rule: Rule
    checks: list[Check]
    remark: str | None = None
    """Why it was passed over although its condition holds."""


@dataclass(frozen=True)
class Step:
    """One decision. Rows, columns or parts that the same rule decided share a step, and the first stands for all."""

    stage: str
    outcome: str
    rule: Rule | None
    evidence: Evidence
    subjects: Sequence[Any]
    tried: Sequence[Rule]
    probabilities: dict[str, float] | None = None
    suggestion: str = ""
    """For a doubt, the rule that gives the other reading."""

    @property
    def is_routine(self) -> bool:
        """Whether no rule held, in a stage where that is usual."""
        return not (self.rule or self.probabilities or self.stage in _ALWAYS_SHOWN)

    @property
    def numbers(self) -> list[int]:
        return [] if STAGES[self.stage].scope == "table" else sorted({subject.number for subject in self.subjects})

    @property
    def summary(self) -> str:
        """The outcome, and for which rows, columns or parts."""
        if numbers := self.numbers:
            return f"{_NOUNS[STAGES[self.stage].scope]}{'s' * (len(numbers) > 1)} {_as_ranges(numbers)}: {self.outcome}"
        if self.stage == "doubt" and self.rule:
            return f'{"warn " if self.rule.outcome == "warn" else ""}"{self.outcome}"'
        is_text = self.stage in _GIVING_TEXT and self.rule and self.rule.outcome != "none"
        return f'"{shortened(self.outcome, 100)}"' if is_text else self.outcome

    @property
    def odds(self) -> list[tuple[str, float]]:
        """The network's probabilities, the highest first."""
        return sorted((self.probabilities or {}).items(), key=lambda pair: -pair[1])

    def checks(self, *, brief: bool) -> list[Check]:
        if self.rule is None:
            return []
        checks = trace(self.rule.condition, self.evidence, self.subjects[0], brief=brief) if self.rule.condition else []
        return checks + _trace_action(self.rule, self.evidence, self.subjects[0], brief=brief)

    def misses(self) -> list[Miss]:
        return [_miss(rule, self.evidence, self.subjects[0]) for rule in self.tried]


def steps_of(account: Account) -> list[Step]:
    plan = account.plan
    steps: list[Step] = []
    for stage in STAGES if plan.kept or plan.row_rules else _OF_REJECTED:
        if stage == "fields":
            steps += _field_steps(account)
        else:
            steps += (_table_steps if STAGES[stage].scope == "table" else _shared_steps)(account, stage)
    return steps


def _field_steps(account: Account) -> Iterator[Step]:
    """Yield a step for each field and each of its addresses that gave a value."""
    plan = account.plan
    for rule in (ruling.rule for ruling in plan.rulings if ruling.stage == "fields" and ruling.rule):
        records = plan.facts.context.findings[rule.name].records
        for findings in zip(*records, strict=True):
            sources: dict[int | None, list[int]] = defaultdict(list)
            for number, finding in enumerate(findings, 1):
                sources[finding.source].append(number)
            for source, numbers in sources.items():
                first = findings[numbers[0] - 1]
                field, text, origin = first.field, first.value.text, first.value.origin
                which = f" of record{'s' * (len(numbers) > 1)} {_as_ranges(numbers)}" if records[1:] else ""
                where = "is blank" if source is None else address_line(field.addresses[source])
                if origin is not None and (line := plan.facts.context.origin_line(origin)):
                    where += f", line {line}"
                shown = f": {literal(text.replace(chr(10), ' | '))}" if text else ""
                yield Step("fields", f"{quote(field.name)}{which} {where}{shown}", rule, plan.evidence, [None], [])


def _table_steps(account: Account, stage: str) -> Iterator[Step]:
    plan = account.plan
    rulings = [ruling for ruling in plan.all_rulings if ruling.stage == stage]
    untried = iter(account.rules.stages[stage])
    doubts = iter(plan.doubts)
    for ruling in rulings:
        tried = _before(ruling.rule, untried)
        if STAGES[stage].is_cumulative and ruling is rulings[-1]:
            tried += untried
        is_doubt = stage == "doubt" and ruling.rule and ruling.rule.outcome != "warn"
        suggestion = next((one.suggestion for one in doubts if one.text == ruling.outcome), "") if is_doubt else ""
        yield Step(
            stage, _outcome(ruling), ruling.rule, ruling.evidence, [None], tried, ruling.probabilities, suggestion
        )
    is_unasked = stage == "find" or (stage == "validity" and plan.is_absorbed)
    if not rulings and not is_unasked and (plan.kept or stage not in ("trait", "doubt")):
        selecting = (ruling.evidence for ruling in plan.rulings if ruling.stage in ("validity", "kind"))
        evidence = next(selecting, plan.evidence) if stage in _BEFORE_LAYOUT else plan.evidence
        yield Step(stage, STAGES[stage].unruled, None, evidence, [None], list(untried))


def _shared_steps(account: Account, stage: str) -> Iterator[Step]:
    plan = account.plan
    subjects: dict[Rule | None, list[Any]] = defaultdict(list)
    if stage == "row":
        above: list[Any] = []
        for row, role, rule in zip(plan.facts.text_rows, plan.evidence.roles, plan.row_rules, strict=True):
            if rule or role != "header":
                (subjects[rule] if rule or role == "record" else above).append(row)
        if above:
            yield Step(stage, "note, being above the header", None, plan.evidence, above, [])
    for ruling in account.piece_rulings:
        if ruling.stage == stage:
            subjects[ruling.rule].append(ruling.subject)
    for rule, own in subjects.items():
        outcome = _actions(rule) if rule else STAGES[stage].unruled
        tried = _before(rule, iter(account.rules.stages[stage]))
        if stage == "edit":  # all that hold are applied
            tried = [one for one in tried if own[0] not in subjects.get(one, ())]
        yield Step(stage, outcome, rule, plan.evidence, own, tried)


def _outcome(ruling: Ruling) -> str:
    if ruling.stage == "grid" and ruling.rule and (bounds := ruling.rule.values(ruling.evidence)):
        return "rows {:g}..{:g} columns {:g}..{:g}".format(*bounds)
    if ruling.stage == "find" and ruling.rule:
        named = zip(ruling.outcome.split(), ruling.rule.values(ruling.evidence), strict=True)
        return " ".join([f'{name} "{selector}"' for name, selector in named])
    return ruling.outcome


def _before(last: Rule | None, rules: Iterator[Rule]) -> list[Rule]:
    return list(takewhile(lambda rule: rule is not last, rules))


def _actions(rule: Rule) -> str:
    return ", ".join(dict.fromkeys(action.keywords.split()[0] for action in rule.actions))


def _trace_action(rule: Rule, evidence: Evidence, subject: object, *, brief: bool) -> list[Check]:
    computed = [one for one in rule.actions[0].arguments if one.scope and one.type != "pattern"]
    if rule.outcome == "expect one":
        computed = [action.arguments[0] for action in rule.actions[1:]]
    if rule.stage in ("indent", "edit", "doubt"):  # a value for each row or cell, or texts that the step gives whole
        return []
    return [check for one in computed for check in trace(one, evidence, subject, brief=brief)]


def _miss(rule: Rule, evidence: Evidence, subject: object) -> Miss:
    if rule.condition and not rule.holds(evidence, subject):
        return Miss(rule, trace(rule.condition, evidence, subject, brief=False))
    if rule.stage in _GIVING_TEXT:
        remark = "its text is there already" if "".join(rule.values(evidence)) else "it gives no text"
        return Miss(rule, _trace_action(rule, evidence, subject, brief=False), remark)
    remarks = {
        "grid": "no table of the same width stands above",
        "join": "the two tables do not fit",
        "kind": "it is no data table" if "prefer" in rule.outcome else "a validity rule has accepted the table",
        "trait": "an earlier rule has decided this trait",
    }
    return Miss(rule, [], remarks.get(rule.stage, "it did not hold when the stage was decided"))


def runs_of(numbers: Sequence[int]) -> list[list[int]]:
    """Split numbers into runs of consecutive ones."""
    return [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]


def _as_ranges(numbers: list[int]) -> str:
    runs = runs_of(numbers)
    listed = ", ".join(f"{run[0]}..{run[-1]}" if run[1:] else str(run[0]) for run in runs[:_RUNS_LISTED])
    more = sum(map(len, runs[_RUNS_LISTED:]))
    return f"{listed} and {more} more" if more else listed
