"""Parse an expression. Brackets are kept on a stack, so no depth of them needs a higher recursion limit."""

from string import digits
from typing import Any, NamedTuple

import pyparsing as pp

from wrapper.language.syntax import Node
from wrapper.language.tokens import (
    CLOSING,
    COMMA,
    INFIX,
    LIST,
    NAME,
    NUMBER,
    OPENING,
    PATTERN,
    PREFIX,
    STRING,
    TRUTH,
    skip_space,
)

_PRECEDENCE = {"or": 1, "and": 2, "not": 3, "+": 5, "-": 5, "*": 6, "/": 6, "negate": 7}
_COMPARISON = 4
_BY_FIRST_CHARACTER = {'"': (STRING,), "/": (PATTERN,), "[": (LIST,), "(": (OPENING,)} | dict.fromkeys(
    digits, (NUMBER,)
)


class _Bracket(NamedTuple):
    opener: Node
    """A function's name, or the bracket of a group."""
    arguments: list[Node]
    outside: list[Node]
    """The operands and operators before it."""


class ExpressionParser(pp.Token):
    def __init__(self) -> None:
        super().__init__()
        self.set_name("a value")

    def parseImpl(self, instring: str, loc: int, do_actions: bool = True) -> tuple[int, Any]:
        brackets: list[_Bracket] = []
        run: list[Node] = []
        while True:
            node = _operand_at(instring, skip_space(instring, loc))
            if node is None:
                raise (pp.ParseFatalException if run or brackets else pp.ParseException)(instring, loc, self.errmsg)
            opening = node if node.form == "sign" else None
            if node.form == "name":
                opening = OPENING.at(instring, node.end)
                if opening and (closing := CLOSING.at(instring, opening.end)):  # a call without arguments
                    node, opening = Node("call", node.start, closing.end, node.value), None
            loc = (opening or node).end
            if opening:
                brackets.append(_Bracket(node, [], run))
                run = []
                continue
            run.append(node)
            if node.form == "prefix":
                continue
            while not (infix := INFIX.at(instring, loc)):
                if not brackets:
                    return loc, [_by_precedence(run)]
                opener, arguments, outside = brackets[-1]
                arguments.append(_by_precedence(run))
                if opener.form == "name" and (comma := COMMA.at(instring, loc)):
                    run, loc = [], comma.end
                    break
                loc = CLOSING.required(instring, loc).end
                form = "call" if opener.form == "name" else "group"
                outside.append(Node(form, opener.start, loc, opener.value, arguments))
                run = brackets.pop().outside
            else:
                run.append(infix)
                loc = infix.end


def _operand_at(text: str, offset: int) -> Node | None:
    for token in _BY_FIRST_CHARACTER.get(text[offset : offset + 1], (PREFIX, TRUTH, NAME)):
        if node := token.at(text, offset):
            return node
    return None


def _by_precedence(run: list[Node]) -> Node:
    """Fold a flat run of operands and operators."""
    operands: list[Node] = []
    operators: list[Node] = []

    def fold_down_to(precedence: int) -> None:
        while operators and _PRECEDENCE.get(operators[-1].value, _COMPARISON) >= precedence:
            operator, right = operators.pop(), operands.pop()
            if operator.form == "prefix":
                operands.append(Node(operator.value, operator.start, right.end, None, [right]))
                continue
            left = operands.pop()
            chained = left.operands if left.form == operator.value and left.form in ("and", "or") else [left]
            chained.append(right)
            operands.append(Node(operator.value, left.start, right.end, None, chained))

    for node in run:
        if node.form == "infix":
            fold_down_to(_PRECEDENCE.get(node.value, _COMPARISON))
        (operators if node.form in ("infix", "prefix") else operands).append(node)
    fold_down_to(0)
    return operands[0]
