"""Take an amount apart: its sign, digits, unit and word of scale, or the parts of a bound, a range or a spread."""

import re
from decimal import Decimal
from math import prod
from typing import NamedTuple
from unicodedata import normalize

from wrapper.values.dates import YEAR_INSIDE, is_year
from wrapper.values.marks import with_carets
from wrapper.values.notation import PLAIN_FORMS
from wrapper.values.words import Words

_LONGEST = 64
_FRACTION_DIGITS = 10
_LARGEST_POWER = 24
_PLAIN = re.compile(r"[0-9][0-9.,]*(?<![.,])")
_SINGLE = re.compile(
    r"""(?P<head>(?:Rs|kr|Fr)\.|[^\d]{0,12}?)
    (?: 10\^(?P<only_power>[-+–]?\d{1,3})
      | (?P<digits>[.,]?\d(?:\d|[.,'\ ]\d)*+) (?:[,.:/][-–])?
        (?:\ ?[×x·⋅*]\ ?10(?:\^|(?=[-–]\d\d?$))(?P<power>[-+–]?\d{1,3}) | [eE](?P<exponent>[-+]?\d{1,3}))? )
    (?P<tail>(?:[^\d]|(?<=[a-z^–-])[123](?!\d)|(?<=/)100(?=\ ?[a-z])){0,30})""",
    re.X,
)
_ARROWS = {"triangle": "▲", "hollow": "△", "up": "↑↗", "down": "▼▽↓↘"}
# What may stand around the digits, once spaces are gone and the unit is written as U.
_FORMS = {
    **dict.fromkeys(["#", "+#", "U#", "+U#", "U+#", "#U", "+#U"], ""),
    **dict.fromkeys(["-#", "-U#", "U-#", "-#U"], "minus"),
    **dict.fromkeys(["(#)", "(#U)"], "brackets"),
    **dict.fromkeys(["U(#)", "(U#)", "(#)U"], "accounting"),
    **dict.fromkeys(["#-", "#-U", "U#-", "#U-"], "trailing"),
    **{arrow + form: sign for sign, arrows in _ARROWS.items() for arrow in arrows for form in ("#", "#U", "U#")},
    **{arrow + form: "minus" for arrow in _ARROWS["down"] for form in ("-#", "-#U", "-U#")},
    **{arrow + form: "" for arrow in "▲△" + _ARROWS["up"] for form in ("+#", "+#U", "+U#")},
}
_HEAD = re.compile(rf"([-+–{''.join(_ARROWS.values())}( ]*)(.*?)([-+–( ]*)")
_TAIL = re.compile(r"( ?\)|-)? ?(.*?) ?([)-]?)")
_WORD = re.compile(r"[^\W\d_]{1,15}")
_WORD_OR_FEET = re.compile(rf"{_WORD.pattern}|[′']")
_RATING = re.compile(r"(\d\d?[.,]\d\d?) ?/ ?(5|10)")
# The vowel signs of Indian scripts and of Thai are no letters to Python.
_ANY_UNIT = re.compile(r"(?:[^\W\d_]|(?!\d)[\u0900-\u0e7f]){1,15}\.?|(?:[a-z]\.){2,3}")
_PER_WORD = re.compile(r"\b(?:per|pro(?! rata)|par|por) ")
_PER = re.compile(rf"(?:(?:/ ?|,? ?{_PER_WORD.pattern})(?:sq )?[^\W\d_]{{1,15}}(?:[.²³]|\^?[23])?){{1,2}}")
_SIGN_THEN_CODE = re.compile(r"(\$) ?([A-Z]{2,3})")
_FRACTION = re.compile(r"(?<![\d.,/])(?:(\d{1,4})(?:[ -]| ?\^(?=\d\d?⁄)))?(\d\d?)[/⁄](2|3|4|8|16|32|64)(?![\d/])")
_RAISED_POINT = re.compile(r"(?<=\d)·(?!10\^)(?=\d)")  # as British journals write `0·79`
_APOSTROPHE_FOR_MILLIONS = re.compile(r"(?<![\d'.,])(\d{1,3})['´](?=\d{3}([.,])\d{3}(?!\d)([.,]\d)?)")
_SIGN_AS_POINT = re.compile(r"^(\d{1,3})€(\d\d)$")
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_CENTS = re.compile(r"((?:^|[$€£] ?)[1-9]?\d{1,2}|[$€£] ?\d{1,3},\d{3}(?=\^(?:00|[4-9])))\^(\d\d)(?= ?[€£]|(?<=\d)$)")
_POWER_WORD = "(?:[千百천백]?[兆億亿万萬조억만]|[千百천백])"
_MYRIADS = re.compile(rf"(?:[\d,]{{1,5}}{_POWER_WORD} ?){{1,4}}[\d,]{{1,5}}{_POWER_WORD}?")
_SEN = re.compile(r"(\d[\d,]{0,12})円 ?(\d\d)銭")
_MYRIAD = re.compile(r"([\d,]+)(\D{0,2})")
_BOUNDS = {"<": "<", "<=": "<=", "≤": "<=", "≦": "<=", ">": ">", ">=": ">=", "≥": ">=", "≧": ">=", "~": "~", "≈": "~"}
_BOUND = re.compile(r"([<>]=?|[≤≦≥≧~≈]) ?")
_SPREAD = re.compile(r" ?(?:±|\+/?-(?=\ ?\d)) ?")
_ASIDE = re.compile(r"(.*\d[^(\[]*?) ?[(\[] ?(.+?) ?[)\]]")
_DASH = re.compile(r"(?<=[^\s(^eE-]) ?[-–—~〜～] ?")
_CONVERSION = re.compile(r"(.+?)(?: [/|] |(?<=[^\W\d])/ ?(?=\d))(.+)")
_QUALIFIED = re.compile(r"(.+?[^\d ])(?: |(?=@))(@ ?\d.*|(?:[^\W\d]\. ?){1,3}(?:[A-Z]{2,4})?|[A-Z]{2,4})")
"""After its unit, a quantity may have a condition, or abbreviations."""
_RANGE_NAME = re.compile(r"^(?i:range|IQR)[:,]? ")
_LIST = re.compile(r"; ?|, ")
# A span of years, a decade and a telephone number.
_NO_AMOUNT = re.compile(r"(?:1[5-9]|20)\d\d ?[-–—] ?(?:(?:1[5-9]|20)?\d\d)|(?:1[5-9]|20)\d0s|\+\d{8,}")


