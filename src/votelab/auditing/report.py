"""The audit of an ensemble, as a report for a notebook or a terminal."""

from dataclasses import replace
from typing import Any

import numpy as np

from .._tables import Array
from .._tables.arguments import Seed, as_generator
from .._tables.labels import as_label_set, decode, recode
from .._tables.ties import draw_lots, is_greatest
from .._tables.votes import check_votes
from . import rendering
from .contents import describe
from .findings import SOFT_VOTE, VOTE, Findings, first_findings
from .question import Question, check_question
from .rivals import BEST_MEMBER
from .rules import Evidence
from .wording import verdict


class Audit(Findings):
    """What `audit` found. It shows as a report, and `print` gives the report as text.

    Errors and gains are shares from 0 to 1, with ties split. A comparison has `error`,
    `rival_error`, their difference `gain`, a 95% interval for the gain from `low` to
    `high`, and `wins` and `loses`, which are both false if it is too close to call.
    What could not be measured, as with no truth, is None or empty.

    Attributes
    ----------
    advice : str
        "vote", or the name of the member or rule that was shown to be better.
    code : str
        A line that applies the advice to `new_votes`, if this audit is called `report`.
    rules : dict
        Each rival's comparison with the vote. These intervals hold all together, so
        they are wider than the other comparisons'.
    winners : list
        The rules that earn a change and cannot be told from the best, the advice first.
    left_out : dict
        Why each missing rival was not tried.
    decomposition : Decomposition
    vote_vs_best : Comparison or None
        The vote against `best_member`, a position, whose error is found on held-out
        rows. It is None if no member answered 90% of the rows.
    vote_vs_constant : Comparison or None
        The vote against always answering the `commonest_label`.
    soft_vs_hard, soft_vs_best : Comparison or None
        The soft vote against the hard vote and the best member, given probabilities.
    class_errors, class_sizes : dict
        The vote's error on each class of a closed truth, and the class's examples.
    balanced_errors : dict
        The mean of those errors, for "vote" and for each rule. It is given if the truth
        is lopsided: its commonest class has three times the rows of the median other.
    independent : Baseline
        The `error` of the hard vote, were the members to answer the same rows
        independently, and its `standard_error` if it is simulated.
    error_by_size : dict
        The mean error with up to so many of each row's votes, picked at random.
    pruned : Pruning or None
        The positions of the `members` of a smaller ensemble, its `comparison` with the
        whole one on held-out rows, and whether the choice is `steady`.
    pairs : Pairwise
    names, member_errors, member_intervals, missing_votes, estimated_errors
        One entry for each member. Its error is on the rows that it answered, and is NaN
        if it answered none. The estimate is Dawid–Skene's, which uses no truth, and
        needs three members who share rows with others.
    examples, without_truth, classes, unanswered : int
        How many examples, examples of unknown truth, different true labels, and
        examples with no vote there are.
    shared_strays : dict
        The five strays that members share on most examples, and on how many.
    spelled_gaps : dict
        The number of votes for each label, such as "NA", that is never true and may
        have been meant as a missing vote.
    weighted, soft : bool
        Whether the vote under audit has unequal weights, and whether it is soft.
    """

    def __init__(self, asked: Question, missing: Any, given: Any, rng: Seed) -> None:
        super().__init__(**first_findings(asked))
        # Streams of their own: the data may have been made with the same seed.
        self._rule = self.measure(
            asked, as_generator(rng).integers(2**63, size=3).tolist()
        )
        self._table, self._missing = (
            asked.table.take(slice(0)),
            as_label_set("", missing),
        )
        self.code = self._line_of_code(given)

    @property
    def verdict(self) -> str:
        """What to use, and on what evidence, in a few sentences."""
        return verdict(self)

    def predict(self, new_votes: Any, *, rng: "Seed | None" = None) -> Array:
        """Apply the advice to new votes of the same members, in the same order."""
        if self._rule is None:
            raise ValueError(
                f"The advice is a soft vote, which needs scores: {self.code}"
            )
        new, old = check_votes(new_votes, missing=self._missing), self._table
        are_named = not (isinstance(new.names, range) or isinstance(old.names, range))
        if len(new.names) != len(old.names) or (are_named and new.names != old.names):
            raise ValueError(
                f"new_votes must have the audited table's {len(old.names):,} columns, in "
                "the same order. Leave a silent member's column empty. In pandas, use "
                "new_votes.reindex(columns=votes.columns), which also drops new members."
            )
        codes, labels = recode(new.codes, new.labels, old.labels)
        if isinstance(self._rule, Evidence) and codes.max() > len(old.labels):
            unknown = labels.tolist()[codes.max() - 1]
            raise ValueError(f"new_votes holds {unknown!r}, which the audit never saw.")
        count = self._rule.count(replace(new, codes=codes, labels=labels))
        leading = is_greatest(count.support, count.tolerance)
        return decode(draw_lots(count.candidates, leading, rng), labels)

    def to_html(self) -> str:
        """Return the report as a piece of HTML that holds its own figure."""
        return rendering.as_html(describe(self, self.code))

    def __repr__(self) -> str:
        return rendering.as_text(describe(self, self.code))

    def _repr_html_(self) -> str:
        return self.to_html()

    def _line_of_code(self, given: Any) -> str:
        winner, t = [*self.winners, VOTE][0], self.best_member
        if winner == VOTE and hasattr(given, "predict"):
            return "model.predict(new_X)"
        if winner == SOFT_VOTE or (winner == VOTE and self.soft):
            weights = ", weights=weights" * self.weighted
            return f"vl.soft_vote(new_probabilities, classes=classes{weights})"
        if winner == VOTE and not (self.weighted or self._missing):
            return "vl.vote(new_votes)"
        if (
            winner == BEST_MEMBER
            and t is not None
            and not np.any(self.missing_votes[t])
        ):
            names = self._table.names
            if isinstance(given, np.ndarray):
                return f"new_votes[:, {t}]"
            is_key = type(names[t]) in (str, int, tuple) and names.count(names[t]) == 1
            if is_key and not isinstance(names, range):
                return f"new_votes[{names[t]!r}]"
        return "report.predict(new_votes)"


