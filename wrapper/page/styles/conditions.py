"""Whether the rules in `@media`, `@container` and `@supports` hold in a current browser on a desktop."""

import operator
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import groupby
from typing import Any

from wrapper.page.styles.declarations import is_display
from wrapper.page.styles.lengths import length
from wrapper.page.styles.selectors import is_readable

Tokens = list[Any]
Truth = bool | None
"""None is unknown, which `not` leaves so: https://www.w3.org/TR/mediaqueries-4/#evaluating"""

_HEIGHT = 800
_KEYWORDS = {
    **dict.fromkeys(("hover", "any-hover"), "hover"),
    **dict.fromkeys(("pointer", "any-pointer"), "fine"),
    **dict.fromkeys(("prefers-reduced-motion", "prefers-contrast"), "no-preference"),
    "forced-colors": "none",
    "prefers-color-scheme": "light",
    "scripting": "enabled",
}
_RESOLUTIONS = {"dppx": 1, "x": 1, "dpi": 1 / 96}
_SIGNS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
_OTHER_BROWSERS = ("-moz-", "-ms-", "-o-", "-apple-", "-webkit-touch-callout", "-webkit-overflow-scrolling")


@lru_cache(maxsize=1024)
def condition_holds(at_rule: str, prelude: str, screen_width: int) -> bool:
    """False for any other at-rule. A container is taken to be as wide as the screen."""
    if at_rule == "media" and prelude.lower() in ("", "all", "screen", "print"):
        return prelude.lower() != "print"
    if at_rule not in ("media", "container", "supports"):
        return False
    import tinycss2

    feature = _is_supported if at_rule == "supports" else partial(_media_feature, screen_width)
    try:
        tokens = _solid(tinycss2.parse_component_value_list(prelude.lower(), skip_comments=True))
        if at_rule == "container" and tokens and tokens[0].type == "ident" and tokens[0].value != "not":
            del tokens[0]  # its name
        return any(_condition(list(query), feature) for comma, query in groupby(tokens, _is_comma) if not comma)
    except RecursionError:
        return False


def _condition(tokens: Tokens, feature: Callable[[Tokens], Truth]) -> Truth:
    words = [token.value if token.type == "ident" else "" for token in tokens]
    if words[0] in ("not", "only") and len(tokens) > 1:
        truth = _condition(tokens[1:], feature)
        return truth if truth is None or words[0] == "only" else not truth
    if len(tokens) % 2 == 0 or (joints := set(words[1::2])) not in (set(), {"and"}, {"or"}):
        return None
    truths = [_term(token, feature) for token in tokens[::2]]
    deciding = joints == {"or"}
    return deciding if deciding in truths else None if None in truths else not deciding


def _term(token: Any, feature: Callable[[Tokens], Truth]) -> Truth:
    if token.type == "ident":
        return token.value in ("all", "screen")
    if token.type == "function" and token.name == "selector":
        return is_readable(_text(token.arguments))
    if token.type != "() block" or not (inner := _solid(token.content)):
        return None
    is_group = inner[0].type == "() block" or _text(inner[:1]) == "not" or _text(inner[:1]).startswith("selector(")
    return _condition(inner, feature) if is_group else feature(inner)


def _is_supported(declaration: Tokens) -> Truth:
    name, _, value = map(str.strip, _text(declaration).partition(":"))
    return is_display(value) if name == "display" else bool(value) and not name.startswith(_OTHER_BROWSERS)


def _media_feature(width: int, tokens: Tokens) -> Truth:
    numbers = {"width": width, "inline-size": width, "height": _HEIGHT, "aspect-ratio": width / _HEIGHT}
    numbers |= {"resolution": 1, "pixel-ratio": 1, "color": 8, "monochrome": 0}
    keywords = _KEYWORDS | {"orientation": "landscape" if width > _HEIGHT else "portrait"}
    runs = [list(run) for _, run in groupby(tokens, lambda token: token.type == "literal" and token.value in ":<>=")]
    operands, signs = runs[::2], [_text(run).replace(" ", "") for run in runs[1::2]]
    name = _text(operands[0])
    if len(operands) != len(signs) + 1:
        return None
    if name in keywords:
        return _text(operands[1]) == keywords[name] if signs else not keywords[name].startswith("no")
    values = [_number(operand, numbers) for operand in operands]
    if signs == [":"]:
        signs = [">=" if "min-" in name else "<=" if "max-" in name else "="]
    known = [value for value in values if value is not None]
    if len(known) < len(values) or not _SIGNS.keys() >= set(signs):
        return None
    return all(_SIGNS[sign](*known[at : at + 2]) for at, sign in enumerate(signs)) if signs else known[0] != 0


def _number(tokens: Tokens, features: dict[str, float]) -> float | None:
    first = tokens[0]
    if first.type == "ident":
        name = first.value.removeprefix("-webkit-").removeprefix("min-").removeprefix("max-")
        return features.get(name.removeprefix("device-"))
    if [token.type for token in tokens] == ["number", "literal", "number"]:
        return float(first.value / tokens[2].value) if tokens[2].value else None
    if first.type == "dimension" and first.unit in _RESOLUTIONS:
        return float(first.value * _RESOLUTIONS[first.unit])
    is_bare = first.type == "number" and first.value > 10  # a length needs its unit
    return None if is_bare or len(tokens) > 1 else length(_text(tokens))


def _solid(tokens: Tokens) -> Tokens:
    return [token for token in tokens if token.type not in ("whitespace", "error")]


def _is_comma(token: Any) -> bool:
    return bool(token == ",")


def _text(tokens: Tokens) -> str:
    return "".join([token.serialize() for token in tokens])
