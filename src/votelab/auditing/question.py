"""The arguments of an audit, checked and coded."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from .._tables import Array
from .._tables.counting import Count, count_votes
from .._tables.labels import MISSING, encode
from .._tables.shapes import as_column, refuse_other_index
from .._tables.votes import Votes, check_votes, check_with_truth
from ..diversity import MOST_MEMBERS_PAIRED
from .soft import count_scores


@dataclass(frozen=True)
class Question:
    #: `MISSING` where it is not known.
    truth: Array
    table: Votes
    #: Each row's group, counted from 0.
    groups: Array | None
    soft_count: Count | None
    #: Whether the vote under audit is the soft one.
    soft: bool

    @cached_property
    def hard_count(self) -> Count:
        return count_votes(self.table)

    @property
    def count(self) -> Count:
        """The count of the vote under audit."""
        return self.soft_count if self.soft and self.soft_count else self.hard_count

    @cached_property
    def scored(self) -> "Question":
        """The rows whose truth is known, or all of them if none has one."""
        if self.truth.all() or not self.truth.any():
            return replace(self)  # To cache self would keep a large table in memory.
        rows = np.flatnonzero(self.truth)
        groups, count = self.groups, self.soft_count
        if groups is not None:
            groups = np.unique(groups[rows], return_inverse=True)[1]
        count = count and replace(count, support=count.support[:, rows])
        return Question(
            self.truth[rows], self.table.take(rows), groups, count, self.soft
        )


def check_question(
    y: Any,
    votes: Any,
    *,
    X: Any,
    weights: Any,
    probabilities: Any,
    classes: Any,
    groups: Any,
    labels: Any,
    missing: Any,
) -> Question:
    soft = bool(getattr(votes, "attrs", {}).get("soft vote"))
    if X is not None:
        if any(each is not None for each in (weights, probabilities, classes)):
            raise ValueError(
                "With X, the model supplies weights, probabilities and classes."
            )
        from ..sources.models import open_for_audit

        votes, weights, probabilities, classes, soft = open_for_audit(votes, X)
    elif hasattr(votes, "fit"):
        raise TypeError("To audit a fitted model, pass its examples too, as X=.")
    if soft and probabilities is None:
        raise ValueError(
            "votes comes from a model that votes softly, and its hard vote may do better "
            "or worse. To audit the model, use audit(y, model, X=X). To audit the hard "
            "vote instead, pass votes.to_numpy()."
        )
    if probabilities is None and classes is not None:
        raise ValueError("classes names the columns of probabilities. Pass both.")

    if y is None:
        table = check_votes(votes, weights=weights, missing=missing)
        truth = np.full(len(table.codes), MISSING, table.codes.dtype)
    else:
        truth, table = check_with_truth(
            y, votes, weights=weights, labels=labels, missing=missing, gaps_in_y=True
        )
    _check_size(truth, len(table.names))
    refuse_other_index(groups=groups, y=y, votes=votes)
    count = (
        None if probabilities is None else count_scores(table, probabilities, classes)
    )
    return Question(truth, table, _as_groups(groups, truth, table), count, soft)


def _check_size(truth: Array, members: int) -> None:
    examples = np.count_nonzero(truth) or len(truth)
    if examples < 2 or members < 2:
        raise ValueError(
            "An audit needs at least two examples (rows) to score, and two members "
            f"(columns), but has {examples:,} and {members:,}."
        )
    if members > MOST_MEMBERS_PAIRED:
        raise ValueError(
            f"votes has {members:,} members (columns), but an audit takes at most "
            f"{MOST_MEMBERS_PAIRED:,}. Pass a sample of the columns, or use decompose."
        )


def _as_groups(groups: Any, truth: Array, table: Votes) -> Array | None:
    if groups is None:
        return None
    codes, _ = encode("groups", as_column("groups", groups, table.codes))
    if not codes.all():
        raise ValueError(
            f"groups is missing at position {codes.argmin()}. Give each row one."
        )
    if len(np.unique(codes[truth != MISSING] if truth.any() else codes)) < 2:
        raise ValueError(
            "groups puts all the scored rows together. It needs at least two."
        )
    return np.unique(codes, return_inverse=True)[1]
