"""Checks for chapter 4, Patterns of success and failure."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...patterns import error_limits
from .judging import Judge, as_grid, attempt, behaves_like

#: Size, examples and each member's score: budgets that divide evenly, that leave a
#: remainder, and that are more than it takes to win every example.
_GRIDS = [(3, 10, 6), (5, 15, 9), (3, 10, 5), (7, 9, 3), (3, 10, 8), (5, 6, 5)]


def _grid_fault(result: Any, size: int, examples: int, each_right: int) -> str | None:
    grid = as_grid(result, examples, size)
    scores = grid.sum(axis=0).tolist()
    if scores != size * [each_right]:
        advice = (
            "Place the spare right votes too, even where they change nothing."
            if sum(scores) < size * each_right
            else "Deal the right votes to the members in turn."
        )
        return (
            f"each member must score {each_right}, but yours score {scores}. {advice}"
        )
    majority = (size + 1) // 2
    won = (grid.sum(axis=1) >= majority).sum()
    if won < (possible := min(examples, size * each_right // majority)):
        return (
            f"your vote wins {won} examples, but could win {possible}. Give no example "
            f"more than {majority} right votes while another could still be won."
        )
    return None


def _judge_best_grid(answer: Any) -> str | None:
    for case in _GRIDS:
        if fault := _grid_fault(attempt(answer, *case), *case):
            return f"For best_grid{case}, {fault}"
    return None


def _tightest_limit(errors: Sequence[float]) -> float:
    """Set aside the last j members, for each j that leaves the others a say."""
    size, majority = len(errors), (len(errors) + 1) // 2
    return min(sum(errors[: size - j]) / (majority - j) for j in range(majority))


JUDGES: dict[str, Judge] = {
    "4.2": _judge_best_grid,
    "4.3": behaves_like(
        lambda errors: min(1, _tightest_limit(sorted(errors))),
        [
            ([0.4, 0.4, 0.4],),
            ([0.05, 0.05, 0.45],),
            ([0.9, 0.8, 0.7],),
            ([0.05, 0.45, 0.1, 0.4, 0.05],),
            ([0.1, 0.6, 0.1, 0.1, 0.1],),
            ([0.2, 0.1, 0.7, 0.15, 0.1, 0.8, 0.1],),
        ],
        {
            "That is the limit from the mean error. Also try setting the worst members "
            "aside.": lambda errors: error_limits(len(errors), 1 - np.mean(errors))[1],
            "An error cannot exceed 1. Cap the limit.": lambda errors: _tightest_limit(
                sorted(errors)
            ),
            "Sort the errors first, so that the members you set aside are the "
            "worst.": lambda errors: min(1, _tightest_limit(errors)),
        },
    ),
}
