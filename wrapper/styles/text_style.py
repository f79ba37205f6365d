"""What an element's style does to the text in it. This is asked of every element that is read."""

from dataclasses import dataclass
from functools import lru_cache

from wrapper.model import cell as mark
from wrapper.styles.cascade import Declared
from wrapper.styles.concealment import holds_positioned, is_folded, is_out_of_sight, is_replaced_by_picture
from wrapper.styles.declarations import MAY_ALTER, MAY_GENERATE, is_display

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