class Amount(NamedTuple):
    digits: str
    sign: str = ""
    """`minus`, or what may mean it: `brackets`, `accounting` (brackets beside a unit), or one of the arrows."""
    power: int = 0
    unit: str = ""
    scale: int = 1
    is_tentative: bool = False
    """Its unit is any word, or its scale a bare letter. Only the rest of the column can vouch for that."""


class Written(NamedTuple):
    amounts: dict[str, Amount]
    """By part: value, low, high, error, percent or bracketed."""
    bound: str = ""
    aside: str = ""
    """What follows the amount and is no part of it: its year, its size in another unit, or a remark."""


def take_apart(text: str, words: Words) -> Written | None:
    if len(text) > _LONGEST:
        return None
    if _PLAIN.fullmatch(text):
        return Written({"value": Amount(text)})
    if not text.isascii():
        text = text.replace("ºC", "°C").replace("ºF", "°F")  # elsewhere `º` makes an ordinal
        text = _VULGAR.sub(lambda found: " " + normalize("NFKC", found[0]), text).strip().replace("  ", " ")
        text = _SIGN_AS_POINT.sub(r"\1^\2€", text)
        text = _RAISED_POINT.sub(".", with_carets(text.translate(PLAIN_FORMS))).replace("‹", "<")
    text = "-" + text[3:].lstrip() if text.startswith("./.") else text  # the minus of German accounts
    if found := ("'" in text or "´" in text) and _APOSTROPHE_FOR_MILLIONS.search(text):
        # `1'250.000` is over a million in Latin America, and a thousand with three decimals in Switzerland.
        if found[3] or (words.locale or "").startswith("es"):
            text = _APOSTROPHE_FOR_MILLIONS.sub(r"\1\2", text)
        elif words.locale == "":
            return None
    if not any(map(str.isdecimal, text)) or _NO_AMOUNT.fullmatch(text):
        return None
    if amount := _amount(text, words):
        return Written({"value": amount})
    if bounded := _bounded(text, words):
        return bounded
    if remarked := _remarked_price(text, words) or _remarked(text, words) or _qualified(text, words):
        return remarked
    amounts = _spread(text, words) or _with_aside(text, words) or _range(text, words, _DASH)
    return Written(amounts) if amounts else None


