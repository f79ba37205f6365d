"""The word lists of the rules, compiled when they are first needed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import prod
from operator import attrgetter

from wrapper.lazy import lazy
from wrapper.model.text import is_found
from wrapper.settings import WORD_LISTS, Settings, single_words
from wrapper.values.cldr import foreign_scales, foreign_unit_names, scales_of, unit_names

_CURRENCY_SIGN = r"(?:(?<![A-Za-z])(?:[A-Z]{3}|[A-Z]{1,2} ?))?\$|(?:\b[A-Z]{2})?[¢₵]|[£-¥֏৳฿៛﷼\u20a0-\u20c0￠￡￥]"
_LETTER = r"(?-i:[A-Za-zÀ-ÖØ-öø-ԯ])"  # Latin, Greek and Cyrillic. Many other scripts put no spaces between words.
ASCII_WORD = re.compile("[a-z]+")
_UNIT_JOINTS = re.compile(r"(?:\^[-−–]?[123]|(?<=m)[23])(?!\d)|[²³⁻¹]+| per |/100 ?|[/·⋅ ]|(?<=[23])\.")
_FLAT_POWER = re.compile(r"(?<=[a-zAJNVW23][ .·⋅])([a-zL]{1,3})(?=[-−–][123]\b)")  # `t ha-1`, but not the year `N-1`
_DIVISOR = re.compile(r"/\(([^()]+)\)")
_METRIC = re.compile(
    "[nµμmkMGT](?:Wh|VA|Hz|Pa|bar|mol|bit|bps|[Bb]yte|Da|Gy|Sv|eV|Eq)|[nµμmk][gmLsWVAJNΩ]|[GTP][JW]|cm"
    "|[pnµμum]F|[nµμum]H|° [CF]"
)
_RATE = re.compile(r"([^\W\d_]{2,8})/([a-zа-я].*)")
_INITIALS = re.compile(r"[A-Z](?:/[A-Z]$| [a-z] )|(?i:min/max|max/min)")
_SI_PREFIX = re.compile("^(?:nano|micro|milli|centi|kilo|mega|giga|tera)-?")
_FACTOR = re.compile(r"\s*\d{1,19}\s*:")
_LONGEST_UNIT, _SHORTEST_FOREIGN, _SHORTEST_STEM = 40, 3, 3
_texts_of = attrgetter(*WORD_LISTS)


class Words:
    def __init__(self, lists: Mapping[str, str], locale: str | None) -> None:
        """`lists` are the texts of the settings, by name. With a `locale`, even an empty one, the CLDR adds to them."""
        self._lists = lists
        self.locale = locale
        self._phrases: dict[str, re.Pattern[str]] = {}

    def phrases(self, setting: str) -> re.Pattern[str]:
        """Finds any of the phrases of a setting, as whole words and in any case."""
        if setting not in self._phrases:
            self._phrases[setting] = any_phrase(self._lists[setting])
        return self._phrases[setting]

    def has(self, setting: str, text: str) -> bool:
        """Tell whether the text holds one of the phrases of a setting."""
        return is_found(self.phrases(setting), text)

    def ends_with(self, setting: str, text: str) -> bool:
        return any(found.end() == len(text) for found in self.phrases(setting).finditer(text, max(0, len(text) - 20)))

    @lazy
    def scales(self) -> dict[str, int]:
        listed = {word.lower(): factor for word, factor in self._factors("scale_words").items()}
        own = ((word.lower(), factor) for word, factor in self._own_scales.items())
        return listed | {word: factor for word, factor in own if word in listed or not _is_letter(word)}

    @lazy
    def scale_letters(self) -> dict[str, int]:
        general = _factors(self._lists["scale_letters"])
        own = {word: factor for word, factor in self._own_scales.items() if _is_letter(word)}
        return general | own | dict(self._factors("scale_letters").items() - general.items())

    def _factors(self, setting: str) -> dict[str, int]:
        """A line such as `1000 in es:` or `1000 in es_CL:` holds only there, and wins if it stands last."""
        lines, locale = self._lists[setting], self.locale or ""
        return _factors(lines.replace(f" in {locale}:", ":").replace(f" in {locale.partition('_')[0]}:", ":"))

    @lazy
    def _own_scales(self) -> Mapping[str, int]:
        return scales_of(self.locale) if self.locale and not self.locale.startswith("en") else {}

    def is_own_scale(self, word: str) -> bool:
        """Tell whether the language shortens a word of scale to these two letters."""
        return len(word) == 2 and word in self._own_scales

    def letter_factor(self, letter: str, *, leads_currency: bool) -> int | None:
        """Return what a letter multiplies by. The `T` of `5 T €` is a thousand, and that of `$5T` a trillion."""
        is_prefix = leads_currency and letter in self.scale_prefixes and letter not in self._own_scales
        return (self.scale_prefixes if is_prefix else self.scale_letters).get(letter)

    @lazy
    def scale_prefixes(self) -> dict[str, int]:
        return self._factors("scale_prefixes")

    @lazy
    def seconds(self) -> dict[str, int]:
        """The length of each unit of time."""
        return _factors(self._lists["time_words"].lower())

    @lazy
    def prefixed(self) -> re.Pattern[str]:
        """`TEUR` or `k€`: the prefix, and the currency."""
        prefixes = "|".join(map(re.escape, self.scale_prefixes)) or "(?!)"
        listed = single_words(self._lists["currencies"])  # `MTL` and `TRM` are initials more often
        codes = "|".join([one for one in listed if one.isalpha() and (len(one) > 2 or not one.isupper())] or ["€"])
        return re.compile(rf"(?<![^\W\d])({prefixes})({codes}|[€£$])(?![^\W\d])")

    @lazy
    def suffixed(self) -> re.Pattern[str]:
        """`SEKm` or `EURbn`: the currency, and the suffix."""
        suffixes = "|".join(map(re.escape, single_words(self._lists["scale_suffixes"]))) or "(?!)"
        return re.compile(rf"\b({'|'.join(self._codes) or '€'})({suffixes})\b")

    @lazy
    def _codes(self) -> list[str]:
        return [one for one in single_words(self._lists["currencies"]) if len(one) == 3 and one.isupper()]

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
        prefixed += [code + suffix for code in self._codes for suffix in single_words(self._lists["scale_suffixes"])]
        phrases = (one.lower() for one in (*self.scales, *self.currency_names, *codes, *prefixed) if one.isascii())
        return frozenset([max(ASCII_WORD.findall(phrase), key=len, default="") for phrase in phrases])

    def sign_of(self, currency: str) -> str:
        """`$` for `dollars`."""
        return self.currency_names.get(currency.lower(), currency)

    def may_stand_for(self, sign: str, currency: str) -> bool:
        """Tell whether a sign such as `$` may mean this currency."""
        lines = (line.partition(":") for line in self._lists["currency_signs"].splitlines())
        return any(own.strip() == sign and currency in single_words(listed) for own, _, listed in lines)

    def is_currency(self, unit: str) -> bool:
        return bool(unit) and self.currency.fullmatch(unit) is not None

    def is_unit(self, text: str) -> bool:
        """Tell whether a text is a known unit or currency, or is made of several as `kg/m²` and `sq mi` are."""
        if not text or len(text) > _LONGEST_UNIT or _INITIALS.match(text):
            return False
        if self._is_known(text):
            return True
        text = _FLAT_POWER.sub(r"\1^", _DIVISOR.sub(r"/\1", text))
        prefix = self.phrases("unit_prefixes").match(text)
        pieces = _UNIT_JOINTS.split(text[prefix.end() :].lstrip(". ") if prefix else text)
        named = list(filter(None, pieces))
        return bool(pieces[0]) and (len(set(named)) == len(named) or "100" in text) and all(map(self._is_known, named))

    def is_metric(self, text: str) -> bool:
        """Tell whether a text is the symbol of a metric unit with a prefix, which is seldom anything else."""
        is_plain = text[:1].islower() or not text.isupper()  # `MW` and `GW` are initials too
        return is_plain and text in self._units and _METRIC.fullmatch(text) is not None

    def is_rate(self, text: str) -> bool:
        """Tell whether a text is any short word per a unit, as `req/s` is, or a currency per anything."""
        priced, slash, thing = text.partition("/")
        if slash and self.is_currency(priced.strip()) and 0 < len(thing) <= _LONGEST_UNIT // 2:
            return not any(map(str.isdecimal, thing))
        return (rate := _RATE.fullmatch(text)) is not None and not _INITIALS.match(text) and self.is_unit(rate[2])

    def is_unit_name(self, text: str) -> bool:
        """Tell whether a text is the whole name of a unit other than one of time, such as `Kilometers`."""
        return any(text.lower() in unit_names(locale) for locale in self._locales)

    def is_inflected_unit(self, word: str) -> bool:
        """Tell whether a word is the name of a unit or a currency with another ending, as `Metern` and `рублях` are."""
        endings = [one for one in single_words(self._lists["unit_endings"]) if word.endswith(one)]
        return any(word.lower().removesuffix(ending) in self._unit_stems for ending in endings)

    @lazy
    def _unit_stems(self) -> set[str]:
        if (locale := self.locale or "en").startswith("en"):
            return set()
        names = (*unit_names(locale), *unit_names(locale, ("duration",)), *self.currency_names)
        return {stem for name in names for stem in (name, name[:-1]) if len(stem) >= _SHORTEST_STEM}

    def _is_known(self, text: str) -> bool:
        if text in self._units or (text := text.removesuffix(".")) in self._units or self.is_currency(text):
            return True
        if _METRIC.fullmatch(text):
            return True
        name = _SI_PREFIX.sub("", text.lower())
        is_prefixed = name != text.lower() and name in self._units
        return is_prefixed or any(self.is_unit_name(one) or self.is_time_unit(one) for one in {text, name})

    def is_foreign_unit(self, text: str) -> bool:
        """On a page that names no language, tell whether a word names a unit in a common one, as `Minuten` does."""
        is_word = self.locale == "" and len(text) > _SHORTEST_FOREIGN and text.isalpha()
        return is_word and text.lower() in foreign_unit_names()

    def is_foreign_scale(self, text: str) -> bool:
        """On a page that names no language, tell whether a word is a scale in a common one, as `mil` is."""
        return self.locale == "" and not _is_letter(word := text.lower().rstrip(".")) and word in foreign_scales()

    def is_time_unit(self, text: str) -> bool:
        return any(text.lower() in unit_names(locale, ("duration",)) for locale in self._locales)

    @lazy
    def _locales(self) -> set[str]:
        return set() if self.locale is None else {"en", self.locale or "en"}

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


def words_of(settings: Settings, locale: str | None = None) -> Words:
    return _words(_texts_of(settings), locale)


@lru_cache(maxsize=64)
def _words(texts: tuple[str, ...], locale: str | None) -> Words:
    lists = dict(zip(WORD_LISTS, texts, strict=True))
    return Words(lists | {"total_titles": f"{lists['total_titles']}\n{lists['total_labels']}"}, locale)


def _is_letter(word: str) -> bool:
    """Tell whether a word of scale is so short that it needs a currency beside it."""
    return len(word) < 3 and word < "\u2e80"


@lru_cache(maxsize=256)
def any_phrase(listed: str) -> re.Pattern[str]:
    """Return a pattern that finds any phrase of a list, as whole words and in any case."""
    return re.compile(_either(filter(None, map(str.strip, re.split(r"[,\n]", listed)))), re.I)


def _meanings(lines: str) -> dict[str, str]:
    """Each line has a meaning, a colon, and the phrases for it."""
    entries = (line.partition(":") for line in lines.splitlines())
    return {one.strip(): meaning.strip() for meaning, _, listed in entries for one in listed.split(",") if one.strip()}


def _factors(lines: str) -> dict[str, int]:
    holding = "\n".join([line for line in lines.splitlines() if _FACTOR.match(line)])
    return {word: int(factor) for word, factor in _meanings(holding).items()}


def _either(phrases: Iterable[str]) -> str:
    """A phrase with `^` is tried only at the start of the text."""
    phrases = sorted(phrases, key=len, reverse=True)
    opening = [phrase[1:] for phrase in phrases if phrase.startswith("^")]
    free = [phrase for phrase in phrases if not phrase.startswith("^")]
    anywhere = f"{_first_look(free)}(?:(?<!{_LETTER})|(?!{_LETTER})){_alternatives(free)}"
    either = f"(?:^{_alternatives(opening)}|{anywhere})" if opening else anywhere
    return f"{either}(?:(?!{_LETTER})|(?<!{_LETTER}))"


def _first_look(phrases: Iterable[str]) -> str:
    """One look at the first character spares most places in a text a trial of every phrase."""
    firsts = "".join(sorted({phrase[:1] or "*" for phrase in phrases}))
    return f"(?=[{re.escape(firsts)}])" if firsts and not {"*", " "} & {*firsts} else ""


def _alternatives(phrases: Iterable[str]) -> str:
    """Those that start alike share their first letter, which is then tried once."""
    groups = defaultdict(list)
    for form in map(_form, phrases):
        start = form[0] if form[:1].isalpha() else ""
        groups[start].append(form[len(start) :])
    shared = [f"{start}(?:{'|'.join(rests)})" for start, rests in groups.items()]
    return f"(?:{'|'.join(shared) or '(?!)'})"


def _form(phrase: str) -> str:
    """`*` is any ending of a word, `...` up to four words, and `$` the end of the text."""
    is_last = len(phrase) > 1 and phrase.endswith("$")
    form = re.escape(phrase[: len(phrase) - is_last]).replace(r"\ \.\.\.", r"(?:\ [^\s-]{1,30}){0,4}")
    return form.replace(r"\*", r"\w{0,20}").replace("\\ ", r"[\s-]") + (r"\W{0,4}$" if is_last else "")
