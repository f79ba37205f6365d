"""Take the secrets out of an address before it is shown or stored: a user and password, and keys in the query."""

import hashlib
import re
from functools import lru_cache
from urllib.parse import unquote_to_bytes

from wrapper.settings import Settings, single_words
from wrapper.sources.addresses import without_credentials

_CREDENTIALS_IN_TEXT = re.compile(r"(?<=://)[^\s/?#]*@")
_CREDENTIALS_WITHOUT_SCHEME = re.compile(r"(?<![\w.%+-])[\w.%+-]++:(?!//|\\|\d+[/?#])\S+@")
_QUERY_VALUE = re.compile(r"([?&][^\s?&=]*=)[^\s&]+")
# An address may stand escaped in the query of another, once or several times.
_NAME = re.compile(r"(?:[?&;#]|%(?:25)*(?:3F|26))((?:[\w.\[\]-]|%5[BDF]|%2[DE]){1,80})(=|%((?:25)*)3D)", re.IGNORECASE)
# In a message, an address may be followed by a colon or a comma, or stand in quotes or brackets.
_END = r"""[\s#&]|\Z|[:,;'")]+(?:\s|\Z)"""
_NOT_IN_NAMES = re.compile(r"%..|[\W_]")
_MASK = re.compile(r"hidden-[0-9a-f]{12}")


def masked(text: str, settings: Settings) -> str:
    """Return an address, or a message that quotes some, with each secret replaced by `hidden-` and a hash of it.

    So addresses that differ only in a secret stay distinct. Masking a text again changes nothing.
    """
    return _masked(text, settings, None)


def masked_link(link: str, settings: Settings, page_address: str) -> str:
    """Mask a link of a page. A name such as `key` mostly names a record there, so it is masked less readily."""
    # The value of such a name counts as a secret only if the page's own address has it too.
    return _masked(link, settings, page_address)


def redacted(text: str) -> str:
    """Return what may be a mistyped address without its password and the values of its query, to quote it."""
    return _QUERY_VALUE.sub(r"\1…", _CREDENTIALS_WITHOUT_SCHEME.sub("", _without_passwords(text)))


def _without_passwords(text: str) -> str:
    return _CREDENTIALS_IN_TEXT.sub("", without_credentials(text)) if "@" in text else text


def _masked(text: str, settings: Settings, page_address: str | None) -> str:
    text = _without_passwords(text)
    pieces, done = list[str](), 0
    for found in _NAME.finditer(text):
        name, start = _NOT_IN_NAMES.sub("", found[1]).lower(), found.end()
        is_sure = _names_pattern(settings.secret_names).fullmatch(name)
        if start <= done or not (is_sure or _names_pattern(settings.possible_secret_names).fullmatch(name)):
            continue
        value = text[start : _end_of_value(found)]
        mask = f"hidden-{hashlib.sha256(_unescaped(value)).hexdigest()[:12]}"
        if value and not _MASK.fullmatch(value) and (is_sure or page_address is None or mask in page_address):
            pieces += text[done:start], mask
            done = start + len(value)
    return "".join([*pieces, text[done:]])


def _end_of_value(name: re.Match[str]) -> int:
    further = ""
    if name[2] != "=":
        further = f"|%{name[3]}2[36]"
    elif name[0][0] == ";":  # a parameter of the path
        further = r"|\?"
    end = re.compile(_END + further).search(name.string, name.end())
    return end.start() if end else len(name.string)


def _unescaped(value: str) -> bytes:
    return unquote_to_bytes(value.encode(errors="backslashreplace"))


@lru_cache(maxsize=8)
def _names_pattern(names: str) -> re.Pattern[str]:
    """Compile a list of parameter names, in which `*` stands for any letters."""
    plain = (re.sub(r"[^\w*]|_", "", name).lower().replace("*", ".*") for name in single_words(names))
    return re.compile("|".join(plain) or "(?!)")
