"""From files, folders, globs, addresses, lists of addresses and web archives to pages, one at a time."""

import glob
import gzip
import io
import os
import re
import sqlite3
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import takewhile
from pathlib import Path
from typing import Any, Literal, cast

from wrapper.batch.archives import ARCHIVE_STARTS, Archives
from wrapper.batch.job import FoundPage, name_of, unreadable
from wrapper.batch.lists import is_list, pages_in_list
from wrapper.errors import SourceError, WrapperError
from wrapper.settings import Settings
from wrapper.sources.addresses import is_address
from wrapper.sources.secrets import redacted
from wrapper.sources.sniffing import GZIP, HEAD_SIZE, HTML_START, as_text
from wrapper.sources.source import Markup, read_source

PAGE_SUFFIX = re.compile(r"\.(?:[xs]?html?|xht|eml|mht(?:ml)?)(?:\.gz)?$", re.IGNORECASE)
_ARCHIVE_SUFFIX = re.compile(r"\.(?:w?arc(?:\.gz)?|wacz)$", re.IGNORECASE)
_UNREAD_ARCHIVE_SUFFIX = re.compile(r"\.w?arc\.(?:zst|bz2|xz)$", re.IGNORECASE)
"""Archives that cannot be read. One in a folder is reported as an error, so that its pages are not missed silently."""
_WILDCARD = re.compile(r"[*?[]")

_InputKind = Literal["page", "archive", "list"]


def find_pages(inputs: Iterable[str], settings: Settings, *, xml: bool = False) -> Iterator[FoundPage]:
    """Return the pages of all inputs, in the same order each time. `xml` takes .xml files from folders too."""
    return (page.masked(settings) for page in _pages(inputs, settings, xml))


def _pages(inputs: Iterable[str], settings: Settings, xml: bool) -> Iterator[FoundPage]:
    archives = Archives(settings.max_page_bytes)
    for found in _expand(inputs, xml):
        if found is None:
            yield from _in_standard_input(archives, settings)
        elif isinstance(found, Path):
            yield from _in_file(found, archives)
        else:
            yield found
    yield from archives.revisited_pages()


def count_pages(inputs: Iterable[str]) -> int | None:
    """Return the number of pages, or None if only reading an archive, a list or standard input would tell."""
    count = 0
    for found in _expand(inputs, xml=False):
        if found is None or (isinstance(found, Path) and _kind_of(found) != "page"):
            return None
        count += 1
    return count


def find_files(inputs: Iterable[str]) -> Iterator[Path]:
    """The pages, archives and lists among the inputs that are files."""
    return (found for found in _expand(inputs, xml=False) if isinstance(found, Path))


def is_page(path: Path) -> bool:
    return bool(PAGE_SUFFIX.search(path.name) or HTML_START.match(as_text(_unzipped(_head_of(path))).encode()))


def common_folder(inputs: Iterable[str]) -> str:
    """The deepest folder that holds all inputs that are files, folders or globs, with a closing slash."""
    folders = []
    for given in inputs:
        path = Path(given)
        if given == "-" or is_address(given):
            continue
        if _is_glob(given):
            folders.append(Path(*takewhile(lambda part: not _WILDCARD.search(part), path.parts)))
        elif os.path.lexists(path):
            folders.append(path if _is_folder(path) else path.parent)
    try:
        return absolute(os.path.commonpath([absolute(folder) for folder in folders or [Path()]])).rstrip("/") + "/"
    except ValueError:  # they are on several drives
        return ""


def absolute(path: Path | str) -> str:
    """Return the absolute path with forward slashes. Path.resolve would follow links, and lose the user's names."""
    return os.path.abspath(path).replace(os.sep, "/")  # noqa: PTH100


def _is_glob(given: str) -> bool:
    return _WILDCARD.search(given) is not None and not os.path.lexists(given)


def _expand(inputs: Iterable[str], xml: bool) -> Iterator[Path | FoundPage | None]:
    """Expand folders and globs. Yield a path for a file, a page for an address or an error, and None for `-`."""
    for given in inputs:
        if given == "-":
            yield None
        elif is_address(given):
            yield FoundPage(given, given)
        elif (shown := redacted(given)) != given and not glob.glob(given) and not os.path.lexists(given):  # noqa: PTH207
            yield FoundPage(
                name_of(shown), SourceError("it is no file, and an address starts with http:// or https://")
            )
        elif not _is_glob(given):
            yield from _files_in(Path(given), xml)
        else:
            path = None
            for path in _sorted(glob.iglob(given, recursive=True)):  # noqa: PTH207, Path.glob takes no absolute pattern
                if "**" not in given or not path.is_dir():
                    yield from _files_in(path, xml)
            if path is None:
                yield FoundPage(name_of(given), SourceError(f"no file matches {name_of(given)}"))


