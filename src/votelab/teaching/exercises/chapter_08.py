"""Checks for chapter 8, Unequal voters."""

from itertools import product

import numpy as np

from ..._tables import Array
from ...unequal import weighted_accuracy
from .judging import Judge, behaves_like

_VOTES = [
    (np.array([1, -1, -1]), np.array([0.9, 0.6, 0.6])),
    (np.array([-1]), np.array([0.7])),
    (np.array([1, 1, -1, 1]), np.array([0.55, 0.3, 0.8, 0.65])),
]
_TEAMS = [
    (np.array([0.9, 0.6, 0.6]), np.array([3, 1, 1])),
    (np.array([0.8, 0.7, 0.6]), np.array([3, 2, 1])),
    (np.array([0.55, 0.9, 0.4, 0.7, 0.65]), np.array([1, 4, 2, 2, 3])),
]


def _odds(labels: Array, accuracies: Array) -> float:
    return float(((accuracies / (1 - accuracies)) ** labels).prod())


def _chance_of_lead(accuracies: Array, weights: Array, least: int) -> float:
    """The chance that the right members outweigh the wrong ones by `least` or more."""
    right = np.array(list(product([True, False], repeat=len(weights))))
    chances = np.where(right, accuracies, 1 - accuracies).prod(axis=1)
    return float(chances[np.where(right, weights, -weights).sum(axis=1) >= least].sum())


JUDGES: dict[str, Judge] = {
    "8.2": behaves_like(
        lambda h, p: 1 / (1 + _odds(-h, p)),
        _VOTES,
        {
            "Those are the odds. Turn odds of x into a probability with x / (1 + x).": _odds,
            "That is the logarithm of the odds. Undo the logarithm, then turn the odds "
            "into a probability.": lambda h, p: np.log(_odds(h, p)),
            "That is the chance of −1. Check the sign of your sum.": lambda h, p: (
                1 / (1 + _odds(h, p))
            ),
            "That is the chance of these votes if y = +1. Divide it by the sum of their "
            "chances under both classes.": lambda h, p: np.where(
                h == 1, p, 1 - p
            ).prod(),
            "You weighted each member by its accuracy. Use its "
            "log-odds.": lambda h, p: 1 / (1 + np.exp(-h @ p)),
        },
    ),
    "8.3": behaves_like(
        lambda p, w: weighted_accuracy(p, weights=w),
        _TEAMS,
        {
            "You counted a tie as wrong. It earns half of its chance.": lambda p, w: (
                _chance_of_lead(p, w, 1)
            ),
            "You counted a tie as right. It earns half of its chance.": lambda p, w: (
                _chance_of_lead(p, w, 0)
            ),
            "That is the equal vote. Compare the weight of the right members with that "
            "of the wrong ones.": lambda p, w: weighted_accuracy(p),
            "That is the members' weighted mean accuracy. Settle the vote on each "
            "pattern, then add up the chances.": lambda p, w: np.average(p, weights=w),
        },
    ),
}
