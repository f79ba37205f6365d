"""From the text of a rule file to its statements, and the faults of syntax in it."""

import re
import threading
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from typing import Any

import pyparsing as pp

from wrapper.errors import Mistake, did_you_mean
from wrapper.language import tokens
from wrapper.language.expressions import ExpressionParser
from wrapper.language.stages import EXAMPLE_CLAUSES, EXPRESSIONS, STAGES
from wrapper.language.syntax import Clause, Node, RuleFile, Statement
from wrapper.language.tokens import keyword, sign, skip_space

_STATEMENTS = ("extends", "include", "set", "define", "let", "disable", "example", *STAGES)
_NEXT_STATEMENT = re.compile(r'"""(?s:.*?)"""|\n(?=[A-Za-z])|\Z')
_NEXT_WORD = re.compile(r"[\w-]+|\S")
_ONE_AT_A_TIME = threading.Lock()  # pyparsing rewrites a grammar, and probes its actions, while it first uses them


def parse(file: RuleFile) -> tuple[list[Statement], list[Mistake]]:
    with _ONE_AT_A_TIME:
        items = _grammar().parse_string(file.text)
    statements = [Statement(*item, file) for item in items if len(item) > 2]  # type: ignore[call-arg]
    return statements, [file.mistake(*item) for item in items if len(item) == 2]


class _Recovering(pp.ParseElementEnhance):
    """Turns a faulty statement into an offset and a message, and goes on with the next statement."""

    def parseImpl(self, instring: str, loc: int, do_actions: bool = True) -> tuple[int, Any]:
        start = skip_space(instring, loc)
        if start == len(instring):
            raise pp.ParseException(instring, start)
        try:
            return super().parseImpl(instring, start, do_actions)  # type: ignore[no-any-return, no-untyped-call]
        except pp.ParseBaseException as error:
            offset = skip_space(instring, error.loc)
            fault = _explain(instring, offset, error.msg if offset > start else "Expected a statement")
        except RecursionError:
            offset, fault = start, (start, "this pattern nests too deeply to be read")
        resumed = (end for end in _NEXT_STATEMENT.finditer(instring, start) if not end[0].startswith('"'))
        return next(end.end() for end in resumed if end.end() >= offset), [fault]


class _ByFirstWord(pp.Token):
    """Picks one of several elements by the word that it starts with. Trying them in turn takes twice as long."""

    def __init__(self, elements: Mapping[str, Callable[[], pp.ParserElement]]) -> None:
        super().__init__()
        self._elements = {word: cache(partial(_built, build)) for word, build in elements.items()}

    def parseImpl(self, instring: str, loc: int, do_actions: bool = True) -> tuple[int, Any]:
        word = _NEXT_WORD.match(instring, loc)
        if not word or word[0] not in self._elements:
            raise pp.ParseException(instring, loc, "Expected a statement")
        return self._elements[word[0]]()._parse(instring, loc, do_actions)


def _built(build: Callable[[], pp.ParserElement]) -> pp.ParserElement:
    return build().streamline()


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


def _clause(nodes: pp.ParseResults) -> Clause:
    keywords = " ".join(node.value for node in nodes if node.form == "keyword")
    return Clause(keywords, nodes[0].start, nodes[-1].end, tuple(node for node in nodes if node.form != "keyword"))


def _titles(nodes: pp.ParseResults) -> Node:
    return Node("literal", nodes[0].start, nodes[-1].end, tuple(node.value for node in nodes[::2]))


def _statement(nodes: pp.ParseResults) -> list[tuple[Any, ...]]:
    first, name, *rest = nodes
    value = next((item for item in rest if isinstance(item, Node) and item.form != "keyword"), None)
    return [(first.value, name, value, tuple(item for item in rest if isinstance(item, Clause)))]


def _choice(forms: list[list[str]], arguments: dict[str, pp.ParserElement]) -> pp.ParserElement:
    """Return a parser for any of these sequences of words.

    Common beginnings are parsed once, so a fault is found at the first wrong word.
    """
    branches = []
    firsts = list(dict.fromkeys(form[0] for form in forms if form))
    for first in firsts:
        head = arguments.get(first) or keyword(first)
        rests = [form[1:] for form in forms if form[:1] == [first]]
        branches.append(head - _choice(rests, arguments) if any(rests) else head)
    names = " or ".join(arguments[first].name if first in arguments else f"'{first}'" for first in firsts)
    choice = pp.MatchFirst(branches).set_name(names)
    return pp.Opt(choice) if [] in forms else choice


@cache
def _grammar() -> pp.ParserElement:
    string, word = tokens.STRING, tokens.WORD
    expression = ExpressionParser()
    span = (expression + pp.Opt(sign("..") - expression)).set_parse_action(lambda ends: [ends[0], ends[-1]])
    title = (string | tokens.PATTERN).set_name("a title in quotes or a pattern")
    titles = (title + pp.ZeroOrMore(keyword("or") - title)).set_parse_action(_titles)
    arguments: dict[str, pp.ParserElement] = {
        **dict.fromkeys(EXPRESSIONS, expression),
        "<titles>": titles.set_name(title.name),
        "<range>": span.set_name("a number"),
        "<string>": string,
        "<word>": word,
        "<count>": tokens.NUMBER,
        "<list>": tokens.LIST,
    }

    def clause(forms: Iterable[str]) -> pp.ParserElement:
        return _choice([form.split() for form in forms], arguments).add_parse_action(_clause)

    def rule(name: str) -> pp.ParserElement:
        stage = STAGES[name]
        action = clause(stage.actions)
        condition = keyword("when") - expression - action
        body = pp.MatchFirst([condition, action]).set_name(f"'when' or {action.name}")
        head = keyword(name) - word - sign(":") - body
        more = action if stage.repeats else clause(stage.further) if stage.further else None
        return head if more is None else head + pp.ZeroOrMore(more)

    def naming(word: str) -> pp.ParserElement:
        return keyword(word) - tokens.NAME - sign("=") - expression

    adding = tokens.Token(r"\+=", "'+='", "keyword").add_parse_action(_clause)
    assignment = (sign("=") | adding).set_name("'='")
    statements: dict[str, Callable[[], pp.ParserElement]] = {
        **{word: partial(naming, word) for word in ("define", "let")},
        "set": lambda: keyword("set") - word - assignment - pp.MatchFirst(tokens.LITERALS).set_name("a value"),
        "include": lambda: keyword("include") - string,
        "extends": lambda: keyword("extends") - (string | keyword("nothing")).set_name("text in quotes or 'nothing'"),
        "disable": lambda: keyword("disable") - word - word,
        "example": lambda: keyword("example") - string - sign(":") - pp.OneOrMore(clause(EXAMPLE_CLAUSES)),
        **{name: partial(rule, name) for name in STAGES},
    }
    return pp.ZeroOrMore(_Recovering(_ByFirstWord(statements).set_parse_action(_statement))).parse_with_tabs()
