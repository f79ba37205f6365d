"""What a sentence, a note or a label says of the scale and the unit of numbers."""

import re
from functools import lru_cache
from typing import NamedTuple

from wrapper.model.readings import Measure
from wrapper.model.text import BRACKETS, normalised
from wrapper.values.marks import with_carets
from wrapper.values.notation import PLAIN_FORMS
from wrapper.values.units import unit_in
from wrapper.values.words import ASCII_WORD, Words

_LONGEST = 600
_SHORT = 60
_SHORTEST_ALONE = 5
_LONGEST_SUBJECT = 2
_LONGEST_ASIDE = 8
_SENTENCE_END = re.compile(r"(?<=[^\W\d]{4}[.!?])(?<![MB]ill\.)(?<!hous\.) +(?=[A-Z])|。")
_FULL_STOP = re.compile(r"(?<=[^\W\d]{5})\. ")
_CLAUSE_END = re.compile(r",(?!\d)|[;、；]| and | or | und | et | y ")
_ZEROS = re.compile(
    r"(?<![\d.,])(?:[x×] ?)?(?:'|10{0,2}[,. ']?|(?<!\S)|(?<=[^\w\s]))(000(?:[,. ']?000)*)'?s?(?![\d\w])"
)
_SPELT_PREFIX = re.compile(r"'0+ \S+")
_POWER = re.compile(r"(?<![\d.,])(?:[x×] ?)?10\^([3-9]|12)(?!\d)")
_RAISED_POWER = re.compile("(?<=10)(?:[³⁴-⁹]|¹²)")
_ELIDED_MILLION = re.compile(r"(?<![^\s(\[])((?!I')[A-Z][A-Za-z]{0,3}\$?|[^\w\s])['’]m(?:il)?\b")
_ABBREVIATION = re.compile(r"(?:[A-Z]{1,3}|[A-Z]{1,2}[a-z]{0,2}[hs]s?|[A-Z][kpt]|Php)[./]?")
_ROUND = re.compile(r"(?<![\d.,])1(?:[,. ']?0)*(?![\d.,])")
_NAMES = re.compile(r"[^\W\d]{3,}|[1-9]\d{3}")
_STEMS = re.compile(r"([^\W\d]{3,6})\w*")
_NUMBER_BEFORE = re.compile(r"\d[ -]?$")
_MULTIPLE = re.compile(r"(?<![\d.,])(10{0,2}) ?$")
_PUNCTUATION = re.compile("[\u2000-\u206f®©™]")
_LETTERED_SIGN = re.compile(r"\$\W{0,2}[A-Za-z]{1,4}\b|\b[A-Za-z]{1,4}\.? ?\$")
STARTS_WITH_MARK = re.compile(r"[\^*†‡§¶¹²³]|[(\[]\w\w?[)\]] ")


class ScaleStatement(NamedTuple):
    scale: int | None = None
    unit: str = ""
    count_scale: int | None = None
    """That of shares and other counted things, where it names one for them."""
    others: tuple[tuple[frozenset[str], int], ...] = ()
    """The stems of the words for what it excepts or gives another scale, with that scale."""
    rest: str = ""
    """The text without the brackets that state a scale."""
    subject: frozenset[str] = frozenset()
    """The stems of the words for what it is about."""
    listed: tuple[Measure, ...] = ()
    """Those of `(Unit: thousand tonnes, million yen, %)`, which does not say which is whose."""
    if_no_amount: "ScaleStatement | None" = None
    """What it says if its `($1,000)` or `(100 million yuan)` is a scale, which only the table can tell."""

    @property
    def has_scale(self) -> bool:
        return bool(self.scale or self.count_scale)


