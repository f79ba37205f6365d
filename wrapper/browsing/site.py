"""Where a table's later pages may come from, and how soon."""

import os
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar
from urllib.parse import urljoin

from wrapper.browsing.robots import Robots
from wrapper.errors import SourceError
from wrapper.lazy import lazy
from wrapper.settings import Settings
from wrapper.sources.addresses import origin_of
from wrapper.sources.download import LONGEST_PAUSE, RETRY_PAUSES, DownloadError, download
from wrapper.sources.folder import Folder
from wrapper.sources.source import Markup

T = TypeVar("T")


class Site:
    """The origin of a first page, or its folder if it is a file."""

    def __init__(self, first: Markup, asked: str | None, headers: Mapping[str, str], settings: Settings) -> None:
        """The headers are for the address that the user `asked` for, not for one that a redirect or a file names."""
        self._address = first.address or ""
        self._folder = None if is_on_web(self._address) else first.folder
        self._settings = settings
        self.headers = headers if asked and origin_of(asked) == origin_of(self._address) else {}

    def check(self, address: str) -> None:
        """Raises unless a later page may be asked for there."""
        if self._folder:
            if file_in(self._folder, address) is None:
                raise SourceError(f"{address} is not in the folder of the first page")
        elif not self._address:
            raise SourceError("the first page has no address; give its address in place of its markup")
        elif origin_of(address) != origin_of(self._address):
            raise SourceError(f"{address} is not on the origin of the first page")
        elif not self._robots.allows(address):
            raise SourceError(f"robots.txt forbids {address}")

    def pause(self, since: float) -> None:
        """Wait until enough time has passed `since` the last request."""
        if self._address and not self._folder:
            delay = self._robots.delay if "_robots" in vars(self) else 0
            if delay > LONGEST_PAUSE:
                raise SourceError(f"robots.txt asks for a pause of {delay:,.0f} s")
            time.sleep(max(0, since + min(max(self._settings.pause, delay), 1e6) - time.monotonic()))

    @lazy
    def _robots(self) -> Robots:
        address = urljoin(self._address, "/robots.txt")
        try:
            content = with_retries(lambda: download(address, self.headers, self._settings))[0]
        except DownloadError as error:
            if error.status and error.status < 500 and error.status != 429:
                return Robots(b"")
            raise
        return Robots(content)


def is_on_web(address: str) -> bool:
    return address.startswith(("http:", "https:"))


def with_retries(request: Callable[[], T]) -> T:
    """Ask again after a failure that may pass, and no sooner than the server wants."""
    for least in RETRY_PAUSES:
        try:
            return request()
        except DownloadError as error:
            if not error.may_pass:
                raise
            if (asked := error.seconds_asked) > LONGEST_PAUSE:
                raise SourceError(f"{error}, and asked for a pause of {asked:,.0f} s") from error
            time.sleep(max(least, asked))
    return request()


def file_in(folder: Folder, address: str) -> Path | None:
    """The file that an address names, if it lies in the folder also when links are followed."""
    name = folder.name_of(address)
    if not name or "\0" in name or not folder.on_disk:
        return None
    path = Path(os.path.realpath(folder.page.parent / name))
    return path if folder.page.parent in path.parents else None
