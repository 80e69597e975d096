"""`bias_variance`, beside the same terms in plain NumPy and SciPy."""

from dataclasses import astuple
from functools import partial

import numpy as np
from scipy import stats
from tables import ensemble
from timing import heading, race

import votelab as vl


def scipy_mode(votes, axis):
    return stats.mode(votes, axis=axis).mode


def counted_mode(votes, axis):
    counts = [(votes == label).sum(axis=axis) for label in range(votes.max() + 1)]
    return np.argmax(counts, axis=0)


def zero_one_terms(y, votes, mode):
    """These modes give a tie to the least label, and nothing is checked."""
    member_error = (votes != y[:, None]).mean()
    bias, error = (mode(votes, 0) != y[:, None]).mean(), (mode(votes, 2) != y).mean()
    return error, bias, member_error - bias, member_error - error


def squared_terms(y, numbers):
    return (
        ((numbers.mean(axis=2) - y) ** 2).mean(),
        ((numbers.mean(axis=0) - y[:, None]) ** 2).mean(),
        numbers.var(axis=0).mean(),
        numbers.var(axis=2).mean(),
    )


def zero_one(sets, examples, members, classes):
    y, votes = ensemble(examples, sets * members, classes)
    votes = votes.reshape(examples, sets, members).transpose(1, 0, 2).copy()
    ours = partial(vl.bias_variance, y, votes, loss="zero-one")
    modes = scipy_mode, counted_mode
    forms = [partial(zero_one_terms, y, votes, mode) for mode in modes]
    # The rules for ties differ, so compare on two classes, which cannot tie here.
    two = vl.bias_variance(y % 2, votes % 2, loss="zero-one")
    for mode in modes:
        np.testing.assert_allclose(astuple(two), zero_one_terms(y % 2, votes % 2, mode))
    case = f"Zero-one, {sets} × {examples:,} × {members}, {classes} classes"
    # Nobody waits for the small case, which takes under a millisecond.
    race(case, ours, "NumPy or SciPy", forms, 2 if examples > 1_000 else None)


def squared(sets, examples, members):
    rng = np.random.default_rng(0)
    y, numbers = rng.normal(size=examples), rng.normal(size=(sets, examples, members))
    ours = partial(vl.bias_variance, y, numbers, loss="squared")
    plain = partial(squared_terms, y, numbers)
    np.testing.assert_allclose(astuple(ours()), plain())
    race(f"Squared, {sets} × {examples:,} × {members}", ours, "NumPy", [plain], None)


def run():
    heading("Bias, variance and diversity")
    for shape in [(11, 200, 11), (51, 10_000, 51)]:
        for classes in (2, 10):
            zero_one(*shape, classes)
        squared(*shape)
