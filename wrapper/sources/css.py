"""The text of a saved style sheet, and the sheets that it imports: https://drafts.csswg.org/css-cascade-5/#at-import"""

import re
from functools import lru_cache
from typing import Any, NamedTuple

_IMPORT = re.compile("@import", re.IGNORECASE)


class Import(NamedTuple):
    reference: str
    conditions: tuple[str, ...]
    """The rules that the sheet stands in, the outermost first, such as `@media print`."""
    layers_before: str
    """The `@layer` statements just before it, which settle the order of layers."""


def decode_text(content: bytes, charset: str | None, fallback: str | None) -> tuple[str, str]:
    """Return the text and its encoding, by the labels that browsers know. `fallback` is the referrer's encoding."""
    from tinycss2.bytes import decode_stylesheet_bytes

    try:
        text, encoding = decode_stylesheet_bytes(content, charset, fallback)
    except LookupError:  # the HTML parser knows a few names more
        text, encoding = decode_stylesheet_bytes(content)
    return text, encoding.name


def imports_of(sheet: str) -> list[Import]:
    if not (mentions := [match.end() for match in _IMPORT.finditer(sheet)]):
        return []
    import tinycss2

    imports, layers = [], ""
    # Imports come first, so the rest of the sheet need not be parsed.
    end = sheet.find("{", mentions[-1])
    try:
        for rule in tinycss2.parse_stylesheet(sheet if end < 0 else sheet[:end], True, True):
            if rule.type != "at-rule" or rule.content is not None:
                break
            if rule.lower_at_keyword == "layer":
                layers += rule.serialize()
            elif rule.lower_at_keyword == "import" and (found := _import(rule.prelude, layers)):
                imports.append(found)
                layers = ""
    except RecursionError:
        return []
    return imports


def under_conditions(sheet: str, conditions: tuple[str, ...]) -> str:
    if not conditions:
        return sheet
    return "".join(f"{condition} {{" for condition in conditions) + _balanced(sheet) + "}" * len(conditions)


@lru_cache(maxsize=16)
def _balanced(sheet: str) -> str:
    """Return the sheet without the rules in which a stray brace would end a block around it."""
    import tinycss2

    try:
        return "".join(
            rule.serialize()
            for rule in tinycss2.parse_stylesheet(sheet, True, True)
            if rule.type != "error" and not any(token.type == "error" for token in rule.prelude)
            if rule.type != "at-rule" or rule.lower_at_keyword not in ("charset", "import")
        )
    except RecursionError:
        return ""


def _import(prelude: list[Any], layers_before: str) -> Import | None:
    from tinycss2 import serialize

    target, rest = _next(prelude)
    if _is_function(target, "url"):
        target, _ = _next(target.arguments)
    if target is None or target.type not in ("string", "url"):
        return None
    conditions = []
    token, after = _next(rest)
    if _is_function(token, "layer") or (token and token.type == "ident" and token.lower_value == "layer"):
        conditions.append(f"@layer {serialize(getattr(token, 'arguments', []))}")
        token, after = _next(rest := after)
    if _is_function(token, "supports"):
        conditions.append(f"@supports ({serialize(token.arguments)})")
        rest = after
    if media := serialize(rest).strip():
        conditions.append(f"@media {media}")
    return Import(target.value, tuple(reversed(conditions)), layers_before)


def _next(tokens: list[Any]) -> tuple[Any, list[Any]]:
    """The first token that is no white space, and those after it."""
    for place, token in enumerate(tokens):
        if token.type != "whitespace":
            return token, tokens[place + 1 :]
    return None, []


def _is_function(token: Any, name: str) -> bool:
    return token is not None and token.type == "function" and token.lower_name == name
