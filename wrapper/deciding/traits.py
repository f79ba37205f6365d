"""Each trait is decided by the first rule that names it and holds, or else by the second network."""

from collections.abc import Callable
from functools import partial

from wrapper.facts import Evidence
from wrapper.facts.sample import Sample
from wrapper.language import Rule, RuleSet
from wrapper.lazy import lazy
from wrapper.model.taxonomy import TRAITS
from wrapper.settings import Settings


class Traits:
    """Few callers want the traits, so the network waits until one does. Nothing here keeps the page alive."""

    def __init__(self, ruled: dict[str, bool], network: Callable[[], dict[str, float]], settings: Settings) -> None:
        self._ruled = ruled
        self._network = network
        self._settings = settings

    @lazy
    def probabilities(self) -> dict[str, float]:
        """Of the traits that no rule decided."""
        odds = self._network() if len(self._ruled) < len(TRAITS) else {}
        return {trait: probability for trait, probability in odds.items() if trait not in self._ruled}

    def __contains__(self, trait: str) -> bool:
        if trait in self._ruled:
            return self._ruled[trait]
        return self.probabilities[trait] >= self._settings.threshold_of(trait)

    def names(self) -> list[str]:
        return [trait for trait in TRAITS if trait in self]


def decide_traits(evidence: Evidence, rules: RuleSet) -> tuple[Traits, list[Rule]]:
    """The traits, and the rules that decided some."""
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
    from wrapper.learning.model import load_model

    # A user's own model may read any fact, so it is asked while the page is there.
    return load_model(evidence.settings.model).traits_of(evidence.table, evidence.kind).copy


def _ask_bundled(sample: Sample, kind: str) -> dict[str, float]:
    from wrapper.learning.features import Sampled
    from wrapper.learning.model import load_model

    return load_model().traits_of(Sampled(sample), kind)
