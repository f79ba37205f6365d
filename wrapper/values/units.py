"""The unit that a title, a label or a note names."""

import re
from collections.abc import Iterator

from wrapper.model.text import BRACKETS
from wrapper.values.words import Words

_LONGEST_TITLE, _LONGEST_CAPTION = 60, 200
_LONGEST_UNIT, _MOST_WORDS, _MOST_CLAUSES = 30, 6, 3
_LONGEST_SYMBOL = _FEW_WORDS = 3
_SMALL_POWER = re.compile(r"[x×]? ?10\^[-–]\d\d?")
_ENDS_IN_AMOUNT = re.compile(r"(?:^| )(?!(?:19|20)\d\d$)(?:\d{1,3}[-–])?\d+$")
_TWO_UNITS = re.compile(r"(?:^|(?<!\d) )(\S{1,12}) \(([^()]{1,12})\)$")
_NAMED_UNIT = re.compile(r"(?:\w+ )?(\w[^:]{1,20}?) ?: ?([^\W\d][^,;:\d]{0,120})")
_DIGITS = re.compile(r"\d+")
_SYMBOL = re.compile("[°/²³^]")
_DENSITY = re.compile(r"(?:/ ?|per )(km\^?[2²]|sq\.? (?:km|mi))")
_PRICED = re.compile(r"(?:[\w.,]+ ){1,3}(\S+)")
_INITIAL = re.compile(r"[A-Z]\.?")
_CLAUSE_END = re.compile(r"(?<!\d),|,(?!\d)|[;、・]|(?<![A-Za-z]):|:(?![A-Za-z])| [-–—] |(?<=[^\W\d]{4})\. (?=[A-Z])")
_AFTER_NAME = re.compile(r"^([^/]{1,80}?(?:(?= / )|(?<=[\u2e80-\ud7af])(?=/[A-Za-z°%]))) ?/ ?")
_ASIDE = re.compile(rf"(?<![/·]){BRACKETS.pattern}")
"""Brackets, but for those within a unit such as `W/(m·K)`."""
_POINTS = re.compile(r"(?i:(?:%|percentage) points?)")


