"""The files of the output folder, and the name that each page has there.

Only what a run wrote is replaced or removed. Whatever a manifest or a symbolic link says, nothing outside is touched.
"""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import unquote, urlsplit

from wrapper.batch.conversion import digest
from wrapper.batch.inputs import PAGE_SUFFIX, absolute
from wrapper.batch.job import FoundPage
from wrapper.batch.manifest import Entry, Written
from wrapper.errors import OutputError
from wrapper.output.files import DRAFT_PREFIX, InputFiles, make_folder, replacing
from wrapper.sources.addresses import is_address

_LOCK = ".wrapper-lock"
_UNSAFE = re.compile('[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff<>:"/\\\\|?*]|^[.]')
_DEVICE = re.compile(r"^(?=(?:con|prn|aux|nul|com[0-9]|lpt[0-9]) *(?:\.|$))", re.IGNORECASE)
"""The names that Windows takes for devices, with any suffix."""
_PART_BYTES = 200
_FOLDERS_BYTES = 600


class OutputFolder:
    def __init__(self, path: Path, inputs: InputFiles) -> None:
        make_folder(path)
        self.inputs = inputs
        self.path = path.resolve()
        self._prefix = str(self.path).rstrip(os.sep) + os.sep
        self._given = path

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other runs out of the folder. The system holds the lock, so a killed run's lock file blocks nobody."""
        from filelock import FileLock, Timeout

        lock = FileLock(self.path / _LOCK)
        try:
            lock.acquire(blocking=False)
        except Timeout as error:
            raise OutputError(f"another run is writing to {self._given}") from error
        with ExitStack() as stack:
            stack.callback(lock.release)
            # Remove the file before the release: filelock refuses a lock on one that is gone. On Windows, filelock
            # removes it itself.
            stack.callback(self._remove_lock)
            yield

    def _remove_lock(self) -> None:
        with suppress(OSError):
            (self.path / _LOCK).unlink()

    def remove_drafts(self) -> None:
        """Remove the temporary files that a killed run left."""
        for parent, _, names in os.walk(self.path):
            for name in names:
                if name.startswith(DRAFT_PREFIX):
                    Path(parent, name).unlink(missing_ok=True)

    def written_for(self, entry: Entry) -> Written:
        """Return the record of a page's files. Manifests up to release 1.1 have one digest for all of them."""
        if entry.written:
            return entry.written
        contents = {name: self._read(name) for name in entry.outputs}
        is_intact = digest(*contents.values()) == entry.digests.get("outputs")
        return {name: [digest(content)] for name, content in contents.items() if is_intact}

    def has(self, name: str) -> bool:
        """Tell whether there is a file of this name with something in it."""
        try:
            return (path := self._checked_path(name)).is_file() and path.stat().st_size > 0
        except (OSError, OutputError, ValueError):
            return False

    def foreign(self, names: Iterable[str], written: Written) -> list[str]:
        """Return those of the files that hold something which no run wrote."""
        return [name for name in names if self.has(name) and digest(self._read(name)) not in written.get(name, ())]

    def intact(self, written: Written) -> Written:
        """Return the record of those files that are still as a run wrote them."""
        digests = {name: digest(self._read(name)) for name in written if os.path.lexists(self.path / name)}
        return {name: [own] for name, own in digests.items() if own in written[name]}

    def write(self, files: Mapping[str, bytes], written: Written) -> None:
        """Put all the files in place, unless one of them would replace what is not in `written`."""
        targets = [self._checked_path(name) for name in files]
        self.inputs.protect(targets)
        for name in self.foreign(files, written):
            why = "the file that is there was changed, or was not written by a batch"
            raise OutputError(f"cannot write {self._given / name}: {why}; move it away, or use another folder")
        if targets and "/" in next(iter(files)):  # the files of a page stand side by side
            make_folder(targets[0].parent)
        with replacing(targets) as drafts:
            for draft, content in zip(drafts, files.values(), strict=True):
                draft.write_bytes(content)

    def remove(self, names: Iterable[str]) -> None:
        for name in names:
            if self._is_inside(name) and (self.path / name).is_file() and self.path / name not in self.inputs:
                (self.path / name).unlink()

    def _read(self, name: str) -> bytes:
        try:
            return self._checked_path(name).read_bytes() if self.has(name) else b""
        except OSError:
            return b""

    def _is_inside(self, name: str) -> bool:
        # pathlib is too slow here, since the main process does this for every page.
        if os.path.basename(name) == name != ".." and not os.path.islink(self._prefix + name):  # noqa: PTH114, PTH119
            return True
        return os.path.realpath(self._prefix + name).startswith(self._prefix) and not PurePath(name).anchor

    def _checked_path(self, name: str) -> Path:
        if not self._is_inside(name):
            raise OutputError(f"cannot write {name}: a link leads it out of {self.path}")
        return self.path / name


def wished_name(page: FoundPage, root: str, suffix: str) -> str:
    """Return a page's preferred output name: its path from `root`, or its host and path. It may not be unique."""
    if page.archive or is_address(page.name):
        *folders, last = _address_parts(page.name)
    elif page.name == "-":
        folders, last = [], "stdin"
    else:
        path = absolute(page.source if isinstance(page.source, Path) else page.name)
        *folders, last = path.removeprefix(root).split("/") if path.startswith(root) else path.split("/")[-1:]
        last = PAGE_SUFFIX.sub("", last)
    # A folder must not have a name that a file could get, nor an end that Windows drops.
    safe = [_safe(folder) + "_" * folder.lower().endswith((suffix, ".jsonl", ".", " ")) for folder in folders]
    return "/".join(filter(None, [_shortened("/".join(safe), _FOLDERS_BYTES).rstrip("/"), _safe(last)]))


def _address_parts(address: str) -> list[str]:
    try:
        parts = urlsplit(address)
    except ValueError:
        return [address]
    *folders, last = map(unquote, parts.path.split("/"))
    last = (PAGE_SUFFIX.sub("", last) or "index") + (f"@{unquote(parts.query)}" if parts.query else "")
    return [*filter(None, [parts.netloc.rpartition("@")[2].lower(), *folders]), last]


def _safe(part: str) -> str:
    return _shortened(_DEVICE.sub("_", _UNSAFE.sub("_", part)), _PART_BYTES) or "_"


def _shortened(text: str, size: int) -> str:
    return text.encode()[:size].decode(errors="ignore")
