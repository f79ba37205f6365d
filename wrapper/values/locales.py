"""Find a locale's conventions, which Babel takes from the Unicode CLDR."""

from functools import lru_cache

from babel import Locale, UnknownLocaleError

from wrapper.errors import OptionError


def find_locale(name: str) -> Locale:
    """`pt_BR`, `pt-BR` and `pt_BR.UTF-8` are the same."""
    try:
        return Locale.parse(name.replace("-", "_"))
    except (AttributeError, TypeError, ValueError, UnknownLocaleError) as error:
        raise OptionError(f"unknown locale '{name}'; give a language, or one and a country: en, de, pt_BR") from error


@lru_cache(maxsize=64)
def locale_of(language: str) -> str:
    """The locale for a page's language tag, or nothing if none is known."""
    for name in (language, language.replace("_", "-").partition("-")[0]):
        try:
            return str(find_locale(name))
        except OptionError:
            continue
    return ""
