"""Fetch one page over http(s), within a time and a size."""

import io
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from email.utils import mktime_tz, parsedate_tz
from http.client import HTTPException, HTTPMessage, HTTPResponse
from string import punctuation
from threading import TIMEOUT_MAX, Thread
from typing import IO
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from wrapper.errors import SourceError, page_too_large
from wrapper.settings import Settings

AGENT = "table-wrapper"
RETRY_PAUSES = (1.0, 2.0)
"""Seconds before the second attempt and before the third, for those who ask again."""
LONGEST_PAUSE = 120.0

_HEADERS = {"User-agent": AGENT, "Accept-encoding": "gzip"}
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
    """urllib wraps a time-out that comes while it connects."""
    return isinstance(getattr(error.__cause__, "reason", error.__cause__), TimeoutError)


class _WebRedirects(HTTPRedirectHandler):
    def __init__(self, check: Check) -> None:
        self._check = check

    def redirect_request(
        self, req: Request, fp: IO[bytes], code: int, msg: str, headers: HTTPMessage, newurl: str
    ) -> Request | None:
        require_web(newurl)
        if self._check:
            self._check(newurl)
        request = super().redirect_request(req, fp, code, msg, headers, newurl)
        if request and origin_of(newurl) != origin_of(req.full_url):
            request.headers = dict(_HEADERS)  # any header of the user's may be a secret
        return request


def download(
    address: str, headers: Mapping[str, str], settings: Settings, check: Check = None
) -> tuple[bytes, str, str | None]:
    """The body, the address after redirects, and the charset that the response names."""
    # A socket's time-out starts anew with every byte, so the whole request is waited for from another thread.
    answer: Future[tuple[bytes, str, str | None]] = Future()

    def fetch() -> None:
        try:
            answer.set_result(_fetch(address, headers, settings, check))
        except Exception as error:
            answer.set_exception(error)

    Thread(target=fetch, daemon=True).start()
    try:
        return answer.result(min(settings.timeout, TIMEOUT_MAX))
    except TimeoutError as error:
        raise DownloadError(f"cannot fetch {address}: timed out after {settings.timeout:g} s") from error


def _fetch(address: str, headers: Mapping[str, str], settings: Settings, check: Check) -> tuple[bytes, str, str | None]:
    deadline = time.monotonic() + settings.timeout
    try:
        require_web(address)
        parts = urlsplit(address)
        escaped = parts._replace(path=quote(parts.path, punctuation), query=quote(parts.query, punctuation))
        request = Request(escaped.geturl(), headers={**_HEADERS, **headers})
        with build_opener(_WebRedirects(check)).open(request, timeout=settings.timeout) as response:
            return _body(response, deadline, settings), response.url, response.headers.get_content_charset()
    except HTTPError as error:
        error.close()
        message = f"cannot fetch {address}: the server answered {error.code} {str(error.reason).partition(chr(10))[0]}"
        raise DownloadError(message, error.code, error.headers.get("Retry-After")) from error
    except (OSError, HTTPException) as error:
        raise DownloadError(f"cannot fetch {address}: {getattr(error, 'reason', error)}") from error
    except ValueError as error:
        raise SourceError(f"cannot fetch {address}: {error}") from error


def origin_of(address: str) -> tuple[str, str | None, int]:
    """https://www.rfc-editor.org/rfc/rfc6454#section-4"""
    try:
        parts = urlsplit(address)
        return parts.scheme, parts.hostname, parts.port or (443 if parts.scheme == "https" else 80)
    except ValueError:
        return "", address, 0


def require_web(address: str) -> None:
    if address.partition(":")[0].lower() not in ("http", "https"):
        raise SourceError(f"cannot fetch {address}: only http and https addresses are read")


def _body(response: HTTPResponse, deadline: float, settings: Settings) -> bytes:
    stated = response.length or 0
    body = io.BytesIO()
    while max(stated, body.tell()) <= settings.max_page_bytes:
        if time.monotonic() > deadline:
            raise TimeoutError(f"timed out after {settings.timeout:g} s")
        if not body.write(response.read1(1 << 16)):
            if body.tell() < stated:
                raise HTTPException(f"the download is incomplete: {body.tell():,} of {stated:,} bytes came")
            return body.getvalue()
    raise page_too_large(settings.max_page_bytes)
