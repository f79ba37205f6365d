"""A small cascade over the page's own styles.

The parser's computed style is slow and misjudges media queries. This one is worked out once for each distinct
combination of tag, class and inline style, and tries a selector on an element only when that could matter.
"""

from collections.abc import Callable
from typing import Generic, TypeVar

from turbohtml import Element

from wrapper.styles.css import Declarations, inline_declarations
from wrapper.styles.stylesheets import SheetRule, StyleSheets

T = TypeVar("T")
Declared = tuple[tuple[str, str], ...]
"""Properties with their winning values."""


class _Undecided(Generic[T]):
    """Elements of one tag, class and inline style whose style still depends on where they stand."""

    def __init__(self, certain: list[SheetRule], conditional: list[SheetRule], otherwise: T) -> None:
        self.certain = certain
        self.conditional = conditional
        self.any_condition = ",".join([rule.selector for rule in conditional])
        self.otherwise = otherwise
        self.results: dict[tuple[SheetRule, ...], T] = {}


class Cascade(Generic[T]):
    """The cascade of some properties, whose winning values `summarise` turns into a `T`."""

    def __init__(
        self,
        sheets: StyleSheets,
        properties: frozenset[str],
        summarise: Callable[[str, Declared], T],
        fixed: dict[Element, T],
    ) -> None:
        self._sheets = sheets
        self._properties = properties
        self._summarise = summarise
        self._fixed = fixed
        self._rules_by_key: dict[str, list[SheetRule]] = {}
        self._results: dict[object, T | _Undecided[T]] = {}
        self._has_class_rules, self._has_id_rules = (sign in {key[0] for key in sheets.keys} for sign in ".#")
        marks = {"[style]": True, "[class]": self._has_class_rules, "[id]": self._has_id_rules}
        self.marked = ",".join([selector for selector, matters in marks.items() if matters])
        """A selector for the elements of which more than the tag and the place must be known."""

    def of(self, element: Element, tag: str) -> T:
        classes = style = id_key = None
        key: object = tag
        if self._fixed and element in self._fixed:
            return self._fixed[element]
        if element.attrs:
            if self._has_id_rules and (name := element.attr("id")) and f"#{name}" in self._sheets.keys:
                id_key = f"#{name}"
            classes, style = element.attr("class") if self._has_class_rules else None, element.attr("style")
            key = (tag, classes, style, id_key)
        found = self._results.get(key)
        if found is None:
            found = self._results[key] = self._first_sight(tag, classes, style, id_key)
        if type(found) is not _Undecided:
            return found  # type: ignore[return-value]
        if not element.matches(found.any_condition):
            return found.otherwise
        matched = tuple([rule for rule in found.conditional if element.matches(rule.selector)])
        if matched not in found.results:
            found.results[matched] = self._resolve(tag, [*found.certain, *matched], style)
        return found.results[matched]

    def selectors(self, tag: str) -> list[str]:
        """Those of the rules that may apply to an element of this tag that has no class or id."""
        return [rule.selector for key in ("*", tag) for rule in self._rules(key)]

    def _first_sight(self, tag: str, classes: str | None, style: str | None, id_key: str | None) -> T | _Undecided[T]:
        certain: list[SheetRule] = []
        conditional: list[SheetRule] = []
        if keys := self._sheets.keys:
            for key in ("*", tag, id_key or "", *[f".{name}" for name in (classes or "").split()]):
                for rule in self._rules(key) if key in keys else ():
                    (certain if rule.selector in (key, tag + key) else conditional).append(rule)
        result = self._resolve(tag, certain, style)
        return _Undecided(certain, conditional, result) if conditional else result

    def _rules(self, key: str) -> list[SheetRule]:
        if key not in self._rules_by_key:
            rules = self._sheets.rules(key)
            self._rules_by_key[key] = [rule for rule in rules if not self._properties.isdisjoint(rule.declarations)]
        return self._rules_by_key[key]

    def _resolve(self, tag: str, rules: list[SheetRule], style: str | None) -> T:
        if not rules and not style:
            return self._summarise(tag, ())
        blocks = [rule.declarations for rule in sorted(rules, key=self._sheets.precedence)]
        winners: Declarations = {}
        for block in [*blocks, inline_declarations(style)] if style else blocks:
            for name, declared in block.items():
                if name in self._properties and (declared[0] or name not in winners or not winners[name][0]):
                    winners[name] = declared
        return self._summarise(tag, tuple([(name, value) for name, (_, value) in winners.items()]))
