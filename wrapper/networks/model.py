"""The trained networks, and the file that holds them."""

import io
import zipfile
import zlib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wrapper.bundled import MODEL
from wrapper.errors import ModelError
from wrapper.facts import Evidence, RowFacts, TableFacts
from wrapper.model.taxonomy import DATA_KINDS, KINDS, SCORED_ROLES, TRAITS
from wrapper.networks import (
    block_features,
    outline_features,
    row_features,
    table_features,
    title_features,
    total_features,
)
from wrapper.networks.features import Sampled, attribute_reader, packed, table_reader
from wrapper.perceptrons.classifier import Classifier
from wrapper.perceptrons.network import Array, sigmoid
from wrapper.perceptrons.ngrams import NgramModel

FORMAT_VERSION = 4
"""Version 1 has only kinds and traits, with tanh units and no n-grams, 2 no blocks, and 3 no totals or outlines."""

_ONE_HOT = np.eye(len(DATA_KINDS), dtype=np.float32)


def with_kinds(inputs: Array, kinds: int | Sequence[int]) -> Array:
    """The inputs of the network for traits: its features, and one for each kind of data table."""
    return np.concatenate([inputs, _ONE_HOT.take(kinds, axis=0)], axis=-1)


class Model(NamedTuple):
    """Where a file has no network but those for kinds and traits, or no n-grams, the bundled ones serve."""

    kinds: Classifier
    traits: Classifier
    rows: Classifier | None = None
    titles: Classifier | None = None
    blocks: Classifier | None = None
    totals: Classifier | None = None
    outlines: Classifier | None = None

    @property
    def features(self) -> dict[str, tuple[str, ...]]:
        return {name: classifier.features for name, classifier in self._asdict().items() if classifier}

    def kinds_of(self, tables: Sequence[TableFacts]) -> list[dict[str, float]]:
        values = np.array(list(map(table_reader(self.kinds.features), tables)))
        outputs = self.kinds.probabilities(values, list(map(table_features.texts_of, tables))).tolist()
        return [dict(zip(KINDS, own, strict=True)) for own in outputs]

    def traits_of(self, table: TableFacts | Sampled, kind: str) -> dict[str, float]:
        outputs = self.trait_probabilities(table_reader(self.traits.features)(table), KINDS.index(kind))
        return dict(zip(TRAITS, outputs.tolist(), strict=True))

    def trait_probabilities(self, features: Array, kinds: int | Sequence[int]) -> Array:
        return sigmoid(self.traits.network.scores(with_kinds(self.traits.scaling(features), kinds)))

    def roles_of(self, table: TableFacts, rows: Sequence[RowFacts]) -> list[list[float]]:
        """For each row, the probabilities of `SCORED_ROLES`."""
        if self.rows is None:
            return load_model().roles_of(table, rows)
        values = attribute_reader(self.rows.features, row_features.FEATURES)(row_features.views_of(table, rows))
        outputs: list[list[float]] = self.rows.probabilities(values, list(map(row_features.texts_of, rows))).tolist()
        return outputs

    def titles_of(self, candidates: Sequence[title_features.TitleCandidate]) -> list[float]:
        """For each candidate, the probability that it would do as the title."""
        if self.titles is None:
            return load_model().titles_of(candidates)
        values = attribute_reader(self.titles.features, title_features.FEATURES)(candidates)
        outputs: list[float] = self.titles.probabilities(values, [one.texts for one in candidates])[:, 1].tolist()
        return outputs

    def kinds_of_blocks(self, tables: Sequence[TableFacts]) -> list[dict[str, float]]:
        if self.blocks is None:
            return load_model().kinds_of_blocks(tables)
        values = np.array([block_features.measure(table, bundled_words()) for table in tables])
        outputs = self.blocks.probabilities(values, list(map(block_features.texts_of, tables))).tolist()
        return [dict.fromkeys(KINDS, 0.0) | dict(zip(block_features.CLASSES, own, strict=True)) for own in outputs]

    def totals_of(self, evidence: Evidence, rows: Sequence[RowFacts]) -> list[float]:
        """For each row, the probability that it is a total."""
        if self.totals is None:
            return load_model().totals_of(evidence, rows)
        values = packed([total_features.measure(row, evidence) for row in rows])
        scores: list[float] = self.totals.probabilities(values, list(map(total_features.texts_of, rows)))[:, 1].tolist()
        return scores

    def odds_of_places(self, places: Sequence[Sequence[float]]) -> list[float]:
        """For the features of each place in an outline, the logarithm of the odds that the row stands there."""
        if self.outlines is None:
            return load_model().odds_of_places(places)
        return [yes - no for no, yes in self.outlines.network.scores(self.outlines.scaling(packed(places))).tolist()]

    def name_score(self, text: str) -> float:
        if self.kinds.ngrams is None:
            return load_model().name_score(text)
        return float(self.kinds.ngrams.probabilities([text])[0, table_features.NAMES].sum())

    def to_bytes(self) -> bytes:
        arrays: dict[str, Any] = {"version": FORMAT_VERSION}
        for name, classifier in self._asdict().items():
            arrays |= {f"{name}_{part}": array for part, array in classifier.arrays().items()} if classifier else {}
        np.savez_compressed(content := io.BytesIO(), **arrays)
        return content.getvalue()


