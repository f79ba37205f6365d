"""How well the networks do on tables that they were not trained on. No rule takes part."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wrapper.errors import ModelError
from wrapper.model.taxonomy import DATA_KINDS, KINDS, SCORED_ROLES, TRAITS
from wrapper.networks.labels import Label
from wrapper.networks.model import Model
from wrapper.networks.scores import choose_kind
from wrapper.perceptrons.classifier import Classifier
from wrapper.perceptrons.network import Array, softmax
from wrapper.perceptrons.ngrams import Lesson
from wrapper.settings import Settings
from wrapper.training.examples import Progress, TrainingExample, no_progress, stacked
from wrapper.training.fitting import Design, train

Trial = tuple[Model, Sequence[TrainingExample]]
"""A model, and examples to try it on."""
Curve = list[tuple[float, float]]
"""Recall and precision, as the threshold falls."""
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00")  # told apart with any colour vision
_SIDE, _MARGIN = 320, 60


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
    """How much the kind network's cross-entropy grows when each feature is shuffled, the largest first."""
    curves: dict[str, Curve]
    roles: dict[str, Score]
    """The scores of each role, over the rows that are not plain records and the first few of each table."""
    titles: float | None
    """The share of the tables with a labelled title whose best candidate is an acceptable one."""


class _Outcome(NamedTuple):
    labelled: bool
    predicted: bool
    probability: float


def assign_folds(labels: list[Label], folds: int, seed: int) -> dict[str, int]:
    """Return a fold for each site. The largest sites come first, each to the fold that most lacks its classes."""
    counts: defaultdict[str, NDArray[np.float64]] = defaultdict(lambda: np.zeros(len(KINDS) + len(TRAITS)))
    for label in labels:
        counts[label.site] += [name in (label.kinds[0], *(label.traits or ())) for name in (*KINDS, *TRAITS)]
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
    examples: Sequence[TrainingExample],
    design: Design,
    lessons: Sequence[Lesson],
    folds: int,
    seed: int,
    progress: Progress = no_progress,
) -> Iterator[Trial]:
    fold_of = assign_folds([one.label for one in _of("kinds", examples)], folds, seed)
    for fold in progress(range(folds), "Cross-validating"):
        others = [one for one in examples if fold_of[one.label.site] != fold]
        yield train(others, design, lessons, seed), [one for one in examples if fold_of[one.label.site] == fold]


def evaluate(trials: Iterable[Trial], settings: Settings, seed: int = 0) -> Evaluation:
    outcomes: defaultdict[str, list[_Outcome]] = defaultdict(list)
    roles: defaultdict[str, list[_Outcome]] = defaultdict(list)
    confusion = {kind: dict.fromkeys(KINDS, 0) for kind in KINDS}
    importance: defaultdict[str, float] = defaultdict(float)
    titles: list[bool] = []
    for model, examples in trials:
        tables = _of("kinds", examples)
        trait_values = {one.label: one.values for one in _of("traits", examples)}
        for one, outputs in zip(tables, _probabilities(model.kinds, tables), strict=True):
            odds = dict(zip(KINDS, outputs, strict=True))
            predicted, _ = choose_kind(odds, settings)
            kind = predicted if predicted in one.label.kinds else one.label.kinds[0]
            confusion[kind][predicted] += 1
            is_kept = predicted in DATA_KINDS
            outcomes["data"].append(_Outcome(kind in DATA_KINDS, is_kept, sum(map(odds.__getitem__, DATA_KINDS))))
            for name in KINDS:
                outcomes[name].append(_Outcome(name == kind, name == predicted, odds[name]))
            if kind in DATA_KINDS and one.label.traits is not None:
                traits = model.trait_probabilities(trait_values[one.label], int(np.argmax(outputs[: len(DATA_KINDS)])))
                for name, odd in zip(TRAITS, traits.tolist(), strict=True):
                    is_given = is_kept and odd >= settings.threshold_of(name)
                    outcomes[name].append(_Outcome(name in one.label.traits, is_given, odd))
        for name, loss in _permutation_losses(model.kinds, tables, seed):
            importance[name] += loss
        for name, outcome in _roles(model, _of("rows", examples)):
            roles[name].append(outcome)
        titles += _titles(model, _of("titles", examples))
    ranked = sorted(importance, key=importance.__getitem__, reverse=True)
    return Evaluation(
        {name: _score(found) for name, found in outcomes.items()},
        confusion,
        {name: importance[name] / len(outcomes["data"]) for name in ranked},
        {name: _curve(found) for name, found in outcomes.items() if name != "data"},
        {name: _score(found) for name, found in roles.items()},
        sum(titles) / len(titles) if titles else None,
    )


def _of(network: str, examples: Sequence[TrainingExample]) -> list[TrainingExample]:
    return [one for one in examples if one.network == network and not one.is_variant]


