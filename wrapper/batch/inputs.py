"""From files, folders, globs, addresses, lists of addresses and WARC files to pages, one at a time."""

import glob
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
from typing import Literal, cast

from wrapper.batch.found import HEAD_SIZE, HTML_START, FoundPage, name_of
from wrapper.batch.warc import pages_in_warc
from wrapper.errors import SourceError
from wrapper.settings import Settings
from wrapper.sources.source import Markup, is_address, read_source

PAGE_SUFFIX = re.compile(r"\.(?:[xs]?html?|xht|eml|mht(?:ml)?)(?:\.gz)?$", re.IGNORECASE)
_WARC_SUFFIX = re.compile(r"\.warc(?:\.gz)?$", re.IGNORECASE)
_LIST_SUFFIXES = (".txt", ".urls", ".list")
_ADDRESS_LINE = re.compile(rb"^(?:\xef\xbb\xbf)?\s*https?://", re.IGNORECASE | re.MULTILINE)
_WILDCARD = re.compile(r"[*?[]")

_Content = Literal["page", "warc", "list"]


def find_pages(inputs: Iterable[str], settings: Settings, *, xml: bool = False) -> Iterator[FoundPage]:
    """The pages of all inputs, in an order that is the same each time. `xml` takes .xml files from folders too."""
    for found in _expand(inputs, xml):
        if found is None:
            yield from _in_standard_input(settings)
        elif isinstance(found, Path):
            yield from _in_file(found, settings)
        else:
            yield found


def count_pages(inputs: Iterable[str]) -> int | None:
    """None where only reading an archive, a list or standard input would tell."""
    count = 0
    for found in _expand(inputs, xml=False):
        if found is None or (isinstance(found, Path) and _content_of(found) != "page"):
            return None
        count += 1
    return count


def find_files(inputs: Iterable[str]) -> Iterator[Path]:
    """The pages, archives and lists among the inputs that are files."""
    return (found for found in _expand(inputs, xml=False) if isinstance(found, Path))


def is_page(path: Path) -> bool:
    return bool(PAGE_SUFFIX.search(path.name) or HTML_START.match(_unzipped(_head_of(path))))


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
    return os.path.commonpath([absolute(folder) for folder in folders or [Path()]]).rstrip("/") + "/"


def absolute(path: Path | str) -> str:
    return os.path.abspath(path)  # noqa: PTH100, Path.resolve would follow links and lose the names that the user sees


def _is_glob(given: str) -> bool:
    return _WILDCARD.search(given) is not None and not os.path.lexists(given)


def _expand(inputs: Iterable[str], xml: bool) -> Iterator[Path | FoundPage | None]:
    """Files that are yet to be looked into, other pages, and None for standard input."""
    for given in inputs:
        if given == "-":
            yield None
        elif is_address(given):
            yield FoundPage(given, given)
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
                if _is_taken(child, xml):
                    yield from _files_in(child, xml)
    except OSError as error:
        yield _unreadable(path, error)


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112, Path.is_dir raises where the name is too long or out of reach


def _is_taken(path: Path, xml: bool) -> bool:
    """Whether an entry of a folder is read."""
    if _is_folder(path):
        return not path.is_symlink()
    return xml if path.suffix.lower() == ".xml" else bool(_WARC_SUFFIX.search(path.name)) or is_page(path)


def _in_file(path: Path, settings: Settings) -> Iterator[FoundPage]:
    name, content = name_of(path), _content_of(path)
    if content == "page":
        yield FoundPage(name, path)
        return
    try:
        with path.open("rb") as file:
            yield from pages_in_warc(file, name, settings) if content == "warc" else _in_list(file, name)
    except OSError as error:
        yield _unreadable(path, error)


def _in_standard_input(settings: Settings) -> Iterator[FoundPage]:
    stream = cast(io.BufferedReader, sys.stdin.buffer)
    head = stream.peek(HEAD_SIZE)
    content = _content_by_head(head)
    if content == "warc":
        yield from pages_in_warc(stream, "-", settings)
    elif content == "list":
        yield from _in_list(stream, "-")
    elif head:
        yield FoundPage("-", Markup(read_source(stream, settings).content))


def _content_of(path: Path) -> _Content:
    if PAGE_SUFFIX.search(path.name):
        return "page"
    if _WARC_SUFFIX.search(path.name):
        return "warc"
    return _content_by_head(_head_of(path), named_as_list=path.suffix.lower() in _LIST_SUFFIXES)


def _content_by_head(head: bytes, *, named_as_list: bool = False) -> _Content:
    if _unzipped(head).startswith(b"WARC/"):
        return "warc"
    return "list" if head and b"<" not in head and (named_as_list or _ADDRESS_LINE.search(head)) else "page"


def _in_list(file: io.BufferedReader, name: str) -> Iterator[FoundPage]:
    for number, raw in enumerate(file, 1):
        line = raw.decode("utf-8-sig", errors="replace").strip()
        if is_address(line):
            yield FoundPage(line, line)
        elif line and not line.startswith("#"):
            yield FoundPage(f"{name}:{number}", SourceError(f"'{line[:80]}' is not an http(s) address"))


def _head_of(path: Path) -> bytes:
    """Nothing for a pipe, which can be read only once, or a file that cannot be read, which its reader reports."""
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


def _unreadable(path: Path, error: OSError) -> FoundPage:
    return FoundPage(name_of(path), SourceError(f"cannot read {name_of(path)}: {error.strerror}"))


def _sorted(paths: Iterable[str]) -> Iterator[Path]:
    """Sorted in a temporary database, since a folder may hold more names than memory should."""
    with closing(sqlite3.connect("", check_same_thread=False)) as database:
        database.execute("CREATE TABLE paths (path BLOB)")
        database.executemany("INSERT INTO paths VALUES (?)", ((os.fsencode(path),) for path in paths))
        for (path,) in database.execute("SELECT path FROM paths ORDER BY path"):
            yield Path(os.fsdecode(path))
