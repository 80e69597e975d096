"""Checks for chapter 14, Votes without the truth."""

from itertools import product

import numpy as np

from ..._tables import Array
from .judging import Judge, behaves_like


def _independent(*odds: tuple[int, int]) -> tuple[Array]:
    """Every pattern in its exact share, from each member's (right, wrong) odds."""
    right = np.array(list(product(*(r * [1] + w * [-1] for r, w in odds))))
    return (right * np.resize([1, -1, 1], (len(right), 1)),)


_TRIOS = [_independent((2, 1), (3, 1), (4, 1)), _independent((9, 1), (3, 2), (7, 3))]
_MEMBERS = [
    (np.array([0, 1, 1]), np.array([[0.9, 0.1], [0.6, 0.4], [0.0, 1.0]])),
    (np.array([1, -1, 0]), np.array([[0.2, 0.8], [0.5, 0.5], [0.7, 0.3]])),
    (
        np.array([2, 0, -1, 2]),
        np.array([[0.1, 0.2, 0.7], [0.6, 0.3, 0.1], [0.2, 0.7, 0.1], [0.3, 0.4, 0.3]]),
    ),
]


def _products(votes: Array) -> Array:
    """Return 2a − 1 for the pair that leaves out each member in turn."""
    return np.asarray((votes[:, [1, 0, 0]] * votes[:, [2, 2, 1]]).mean(axis=0))


def _solve(products: Array) -> Array:
    return np.asarray(np.sqrt(products.prod()) / products)


def _counts(labels: Array, belief: Array) -> Array:
    return np.asarray(belief.T @ (labels[:, None] == np.arange(belief.shape[1])))


def _confusion(labels: Array, belief: Array) -> Array:
    counts = _counts(labels, belief)
    return np.asarray(counts / counts.sum(axis=1, keepdims=True))


def _by_columns(labels: Array, belief: Array) -> Array:
    counts = _counts(labels, belief)
    with np.errstate(invalid="ignore"):  # A label that was never given makes 0/0.
        return np.asarray(counts / counts.sum(axis=0))


JUDGES: dict[str, Judge] = {
    "14.2": behaves_like(
        lambda votes: (1 + _solve(_products(votes))) / 2,
        _TRIOS,
        {
            "Those are the edges. An edge of s is an accuracy of (1 + s) / 2.": lambda v: (
                _solve(_products(v))
            ),
            "That uses the square of each edge. Take the square root.": lambda v: (
                (1 + _solve(_products(v)) ** 2) / 2
            ),
            "You used each agreement a as it stands. Equation 14.2 needs "
            "2a − 1.": lambda v: (1 + _solve((1 + _products(v)) / 2)) / 2,
            "That is each member's agreement with the vote, which is not the truth. "
            "Use the agreements between pairs.": lambda v: (
                v == np.sign(v.sum(axis=1, keepdims=True))
            ).mean(axis=0),
        },
    ),
    "14.3": behaves_like(
        _confusion,
        _MEMBERS,
        {
            "Those are the counts. Divide each row by its total.": _counts,
            "Your table is transposed. Give it a row for each true class, and a column "
            "for each label given.": lambda h, r: _confusion(h, r).T,
            "You scaled the columns. Each row, one true class, must add up to 1.": _by_columns,
            "You read −1 as the last class, as NumPy's indexing does. It is a gap: leave "
            "that example out.": lambda h, r: _confusion(h % r.shape[1], r),
            "You divided by the belief on all the examples, which makes a gap a mistake. "
            "Use only those that the member answered.": lambda h, r: (
                _counts(h, r) / r.sum(axis=0)[:, None]
            ),
        },
    ),
}
