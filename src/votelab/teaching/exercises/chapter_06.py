"""Checks for chapter 6, Shared mistakes."""

import numpy as np

from ..._tables import Array
from ...diversity import pairwise
from .judging import Judge, behaves_like

_KINDS = [
    (np.array([0.75, 0.25]), np.array([0.8, 0.3])),
    (np.array([0.5, 0.2, 0.3]), np.array([0.9, 0.5, 0.1])),
    (np.array([0.1, 0.2, 0.3, 0.4]), np.array([0.51, 1.0, 0.49, 0.0])),
]

_LABELS = [
    (np.array([1, 1, 1, 0, 0]), np.array([1, 1, 1, 1, 0])),
    (np.array([1, 0, 0, 0, 0, 0, 0, 1]), np.array([1, 1, 0, 1, 0, 1, 1, 1])),
    (np.array([1, 0, 1, 0, 1, 1]), np.array([0, 1, 0, 1, 1, 0])),
]


def _kappa(first: Array, second: Array) -> float:
    # Kappa never looks at the truth, so any labels will do in its place.
    return float(pairwise(first, np.column_stack([first, second])).kappa[0, 1])


def _kappa_by_ones_alone(first: Array, second: Array) -> float:
    chance = first.mean() * second.mean()
    return float(((first == second).mean() - chance) / (1 - chance))


JUDGES: dict[str, Judge] = {
    "6.2": behaves_like(
        lambda shares, chances: shares @ np.heaviside(chances - 0.5, 0.5),
        _KINDS,
        {
            "That is the members' accuracy. A large vote turns each chance into a sure "
            "win or a sure loss.": lambda shares, chances: shares @ chances,
            "Where the chance is exactly one half, the vote wins half of the examples, "
            "not none.": lambda shares, chances: shares @ (chances > 0.5),
            "Where the chance is exactly one half, the vote wins half of the examples, "
            "not all.": lambda shares, chances: shares @ (chances >= 0.5),
        },
    ),
    "6.3": behaves_like(
        _kappa,
        _LABELS,
        {
            "That is the agreement. Now allow for chance, as in "
            "equation 6.3.": lambda first, second: (first == second).mean(),
            "Chance agreement is one half only for a member that gives each label half "
            "the time.": lambda first, second: 2 * (first == second).mean() - 1,
            "The members also agree by chance when both say 0.": _kappa_by_ones_alone,
            "That is the correlation of the labels, which is kappa only if the members "
            "say 1 equally often.": lambda first, second: np.corrcoef(first, second)[
                0, 1
            ],
        },
    ),
}
