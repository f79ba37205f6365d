"""Fetch one page over http(s), within a time and a size."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from email.message import Message
from email.utils import mktime_tz, parsedate_tz
from urllib.parse import urldefrag, urljoin

from wrapper.errors import SourceError
from wrapper.settings import Settings
from wrapper.sources.addresses import in_ascii, origin_of, require_web, split_credentials
from wrapper.sources.codings import codings_in, decoded
from wrapper.sources.secrets import masked

AGENT = "table-wrapper"
RETRY_PAUSES = (1.0, 2.0)
"""The seconds to wait before the second attempt and before the third, for callers that retry."""
LONGEST_PAUSE = 120.0

_HEADERS = {"User-Agent": AGENT, "Accept-Encoding": "gzip, deflate, br, zstd"}
_MOST_REDIRECTS = 20
_LONGEST_TYPE = 500  # parsing its parameters takes quadratic time
_REDIRECTS = (301, 302, 303, 307, 308)
_TRANSIENT_STATUSES = (408, 429, 500, 502, 503, 504)

_RedirectCheck = Callable[[str], None] | None
"""Raises for an address that a redirect must not lead to."""


class DownloadError(SourceError):
    """A failed request. `status` is None where no whole answer came."""

    def __init__(self, message: str, status: int | None = None, retry_after: str | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = retry_after

    @property
    def is_transient(self) -> bool:
        return self.status in _TRANSIENT_STATUSES or (self.status is None and not is_timeout(self))

    @property
    def retry_seconds(self) -> float:
        """The wait that Retry-After asks for: https://www.rfc-editor.org/rfc/rfc9110#field.retry-after"""
        # The header holds seconds or a date.
        text = (self.retry_after or "").strip()
        try:
            return mktime_tz(date) - time.time() if (date := parsedate_tz(text)) else float(int(text))
        except (ValueError, OverflowError):
            return 0


def is_timeout(error: BaseException) -> bool:
    return isinstance(error.__cause__, TimeoutError)


def charset_in(content_types: Iterable[str]) -> str | None:
    """Return the last charset that the values of Content-Type name, as a browser does."""
    charset = None
    for content_type in content_types:
        header = Message()
        header["Content-Type"] = content_type[:_LONGEST_TYPE]
        with suppress(TypeError, ValueError):  # a parameter in the form of RFC 2231 that makes no sense
            charset = header.get_content_charset() or charset
    return charset


@contextmanager
def fetching(address: str, settings: Settings) -> Iterator[str]:
    """Give the address as it may be shown, and turn what goes wrong in the block into an error about it."""
    name = masked(address, settings)
    try:
        yield name
    except TimeoutError as error:
        raise DownloadError(f"cannot fetch {name}: timed out after {settings.timeout:g} s") from error
    except ValueError as error:
        raise SourceError(masked(f"cannot fetch {name}: {error}", settings)) from None
    except OSError as error:
        raise DownloadError(masked(f"cannot fetch {name}: {error}", settings)) from None


def download(
    address: str, headers: Mapping[str, str], settings: Settings, check: _RedirectCheck = None
) -> tuple[bytes, str, str | None]:
    """Return the body, the address after redirects, and the charset that the response names.

    Redirects are followed here, since libcurl would send the user's headers on to another origin.
    """
    from wrapper.sources.transport import client_for

    deadline, limit = time.monotonic() + settings.timeout, settings.max_page_bytes
    with fetching(address, settings) as name, client_for(address) as client:
        address, headers = _request(address, headers)
        for _ in range(_MOST_REDIRECTS + 1):
            response = client.get(urldefrag(address).url, {**_HEADERS, **headers}, deadline - time.monotonic(), limit)
            if response.status not in _REDIRECTS or not any(locations := response.headers["location"]):
                break
            target, own = _request(urljoin(address, locations[0]), {})
            if check:
                check(target)
            # Any header of the user's may be a secret.
            headers = {**(headers if origin_of(target) == origin_of(address) else {}), **own}
            address = target
        else:
            raise DownloadError(f"cannot fetch {name}: it redirects more than {_MOST_REDIRECTS} times", response.status)
    if not response.is_success:
        message = masked(f"cannot fetch {name}: the server answered {response.status} {response.reason}", settings)
        raise DownloadError(message.strip(), response.status, next(iter(response.headers["retry-after"]), None))
    content = decoded(response.body.getvalue(), codings_in(response.headers["content-encoding"]), name, limit)
    return content, address, charset_in(response.headers["content-type"])


def _request(address: str, headers: Mapping[str, str]) -> tuple[str, Mapping[str, str]]:
    require_web(address)
    address, headers = split_credentials(address, headers)
    return in_ascii(address), headers