def two_units(text: str, words: Words) -> tuple[str, str] | None:
    """Return both units of a label such as `Mean high °F (°C)`."""
    found = _TWO_UNITS.search(text) if text.endswith(")") else None
    if (
        not found
        or "%" in found[0]
        or _INITIAL.fullmatch(found[2])
        or (found[1].istitle() and found[1].isalpha())
        or words.has("scale_leads", found[1])
        or (words.is_time_unit(found[1]) and not words.is_time_unit(found[2]))  # `Sales for the year (EUR)`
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


def names_measured(label: str, words: Words, letter: str = "") -> bool:
    """Tell whether a label names a quantity that a capital may measure: a volume for `L`, but no length for `W`."""
    from wrapper.values.quantity_network import label_score  # most pages never ask

    # Without its digits, a long column has few labels to read.
    quantity, bare = "volume" if letter == "L" else "physical", _DIGITS.sub("0", label)
    return words.has("quantity_labels", label) or label_score(bare, quantity) > 0.5


def unit_in(text: str, words: Words) -> str:
    """That of `Weight (kg)`, `Area, km²`, `Depth in feet below datum` or `Price USD`, but not of `Smith, J.`

    A unit opens a pair of brackets or a later clause, follows a word such as `in`, or ends the text as a symbol.
    """
    if units := two_units(text, words):
        return units[0]
    if named := names_unit(text, words):
        return "%" if words.has("percent_labels", named) else named if len(named) <= _LONGEST_UNIT else ""
    name = " ".join(_ASIDE.sub("", text).split())
    # `Mass / kg` has two clauses, and `元/吨` one.
    parted = _AFTER_NAME.sub(lambda found: found[0] if _is_divided(found[1], words) else f"{found[1]},", name)
    opening, *later = map(str.strip, _CLAUSE_END.split(parted))
    bracketed = (list(map(str.strip, _CLAUSE_END.split(one))) for one in reversed(_ASIDE.findall(text)))
    lists = [[one for one in own if _is_clear(one, name, words, is_alone=not own[1:])] for own in bracketed]
    lists.append([one for one in later[-_MOST_CLAUSES:] if _is_clear_remark(one, name, words)])
    for own in lists:
        if own and own[0].startswith("% ") and not _POINTS.match(own[0]):  # `(% change, USD)`
            return "%"
        if found := {_clause_unit(one, words) for one in own} - {""}:
            return found.pop() if len(found) == 1 else ""  # `Unit: MW, %` does not say which is whose
    led = _led_unit(opening[-_LONGEST_CAPTION:], words)
    # In `Number of farms by size in acres`, the unit is that of the classes.
    return led if led and not words.has("count_labels", opening) else _closing_unit(text, words)


def _is_divided(before: str, words: Words) -> bool:
    """Tell whether the text before a slash is a price or ends in a unit, which the slash then divides."""
    is_money = words.is_currency(before[-1]) or words.has("money_labels", before)
    return is_money or words.is_unit(before.rpartition(" ")[2])


def _clause_unit(clause: str, words: Words) -> str:
    """Read one clause of the brackets or of the remarks that follow a name."""
    if _POINTS.match(clause):
        return "pp"
    if words.has("bracket_words", clause):  # it speaks of other numbers
        return ""
    is_named = words.phrases("percent_labels").match(clause) or len(clause.split()) <= _FEW_WORDS
    if is_named and ("%" in clause or words.has("percent_labels", clause)):
        return "" if _DIGITS.search(clause) else "%"  # `95% CI`
    if (power := _SMALL_POWER.match(clause)) and (power[0] == clause or words.is_unit(clause[power.end() :].strip())):
        return clause  # no whole scale can hold it
    if density := _DENSITY.fullmatch(clause):
        return f"/{density[1]}"
    if (priced := _PRICED.fullmatch(clause)) and words.has("price_bases", clause) and words.is_currency(priced[1]):
        return words.sign_of(priced[1])
    return _leading_unit(clause, words) or _led_unit(clause, words)


def _is_clear(clause: str, name: str, words: Words, *, is_alone: bool) -> bool:
    """`Author(s)`, `Won (W)`, `Pressure (min)` and `[Min, Max]` have no unit, though their brackets spell one."""
    if _INITIAL.fullmatch(clause):
        return len(clause) == 1 and (names_measured(name, words, clause) or (name, clause) == ("T", "K"))
    if clause in ("s", "h"):
        return words.has("duration_titles", name) or words.has("timed_labels", name)
    is_least = clause.lower() == "min" and not words.has("duration_titles", name)
    return not is_least or (is_alone and not names_measured(name, words))


def _is_clear_remark(clause: str, name: str, words: Words) -> bool:
    """Neither has `Smith, J.` or `Year, Month`."""
    if _INITIAL.fullmatch(clause):
        return len(clause) == 1 and names_measured(name, words, clause)
    return not (clause.istitle() and clause[1:][-1:] not in ("", "s") and words.is_time_unit(clause))


def _led_unit(clause: str, words: Words) -> str:
    """Return the unit after a word such as `in`, where it may be inflected: `in Millimetern`, `в метрах`."""
    rests = (clause[lead.end() :].strip(" .") for lead in words.phrases("scale_leads").finditer(clause))
    return next(filter(None, (_leading_unit(rest, words, is_led=True) for rest in rests)), "")


def _leading_unit(text: str, words: Words, *, is_led: bool = False) -> str:
    """Return the unit that a text starts with. It `is_led` after a word such as `in`."""
    for unit, rest in _starts(text):
        if _is_unit_phrase(unit, words, may_inflect=is_led) and not (rest and _may_go_on(unit, rest, words)):
            if words.has("percent_labels", unit):
                return "%"
            return "" if is_led and _is_plain_word(unit, words) else words.sign_of(unit)
    return ""


def _may_go_on(unit: str, rest: str, words: Words) -> bool:
    """Tell whether a unit may only start a phrase, as in `euro area`, `years ended`, `W x H` and `metres squared`."""
    last = unit.rpartition(" ")[2]
    if rest[0].isdecimal() or rest[0] in "/×" or words.has("doubtful_units", last):
        return True
    if words.is_metric(last) or words.has("percent_labels", last):
        return False
    if last.isalpha() and (len(last) > _LONGEST_SYMBOL or last.isupper()):
        return not words.phrases("unit_followers").match(rest)
    return last.endswith(".") and not words.is_currency(last[:-1])


def _is_plain_word(unit: str, words: Words) -> bool:
    """After `in`, a letter is a name and many a singular a plain noun: `in A`, `in year`, `en metro`, `в секунду`."""
    is_noun = unit.isalpha() and (words.is_unit_name(unit) or words.is_time_unit(unit)) and len(unit) > 2
    has_plural = words.has("plurals_in_s", (words.locale or "en")[:2])
    is_singular = not unit.endswith(("s", "feet")) if has_plural else words.has("doubtful_units", unit)
    return _INITIAL.fullmatch(unit) is not None or (is_noun and is_singular)


def _starts(text: str) -> Iterator[tuple[str, str]]:
    """Yield the first words of a text with the rest, the most words first."""
    pieces = text.split(" ", _MOST_WORDS)
    for count in range(min(len(pieces), _MOST_WORDS), 0, -1):
        yield " ".join(pieces[:count]), " ".join(pieces[count:])


def _is_unit_phrase(text: str, words: Words, *, may_inflect: bool) -> bool:
    """A unit, or one for each of another: `pence per kWh`, `Euro je 100 Liter`."""
    if words.is_unit(text) or words.is_rate(text):
        first = text.partition(" ")[0] if " " in text else ""
        is_abbreviation = first.endswith(".") and not words.has("unit_prefixes", first)  # `т. ч.`
        is_period = bool(first) and all(map(words.is_time_unit, text.split()))  # `second quarter`
        return not (is_abbreviation or is_period or words.has("scale_leads", first))  # `in feet`
    per = words.phrases("per_words").search(text)
    sides = (text[: per.start()], text[per.end() :].strip().removeprefix("100 ")) if per else (text,)
    return all(words.is_unit(one) or (may_inflect and words.is_inflected_unit(one)) for one in map(str.strip, sides))


def _closing_unit(text: str, words: Words) -> str:
    """Return the symbol that ends a title such as `Flow m³/s`, `Area sq ft`, `Weight kg` or `Price USD`."""
    for name, *last in (text.strip().rsplit(" ", count) for count in (3, 2, 1)):
        ending = " ".join(last)
        is_prefixed = last[1:] and ending.islower() and words.has("unit_prefixes", last[0])
        is_sure = is_prefixed or (_SYMBOL.search(ending) and not (last[1:] and words.has("doubtful_units", last[0])))
        if is_sure and _is_unit_phrase(ending, words, may_inflect=False):  # not `0–100 km/h`
            return "" if _ENDS_IN_AMOUNT.search(name) else "/" * words.ends_with("rate_words", name) + ending
    if name.replace(" ", "").isalpha() and words.is_metric(ending) and not _alters_unit(name, words):
        return ending
    is_sign = len(text) <= _LONGEST_TITLE and not ending.islower() and not ending.istitle()
    return words.sign_of(ending) if is_sign and words.is_currency(ending) else ""


def _alters_unit(name: str, words: Words) -> bool:
    """Tell whether the words before a unit make it another, as in `Area sq km`, `Cost kg` and `Litres per 100 km`."""
    lists = ("money_labels", "unit_prefixes", "rate_words", "step_words")
    follows_unit = " " in name and words.is_unit(name.rpartition(" ")[2])
    return follows_unit or any(words.has(one, name) for one in lists) or words.scale_word.search(name) is not None
