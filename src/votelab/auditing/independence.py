"""What the vote would score if its members made their mistakes independently.

Each imagined member answers the real one's rows, and is right on them as often. With two
classes that settles the matter. With more, it also matters where the wrong votes go,
so each keeps its habits: the wrong labels that it gives to each class.
"""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from .._numerics.cast_votes import labels_in_use
from .._tables import Array
from .._tables.counting import count_votes
from .._tables.labels import MISSING
from .._tables.votes import Votes
from ..unequal import weighted_accuracy

_SIMULATED_EXAMPLES = 50_000
_MOST_SIMULATED_VOTES = 5_000_000
_MOST_EXAMPLES_STUDIED = 20_000
_EXAMPLES_OF_A_HABIT = 3


@dataclass(frozen=True)
class Baseline:
    """The vote's error with independent members. `standard_error` is 0 if it is exact."""

    error: float
    standard_error: float


def independent_baseline(
    truth: Array, table: Votes, generator: np.random.Generator
) -> Baseline:
    """Return the error of a vote of independent members who are otherwise like these."""
    codes = table.codes
    answered = np.maximum(np.count_nonzero(codes, axis=0), 1)
    accuracies = (codes == truth[:, None]).sum(axis=0) / answered
    in_use = np.append(False, labels_in_use(table))
    in_use[truth] = True
    if in_use.sum() <= 2 and codes.all():
        weights = None if table.weights is None else table.weights.values
        # Too many different weights are refused, and are simulated below.
        with suppress(ValueError):
            return Baseline(1 - weighted_accuracy(accuracies, weights=weights), 0.0)

    studied = generator.permutation(len(truth))[:_MOST_EXAMPLES_STUDIED]
    mistakes = _Mistakes(truth[studied], codes[studied], np.flatnonzero(in_use))
    examples = min(_SIMULATED_EXAMPLES, _MOST_SIMULATED_VOTES // len(accuracies))
    rows = generator.choice(studied, examples)
    new_truth, absences = truth[rows], codes[rows].T == MISSING
    new_codes = np.tile(new_truth, (len(accuracies), 1))
    for member, (column, absent) in enumerate(zip(new_codes, absences, strict=True)):
        wrong = ~absent & (generator.random(examples) >= accuracies[member])
        column[absent] = MISSING
        column[wrong] = mistakes.draw(member, new_truth[wrong], generator)
    credit = count_votes(replace(table, codes=new_codes.T)).credit_for(new_truth)
    # A simulation that met no error has not shown that there is none.
    standard_error = max(credit.std() / np.sqrt(examples), 1 / examples)
    return Baseline(float(1 - credit.mean()), float(standard_error))


class _Mistakes:
    """The members' wrong answers, sorted by true class, to draw new ones from."""

    def __init__(self, truth: Array, codes: Array, in_use: Array) -> None:
        order = truth.argsort(kind="stable")
        self.truth, self._codes, self._in_use = truth[order], codes[order], in_use
        self._wrong = (self._codes != self.truth[:, None]) & (self._codes != MISSING)
        self._habits = self._find_habits()
        rows = self._wrong.nonzero()[0]
        self._anyones = self._by_class(self.truth[rows], self._habits[self._wrong])

    def draw(self, member: int, truth: Array, generator: np.random.Generator) -> Array:
        """Draw a wrong label for each of `truth`, from the most telling source there is."""
        wrong = self._wrong[:, member]
        own = self._by_class(self.truth[wrong], self._habits[wrong, member])
        labels = own.draw(truth, generator)
        # The member never erred on this class, so borrow from the members who did.
        untried = own.counts[truth] == 0
        labels[untried] = self._anyones.draw(truth[untried], generator)
        # No habit applies, so take one of the member's mistakes on any class.
        if wrong.any():
            loose = labels == MISSING
            labels[loose] = generator.choice(self._codes[wrong, member], loose.sum())
        # That may be this example's truth, so take any other label.
        unfit = (labels == MISSING) | (labels == truth)
        steps = generator.integers(1, max(2, len(self._in_use)), unfit.sum())
        places = self._in_use.searchsorted(truth[unfit]) + steps
        labels[unfit] = self._in_use.take(places, mode="wrap")
        return labels

    def _find_habits(self) -> Array:
        """Keep the wrong labels that a class gets on several examples.

        A rarer mistake belongs to its example. Members who all drew it would share it
        again, as they would on every free-text question.
        """
        rows, given = self._wrong.nonzero()[0], self._codes[self._wrong]
        confusions = self.truth[rows].astype(np.int64) * (self._in_use[-1] + 1) + given
        kind = np.unique(confusions, return_inverse=True)[1]
        # One sighting for each example. A sort is many times quicker here than np.unique.
        places = np.sort(kind * len(self.truth) + rows)
        sightings = places[np.diff(places, prepend=-1) > 0] // len(self.truth)
        habitual = np.bincount(sightings) >= _EXAMPLES_OF_A_HABIT
        habits = np.zeros_like(self._codes)
        habits[self._wrong] = given * habitual[kind]
        return habits

    def _by_class(self, truth: Array, labels: Array) -> "_Urns":
        return _Urns(labels, np.bincount(truth, minlength=self._in_use[-1] + 1))


@dataclass(frozen=True)
class _Urns:
    """An urn for each class: the first `counts[0]` labels, the next `counts[1]`, …"""

    labels: Array
    counts: Array

    def draw(self, classes: Array, generator: np.random.Generator) -> Array:
        """Draw from each class's urn. An empty urn gives `MISSING`."""
        counts, ends = self.counts[classes], self.counts.cumsum()[classes]
        drawn = np.zeros(len(classes), np.int64)
        places = generator.integers((ends - counts)[counts > 0], ends[counts > 0])
        drawn[counts > 0] = self.labels[places]
        return drawn
