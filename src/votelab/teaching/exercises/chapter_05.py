"""Checks for chapter 5, The checkerboard experiment."""

from collections.abc import Callable

import numpy as np

from ..._tables import Array
from ...checkerboard import label, predict
from ...jury import independent
from .judging import Judge, behaves_like

# An odd number of points, so that no line scores exactly one half.
_POINTS = np.random.default_rng(0).random((101, 2))
_ORIENTATIONS = [
    (
        np.array([1.0, 0.0, -0.5]),
        np.array([[0.1, 0.5], [0.2, 0.5], [0.9, 0.5]]),
        np.array([1, 1, 2]),
    ),
    *(
        (np.array(line), _POINTS, label(_POINTS))
        for line in [(-1, -1, 1.0), (1, 2, -1.5), (0.3, -1, 0.3), (2, 0.5, -1.2)]
    ),
]
_CROWDS = [
    (np.array([0.9, 0.4]), 3),
    (np.array([0.2, 0.55, 0.7, 1.0]), 1),
    (np.array([0.0, 0.3, 0.45, 0.6, 0.8]), 11),
    (np.array([0.48, 0.52, 0.53]), 101),
]


def _orient(line: Array, points: Array, y: Array) -> Array:
    accuracy = (predict([line], points)[:, 0] == y).mean()
    return line if accuracy >= 0.5 else -line


def _turning_the_better(line: Array, points: Array, y: Array) -> Array:
    return -_orient(line, points, y)


def _turning_only(signs: list[int]) -> Callable[[Array, Array, Array], Array]:
    def orient(line: Array, points: Array, y: Array) -> Array:
        return line if _orient(line, points, y) is line else line * signs

    return orient


def _expected_error(shares: Array, size: int) -> float:
    return 1 - float(np.mean([independent(size, s).vote_accuracy for s in shares]))


JUDGES: dict[str, Judge] = {
    "5.2": behaves_like(
        _orient,
        _ORIENTATIONS,
        {
            "You keep the worse labelling. A line says class 1 where w1 x1 + w2 x2 + b "
            "is positive.": _turning_the_better,
            "Negating the weights without b moves the line. Negate all three "
            "numbers.": _turning_only([-1, -1, 1]),
            "Negating b alone moves the line. Negate all three numbers.": _turning_only(
                [1, 1, -1]
            ),
            "You always swap the sides. The classes are 1 and 2, so compare y with "
            "those, not with True and False.": lambda line, points, y: -line,
        },
    ),
    "5.3": behaves_like(
        _expected_error,
        _CROWDS,
        {
            "You averaged the shares first, which makes every point equally hard. Hold "
            "the vote at each point, then average.": lambda shares, size: (
                _expected_error(shares.mean(keepdims=True), size)
            ),
            "That is the vote's accuracy. Subtract it from 1.": lambda shares, size: (
                1 - _expected_error(shares, size)
            ),
            "That is the limit for a very large ensemble. Your answer should depend on "
            "the size.": lambda shares, _: (shares < 0.5).mean(),
        },
    ),
}
