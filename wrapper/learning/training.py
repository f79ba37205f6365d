"""From labelled pages to a model."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from wrapper.errors import ModelError
from wrapper.facts import TableFacts
from wrapper.finders import find_tables
from wrapper.learning import features
from wrapper.learning.augmentation import variants
from wrapper.learning.features import Array
from wrapper.learning.labels import Label, find_page
from wrapper.learning.model import Classifier, Model, Scaling, with_kinds
from wrapper.learning.network import Recipe, average, fit
from wrapper.model.taxonomy import DATA_KINDS, KINDS, TRAITS
from wrapper.page.page import Page
from wrapper.settings import Settings
from wrapper.sources.source import read_source

Progress = Callable[[Sequence[Any], str], Iterable[Any]]
"""Goes through the items of a named task, and may show how far it is."""


def silently(items: Sequence[Any], task: str) -> Iterable[Any]:
    return items


@dataclass(frozen=True)
class Design:
    kinds: Recipe
    traits: Recipe
    logarithmic: bool
    variant_weight: float
    """How much an augmented example counts beside a labelled one."""
    balance: float
    """A rare class counts more: by its rarity to this power."""

    @property
    def features(self) -> list[str]:
        return list(dict.fromkeys(self.kinds.features + self.traits.features))


BUNDLED = Design(
    kinds=Recipe(features.KIND_FEATURES, hidden=16, epochs=100, decay=6e-4, members=12, input_share=0.5),
    traits=Recipe(features.TRAIT_FEATURES, hidden=12, epochs=150, decay=1e-3, members=8, input_share=0.6),
    logarithmic=True,
    variant_weight=0.2,
    balance=0.3,
)
PUBLISHED = Design(
    kinds=Recipe(features.PUBLISHED_FEATURES, hidden=30, epochs=400, decay=1e-5),
    traits=Recipe(features.PUBLISHED_FEATURES, hidden=35, epochs=400, decay=1e-5),
    logarithmic=False,
    variant_weight=0.0,
    balance=0.0,
)


@dataclass(frozen=True)
class Examples:
    labels: list[Label]
    names: list[str]
    values: Array
    is_variant: NDArray[np.bool_]

    def where(self, chosen: NDArray[np.bool_]) -> Self:
        labels = [label for label, keep in zip(self.labels, chosen, strict=True) if keep]
        return type(self)(labels, self.names, self.values[chosen], self.is_variant[chosen])

    def of(self, features: Sequence[str]) -> Array:
        return self.values[:, [self.names.index(name) for name in features]]

    @property
    def is_data(self) -> NDArray[np.bool_]:
        return np.array([label.kinds[0] in DATA_KINDS for label in self.labels], dtype=bool)

    @property
    def traits(self) -> Array:
        rows = [[trait in label.traits for trait in TRAITS] for label in self.labels]
        return np.array(rows, dtype=np.float32).reshape(-1, len(TRAITS))


def measure(
    labels: Sequence[Label], pages: Path, names: Sequence[str], settings: Settings, progress: Progress = silently
) -> Examples:
    """The features of each labelled table and of its variants. `labels` are sorted by page."""
    read_features = features.feature_reader(names)
    examples: list[tuple[Label, Array, bool]] = []
    by_page = [list(group) for _, group in groupby(labels, lambda label: label.page)]
    for group in progress(by_page, "Reading pages"):
        found = find_tables(Page(read_source(find_page(pages, group[0].page), settings), settings))
        for label in group:
            if not 1 <= label.index <= len(found):
                raise ModelError(f"{label.page} has {len(found)} tables, but table {label.index} is labelled")
            table = TableFacts(found[label.index - 1], settings)
            examples.append((label, read_features(table), False))
            examples += [(relabelled, read_features(variant), True) for variant, relabelled in variants(table, label)]
    measured, vectors, is_variant = zip(*examples, strict=True)
    return Examples(list(measured), list(names), np.array(vectors), np.array(is_variant))


def train(examples: Examples, design: Design, seed: int = 0, progress: Progress = silently) -> Model:
    if not design.variant_weight:
        examples = examples.where(~examples.is_variant)
    if not examples.is_data.any():
        raise ModelError("no label names a data table, so there is nothing to learn from")
    random = np.random.default_rng(seed)
    return Model(_learn_kinds(examples, design, random, progress), _learn_traits(examples, design, random, progress))


def _learn_kinds(examples: Examples, design: Design, random: np.random.Generator, progress: Progress) -> Classifier:
    recipe = design.kinds
    values = examples.of(recipe.features)
    scaling = Scaling.of(values, logarithmic=design.logarithmic)
    targets = np.array([_kind_target(label) for label in examples.labels], dtype=np.float32)
    weights = _weights(examples, design)
    rarity = (weights.sum() / (1 + (targets * weights).sum(axis=0))) ** design.balance
    weights *= (targets @ rarity)[:, None]
    rounds = progress(range(recipe.members), "Learning kinds")
    members = [fit(scaling(values), targets, weights, recipe, random, exclusive=True) for _ in rounds]
    return Classifier(recipe.features, scaling, average(members))


def _learn_traits(examples: Examples, design: Design, random: np.random.Generator, progress: Progress) -> Classifier:
    recipe, data = design.traits, examples.where(examples.is_data)
    values = data.of(recipe.features)
    scaling = Scaling.of(values, logarithmic=design.logarithmic)
    inputs = with_kinds(scaling(values), [KINDS.index(label.kinds[0]) for label in data.labels])
    rarity = (len(data.labels) / (1 + data.traits.sum(axis=0))).astype(np.float32) ** design.balance
    weights = _weights(data, design) * np.where(data.traits > 0, rarity, 1)
    rounds = progress(range(recipe.members), "Learning traits")
    members = [fit(inputs, data.traits, weights, recipe, random, exclusive=False) for _ in rounds]
    return Classifier(recipe.features, scaling, average(members))


def _weights(examples: Examples, design: Design) -> Array:
    return np.where(examples.is_variant, design.variant_weight, 1).astype(np.float32)[:, None]


def _kind_target(label: Label) -> list[float]:
    """The better of two defensible kinds counts three times as much as the other."""
    shares = [2 * (kind == label.kinds[0]) + (kind in label.kinds) for kind in KINDS]
    return [share / sum(shares) for share in shares]
