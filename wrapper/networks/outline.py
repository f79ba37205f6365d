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


class _Tree(NamedTuple):
    score: float
    heads: tuple[Head, ...]
    ancestors: tuple[tuple[Head, ...], ...] = ()
    """Of each row that has been placed."""


def best_ancestors(
    body: Body, start: int, heads: Sequence[Head], evidence: Evidence, scorer: Scorer
) -> dict[RowFacts, list[RowFacts]]:
    """Place the rows from `start` on, until the rows that follow leave one outline. Return what each stands under."""
    trees = [_Tree(0.0, tuple(heads))]
    for at in range(start, min(start + _HORIZON, len(body.items))):
        row, grown = body.items[at].row, dict[tuple[Head, ...], _Tree]()
        for tree in trees:
            for depth, score in _places(body, at, tree.heads, scorer):
                after = tuple(with_member(evidence, tree.heads[:depth], row, body.items[0].row))
                if after not in grown or grown[after].score < tree.score + score:
                    grown[after] = _Tree(tree.score + score, after, (*tree.ancestors, tree.heads[:depth]))
        ranked = sorted(grown.values(), key=lambda tree: -tree.score)[:_WIDTH]
        trees = [tree for tree in ranked if tree.score > ranked[0].score + _LEAST_SHARE]
        if len(trees) == 1:
            break
    return {body.items[at].row: [head.row for head in own] for at, own in enumerate(trees[0].ancestors, start)}


def open_choices(body: Body, at: int, heads: Sequence[Head]) -> list[int]:
    """Return the depths between which the network has to choose."""
    depths = body.choices(at, heads)
    if body.goes_on(at):
        previous = body.items[at - 1].row
        return [max(depth for depth in depths if depth == depths[0] or heads[depth - 1].row is not previous)]
    return depths if len(depths) <= _DEEPEST else [*depths[: _DEEPEST // 2], *depths[-_DEEPEST // 2 :]]


def _places(body: Body, at: int, heads: Sequence[Head], scorer: Scorer) -> list[tuple[int, float]]:
    """Return each depth that a row can have, with the logarithm of its probability."""
    if len(depths := open_choices(body, at, heads)) == 1:
        return [(depths[0], 0.0)]
    odds = scorer([body.measure(at, heads, depth) for depth in depths])
    whole = max(odds) + math.log(sum([math.exp(one - max(odds)) for one in odds]))
    return [(depth, one - whole) for depth, one in zip(depths, odds, strict=True)]
