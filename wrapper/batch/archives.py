"""The pages in WARC, ARC and WACZ files, read as streams: https://iipc.github.io/warc-specifications/"""

import gzip
import io
import logging
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from types import SimpleNamespace
from typing import Any, cast

from wrapper.batch.job import FoundPage, name_of, unreadable
from wrapper.errors import SourceError, WrapperError
from wrapper.extras import import_extra
from wrapper.sources.codings import codings_in, decoded, read_within
from wrapper.sources.download import charset_in
from wrapper.sources.sniffing import GZIP, HEAD_SIZE, HTML_START
from wrapper.sources.source import HTML, XHTML, Markup

_LONGEST_HEAD = 1_000_000
"""The most bytes that a record's own headers may have, and likewise its HTTP headers."""

_WHOLE_PAGE_STATUSES = ("200", "203")
_INTERIM_STATUS = re.compile(r"1(?!01)\d\d")
_CHUNK_SIZE = re.compile(rb"[0-9a-fA-F]+[ \t]*(?:;[^\n]*)?\r?\n")


class _WarcRecord:
    """A record of warcio's, read up to the body of its final HTTP response."""

    def __init__(self, record: Any, archive: str) -> None:
        self._record = record
        self.archive = archive
        self.type: str = record.rec_type
        self.address = self.field("WARC-Target-URI")
        self._is_http = self.type in ("response", "revisit") and self.address.lower().startswith(("http:", "https:"))
        self._http = _final_answer(record.raw_stream) if self._is_http else None
        self.content_type: str = ", ".join(self._headers("content-type")[:1]) if self._is_http else record.content_type

    def field(self, name: str) -> str:
        return str(self._record.rec_headers.get_header(name, ""))

    @property
    def may_be_page(self) -> bool:
        """Whether the record may hold an HTML page, judged by its headers alone."""
        statuses = (*_WHOLE_PAGE_STATUSES, "304") if self.type == "revisit" else _WHOLE_PAGE_STATUSES
        return (
            self.type in ("response", "resource", "revisit")
            and bool(self.address)
            and (self._http is None or self._http.get_statuscode() in statuses)
            and (self.content_type or HTML).partition(";")[0].strip().lower() in (HTML, XHTML)
        )

    def page(self, limit: int) -> FoundPage | None:
        if not self.may_be_page or self.type == "revisit":
            return None
        try:
            content, warnings = self._content(limit)
        except WrapperError as error:
            is_page = self.content_type or self._http is None
            return FoundPage(self.address, error, self.archive) if is_page else None
        if not self.content_type and not HTML_START.match(content[:HEAD_SIZE]):
            return None
        charset = charset_in(self._headers("content-type") or [self.content_type or ""])
        return FoundPage(self.address, Markup(content, self.address, self.address, charset), self.archive, warnings)

    def _content(self, limit: int) -> tuple[bytes, tuple[str, ...]]:
        if self._is_http and self._http is None:
            raise SourceError("its record holds no final answer")
        if self.field("WARC-Segment-Number"):
            raise SourceError("its record is split into segments, which are not read")
        content, cut = read_within(self._record.raw_stream.read, limit), self.field("WARC-Truncated")
        codings = codings_in(self._headers("content-encoding") + self._headers("transfer-encoding"))
        if "chunked" in codings and _CHUNK_SIZE.match(content):  # some crawlers join the chunks and keep the header
            content, is_whole = _joined_chunks(content)
            cut = cut or ("" if is_whole else "its chunks break off")
        warnings = (f"the crawler cut the page short ({cut})",) if cut else ()
        return decoded(content, codings, "the answer", limit), warnings

    def _headers(self, name: str) -> list[str]:
        return [value for key, value in self._http.headers if key.lower() == name] if self._http else []


def _final_answer(stream: Any) -> Any:
    """Return the status and headers that follow any interim response such as 100 Continue, or None if none do."""
    from warcio.limitreader import LimitReader
    from warcio.statusandheaders import StatusAndHeadersParser

    parser, head = StatusAndHeadersParser([], verify=False), LimitReader(stream, _LONGEST_HEAD)
    try:
        while not (answer := parser.parse(head)).protocol or _INTERIM_STATUS.fullmatch(answer.get_statuscode()):
            pass
    except EOFError:
        return None
    return answer if head.limit and answer.protocol.upper().startswith("HTTP") else None


