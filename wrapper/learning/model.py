"""The two trained networks, each with its features and their scaling, and the file that holds them."""

import io
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self, cast

import numpy as np

from wrapper.bundled import MODEL
from wrapper.errors import ModelError
from wrapper.facts import TableFacts
from wrapper.learning.features import Array, Sampled, feature_reader
from wrapper.learning.network import Network, sigmoid, softmax
from wrapper.model.taxonomy import DATA_KINDS, KINDS, TRAITS

FORMAT_VERSION = 1

_ONE_HOT = np.eye(len(DATA_KINDS), dtype=np.float32)


class Scaling(NamedTuple):
    """Min-max scaling, of the logarithm if asked, since counts and lengths have long tails."""

    low: Array
    span: Array
    logarithmic: bool

    @classmethod
    def of(cls, features: Array, *, logarithmic: bool) -> Self:
        values = np.log1p(features) if logarithmic else features
        span = np.ptp(values, axis=0)
        return cls(values.min(axis=0), np.where(span > 0, span, 1), logarithmic)

    def __call__(self, features: Array) -> Array:
        values = np.log1p(features) if self.logarithmic else features
        return cast(Array, np.minimum((values - self.low) / self.span, 1))


class Classifier:
    def __init__(self, features: Sequence[str], scaling: Scaling, network: Network) -> None:
        self.features = list(features)
        self.read = feature_reader(self.features)
        self.scaling = scaling
        self.network = network


def with_kinds(inputs: Array, kinds: int | Sequence[int]) -> Array:
    """The second network's inputs: its features, and one for each kind of data table."""
    return np.concatenate([inputs, _ONE_HOT.take(kinds, axis=0)], axis=-1)


@dataclass(frozen=True)
class Model:
    kinds: Classifier
    traits: Classifier

    @property
    def features(self) -> list[str]:
        return list(dict.fromkeys(self.kinds.features + self.traits.features))

    def kinds_of(self, table: TableFacts) -> dict[str, float]:
        return dict(zip(KINDS, self.kind_probabilities(self.kinds.read(table)).tolist(), strict=True))

    def traits_of(self, table: TableFacts | Sampled, kind: str) -> dict[str, float]:
        outputs = self.trait_probabilities(self.traits.read(table), KINDS.index(kind))
        return dict(zip(TRAITS, outputs.tolist(), strict=True))

    def kind_probabilities(self, features: Array) -> Array:
        return softmax(self.kinds.network.scores(self.kinds.scaling(features)))

    def trait_probabilities(self, features: Array, kinds: int | Sequence[int]) -> Array:
        return sigmoid(self.traits.network.scores(with_kinds(self.traits.scaling(features), kinds)))

    def to_bytes(self) -> bytes:
        arrays: dict[str, Any] = {"version": FORMAT_VERSION}
        for name, classifier in (("kinds", self.kinds), ("traits", self.traits)):
            weights = {part: array.astype(np.float16) for part, array in classifier.network._asdict().items()}
            parts = {"features": classifier.features, **classifier.scaling._asdict(), **weights}
            arrays |= {f"{name}_{part}": array for part, array in parts.items()}
        np.savez_compressed(content := io.BytesIO(), **arrays)
        return content.getvalue()


def load_model(path: str = "") -> Model:
    """The model in a file, or the bundled one."""
    try:
        return _load(Path(path), Path(path).stat().st_mtime_ns) if path else _load(MODEL, 0)
    except OSError as error:
        raise ModelError(f"cannot read the model {path or MODEL}: {error.strerror}") from error
    except ModelError as error:
        raise ModelError(f"the model {path or MODEL} does not fit: {error}") from error
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise ModelError(f"{path or MODEL} is not a model file, or is damaged; `wrapper train` writes one") from error


@lru_cache(maxsize=4)
def _load(path: Path, modified: int) -> Model:
    """`modified` is here so that the cache forgets a file that has changed."""
    with path.open("rb") as stream, np.load(stream, allow_pickle=False) as file:
        if int(file["version"]) != FORMAT_VERSION:
            raise ModelError(f"its format is version {file['version']}, and this release reads {FORMAT_VERSION}")
        model = Model(_classifier(file, "kinds"), _classifier(file, "traits"))
    kinds = model.kind_probabilities(np.zeros(len(model.kinds.features), dtype=np.float32))
    traits = model.trait_probabilities(np.zeros(len(model.traits.features), dtype=np.float32), 0)
    if (len(kinds), len(traits)) != (len(KINDS), len(TRAITS)):
        raise ModelError("its networks have other outputs than the five kinds and the five traits")
    return model


def _classifier(file: Mapping[str, Any], name: str) -> Classifier:
    scaling = Scaling(file[f"{name}_low"], file[f"{name}_span"], bool(file[f"{name}_logarithmic"]))
    network = Network(*(file[f"{name}_{part}"].astype(np.float32) for part in Network._fields))
    if not all(np.isfinite(array).all() for array in (*scaling, *network)) or not scaling.span.all():
        raise ModelError("some of its weights are not numbers")
    return Classifier(file[f"{name}_features"].tolist(), scaling, network)
