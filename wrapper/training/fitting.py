"""From examples to a model."""

import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from wrapper.errors import ModelError
from wrapper.model.taxonomy import DATA_KINDS, KINDS, SCORED_ROLES
from wrapper.networks import (
    block_features,
    features,
    outline_features,
    row_features,
    table_features,
    title_features,
    total_features,
)
from wrapper.networks.model import Model, with_kinds
from wrapper.perceptrons.classifier import Classifier, Scaling, read_texts
from wrapper.perceptrons.network import Array, Recipe, fit
from wrapper.perceptrons.ngrams import Lesson, NgramModel
from wrapper.training.examples import Features, Progress, TrainingExample, no_progress, stacked
from wrapper.training.optimisers import adam, rprop

_TEXT_FOLDS = 5
_NGRAMS = {
    "kinds": (table_features.SORTS, 1 << 15),
    "rows": (len(SCORED_ROLES), 1 << 14),
    "titles": (2, 1 << 14),
    "totals": (2, 1 << 14),
    "blocks": (len(block_features.CLASSES), 1 << 14),
}
"""For each network's n-gram model, the number of classes of text and the number of hash buckets."""


@dataclass(frozen=True)
class Design:
    recipes: Mapping[str, Recipe]
    logarithmic: bool
    variant_weight: float
    """How much an augmented example counts beside a labelled one."""
    balance: float
    """The exponent of a trait's rarity in its weight, so that a rare trait counts more."""
    crowding: float
    """The exponent by which examples of one class on one page count less, the more of them there are."""

    @property
    def features(self) -> Features:
        return {name: recipe.features for name, recipe in self.recipes.items()}


BUNDLED = Design(
    {
        "kinds": Recipe(features.KIND_FEATURES, adam, 40, 130, 0.25, members=5, input_share=0.8, reads_text=True),
        "traits": Recipe(features.TRAIT_FEATURES, rprop, 12, 150, 3e-4, members=8, exclusive=False),
        "rows": Recipe(row_features.FEATURES, adam, 40, 100, 0.15, members=5, reads_text=True),
        "titles": Recipe(title_features.FEATURES, adam, 48, 50, 0.2, members=3, reads_text=True),
        "blocks": Recipe(block_features.FEATURES, adam, 24, 60, 0.3, members=5, input_share=0.8, reads_text=True),
        "totals": Recipe(total_features.FEATURES, adam, 24, 40, 0.15, members=3, reads_text=True),
        "outlines": Recipe(outline_features.FEATURES, adam, 32, 100, 0.05, members=3),
    },
    logarithmic=True,
    variant_weight=0.35,
    balance=0.3,
    crowding=0.3,
)
PUBLISHED = Design(
    {
        "kinds": Recipe(features.PUBLISHED_FEATURES, rprop, hidden=30, epochs=400, decay=1e-5),
        "traits": Recipe(features.PUBLISHED_FEATURES, rprop, hidden=35, epochs=400, decay=1e-5, exclusive=False),
    },
    logarithmic=False,
    variant_weight=0.0,
    balance=0.0,
    crowding=0.0,
)


def train(
    examples: Sequence[TrainingExample],
    design: Design,
    lessons: Sequence[Lesson],
    seed: int = 0,
    progress: Progress = no_progress,
    kept: Mapping[str, Classifier] | None = None,
) -> Model:
    """Return a model trained on the examples. A network for which no label says anything is left out.

    `lessons` are further texts for the kind network's n-grams. `kept` are networks to take as they are.
    """
    classifiers = dict(kept or {})
    has_traits = "traits" in classifiers
    if not any(one.label.kinds[0] in DATA_KINDS for one in examples if has_traits or one.network == "traits"):
        raise ModelError("no label names a data table and its traits, so there is nothing to learn from")
    for name in progress([name for name in design.recipes if name not in classifiers], "Learning"):
        own = [one for one in examples if one.network == name and (design.variant_weight or not one.is_variant)]
        random = np.random.default_rng(seed)
        if name == "traits":
            data = [one for one in own if one.label.kinds[0] in DATA_KINDS]
            classifiers[name] = _learn_traits(data, design, random)
        elif own:
            classifiers[name] = _learn(own, design, list(lessons) if name == "kinds" else [], random)
    if "kinds" not in classifiers:
        raise ModelError("no label names a table element; to learn from blocks alone, give --only blocks")
    return Model(**classifiers)


def _learn(
    examples: list[TrainingExample], design: Design, words: list[Lesson], random: np.random.Generator
) -> Classifier:
    recipe = design.recipes[examples[0].network]
    values, targets = stacked(examples)
    scaling = Scaling.of(values, logarithmic=design.logarithmic)
    inputs, ngrams = scaling(values), None
    if recipe.reads_text:
        inputs = np.hstack([inputs, _out_of_fold_scores(examples, words, random)])
        ngrams = _learn_texts(examples[0].network, examples, words, random)
    weights = _weights(examples, design)
    crowds = [(one.label.page, target) for one, target in zip(examples, targets.argmax(axis=1).tolist(), strict=True)]
    sizes = Counter(crowd for crowd, one in zip(crowds, examples, strict=True) if not one.is_variant)
    total = weights.sum()
    weights *= np.array([[sizes[crowd] or 1] for crowd in crowds], np.float32) ** -design.crowding
    network = fit(inputs, targets, weights * (total / weights.sum()), recipe, random)
    return Classifier(recipe.features, scaling, network, ngrams)


def _out_of_fold_scores(examples: list[TrainingExample], words: list[Lesson], random: np.random.Generator) -> Array:
    """Score each site's texts by n-grams that never saw it. Otherwise the network would trust them too much."""
    folds = np.array([zlib.crc32(one.label.site.encode()) % _TEXT_FOLDS for one in examples])
    read = np.zeros((len(examples), len(examples[0].texts) * _NGRAMS[examples[0].network][0]), np.float32)
    for fold in set(folds.tolist()):
        others = [one for one, own in zip(examples, folds, strict=True) if own != fold]
        ngrams = _learn_texts(examples[0].network, others, words, random)
        read[folds == fold] = read_texts(ngrams, [examples[at].texts for at in np.flatnonzero(folds == fold)])
    return read


def _learn_texts(
    network: str, examples: list[TrainingExample], words: list[Lesson], random: np.random.Generator
) -> NgramModel:
    once_a_site = {(one.label.site, *lesson[:2]): lesson for one in examples for lesson in one.lessons}
    return NgramModel.fit([*once_a_site.values(), *words], *_NGRAMS[network], random)


def _learn_traits(examples: list[TrainingExample], design: Design, random: np.random.Generator) -> Classifier:
    recipe = design.recipes["traits"]
    values, targets = stacked(examples)
    scaling = Scaling.of(values, logarithmic=design.logarithmic)
    inputs = with_kinds(scaling(values), [KINDS.index(one.label.kinds[0]) for one in examples])
    rarity = (len(examples) / (1 + targets.sum(axis=0))).astype(np.float32) ** design.balance
    weights = _weights(examples, design) * np.where(targets > 0, rarity, 1)
    return Classifier(recipe.features, scaling, fit(inputs, targets, weights, recipe, random))


def _weights(examples: list[TrainingExample], design: Design) -> Array:
    return np.array([[design.variant_weight if one.is_variant else 1] for one in examples], dtype=np.float32)
