"""Find a rule file and the files that it extends."""

import os
from functools import cache, lru_cache
from pathlib import Path

from wrapper.bundled import RULE_SETS, bundled_name
from wrapper.errors import Mistake, OptionError, RuleError, SourceError
from wrapper.language.files import expanded, includes_of, parsed, read_rule_file
from wrapper.language.ruleset import RuleSet
from wrapper.language.syntax import RuleFile

Rules = str | os.PathLike[str] | RuleSet
FROM_TEXT = "<text>"
"""The file name of rules that are given as text."""


def load_rules(rules: Rules = "default", *, text: str | None = None) -> RuleSet:
    """Load, check and compile a bundled set (`default` or `published`), a rule file, or the `text` of one."""
    if text is not None:
        if rules != "default":
            raise OptionError("give either rules or text=")
        return compile_rules(RuleFile(FROM_TEXT, text.replace("\r\n", "\n")))
    if isinstance(rules, RuleSet):
        return rules
    if isinstance(rules, str) and rules in RULE_SETS:
        return _bundled(rules)
    return compile_rules(read_rule_file(Path(rules)))


def compile_rules(file: RuleFile) -> RuleSet:
    files: list[tuple[RuleFile, ...]] = []
    mistakes: list[Mistake] = []
    seen = set()
    while True:
        seen.add(os.path.realpath(file.name))
        files.insert(0, (file, *includes_of(file)))
        statements, faults = parsed(file)[0], expanded(file, files[0][1:])[1]
        extends = [statement.name for statement in statements if statement.keyword == "extends"]
        mistakes += faults + [file.mistake(node.start, "a file extends only one other") for node in extends[1:]]
        if extends and extends[0].form == "keyword":
            return _compiled(tuple(files), tuple(mistakes), os.path.realpath(files[-1][0].name))
        name, offset = (extends[0].value, extends[0].start) if extends else ("default", 0)
        try:
            parent = read_rule_file(RULE_SETS.get(name) or Path(file.name).parent / name)
            if os.path.realpath(parent.name) in seen:
                raise SourceError(f"'{name}' leads back to this file")
        except SourceError as error:
            raise RuleError([*mistakes, file.mistake(offset, str(error))]) from error
        file = parent


@lru_cache(maxsize=16)
def _compiled(files: tuple[tuple[RuleFile, ...], ...], mistakes: tuple[Mistake, ...], place: str) -> RuleSet:
    """Compile a chain of files, each given with the files that it includes.

    The cache is keyed by their texts, so no edit is missed, and by the real path `place`, on which a model's path
    depends.
    """
    layers = [expanded(file, included)[0] for file, *included in files]
    if len(files) == 1 or not bundled_name(first := files[0][0].name):
        return RuleSet(layers, mistakes)
    parent = _compiled(files[:1], (), os.path.realpath(first))
    return RuleSet([*parent.layers, *layers[1:]], mistakes, parent)


@cache
def _bundled(name: str) -> RuleSet:
    return compile_rules(read_rule_file(RULE_SETS[name]))
