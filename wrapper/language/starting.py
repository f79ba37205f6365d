"""The texts that a new rule file starts from."""

import re
from importlib.resources import files

from wrapper.bundled import BASE_RULES, RULE_SETS
from wrapper.language.files import examples_beside

_INCLUDE = re.compile(r'^include "(.*)"$', re.MULTILINE)


def starter() -> str:
    return (files("wrapper.language") / "starter.rules").read_text("utf-8")


def full_copy(name: str) -> str:
    """Return a bundled set as one file, with its examples after it."""
    path = BASE_RULES if name == "base" else RULE_SETS[name]
    rules = _INCLUDE.sub(lambda line: "\n" + (path.parent / line[1]).read_text("utf-8"), path.read_text("utf-8"))
    return rules + "\n\n" + examples_beside(path).read_text("utf-8")
