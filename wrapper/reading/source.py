"""From a path, an address, bytes or an open file to the bytes of one page."""

import gzip
import io
import os
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

from wrapper.errors import OptionError, SourceError, page_too_large
from wrapper.settings import Settings

_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)
_MHTML = re.compile(rb"(?:[\w-]+:.*\n|[ \t].*\n)*?content-type:\s*multipart/related", re.IGNORECASE)
_NOT_PAGES = {
    re.compile(rb"%PDF-"): "a PDF file",
    re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0{4}|....ftyp", re.S): "an image",
    re.compile(rb"PK\x03\x04"): "a ZIP archive or an office document",
    re.compile(rb"\xd0\xcf\x11\xe0"): "a binary office document",
    re.compile(rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd"): "compressed by something other than gzip",
    re.compile(rb"WARC/\d"): "a WARC archive (which `wrapper batch` reads)",
}
_CHUNK = 1 << 20


@dataclass(frozen=True)
class Markup:
    """A page before parsing, with what its carrier said of it."""

    content: bytes | str
    name: str | None = None
    address: str | None = None
    charset: str | None = None


Source = str | os.PathLike[str] | bytes | BinaryIO


def is_address(source: object) -> bool:
    return isinstance(source, str) and _ADDRESS.match(source) is not None


def read_source(source: Source, settings: Settings, headers: Mapping[str, str] | None = None) -> Markup:
    """The bytes of a source as they are stored or served."""
    if isinstance(source, bytes | bytearray | memoryview):
        return Markup(bytes(source))
    if isinstance(source, str) and is_address(source):
        from wrapper.reading.download import download

        content, address, charset = download(source, headers or {}, settings)
        return Markup(content, source, address, charset)
    if isinstance(source, str) and source.lstrip().startswith("<"):
        raise OptionError("a str is a path or an address; pass markup as html=")
    if isinstance(source, str | os.PathLike):
        return _read_file(Path(source), settings)
    if isinstance(source, io.TextIOBase) or not hasattr(source, "read"):
        raise OptionError("a source is a path, an address, bytes or a file opened in binary mode")
    name = getattr(source, "name", None)
    return Markup(_read_all(source, settings), name if isinstance(name, str) else None)


def unpack(markup: Markup, settings: Settings) -> Markup:
    """The page inside a gzip or MHTML file. Refuses what is too large or is no page at all."""
    content, name = markup.content, markup.name or "the input"
    if len(content) > settings.max_page_bytes:
        raise page_too_large(settings.max_page_bytes)
    if isinstance(content, str):
        return markup
    if content.startswith(b"\x1f\x8b"):
        try:
            content = _read_all(gzip.GzipFile(fileobj=io.BytesIO(content)), settings)
        except (OSError, EOFError, zlib.error) as error:
            raise SourceError(f"{name} is a damaged gzip file: {error}") from error
    for signature, what in _NOT_PAGES.items():
        if signature.match(content):
            raise SourceError(f"{name} is {what}, not a web page")
    markup = replace(markup, content=content)
    return _page_in_mhtml(content, markup) if _MHTML.match(content[:8192]) else markup


def _read_file(path: Path, settings: Settings) -> Markup:
    # A file name may hold bytes that are no text, and the name is written into results.
    name = os.fsencode(path).decode(errors="replace")
    try:
        with path.open("rb") as file:
            return Markup(_read_all(file, settings), name)
    except (OSError, ValueError) as error:
        cause = "it is a folder" if isinstance(error, IsADirectoryError) else getattr(error, "strerror", error)
        raise SourceError(f"cannot read {name}: {cause}") from error


def _read_all(file: BinaryIO | gzip.GzipFile, settings: Settings) -> bytes:
    content = io.BytesIO()
    while chunk := file.read(_CHUNK):
        content.write(chunk)
        if content.tell() > settings.max_page_bytes:
            raise page_too_large(settings.max_page_bytes)
    return content.getvalue()


def _page_in_mhtml(content: bytes, markup: Markup) -> Markup:
    import email

    try:
        pages = [part for part in email.message_from_bytes(content).walk() if part.get_content_type() == "text/html"]
    except RecursionError as error:
        raise SourceError(f"{markup.name or 'the input'} is an MHTML file whose parts nest too deeply") from error
    payloads = [(payload, part) for part in pages if isinstance(payload := part.get_payload(decode=True), bytes)]
    if not payloads:
        raise SourceError(f"{markup.name or 'the input'} is an MHTML file with no HTML part")
    # A spreadsheet saved as MHTML starts with a frame set; its cells are in a later part.
    payload, part = next((pair for pair in payloads if b"<frameset" not in pair[0].lower()), payloads[0])
    address = str(part.get("Content-Location", "")) or markup.address
    return Markup(payload, markup.name, address, part.get_content_charset())
