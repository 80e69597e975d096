"""The audit on the tables that people really have, and the advice that it gives."""

import pickle

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.datasets import make_classification
from sklearn.ensemble import (
    AdaBoostClassifier,
    RandomForestClassifier,
    VotingClassifier,
)
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier

import votelab as vl


def crowd(on_zeros, on_ones=None, rows=1_000, positives=0.5, seed=0):
    """Independent members, with these accuracies on each of two classes."""
    rng = np.random.default_rng(seed)
    y = 1 * (rng.random(rows) < positives)
    chances = np.array([on_zeros, on_ones or on_zeros])[y]
    return y, np.where(rng.random(chances.shape) < chances, y[:, None], 1 - y[:, None])


def thinned(votes, votes_a_row):
    places = np.random.default_rng(1).random(votes.shape).argsort(axis=1)
    return np.where(places < votes_a_row, votes, np.nan)


def words_of(report):
    return " ".join(str(report).split())


def test_perfect_sparse_votes():
    y, votes = crowd([1] * 30, rows=300)
    report = vl.audit(y, thinned(votes, 3))
    assert report.vote_vs_best is None and report.pruned is None
    assert "No member could stand in" in report.verdict and report.advice == "vote"
    assert not report.member_errors.any() and report.independent.error == 0
    assert report.error_by_size == {1: 0, 2: 0, 3: 0}
    for reason in ["pruned vote is left out", "no two members answered 20"]:
        assert reason in words_of(report)


def test_size_and_independence_respect_who_answered_what():
    y, votes = crowd([0.7] * 30, rows=6_000)
    report = vl.audit(y, thinned(votes, 3))
    assert list(report.error_by_size.values()) == approx([0.3, 0.3, 0.216], abs=0.015)
    assert report.error_by_size[3] == approx(report.decomposition.vote_error)
    assert report.independent.error == approx(0.216, abs=0.015)


def test_a_busy_member_does_not_outrank_better_ones():
    y, votes = crowd([0.6] + [1] * 10)
    table = pd.DataFrame(np.column_stack([votes[:, 0], thinned(votes[:, 1:], 1)]))
    report = vl.audit(y, table.rename(columns={0: "busy"}))
    assert report.member_errors == approx([0.4] + [0] * 10, abs=0.04)
    assert report.member_intervals[:, 1].argmax() == 0
    assert "busy 1,000" in words_of(report).partition("more")[2]


def test_a_members_interval_is_wilsons():
    report = vl.audit([1] * 100, np.arange(100)[:, None] >= [0, 10])
    assert report.member_intervals.ravel() == approx(
        [0, 0.037, 0.0552, 0.1744], abs=1e-4
    )


def test_a_few_gaps_are_not_held_against_the_best_member():
    y, votes = crowd([1, 0.6, 0.6])
    votes = votes.astype(float)
    votes[:50, 0] = np.nan
    report = vl.audit(y, votes)
    assert (report.vote_vs_best.rival_error, report.vote_vs_best.examples) == (0, 950)
    assert report.advice == "member 0"
    assert report.predict([[0, 1, 1], [None, 1, 1]]).tolist() == [0, 1]


@pytest.mark.parametrize("quiet", [0.75, 0.85, 0.95])
def test_never_saying_yes_is_a_baseline_and_not_advice(quiet):
    y, votes = crowd([quiet] * 4 + [1], [0.65] * 4 + [0], rows=5_000, positives=0.02)
    report = vl.audit(y, votes)
    assert report.best_member != 4 and 4 not in report.pruned.members
    recall = [rule(votes)[y == 1].mean() for rule in (report.predict, vl.vote)]
    assert recall[0] >= recall[1]
    assert report.class_errors[1] == approx(1 - recall[1])
    assert report.vote_vs_constant.rival_error == approx(y.mean())
    assert "balanced error" in report.verdict and "always 0" in words_of(report)


def test_the_best_of_equals_is_no_worse_than_any():
    turns = [[0, 1, 1], [1, 0, 1], [1, 1, 0], [1, 1, 1]]
    assert vl.audit([1] * 100, turns * 25).vote_vs_best.gain == approx(0.25)
    for seed in range(20):
        right = vl.independent(3, 0.7).sample(100, rng=seed)
        report = vl.audit([True] * 100, right)
        best, errors = report.vote_vs_best.rival_error, report.member_errors
        assert errors.min() - 1e-12 <= best <= errors.mean() + 1e-12


