"""What an element's style does to the text in it. This is asked of every element that is read."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from turbohtml import Element

from wrapper.model import cell as mark
from wrapper.page.styles.cascade import Declared
from wrapper.page.styles.concealment import holds_positioned, is_folded, is_out_of_sight, is_replaced_by_picture
from wrapper.page.styles.declarations import MAY_ALTER, MAY_GENERATE, is_display
from wrapper.page.styles.lengths import length

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCK_TAGS = frozenset(
    {"address", "article", "aside", "blockquote", "body", "br", "caption", "center", "dd", "details", "div", "dl", "dt"}
    | {"dialog", "fieldset", "figcaption", "figure", "footer", "form", *HEADINGS, "header", "hr", "li"}
    | {"legend", "main", "nav", "ol", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul"}
    | {"dir", "hgroup", "listing", "menu", "search", "xmp"}
)
REPLACED_TAGS = frozenset(
    {"img", "svg", "iframe", "video", "audio", "canvas", "object", "input", "select", "math", "meter", "progress"}
)
PROPERTIES = frozenset(
    {"display", "visibility", "flex-direction", "font-weight", "font-style", "vertical-align", MAY_ALTER, MAY_GENERATE}
)
HIDDEN, TICK = "hidden by the rules", "tick"
"""Properties that no sheet can set."""

ALTERED = 1 << mark.MARK_COUNT
"""Like BOLD, it passes to the text inside: that may not show as it is written."""
STACKED = ALTERED << 1
"""It passes to the children alone: each has a line of its own."""

_TAG_MARKS = {
    **dict.fromkeys(("b", "i", "u", "font", "strong", "em"), mark.HAS_FONT),
    **dict.fromkeys(HEADINGS, mark.HAS_HEADING),
    **dict.fromkeys(("p", "div", "li", "dd", "blockquote"), mark.HAS_BLOCK),
    **dict.fromkeys(("input", "textarea", "button"), mark.HAS_INPUT),
    **dict.fromkeys(("img", "svg", "iframe", "video", "object", "canvas"), mark.HAS_IMAGE),
    "select": mark.HAS_SELECT,
    "br": mark.HAS_BR,
    "ol": mark.HAS_ORDERED_LIST,
    "ul": mark.HAS_UNORDERED_LIST,
    "table": mark.HAS_TABLE,
}
_DISPLAYS = {
    **dict.fromkeys(BLOCK_TAGS, "block"),
    **dict.fromkeys(("td", "th"), "table-cell"),
    **dict.fromkeys(("thead", "tbody", "tfoot"), "table-row-group"),
    **dict.fromkeys(("button", "textarea", *REPLACED_TAGS), "inline-block"),
    "table": "table",
    "tr": "table-row",
}
_SPECIAL_TAGS = REPLACED_TAGS | {"a", "br", "details", "table"}
_BOLD_TAGS = frozenset({"b", "strong", *HEADINGS})
_UNSHOWN_TAGS = frozenset(
    {"script", "style", "template", "noscript", "noembed", "noframes", "title", "rt", "rp", "datalist", "annotation"}
)
FONT_PROPERTIES = frozenset({"font-family", "font-size", "white-space"})


@dataclass(frozen=True, slots=True)
class TextStyle:
    display: str
    removed: bool
    """Takes no room, as with `display: none`."""
    visibility: str
    """`visible`, `hidden` or `collapse`, or empty if it is that of the parent."""
    spoken: bool
    """It is there for screen readers alone."""
    folded: bool
    """It has no height or no width."""
    lets_out: bool
    """What is positioned inside it shows although it is folded."""
    unseen: bool
    """In any of these ways."""
    block: bool
    stacks: bool
    """Each of its children has a line of its own."""
    raised: bool
    generates: bool
    """It may have text in `::before` or `::after`."""
    is_picture: bool
    """A background is shown in the place of its text."""
    tick: str
    """The state of a tick box that is told by its role."""
    is_special: bool
    """There is more to reading it than reading its children."""
    is_plain: bool
    """The same, but for the tag."""
    marks: int
    """What it makes of the cell that holds it."""
    inherited: int
    """Which marks of the text around it stay in force inside."""
    emphasis: int
    """The marks that it adds to the text inside."""


@lru_cache(maxsize=2048)
def text_style(show_hidden: bool, tag: str, declared: Declared) -> TextStyle:
    style = dict(declared)
    display = style.get("display", "")
    removed = tag in _UNSHOWN_TAGS or ((display == "none" or HIDDEN in style) and not show_hidden)
    if display in ("", "none") or (display == "inherit" and _DISPLAYS.get(tag, "").startswith("table")):
        display = _DISPLAYS.get(tag, "inline")
    elif display in ("initial", "unset") or not is_display(display):
        display = "inline"
    visibility = style.get("visibility", "").replace("initial", "visible")
    visibility = visibility if visibility in ("visible", "hidden", "collapse") and not show_hidden else ""
    may_hide = bool(style) and not show_hidden
    spoken = may_hide and not removed and is_out_of_sight(style, display)
    folded = may_hide and is_folded(style, display)
    unseen = removed or spoken or folded or visibility in ("hidden", "collapse")
    is_picture = may_hide and is_replaced_by_picture(style, display)
    raised = tag == "sup" or (style.get("vertical-align") == "super" and tag not in BLOCK_TAGS)
    weight = style.get("font-weight", "bold" if tag in _BOLD_TAGS else "inherit")
    is_bold = weight in ("bold", "bolder", "600", "700", "800", "900")
    is_italic = style.get("font-style", "italic" if tag in ("i", "em") else "") == "italic"
    is_stacked = display == "grid" or ("flex" in display and "column" in style.get("flex-direction", ""))
    passed = (ALTERED if MAY_ALTER in style or tag == "pre" else 0) | (STACKED if is_stacked else 0)
    is_plain = not (unseen or raised or passed or is_picture or MAY_GENERATE in style or TICK in style)
    return TextStyle(
        display=display,
        removed=removed,
        visibility=visibility,
        spoken=spoken,
        folded=folded,
        lets_out=folded and not holds_positioned(style),
        unseen=unseen,
        block=tag == "br" or not ("inline" in display or display in ("contents", "ruby", "math")),
        stacks=is_stacked,
        raised=raised,
        generates=MAY_GENERATE in style,
        is_picture=is_picture,
        tick=style.get(TICK, ""),
        is_special=not is_plain or tag in _SPECIAL_TAGS,
        is_plain=is_plain,
        marks=mark.HAS_ELEMENT | _TAG_MARKS.get(tag, 0),
        inherited=(-1 if weight in ("inherit", "unset") else ~mark.BOLD) & (-1 if display == "contents" else ~STACKED),
        emphasis=(mark.BOLD if is_bold else 0) | (mark.ITALIC if is_italic else 0) | passed,
    )


def _font(written: str, drawn: str) -> dict[int, str]:
    """Office programs also write a symbol font's codes from U+F000 on."""
    pairs = zip(written, drawn, strict=True)
    return {code: sign for letter, sign in pairs for code in (_byte(letter), ord(letter), 0xF000 + _byte(letter))}


