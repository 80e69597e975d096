"""The audit's statistics, against exact values and simulations with a known truth."""

from itertools import combinations

import numpy as np
import pytest
from scipy.stats import multinomial

import votelab as vl
from votelab._tables.votes import check_with_truth
from votelab.auditing.best_member import against_best_member, held_out_error
from votelab.auditing.comparison import compare, paired_interval
from votelab.auditing.rivals import Contest


@pytest.mark.parametrize("examples", [5, 10, 30, 100, 300])
@pytest.mark.parametrize(
    ("win", "loss"),
    [(0, 0), (0.01, 0), (0.02, 0.02), (0.05, 0.01), (0.1, 0), (0.2, 0.1), (0.4, 0.4)],
)
def test_exact_coverage_of_the_paired_interval(examples, win, loss):
    wins, losses = np.triu_indices(examples + 1)
    losses = losses - wins
    counts = np.column_stack([wins, losses, examples - wins - losses])
    chances = multinomial.pmf(counts, examples, [win, loss, 1 - win - loss])
    low, high = paired_interval(wins - losses, wins + losses, examples)
    assert chances[(low <= win - loss) & (win - loss <= high)].sum() >= 0.95


def test_paired_interval_is_the_usual_one_with_plenty_of_examples():
    credit, rival = np.random.default_rng(0).random((2, 100_000)) < 0.7
    found = compare(credit * 1.0, rival * 1.0)
    reach = 1.96 * np.std(credit * 1.0 - rival) / np.sqrt(100_000)
    assert found.high - found.gain == pytest.approx(reach, rel=0.002)


@pytest.mark.parametrize("examples", [2, 5, 100])
@pytest.mark.parametrize("wins", [0, 1, 2, 5])
def test_a_few_disagreements_decide_nothing(examples, wins):
    found = compare(np.ones(examples), 1.0 * (np.arange(examples) >= wins))
    assert not found.wins
    assert -1 <= found.low <= found.gain <= found.high <= 1


def two_class_credit(right):
    return (np.sign(2 * right.sum(axis=1) - right.shape[1]) + 1) / 2


def population(accuracies, shared):
    """Right and wrong votes of members whose mistakes have a share in common."""
    rng = np.random.default_rng(0)
    luck = rng.random((50_000, len(accuracies)))
    luck = np.where(rng.random(luck.shape) < shared, rng.random((50_000, 1)), luck)
    return luck < accuracies


POPULATIONS = {
    "equal members": ([0.7] * 25, 0.8),
    "close members": (np.linspace(0.66, 0.74, 9), 0.6),
    "one clear leader": ([0.9] + [0.6] * 10, 0.3),
    "few disagreements": ([0.97] * 5, 0.9),
    "many ties": ([0.6, 0.65, 0.7, 0.7], 0),
}


@pytest.mark.parametrize("examples", [15, 100, 1000])
@pytest.mark.parametrize("kind", POPULATIONS)
def test_interval_covers_the_gain_over_the_truly_best_member(kind, examples):
    right = population(*POPULATIONS[kind])
    credit = two_class_credit(right)
    gain = credit.mean() - right.mean(axis=0).max()
    rng = np.random.default_rng(1)
    covered = 0
    for rows in rng.integers(len(right), size=(150, examples)):
        found = against_best_member(credit[rows], right[rows], rng)
        covered += found.low <= gain <= found.high
    assert covered >= 0.91 * 150  # 95%, less two standard errors.


def test_luckiest_of_many_equals_is_not_declared_the_winner():
    rng = np.random.default_rng(2)
    naive = careful = 0
    for _ in range(100):
        credit, right = 1.0 * (rng.random(500) < 0.7), rng.random((500, 100)) < 0.7
        naive += compare(credit, 1.0 * right[:, right.sum(axis=0).argmax()]).loses
        careful += against_best_member(credit, right, rng).loses
    assert naive > 25
    assert careful <= 6


def test_a_clear_leader_costs_no_width():
    right = population(*POPULATIONS["one clear leader"])[:1000]
    credit = two_class_credit(right)
    chosen = against_best_member(credit, right, np.random.default_rng(0))
    named = compare(credit, 1.0 * right[:, 0])
    assert vars(chosen) == pytest.approx(vars(named))


def test_held_out_error_does_not_flatter_or_depend_on_column_order():
    rng = np.random.default_rng(3)
    tables = rng.random((100, 100, 40)) < 0.7
    assert 1 - tables.mean(axis=1).max(axis=1).mean() < 0.22
    errors = [held_out_error(right, rng) for right in tables]
    assert np.mean(errors) == pytest.approx(0.3, abs=0.02)
    forward, backward = (
        held_out_error(tables[0][:, ::step], np.random.default_rng(0))
        for step in (1, -1)
    )
    assert forward == pytest.approx(backward)


