"""Ways to combine the members. Each is learned from a table, and can count another."""

import warnings
from dataclasses import dataclass, replace

import numpy as np

from .._numerics.cast_votes import CastVotes, labels_in_use
from .._tables import Array
from .._tables.counting import Count, count_votes
from .._tables.labels import MISSING
from .._tables.votes import Votes
from .._tables.weights import Weights
from ..selection import greedy_order
from ..unlabelled import TIE_TOLERANCE, accuracies_in, run_em

#: Limits on the work of learning. The report says when one has applied.
MOST_ROWS_PRUNED_ON, MOST_VOTES_STACKED = 10_000, 500_000
_MOST_VOTES_TRIED = 200_000_000
#: A weight that counts only where every member with a real weight is silent.
_STAND_IN = 1e-9


@dataclass(frozen=True)
class WeightedVote:
    """A vote of some `members`, with these `weights` or else equal ones."""

    members: Array
    weights: Weights | None

    def count(self, table: Votes) -> Count:
        codes = table.codes.take(self.members, axis=1)
        return count_votes(replace(table, codes=codes, weights=self.weights))


@dataclass(frozen=True)
class Evidence:
    """Each vote adds to each class's log-odds, as in stacking and in Dawid–Skene."""

    #: The codes of the classes, and the evidence for each before any vote.
    classes: Array
    prior: Array
    #: Members × codes × classes. A gap's code adds nothing.
    terms: Array

    def count(self, table: Votes) -> Count:
        totals = np.tile(self.prior, (len(table.codes), 1))
        for terms, column in zip(self.terms, table.codes.T, strict=True):
            totals += terms.take(column, axis=0)
        odds = np.exp(totals - totals.max(axis=1, keepdims=True)).T
        answered = (table.codes != MISSING).any(axis=1)
        return Count(self.classes[:, None], odds * answered, TIE_TOLERANCE)


def alone(member: int, table: Votes) -> WeightedVote:
    """One member decides, and the vote stands in where it is silent."""
    members = np.arange(len(table.names))
    others = _STAND_IN * (table.weights.values if table.weights else 1)
    return WeightedVote(members, Weights(np.where(members == member, 1, others)))


def log_odds_vote(truth: Array, table: Votes, classes: int) -> WeightedVote:
    """Weight by log((K − 1) p / q), with each p drawn a little towards the crowd's."""
    right = (table.codes == truth[:, None]).sum(axis=0)
    answered = np.count_nonzero(table.codes, axis=0)
    crowd = (right.sum() + 1) / (answered.sum() + 2)
    p = (right + 2 * crowd) / (answered + 2)
    weights = np.maximum(np.log(max(1, classes - 1) * p / (1 - p)), _STAND_IN)
    return WeightedVote(np.arange(len(p)), Weights(weights / weights.max()))


def most_kept(examples: int, candidates: int) -> int:
    """Return the largest size that pruning tries."""
    affordable = _MOST_VOTES_TRIED // (min(examples, MOST_ROWS_PRUNED_ON) * candidates)
    return max(1, min(candidates - 1, affordable))


def pruned_vote(truth: Array, table: Votes, among: Array, most: int) -> WeightedVote:
    """Select greedily `among` some members, and stop at the size that scores best."""
    truth, table = truth[:MOST_ROWS_PRUNED_ON], table.take(slice(MOST_ROWS_PRUNED_ON))

    def vote_of(members: Array) -> WeightedVote:
        if table.weights is None:
            return WeightedVote(members, None)
        values = table.weights.values[members]
        return WeightedVote(members, replace(table.weights, values=values))

    pool = replace(table, codes=table.codes[:, among], weights=vote_of(among).weights)
    order = among[greedy_order(truth, pool, most)]
    votes = [vote_of(order[:size]) for size in range(1, most + 1)]
    totals = [vote.count(table).credit_for(truth).sum() for vote in votes]
    # Rounded, so that the smallest of equally good sizes wins on every processor.
    return votes[np.round(totals, 6).argmax()]


def stacking(truth: Array, table: Votes) -> Evidence:
    """Fit a logistic regression with one feature for each member and label."""
    from scipy.sparse import csr_array
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LogisticRegression
    from threadpoolctl import threadpool_limits

    votes = np.count_nonzero(table.codes, axis=1).cumsum()
    codes = table.codes[: np.searchsorted(votes, MOST_VOTES_STACKED) + 1]
    truth, shape = truth[: len(codes)], (codes.shape[1], len(table.labels) + 1)
    classes = np.unique(truth)
    prior, terms = np.zeros(len(classes)), np.zeros((*shape, len(classes)))
    rows, members = codes.nonzero()
    if len(classes) > 1 and len(rows):
        seen, column = np.unique(
            members * shape[1] + codes[rows, members], return_inverse=True
        )
        features = csr_array(
            (np.ones(len(rows)), (rows, column)), (len(codes), len(seen))
        )
        with (
            warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
            # NumPy's threads and SciPy's would spend the time waiting for each other.
            threadpool_limits(1, user_api="blas"),
        ):
            model = LogisticRegression().fit(features, truth)
        # With two classes, scikit-learn scores only the second.
        scored = slice(-len(model.coef_), None)
        prior[scored] = model.intercept_
        terms.reshape(-1, len(classes))[seen, scored] = model.coef_.T
    return Evidence(classes, prior, terms)


def dawid_skene(table: Votes) -> tuple[Evidence, Array]:
    """Return the rule that `votelab.dawid_skene` learns, and its members' errors."""
    used = labels_in_use(table)
    cast = CastVotes(table, used)
    shares, confusion, belief = run_em(cast)
    terms = np.zeros((len(table.names), len(used) + 1, len(shares)))
    terms[:, 1:][:, used] = np.log(confusion).transpose(1, 2, 0)
    errors = 1 - accuracies_in(cast.sum_by_member_and_label(belief).transpose(1, 0, 2))
    return Evidence(np.flatnonzero(used) + 1, np.log(shares), terms), errors
