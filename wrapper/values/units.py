"""The unit that a title, a label or a note names."""

import re

from wrapper.values.words import Words

_LONGEST_TITLE = 60
_LONGEST_UNIT = 30
BRACKETS = re.compile(r"[(\[]((?:[^()\[\]]|\([^()]*\))*)[)\]]")
_SMALL_POWER = re.compile(r"[x×]? ?10\^[-–]\d\d?")
_ENDS_IN_AMOUNT = re.compile(r"(?:^| )(?:\d{1,3}[-–])?\d{1,3}$")
_TWO_UNITS = re.compile(r"(?:^| )(\S{1,12}) \(([^()]{1,12})\)$")
_NAMED_UNIT = re.compile(r"(?:\w+ )?(\w[^:]{1,20}?) ?: ?([^\W\d][^,;:\d]{0,120})")
_SYMBOL = re.compile("[°/²³^]")
_DENSITY = re.compile(r"(?:/ ?|per )(km\^?2|sq\.? (?:km|mi))")
_PRICED = re.compile(r"(?:[\w.,]+ ){1,3}(\S+)")
_INITIAL = re.compile(r"[A-Z]\.?")
_LAST_WORDS = re.compile(r"(?:, |(?<=[^\W\d]),|(?:^| )[Ii]n |/ |: ?)([^,]{1,16})$")


def two_units(text: str, words: Words) -> tuple[str, str] | None:
    """Return both units of a label such as `Mean high °F (°C)`."""
    found = _TWO_UNITS.search(text) if text.endswith(")") else None
    if (
        not found
        or "%" in found[0]
        or _INITIAL.fullmatch(found[2])
        or (found[1].istitle() and found[1].isalpha())
        or words.has("scale_leads", found[1])
        or (words.is_time_unit(found[1]) and words.is_currency(found[2]))  # `Sales for the year (EUR)`
        or words.ends_with("rate_words", text[: found.start()])  # `Price per kg ($)`
    ):
        return None
    is_time = found[1] in words.seconds and (found[1] != "m" or "/" in found[2])  # `Rise in an hour (m/h)`
    is_other = not found[1].startswith(found[2]) and not is_time
    return (found[1], found[2]) if is_other and words.is_unit(found[1]) and words.is_unit(found[2]) else None


def names_unit(text: str, words: Words) -> str:
    """Return what follows in `Unit of measure: Degree days`."""
    named = _NAMED_UNIT.fullmatch(text)
    return named[2] if named and words.has("unit_titles", named[1]) and len(named[1]) > len("units") else ""


def _lists_units(text: str, words: Words) -> bool:
    before, comma, _ = text.rpartition(",")
    return bool(comma) and words.is_unit(before.rpartition(":")[2].strip()) and ":" in before


def unit_in(text: str, words: Words) -> str:
    """That of `Weight (kg)`, `Area, km²`, `Price in €` or `Price USD`, but not of `Author(s)` or `Smith, J.`"""
    if units := two_units(text, words):
        return units[0]
    if named := names_unit(text, words):
        return "%" if words.has("percent_labels", named) else named if len(named) <= _LONGEST_UNIT else ""
    is_timed = text.endswith((" (s)", " (h)")) and any(
        words.has(one, text) for one in ("duration_titles", "timed_labels")
    )
    pieces = [piece for piece in reversed(BRACKETS.findall(text)) if is_timed or piece not in ("s", "h")]
    if any(map(_INITIAL.fullmatch, pieces)) and not words.phrases("quantity_labels").search(text):  # `Won (W)`
        pieces = [piece for piece in pieces if not _INITIAL.fullmatch(piece)]
    last = _LAST_WORDS.search(text)
    # `Unit: MW, %` does not say which is whose, and `Year, Month` names the rows.
    is_period = last and last[0][0] == "," and last[1].istitle() and last[1][-1] != "s" and words.is_time_unit(last[1])
    if last and not (is_period or _INITIAL.fullmatch(last[1]) or _lists_units(text[: last.start(1)], words)):
        pieces.append(last[1])
    for piece in map(str.strip, pieces):
        lead = words.phrases("scale_leads").match(piece)
        piece = piece[lead.end() :].lstrip(" :：") or piece if lead else piece
        if words.is_unit(piece) or words.is_rate(piece):
            return "%" if words.phrases("percent_labels").search(piece) else words.sign_of(piece)
        if (power := _SMALL_POWER.match(piece)) and (power[0] == piece or words.is_unit(piece[power.end() :].strip())):
            return piece  # no whole scale can hold it
        if piece.lower().removesuffix("s") in ("% point", "percentage point"):
            return "pp"
        if density := _DENSITY.fullmatch(piece):
            return f"/{density[1]}"
        if (priced := _PRICED.fullmatch(piece)) and words.has("price_bases", piece) and words.is_currency(priced[1]):
            return words.sign_of(priced[1])
        if piece.startswith("% ") and piece != (last and last[1]):  # `(% of GDP)`
            return "%"
    name, _, ending = text.rpartition(" ")
    if name and _SYMBOL.search(ending) and words.is_unit(ending):  # `Flow m³/s`, but not `0–100 km/h`
        is_rate = words.ends_with("rate_words", name)
        return "" if _ENDS_IN_AMOUNT.search(name) else "/" * is_rate + ending
    if name.replace(" ", "").isalpha() and words.is_metric(ending) and not _alters_unit(name, words):  # `Weight kg`
        return ending
    is_sign = name and len(text) <= _LONGEST_TITLE and not ending.islower() and not ending.istitle()
    return words.sign_of(ending) if is_sign and words.is_currency(ending) else ""


def _alters_unit(name: str, words: Words) -> bool:
    """Tell whether the words before a unit make it another, as in `Area sq km`, `Cost kg` and `Litres per 100 km`."""
    lists = ("money_labels", "unit_prefixes", "rate_words", "step_words")
    follows_unit = " " in name and words.is_unit(name.rpartition(" ")[2])
    return follows_unit or any(words.has(one, name) for one in lists) or words.scale_word.search(name) is not None
