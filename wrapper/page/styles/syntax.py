"""Cut a style sheet into its rules: https://www.w3.org/TR/css-syntax-3/#parsing

Tokenising whole sheets would take longer than all else that is done to a page, and few rules bear on a table. So only
the blocks are found here. A prelude or a body goes to a full parser if it comes to matter.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wrapper.page.styles.conditions import condition_holds
from wrapper.page.styles.selectors import STRING, nested, split_selectors

Layer = tuple[str, ...]
"""The names from the outermost layer in. Empty outside all layers."""

_COMMENT = r"/\*.*?(?:\*/|\Z)"
_OPAQUE = rf"""{STRING}|{_COMMENT}|\\.|(?<=url)\((?!\s*["'])[^)]*+|[/(\\]"""  # braces in these close no block
_PIECE = re.compile(
    rf"""((?:[^{{}};"'/\\(]++|{_OPAQUE})*+)(?:\{{((?:[^{{}}"'/\\(]++|{_OPAQUE})*+)(?:\}}|\Z)|([{{}};])|\Z)""", re.DOTALL
)
_NOISE = re.compile(rf"({STRING}|\\.)|{_COMMENT}", re.DOTALL)
_HTML_COMMENT_SIGNS = re.compile(r"(?:<!--|-->|\s)*+")
_AT_RULE = re.compile(r"@([\w-]*)(.*)", re.DOTALL)
_DEEPEST = 32


class StyleBlock(NamedTuple):
    """A style rule, or without selectors the mention of a layer."""

    selectors: list[str]
    layer: Layer
    body: str = ""


def read_blocks(sheet: str, screen_width: int) -> Iterator[tuple[list[str], Layer, str]]:
    """Those that hold on a screen of this width, in order, with nested selectors written out."""
    around: list[StyleBlock | None] = [StyleBlock([], ())]  # None inside a block that does not hold
    is_spoilt = False  # by a stray `;` or `}`, for which a browser drops the next rule
    for place, (text, body, end) in enumerate(_PIECE.findall(sheet)):
        if "/*" in text:
            text = _NOISE.sub(r"\1", text)
        if "--" in text and len(around) == 1:
            text = _HTML_COMMENT_SIGNS.sub("", text, count=1)
        text, outer = text.strip(), around[-1]
        if not end and outer and not outer.selectors and not is_spoilt and text and text[0] != "@":  # as most are
            yield split_selectors(text), outer.layer, body
            continue
        if end == "{" or not end:
            inner = None
            if outer and text and not is_spoilt and len(around) < _DEEPEST:
                inner = _opened(text, outer, screen_width, f"{hash(sheet)} {place}" if text[0] == "@" else "")
            is_spoilt = False
            if inner:
                yield StyleBlock(inner.selectors, inner.layer, body)
            if end:
                around.append(inner)
            continue
        if outer and text[:6].lower() == "@layer":
            yield from (StyleBlock([], outer.layer + _layer(name)) for name in text[6:].split(","))
        elif outer and outer.selectors:
            yield StyleBlock(outer.selectors, outer.layer, text)
        elif outer and not text.startswith("@"):
            is_spoilt = end == ";" or len(around) == 1
        if end == "}" and len(around) > 1:
            around.pop()
            is_spoilt = False


def _opened(prelude: str, outer: StyleBlock, screen_width: int, unique_name: str) -> StyleBlock | None:
    if not (at_rule := _AT_RULE.match(prelude)):
        selectors = split_selectors(prelude)
        selectors = nested(selectors, outer.selectors) if outer.selectors else selectors
        return StyleBlock(selectors, outer.layer) if selectors else None
    name, rest = at_rule[1].lower(), at_rule[2].strip()
    if name == "layer":
        return StyleBlock(outer.selectors, outer.layer + _layer(rest or unique_name))
    return outer if condition_holds(name, rest, screen_width) else None


def _layer(name: str) -> Layer:
    return tuple(name.strip().split(".")[:_DEEPEST])
