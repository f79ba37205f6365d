"""The rules of a page's own style sheets, indexed as a browser does by what the elements they pick must have."""

import re
from collections import defaultdict
from functools import lru_cache

from turbohtml import Document, Element
from turbohtml.cssom import StyleRule

from wrapper.lazy import lazy
from wrapper.styles.css import Declarations, media_applies, relevant_declarations, sheet_rules

_LONGEST_REMEMBERED = 30_000
_SELECTOR_LIST = re.compile(r"(?:[^,(\[]|\([^()]*\)|\[[^\[\]]*\]|[(\[])+")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_NEVER_AT_REST = re.compile(r"::|:(?:hover|focus|active|visited|before|after|first-l|-)")
_PSEUDO_CLASS = re.compile(r":[\w-]+")
_LAST_NAME_BACKWARDS = re.compile(r"[\w-]+[.#]?")


class SheetRule:
    """One selector of a rule. Most pick no element that is read, so the rest waits until it is asked for."""

    def __init__(self, selector: str, rule: StyleRule, sheet: str, order: int) -> None:
        self.selector = selector
        self.sheet = sheet
        self.order = order
        self._rule = rule

    @lazy
    def specificity(self) -> tuple[int, int, int]:
        bare = _BRACKETED.sub("", self.selector)
        classes = bare.count(".") + bare.count(":") + self.selector.count("[")
        return bare.count("#"), classes, sum(part[0].isalpha() for part in bare.split())

    @lazy
    def declarations(self) -> Declarations:
        """Empty if the selector cannot be read, since a browser then drops the rule."""
        declarations = relevant_declarations(self._rule.style)
        try:
            if declarations:
                Element("td").matches(self.selector)
        except (ValueError, RecursionError):
            return {}
        return declarations


Index = dict[str, list[SheetRule]]
"""By `.class`, `#id`, tag or `*`."""


class StyleSheets:
    def __init__(self, document: Document, screen_width: int) -> None:
        # Wikis repeat one sheet beside every use of a template.
        sheets = dict.fromkeys(
            sheet.text
            for sheet in document.select("style")
            if media_applies(sheet.attr("media") or "", screen_width) and not sheet.closest("noscript,template")
        )
        self._places = {sheet: place for place, sheet in enumerate(sheets)}
        self._index: defaultdict[str, list[SheetRule]] = defaultdict(list)
        for sheet in sheets:
            index = _remembered_index if len(sheet) < _LONGEST_REMEMBERED else _index
            for key, rules in index(sheet, screen_width).items():
                self._index[key] += rules
        self.keys = self._index.keys()

    def rules(self, key: str) -> list[SheetRule]:
        return self._index.get(key, [])

    def precedence(self, rule: SheetRule) -> tuple[int, ...]:
        return (*rule.specificity, self._places[rule.sheet], rule.order)


def _index(sheet: str, screen_width: int) -> Index:
    index: Index = {}
    for order, rule in enumerate(sheet_rules(sheet, screen_width)):
        for selector in _split(rule.selector_text):
            if ":" not in selector or not _NEVER_AT_REST.search(_BRACKETED.sub("", selector)):
                index.setdefault(_subject_key(selector), []).append(SheetRule(selector.strip(), rule, sheet, order))
    return index


_remembered_index = lru_cache(maxsize=64)(_index)  # the pages of a site share their sheets


def _split(selectors: str) -> list[str]:
    return _SELECTOR_LIST.findall(selectors) if "(" in selectors or "[" in selectors else selectors.split(",")


def _subject_key(selector: str) -> str:
    if ":" in selector or "[" in selector:
        selector = _PSEUDO_CLASS.sub("", _BRACKETED.sub("", selector.strip()))
    else:
        selector = selector.rstrip()
    if not (last := _LAST_NAME_BACKWARDS.match(selector[::-1])):
        return "*"
    name = last[0][::-1]
    return name if name[0] in ".#" else name.lower()
