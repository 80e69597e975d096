"""What the audit says of members and pairs, each on the rows that it answered."""

from collections import Counter
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from .._numerics.pairs import PairCounts
from .._tables import Array
from .._tables.counting import count_votes
from .._tables.labels import MISSING
from .._tables.votes import Votes
from .comparison import TAIL, evidence_in

FEWEST_SHARED_ROWS = 20
_PAIRS_LISTED, _STRAYS_LISTED = 3, 5


class AlikePair(NamedTuple):
    members: tuple[int, int]
    examples: int
    agree: float
    both_wrong: float
    by_chance: float


def error_intervals(wrong: Array, answered: Array, groups: Array | None) -> Array:
    """Return Wilson's 95% interval for each member's error, as members × 2."""
    total, squares, units = evidence_in(wrong, answered, groups)
    with np.errstate(invalid="ignore", divide="ignore"):
        error = total / units
        # Grouped rows count as the number of independent ones that would be as telling.
        worth = units * error * (1 - error) / (squares / units - error**2)
        n = np.where(worth > 0, np.minimum(worth, answered.sum(axis=0)), units)
        z = NormalDist().inv_cdf(1 - TAIL)
        reach = z * np.sqrt(n * error * (1 - error) + z**2 / 4)
        limits = (n * error + z**2 / 2 + np.array([-reach, reach])) / (n + z**2)
    return np.asarray(limits.clip(0, 1).T)


def most_alike(counts: PairCounts, examples: int) -> list[AlikePair]:
    """List the pairs that agree most, of those that share enough rows to tell."""
    enough = min(FEWEST_SHARED_ROWS, examples / 2)
    first, second = np.nonzero(np.triu(counts.rows >= enough, k=1))
    rows = counts.rows[first, second]
    differ = counts.differences[first, second] / rows
    pairs = []
    for n in np.lexsort([-rows, differ])[:_PAIRS_LISTED]:
        s, t = int(first[n]), int(second[n])
        by_chance = counts.first_wrong[s, t] * counts.first_wrong[t, s] / rows[n] ** 2
        both_wrong = counts.both_wrong[s, t] / rows[n]
        pairs.append(
            AlikePair((s, t), int(rows[n]), 1 - differ[n], both_wrong, by_chance)
        )
    return pairs


def shared_strays(truth: Array, table: Votes) -> dict[Any, int]:
    """Count the examples on which two members or more give each stray. Keep the top."""
    is_stray = np.ones(len(table.labels) + 1, bool)
    is_stray[truth], is_stray[MISSING] = False, False
    if not is_stray.any():
        return {}
    count = count_votes(Votes(table.codes, table.labels, table.names))
    shared = (count.support > 1) & is_stray[count.candidates]
    codes = np.broadcast_to(count.candidates, shared.shape)[shared]
    labels = table.labels.tolist()
    top = Counter(np.sort(codes).tolist()).most_common(_STRAYS_LISTED)
    return {labels[code - 1]: examples for code, examples in top}
