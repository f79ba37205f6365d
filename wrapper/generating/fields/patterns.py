"""Patterns that take a value out of a longer text, by what stands around it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from wrapper.generating.expressions import escaped
from wrapper.language import RuleSet
from wrapper.model.fields import letters
from wrapper.page.fields.labels import LATER_LABEL

AMOUNT, DATE, NUMBER, DIGITS = "an_amount", "a_date", "a_number", "with_digits"
"""The defines for common sorts of value."""

_LONGEST_TEXT = 5000
_LONGEST_CONTEXT = 30
_ACROSS_ELEMENTS = 2.5
_BEFORE_NUMBER = 1.5
_QUOTES = re.compile("[\"'`´‘-‟′″«»‹›\\s\u00ad\u200b]+")
_DASHES = re.compile("[‐-―−]")
_NUMBER = re.compile(r"(\d(?:[\d.,]*\d)?)")
_LAST_WORD, _LAST_SIGNS = re.compile(r"\w+\W*$"), re.compile(r"\W+$")
_FIRST_WORD, _FIRST_SIGNS = re.compile(r"^\W*\w+"), re.compile(r"^\s*[^\w\s]|^\n")
_IN_NUMBER = re.compile(r"(?<=\d)(?=[.,]?\d)|(?<=\d[.,])(?=\d)")
_WORDS = re.compile(r"[^\W\d]{2,}")
_FIRST_LINE = "^(.+)"
_DIGIT_FIRST = r"(?=\W*\d)"
_DIVIDERS = "·•|\n"


def as_typed(text: str) -> str:
    """Return the text without what people type as they please: case, spacing, quotes and the sort of a dash."""
    plain = _QUOTES.sub("", unicodedata.normalize("NFKC", _QUOTES.sub("", text)).casefold())
    return _DASHES.sub("-", plain).replace("⁄", "/").replace("^", "").strip(":")


def is_figure(value: str) -> bool:
    """Tell whether digits are at least half of the value, as in `1999` and `120 min` but not in `Apollo 13`."""
    return 2 * sum(map(str.isdigit, own := letters(value))) >= len(own) > 0


def patterns_for(
    value: str, text: str, others: Sequence[str], *, is_element: bool
) -> Iterator[tuple[float, re.Pattern[str]]]:
    """Yield patterns that may find the value in this text, each with its cost.

    No pattern relies on the text of the `others`, which are the other fields' values. If the value `is_element`, a
    whole element, its edges are surer than those of a pattern without words.
    """
    if len(text) > _LONGEST_TEXT or not (span := _span(value, text)):
        return
    before, own, after = text[: span[0]], text[span[0] : span[1]], text[span[1] :]
    data = {word for other in others for word in _WORDS.findall(other.casefold())}
    signs = [escaped(other) for other in others if not letters(other).isalnum()]
    for cost, source in _pattern_sources(before, own, after, is_alone=not any(one in text for one in others)):
        words = _WORDS.findall(re.sub(r"\\[a-zA-Z]", " ", source).casefold())
        if data.isdisjoint(words) and not any(one in source for one in signs):
            cost += _ACROSS_ELEMENTS * (is_element and not words and source.replace(_DIGIT_FIRST, "") != _FIRST_LINE)
            yield cost, re.compile(source)
            if _DIGIT_FIRST in source:  # other records may show that words belong there too
                yield cost + 0.1, re.compile(source.replace(_DIGIT_FIRST, ""))


def _pattern_sources(before: str, own: str, after: str, *, is_alone: bool) -> Iterator[tuple[float, str]]:
    """Yield the cost and the source of each pattern for `own`. `is_alone` says that no other field is in its text."""
    if not before + after:
        if _NUMBER.search(own) and not _NUMBER.fullmatch(own):
            yield 1.5 + _context_cost(own), f"^{_generalised(own)}$"
        return
    # Where no word leads up to a number, only its digits tell it from a neighbour that has moved into its place.
    digit = _DIGIT_FIRST if is_figure(own) and letters(own)[0].isdigit() else ""
    if not before and LATER_LABEL.match(after.lstrip()):  # the next label is another field's, and may be missing
        divider = after[: after.index(after.lstrip()[0]) + 1]
        yield 0.6, f"^(.+?)(?:{_generalised(divider)}|$)"
        return
    for divider in (one for one in _DIVIDERS if one in before + after and one not in own):
        left, right = before.split(divider), after.split(divider)
        if not left[-1].strip() and not right[0].strip() and len(left + right) > 3 and (before or not is_alone):
            # With a piece missing, any other could be in this one's place. So all must be there.
            sign = _generalised(divider)
            piece = f"[^{sign}]+"
            if len(left + right) < 9:
                pieces = [piece] * (len(left) - 1) + [f"{digit}({piece})"] + [piece] * (len(right) - 1)
                yield 1.8 + 1.5 * (divider == "\n"), f"^{sign.join(pieces)}$"
                if divider != "\n":  # unless the examples show that the last ones come and go
                    yield 3.2, f"^{sign.join(pieces[: len(left)])}"
            if divider != "\n":
                return
    flags = "(?s)" * ("\n" in own)
    for left_cost, start in _left_contexts(before):
        opening = flags + start + ("" if _WORDS.search(start) else digit)
        for right_cost, end in _right_contexts(after, may_end=is_alone or bool(before)):
            yield 1.5 + left_cost + right_cost + ("\n" in before), opening + (f"(.+?){end}" if end else "(.+)")
    if _NUMBER.fullmatch(own.removesuffix("%")):  # it ends by itself, so what follows it is enough
        number = r"([<>~]?\d[\d.,/–-]*%)" if own.endswith("%") else r"(\d[\d.,/–-]*)"
        if not after:
            yield 2.0, f"{number}$"
        if word := _FIRST_WORD.search(after[:_LONGEST_CONTEXT]):
            is_number = not any(map(str.isalpha, word[0]))  # it may be the start of any next text
            yield 1.4 + _context_cost(word[0]) + _BEFORE_NUMBER * is_number, number + _generalised(word[0])
    elif len(_NUMBER.findall(own)) > 1 and sum(map(str.isalpha, own)) < 12:  # such as a telephone number
        yield 1.6 + _context_cost(own), _generalised(own)


@lru_cache(maxsize=256)
def _span(value: str, text: str) -> tuple[int, int] | None:
    """Return where the value stands in the text, with its signs if it has them there, and never inside a word."""
    for form in (as_typed, letters):
        own = [form(sign) if form is as_typed or sign.isalnum() else "" for sign in text]
        own = [sign if sign == ":" and form is as_typed else one for sign, one in zip(text, own, strict=True)]
        places = [at for at, one in enumerate(own) for _ in one]
        for found in re.finditer(re.escape(form(value) or value), "".join(own)):
            start, end = places[found.start()], places[found.end() - 1] + 1
            if not _is_joined(text, start) and not _is_joined(text, end):
                return start, end
    return None


def _is_joined(text: str, at: int) -> bool:
    """Tell whether a cut here would part a word or a number. Some scripts put no spaces between words."""
    pair = text[max(0, at - 1) : at + 1]
    is_word = pair in ("m²", "m³") or (len(pair) == 2 and pair.isalpha() and max(pair) < "\u0e00")
    return bool(_IN_NUMBER.match(text, at)) or is_word


def _left_contexts(before: str) -> Iterator[tuple[float, str]]:
    if not before:
        yield 0, "^"
        return
    if len(before) < _LONGEST_CONTEXT:
        yield _context_cost(before), "^" + _generalised(before)
    if (word := _LAST_WORD.search(before[-_LONGEST_CONTEXT:])) and word[0] != before:
        yield 0.5 + _context_cost(word[0]), _generalised(word[0])
    if (signs := _LAST_SIGNS.search(before[-_LONGEST_CONTEXT:])) and signs[0].strip(" "):
        yield 0.5, _generalised(signs[0])
        yield 0.6, "^(?s:.*)" + _generalised(signs[0])


def _right_contexts(after: str, *, may_end: bool) -> Iterator[tuple[float, str]]:
    """Yield the cost and the pattern of each way to end the value.

    Unless the text `may_end` after the value, the sign that follows it is required: without it, the start of the text
    is another field.
    """
    if not after or after[0] == "\n":
        yield 0.3 * bool(after), ""
        return
    if len(after) < _LONGEST_CONTEXT:
        yield _context_cost(after) + 0.4 * max(0, len(_WORDS.findall(after)) - 1), _generalised(after) + "$"
    if (word := _FIRST_WORD.search(after[:_LONGEST_CONTEXT])) and word[0] != after:
        yield 0.5 + _context_cost(word[0]), _generalised(word[0])
    if signs := _FIRST_SIGNS.search(after):
        yield 0.4, f"(?:{_generalised(signs[0])}|$)" if may_end else _generalised(signs[0])


def _context_cost(text: str) -> float:
    """Return the cost of relying on a text to stay. Words with capitals and no colon may be this page's own."""
    words = _WORDS.findall(text)
    return sum(0.8 if word[0].isupper() and ":" not in text else 0.15 for word in words)


def _generalised(text: str) -> str:
    """Return a pattern for the text with any numbers in the place of its own, and with or without a plural `s`."""
    pieces = _NUMBER.split(text)
    plain = ("".join(r"\n" if sign == "\n" else escaped(sign) for sign in piece) for piece in pieces[::2])
    return re.sub(r"(?<=[^\W\d]{2}[^\Wsiu\d])s\b", "s?", r"[\d.,]*\d".join(plain))


def named_patterns(rules: RuleSet) -> dict[str, re.Pattern[str]]:
    """Return the base rules' defines for common sorts of value, unless a file has given a name to something else."""
    defines = {name: rules.defines[name] for name in (AMOUNT, DATE, NUMBER, DIGITS)}
    return {name: one.constant for name, one in defines.items() if one.type == "pattern" and not one.scope}
