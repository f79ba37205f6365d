"""Take a page through the pipeline, and keep going where an extraction would stop."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from wrapper.choosing import check_expected
from wrapper.choosing.planned import Planned
from wrapper.deciding.plan import Plan, Ruling
from wrapper.errors import ExpectationError
from wrapper.language import RuleSet
from wrapper.model.grid import Context
from wrapper.pipeline import Pipeline
from wrapper.sources.source import Markup, Source
from wrapper.table import Table


@dataclass(frozen=True)
class Account:
    """One table of a page, with all that was decided about it and the results that it gave."""

    plan: Plan
    rules: RuleSet
    tables: Sequence[Table]
    piece_rulings: Sequence[Ruling]
    """The rulings about a branch, a column or a part."""
    transformations: Sequence[str]
    failure: str | None
    """The error that shaping it ended with."""


@dataclass(frozen=True)
class Inspection:
    name: str | None
    rules: RuleSet
    accounts: list[Account]
    """The accounts of the chosen tables."""
    contexts: list[Context]
    """The contexts of all the page's tables."""
    warnings: list[str]
    failures: list[str]
    """The messages of all errors. An extraction would stop at the first."""


def inspect_page(pipeline: Pipeline, source: Source | Markup) -> Inspection:
    page = pipeline.read(source)
    examined = pipeline.examine(page)
    warnings, failures = list(page.warnings), []
    try:
        warnings += check_expected(examined, pipeline.rules)
    except ExpectationError as error:
        failures.append(str(error))
    accounts = [_account(planned, pipeline.rules) for planned in pipeline.choice.among(examined)]
    failures += [account.failure for account in accounts if account.failure]
    try:
        if tables := [table for account in accounts for table in account.tables]:
            accounts = _narrowed(accounts, pipeline.choice.tables(tables, [one.plan.rejection for one in examined]))
    except ExpectationError as error:
        failures.append(str(error))
    contexts = [planned.plan.facts.context for planned in examined]
    return Inspection(page.name, pipeline.rules, accounts, contexts, warnings, failures)


def _account(planned: Planned, rules: RuleSet) -> Account:
    tables, column_plans, steps, failure = planned.shaped
    rulings = [*planned.plan.nesting, *(ruling for columns in column_plans for ruling in columns.rulings)]
    rulings += [planned.candidacy.ruling] if planned.candidacy else []
    return Account(
        planned.plan, rules.about(planned.plan.facts.markup), tables, rulings, steps, str(failure) if failure else None
    )


def _narrowed(accounts: list[Account], tables: list[Table]) -> list[Account]:
    """Return the accounts with only the chosen results. One that gave none stays, as the user may be missing it."""
    chosen = {index: list(own) for index, own in groupby(tables, lambda table: table.index)}
    return [
        replace(account, tables=own)
        for account in accounts
        if (own := chosen.get(account.plan.index, [])) or not account.tables
    ]
