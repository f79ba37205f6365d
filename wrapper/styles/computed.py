"""How elements look. What bears on text is asked of every element; the rest only of a few, and so is kept apart."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache, partial

from turbohtml import Document, Element

from wrapper.errors import OptionError
from wrapper.lazy import lazy
from wrapper.model import cell as mark
from wrapper.settings import Settings
from wrapper.styles.cascade import Cascade, Declared
from wrapper.styles.css import BORDER_PROPERTIES, BOX_PROPERTIES, INDENTS, TEXT_PROPERTIES, pixels
from wrapper.styles.stylesheets import StyleSheets

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCK_TAGS = frozenset(
    {"address", "article", "aside", "blockquote", "body", "br", "caption", "center", "dd", "details", "div", "dl", "dt"}
    | {"fieldset", "figcaption", "figure", "footer", "form", *HEADINGS, "header", "hr", "li"}
    | {"legend", "main", "nav", "ol", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul"}
)
_TAG_MARKS = {
    **dict.fromkeys(("b", "i", "u", "font", "strong", "em"), mark.HAS_FONT),
    **dict.fromkeys(HEADINGS, mark.HAS_HEADING),
    **dict.fromkeys(("p", "div", "li", "dd", "blockquote"), mark.HAS_BLOCK),
    **dict.fromkeys(("input", "textarea", "button"), mark.HAS_INPUT),
    **dict.fromkeys(("img", "svg", "iframe", "video", "object"), mark.HAS_IMAGE),
    "select": mark.HAS_SELECT,
    "br": mark.HAS_BR,
    "ol": mark.HAS_ORDERED_LIST,
    "ul": mark.HAS_UNORDERED_LIST,
    "table": mark.HAS_TABLE,
}
REPLACED_TAGS = frozenset({"img", "svg", "iframe", "video", "object", "input", "select"})
_SPECIAL_TAGS = REPLACED_TAGS | {"a", "br", "pre", "table"}
_BOLD_TAGS = frozenset({"b", "strong", *HEADINGS})
_UNSHOWN_TAGS = frozenset({"script", "style", "template", "noscript", "title", "rt", "rp", "datalist", "annotation"})
_TAG_INDENTS = {"dd": 40, "blockquote": 40, "ul": 40, "ol": 40}
_NO_BACKGROUND = frozenset({"", "none", "transparent", "inherit", "white", "#fff", "#ffffff", "0 0"})
_CLIPPED_AWAY = ("rect(0", "rect(1px")  # how text for screen readers alone is kept off the screen
_NOT_PLAIN = ":not(td),[colspan],[rowspan]"


@dataclass(frozen=True, slots=True)
class TextStyle:
    removed: bool
    """Takes no room, as with `display: none`."""
    unseen: bool
    block: bool
    raised: bool
    is_special: bool
    """There is more to reading it than reading its children."""
    marks: int
    """What it makes of the cell that holds it."""
    inherited: int
    """Which marks of the text around it stay in force inside."""
    emphasis: int
    """The marks that it adds to the text inside."""


@dataclass(frozen=True, slots=True)
class BoxStyle:
    indent: float
    align: str
    background: str


class Styles:
    def __init__(self, document: Document, settings: Settings, scopes: Mapping[Element, Element]) -> None:
        """`scopes` gives each element of a frame or a shadow tree its root. A sheet holds in its own scope alone."""
        self._sheets = StyleSheets(document, settings.screen_width)
        try:
            hidden = [] if settings.hidden else document.select(f"[hidden],{settings.hide}".rstrip(","))
        except ValueError as error:
            raise OptionError(f"the setting 'hide' is no CSS selector: {error}") from error
        summarise = partial(_text_style, settings.hidden)
        cascade = Cascade(self._sheets, TEXT_PROPERTIES, summarise, dict.fromkeys(hidden, summarise("script", ())))
        self.text_style = cascade.of
        self.has_sheets = bool(self._sheets.keys)
        hides_cells = any(element.tag == "td" for element in hidden)
        self.not_plain = "*" if hides_cells else ",".join([_NOT_PLAIN, cascade.marked, *cascade.selectors("td")])
        """A selector for all that keeps the cells of a row from being read as bare text."""

    @lazy
    def boxes(self) -> Cascade[BoxStyle]:
        return Cascade(self._sheets, BOX_PROPERTIES, _box_style, {})

    @lazy
    def borders(self) -> Cascade[tuple[bool, bool]]:
        return Cascade(self._sheets, BORDER_PROPERTIES, _borders, {})


@lru_cache(maxsize=1024)
def _text_style(show_hidden: bool, tag: str, declared: Declared) -> TextStyle:
    style = dict(declared)
    display = style.get("display", "")
    weight = style.get("font-weight", "bold" if tag in _BOLD_TAGS else "inherit")
    removed = tag in _UNSHOWN_TAGS or (display == "none" and not show_hidden)
    concealed = style.get("visibility") in ("hidden", "collapse") or style.get("clip", "").startswith(_CLIPPED_AWAY)
    unseen = removed or (concealed and not show_hidden)
    raised = tag == "sup" or (style.get("vertical-align") == "super" and tag not in BLOCK_TAGS)
    is_bold = weight in ("bold", "bolder", "600", "700", "800", "900")
    is_italic = style.get("font-style", "italic" if tag in ("i", "em") else "") == "italic"
    return TextStyle(
        removed=removed,
        unseen=unseen,
        block=tag == "br" or (not display.startswith("inline") if display not in ("", "none") else tag in BLOCK_TAGS),
        raised=raised,
        is_special=unseen or raised or tag in _SPECIAL_TAGS,
        marks=mark.HAS_ELEMENT | _TAG_MARKS.get(tag, 0),
        inherited=-1 if weight == "inherit" else ~mark.BOLD,
        emphasis=(mark.BOLD if is_bold else 0) | (mark.ITALIC if is_italic else 0),
    )


@lru_cache(maxsize=1024)
def _box_style(tag: str, declared: Declared) -> BoxStyle:
    style = dict(declared)
    indents = [style[name] for name in INDENTS if name in style]
    background = style.get("background-color", "")
    return BoxStyle(
        indent=sum(map(pixels, indents)) if indents else _TAG_INDENTS.get(tag, 0),
        align=style.get("text-align", "center" if tag == "center" else ""),
        background="" if background in _NO_BACKGROUND else background,
    )


def _borders(tag: str, declared: Declared) -> tuple[bool, bool]:
    drawn = {name for name, value in declared if ("solid" in value or "double" in value) and not _is_unseen(value)}
    return "border-top" in drawn, "border-bottom" in drawn


def _is_unseen(border: str) -> bool:
    return not _NO_BACKGROUND.isdisjoint(border.split())
