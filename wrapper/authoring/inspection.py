"""Take a page through the pipeline, and keep going where an extraction would stop."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from wrapper.choosing import check_expected
from wrapper.deciding import Case
from wrapper.errors import ExpectationError, LimitError
from wrapper.language import Rule, RuleSet
from wrapper.pipeline import Pipeline
from wrapper.reading.source import Markup, Source
from wrapper.shaping import shape_table
from wrapper.table import Table


class Question(NamedTuple):
    """A column or a part that was put to the rules of a stage, and the rule that held."""

    stage: str
    subject: object
    rule: Rule | None


@dataclass(frozen=True)
class Finding:
    """All that became of one table element."""

    case: Case
    tables: list[Table] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    failure: str | None = None
    """The error that shaping it ended with."""


@dataclass(frozen=True)
class Inspection:
    name: str | None
    rules: RuleSet
    findings: list[Finding]
    warnings: list[str]
    failures: list[str]
    """The errors, of which an extraction would end with the first."""


class _WatchedRules(RuleSet):
    """The same rules, noting what they are asked. Columns and parts exist only while a table is shaped."""

    def __init__(self, rules: RuleSet) -> None:
        vars(self).update(vars(rules))
        self.questions: list[Question] = []

    def first(self, stage: str, subject: object) -> Rule | None:
        rule = super().first(stage, subject)
        self.questions.append(Question(stage, subject, rule))
        return rule


def inspect_page(pipeline: Pipeline, source: Source | Markup) -> Inspection:
    page = pipeline.read(source)
    cases = pipeline.decide(page)
    warnings, failures = list(page.warnings), []
    try:
        warnings += check_expected(cases, pipeline.rules)
    except ExpectationError as error:
        failures.append(str(error))
    findings = [_shape(case, pipeline) for case in pipeline.choice.cases(cases)]
    failures += [finding.failure for finding in findings if finding.failure]
    try:
        findings = _chosen(findings, pipeline)
    except ExpectationError as error:
        failures.append(str(error))
    return Inspection(page.name, pipeline.rules, findings, warnings, failures)


def _shape(case: Case, pipeline: Pipeline) -> Finding:
    if not (case.kept or pipeline.keep_rejected):
        return Finding(case)
    case.rules = watched = _WatchedRules(case.rules)
    try:
        return Finding(case, shape_table(case, pipeline.shape), watched.questions)
    except (ExpectationError, LimitError) as error:
        return Finding(case, [], watched.questions, str(error))


def _chosen(findings: list[Finding], pipeline: Pipeline) -> list[Finding]:
    """The choice narrows the results. An element without any stays, since it may be the one that is missed."""
    tables = [table for finding in findings for table in finding.tables]
    if not tables:
        return findings
    chosen = set(map(id, pipeline.choice.tables(tables, [finding.case for finding in findings])))
    return [
        replace(finding, tables=own)
        for finding in findings
        if (own := [table for table in finding.tables if id(table) in chosen]) or not finding.tables
    ]
