"""A checked, compiled set of rules, and how one is built from the statements of its files."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from wrapper.bundled import bundled_name
from wrapper.errors import Mistake, OptionError, RuleError, counted, did_you_mean
from wrapper.facts import Evaluate, Evidence
from wrapper.language.closures import Branch, Expression, branch, constant, follow, follow_each
from wrapper.language.compiler import Compiler, Fault, check_selector_literal
from wrapper.language.fields import template_of
from wrapper.language.files import base_layer, parsed
from wrapper.language.stages import EXPRESSIONS, STAGES
from wrapper.language.syntax import Clause, Node, RuleFile, Statement
from wrapper.lazy import lazy
from wrapper.model.fields import FIELDS, Template
from wrapper.model.grid import Selectors
from wrapper.page.queries import check_selector
from wrapper.settings import SELECTORS, Settings, SettingValue

_GONE = {
    "grid": "bullets",
    "kind": "levels-of-titles fields",
    "header": "unmarked-blocks th-or-bold words-over-numbers groups-of-columns attribute-words plain-names fields",
    "row": "marked-section plain-section pause detail",
    "nest": "ruled-off wider-total after-total back-to-head lesser-section like-section variable",
    "title": "bold-above far-bold-line sentence-before short-line corner",
    "note": "period brackets",
    "measure": "continued",
    "trait": "opponents fields",
    "doubt": "sums",
    "fill": "years",
    "unpivot": "periods codes",
    "split": "fields",
}
"""The bundled rules of earlier versions, which stored files may disable."""
_LITERALS = {"<string>": ("text", None), "<titles>": ("list", None)}


@dataclass(frozen=True)
class Action:
    keywords: str
    """The action's words without the leading `use`, such as `rows` or `vertical`."""
    arguments: tuple[Expression, ...]
    clause: Clause = field(repr=False)
    line: int


@dataclass(frozen=True, eq=False)
class Rule:
    stage: str
    name: str
    file: str
    line: int
    condition: Expression | None
    actions: tuple[Action, ...]
    outcome: str
    """The keywords of its first action."""
    holds: Evaluate = field(repr=False)

    def could_hold(self, evidence: Evidence) -> bool:
        """Return False if the condition starts with a test of the table that fails, so no subject need be tried."""
        first = self.condition
        while first and first.form == "and":
            first = first.operands[0]
        if first and first.form == "of table":
            first = first.operands[0]
        return first is None or first.scope != "table" or bool(first.evaluate(evidence, None))

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"

    def values(self, evidence: Evidence | None, subject: object = None) -> list[Any]:
        """Return the values of the arguments of the rule's first action."""
        return [argument.evaluate(evidence, subject) for argument in self.actions[0].arguments]


class _Holding(NamedTuple):
    rule: Rule
    later: Branch


def _chain(rules: Sequence[Rule]) -> Branch:
    """Return the first test of all the conditions as one chain. It ends at a rule that holds, or in None."""
    step = None
    for rule in reversed(rules):
        step = branch(rule.condition, _Holding(rule, step), step) if rule.condition else _Holding(rule, step)
    return step


