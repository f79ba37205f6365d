"""The formats that tables can be written in, and their options. Each writer is imported only when it is used."""

import pkgutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import BinaryIO, Literal, get_args

from wrapper.errors import OptionError
from wrapper.model.result import Result
from wrapper.values.view import View

CHUNK_SIZE = 2000

FormatName = Literal[
    "xml", "json", "jsonl", "csv", "tsv", "markdown", "md", "html", "chunks", "xlsx", "sqlite", "parquet", "datapackage"
]


@dataclass(frozen=True, kw_only=True)
class FormatOptions:
    split: bool = False
    """Whether each table goes to a numbered file of its own."""
    annotate: bool = False
    doctype: bool = False
    """Whether XML carries its DTD."""
    formula_guard: bool = True
    chunk_size: int = CHUNK_SIZE
    """The most characters in a chunk of several rows."""

    def __post_init__(self) -> None:
        if type(self.chunk_size) is not int or self.chunk_size < 1:
            raise OptionError("the size of a chunk is a number of characters, from 1")


def name_of(table: Result) -> str:
    """Return what a sheet or an SQL table is named after."""
    return table.title or f"table_{table.index}" + (f"_{table.part}" if table.part > 1 else "")


class UnknownSuffixError(OptionError):
    """A file's suffix names no format. The command reports it as wrong usage."""


@dataclass(frozen=True)
class Format:
    label: str
    suffixes: tuple[str, ...]
    writer: str
    holds_several: bool = True
    is_text: bool = True
    keeps: Literal["values", "notes", "all"] = "all"
    """What it stores: only the values, the table's notes too, or also the units, scales and footnotes of values."""
    is_typed: bool = False
    """Whether its columns have types even if none were asked for."""

    def load_writer(self) -> Callable[[Sequence[View], BinaryIO, FormatOptions], None]:
        """Import and return the writer. Raise if the format needs an extra that is not installed."""
        writer: Callable[..., None] = pkgutil.resolve_name(f"wrapper.formats.{self.writer}")
        return writer


FORMATS = {
    "xml": Format("XML", (".xml",), "xml.writing:write_xml", keeps="notes"),
    "json": Format("JSON", (".json",), "json:write_json"),
    "jsonl": Format("JSON Lines", (".jsonl", ".ndjson"), "json:write_json_lines", holds_several=False, keeps="values"),
    "csv": Format("CSV", (".csv",), "csv:write_csv", holds_several=False, keeps="values"),
    "tsv": Format("TSV", (".tsv",), "csv:write_tsv", holds_several=False, keeps="values"),
    "markdown": Format("Markdown", (".md", ".markdown"), "markdown:write_markdown", keeps="notes"),
    "html": Format("HTML", (".html", ".htm"), "html:write_html", keeps="notes"),
    "chunks": Format("Chunks", (".chunks.jsonl",), "chunks:write_chunks"),
    "xlsx": Format("XLSX", (".xlsx",), "xlsx:write_xlsx", is_text=False),
    "sqlite": Format("SQLite", (".sqlite", ".sqlite3", ".db"), "sqlite:write_sqlite", is_text=False),
    "parquet": Format("Parquet", (".parquet",), "parquet:write_parquet", holds_several=False, is_text=False),
    "datapackage": Format("A Data Package", (".zip",), "datapackage:write_package", is_text=False, is_typed=True),
}


def format_named(name: str) -> str:
    """Return the key in `FORMATS` for a format's name or alias."""
    if name not in get_args(FormatName):
        raise OptionError(f"unknown format {name!r}; use one of {', '.join(FORMATS)}")
    return "markdown" if name == "md" else name


def suffix_of(name: str) -> str:
    """Return the end of a file's name that tells its format, which for chunks has two dots."""
    (double,) = FORMATS["chunks"].suffixes
    return name[-len(double) :] if name.lower().endswith(double) else PurePath(name).suffix


def format_of(path: Path) -> str:
    """The format that a file's suffix stands for. With no suffix it is XML."""
    suffix = suffix_of(path.name).lower() or ".xml"
    for name, format in FORMATS.items():
        if suffix in format.suffixes:
            return name
    known = ", ".join(format.suffixes[0] for format in FORMATS.values())
    raise UnknownSuffixError(f"the suffix '{path.suffix}' names no format; use one of {known}, or name the format")