def audit(
    y: Any,
    votes: Any,
    *,
    X: Any = None,
    weights: Any = None,
    probabilities: Any = None,
    classes: Any = None,
    groups: Any = None,
    labels: Any = None,
    missing: Any = (),
    rng: Seed = 0,
) -> Audit:
    r"""Find out whether to keep a vote, what to use instead, and how sure that is.

    The vote meets its best member, the soft vote, a pruned vote, a vote with log-odds
    weights, Dawid–Skene, and stacking by logistic regression. Whatever learns from the
    truth is cross-validated. A rival earns a change if it is shown to beat the vote,
    allowing for the number of rivals, and to beat any one fixed answer; on a lopsided
    truth it must also cost no balanced error, and a pruning must be steady. The advice
    is the simplest such rival that is within a standard error of the best of them.

    Two classifiers are compared by their mean gain :math:`\bar d`, where :math:`d_i` is
    the difference in their credit on example :math:`i`. Its 95% interval is Student's,
    after adding one :math:`d = 1` and one :math:`d = -1`, and is widened by half an example
    on each side. The interval for the best member allows for not knowing which it is.
    That for a learned rule also counts how its results change from fold to fold.

    The examples, or their groups, must be independent draws that played no part in
    training the members or in setting their weights.

    Parameters
    ----------
    y
        The true label of each example, with gaps where it is not known. With None, the
        report gives only what agreement can show.
    votes
        A table of labels, examples × members, as for `vote`, with from 2 to 2,001
        members. A DataFrame's columns name them. With `X`, fitted models instead.
    X
        Examples for fitted models, as for `member_votes`. The audit is then of the rule
        that the model uses, with its weights, and softly if it votes softly.
    weights
        One weight for each member, for the vote under audit.
    probabilities, classes
        The same members' scores, as for `soft_vote`, to compare hard with soft.
    groups
        Each row's group, such as the passage that a question is about. Every interval
        and split keeps a group's rows together.
    labels, missing
        As for `decompose`.
    rng
        A seed or a Generator, for the held-out rows and the simulated parts.

    Examples
    --------
    >>> take_turns = [[0, 1, 1], [1, 0, 1], [1, 1, 0], [1, 1, 1]]
    >>> vl.audit([1] * 4, take_turns).vote_vs_best.wins
    False
    >>> report = vl.audit([1] * 100, take_turns * 25)
    >>> report.advice, report.vote_vs_best.wins, report.vote_vs_best.gain
    ('vote', True, 0.25)
    """
    asked = check_question(
        y,
        votes,
        X=X,
        weights=weights,
        probabilities=probabilities,
        classes=classes,
        groups=groups,
        labels=labels,
        missing=missing,
    )
    return Audit(asked, missing, votes, rng)
