"""Checks for chapter 12, Audit your own ensemble."""

from collections.abc import Callable
from statistics import fmean

import numpy as np

from ..._tables import Array
from ...jury import independent
from .judging import Judge, behaves_like

_PAIRS = [
    (np.array([1, 1, 1, 0, 1], dtype=bool), np.array([1, 0, 0, 1, 1], dtype=bool)),
    tuple(independent(2, 0.7).sample(60, rng=1).T),
    (np.ones(9, dtype=bool), np.ones(9, dtype=bool)),
]

# Typed with a row for each member. Right or wrong, no way of choosing meets a tie.
_DEALT = [
    (
        np.array([[0, 0, 1, 1, 0, 1], [1, 1, 1, 0, 1, 0]], dtype=bool).T,
        np.arange(6) % 2,
    ),
    (
        np.array(
            [
                [0, 1, 1, 1, 0, 0, 0, 1, 0, 1, 0, 1],
                [1, 0, 0, 0, 1, 1, 1, 1, 1, 1, 0, 1],
                [1, 1, 1, 1, 1, 1, 1, 0, 1, 0, 0, 1],
            ],
            dtype=bool,
        ).T,
        np.arange(12) // 4,
    ),
]


def _gain_and_error(first: Array, second: Array) -> tuple[float, float]:
    gains = first.astype(int) - second
    return gains.mean(), gains.std() / np.sqrt(len(gains))


def _unpaired(first: Array, second: Array) -> tuple[float, float]:
    spread = np.sqrt((first.var() + second.var()) / len(first))
    return first.mean() - second.mean(), spread


def _over_parts(
    choose_on: Callable[[Array], Array], score_on: Callable[[Array], Array]
) -> Callable[[Array, Array], float]:
    """Cross-validate. Each argument turns one part's mask into the rows for its job."""

    def accuracy(right: Array, part: Array) -> float:
        return fmean(
            right[score_on(rows), right[choose_on(rows)].sum(axis=0).argmax()].mean()
            for rows in part == np.unique(part)[:, None]
        )

    return accuracy


_THE_PART, _THE_REST, _ALL_ROWS = np.asarray, np.logical_not, np.ones_like

JUDGES: dict[str, Judge] = {
    "12.2": behaves_like(
        _gain_and_error,
        _PAIRS,
        {
            "That standard error treats the two scores as independent. Take the "
            "difference on each example first.": _unpaired,
            "That is the standard deviation of one example's difference. Divide it by "
            "the square root of the number of examples.": lambda a, b: (
                (a.astype(int) - b).mean(),
                (a.astype(int) - b).std(),
            ),
            "That has the wrong sign: the first classifier's lead over the second is "
            "positive when the first is the better.": lambda a, b: _gain_and_error(
                b, a
            ),
            "That is close, but equation 12.1 divides the variance by n, not n − 1. "
            "Leave ddof at 0.": lambda a, b: (
                (a.astype(int) - b).mean(),
                (a.astype(int) - b).std(ddof=1) / np.sqrt(len(a)),
            ),
        },
    ),
    "12.3": behaves_like(
        _over_parts(_THE_REST, _THE_PART),
        _DEALT,
        {
            "You chose on all the rows, so each part had a say in its own "
            "choice.": _over_parts(_ALL_ROWS, _THE_PART),
            "That is each part's top score. Choose on the other rows.": _over_parts(
                _THE_PART, _THE_PART
            ),
            "You scored each member on the rows that chose it. Score it on the part "
            "left out.": _over_parts(_THE_REST, _THE_REST),
            "You chose on one part and scored on the rest. Swap the two.": _over_parts(
                _THE_PART, _THE_REST
            ),
        },
    ),
}
