"""The syntax tree of a rule file."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from wrapper.errors import Mistake

_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
_ESCAPE = re.compile(r"\\(?:u\{([0-9a-fA-F]{1,6})\}|(.))")


@dataclass(frozen=True)
class RuleFile:
    name: str
    text: str = field(repr=False)

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def mistake(self, offset: int, message: str) -> Mistake:
        start = self.text.rfind("\n", 0, offset) + 1
        return Mistake(
            self.name, self.line_at(offset), offset - start + 1, message, self.text[start:].split("\n", 1)[0]
        )


class Node(NamedTuple):
    """An expression or a word. `form` is literal, word, name, call, or an operator."""

    form: str
    start: int
    end: int
    value: Any = None
    operands: list["Node"] = []  # noqa: RUF012 - only those of an operator are added to


@dataclass(frozen=True)
class Clause:
    """A line of a rule or an example: its keywords, such as `use rows`, and what follows them."""

    keywords: str
    start: int
    end: int
    arguments: tuple[Node, ...]


@dataclass(frozen=True, eq=False)
class Statement:
    keyword: str
    """extends, include, set, define, let, disable, example, or the name of a stage."""
    name: Node
    value: Node | None
    """What is set or defined, the rule to disable, or a rule's condition."""
    clauses: tuple[Clause, ...]
    """The lines of a rule or an example, or the `+=` of a setting."""
    file: RuleFile


def quote(text: str) -> str:
    """Return a text literal that reads back as exactly this text."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + "".join(one if one.isprintable() else f"\\u{{{ord(one):x}}}" for one in escaped) + '"'


def pattern_literal(pattern: re.Pattern[str]) -> str:
    source = re.sub(r"(\\.)|/", lambda found: found[1] or r"\/", pattern.pattern or "(?:)")
    return f"/{source}/{'i' * bool(pattern.flags & re.IGNORECASE)}{'x' * bool(pattern.flags & re.VERBOSE)}"


def unquote(literal: str) -> str:
    """Return the text of a literal. Raise ValueError for an escaped code that is no character."""
    if literal.startswith('"""'):
        return literal[3:-3]
    return _ESCAPE.sub(_unescape, literal[1:-1])


def _unescape(match: re.Match[str]) -> str:
    if match[1]:
        return chr(int(match[1], 16)).encode().decode()  # the round trip refuses surrogates
    # Other backslashes stay, since CSS selectors use them too.
    return _ESCAPES.get(match[2], match[2] if match[2] in '\\"' else match[0])
