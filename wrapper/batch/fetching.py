"""Fetch pages from many threads without burdening a host."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from wrapper.errors import SourceError
from wrapper.pipeline import Pipeline
from wrapper.sources.addresses import origin_of
from wrapper.sources.download import LONGEST_PAUSE, RETRY_PAUSES, DownloadError
from wrapper.sources.secrets import masked
from wrapper.sources.source import Markup, read_source

_REQUESTS_TO_A_HOST = 2


class Fetcher:
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._changed = threading.Condition()
        self._requests: Counter[str] = Counter()
        self._paused_until: dict[str, float] = {}

    def fetch(self, address: str) -> Markup:
        pauses = list(RETRY_PAUSES)
        while True:
            with self.turn(address) as host:
                try:
                    return read_source(address, self._pipeline.settings, self._pipeline.headers)
                except DownloadError as error:
                    if not error.may_pass:
                        raise
                    self._pause(host, max([error.seconds_asked, *pauses[:1]]))
                    if not pauses:
                        raise
                    del pauses[0]

    @contextmanager
    def turn(self, address: str) -> Iterator[str]:
        """Wait until the address's host may be asked, and give its name."""
        address = masked(address, self._pipeline.settings)
        host = origin_of(address)[1]
        with self._changed:
            while (pause := self._pause_left(host)) or self._requests[host] >= _REQUESTS_TO_A_HOST:
                if pause > LONGEST_PAUSE:
                    raise SourceError(f"cannot fetch {address}: the server asked for a pause of {pause:,.0f} s")
                self._changed.wait(pause or None)
            self._requests[host] += 1
        try:
            yield host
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
