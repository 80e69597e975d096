"""Everything that an audit measures, as numbers."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from .._numerics.pairs import PairCounts
from .._tables import Array
from .._tables.arguments import Seed, as_generator
from .._tables.counting import count_votes
from .._tables.labels import GAPS_IN_A_FILE, MISSING
from .._tables.votes import Votes
from ..decomposition import Decomposition, identity
from ..diversity import MOST_MEMBERS_PAIRED, Pairwise
from .best_member import against_best_member
from .comparison import Comparison, compare
from .independence import Baseline, independent_baseline
from .soft import soft_credit
from .subsets import Pruning, error_by_size, prune

_WORDS_FOR_A_GAP = {*GAPS_IN_A_FILE, "", "<NA>", "nan", "None"}


@dataclass(frozen=True, eq=False, repr=False)
class Findings:
    """The numbers of an audit. `votelab.Audit` describes each and adds the report."""

    names: tuple[str, ...]
    examples: int
    classes: int
    weighted: bool
    decomposition: Decomposition
    member_errors: Array
    missing_votes: Array
    unanswered: int
    spelled_gaps: dict[str, int]
    vote_vs_best: Comparison
    soft_vs_hard: Comparison | None
    soft_vs_best: Comparison | None
    independent: Baseline
    error_by_size: dict[int, float]
    pairs: Pairwise
    pruned: Pruning

    @classmethod
    def measure(
        cls, truth: Array, table: Votes, probabilities: Any, classes: Any, rng: Seed
    ) -> Self:
        """Measure everything."""
        # Streams of their own: the data may have been made with the same seed.
        folds, simulation, sizes, halves = as_generator(rng).integers(2**63, size=4)
        _check_size(*table.codes.shape)
        if probabilities is None and classes is not None:
            raise ValueError("classes names the columns of probabilities. Pass both.")

        count = count_votes(table)
        credit = count.credit_for(truth)
        right, missing = table.codes == truth[:, None], table.codes == MISSING
        soft_vs_hard = soft_vs_best = None
        if probabilities is not None:
            soft = soft_credit(truth, table, probabilities, classes)
            soft_vs_hard = compare(soft, credit)
            soft_vs_best = against_best_member(soft, right, as_generator(folds))
        with np.errstate(invalid="ignore"):
            member_errors = 1 - right.sum(axis=0) / (~missing).sum(axis=0)
        return cls(
            names=tuple(map(_shown, table.names)),
            examples=len(truth),
            classes=len(np.unique(truth)),
            weighted=table.weights is not None,
            decomposition=identity(count.share_for(truth), credit, count.tied),
            member_errors=member_errors,
            missing_votes=missing.sum(axis=0),
            unanswered=int(missing.all(axis=1).sum()),
            spelled_gaps=_count_spelled_gaps(truth, table),
            vote_vs_best=against_best_member(credit, right, as_generator(folds)),
            soft_vs_hard=soft_vs_hard,
            soft_vs_best=soft_vs_best,
            independent=independent_baseline(truth, table, as_generator(simulation)),
            error_by_size=error_by_size(truth, table, as_generator(sizes)),
            pairs=Pairwise(PairCounts(truth, table.codes)),
            pruned=prune(truth, table, as_generator(halves)),
        )


def _check_size(examples: int, members: int) -> None:
    if examples < 2 or members < 2:
        raise ValueError(
            f"votes has shape {(examples, members)}, but an audit needs at least two "
            "examples (rows) and two members (columns)."
        )
    if members > MOST_MEMBERS_PAIRED:
        raise ValueError(
            f"votes has {members:,} members (columns), but an audit takes at most "
            f"{MOST_MEMBERS_PAIRED:,}. Pass a sample of the columns, or use decompose."
        )


def _count_spelled_gaps(truth: Array, table: Votes) -> dict[str, int]:
    """Count the votes for labels that read as "no vote", and are never true."""
    return {
        label: int((table.codes == code).sum())
        for code, label in enumerate(table.labels.tolist(), start=1)
        if label in _WORDS_FOR_A_GAP and code not in truth
    }


def _shown(name: Any) -> str:
    """A bare number would be lost among the report's other numbers."""
    if isinstance(name, tuple):
        return " / ".join(map(str, name))
    return f"member {name}" if str(name).isdigit() else str(name)