def test_pruned_interval_covers_the_gain_of_the_members_named():
    right = population(np.linspace(0.6, 0.75, 15), 0.5)
    rng = np.random.default_rng(4)
    misses, flattery = 0, []
    for rows in rng.integers(len(right), size=(200, 200)):
        truth, table = check_with_truth(np.ones(200, bool), right[rows])
        credit = two_class_credit(right[rows])
        pruned = Contest(truth, table, None, credit, rng.integers(1000)).enter_pruning()
        kept = two_class_credit(right[:, pruned.members])
        gain = kept.mean() - two_class_credit(right).mean()
        misses += not pruned.comparison.low <= gain <= pruned.comparison.high
        flattery.append(pruned.comparison.gain - gain)
    assert misses <= 16  # 5%, plus two standard errors.
    assert abs(np.mean(flattery)) < 0.008


def independent_votes(y, accuracies, wrong, rng):
    right = rng.random((len(y), len(accuracies))) < accuracies
    return np.where(right, y[:, None], wrong)


def test_two_class_baseline_is_exact_and_uses_each_accuracy_and_weight():
    votes = (np.arange(10)[:, None] < [9, 6, 6]).astype(int)
    baseline = vl.audit([1] * 10, votes).independent
    assert (baseline.error, baseline.standard_error) == pytest.approx((0.208, 0))
    weighted = vl.audit([1] * 10, votes, weights=[3, 1, 1]).independent
    assert weighted.error == pytest.approx(0.1)


def test_baseline_with_too_many_weights_to_be_exact():
    votes = vl.independent(61, 0.55).sample(3000, rng=0)
    found = vl.audit(np.ones(3000, bool), votes, weights=np.linspace(1, 2, 61))
    assert found.independent.standard_error > 0
    assert found.independent.error == pytest.approx(
        found.decomposition.vote_error, abs=0.02
    )


WRONG_ANSWERS = {
    "spread evenly": (4, lambda y, rng: (y + rng.integers(1, 4, (len(y), 7))) % 4),
    "concentrated": (4, lambda y, rng: (y + 1) % 4),
    "concentrated, many classes": (400, lambda y, rng: (y + 1) % 400),
    "each member's own habit": (4, lambda y, rng: (y + 1 + np.arange(7) % 3) % 4),
    "free text": (10**6, lambda y, rng: rng.integers(10**6, size=(len(y), 7))),
    "free text, one stock answer": (10**6, lambda y, rng: -1),
}


@pytest.mark.parametrize("kind", WRONG_ANSWERS)
def test_independent_members_match_their_baseline(kind):
    classes, wrong = WRONG_ANSWERS[kind]
    rng = np.random.default_rng(5)
    y = rng.integers(classes, size=8000)
    votes = independent_votes(y, np.linspace(0.3, 0.6, 7), wrong(y[:, None], rng), rng)
    found = vl.audit(y, np.where(rng.random(votes.shape) < 0.1, np.nan, votes))
    assert found.independent.error == pytest.approx(
        found.decomposition.vote_error, abs=0.015
    )


@pytest.mark.parametrize("repeats", [1, 2])
def test_baseline_forgets_a_trap_that_belongs_to_one_question(repeats):
    rng = np.random.default_rng(6)
    y = np.arange(4000) // repeats
    votes = independent_votes(y, [0.6] * 3, 10_000 + np.arange(4000)[:, None], rng)
    found = vl.audit(y, votes, labels="any")
    assert found.decomposition.vote_error == pytest.approx(0.352, abs=0.02)
    # Scattered wrong answers: two right votes win, and one right vote ties three ways.
    assert found.independent.error == pytest.approx(0.352 - 0.288 / 3, abs=0.015)


@pytest.mark.parametrize("weights", [None, [3, 1, 1, 2, 1]])
def test_error_by_size_is_the_mean_over_subsets(weights):
    votes = population([0.9, 0.8, 0.7, 0.6, 0.5], 0.3)[:300]
    y, each = np.ones(300, bool), np.array(weights or [1] * 5)
    errors = vl.audit(y, votes, weights=weights).error_by_size
    for size in range(1, 6):
        subsets = map(list, combinations(range(5), size))
        exact = [
            vl.decompose(y, votes[:, s], weights=each[s]).vote_error for s in subsets
        ]
        tolerance = 1e-12 if size in (1, 4, 5) else 0.01
        assert errors[size] == pytest.approx(np.mean(exact), abs=tolerance)


def test_error_by_size_ends_at_the_vote_on_a_large_table():
    jury = vl.independent(51, 0.6)
    found = vl.audit(np.ones(50_000, bool), jury.sample(50_000, rng=7))
    assert found.error_by_size[51] == pytest.approx(found.decomposition.vote_error)
    for size, error in found.error_by_size.items():
        assert 1 - error == pytest.approx(
            vl.independent(size, 0.6).vote_accuracy, abs=0.01
        )
