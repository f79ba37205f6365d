"""The texts that a new rule file starts from."""

from importlib.resources import files

from wrapper.authoring.examples import examples_beside
from wrapper.bundled import RULE_SETS


def starter() -> str:
    return (files("wrapper.authoring") / "starter.rules").read_text("utf-8")


def full_copy(name: str) -> str:
    """A bundled set with its examples after it."""
    paths = (RULE_SETS[name], examples_beside(RULE_SETS[name]))
    return "\n\n".join(path.read_text("utf-8") for path in paths if path.exists())
