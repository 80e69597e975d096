"""The vote's rivals, each scored on rows that it did not learn from, and which to use."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from .._tables import Array
from .._tables.labels import MISSING
from .._tables.strays import is_closed
from .._tables.votes import Votes
from . import rules
from .best_member import against_best_member
from .comparison import TAIL, Comparison, compare, evidence_in, paired_interval
from .holding_out import Learned, Rule, deals_for, held_out_credit

BEST_MEMBER, PRUNED = "best member", "pruned vote"
#: A member that answered less than this share of the rows cannot replace the vote.
LEAST_ANSWERED = 0.9
MOST_CLASSES_MODELLED = 100
_ONE_STANDARD_ERROR = 0.16


@dataclass(frozen=True)
class Pruning:
    """A subset of the members, chosen greedily.

    Attributes
    ----------
    members : tuple of int
        Their column positions, in the order chosen. They keep their weights.
    comparison : Comparison
        Such a choice against the whole ensemble, on rows that it did not see.
    steady : bool
        Whether every choice made with some rows held out kept these same members.
    sizes : tuple of int
        The fewest and the most members that those choices kept.
    most_tried : int
        The largest size that was tried.
    """

    members: tuple[int, ...]
    comparison: Comparison
    steady: bool
    sizes: tuple[int, int]
    most_tried: int


@dataclass
class Contest:
    """The vote's `credit` on each row, and its rivals', from the simplest up."""

    truth: Array
    table: Votes
    groups: Array | None
    credit: Array
    seed: int
    rivals: dict[str, Array] = field(default_factory=dict)
    #: For each rival that uses votes alone, how to learn it from all the rows.
    learners: dict[str, Callable[[], Rule]] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        codes = self.table.codes
        self.right, self.answered = codes == self.truth[:, None], codes != MISSING
        self.uses = np.bincount(self.truth)
        self.classes = int(np.count_nonzero(self.uses))
        # A member with one answer is the constant baseline, and is reported as that.
        varied = ((codes != codes.max(axis=0)) & self.answered).any(axis=0)
        self.useful = varied | (self.classes == 1 or not varied.any())
        self._full = self.answered.mean(axis=0) >= LEAST_ANSWERED
        self._stand_ins = np.flatnonzero(self._full & self.useful)
        generator = np.random.default_rng(self.seed)
        self._deals = deals_for(self.table, self.groups, generator)
        self._wobbles: dict[str, Array] = {}
        self._shuffled = np.concatenate(self._deals[0])

    def enter_best_member(self) -> int | None:
        if not self._stand_ins.size:
            self.left_out[BEST_MEMBER] = "no member answered 90% of the rows"
            return None
        right, answered = (t[:, self._stand_ins] for t in (self.right, self.answered))
        top = int(self._stand_ins[(right.sum(axis=0) / answered.sum(axis=0)).argmax()])
        own = np.where(self.answered[:, top], self.right[:, top], self.credit)
        self.rivals[BEST_MEMBER] = own
        self.learners[BEST_MEMBER] = partial(rules.alone, top, self.table)
        return top

    def enter_fixed(self, name: str, rule: Rule) -> None:
        """Enter a rule that has learned nothing from the truth."""
        self.rivals[name] = rule.count(self.table).credit_for(self.truth)
        self.learners[name] = lambda: rule

    def enter_pruning(self) -> Pruning | None:
        weighted = self.table.weights.values > 0 if self.table.weights else True
        among = np.flatnonzero(self.useful & weighted)
        if not (among.size and self._full[among].all()):
            self.left_out[PRUNED] = "some members answered under 90% of the rows"
            return None
        most = rules.most_kept(len(self.truth), len(among))
        learn = partial(rules.pruned_vote, among=among, most=most)
        tried = [set(each.members.tolist()) for each in self._enter(PRUNED, learn)]
        rule = learn(self.truth[self._shuffled], self.table.take(self._shuffled))
        self.learners[PRUNED] = lambda: rule
        return Pruning(
            members=(kept := tuple(rule.members.tolist())),
            comparison=self._against_vote(PRUNED, TAIL),
            steady=all(each == set(kept) for each in tried),
            sizes=(min(map(len, [kept, *tried])), max(map(len, [kept, *tried]))),
            most_tried=most,
        )

    def enter_weights(self) -> None:
        self._enter("weighted vote", partial(rules.log_odds_vote, classes=self.classes))

    def enter_stacking(self) -> None:
        if is_closed(self.uses) and self.classes <= MOST_CLASSES_MODELLED:
            self._enter("stacking", rules.stacking)
        else:
            self.left_out["stacking"] = (
                f"the truth is not a closed set of 2 to {MOST_CLASSES_MODELLED} classes"
            )

    def compare(self, credit: Array, rival: Array, tail: float = TAIL) -> Comparison:
        return compare(credit, rival, groups=self.groups, tail=tail)

    def against_best(self, credit: Array, tail: float = TAIL) -> Comparison | None:
        if not self._stand_ins.size:
            return None
        return against_best_member(
            credit,
            self.right[:, self._stand_ins],
            np.random.default_rng(self.seed),
            answered=self.answered[:, self._stand_ins],
            groups=self.groups,
            tail=tail,
        )

    def results(self) -> dict[str, Comparison]:
        """Compare each rival with the vote. The risk of a fluke is shared among them."""
        tail = TAIL / len(self.rivals)
        found = {name: self._against_vote(name, tail) for name in self.rivals}
        if best := self.against_best(self.credit, tail):
            found[BEST_MEMBER] = Comparison(
                best.rival_error, best.error, -best.high, -best.low, best.examples
            )
        return found

    def constant(self) -> Array:
        """Return the credit for always giving the commonest true label."""
        return np.asarray(1.0 * (self.truth == self.uses.argmax()))

    def class_errors(self, credit: Array) -> Array:
        present = self.uses > 0
        return np.asarray(
            1 - np.bincount(self.truth, credit)[present] / self.uses[present]
        )

    def is_lopsided(self) -> bool:
        *others, commonest = np.sort(self.uses[self.uses > 0])
        return is_closed(self.uses) and bool(commonest >= 3 * np.median(others))

    def winners(self, results: dict[str, Comparison], *, without: str) -> list[str]:
        """List the rivals that earn a change and cannot be told from the best of them.

        First comes the simplest that is within a standard error of the best.
        """
        worthy = {
            name: credit
            for name, credit in self.rivals.items()
            if name != without and results[name].wins and self._is_of_use(credit)
        }
        best = max(worthy, key=lambda name: results[name].gain, default="")

        def trails(name: str, tail: float) -> bool:
            return self.compare(worthy[name], worthy[best], tail).loses

        close = [name for name in worthy if not trails(name, TAIL)]
        return sorted(close, key=lambda name: trails(name, _ONE_STANDARD_ERROR))

    def _against_vote(self, name: str, tail: float) -> Comparison:
        found = self.compare(self.rivals[name], self.credit, tail)
        if name not in self._wobbles:
            return found
        columns = np.column_stack(
            [self.rivals[name] - self.credit, self._wobbles[name]]
        )
        total, squares, units = evidence_in(
            columns, np.ones(columns.shape, bool), self.groups
        )
        low, high = paired_interval(total[0], squares.sum(), units[0], tail)
        return replace(found, low=float(low), high=float(high))

    def _is_of_use(self, credit: Array) -> bool:
        if self.classes > 1 and not self.compare(credit, self.constant()).wins:
            return False
        own, vote = (self.class_errors(each).mean() for each in (credit, self.credit))
        return not self.is_lopsided() or bool(own <= vote)

    def _enter(
        self, name: str, learn: Callable[[Array, Votes], Learned]
    ) -> list[Learned]:
        truth, table, rows = self.truth, self.table, self._shuffled
        found = held_out_credit(learn, truth, table, self._deals)
        self.rivals[name], self._wobbles[name], learned = found
        self.learners[name] = lambda: learn(truth[rows], table.take(rows))
        return learned
