"""Sizes do not apply to an inline element, unless its parent makes a box of it, as a flex box or a grid does."""

from functools import partial
from itertools import islice

from turbohtml import Element

from wrapper.styles import concealment, text_style
from wrapper.styles.cascade import Cascade, Declared, Sources
from wrapper.styles.text_style import TextStyle

_PROPERTIES = text_style.PROPERTIES | concealment.PROPERTIES
_FARTHEST = 16


class ConcealingCascade(Cascade[TextStyle]):
    """For the few elements with a style that may conceal them. Only these are worth a look at their parents."""

    def __init__(self, sources: Sources, *, show_hidden: bool) -> None:
        super().__init__(sources, _PROPERTIES, partial(text_style.text_style, show_hidden))
        self._as_blocks = Cascade(sources, _PROPERTIES, partial(_displayed_as, "block", show_hidden))
        self._as_tables = Cascade(sources, _PROPERTIES, partial(_displayed_as, "table", show_hidden))
        self._displays = Cascade(sources, frozenset({"display"}), partial(text_style.text_style, show_hidden))

    def of(self, element: Element, tag: str) -> TextStyle:
        style = super().of(element, tag)
        if style.display not in ("inline", "inherit") or style.removed or style.folded:
            return style
        as_block = self._as_blocks.of(element, tag)
        if not as_block.folded:
            return style
        display = self._used_display(element, style.display)
        if "table" in display:
            return self._as_tables.of(element, tag)
        return style if display in ("inline", "contents") else as_block

    def _used_display(self, element: Element, display: str) -> str:
        for parent in islice(element.ancestors, _FARTHEST):
            # The children of `details` lie in boxes of the browser's own.
            if not isinstance(parent, Element) or parent.tag == "details":
                break
            outer = self._displays.of(parent, parent.tag).display
            if display == "inherit" and outer not in ("inline", "inherit"):
                return outer
            if outer != "contents" and display != "inherit":
                return "block" if outer.endswith(("flex", "grid")) else display
            if outer == "inline":
                break
        return "inline"


def _displayed_as(display: str, show_hidden: bool, tag: str, declared: Declared) -> TextStyle:
    return text_style.text_style(show_hidden, tag, (*declared, ("display", display)))