def _files_in(path: Path, xml: bool) -> Iterator[Path | FoundPage]:
    if not _is_folder(path):
        yield path
        return
    try:
        with os.scandir(path) as entries:
            for child in _sorted(entry.path for entry in entries if not entry.name.startswith(".")):
                if _should_read(child, xml):
                    yield from _files_in(child, xml)
    except OSError as error:
        yield unreadable(path, error)


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112, Path.is_dir raises where the name is too long or out of reach


def _should_read(path: Path, xml: bool) -> bool:
    """Whether an entry of a folder is read."""
    if _is_folder(path):
        return not path.is_symlink()
    if _ARCHIVE_SUFFIX.search(path.name) or _UNREAD_ARCHIVE_SUFFIX.search(path.name):
        return True
    return xml if path.suffix.lower() == ".xml" else is_page(path)


def _in_file(path: Path, archives: Archives) -> Iterator[FoundPage]:
    name, content = name_of(path), _kind_of(path)
    if content == "page":
        yield FoundPage(name, path)
    elif content == "archive":
        yield from archives.pages_in_file(path)
    else:
        try:
            with path.open("rb") as file:
                yield from _in_list(file, _head_of(path), name)
        except OSError as error:
            yield unreadable(path, error)


def _in_standard_input(archives: Archives, settings: Settings) -> Iterator[FoundPage]:
    stream: io.BufferedReader[Any] = io.BufferedReader(_FullReads(cast(io.BufferedReader, sys.stdin.buffer)), HEAD_SIZE)
    head = stream.peek(HEAD_SIZE)
    content = _kind_by_head(head, "-")
    if content == "archive":
        yield from archives.pages_in_stream(stream, "-")
    elif content == "list":
        yield from _in_list(stream, head, "-")
    elif head:
        try:
            yield FoundPage("-", Markup(read_source(stream, settings).content))
        except WrapperError as error:
            yield FoundPage("-", error)


class _FullReads(io.RawIOBase):
    """A stream whose reads wait for a full buffer. A pipe's first line alone may not tell a list from a page."""

    def __init__(self, stream: io.BufferedReader) -> None:
        self._stream = stream

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._stream.readinto(buffer)


def _kind_of(path: Path) -> _InputKind:
    if _ARCHIVE_SUFFIX.search(path.name):
        return "archive"
    return "page" if PAGE_SUFFIX.search(path.name) else _kind_by_head(_head_of(path), path.name)


def _kind_by_head(head: bytes, name: str) -> _InputKind:
    head = _unzipped(head)
    return "archive" if head.startswith(ARCHIVE_STARTS) else "list" if is_list(head, name) else "page"


def _in_list(file: io.BufferedReader, head: bytes, name: str) -> Iterator[FoundPage]:
    if head.startswith(GZIP):
        file = cast(io.BufferedReader, gzip.GzipFile(fileobj=file))
    try:
        yield from pages_in_list(file, _unzipped(head), name)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        yield FoundPage(name, SourceError(f"{name} is a damaged gzip file: {error}"))


def _head_of(path: Path) -> bytes:
    """Return a file's first bytes, or none for a pipe (it can be read only once) or a file that cannot be read."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(HEAD_SIZE)
    return b""


def _unzipped(head: bytes) -> bytes:
    try:
        return zlib.decompressobj(wbits=31).decompress(head, HEAD_SIZE)
    except zlib.error:
        return head


def _sorted(paths: Iterable[str]) -> Iterator[Path]:
    """Yield the paths in order. They are sorted in a temporary database, since a folder may hold very many."""
    with closing(sqlite3.connect("", check_same_thread=False)) as database:
        database.execute("CREATE TABLE paths (path BLOB)")
        database.executemany("INSERT INTO paths VALUES (?)", ((os.fsencode(path),) for path in paths))
        for (path,) in database.execute("SELECT path FROM paths ORDER BY path"):
            yield Path(os.fsdecode(path))
