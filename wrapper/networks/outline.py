"""Search for the outline that explains a table best: the one whose rows' places are together the likeliest."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from wrapper.facts import Evidence, RowFacts
from wrapper.facts.branch import Head, with_member
from wrapper.networks.outline_features import Body

Scorer = Callable[[Sequence[Sequence[float]]], list[float]]
"""From the features of some places to the logarithm of the odds of each."""

_WIDTH, _HORIZON, _DEEPEST = 4, 40, 12
_LEAST_SHARE = math.log(0.03)
"""An outline that is less likely than this beside the best one is given up."""


class Place(NamedTuple):
    """Where a row stands, and where it might."""

    ancestors: list[RowFacts]
    score: float = 1.0
    """The probability, given the places of the rows above."""
    other: int = 0
    """The number of the head that is next likeliest, or 0 for none."""


class _Tree(NamedTuple):
    score: float
    heads: tuple[Head, ...]
    places: tuple[Place, ...] = ()


def best_places(
    body: Body, start: int, heads: Sequence[Head], evidence: Evidence, scorer: Scorer
) -> dict[RowFacts, Place]:
    """Place the rows from `start` on, until the rows that follow leave one outline."""
    trees = [_Tree(0.0, tuple(heads))]
    for at in range(start, min(start + _HORIZON, len(body.items))):
        row, grown = body.items[at].row, dict[tuple[Head, ...], _Tree]()
        for tree in trees:
            scores, rows = _scores(body, at, tree.heads, scorer), [head.row for head in tree.heads]
            for depth, score in scores.items():
                after = tuple(with_member(evidence, tree.heads[:depth], row, body.items[0].row))
                if after not in grown or grown[after].score < tree.score + score:
                    other = max(scores.keys() - {depth}, key=scores.__getitem__, default=0)
                    place = Place(rows[:depth], math.exp(score), rows[other - 1].number if other else 0)
                    grown[after] = _Tree(tree.score + score, after, (*tree.places, place))
        ranked = sorted(grown.values(), key=lambda tree: -tree.score)[:_WIDTH]
        trees = [tree for tree in ranked if tree.score > ranked[0].score + _LEAST_SHARE]
        if len(trees) == 1:
            break
    return {body.items[at].row: place for at, place in enumerate(trees[0].places, start)}


def open_choices(body: Body, at: int, heads: Sequence[Head]) -> list[int]:
    """Return the depths between which the network has to choose."""
    depths = body.choices(at, heads)
    if body.goes_on(at):
        previous = body.items[at - 1].row
        return [max(depth for depth in depths if depth == depths[0] or heads[depth - 1].row is not previous)]
    return depths if len(depths) <= _DEEPEST else [*depths[: _DEEPEST // 2], *depths[-_DEEPEST // 2 :]]


def _scores(body: Body, at: int, heads: Sequence[Head], scorer: Scorer) -> dict[int, float]:
    """Return each depth that a row can have, with the logarithm of its probability."""
    if len(depths := open_choices(body, at, heads)) == 1:
        return {depths[0]: 0.0}
    odds = scorer([body.measure(at, heads, depth) for depth in depths])
    whole = max(odds) + math.log(sum([math.exp(one - max(odds)) for one in odds]))
    return {depth: one - whole for depth, one in zip(depths, odds, strict=True)}