def _amount(text: str, words: Words) -> Amount | None:
    if not (found := _SINGLE.fullmatch(text)):
        return _in_pieces(text, words)
    head, tail = _HEAD.fullmatch(found["head"]), _TAIL.fullmatch(found["tail"])
    if not head or not tail or (head[2] and head[2] != "%" and not words.is_currency(head[2].removesuffix("."))):
        return None
    if found["exponent"] and found["exponent"].isdigit() and found["digits"].isdigit():
        return None  # `12e3` is as likely a code
    if found["power"] and "^" not in text and found["digits"].isdigit():
        return None  # `3x10-12` is sets and repeats
    if not (
        ending := _ending(tail[2], head[2].removesuffix("."), words, is_attached=not found["tail"].startswith(" "))
    ):
        return None
    unit, scale, is_tentative = ending
    is_trailing = bool(unit and not head[2])
    form = f"{head[1]}{'U' if head[2] else ''}{head[3]}#{tail[1] or ''}{'U' if is_trailing else ''}{tail[3]}"
    if (sign := _FORMS.get(form.replace(" ", "").replace("–", "-"))) is None:
        return None
    if sign == "trailing" and found["digits"].isdecimal():  # `10-` is as likely an open range
        return None
    sign = {"trailing": "minus", "up": ""}.get(sign, sign)
    if sign == "brackets" and unit and words.is_currency(unit):
        sign = "accounting"
    if (found["only_power"] or "").isdecimal() and int(found["only_power"]) > _LARGEST_POWER:
        return None  # `10^49` is a price with raised cents
    power = int((found["only_power"] or found["power"] or found["exponent"] or "0").replace("–", "-"))
    return Amount(found["digits"] or "1", sign, power, unit, scale, is_tentative)


def _in_pieces(text: str, words: Words) -> Amount | None:
    """Read a number whose digits stand in several runs: `25 1/2"`, `4.2/5`, `$4^99` or `1億2,800万円`."""
    if (found := _RATING.fullmatch(text)) and float(found[1].replace(",", ".")) <= int(found[2]):
        return Amount(found[1], unit=f"/{found[2]}")
    if found := _FRACTION.search(text):
        whole, above, below = (int(one or 0) for one in found.groups())
        # A bare `1/2` may be a date or a score.
        if not 0 < above < below or (found[0] == text and not whole and "⁄" not in text):
            return None
        if not whole and words.is_time_unit(text[found.end() :].strip()):  # `2/3 years` is two or three
            return None
        value, start = round(whole + Decimal(above) / below, _FRACTION_DIGITS).normalize(), found.start()
    elif (found := _CENTS.search(text)) and any(sign in text for sign in "$€£"):
        head = found[1].rstrip("0123456789,")
        value, start = Decimal(f"{found[1][len(head) :].replace(',', '')}.{found[2]}"), found.start() + len(head)
    elif found := _SEN.search(text):
        value, start = Decimal(f"{found[1].replace(',', '')}.{found[2]}"), found.start()
        text = f"{text[: found.end()]}円{text[found.end() :]}"
    elif found := _MYRIADS.search(text):
        runs = [(digits.replace(",", ""), word.strip()) for digits, word in _MYRIAD.findall(found[0])]
        factors = [prod(words.scales.get(one, 100) for one in word) for _, word in runs]
        if factors != sorted(set(factors), reverse=True) or not all(digits for digits, _ in runs):
            return None
        # Those who write `12억 5,000` leave out a 만, and those who write `1万2` a 千.
        if (factors[-2] == 10**8 and factors[-1] < 10**4) or (factors[-1] == 1 and len(runs[-1][0]) == 1):
            return None
        value = Decimal(sum(int(digits) * factor for (digits, _), factor in zip(runs, factors, strict=True)))
        start = found.start()
    else:
        return None
    rest = f"{text[:start]}1{text[found.end() :]}"
    amount = _amount(rest, words) if _SINGLE.fullmatch(rest) else None
    if not amount or amount.digits != "1":
        return None
    # As whole digits and a power of ten, they read alike in every notation.
    power = min(0, int(value.as_tuple().exponent))
    return amount._replace(digits=str(int(value.scaleb(-power))), power=power)


