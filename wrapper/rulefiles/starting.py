"""The texts that a new rule file starts from."""

from importlib.resources import files

from wrapper.bundled import BASE_RULES, RULE_SETS
from wrapper.rulefiles.examples import examples_beside


def starter() -> str:
    return (files("wrapper.rulefiles") / "starter.rules").read_text("utf-8")


def full_copy(name: str) -> str:
    """A bundled file with its examples after it."""
    path = BASE_RULES if name == "base" else RULE_SETS[name]
    paths = (path, examples_beside(path))
    return "\n\n".join(path.read_text("utf-8") for path in paths if path.exists())
