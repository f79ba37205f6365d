"""The text of rules, as every wrapper has them."""

from collections.abc import Iterator, Sequence
from textwrap import indent

from wrapper.language.syntax import quote


def rule(head: str, tests: Sequence[str], *actions: str, comment: str = "") -> str:
    condition = ["when " + "\n    and ".join(test.replace("\n", "\n    ") for test in tests)] if tests else []
    return (
        indent(comment, "# ") + "\n" * bool(comment) + f"{head}:\n" + indent("\n".join([*condition, *actions]), "    ")
    )


def pinning_rules(
    tests: Sequence[str], what: str, signs: Sequence[str], hints: Sequence[str], comment: str
) -> Iterator[str]:
    """Yield the rules that take one table, be it the page's own or one of fields, and no other."""
    lines = [*(f"sign {test}" for test in signs), *(f"hint {test}" for test in hints)]
    yield rule("validity pinned", tests, f"expect one {quote(what)}", *lines, comment=comment)
    yield rule("validity not-pinned", [], 'reject "not the pinned table"')