@lru_cache(maxsize=1 << 10)
def read_statement(text: str, words: Words) -> ScaleStatement:
    text = text if len(text) <= _LONGEST else text[:_LONGEST] + ". X " + text[-_LONGEST:]
    text = _RAISED_POWER.sub(lambda power: with_carets(power[0]), normalised(text).translate(PLAIN_FORMS))
    if not could_state_scale(text, words):
        return ScaleStatement(unit=unit_in(text, words), rest=text)
    if text.endswith("))") and BRACKETS.fullmatch(text) and not could_state_scale(text[: text.rindex("(")], words):
        text = text[1:-1]  # `(of which options (million yen))`
    text = words.prefixed.sub(lambda found: f"'{str(words.scale_prefixes[found[1]])[1:]} {found[2]}", text)
    text = words.suffixed.sub(r"\1 \2", _ELIDED_MILLION.sub(r"\1 '000000", text))
    asides = list(BRACKETS.finditer(text))
    for aside in reversed(asides):
        opening = aside[1].split(",")[0].split()
        is_remark = len(opening) > _LONGEST_ASIDE and not could_state_scale(" ".join(opening[:4]), words)
        if (said := _of_clauses(aside[1], words, "prose" if is_remark else "brackets")).has_scale:
            rest = text[: aside.start()] + text[aside.end() :]
            if _SPELT_PREFIX.fullmatch(aside[1]) and (spelt := _of_clauses(rest, words, "brackets").scale):
                said = said._replace(scale=spelt)  # `miles de pesos (M$)` says what its letter means
            unit = said.unit or unit_in(rest, words) or words.currency_names.get(rest.strip().lower(), "")
            return said._replace(unit=unit, rest=rest.strip(), subject=stems(rest))
    opening = words.scale_word.match(text)
    is_terse = len(text) <= _SHORT or bool(opening and text[opening.end() :].startswith(","))
    is_terse = is_terse or is_unit_note(text, words)
    prose = BRACKETS.sub("", text) if asides else text
    for sentence in reversed(_SENTENCE_END.split(prose)):
        if (said := _of_clauses(sentence, words, "label" if is_terse else "prose")).has_scale:
            subject = _subject(sentence, words)
            is_sentence = len(subject.split()) > _LONGEST_SUBJECT and sentence[-1] in ".!?"
            is_sentence = is_sentence and not subject.rstrip().endswith(",")  # `Выручка за год, тыс. руб.`
            if is_sentence and not words.phrases("statement_cues").search(sentence):
                continue  # `The flood resulted in millions of people moving.`
            if sentence != prose and (unscaled := _unscaled_money(prose, words)):
                return ScaleStatement(None, "", said.scale or said.count_scale, ((unscaled, 1),), text)
            exception = words.phrases("exception_words").search(text)
            return said._replace(rest=text[: exception.start()] if exception else text, subject=stems(subject))
    plain = ScaleStatement(unit=unit_in(text, words), rest=text)
    if not asides or not (measure := _round_amount(asides[-1][1], words)):
        return plain
    rest = (text[: asides[-1].start()] + text[asides[-1].end() :]).strip()
    said = ScaleStatement(measure.scale, measure.unit, rest=rest, subject=stems(rest))
    return said if not rest and any(map(str.isalpha, text)) else plain._replace(if_no_amount=said)


def is_unit_note(text: str, words: Words) -> bool:
    """`Unit: million yen` is said of a whole table, wherever it stands."""
    label, colon, _ = normalised(text)[:_SHORT].partition(":")
    return bool(colon) and words.has("unit_titles", label.lstrip("("))


def _round_amount(text: str, words: Words) -> Measure | None:
    """Read a text that is only a power of ten of a currency: `$1,000`, `USD 100 million` or `10億円`."""
    if not (number := _ROUND.search(text)):
        return None
    before, after = text[: number.start()].strip(), text[number.end() :].strip().removeprefix("'")
    factor = 10 ** number[0].count("0")
    if word := words.scale_word.match(after):
        factor, after = factor * words.factor(word), after[word.end() :].strip()
    unit = before or after
    # Nobody writes a scale as `$100 million` or `EUR 1 million`.
    is_usual = (not before or before.isalpha()) and number[0] != "1" if word else factor in (10**3, 10**6)
    is_alone = not before or after in ("", "s")
    return Measure(words.sign_of(unit), factor) if words.is_currency(unit) and is_usual and is_alone else None


def could_state_scale(text: str, words: Words) -> bool:
    """A quick test that spares most texts the reading."""
    if len(text) > 3 * _LONGEST:  # only its ends are read, which is quicker than this test
        return True
    text = normalised(text)
    if "000" in text or "^" in text or _RAISED_POWER.search(text) or ("$" in text and _LETTERED_SIGN.search(text)):
        return True
    if ("'m" in text or "’m" in text) and _ELIDED_MILLION.search(text):
        return True
    if (plain := text if text.isascii() else _PUNCTUATION.sub(" ", text)).isascii():
        return not words.scale_tokens.isdisjoint(ASCII_WORD.findall(plain.lower()))
    return any(sign.search(text) for sign in (words.scale_word, words.currency, words.prefixed))


