"""The rules of a page's own style sheets, indexed as a browser does by what the elements they pick must have."""

import re
from collections import defaultdict
from typing import NamedTuple

from turbohtml import Document, Element
from turbohtml.cssom import StyleRule

from wrapper.styles.css import Declarations, media_applies, relevant_declarations, sheet_rules

_SELECTOR_LIST = re.compile(r"(?:[^,(\[]|\([^()]*\)|\[[^\[\]]*\]|[(\[])+")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_NEVER_AT_REST = re.compile(r"::|:(?:hover|focus|active|visited|before|after|first-l|-)")
_PSEUDO_CLASS = re.compile(r":[\w-]+")
_LAST_NAME_BACKWARDS = re.compile(r"[\w-]+[.#]?")


class SheetRule(NamedTuple):
    precedence: tuple[int, ...]
    selector: str
    declarations: Declarations


class StyleSheets:
    def __init__(self, document: Document, screen_width: int) -> None:
        self._document = document
        self._matches: dict[str, frozenset[Element]] = {}
        self._index: defaultdict[str, list[tuple[int, str, StyleRule]]] = defaultdict(list)
        # Wikis repeat one sheet beside every use of a template.
        sheets = dict.fromkeys(
            sheet.text
            for sheet in document.iter_elements("style")
            if media_applies(sheet.attr("media") or "", screen_width) and not sheet.closest("noscript,template")
        )
        for order, rule in enumerate(rule for sheet in sheets for rule in sheet_rules(sheet, screen_width)):
            for selector in _split(rule.selector_text):
                if ":" not in selector or not _NEVER_AT_REST.search(_BRACKETED.sub("", selector)):
                    self._index[_subject_key(selector)].append((order, selector, rule))
        self.keys = self._index.keys()
        """Each is `.class`, `#id`, a tag or `*`."""

    def rules(self, key: str) -> list[SheetRule]:
        """Most keys are on no element that is read, so declarations wait until they are asked for."""
        return [
            SheetRule((*_specificity(selector), order), selector.strip(), declarations)
            for order, selector, rule in self._index.get(key, ())
            if (declarations := relevant_declarations(rule.style))
        ]

    def select(self, selector: str) -> frozenset[Element]:
        if selector not in self._matches:
            try:
                self._matches[selector] = frozenset(self._document.select(selector))
            except (ValueError, RecursionError):  # a browser drops a rule that it cannot read
                self._matches[selector] = frozenset()
        return self._matches[selector]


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


def _specificity(selector: str) -> tuple[int, int, int]:
    bare = _BRACKETED.sub("", selector)
    classes = bare.count(".") + bare.count(":") + selector.count("[")
    return bare.count("#"), classes, sum(part[0].isalpha() for part in bare.split())
