"""The rules of a page's style sheets, indexed as a browser does by what the elements they pick must have."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from turbohtml import Document, Element

from wrapper.lazy import lazy
from wrapper.page.styles.conditions import condition_holds
from wrapper.page.styles.declarations import MAY_GENERATE, Declarations, read_declarations
from wrapper.page.styles.selectors import is_readable, specificity, split_generated, subject_keys
from wrapper.page.styles.syntax import Layer, StyleBlock, read_blocks
from wrapper.settings import Settings

Scope = Element | None
"""The root of a frame or a shadow tree, or None for the page itself."""

_LONGEST_REMEMBERED = 400_000
_ASSUMED: Layer = ("assumed by the rules",)
_SAYS_SOMETHING = re.compile(r"""attr\(|var\(|"[^"]|'[^']""")


class SheetRule:
    """One selector of a rule. Most pick no element that is read, so the rest waits until it is asked for."""

    def __init__(self, selector: str, generated: str, block: StyleBlock, sheet: str, order: int) -> None:
        self.selector = selector
        self.block = block
        self.sheet = sheet
        self.order = order
        self._generated = generated

    @lazy
    def declarations(self) -> Declarations:
        """Those of `::before` are named as in `before content`. A browser drops a rule that it cannot read."""
        declarations = read_declarations(self.block.body)
        if not declarations or not is_readable(self.selector):
            return {}
        if not self._generated:
            return declarations
        own = {f"{self._generated} {name}": declared for name, declared in declarations.items()}
        if "content" in declarations and _SAYS_SOMETHING.search(declarations["content"][1]):
            own[MAY_GENERATE] = False, ""
        return own


Index = dict[str, list[SheetRule]]
"""By `.class`, `#id`, tag or `*`."""


class _Sheet(NamedTuple):
    rules: Index
    layers: list[Layer]


class StyleSheets:
    def __init__(self, document: Document, settings: Settings, scopes: Mapping[Element, Element]) -> None:
        width = settings.screen_width
        self.has_unread = any(_is_sheet_link(link, width) for link in document.select("link"))
        """The page links to a sheet that is not here."""
        assumed = f"@layer {_ASSUMED[0]}{{{settings.assumed_css}}}" if self.has_unread else ""
        self._assumed = _remembered(assumed, width).rules
        # Wikis repeat one sheet beside every use of a template.
        texts = [(scopes.get(style), style.text) for style in document.select("style") if _applies(style, width)]
        self._places = {assumed: -1} | {text: place for place, (_, text) in enumerate(texts)}
        self._layers: dict[Layer, int] = {_ASSUMED: 0}
        self._indexes: defaultdict[Scope, Index] = defaultdict(dict)
        for scope, text in dict.fromkeys(texts):
            sheet = (_remembered if len(text) < _LONGEST_REMEMBERED else _read)(text, width)
            self._add(sheet, self._indexes[scope])
        self.are_own = any(self._indexes.values())
        """The page has rules of its own."""
        self.ids = {key[1:] for index in self._indexes.values() for key in index if key[0] == "#"}

    def rules(self, scope: Scope, key: str) -> list[SheetRule]:
        own = self._indexes[scope].get(key)
        return own or self._assumed.get(key, [])

    def mention(self, text: str) -> bool:
        return any(text in sheet for sheet in self._places)

    def precedence(self, rule: SheetRule, *, important: bool) -> tuple[object, ...]:
        """https://www.w3.org/TR/css-cascade-5/#cascade-sort"""
        ranks = self._ranks(rule.block.layer)
        order = [-rank for rank in ranks] if important else ranks
        return order, specificity(rule.selector), self._places[rule.sheet], rule.order

    def below(self, top: SheetRule, rules: list[SheetRule]) -> list[SheetRule]:
        """Those of the rules that lie in earlier layers."""
        ranks = self._ranks(top.block.layer)
        return [rule for rule in rules if self._ranks(rule.block.layer) < ranks]

    def without_overridden(self, rules: list[SheetRule], properties: frozenset[str]) -> list[SheetRule]:
        """Of rules with one selector in one layer, only the last that declares a property can win it."""
        last = {
            (rule.selector, rule.block.layer, name, rule.declarations[name][0]): rule
            for rule in sorted(rules, key=lambda rule: (self._places[rule.sheet], rule.order))
            for name in properties.intersection(rule.declarations)
        }
        return list(dict.fromkeys(last.values()))

    def _ranks(self, layer: Layer) -> list[float]:
        return [*[self._layers.get(layer[: end + 1], 0) for end in range(len(layer))], math.inf]

    def _add(self, sheet: _Sheet, index: Index) -> None:
        shared = {key: index[key] + sheet.rules[key] for key in index.keys() & sheet.rules.keys()}
        index |= sheet.rules
        index |= shared
        for layer in sheet.layers:
            for end in range(len(layer)):
                self._layers.setdefault(layer[: end + 1], len(self._layers))


def _read(text: str, screen_width: int) -> _Sheet:
    index: Index = {}
    layers: dict[Layer, None] = {}
    for order, block in enumerate(read_blocks(text, screen_width)):
        layers[block.layer] = None
        for written in block.selectors if block.body else ():
            selector, generated = split_generated(written)
            rule = SheetRule(selector, generated, block, text, order)
            for key in subject_keys(selector):
                index.setdefault(key, []).append(rule)
    return _Sheet(index, list(layers))


_remembered = lru_cache(maxsize=32)(_read)  # the pages of a site share their sheets


def _applies(element: Element, screen_width: int) -> bool:
    is_css = (element.attr("type") or "text/css").strip().lower() == "text/css"
    is_for_screen = condition_holds("media", (element.attr("media") or "").strip(), screen_width)
    return is_css and is_for_screen and not element.closest("noscript,template")


def _is_sheet_link(link: Element, screen_width: int) -> bool:
    return "stylesheet" in (link.attr("rel") or "").lower() and _applies(link, screen_width)
