"""Numbers, names and the verdict, put into words. Every figure is a percentage."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from .findings import VOTE, Findings
from .rivals import BEST_MEMBER, LEAST_ANSWERED

_LONGEST_NAME = 60


def verdict(found: Findings) -> str:
    """Say what to use, and on what evidence."""
    if found.decomposition is None:
        return "With no truth, nothing can be shown to beat the vote, so keep it."
    vote, balanced = (
        percent(found.decomposition.vote_error, found),
        found.balanced_errors,
    )
    if found.winners:
        first, *others = found.winners
        use = shown(found.advice) + " alone" if first == BEST_MEMBER else the(first)
        if first == "weighted vote" and found.weighted:
            use = "the weighted vote, with log-odds weights in place of yours"
        error = percent(found.rules[first].error, found)
        said = f"Use {use}: it errs on {error} of the examples, and the vote on {vote}."
        if others:
            said += f" The evidence cannot tell it from {listed(map(the, others))}."
        if balanced:
            own, other = (percent(balanced[name], found) for name in (first, VOTE))
            said += f" Its balanced error is {own}, and the vote's is {other}."
        return said
    said = _on_keeping(found, vote)
    if balanced:
        said += (
            f" The vote's balanced error is {percent(balanced[VOTE], found)}, where any "
            f"one answer would have {percent(1 - 1 / found.classes, found)}."
        )
    return said


def is_useless(found: Findings) -> bool:
    """Tell whether the advice is a vote that does no better than one fixed answer."""
    if (
        found.winners
        or not found.vote_vs_constant
        or found.vote_vs_constant.gain > 1e-12
    ):
        return False
    return found.balanced_errors.get(VOTE, 1) >= 1 - 1 / found.classes


def _on_keeping(found: Findings, vote: str) -> str:
    constant, best = found.vote_vs_constant, found.rules.get(BEST_MEMBER)
    if constant and constant.gain <= 1e-12:
        opening = "Do not rely on the vote" if is_useless(found) else "Keep the vote"
        return (
            f"{opening}: it errs on {vote} of the examples, where always answering "
            f"{label(found.commonest_label)} errs on {percent(constant.rival_error, found)}"
            ", and no rival is shown to be an improvement."
        )
    said = f"Keep the vote: it errs on {vote} of the examples, and no rival earns a change."
    if constant and not constant.wins:
        said += (
            f" It is not shown to beat always answering {label(found.commonest_label)}, "
            f"at {percent(constant.rival_error, found)}."
        )
    if best is None:
        return f"{said} No member could stand in for it."
    error = percent(best.error, found)
    member = "best member"
    scored = found.examples - found.without_truth
    if ((scored - found.missing_votes) / scored < LEAST_ANSWERED).any():
        member += " that answered 90% of the rows"
    if best.loses:
        return f"{said} Voting helps, for the {member} errs on {error}."
    if best.wins:
        return f"{said} The {member} errs on {error}, but see the rivals below."
    return f"{said} Against the {member}, at {error}, it is too close to call."


def percent(share: float, found: Findings, sign: str = "") -> str:
    """Write a share as finely as the number of examples deserves."""
    if np.isnan(share):
        return "–"
    decimals = 1 if found.examples <= 5_000 else 2
    # The first rounding makes an exact half fall the same way on every processor.
    return f"{round(100 * share, 9):{sign}z.{decimals}f}%".replace("-", "−")


def limit(share: float, found: Findings) -> str:
    """Write one end of an interval, so that its side of zero always shows."""
    rounded = percent(share, found, sign="+")
    if rounded.strip("+0.%"):
        return rounded
    digits = np.format_float_positional(100 * share, 1, fractional=False, sign=True)
    return digits.replace("-", "−") + "%"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def the(rule: str) -> str:
    return f"the {rule}" if " " in rule else rule


def shown(name: str) -> str:
    """Return text that fits on one line and holds no control codes."""
    name = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in name)
    half = _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[:half]}…{name[-half:]}"


def label(value: Any) -> str:
    # Gaps turn a table of integers into floats.
    return shown(repr(value).removesuffix(".0"))


def listed(items: Iterable[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last