def _ending(text: str, leading: str, words: Words, *, is_attached: bool) -> tuple[str, int, bool] | None:
    """The unit, the scale and whether they are tentative, from what follows the digits and what leads them."""
    if not text:
        return leading, 1, False
    scale = 1
    if prefixed := words.prefixed.fullmatch(text):
        scale, text = words.scale_prefixes[prefixed[1]], prefixed[2]
    elif (word := words.scale_word.match(text)) and not words.is_unit_name(text):  # `千克` is a kilogram
        scale, text = words.factor(word), text[word.end() :].strip()
        if (of := words.phrases("prepositions").match(text)) and words.is_unit(rest := text[of.end() :].lstrip()):
            text = rest
    elif letters := _WORD.match(text):
        rest = text[letters.end() :].strip()
        factor = words.letter_factor(letters[0], leads_currency=words.is_currency(rest))
        if factor and (words.is_currency(leading) or words.is_currency(rest)):
            scale, text = factor, rest.lstrip(".")
        elif factor and not rest and words.is_own_scale(letters[0]):  # `11,6 mi` in Portuguese
            return "", factor, words.is_unit(text)
        elif factor and not rest and not leading and is_attached and (text.isupper() or not words.is_unit(text)):
            return "", factor, True
    if not text:
        return leading, scale, False
    if not leading and (coded := _SIGN_THEN_CODE.fullmatch(text)):  # `$ US`
        return coded[2] + coded[1], scale, False
    if leading:  # `$5 USD`, `$5/month`
        is_rate = _PER.fullmatch(text) is not None
        if words.sign_of(text) == leading != text:  # `$5 dollars`
            return leading, scale, False
        is_code = text.isupper() and words.is_currency(text)
        return (leading + _as_rate(text) if is_rate else text, scale, False) if is_rate or is_code else None
    naming = words.phrases("naming_words").search(text)
    if text in ("x", "×"):  # only beside digits
        return text, scale, False
    if (words.is_unit(text) or words.is_rate(text) or words.is_foreign_unit(text)) and not (
        naming and naming[0] == text
    ):
        return words.sign_of(text).replace(" / ", "/"), scale, False
    if naming or words.is_foreign_scale(text):
        return None
    if (rate := _PER.search(text)) and rate.end() == len(text):  # `/km²`, `zł /szt.`
        counted = text[: rate.start()].strip()
        is_rate = words.is_unit(counted) if counted else rate[0].lstrip(", ").startswith(("/", "per"))  # `14 pro max`
        return (counted + _as_rate(rate[0]), scale, False) if is_rate else None
    is_apart = not is_attached or scale > 1 or text > "\u2e80"
    return (text, scale, True) if is_apart and _ANY_UNIT.fullmatch(text) else None


def _as_rate(text: str) -> str:
    return re.sub(r",|(?<!sq) ", "", _PER_WORD.sub("/", text))


def _bounded(text: str, words: Words) -> Written | None:
    if found := _BOUND.match(text):
        bound, text = _BOUNDS[found[1]], text[found.end() :]
    elif (found := words.phrases("approximation_words").match(text)) and (
        text[found.end() :].startswith((".", " ")) or not text[0].isascii()
    ):
        bound, text = "~", text[found.end() :].lstrip(". ")
    elif text.endswith("+"):
        bound, text = ">=", text[:-1]
    else:
        return None
    amount = _amount(text, words)
    return Written({{"<": "high", ">": "low", "~": "value"}[bound[0]]: amount}, bound) if amount else None


def _spread(text: str, words: Words) -> dict[str, Amount] | None:
    pair = _pair(_SPREAD.split(text), words)
    return {"value": pair[0], "error": pair[1]} if pair else None


def _range(text: str, words: Words, between: re.Pattern[str]) -> dict[str, Amount] | None:
    pair = _pair(words.phrases("range_words").split(text), words) or _pair(between.split(text, 1), words)
    return {"low": pair[0], "high": pair[1]} if pair else None


def _remarked_price(text: str, words: Words) -> Written | None:
    """Read `$129 incl. VAT` or `20% off` as its amount."""
    found = words.phrases("price_remarks").search(text)
    if not found or text[found.end() :].strip(".)"):
        return None
    before = text[: found.start()].rstrip(" +(")
    price = _amount(before.rstrip(" ,+("), words)
    if not price or not (price.unit == "%" or words.is_currency(price.unit)):
        return None
    return Written({"value": price}, aside=text[len(before) :].strip(" ()"))


