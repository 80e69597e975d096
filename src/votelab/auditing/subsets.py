"""Smaller ensembles: members taken at random, and members chosen greedily."""

from dataclasses import dataclass, replace

import numpy as np

from .._tables import Array
from .._tables.counting import count_votes
from .._tables.votes import Votes
from ..selection import greedy_order
from .comparison import Comparison, compare

MOST_KEPT = 25
_MOST_EXAMPLES_CHOSEN_ON = 10_000
_SIZES_TRIED = 11
_ORDERS_TRIED = 120
_VOTES_FOR_A_STEADY_MEAN = 2_000_000


@dataclass(frozen=True)
class Pruning:
    """A subset of the members, chosen on some examples and scored on the rest.

    Attributes
    ----------
    members : tuple of int
        Their column positions, in the order chosen. They keep their weights.
    comparison : Comparison
        Their vote against the whole ensemble's, on the examples held out.
    """

    members: tuple[int, ...]
    comparison: Comparison


def prune(truth: Array, table: Votes, generator: np.random.Generator) -> Pruning:
    """Choose fewer members, and how many, on up to half of the examples."""
    cut = min(len(truth) // 2, _MOST_EXAMPLES_CHOSEN_ON)
    seen, unseen = np.split(generator.permutation(len(truth)), [cut])
    voters = _voters(table)
    most = max(1, min(len(voters) - 1, MOST_KEPT))
    order = voters[greedy_order(truth[seen], _part(table, seen, voters), most)]
    totals = [
        _credit(truth, table, seen, order[:size]).sum() for size in range(1, most + 1)
    ]
    # Rounded, so that the smallest of equally good sizes wins on every processor.
    kept = order[: np.round(totals, 6).argmax() + 1]
    credits = (_credit(truth, table, unseen, members) for members in (kept, voters))
    return Pruning(tuple(kept.tolist()), compare(*credits))


def error_by_size(
    truth: Array, table: Votes, generator: np.random.Generator
) -> dict[int, float]:
    """Estimate the mean error of a vote of 1, 2, 3, … members picked at random.

    A small table is gone through many times. In a large one, each order of the members
    gets its own share of the examples.
    """
    voters = _voters(table)
    size = len(voters)
    # Rotating a shuffled order gives every member every place equally often.
    shuffles = [generator.permutation(voters) for _ in range(-(-_ORDERS_TRIED // size))]
    turns = np.linspace(0, size, min(size, _ORDERS_TRIED), endpoint=False).astype(int)
    orders = [np.roll(shuffle, turn) for shuffle in shuffles for turn in turns]
    passes = min(len(orders), -(-_VOTES_FOR_A_STEADY_MEAN // table.codes.size))
    rows = np.tile(generator.permutation(len(truth)), passes)

    sizes = _sizes_up_to(size)
    totals = np.zeros(len(sizes))
    for order, share in zip(orders, np.array_split(rows, len(orders)), strict=True):
        totals += [_credit(truth, table, share, order[:k]).sum() for k in sizes]
    return dict(zip(sizes, (1 - totals / len(rows)).tolist(), strict=True))


def _sizes_up_to(size: int) -> list[int]:
    if size <= _SIZES_TRIED:
        return list(range(1, size + 1))
    odd = np.geomspace(1, size, _SIZES_TRIED)[:-1].round().astype(int) | 1
    return sorted({*odd.tolist(), size})


def _voters(table: Votes) -> Array:
    """Return the positions of the members whose votes count for something."""
    if table.weights is None:
        return np.arange(table.codes.shape[1])
    return np.flatnonzero(table.weights.values)


def _part(table: Votes, rows: Array, members: Array) -> Votes:
    weights = table.weights
    if weights is not None:
        weights = replace(weights, values=weights.values[members])
    codes = table.codes[rows].take(members, axis=1)
    return replace(table, codes=codes, names=members.tolist(), weights=weights)


def _credit(truth: Array, table: Votes, rows: Array, members: Array) -> Array:
    return count_votes(_part(table, rows, members)).credit_for(truth[rows])
