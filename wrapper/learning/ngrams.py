"""What a text reads like, in any language: a linear model on its hashed runs of one to four characters."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wrapper.learning.network import Array, softmax

_LENGTH, _LONGEST_RUN = 24, 4
_HEAD = 16  # of a longer text the start and the end are read
_MIXER = np.uint32(0x9E3779B1)
_EPOCHS, _BATCH, _RATE = 3, 512, 1.0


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
        return softmax(self.weights.take(buckets, axis=0).sum(axis=0) * scales + self.biases)

    def means(self, groups: Sequence[Sequence[str]]) -> Array:
        """For each group of texts, its mean probabilities, or zeros if it is empty."""
        sizes = np.array([len(group) for group in groups])
        # Sums up to each group's end, since reduceat mistakes empty groups.
        running = self.probabilities(["", *[text for group in groups for text in group]]).cumsum(axis=0, dtype=float)
        ends = sizes.cumsum()
        means: Array = ((running[ends] - running[ends - sizes]) / np.maximum(sizes, 1)[:, None]).astype(np.float32)
        return means

    @classmethod
    def fit(cls, lessons: Sequence[Lesson], sorts: int, size: int, random: np.random.Generator) -> Self:
        """By Adagrad, which lets a rare run of characters learn as quickly as a common one."""
        truth = np.array([lesson.sort for lesson in lessons], dtype=int)
        counts = np.array([lesson.weight for lesson in lessons], dtype=np.float32)
        buckets, scales = _hashed([lesson.text for lesson in lessons], size)
        weights, squares = np.zeros((size, sorts), np.float32), np.full((size, 1), 0.02, np.float32)
        biases = np.log1p(np.bincount(truth, counts, sorts)).astype(np.float32)
        for _ in range(_EPOCHS):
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


def _hashed(texts: Sequence[str], size: int) -> tuple[NDArray[np.uint32], Array]:
    """The bucket of each run, a column for each text, and a scale for each. Runs past a text's end go to bucket 0."""
    marked = [
        f"\2{text if len(text) < _LENGTH - 1 else text[:_HEAD] + text[_HEAD + 2 - _LENGTH :]}\3".lower()
        for text in texts
    ]
    codes = np.array(marked, dtype=f"U{_LENGTH}").view(np.uint32).reshape(len(texts), _LENGTH).T.copy()
    codes[codes - np.uint32(ord("0")) < 10] = ord("0")
    hashes = [codes * _MIXER]
    for shift in range(1, _LONGEST_RUN):
        shorter = hashes[-1][:-1]
        hashes.append((shorter + (shorter >> 7) + codes[shift:]) * _MIXER)
    is_live = np.concatenate([codes[shift:] for shift in range(_LONGEST_RUN)]) > 0
    buckets = (np.concatenate(hashes) >> (33 - size.bit_length())) * is_live
    return buckets, is_live.sum(axis=0, dtype=np.float32)[:, None] ** -0.5
