"""What the exercise checks share: trying an answer, and recognising known mistakes."""

import copy
import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from ..comparing import difference

#: Takes an answer. Returns None if it is right, or else a sentence on what is wrong.
Judge: TypeAlias = Callable[[Any], str | None]


class Unanswered(Exception):
    """The student has not filled in the exercise yet."""


def is_blank(value: Any) -> bool:
    return value is None or value is Ellipsis


def attempt(answer: Any, *arguments: Any) -> Any:
    """Call a student's function, on copies so that it cannot spoil later checks."""
    if not callable(answer):
        raise TypeError("pass the function itself to check, without calling it.")
    result = answer(*copy.deepcopy(arguments))
    if is_blank(result):
        raise Unanswered
    return result


def behaves_like(
    solution: Callable[..., Any],
    cases: Sequence[tuple[Any, ...]],
    mistakes: Mapping[str, Callable[..., Any]],
    *,
    tolerance: float = 1e-6,
) -> Judge:
    """Judge a function by its results on `cases`, which are tuples of arguments.

    `mistakes` maps advice to a function that makes that mistake. Put the smallest case
    first, because the first one that fails is shown to the student.
    """

    def judge(answer: Any) -> str | None:
        results = [attempt(answer, *case) for case in cases]

        def first_difference(reference: Callable[..., Any]) -> int | None:
            for number, case in enumerate(cases):
                if difference(results[number], reference(*case), tolerance):
                    return number
            return None

        if (failed := first_difference(solution)) is None:
            return None
        for advice, mistake in mistakes.items():
            if first_difference(mistake) is None:
                return advice
        return (
            f"Given {', '.join(map(_brief, cases[failed]))}, your function returned "
            f"{_brief(results[failed])}, but should return {_brief(solution(*cases[failed]))}."
        )

    return judge


def grid_problem(grid: Any, members: int, in_words: str) -> str | None:
    """Say what keeps an array from being a grid of ten examples × `members`."""
    if grid.shape == (members, 10):
        return "The grid is transposed: give one row for each example."
    if grid.shape != (10, members) or not np.isin(grid, (0, 1)).all():
        return (
            f"The grid must have ten rows of {in_words} entries, each 1 (right) or "
            "0 (wrong)."
        )
    return None


def _brief(value: Any) -> str:
    plain = value.tolist() if isinstance(value, np.ndarray | np.generic) else value
    text = re.sub(
        r"\d+\.\d{7,}(e-?\d+)?", lambda long: f"{float(long[0]):.7g}", repr(plain)
    )
    return textwrap.shorten(text, 120, placeholder=" …")
