"""What the Unicode CLDR knows of a language's words for scales and units."""

import re
from collections.abc import Iterator
from functools import cache

from wrapper.values.notation import find_locale

COMMON_LANGUAGES = ("de", "fr", "es", "pt", "it", "nl", "sv", "pl", "tr", "ru", "uk", "ar", "th", "id")
"""Those that are tried on a page which names no language. No name means another month in two of them."""
_MEASURED = (
    *("angle", "area", "digital", "electric", "energy", "force", "frequency", "graphics"),
    *("length", "mass", "power", "pressure", "speed", "temperature", "volume"),
)
"""The sorts of unit whose names are seldom anything else."""
_ALSO_PLAIN_WORDS = re.compile(
    r"-(?:light-speed|point|chain|rod|stone|grain|slug|drop|pinch|cup|generic|dot|em|revolution|foodcalorie)"
)


@cache
def scales_of(locale: str) -> dict[str, int]:
    """Return the factor of each word and letter by which a locale shortens numbers: 10¹² for the French `billion`."""
    scales = {}
    for width in ("short", "long"):
        for patterns in find_locale(locale).compact_decimal_formats.get(width, {}).values():
            for magnitude, pattern in patterns.items():
                word = " ".join(re.sub(r"[0'.\u200f]", "", pattern.pattern.partition(";")[0]).split())
                if word and (zeros := pattern.pattern.partition(";")[0].count("0")):
                    scales[word] = int(magnitude) // 10 ** (zeros - 1)
    return scales


def language_of_scale(word: str) -> str:
    """Return the first common language that has a whole word of scale which English lacks, or nothing."""
    if len(word) < 5 or word.removesuffix("s") in scales_of("en"):
        return ""
    return next((one for one in COMMON_LANGUAGES if word in map(str.lower, scales_of(one))), "")


@cache
def foreign_scales() -> frozenset[str]:
    """Return the words of scale in all the common languages, without a final stop."""
    return frozenset(word.lower().rstrip(".") for locale in COMMON_LANGUAGES for word in scales_of(locale))


@cache
def foreign_unit_names() -> frozenset[str]:
    """Return the names of units, those of time too, in all the common languages."""
    return frozenset().union(*(unit_names(locale, (*_MEASURED, "duration")) for locale in COMMON_LANGUAGES))


@cache
def unit_names(locale: str, sorts: tuple[str, ...] = _MEASURED) -> frozenset[str]:
    """Return the names of units in lower case, and their symbols if those are not in Latin letters."""
    names = set()
    for key, own in find_locale(locale).unit_display_names.items():
        if key.partition("-")[0] in sorts and not _ALSO_PLAIN_WORDS.search(key):
            name, symbol = own.get("long", "").lower(), own.get("short", "").lower().rstrip(".")
            forms = (name, name.removesuffix("s"), *_counted(locale, key))
            names |= {one for one in forms if len(one) > 3 or not one.isascii()}
            names |= {symbol} if symbol[:1] > "\u036f" else set()
    return frozenset(names - {"日", "月", "일", "월"})  # in brackets, those are weekdays


def _counted(locale: str, key: str) -> Iterator[str]:
    """Yield the forms that a unit's name takes after a number: `minuta`, `minuty`, `minut`."""
    from babel.units import format_unit

    for count in (1, 2, 5):
        yield format_unit(count, key, "long", "0", locale).replace(str(count), "").strip().lower()
