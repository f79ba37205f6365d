"""Compare and cut texts."""

import re


def folded(text: str) -> str:
    """A text as it is compared with another: without case, white space or a closing colon."""
    return "".join(text.casefold().split()).rstrip(":：")


def without_colon(text: str) -> str:
    return text.rstrip(":： ") or text


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def split_value(text: str, separator: re.Pattern[str], keep_whole: re.Pattern[str]) -> list[str]:
    """The pieces between the separators that lie outside every match of `keep_whole`."""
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