def _qualified(text: str, words: Words) -> Written | None:
    """Read `12 V DC`, `412 m ü. NHN` or `250 Nm @ 1750 rpm` as its quantity. `4 K UHD` and `5 Year CD` are names."""
    if not (found := _QUALIFIED.fullmatch(text)) or not (value := _amount(found[1], words)):
        return None
    unit, remark = value.unit, found[2]
    is_doubtful = unit == "°" or words.has("doubtful_units", unit) or words.is_time_unit(unit)
    is_doubtful = is_doubtful or (len(unit) == 1 and unit.isupper() and unit not in "VW") or words.is_currency(unit)
    may_be_millions = unit == "m" and ("." not in remark or words.has("price_remarks", remark))  # `5 m MAU`
    is_whole = remark[0] == "@" or not (words.is_unit(remark) and "." not in remark)
    is_measure = words.is_unit(unit) and is_whole and not (is_doubtful or may_be_millions)
    return Written({"value": value}, aside=remark) if is_measure else None


def _remarked(text: str, words: Words) -> Written | None:
    """Read `91,000 (2014)`, `3,290 m (10,794 ft)`, `4.5" / 11 cm` or `80 g (about 3 sticks)` as its first amount."""
    found = _ASIDE.fullmatch(text) or _CONVERSION.fullmatch(text)
    if not found or not (value := _amount(found[1], words)) or is_year(found[1]) or value.sign == "brackets":
        return None
    if value.unit.endswith("/"):  # `kWh/(m²a)`
        return Written({"value": value._replace(unit=f"{value.unit}({found[2]})")})
    aside, other = found[2], take_apart(found[2], words) if "(" not in found[2] else None
    amounts = list(other.amounts.values()) if other and not is_year(aside) else []
    amounts = [one for one in amounts if not one.is_tentative and not (other and other.bound and not one.unit)]
    has_unit = bool(value.unit) and not value.is_tentative
    if found.re is _CONVERSION and words.is_currency(value.unit) and amounts and not words.is_currency(amounts[0].unit):
        is_rate = amounts[0].unit not in ("", "%") and "|" not in text  # `4,99 € / 100 g`
        return Written({"value": value._replace(unit=f"{value.unit}/{aside}")}) if is_rate else None
    is_converted = has_unit and any(one.unit not in ("", "%", value.unit) for one in amounts)
    is_remark = (
        found.re is _ASIDE
        and not amounts
        and (YEAR_INSIDE.search(aside) or ((has_unit or aside[0].isdecimal()) and _WORD_OR_FEET.search(aside)))
    )
    return Written({"value": value}, aside=aside) if is_converted or is_remark else None


def _with_aside(text: str, words: Words) -> dict[str, Amount] | None:
    """Read `12 (34%)`, `4.1 (0.3)`, `4.1 (±0.3)`, `1.2 (0.8–1.9)` or `63.7 ± 6.7 (50–81)`."""
    if not (found := _ASIDE.fullmatch(text)):
        return None
    if not (value := _amount(found[1], words)):
        centre, ends = _spread(found[1], words), _ends(found[2], words)
        return centre | ends if centre and ends else None
    spread = _SPREAD.match(found[2])
    if aside := _amount(found[2][spread.end() if spread else 0 :], words):
        if aside.unit == "%" and value.unit != "%" and not spread:
            return {"value": value, "percent": aside._replace(unit="")}
        parts: dict[str, Amount] | None = {"error" if spread else "bracketed": aside}
    else:
        parts = _ends(found[2], words)
    is_alike = parts and all(one.unit in ("", value.unit) and one.scale in (1, value.scale) for one in parts.values())
    return {"value": value, **parts} if parts and is_alike else None


def _ends(text: str, words: Words) -> dict[str, Amount] | None:
    """Read the range in a value's brackets: `50–81`, `55; 160` or `range 52–110`."""
    text = _RANGE_NAME.sub("", text)
    return _range(text, words, _DASH) or _range(text, words, _LIST)


def _pair(texts: list[str], words: Words) -> tuple[Amount, Amount] | None:
    """Two amounts of one unit and scale. The second may give those, and its power of ten, for both."""
    if len(texts) != 2:
        return None
    one, other = (_amount(text.strip(), words) for text in texts)
    if not one or not other or len({one.unit, other.unit} - {""}) > 1 or one.scale > other.scale:
        return None
    unit = one.unit or other.unit
    if one.scale not in (1, other.scale):  # `$500k–$1m`
        other = other._replace(power=len(str(other.scale // one.scale)) - 1, scale=one.scale)
    elif not one.power and "10^" not in texts[0] and "10^" in texts[1] and other.digits != "1":
        one = one._replace(power=other.power)
    is_tentative = other.is_tentative and not words.is_currency(unit)
    return one._replace(unit=unit, scale=other.scale), other._replace(unit=unit, is_tentative=is_tentative)
