"""From the text of a rule file to its statements, and the faults of syntax in it."""

import re
import sys
import warnings
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import pyparsing as pp

from wrapper.errors import Mistake, did_you_mean
from wrapper.language.stages import EXAMPLE_CLAUSES, STAGES
from wrapper.language.syntax import Clause, Node, RuleFile, Statement, unquote

_PRECEDENCE = {"or": 1, "and": 2, "not": 3, "+": 5, "-": 5, "*": 6, "/": 6, "negate": 7}
_COMPARISON = 4
_EXTRA_FRAMES = 2500  # pyparsing takes some twenty for each level of brackets
_STATEMENTS = ("extends", "set", "define", "disable", "example", *STAGES)
_SPACE = re.compile(r"(?:\s+|#.*)*+")
_NEXT_STATEMENT = re.compile(r'"""(?s:.*?)"""|\n(?=[A-Za-z])|\Z')
_NEXT_WORD = re.compile(r"[\w-]+|\S")


def parse(file: RuleFile) -> tuple[list[Statement], list[Mistake]]:
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + _EXTRA_FRAMES)
    try:
        items = _grammar().parse_string(file.text)
    finally:
        sys.setrecursionlimit(limit)
    statements = [Statement(*item, file) for item in items if len(item) > 2]  # type: ignore[call-arg]
    return statements, [file.mistake(*item) for item in items if len(item) == 2]


class _Token(pp.Token):
    """A regular expression after any white space and comments. It gives a Node, or nothing if `form` is None."""

    def __init__(self, pattern: str, name: str, form: str | None, convert: Callable[[str], Any] = str) -> None:
        super().__init__()
        self._match, self._form, self._convert = re.compile(pattern).match, form, convert
        self.set_name(name)

    def parseImpl(self, instring: str, loc: int, do_actions: bool = True) -> tuple[int, Any]:
        start = _skip_space(instring, loc)
        if not (match := self._match(instring, start)):
            raise pp.ParseException(instring, start, self.errmsg, self)
        try:
            return match.end(), [Node(self._form, start, match.end(), self._convert(match[0]))] if self._form else []
        except (ValueError, OverflowError, re.error, FutureWarning) as error:
            raise pp.ParseFatalException(instring, start, f"this is not {self.name}: {error}") from error


class _Recovering(pp.ParseElementEnhance):
    """Turns a faulty statement into an offset and a message, and goes on with the next statement."""

    def parseImpl(self, instring: str, loc: int, do_actions: bool = True) -> tuple[int, Any]:
        start = _skip_space(instring, loc)
        if start == len(instring):
            raise pp.ParseException(instring, start)
        try:
            return super().parseImpl(instring, start, do_actions)  # type: ignore[no-any-return, no-untyped-call]
        except pp.ParseBaseException as error:
            offset = _skip_space(instring, error.loc)
            fault = _explain(instring, offset, error.msg if offset > start else "Expected a statement")
        except RecursionError:
            offset, fault = start, (start, "this expression nests too deeply to be read")
        resumed = (end for end in _NEXT_STATEMENT.finditer(instring, start) if not end[0].startswith('"'))
        return next(end.end() for end in resumed if end.end() >= offset), [fault]


def _skip_space(text: str, offset: int) -> int:
    return _SPACE.match(text, offset).end()  # type: ignore[union-attr]


def _explain(text: str, offset: int, message: str) -> tuple[int, str]:
    if not message.startswith("Expected"):
        return offset, message
    word = _NEXT_WORD.match(text, offset)
    if not word:
        return len(text.rstrip()), f"e{message[1:]}, but the file ends"
    if word[0] == '"' and not re.match(r'".*"', text[offset:]):
        return offset, "this text has no closing quote"
    known = _STATEMENTS if message.endswith("statement") else re.findall(r"'([\w-]+)'", message)
    hint = "; did you mean '=='?" if word[0] == "=" else did_you_mean(word[0], known)
    return offset, f"e{message[1:]}, found '{word[0]}'{hint}"


def _keyword(word: str) -> _Token:
    return _Token(rf"{word}(?![\w.-])", f"'{word}'", "keyword")


def _sign(sign: str) -> _Token:
    return _Token(re.escape(sign), f"'{sign}'", None)


def _pattern(literal: str) -> re.Pattern[str]:
    source, _, flags = literal[1:].rpartition("/")
    with warnings.catch_warnings(action="error", category=FutureWarning):
        return re.compile(source, (re.IGNORECASE if "i" in flags else 0) | (re.VERBOSE if "x" in flags else 0))


def _by_precedence(tokens: Iterable[Node]) -> Node:
    """Fold a flat run of operands and operators. A flat grammar is much faster than one level per operator."""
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

    for token in tokens:
        if token.form == "infix":
            fold_down_to(_PRECEDENCE.get(token.value, _COMPARISON))
        (operators if token.form in ("infix", "prefix") else operands).append(token)
    fold_down_to(0)
    return operands[0]


def _name_or_call(tokens: pp.ParseResults) -> Node:
    name, *rest = tokens
    return Node("call", name.start, rest[-1].end, name.value, rest[:-1]) if rest else name


