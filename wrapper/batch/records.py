"""The page in one record of a web archive: https://iipc.github.io/warc-specifications/"""

import io
import re
from http.client import HTTPException, HTTPResponse
from types import SimpleNamespace
from typing import Any

from wrapper.batch.found import FoundPage
from wrapper.errors import SourceError, WrapperError
from wrapper.sources.codings import codings_in, decoded, read_within
from wrapper.sources.download import charset_in
from wrapper.sources.sniffing import HEAD_SIZE, HTML_START
from wrapper.sources.source import HTML, XHTML, Markup

LONGEST_HEAD = 1_000_000
"""The bytes of a record's own headers, and those of its answer's."""

_WHOLE_PAGE_STATUSES = ("200", "203")
_INTERIM_STATUS = re.compile(r"1(?!01)\d\d")
_CHUNK_SIZE = re.compile(rb"[0-9a-fA-F]+[ \t]*(?:;[^\n]*)?\r?\n")


class Record:
    """One of warcio's, read as far as the body of its final answer."""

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
        """As far as its headers tell."""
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
        markup = Markup(
            content, self.address, self.address, charset_in(self._headers("content-type") or [self.content_type or ""])
        )
        return FoundPage(self.address, markup, self.archive, warnings)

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
    """Its status and headers, after any interim answers such as 100 Continue. None if there is none."""
    from warcio.limitreader import LimitReader
    from warcio.statusandheaders import StatusAndHeadersParser

    parser, head = StatusAndHeadersParser([], verify=False), LimitReader(stream, LONGEST_HEAD)
    try:
        while not (answer := parser.parse(head)).protocol or _INTERIM_STATUS.fullmatch(answer.get_statuscode()):
            pass
    except EOFError:
        return None
    return answer if head.limit and answer.protocol.upper().startswith("HTTP") else None


def _joined_chunks(content: bytes) -> tuple[bytes, bool]:
    """And whether the last one came. warcio's reader would hand on the sizes as text after any irregular chunk."""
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
