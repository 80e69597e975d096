"""Cross-validation that keeps each group of rows together."""

from collections.abc import Callable
from typing import Protocol, TypeVar

import numpy as np

from .._tables import Array
from .._tables.counting import Count
from .._tables.votes import Votes


class Rule(Protocol):
    def count(self, table: Votes) -> Count: ...


Learned = TypeVar("Learned", bound=Rule)


def deal(
    examples: int, groups: Array | None, parts: int, generator: np.random.Generator
) -> list[Array]:
    """Deal the rows into up to `parts` parts, each in a random order."""
    rows = generator.permutation(examples)
    if groups is None:
        return np.array_split(rows, min(parts, examples))
    part_of = (generator.permutation(groups.max() + 1) % parts)[groups[rows]]
    return [rows[part_of == part] for part in np.unique(part_of)]


def deals_for(
    table: Votes, groups: Array | None, generator: np.random.Generator
) -> list[list[Array]]:
    """On a small table the luck of the deal matters, and more deals cost little."""
    examples, votes = len(table.codes), np.count_nonzero(table.codes)
    parts, repeats = (5 if votes <= 200_000 else 2), (3 if examples <= 300 else 1)
    return [deal(examples, groups, parts, generator) for _ in range(repeats)]


def held_out_credit(
    learn: Callable[[Array, Votes], Learned],
    truth: Array,
    table: Votes,
    deals: list[list[Array]],
) -> tuple[Array, Array, list[Learned]]:
    """Return each row's credit under rules that never saw it, its wobble, and the rules.

    The rule that is finally used is none of these, so their scores alone promise too
    much. The wobble is how a row's credit changes from one learned rule to the next.
    """
    credit, wobble, learned = np.zeros(len(truth)), np.zeros(len(truth)), []
    for parts in deals:
        for n in range(len(parts)):
            seen = np.concatenate(parts[:n] + parts[n + 1 :])
            learned.append(learn(truth[seen], table.take(seen)))
        for n, unseen in enumerate(parts, start=len(learned) - len(parts)):
            part, own_truth = table.take(unseen), truth[unseen]
            own, other = (
                learned[k].count(part).credit_for(own_truth) for k in (n, n - 1)
            )
            credit[unseen] += own
            wobble[unseen] = own - other
    return credit / len(deals), wobble, learned
