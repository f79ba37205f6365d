"""Of many rules for the same elements, as in a sheet with one for each row, find the few that match."""

from collections import Counter
from collections.abc import Iterator

from turbohtml import Element

from wrapper.styles.ancestors import inherit
from wrapper.styles.selectors import names_above
from wrapper.styles.stylesheets import SheetRule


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
