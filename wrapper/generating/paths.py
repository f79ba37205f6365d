"""The files that a wrapper names. Their paths start from its own folder."""

import os
from collections.abc import Iterator
from pathlib import Path

from wrapper.bundled import RULE_SETS
from wrapper.errors import OptionError
from wrapper.language import RuleSet
from wrapper.language.files import parsed
from wrapper.language.loader import FROM_TEXT
from wrapper.language.syntax import Node, RuleFile, quote


def parent_name(rules: RuleSet, target: Path | None) -> str:
    """What a wrapper at `target` writes after `extends`, to build on these rules."""
    path = Path(rules.files[-1])
    if name := next((name for name, bundled in RULE_SETS.items() if bundled == path), None):
        return name
    if str(path) == FROM_TEXT:
        raise OptionError("a wrapper extends the rules in use by their name, so they must stand in a file")
    return named_from(target, path)


def named_from(target: Path | None, path: Path) -> str:
    """Without a target, from the working folder."""
    folder = target.parent if target else Path()
    try:
        name = Path(os.path.relpath(path, folder)).as_posix()
        if os.path.realpath(folder / name) != os.path.realpath(path):  # `..` does not lead back through a link
            name = Path(os.path.relpath(os.path.realpath(path), os.path.realpath(folder))).as_posix()
    except ValueError:  # it lies on another drive
        return path.resolve().as_posix()
    return f"./{name}" if name in RULE_SETS else name


def moved(file: RuleFile, target: Path) -> str:
    """The file's text, to name the same files from another place."""
    text, folder = file.text, Path(file.name).parent
    for node in reversed(list(_paths_in(file))):
        path = folder / node.value
        if "\0" not in node.value and os.path.realpath(target.parent / node.value) != os.path.realpath(path):
            text = text[: node.start] + quote(named_from(target, path)) + text[node.end :]
    return text


def _paths_in(file: RuleFile) -> Iterator[Node]:
    for statement in parsed(file)[0]:
        name, value = statement.name, statement.value
        if (
            statement.keyword == "extends" and name.form != "keyword" and name.value not in RULE_SETS
        ) or statement.keyword == "include":
            yield name
        elif (statement.keyword, name.value) == ("set", "model") and value and value.value:
            yield value
        elif statement.keyword == "example":
            yield from (clause.arguments[0] for clause in statement.clauses if clause.keywords == "page")
