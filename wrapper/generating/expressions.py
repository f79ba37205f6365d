"""Write values and tests in the rule language, and evaluate them as a rule file would."""

import re
from collections.abc import Iterable
from functools import lru_cache

from wrapper.facts import Evaluate
from wrapper.language.loader import compile_rules
from wrapper.language.syntax import RuleFile, pattern_literal, quote
from wrapper.settings import SettingValue

_WIDTH = 100
_LONGEST_PATTERN = 70
_MONTH = (
    "Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?"
    "|(?:Nov|Dec)(?:ember)?"
)
_PIECE = re.compile(rf"(?P<number>\d+)|(?P<date>\b(?:{_MONTH}|[A-Z][a-z]{{1,5}}day)\b)|.", re.DOTALL)
_WILDCARDS = {"number": r"\d+", "date": r"\w+"}


@lru_cache(maxsize=4096)
def compiled(expression: str, statement: str = "validity probe: when {} accept") -> Evaluate:
    """Compile an expression as a test of a table, or as the condition or argument of another `statement`."""
    rules = compile_rules(RuleFile("generated", f"extends nothing\n{statement.format(expression)}"))
    rule = rules.stages[statement.split()[0]][0]
    return rule.holds if rule.condition else rule.actions[0].arguments[0].evaluate


def compiled_text(expression: str) -> Evaluate:
    return compiled(expression, "title probe: use {}")


def text_list(texts: Iterable[str]) -> str:
    """Write a list of texts in the rule language: on one line, or on several if it is long."""
    items = list(map(quote, texts))
    if len(line := f"[{', '.join(items)}]") < _WIDTH - 25:
        return line
    lines = [""]
    for item in items:
        if lines[-1] and len(lines[-1] + item) > _WIDTH - 8:
            lines.append("")
        lines[-1] += f" {item},"
    return "\n   ".join(["[", *lines]) + "\n]"


def resembles(source: str, text: str) -> str:
    """A test that `source` gives this text, but for its numbers, its names of months and days, and a long tail."""
    pieces = list(_PIECE.finditer(text))
    if len(pieces) <= _LONGEST_PATTERN and not any(piece.lastgroup for piece in pieces):
        return f"{source} == {quote(text)}"
    body = "".join(_WILDCARDS.get(piece.lastgroup or "") or escaped(piece[0]) for piece in pieces[:_LONGEST_PATTERN])
    return f"{source} ~ /^{body}{'$' * (len(pieces) <= _LONGEST_PATTERN)}/"


def setting_literal(value: SettingValue) -> str:
    match value:
        case bool():
            return str(value).lower()
        case str():
            return quote(value)
        case re.Pattern():
            return pattern_literal(value)
        case tuple() | list():
            return text_list(value)
    return f"{value:f}".rstrip("0").rstrip(".")


def escaped(character: str) -> str:
    # re.escape would also escape every space, which makes a pattern hard to read.
    return f"\\{character}" if character in r"\^$.|?*+()[]{}/" else character if character.isprintable() else "."
