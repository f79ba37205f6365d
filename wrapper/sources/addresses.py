"""Take an address apart, and check what is sent with it. A malformed address raises ValueError."""

import re
from base64 import b64encode
from collections.abc import Mapping
from string import punctuation
from urllib.parse import SplitResult, quote, unquote, unquote_to_bytes, urlsplit, urlunsplit

from wrapper.errors import OptionError

Origin = tuple[str, str, int]

_LONE_PERCENT = re.compile("%(?![0-9a-fA-F]{2})")
_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)
# A colon with no port after it starts a password, even one that holds a sign that would end the host.
_CREDENTIALS = re.compile(r"\A([a-z][a-z0-9+.-]+://)([^/?#]*|[^/?#:@\[]*:(?!\d+[/?#]).*)@", re.IGNORECASE | re.DOTALL)
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_HEADER_VALUE = re.compile(r"[\t -~\x80-\xff]*")


def is_address(source: object) -> bool:
    return isinstance(source, str) and _ADDRESS.match(source) is not None


def without_credentials(address: str) -> str:
    """Return the address without its password and its user's name, which is often a token."""
    return _CREDENTIALS.sub(r"\1", address)


def split_credentials(address: str, headers: Mapping[str, str]) -> tuple[str, Mapping[str, str]]:
    """Move a user and password from the address into a header, unless an `Authorization` header is given."""
    if not (found := _CREDENTIALS.match(address)):
        return address, headers
    address = without_credentials(address)
    if set(found[2]) & set("/?#"):
        raise ValueError("write /, ? and # in its password as %2F, %3F and %23")
    if not found[2] or "authorization" in map(str.lower, headers):
        return address, headers
    user, _, password = found[2].partition(":")
    pair = unquote_to_bytes(f"{user}:{password}".encode(errors="surrogateescape"))
    return address, {**headers, "Authorization": f"Basic {b64encode(pair).decode()}"}


def check_headers(headers: Mapping[str, str]) -> None:
    """Raise for an invalid header, before a library can quote it in an error."""
    # A bad name is not quoted here either: it may be half of a secret value.
    for number, (name, value) in enumerate(headers.items(), 1):
        if not _HEADER_NAME.fullmatch(name):
            raise OptionError(f"header {number} has no valid name: it takes letters, digits and hyphens, and no space")
        if not _HEADER_VALUE.fullmatch(str(value)):
            raise OptionError(f"the header {name} holds a line break, a control character or one outside Latin-1")


def require_web(address: str) -> None:
    if address.partition(":")[0].lower() not in ("http", "https"):
        raise ValueError("only http and https addresses are read")


def in_ascii(address: str) -> str:
    """Return an address as it is sent: the host in IDNA, the rest escaped. Raises ValueError if it is malformed."""
    parts = urlsplit(address)
    scheme, host, _ = _origin(parts)
    path, query = (
        quote(_LONE_PERCENT.sub("%25", text), punctuation, errors="surrogateescape")
        for text in (parts.path, parts.query)
    )
    port = "" if parts.port is None else f":{parts.port}"
    return urlunsplit((scheme, (f"[{host}]" if ":" in host else host) + port, path, query, parts.fragment))


def origin_of(address: str) -> Origin:
    """Return the scheme, the host in ASCII and the port: https://www.rfc-editor.org/rfc/rfc6454#section-4"""
    try:
        return _origin(urlsplit(address))
    except ValueError:
        return "", address, 0


def _origin(parts: SplitResult) -> Origin:
    host = parts.hostname or ""
    if not host:
        raise ValueError("it names no host")
    if "[" not in parts.netloc:
        host = unquote(host).lower()
        if not host.isascii():
            import idna

            host = idna.encode(host, uts46=True).decode()
        # A browser ends the host at a backslash.
        if "\\" in parts.netloc or set(host) & set("@/?#\\:%[]"):
            raise ValueError("its host name is not valid")
    try:
        return parts.scheme, host, parts.port or (443 if parts.scheme == "https" else 80)
    except ValueError:
        raise ValueError("its port is not valid") from None