def _joined_chunks(content: bytes) -> tuple[bytes, bool]:
    """Decode a chunked body, and return it with whether its last chunk came."""
    # warcio's reader would pass the sizes on as text after any irregular chunk.
    answer = io.BytesIO(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n" + content)
    response = HTTPResponse(SimpleNamespace(makefile=lambda _: answer))  # type: ignore[arg-type]
    response.begin()
    joined = io.BytesIO()
    try:
        while joined.write(response.read1(1 << 20)):
            pass
    except (HTTPException, ValueError):
        return joined.getvalue(), False
    return joined.getvalue(), True


ARCHIVE_STARTS = (b"WARC/", b"filedesc://")

_IN_WACZ = re.compile(r"\.warc(?:\.gz)?$|\.wacz$", re.IGNORECASE)
_ARC_VERSION = re.compile(rb"filedesc://[^\n]*\n(\d*)")
_ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""The compression methods that WACZ allows. zipfile unpacks a block of any other whole, whatever its size."""
_CUT_SHORT = "it ends in the middle of a record"

_Visit = Callable[[_WarcRecord], FoundPage | None]


@dataclass(frozen=True, eq=False)
class _Revisit:
    """A capture that the crawler found the same as another, and stored without its content."""

    address: str
    archive: str
    is_html: bool
    """False if the revisit states no content type, so that only its first capture tells."""


class Archives:
    """The web archives of one run. A revisit's content may be in any of them, so revisits are read in a second pass."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._files: list[Path] = []
        self._waiting: dict[_Revisit, int] = {}
        """The revisits whose content is not yet found, each with its position in the input."""
        self._by_original: dict[tuple[str, bool], list[_Revisit]] = defaultdict(list)
        """The revisits, by a key of their first capture and by their `is_html`."""

    def pages_in_file(self, path: Path) -> Iterator[FoundPage]:
        """Return the archive's HTML responses and resources. If the file is damaged, the last item holds the error."""
        if path.is_file():  # a pipe cannot be read a second time
            self._files.append(path)
        return _walk_file(path, self._page_in)

    def pages_in_stream(self, file: io.BufferedReader, name: str) -> Iterator[FoundPage]:
        return _walk(file, name, self._page_in)

    def revisited_pages(self) -> Iterator[FoundPage]:
        found: list[FoundPage] = []

        def visit(record: _WarcRecord) -> FoundPage | None:
            found.extend(self._copies_of(record))
            return found[0] if found else None

        for path in self._files:
            for _ in _walk_file(path, visit) if self._waiting else ():  # any damage has been reported
                yield from found
                found.clear()
        for revisit in self._waiting:
            error = SourceError("it is a revisit record, and no archive file among the inputs holds its first capture")
            yield FoundPage(revisit.address, error, revisit.archive)

    def _page_in(self, record: _WarcRecord) -> FoundPage | None:
        if record.type == "revisit" and record.may_be_page:
            revisit = _Revisit(record.address, record.archive, bool(record.content_type))
            self._waiting[revisit] = len(self._waiting)
            for key in _capture_keys(record, "WARC-Refers-To", "WARC-Refers-To-Target-URI", "WARC-Refers-To-Date"):
                self._by_original[key, revisit.is_html].append(revisit)
        return record.page(self._limit)

    def _copies_of(self, record: _WarcRecord) -> Iterator[FoundPage]:
        if record.type == "revisit":
            return
        keys = _capture_keys(record, "WARC-Record-ID", "WARC-Target-URI", "WARC-Date")
        is_wanted = any((key, is_html) in self._by_original for key in keys for is_html in (False, True))
        page = record.page(self._limit) if is_wanted else None
        # A capture that is no page resolves only the revisits that do not claim to be HTML.
        settled = (self._by_original.pop((key, is_html), ()) for key in keys for is_html in (False, bool(page)))
        revisits = {one for some in settled for one in some if one in self._waiting}
        for revisit in sorted(revisits, key=self._waiting.__getitem__):
            del self._waiting[revisit]
            if page:
                source = page.source
                if isinstance(source, Markup):
                    source = replace(source, name=revisit.address, address=revisit.address)
                yield FoundPage(revisit.address, source, revisit.archive, page.warnings)


def _capture_keys(record: _WarcRecord, id: str, address: str, date: str) -> list[str]:
    """Return the keys by which a revisit may name its first capture: record id, digest, and address with date."""
    capture = record.field(date) and f"{record.field(address).strip('<>')} {record.field(date)}"
    return list(filter(None, [record.field(id), record.field("WARC-Payload-Digest"), capture]))


def _walk_file(path: Path, visit: _Visit) -> Iterator[FoundPage]:
    try:
        with path.open("rb") as file:
            yield from _walk(file, name_of(path), visit)
    except OSError as error:
        yield unreadable(path, error)


def _walk(file: io.BufferedReader, name: str, visit: _Visit) -> Iterator[FoundPage]:
    import_extra("warcio", "warc")
    logging.getLogger("warcio").setLevel(logging.ERROR)  # it would print the addresses that it mends
    walk = _walk_wacz if file.peek(2).startswith(b"PK") else _walk_warc
    return walk(file, name, visit)


def _walk_wacz(file: io.BufferedReader, name: str, visit: _Visit, *, is_inner: bool = False) -> Iterator[FoundPage]:
    """Visit the records of a ZIP file of WARC files: https://specs.webrecorder.net/wacz/1.1.1/"""
    try:
        with zipfile.ZipFile(file) as package:
            members = sorted(filter(_IN_WACZ.search, package.namelist()))
            if not members:
                yield FoundPage(name, SourceError(f"{name} is a ZIP archive with no WARC file in it"))
            for member in members:
                is_package = member.lower().endswith(".wacz")
                if package.getinfo(member).compress_type not in _ZIP_METHODS:
                    what = "a file that is compressed by something other than deflate"
                    yield FoundPage(name, SourceError(f"{name} holds {what}, which is not read"))
                elif is_package and is_inner:
                    yield FoundPage(name, SourceError(f"{name} holds a package within a package, which is not read"))
                else:
                    with cast(io.BufferedReader, package.open(member)) as inner:
                        walk = partial(_walk_wacz, is_inner=True) if is_package else _walk_warc
                        yield from walk(inner, name, visit)
    except (zipfile.BadZipFile, RuntimeError, EOFError, ValueError, zlib.error) as error:
        yield FoundPage(name, SourceError(f"{name} is a damaged WACZ file: {error}"))


def _walk_warc(file: io.BufferedReader, name: str, visit: _Visit) -> Iterator[FoundPage]:
    from warcio.exceptions import ArchiveLoadFailed

    arc = None
    try:
        stream = _RecordStream(file)
        if (arc := _ARC_VERSION.match(stream.head)) and arc[1] != b"1":
            yield FoundPage(name, SourceError(f"{name} is an ARC file of a version other than 1, which is not read"))
            return
        for record in stream.records("arc" if arc else "warc"):
            if not record.rec_headers.get_header("Content-Length", "").isdigit():
                raise OSError("a record has no length")
            page = visit(_WarcRecord(record, name))
            while record.raw_stream.read(1 << 16):
                pass
            if record.raw_stream.limit:
                raise EOFError
            if page:
                yield page
    except (ArchiveLoadFailed, OSError, EOFError, ValueError, zlib.error) as error:
        cause = {ArchiveLoadFailed: "a record does not start as one", EOFError: _CUT_SHORT}.get(type(error), error)
        yield FoundPage(name, SourceError(f"{name} is a damaged {'ARC' if arc else 'WARC'} file: {cause}"))


class _RecordStream:
    """Reads the records of a WARC or ARC file.

    warcio's own iterator refuses a file that is gzipped as a whole, takes a truncated one for complete, and prints.
    """

    def __init__(self, file: io.BufferedReader) -> None:
        for _ in range(2):  # a server may have zipped it again
            if file.peek(2).startswith(GZIP):
                file = cast(io.BufferedReader, gzip.GzipFile(fileobj=file, mode="rb"))
        self._file = file
        self._left = _LONGEST_HEAD
        self.head = file.peek(HEAD_SIZE)
        self.read = file.read

    def records(self, format: str) -> Iterator[Any]:
        """Yield the records. Each must be read to its end before the next is asked for."""
        from warcio.recordloader import ArcWarcRecordLoader

        loader = ArcWarcRecordLoader(verify_http=False, arc2warc=format == "arc")
        line, has_excess = self.readline(), False
        while line:
            record = loader.parse_record_stream(self, line, format, no_record_parse=True)
            self._left = 2 * _LONGEST_HEAD  # HTTP headers have their own limit, which fails only this record
            yield record
            self._left = _LONGEST_HEAD
            has_excess |= bool(self.readline().strip())
            while (line := self.readline()).isspace():
                pass
        if has_excess:
            raise OSError("a record is longer than it says")

    def readline(self, size: int = _LONGEST_HEAD) -> bytes:
        line = self._file.readline(size)
        self._left -= len(line)
        if self._left <= 0:
            raise OSError(f"the headers of a record do not end within {_LONGEST_HEAD:,} bytes")
        return line
