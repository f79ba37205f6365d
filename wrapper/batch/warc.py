"""The pages in WARC, ARC and WACZ files, read as streams."""

import gzip
import io
import logging
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from wrapper.batch.found import FoundPage, name_of
from wrapper.batch.records import Record
from wrapper.errors import SourceError
from wrapper.extras import import_extra
from wrapper.sources.sniffing import GZIP, HEAD_SIZE
from wrapper.sources.source import Markup

ARCHIVE_STARTS = (b"WARC/", b"filedesc://")

_IN_WACZ = re.compile(r"\.warc(?:\.gz)?$|\.wacz$", re.IGNORECASE)
_ARC_VERSION = re.compile(rb"filedesc://[^\n]*\n(\d*)")
_CUT_SHORT = "it ends in the middle of a record"

_Visit = Callable[[Record], FoundPage | None]


@dataclass(frozen=True, eq=False)
class _Revisit:
    """A capture that the crawler found the same as another, and stored without its content."""

    address: str
    archive: str
    is_html: bool
    """False where only the other capture tells the type."""


class Archives:
    """Those of one run. The content of a revisit may be in any of them, so revisits come last, on a second reading."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._files: list[Path] = []
        self._waiting: dict[_Revisit, None] = {}
        self._by_original: dict[str, list[_Revisit]] = defaultdict(list)

    def pages_in_file(self, path: Path) -> Iterator[FoundPage]:
        """The HTML responses and resources. If the file is damaged, the last item says so."""
        self._files += [path] if path.is_file() else []
        return _walk_file(path, self._page_in)

    def pages_in_stream(self, file: io.BufferedReader, name: str) -> Iterator[FoundPage]:
        return _walk(file, name, self._page_in)

    def revisited_pages(self) -> Iterator[FoundPage]:
        found: list[FoundPage] = []

        def visit(record: Record) -> FoundPage | None:
            found.extend(self._copies_of(record))
            return found[0] if found else None

        for path in self._files:
            for _ in _walk_file(path, visit) if self._waiting else ():  # any damage has been reported
                yield from found
                found.clear()
        for revisit in self._waiting:
            error = SourceError("it is a revisit record, and no archive file among the inputs holds its first capture")
            yield FoundPage(revisit.address, error, revisit.archive)

    def _page_in(self, record: Record) -> FoundPage | None:
        if record.type == "revisit" and record.may_be_page:
            revisit = _Revisit(record.address, record.archive, bool(record.content_type))
            self._waiting[revisit] = None
            for key in _keys(record, "WARC-Refers-To", "WARC-Refers-To-Target-URI", "WARC-Refers-To-Date"):
                self._by_original[key].append(revisit)
        return record.page(self._limit)

    def _copies_of(self, record: Record) -> Iterator[FoundPage]:
        keys = _keys(record, "WARC-Record-ID", "WARC-Target-URI", "WARC-Date") if record.type != "revisit" else []
        revisits = [one for key in keys for one in self._by_original.get(key, ()) if one in self._waiting]
        page = record.page(self._limit) if revisits else None
        for revisit in dict.fromkeys(revisits):
            if page or not revisit.is_html:
                del self._waiting[revisit]
            if page:
                source = page.source
                if isinstance(source, Markup):
                    source = replace(source, name=revisit.address, address=revisit.address)
                yield FoundPage(revisit.address, source, revisit.archive, page.warnings)


def _keys(record: Record, id: str, address: str, date: str) -> list[str]:
    """The ways in which a revisit may name its first capture."""
    capture = record.field(date) and f"{record.field(address).strip('<>')} {record.field(date)}"
    return list(filter(None, [record.field(id), record.field("WARC-Payload-Digest"), capture]))


def _walk_file(path: Path, visit: _Visit) -> Iterator[FoundPage]:
    name = name_of(path)
    try:
        with path.open("rb") as file:
            yield from _walk(file, name, visit)
    except OSError as error:
        yield FoundPage(name, SourceError(f"cannot read {name}: {error.strerror}"))


def _walk(file: io.BufferedReader, name: str, visit: _Visit) -> Iterator[FoundPage]:
    import_extra("warcio", "warc")
    logging.getLogger("warcio").setLevel(logging.ERROR)  # it would print the addresses that it mends
    walk = _walk_wacz if file.peek(2).startswith(b"PK") else _walk_warc
    return walk(file, name, visit)


def _walk_wacz(file: io.BufferedReader, name: str, visit: _Visit) -> Iterator[FoundPage]:
    """A ZIP file of WARC files: https://specs.webrecorder.net/wacz/1.1.1/"""
    try:
        with zipfile.ZipFile(file) as package:
            members = sorted(filter(_IN_WACZ.search, package.namelist()))
            if not members:
                yield FoundPage(name, SourceError(f"{name} is a ZIP archive with no WARC file in it"))
            for member in members:
                with package.open(member) as inner:
                    walk = _walk_wacz if member.lower().endswith(".wacz") else _walk_warc
                    yield from walk(cast(io.BufferedReader, inner), name, visit)
    except (zipfile.BadZipFile, RuntimeError, EOFError, ValueError, zlib.error) as error:
        yield FoundPage(name, SourceError(f"{name} is a damaged WACZ file: {error}"))


def _walk_warc(file: io.BufferedReader, name: str, visit: _Visit) -> Iterator[FoundPage]:
    from warcio.archiveiterator import ARCIterator, WARCIterator
    from warcio.exceptions import ArchiveLoadFailed

    arc = None
    try:
        stream = _Unzipped(file)
        if (arc := _ARC_VERSION.match(stream.head)) and arc[1] != b"1":
            yield FoundPage(name, SourceError(f"{name} is an ARC file of a version other than 1, which is not read"))
            return
        records = (ARCIterator if arc else WARCIterator)(stream, no_record_parse=True, arc2warc=bool(arc))
        for record in records:
            if not record.rec_headers.get_header("Content-Length", "").isdigit():
                raise OSError("a record has no length")
            page = visit(Record(record, name))
            while record.raw_stream.read(1 << 16):
                pass
            if record.raw_stream.limit:
                raise OSError(_CUT_SHORT)
            if page:
                yield page
        if records.err_count:
            raise OSError("a record is longer than it says")
    except (ArchiveLoadFailed, OSError, EOFError, ValueError, zlib.error) as error:
        cause = "a record does not start as one" if isinstance(error, ArchiveLoadFailed) else str(error) or _CUT_SHORT
        yield FoundPage(name, SourceError(f"{name} is a damaged {'ARC' if arc else 'WARC'} file: {cause}"))


class _Unzipped:
    """Left to itself, warcio refuses a file that is zipped as a whole, and takes a cut or damaged one for ended."""

    def __init__(self, file: io.BufferedReader) -> None:
        self._file = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(GZIP) else file
        self.head = self._file.peek(HEAD_SIZE)

    def read(self, size: int = -1) -> bytes:
        try:
            return self._file.read1(size)
        except EOFError as error:
            raise OSError(_CUT_SHORT) from error
