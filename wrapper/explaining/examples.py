"""Read the examples of a rule file, and compare what they expect with what the rules give."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import unified_diff
from pathlib import Path
from typing import Any

from wrapper.bundled import RULE_SETS
from wrapper.errors import Mistake, RuleError, WrapperError, did_you_mean
from wrapper.explaining.inspection import Inspection, inspect_page
from wrapper.language import Rule, RuleSet
from wrapper.language.files import examples_beside, expanded, includes_of, parsed, read_rule_file
from wrapper.language.loader import compile_rules
from wrapper.language.syntax import Clause, Statement, quote
from wrapper.model.taxonomy import DATA_KINDS, KINDS, SHAPES, TRAITS
from wrapper.pipeline import Pipeline
from wrapper.sources.source import Markup

_WORDS = {"shape": SHAPES, "expect kind": KINDS, "expect traits": TRAITS}


@dataclass
class Example:
    name: str
    file: str
    line: int
    source: Markup | Path | None = None
    rules: str = ""
    """The text of further rules, for this example alone."""
    shape: str = "flat"
    expected: dict[tuple[int, str], list[Any]] = field(default_factory=dict)
    """The expected values in their order, by the table's number and what is expected of it, such as `row`."""


@dataclass(frozen=True)
class Suite:
    """A rule file with its examples."""

    file: str
    rules: RuleSet
    examples: list[Example]
    included: Sequence[str]

    def has(self, rule: Rule) -> bool:
        return rule.file == self.file or rule.file in self.included

    @property
    def own_rules(self) -> list[Rule]:
        own = (rule for stage in self.rules.stages.values() for rule in stage if self.has(rule))
        return sorted(own, key=lambda rule: (self.rules.files.index(rule.file), rule.line))


@dataclass(frozen=True)
class ExampleResult:
    differences: list[str]
    """Lines of a diff, or errors. Empty if the example passes."""
    reached: set[Rule]


def load_suite(name: str) -> Suite:
    """Load a bundled set or a file, with the examples in it and beside it. The error lists the mistakes of both."""
    path = RULE_SETS.get(name) or Path(name)
    file = read_rule_file(path.with_suffix(".rules") if path.suffix == ".examples" else path)
    included = includes_of(file)
    statements = [statement for statement in expanded(file, included)[0] if statement.keyword == "example"]
    mistakes: list[Mistake] = []
    if examples_beside(path).exists():
        beside, faults = parsed(read_rule_file(examples_beside(path)))
        mistakes += faults
        statements += [statement for statement in beside if statement.keyword == "example"]
        strays = [statement for statement in beside if statement.keyword != "example"]
        mistakes += [one.file.mistake(one.name.start, "only examples can stand in this file") for one in strays]
    examples = [_read_example(statement, mistakes) for statement in statements]
    try:
        rules = compile_rules(file)
    except RuleError as error:
        raise RuleError([*error.mistakes, *mistakes]) from error
    if mistakes:
        raise RuleError(mistakes)
    return Suite(file.name, rules, examples, [one.name for one in included])


def run_example(example: Example, rules: RuleSet) -> ExampleResult:
    assert example.source
    try:
        used = rules.extended("the example's rules", example.rules) if example.rules else rules
        inspection = inspect_page(Pipeline(used, used.settings, example.shape), example.source)
    except WrapperError as error:
        return ExampleResult([str(error)], set())
    reached: set[Rule | None] = set()
    for account in inspection.accounts:
        reached.update(account.plan.row_rules, (one.rule for one in (*account.plan.rulings, *account.piece_rulings)))
    names = {(rule.stage, rule.name) for rule in reached if rule}  # further rules make all be compiled afresh
    own = {rule for stage in rules.stages.values() for rule in stage if (rule.stage, rule.name) in names}
    found = {key: _found(inspection, *key) for key in example.expected}
    diff = unified_diff(list(_lines(example.expected)), list(_lines(found)), "expected", "found", lineterm="")
    return ExampleResult(inspection.failures or list(diff), own)


def _read_example(statement: Statement, mistakes: list[Mistake]) -> Example:
    file, table = statement.file, 1
    example = Example(statement.name.value, file.name, file.line_at(statement.name.start))
    for clause in statement.clauses:
        value: Any = clause.arguments[0].value if clause.arguments else None
        if fault := _fault_in(clause, value, example):
            mistakes.append(file.mistake(clause.start, fault))
        match clause.keywords.split():
            case ["html"]:
                example.source = Markup(value)
            case ["page"]:
                example.source = Path(file.name).parent / value
            case ["rules"]:
                example.rules = value
            case ["shape"]:
                example.shape = value
            case ["table"]:
                table = int(min(value, 1e9))
            case [_, what, *_]:
                example.expected.setdefault((0 if what == "tables" else table, what), []).append(value)
    if not example.source:
        mistakes.append(file.mistake(statement.name.start, "this example has no page; give html or page"))
    if not example.expected:
        mistakes.append(file.mistake(statement.name.start, "this example expects nothing"))
    return example


def _fault_in(clause: Clause, value: Any, example: Example) -> str | None:
    if clause.keywords in ("html", "page") and example.source:
        return "an example has only one page"
    if clause.keywords == "table" and (value < 1 or value % 1):
        return "tables count from 1, in whole numbers"
    if known := _WORDS.get(clause.keywords):
        for word in [value] if isinstance(value, str) else value:
            if word not in known:
                advice = did_you_mean(word, known) or f"; use one of {', '.join(known)}"
                return f"unknown {clause.keywords.removeprefix('expect ').removesuffix('s')} '{word}'{advice}"
    return None


def _found(inspection: Inspection, number: int, what: str) -> list[Any]:
    tables = [table for account in inspection.accounts for table in account.tables]
    if what == "tables":
        return [len(tables)]
    if what in ("kind", "doubts"):  # layout tables give no result, and count on after those that do
        layouts = [account.plan.verdict() for account in inspection.accounts if account.plan.kind not in DATA_KINDS]
        return [getattr(one, what) for one in (*tables, *layouts)][number - 1 : number]
    if number > len(tables):
        return []
    table = tables[number - 1]
    return table.rows if what == "row" else [getattr(table, what)]


def _lines(values: dict[tuple[int, str], list[Any]]) -> Iterator[str]:
    """Expectations as an example writes them, so that a line of the diff can be copied into it."""
    table = 1
    for (number, what), own in values.items():
        if number not in (0, table):
            yield f"table {(table := number)}"
        if not own:
            yield f"# there is no table {number}"
        for value in own:
            yield f"expect {what} {_written(what, value)}"


def _written(what: str, value: Any) -> str:
    match value:
        case None:
            return "none"
        case str():
            return value if what == "kind" else quote(value)
        case list() | tuple():
            return f"[{', '.join(map(quote, sorted(value) if what == 'traits' else value))}]"
    return f"{value:g}"
