"""Resilient backpropagation on all examples at once, as in Lautert's thesis."""

import numpy as np

from wrapper.learning.network import Array, Network, Recipe, sigmoid, softmax

# The step sizes of Rprop, as Riedmiller and Braun give them, but for smaller first and largest steps.
_FIRST_STEP, _GROWTH, _SHRINKAGE, _LEAST_STEP, _MOST_STEP = 0.01, 1.2, 0.5, 1e-6, 0.5


def rprop(inputs: Array, targets: Array, weights: Array, recipe: Recipe, random: np.random.Generator) -> Network:
    """Minimise the weighted cross-entropy of a network of tanh units."""
    centre = inputs.mean(axis=0)
    centred = inputs - centre  # Rprop moves each weight alone, which is slow on inputs of one sign
    shapes = [(centred.shape[1], recipe.hidden), (recipe.hidden,), (recipe.hidden, targets.shape[1]), targets.shape[1:]]
    parts = [random.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
    network = Network(parts[0], parts[1], parts[2], parts[3])
    steps = [np.full_like(part, _FIRST_STEP) for part in parts]
    previous = [np.zeros_like(part) for part in parts]
    weights = weights / weights.mean(axis=1).sum()
    for _ in range(recipe.epochs):
        hidden = network.hidden(centred)
        scores = hidden @ network.output_weights + network.output_biases
        errors = ((softmax(scores) if recipe.exclusive else sigmoid(scores)) - targets) * weights
        hidden_errors = (errors @ network.output_weights.T) * (1 - hidden * hidden)
        gradients = (
            centred.T @ hidden_errors + recipe.decay * network.hidden_weights,
            hidden_errors.sum(axis=0),
            hidden.T @ errors + recipe.decay * network.output_weights,
            errors.sum(axis=0),
        )
        for part, gradient, step, last in zip(parts, gradients, steps, previous, strict=True):
            _rprop_step(part, gradient, step, last)
    return network._replace(hidden_biases=network.hidden_biases - centre @ network.hidden_weights)


def _rprop_step(part: Array, gradient: Array, step: Array, last: Array) -> None:
    """iRprop-: a step grows while its gradient keeps its sign; after a change it shrinks and waits one epoch."""
    agreement = np.sign(gradient) * last
    step *= np.where(agreement > 0, _GROWTH, np.where(agreement < 0, _SHRINKAGE, 1)).astype(np.float32)
    np.clip(step, _LEAST_STEP, _MOST_STEP, out=step)
    last[...] = np.where(agreement < 0, 0, np.sign(gradient))
    part -= last * step
