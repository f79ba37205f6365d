"""Read and parse one rule file."""

import codecs
from functools import cache, lru_cache
from pathlib import Path

from wrapper.bundled import BASE_RULES, BUNDLED_RULES, RULE_SETS
from wrapper.errors import Mistake, RuleError, SourceError, did_you_mean
from wrapper.language.caching import cached
from wrapper.language.syntax import RuleFile, Statement

_MOST_BYTES = 500_000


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


@lru_cache(maxsize=32)
def parsed(file: RuleFile) -> tuple[list[Statement], list[Mistake]]:
    return cached(file, _parse) if Path(file.name) in BUNDLED_RULES else _parse(file)


def _parse(file: RuleFile) -> tuple[list[Statement], list[Mistake]]:
    from wrapper.language.grammar import parse

    return parse(file)


@cache
def base_layer() -> list[Statement]:
    statements, mistakes = parsed(read_rule_file(BASE_RULES))
    if mistakes:
        raise RuleError(mistakes)
    return statements
