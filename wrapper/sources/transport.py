"""One request, by urllib3. It is slow to import, so this module is loaded with the first download."""

import http.client
import io
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http.cookiejar import CookieJar
from typing import Any, cast
from urllib.request import Request, getproxies, proxy_bypass

import urllib3
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import HTTPError, LocationValueError, ProxyError
from urllib3.util import Url, parse_url

from wrapper.errors import page_too_large
from wrapper.sources.addresses import is_address, split_credentials
from wrapper.sources.codings import codings_in

_PROXY_AUTHORIZATION = "Proxy-Authorization"
_LONGEST_WAIT = 1e6  # a socket takes no infinite time-out


class _Response(http.client.HTTPResponse):
    """http.client, which reads for urllib3, knows no interim answer but 100, and `chunked` only where it is alone."""

    def begin(self) -> None:
        super().begin()
        while 102 <= self.status < 200:
            self.headers = None  # type: ignore[assignment]
            super().begin()
        if codings_in(self.headers.get_all("Transfer-Encoding", []))[-1:] == ["chunked"]:
            self.chunked, self.chunk_left, self.length = True, None, None


class _Connection(HTTPConnection):
    response_class = _Response


class _SecureConnection(HTTPSConnection):
    response_class = _Response


class _Pool(urllib3.HTTPConnectionPool):
    ConnectionCls = _Connection


class _SecurePool(urllib3.HTTPSConnectionPool):
    ConnectionCls = _SecureConnection


class Client:
    """The requests of one download, which share their cookies and their time."""

    def __init__(self, seconds: float) -> None:
        self._seconds = min(seconds, _LONGEST_WAIT)
        self._deadline = time.monotonic() + seconds
        self._cookies = CookieJar()

    @contextmanager
    def get(self, address: str, headers: Mapping[str, str]) -> Iterator[urllib3.BaseHTTPResponse]:
        """Follows no redirect. Raises ValueError for a bad address, and OSError for all that fails on the way."""
        url = parse_url(address)
        if not url.host:
            raise ValueError("it names no host")
        request, sent = Request(url.url), {name.title(): value for name, value in headers.items()}
        self._cookies.add_cookie_header(request)
        if cookies := request.get_header("Cookie"):
            sent["Cookie"] = _joined_cookies(sent.get("Cookie", ""), cookies)
        self._check_time()
        try:
            with _manager(url, sent) as manager:
                manager.pool_classes_by_scheme = {"http": _Pool, "https": _SecurePool}
                options: dict[str, Any] = {"retries": False, "preload_content": False, "decode_content": False}
                with manager.urlopen("GET", url.url, False, headers=sent, timeout=self._seconds, **options) as response:
                    self._cookies.extract_cookies(cast(http.client.HTTPResponse, response), request)
                    yield response
        except LocationValueError:
            raise
        except (HTTPError, http.client.HTTPException) as error:
            raise _plain(error) from error

    def body(self, response: urllib3.BaseHTTPResponse, limit: int) -> bytes:
        """Still compressed."""
        stated = response.length_remaining or 0
        body = io.BytesIO()
        while max(stated, body.tell()) <= limit:
            self._check_time()
            if not body.write(response.read1(1 << 16)):
                return body.getvalue()
        raise page_too_large(limit)

    def _check_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise TimeoutError


def _manager(url: Url, headers: dict[str, str]) -> urllib3.PoolManager:
    """It takes the proxy's header out of `headers`, so that no tunnel carries it on to the site."""
    proxy = getproxies().get(url.scheme or "")
    if not proxy or proxy_bypass(url.netloc or ""):
        return urllib3.PoolManager()
    given = {_PROXY_AUTHORIZATION: headers.pop(_PROXY_AUTHORIZATION)} if _PROXY_AUTHORIZATION in headers else {}
    proxy, own = split_credentials(proxy if is_address(proxy) else f"http://{proxy}", given, _PROXY_AUTHORIZATION)
    return urllib3.ProxyManager(proxy, proxy_headers=own)


def _joined_cookies(given: str, received: str) -> str:
    """One that the server has just set replaces the user's of the same name."""
    names = {pair.partition("=")[0] for pair in received.split("; ")}
    kept = [pair for pair in map(str.strip, given.split(";")) if pair and pair.partition("=")[0] not in names]
    return "; ".join([*kept, received])


def _plain(error: BaseException) -> OSError:
    """urllib3 wraps the cause in errors that print its own objects."""
    place = "the proxy failed: " if isinstance(error, ProxyError) else ""
    while isinstance(error, HTTPError) and (inner := error.__cause__ or error.__context__):
        error = inner
    if isinstance(error, http.client.IncompleteRead):
        return OSError("the download is incomplete")
    return error if isinstance(error, TimeoutError) else OSError(f"{place}{error}".strip())
