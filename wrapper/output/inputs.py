"""The files that a run reads, none of which it may write over."""

import os
import stat
from collections.abc import Iterable

from wrapper.errors import OutputError

File = str | os.PathLike[str] | int
"""A path, or the descriptor of an open file."""


class InputFiles:
    """Files are told by device and inode, so that no link or other spelling of a path hides one."""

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
