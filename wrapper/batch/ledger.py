"""Which page has which name, and its latest entry. In a temporary database, so that memory stays flat."""

import re
import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from wrapper.batch.manifest import Entry

_NUMBER = re.compile(r"-[1-9][0-9]*$")
_SCHEMA = """
    PRAGMA journal_mode = OFF;
    CREATE TABLE pages (id TEXT PRIMARY KEY, name TEXT, unnumbered TEXT, numbers INTEGER, entry TEXT, seen INTEGER);
    CREATE INDEX by_name ON pages (name);
    CREATE INDEX by_unnumbered ON pages (unnumbered);
    CREATE TABLE visits (place TEXT PRIMARY KEY, times INTEGER);
"""


class Ledger:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._database = sqlite3.connect("")
        self._database.executescript(_SCHEMA)
        for entry in entries:
            numbers = any(str(PurePosixPath(output).with_suffix("")) != entry.name for output in entry.outputs)
            self._put(entry.id, entry.name, numbers, entry, seen=False)

    def visit(self, place: str) -> int:
        """How often this run has come to a place, this time included."""
        self._database.execute("INSERT INTO visits VALUES (?, 1) ON CONFLICT DO UPDATE SET times = times + 1", [place])
        return int(self._database.execute("SELECT times FROM visits WHERE place = ?", [place]).fetchone()[0])

    def entry(self, id: str) -> Entry | None:
        row = self._database.execute("SELECT entry FROM pages WHERE id = ?", [id]).fetchone()
        return Entry.from_json(row[0]) if row and row[0] else None

    def claim(self, id: str, names: Iterable[str], *, numbers: bool) -> str:
        """The first of the names that is free. A page that `numbers` its files needs `name-1`, `name-2`... too."""
        name = next(name for name in names if self._is_free(name, id, numbers))
        self._put(id, name, numbers, self.entry(id), seen=True)
        return name

    def record(self, entry: Entry) -> None:
        self._database.execute("UPDATE pages SET entry = ? WHERE id = ?", [entry.to_json(), entry.id])

    def final_entries(self) -> Iterator[Entry]:
        """By name. A failure of an earlier run goes when its page is no input any more and has no files."""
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
