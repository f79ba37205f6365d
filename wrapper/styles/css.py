"""Read what matters to tables from CSS text: media queries, rules, and lengths."""

import re
from collections.abc import Iterable
from functools import lru_cache

from turbohtml.cssom import StyleDeclaration, StyleRule, StyleSheet

# property -> (whether it is important, its value)
Declarations = dict[str, tuple[bool, str]]

INDENTS = ("padding-left", "margin-left", "text-indent")
TEXT_PROPERTIES = frozenset({"display", "visibility", "clip", "font-weight", "font-style", "vertical-align"})
BOX_PROPERTIES = frozenset({*INDENTS, "text-align", "background-color"})
BORDER_PROPERTIES = frozenset({"border-top", "border-bottom"})

_ALIASES = {
    "background": "background-color",
    "border-top-style": "border-top",
    "border-bottom-style": "border-bottom",
    "padding-inline-start": "padding-left",
    "margin-inline-start": "margin-left",
}
_KNOWN = TEXT_PROPERTIES | BOX_PROPERTIES | BORDER_PROPERTIES | _ALIASES.keys() | {"font", "padding", "margin", "left"}
_OFF_SCREEN = -999
_PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "em": 16, "rem": 16, "ex": 8, "ch": 8, "in": 96, "cm": 37.8, "mm": 3.78, "%": 4}
_LENGTH = re.compile(r"(-?(?:\d+(?:\.\d*)?|\.\d+))([a-z%]*)")
_NOISE = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_MEDIA_RULE = re.compile(r"@media([^{};@]*)\{", re.IGNORECASE)
_BRACE = re.compile(r"[{}]")
_WIDTH = re.compile(r"\(\s*(min-|max-|)(?:device-)?width\s*(:|[<>]=?)\s*([\w.]+)\s*\)")


def pixels(length: str) -> float:
    match = _LENGTH.match(length)
    return float(match[1]) * _PIXELS.get(match[2], 0) if match else 0.0


def media_applies(queries: str, width: int) -> bool:
    """Whether a media query list holds on a screen of this width. A condition on anything else does not."""
    return any(_query_applies(query.strip(), width) for query in queries.lower().split(","))


def _query_applies(query: str, width: int) -> bool:
    def holds(term: str) -> bool:
        if match := _WIDTH.fullmatch(term):
            at_least = match[1] == "min-" or match[2].startswith(">")
            return width >= pixels(match[3]) if at_least else width <= pixels(match[3])
        return term in ("", "all", "screen")

    terms = " ".join(query.split()).removeprefix("only ").removeprefix("not ").split(" and ")
    return all(map(holds, terms)) != query.startswith("not ")


def sheet_rules(css: str, width: int) -> Iterable[StyleRule]:
    """The rules of a style sheet that a screen of this width applies."""
    return StyleSheet(_unwrap_media(_NOISE.sub("", css) if "/*" in css or "<!--" in css else css, width)).rules


@lru_cache(maxsize=2048)
def inline_declarations(style: str) -> Declarations:
    return relevant_declarations(StyleDeclaration.parse(style))


def _unwrap_media(css: str, width: int) -> str:
    """Lift the rules of each `@media` block that applies to the top level, since StyleSheet skips at-rules."""
    pieces = []
    position = 0
    while block := _MEDIA_RULE.search(css, position):
        depth, end = 1, len(css)
        for brace in _BRACE.finditer(css, block.end()):
            depth += 1 if brace[0] == "{" else -1
            if not depth:
                end = brace.start()
                break
        pieces.append(css[position : block.start()])
        if media_applies(block[1], width):
            pieces.append(css[block.end() : end])
        position = end + 1
    return "".join(pieces) + css[position:]


def relevant_declarations(style: StyleDeclaration) -> Declarations:
    declarations = {}
    for name in style.properties():
        if name not in _KNOWN:
            continue
        important, value = style.important(name), (style.get(name) or "").lower()
        if name == "vertical-align" and value != "super":
            continue  # so common on cells, and so seldom undoing a superscript, that it is not worth a cascade
        if name == "left":
            if pixels(value) > _OFF_SCREEN:
                continue
            name, value = "clip", "rect(0)"
        elif name == "font":
            name, value = "font-weight", "bold" if "bold" in value else "normal"
        elif name in ("padding", "margin"):
            sides = value.split() or ["0"]
            name, value = f"{name}-left", sides[3 if len(sides) > 3 else min(1, len(sides) - 1)]
        declarations[_ALIASES.get(name, name)] = important, value
    return declarations
