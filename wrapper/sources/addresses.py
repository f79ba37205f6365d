"""Addresses, and the secrets that go with them: a user and password, and headers."""

import re
from base64 import b64encode
from collections.abc import Mapping
from urllib.parse import unquote_to_bytes

from wrapper.errors import OptionError, SourceError

_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)
# A colon with no port after it starts a password, even one that holds a sign that would end the host.
_CREDENTIALS = re.compile(r"\A([a-z][a-z0-9+.-]+://)([^/?#]*|[^/?#:@\[]*:(?!\d+[/?#]).*)@", re.IGNORECASE | re.DOTALL)
_CREDENTIALS_IN_TEXT = re.compile(r"(?<=://)[^\s/?#]*@|(?<![\w.%+-])[\w.%+-]++:(?!//|\\|\d+[/?#])\S+@")
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_HEADER_VALUE = re.compile(r"[\t -~\x80-\xff]*")


def is_address(source: object) -> bool:
    return isinstance(source, str) and _ADDRESS.match(source) is not None


def without_credentials(address: str) -> str:
    """The user's name goes too, since it is often a token."""
    return _CREDENTIALS.sub(r"\1", address)


def redacted(text: str) -> str:
    """For quoting what may be a mistyped address, such as one without its scheme."""
    return _CREDENTIALS_IN_TEXT.sub("", without_credentials(text))


def split_credentials(
    address: str, headers: Mapping[str, str], name: str = "Authorization"
) -> tuple[str, Mapping[str, str]]:
    """Move a user and password from the address into a header, unless one of that name is given."""
    if not (found := _CREDENTIALS.match(address)):
        return address, headers
    address = without_credentials(address)
    if set(found[2]) & set("/?#"):
        raise SourceError(f"cannot fetch {address}: write /, ? and # in its password as %2F, %3F and %23")
    if not found[2] or name.lower() in map(str.lower, headers):
        return address, headers
    user, _, password = found[2].partition(":")
    pair = unquote_to_bytes(f"{user}:{password}".encode(errors="surrogateescape"))
    return address, {**headers, name: f"Basic {b64encode(pair).decode()}"}


def check_headers(headers: Mapping[str, str]) -> None:
    """Before a library quotes a bad one in its error. A bad name is not quoted either: it may be half of a value."""
    for number, (name, value) in enumerate(headers.items(), 1):
        if not _HEADER_NAME.fullmatch(name):
            raise OptionError(f"header {number} has no valid name: it takes letters, digits and hyphens, and no space")
        if not _HEADER_VALUE.fullmatch(str(value)):
            raise OptionError(f"the header {name} holds a line break, a control character or one outside Latin-1")


def require_web(address: str) -> None:
    if address.partition(":")[0].lower() not in ("http", "https"):
        raise SourceError(f"cannot fetch {without_credentials(address)}: only http and https addresses are read")


def origin_of(address: str) -> tuple[str, str | None, int]:
    """With an international host name in its ASCII form: https://www.rfc-editor.org/rfc/rfc6454#section-4"""
    from urllib3.util import parse_url

    try:
        parts = parse_url(address)
    except ValueError:
        return "", address, 0
    return parts.scheme or "", parts.host, parts.port or (443 if parts.scheme == "https" else 80)