class RuleSet:
    """Rules that were loaded by `load_rules`, to be used for many pages. Its members are internal."""

    def __init__(
        self, layers: Sequence[Sequence[Statement]], mistakes: Sequence[Mistake] = (), parent: "RuleSet | None" = None
    ) -> None:
        """`layers` are the statements of each file, the most inherited first. The base rules lie below.

        What a `parent` with the first of these layers has compiled is not compiled again.
        """
        self.layers = layers
        self._depths = {file: depth for depth, layer in enumerate((base_layer(), *layers)) for file in _files_of(layer)}
        self.warnings: list[str] = []
        self._mistakes = list(mistakes)
        self.settings = Settings()
        self._defines: dict[str, list[Statement]] = {}
        self._statements: dict[str, dict[str, Statement]] = {stage: {} for stage in STAGES}
        for layer in (base_layer(), *layers):
            self._add(layer)
        parent = parent if parent and self._keeps_meaning_of(parent) else None
        depths = {file.name: at for file, at in self._depths.items()}
        compiler = Compiler(self._defines, depths, self.settings.max_nesting, parent._compiled if parent else {})
        self._compiled: Mapping[Statement, Expression | None] = compiler.compiled
        self.defines: dict[str, Expression] = {}
        """What each name stands for in the last file."""
        for name, definitions in self._defines.items():
            for statement in (one for one in definitions if compiler.definition(name, one.file) is one):
                with self._noting_faults(statement):
                    self.defines[name] = compiler.define(statement)
        self.stages: dict[str, list[Rule]] = {stage: [] for stage in STAGES}
        for stage, statements in self._statements.items():
            kept = parent._unchanged(stage, statements) if parent else {}
            for name, statement in statements.items():
                with self._noting_faults(statement):
                    self.stages[stage].append(kept.get(name) or _compile_rule(statement, compiler))
        if self._mistakes:
            raise RuleError(sorted(set(self._mistakes), key=lambda one: (one.file, one.line, one.column)))

    def _keeps_meaning_of(self, parent: "RuleSet") -> bool:
        """Tell whether the inherited statements compile as they did in `parent`. A replaced define changes them."""
        added = (one for name, known in parent._defines.items() for one in self._defines[name][len(known) :])
        return self.settings.max_nesting == parent.settings.max_nesting and all(one.keyword == "let" for one in added)

    def _unchanged(self, stage: str, statements: Mapping[str, Statement]) -> dict[str, Rule]:
        """Return by name those of a stage's rules whose statements are among these."""
        own = self._statements[stage]
        return {rule.name: rule for rule in self.stages[stage] if own[rule.name] is statements.get(rule.name)}

    def __reduce__(self) -> tuple[type["RuleSet"], tuple[object, ...]]:
        # Closures cannot be pickled; another process compiles them again from the statements.
        return RuleSet, (self.layers,)

    @property
    def files(self) -> list[str]:
        """The names of the files, the most inherited first, and each after those that it includes."""
        return [file.name for file in self._depths]

    @lazy
    def first_files(self) -> set[str]:
        """The names of the files of the base rules, and of the set that extends nothing."""
        return {file.name for file, depth in self._depths.items() if depth < 2}

    @lazy
    def own(self) -> list[Rule]:
        """The rules that later files add to the first set. A rule that replaces one of that set does not count."""
        first = {(one.keyword, one.name.value) for layer in (base_layer(), *self.layers[:1]) for one in layer}
        return [rule for rules in self.stages.values() for rule in rules if (rule.stage, rule.name) not in first]

    def extended(self, name: str, text: str) -> "RuleSet":
        """Return this set extended by the rules in `text`, which messages call `name`."""
        statements, mistakes = parsed(RuleFile(name, text))
        return RuleSet([*self.layers, statements], mistakes, self)

    def first(self, stage: str, evidence: Evidence, subject: object = None) -> Rule | None:
        """Return the first rule of a stage that holds, or None."""
        found: _Holding | None = follow(self._chains[stage], evidence, subject)
        return found.rule if found else None

    def first_of_each(self, stage: str, evidence: Evidence, subjects: Sequence[object]) -> list[Rule | None]:
        return [found and found.rule for found in follow_each(self._chains[stage], evidence, subjects)]

    def holding(self, stage: str, evidence: Evidence, subject: object = None) -> Iterator[Rule]:
        """Yield the rules of a stage that hold. Each is tried only when the caller asks for the next."""
        step = self._chains[stage]
        while found := follow(step, evidence, subject):
            rule, step = found
            yield rule

    @lazy
    def _chains(self) -> dict[str, Branch]:
        return {stage: _chain(rules) for stage, rules in self.stages.items()}

    def selectors(self) -> list[Selectors]:
        """Return the selectors of the `find` rules."""
        return [Selectors(rule.name, *["", *rule.values(None)][-3:]) for rule in self.stages["find"]]

    @lazy
    def templates(self) -> dict[str, Template]:
        """The templates of the `fields` rules, by name."""
        return {one.name: _template(self._statements["fields"][one.name], one.actions) for one in self.stages["fields"]}

    def about(self, markup: str) -> "RuleSet":
        """Return the rules that apply to a table with this markup.

        A `fields` rule's table is exempt from the bundled sets other than the base: they would only guess at what that
        rule has said.
        """
        return self._for_fields if markup.startswith(FIELDS) else self

    @lazy
    def _for_fields(self) -> "RuleSet":
        rules = RuleSet.__new__(RuleSet)
        guessing = {file for file in self.files if not (bundled_name(file) or "base").startswith("base")}
        stages = {stage: [one for one in own if one.file not in guessing] for stage, own in self.stages.items()}
        vars(rules).update(vars(self), stages=stages)
        vars(rules).pop("_chains", None)
        return rules

    def digest(self) -> str:
        """Return a hash of the texts of all the files."""
        return hashlib.sha256("\0".join(file.text for file in self._depths).encode()).hexdigest()

    def _add(self, layer: Sequence[Statement]) -> None:
        seen: dict[tuple[str, str], Statement] = {}
        own: dict[str, dict[str, Statement]] = {stage: {} for stage in STAGES}
        for statement in layer:
            keyword, name = statement.keyword, statement.name.value
            with self._noting_faults(statement):
                first = seen.setdefault(("define" if keyword == "let" else keyword, name), statement)
                if first is not statement and keyword != "disable" and not (keyword == "set" and statement.clauses):
                    place = f"line {first.file.line_at(first.name.start)}"
                    place += "" if first.file == statement.file else f" of {first.file.name}"
                    raise _fault(statement, statement.name, f"{keyword} '{name}' stands on {place} already")
                if keyword == "set":
                    self._set(statement)
                elif keyword in ("define", "let"):
                    self._defines.setdefault(name, []).append(statement)
                elif keyword == "disable":
                    self._disable(statement)
                elif keyword in STAGES:
                    # A rule that replaces an inherited one keeps its place. New rules go before the inherited ones.
                    stages = self._statements if name in self._statements[keyword] else own
                    stages[keyword][name] = statement
        self._statements = {stage: own[stage] | inherited for stage, inherited in self._statements.items()}

    def _set(self, statement: Statement) -> None:
        assert statement.value
        name, value = statement.name.value, statement.value.value
        if name == "browser":
            raise _fault(statement, statement.name, "a rule file cannot name a program; use --set browser=PATH")
        if name == "model" and isinstance(value, str) and value:
            value = str(Path(statement.file.name).absolute().parent / value)
        changes: Mapping[str, SettingValue] = {name: value}
        try:
            self.settings = self.settings.extended(name, value) if statement.clauses else self.settings.changed(changes)
            if name in SELECTORS and value:
                check_selector(value)
        except ValueError as error:
            unknown = isinstance(error, OptionError) and not hasattr(self.settings, name)
            raise _fault(statement, statement.name if unknown else statement.value, str(error)) from error

    def _disable(self, statement: Statement) -> None:
        assert statement.value
        stage, name = statement.name.value, statement.value.value
        if stage not in STAGES:
            advice = did_you_mean(stage, STAGES) or "; write disable STAGE NAME"
            raise _fault(statement, statement.name, f"unknown stage '{stage}'{advice}")
        if self._statements[stage].pop(name, None):
            return
        if name in _GONE.get(stage, "").split():
            place = f"{statement.file.name}:{statement.file.line_at(statement.name.start)}"
            self.warnings.append(f"{place}: the rule '{stage} {name}' is gone, so this line does nothing; delete it")
        else:
            hint = did_you_mean(name, self._statements[stage])
            raise _fault(statement, statement.value, f"no {stage} rule '{name}' is inherited{hint}")

    @contextmanager
    def _noting_faults(self, statement: Statement) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            if fault.mistake:
                self._mistakes.append(fault.mistake)
        except RecursionError:
            self._mistakes.append(statement.file.mistake(statement.name.start, "this nests too deeply to be read"))


