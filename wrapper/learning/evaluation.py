"""How well the networks do on tables that they were not trained on. No rule takes part."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wrapper.errors import ModelError
from wrapper.learning.choice import choose_kind
from wrapper.learning.features import Array
from wrapper.learning.labels import Label
from wrapper.learning.model import Model
from wrapper.learning.training import Design, Examples, Progress, silently, train
from wrapper.model.taxonomy import DATA_KINDS, KINDS, TRAITS
from wrapper.settings import Settings

Trial = tuple[Model, Examples]
"""A model, and examples to try it on."""
Curve = list[tuple[float, float]]
"""Recall and precision, as the threshold falls."""


@dataclass(frozen=True)
class Score:
    tables: int
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Evaluation:
    scores: dict[str, Score]
    confusion: dict[str, dict[str, int]]
    """By labelled kind, then by predicted kind."""
    importance: dict[str, float]
    """How much the first network's cross-entropy grows when a feature is shuffled, the most first."""
    curves: dict[str, Curve]


def assign_folds(labels: list[Label], folds: int, seed: int) -> dict[str, int]:
    """A fold for each site. The largest sites come first, each to the fold that most lacks its classes."""
    counts: defaultdict[str, NDArray[np.float64]] = defaultdict(lambda: np.zeros(len(KINDS) + len(TRAITS)))
    for label in labels:
        counts[label.site] += [name in (label.kinds[0], *label.traits) for name in (*KINDS, *TRAITS)]
    if len(counts) < folds:
        raise ModelError(f"{folds} folds need as many sites, and the labels have {len(counts)}; lower --folds")
    totals = np.sum(list(counts.values()), axis=0).clip(1)
    filled = np.zeros((folds, len(totals)))
    sites = np.random.default_rng(seed).permutation(list(counts)).tolist()
    assigned = {}
    for site in sorted(sites, key=lambda site: -counts[site].sum()):
        shares = counts[site] / totals
        assigned[site] = fold = int(np.argmin(filled @ shares + 1e-6 * filled.sum(axis=1)))
        filled[fold] += shares
    return assigned


def cross_validate(
    examples: Examples, design: Design, folds: int, seed: int, progress: Progress = silently
) -> Iterator[Trial]:
    fold_of_site = assign_folds(examples.where(~examples.is_variant).labels, folds, seed)
    fold_of = np.array([fold_of_site[label.site] for label in examples.labels])
    for fold in progress(range(folds), "Cross-validating"):
        yield train(examples.where(fold_of != fold), design, seed), examples.where(fold_of == fold)


def evaluate(trials: Iterable[Trial], settings: Settings, seed: int = 0) -> Evaluation:
    outcomes: defaultdict[str, list[tuple[bool, bool, float]]] = defaultdict(list)  # labelled, predicted, probability
    confusion = {kind: dict.fromkeys(KINDS, 0) for kind in KINDS}
    importance: defaultdict[str, float] = defaultdict(float)
    for model, examples in trials:
        examples = examples.where(~examples.is_variant)
        inputs, trait_inputs = examples.of(model.kinds.features), examples.of(model.traits.features)
        for label, row, outputs in zip(examples.labels, trait_inputs, model.kind_probabilities(inputs), strict=True):
            odds = dict(zip(KINDS, outputs.tolist(), strict=True))
            predicted, _ = choose_kind(odds, settings)
            kind = predicted if predicted in label.kinds else label.kinds[0]
            confusion[kind][predicted] += 1
            outcomes["data"].append(
                (kind in DATA_KINDS, predicted in DATA_KINDS, sum(map(odds.__getitem__, DATA_KINDS)))
            )
            for name in KINDS:
                outcomes[name].append((name == kind, name == predicted, odds[name]))
            if kind in DATA_KINDS:
                traits = model.trait_probabilities(row, int(outputs[: len(DATA_KINDS)].argmax())).tolist()
                for name, odd in zip(TRAITS, traits, strict=True):
                    outcomes[name].append(
                        (name in label.traits, predicted in DATA_KINDS and odd >= settings.trait_threshold, odd)
                    )
        for name, loss in _losses_by_shuffling(model, inputs, examples.labels, seed):
            importance[name] += loss
    ranked = sorted(importance, key=importance.__getitem__, reverse=True)
    return Evaluation(
        {name: _score(found) for name, found in outcomes.items()},
        confusion,
        {name: importance[name] / len(outcomes["data"]) for name in ranked},
        {name: _curve(found) for name, found in outcomes.items() if name != "data"},
    )


def _losses_by_shuffling(model: Model, inputs: Array, labels: list[Label], seed: int) -> Iterator[tuple[str, float]]:
    truth = np.arange(len(labels)), [KINDS.index(label.kinds[0]) for label in labels]

    def loss(inputs: Array) -> float:
        return float(-np.log(model.kind_probabilities(inputs)[truth] + 1e-9).sum())

    unshuffled, random = loss(inputs), np.random.default_rng(seed)
    for column, name in enumerate(model.kinds.features):
        shuffled = inputs.copy()
        random.shuffle(shuffled[:, column])
        yield name, loss(shuffled) - unshuffled


def _score(outcomes: list[tuple[bool, bool, float]]) -> Score:
    hits = sum(labelled and predicted for labelled, predicted, _ in outcomes)
    labelled, predicted = (sum(map(bool, column)) for column in list(zip(*outcomes, strict=True))[:2])
    return Score(labelled, hits / (predicted or 1), hits / (labelled or 1), 2 * hits / (labelled + predicted or 1))


def _curve(outcomes: list[tuple[bool, bool, float]]) -> Curve:
    ranked = sorted(outcomes, key=lambda outcome: -outcome[2])
    ranks = [rank for rank, (labelled, _, _) in enumerate(ranked, 1) if labelled]
    return [(round(hits / len(ranks), 3), round(hits / rank, 3)) for hits, rank in enumerate(ranks, 1)]