def load_model(path: str = "") -> Model:
    """The model in a file, or the bundled one."""
    try:
        return _load(path, Path(path).stat().st_mtime_ns if path else 0)
    except OSError as error:
        raise ModelError(f"cannot read the model {path or MODEL}: {error.strerror}") from error
    except ModelError as error:
        raise ModelError(f"the model {path or MODEL} does not fit: {error}") from error
    except (ValueError, LookupError, TypeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise ModelError(f"{path or MODEL} is not a model file, or is damaged; `wrapper train` writes one") from error


def bundled_words() -> NgramModel:
    """What the network for blocks knows of words, whichever file it is from."""
    words = load_model().kinds.ngrams
    assert words is not None
    return words


@lru_cache(maxsize=4)
def _load(path: str, modified: int) -> Model:
    """`modified` is here so that the cache forgets a file that has changed."""
    with Path(path or MODEL).open("rb") as stream, np.load(stream, allow_pickle=False) as file:
        if not 1 <= int(file["version"]) <= FORMAT_VERSION:
            raise ModelError(f"its format is version {file['version']}, and this release reads up to {FORMAT_VERSION}")
        networks: dict[str, dict[str, Any]] = {}
        for name, _, part in (key.partition("_") for key in file if key != "version"):
            networks.setdefault(name, {})[part] = file[f"{name}_{part}"]
    model = Model(**{name: Classifier.of_arrays(arrays) for name, arrays in networks.items()})
    _check(model)
    return model


def _check(model: Model) -> None:
    """Run each network once, so that a fault shows now and not on some later page."""
    for classifier in (model.kinds, model.traits):
        table_reader(classifier.features)
    for optional, module in ((model.rows, row_features), (model.titles, title_features)):
        if optional:
            attribute_reader(optional.features, module.FEATURES)
    for name, own in (("blocks", block_features), ("totals", total_features), ("outlines", outline_features)):
        if model.features.get(name, own.FEATURES) != own.FEATURES:
            raise ModelError(f"its network for {name} needs other features than this release measures")
    fits = len(model.trait_probabilities(np.zeros(len(model.traits.features), np.float32), 0)) == len(TRAITS)
    for one, groups, classes in (
        (model.kinds, table_features.GROUPS, len(KINDS)),
        (model.rows, row_features.GROUPS, len(SCORED_ROLES)),
        (model.titles, title_features.GROUPS, 2),
        (model.blocks, block_features.GROUPS, len(block_features.CLASSES)),
        (model.totals, total_features.GROUPS, 2),
        (model.outlines, 0, 2),
    ):
        if one:
            outputs = one.probabilities(np.zeros((1, len(one.features)), np.float32), [[["a"]] * groups])
            fits = fits and outputs.shape == (1, classes)
    if not fits:
        raise ModelError("its networks have other outputs than this release expects")
