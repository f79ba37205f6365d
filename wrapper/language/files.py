"""Read and parse one rule file, with the files that it includes."""

import codecs
import os
import pickle
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from importlib.util import cache_from_source
from pathlib import Path
from typing import TypeVar

from wrapper.bundled import BASE_RULES, RULE_SETS, bundled_name
from wrapper.errors import Mistake, RuleError, SourceError, did_you_mean
from wrapper.language.syntax import RuleFile, Statement

_MOST_BYTES = 500_000
T = TypeVar("T")


def read_rule_file(path: Path) -> RuleFile:
    try:
        with path.open("rb") as stream:
            content = stream.read(_MOST_BYTES + 1)
        if len(content) > _MOST_BYTES:
            raise ValueError(f"it has over {_MOST_BYTES:,} bytes")
        text = content.decode("utf-16" if content[:2] in (codecs.BOM_LE, codecs.BOM_BE) else "utf-8-sig")
    except UnicodeDecodeError as error:
        readable = RuleFile(str(path), content[: error.start].decode(errors="replace"))
        raise RuleError([readable.mistake(len(readable.text), "this is not UTF-8; save the file as UTF-8")]) from error
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise SourceError(f"cannot read the rule file {path}: {cause}{did_you_mean(path.name, RULE_SETS)}") from error
    return RuleFile(str(path), text.replace("\r\n", "\n").replace("\r", "\n"))


@lru_cache(maxsize=64)
def parsed(file: RuleFile) -> tuple[list[Statement], list[Mistake]]:
    return cached(file, name, _parse) if (name := bundled_name(file.name)) else _parse(file)


def _parse(file: RuleFile) -> tuple[list[Statement], list[Mistake]]:
    from wrapper.language.grammar import parse

    return parse(file)


def includes_of(file: RuleFile) -> tuple[RuleFile, ...]:
    included = []
    for name in (statement.name for statement in parsed(file)[0] if statement.keyword == "include"):
        try:
            included.append(read_rule_file(Path(file.name).parent / name.value))
        except SourceError as error:
            advice = f'a bundled set is inherited: write extends "{name.value}"' if name.value in RULE_SETS else error
            raise RuleError([file.mistake(name.start, str(advice))]) from error
    return tuple(included)


def expanded(file: RuleFile, included: Sequence[RuleFile]) -> tuple[list[Statement], list[Mistake]]:
    """Return a file's statements, with those of each included file before the line that includes it."""
    own, faults = parsed(file)
    statements, mistakes, waiting = [], [*faults], iter(included)
    for statement in own:
        inner, faults = parsed(next(waiting)) if statement.keyword == "include" else ([], [])
        strays = (one for one in inner if one.keyword in ("include", "extends"))
        mistakes += faults
        mistakes += [one.file.mistake(one.name.start, f"an included file has no `{one.keyword}`") for one in strays]
        statements += [*inner, statement]
    return statements, mistakes


@cache
def base_layer() -> list[Statement]:
    file = read_rule_file(BASE_RULES)
    statements, mistakes = expanded(file, includes_of(file))
    if mistakes:
        raise RuleError(mistakes)
    return statements


def examples_beside(rules: Path) -> Path:
    return rules.with_suffix(".examples")


def cached(file: RuleFile, name: str, parse: Callable[[RuleFile], T]) -> T:
    """Return the parsed file from a cache beside the byte code.

    The cache is renewed if the file or the parser has changed, and is skipped if it cannot be written.
    """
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
