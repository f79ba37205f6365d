"""The decisions about a table, each with the rule or the network that made it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from wrapper.facts import Evidence, TableFacts
from wrapper.facts.sample import Sample
from wrapper.language import Rule, RuleSet
from wrapper.lazy import lazy
from wrapper.model.layout import Layout
from wrapper.model.taxonomy import TRAITS
from wrapper.model.verdict import Decision, Doubt, Verdict
from wrapper.settings import Settings

_SINGLE_STAGES = ("fields", "find", "grid", "join", "validity", "kind", "header", "title")


class Traits:
    """A table's traits. Few callers want them, so the network runs on first use. This keeps no page alive."""

    def __init__(self, ruled: dict[str, bool], network: Callable[[], dict[str, float]], settings: Settings) -> None:
        self._ruled = ruled
        self._network = network
        self._settings = settings

    @lazy
    def probabilities(self) -> dict[str, float]:
        """The network's probability for each trait that no rule decided."""
        odds = self._network() if len(self._ruled) < len(TRAITS) else {}
        return {trait: probability for trait, probability in odds.items() if trait not in self._ruled}

    def __contains__(self, trait: str) -> bool:
        if trait in self._ruled:
            return self._ruled[trait]
        return self.probabilities[trait] >= self._settings.threshold_of(trait)

    def names(self) -> list[str]:
        return [trait for trait in TRAITS if trait in self]


def decide_traits(evidence: Evidence, rules: RuleSet) -> tuple[Traits, list[Rule]]:
    """Return the traits, and the rules that decided some of them."""
    ruled: dict[str, bool] = {}
    deciding = []
    for rule in rules.stages["trait"]:
        trait = rule.outcome.removeprefix("not ")
        if trait not in ruled and rule.holds(evidence, None):
            ruled[trait] = trait == rule.outcome
            deciding.append(rule)
    return Traits(ruled, _network(evidence), evidence.settings), deciding


def _network(evidence: Evidence) -> Callable[[], dict[str, float]]:
    if not evidence.settings.model:
        return partial(_ask_bundled, evidence.table.sample, evidence.kind)
    from wrapper.networks.model import load_model

    # A user's own model may read any fact, so it is asked while the page is there.
    return load_model(evidence.settings.model).traits_of(evidence.table, evidence.kind).copy


def _ask_bundled(sample: Sample, kind: str) -> dict[str, float]:
    from wrapper.networks.features import Sampled
    from wrapper.networks.model import load_model

    return load_model().traits_of(Sampled(sample), kind)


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
    """The decisions that a rule or the kind network made about the table as a whole."""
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
    """Whether it is the header, a part or a copy of another table."""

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
        """The rulings with that of the trait network, which is not run until it is needed."""
        if not self.traits or not (odds := self.traits.probabilities):
            return list(self.rulings)
        outcome = ", ".join(trait for trait in self.traits.names() if trait in odds) or "no other"
        return [*self.rulings, Ruling("trait", outcome, None, self.evidence, probabilities=odds)]

    @property
    def decided_by(self) -> dict[str, str]:
        """The name of the deciding rule, or `network`, for each stage that has a single outcome."""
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
