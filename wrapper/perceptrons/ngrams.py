"""What a text reads like, in any language: a linear model on its hashed runs of one to four characters."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wrapper.perceptrons.network import Array, softmax

_LENGTH, _HEAD = 20, 14  # of a longer text the start and the end are read
_MULTIPLIERS = (
    (0x9E3779,),
    (0x85EBCB, 0xC2B2AF),
    (0x27D4EB, 0x165667, 0xD3A265),
    (0xFD7047, 0xB55A4F, 0x7FEB35, 0x846CA7),
)
_BATCH, _RATE = 512, 1.0
_SCALES = np.array([[(4 * length + 4) ** -0.5] for length in range(_LENGTH + 1)], np.float32)
_ZERO = np.uint32(ord("0"))


def _hashing() -> NDArray[np.float64]:
    """A row for each run of characters, so that one product hashes them all. Its sums are exact in doubles."""
    runs = [np.pad(own, (start, _LENGTH))[:_LENGTH] for own in _MULTIPLIERS for start in range(_LENGTH + 1 - len(own))]
    return np.array(runs, dtype=np.float64)


_HASHING = _hashing()


class Lesson(NamedTuple):
    text: str
    sort: int
    weight: float = 1.0


class NgramModel(NamedTuple):
    weights: Array
    """For each of a power of two of buckets, a weight for each sort of text."""
    biases: Array

    def probabilities(self, texts: Sequence[str]) -> Array:
        buckets, scales = _hashed(texts, len(self.weights))
        odds = np.exp(np.add.reduce(self.weights.take(buckets, axis=0)) * scales + self.biases)
        probabilities: Array = odds / np.add.reduce(odds, axis=1, keepdims=True)
        return probabilities

    def means(self, groups: Sequence[Sequence[str]]) -> Array:
        """For each group of texts, its mean probabilities, or zeros if it is empty."""
        texts: list[str] = []
        starts, shares = [], []
        for group in groups:
            starts.append(len(texts))
            shares.append([1 / len(group) if group else 0])
            texts += group or [""]
        means: Array = np.add.reduceat(self.probabilities(texts), starts) * np.array(shares, np.float32)
        return means

    @classmethod
    def fit(
        cls, lessons: Sequence[Lesson], sorts: int, size: int, random: np.random.Generator, epochs: int = 3
    ) -> Self:
        """By Adagrad, which lets a rare run of characters learn as quickly as a common one."""
        truth = np.array([lesson.sort for lesson in lessons], dtype=int)
        counts = np.array([lesson.weight for lesson in lessons], dtype=np.float32)
        buckets, scales = _hashed([lesson.text for lesson in lessons], size)
        weights, squares = np.zeros((size, sorts), np.float32), np.full((size, 1), 0.02, np.float32)
        biases = np.log1p(np.bincount(truth, counts, sorts)).astype(np.float32)
        for _ in range(epochs):
            for batch in np.array_split(random.permutation(len(truth)), 1 + len(truth) // _BATCH):
                own = buckets[:, batch]
                errors = softmax(weights.take(own, axis=0).sum(axis=0) * scales[batch] + biases)
                errors[np.arange(len(batch)), truth[batch]] -= 1
                errors *= scales[batch] * counts[batch, None]
                columns = [np.bincount(own.ravel(), np.tile(error, len(own)), size) for error in errors.T]
                gradient = np.stack(columns, axis=1, dtype=np.float32)
                gradient[0] = 0
                squares += (gradient * gradient).sum(axis=1, keepdims=True)
                weights -= _RATE * gradient / np.sqrt(squares)
        return cls(weights, biases)


@lru_cache(maxsize=256)
def in_own_alphabet(names: str) -> str:
    """Class names in private characters, so that the class `price` and the word teach nothing of each other."""
    return "".join([chr(0xE000 + ord(letter) % 0x100) for letter in names.strip()[:100].lower()]) + "\ue000"


def _hashed(texts: Sequence[str], size: int) -> tuple[NDArray[np.intp], Array]:
    """The bucket of each run, a column for each text, and a scale for each. Runs past a text's end go to bucket 0."""
    cut = [
        "\2" + (text if len(text) < _LENGTH - 1 else text[:_HEAD] + text[_HEAD + 2 - _LENGTH :]).lower()
        for text in texts
    ]
    codes = np.array(cut, f"U{_LENGTH}").view(np.uint32).reshape(-1, _LENGTH)
    codes[codes - _ZERO < 10] = _ZERO  # all digits read alike
    scales = _SCALES.take(list(map(len, cut)), axis=0, mode="clip")
    return np.dot(_HASHING, codes.T.astype(np.float64)).astype(np.intp) & (size - 1), scales
