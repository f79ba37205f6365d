"""The manifest, which is all that one run leaves to the next, and the ledger that holds it during a run."""

import json
import re
import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from wrapper.errors import OutputError
from wrapper.formats.catalogue import suffix_of
from wrapper.output.files import replacing

MANIFEST = "manifest.jsonl"
VERSION = 1
_LINE_START = b'{"version": '

Written = dict[str, list[str]]
"""The files that runs wrote for a page, each with the digest of its content. One that is being replaced has two."""
_NUMBER = re.compile(r"-[1-9][0-9]*$")
_SCHEMA = """
    PRAGMA journal_mode = OFF;
    CREATE TABLE pages (id TEXT PRIMARY KEY, name TEXT, unnumbered TEXT, numbers INTEGER, entry TEXT, seen INTEGER);
    CREATE INDEX by_name ON pages (name);
    CREATE INDEX by_unnumbered ON pages (unnumbered);
    CREATE TABLE visits (place TEXT PRIMARY KEY, times INTEGER);
"""


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One page's line in the manifest. docs/batch.md says what the fields mean."""

    source: str
    archive: str | None = None
    status: str = "ok"
    error: str | None = None
    tables: int = 0
    outputs: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    doubts: list[dict[str, Any]] = field(default_factory=list)
    id: str
    name: str
    digests: dict[str, str] = field(default_factory=dict)
    written: Written = field(default_factory=dict)
    run_ended: bool = False

    def to_json(self) -> str:
        fields = {name: value for name, value in vars(self).items() if value is not None}
        return json.dumps({"version": VERSION} | fields)

    @classmethod
    def from_json(cls, line: str | bytes) -> Self:
        """Parse a line of the manifest. Raise TypeError for JSON that is no entry of this version."""
        fields = json.loads(line)
        if isinstance(fields, dict) and fields.pop("version", None) == VERSION:
            match entry := cls(**fields):
                case Entry(id=str(), name=str(), tables=int(), outputs=list(), warnings=list(), digests=dict()):
                    lists = [entry.doubts, *entry.written.values()] if isinstance(entry.written, dict) else [None]
                    if all(type(one) is list for one in lists) and all(type(one) is str for one in entry.outputs):
                        return entry
        raise TypeError


def listed_outputs(folder: Path) -> Iterator[str]:
    """Yield the files of earlier runs. It only looks, and leaves a faulty manifest for the run to report."""
    with suppress(OSError), (folder / MANIFEST).open("rb") as file:
        for line in file:
            with suppress(TypeError, ValueError):
                yield from Entry.from_json(line).outputs


class Manifest:
    """The manifest file. A line is appended when a page is done, and the last line for a page counts."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / MANIFEST
        self._file = self.path.open("a+b")

    def entries(self) -> Iterator[Entry]:
        self._file.seek(0)
        for number, line in enumerate(self._file, 1):
            try:
                entry = Entry.from_json(line)
            except (TypeError, ValueError) as error:
                # A kill cuts a line short, and a crash of the machine may leave zeros. Its page is done again.
                entry, start = None, line.strip(b"\0\r\n")[: len(_LINE_START)]
                if isinstance(error, TypeError) or not _LINE_START.startswith(start):
                    what = f"{self.path}:{number} is no line of a version {VERSION} manifest"
                    raise OutputError(f"{what}; remove it or use another folder") from error
            if not line.endswith(b"\n"):
                self._file.truncate(self._file.tell() - len(line))
            elif entry:
                yield entry

    def append(self, entry: Entry) -> None:
        self._file.write(f"{entry.to_json()}\n".encode())
        self._file.flush()

    def replace(self, entries: Iterable[Entry]) -> None:
        """Close the manifest, and rewrite it with these entries. This is the last step of a run."""
        self.close()  # Windows replaces no open file
        with replacing([self.path]) as (draft,), draft.open("w", encoding="ascii") as file:
            file.writelines(f"{entry.to_json()}\n" for entry in entries)

    def close(self) -> None:
        self._file.close()


class Ledger:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._database = sqlite3.connect("")
        self._database.executescript(_SCHEMA)
        for entry in entries:
            numbers = any(output.removesuffix(suffix_of(output)) != entry.name for output in entry.outputs)
            self._put(entry.id, entry.name, numbers, entry, seen=False)

    def visit(self, place: str) -> int:
        """Count a visit to a place, and return how many this run has made to it."""
        self._database.execute("INSERT INTO visits VALUES (?, 1) ON CONFLICT DO UPDATE SET times = times + 1", [place])
        return int(self._database.execute("SELECT times FROM visits WHERE place = ?", [place]).fetchone()[0])

    def entry(self, id: str) -> Entry | None:
        row = self._database.execute("SELECT entry FROM pages WHERE id = ?", [id]).fetchone()
        return Entry.from_json(row[0]) if row and row[0] else None

    def claim(self, id: str, names: Iterable[str], *, numbers: bool) -> str:
        """Reserve and return the first free name. With `numbers`, the page needs `name-1`, `name-2`... too."""
        name = next(name for name in names if self._is_free(name, id, numbers))
        self._put(id, name, numbers, self.entry(id), seen=True)
        return name

    def record(self, entry: Entry) -> None:
        self._database.execute("UPDATE pages SET entry = ? WHERE id = ?", [entry.to_json(), entry.id])

    def final_entries(self) -> Iterator[Entry]:
        """Yield the entries in the order of their names, without old failures that are no input and have no files."""
        for line, seen in self._database.execute("SELECT entry, seen FROM pages ORDER BY name"):
            entry = Entry.from_json(line)
            if seen or entry.outputs or entry.status == "ok":
                yield replace(entry, run_ended=True)

    def close(self) -> None:
        self._database.close()

    def _is_free(self, name: str, id: str, numbers: bool) -> bool:
        own, unnumbered = _keys(name)
        rivals = self._database.execute(
            """SELECT id FROM pages WHERE name = :own
            UNION ALL SELECT id FROM pages WHERE name = :unnumbered AND numbers
            UNION ALL SELECT id FROM pages WHERE :numbers AND unnumbered = :own""",
            {"own": own, "unnumbered": unnumbered, "numbers": numbers},
        )
        return all(rival == id for (rival,) in rivals)

    def _put(self, id: str, name: str, numbers: bool, entry: Entry | None, *, seen: bool) -> None:
        values = [id, *_keys(name), numbers, entry and entry.to_json(), seen]
        self._database.execute("INSERT OR REPLACE INTO pages VALUES (?, ?, ?, ?, ?, ?)", values)


def _keys(name: str) -> tuple[str, str]:
    """The name as a file system that ignores case sees it, with and without its closing number."""
    folded = unicodedata.normalize("NFD", name).casefold()
    return folded, _NUMBER.sub("", folded)
