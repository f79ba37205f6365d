"""Compare and cut texts."""

import re
import unicodedata

BRACKETS = re.compile(r"[(\[]((?:[^()\[\]]|\([^()]*\))*)[)\]]")

_OTHER_WIDTHS = re.compile("[\u3000\uff00-\uffef]+")

_ACCENTS = re.compile(r"(?<=[a-zα-ω])[\u0300-\u036f]+")


def normalised(text: str) -> str:
    """Return the text with composed accents and characters of the usual width: `（Ｑ１）` gives `(Q1)`.

    NFKC would also turn `m²` into `m2`, and the footnote mark of `4¹` into a digit.
    """
    if text.isascii() or unicodedata.is_normalized("NFKC", text):
        return text
    return unicodedata.normalize("NFC", _OTHER_WIDTHS.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text))


def is_found(pattern: re.Pattern[str], text: str) -> bool:
    """Tell whether the pattern is in the text, as it is written or once it is normalised."""
    if pattern.search(text):
        return True
    return not text.isascii() and (plain := normalised(text)) != text and pattern.search(plain) is not None


def folded(text: str) -> str:
    """Return the text as titles are compared: normalised, and without case, white space or a closing colon."""
    return "".join(normalised(text).casefold().split()).rstrip(":")


def without_accents(text: str) -> str:
    """Return the text without case, and without accents on Latin or Greek letters. Other scripts need their marks."""
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()))


def without_colon(text: str) -> str:
    return text.rstrip(":： ") or text


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def quoted(text: str, length: int = 60) -> str:
    """Return a page's text for a message: short, on one line and in quotes."""
    return f"'{shortened(' '.join(text.split()), length)}'"


def split_value(text: str, separator: re.Pattern[str], keep_whole: re.Pattern[str]) -> list[str]:
    """Split the text at each separator that lies outside every match of `keep_whole`."""
    padded = f"{text} "  # a separator at the very end lacks the space that its pattern may ask for
    cuts = [cut.span() for cut in separator.finditer(padded if text[-1:] in ",;" else text)]
    if not cuts:
        return [text]
    guarded = bytearray(len(text) + 1)
    for match in keep_whole.finditer(text):
        guarded[match.start() : match.end()] = b"\1" * len(match[0])
    pieces, start = [], 0
    for cut_start, cut_end in cuts:
        if not guarded[cut_start]:
            pieces.append(text[start:cut_start].strip())
            start = cut_end
    if pieces:  # lines of a list often end with a comma as well
        pieces = [piece.rstrip(",;，；、 ") for piece in (*pieces, text[start:].strip())]
    return [piece for piece in pieces if piece] or [text]
