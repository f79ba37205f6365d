"""How elements look. What bears on text is asked of every element; the rest only of a few, and so is kept apart."""

from dataclasses import dataclass
from functools import cached_property, partial

from turbohtml import Document

from wrapper.errors import OptionError
from wrapper.reading.cascade import Cascade
from wrapper.reading.css import media_applies, pixels, sheet_rules
from wrapper.settings import Settings

BLOCK_TAGS = frozenset(
    {"address", "article", "aside", "blockquote", "body", "br", "caption", "center", "dd", "details", "div", "dl", "dt"}
    | {"fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li"}
    | {"legend", "main", "nav", "ol", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul"}
)
_BOLD_TAGS = frozenset({"b", "strong", "h1", "h2", "h3", "h4", "h5", "h6"})
_UNSHOWN_TAGS = frozenset({"script", "style", "template", "noscript", "title", "rt", "rp", "datalist", "annotation"})
_TAG_INDENTS = {"dd": 40, "blockquote": 40, "ul": 40, "ol": 40}
_NO_BACKGROUND = frozenset({"", "none", "transparent", "inherit", "white", "#fff", "#ffffff", "0 0"})
_CLIPPED_AWAY = ("rect(0", "rect(1px")  # how text for screen readers alone is kept off the screen
_INDENTS = ("padding-left", "margin-left", "text-indent")
_LOOK_PROPERTIES = frozenset({"display", "visibility", "clip", "font-weight", "font-style", "vertical-align"})
_BOX_PROPERTIES = frozenset({*_INDENTS, "text-align", "background-color"})


@dataclass(frozen=True, slots=True)
class Look:
    removed: bool
    """Takes no room, as with `display: none`."""
    unseen: bool
    block: bool
    bold: bool | None
    """None where the element leaves it to its parent."""
    italic: bool
    raised: bool


@dataclass(frozen=True, slots=True)
class Box:
    indent: float
    align: str
    background: str


class Styles:
    def __init__(self, document: Document, settings: Settings) -> None:
        self._document = document
        # Wikis repeat one sheet beside every use of a template.
        sheets = dict.fromkeys(
            sheet.text
            for sheet in document.select("style")
            if media_applies(sheet.attr("media") or "", settings.screen_width)
            and not sheet.closest("noscript,template")
        )
        self._rules = [rule for sheet in sheets for rule in sheet_rules(sheet, settings.screen_width)]
        try:
            hidden = [] if settings.hidden else document.select(f"[hidden],{settings.hide}".rstrip(","))
        except ValueError as error:
            raise OptionError(f"the setting 'hide' is no CSS selector: {error}") from error
        summarise = partial(_look, show_hidden=settings.hidden)
        removed = dict.fromkeys(hidden, summarise("script", {}))
        looks = Cascade(document, self._rules, _LOOK_PROPERTIES, summarise, removed)
        self.look = looks.of
        self.leave_cells_plain = not looks.reaches("td") and not any(element.tag == "td" for element in hidden)
        """No rule touches the text of a `td` that has no class, id or style."""

    @cached_property
    def boxes(self) -> Cascade[Box]:
        return Cascade(self._document, self._rules, _BOX_PROPERTIES, _box, {})


def _look(tag: str, style: dict[str, str], *, show_hidden: bool) -> Look:
    display = style.get("display", "")
    weight = style.get("font-weight", "bold" if tag in _BOLD_TAGS else "inherit")
    removed = tag in _UNSHOWN_TAGS or (display == "none" and not show_hidden)
    concealed = style.get("visibility") in ("hidden", "collapse") or style.get("clip", "").startswith(_CLIPPED_AWAY)
    return Look(
        removed=removed,
        unseen=removed or (concealed and not show_hidden),
        block=tag == "br" or (not display.startswith("inline") if display not in ("", "none") else tag in BLOCK_TAGS),
        bold=None if weight == "inherit" else weight in ("bold", "bolder", "600", "700", "800", "900"),
        italic=style.get("font-style", "italic" if tag in ("i", "em") else "") == "italic",
        raised=tag == "sup" or (style.get("vertical-align") == "super" and tag not in BLOCK_TAGS),
    )


def _box(tag: str, style: dict[str, str]) -> Box:
    indents = [style[name] for name in _INDENTS if name in style]
    background = style.get("background-color", "")
    return Box(
        indent=sum(map(pixels, indents)) if indents else _TAG_INDENTS.get(tag, 0),
        align=style.get("text-align", "center" if tag == "center" else ""),
        background="" if background in _NO_BACKGROUND else background,
    )