def is_only_measure(text: str, words: Words) -> bool:
    """`kg`, `(%)`, `HK$ thousand` or `(in millions, except per share data)`, which name nothing else."""
    if words.is_unit(normalised(text).strip("()[]")):
        return len(text) > 1 or not text.isalpha() or text > "\u2e80"
    if not (said := read_statement(text, words)).has_scale:
        return False
    rest = words.phrases("scale_leads").sub("", words.currency.sub("", words.scale_word.sub("", said.rest)))
    return all(map(words.is_unit, _NAMES.findall(rest)))


def stems(text: str) -> frozenset[str]:
    return frozenset([stem.rstrip("s") for stem in _STEMS.findall(text.lower())])


def _subject(sentence: str, words: Words) -> str:
    """`Revenue` in `Note: Revenue in millions of dollars.`"""
    found = words.scale_word.search(sentence) or _ZEROS.search(sentence)
    before = sentence[: found.start() if found else 0].rpartition(": ")[2]
    return words.phrases("scale_leads").sub("", words.currency.sub("", before))


def _without_fillers(text: str, words: Words) -> str:
    """`store` of `store data`, and `population` of `population in millions`."""
    for filler in (words.scale_word, words.currency, words.phrases("scale_leads"), words.phrases("statement_cues")):
        text = filler.sub("", text)
    return text


def _of_clauses(text: str, words: Words, room: str) -> ScaleStatement:
    """`shares in thousands, dollars in millions, except per share data` has three. `room`: brackets, label or prose."""
    if listed := _listed(text, words):
        money = [one for one in listed if words.is_currency(one.unit)]
        unit, factor = money[0] if len(money) == 1 else ("", 1)
        things = [one.scale for one in listed if one not in money and one.unit != "%"]
        return ScaleStatement(factor, unit, things[0] if len(things) == 1 else None, listed=listed)
    counts, exceptions = words.phrases("count_words"), words.phrases("exception_words")
    scale = count_scale = None
    others: list[tuple[frozenset[str], int]] = []
    waiting: list[str] = []  # clauses whose scale may yet come, as in `dollars and shares in millions`
    is_excepting = False
    for clause in _CLAUSE_END.split(exceptions.sub(r";\g<0>", text)):
        if found := exceptions.search(clause):
            is_excepting, waiting, clause = True, [], clause[found.end() :]
        own = _scale_in(clause, words, "label" if is_excepting and room == "prose" else room)
        if own is None and not is_excepting:
            waiting.append(clause)
            continue
        subjects = [*waiting[-1:], clause] if own else [clause]
        subjects = [one for one in subjects if one.strip() and not words.phrases("price_labels").search(one)]
        counted = [one for one in subjects if counts.search(one)]
        waiting = [] if own else [clause]
        if counted:
            count_scale = own or 1
        # In `USD ($) shares in thousands` the currency is that of the table, and has no scale.
        moneys = (one[found.end() :] for one in subjects if (found := words.currency.search(one)))
        if scale is None and own and (not counted or any(not counts.match(one.lstrip(" ($)")) for one in moneys)):
            scale = own
        elif subjects and not counted:
            others.append((stems(_without_fillers(" ".join(subjects), words)), own or 1))
    if not (scale or (count_scale or 1) > 1):
        return ScaleStatement()
    if scale and not count_scale and (unscaled := _unscaled_money(text, words)):
        return ScaleStatement(None, "", scale, (*others, (unscaled, 1)))
    currency = words.currency.search(text)
    unit = words.sign_of(currency[0]) if currency else _unit_after_scale(text, words) or _unit_before_scale(text, words)
    return ScaleStatement(scale, unit, count_scale, tuple(others))


