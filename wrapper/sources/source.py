"""From a path, an address, bytes or an open file to the bytes of one page."""

import gzip
import io
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from wrapper.errors import OptionError, SourceError, page_too_large
from wrapper.settings import Settings

_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)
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
        from wrapper.sources.download import download

        content, address, charset = download(source, headers or {}, settings)
        return Markup(content, source, address, charset)
    if isinstance(source, str) and source.lstrip().startswith("<"):
        raise OptionError("a str is a path or an address; pass markup as html=")
    if isinstance(source, str | os.PathLike):
        return _read_file(Path(source), settings)
    if isinstance(source, io.TextIOBase) or not hasattr(source, "read"):
        raise OptionError("a source is a path, an address, bytes or a file opened in binary mode")
    name = getattr(source, "name", None)
    return Markup(read_all(source, settings), name if isinstance(name, str) else None)


def _read_file(path: Path, settings: Settings) -> Markup:
    # A file name may hold bytes that are no text, and the name is written into results.
    name = os.fsencode(path).decode(errors="replace")
    try:
        with path.open("rb") as file:
            return Markup(read_all(file, settings), name)
    except (OSError, ValueError) as error:
        cause = "it is a folder" if isinstance(error, IsADirectoryError) else getattr(error, "strerror", error)
        raise SourceError(f"cannot read {name}: {cause}") from error


def read_all(file: BinaryIO | gzip.GzipFile, settings: Settings) -> bytes:
    content = io.BytesIO()
    while chunk := file.read(_CHUNK):
        content.write(chunk)
        if content.tell() > settings.max_page_bytes:
            raise page_too_large(settings.max_page_bytes)
    return content.getvalue()
