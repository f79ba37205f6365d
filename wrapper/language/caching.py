"""Keep the syntax trees of the bundled rule files beside Python's byte code, since parsing them slows every start."""

import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.util import cache_from_source
from pathlib import Path
from typing import TypeVar

from wrapper.language.syntax import RuleFile

T = TypeVar("T")


def cached(file: RuleFile, name: str, parse: Callable[[RuleFile], T]) -> T:
    """Like byte code, the copy is made anew if the file or the parser has changed, and not at all if it cannot be."""
    path = Path(cache_from_source(__file__)).with_name(f"{name.replace('/', '-')}.pickle")
    key = file.name, file.text, _parser_version()
    with suppress(OSError, EOFError, pickle.UnpicklingError), path.open("rb") as stream:
        if pickle.load(stream) == key:
            return pickle.load(stream)  # type: ignore[no-any-return]
    parsed = parse(file)
    if not sys.dont_write_bytecode:
        draft = path.with_suffix(f".{os.getpid()}")
        with suppress(OSError):
            draft.write_bytes(pickle.dumps(key) + pickle.dumps(parsed))
            draft.replace(path)
    return parsed


@cache
def _parser_version() -> list[tuple[str, int]]:
    return sorted((one.name, one.stat().st_mtime_ns) for one in Path(__file__).parent.glob("*.py"))
