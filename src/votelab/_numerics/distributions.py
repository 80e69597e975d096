"""The standard distributions, from NumPy and the standard library where they suffice."""

import math
from functools import reduce
from statistics import NormalDist
from typing import Any

import numpy as np

from .._tables import Array


def normal_cdf(x: Any) -> Array:
    """Return Φ(x), for a number or an array."""
    tails = map(math.erfc, (-np.ravel(x) / math.sqrt(2)).tolist())
    return np.fromiter(tails, float).reshape(np.shape(x)) / 2


def normal_density(x: Array) -> Array:
    return np.asarray(np.exp(-(x**2) / 2) / np.sqrt(2 * np.pi))


def normal_quantile(chance: float) -> float:
    """Return Φ⁻¹(chance), which is infinite at 0 and 1."""
    if chance in (0, 1):
        return math.copysign(math.inf, chance - 0.5)
    return NormalDist().inv_cdf(chance)


def logistic(x: Any) -> Array:
    """Return σ(x) = 1 / (1 + exp(−x))."""
    with np.errstate(over="ignore"):
        return np.asarray(1 / (1 + np.exp(-x)))


def beta_cdf(x: float, a: float, b: float) -> float:
    from scipy.special import betainc

    return float(betainc(a, b, x))


def pmf_from_ratios(above: Array, below: Array) -> Array:
    """Return the distribution with P(k + 1) / P(k) = `above[k] / below[k]`.

    Working outward from the likeliest k keeps every chance accurate at any size, where
    factorials would overflow and their logarithms cancel.
    """
    tiny = np.finfo(float).tiny  # Zero has no logarithm.
    steps = np.log(np.maximum(above, tiny)) - np.log(np.maximum(below, tiny))
    peak = int(np.append(0, steps.cumsum()).argmax())
    before, after = -steps[:peak][::-1].cumsum()[::-1], steps[peak:].cumsum()
    heights = np.exp(np.concatenate([before, [0], after]))
    return np.asarray(heights / heights.sum())


def poisson_binomial(accuracies: Array) -> Array:
    """Return the chances of 0, 1, 2, … right votes from unequal, independent members."""
    # Small teams grow side by side, a member at a time, and are then joined. They are
    # made up to one size with members who are always wrong.
    team_size = math.isqrt(len(accuracies))
    padded = np.append(accuracies, np.zeros(-len(accuracies) % team_size))
    teams = np.zeros((team_size + 1, len(padded) // team_size))
    teams[0] = 1
    for newcomers in padded.reshape(team_size, -1):
        one_more = teams[:-1] * newcomers
        teams *= 1 - newcomers
        teams[1:] += one_more
    pmf = reduce(np.convolve, teams.T)[: len(accuracies) + 1]
    return np.asarray(pmf / pmf.sum())
