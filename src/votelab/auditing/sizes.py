"""The vote's error against the number of votes on a row."""

from dataclasses import replace

import numpy as np

from .._tables import Array
from .._tables.counting import count_votes
from .._tables.labels import MISSING
from .._tables.votes import Votes

_SIZES_TRIED = 11
_ORDERS_TRIED = 120
_VOTES_FOR_A_STEADY_MEAN = 2_000_000


def error_by_size(
    truth: Array, table: Votes, generator: np.random.Generator
) -> dict[int, float]:
    """Estimate the mean error with 1, 2, 3, … of each row's votes, picked at random.

    A row with fewer votes uses all that it has. A small table is gone through many
    times. In a large one, each order of the members gets its own share of the examples.
    """
    voters = np.flatnonzero(
        table.weights.values if table.weights else [1] * len(table.names)
    )
    size = len(voters)
    # Rotating a shuffled order gives every member every place equally often.
    shuffles = [generator.permutation(voters) for _ in range(-(-_ORDERS_TRIED // size))]
    turns = np.linspace(0, size, min(size, _ORDERS_TRIED), endpoint=False).astype(int)
    orders = [np.roll(shuffle, turn) for shuffle in shuffles for turn in turns]
    passes = min(len(orders), -(-_VOTES_FOR_A_STEADY_MEAN // table.codes.size))
    rows = np.tile(generator.permutation(len(truth)), passes)

    sizes = _sizes_up_to(int(np.count_nonzero(table.codes[:, voters], axis=1).max()))
    totals = np.zeros(len(sizes))
    for order, share in zip(orders, np.array_split(rows, len(orders)), strict=True):
        codes = table.codes[share].take(order, axis=1)
        place = (codes != MISSING).cumsum(axis=1, dtype=np.uint16)
        weights = table.weights and replace(
            table.weights, values=table.weights.values[order]
        )
        part = replace(table, weights=weights)
        for n, k in enumerate(sizes):
            count = count_votes(replace(part, codes=codes * (place <= k)))
            totals[n] += count.credit_for(truth[share]).sum()
    return dict(zip(sizes, (1 - totals / len(rows)).tolist(), strict=True))


def _sizes_up_to(size: int) -> list[int]:
    if size <= _SIZES_TRIED:
        return list(range(1, size + 1))
    odd = np.geomspace(1, size, _SIZES_TRIED)[:-1].round().astype(int) | 1
    return sorted({*odd.tolist(), size})
