"""Take a page out of the gzip or MHTML file that it is stored in."""

import gzip
import io
import re
import zlib
from dataclasses import replace

from wrapper.errors import SourceError, page_too_large
from wrapper.settings import Settings
from wrapper.sources.source import Markup, read_all

_MHTML = re.compile(rb"(?:[\w-]+:.*\n|[ \t].*\n)*?content-type:\s*multipart/related", re.IGNORECASE)
_NOT_PAGES = {
    re.compile(rb"%PDF-"): "a PDF file",
    re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0{4}|....ftyp", re.S): "an image",
    re.compile(rb"PK\x03\x04"): "a ZIP archive or an office document",
    re.compile(rb"\xd0\xcf\x11\xe0"): "a binary office document",
    re.compile(rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd"): "compressed by something other than gzip",
    re.compile(rb"WARC/\d"): "a WARC archive (which `wrapper batch` reads)",
}


def unpack(markup: Markup, settings: Settings) -> Markup:
    """The page inside a gzip or MHTML file. Refuses what is too large or is no page at all."""
    content, name = markup.content, markup.name or "the input"
    if len(content) > settings.max_page_bytes:
        raise page_too_large(settings.max_page_bytes)
    if isinstance(content, str):
        return markup
    if content.startswith(b"\x1f\x8b"):
        try:
            content = read_all(gzip.GzipFile(fileobj=io.BytesIO(content)), settings)
        except (OSError, EOFError, zlib.error) as error:
            raise SourceError(f"{name} is a damaged gzip file: {error}") from error
    for signature, what in _NOT_PAGES.items():
        if signature.match(content):
            raise SourceError(f"{name} is {what}, not a web page")
    markup = replace(markup, content=content)
    return _page_in_mhtml(content, markup) if _MHTML.match(content[:8192]) else markup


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
