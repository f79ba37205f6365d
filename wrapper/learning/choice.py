"""From the first network's probabilities to a kind."""

from collections.abc import Mapping

from wrapper.model.taxonomy import DATA_KINDS
from wrapper.settings import Settings


def choose_kind(probabilities: Mapping[str, float], settings: Settings, *, accepted: bool = False) -> tuple[str, bool]:
    """The kind, and whether the network is sure of it. `accepted` rules out the layout kinds.

    When unsure, take what loses least: keep a likely data table, and neither transpose nor un-pivot on a guess.
    """
    data = sum(probabilities[kind] for kind in DATA_KINDS)
    if data < settings.keep_threshold and not accepted:
        best = max(("formatting", "navigational"), key=probabilities.__getitem__)
        return best, probabilities[best] >= settings.threshold
    best = max(DATA_KINDS, key=probabilities.__getitem__)
    if probabilities[best] < settings.threshold * data:
        return "horizontal", False
    return best, accepted or probabilities[best] >= settings.threshold
