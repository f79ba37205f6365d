"""Text that does not show as it is written: in a font of symbols, at no size, or with its line breaks kept."""

from typing import NamedTuple

from turbohtml import Element

from wrapper.styles.cascade import Declared
from wrapper.styles.lengths import length

FONT_PROPERTIES = frozenset({"font-family", "font-size", "white-space"})


def _font(written: str, drawn: str) -> dict[int, str]:
    """Office programs also write a symbol font's codes from U+F000 on."""
    pairs = zip(written, drawn, strict=True)
    return {code: sign for letter, sign in pairs for code in (_byte(letter), ord(letter), 0xF000 + _byte(letter))}


def _byte(letter: str) -> int:
    return letter.encode("cp1252")[0]


_FONTS = {
    "symbol": _font(
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz\"$'-@\\^~¢£¥§¨©ª«¬®¯²³´µ¶·¸¹º»¼ÄÅÆÇÈÌÎÑÒÓÔÕÖ×ØÙÚÛÞâãäåò",
        "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖαβχδεφγηιϕκλμνοπθρστυϖωξψζ∀∃∋−≅∴⊥∼′≤∞♣♦♥♠↔←→↓″≥×∝∂•÷≠≡≈…⊗⊕∅∩∪⊂∈∇®©™∏√⋅¬∧∨⇔⇒®©™∑∫",
    ),
    "wingdings": _font("CDJKLlmnopqrstuvwxŸ¡¤§¨«Øßàáâçèéêïðûüýþ", "👍👎☺😐☹●○■☐☐❑❒⬧⧫◆❖⬥☒•○◉▪☐★➢←→↑↓←→↑↓⇦⇨✗✓☒☑"),
    "wingdings 2": _font("OPQRSTU£—˜™¢", "✗✓☒☑☒☒⮾☐•●○■"),
    "wingdings 3": _font("pqrstu", "▲▼△▽◀▶"),
    "webdings": _font("3456=acgnr", "◀▶▲▼●✓☐■●✗"),
}
_SETS_OWN_SIZE = frozenset({"table", "font", "button", "textarea"})


class Typeface(NamedTuple):
    font: str = ""
    has_size: bool = True
    keeps_breaks: bool = False

    def draw(self, text: str, line_break: str) -> str:
        if not self.has_size:
            return ""
        text = text.replace("\n", line_break) if self.keeps_breaks else text
        return text.translate(_FONTS[self.font]) if self.font in _FONTS else text

    def has_size_at(self, size: str, *, may_be_styled: bool) -> bool:
        """Whether text inside has a size if this is its `font-size`."""
        is_relative = size in ("inherit", "unset", "smaller", "larger") or size.rstrip("em%").replace(".", "").isdigit()
        return length(size) != 0 and (self.has_size or may_be_styled or not is_relative)

    def inside(self, element: Element, declared: Declared, *, may_be_styled: bool) -> "Typeface":
        """That of a child. `may_be_styled` says that a sheet which cannot be read might give it a size."""
        style, tag = dict(declared), element.tag
        family = style.get("font-family", (element.attr("face") if tag == "font" else None) or "inherit")
        size, spacing = style.get("font-size", "inherit"), style.get("white-space", "pre" if tag == "pre" else "")
        return Typeface(
            self.font if family in ("inherit", "unset") else family.partition(",")[0].strip("\"' ").lower(),
            self.has_size_at(size, may_be_styled=may_be_styled or tag in _SETS_OWN_SIZE),
            spacing.startswith(("pre", "break")) if spacing not in ("", "inherit", "unset") else self.keeps_breaks,
        )