def test_copies_of_a_row_count_once_in_every_interval_and_split():
    y, votes = crowd([0.7] * 15, rows=60)
    copies = np.repeat(np.arange(60), 10)
    once = vl.audit(y, votes)
    grouped = vl.audit(
        y[copies], votes[copies], groups=[f"passage {n}" for n in copies]
    )
    assert grouped.member_intervals == approx(once.member_intervals)
    for each in ["low", "high"]:
        for pick in (lambda r: r.vote_vs_constant, lambda r: r.rules["Dawid–Skene"]):
            assert getattr(pick(grouped), each) == approx(getattr(pick(once), each))
    assert grouped.vote_vs_best.low == approx(once.vote_vs_best.low)
    # Split across folds, the copies would let stacking remember the answers.
    leaky = vl.audit(y[copies], votes[copies]).rules["stacking"].error
    assert leaky < once.decomposition.vote_error < grouped.rules["stacking"].error


@pytest.mark.parametrize(
    ("groups", "says"),
    [([1] * 4, "at least two"), ([1, 2, None, 2], "position 2"), ([1], "match")],
)
def test_bad_groups(groups, says):
    with pytest.raises(ValueError, match=says):
        vl.audit([0, 1, 0, 1], np.eye(4, 3), groups=groups)


CASES = {
    "vote": ([0.7] * 5, None),
    "member 1": ([0.55, 0.95, 0.55], None),
    "pruned vote": ([0.85] * 3 + [0.5] * 8, None),
    "Dawid–Skene": ([0.97] * 9, [0.45] * 9),
}


@pytest.mark.parametrize("advice", CASES)
@pytest.mark.parametrize("form", [np.asarray, pd.DataFrame])
def test_the_line_of_code_scores_on_new_rows_as_promised(advice, form):
    y, votes = crowd(*CASES[advice], rows=3_000)
    report = pickle.loads(pickle.dumps(vl.audit(y, form(votes))))
    assert report.advice == advice and report.code in str(report)
    new_y, new = crowd(*CASES[advice], rows=10_000, seed=1)
    decided = eval(report.code, {"vl": vl, "report": report, "new_votes": form(new)})
    promised = report.decomposition.vote_error
    if report.winners:
        promised = report.rules[report.winners[0]].error
    assert np.mean(decided != new_y) == approx(promised, abs=0.025)


def test_stacking_is_scikit_learns_and_sees_through_copies():
    y, votes = crowd([0.6, 0.8, 0.8, 0.8], rows=2_000)
    names = np.array(["no", "yes"])
    votes = votes[:, [0] * 8 + [1, 2, 3]].astype(object)
    table = np.where(
        np.arange(2_000)[:, None] % 5 == np.arange(11) % 5,
        None,
        names[votes.astype(int)],
    )
    report = vl.audit(names[y], table)
    assert report.advice == "stacking" and not report.rules["Dawid–Skene"].wins
    features = np.hstack([table == "no", table == "yes"])
    peer = LogisticRegression().fit(features, names[y])
    assert (report.predict(table) == peer.predict(features)).mean() > 0.995
    with pytest.raises(ValueError, match="'maybe', which the audit never saw"):
        report.predict([["maybe"] * 11])
    with pytest.raises(ValueError, match="11 columns"):
        report.predict(table[:, :3])


def test_rules_that_learn_are_scored_on_rows_that_they_did_not_see():
    y, votes = crowd([0.5] * 101, rows=120)
    rules = vl.audit(y, votes).rules
    assert min(each.error for each in rules.values()) > 0.35


def test_pruning_looks_past_25_members_and_says_when_it_is_unsteady():
    y, votes = crowd([0.58] * 60 + [0.2] * 10, rows=4_000)
    report = vl.audit(y, votes)
    assert len(report.pruned.members) > 25 and report.pruned.comparison.wins
    assert "not stable" in words_of(report) and "pruned vote" not in report.winners
    assert vl.audit(y, votes, rng=1).pruned.members == report.pruned.members


def test_a_partial_truth_scores_its_rows_and_learns_from_all():
    y, votes = crowd([0.6, 0.7, 0.8, 0.9, 0.6])
    report = vl.audit([*y[:200], *[None] * 800], votes)
    assert report.decomposition == vl.decompose(y[:200], votes[:200])
    everyone = vl.dawid_skene(votes).labels[:200]
    assert report.rules["Dawid–Skene"].error == approx((everyone != y[:200]).mean())
    assert "the 200 whose truth is known" in words_of(report)


@pytest.mark.parametrize("y", [None, [None] * 5_000])
def test_with_no_truth_agreement_speaks_under_its_assumption(y):
    report = vl.audit(y, crowd([0.6, 0.7, 0.9], rows=5_000)[1])
    assert report.estimated_errors == approx([0.4, 0.3, 0.1], abs=0.05)
    assert (report.advice, report.rules, report.decomposition) == ("vote", {}, None)
    assert "err independently" in words_of(report) and "<table" in report.to_html()


