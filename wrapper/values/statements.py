"""What a sentence, a note or a label says of the scale and the unit of numbers."""

import re
from typing import NamedTuple

from wrapper.values.notation import PLAIN_FORMS
from wrapper.values.words import Words

_LONGEST = 600
_SHORT = 60
_BRACKETS = re.compile(r"[(\[]((?:[^()\[\]]|\([^()]*\))*)[)\]]")
_SENTENCE_END = re.compile(r"(?<=[^\W\d]{4}[.!?]) +(?=[A-Z])|。")
_CLAUSE_END = re.compile(r",(?!\d)|[;、；]| and | und | et | y ")
_ZEROS = re.compile(r"(?<![\d.,])(?:[x×] ?)?(?:'|1[,. ']?|(?<!\S)|(?<=[^\w\s]))(000(?:[,. ']?000)*)'?s?(?![\d\w])")
_POWER = re.compile(r"(?<![\d.,])(?:[x×] ?)?10\^([369])(?!\d)")
_LETTERS = re.compile(r"[A-Za-z]+")
_STEMS = re.compile(r"([^\W\d]{4,6})\w*")
_NUMBER_BEFORE = re.compile(r"\d[ -]?$")
_LAST_WORDS = re.compile(r"(?:, | in |/ |: ?)([^,]{1,16})$")


class Statement(NamedTuple):
    scale: int | None = None
    unit: str = ""
    count_scale: int | None = None
    """That of shares and other counted things, where it names one for them."""
    others: tuple[tuple[frozenset[str], int], ...] = ()
    """The stems of the words for what it excepts or gives another scale, with that scale."""
    rest: str = ""
    """The text without the brackets that state a scale."""

    @property
    def has_scale(self) -> bool:
        return bool(self.scale or self.count_scale)


def read_statement(text: str, words: Words) -> Statement:
    text = (text if len(text) <= _LONGEST else text[:_LONGEST] + ". X " + text[-_LONGEST:]).translate(PLAIN_FORMS)
    asides = list(_BRACKETS.finditer(text))
    for aside in reversed(asides):
        if (said := _of_clauses(aside[1], words, is_terse=True)).has_scale:
            rest = text[: aside.start()] + text[aside.end() :]
            return said._replace(unit=said.unit or _unit_in(rest, words), rest=rest.strip())
    for sentence in reversed(_SENTENCE_END.split(_BRACKETS.sub("", text) if asides else text)):
        if (said := _of_clauses(sentence, words, is_terse=len(text) <= _SHORT)).has_scale:
            exception = words.phrases("exception_words").search(text)
            return said._replace(rest=text[: exception.start()] if exception else text)
    return Statement(unit=_unit_in(text, words), rest=text)


def could_state_scale(text: str, words: Words) -> bool:
    """A quick test that spares most texts the reading."""
    return bool("000" in text or "^" in text or words.scale_word.search(text) or words.currency.search(text))


def stems(text: str) -> frozenset[str]:
    return frozenset([stem.rstrip("s") for stem in _STEMS.findall(text.lower())])


def _of_clauses(text: str, words: Words, *, is_terse: bool) -> Statement:
    """`shares in thousands, dollars in millions, except per share data` has three."""
    counts, exceptions = words.phrases("count_words"), words.phrases("exception_words")
    scale = count_scale = None
    others: list[tuple[frozenset[str], int]] = []
    waiting: list[str] = []  # clauses whose scale may yet come, as in `dollars and shares in millions`
    is_excepting = False
    for clause in _CLAUSE_END.split(exceptions.sub(r";\g<0>", text)):
        if found := exceptions.search(clause):
            is_excepting, waiting, clause = True, [], clause[found.end() :]
        own = _scale_in(clause, words, is_terse=is_terse or is_excepting)
        if own is None and not is_excepting:
            waiting.append(clause)
            continue
        subjects = [*waiting[-1:], clause] if own else [clause]
        subjects = [one for one in subjects if one.strip() and not words.phrases("price_labels").search(one)]
        counted = [one for one in subjects if counts.search(one)]
        waiting = [] if own else [clause]
        if counted:
            count_scale = own or 1
        if scale is None and own and (not counted or any(map(words.currency.search, subjects))):
            scale = own
        elif subjects and not counted:
            others.append((stems(words.scale_word.sub("", " ".join(subjects))), own or 1))
    if not (scale or (count_scale or 1) > 1):
        return Statement()
    currency = words.currency.search(text) or words.currency.search(_LETTERS.sub(lambda one: one[0][1:], text))
    unit = words.sign_of(currency[0]) if currency else _unit_after_scale(text, words)
    return Statement(scale, unit, count_scale, tuple(others))


