"""A small cascade over the page's own styles.

The parser's computed style is slow and misjudges media queries. This one is worked out once for each distinct
combination of tag, class and inline style, and asks the page for a selector's matches only when that could matter.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from turbohtml import Document, Element

from wrapper.reading.css import Declarations, inline_declarations

T = TypeVar("T")
Declared = tuple[tuple[str, str], ...]
"""Properties with their winning values."""

_SELECTOR_LIST = re.compile(r"(?:[^,(\[]|\([^()]*\)|\[[^\[\]]*\]|[(\[])+")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_NAME = re.compile(r"[.#]?[\w-]+")
_NEVER_AT_REST = re.compile(r"::|:(?:hover|focus|active|visited|before|after|first-l|-)")


class _Rule(NamedTuple):
    precedence: tuple[int, ...]
    selector: str
    declarations: Declarations


class _Undecided(Generic[T]):
    """Elements of one tag, class and inline style whose style still depends on where they stand."""

    def __init__(self, certain: list[_Rule], conditional: list[tuple[_Rule, frozenset[Element]]]) -> None:
        self.certain = certain
        self.conditional = conditional
        self.results: dict[tuple[bool, ...], T] = {}


class Cascade(Generic[T]):
    """The cascade of some properties, whose winning values `summarise` turns into a `T`."""

    def __init__(
        self,
        document: Document,
        rules: Iterable[tuple[str, Declarations]],
        properties: frozenset[str],
        summarise: Callable[[str, Declared], T],
        fixed: dict[Element, T],
    ) -> None:
        self._document = document
        self._properties = properties
        self._summarise = summarise
        self._fixed = fixed
        self._rules: defaultdict[str, list[_Rule]] = defaultdict(list)
        self._matches: dict[str, frozenset[Element]] = {}
        self._results: dict[object, T | _Undecided[T]] = {}
        for order, (selectors, declarations) in enumerate(rules):
            if not properties.isdisjoint(declarations):
                self._add(selectors, declarations, order)
        self._has_id_rules = any(key.startswith("#") for key in self._rules)

    def of(self, element: Element, tag: str) -> T:
        classes = style = id_key = None
        key: object = tag
        if self._fixed and element in self._fixed:
            return self._fixed[element]
        if element.attrs:
            if self._has_id_rules and (name := element.attr("id")) and f"#{name}" in self._rules:
                id_key = f"#{name}"
            classes, style = element.attr("class") if self._rules else None, element.attr("style")
            key = (tag, classes, style, id_key)
        found = self._results.get(key)
        if found is None:
            found = self._results[key] = self._first_sight(tag, classes, style, id_key)
        if type(found) is not _Undecided:
            return found  # type: ignore[return-value]
        matched = tuple([element in elements for _, elements in found.conditional])
        if matched not in found.results:
            rules = [rule for (rule, _), holds in zip(found.conditional, matched, strict=True) if holds]
            found.results[matched] = self._resolve(tag, found.certain + rules, style)
        return found.results[matched]

    def reaches(self, tag: str) -> bool:
        """Whether a rule may apply to an element of this tag that has no class or id."""
        return any(self._select(rule.selector) for key in ("*", tag) for rule in self._rules.get(key, ()))

    def _add(self, selectors: str, declarations: Declarations, order: int) -> None:
        for selector in _SELECTOR_LIST.findall(selectors) if "," in selectors else [selectors]:
            bare = _BRACKETED.sub("", selector) if "(" in selector or "[" in selector else selector
            if ":" not in bare or not _NEVER_AT_REST.search(bare):
                classes = bare.count(".") + bare.count(":") + selector.count("[")
                precedence = (bare.count("#"), classes, len(bare.split()) - (bare.lstrip()[:1] in ".#"), order)
                self._rules[_subject_key(bare)].append(_Rule(precedence, selector.strip(), declarations))

    def _first_sight(self, tag: str, classes: str | None, style: str | None, id_key: str | None) -> T | _Undecided[T]:
        certain, conditional = [], []
        if self._rules:
            for key in ("*", tag, id_key or "", *[f".{name}" for name in (classes or "").split()]):
                for rule in self._rules.get(key, ()):
                    if rule.selector in (key, tag + key):
                        certain.append(rule)
                    elif elements := self._select(rule.selector):
                        conditional.append((rule, elements))
        return _Undecided(certain, conditional) if conditional else self._resolve(tag, certain, style)

    def _select(self, selector: str) -> frozenset[Element]:
        if selector not in self._matches:
            try:
                self._matches[selector] = frozenset(self._document.select(selector))
            except (ValueError, RecursionError):  # a browser drops a rule that it cannot read
                self._matches[selector] = frozenset()
        return self._matches[selector]

    def _resolve(self, tag: str, rules: list[_Rule], style: str | None) -> T:
        if not rules and not style:
            return self._summarise(tag, ())
        blocks = [rule.declarations for rule in sorted(rules, key=lambda rule: rule.precedence)]
        winners: Declarations = {}
        for block in [*blocks, inline_declarations(style)] if style else blocks:
            for name, declared in block.items():
                if name in self._properties and (declared[0] or name not in winners or not winners[name][0]):
                    winners[name] = declared
        return self._summarise(tag, tuple([(name, value) for name, (_, value) in winners.items()]))


def _subject_key(selector: str) -> str:
    """A class, id or tag that the element a selector picks must have, or `*`."""
    subject = selector.replace(">", " ").replace("+", " ").replace("~", " ").rpartition(" ")[2].partition(":")[0]
    names: list[str] = _NAME.findall(subject)
    if not names:
        return "*"
    return names[-1] if names[-1][0] in ".#" else names[-1].lower()
