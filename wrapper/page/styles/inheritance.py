"""The values that an element takes from those around it."""

from collections.abc import Mapping
from functools import partial

from turbohtml import Element

from wrapper.page.styles.ancestors import inherit
from wrapper.page.styles.cascade import Cascade, Declared, Sources, Standing
from wrapper.page.styles.stylesheets import StyleSheets
from wrapper.page.styles.variables import substitute

_LONGEST_CHAIN = 40


class InheritedValues:
    """Of custom properties, and of any other that is inherited as it is written."""

    def __init__(self, sheets: StyleSheets, standings: Mapping[Element, Standing]) -> None:
        self._sources = Sources(sheets, standings, lambda _, __: None)
        self._cascades: dict[str, tuple[Cascade[Declared], dict[Element, str | None]]] = {}
        self._chain: list[tuple[Element, str]] = []
        """The variables that are being worked out, each for the one before it."""
        self._in_cycles: set[tuple[Element, str]] = set()

    def value(self, element: Element, name: str) -> str | None:
        if name not in self._cascades:
            self._cascades[name] = Cascade(self._sources, frozenset({name}), lambda _, declared: declared), {}
        cascade, known = self._cascades[name]

        def derive(element: Element, outer: str | None) -> str | None:
            own = dict(cascade.of(element, element.tag)).get(name, "inherit")
            if "var(" in own:
                return self._substituted(element, name, own)
            return outer if own in ("inherit", "unset") else None if own == "initial" else own

        if (element, name) in self._chain:
            self._in_cycles.update(self._chain[self._chain.index((element, name)) :])
            return None
        return inherit(element, known, None, derive)

    def _substituted(self, element: Element, name: str, value: str) -> str | None:
        """A variable takes the others' values where it is declared, and not where it is used."""
        if len(self._chain) > _LONGEST_CHAIN:
            return None
        self._chain.append((element, name))
        found = substitute(value, partial(self.value, element))
        return None if self._chain.pop() in self._in_cycles else found
