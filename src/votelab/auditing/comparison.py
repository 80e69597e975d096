"""Comparing two classifiers on the same examples, with a paired interval."""

from dataclasses import dataclass

import numpy as np

from .._tables import Array

#: The chance that a 95% interval may miss on each side.
TAIL = 0.025


@dataclass(frozen=True)
class Comparison:
    """A classifier against a rival, on the same examples.

    Attributes
    ----------
    error, rival_error : float
        The share of the examples that each gets wrong, with ties split.
    low, high : float
        A 95% interval for the true `gain`.
    examples : int
        How many examples they were compared on.
    """

    error: float
    rival_error: float
    low: float
    high: float
    examples: int

    @property
    def gain(self) -> float:
        """The rival's error less this classifier's: positive if this one is better."""
        return self.rival_error - self.error

    @property
    def wins(self) -> bool:
        """Whether the whole interval lies above zero."""
        return self.low > 0

    @property
    def loses(self) -> bool:
        """Whether the whole interval lies below zero."""
        return self.high < 0


def compare(
    credit: Array,
    rival_credit: Array,
    *,
    groups: Array | None = None,
    tail: float = TAIL,
) -> Comparison:
    """Compare two classifiers, neither chosen on these examples, by their credit on each.

    `groups` numbers each row's group from 0, if the rows are not independent. `tail` is
    the chance that the interval may miss on each side.

    >>> import numpy as np
    >>> from votelab.auditing.comparison import compare
    >>> same = compare(np.ones(100), np.ones(100))
    >>> round(same.low, 3), round(same.high, 3)
    (-0.032, 0.032)
    """
    gains = credit - rival_credit
    evidence = evidence_in(gains[:, None], np.ones((len(gains), 1), bool), groups)
    (low,), (high,) = paired_interval(*evidence, tail)
    errors = float(1 - credit.mean()), float(1 - rival_credit.mean())
    return Comparison(*errors, float(low), float(high), len(gains))


def evidence_in(
    gains: Array, answered: Array, groups: Array | None
) -> tuple[Array, Array, Array]:
    """Return each column's sum, sum of squares and count, as `paired_interval` takes them.

    A group is one piece of evidence, worth its mean gain. Unequal groups are worth
    fewer: (Σ n)² / Σ n², where n is a group's number of rows.
    """
    gains, rows = gains * answered, answered.sum(axis=0)
    total = gains.sum(axis=0, dtype=float)
    if groups is None:
        return total, np.einsum("it,it->t", gains, gains, dtype=float), rows
    sums, sizes = (
        np.array([np.bincount(groups, column) for column in table.T]).T
        for table in (gains, answered)
    )
    mean, units = (
        total / np.maximum(rows, 1),
        rows**2 / np.maximum((sizes**2).sum(axis=0), 1),
    )
    spread = ((sums - sizes * mean) ** 2).sum(axis=0) * (
        units / np.maximum(rows, 1)
    ) ** 2
    return units * mean, spread + units * mean**2, units


def paired_interval(
    total: Array, squares: Array, examples: Array | int, tail: float = TAIL
) -> tuple[Array, Array]:
    """Return limits for a mean gain, from the sum of the gains and of their squares.

    Each side is given one imaginary win. Without them, two classifiers that happened
    never to differ would seem to be known equal, however few the examples. Each limit
    then moves out by half an example, because counts move in whole steps.
    """
    from scipy.special import stdtrit

    padded = examples + 2
    centre = total / padded
    standard_error = np.sqrt(((squares + 2) / padded - centre**2) / padded)
    reach = (
        stdtrit(np.maximum(1, examples - 1), 1 - tail) * standard_error + 0.5 / padded
    )
    return np.maximum(centre - reach, -1), np.minimum(centre + reach, 1)
