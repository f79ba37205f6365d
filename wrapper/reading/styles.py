"""How an element looks: a small cascade over the page's own styles.

The parser's computed style is slow and misjudges media queries. This one is worked out once for each distinct
combination of tag, class and inline style, and asks the page for a selector's matches only when that could matter.
"""

import re
from collections import defaultdict
from dataclasses import dataclass

from turbohtml import Document, Element

from wrapper.errors import OptionError
from wrapper.reading.css import Declarations, inline_declarations, media_applies, pixels, sheet_rules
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

_SELECTOR_LIST = re.compile(r"(?:[^,(\[]|\([^()]*\)|\[[^\[\]]*\]|[(\[])+")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_NAME = re.compile(r"[.#]?[\w-]+")
_NEVER_AT_REST = re.compile(r"::|:(?:hover|focus|active|visited|before|after|first-l|-)")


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
    indent: float
    font_size: float
    align: str
    background: str


@dataclass(frozen=True, slots=True)
class _Rule:
    selector: str
    precedence: tuple[int, ...]
    declarations: Declarations


@dataclass(frozen=True, slots=True)
class _Undecided:
    """Elements of one tag, class and inline style whose look still depends on where they stand."""

    certain: list[_Rule]
    conditional: list[_Rule]
    matches: list[frozenset[Element]]
    looks: dict[tuple[bool, ...], Look]


class Styles:
    def __init__(self, document: Document, settings: Settings) -> None:
        self._document = document
        self._show_hidden = settings.hidden
        self._rules: defaultdict[str, list[_Rule]] = defaultdict(list)
        self._matches: dict[str, frozenset[Element]] = {}
        self._looks: dict[tuple[str, str | None, str | None, str | None], Look | _Undecided] = {}
        self._read_sheets(settings.screen_width)
        self._has_id_rules = any(key.startswith("#") for key in self._rules)
        self._hidden = set() if settings.hidden else self._hidden_by_markup(settings.hide)

    def look(self, element: Element, tag: str) -> Look:
        if self._hidden and element in self._hidden:
            return _REMOVED
        id_key = None
        if self._has_id_rules and (id_key := f"#{element.attr('id')}") not in self._rules:
            id_key = None
        key = (tag, element.attr("class"), element.attr("style"), id_key)
        found = self._looks.get(key)
        if found is None:
            found = self._looks[key] = self._first_sight(*key)
        if isinstance(found, Look):
            return found
        matched = tuple([element in elements for elements in found.matches])
        if matched not in found.looks:
            rules = found.certain + [rule for rule, holds in zip(found.conditional, matched, strict=True) if holds]
            found.looks[matched] = self._cascade(tag, rules, key[2])
        return found.looks[matched]

    def _hidden_by_markup(self, selector: str) -> set[Element]:
        try:
            return set(self._document.select(f"[hidden],{selector}" if selector else "[hidden]"))
        except ValueError as error:
            raise OptionError(f"the setting 'hide' is no CSS selector: {error}") from error

    def _read_sheets(self, width: int) -> None:
        # Wikis repeat one sheet beside every use of a template.
        sheets = dict.fromkeys(
            sheet.text
            for sheet in self._document.select("style")
            if media_applies(sheet.attr("media") or "", width) and not sheet.closest("noscript,template")
        )
        rules = (rule for sheet in sheets for rule in sheet_rules(sheet, width))
        for order, (selectors, declarations) in enumerate(rules):
            for selector in _SELECTOR_LIST.findall(selectors) if "," in selectors else [selectors]:
                bare = _BRACKETED.sub("", selector) if "(" in selector or "[" in selector else selector
                if ":" not in bare or not _NEVER_AT_REST.search(bare):
                    classes = bare.count(".") + bare.count(":") + selector.count("[")
                    precedence = (bare.count("#"), classes, len(bare.split()) - (bare.lstrip()[:1] in ".#"), order)
                    self._rules[_subject_key(bare)].append(_Rule(selector.strip(), precedence, declarations))

    def _first_sight(self, tag: str, classes: str | None, style: str | None, id_key: str | None) -> Look | _Undecided:
        certain, conditional = [], []
        if self._rules:
            for key in ("*", tag, id_key or "", *(f".{name}" for name in (classes or "").split())):
                for rule in self._rules.get(key, ()):
                    if rule.selector in (key, tag + key):
                        certain.append(rule)
                    elif self._select(rule.selector):
                        conditional.append(rule)
        if conditional:
            return _Undecided(certain, conditional, [self._matches[rule.selector] for rule in conditional], {})
        return self._cascade(tag, certain, style)

    def _select(self, selector: str) -> frozenset[Element]:
        if selector not in self._matches:
            try:
                self._matches[selector] = frozenset(self._document.select(selector))
            except (ValueError, RecursionError):  # a browser drops a rule that it cannot read
                self._matches[selector] = frozenset()
        return self._matches[selector]

    def _cascade(self, tag: str, rules: list[_Rule], style: str | None) -> Look:
        blocks = [rule.declarations for rule in sorted(rules, key=lambda rule: rule.precedence)]
        winners: Declarations = {}
        for block in (*blocks, inline_declarations(style or "")):
            for name, declared in block.items():
                if declared[0] or name not in winners or not winners[name][0]:
                    winners[name] = declared
        return _look(tag, {name: value for name, (_, value) in winners.items()}, self._show_hidden)


def _subject_key(selector: str) -> str:
    """A class, id or tag that the element a selector picks must have, or `*`."""
    subject = selector.replace(">", " ").replace("+", " ").replace("~", " ").rpartition(" ")[2].partition(":")[0]
    names: list[str] = _NAME.findall(subject)
    if not names:
        return "*"
    return names[-1] if names[-1][0] in ".#" else names[-1].lower()


def _look(tag: str, style: dict[str, str], show_hidden: bool) -> Look:
    display = style.get("display", "")
    weight = style.get("font-weight", "bold" if tag in _BOLD_TAGS else "inherit")
    background = style.get("background-color", "")
    removed = tag in _UNSHOWN_TAGS or (display == "none" and not show_hidden)
    concealed = style.get("visibility") in ("hidden", "collapse") or style.get("clip", "").startswith(_CLIPPED_AWAY)
    indents = [style.get(name, "") for name in ("padding-left", "margin-left", "text-indent")]
    return Look(
        removed=removed,
        unseen=removed or (concealed and not show_hidden),
        block=tag == "br" or (not display.startswith("inline") if display not in ("", "none") else tag in BLOCK_TAGS),
        bold=None if weight == "inherit" else weight in ("bold", "bolder", "600", "700", "800", "900"),
        italic=style.get("font-style", "italic" if tag in ("i", "em") else "") == "italic",
        raised=tag == "sup" or (style.get("vertical-align") == "super" and tag not in BLOCK_TAGS),
        indent=sum(map(pixels, indents)) if any(indents) else _TAG_INDENTS.get(tag, 0),
        font_size=pixels(style.get("font-size", "")),
        align=style.get("text-align", "center" if tag == "center" else ""),
        background="" if background in _NO_BACKGROUND else background,
    )


_CLIPPED_AWAY = ("rect(0", "rect(1px")  # how text for screen readers alone is kept off the screen
_REMOVED = _look("script", {}, show_hidden=False)
