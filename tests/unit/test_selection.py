"""Greedy selection, against the plain loop that defines it."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import votelab as vl
from votelab._tables.votes import check_with_truth
from votelab._tables.weights import Weights
from votelab.selection import greedy_order


def plain_greedy(y, votes, size, weights=None):
    members = range(len(votes[0]))
    weights = weights or [1] * len(members)

    def credit(truth, row, team):
        support = Counter()
        for t in team:
            if row[t] is not None and weights[t]:
                support[row[t]] += weights[t]
        leaders = [each for each in support if support[each] == max(support.values())]
        return Fraction(truth in leaders, len(leaders) or 1)

    chosen = []
    for _ in range(size):
        totals = {
            t: sum(credit(*pair, [*chosen, t]) for pair in zip(y, votes, strict=True))
            for t in members
            if t not in chosen
        }
        chosen.append(max(totals, key=totals.get))
    return chosen


def noisy_votes(examples, members, classes, seed, gaps=0.0):
    rng = np.random.default_rng(seed)
    y = rng.integers(classes, size=examples)
    guesses = rng.integers(classes, size=(examples, members))
    votes = np.where(rng.random(guesses.shape) < 0.3, y[:, None], guesses)
    return y, np.where(rng.random(votes.shape) < gaps, None, votes)


@st.composite
def elections(draw):
    members = draw(st.integers(1, 7))
    label = st.sampled_from("abcde"[: draw(st.integers(1, 5))])
    row = st.lists(label | st.none(), min_size=members, max_size=members)
    examples = draw(st.lists(st.tuples(label, row), min_size=1, max_size=12))
    weights = st.lists(st.integers(0, 4), min_size=members, max_size=members)
    return *map(list, zip(*examples, strict=True)), draw(weights.filter(any))


@given(elections())
def test_small_tables_match_the_plain_loop(election):
    y, votes, weights = election
    size = len(weights)
    assert vl.select(y, votes, size).tolist() == plain_greedy(y, votes, size)
    coded = check_with_truth(y, votes, weights=np.array(weights) / 10)
    assert greedy_order(*coded, size).tolist() == plain_greedy(y, votes, size, weights)


@pytest.mark.parametrize("classes", [2, 3, 10, 5000])
@pytest.mark.parametrize("gaps", [0, 0.3])
@pytest.mark.parametrize("weights", [None, [1, 2, 3, 0] * 3])
def test_larger_tables_match_the_plain_loop(classes, gaps, weights):
    y, votes = noisy_votes(80, 12, classes, seed=classes, gaps=gaps)
    tenths = weights and np.array(weights) / 10
    found = greedy_order(*check_with_truth(y, votes, weights=tenths), 12)
    assert found.tolist() == plain_greedy(y, votes, 12, weights)


def test_each_step_is_the_best_by_decompose_on_a_table_of_several_blocks():
    y, votes = noisy_votes(15_000, 12, 3, seed=0)
    votes = votes.astype(int)
    chosen = vl.select(y, votes, 5).tolist()
    for step, member in enumerate(chosen):
        errors = {
            t: vl.decompose(y, votes[:, [*chosen[:step], t]]).vote_error
            for t in set(range(12)) - set(chosen[:step])
        }
        assert errors[member] == pytest.approx(min(errors.values()))


def test_counts_pass_255_without_wrapping():
    accuracies = np.linspace(0.4, 0.95, 60)[:, None]
    votes = np.random.default_rng(0).random((60, 400)) < accuracies
    truth, table = check_with_truth([True] * 60, votes)
    in_floats = replace(table, weights=Weights(np.ones(400)))
    expected = greedy_order(truth, in_floats, 400)
    assert greedy_order(truth, table, 400).tolist() == expected.tolist()


def test_names_of_labels_and_kind_of_table_do_not_matter():
    y, votes = noisy_votes(200, 9, 4, seed=1)
    votes = votes.astype(int)
    names = np.array(["z", "NA", "a long answer", "b"])
    found = vl.select(pd.Series(names[y]), pd.DataFrame(names[votes]), 6)
    assert found.tolist() == vl.select(y, votes, 6).tolist()


@pytest.mark.parametrize(
    ("size", "error", "message"),
    [
        (0, ValueError, "size must be at least 1"),
        (4, ValueError, "only 3 members"),
        (2.0, TypeError, "size must be a whole number"),
    ],
)
def test_bad_size_is_refused(size, error, message):
    with pytest.raises(error, match=message):
        vl.select([0], [[0, 1, 0]], size)
