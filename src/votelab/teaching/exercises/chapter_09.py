"""Checks for chapter 9, Measuring diversity."""

import numpy as np

from ..._tables import Array
from ...dependence import beta_binomial
from ...diversity import pairwise
from .judging import Judge, behaves_like


def _double_faults(right: Array) -> Array:
    return pairwise(np.ones(len(right), bool), right).double_fault


def _c_bound(error: float, mean_square: float) -> float:
    variance = mean_square - error**2
    return variance / (variance + (0.5 - error) ** 2)


def _uncapped(error: float, mean_square: float) -> float:
    return min(2 * error, _c_bound(error, mean_square) if error < 0.5 else np.inf)


def _best_bound(error: float, mean_square: float) -> float:
    return min(1, _uncapped(error, mean_square))


def _moments(faults: Array) -> tuple[float, float]:
    return faults.diagonal().mean(), faults.mean()


def _between_members(faults: Array) -> float:
    return float(faults[np.triu_indices(len(faults), 1)].mean())


_GRIDS = [
    (np.array([[1, 1], [0, 1], [0, 0], [0, 0], [1, 1]], dtype=bool),),
    (beta_binomial(4, 0.6, 0.3).sample(30, rng=1),),
]

# Diverse members, alike members, and members who are mostly wrong.
_FAULTS = [
    (0.02 + np.diag([0.08, 0.18, 0.13]),),
    (0.15 + np.diag([0.05, 0.1]),),
    (0.5 + np.diag([0.2, 0.2, 0.2]),),
]

JUDGES: dict[str, Judge] = {
    "9.2": behaves_like(
        _double_faults,
        _GRIDS,
        {
            "That is the share on which both are right. Count the wrong "
            "votes.": lambda right: _double_faults(~right),
            "Those are counts. Divide by the number of examples.": lambda right: (
                _double_faults(right) * len(right)
            ),
            "A product of booleans is True or False, not a count. Convert to numbers "
            "first.": lambda right: (~right.T @ ~right) / len(right),
        },
    ),
    "9.3": behaves_like(
        lambda faults: _best_bound(*_moments(faults)),
        _FAULTS,
        {
            "The C-bound holds only if the members' mean error is below one "
            "half.": lambda faults: min(
                2 * faults.diagonal().mean(), _c_bound(*_moments(faults))
            ),
            "The C-bound is not always the least, and does not always "
            "apply.": lambda faults: _c_bound(*_moments(faults)),
            "For diverse members the C-bound is the least of the three. Include "
            "it.": lambda faults: min(
                1, 2 * faults.diagonal().mean(), 4 * faults.mean()
            ),
            "No error can exceed 1. Return 1 when the bounds are above "
            "it.": lambda faults: _uncapped(*_moments(faults)),
            "The mean of W² pairs each member with itself too, so keep the "
            "diagonal.": lambda faults: _best_bound(
                faults.diagonal().mean(), _between_members(faults)
            ),
        },
    ),
}
