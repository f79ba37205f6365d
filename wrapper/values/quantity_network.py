"""Which rows or columns hold another quantity than the one that is stated for their table.

Under `Key figures (€ million)`, the row `Stores` counts shops if it follows `Revenue` and `Net debt` with small whole
numbers, and is what they sold if it adds up with `Online`. No list of words can tell, so a small network weighs what a
label reads like, what the others read like, and how the numbers look.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wrapper.bundled import QUANTITY_MODEL
from wrapper.model.readings import Measure, Reading
from wrapper.model.text import BRACKETS, normalised
from wrapper.perceptrons.classifier import Classifier, Scaling
from wrapper.perceptrons.network import Array, Network, softmax
from wrapper.perceptrons.ngrams import NgramModel
from wrapper.values.dates import YEAR_INSIDE
from wrapper.values.rounding import decimals_of, size_of

QUANTITIES = (
    *("money", "price", "count", "things", "percent", "ratio"),
    *("time", "length", "mass", "area", "volume", "physical", "name"),
)
"""What a label can name. `things` may be counted or not, as `Stores`, and a `name` is no quantity, as `Europe`."""
_MONEY, _PRICE, _THINGS, _NAME = map(QUANTITIES.index, ("money", "price", "things", "name"))

Numbers = NDArray[np.float64]


class Line(NamedTuple):
    """A row or a column."""

    path: Sequence[str]
    """The levels of its label."""
    numbers: Sequence[Reading]
    is_total: bool


class Lines(NamedTuple):
    """The rows of a table, or its columns, and the measure that is stated for them."""

    lines: Sequence[Line]
    across: Sequence[Line]
    """Those of the other direction."""
    stated: Measure
    is_money: bool


def score(lines: Lines, money_threshold: float) -> list[tuple[float, bool]]:
    """Return for each line the probability that it holds another quantity, and whether that would be a price."""
    scaling, network, ngrams = _model()
    values = features(lines, ngrams)
    scores = softmax(network.scores(scaling(values)))[:, 1]
    have_cents = np.array([max(map(decimals_of, line.numbers)) == 2 for line in lines.lines])
    are_prices = values[:, _PRICE] + have_cents * (values[:, _MONEY] + values[:, _NAME]) > 0.5
    # Sums differ so much in size that their look proves nothing against a plain label.
    may_be_quotients = have_cents | ["/" in line.path[-1] for line in lines.lines]
    scores[(values[:, _MONEY] > money_threshold) & lines.is_money & ~may_be_quotients] = 0
    return list(zip(scores.tolist(), are_prices.tolist(), strict=True))


@lru_cache(maxsize=1 << 10)
def label_score(label: str, quantity: str) -> float:
    """Return the probability that a label names one of the `QUANTITIES`."""
    return float(_read_labels([[label]], _model()[2])[0, QUANTITIES.index(quantity)])


def features(table: Lines, ngrams: NgramModel) -> Array:
    """Return a row for each line, which starts with the probabilities of the `QUANTITIES` for its label."""
    lines, count, (unit, scale) = table.lines, len(table.lines), table.stated
    read = _read_labels([*(line.path for line in (*lines, *table.across)), [unit]], ngrams)
    own, across = read[:count], read[count:-1].mean(axis=0)
    others = (own.sum(axis=0) - own) / (count - 1)
    known = "money" if table.is_money else "percent" if unit == "%" else "" if unit else "count"
    stated = np.eye(len(QUANTITIES))[QUANTITIES.index(known)] if known else read[-1]
    # A label names the stated quantity, or none, or another.
    fit, is_plain = own @ stated, own[:, _NAME] + own[:, _THINGS]
    is_other = 1 - np.minimum(1, fit + is_plain)
    of_labels = [own, others, own.max(axis=1), fit, is_other, others @ stated, (own * others).sum(axis=1)]
    of_labels += [[_is_dated(line) for line in lines], ["/" in line.path[-1] for line in lines]]
    of_labels += [[not any(map(str.isalpha, line.path[-1])) for line in lines]]

    sizes = np.array([[float(size_of(one)) for one in line.numbers] for line in lines]).clip(-1e15, 1e15)
    decimals = np.array([[decimals_of(one) for one in line.numbers] for line in lines]).clip(0, 9)
    looks, summed = _looks(sizes, decimals, lines), _summed(sizes, decimals)
    # The other lines that may well have the stated measure show what its numbers look like.
    weights = (1 - np.eye(count)) * (fit + own[:, _NAME] + 0.05)
    usual = weights @ looks / weights.sum(axis=1, keepdims=True)
    of_numbers = [looks, looks - usual, np.abs(looks - usual), summed, ~sizes.any(axis=1)]

    place, totals = np.arange(count), np.array([line.is_total for line in lines])
    of_order = [place == 0, place == count - 1, place / count, totals, totals[::-1].cumsum()[::-1] > 0]
    of_order += [near for one in (fit, is_other, is_plain) for near in (np.r_[0, one[:-1]], np.r_[one[1:], 0])]
    of_order += [np.r_[0, np.maximum.accumulate(one)[:-1]] for one in (fit, is_other)]

    dated = np.mean([_is_dated(line) for line in table.across])
    of_table = np.r_[stated, scale > 1, across[_NAME], across @ stated, dated, summed.mean(), np.log(count)]
    return np.column_stack([*of_labels, *of_numbers, *of_order, np.tile(of_table, (count, 1))]).astype(np.float32)


def _is_dated(line: Line) -> bool:
    return any(map(YEAR_INSIDE.search, line.path))


def _read_labels(paths: Sequence[Sequence[str]], ngrams: NgramModel) -> Array:
    """Read of each path the innermost level that is more than a name, as `Revenue` is above `2031`."""
    read = ngrams.probabilities([BRACKETS.sub("", normalised(text)).strip(" :") for path in paths for text in path])
    ends = accumulate(map(len, paths))
    levels = (range(end - 1, end - len(path) - 1, -1) for path, end in zip(paths, ends, strict=True))
    return read[[next((at for at in own if read[at, _NAME] < 0.5), own[0]) for own in levels]]


def _looks(sizes: Numbers, decimals: Numbers, lines: Sequence[Line]) -> Numbers:
    """Return for each line how large, how varied and how fine its numbers are."""
    digits = np.log10(np.abs(sizes).clip(1e-3, 1e12))
    is_given = (sizes != 0) | ~sizes.any(axis=1, keepdims=True)
    low, high = digits.min(axis=1, where=is_given, initial=12), digits.max(axis=1, where=is_given, initial=-3)
    finest = decimals.max(axis=1)
    are_years = (finest == 0) & (low > np.log10(1800)) & (high < np.log10(2100))
    has_unit = [any(one.unit for one in line.numbers) for line in lines]
    sized = (digits.mean(axis=1, where=is_given), high - low, high <= 1, high <= 2, high >= 3)
    return np.column_stack([*sized, finest > 0, finest > 1, are_years, (sizes < 0).any(axis=1), has_unit])


def _summed(sizes: Numbers, decimals: Numbers) -> Numbers:
    """Tell for each line whether it is in a run whose first or last line sums the others."""
    steps = 0.1**decimals
    tolerances = steps * np.where(np.abs(sizes) < 100 * steps, 0.01, 1.01)  # large numbers are rounded
    running = np.vstack([np.zeros(sizes.shape[1]), sizes.cumsum(axis=0)])
    first, last = np.triu_indices(len(sizes), 2)
    summed = np.zeros(len(sizes))
    for whole in (first, last):
        is_given = sizes[whole] != 0
        fits = is_given & (np.abs(running[last + 1] - running[first] - 2 * sizes[whole]) <= tolerances[whole])
        holds = 2 * fits.sum(axis=1) > is_given.sum(axis=1)
        for start, end in zip(first[holds].tolist(), last[holds].tolist(), strict=True):
            summed[start : end + 1] = 1
    return summed


@cache
def _model() -> tuple[Scaling, Network, NgramModel]:
    with np.load(QUANTITY_MODEL, allow_pickle=False) as file:
        _, scaling, network, ngrams = Classifier.of_arrays(file)
    assert ngrams is not None
    return scaling, network, ngrams