def test_the_strays_that_members_share():
    y = [f"answer {n}" for n in range(30)]
    votes = [
        [each, "unsure", "unsure" if n < 9 else f"x{n}"] for n, each in enumerate(y)
    ]
    votes[20][1:] = ["42", "42"]
    assert vl.audit(y, votes).shared_strays == {"unsure": 9, "42": 1}


X, Y = make_classification(600, flip_y=0.1, random_state=0)
MEMBERS = [
    ("tree", DecisionTreeClassifier(random_state=0)),
    ("Bayes", GaussianNB()),
    ("logistic", LogisticRegression()),
]


@pytest.mark.parametrize(
    "model",
    [
        VotingClassifier(MEMBERS, voting="soft", weights=[3, 1, 1]),
        VotingClassifier(MEMBERS),
        RandomForestClassifier(5, max_depth=2, random_state=0),
        AdaBoostClassifier(n_estimators=9, random_state=0),
    ],
)
def test_a_fitted_model_is_audited_by_its_own_rule(model):
    model.fit(X[:300], Y[:300])
    report = vl.audit(Y[300:], model, X=X[300:])
    assert report.decomposition.vote_error == approx(1 - model.score(X[300:], Y[300:]))
    assert ("hard vote" in report.rules) == report.soft != ("soft vote" in report.rules)
    with pytest.raises(TypeError, match="as X="):
        vl.audit(Y, model)


def test_a_soft_models_votes_do_not_pass_for_the_model():
    votes = vl.member_votes(VotingClassifier(MEMBERS, voting="soft").fit(X, Y), X)
    with pytest.raises(ValueError, match=r"audit\(y, model, X=X\)"):
        vl.audit(Y[:99], votes.iloc[:99])
    assert not vl.audit(Y, votes.to_numpy()).soft


@pytest.mark.parametrize(
    "as_table",
    [
        np.asarray,
        np.ndarray.tolist,
        pd.DataFrame,
        lambda votes: pd.DataFrame(votes, columns=["a", "a", "b"]),
        lambda votes: pd.DataFrame(votes, columns=pd.date_range("2020", periods=3)),
    ],
)
def test_the_line_for_one_member_runs_on_the_kind_of_table_audited(as_table):
    y, votes = crowd([1, 0.6, 0.6])
    report = vl.audit(y, as_table(votes))
    assert report.winners[0] == "best member"
    found = eval(report.code, {"report": report, "new_votes": as_table(votes[:9])})
    assert np.array_equal(found, y[:9])


def test_the_refusal_of_other_members_gives_a_remedy_that_works():
    y, votes = crowd([1, 0.6, 0.6])
    votes = pd.DataFrame(votes, columns=["a", "b", "c"])
    report, new_votes = vl.audit(y, votes), votes[["c", "a"]].assign(d=0)
    with pytest.raises(ValueError, match=r"reindex\(columns=votes.columns\)"):
        report.predict(new_votes)
    assert np.array_equal(report.predict(new_votes.reindex(columns=votes.columns)), y)


def test_no_error_is_estimated_without_agreement_to_go_on():
    _, votes = crowd([0.7] * 4)
    for table in [thinned(votes, 1), votes[:, :2]]:
        report = vl.audit(None, table)
        assert report.estimated_errors is None
        assert "cannot be estimated" in words_of(report)
        assert "a hard vote can take no more" in words_of(report)
    apart = 1.0 * votes
    apart[:100, :3] = apart[100:, 3] = np.nan
    assert np.isnan(vl.audit(None, apart).estimated_errors).tolist() == [0, 0, 0, 1]


def test_a_better_member_with_few_answers_is_not_denied():
    y, votes = crowd([1, 0.7, 0.7, 0.7])
    assert "90%" not in vl.audit(y, votes[:, 1:]).verdict
    votes = 1.0 * votes
    votes[30:, 0] = np.nan
    assert "best member that answered 90% of the rows" in vl.audit(y, votes).verdict


def test_a_vote_that_barely_leads_one_fixed_answer_is_flagged():
    y = np.arange(200) % 2
    votes = np.tile(np.where(np.arange(200) < 104, y, 1 - y)[:, None], 3)
    assert "not shown to beat always answering 0" in vl.audit(y, votes).verdict
    assert "always" not in vl.audit(*crowd([0.7] * 3)).verdict


def test_advised_weights_are_told_from_the_given_ones():
    y, votes = crowd([0.9, 0.9, 0.8, 0.8, 0.7, 0.55, 0.55], rows=5_000)
    report = vl.audit(y, votes, weights=[1, 1, 1, 1, 1, 3, 3])
    assert report.advice == "weighted vote" and "in place of yours" in report.verdict


def test_gaps_leave_labels_and_intervals_readable():
    y, votes = crowd([0.7] * 3)
    words = words_of(vl.audit(y, np.column_stack([votes, np.full(len(y), np.nan)])))
    assert f"always {np.bincount(y).argmax()} " in words and "– to –" not in words
