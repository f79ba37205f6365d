"""CSS lengths in pixels, as far as they can be known without a layout."""

import re

UNITS = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 37.8, "mm": 3.78, "em": 16, "rem": 16, "ex": 8, "ch": 8}
_GUESSED_UNITS = UNITS | {"%": 4, "vw": 12.8, "vh": 8}
_LENGTH = re.compile(r"([-+]?(?:\d+(?:\.\d*)?|\.\d+))([a-z%]*)")
_CALCULATION = re.compile(r"calc\(([^()]*)\)")


def length(value: str) -> float | None:
    """None for a keyword, and for a calculation that is more than a sum of products."""
    if found := _LENGTH.match(value):
        return float(found[1]) * _GUESSED_UNITS[found[2]] if found[2] in _GUESSED_UNITS else None
    if not (calculation := _CALCULATION.fullmatch(value)):
        return None
    total = 0.0
    for term in calculation[1].replace(" - ", " + -1*").split(" + "):
        product = 1.0
        for factor in term.split("*"):
            if "/" in factor or (number := length(factor.strip())) is None:
                return None
            product *= number
        total += product
    return total


def pixels(value: str) -> float:
    return length(value) or 0.0
