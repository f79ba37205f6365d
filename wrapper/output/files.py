"""Replace files whole or not at all, and never one that the run reads."""

import os
import secrets
import shutil
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from wrapper.errors import OutputError

DRAFT_PREFIX = ".wrapper-draft-"
File = str | os.PathLike[str] | int
"""A path, or the descriptor of an open file."""


@contextmanager
def replacing(targets: Sequence[Path]) -> Iterator[list[Path]]:
    """Give temporary paths to write to, which replace the targets only if the block ends without an error."""
    drafts: dict[Path, Path] = {}
    try:
        yield [_draft_for(target, drafts) for target in targets]
        for draft, target in list(drafts.items()):
            if os.path.lexists(target):
                shutil.copymode(target, draft)
            draft.replace(target)
            del drafts[draft]
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(f"cannot write {targets[0]}: {error.strerror or error}") from error
    finally:
        for draft in drafts:
            draft.unlink(missing_ok=True)


def replace_file(target: Path, content: bytes) -> None:
    with replacing([target]) as (draft,):
        draft.write_bytes(content)


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OutputError(f"cannot make the folder {folder}: {error.strerror}") from error


def _draft_for(target: Path, drafts: dict[Path, Path]) -> Path:
    if os.path.lexists(target):
        if target.is_dir():
            raise OutputError(f"cannot write {target}: it is a folder")
        if target.exists() and not target.is_file():
            return target  # a device or a pipe, which must not be replaced
        if target.exists() and not os.access(target, os.W_OK):
            raise OutputError(f"cannot write {target}: Permission denied")
        target = Path(os.path.realpath(target))
    draft = target.with_name(f"{DRAFT_PREFIX}{secrets.token_hex(8)}")
    draft.touch(exist_ok=False)
    drafts[draft] = target
    return draft


class InputFiles:
    """The files that a run reads, known by device and inode, so that no link or other spelling of a path hides one."""

    def __init__(self, files: Iterable[File]) -> None:
        self._identities = set(map(_identity, files)) - {None}

    def __contains__(self, file: File) -> bool:
        return bool(self._identities) and _identity(file) in self._identities

    def protect(self, targets: Iterable[File]) -> None:
        """Raise if one of the targets is an input."""
        for target in targets:
            if target in self:
                raise OutputError(f"cannot write {target}: it is one of the inputs; give the output another name")


def _identity(file: File) -> tuple[int, int] | None:
    try:
        status = os.stat(file)  # noqa: PTH116, a descriptor is no Path
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
