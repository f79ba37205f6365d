"""A perceptron with one hidden layer, and the average of several."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]


class Network(NamedTuple):
    hidden_weights: Array
    hidden_biases: Array
    output_weights: Array
    output_biases: Array
    rectified: bool = False
    """Its hidden units are rectified linear ones, not tanh."""

    def hidden(self, inputs: Array) -> Array:
        sums = inputs @ self.hidden_weights + self.hidden_biases
        return cast(Array, np.maximum(sums, 0) if self.rectified else np.tanh(sums))

    def scores(self, inputs: Array) -> Array:
        return self.hidden(inputs) @ self.output_weights + self.output_biases


@dataclass(frozen=True)
class Recipe:
    features: tuple[str, ...]
    method: Callable[[Array, Array, Array, "Recipe", np.random.Generator], Network]
    """Takes inputs, targets and the weight of each example."""
    hidden: int
    epochs: int
    decay: float
    members: int = 1
    """How many networks are trained and then averaged."""
    input_share: float = 1.0
    """The share of the inputs that each of them sees."""
    exclusive: bool = True
    """One softmax over the classes, not a sigmoid each."""
    reads_text: bool = False


def softmax(scores: Array) -> Array:
    odds = np.exp(scores - np.maximum.reduce(scores, axis=-1, keepdims=True))
    return cast(Array, odds / np.add.reduce(odds, axis=-1, keepdims=True))


def sigmoid(scores: Array) -> Array:
    return cast(Array, 0.5 + 0.5 * np.tanh(scores / 2))


def fit(inputs: Array, targets: Array, weights: Array, recipe: Recipe, random: np.random.Generator) -> Network:
    """One wider network whose scores are the mean of the members'."""
    members = []
    for _ in range(recipe.members):
        seen = random.random(inputs.shape[1]) < recipe.input_share
        member = recipe.method(inputs[:, seen], targets, weights, recipe, random)
        hidden_weights = np.zeros((inputs.shape[1], recipe.hidden), dtype=np.float32)
        hidden_weights[seen] = member.hidden_weights
        members.append(member._replace(hidden_weights=hidden_weights))
    return Network(
        np.hstack([member.hidden_weights for member in members]),
        np.hstack([member.hidden_biases for member in members]),
        np.vstack([member.output_weights for member in members]) / np.float32(len(members)),
        np.vstack([member.output_biases for member in members]).mean(axis=0),
        members[0].rectified,
    )
