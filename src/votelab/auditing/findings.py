"""Everything that an audit measures, as numbers."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .._numerics.cast_votes import labels_in_use
from .._numerics.pairs import PairCounts
from .._tables import Array
from .._tables.labels import GAPS_IN_A_FILE, MISSING
from .._tables.strays import is_closed
from ..decomposition import Decomposition, identity
from ..diversity import Pairwise
from .comparison import Comparison
from .holding_out import Rule
from .independence import Baseline, independent_baseline
from .members import AlikePair, error_intervals, most_alike, shared_strays
from .question import Question
from .rivals import BEST_MEMBER, MOST_CLASSES_MODELLED, PRUNED, Contest, Pruning
from .rules import WeightedVote, dawid_skene
from .sizes import error_by_size

VOTE, SOFT_VOTE, DAWID_SKENE = "vote", "soft vote", "Dawid–Skene"
_WORDS_FOR_A_GAP = {*GAPS_IN_A_FILE, "", "<NA>", "nan", "None"}


@dataclass(eq=False, repr=False)
class Findings:
    """The numbers of an audit. `votelab.Audit` describes each and adds the report."""

    names: tuple[str, ...]
    examples: int
    without_truth: int
    groups: int | None
    weighted: bool
    soft: bool
    missing_votes: Array
    unanswered: int
    tied: float
    dissent: float
    alike: list[AlikePair]
    classes: int = 0
    advice: str = VOTE
    winners: list[str] = field(default_factory=list)
    rules: dict[str, Comparison] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)
    decomposition: Decomposition | None = None
    best_member: int | None = None
    vote_vs_best: Comparison | None = None
    soft_vs_hard: Comparison | None = None
    soft_vs_best: Comparison | None = None
    vote_vs_constant: Comparison | None = None
    commonest_label: Any = None
    class_errors: dict[Any, float] = field(default_factory=dict)
    class_sizes: dict[Any, int] = field(default_factory=dict)
    balanced_errors: dict[str, float] = field(default_factory=dict)
    constant_members: tuple[int, ...] = ()
    member_errors: Array | None = None
    member_intervals: Array | None = None
    estimated_errors: Array | None = None
    independent: Baseline | None = None
    error_by_size: dict[int, float] = field(default_factory=dict)
    pairs: Pairwise | None = None
    pruned: Pruning | None = None
    shared_strays: dict[Any, int] = field(default_factory=dict)
    spelled_gaps: dict[str, int] = field(default_factory=dict)

    def measure(self, asked: Question, seeds: list[int]) -> Rule | None:
        """Fill in the rest, and return the advised rule, unless that is a soft vote."""
        whole, members = asked.table, np.arange(len(self.names))
        hard = WeightedVote(members, whole.weights)
        learned = None
        if 2 <= labels_in_use(whole).sum() <= MOST_CLASSES_MODELLED:
            learned, errors = dawid_skene(whole)
            # A member that always votes alone would seem never to err.
            in_company = whole.codes[np.count_nonzero(whole.codes, axis=1) > 1].any(
                axis=0
            )
            if in_company.sum() >= 3:
                self.estimated_errors = np.where(in_company, errors, np.nan)
        if not self.examples - self.without_truth:
            return None if self.soft else hard

        known = asked.scored
        credit = known.count.credit_for(known.truth)
        share = known.hard_count.share_for(known.truth)
        self.decomposition = identity(share, credit, known.count.tied)
        contest = Contest(known.truth, known.table, known.groups, credit, seeds[0])
        self.best_member = contest.enter_best_member()
        self._enter_given_rules(contest, known, hard)
        self.pruned = contest.enter_pruning()
        contest.enter_weights()
        if learned:
            contest.enter_fixed(DAWID_SKENE, learned)
        else:
            reason = (
                f"the votes do not hold 2 to {MOST_CLASSES_MODELLED} different labels"
            )
            contest.left_out[DAWID_SKENE] = reason
        contest.enter_stacking()
        self.rules, self.left_out = contest.results(), contest.left_out
        self.vote_vs_best = contest.against_best(credit)
        self._measure_classes(contest)
        self._measure_members(contest, seeds[1:])

        steady = self.pruned and self.pruned.steady
        self.winners = contest.winners(self.rules, without="" if steady else PRUNED)
        if not self.winners:
            return None if self.soft else hard
        self.advice = winner = self.winners[0]
        if winner == BEST_MEMBER and self.best_member is not None:
            self.advice = self.names[self.best_member]
        return None if winner == SOFT_VOTE else contest.learners[winner]()

    def _enter_given_rules(
        self, contest: Contest, known: Question, hard: WeightedVote
    ) -> None:
        if known.soft_count:
            soft = known.soft_count.credit_for(known.truth)
            if self.soft:
                contest.enter_fixed("hard vote", hard)
            else:
                contest.rivals[SOFT_VOTE] = soft
            hard_credit = contest.rivals.get("hard vote", contest.credit)
            self.soft_vs_hard = contest.compare(soft, hard_credit)
            self.soft_vs_best = contest.against_best(soft)
        if self.weighted:
            contest.enter_fixed("unweighted vote", WeightedVote(hard.members, None))

    def _measure_classes(self, contest: Contest) -> None:
        self.classes, labels = contest.classes, contest.table.labels.tolist()
        if self.classes == 1:
            return
        self.commonest_label = labels[contest.uses.argmax() - 1]
        self.vote_vs_constant = contest.compare(contest.credit, contest.constant())
        if is_closed(contest.uses):
            errors = contest.class_errors(contest.credit).tolist()
            for code, error in zip(np.flatnonzero(contest.uses), errors, strict=True):
                self.class_errors[labels[code - 1]] = error
                self.class_sizes[labels[code - 1]] = int(contest.uses[code])
        if contest.is_lopsided():
            for name, credit in {VOTE: contest.credit, **contest.rivals}.items():
                self.balanced_errors[name] = float(contest.class_errors(credit).mean())

    def _measure_members(self, contest: Contest, seeds: list[int]) -> None:
        truth, table, answered = contest.truth, contest.table, contest.answered
        wrong = answered & ~contest.right
        with np.errstate(invalid="ignore"):
            self.member_errors = wrong.sum(axis=0) / answered.sum(axis=0)
        constant = ~contest.useful & answered.all(axis=0)
        self.constant_members = tuple(np.flatnonzero(constant).tolist())
        self.member_intervals = error_intervals(wrong, answered, contest.groups)
        simulation, sizes = map(np.random.default_rng, seeds)
        self.independent = independent_baseline(truth, table, simulation)
        self.error_by_size = error_by_size(truth, table, sizes)
        self.shared_strays = shared_strays(truth, table)
        for code, label in enumerate(table.labels.tolist(), start=1):
            if label in _WORDS_FOR_A_GAP and code not in truth:
                self.spelled_gaps[label] = int((table.codes == code).sum())


def first_findings(asked: Question) -> dict[str, Any]:
    """What can be said with or without the truth. Rows that have one are preferred."""
    part = asked.scored
    hard, missing = part.hard_count, part.table.codes == MISSING
    pairs = PairCounts(part.truth, part.table.codes)
    cast = hard.support.sum(axis=0)
    dissent = (cast - hard.support.max(axis=0)) / (cast + (cast == 0))
    return {
        "names": tuple(map(_shown, asked.table.names)),
        "examples": len(asked.truth),
        "without_truth": int((asked.truth == MISSING).sum()),
        "groups": None if part.groups is None else int(part.groups.max()) + 1,
        "weighted": asked.table.weights is not None,
        "soft": asked.soft,
        "missing_votes": missing.sum(axis=0),
        "unanswered": int(missing.all(axis=1).sum()),
        "tied": float(part.count.tied.mean()),
        "dissent": float(dissent.mean()),
        "alike": most_alike(pairs, len(missing)),
        "pairs": Pairwise(pairs) if asked.truth.any() else None,
    }


def _shown(name: Any) -> str:
    """A bare number would be lost among the report's other numbers."""
    if isinstance(name, tuple):
        return " / ".join(map(str, name))
    return f"member {name}" if str(name).isdigit() else str(name)
