"""The library's `write`."""

import io
import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

from wrapper.errors import OptionError, OutputError, warn_caller
from wrapper.formats.catalogue import CHUNK_SIZE, FORMATS, format_named, format_of
from wrapper.output.destination import Output
from wrapper.output.files import InputFiles
from wrapper.output.notices import type_remarks, type_warnings
from wrapper.sources.source import page_type
from wrapper.table import Table, Tables, Types, check_titles, checked_tables


def write(
    tables: Tables,
    target: str | os.PathLike[str] | IO[Any],
    *,
    format: str | None = None,
    split: bool = False,
    annotate: bool = False,
    doctype: bool = False,
    types: Types = None,
    locale: str | None = None,
    formula_guard: bool = True,
    chunk_size: int = CHUNK_SIZE,
) -> list[Path]:
    """Write tables as the command does, and return the paths of the files that were written.

    `target` is a path, which is replaced only by a whole result, or an open file, which stays open. Without `format`
    the suffix of its name picks one, and with neither it is XML. The other keywords are the command's options.
    """
    given = checked_tables(tables)
    _check_typing(types, locale, given)
    name = format_named("xml" if format is None else format)
    output = Output(
        format=name,
        split=split,
        annotate=annotate,
        doctype=doctype,
        types=types,
        locale=locale,
        formula_guard=formula_guard,
        chunk_size=chunk_size,
    )
    if isinstance(target, str | os.PathLike):
        output = output.to(os.fsdecode(target), by_suffix=format is None)
        pages = (table.source for table in given if table.source and page_type(table.source.removesuffix(".gz")))
        InputFiles(pages).protect(output.paths(given))
    elif not hasattr(target, "write"):
        raise OptionError(f"target takes a path or an open file, not {type(target).__name__}")
    elif format is None and isinstance(file_name := getattr(target, "name", None), str):
        output = replace(output, format=format_of(Path(file_name)))
    warn_caller((*type_warnings(given, output), *type_remarks(given, output), *output.warnings(given)))
    if isinstance(target, str | os.PathLike):
        return output.write(given)
    _write_into(target, given, output)
    return []


def _check_typing(types: Types, locale: str | None, tables: list[Table]) -> None:
    if isinstance(types, Mapping):
        check_titles(types, tables)
    elif not isinstance(types, bool | None):
        raise OptionError("types is True, False or a dict such as {'Price': 'number'}")
    if locale is not None:
        from wrapper.values.notation import find_locale

        find_locale(str(locale))


def _write_into(file: IO[Any], tables: list[Table], output: Output) -> None:
    format = FORMATS[output.format]
    takes_text = isinstance(file, io.TextIOBase) or hasattr(file, "encoding")
    if takes_text and not format.is_text:
        raise OptionError(f"{format.label} is not text; open the file in binary mode")
    if (documents := len(output.documents(tables))) > 1:
        raise OptionError(f"{documents} tables need a file each here; write one of them, or give a path")
    content = output.content(tables)
    try:
        if isinstance(raw := getattr(file, "buffer", file), io.RawIOBase):
            file.flush()
            _write_unbuffered(raw, content.decode().encode(getattr(file, "encoding", "")) if takes_text else content)
        else:
            file.write(content.decode() if takes_text else content)
    except (OSError, ValueError) as error:
        raise OutputError(f"cannot write {getattr(file, 'name', 'the file')}: {error}") from error


def _write_unbuffered(file: io.RawIOBase, content: bytes) -> None:
    """Write all of the content. A raw file may take only a part, and a text file on top of it would not notice."""
    rest = memoryview(content)
    while rest:
        if not (taken := file.write(rest)):
            raise OSError("it takes no more")
        rest = rest[taken:]
