"""The best and the worst that a majority can do with members of a given accuracy."""

import numpy as np

from ._tables.arguments import as_probability
from .jury import Jury, as_size


def pattern_of_success(size: int, accuracy: float) -> Jury:
    """Return the jury with the least vote error, for an odd `size`.

    It wastes no right vote: an example gets the smallest majority, or no right vote at
    all. Above accuracy (T + 1) / 2T the vote never errs, and the right votes that are
    left over make some examples unanimous.

    Examples
    --------
    >>> vl.pattern_of_success(3, 0.6).pmf
    array([0.1, 0. , 0.9, 0. ])
    """
    size, accuracy = _as_odd(size), as_probability("accuracy", accuracy)
    majority = (size + 1) // 2
    if size * accuracy <= majority:
        return _split_between(0, majority, size, accuracy)
    return _split_between(majority, size, size, accuracy)


def pattern_of_failure(size: int, accuracy: float) -> Jury:
    """Return the jury with the greatest vote error, for an odd `size`.

    It wastes all the right votes it can: an example is unanimously right, or falls one
    vote short. Below accuracy (T − 1) / 2T the vote always errs.

    Examples
    --------
    >>> vl.pattern_of_failure(3, 0.6).pmf
    array([0. , 0.6, 0. , 0.4])
    """
    size, accuracy = _as_odd(size), as_probability("accuracy", accuracy)
    minority = (size - 1) // 2
    if size * accuracy >= minority:
        return _split_between(minority, size, size, accuracy)
    return _split_between(0, minority, size, accuracy)


def error_limits(size: int, accuracy: float) -> tuple[float, float]:
    r"""Return the least and the greatest vote error, for an odd `size`.

    They are :math:`\max(0, 1 - 2Tp/(T+1))` and :math:`\min(1, 2T(1-p)/(T+1))`, and the
    two patterns reach them. They hold for unequal members of mean accuracy :math:`p`,
    but may then be loose.

    Examples
    --------
    >>> vl.error_limits(3, 0.75)
    (0.0, 0.375)
    """
    size, accuracy = _as_odd(size), as_probability("accuracy", accuracy)
    stretch = 2 * size / (size + 1)
    return max(0.0, 1 - stretch * accuracy), min(1.0, stretch * (1 - accuracy))


def _split_between(fewer: int, more: int, size: int, accuracy: float) -> Jury:
    """Put all the chance on two numbers of right votes, keeping the members' accuracy."""
    pmf = np.zeros(size + 1)
    pmf[more] = (size * accuracy - fewer) / (more - fewer)
    pmf[fewer] = 1 - pmf[more]
    return Jury(pmf)


def _as_odd(size: int) -> int:
    size = as_size(size)
    if size % 2 == 0:
        raise ValueError(
            f"size must be odd, so that there are no ties: try {size - 1} or {size + 1}."
        )
    return size
