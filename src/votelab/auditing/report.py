"""The audit of an ensemble, as a report for a notebook or a terminal."""

from typing import Any

from .._tables.arguments import Seed
from .._tables.votes import check_with_truth
from . import rendering
from .contents import describe
from .findings import Findings
from .wording import verdict


class Audit(Findings):
    """What `audit` found. It shows as a report, and `print` gives the report as text.

    Errors and gains are shares from 0 to 1, with ties split. A comparison has `error`,
    `rival_error`, their difference `gain`, a 95% interval for the gain from `low` to
    `high`, and `wins` and `loses`, which are both false if it is too close to call.

    Attributes
    ----------
    decomposition : Decomposition
    vote_vs_best : Comparison
        The vote against its best member, whose error is found on held-out rows.
    soft_vs_hard, soft_vs_best : Comparison or None
        The soft vote against the hard vote and the best member, given probabilities.
    independent : Baseline
        The `error` of the vote, were the members independent, and its `standard_error`
        if it is simulated.
    error_by_size : dict
        The mean error of a vote of so many members, picked at random.
    pruned : Pruning
        The positions of the `members` of a smaller ensemble, and its `comparison` with
        the whole one on held-out rows.
    pairs : Pairwise
    names, member_errors, missing_votes
        One entry for each member. Its error is on the rows that it answered, and is
        NaN if it answered none.
    examples, classes, unanswered : int
        How many examples, different true labels, and examples with no vote there are.
    spelled_gaps : dict
        The number of votes for each label, such as "NA", that is never true and may
        have been meant as a missing vote.
    weighted : bool
        Whether the members' weights are unequal.
    """

    @property
    def verdict(self) -> str:
        """One sentence on whether the vote beats its best member."""
        return verdict(self)

    def to_html(self) -> str:
        """Return the report as a piece of HTML that holds its own plots."""
        return rendering.as_html(describe(self))

    def __repr__(self) -> str:
        return rendering.as_text(describe(self))

    def _repr_html_(self) -> str:
        return self.to_html()


def audit(
    y: Any,
    votes: Any,
    *,
    weights: Any = None,
    probabilities: Any = None,
    classes: Any = None,
    labels: Any = None,
    missing: Any = (),
    rng: Seed = 0,
) -> Audit:
    r"""Find out whether voting helps, why, and how sure that is.

    Two classifiers are compared by their mean gain :math:`\bar d`, where :math:`d_i` is
    the difference in their credit on example :math:`i`. Its 95% interval is Student's,
    after adding one :math:`d = 1` and one :math:`d = -1`, and is widened by half an example
    on each side. The best member and the pruned ensemble are scored on rows that their
    choice did not see, and the interval for the best member allows for not knowing
    which it is.

    The examples must be independent draws that played no part in training the members
    or in setting their weights.

    Parameters
    ----------
    y
        The true label of each example.
    votes
        A table of labels, examples × members, as for `vote`, with from 2 to 2,001
        members. A DataFrame's columns name them.
    weights
        One weight for each member, used in every vote that the audit holds.
    probabilities, classes
        The same members' scores, as for `soft_vote`, to compare hard with soft.
    labels, missing
        As for `decompose`.
    rng
        A seed or a Generator, for the held-out rows and the simulated parts.

    Examples
    --------
    >>> take_turns = [[0, 1, 1], [1, 0, 1], [1, 1, 0], [1, 1, 1]]
    >>> vl.audit([1] * 4, take_turns).vote_vs_best.wins
    False
    >>> report = vl.audit([1] * 400, take_turns * 100)
    >>> report.vote_vs_best.wins, round(report.decomposition.good, 6)
    (True, 0.25)
    """
    truth, table = check_with_truth(
        y, votes, weights=weights, labels=labels, missing=missing
    )
    return Audit.measure(truth, table, probabilities, classes, rng)
