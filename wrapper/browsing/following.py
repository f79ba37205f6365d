"""Read the later pages of a paged table. The reader that uses a browser is in `rendered`."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol
from urllib.parse import urldefrag, urljoin

from wrapper.browsing.joining import Continuation, TableFrame, texts_of
from wrapper.browsing.site import Site, file_in, with_retries
from wrapper.choosing import Choice
from wrapper.deciding.plan import Plan
from wrapper.errors import SourceError, WrapperError
from wrapper.model.budget import check_cells
from wrapper.model.grid import Candidate, Row
from wrapper.model.paging import Pager, Paging
from wrapper.page.page import Page
from wrapper.pipeline import Pipeline
from wrapper.sources.download import download
from wrapper.sources.secrets import masked
from wrapper.sources.source import Markup, read_source


class Reader(Protocol):
    """Gets the first and the later pages of a table, with a browser or without."""

    warnings: list[str]

    def open(self) -> Markup: ...

    def rewind(self) -> None:
        """Go back to the first page."""

    def turn(self, pager: Pager) -> Markup: ...

    def failed_request(self) -> str | None:
        """Return why a request of the page's scripts failed since the last turn, or None if none did."""


class PlainReader:
    """A `Reader` that downloads pages or reads them from files, without a browser."""

    def __init__(self, source: str | Markup, pipeline: Pipeline) -> None:
        self._settings = settings = pipeline.settings
        asked = source if isinstance(source, str) else None
        if isinstance(source, str):
            source = with_retries(partial(read_source, source, settings, pipeline.headers))
        self._first = self._current = source
        self._site = Site(source, asked, pipeline.headers, settings)
        self._last_request = time.monotonic()
        self._pages = {source.address: source}
        """The pages read so far, by address. Two tables may share their pages, and a pager may lead back."""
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


def has_more_pages(plan: Plan) -> bool:
    """Tell whether the table has a pager, and lacks some rows. Scrolling may have loaded them all already."""
    paging = plan.facts.context.paging
    return paging.pager is not None and not 0 < paging.rows.total == plan.evidence.roles.count("record")


def follow_table(plan: Plan, reader: Reader, pipeline: Pipeline, most_pages: int) -> tuple[Continuation, str | None]:
    """Read a table's later pages. Return what they add, and a message if one of them could not be read."""
    frame = TableFrame(plan)
    continuation = Continuation(frame, plan.facts.context.paging)
    before = list(map(texts_of, frame.body))
    seen_rows, seen_addresses = {tuple(before)}, set[str]()
    try:
        reader.rewind()
        while (pager := continuation.paging.pager) and continuation.paging.pages_read < most_pages:
            if pager.address in seen_addresses:
                return continuation.ended(), None
            seen_addresses |= {pager.address} - {""}
            page = Page(reader.turn(pager), pipeline.settings, pipeline.encoding)
            later = frame.find_again(_tables_of(page, pipeline))
            rows = frame.body_of(later) if later else []
            texts = list(map(texts_of, rows))
            is_new = bool(rows) and tuple(texts) not in seen_rows
            if not is_new and (failure := reader.failed_request()):
                raise SourceError(failure)
            if later is None:
                raise SourceError("it does not have the table")
            if not is_new:
                return continuation.ended(), None
            seen_rows.add(tuple(texts))
            if texts[: len(before)] == before:  # a button such as "Load more" keeps the rows that were there
                rows = rows[len(before) :]
            check_cells((len(continuation.rows) + len(rows)) * frame.width, "the number of cells", pipeline.settings)
            continuation.add(later, rows, _continued(continuation.paging, later.context.paging, rows))
            reader.warnings += [f"page {continuation.paging.pages_read}: {warning}" for warning in page.warnings]
            before = texts
    except WrapperError as error:
        continuation.paging = continuation.paging._replace(is_cut_short=True)
        return continuation, f"page {continuation.paging.pages_read + 1} was not read: {error}"
    return continuation, None


def _tables_of(page: Page, pipeline: Pipeline) -> list[Candidate]:
    """Return the page's tables, rejected ones too, since the few rows of a last page may not look like data."""
    plans = [planned.plan for planned in replace(pipeline, choice=Choice()).examine(page)]
    return [plan.facts.candidate for plan in plans if not plan.is_absorbed]


def _continued(so_far: Paging, later: Paging, rows: Sequence[Row]) -> Paging:
    """Return the paging of the pages read so far and of a later one, as if they were one page."""
    counter = later.rows if later.rows.total else so_far.rows._replace(last=so_far.rows.last + len(rows))
    return so_far._replace(
        row_count=later.row_count if later.pager or later.row_count > 0 else 0,
        rows=counter._replace(first=so_far.rows.first or 1),
        pages=so_far.pages._replace(total=later.pages.total or so_far.pages.total),
        pager=later.pager,
        pages_read=so_far.pages_read + 1,
    )
