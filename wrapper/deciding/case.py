"""One table's way through the stages: its facts, and all that has been decided of it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from wrapper.deciding.verdict import Decision, Verdict
from wrapper.facts import TableFacts
from wrapper.language import Rule, RuleSet

if TYPE_CHECKING:
    from wrapper.taxonomy.model import Model


@dataclass(frozen=True)
class Ruling:
    """A decision with what is needed to explain it."""

    stage: str
    outcome: str
    rule: Rule | None
    subject: object
    probabilities: dict[str, float] | None = None

    def public(self) -> Decision:
        if self.rule is None:
            return Decision(stage=self.stage, outcome=self.outcome, probabilities=self.probabilities)
        rule = self.rule
        return Decision(stage=self.stage, outcome=self.outcome, rule=rule.name, file=rule.file, line=rule.line)


@dataclass(eq=False)
class Case:
    facts: TableFacts
    rules: RuleSet
    rulings: list[Ruling] = field(default_factory=list)
    """All decisions but those of the row stage, which are in `row_rules`."""
    row_rules: list[Rule | None] = field(default_factory=list)
    """For each row with text, the rule that gave it its role."""
    rejection: str | None = None
    sure: bool = True
    name_columns: range = range(1)
    """The columns that name the attributes of a vertical table, from 0."""
    title: str | None = None
    notes: list[str] = field(default_factory=list)
    """Lines from around the table."""
    traits: list[str] = field(default_factory=list)
    transformations: list[str] = field(default_factory=list)

    @property
    def kept(self) -> bool:
        return self.rejection is None

    @cached_property
    def model(self) -> "Model":
        from wrapper.taxonomy.model import load_model

        return load_model(self.facts.page.settings.model)

    @cached_property
    def decided_by(self) -> dict[str, str]:
        """The name of what decided each of the stages that have one outcome. Ask once they are all decided."""
        main = (ruling for ruling in self.rulings if ruling.stage in ("grid", "validity", "kind", "header", "title"))
        return {ruling.stage: ruling.rule.name if ruling.rule else "network" for ruling in main}

    def rule(self, rule: Rule, outcome: str | None = None, subject: object = None) -> None:
        """Note that a rule decided its stage."""
        self.rulings.append(
            Ruling(rule.stage, rule.outcome if outcome is None else outcome, rule, subject or self.facts)
        )

    def verdict(self) -> Verdict:
        return Verdict(
            index=self.facts.index,
            line=self.facts.element.source_line,
            kind=self.facts.kind,
            traits=self.traits,
            kept=self.kept,
            reason=self.rejection,
            sure=self.sure,
            decisions=[ruling.public() for ruling in self.rulings],
        )