def _byte(letter: str) -> int:
    return letter.encode("cp1252")[0]


_FONTS = {
    "symbol": _font(
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz\"$'-@\\^~¢£¥§¨©ª«¬®¯²³´µ¶·¸¹º»¼ÄÅÆÇÈÌÎÑÒÓÔÕÖ×ØÙÚÛÞâãäåò",
        "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖαβχδεφγηιϕκλμνοπθρστυϖωξψζ∀∃∋−≅∴⊥∼′≤∞♣♦♥♠↔←→↓″≥×∝∂•÷≠≡≈…⊗⊕∅∩∪⊂∈∇®©™∏√⋅¬∧∨⇔⇒®©™∑∫",
    ),
    "wingdings": _font("CDJKLlmnopqrstuvwxŸ¡¤§¨«Øßàáâçèéêïðûüýþ", "👍👎☺😐☹●○■☐☐❑❒⬧⧫◆❖⬥☒•○◉▪☐★➢←→↑↓←→↑↓⇦⇨✗✓☒☑"),
    "wingdings 2": _font("OPQRSTU£—˜™¢", "✗✓☒☑☒☒⮾☐•●○■"),
    "wingdings 3": _font("pqrstu", "▲▼△▽◀▶"),
    "webdings": _font("3456=acgnr", "◀▶▲▼●✓☐■●✗"),
}
_SETS_OWN_SIZE = frozenset({"table", "font", "button", "textarea"})


class Typeface(NamedTuple):
    font: str = ""
    has_size: bool = True
    keeps_breaks: bool = False

    def draw(self, text: str, line_break: str) -> str:
        if not self.has_size:
            return ""
        text = text.replace("\n", line_break) if self.keeps_breaks else text
        return text.translate(_FONTS[self.font]) if self.font in _FONTS else text

    def has_size_at(self, size: str, *, may_be_styled: bool) -> bool:
        """Whether text inside has a size if this is its `font-size`."""
        is_relative = size in ("inherit", "unset", "smaller", "larger") or size.rstrip("em%").replace(".", "").isdigit()
        return length(size) != 0 and (self.has_size or may_be_styled or not is_relative)

    def inside(self, element: Element, declared: Declared, *, may_be_styled: bool) -> "Typeface":
        """That of a child. `may_be_styled` says that a sheet which cannot be read might give it a size."""
        style, tag = dict(declared), element.tag
        family = style.get("font-family", (element.attr("face") if tag == "font" else None) or "inherit")
        size, spacing = style.get("font-size", "inherit"), style.get("white-space", "pre" if tag == "pre" else "")
        return Typeface(
            self.font if family in ("inherit", "unset") else family.partition(",")[0].strip("\"' ").lower(),
            self.has_size_at(size, may_be_styled=may_be_styled or tag in _SETS_OWN_SIZE),
            spacing.startswith(("pre", "break")) if spacing not in ("", "inherit", "unset") else self.keeps_breaks,
        )
