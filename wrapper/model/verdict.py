"""What `classify` says of each table, and the doubts about its decisions."""

from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(frozen=True, kw_only=True)
class Decision:
    """The outcome of one stage, with the rule or the probabilities behind it."""

    stage: str
    outcome: str
    rule: str | None = None
    file: str | None = None
    line: int | None = None
    probabilities: dict[str, float] | None = None


@dataclass(frozen=True, kw_only=True)
class Verdict:
    index: int
    line: int | None
    kind: str
    traits: list[str]
    kept: bool
    reason: str | None
    """Why the table is not kept."""
    sure: bool
    """False where the network chose the kind without reaching the threshold."""
    decisions: list[Decision]
    doubts: list[str] = field(default_factory=list)


class Doubt(NamedTuple):
    table: int
    """The number of the table on its page."""
    text: str
    """A short sentence with the other reading."""
    suggestion: str = ""
    """A rule, on one line, that gives the other reading."""