def _list(tokens: pp.ParseResults) -> Node:
    return Node("literal", tokens[0].start, tokens[-1].end, tuple(item.value for item in tokens[1:-1]))


def _clause(tokens: pp.ParseResults) -> Clause:
    keywords = " ".join(token.value for token in tokens if token.form == "keyword")
    return Clause(keywords, tokens[0].start, tuple(token for token in tokens if token.form != "keyword"))


def _statement(tokens: pp.ParseResults) -> list[tuple[Any, ...]]:
    keyword, name, *rest = tokens
    value = next((item for item in rest if isinstance(item, Node) and item.form != "keyword"), None)
    return [(keyword.value, name, value, tuple(item for item in rest if isinstance(item, Clause)))]


def _choice(forms: list[list[str]], arguments: dict[str, pp.ParserElement]) -> pp.ParserElement:
    """One of several sequences of words. They share their beginnings, so a fault is found at the first wrong word."""
    branches = []
    firsts = list(dict.fromkeys(form[0] for form in forms if form))
    for first in firsts:
        head = arguments.get(first) or _keyword(first)
        rests = [form[1:] for form in forms if form[:1] == [first]]
        branches.append(head - _choice(rests, arguments) if any(rests) else head)
    names = " or ".join(arguments[first].name if first in arguments else f"'{first}'" for first in firsts)
    choice = pp.MatchFirst(branches).set_name(names)
    return pp.Opt(choice) if [] in forms else choice


@cache
def _grammar() -> pp.ParserElement:
    string = _Token(r'"""(?s:.*?)"""|"(?:[^"\\\n]|\\.)*+"', "text in quotes", "literal", unquote)
    number = _Token(r"[0-9][0-9_]*(?:\.[0-9]+)?", "a number", "literal", float)
    pattern = _Token(r"/(?:[^/\\\n]|\\.)*+/[ix]*|/(?:[^/\\]|\\.)*+/i?xi?\b", "a pattern", "literal", _pattern)
    truth = _Token(r"(?:true|false)\b", "true or false", "literal", lambda word: word == "true")
    word = _Token(r"\w[\w-]*", "a name", "word")
    name = _Token(r"(?!(?:and|or|not|in|when|use|accept|reject)\b)[A-Za-z_]\w*(?:\.\w+)?", "a name", "name")
    opening, closing, bracket = (_Token(re.escape(sign), f"'{sign}'", "sign") for sign in "()[")
    texts = pp.Opt(pp.DelimitedList(string, _sign(","), allow_trailing_delim=True))
    text_list = (bracket - texts - _Token(r"\]", "']'", "sign")).set_parse_action(_list).set_name("a list")

    expression = pp.Forward()
    expression.set_name("a value")
    call = name + pp.Opt(_sign("(") - pp.Opt(expression + pp.ZeroOrMore(_sign(",") - expression)) - closing)
    group = (opening - expression - closing).set_parse_action(
        lambda tokens: Node("group", tokens[0].start, tokens[2].end, None, [tokens[1]])
    )
    literal = number | string | pattern | truth | text_list
    atom = pp.MatchFirst([truth, call.set_parse_action(_name_or_call), group, literal]).set_name("a value")
    prefix = _Token(r"not\b|-", "'not'", "prefix", lambda sign: "negate" if sign == "-" else sign)
    infix = _Token(r"(?:and|or|in)\b|[=!<>]=|[-+*/<>~]", "an operator", "infix")
    operand = pp.ZeroOrMore(prefix) + atom
    expression <<= (operand + pp.ZeroOrMore(infix - operand)).set_parse_action(_by_precedence)

    span = (expression + pp.Opt(_sign("..") - expression)).set_parse_action(lambda ends: [ends[0], ends[-1]])
    arguments: dict[str, pp.ParserElement] = {
        **dict.fromkeys(("<text>", "<pattern>", "<row-number>"), expression),
        "<range>": span.set_name("a number"),
        "<string>": string,
        "<word>": word,
        "<count>": number,
        "<list>": text_list,
    }

    def clause(forms: Iterable[str]) -> pp.ParserElement:
        return _choice([form.split() for form in forms], arguments).add_parse_action(_clause)

    statements = [
        _keyword("define") - name - _sign("=") - expression,
        _keyword("set") - word - _sign("=") - literal.set_name("a value"),
        _keyword("extends") - (string | _keyword("nothing")).set_name("text in quotes or 'nothing'"),
        _keyword("disable") - word - word,
        _keyword("example") - string - _sign(":") - pp.OneOrMore(clause(EXAMPLE_CLAUSES)),
    ]
    for keyword, stage in STAGES.items():
        action = clause(stage.actions)
        condition = _keyword("when") - expression - action
        body = pp.MatchFirst([condition, action]).set_name(f"'when' or {action.name}")
        statements.append(
            _keyword(keyword) - word - _sign(":") - body + pp.ZeroOrMore(action if stage.repeats else pp.NoMatch())
        )
    return pp.ZeroOrMore(_Recovering(pp.MatchFirst(statements).set_parse_action(_statement))).parse_with_tabs()
