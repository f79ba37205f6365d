"""How the elements of a page look. What bears on text is asked of every element, and the rest only of a few."""

from collections.abc import Mapping
from functools import partial

from turbohtml import Document, Element

from wrapper.errors import OptionError
from wrapper.lazy import lazy
from wrapper.page.styles import generated, text_style
from wrapper.page.styles.ancestors import inherit
from wrapper.page.styles.boxes import (
    BORDER_PROPERTIES,
    BOX_PROPERTIES,
    BREAK_PROPERTIES,
    GAP_PROPERTIES,
    GRID_PROPERTIES,
    BoxStyle,
    ConcealingCascade,
    Gaps,
    borders,
    box_style,
    gaps,
    grid_columns,
    has_page_break,
)
from wrapper.page.styles.cascade import Cascade, Declared, Sources, Standing
from wrapper.page.styles.declarations import MAY_ALTER, MAY_CONCEAL
from wrapper.page.styles.inheritance import InheritedValues
from wrapper.page.styles.stylesheets import StyleSheets
from wrapper.page.styles.text_style import FONT_PROPERTIES, Typeface
from wrapper.settings import Settings

_NOT_DISPLAYED = (("display", "none"),)
# What attributes mean in a browser's own sheet. One search of the page is quicker than asking each element.
_DEFAULTS: dict[str, Declared] = {
    "[popover],dialog:not([open])": _NOT_DISPLAYED,
    "dialog": (("position", "absolute"), ("padding-top", "1em"), ("padding-left", "1em")),
    "[aria-checked=true]": ((text_style.TICK, "☑"),),
    "[aria-checked=false]": ((text_style.TICK, "☐"),),
    "font[face^=symbol i],font[face*=dings i]": ((MAY_ALTER, ""),),
}
_BEARERS = ("[hidden],[popover],[aria-checked]", "dialog", "font[face^=symbol i]", "font[face*=dings i]")
"""All elements that `_DEFAULTS` or `hidden` can style, as they are found fastest: the parser has an index of tags."""


class Styles:
    def __init__(self, document: Document, settings: Settings, scopes: Mapping[Element, Element]) -> None:
        """`scopes` gives each element of a frame or a shadow tree its root. A sheet holds in its own scope alone."""
        sheets = StyleSheets(document, settings, scopes)
        standings = _standings(document, settings, scopes)
        for element in document.select("[id]") if sheets.ids else ():
            if (name := element.attr("id")) in sheets.ids:
                standings[element] = standings.get(element, Standing())._replace(id=name)
        self._sources = sources = Sources(sheets, standings, InheritedValues(sheets, standings).value)
        self._typefaces: dict[Element, Typeface] = {}
        self._show_hidden = settings.hidden
        summarise = partial(text_style.text_style, settings.hidden)
        wider = ConcealingCascade(sources, show_hidden=settings.hidden)
        cascade = Cascade(sources, text_style.PROPERTIES, summarise, (MAY_CONCEAL, wider))
        self.text_style, self.exceptions = cascade.of, cascade.exceptions
        self.has_sheets = sheets.are_own
        self.has_unread_sheets = sheets.has_unread

    @lazy
    def rows_apart(self) -> set[Element | None]:
        """The rows with an element whose style is not told by its tag, class, inline style and `exceptions`."""
        return {element.closest("tr") for element in self._sources.standings}

    @lazy
    def boxes(self) -> Cascade[BoxStyle]:
        return Cascade(self._sources, BOX_PROPERTIES, box_style)

    @lazy
    def borders(self) -> Cascade[tuple[bool, bool]]:
        return Cascade(self._sources, BORDER_PROPERTIES, borders)

    @lazy
    def gaps(self) -> Cascade[Gaps]:
        return Cascade(self._sources, GAP_PROPERTIES, gaps)

    @lazy
    def breaks(self) -> Cascade[bool]:
        return Cascade(self._sources, BREAK_PROPERTIES, has_page_break)

    @lazy
    def grid_columns(self) -> Cascade[int]:
        return Cascade(self._sources, GRID_PROPERTIES, grid_columns)

    def generated_text(self, element: Element) -> list[str]:
        """What stands before an element's content, and after it."""
        return [
            "".join([piece if isinstance(piece, str) else element.attr(piece.name) or "" for piece in content])
            for content in self._generated.of(element, element.tag)
        ]

    def has_generated_size(self, element: Element, side: int) -> bool:
        size = self._generated_sizes.of(element, element.tag)[side]
        return self._show_hidden or self.typeface(element).has_size_at(size, may_be_styled=self.has_unread_sheets)

    def typeface(self, element: Element) -> Typeface:
        def derive(element: Element, outer: Typeface) -> Typeface:
            declared = self._fonts.of(element, element.tag)
            return outer.inside(element, declared, may_be_styled=self.has_unread_sheets)

        found = inherit(element, self._typefaces, Typeface(), derive)
        return found._replace(has_size=True) if self._show_hidden else found

    def is_right_to_left(self, element: Element) -> bool:
        may_be_styled = self._mentions_rtl or element.closest("[style*=rtl]")
        if may_be_styled and (direction := self._sources.variable(element, "direction")):
            return direction == "rtl"
        return (marked := element.closest("[dir]")) is not None and marked.matches("[dir=rtl i]")

    @lazy
    def _mentions_rtl(self) -> bool:
        return self._sources.sheets.mention("rtl")

    @lazy
    def _generated(self) -> Cascade[tuple[generated.Content, generated.Content]]:
        return Cascade(self._sources, generated.PROPERTIES, generated.generated)

    @lazy
    def _generated_sizes(self) -> Cascade[tuple[str, ...]]:
        return Cascade(self._sources, generated.SIZE_PROPERTIES, generated.font_sizes)

    @lazy
    def _fonts(self) -> Cascade[Declared]:
        return Cascade(self._sources, FONT_PROPERTIES, lambda _, declared: declared)


def _standings(document: Document, settings: Settings, scopes: Mapping[Element, Element]) -> dict[Element, Standing]:
    standings = {element: Standing(scope) for element, scope in scopes.items()}
    try:
        found = [
            element for selector in (*_BEARERS, settings.hide) if selector for element in document.select(selector)
        ]
    except ValueError as error:
        raise OptionError(f"the setting 'hide' is no CSS selector: {error}") from error
    for element in found:
        defaults = tuple([one for selector, meant in _DEFAULTS.items() if element.matches(selector) for one in meant])
        overrides = ((text_style.HIDDEN, ""),) if settings.hide and element.matches(settings.hide) else ()
        hints = _NOT_DISPLAYED if "hidden" in element.attrs else ()
        standings[element] = Standing(scopes.get(element), defaults, overrides, hints)
    return standings
