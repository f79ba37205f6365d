"""The cascade of a few properties at a time: https://www.w3.org/TR/css-cascade-5/

The parser's computed style is slow and misjudges media queries. This one is worked out once for each distinct
combination of tag, class and inline style, and tries a selector on an element only when that could matter.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from turbohtml import Element

from wrapper.page.styles.ancestors import inherit
from wrapper.page.styles.declarations import read_declarations, side_of
from wrapper.page.styles.selectors import names_above
from wrapper.page.styles.stylesheets import Scope, SheetRule, StyleSheets
from wrapper.page.styles.variables import substitute

T = TypeVar("T")
Declared = tuple[tuple[str, str], ...]
"""Properties with their winning values."""

_FEW_RULES = 40


class Shortlist:
    """Each rule is filed under the rarest name that it asks of the element, of one around it, or of their siblings."""

    def __init__(self, rules: list[SheetRule]) -> None:
        names = [names_above(rule.selector) for rule in rules]
        counts = Counter(name for own in names for name in own)
        self._filed: dict[str, list[SheetRule]] = {}
        for rule, own in zip(rules, names, strict=True):
            self._filed.setdefault(min(own, key=counts.__getitem__, default=""), []).append(rule)
        self._others = self._filed.pop("", [])
        self._any_other = ",".join(dict.fromkeys([rule.selector for rule in self._others]))
        # Few sheets need these, which cost a look at all the siblings.
        self._asks_siblings = any(name[0] in "+:" for name in self._filed)
        self._among_siblings: dict[Element, list[SheetRule]] = {}
        self._around: dict[Element, list[SheetRule]] = {}

    def matching(self, element: Element) -> list[SheetRule]:
        rules = self._with_own(element, inherit(element.parent, self._around, [], self._with_own))
        if self._others and element.matches(self._any_other):
            rules = rules + self._others
        return [rule for rule in rules if element.matches(rule.selector)]

    def _with_own(self, element: Element, outer: list[SheetRule]) -> list[SheetRule]:
        own = self._under(_names(element))
        if self._asks_siblings:
            if element not in self._among_siblings:
                self._among_siblings |= {one: self._under(names) for one, names in _names_by_place(element)}
            own += self._among_siblings[element]
        return list(dict.fromkeys(outer + own)) if own else outer

    def _under(self, names: list[str]) -> list[SheetRule]:
        return [rule for name in names if name in self._filed for rule in self._filed[name]]


def _names(element: Element) -> list[str]:
    names = [element.tag.lower()]
    for name in element.attrs:
        value = element.attr(name) or ""
        names += f"[{name}]".lower(), f"[{name}={value}]".lower()
        if name == "class":
            names += [f".{one}" for one in value.split()]
        elif name == "id":
            names.append(f"#{value}")
    return names


def _names_by_place(element: Element) -> Iterator[tuple[Element, list[str]]]:
    """For the element and each of its siblings, its position and the names of the one before it."""
    siblings = [node for node in element.parent or [element] if isinstance(node, Element)]
    counts = Counter[str]()
    before: list[str] = []
    for number, sibling in enumerate(siblings, 1):
        counts[sibling.tag] += 1
        position = [f":nth-child({number})", f":nth-of-type({counts[sibling.tag]})"]
        yield sibling, position + before
        before = [f"+{name}" for name in position + _names(sibling)]


class Standing(NamedTuple):
    """What sets an element apart from others with the same tag, class and inline style."""

    scope: Scope = None
    defaults: Declared = ()
    """What its attributes mean, unless a rule says otherwise."""
    overrides: Declared = ()
    hints: Declared = ()
    """Defaults that `revert` undoes, as it does that of `hidden`."""
    id: str | None = None
    """If a sheet names it."""


class Sources(NamedTuple):
    """What the cascades of a page share."""

    sheets: StyleSheets
    standings: Mapping[Element, Standing]
    variable: Callable[[Element, str], str | None]


class _Open(Generic[T]):
    """A style that depends on where an element stands."""

    def of(self, element: Element, tag: str, cascade: "Cascade[T]") -> T:
        raise NotImplementedError


class _Conditional(_Open[T]):
    def __init__(
        self,
        certain: list[SheetRule],
        rules: list[SheetRule],
        shortlists: list[Shortlist],
        style: str | None,
        standing: Standing,
    ) -> None:
        self._certain, self._rules, self._style, self._standing = certain, rules, style, standing
        self._any = ",".join(dict.fromkeys([rule.selector for rule in rules]))
        self._shortlists = shortlists
        self._results: dict[tuple[SheetRule, ...], T | _Open[T]] = {}

    @property
    def exceptions(self) -> str | None:
        usual = self._results.get(())
        return None if self._shortlists or usual is None or isinstance(usual, _Open) else self._any

    def of(self, element: Element, tag: str, cascade: "Cascade[T]") -> T:
        matched: tuple[SheetRule, ...] = ()
        if self._any and element.matches(self._any):
            matched = tuple([rule for rule in self._rules if len(self._rules) == 1 or element.matches(rule.selector)])
        for shortlist in self._shortlists:
            matched += tuple(shortlist.matching(element))
        if (found := self._results.get(matched)) is None:
            rules = [*self._certain, *matched]
            found = self._results[matched] = cascade.resolve(tag, rules, self._style, self._standing)
        return found.of(element, tag, cascade) if isinstance(found, _Open) else found


class _Variable(_Open[T]):
    def __init__(self, declared: Declared) -> None:
        self._declared = declared

    def of(self, element: Element, tag: str, cascade: "Cascade[T]") -> T:
        def value_of(name: str) -> str | None:
            return cascade.sources.variable(element, name)

        values = [(name, substitute(value, value_of) if "var(" in value else value) for name, value in self._declared]
        return cascade.summarise(tag, tuple([(name, _computed(name, value)) for name, value in values]))


def _computed(name: str, value: str | None) -> str:
    return "unset" if value is None else value if name.endswith("content") else side_of(value.lower())


class _Referred(_Open[T]):
    def __init__(self, wider: "Cascade[T]") -> None:
        self._wider = wider

    def of(self, element: Element, tag: str, cascade: "Cascade[T]") -> T:
        return self._wider.of(element, tag)


_ORDINARY = Standing()


class Cascade(Generic[T]):
    """`summarise` turns the winning values into a `T`. An element that has the flag of `wider` is left to it."""

    def __init__(
        self,
        sources: Sources,
        properties: frozenset[str],
        summarise: Callable[[str, Declared], T],
        wider: "tuple[str, Cascade[T]] | None" = None,
    ) -> None:
        self.sources = sources
        self.summarise = summarise
        self._sheets, self._standings = sources.sheets, sources.standings
        self._properties = properties | {wider[0]} if wider else properties
        self._wider = wider
        self._rules_by_key: dict[tuple[Scope, str], list[SheetRule] | Shortlist] = {}
        self._settled: dict[object, T] = {}
        self._open: dict[object, _Open[T]] = {}

    def of(self, element: Element, tag: str) -> T:
        classes = style = None
        if element.attrs:
            classes, style = element.attr("class"), element.attr("style")
        key = tag, classes, style, (standing := self._standings.get(element))
        if (settled := self._settled.get(key)) is not None:
            return settled
        if (found := self._open.get(key)) is None:
            first = self._first_sight(tag, classes, style, standing or _ORDINARY)
            if not isinstance(first, _Open):
                self._settled[key] = first
                return first
            found = self._open[key] = first
        return found.of(element, tag, self)

    def exceptions(self, element: Element) -> str | None:
        """Return a selector for the elements with this one's tag, class and inline style that may look otherwise.

        It is empty if there are none, and None if no selector tells them. The element's style must have been asked for.
        """
        key = element.tag, element.attr("class"), element.attr("style"), None
        if key in self._settled:
            return ""
        return found.exceptions if isinstance(found := self._open.get(key), _Conditional) else None

    def resolve(self, tag: str, rules: list[SheetRule], style: str | None, standing: Standing) -> T | _Open[T]:
        winners: dict[str, tuple[bool, str]] = {}
        owners: dict[str, list[SheetRule]] = {}
        for rule in rules:
            for name in self._properties.intersection(rule.declarations):
                owners.setdefault(name, []).append(rule)
        for name, rivals in owners.items():
            winners[name] = self._winner(name, rivals)
        for name, declared in read_declarations(style).items() if style else ():
            if name in self._properties and (declared[0] or name not in winners or not winners[name][0]):
                winners[name] = winners.get(name, declared) if declared[1] == "revert-layer" else declared
        if self._wider and self._wider[0] in winners:
            return _Referred(self._wider[1])
        own = [(name, value) for name, (_, value) in winners.items() if value not in ("revert", "revert-layer")]
        hints = [hint for hint in standing.hints if winners.get(hint[0], (False, ""))[1] != "revert"]
        values = (*standing.defaults, *hints, *own, *standing.overrides)
        is_variable = any("var(" in value for name, value in own if not name.startswith("--"))
        return _Variable(values) if is_variable else self.summarise(tag, values)

    def _winner(self, name: str, rules: list[SheetRule]) -> tuple[bool, str]:
        if len(rules) == 1 or len({rule.declarations[name] for rule in rules}) == 1:
            return rules[0].declarations[name]
        while True:
            important = [rule for rule in rules if rule.declarations[name][0]]
            best = max(important or rules, key=partial(self._sheets.precedence, important=bool(important)))
            if best.declarations[name][1] != "revert-layer":
                return best.declarations[name]
            if not (rules := self._sheets.below(best, rules)):
                return best.declarations[name]

    def _first_sight(self, tag: str, classes: str | None, style: str | None, standing: Standing) -> T | _Open[T]:
        certain: list[SheetRule] = []
        conditional: list[SheetRule] = []
        shortlists: list[Shortlist] = []
        keys = ["*", tag, *[f".{one}" for one in classes.split()]] if classes else ["*", tag]
        for key in filter(self._sheets.keys.__contains__, [*keys, f"#{standing.id}"] if standing.id else keys):
            if isinstance(rules := self._rules(standing.scope, key), Shortlist):
                shortlists.append(rules)
                continue
            for rule in rules:
                (certain if rule.selector in (key, tag + key) else conditional).append(rule)
        if conditional or shortlists:
            return _Conditional(certain, conditional, shortlists, style, standing)
        return self.resolve(tag, certain, style, standing)

    def _rules(self, scope: Scope, key: str) -> list[SheetRule] | Shortlist:
        if (found := self._rules_by_key.get((scope, key))) is None:
            if not (rules := self._sheets.rules(scope, key)):
                return rules
            rules = [rule for rule in rules if not self._properties.isdisjoint(rule.declarations)]
            if len(rules) > _FEW_RULES:
                rules = self._sheets.without_overridden(rules, self._properties)
            found = self._rules_by_key[scope, key] = Shortlist(rules) if len(rules) > _FEW_RULES else rules
        return found
