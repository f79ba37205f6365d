"""The text of rules, as every wrapper has them."""

import re
from collections.abc import Iterator, Sequence
from textwrap import indent
from typing import NamedTuple

from wrapper.language import Action
from wrapper.language.syntax import quote

_COMMENT = re.compile(r"[ \t]*#.*")


class Patch(NamedTuple):
    """A change to the text of a wrapper, and what the user is told of it."""

    offset: int
    text: str
    message: str
    replaces: int = 0
    """How many characters of the old text it replaces."""
    is_doubtful: bool = False


def rule(head: str, tests: Sequence[str], *actions: str, comment: str = "") -> str:
    condition = ["when " + "\n    and ".join(test.replace("\n", "\n    ") for test in tests)] if tests else []
    above = indent(comment, "# ") + "\n" if comment else ""
    return f"{above}{head}:\n" + indent("\n".join([*condition, *actions]), "    ")


def pinning_rules(
    tests: Sequence[str], what: str, signs: Sequence[str], hints: Sequence[str], comment: str
) -> Iterator[str]:
    """Yield the rules that take one table, be it the page's own or one of fields, and no other."""
    lines = [*(f"sign {test}" for test in signs), *(f"hint {test}" for test in hints)]
    yield rule("validity pinned", tests, f"expect one {quote(what)}", *lines, comment=comment)
    yield rule("validity not-pinned", [], 'reject "not the pinned table"')


def end_of_line(text: str, action: Action) -> int:
    """Return the offset at which to add a line after an action: past any comment, which belongs to that action."""
    comment = _COMMENT.match(text, action.clause.end)
    return comment.end() if comment else action.clause.end
