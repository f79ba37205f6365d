"""Where tables are written: standard output, one file, or a numbered file each."""

import io
import os
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count, takewhile
from pathlib import Path
from typing import Self

from wrapper.errors import OptionError
from wrapper.formats.catalogue import FORMATS, FormatOptions, format_of, suffix_of
from wrapper.output.files import make_folder, replacing
from wrapper.table import Table, Types, view_of
from wrapper.values.view import View

_CONTROLS = re.compile(rb"[\x00-\x08\x0b-\x1f\x7f]|\xc2[\x80-\x9f]")


@dataclass(frozen=True)
class Output(FormatOptions):
    """All that is chosen about the writing of tables. It can be sent to another process."""

    target: Path | None = None
    """The file, or None for standard output. Numbered files are named after it: `out-1.csv`, `out-2.csv`..."""
    format: str = "xml"
    """A key of `FORMATS`. The suffix of `target` has no say here."""
    makes_folder: bool = False
    """Whether the target's folder is made if it is missing."""
    types: Types = None
    locale: str | None = None
    _views: dict[int, View] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def suffix(self) -> str:
        """The usual suffix of the format, with its dot."""
        return FORMATS[self.format].suffixes[0]

    @property
    def is_one_per_table(self) -> bool:
        """Whether each table gets a document of its own."""
        return self.split or not FORMATS[self.format].holds_several

    def to(self, target: str, *, by_suffix: bool) -> Self:
        """Return the output with a target: a file or, if split, a folder. `by_suffix` lets a suffix pick the format."""
        if "\0" in target:
            raise OptionError(f"cannot write {target!r}: it is no name of a file")
        path = Path(target)
        names_folder = target.endswith(("/", os.sep)) or path.is_dir()
        if self.split and (names_folder or not (path.suffix or path.exists())):
            return replace(self, target=path / f"table{self.suffix}", makes_folder=True)
        if names_folder:
            raise OptionError(f"cannot write {path}: it is a folder; --split writes a file for each table into it")
        return replace(self, target=path, format=format_of(path) if by_suffix else self.format)

    def typing(self) -> Types:
        return True if self.types is None and FORMATS[self.format].is_typed else self.types

    def view(self, table: Table) -> View:
        """Return a table's view. It is cached, since its warnings are asked for before it is written."""
        if id(table) not in self._views:
            self._views[id(table)] = view_of(table, self.typing(), self.locale)
        return self._views[id(table)]

    def write(self, tables: Sequence[Table]) -> list[Path]:
        """Write the tables, and return the files written. A format that holds one table writes none for no tables."""
        if self.target is None:
            self._print(tables)
            return []
        if self.makes_folder:
            make_folder(self.target.parent)
        files = self._files(self.target, tables)
        databases = self._databases(files)
        fresh = [path for path in files if path not in databases]
        write = FORMATS[self.format].load_writer()
        with replacing(fresh) as drafts:
            for path, draft in zip(fresh, drafts, strict=True):
                with draft.open("wb") as stream:
                    write(files[path], stream, self)
            for path in databases:
                from wrapper.formats.sqlite import update_database

                update_database(path, files[path])
        return list(files)

    def content(self, tables: Sequence[Table]) -> bytes:
        """Return the whole output as bytes, so that an error leaves no half of a document in a stream."""
        content = io.BytesIO()
        for document in self.documents(tables):
            FORMATS[self.format].load_writer()(document, content, self)
        return content.getvalue()

    def paths(self, tables: Sequence[Table]) -> list[Path]:
        """The files that writing these tables would make or change."""
        return list(self._files(self.target, tables)) if self.target else []

    def warnings(self, tables: Sequence[Table]) -> list[str]:
        """Return warnings about what an earlier run left at the target, and could be taken for this run's result."""
        if self.target is None:
            return []
        files = self._files(self.target, tables)
        warnings = []
        if left := self._leftovers(self.target, list(files)):
            named = ", ".join(map(str, left if len(left) < 4 else [left[0], "...", left[-1]]))
            warnings.append(f"not from this run, and left in place: {named}")
        for path in self._databases(files):
            from wrapper.formats.sqlite import name_clashes

            warnings += name_clashes(path, files[path])
        return warnings

    def writes_to(self, path: Path) -> bool:
        """Whether a file is the target or could be one of its numbered files."""
        if self.target is None:
            return False
        path, target = path.resolve(), self.target.resolve()
        number = path.name.removesuffix(suffix_of(path.name)).rpartition("-")[2]
        return path == target or (
            self.is_one_per_table and number.isdecimal() and path == numbered(target, int(number))
        )

    def documents(self, tables: Sequence[Table]) -> list[Sequence[View]]:
        views = [view for view in map(self.view, tables) if view.content.height or self.format != "xml"]
        return [[view] for view in views] if self.is_one_per_table else [views]

    def _files(self, target: Path, tables: Sequence[Table]) -> dict[Path, Sequence[View]]:
        documents = self.documents(tables)
        if target.exists() and not (target.is_file() or target.is_dir()):  # a device or a pipe
            self._check_single(len(documents), str(target))
        elif self.split or len(documents) > 1:
            return {numbered(target, number): document for number, document in enumerate(documents, 1)}
        return {target: documents[0]} if documents else {}

    def _leftovers(self, target: Path, written: list[Path]) -> list[Path]:
        if not self.is_one_per_table:
            return []
        first = 1 if target in written else len(written) + 1
        further = takewhile(Path.is_file, (numbered(target, number) for number in count(first)))
        unnumbered = not self.split and target not in written and target.is_file()
        return [target, *further] if unnumbered else list(further)

    def _databases(self, files: dict[Path, Sequence[View]]) -> list[Path]:
        """The files that are changed in place and not replaced, since they may hold other tables."""
        return [path for path in files if self.format == "sqlite" and path.is_file()]

    def _print(self, tables: Sequence[Table]) -> None:
        self._check_single(len(self.documents(tables)), "standard output")
        format = FORMATS[self.format]
        on_terminal = sys.stdout.isatty()
        if on_terminal and not format.is_text:
            raise OptionError(f"{format.label} is not text; give -o FILE{self.suffix}")
        whole = self.content(tables)
        sys.stdout.buffer.write(_CONTROLS.sub("\ufffd".encode(), whole) if on_terminal else whole)
        sys.stdout.flush()  # before any message about it goes to standard error

    def _check_single(self, documents: int, place: str) -> None:
        if documents > 1:
            why = "--split gives a document each" if self.split else f"{FORMATS[self.format].label} holds one"
            raise OptionError(
                f"{documents} tables cannot go to {place}, since {why}: "
                f"choose one with --table N or --match TEXT, or give -o FILE{self.suffix} for numbered files"
            )


def numbered(target: Path, number: int) -> Path:
    suffix = suffix_of(target.name)
    return target.with_name(f"{target.name.removesuffix(suffix)}-{number}{suffix}")
