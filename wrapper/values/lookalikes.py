"""Texts that only look like amounts. One alone seldom tells, but its column does."""

import re
from collections import Counter
from collections.abc import Collection

from wrapper.values.amounts import Amount, Written
from wrapper.values.periods import is_year
from wrapper.values.words import Words

_VERSION = re.compile(r"(\d{1,3})\.(\d\d?)")
_IP_ADDRESS = re.compile(r"(?:(?:1\d\d|2[0-4]\d|25[0-5])\.){3}(?:1\d\d|2[0-4]\d|25[0-5])")


def are_codes(texts: Collection[str], title: str, words: Words) -> bool:
    """Addresses, or versions: as numbers, 3.1 and 3.10 would be one."""
    if not (dotted := [text for text in texts if not text.isdecimal()]):
        return False
    if words.has("version_titles", title):
        return any("." in text for text in dotted)
    if all(map(_IP_ADDRESS.fullmatch, dotted)):
        return True
    if not all(map(_VERSION.fullmatch, dotted)) or words.has("money_labels", title):
        return False
    versions = [text.split(".") for text in dotted]
    short = {major for major, minor in versions if len(minor) == 1}
    is_counted = all("10" <= minor < "40" for _, minor in versions if len(minor) == 2)
    return is_counted and any(major in short and minor[1:] == "0" for major, minor in versions)


def vouched_for(column: dict[str, Written], count: int) -> dict[str, Written]:
    """Without the tentative amounts that the column's `count` texts do not bear out.

    Any word is a unit where most have it. A bare letter is a scale where the column has several, as `15K` beside
    `1.2M`; one alone may be kelvins or moles.
    """
    tentative = {text: a for text, one in column.items() for a in one.amounts.values() if a.is_tentative}
    if not tentative:
        return column
    units = Counter(amount.unit for amount in tentative.values())
    scales = {amount.scale for one in column.values() for amount in one.amounts.values() if not amount.unit}
    has_fraction = any(not amount.unit and not amount.digits.isdecimal() for amount in tentative.values())

    def is_vouched_for(text: str, amount: Amount) -> bool:
        if not amount.unit:
            return has_fraction and (len(scales) > 1 or text.islower())
        return units[amount.unit] > max(2, count / 2) and amount.unit.islower() and not is_year(amount.digits)

    return {text: one for text, one in column.items() if text not in tentative or is_vouched_for(text, tentative[text])}
