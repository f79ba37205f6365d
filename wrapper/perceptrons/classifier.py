"""A trained network, with the features that it reads and their scaling."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self, cast

import numpy as np

from wrapper.errors import ModelError
from wrapper.perceptrons.network import Array, Network, softmax
from wrapper.perceptrons.ngrams import NgramModel

Texts = Sequence[Sequence[str]]
"""The texts of one table, row or title, in groups. A network sees what each group reads like on average."""

_LAYERS = Network._fields[:4]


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


class Classifier(NamedTuple):
    features: tuple[str, ...]
    scaling: Scaling
    network: Network
    ngrams: NgramModel | None = None

    def inputs(self, values: Array, texts: Sequence[Texts]) -> Array:
        """A row for each subject."""
        scaled = self.scaling(values)
        return scaled if self.ngrams is None else np.concatenate([scaled, read_texts(self.ngrams, texts)], axis=1)

    def probabilities(self, values: Array, texts: Sequence[Texts]) -> Array:
        return softmax(self.network.scores(self.inputs(values, texts)))

    def arrays(self) -> dict[str, Any]:
        weights = {part: getattr(self.network, part) for part in _LAYERS}
        if self.ngrams is not None:
            weights |= {"ngram_weights": self.ngrams.weights, "ngram_biases": self.ngrams.biases}
        halved = {part: array.astype(np.float16) for part, array in weights.items()}
        return {"features": self.features, **self.scaling._asdict(), **halved, "rectified": self.network.rectified}

    @classmethod
    def of_arrays(cls, arrays: Mapping[str, Any]) -> Self:
        numbers = {
            part: array.astype(np.float32)
            for part, array in arrays.items()
            if part not in ("features", "logarithmic", "rectified")
        }
        if not all(np.isfinite(array).all() for array in numbers.values()) or not numbers["span"].all():
            raise ModelError("some of its weights are not numbers")
        network = Network(*(numbers[part] for part in _LAYERS))._replace(rectified=bool(arrays.get("rectified")))
        return cls(
            tuple(arrays["features"].tolist()),
            Scaling(numbers["low"], numbers["span"], bool(arrays["logarithmic"])),
            network,
            NgramModel(numbers["ngram_weights"], numbers["ngram_biases"]) if "ngram_weights" in numbers else None,
        )


def read_texts(ngrams: NgramModel, texts: Sequence[Texts]) -> Array:
    return ngrams.means([group for groups in texts for group in groups]).reshape(len(texts), -1)
