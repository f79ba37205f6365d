"""The words, signs and literals of the rule language."""

import re
import warnings
from collections.abc import Callable
from typing import Any

import pyparsing as pp

from wrapper.language.syntax import Node, unquote
from wrapper.settings import SettingValue

_SPACE = re.compile(r"(?:\s+|#.*)*+")
_SET_OPERATOR = re.compile(r"\[\[|--|&&|~~|\|\|")


def skip_space(text: str, offset: int) -> int:
    return _SPACE.match(text, offset).end()  # type: ignore[union-attr]


class Token(pp.Token):
    """A regular expression after any white space and comments. A `silent` one leaves no node in the result."""

    def __init__(
        self, pattern: str, name: str, form: str, convert: Callable[[str], Any] = str, *, silent: bool = False
    ) -> None:
        super().__init__()
        self._match, self._form, self._convert, self._silent = re.compile(pattern).match, form, convert, silent
        self.set_name(name)

    def at(self, text: str, offset: int) -> Node | None:
        """Return the token's node if it is the next token from this offset, or else None."""
        start = skip_space(text, offset)
        if not (match := self._match(text, start)):
            return None
        try:
            return Node(self._form, start, match.end(), self._convert(match[0]))
        except (ValueError, OverflowError, re.error, FutureWarning) as error:
            raise pp.ParseFatalException(text, start, f"this is not {self.name}: {error}") from error

    def required(self, text: str, offset: int) -> Node:
        if node := self.at(text, offset):
            return node
        raise pp.ParseFatalException(text, offset, self.errmsg)

    def parseImpl(self, instring: str, loc: int, do_actions: bool = True) -> tuple[int, Any]:
        if node := self.at(instring, loc):
            return node.end, [] if self._silent else [node]
        raise pp.ParseException(instring, skip_space(instring, loc), self.errmsg, self)


class _List(Token):
    """A list of texts in square brackets, separated by commas. A comma may also follow the last."""

    def at(self, text: str, offset: int) -> Node | None:
        if not (opening := super().at(text, offset)):
            return None
        items, end = [], opening.end
        while item := STRING.at(text, end):
            items.append(item.value)
            comma = COMMA.at(text, item.end)
            end = (comma or item).end
            if not comma:
                break
        return Node("literal", opening.start, _LIST_END.required(text, end).end, tuple(items))


def keyword(word: str) -> Token:
    return Token(rf"{word}(?![\w.-])", f"'{word}'", "keyword")


def sign(text: str) -> Token:
    return Token(re.escape(text), f"'{text}'", "sign", silent=True)


def _pattern(literal: str) -> re.Pattern[str]:
    source, _, letters = literal[1:].rpartition("/")
    flags = (re.IGNORECASE if "i" in letters else 0) | (re.VERBOSE if "x" in letters else 0)
    if not _SET_OPERATOR.search(source):  # only these can warn, and the filters belong to the whole process
        return re.compile(source, flags)
    with warnings.catch_warnings(action="error", category=FutureWarning):
        return re.compile(source, flags)


STRING = Token(r'"""(?s:.*?)"""|"(?:[^"\\\n]|\\.)*+"', "text in quotes", "literal", unquote)
NUMBER = Token(r"[0-9][0-9_]*(?:\.[0-9]+)?", "a number", "literal", float)
PATTERN = Token(r"/(?:[^/\\\n]|\\.)*+/[ix]*|/(?:[^/\\]|\\.)*+/i?xi?\b", "a pattern", "literal", _pattern)
TRUTH = Token(r"(?:true|false)\b", "true or false", "literal", lambda word: word == "true")
LIST = _List(r"\[", "a list", "literal")
LITERALS = (NUMBER, STRING, PATTERN, TRUTH, LIST)
WORD = Token(r"\w[\w-]*", "a name", "word")
NAME = Token(r"(?!(?:and|or|not|in|when|use|accept|reject)\b)[A-Za-z_]\w*(?:\.\w+)?", "a name", "name")
PREFIX = Token(r"not\b|-", "'not'", "prefix", lambda operator: "negate" if operator == "-" else operator)
INFIX = Token(r"(?:and|or|in)\b|[=!<>]=|[-+*/<>~]", "an operator", "infix")
OPENING, CLOSING, COMMA, _LIST_END = map(sign, "(),]")


def read_literal(text: str, wanted: type[Any]) -> SettingValue | None:
    """Return the value if the whole text, apart from white space, is one literal of this type, or else None."""
    text = text.strip()
    try:
        node = next(filter(None, (token.at(text, 0) for token in LITERALS)), None)
    except (pp.ParseFatalException, RecursionError):
        return None
    if node is None or (node.start, node.end) != (0, len(text)) or type(node.value) is not wanted:
        return None
    value: SettingValue = node.value
    return value
