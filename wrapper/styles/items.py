"""Sizes do not apply to an inline element, unless its parent makes a box of it, as a flex box or a grid does."""

from functools import partial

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
        self._as_blocks = Cascade(sources, _PROPERTIES, partial(_as_block, show_hidden))
        self._displays = Cascade(sources, frozenset({"display"}), partial(text_style.text_style, show_hidden))

    def of(self, element: Element, tag: str) -> TextStyle:
        style = super().of(element, tag)
        if style.display not in ("inline", "inherit") or style.removed or style.folded:
            return style
        as_block = self._as_blocks.of(element, tag)
        return as_block if as_block.folded and self._is_made_a_box(element, style.display) else style

    def _is_made_a_box(self, element: Element, display: str) -> bool:
        parent = element.parent
        for _ in range(_FARTHEST):
            if not isinstance(parent, Element):
                break
            outer = self._displays.of(parent, parent.tag).display
            if outer != "contents" or display == "inherit":
                return outer.endswith(("flex", "grid")) or (display == "inherit" and outer.endswith("block"))
            parent = parent.parent
        return False


def _as_block(show_hidden: bool, tag: str, declared: Declared) -> TextStyle:
    return text_style.text_style(show_hidden, tag, (*declared, ("display", "block")))
