"""All that is decided of a table, with what stands behind each decision."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from wrapper.deciding.traits import Traits
from wrapper.facts import Evidence, TableFacts
from wrapper.language import Rule
from wrapper.model.doubt import Doubt
from wrapper.model.layout import Layout
from wrapper.model.verdict import Decision, Verdict

_SINGLE_STAGES = ("find", "grid", "join", "validity", "kind", "header", "title")


class Ruling(NamedTuple):
    """One decision, and what it was made on."""

    stage: str
    outcome: str
    rule: Rule | None
    evidence: Evidence
    subject: Any = None
    """The row, column or other piece that it is about, if not the table."""
    probabilities: dict[str, float] | None = None

    def public(self) -> Decision:
        if (rule := self.rule) is None:
            return Decision(stage=self.stage, outcome=self.outcome, probabilities=self.probabilities)
        return Decision(stage=self.stage, outcome=self.outcome, rule=rule.name, file=rule.file, line=rule.line)


def ruling_of(rule: Rule, evidence: Evidence, outcome: str | None = None) -> Ruling:
    return Ruling(rule.stage, rule.outcome if outcome is None else outcome, rule, evidence)


@dataclass(frozen=True, slots=True, eq=False)
class Plan:
    evidence: Evidence
    """The facts, with the kind, header, indents and roles as far as they were decided."""
    rulings: Sequence[Ruling]
    """Those that a rule or the first network made about the table as a whole."""
    rejection: str | None = None
    sure: bool = True
    layout: Layout | None = None
    row_rules: Sequence[Rule | None] = ()
    """For each row with text, the rule that gave it its role."""
    traits: Traits | None = None
    nesting: Sequence[Ruling] = ()
    """One for each time that a row was tried under another."""
    doubts: Sequence[Doubt] = ()
    warnings: Sequence[str] = ()
    is_absorbed: bool = False
    """It is the header, a part or a copy of another table."""

    @property
    def kept(self) -> bool:
        return self.rejection is None

    @property
    def facts(self) -> TableFacts:
        return self.evidence.table

    @property
    def index(self) -> int:
        return self.evidence.table.context.index

    @property
    def kind(self) -> str:
        return self.evidence.kind

    @property
    def title(self) -> str | None:
        return self.layout.title if self.layout else None

    @property
    def trait_names(self) -> list[str]:
        return self.traits.names() if self.traits else []

    @property
    def all_rulings(self) -> list[Ruling]:
        """With that of the second network, which is not run until this is asked."""
        if not self.traits or not (odds := self.traits.probabilities):
            return list(self.rulings)
        outcome = ", ".join(trait for trait in self.traits.names() if trait in odds) or "no other"
        return [*self.rulings, Ruling("trait", outcome, None, self.evidence, probabilities=odds)]

    @property
    def decided_by(self) -> dict[str, str]:
        """The name of what decided each of the stages that have one outcome."""
        return {
            one.stage: one.rule.name if one.rule else "network" for one in self.rulings if one.stage in _SINGLE_STAGES
        }

    def verdict(self) -> Verdict:
        return Verdict(
            index=self.index,
            line=self.facts.context.line,
            kind=self.kind,
            traits=self.trait_names,
            kept=self.kept,
            reason=self.rejection,
            sure=self.sure,
            decisions=[ruling.public() for ruling in self.all_rulings],
            doubts=[doubt.text for doubt in self.doubts],
        )
