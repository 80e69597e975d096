"""Checks for chapter 7, Hard or soft."""

from typing import Any

import numpy as np

from ..._numerics.distributions import logistic
from ..._tables import Array
from ...scores import Calibrated
from .judging import Judge, attempt, behaves_like

_SCORES = [
    (np.array([[0.3, 0.4, 0.9], [0.2, 0.5, 0.6]]),),
    (Calibrated(5, 0.8).sample(7, rng=1)[1][:, :, 1],),
]
_CROWD = Calibrated(2_001, 0.7).sample(3, rng=2)[1][:, :, 1]

_Y, _PROBABILITIES = Calibrated(1, 0.75).sample(200, rng=3)
_LABELLED_SCORES = [
    (np.array([0, 0, 1, 1, 0, 1]), np.array([0, 0.2, 0.4, 0.7, 0.8, 0.9]), 2),
    (np.array([0, 1, 0, 1]), np.array([0.1, 0.6, 0.9, 1]), 2),
    (_Y, _PROBABILITIES[:, 0, 1], 5),
]


def _logit(scores: Array) -> Array:
    return np.asarray(np.log(scores / (1 - scores)))


def _geometric(scores: Array) -> Array:
    return logistic(_logit(scores).mean(axis=1))


_judge_crowd = behaves_like(_geometric, [(_CROWD,)], {})
_judge_few = behaves_like(
    _geometric,
    _SCORES,
    {
        "That is the arithmetic mean. Average the logarithms or the logits "
        "instead.": lambda scores: scores.mean(axis=1),
        "That is the product rule, which adds the logits. The geometric mean "
        "averages them.": lambda scores: logistic(_logit(scores).sum(axis=1)),
        "That is the geometric mean before it is normalised. Find class 0's too, and "
        "divide by their sum.": lambda scores: np.exp(np.log(scores).mean(axis=1)),
        "That is the mean logit, x. Turn it back into a score with "
        "1 / (1 + np.exp(-x)).": lambda scores: _logit(scores).mean(axis=1),
    },
)


def _judge_geometric(answer: Any) -> str | None:
    with np.errstate(all="ignore"):
        if complaint := _judge_few(answer):
            return complaint
        if not np.isfinite(attempt(answer, _CROWD)).all():
            return (
                "With 2,001 members the product underflows to 0, and 0/0 is NaN. "
                "Add logarithms instead of multiplying scores."
            )
        return _judge_crowd(answer)


def _bin_means(values: Array, scores: Array, bins: int) -> Array:
    totals, _ = np.histogram(scores, bins, (0, 1), weights=values.astype(float))
    return np.asarray(totals / np.histogram(scores, bins, (0, 1))[0])


JUDGES: dict[str, Judge] = {
    "7.2": _judge_geometric,
    "7.3": behaves_like(
        _bin_means,
        _LABELLED_SCORES,
        {
            "That is the mean score in each bin. Average the true labels "
            "instead.": lambda y, scores, bins: _bin_means(scores, scores, bins),
            "That is the member's accuracy in each bin. Give the share of class 1, "
            "whatever the member said.": lambda y, scores, bins: _bin_means(
                (scores > 0.5) == y, scores, bins
            ),
            "A score of exactly 0 has been left out. It belongs in the first "
            "bin.": lambda y, scores, bins: _bin_means(
                y[scores > 0], scores[scores > 0], bins
            ),
            "A score of exactly 1 has been left out. It belongs in the last "
            "bin.": lambda y, scores, bins: _bin_means(
                y[scores < 1], scores[scores < 1], bins
            ),
        },
    ),
}
