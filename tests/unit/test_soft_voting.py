from fractions import Fraction
from math import prod

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_wine
from sklearn.ensemble import RandomForestClassifier, VotingClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier

import votelab as vl
from votelab.soft_voting import FLOOR

each_rule = pytest.mark.parametrize("rule", ["mean", "geometric"])


def leaders(row, **options):
    """The classes that win when the lots for one example are drawn many times."""
    return set(vl.soft_vote(np.repeat(row, 200, axis=0), rng=0, **options).tolist())


def two_classes(*scores):
    return [[[1 - score, score] for score in scores]]


def random_scores(examples, members, classes):
    rng = np.random.default_rng(0)
    return rng.dirichlet(np.ones(classes), size=(examples, members))


@st.composite
def tenths_and_weights(draw):
    cuts = st.tuples(st.integers(0, 10), st.integers(0, 10)).map(sorted)
    members = draw(st.lists(cuts, min_size=1, max_size=4))
    weights = st.lists(st.integers(0, 3), min_size=len(members), max_size=len(members))
    return [[a, b - a, 10 - b] for a, b in members], draw(weights.filter(any))


@each_rule
@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@given(tenths_and_weights())
def test_leaders_match_exact_fractions(rule, dtype, case):
    tenths, weights = case
    totals = []
    for column in zip(*tenths, strict=True):
        pairs = [(Fraction(n, 10), w) for n, w in zip(column, weights, strict=True)]
        totals.append(
            sum(score * w for score, w in pairs)
            if rule == "mean"
            else prod((score or Fraction(FLOOR)) ** w for score, w in pairs)
        )
    table = (np.array([tenths]) / 10).astype(dtype)
    leading = leaders(table, weights=np.array(weights) * 0.1, rule=rule)
    assert leading == {c for c, total in enumerate(totals) if total == max(totals)}


def test_matches_scikit_learn():
    X, y = load_wine(return_X_y=True)
    y = np.array(["red", "white", "rosé"])[y]
    members = [("a", GaussianNB()), ("b", KNeighborsClassifier(15))]
    peer = VotingClassifier(members, voting="soft", weights=[1, 3]).fit(X[::2], y[::2])
    table = np.stack([each.predict_proba(X) for each in peer.estimators_], axis=1)
    ours = vl.soft_vote(table, classes=peer.classes_, weights=[1, 3])
    assert ours.tolist() == peer.predict(X).tolist()


@each_rule
@pytest.mark.parametrize("order", ["C", "F"])
def test_many_blocks_in_either_memory_order(rule, order):
    table = random_scores(9_000, 7, 3)
    expected = (table if rule == "mean" else np.log(table)).sum(axis=1).argmax(axis=1)
    assert (vl.soft_vote(np.asarray(table, order=order), rule=rule) == expected).all()


@each_rule
def test_a_slight_lead_is_not_a_tie(rule):
    assert vl.soft_vote(two_classes(0.3, 0.7 + 1e-9) * 50, rule=rule).all()


@each_rule
def test_lots_are_fair_and_repeatable(rule):
    tied = np.tile([[0.1, 0.1, 0.7, 0.1], [0.7, 0.1, 0.1, 0.1]], (10_000, 1, 1))
    winners = vl.soft_vote(tied, rule=rule, rng=0)
    assert set(winners) == {0, 2}
    assert (winners == 0).mean() == pytest.approx(0.5, abs=0.02)
    assert (winners == vl.soft_vote(tied, rule=rule, rng=0)).all()
    assert (winners != vl.soft_vote(tied, rule=rule, rng=1)).any()
    assert (vl.soft_vote(tied, rule=rule) != vl.soft_vote(tied, rule=rule)).any()


def test_geometric_rule_does_not_underflow():
    table = np.tile([0.09, 0.11] + [0.1] * 8, (20, 1_001, 1))
    assert table.prod(axis=1).max() == 0
    assert (vl.soft_vote(table, rule="geometric") == 1).all()


def test_geometric_rule_survives_a_forests_zeros():
    X, y = load_wine(return_X_y=True)
    forest = RandomForestClassifier(15, random_state=0).fit(X[::4], y[::4])
    table = np.stack([tree.predict_proba(X) for tree in forest.estimators_], axis=1)
    assert (table.prod(axis=1) == 0).all(axis=1).mean() > 0.5
    winners = vl.soft_vote(table, rule="geometric", rng=0)
    assert (winners == vl.soft_vote(table, rng=0)).all()


def test_floor_treats_both_classes_alike():
    assert leaders(two_classes(1e-20, 1 - 1e-20), rule="geometric") == {0, 1}


