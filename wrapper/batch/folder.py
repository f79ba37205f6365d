"""The files of the output folder. Whatever a manifest or a symbolic link says, nothing outside it is touched."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath

from wrapper.batch.conversion import digest
from wrapper.errors import OutputError
from wrapper.output.files import DRAFT_PREFIX, make_folder, replacing
from wrapper.output.inputs import InputFiles

LOCK = ".wrapper-lock"


class Folder:
    def __init__(self, path: Path, inputs: InputFiles) -> None:
        make_folder(path)
        self.inputs = inputs
        self.path = path.resolve()
        self._prefix = str(self.path).rstrip(os.sep) + os.sep
        self._given = path

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The system holds the lock, so the file that a killed run leaves stops nobody."""
        from filelock import FileLock, Timeout

        lock = FileLock(self.path / LOCK)
        try:
            lock.acquire(blocking=False)
        except Timeout as error:
            raise OutputError(f"another run is writing to {self._given}") from error
        try:
            yield
        finally:
            # While it is held: filelock refuses a lock on a file that is gone. On Windows it removes the file itself.
            with suppress(OSError):
                (self.path / LOCK).unlink()
            lock.release()

    def remove_drafts(self) -> None:
        """Those that a killed run left."""
        for parent, _, names in os.walk(self.path):
            for name in names:
                if name.startswith(DRAFT_PREFIX):
                    Path(parent, name).unlink(missing_ok=True)

    def write(self, files: Mapping[str, bytes]) -> None:
        targets = [self._inside(name) for name in files]
        self.inputs.protect(targets)
        if targets and "/" in next(iter(files)):  # the files of a page stand side by side
            make_folder(targets[0].parent)
        with replacing(targets) as drafts:
            for draft, content in zip(drafts, files.values(), strict=True):
                draft.write_bytes(content)

    def remove(self, names: Iterable[str]) -> None:
        for name in names:
            if self._holds(name) and (self.path / name).is_file() and self.path / name not in self.inputs:
                (self.path / name).unlink()

    def digest(self, names: Iterable[str]) -> str | None:
        """None if one of the files is gone."""
        try:
            return digest(*(self._inside(name).read_bytes() for name in names))
        except (OSError, OutputError):
            return None

    def _holds(self, name: str) -> bool:
        # Not with pathlib, which is slow for the one process that every page passes.
        if os.path.basename(name) == name != ".." and not os.path.islink(self._prefix + name):  # noqa: PTH114, PTH119
            return True
        return os.path.realpath(self._prefix + name).startswith(self._prefix) and not PurePath(name).anchor

    def _inside(self, name: str) -> Path:
        if not self._holds(name):
            raise OutputError(f"cannot write {name}: a link leads it out of {self.path}")
        return self.path / name
