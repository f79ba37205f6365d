"""Read one literal of the rule language, outside any rule file."""

from typing import Any

import pyparsing as pp

from wrapper.language.tokens import LITERALS
from wrapper.settings import SettingValue


def read_literal(text: str, wanted: type[Any]) -> SettingValue | None:
    """None unless all of the text, but for white space around it, is a literal of this type."""
    text = text.strip()
    try:
        node = next(filter(None, (token.at(text, 0) for token in LITERALS)), None)
    except (pp.ParseFatalException, RecursionError):
        return None
    if node is None or (node.start, node.end) != (0, len(text)) or type(node.value) is not wanted:
        return None
    value: SettingValue = node.value
    return value