@pytest.mark.parametrize(
    "classes",
    [["spam", "ham"], [1, -1], [True, False], (30, 10), pd.Index(["b", "a"]), [2.5, 1]],
)
def test_labels_come_back_in_the_order_given(classes):
    winners = vl.soft_vote([[[0.9, 0.1]], [[0, 1]]], classes=classes)
    assert winners.tolist() == list(classes)


@pytest.mark.parametrize("classes", [2, 3, 10, 50])
@pytest.mark.parametrize("decimals", [2, 3, 4])
@pytest.mark.parametrize("dtype", [np.float64, np.float32, np.float16])
def test_rounded_scores_are_accepted(classes, decimals, dtype):
    table = random_scores(300, 3, classes).round(decimals).astype(dtype)
    totals = table.sum(axis=1, dtype=float)
    won = totals[np.arange(300), vl.soft_vote(table)]
    np.testing.assert_allclose(won, totals.max(axis=1), rtol=2e-3)


def test_whole_numbers_and_arithmetic_slips_are_accepted():
    assert vl.soft_vote([[[0, 1], [0, 1], [1, 0]]]).tolist() == [1]
    assert vl.soft_vote([[[-1e-17, 1 + 1e-7]]], rule="geometric").tolist() == [1]


@pytest.mark.parametrize(
    ("probabilities", "says"),
    [
        ([[[0.5, 0.5], [np.nan, 1]]], r"\[0, 1, 0\] is NaN"),
        ([[[0.5, None]]], r"\[0, 0, 1\] is NaN"),
        (np.ma.masked_equal([[[0.3, 0.7]]], 0.7), "is NaN"),
        ([[[30, 70]]], "is 30, outside"),
        ([[[-0.1, 1.1]]], "is -0.1, outside"),
        ([[[0, 1.004]]], "is 1.004, outside"),
        ([[[0, np.inf]]], "is inf, outside"),
        ([[[0.5, 0.48]]], "sums to 0.98"),
        ([[[0.3, 0.3, 0.3]]], "sums to 0.9,"),
        ([[[0.09123456] * 10 + [0.06]]], "sums to 0.97"),
        ([[[0.6, 0.6] + [0] * 98]], "sums to 1.2"),
        (np.zeros((1, 1, 500)), "sums to 0,"),
        ([[[0.3], [0.4]]], "score for every class"),
        ([[0.3, 0.7], [0.6, 0.4]], r"one model's output or many.*np\.stack"),
        (pd.DataFrame([[0.3, 0.7]]), "two-dimensional"),
        ([np.eye(2), np.eye(2), np.eye(2)], r"list of tables.*axis=1"),
        ([0.3, 0.4, 0.9], "one example"),
        ([[[0.5, 0.5], [1.0]]], "ragged"),
        (np.empty((0, 3, 2)), "empty"),
    ],
)
def test_faulty_scores_are_refused_by_name(probabilities, says):
    with pytest.raises(ValueError, match=f"probabilities.*{says}"):
        vl.soft_vote(probabilities)


@pytest.mark.parametrize(("score", "place"), [(np.nan, "4, 1]"), (0.0, "4] sums")])
def test_a_late_fault_is_located(score, place):
    table = np.full((30_000, 5, 2), 0.5)
    table[29_000, 4, 1] = score
    with pytest.raises(ValueError, match=f"29000, {place}"):
        vl.soft_vote(table)


@pytest.mark.parametrize(
    "value", [[[["a", "b"]]], [[[pd.NA, 1]]], [[[1j, 1]]], {"a": 1}]
)
def test_other_things_than_numbers_are_refused(value):
    with pytest.raises(TypeError, match="probabilities must hold numbers"):
        vl.soft_vote(value)


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"classes": ["a", "b", "c"]}, "has 2 classes"),
        ({"classes": "ab"}, "classes is 'ab'"),
        ({"classes": ["a", "a"]}, "repeats 'a'"),
        ({"classes": ["a", None]}, r"classes\[1\] is missing"),
        ({"classes": ["a", 1]}, "classes mixes"),
        ({"weights": [1, 2]}, "3 members"),
        ({"weights": [1, -1, 1]}, "negative"),
        ({"rule": "product"}, '"mean" or "geometric"'),
        ({"rng": 0.5}, "rng must be"),
    ],
)
def test_faulty_options_are_refused(options, says):
    with pytest.raises((ValueError, TypeError), match=says):
        vl.soft_vote(two_classes(0.3, 0.4, 0.9), **options)