def _probabilities(classifier: Classifier | None, examples: list[TrainingExample]) -> list[list[float]]:
    if classifier is None or not examples:
        return []
    outputs: list[list[float]] = classifier.probabilities(
        stacked(examples)[0], [one.texts for one in examples]
    ).tolist()
    return outputs


def _roles(model: Model, rows: list[TrainingExample]) -> Iterator[tuple[str, _Outcome]]:
    for one, outputs in zip(rows, _probabilities(model.rows, rows), strict=False):
        for role, is_so, odd in zip(SCORED_ROLES, one.target, outputs, strict=True):
            yield role, _Outcome(bool(is_so), odd == max(outputs), odd)


def _titles(model: Model, candidates: list[TrainingExample]) -> list[bool]:
    """Return for each table whether its best-scored candidate is an acceptable title."""
    scored: defaultdict[Label, list[tuple[float, bool]]] = defaultdict(list)
    for one, outputs in zip(candidates, _probabilities(model.titles, candidates), strict=False):
        scored[one.label].append((outputs[1], bool(one.target[1])))
    return [max(own, key=lambda pair: pair[0])[1] for own in scored.values()]


def _permutation_losses(kinds: Classifier, tables: list[TrainingExample], seed: int) -> Iterator[tuple[str, float]]:
    truth = np.arange(len(tables)), [KINDS.index(one.label.kinds[0]) for one in tables]
    inputs = kinds.inputs(stacked(tables)[0], [one.texts for one in tables])

    def loss(inputs: Array) -> float:
        return float(-np.log(softmax(kinds.network.scores(inputs))[truth] + 1e-9).sum())

    columns = {name: slice(at, at + 1) for at, name in enumerate(kinds.features)}
    if kinds.ngrams is not None:
        columns["~texts"] = slice(len(kinds.features), None)
    unshuffled, random = loss(inputs), np.random.default_rng(seed)
    for name, own in columns.items():
        shuffled = inputs.copy()
        shuffled[:, own] = random.permutation(inputs[:, own])
        yield name, loss(shuffled) - unshuffled


def _score(outcomes: list[_Outcome]) -> Score:
    hits = sum(labelled and predicted for labelled, predicted, _ in outcomes)
    labelled = sum(bool(one.labelled) for one in outcomes)
    predicted = sum(bool(one.predicted) for one in outcomes)
    return Score(labelled, hits / (predicted or 1), hits / (labelled or 1), 2 * hits / (labelled + predicted or 1))


def _curve(outcomes: list[_Outcome]) -> Curve:
    ranked = sorted(outcomes, key=lambda outcome: -outcome.probability)
    ranks = [rank for rank, (labelled, _, _) in enumerate(ranked, 1) if labelled]
    return [(round(hits / len(ranks), 3), round(hits / rank, 3)) for hits, rank in enumerate(ranks, 1)]


def draw_curves(curves: Mapping[str, Curve]) -> str:
    panel = _SIDE + 2 * _MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {2 * panel} {panel}"',
            ' font-family="sans-serif" font-size="12">',
            '<rect width="100%" height="100%" fill="white"/>',
            *_panel("Kinds", KINDS, curves, _MARGIN),
            *_panel("Traits", TRAITS, curves, panel + _MARGIN),
            "</svg>\n",
        ]
    )


def _panel(title: str, names: Sequence[str], curves: Mapping[str, Curve], left: int) -> Iterator[str]:
    yield f'<g transform="translate({left} {_MARGIN})">'
    yield f'<text x="0" y="-16" font-size="15" font-weight="bold">{title}</text>'
    for tick in range(6):
        at = _SIDE * tick // 5
        yield f'<path d="M{at} 0V{_SIDE}M0 {at}H{_SIDE}" stroke="#ddd"/>'
        yield f'<text x="{at}" y="{_SIDE + 16}" text-anchor="middle">{tick / 5:.1f}</text>'
        yield f'<text x="-6" y="{_SIDE - at + 4}" text-anchor="end">{tick / 5:.1f}</text>'
    yield f'<text x="{_SIDE // 2}" y="{_SIDE + 36}" text-anchor="middle">recall</text>'
    yield f'<text transform="translate(-36 {_SIDE // 2}) rotate(-90)" text-anchor="middle">precision</text>'
    for place, (name, colour) in enumerate(zip(names, _COLOURS, strict=True)):
        points = dict.fromkeys(f"{x * _SIDE:.0f},{(1 - y) * _SIDE:.0f}" for x, y in curves.get(name, ()))
        yield f'<polyline points="{" ".join(points)}" fill="none" stroke="{colour}" stroke-width="2"/>'
        yield f'<text x="10" y="{_SIDE - 76 + 16 * place}" fill="{colour}">■ {name}</text>'
    yield "</g>"
