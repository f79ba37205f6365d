"""Fetch pages from many threads without burdening a host."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from email.utils import mktime_tz, parsedate_tz
from urllib.parse import urlsplit

from wrapper.errors import SourceError
from wrapper.pipeline import Pipeline
from wrapper.sources.download import DownloadError
from wrapper.sources.source import Markup, read_source

_REQUESTS_TO_A_HOST = 2
_PAUSES = (1.0, 2.0)
"""Seconds before the second attempt and before the third."""
_LONGEST_PAUSE = 120.0
_PASSING_STATUSES = (408, 429, 500, 502, 503, 504)


class Fetcher:
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._changed = threading.Condition()
        self._requests: Counter[str] = Counter()
        self._paused_until: dict[str, float] = {}

    def fetch(self, address: str) -> Markup:
        try:
            host = urlsplit(address).hostname or ""
        except ValueError as error:
            raise SourceError(f"cannot fetch {address}: {error}") from error
        pauses = list(_PAUSES)
        while True:
            with self._turn(host, address):
                try:
                    return read_source(address, self._pipeline.settings, self._pipeline.headers)
                except DownloadError as error:
                    if not _may_pass(error):
                        raise
                    self._pause(host, max([_seconds_asked(error.retry_after), *pauses[:1]]))
                    if not pauses:
                        raise
                    del pauses[0]

    @contextmanager
    def _turn(self, host: str, address: str) -> Iterator[None]:
        with self._changed:
            while (pause := self._pause_left(host)) or self._requests[host] >= _REQUESTS_TO_A_HOST:
                if pause > _LONGEST_PAUSE:
                    raise SourceError(f"cannot fetch {address}: the server asked for a pause of {pause:,.0f} s")
                self._changed.wait(pause or None)
            self._requests[host] += 1
        try:
            yield
        finally:
            with self._changed:
                self._requests -= Counter([host])  # which forgets a host at zero
                self._changed.notify_all()

    def _pause(self, host: str, seconds: float) -> None:
        with self._changed:
            self._paused_until = {one: end for one, end in self._paused_until.items() if self._pause_left(one)}
            self._paused_until[host] = time.monotonic() + max(seconds, self._pause_left(host))

    def _pause_left(self, host: str) -> float:
        return max(0, self._paused_until.get(host, 0) - time.monotonic())


def is_timeout(error: BaseException) -> bool:
    """urllib wraps a time-out that comes while it connects."""
    return isinstance(getattr(error.__cause__, "reason", error.__cause__), TimeoutError)


def _may_pass(error: DownloadError) -> bool:
    return error.status in _PASSING_STATUSES or (error.status is None and not is_timeout(error))


def _seconds_asked(retry_after: str | None) -> float:
    """The header holds seconds or a date: https://www.rfc-editor.org/rfc/rfc9110#field.retry-after"""
    text = (retry_after or "").strip()
    try:
        return mktime_tz(date) - time.time() if (date := parsedate_tz(text)) else float(int(text))
    except (ValueError, OverflowError):
        return 0
