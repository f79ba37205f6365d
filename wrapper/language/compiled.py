"""What the compiler makes of an expression."""

from typing import Any, NamedTuple

from wrapper.facts import Evaluate, Fact, Function


class Expression(NamedTuple):
    """A compiled expression. It keeps its operands and its source, so that a decision can be explained."""

    form: str
    """literal, fact, define, call, or an operator."""
    type: str
    scope: str | None
    """What it is about. None for a constant."""
    evaluate: Evaluate
    source: str = ""
    operands: tuple["Expression", ...] = ()
    depth: int = 1
    latest: tuple[int, str] = (-1, "")
    """The last stage that one of its facts waits for, and that fact."""
    named: Fact | Function | None = None
    """The fact that it is, or the function that it calls."""

    @property
    def constant(self) -> Any:
        return self.evaluate(None, None)