def _files_of(layer: Sequence[Statement]) -> list[RuleFile]:
    """Return the files of a layer, in the order of their last statements."""
    return list(dict.fromkeys(statement.file for statement in reversed(layer)))[::-1]


def _fault(statement: Statement, node: Node, message: str) -> Fault:
    return Fault(statement.file.mistake(node.start, message))


def _check_find(statement: Statement, _: Sequence[Action]) -> None:
    if statement.value:
        raise _fault(statement, statement.value, "a find rule takes no condition; write a validity rule for that")
    for selector in statement.clauses[0].arguments:
        check_selector_literal(selector, statement.file)


def _check_signs(statement: Statement, actions: Sequence[Action]) -> None:
    if actions[1:] and actions[0].keywords != "expect one":
        raise Fault(statement.file.mistake(actions[1].clause.start, "signs and hints belong after 'expect one'"))


def _check_cuts(statement: Statement, actions: Sequence[Action]) -> None:
    for action in (action for action in actions if action.keywords == "cut at into"):
        (_, pattern, titles), node = action.arguments, action.clause.arguments[-1]
        if pattern.scope or titles.scope:
            raise _fault(statement, node, "the pattern and the titles of a cut cannot be computed from facts")
        if not titles.constant or pattern.constant.groups not in (0, len(titles.constant)):
            groups = counted(pattern.constant.groups, "group")
            raise _fault(statement, node, f"give a title for each piece; the pattern has {groups}")


def _check_fields(statement: Statement, actions: Sequence[Action]) -> None:
    if statement.value:
        raise _fault(statement, statement.value, "a fields rule takes no condition; write a validity rule for that")
    _template(statement, actions)


def _template(statement: Statement, actions: Sequence[Action]) -> Template:
    return template_of([(action.clause, action.arguments) for action in actions], statement.file)


_CHECKS = {"fields": _check_fields, "find": _check_find, "validity": _check_signs, "edit": _check_cuts}


def _compile_rule(statement: Statement, compiler: Compiler) -> Rule:
    stage, file = statement.keyword, statement.file
    scope = STAGES[stage].scope

    def action(clause: Clause) -> Action:
        types = ((EXPRESSIONS | _LITERALS)[one] for one in STAGES[stage].placeholders(clause.keywords))
        arguments = tuple(
            compiler.expression(node, file, type, about or scope, stage)
            for node, (type, about) in zip(clause.arguments, types, strict=False)
        )
        return Action(clause.keywords.removeprefix("use").strip(), arguments, clause, file.line_at(clause.start))

    condition = compiler.expression(statement.value, file, "truth", scope, stage) if statement.value else None
    actions = tuple(map(action, statement.clauses))
    if check := _CHECKS.get(stage):
        check(statement, actions)
    holds = condition.evaluate if condition else constant(True)
    return Rule(
        stage,
        statement.name.value,
        file.name,
        file.line_at(statement.name.start),
        condition,
        actions,
        actions[0].keywords,
        holds,
    )
