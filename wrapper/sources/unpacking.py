"""Take a page out of the gzip file, MHTML file or mail that it is stored in."""

import gzip
import io
import re
import zlib
from dataclasses import replace

from wrapper.errors import SourceError, page_too_large
from wrapper.settings import Settings
from wrapper.sources.source import Markup, read_all

_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*+((?:From [^\r\n]*+[\r\n]++)?[\w.-]++:)")
_NOT_PAGES = {
    re.compile(rb"%PDF-"): "a PDF file",
    re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0{4}|....ftyp", re.S): "an image",
    re.compile(rb"PK\x03\x04"): "a ZIP archive or an office document",
    re.compile(rb"\xd0\xcf\x11\xe0"): "a binary office document",
    re.compile(rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd"): "compressed by something other than gzip",
    re.compile(rb"WARC/\d"): "a WARC archive (which `wrapper batch` reads)",
}


def unpack(markup: Markup, settings: Settings) -> Markup:
    """The page inside a gzip file, an MHTML file or a mail. Refuses what is too large or is no page at all."""
    content, name = markup.content, markup.name or "the input"
    if len(content) > settings.max_page_bytes:
        raise page_too_large(settings.max_page_bytes)
    if isinstance(content, str) or markup.parts:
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
    if header := _HEADER.match(content):
        from wrapper.sources.mail import page_in_mail

        return page_in_mail(content[header.start(1) :], markup)
    return markup
