"""The manifest: one line of JSON for each page. It is all that one run leaves for the next."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from wrapper.errors import OutputError
from wrapper.output.files import replacing

MANIFEST = "manifest.jsonl"
VERSION = 1
_LINE_START = b'{"version": '

Written = dict[str, list[str]]
"""The files that runs wrote for a page, each with the digest of its content. One that is being replaced has two."""


@dataclass(frozen=True, kw_only=True)
class Entry:
    """docs/batch.md says what the fields mean."""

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
        return json.dumps(
            {"version": VERSION} | {name: value for name, value in vars(self).items() if value is not None}
        )

    @classmethod
    def from_json(cls, line: str | bytes) -> Self:
        """Raises TypeError for JSON that is no entry of this version."""
        fields = json.loads(line)
        if isinstance(fields, dict) and fields.pop("version", None) == VERSION:
            match entry := cls(**fields):
                case Entry(id=str(), name=str(), tables=int(), outputs=list(), warnings=list(), digests=dict()):
                    lists = [entry.doubts, *entry.written.values()] if isinstance(entry.written, dict) else [None]
                    if all(type(one) is list for one in lists) and all(type(one) is str for one in entry.outputs):
                        return entry
        raise TypeError


class Manifest:
    """Lines are appended as pages end, and the last one for a page counts."""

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
        """The last thing that a run does."""
        self.close()  # Windows replaces no open file
        with replacing([self.path]) as (draft,), draft.open("w", encoding="ascii") as file:
            file.writelines(f"{entry.to_json()}\n" for entry in entries)

    def close(self) -> None:
        self._file.close()
