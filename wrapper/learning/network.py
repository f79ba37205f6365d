"""A perceptron with one hidden layer, and its training by resilient backpropagation."""

from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np

from wrapper.learning.features import Array

# The step sizes of Rprop, as Riedmiller and Braun give them, but for smaller first and largest steps.
_FIRST_STEP, _GROWTH, _SHRINKAGE, _LEAST_STEP, _MOST_STEP = 0.01, 1.2, 0.5, 1e-6, 0.5


class Network(NamedTuple):
    hidden_weights: Array
    hidden_biases: Array
    output_weights: Array
    output_biases: Array

    def hidden(self, inputs: Array) -> Array:
        return cast(Array, np.tanh(inputs @ self.hidden_weights + self.hidden_biases))

    def scores(self, inputs: Array) -> Array:
        return self.hidden(inputs) @ self.output_weights + self.output_biases


@dataclass(frozen=True)
class Recipe:
    features: tuple[str, ...]
    hidden: int
    epochs: int
    decay: float
    members: int = 1
    """How many networks are trained and then averaged."""
    input_share: float = 1.0
    """The share of the inputs that each of them sees."""


def softmax(scores: Array) -> Array:
    return cast(Array, np.exp(scores - np.logaddexp.reduce(scores, axis=-1, keepdims=True)))


def sigmoid(scores: Array) -> Array:
    return cast(Array, 0.5 + 0.5 * np.tanh(scores / 2))


def average(members: list[Network]) -> Network:
    """One wider network whose scores are the mean of the members'."""
    return Network(
        np.hstack([member.hidden_weights for member in members]),
        np.hstack([member.hidden_biases for member in members]),
        np.vstack([member.output_weights for member in members]) / np.float32(len(members)),
        np.vstack([member.output_biases for member in members]).mean(axis=0),
    )


def fit(
    inputs: Array, targets: Array, weights: Array, recipe: Recipe, random: np.random.Generator, *, exclusive: bool
) -> Network:
    """Minimise the weighted cross-entropy, with one softmax if the classes are exclusive and a sigmoid each if not."""
    seen = random.random(inputs.shape[1]) < recipe.input_share
    centre = inputs[:, seen].mean(axis=0)
    centred = inputs[:, seen] - centre  # Rprop moves each weight alone, which is slow on inputs of one sign
    shapes = [(centred.shape[1], recipe.hidden), (recipe.hidden,), (recipe.hidden, targets.shape[1]), targets.shape[1:]]
    network = Network(*(random.normal(0, 0.1, shape).astype(np.float32) for shape in shapes))
    steps = [np.full_like(part, _FIRST_STEP) for part in network]
    previous = [np.zeros_like(part) for part in network]
    weights = weights / weights.mean(axis=1).sum()
    for _ in range(recipe.epochs):
        hidden = network.hidden(centred)
        scores = hidden @ network.output_weights + network.output_biases
        errors = ((softmax(scores) if exclusive else sigmoid(scores)) - targets) * weights
        hidden_errors = (errors @ network.output_weights.T) * (1 - hidden * hidden)
        gradients = (
            centred.T @ hidden_errors + recipe.decay * network.hidden_weights,
            hidden_errors.sum(axis=0),
            hidden.T @ errors + recipe.decay * network.output_weights,
            errors.sum(axis=0),
        )
        for part, gradient, step, last in zip(network, gradients, steps, previous, strict=True):
            _rprop_step(part, gradient, step, last)
    hidden_weights = np.zeros((inputs.shape[1], recipe.hidden), dtype=np.float32)
    hidden_weights[seen] = network.hidden_weights
    hidden_biases = network.hidden_biases - centre @ network.hidden_weights
    return network._replace(hidden_weights=hidden_weights, hidden_biases=hidden_biases)


def _rprop_step(part: Array, gradient: Array, step: Array, last: Array) -> None:
    """iRprop-: a step grows while its gradient keeps its sign; after a change it shrinks and waits one epoch."""
    agreement = np.sign(gradient) * last
    step *= np.where(agreement > 0, _GROWTH, np.where(agreement < 0, _SHRINKAGE, 1)).astype(np.float32)
    np.clip(step, _LEAST_STEP, _MOST_STEP, out=step)
    last[...] = np.where(agreement < 0, 0, np.sign(gradient))
    part -= last * step
