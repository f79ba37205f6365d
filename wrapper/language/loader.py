"""Find a rule file and the files that it extends."""

import codecs
import os
from functools import cache
from pathlib import Path

from wrapper.bundled import RULE_SETS
from wrapper.errors import Mistake, RuleError, SourceError, did_you_mean
from wrapper.language.grammar import parse
from wrapper.language.ruleset import RuleSet
from wrapper.language.syntax import RuleFile, Statement

Rules = str | os.PathLike[str] | RuleSet

_MOST_BYTES = 500_000


def load_rules(rules: Rules = "default") -> RuleSet:
    """Load, check and compile a bundled set (`default` or `published`) or a rule file."""
    if isinstance(rules, RuleSet):
        return rules
    if isinstance(rules, str) and rules in RULE_SETS:
        return _bundled(rules)
    return compile_rules(read_rule_file(Path(rules)))


def compile_rules(file: RuleFile) -> RuleSet:
    layers: list[list[Statement]] = []
    mistakes: list[Mistake] = []
    seen = set()
    while True:
        seen.add(os.path.realpath(file.name))
        statements, faults = _parse_bundled(file) if Path(file.name) in RULE_SETS.values() else parse(file)
        layers.insert(0, statements)
        extends = [statement.name for statement in statements if statement.keyword == "extends"]
        mistakes += faults + [file.mistake(node.start, "a file extends only one other") for node in extends[1:]]
        if extends and extends[0].form == "keyword":
            return RuleSet(layers, mistakes)
        name, offset = (extends[0].value, extends[0].start) if extends else ("default", 0)
        try:
            parent = read_rule_file(RULE_SETS.get(name) or Path(file.name).parent / name)
            if os.path.realpath(parent.name) in seen:
                raise SourceError(f"'{name}' leads back to this file")
        except SourceError as error:
            raise RuleError([*mistakes, file.mistake(offset, str(error))]) from error
        file = parent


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


_parse_bundled = cache(parse)


@cache
def _bundled(name: str) -> RuleSet:
    return compile_rules(read_rule_file(RULE_SETS[name]))
