"""The two trained networks with the scaling of their inputs, and the file that holds them."""

import io
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self, cast

import numpy as np

from wrapper.bundled import MODEL
from wrapper.errors import ModelError
from wrapper.table import DATA_KINDS, KINDS, TRAITS
from wrapper.taxonomy.features import Array, feature_reader
from wrapper.taxonomy.network import Network, sigmoid, softmax

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Scaling:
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


def with_kinds(inputs: Array, kinds: int | Sequence[int]) -> Array:
    """The second network's inputs: the first's, and one for each kind of data table."""
    return np.concatenate([inputs, np.eye(len(DATA_KINDS), dtype=np.float32)[np.asarray(kinds)]], axis=-1)


class Model:
    def __init__(self, features: Sequence[str], scaling: Scaling, kinds: Network, traits: Network) -> None:
        self.features = list(features)
        self.read_features = feature_reader(self.features)
        self.scaling = scaling
        self.kinds = kinds
        self.traits = traits

    def kind_probabilities(self, inputs: Array) -> Array:
        return softmax(self.kinds.scores(inputs))

    def trait_probabilities(self, inputs: Array, kinds: int | Sequence[int]) -> Array:
        return sigmoid(self.traits.scores(with_kinds(inputs, kinds)))

    def to_bytes(self) -> bytes:
        networks = {"kinds": self.kinds, "traits": self.traits}
        arrays = {f"{name}_{part}": array for name, net in networks.items() for part, array in net._asdict().items()}
        content = io.BytesIO()
        np.savez_compressed(
            content,
            version=FORMAT_VERSION,
            features=self.features,
            low=self.scaling.low,
            span=self.scaling.span,
            logarithmic=self.scaling.logarithmic,
            **{name: array.astype(np.float16) for name, array in arrays.items()},
        )
        return content.getvalue()


def load_model(path: str = "") -> Model:
    """The model in a file, or the bundled one."""
    try:
        return _load(Path(path), Path(path).stat().st_mtime_ns) if path else _load(MODEL, 0)
    except OSError as error:
        raise ModelError(f"cannot read the model {path or MODEL}: {error.strerror}") from error
    except ModelError as error:
        raise ModelError(f"the model {path} does not fit: {error}") from error
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise ModelError(f"{path} is not a model file, or is damaged; `wrapper train` writes one") from error


@lru_cache(maxsize=4)
def _load(path: Path, modified: int) -> Model:
    """`modified` is here so that the cache forgets a file that has changed."""
    with path.open("rb") as stream, np.load(stream, allow_pickle=False) as file:
        if int(file["version"]) != FORMAT_VERSION:
            raise ModelError(f"its format is version {file['version']}, and this release reads {FORMAT_VERSION}")
        kinds, traits = (
            Network(*(file[f"{name}_{part}"].astype(np.float32) for part in Network._fields))
            for name in ("kinds", "traits")
        )
        model = Model(
            file["features"].tolist(), Scaling(file["low"], file["span"], bool(file["logarithmic"])), kinds, traits
        )
    blank = model.scaling(np.zeros(len(model.features), dtype=np.float32))
    if (len(model.kind_probabilities(blank)), len(model.trait_probabilities(blank, 0))) != (len(KINDS), len(TRAITS)):
        raise ModelError("its networks have other outputs than the five kinds and the five traits")
    return model
