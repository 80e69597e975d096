"""Brown and Kuncheva's identity: vote error = member error − good + bad diversity."""

from dataclasses import dataclass, fields
from decimal import Decimal
from typing import Any

import numpy as np

from ._tables import Array
from ._tables.counting import count_votes
from ._tables.shapes import refuse_other_index
from ._tables.ties import credit_for_margin
from ._tables.votes import check_decisions, check_with_truth


@dataclass(frozen=True, repr=False)
class Decomposition:
    """The vote's error and its parts: `vote_error = member_error - good + bad`.

    Attributes
    ----------
    member_error : float
        The share of members who are wrong, averaged over the examples.
    good : float
        The mean of (the vote is right) × (the share of members who are wrong).
    bad : float
        The mean of (the vote is wrong) × (the share of members who are right).
    vote_error : float
        The share of examples that the vote gets wrong. It is counted, not derived from
        the other three. A tie earns the truth an even share of the credit.
    tied : float
        The share of examples on which two or more labels share the lead.
    """

    member_error: float
    good: float
    bad: float
    vote_error: float
    tied: float

    def equation(self, decimals: int = 3) -> str:
        """Write the identity in figures, with ≈ if the rounded terms do not add up.

        >>> vl.Decomposition(0.4, 1 / 6, 1 / 30, 4 / 15, tied=0).equation(2)
        '0.40 − 0.17 + 0.03 ≈ 0.27'
        """
        terms = self.member_error, self.good, self.bad, self.vote_error
        error, good, bad, vote = (f"{term:.{decimals}f}" for term in terms)
        exact = Decimal(error) - Decimal(good) + Decimal(bad) == Decimal(vote)
        return f"{error} − {good} + {bad} {'=' if exact else '≈'} {vote}"

    def __repr__(self) -> str:
        terms = (f"{term.name}={getattr(self, term.name):.6g}" for term in fields(self))
        return f"Decomposition({', '.join(terms)})"


def decompose(
    y: Any,
    votes: Any,
    *,
    weights: Any = None,
    decisions: Any = None,
    labels: Any = None,
    missing: Any = (),
) -> Decomposition:
    r"""Split the vote's error into member error, good diversity and bad diversity.

    On one example, let a share :math:`r` of the votes cast be right, and let the vote
    earn credit :math:`c`. Then, for any number of classes,

    .. math:: 1 - c = (1 - r) - c\,(1 - r) + (1 - c)\,r.

    The four terms, averaged over the examples, are the vote's error, the members'
    error, good diversity and bad diversity. Where no vote is cast, :math:`r = c = 0`.

    Parameters
    ----------
    y
        The true label of each example.
    votes
        A table of labels, examples × members, as for `vote`.
    weights
        One weight for each member. They weight both the vote and the shares.
    decisions
        One label for each example, to stand in for the vote's own decisions, so that a
        soft vote or any other rule can be decomposed. `tied` is then 0.
    labels
        The legal labels, or "any". By default, the rule for strays applies.
    missing
        Further values that mean no vote, as for `vote`.

    Examples
    --------
    >>> vl.decompose(["a", "b"], [["a", "a", "a", "c"], ["b", "c", "c", "a"]])
    Decomposition(member_error=0.5, good=0.125, bad=0.125, vote_error=0.5, tied=0)
    """
    truth, table = check_with_truth(
        y, votes, weights=weights, labels=labels, missing=missing
    )
    count = count_votes(table)
    right = count.share_for(truth)  # The share of the members who are right.
    if decisions is None:
        credit = count.credit_for(truth)  # 1 if the vote is right, less in a tie.
        return identity(right, credit, count.tied)
    refuse_other_index(decisions=decisions, y=y, votes=votes)
    credit = 1.0 * (check_decisions(decisions, truth, table, missing) == truth)
    return identity(right, credit, tied=np.zeros(len(truth)))


def identity(
    right: Array, credit: Array, tied: Array, chances: Array | None = None
) -> Decomposition:
    """Average the terms over examples that are equally likely, or have these `chances`."""

    def mean(values: Array) -> float:
        if chances is None:
            return float(values.sum() / len(values))
        return min(1.0, float((values * chances).sum()))

    wrong, blame = 1 - right, 1 - credit
    return Decomposition(
        member_error=mean(wrong),
        good=mean(credit * wrong),
        bad=mean(blame * right),
        vote_error=mean(blame),
        tied=mean(tied),
    )


def two_class_identity(
    right_votes: Array, size: int, chances: Array | None = None
) -> Decomposition:
    """With two classes, the number of right votes is all that the identity needs."""
    margin = right_votes - (size - right_votes)
    return identity(right_votes / size, credit_for_margin(margin), margin == 0, chances)
