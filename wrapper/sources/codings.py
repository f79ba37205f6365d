"""Undo the compression of an answer, live or archived: https://www.rfc-editor.org/rfc/rfc9110#name-content-codings

libcurl could for a live one, but pycurl's wheels lack Zstandard, and it refuses a page that is wrongly labelled.
"""

import gzip
import io
import sys
import zlib
from collections.abc import Callable, Iterable

from wrapper.errors import SourceError, page_too_large
from wrapper.sources.sniffing import GZIP, HEAD_SIZE, HTML_START, is_binary

_STEP = 1 << 20
_MOST_CODINGS = 8  # each may unpack to a whole page


def codings_in(values: Iterable[str]) -> list[str]:
    """Return the codings that the values of Content-Encoding or Transfer-Encoding list."""
    return [coding for value in values for coding in value.lower().replace(",", " ").split()]


def decoded(content: bytes, codings: list[str], name: str, limit: int) -> bytes:
    """Return the content decompressed. `codings` are in the order in which they were applied."""
    if len(codings) > _MOST_CODINGS:
        raise SourceError(f"{name} lists more than {_MOST_CODINGS} codings")
    for coding in reversed(codings):
        # Some crawlers store a page decoded and keep its headers.
        if coding in ("chunked", "identity") or not content or HTML_START.match(content[:HEAD_SIZE]):
            continue
        if coding in _DECODERS:
            try:
                content = _DECODERS[coding](content, limit)
            except (OSError, EOFError, zlib.error) as error:
                raise SourceError(f"{name} is a damaged {coding} file: {str(error) or 'it is cut short'}") from error
        elif is_binary(content):  # for text, the header is a mistake, such as a charset
            raise SourceError(f"{name} is compressed as {coding}, which is not read")
    return content


def read_within(read: Callable[[int], bytes], limit: int) -> bytes:
    """Return all that `read` gives. Raise if that is more than `limit` bytes."""
    content = io.BytesIO()
    while content.write(read(_STEP)):
        if content.tell() > limit:
            raise page_too_large(limit)
    return content.getvalue()


def _gzip(content: bytes, limit: int) -> bytes:
    return read_within(gzip.GzipFile(fileobj=io.BytesIO(content)).read, limit) if content.startswith(GZIP) else content


def _deflate(content: bytes, limit: int) -> bytes:
    has_header = content[0] & 0x0F == 8 and int.from_bytes(content[:2]) % 31 == 0  # servers send it with and without
    stream = zlib.decompressobj(zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS)
    rest = iter([content])
    whole = read_within(lambda size: stream.decompress(next(rest, stream.unconsumed_tail), size), limit)
    if not stream.eof:
        raise EOFError
    return whole


def _brotli(content: bytes, limit: int) -> bytes:
    import brotli

    stream, rest = brotli.Decompressor(), iter([content])
    try:
        whole = read_within(lambda size: stream.process(next(rest, b""), output_buffer_limit=size), limit)
    except brotli.error as error:
        raise OSError(error) from error
    if not stream.is_finished():
        raise EOFError
    return whole


def _zstd(content: bytes, limit: int) -> bytes:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd

    try:
        return read_within(zstd.ZstdFile(io.BytesIO(content)).read, limit)
    except zstd.ZstdError as error:
        raise OSError(error) from error


_DECODERS = {"gzip": _gzip, "x-gzip": _gzip, "deflate": _deflate, "br": _brotli, "zstd": _zstd}
