"""Fetch one page over http(s), within a time and a size."""

import re
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from email.message import Message
from email.utils import mktime_tz, parsedate_tz
from string import punctuation
from threading import TIMEOUT_MAX, Thread
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote, urljoin, urlsplit

from wrapper.errors import SourceError
from wrapper.settings import Settings
from wrapper.sources.addresses import origin_of, require_web, split_credentials
from wrapper.sources.codings import codings_in, decoded

if TYPE_CHECKING:
    from urllib3 import BaseHTTPResponse

    from wrapper.sources.transport import Client

AGENT = "table-wrapper"
RETRY_PAUSES = (1.0, 2.0)
"""Seconds before the second attempt and before the third, for those who ask again."""
LONGEST_PAUSE = 120.0

_HEADERS = {"User-Agent": AGENT, "Accept-Encoding": "gzip, deflate, br, zstd"}
_MOST_REDIRECTS = 20
_LONGEST_TYPE = 500  # parsing its parameters takes quadratic time
_LONE_PERCENT = re.compile("%(?![0-9a-fA-F]{2})")
_PASSING_STATUSES = (408, 429, 500, 502, 503, 504)

Check = Callable[[str], None] | None
"""Raises for an address that a redirect must not lead to."""


class DownloadError(SourceError):
    """A failed request. `status` is None where no whole answer came."""

    def __init__(self, message: str, status: int | None = None, retry_after: str | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = retry_after

    @property
    def may_pass(self) -> bool:
        return self.status in _PASSING_STATUSES or (self.status is None and not is_timeout(self))

    @property
    def seconds_asked(self) -> float:
        """The header holds seconds or a date: https://www.rfc-editor.org/rfc/rfc9110#field.retry-after"""
        text = (self.retry_after or "").strip()
        try:
            return mktime_tz(date) - time.time() if (date := parsedate_tz(text)) else float(int(text))
        except (ValueError, OverflowError):
            return 0


def is_timeout(error: BaseException) -> bool:
    return isinstance(error.__cause__, TimeoutError)


def charset_in(content_type: str) -> str | None:
    header = Message()
    header["Content-Type"] = content_type[:_LONGEST_TYPE]
    try:
        return header.get_content_charset()
    except (TypeError, ValueError):  # a parameter in the form of RFC 2231 that makes no sense
        return None


def download(
    address: str, headers: Mapping[str, str], settings: Settings, check: Check = None
) -> tuple[bytes, str, str | None]:
    """The body, the address after redirects, and the charset that the response names."""
    from wrapper.sources.transport import Client

    require_web(address)
    address, headers = split_credentials(address, headers)
    # A socket's time-out starts anew with every byte, so the whole request is waited for from another thread.
    answer: Future[tuple[bytes, str, str | None]] = Future()

    def fetch() -> None:
        try:
            answer.set_result(_fetch(Client(settings.timeout), address, headers, settings.max_page_bytes, check))
        except Exception as error:
            answer.set_exception(error)

    Thread(target=fetch, daemon=True).start()
    try:
        return answer.result(min(settings.timeout, TIMEOUT_MAX))
    except TimeoutError as error:
        raise DownloadError(f"cannot fetch {address}: timed out after {settings.timeout:g} s") from error
    except ValueError as error:
        raise SourceError(f"cannot fetch {address}: {error}") from error
    except OSError as error:
        raise DownloadError(f"cannot fetch {address}: {error}") from error


def _fetch(
    client: "Client", asked: str, headers: Mapping[str, str], limit: int, check: Check
) -> tuple[bytes, str, str | None]:
    address = _escaped(asked)
    for _ in range(_MOST_REDIRECTS + 1):
        with client.get(address, {**_HEADERS, **headers}) as response:
            if not (location := response.get_redirect_location()):
                _require_success(response, asked)
                names = ("Content-Encoding", "Transfer-Encoding")
                codings = codings_in(response.headers.get(name, "") for name in names)
                content = decoded(client.body(response, limit), codings, asked, limit)
                return content, address, charset_in(response.headers.get("Content-Type", ""))
        # Headers are read as Latin-1, and servers write this one in UTF-8.
        target = urljoin(address, location.encode("latin-1").decode(errors="surrogateescape"))
        require_web(target)
        target, own = split_credentials(target, {})
        target = _escaped(target)
        if check:
            check(target)
        # Any header of the user's may be a secret.
        headers = {**(headers if origin_of(target) == origin_of(address) else {}), **own}
        address = target
    raise DownloadError(f"cannot fetch {asked}: it redirects more than {_MOST_REDIRECTS} times", response.status)


def _require_success(response: "BaseHTTPResponse", asked: str) -> None:
    if not 200 <= response.status < 300:
        message = f"cannot fetch {asked}: the server answered {response.status} {response.reason or ''}"
        raise DownloadError(message.strip(), response.status, response.headers.get("Retry-After"))


def _escaped(address: str) -> str:
    """At one lone percent sign, urllib3 would escape all the escapes again."""
    parts = urlsplit(address)
    path, query = (
        quote(_LONE_PERCENT.sub("%25", text), punctuation, errors="surrogateescape")
        for text in (parts.path, parts.query)
    )
    host = parts.netloc if parts.netloc.startswith("[") else unquote(parts.netloc)
    if set(host) & set("@/?#\\"):
        raise ValueError("its host name is not valid")
    return parts._replace(netloc=host, path=path, query=query).geturl()
