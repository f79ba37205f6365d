"""The word lists of the rules, compiled when they are first needed."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import prod
from operator import attrgetter

from wrapper.lazy import lazy
from wrapper.model.text import is_found
from wrapper.settings import WORD_LISTS, Settings, single_words

_CURRENCY_SIGN = r"(?:(?<![A-Za-z])(?:[A-Z]{3}|[A-Z]{1,2} ?))?\$|[¢-¥֏฿\u20a0-\u20c0￠￡￥]"
_LETTER = r"(?-i:[A-Za-zÀ-ÖØ-öø-ԯ])"  # Latin, Greek and Cyrillic. Many other scripts put no spaces between words.
ASCII_WORD = re.compile("[a-z]+")
_UNIT_JOINTS = re.compile(r"(?:\^-?|(?<=m))[123](?!\d)|[²³⁻¹]+|[/·]| per ")
_texts_of = attrgetter(*WORD_LISTS)


class Words:
    def __init__(self, lists: Mapping[str, str]) -> None:
        """`lists` are the texts of the settings, by name."""
        self._lists = lists
        self._phrases: dict[str, re.Pattern[str]] = {}

    def phrases(self, setting: str) -> re.Pattern[str]:
        """Finds any of the phrases of a setting, as whole words and in any case."""
        if setting not in self._phrases:
            listed = re.split(r"[,\n]", self._lists[setting])
            self._phrases[setting] = re.compile(_either(filter(None, map(str.strip, listed))), re.I)
        return self._phrases[setting]

    def has(self, setting: str, text: str) -> bool:
        """Tell whether the text holds one of the phrases of a setting."""
        return is_found(self.phrases(setting), text)

    @lazy
    def scales(self) -> dict[str, int]:
        return _factors(self._lists["scale_words"].lower())

    @lazy
    def scale_letters(self) -> dict[str, int]:
        return _factors(self._lists["scale_letters"])

    @lazy
    def scale_prefixes(self) -> dict[str, int]:
        return _factors(self._lists["scale_prefixes"])

    @lazy
    def prefixed(self) -> re.Pattern[str]:
        """`TEUR` or `k€`: the prefix, and the currency."""
        prefixes = "|".join(map(re.escape, self.scale_prefixes)) or "(?!)"
        codes = "|".join([re.escape(one) for one in single_words(self._lists["currencies"]) if one.isalpha()] or ["€"])
        return re.compile(rf"(?<![^\W\d])({prefixes})({codes}|[€£$])(?![^\W\d])")

    @lazy
    def scale_word(self) -> re.Pattern[str]:
        """One, or two that multiply as in `thousand millions`."""
        either = _either(self.scales)
        return re.compile(rf"({either})(?: (?:of |de )?({either}))?\.?", re.I)

    def factor(self, found: re.Match[str]) -> int:
        """Of a match of `scale_word`."""
        return prod(self.scales.get(re.sub(r"[\s-]", " ", word.lower()), 1) for word in found.groups() if word)

    @lazy
    def currency_names(self) -> dict[str, str]:
        return {name.lower(): sign for name, sign in _meanings(self._lists["currency_names"]).items()}

    @lazy
    def currency(self) -> re.Pattern[str]:
        signs = _either(single_words(self._lists["currencies"]))
        return re.compile(f"{_CURRENCY_SIGN}|{signs}|(?i:{_either(self.currency_names)})")

    @lazy
    def scale_tokens(self) -> frozenset[str]:
        """An ASCII text that has none of these words, and no `$`, has no word of scale and no currency."""
        codes = single_words(self._lists["currencies"])
        prefixed = [prefix + code for prefix in self.scale_prefixes for code in codes]
        return frozenset(ASCII_WORD.findall(" ".join([*self.scales, *self.currency_names, *codes, *prefixed]).lower()))

    def sign_of(self, currency: str) -> str:
        """`$` for `dollars`."""
        return self.currency_names.get(currency.lower(), currency)

    def is_currency(self, unit: str) -> bool:
        return bool(unit) and self.currency.fullmatch(unit) is not None

    def is_unit(self, text: str) -> bool:
        """One of the listed units or currencies, or several of them as in `kg/m²`."""
        pieces = [piece.strip().removesuffix(".") for piece in _UNIT_JOINTS.split(text)]
        known = (piece in self._units or self.is_currency(piece) for piece in pieces if piece)
        return bool(pieces[0]) and all(known)

    @lazy
    def _units(self) -> frozenset[str]:
        listed = single_words(self._lists["units"])
        return frozenset([*listed, *(unit.capitalize() for unit in listed if len(unit) > 2)])


class Searches(dict[tuple[str, str], bool]):
    """Whether a text has a phrase of a setting, by both. Every cell asks about its label and its title."""

    def __init__(self, words: Words) -> None:
        self._words = words

    def __missing__(self, key: tuple[str, str]) -> bool:
        return self.setdefault(key, self._words.has(*key))


def words_of(settings: Settings) -> Words:
    return _words(_texts_of(settings))


@lru_cache(maxsize=8)
def _words(texts: tuple[str, ...]) -> Words:
    return Words(dict(zip(WORD_LISTS, texts, strict=True)))


def _meanings(lines: str) -> dict[str, str]:
    """Each line has a meaning, a colon, and the phrases for it."""
    entries = (line.partition(":") for line in lines.splitlines())
    return {one.strip(): meaning.strip() for meaning, _, listed in entries for one in listed.split(",") if one.strip()}


def _factors(lines: str) -> dict[str, int]:
    return {word: int(factor) for word, factor in _meanings(lines).items() if factor.isdecimal() and len(factor) < 20}


def _either(phrases: Iterable[str]) -> str:
    forms = [_form(phrase) for phrase in sorted(phrases, key=len, reverse=True)]
    return f"(?:(?<!{_LETTER})|(?!{_LETTER}))(?:{'|'.join(forms) or '(?!)'})(?:(?!{_LETTER})|(?<!{_LETTER}))"


def _form(phrase: str) -> str:
    """`*` is any ending of a word, `...` up to four words, and `^` and `$` the ends of the text."""
    inner = phrase.removeprefix("^")
    is_last = len(inner) > 1 and inner.endswith("$")
    form = re.escape(inner[: len(inner) - is_last]).replace(r"\ \.\.\.", r"(?:\ [^\s-]{1,30}){0,4}")
    form = form.replace(r"\*", r"\w{0,20}").replace("\\ ", r"[\s-]")
    return ("^" if inner != phrase else "") + form + (r"\W{0,4}$" if is_last else "")
