"""The files beside a page, where a browser saves its style sheets and frames."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

_MOST_FILES = 10_000  # links between folders can give one file names without end


@dataclass
class Folder:
    page: Path
    """Absolute, with the links in its folder's path followed."""
    files: dict[str, bytes | None] = field(default_factory=dict)
    """All that was asked for, by its path within the folder. None if it cannot be read."""
    on_disk: bool = True
    """False on another machine, where the folder is `files` and nothing else."""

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
        """One byte past `most` is the most that is read, which is enough to tell that a file is too large."""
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
    """None for a pipe or for /dev/stdin, whose neighbours are no part of the page."""
    parent = page.parent.resolve()
    return Folder(parent / page.name) if page.is_file() and parent != Path("/dev") else None
