"""The rules of a page's style sheets, indexed as a browser does by what the elements they pick must have."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from turbohtml import Document, Element

from wrapper.page.styles.conditions import condition_holds
from wrapper.page.styles.declarations import MAY_GENERATE, Declarations, read_declarations
from wrapper.page.styles.selectors import is_readable, specificity, split_generated, subject_keys
from wrapper.page.styles.syntax import Layer, read_blocks
from wrapper.settings import Settings

Scope = Element | None
"""The root of a frame or a shadow tree, or None for the page itself."""

_LONGEST_REMEMBERED = 400_000
_ASSUMED: Layer = ("assumed by the rules",)
_SAYS_SOMETHING = re.compile(r"""attr\(|var\(|"[^"]|'[^']""")


class SheetRule:
    """One selector of a rule. Those of `::before` name their declarations as in `before content`."""

    __slots__ = ("declarations", "layer", "order", "selector", "sheet")

    def __init__(self, written: str, layer: Layer, body: str, sheet: str, order: int) -> None:
        self.selector, generated = split_generated(written)
        self.layer, self.sheet, self.order = layer, sheet, order
        declarations = read_declarations(body)
        # A browser drops a rule that it cannot read.
        self.declarations: Declarations = declarations if declarations and is_readable(self.selector) else {}
        if generated and self.declarations:
            self.declarations = {f"{generated} {name}": declared for name, declared in declarations.items()}
            if "content" in declarations and _SAYS_SOMETHING.search(declarations["content"][1]):
                self.declarations[MAY_GENERATE] = False, ""


class _Sheet:
    """Most selectors pick no element that is read, so they stand in flat lists until their key is asked for."""

    def __init__(self, text: str, screen_width: int) -> None:
        self._text = text
        self.last: dict[str, int] = {}
        """For each `.class`, `#id`, tag or `*`, where its last selector stands in `_entries`."""
        self._entries: list[Any] = []
        """Four items for each selector: itself, its layer, its body, and where the one before with its key stands."""
        self._rules: dict[str, list[SheetRule]] = {}
        self.layers: dict[Layer, None] = {}
        for selectors, layer, body in read_blocks(text, screen_width):
            self.layers[layer] = None
            for selector in selectors if body else ():
                for key in subject_keys(split_generated(selector)[0] if ":" in selector else selector):
                    before, self.last[key] = self.last.get(key), len(self._entries)
                    self._entries += selector, layer, body, before
        self.ids = {key[1:] for key in self.last if key[0] == "#"}

    def rules(self, key: str) -> list[SheetRule]:
        if key not in self._rules:
            rules, place = [], self.last.get(key)
            while place is not None:
                selector, layer, body, before = self._entries[place : place + 4]
                rules.append(SheetRule(selector, layer, body, self._text, place))
                place = before
            self._rules[key] = rules[::-1]
        return self._rules[key]


_remembered = lru_cache(maxsize=32)(_Sheet)  # the pages of a site share their sheets


class StyleSheets:
    def __init__(self, document: Document, settings: Settings, scopes: Mapping[Element, Element]) -> None:
        width = settings.screen_width
        self.has_unread = any(_is_sheet_link(link, width) for link in document.select("link"))
        """The page links to a sheet that is not here."""
        assumed = f"@layer {_ASSUMED[0]}{{{settings.assumed_css}}}" if self.has_unread else ""
        self._assumed = _remembered(assumed, width)
        # Wikis repeat one sheet beside every use of a template.
        texts = [(scopes.get(style), style.text) for style in document.select("style") if _applies(style, width)]
        self._places = {assumed: -1} | {text: place for place, (_, text) in enumerate(texts)}
        self._layers: dict[Layer, int] = {_ASSUMED: 0}
        self._owners: defaultdict[Scope, dict[str, tuple[_Sheet, ...]]] = defaultdict(dict)
        """For each key, the sheets that have rules with it."""
        self.ids: set[str] = set()
        self.keys = set(self._assumed.last)
        """Those that have a rule in any sheet."""
        for scope, text in dict.fromkeys(texts):
            self._add((_remembered if len(text) < _LONGEST_REMEMBERED else _Sheet)(text, width), self._owners[scope])
        self.are_own = any(self._owners.values())
        """The page has rules of its own."""

    def rules(self, scope: Scope, key: str) -> list[SheetRule]:
        if sheets := self._owners[scope].get(key):
            return [rule for sheet in sheets for rule in sheet.rules(key)]
        return self._assumed.rules(key) if key in self._assumed.last else []

    def mention(self, text: str) -> bool:
        return any(text in sheet for sheet in self._places)

    def precedence(self, rule: SheetRule, *, important: bool) -> tuple[object, ...]:
        """https://www.w3.org/TR/css-cascade-5/#cascade-sort"""
        ranks = self._ranks(rule.layer)
        order = [-rank for rank in ranks] if important else ranks
        return order, specificity(rule.selector), self._places[rule.sheet], rule.order

    def below(self, top: SheetRule, rules: list[SheetRule]) -> list[SheetRule]:
        """Those of the rules that lie in earlier layers."""
        ranks = self._ranks(top.layer)
        return [rule for rule in rules if self._ranks(rule.layer) < ranks]

    def without_overridden(self, rules: list[SheetRule], properties: frozenset[str]) -> list[SheetRule]:
        """Of rules with one selector in one layer, only the last that declares a property can win it."""
        last = {
            (rule.selector, rule.layer, name, rule.declarations[name][0]): rule
            for rule in sorted(rules, key=lambda rule: (self._places[rule.sheet], rule.order))
            for name in properties.intersection(rule.declarations)
        }
        return list(dict.fromkeys(last.values()))

    def _ranks(self, layer: Layer) -> list[float]:
        return [*[self._layers.get(layer[: end + 1], 0) for end in range(len(layer))], math.inf]

    def _add(self, sheet: _Sheet, owners: dict[str, tuple[_Sheet, ...]]) -> None:
        shared = {key: (*owners[key], sheet) for key in owners.keys() & sheet.last.keys()}
        owners |= dict.fromkeys(sheet.last, (sheet,)) | shared
        self.ids |= sheet.ids
        self.keys.update(sheet.last)
        for layer in sheet.layers:
            for end in range(len(layer)):
                self._layers.setdefault(layer[: end + 1], len(self._layers))


def _applies(element: Element, screen_width: int) -> bool:
    is_css = (element.attr("type") or "text/css").strip().lower() == "text/css"
    is_for_screen = condition_holds("media", (element.attr("media") or "").strip(), screen_width)
    return is_css and is_for_screen and not element.closest("noscript,template")


def _is_sheet_link(link: Element, screen_width: int) -> bool:
    return "stylesheet" in (link.attr("rel") or "").lower() and _applies(link, screen_width)
