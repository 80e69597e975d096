"""Numbers, names and comparisons put into words."""

from collections.abc import Iterable

import numpy as np

from .comparison import Comparison
from .findings import Findings

_LONGEST_NAME = 60


def verdict(found: Findings) -> str:
    """Say in one sentence whether the vote beats its best member."""
    hard, soft = found.vote_vs_best, found.soft_vs_best
    vote = "the vote" if soft is None else "the hard vote"
    margin = points(abs(hard.gain), found)
    if hard.wins:
        return f"Voting helps: {vote} beats its best member by {margin} points."
    if soft is not None and soft.wins:
        return (
            "Soft voting helps: the soft vote beats the best member by "
            f"{points(soft.gain, found)} points."
        )
    if hard.loses:
        return (
            f"One member is better alone: {top_scorer(found)} beats {vote} by about "
            f"{margin} points."
        )
    return f"Whether {vote} beats its best member is too close to call."


def outcome(comparison: Comparison, first: str, rival: str, found: Findings) -> str:
    """State two errors, the gain with its interval, and what follows from it."""
    if comparison.wins or comparison.loses:
        result = f"so {first if comparison.wins else rival} is better"
    else:
        result = "which is too close to call"
    gain = points(comparison.gain, found, sign="+")
    low, high = (limit(each, found) for each in (comparison.low, comparison.high))
    return (
        f"{first.capitalize()} errs on {percent(comparison.error, found)} and {rival} on "
        f"{percent(comparison.rival_error, found)}. The gain is {gain} points (95% "
        f"interval {low} to {high}), {result}."
    )


def points(share: float, found: Findings, sign: str = "") -> str:
    """Write a share in hundredths, as finely as the number of examples deserves."""
    decimals = 1 if found.examples <= 5_000 else 2
    # The first rounding makes an exact half fall the same way on every processor.
    return f"{round(100 * share, 9):{sign}z.{decimals}f}".replace("-", "−")


def limit(share: float, found: Findings) -> str:
    """Write one end of an interval, so that its side of zero always shows."""
    rounded = points(share, found, sign="+")
    if rounded.strip("+0."):
        return rounded
    digits = np.format_float_positional(100 * share, 1, fractional=False, sign=True)
    return digits.replace("-", "−")


def percent(share: float, found: Findings) -> str:
    return "–" if np.isnan(share) else f"{points(share, found)}%"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def name_of(member: int, found: Findings) -> str:
    """Return a name that fits on one line and holds no control codes."""
    name = found.names[member]
    name = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in name)
    half = _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[:half]}…{name[-half:]}"


def listed(members: Iterable[int], found: Findings) -> str:
    *others, last = (name_of(member, found) for member in members)
    return f"{', '.join(others)} and {last}" if others else last


def top_scorer(found: Findings) -> str:
    right = (1 - found.member_errors) * (found.examples - found.missing_votes)
    return name_of(int(np.nanargmax(right.round())), found)