def _listed(text: str, words: Words) -> tuple[Measure, ...]:
    """Return the measures of a text that is only a list of them, with a scale and two units other than percent."""
    listed, pieces = [], re.split("[,、;]", text.rpartition(":")[2])
    for piece in map(str.strip, pieces) if pieces[1:] else ():
        word = words.scale_word.match(piece)
        if not words.is_unit(unit := piece[word.end() :].strip() if word else piece):
            return ()
        listed.append(Measure(words.sign_of(unit), words.factor(word) if word else 1))
    is_list = len({one.unit for one in listed} - {"%"}) > 1 and any(one.scale > 1 for one in listed)
    return tuple(listed) if is_list else ()


def _unscaled_money(text: str, words: Words) -> frozenset[str]:
    """Return the stems of what is money without the scale, as in `Homes in thousands. Rent in 2031 dollars.`"""
    clauses, leads = _CLAUSE_END.split(text.replace(". ", "; ")), words.phrases("scale_leads")
    money = [clause for clause in clauses if words.currency.search(clause)]
    scaled = [clause for clause in clauses if words.scale_word.search(clause)]
    if len(money) != 1 or len(scaled) != 1 or money == scaled or _ZEROS.search(money[0]):
        return frozenset()
    subjects = [leads.split(clause)[0].strip() if leads.search(clause) else "" for clause in (*money, *scaled)]
    is_excepted = words.has("exception_words", text) or words.has("price_labels", money[0])
    is_general = words.has("statement_cues", subjects[0])  # `Reported in dollars`
    is_apart = subjects[1] and not is_excepted and not is_general and not words.has("money_labels", subjects[1])
    return stems(subjects[0] if is_apart else "")


def _scale_in(clause: str, words: Words, room: str) -> int | None:
    """Neither `$4 million` nor `per million` states one. The more text is around, the more is asked of the phrase."""
    if found := words.scale_word.search(clause):
        factor = words.factor(found)
    elif found := _ZEROS.search(clause):
        factor = 10 ** found[0].count("0")
    elif found := _POWER.search(clause):
        factor = 10 ** int(found[1])
    else:
        return None if room == "prose" else _letter_scale(clause, words)
    before, after = clause[: found.start()], clause[found.end() :].strip(" .:")
    if found[0] > "\u2e80" and words.is_unit_name(found[0] + after):  # `千克` is a kilogram
        return None
    leads = words.phrases("scale_leads")
    if multiple := _MULTIPLE.search(before):  # `in 100 million yuan` and `x € 1 mln`
        opening = words.currency.sub("", before[: multiple.start()]).strip(" :")
        if opening in ("x", "×") or leads.fullmatch(opening):
            factor, before = factor * int(multiple[1]), before[: multiple.start()].lstrip(" x×")
    if (
        room != "prose"
        and not after
        and _ABBREVIATION.fullmatch(before.strip())
        and found[0][0] not in "1x×"
        and found[0] < "\u2e80"
    ):
        is_name = found[0].isupper() or (found[0].istitle() and room != "brackets")  # `NY Millions`
        return None if is_name or words.has("rate_words", before) else factor  # an unlisted currency: `KSh million`
    lead = words.currency.sub("", before).rstrip(" :：").removesuffix(" -")
    if lead.endswith("/") and not after and words.currency.search(before[-5:]):  # `€/000`
        lead = lead[:-1].rstrip()
    is_rate = words.ends_with("rate_words", lead) or lead.endswith("/")
    if is_rate or _NUMBER_BEFORE.search(before) or after.startswith("-"):
        return None
    if room != "brackets" and not before and _starts_name_or_sentence(found[0], clause[found.end() :], words):
        return None
    is_name = room != "brackets" and before.strip().isalpha() and (before + found[0]).istitle()
    if is_name and words.currency.fullmatch(before.strip()) and after.isalpha() and not _is_measure(after, words):
        return None  # `Euro Millions results`
    is_led = words.ends_with("scale_leads", lead) or bool(leads.match(found[0]))
    has_currency = bool(words.currency.search(f"{found[0]} {after[:24]}") or words.currency.search(before[-8:]))
    is_measured = not after or _is_measure(after.split()[0], words)
    if len(found[0]) == 2 and found[0].isupper():  # `MN` and `TN` are states
        is_stated = has_currency
    elif found[0][0] > "\u2e80":  # without spaces, it may be a piece of any word
        is_stated = (is_led or not lead) and is_measured and (room == "brackets" or is_led or bool(after))
        is_stated = is_stated or (is_led and words.currency.match(after) is not None)
    elif found[0][0] == "1" and found.re is _ZEROS:  # `Top 1000`, `1,000 metres` and `$1,000 or more`
        is_coded = (
            has_currency
            and not after
            and (lead.split()[-1:] in (["x"], ["×"]) or (before.strip().isalpha() and not lead))
        )
        is_bracketed = room == "brackets" and not before.strip() and (not after or _is_measure(after, words))
        is_named = " " not in after.removeprefix("of ") or words.is_unit(after)
        is_bracketed = is_bracketed and is_named and not words.has("small_units", after)
        is_stated = (is_led and room != "prose") or is_coded or is_bracketed
    elif room == "prose":
        is_stated = is_led and (not after or has_currency or _is_measure(after, words))
    else:
        is_clear = room == "brackets" or len(found[0]) >= _SHORTEST_ALONE or not found[0].isalpha()
        # Not `Schools in Thousand Oaks`, nor `Our feed is used in thousands of barns:`.
        names_thing = after.startswith("of ") and len(lead.split()) <= _LONGEST_SUBJECT + 1
        is_short = len(after.split()) <= _LONGEST_SUBJECT + (not lead.strip())
        names_thing = names_thing and (is_short or any(len(one) > 2 and words.is_unit(one) for one in after.split()))
        is_whole = not after or room == "brackets" or names_thing
        is_placed = is_led or (not lead.strip() and is_clear)
        is_stated = (
            has_currency or (is_placed and is_whole) or ((is_led or not lead.strip()) and _is_measure(after, words))
        )
    return factor if is_stated else None


