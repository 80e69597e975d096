"""Members' votes and probabilities, against what each ensemble itself predicts."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import ensemble as ens
from sklearn.base import BaseEstimator, clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.cluster import KMeans
from sklearn.compose import make_column_transformer
from sklearn.datasets import make_classification
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LinearRegression, LogisticRegression, RidgeClassifier
from sklearn.model_selection import GridSearchCV, TunedThresholdClassifierCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

import votelab as vl

pytestmark = pytest.mark.filterwarnings("error")

X, POSITIONS = make_classification(90, 6, n_informative=4, n_classes=3, random_state=0)
y = np.array([10, 20, 30])[POSITIONS]
FRAME = pd.DataFrame(X, columns=list("abcdef"), index=range(100, 190))
TWO_OUTPUTS = np.column_stack([y == 10, X[:, 0] > 0]).astype(int)


def tree(depth=2):
    return DecisionTreeClassifier(max_depth=depth, random_state=0)


def forest(kind=ens.RandomForestClassifier):
    return kind(5, max_depth=3, random_state=0)


def bagging(member, **options):
    return ens.BaggingClassifier(member, 5, random_state=0, **options)


def voting(**options):
    members = {"tree": tree(), "gone": "drop", "knn": KNeighborsClassifier()}
    members["logistic"] = LogisticRegression()
    return ens.VotingClassifier(list(members.items()), **options)


def assert_same_vote_unless_tied(model, examples, votes, weights=None):
    votes = np.asarray(votes)
    weights = np.ones(votes.shape[1]) if weights is None else weights
    own = (votes == model.predict(examples)[:, None]) @ weights
    ours = (votes == vl.vote(votes, weights=weights)[:, None]) @ weights
    np.testing.assert_allclose(own, ours)


SOFT_VOTES = {
    "forest": forest(),
    "extra trees": forest(ens.ExtraTreesClassifier),
    "column subsets": bagging(tree(), max_features=3),
    "repeated columns": bagging(tree(), bootstrap_features=True),
    "missing classes": bagging(KNeighborsClassifier(1), max_samples=3),
    "voting": voting(voting="soft"),
    "equal weights": voting(voting="soft", weights=[2, 9, 2, 2]),
    "pipeline": make_pipeline(StandardScaler(with_mean=False), "passthrough", forest()),
    "search": GridSearchCV(forest(), {"max_depth": [1, 3]}, cv=2),
    "nested": GridSearchCV(
        make_pipeline(StandardScaler(with_mean=False), make_pipeline(forest())),
        {"standardscaler__with_std": [True]},
        cv=2,
    ),
}


@pytest.mark.parametrize("name", SOFT_VOTES)
@pytest.mark.parametrize(
    ("examples", "labels"),
    [
        (X, [10, 20, 30]),
        (X.tolist(), [1, 2, 3]),
        (FRAME, ["cat", "ant", "bee"]),
        (sparse.coo_matrix(X), [-1, 1, 1]),
        (sparse.csr_array(X), [True, False, True]),
    ],
    ids=["array", "lists", "DataFrame", "coo", "csr"],
)
def test_members_add_up_to_the_ensemble(name, examples, labels):
    model = clone(SOFT_VOTES[name]).fit(examples, np.array(labels)[POSITIONS])
    probabilities, classes = vl.member_probabilities(model, examples)
    votes = vl.member_votes(model, examples)
    assert classes.tolist() == sorted(set(labels))
    if not isinstance(model, ens.VotingClassifier):  # A DataFrame has its own types.
        assert votes.dtype == model.predict(examples).dtype
    np.testing.assert_allclose(probabilities.mean(1), model.predict_proba(examples))
    np.testing.assert_array_equal(votes, classes[probabilities.argmax(axis=2)])


def test_the_bootstrap_case_really_misses_classes():
    model = clone(SOFT_VOTES["missing classes"]).fit(X, y)
    assert any(len(member.classes_) < 3 for member in model.estimators_)


def test_a_class_that_no_member_saw_keeps_its_column():
    model = bagging(KNeighborsClassifier(1), max_samples=3).fit(X, y)
    undrawn = np.setdiff1d(range(len(y)), model.estimators_samples_)[0]
    model.fit(X, np.where(np.arange(len(y)) == undrawn, 0, y))
    probabilities, classes = vl.member_probabilities(model, X)
    assert classes.tolist() == [0, 10, 20, 30]
    assert not probabilities[..., 0].any()


def test_a_forest_predicts_by_soft_vote_not_hard():
    model = forest().fit(X, y == 10)
    probabilities, classes = vl.member_probabilities(model, X)
    assert (vl.soft_vote(probabilities, classes=classes) == model.predict(X)).all()
    assert (vl.vote(vl.member_votes(model, X)) != model.predict(X)).any()


def test_missing_values_reach_the_trees():
    holed = np.where(X > 1.5, np.nan, X)
    model = forest().fit(holed, y)
    probabilities, _ = vl.member_probabilities(model, holed)
    np.testing.assert_allclose(probabilities.mean(axis=1), model.predict_proba(holed))


@pytest.mark.parametrize(
    "model", [voting(), bagging(RidgeClassifier(), max_features=2)]
)
def test_hard_ensembles_are_reproduced(model):
    model.fit(X, y)
    assert_same_vote_unless_tied(model, X, vl.member_votes(model, X))


def test_members_of_a_voting_classifier_can_pick_columns_by_name():
    picky = make_pipeline(make_column_transformer(("passthrough", ["c"])), tree())
    model = ens.VotingClassifier([("picky", picky)]).fit(FRAME, y)
    assert (vl.member_votes(model, FRAME)["picky"] == model.predict(FRAME)).all()


@pytest.mark.parametrize("name", ["forest", "column subsets", "voting"])
def test_reordered_columns_are_refused(name):
    model = clone(SOFT_VOTES[name]).fit(FRAME, y)
    with pytest.raises(ValueError, match="same order"):
        vl.member_votes(model, FRAME.iloc[:, ::-1])


def test_a_step_that_learns_nothing_needs_no_fitted_state():
    class Negate(BaseEstimator):
        def fit(self, X, y=None):
            return self

        def transform(self, X):
            return -X

    model = FrozenEstimator(make_pipeline(Negate(), forest()).fit(X, y))
    probabilities, _ = vl.member_probabilities(model, X)
    np.testing.assert_allclose(probabilities.mean(axis=1), model.predict_proba(X))


def test_frozen_members_keep_their_own_labels():
    member = tree().fit(X, POSITIONS + 1)
    model = ens.VotingClassifier([("old", FrozenEstimator(member))], voting="soft")
    votes = vl.member_votes(model.fit(X, POSITIONS + 1), X)
    assert (votes["old"] == member.predict(X)).all()
    with pytest.raises(ValueError, match=r"'old'.*other classes"):
        vl.member_votes(model.fit(X, y), X)


def follow_the_advice(function, model):
    """Run the two lines that the refusal prints, and return what the second gives."""
    with pytest.raises(ValueError, match="unequal weights") as refusal:
        function(model, X)
    call, use = (line.strip() for line in str(refusal.value).splitlines()[-2:])
    names = {"vl": vl, "models": model, "X": X}
    exec(call, names)
    return eval(use, names)


@pytest.mark.parametrize("labels", [y, np.where(y == 10, "yes", "no")])
@pytest.mark.parametrize(
    "model",
    [
        ens.AdaBoostClassifier(n_estimators=9, random_state=0),
        make_pipeline(StandardScaler(), ens.AdaBoostClassifier(random_state=0)),
        voting(weights=[2, 9, 3, 4]),
    ],
)
def test_weighted_votes_are_refused_with_a_call_that_reproduces_them(model, labels):
    model.fit(X, labels)
    assert (follow_the_advice(vl.member_votes, model) == model.predict(X)).all()


def test_weighted_soft_votes_are_refused_with_a_call_that_reproduces_them():
    model = voting(voting="soft", weights=[7, 9, 1, 2]).fit(X, y)
    assert (follow_the_advice(vl.member_probabilities, model) == model.predict(X)).all()


def test_boosting_that_stops_early_has_one_weight_for_each_member():
    model = ens.AdaBoostClassifier(tree(5), random_state=0).fit(X, y == 10)
    votes, weights = vl.member_votes(model, X, return_weights=True)
    assert len(weights) == votes.shape[1] < len(model.estimator_weights_)
    assert_same_vote_unless_tied(model, X, votes, weights)


def test_each_model_in_a_list_is_one_member_whatever_it_is():
    models = [ens.GradientBoostingClassifier(n_estimators=2), ens.AdaBoostClassifier()]
    votes = vl.member_votes([model.fit(X, y) for model in models], X)
    assert votes.T.tolist() == [model.predict(X).tolist() for model in models]


def test_a_dict_names_the_columns_and_keeps_the_index():
    models = {"stump": tree(1).fit(FRAME, y), "deep": tree(None).fit(FRAME, y)}
    votes = vl.member_votes(models, FRAME)
    assert list(votes) == ["stump", "deep"]
    pd.testing.assert_series_equal(votes.deep, pd.Series(y, FRAME.index, name="deep"))


def test_a_voting_classifier_names_the_members_that_it_kept():
    votes = vl.member_votes(voting().fit(FRAME, y), FRAME)
    assert list(votes) == ["tree", "knn", "logistic"]
    assert votes.index.equals(FRAME.index)


def tuned():
    return TunedThresholdClassifierCV(LogisticRegression(), thresholds=5).fit(
        X, y == 10
    )


def test_a_tuned_threshold_is_a_member_like_any_other():
    model = tuned()
    both = ens.VotingClassifier([("tuned", FrozenEstimator(model))]).fit(X, y == 10)
    for models in ([model], both):
        assert (np.ravel(vl.member_votes(models, X)) == model.predict(X)).all()


@pytest.mark.parametrize("take", [lambda m: m, lambda m: m[1:], lambda m: {"a": m[0]}])
@pytest.mark.parametrize(
    ("model", "labels"),
    [
        (bagging(tree(), bootstrap_features=True), POSITIONS),
        (bagging(tree(), max_features=3), POSITIONS),
        (forest(), POSITIONS + 1),
        (voting(), y.astype(str)),
    ],
)
def test_bare_members_that_need_their_ensemble_are_refused(model, labels, take):
    model.fit(X, labels)
    with pytest.raises(ValueError, match="Pass the ensemble itself"):
        vl.member_votes(take(model.estimators_), X)


def test_bare_members_that_need_nothing_are_members():
    model = forest().fit(X, POSITIONS)
    assert (vl.member_votes(model.estimators_, X) == vl.member_votes(model, X)).all()


def constant(classes, row):
    return SimpleNamespace(classes_=classes, predict_proba=lambda X: [row] * len(X))


@pytest.mark.parametrize("second", [constant([1, 2], [1, 0]), constant([2, 1], [0, 1])])
def test_probabilities_are_aligned_by_class(second):
    found, classes = vl.member_probabilities([constant([0, 1], [0, 1]), second], [[0]])
    assert found.tolist() == [[[0, 1, 0], [0, 1, 0]]]
    assert vl.soft_vote(found, classes=classes).tolist() == [1]


def test_gaps_between_whole_number_classes_are_not_filled():
    _, classes = vl.member_probabilities([tree().fit(X, y)], X)
    assert classes.tolist() == [10, 20, 30]


def test_a_member_without_probabilities_is_named():
    ridge = RidgeClassifier().fit(X, y)
    for models, name in [
        ([tree().fit(X, y), ridge], r"models\[1\]"),
        ({"flat": ridge}, r"models\['flat'\]"),
        (ens.VotingClassifier([("flat", ridge)]).fit(X, y), "member 'flat'"),
    ]:
        with pytest.raises(
            TypeError, match=rf"{name} \(RidgeClassifier\).*no predict_"
        ):
            vl.member_probabilities(models, X)


def test_a_members_own_error_says_which_member():
    models = [tree().fit(X, y), tree().fit(X[:, :2], y)]
    with pytest.raises(ValueError, match=r"(?s)expecting 2 features.*models\[1\]"):
        vl.member_votes(models, X)


def test_a_member_without_classes_is_named():
    with pytest.raises(TypeError, match=r"models\[0\].*no classes_"):
        vl.member_probabilities([SimpleNamespace(predict_proba=lambda X: [[1]])], [[0]])


REFUSED = {
    r"GradientBoostingClassifier\) does not hold a vote: its trees": lambda: (
        ens.GradientBoostingClassifier(n_estimators=2).fit(X, y)
    ),
    r"HistGradientBoostingClassifier\) does not": lambda: make_pipeline(
        StandardScaler(), ens.HistGradientBoostingClassifier()
    ),
    r"StackingClassifier\) does not hold a vote: a final model": lambda: (
        ens.StackingClassifier([("tree", tree())]).fit(X, y)
    ),
    r"OneVsRestClassifier\) does not": lambda: OneVsRestClassifier(tree()).fit(X, y),
    r"CalibratedClassifierCV\) does not": lambda: CalibratedClassifierCV(forest()),
    r"DecisionTreeClassifier\) does not.*pass a list": lambda: tree().fit(X, y),
    r"RandomForestRegressor\) is a scikit-learn regressor": lambda: forest(
        ens.RandomForestRegressor
    ).fit(X, y),
    r"models\[0\] \(LinearRegression\) is a": lambda: [LinearRegression().fit(X, y)],
    r"models\[0\] \(KMeans\) is a scikit-learn clusterer": lambda: [KMeans()],
    r"RandomForestClassifier\) is multi-output": lambda: forest().fit(X, TWO_OUTPUTS),
    r"models\[0\] \(Decision.*multi-output": lambda: [tree().fit(X, TWO_OUTPUTS)],
    r"models\[0\] \(OneVsRest.*multi-output": lambda: [
        OneVsRestClassifier(LogisticRegression()).fit(X, TWO_OUTPUTS)
    ],
    r"RandomForestClassifier\) is not fitted": forest,
    r"VotingClassifier\) is not fitted": lambda: make_pipeline(
        StandardScaler(), voting()
    ),
    r"models\[1\] \(Decision.* is not fitted": lambda: [tree().fit(X, y), tree()],
    r"GridSearchCV\) holds no fitted model": lambda: GridSearchCV(
        forest(), {"max_depth": [1]}, refit=False, cv=2
    ).fit(X, y),
    r"models\[0\].*gives numbers and models\[1\].*gives strings": lambda: [
        tree().fit(X, y),
        tree().fit(X, y.astype(str)),
    ],
    r"TunedThresholdClassifierCV\) does not.*threshold.*pass a list": lambda: tuned(),
    r"fitted already.*dict\(models.estimators\)": lambda: ens.VotingClassifier(
        [("tree", tree().fit(X, y))]
    ),
    r"models\[0\] \(str\) has no predict": lambda: ["drop"],
    "is a class": lambda: [DecisionTreeClassifier],
    r"Pass dict\(models\)": lambda: [("tree", tree().fit(X, y))],
    "models is empty": list,
}


@pytest.mark.parametrize("function", ["member_votes", "member_probabilities"])
@pytest.mark.parametrize("message", REFUSED)
def test_what_cannot_vote_is_refused_by_name(function, message):
    models = REFUSED[message]()
    with pytest.raises((TypeError, ValueError), match=message):
        getattr(vl, function)(models, X)
