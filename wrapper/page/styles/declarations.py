"""From the body of a rule, or a `style` attribute, to the longhand properties that bear on tables.

Some properties stand on most elements and matter on very few. Where one has a value that might matter, a flag is
declared beside it, and only an element with the flag is put through the cascade of such properties.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from wrapper.page.styles.lengths import length, pixels
from wrapper.page.styles.selectors import STRING

Declarations = dict[str, tuple[bool, str]]
"""For each property, whether it is important and its value."""
Longhands = Iterable[tuple[str, str]]

MAY_CONCEAL, MAY_ALTER, MAY_GENERATE = "may conceal", "may alter", "may generate"
OFF_SCREEN = -999
SYMBOL_FONTS = ("symbol", "wingdings", "webdings")
FLOATS = ("left", "right", "inline-start", "inline-end")
RESETS = ("initial", "unset", "revert", "revert-layer")

_DISPLAYS = re.compile(
    r"none|contents|(?:(?:inline-)?(?:block|flex|grid|table)|inline|flow|flow-root|list-item|ruby(?:-text)?|math| )+"
    r"|table-(?:row|cell|column|caption|(?:row|header|footer|column)-group)|-webkit-(?:inline-)?(?:box|flex)"
    r"|inherit|initial|unset|revert|revert-layer"
)
_WORDS = re.compile(r"(?:[^\s(]|\((?:[^()]|\([^()]*\))*+\)?)+")
_FONT = re.compile(r"(?:^|\s)([\d.]+[a-z%]+|0|[a-z-]*(?:small|large|medium)\w*)(?:\s*/\s*\S+)?\s+(\S.*)")
_BOLD = re.compile(r"\bbold|\b[6-9]00\s")
_OF = " side of "
_VISIBILITIES = ("visible", "hidden", "collapse", "inherit", *RESETS)
_SIDES = ("top", "right", "bottom", "left")
_TOKEN = re.compile(
    rf"""{STRING}|/\*.*?(?:\*/|\Z)|\\(?:[0-9a-f]{{1,6}}\s?|.)|url\((?!\s*["'])[^)]*+\)?|[;()\[\]{{}}]""",
    re.DOTALL | re.IGNORECASE,
)
_NEEDS_TOKENS = re.compile(r"""[(\[{"'\\]|/\*""")
_VARIABLE = re.compile(r"\bvar\(", re.IGNORECASE)


def is_display(value: str) -> bool:
    return _DISPLAYS.fullmatch(value) is not None


@lru_cache(maxsize=4096)
def read_declarations(body: str) -> Declarations:
    declarations: Declarations = {}
    for name, important, value in split_body(body):
        if (value and (name in _PLAIN or name in _SHORTHANDS)) or name.startswith("--"):
            if name != "content" and "--" not in name and "--" not in value:
                value = value.lower()
            for longhand, part in _SHORTHANDS[name](value) if name in _SHORTHANDS else ((name, value),):
                if important or longhand not in declarations or not declarations[longhand][0]:
                    declarations[longhand] = important, part
                    if (flagging := _FLAGS.get(longhand)) and flagging[1](part):
                        declarations[flagging[0]] = False, ""
    if (
        "top" in declarations
        and "baseline" in body
        and _is_lifted({name: value for name, (_, value) in declarations.items()})
    ):
        declarations["vertical-align"] = False, "super"
    return declarations


def _is_lifted(style: dict[str, str]) -> bool:
    """Tell whether text is moved up from the baseline by a third of its size, as filings write a superscript."""
    return style.get("position") == "relative" and 0 < pixels(style.get("font-size", "")) <= -3 * pixels(style["top"])


def side_of(value: str) -> str:
    """The value of one side, once the variables in its shorthand are known."""
    place, mark, whole = value.partition(_OF)
    return four_sides(whole)[int(place)] if mark and place in ("0", "1", "2", "3") else value


def four_sides(value: str) -> list[str]:
    words = (_WORDS.findall(value) if "(" in value else value.split()) or ["0"]
    return (words * 4)[:4] if len(words) != 3 else [*words, words[1]]


def _sides(box: str, *sides: str) -> Callable[[str], Longhands]:
    """`rtl-start` is the side that indents a text which runs from right to left."""
    names = [[f"{box}-{one}".lstrip("-") for one in side.split()] for side in sides]

    def longhands(value: str) -> Longhands:
        # A variable may hold several sides.
        words = [f"{place}{_OF}{value}" for place in range(4)] if "var(" in value else four_sides(value)
        return [(name, word) for same, word in zip(names, words, strict=False) for name in same]

    return longhands


def _box_shorthands(box: str) -> dict[str, Callable[[str], Longhands]]:
    return {
        box: _sides(box, "top", "right rtl-start", "bottom", "left"),
        f"{box}-right": _sides(box, "right rtl-start"),
        f"{box}-inline": _sides(box, "left rtl-start", "right"),
        f"{box}-inline-start": _sides(box, "left rtl-start"),
        f"{box}-inline-end": _sides(box, "right"),
    }


def _font(value: str) -> Longhands:
    if value == "inherit" or value in RESETS:
        yield from ((f"font-{part}", value) for part in ("weight", "size", "family", "style"))
        return
    yield "font-weight", "bold" if _BOLD.search(value) else "normal"
    if "var(" in value or " " not in value:  # a size that is not known, but is none of those that hide
        yield "font-size", "medium"
    if found := _FONT.search(value[:200]):
        yield from (("font-size", found[1]), ("font-family", found[2]))
    if "italic" in value:
        yield "font-style", "italic"


def _flex(value: str) -> Longhands:
    words = ["1"] if value == "auto" else value.split()
    bases = [word for word in words if not word[-1].isdigit()]
    return ("flex-grow", words[0]), ("flex-basis", bases[0] if bases else "0")


def _same_as(*names: str) -> Callable[[str], Longhands]:
    return lambda value: [(name, value) for name in names]


def _is_tiny(value: str) -> bool:
    return (size := length(value)) is not None and size <= 1


def _is_far_off(value: str) -> bool:
    return value.startswith("-") and pixels(value) <= OFF_SCREEN


_SHORTHANDS: dict[str, Callable[[str], Longhands]] = {
    **_box_shorthands("padding"),
    **_box_shorthands("margin"),
    "inset": _sides("", "top", "right", "bottom", "left"),
    "inset-inline": _sides("", "left"),
    "inset-inline-start": _sides("", "left"),
    "all": lambda value: [(name, value) for name in _ALL] if value in RESETS else [],
    "visibility": lambda value: [("visibility", value)] if value in _VISIBILITIES or "var(" in value else [],
    "font": _font,
    "display": lambda value: [("display", value)] if is_display(value) or "var(" in value else [],
    # So common on cells, and so seldom undoing a superscript, that no other value is worth a cascade.
    "vertical-align": lambda value: [("vertical-align", value)] if value == "super" else [],
    "overflow": lambda value: zip(("overflow-x", "overflow-y"), value.split() * 2, strict=False),
    "page-break-before": _same_as("break-before"),
    "page-break-after": _same_as("break-after"),
    "flex": _flex,
    "flex-flow": _same_as("flex-direction"),
    "background": _same_as("background-color"),
    "border-top-style": _same_as("border-top"),
    "border-bottom-style": _same_as("border-bottom"),
    "text-decoration-line": _same_as("text-decoration"),
}
_FLAGS: dict[str, tuple[str, Callable[[str], bool]]] = {
    **dict.fromkeys(("height", "max-height", "width", "max-width"), (MAY_CONCEAL, _is_tiny)),
    **dict.fromkeys(("left", "top", "margin-left", "text-indent"), (MAY_CONCEAL, _is_far_off)),
    **dict.fromkeys(("clip", "clip-path", "content-visibility"), (MAY_CONCEAL, lambda value: value not in RESETS)),
    "transform": (MAY_CONCEAL, lambda value: "scale" in value or "matrix(0" in value),
    "font-size": (MAY_ALTER, lambda value: length(value) == 0),
    "font-family": (MAY_ALTER, lambda value: value.lstrip("\"'").startswith(SYMBOL_FONTS)),
    "white-space": (MAY_ALTER, lambda value: value.startswith(("pre", "break-spaces"))),
}
_PLAIN = frozenset(
    {*_FLAGS, *[f"padding-{side}" for side in _SIDES], "min-height", "min-width", "overflow-x", "overflow-y"}
    | {"visibility", "position", "float", "flex-direction", "direction", "content", "font-weight", "font-style"}
    | {"text-align", "text-decoration", "background-color", *[f"border-{side}" for side in _SIDES]}
    | {"break-before", "break-after", "grid-template-columns", "flex-grow", "flex-basis"}
)
_ALL: list[str] = sorted(
    _PLAIN - {"direction"} | {"display", "vertical-align", "margin-right", "margin-rtl-start", "padding-rtl-start"}
)


def split_body(body: str) -> Iterator[tuple[str, bool, str]]:
    """Each name, whether it is important, and its value. All come, since one that is invalid undoes no other."""
    for declaration in _split(body) if _NEEDS_TOKENS.search(body) else body.split(";"):
        name, colon, value = declaration.partition(":")
        if not colon:
            continue
        important = False
        if "!" in value:
            before, _, after = value.rpartition("!")
            if important := after.strip().lower() == "important":
                value = before
            elif after.strip().isalpha():  # a hack for old browsers, such as `!ie`
                continue
        name = name.strip()
        yield name if name.startswith("--") else name.lower(), important, value.strip()


def _split(body: str) -> list[str]:
    depth = 0

    def rewritten(found: re.Match[str]) -> str:
        nonlocal depth
        token = found[0]
        if len(token) == 1:
            depth = max(0, depth + (token in "([{") - (token in ")]}"))
            return "\0" if token == ";" and not depth else token
        return " " if token[0] == "/" else _unescaped(token) if token[0] == "\\" else token

    return _VARIABLE.sub("var(", _TOKEN.sub(rewritten, body)).split("\0")


def _unescaped(escape: str) -> str:
    """Only letters: the `\\9` that ends a value meant for old browsers must go on spoiling it."""
    try:
        letter = chr(int(escape[1:], 16))
    except ValueError:
        letter = escape[1]
    return letter if letter.isalpha() else escape
