"""The vote against its best member, when nobody knows for sure which member that is."""

from statistics import fmean

import numpy as np

from .._tables import Array
from .comparison import TAIL, Comparison, paired_interval

FOLDS = 10
_MOST_SHUFFLES = 20


def against_best_member(
    credit: Array, right: Array, generator: np.random.Generator
) -> Comparison:
    """Compare a vote's `credit` with the best column of `right`, examples × members.

    The member's error is found on rows that its choice did not see. The interval is
    for the gain over the member that is truly best, whichever that is.
    """
    examples = len(right)
    # With few examples the luck of the shuffle matters, so average over several.
    shuffles = min(_MOST_SHUFFLES, 1 + 20_000 // examples)
    rival_error = fmean(held_out_error(right, generator) for _ in range(shuffles))
    error = float(1 - credit.mean())

    scores = right.sum(axis=0)
    together = np.einsum("i,it->t", credit, right)
    totals, squares = credit.sum() - scores, (credit**2).sum() - 2 * together + scores

    # To beat the best member the vote must beat them all, which luck cannot make easier.
    low = paired_interval(totals, squares, examples)[0].min()
    # To lose it need only lose to one, and each contender is another chance of a fluke.
    tail = TAIL / count_contenders(right)
    high = paired_interval(totals, squares, examples, tail)[1][scores == scores.max()]

    gain = rival_error - error
    limits = min(float(low), gain), max(float(high.max()), gain)
    return Comparison(error, rival_error, *limits, examples)


def held_out_error(right: Array, generator: np.random.Generator) -> float:
    """Score each tenth of the rows with the member that is best on the other nine.

    Members who share the lead share the job, so the order of the columns is no matter.
    """
    folds = np.array_split(generator.permutation(len(right)), min(FOLDS, len(right)))
    inside = np.array([right[fold].sum(axis=0) for fold in folds])
    outside = inside.sum(axis=0) - inside
    chosen = outside == outside.max(axis=1, keepdims=True)
    return float(1 - inside.mean(axis=1, where=chosen).sum() / len(right))


def count_contenders(right: Array) -> int:
    """Count the members that are not clearly worse than the top scorer."""
    scores = right.sum(axis=0)
    differences = (right != right[:, [scores.argmax()]]).sum(axis=0)
    tail = TAIL / len(scores)
    low, _ = paired_interval(scores.max() - scores, differences, len(right), tail)
    return int((low <= 0).sum())
