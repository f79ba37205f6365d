"""MathML on one line, as it would be typed: `10^3`, `1/2`, `√(x+1)`."""

import re

from turbohtml import Element

_TOKENS = frozenset({"mi", "mn", "mo", "ms", "mtext"})
_UNSHOWN = frozenset({"annotation", "annotation-xml", "mphantom", "none", "mprescripts"})
_SEPARATORS = {"mtable": "; ", "mtr": " "}
_SPACING = {0x2062: "", 0x2063: " ", 0x2064: " "}  # the invisible operators
_APPLICATION = re.compile(r"\u2061\s*([(\[{]?)")  # one more, which is a space in `sin x` but not in `f(x)`
_ONE_TERM = re.compile(r"[-−+]?[\w.,]*|\W+|\([^()]*\)")
_RAISED_ALREADY = re.compile("[′″‴°]+")
_DEEPEST = 50


def formula_text(element: Element) -> str:
    return _APPLICATION.sub(lambda found: found[1] or " ", _typed(element, 0))


def _typed(element: Element, depth: int) -> str:
    tag = element.tag
    if tag in _UNSHOWN:
        return ""
    children = [child for child in element if type(child) is Element]
    if tag in _TOKENS or not children or depth > _DEEPEST:
        text = element.text.translate(_SPACING)
        return " " if tag == "mspace" else text if tag == "mtext" else text.strip(" \t\r\n")
    parts = [_typed(child, depth + 1) for child in (children[:1] if tag in ("semantics", "maction") else children)]
    match tag, parts:
        case "msup", [base, power]:
            return base + _raised(power)
        case (("msubsup" | "munderover"), [base, index, power]):
            return base + index + _raised(power)
        case "mfrac", [above, below]:
            return f"{_term(above)}/{_term(below)}"
        case "msqrt", _:
            return f"√{_term(''.join(parts))}"
        case "mroot", [base, degree]:
            return f"{_term(base)}^(1/{_term(degree)})"
        case "mfenced", _:
            opening, closing = (element.attr(side) for side in ("open", "close"))
            return ("(" if opening is None else opening) + ",".join(parts) + (")" if closing is None else closing)
    if tag in _SEPARATORS:
        return _SEPARATORS[tag].join(parts)
    pieces = [""]
    for part in filter(None, parts):
        # Two numbers that touch would read as one, as in a mixed fraction.
        pieces.append(f" {part}" if tag != "msub" and pieces[-1][-1:].isdigit() and part[0].isdigit() else part)
    return "".join(pieces)


def _raised(power: str) -> str:
    power = power.replace("∘", "°")
    return power if not power or _RAISED_ALREADY.fullmatch(power) else f"^{_term(power)}"


def _term(text: str) -> str:
    return text if _ONE_TERM.fullmatch(text) else f"({text})"
