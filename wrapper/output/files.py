"""Replace files whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from wrapper.errors import OutputError

DRAFT_PREFIX = ".wrapper-draft-"


@contextmanager
def replacing(targets: Sequence[Path]) -> Iterator[list[Path]]:
    """Paths to write to. They take the place of the targets only if the block ends without an error."""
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
