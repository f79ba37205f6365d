"""Of many rules for the same elements, as in a sheet with one for each row, find the few that match."""

from collections import Counter

from turbohtml import Element

from wrapper.styles.selectors import names_above
from wrapper.styles.stylesheets import SheetRule


class Shortlist:
    """Each rule is filed under the rarest class or id that it asks of the element or of one around it."""

    def __init__(self, rules: list[SheetRule]) -> None:
        names = [names_above(rule.selector) for rule in rules]
        counts = Counter(name for own in names for name in own)
        self._filed: dict[str, list[SheetRule]] = {}
        for rule, own in zip(rules, names, strict=True):
            self._filed.setdefault(min(own, key=counts.__getitem__, default=""), []).append(rule)
        self._others = self._filed.pop("", [])
        self._any_other = ",".join(dict.fromkeys([rule.selector for rule in self._others]))

    def matching(self, element: Element) -> tuple[SheetRule, ...]:
        rules = list(self._others) if self._others and element.matches(self._any_other) else []
        node: object = element
        while isinstance(node, Element):
            if node.attrs:
                for name in (node.attr("class") or "").split():
                    rules += self._filed.get(f".{name}", ())
                rules += self._filed.get(f"#{node.attr('id')}", ())
            node = node.parent
        return tuple([rule for rule in dict.fromkeys(rules) if element.matches(rule.selector)])
