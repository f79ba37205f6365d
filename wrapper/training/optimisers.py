"""Two ways to fit a network: Adam (https://arxiv.org/abs/1711.05101), and RPROP as in Lautert's thesis."""

import numpy as np

from wrapper.perceptrons.network import Array, Network, Recipe, sigmoid, softmax

_BATCH, _RATE, _WARM_UP, _FEWEST_STEPS = 128, 3e-3, 30, 150
_INPUTS_KEPT, _HIDDEN_KEPT = 0.8, 0.8
_LEAST_SPREAD = 0.1  # keeps a feature that is nearly always 0 from being blown up
# The step sizes of Rprop, as Riedmiller and Braun give them, but for smaller first and largest steps.
_FIRST_STEP, _GROWTH, _SHRINKAGE, _LEAST_STEP, _MOST_STEP = 0.01, 1.2, 0.5, 1e-6, 0.5


def adam(inputs: Array, targets: Array, weights: Array, recipe: Recipe, random: np.random.Generator) -> Network:
    """Minimise the cross-entropy of a rectified network. An example is drawn as often as its weight says."""
    centre, spread = inputs.mean(axis=0), inputs.std(axis=0) + np.float32(_LEAST_SPREAD)
    standard = (inputs - centre) / spread
    width, classes = inputs.shape[1], targets.shape[1]
    first = random.normal(0, max(width, 1) ** -0.5, (width, recipe.hidden)).astype(np.float32)
    first_biases, last, last_biases = (
        np.zeros(shape, np.float32) for shape in ((recipe.hidden,), (recipe.hidden, classes), (classes,))
    )
    parts = (first, first_biases, last, last_biases)
    means, squares = ([np.zeros_like(part) for part in parts] for _ in range(2))
    chances = weights.ravel().astype(np.float64)
    steps = max(_FEWEST_STEPS, int(recipe.epochs * chances.sum()) // _BATCH)
    for step, batch in enumerate(random.choice(len(inputs), (steps, _BATCH), p=chances / chances.sum()), 1):
        shown = standard[batch] * _dropout(random, width, _INPUTS_KEPT)
        sums = shown @ first + first_biases
        gates = _dropout(random, recipe.hidden, _HIDDEN_KEPT) * (sums > 0)
        hidden = sums * gates
        errors = (softmax(hidden @ last + last_biases) - targets[batch]) / _BATCH
        hidden_errors = (errors @ last.T) * gates
        gradients = shown.T @ hidden_errors, hidden_errors.sum(axis=0), hidden.T @ errors, errors.sum(axis=0)
        rate = _RATE * min(step / _WARM_UP, 1 - step / steps)
        for part, gradient, mean, square in zip(parts, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            part -= rate * (mean / (np.sqrt(square) + 1e-7) + recipe.decay * part)
    first /= spread[:, None]
    return Network(first, first_biases - centre @ first, last, last_biases, rectified=True)


def _dropout(random: np.random.Generator, width: int, kept: float) -> Array:
    return np.where(random.random((_BATCH, width), np.float32) < kept, np.float32(1 / kept), np.float32(0))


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
