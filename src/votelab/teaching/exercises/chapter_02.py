"""Checks for chapter 2, Independent voters."""

from itertools import count

from ...jury import independent
from .judging import Judge, behaves_like


def _accuracy(size: int, p: float) -> float:
    return independent(size, p).vote_accuracy


def _chance_from(fewest: int, size: int, p: float) -> float:
    return float(independent(size, p).pmf[fewest:].sum())


def _worthwhile_size(p: float, least_rise: float) -> int:
    return next(
        size
        for size in count(1, 2)
        if _accuracy(size + 2, p) - _accuracy(size, p) < least_rise
    )


JUDGES: dict[str, Judge] = {
    "2.2": behaves_like(
        _accuracy,
        [(3, 0.6), (4, 0.6), (1, 0.7), (2, 0.7), (10, 0.45), (11, 0.8)],
        {
            "You count a tie as a win. Give it half the credit.": lambda size, p: (
                _chance_from((size + 1) // 2, size, p)
            ),
            "You count a tie as a loss. Give it half the credit.": lambda size, p: (
                _chance_from(size // 2 + 1, size, p)
            ),
            "Your sum starts at size // 2, which is a loss or a tie. A win needs "
            "2k > size.": lambda size, p: _chance_from(size // 2, size, p),
            "You left out the case in which every member is right. The loop must "
            "reach k = size.": lambda size, p: _accuracy(size, p) - p**size,
            "That is the vote's error. Add up the results in which most members are "
            "right.": lambda size, p: 1 - _accuracy(size, p),
        },
    ),
    "2.3": behaves_like(
        _worthwhile_size,
        [(0.6, 0.04), (0.6, 0.01), (0.9, 0.001), (0.55, 0.005), (0.4, 0.01)],
        {
            "You kept the two members who added too little. Look at the next rise "
            "before adding them.": lambda p, rise: _worthwhile_size(p, rise) + 2,
            "That is the smallest majority, m. Return the number of "
            "members.": lambda p, rise: (_worthwhile_size(p, rise) + 1) // 2,
            "Below one half, more members lower the accuracy. Keep the sign of the "
            "rise.": lambda p, rise: _worthwhile_size(max(p, 1 - p), rise),
            "You never get past one member. A single newcomer adds nothing, so add "
            "two at a time.": lambda p, rise: 1,
        },
    ),
}
