"""Check the names and types of expressions, and compile them to closures."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import wrapper.networks.scores  # noqa: F401 - it declares facts
from wrapper.errors import Mistake, did_you_mean
from wrapper.facts import FACTS, FUNCTIONS, SETTING_FACTS, Evaluate, Function, listed_facts
from wrapper.language import closures
from wrapper.language.closures import Expression, branching
from wrapper.language.stages import STAGES
from wrapper.language.syntax import Node, RuleFile, Statement
from wrapper.model.taxonomy import KINDS, ROLES, SCORED_ROLES
from wrapper.page.queries import check_selector, check_xpath

_LITERAL_TYPES = {bool: "truth", float: "number", str: "text", re.Pattern: "pattern", tuple: "list"}
_TYPE_NAMES = {"truth": "a condition", "number": "a number", "text": "text", "pattern": "a pattern", "list": "a list"}
_EMPTY = {"truth": False, "number": 0, "text": "", "pattern": re.compile("(?!)"), "list": ()}
_CHECKED_TEXTS = {"selector": check_selector, "xpath": check_xpath}
_CHOICES = {
    "kind": KINDS,
    **dict.fromkeys(("row.role", "branch.role", "branch.head_role"), ROLES),
    "row.likeliest_role": SCORED_ROLES,
}
# operator -> the type of its left operand -> the types that its right operand may have
_OPERANDS = {
    **{sign: {"number": ["number"]} for sign in ("<", "<=", ">", ">=", "-", "*", "/")},
    **{sign: {"number": ["number"], "text": ["text"], "truth": ["truth"]} for sign in ("==", "!=")},
    "+": {"number": ["number"], "text": ["text"]},
    "~": {"text": ["pattern"]},
    "in": {"text": ["list", "text"]},
}
DEEPEST = 100  # what Python's stack can compile and evaluate, whatever the setting says
_STAGE_ORDER = {name: position for position, name in enumerate(STAGES)}


class Fault(Exception):
    """A mistake in one statement. `mistake` is None if the statement uses a define whose mistake is already noted."""

    def __init__(self, mistake: Mistake | None) -> None:
        self.mistake = mistake


class Compiler:
    def __init__(
        self,
        defines: Mapping[str, Sequence[Statement]],
        depths: Mapping[str, int],
        max_nesting: int,
        compiled: Mapping[Statement, Expression | None],
    ) -> None:
        """`defines` has each name's `define` and `let` statements, the most inherited first.

        `depths` has for each file the number of sets that lie under it. `compiled` has the statements that are compiled
        already.
        """
        self._defines = defines
        self._depths = depths
        self._max_nesting = min(max_nesting, DEEPEST)
        self.compiled = dict(compiled)
        self._open: list[Statement] = []

    def definition(self, name: str, file: RuleFile) -> Statement | None:
        """Return what a name stands for in a file: the nearest `let` that the file sees, or else the last `define`.

        Facts and lets cannot be replaced from a later file, so a release that adds some breaks no stored file.
        """
        statements = self._defines.get(name, ())
        seen = [one for one in statements if self._depths[one.file.name] <= self._depths[file.name]]
        if seen and seen[-1].keyword == "let":
            return seen[-1]
        if not seen and (name in FACTS or name in SETTING_FACTS):
            return None
        return next((one for one in reversed(statements) if one.keyword == "define"), None)

    def define(self, statement: Statement) -> Expression:
        if statement not in self.compiled:
            assert statement.value
            self._open.append(statement)
            try:
                body = self._compile(statement.value, statement.file, 1)
            finally:
                self._open.pop()
                self.compiled[statement] = None
            is_costly = body.scope == "table" or (body.scope and not _is_simple(body))
            evaluate = closures.remembered(branching(body), body.scope or "") if is_costly else body.evaluate
            self.compiled[statement] = _combine("define", body.type, body.scope, evaluate, [body])
        if compiled := self.compiled[statement]:
            return compiled
        raise Fault(None)

    def expression(self, node: Node, file: RuleFile, type: str, scope: str, stage: str) -> Expression:
        """Compile what a rule of `stage` says about a subject of `scope`."""
        compiled = self._typed(node, file, 1, [type, "number"] if (stage, type) == ("edit", "text") else [type])
        if compiled.type != type:  # an edit's value is always text, so a number is converted
            compiled = self._typed(Node("call", node.start, node.end, "digits", [node]), file, 0, [type])
        position, name = compiled.latest
        if position >= _STAGE_ORDER[stage]:
            raise _fault(file, node, f"'{name}' is not known until the {list(STAGES)[position]} stage is decided")
        compiled = _within(scope, compiled, node, file)
        return compiled._replace(evaluate=branching(compiled))

    def _typed(self, node: Node, file: RuleFile, depth: int, types: Sequence[str]) -> Expression:
        compiled = self._compile(node, file, depth)
        if compiled.type not in types:
            wanted = " or ".join(_TYPE_NAMES[type] for type in types)
            raise _fault(file, node, f"expected {wanted}, but this is {_TYPE_NAMES[compiled.type]}")
        return compiled

    def _compile(self, node: Node, file: RuleFile, depth: int) -> Expression:
        if depth > self._max_nesting:
            advice = "; raise it with the setting max_nesting" if self._max_nesting < DEEPEST else ""
            raise _fault(file, node, f"this expression nests too deeply, past the limit of {self._max_nesting}{advice}")
        compiled = self._by_form(node, file, depth + 1)
        if compiled.depth > DEEPEST:
            raise _fault(file, node, f"with its defines this expression nests too deeply, past the limit of {DEEPEST}")
        return compiled._replace(source=file.text[node.start : node.end])

    def _by_form(self, node: Node, file: RuleFile, depth: int) -> Expression:
        match node.form:
            case "literal":
                return Expression("literal", _LITERAL_TYPES[type(node.value)], None, closures.constant(node.value))
            case "group":
                return self._compile(node.operands[0], file, depth)
            case "name":
                return self._name(node, file)
            case "call":
                return self._call(node, file, depth)
            case "not" | "negate":
                operand = self._typed(node.operands[0], file, depth, ["truth" if node.form == "not" else "number"])
                evaluate = closures.unary(node.form, operand.evaluate)
                return _combine(node.form, operand.type, operand.scope, evaluate, [operand])
            case "and" | "or":
                types = ["truth", "text"] if node.form == "or" else ["truth"]
                first = self._typed(node.operands[0], file, depth, types)
                rest = [self._typed(operand, file, depth, [first.type]) for operand in node.operands[1:]]
                scope, operands = _in_one_scope([first, *rest], node, file)
                join = closures.every if node.form == "and" else closures.first
                return _combine(node.form, first.type, scope, join([one.evaluate for one in operands]), operands)
        return self._binary(node, file, depth)

    def _name(self, node: Node, file: RuleFile) -> Expression:
        name = node.value
        if define := self.definition(name, file):
            if define in self._open:
                raise _fault(file, node, f"'{name}' is defined in terms of itself")
            return self.define(define)
        if fact := FACTS.get(name) or SETTING_FACTS.get(name):
            latest = (_STAGE_ORDER[fact.after], name) if fact.after else (-1, "")
            return Expression("fact", fact.type, fact.scope, fact.read, latest=latest, named=fact)
        if name in FUNCTIONS:
            raise _fault(file, node, f"'{name}' is a function; write {signature(FUNCTIONS[name])}")
        raise _fault(
            file, node, f"unknown name '{name}'{did_you_mean(name, [*listed_facts(), *SETTING_FACTS, *self._defines])}"
        )

    def _binary(self, node: Node, file: RuleFile, depth: int) -> Expression:
        left = self._typed(node.operands[0], file, depth, list(_OPERANDS[node.form]))
        right = self._typed(node.operands[1], file, depth, _OPERANDS[node.form][left.type])
        scope, (left, right) = _in_one_scope([left, right], node, file)
        if right.scope is None:
            value = right.constant
            if node.form in ("==", "!=") and value not in (choices := _CHOICES.get(left.source, [value])):
                raise _fault(file, node.operands[1], f"{left.source} is never '{value}'{did_you_mean(value, choices)}")
        if (node.form, left.type) == ("+", "text"):
            evaluate = closures.concatenation(left.evaluate, right.evaluate)
        else:
            evaluate = closures.binary(node.form, left.evaluate, right.evaluate)
        return _combine(node.form, left.type if node.form in "+-*/" else "truth", scope, evaluate, [left, right])

    def _call(self, node: Node, file: RuleFile, depth: int) -> Expression:
        function = FUNCTIONS.get(node.value)
        if function is None:
            raise _fault(file, node, f"unknown function '{node.value}'{did_you_mean(node.value, FUNCTIONS)}")
        if len(node.operands) != len(function.parameters):
            raise _fault(file, node, f"wrong number of arguments; write {signature(function)}")
        types = function.parameters.values()
        arguments = [self._argument(one, file, depth, type) for one, type in zip(node.operands, types, strict=True)]
        if "template" in types:
            _check_template(arguments[-2], arguments[-1], node.operands[-1], file)
        scope, inputs = _in_one_scope(arguments, node, file, function.scope)
        if all(one.scope is None for one in inputs):
            evaluate = closures.call_with_constants(function.call, [one.constant for one in inputs])
        else:
            evaluate = closures.call(function.call, [one.evaluate for one in inputs])
        result = arguments[-1].type if function.type == "same" else function.type
        if function.type == "same":
            evaluate = closures.or_else(evaluate, _EMPTY[result])
        return _combine("call", result, scope, evaluate, inputs)._replace(named=function)

    def _argument(self, node: Node, file: RuleFile, depth: int, type: str) -> Expression:
        if check := _CHECKED_TEXTS.get(type):
            text = self._typed(node, file, depth, ["text"])
            try:
                if text.scope:
                    raise ValueError("it must be written out, not computed from facts")
                check(text.constant)
            except (ValueError, TypeError, RecursionError) as error:
                raise _fault(file, node, f"this {type} cannot be used: {error}") from error
            return text
        if " " not in type:
            return self._typed(node, file, depth, ["text" if type == "template" else type])
        # A test or value for rows or lines is handed over unevaluated, for the function to apply.
        scope, use = type.split()
        body = _within(scope, self._typed(node, file, depth, ["truth"] if use == "test" else list(_EMPTY)), node, file)
        deferred = _combine("deferred", body.type, None, closures.constant(branching(body)), [body])
        return deferred._replace(source=body.source)


def signature(function: Function) -> str:
    return f"{function.name}({', '.join(function.parameters)})"


def check_selector_literal(node: Node, file: RuleFile) -> None:
    """Raise a `Fault` unless the text literal is a CSS selector."""
    try:
        check_selector(node.value)
    except (ValueError, RecursionError) as error:
        raise _fault(file, node, f"this is no CSS selector: {error}") from error


def _check_template(pattern: Expression, template: Expression, node: Node, file: RuleFile) -> None:
    if pattern.scope or template.scope:
        raise _fault(file, node, "a template and its pattern must be written out, not computed from facts")
    try:
        pattern.constant.sub(template.constant, "")
    except (re.error, IndexError) as error:
        raise _fault(file, node, f"this template does not fit its pattern: {error}") from error


def _is_simple(expression: Expression) -> bool:
    """Tell whether an expression is only a few tests of facts, which are as quick to repeat as to cache."""
    if expression.form == "of table":
        return True
    if expression.form in ("call", "~") or (expression.form == "define" and expression.scope):
        return False
    return len(expression.operands) < 4 and all(map(_is_simple, expression.operands))


def _fault(file: RuleFile, node: Node, message: str) -> Fault:
    return Fault(file.mistake(node.start, message))


def _combine(form: str, type: str, scope: str | None, evaluate: Evaluate, operands: Sequence[Expression]) -> Expression:
    if scope is None:
        value: Any = evaluate(None, None)
        evaluate = closures.constant(value)
    depth = 1 + max(operand.depth for operand in operands)
    return Expression(form, type, scope, evaluate, "", tuple(operands), depth, max(one.latest for one in operands))


def _in_one_scope(
    operands: list[Expression], node: Node, file: RuleFile, own: str | None = None
) -> tuple[str | None, list[Expression]]:
    scopes = [scope for scope in (own, *(operand.scope for operand in operands)) if scope]
    scope = next((one for one in scopes if one != "table"), "table") if scopes else None
    return scope, [_within(scope, operand, node, file) if scope else operand for operand in operands]


def _within(scope: str, expression: Expression, node: Node, file: RuleFile) -> Expression:
    """Return the expression for subjects of `scope`. An expression about the table is the same for every subject."""
    if expression.scope in (None, scope):
        return expression
    if expression.scope != "table":
        helpers = {"row": "; pick a row with at_row or count_rows", "line": "; pick a line with line_before"}
        if scope == "cell":
            helpers["row"] = "; ask the cell's row with cell.row(...)"
        advice = helpers.get(expression.scope or "", "")
        raise _fault(file, node, f"facts about a {expression.scope} cannot be used about a {scope}{advice}")
    cheap = expression.form in ("fact", "define")
    evaluate = expression.evaluate if cheap else closures.remembered(branching(expression), "table")
    return Expression(
        "of table",
        expression.type,
        scope,
        evaluate,
        expression.source,
        (expression,),
        expression.depth,
        expression.latest,
        expression.named if expression.form == "fact" else None,
    )
