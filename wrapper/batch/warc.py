"""The pages in a WARC file, read as a stream."""

import gzip
import io
import zlib
from collections.abc import Iterator
from email.message import Message
from typing import Any

from wrapper.batch.found import HEAD_SIZE, HTML_START, FoundPage
from wrapper.errors import SourceError
from wrapper.extras import import_extra
from wrapper.settings import Settings
from wrapper.sources.source import Markup

_HTML_TYPES = ("text/html", "application/xhtml+xml")
_WHOLE_PAGE_STATUSES = ("200", "203")
_CUT_SHORT = "it ends in the middle of a record"


class _Unzipped:
    """Left to itself, warcio refuses a file that is zipped as a whole, and takes a cut or damaged one for ended."""

    def __init__(self, file: io.BufferedReader) -> None:
        self._file = gzip.GzipFile(fileobj=file)

    def read(self, size: int = -1) -> bytes:
        try:
            return self._file.read1(size)
        except EOFError as error:
            raise OSError(_CUT_SHORT) from error


def pages_in_warc(file: io.BufferedReader, name: str, settings: Settings) -> Iterator[FoundPage]:
    """The HTML responses and resources. If the file is damaged, the last item says so."""
    import_extra("warcio", "warc")
    from warcio.archiveiterator import WARCIterator
    from warcio.exceptions import ArchiveLoadFailed

    records = WARCIterator(_Unzipped(file) if file.peek(2).startswith(b"\x1f\x8b") else file, no_record_parse=True)
    try:
        for record in records:
            if not record.rec_headers.get_header("Content-Length", "").isdigit():
                raise OSError("a record has no length")
            page = _page_in(record, records.loader, name, settings)
            while record.raw_stream.read(1 << 16):
                pass
            if record.raw_stream.limit:
                raise OSError(_CUT_SHORT)
            if page:
                yield page
        if records.err_count:
            raise OSError("a record is longer than it says")
    except (ArchiveLoadFailed, OSError, EOFError, zlib.error) as error:
        cause = "a record does not start as one" if isinstance(error, ArchiveLoadFailed) else str(error) or _CUT_SHORT
        yield FoundPage(name, SourceError(f"{name} is a damaged WARC file: {cause}"))


def _page_in(record: Any, loader: Any, archive: str, settings: Settings) -> FoundPage | None:
    address = record.rec_headers.get_header("WARC-Target-URI")
    if record.rec_type not in ("response", "resource") or not address:
        return None
    declared, coding = record.content_type, ""
    if http := loader.load_http_headers(record.rec_type, address, record.raw_stream, record.length):
        if http.get_statuscode() not in _WHOLE_PAGE_STATUSES:
            return None
        declared, coding = http.get_header("Content-Type"), http.get_header("Content-Encoding", "").lower()
        if "gzip" in coding:
            http.remove_header("Content-Encoding")  # left to `unpack`, which notices damage
        record.http_headers = http
    header = Message()
    header["Content-Type"] = declared or ""
    if declared and header.get_content_type() not in _HTML_TYPES:
        return None
    if coding in ("br", "zstd", "compress"):
        return FoundPage(address, SourceError(f"{address} is compressed as {coding}, which is not read"), archive)
    content = io.BytesIO()
    stream = record.content_stream()
    # Enough for `unpack` to see that a page is past the limit.
    while content.tell() <= settings.max_page_bytes and content.write(stream.read(1 << 20)):
        pass
    if not declared and not HTML_START.match(content.getvalue()[:HEAD_SIZE]):
        return None
    cut = record.rec_headers.get_header("WARC-Truncated")
    warnings = (f"the crawler cut the page short ({cut})",) if cut else ()
    return FoundPage(
        address, Markup(content.getvalue(), address, address, header.get_content_charset()), archive, warnings
    )
