"""Get the pages of a table through the browser."""

from collections.abc import Coroutine, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from typing import Any, TypeVar
from urllib.parse import urljoin

from wrapper.browsing.chromium import Chromium, first_line, started
from wrapper.browsing.site import Site, is_on_web, with_retries
from wrapper.browsing.traffic import NOWHERE, Traffic
from wrapper.errors import SourceError, page_too_large
from wrapper.model.paging import Pager
from wrapper.page.page import Page
from wrapper.pipeline import Pipeline
from wrapper.sources.download import DownloadError
from wrapper.sources.secrets import masked
from wrapper.sources.sniffing import is_our_xml, other_than_html
from wrapper.sources.source import Markup, read_source
from wrapper.sources.unpacking import unpack

T = TypeVar("T")

_GRACE_SECONDS = 3
_OPENING_SECONDS = 60


@contextmanager
def rendering(source: str | Markup, pipeline: Pipeline, *, keep_browser: bool) -> Iterator["RenderedReader"]:
    with (
        started(pipeline.settings.browser, keep=keep_browser) as chromium,
        closing(RenderedReader(chromium, source, pipeline)) as reader,
    ):
        yield reader


class RenderedReader:
    """A `Reader` that opens pages in a tab of the browser."""

    def __init__(self, chromium: Chromium, source: str | Markup, pipeline: Pipeline) -> None:
        from wrapper.browsing.tab import Tab

        self._chromium, self._source, self._pipeline = chromium, source, pipeline
        self._asked = source if isinstance(source, str) else None
        self._name = masked(source, pipeline.settings) if isinstance(source, str) else source.name
        self._folder = None if isinstance(source, str) or source.address else source.folder
        self._traffic = Traffic(self._asked, pipeline.headers, self._folder)
        self._tab = Tab(self._traffic, pipeline.settings)
        self._is_started = self._has_turned = False
        self.warnings = self._tab.warnings

    def open(self) -> Markup:
        if not self._is_started:
            self._run(self._tab.start(self._chromium.browser), _OPENING_SECONDS)
            self._is_started = True
        self._traffic.check = None
        # The browser is left to ask for an address itself, so that it gets the cookies that the page's scripts need.
        if isinstance(self._source, str) and (self._pipeline.encoding or not self._opens_as_page(self._source)):
            settings = self._pipeline.settings
            self._source = unpack(read_source(self._source, settings, self._pipeline.headers), settings)
        if isinstance(self._source, str):
            first = self._snapshot()
        elif (
            self._source.parts
            or is_our_xml(self._source.content)
            or (self._asked and other_than_html(self._source.content))
        ):
            first = self._source
        else:
            self._show(self._source)
            first = self._snapshot()
        headers, settings = self._pipeline.headers, self._pipeline.settings
        self._site = Site(replace(first, folder=self._folder), self._asked, headers, settings)
        return first

    def rewind(self) -> None:
        if self._has_turned:
            self._site.pause(self._traffic.last_request)
            self._run(self._tab.go("about:blank"))
            self.open()
            self._has_turned = False

    def turn(self, pager: Pager) -> Markup:
        self._has_turned = True
        self._traffic.check = self._site.check
        self._traffic.failures.clear()
        if pager.address:
            try:
                address = urljoin(self._tab.address, pager.address)
            except ValueError as error:
                raise SourceError(f"{pager.address} is no address") from error
            self._site.check(address)
            self._site.pause(self._traffic.last_request)
            with_retries(lambda: self._run(self._tab.go(address)))
        else:
            self._site.pause(self._traffic.last_request)
            self._run(self._tab.click(pager.control), self._pipeline.settings.timeout + _GRACE_SECONDS)
        return self._snapshot()

    def failed_request(self) -> str | None:
        return next(iter(self._traffic.failures), None)

    def close(self) -> None:
        with suppress(Exception):  # a browser that is gone has no tabs
            self._chromium.run(self._tab.close(), _GRACE_SECONDS)

    def _opens_as_page(self, address: str) -> bool:
        """Go to an address. Return False for what a browser would save or show as text, such as a gzip file."""
        try:
            with_retries(lambda: self._run(self._tab.go(address)))
        except DownloadError as error:
            if "Download is starting" in str(error) or "ERR_ABORTED" in str(error):
                return False
            raise
        answer = self._traffic.answer
        return answer is None or "html" in answer.headers.get("content-type", "html")

    def _show(self, markup: Markup) -> None:
        if isinstance(markup.content, str):
            self._traffic.given = markup.content.encode(errors="replace"), "text/html; charset=utf-8"
        else:  # in the encoding that it is read in without a browser
            encoding = Page(markup, self._pipeline.settings, self._pipeline.encoding).document.encoding or "utf-8"
            self._traffic.given = markup.content, f"text/html; charset={encoding}"
        file = self._folder.page.as_uri() if self._folder else NOWHERE
        self._run(self._tab.go(markup.address if markup.address and is_on_web(markup.address) else file))

    def _snapshot(self) -> Markup:
        settings = self._pipeline.settings
        # Waiting and scrolling end at the time limit by themselves, so more time passes only if a script hangs.
        self._run(self._tab.settle(), settings.timeout + _GRACE_SECONDS)
        content = self._run(self._tab.snapshot(), 3 * (settings.timeout + settings.scroll_timeout))
        if len(content) > settings.max_page_bytes:
            raise page_too_large(settings.max_page_bytes)
        for file in self._traffic.refused_files:
            self.warnings.append(f"{file} was not loaded, since it is outside the page's folder")
        address = self._tab.address
        return Markup(content, self._name, address if is_on_web(address) and not address.startswith(NOWHERE) else None)

    def _run(self, work: Coroutine[Any, Any, T], seconds: float | None = None) -> T:
        from playwright.async_api import Error

        name, timeout = self._name or "the page", self._pipeline.settings.timeout
        try:
            return self._chromium.run(work, timeout if seconds is None else seconds)
        except TimeoutError as error:
            cause = "timed out" if seconds is None else "it did not settle, and its scripts did not answer,"
            raise DownloadError(f"cannot render {name}: {cause} after {timeout:g} s") from error
        except Error as error:
            raise DownloadError(f"cannot render {name}: {first_line(error)}") from None