def _scale_in(clause: str, words: Words, *, is_terse: bool) -> int | None:
    """In running text only `in millions` and its like count, and neither `$4 million` nor `per million` ever does."""
    factor = 1
    if found := words.scale_word.search(clause):
        factor = words.scales.get(found[1].lower(), 1)
    elif found := _ZEROS.search(clause):
        factor = 10 ** found[1].count("0")
    elif found := _POWER.search(clause):
        factor = 10 ** int(found[1])
    else:
        return _letter_scale(clause, words) if is_terse else None
    before, after = clause[: found.start()], clause[found.end() :].strip(" .:")
    lead = words.currency.sub("", before).rstrip()
    if _NUMBER_BEFORE.search(before) or _ends_with(lead, words.phrases("rate_words")) or lead.endswith("/"):
        return None
    is_led = _ends_with(lead, words.phrases("scale_leads"))
    has_currency = bool(words.currency.search(after[:24]) or lead != before.rstrip())
    if found[0].startswith("1") and found.re is _ZEROS:  # `Top 1000` and `$1,000 or more` state nothing
        return factor if is_led or (not before.strip() and (not after or _is_measure(after, words))) else None
    if is_led and (not after or has_currency or is_terse or words.phrases("count_words").search(after)):
        return factor
    is_alone = not lead.strip(" :") or lead.endswith(":")
    return factor if is_terse and (has_currency or is_alone or _is_measure(after, words)) else None


def _is_measure(text: str, words: Words) -> bool:
    last = text.rpartition(" ")[2]
    return bool(last) and (words.is_unit(last) or bool(words.phrases("count_words").search(text)))


def _letter_scale(clause: str, words: Words) -> int | None:
    """`$m`, `€ bn`, `M€` or `TEUR`."""
    for word in (*clause.split(), "".join(clause.split()[-2:])):
        for letters, factor in words.scale_letters.items():
            rest = word.removesuffix(letters) if word.endswith(letters) else word.removeprefix(letters)
            if rest != word and not words.is_currency(word) and words.is_currency(rest) and not rest.islower():
                return factor
    return None


def _ends_with(text: str, phrases: re.Pattern[str]) -> bool:
    return any(found.end() == len(text) for found in phrases.finditer(text, max(0, len(text) - 20)))


def _unit_after_scale(text: str, words: Words) -> str:
    """That of `in thousands of tonnes`."""
    found = words.scale_word.search(text) or _ZEROS.search(text) or _POWER.search(text)
    following = _CLAUSE_END.split(text[found.end() :])[0].split()[:2] if found else []
    return next((word.rstrip(".") for word in reversed(following) if word != "in" and words.is_unit(word)), "")


def _unit_in(text: str, words: Words) -> str:
    """That of `Weight (kg)`, `Area, km²`, `Price in €` or `Change %`."""
    last = _LAST_WORDS.search(text)
    for piece in (*reversed(_BRACKETS.findall(text)), last[1] if last else ""):
        piece = piece.strip()
        lead = words.phrases("scale_leads").match(piece)
        piece = piece[lead.end() :].lstrip(" :：") or piece if lead else piece
        if piece not in ("s", "h", "a") and words.is_unit(piece):  # `Author(s)`, and the marks of footnotes
            return "%" if words.phrases("percent_labels").search(piece) else words.sign_of(piece)
    ending = text.rpartition(" ")[2]
    return (
        ending
        if len(text) <= _SHORT and not ending.islower() and not ending.istitle() and words.is_currency(ending)
        else ""
    )
