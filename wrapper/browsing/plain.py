"""Get the pages of a table without a browser."""

import time
from urllib.parse import urldefrag, urljoin

from wrapper.browsing.site import Site, file_in, with_retries
from wrapper.errors import SourceError
from wrapper.model.paging import Pager
from wrapper.pipeline import Pipeline
from wrapper.sources.download import download
from wrapper.sources.secrets import masked
from wrapper.sources.source import Markup, read_source


class PlainReader:
    """`Reader` says what each member means."""

    def __init__(self, source: str | Markup, pipeline: Pipeline) -> None:
        self._settings = settings = pipeline.settings
        asked = source if isinstance(source, str) else None
        if isinstance(source, str):
            address = source
            source = with_retries(lambda: read_source(address, settings, pipeline.headers))
        self._first = self._current = source
        self._site = Site(source, asked, pipeline.headers, settings)
        self._last_request = time.monotonic()
        self._pages = {source.address: source}
        """Two tables may share their pages, and a pager may lead back to the first."""
        self.warnings: list[str] = []

    def open(self) -> Markup:
        return self._first

    def rewind(self) -> None:
        self._current = self._first

    def turn(self, pager: Pager) -> Markup:
        if not pager.address:
            raise SourceError("only a script leads to it; add --render")
        folder = self._current.folder
        try:
            address = urldefrag(urljoin(folder.page.as_uri() if folder else "", pager.address)).url
        except ValueError as error:
            raise SourceError(f"{pager.address} is no address") from error
        if address not in self._pages:
            self._site.check(address)
            self._pages[address] = self._get(address)
        self._current = self._pages[address]
        return self._current

    def failed_request(self) -> None:
        return None

    def _get(self, address: str) -> Markup:
        if self._first.folder and (path := file_in(self._first.folder, address)):
            if not path.is_file():
                raise SourceError(f"there is no file {path}")
            return read_source(path, self._settings)
        self._site.pause(self._last_request)
        try:
            content, final, charset = with_retries(
                lambda: download(address, self._site.headers, self._settings, self._site.check)
            )
        finally:
            self._last_request = time.monotonic()
        return Markup(content, masked(address, self._settings), final, charset)
