"""A table's decisions in their order, each with the values behind it and the rules that were passed over."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile
from typing import Any

from wrapper.authoring.inspection import Finding, Question
from wrapper.authoring.trace import Check, shortened, trace
from wrapper.deciding.case import Ruling
from wrapper.language import Rule
from wrapper.language.stages import STAGES

_BEFORE_LAYOUT = ("grid", "validity", "kind")
_ALWAYS_TOLD = ("validity", "header", "row", "title")
_UNRULED = {
    "grid": "as on the page",
    "validity": "left to the kind",
    "row": "record",
    "split": "whole",
    "columns": "all kept",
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
    subjects: Sequence[Any]
    tried: Sequence[Rule]
    probabilities: dict[str, float] | None = None

    @property
    def is_routine(self) -> bool:
        """No rule held, in a stage where that is usual."""
        return not (self.rule or self.probabilities or self.stage in _ALWAYS_TOLD)

    @property
    def numbers(self) -> list[int]:
        return [] if STAGES[self.stage].scope == "table" else sorted({subject.number for subject in self.subjects})

    @property
    def summary(self) -> str:
        """The outcome, and for which rows, columns or parts."""
        if numbers := self.numbers:
            return f"{STAGES[self.stage].scope}{'s' * (len(numbers) > 1)} {_runs(numbers)}: {self.outcome}"
        is_text = self.stage in ("title", "note") and self.rule and self.rule.outcome != "none"
        return f'"{shortened(self.outcome, 100)}"' if is_text else self.outcome

    @property
    def odds(self) -> list[tuple[str, float]]:
        """The network's probabilities, the highest first."""
        return sorted((self.probabilities or {}).items(), key=lambda pair: -pair[1])

    def checks(self, *, brief: bool) -> list[Check]:
        if self.rule is None:
            return []
        checks = trace(self.rule.condition, self.subjects[0], brief=brief) if self.rule.condition else []
        return checks + _trace_action(self.rule, self.subjects[0], brief=brief)

    def misses(self) -> list[Miss]:
        return [_miss(rule, self.subjects[0]) for rule in self.tried]


def steps_of(finding: Finding) -> list[Step]:
    case = finding.case
    steps: list[Step] = []
    for stage in STAGES if case.kept or case.row_rules else _BEFORE_LAYOUT:
        steps += _table_steps(finding, stage) if STAGES[stage].scope == "table" else _shared_steps(finding, stage)
    return steps


def _table_steps(finding: Finding, stage: str) -> Iterator[Step]:
    case = finding.case
    rulings = [ruling for ruling in case.rulings if ruling.stage == stage]
    untried = iter(case.rules.stages[stage])
    for ruling in rulings:
        tried = _before(ruling.rule, untried)
        if stage in ("note", "trait") and ruling is rulings[-1]:  # these stages go on after a rule has held
            tried += untried
        yield Step(stage, _outcome(ruling), ruling.rule, [ruling.subject], tried, ruling.probabilities)
    if not rulings and (case.kept or stage != "trait"):
        yield Step(stage, _UNRULED.get(stage, "none"), None, [case.facts], list(untried))


def _shared_steps(finding: Finding, stage: str) -> Iterator[Step]:
    case = finding.case
    questions = finding.questions
    if stage == "row":
        pairs = zip(case.facts.text_rows, case.row_rules, strict=True)
        questions = [Question(stage, row, rule) for row, rule in pairs if rule or row.role != "header"]
    subjects = defaultdict(list)
    for question in questions:
        if question.stage == stage:
            subjects[question.rule].append(question.subject)
    for rule, own in subjects.items():
        outcome = _actions(rule) if rule else _UNRULED.get(stage, "none")
        yield Step(stage, outcome, rule, own, _before(rule, iter(case.rules.stages[stage])))


def _outcome(ruling: Ruling) -> str:
    if ruling.stage == "grid" and ruling.rule and (bounds := ruling.rule.values(ruling.subject)):
        return "rows {:g}..{:g} columns {:g}..{:g}".format(*bounds)
    return ruling.outcome


def _before(last: Rule | None, rules: Iterator[Rule]) -> list[Rule]:
    return list(takewhile(lambda rule: rule is not last, rules))


def _actions(rule: Rule) -> str:
    return ", ".join(dict.fromkeys(action.keywords.split()[0] for action in rule.actions))


def _trace_action(rule: Rule, subject: object, *, brief: bool) -> list[Check]:
    computed = [one for one in rule.actions[0].arguments if one.scope and one.type != "pattern"]
    if rule.stage == "indent":  # its value is one for each row
        return []
    return [check for one in computed for check in trace(one, subject, brief=brief)]


def _miss(rule: Rule, subject: object) -> Miss:
    if rule.condition and not rule.holds(subject):
        return Miss(rule, trace(rule.condition, subject, brief=False))
    if rule.stage in ("title", "note"):
        remark = "its text is there already" if "".join(rule.values(subject)) else "it gives no text"
        return Miss(rule, _trace_action(rule, subject, brief=False), remark)
    remarks = {
        "grid": "no table of the same width stands above",
        "kind": "a validity rule has accepted the table",
        "trait": "an earlier rule has decided this trait",
    }
    return Miss(rule, [], remarks.get(rule.stage, "it did not hold before the table's largest cells were read whole"))


def _runs(numbers: list[int]) -> str:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    listed = ", ".join(f"{run[0]}..{run[-1]}" if run[1:] else str(run[0]) for run in runs[:_RUNS_LISTED])
    more = sum(map(len, runs[_RUNS_LISTED:]))
    return f"{listed} and {more} more" if more else listed
