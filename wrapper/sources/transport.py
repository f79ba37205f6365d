"""One request, by libcurl. This module is loaded with the first download."""

import io
import os
import ssl
import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

import pycurl

from wrapper.errors import page_too_large
from wrapper.sources.addresses import Origin, origin_of
from wrapper.sources.proxies import proxy_for

_LONGEST_WAIT = 1e6  # libcurl takes no infinite time-out
_LONGEST_UNWANTED_BODY = 1 << 16
"""The most bytes to read of a redirect's or an error's body. Reading a short one keeps the connection open."""
_PROXY_AUTHORIZATION = "Proxy-Authorization"

# Each handle keeps its connections and the trust store. They are listed by process, since a fork must not share them.
_idle: defaultdict[int, list[tuple[Origin, pycurl.Curl]]] = defaultdict(list)
_idle_lock = threading.Lock()


@dataclass
class Response:
    status: int = 0
    reason: str = ""
    headers: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """The values of each header, by its name in lower case."""
    body: io.BytesIO = field(default_factory=io.BytesIO)
    """The body, still compressed."""

    @property
    def is_success(self) -> bool:
        return 200 <= self.status < 300

    def add_header(self, line: bytes) -> None:
        """Take one line of the head. A proxy's answer, an interim one and the last each start with a status line."""
        text = line.decode(errors="surrogateescape").strip()
        if text.upper().startswith("HTTP/"):
            _, status, *reason = [*text.split(), ""]
            self.status, self.reason = int(status) if status.isdecimal() else 0, " ".join(reason).strip()
            self.headers.clear()
        else:
            name, _, value = text.partition(":")
            self.headers[name.strip().lower()].append(value.strip())


@contextmanager
def client_for(address: str) -> Iterator["Client"]:
    """Lend a client without cookies, if possible one that is still connected to the address's origin."""
    origin, idle = origin_of(address), _idle[os.getpid()]
    with _idle_lock:
        place = next((at for at, (last, _) in enumerate(idle) if last == origin), 0)
        curl = idle.pop(place)[1] if idle else pycurl.Curl()
    try:
        yield Client(curl)
    finally:
        curl.setopt(pycurl.COOKIELIST, "ALL")
        curl.reset()
        with _idle_lock:
            idle.append((origin, curl))


class Client:
    """Makes the requests of one download, which share their cookies."""

    def __init__(self, curl: pycurl.Curl) -> None:
        self._curl = curl
        curl.setopt(pycurl.NOSIGNAL, True)
        curl.setopt(pycurl.COOKIEFILE, "")  # keeps the cookies in memory
        curl.setopt(pycurl.TRANSFER_ENCODING, True)
        # libcurl asks this function about once a second, and so lets Python see a Ctrl-C.
        curl.setopt(pycurl.NOPROGRESS, False)
        curl.setopt(pycurl.XFERINFOFUNCTION, lambda *_: 0)
        # The authorities that Python trusts, with those of SSL_CERT_FILE and SSL_CERT_DIR.
        trusted = ssl.get_default_verify_paths()
        curl.setopt(pycurl.SSL_OPTIONS, pycurl.SSLOPT_NATIVE_CA if os.name == "nt" else 0)
        if trusted.cafile:
            curl.setopt(pycurl.CAINFO, trusted.cafile)
        if trusted.capath and (not trusted.cafile or trusted.openssl_capath_env in os.environ):
            curl.setopt(pycurl.CAPATH, trusted.capath)

    def get(self, address: str, headers: Mapping[str, str], seconds: float, limit: int) -> Response:
        """Ask once, and follow no redirect. Raises ValueError for a bad address, and OSError for a failed transfer."""
        curl, response = self._curl, Response()

        def add_body(piece: bytes) -> int:
            """Store a piece of the body, or return 0 past the limit, which makes libcurl stop."""
            is_full = response.body.tell() + len(piece) > (limit if response.is_success else _LONGEST_UNWANTED_BODY)
            return 0 if is_full else response.body.write(piece)

        curl.setopt(pycurl.URL, address)
        curl.setopt(pycurl.PROXY, os.fsencode(proxy_for(address)))
        curl.setopt(pycurl.TIMEOUT_MS, max(1, int(1000 * min(seconds, _LONGEST_WAIT))))
        curl.setopt(pycurl.MAXFILESIZE_LARGE, limit)
        curl.setopt(pycurl.HEADERFUNCTION, response.add_header)
        curl.setopt(pycurl.WRITEFUNCTION, add_body)
        self._set_headers(headers)
        try:
            curl.perform()
        except pycurl.error as error:
            code, message = int(error.args[0]), str(error.args[-1])
            if code not in (pycurl.E_WRITE_ERROR, pycurl.E_FILESIZE_EXCEEDED):
                raise _failure(code, message) from None
            if response.is_success:
                raise page_too_large(limit) from None
        return response

    def _set_headers(self, headers: Mapping[str, str]) -> None:
        sent = {name.title(): str(value).strip() for name, value in headers.items()}
        # A cookie that the server has just set replaces the user's of the same name.
        received = {line.split(b"\t")[5] for line in self._curl.getinfo_raw(pycurl.INFO_COOKIELIST)}
        given = map(bytes.strip, sent.pop("Cookie", "").encode("latin-1").split(b";"))
        if cookies := b"; ".join(pair for pair in given if pair and pair.partition(b"=")[0] not in received):
            self._curl.setopt(pycurl.COOKIE, cookies)
        else:
            self._curl.unsetopt(pycurl.COOKIE)
        lines = {name: (f"{name}: {value}" if value else f"{name};").encode("latin-1") for name, value in sent.items()}
        for_proxy = [lines.pop(_PROXY_AUTHORIZATION)] if _PROXY_AUTHORIZATION in lines else []
        self._curl.setopt(pycurl.PROXYHEADER, for_proxy)
        self._curl.setopt(pycurl.HTTPHEADER, list(lines.values()))


def _failure(code: int, message: str) -> Exception:
    match code:
        case pycurl.E_OPERATION_TIMEDOUT:
            return TimeoutError()
        case pycurl.E_URL_MALFORMAT:
            return ValueError(message)
        case pycurl.E_PARTIAL_FILE:
            return OSError("the download is incomplete")
    return OSError(message)