def _starts_name_or_sentence(word: str, rest: str, words: Words) -> bool:
    """`Million Dollar Baby`, or `Thousands of users trust us.`"""
    currency = words.currency.match(rest.strip())
    is_name = currency and len(rest.split()) > 1 and f"{word}{rest}".istitle() and not currency[0].endswith("s")
    is_sentence = rest.startswith(" of ") and rest.endswith((".", "!")) and len(rest.split()) > _LONGEST_SUBJECT + 1
    return bool(is_name) or (
        is_sentence and not words.currency.search(rest) and not any(map(words.is_unit, rest.split()[1:3]))
    )


def _is_measure(text: str, words: Words) -> bool:
    last = text.rpartition(" ")[2].removeprefix("d'")
    return bool(last) and (words.is_unit(last) or bool(words.phrases("count_words").search(text)))


def _letter_scale(clause: str, words: Words) -> int | None:
    """`$m`, `EUR m` or `m €`."""
    for found in words.currency.finditer(clause):
        after = clause[found.end() :].strip(" .").removeprefix("in ")
        rest, _, before = clause[: found.start()].strip(" .").removesuffix(" de").rstrip(".").rpartition(" ")
        if factor := words.letter_factor(after, leads_currency=False):
            return factor
        is_length = rest[-1:].isdecimal() or words.ends_with("rate_words", rest)  # `5 m €`, `per m €`
        if not is_length and (factor := words.letter_factor(before, leads_currency=True)):
            return factor
    return None


def _unit_before_scale(text: str, words: Words) -> str:
    """That of `Unit of measure: Tonnes, Millions`."""
    unit, _, scale = text.rpartition(":")[2].strip().partition(", ")
    return unit if words.scale_word.fullmatch(scale) and words.is_unit(unit) else ""


def _unit_after_scale(text: str, words: Words) -> str:
    """That of `in thousands of tonnes`."""
    found = words.scale_word.search(text) or _ZEROS.search(text) or _POWER.search(text)
    clause = _CLAUSE_END.split(_FULL_STOP.sub(";", text[found.end() :]))[0] if found else ""
    following = clause.replace(" d'", " ").split()
    if (rate := "".join(following))[:1] == "/":  # `10^9/L`
        return rate if words.is_unit(rate[1:]) else ""
    following = following[following[:1] == ["of"] :]
    tried = (" ".join(following[start:end]).rstrip(".") for start in (0, 1) for end in range(start + 3, start, -1))
    return next((one for one in tried if "in" not in one.split() and words.is_unit(one)), "")
