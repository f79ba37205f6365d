"""From a path, an address, bytes or an open file to the bytes of one page, and the files saved beside it."""

import io
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO
from urllib.parse import unquote, urlsplit

from wrapper.errors import OptionError, SourceError
from wrapper.settings import Settings
from wrapper.sources.addresses import is_address, without_credentials
from wrapper.sources.codings import read_within
from wrapper.sources.secrets import masked, redacted

_MOST_FILES = 10_000  # links between folders can give one file names without end
HTML, XHTML = "text/html", "application/xhtml+xml"

_PAGE_SUFFIX = re.compile(r"\.(?:s?html?|(xht(?:ml)?))$", re.IGNORECASE)


@dataclass
class Folder:
    page: Path
    """The page's absolute path, with the links in its folder's path followed."""
    files: dict[str, bytes | None] = field(default_factory=dict)
    """The content of each file that was asked for, by its path within the folder. None if it cannot be read."""
    on_disk: bool = True
    """False on another machine, where only `files` can be read."""

    def name_of(self, address: str) -> str | None:
        """The path within the folder that an absolute address names."""
        parts = urlsplit(address)
        if parts.scheme != "file" or parts.netloc:
            return None
        path = unquote(parts.path, errors="surrogateescape")
        file = os.path.normpath(path.removeprefix("/") if self.page.drive else path)
        folder = str(self.page).removesuffix(self.page.name)
        return file.removeprefix(folder) if file.startswith(folder) else None

    def read(self, name: str, most: int) -> bytes | None:
        """Return a file's content, or None. At most `most` + 1 bytes are read, enough to tell that it is too large."""
        if name not in self.files and len(self.files) < _MOST_FILES:
            self.files[name] = self._read(name, most) if self.on_disk else None
        return self.files.get(name)

    def _read(self, name: str, most: int) -> bytes | None:
        with suppress(OSError, ValueError):
            path = Path(os.path.realpath(self.page.parent / name, strict=True))
            if self.page.parent in path.parents and path.is_file():
                with path.open("rb") as file:
                    return file.read(min(most, path.stat().st_size) + 1)
        return None


def folder_of(page: Path) -> Folder | None:
    """Return the page's folder, or None for a pipe or /dev/stdin, whose neighbours are no part of the page."""
    parent = page.parent.resolve()
    return Folder(parent / page.name) if page.is_file() and parent != Path("/dev") else None


@dataclass(frozen=True, eq=False)
class Attachment:
    """A document or a style sheet that was saved with a page."""

    content: bytes
    media_type: str
    charset: str | None = None
    address: str = ""
    content_id: str = ""
    is_file: bool = False

    @property
    def is_page(self) -> bool:
        return self.media_type in (HTML, XHTML)


@dataclass(frozen=True)
class Markup:
    """A page before parsing, with what its file, response or mail says about it."""

    content: bytes | str
    name: str | None = None
    """The name for messages and results. An address is masked."""
    address: str | None = None
    """The address that its relative links are resolved against. It may hold a secret."""
    charset: str | None = None
    is_xhtml: bool = False
    parts: tuple[Attachment, ...] = ()
    """The parts of a mail or an MHTML file, once it is unpacked. The first is the page itself."""
    folder: Folder | None = field(default=None, compare=False)
    """The folder of the files saved beside it. Only a page that was named by its path has one."""

    def __post_init__(self) -> None:
        if self.address:
            object.__setattr__(self, "address", without_credentials(self.address))


Source = str | os.PathLike[str] | bytes | BinaryIO


def page_type(name: str) -> str | None:
    """The media type of a file whose name says that it is a page."""
    suffix = _PAGE_SUFFIX.search(name)
    return None if suffix is None else XHTML if suffix[1] else HTML


def read_source(source: Source, settings: Settings, headers: Mapping[str, str] | None = None) -> Markup:
    """The bytes of a source as they are stored or served."""
    if isinstance(source, bytes | bytearray | memoryview):
        return Markup(bytes(source))
    if isinstance(source, str) and is_address(source):
        from wrapper.sources.download import download

        content, address, charset = download(source, headers or {}, settings)
        return Markup(content, masked(source, settings), address, charset)
    if isinstance(source, str) and source.lstrip().startswith("<"):
        raise OptionError("a str is a path or an address; pass markup as html=")
    if isinstance(source, str | os.PathLike):
        return _read_file(Path(source), settings)
    if isinstance(source, io.TextIOBase) or not hasattr(source, "read"):
        raise OptionError("a source is a path, an address, bytes or a file opened in binary mode")
    name = getattr(source, "name", None)
    return Markup(read_within(source.read, settings.max_page_bytes), name if isinstance(name, str) else None)


def _read_file(path: Path, settings: Settings) -> Markup:
    # A file name may hold bytes that are no text, and the name is written into results.
    name = os.fsencode(path).decode(errors="replace")
    try:
        with path.open("rb") as file:
            content = read_within(file.read, settings.max_page_bytes)
        return Markup(content, name, is_xhtml=page_type(name.removesuffix(".gz")) == XHTML, folder=folder_of(path))
    except (OSError, ValueError) as error:
        cause = "it is a folder" if isinstance(error, IsADirectoryError) else getattr(error, "strerror", error)
        raise SourceError(f"cannot read {redacted(name)}: {cause}") from error
