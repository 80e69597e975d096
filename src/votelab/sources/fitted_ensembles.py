"""Finding the members of fitted scikit-learn models, and the input that each expects."""

import gc
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.ensemble import (
    AdaBoostClassifier,
    BaggingClassifier,
    ExtraTreesClassifier,
    GradientBoostingClassifier,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
    StackingClassifier,
    VotingClassifier,
)
from sklearn.exceptions import NotFittedError
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import FixedThresholdClassifier, TunedThresholdClassifierCV
from sklearn.pipeline import Pipeline
from sklearn.utils import get_tags
from sklearn.utils.validation import validate_data

from .._tables import Array
from .._tables.labels import as_array

_FORESTS = (RandomForestClassifier, ExtraTreesClassifier)
_VOTES = (*_FORESTS, BaggingClassifier, AdaBoostClassifier, VotingClassifier)
_THRESHOLDS = (FixedThresholdClassifier, TunedThresholdClassifierCV)
_BOOSTERS = (GradientBoostingClassifier, HistGradientBoostingClassifier)


@dataclass(frozen=True)
class Member:
    """One classifier. `name` is what an error calls it."""

    name: str
    model: Any
    #: The columns that it was trained on, if its ensemble chose them.
    columns: Array | None = None
    #: The ensemble's labels, if the member was trained on their positions 0, 1, 2, …
    labels: Array | None = None

    def decode(self, answers: Any) -> Array:
        """Turn the member's own answers into the labels that they stand for."""
        if self.labels is None:
            return as_array(answers)
        return np.asarray(self.labels[np.asarray(answers, dtype=int)])


@dataclass(frozen=True)
class Ensemble:
    """Members, their weights, and the examples as they reach the members."""

    members: list[Member]
    weights: Array
    X: Any
    #: Every class, including any that no member saw. A plain list has no such record.
    classes: Array | None = None
    #: What the user calls the members, if anything.
    names: list[Any] | None = None
    #: Whether the ensemble's own `predict` averages its members' probabilities.
    soft: bool = False


def open_ensemble(models: Any, X: Any) -> Ensemble:
    """Take apart a fitted ensemble, or gather a list or dict of classifiers."""
    if isinstance(models, list | tuple | Mapping):
        return _gather(models, X)
    model, transformers = _unwrap(models)
    _refuse_all_but_votes(model)
    for transformer in transformers:
        X = transformer.transform(X)
    if isinstance(model, VotingClassifier):
        return _open_voting(model, X)

    # These ensembles check the column names themselves, and pass on a bare array.
    X = validate_data(
        model,
        X,
        reset=False,
        accept_sparse=["csr", "csc"],
        dtype=np.float32 if isinstance(model, _FORESTS) else None,
        ensure_all_finite=False,
    )
    size = len(model.estimators_)
    columns = getattr(model, "estimators_features_", [None] * size)
    members = [
        _member_of(model, t, each, columns[t])
        for t, each in enumerate(model.estimators_)
    ]
    # AdaBoost may stop early, and then holds more weights than members.
    weights = getattr(model, "estimator_weights_", np.ones(size))[:size]
    averages = isinstance(model, (*_FORESTS, BaggingClassifier))
    soft = averages and hasattr(members[0].model, "predict_proba")
    return Ensemble(members, weights.copy(), X, model.classes_, soft=soft)


def multi_output_error(name: str) -> ValueError:
    """Word the refusal of a model that predicts several labels for each example."""
    return ValueError(
        f"{name} is multi-output, but a vote needs one label for each example. "
        "Fit one model for each output."
    )


def _gather(models: Any, X: Any) -> Ensemble:
    if not models:
        raise ValueError("models is empty. It needs at least one fitted classifier.")
    pairs = models.items() if isinstance(models, Mapping) else enumerate(models)
    members = [Member(f"models[{key!r}] ({_kind(each)})", each) for key, each in pairs]
    for member in members:
        if isinstance(member.model, tuple):
            raise TypeError("models holds (name, model) pairs. Pass dict(models).")
        _refuse_all_but_classifiers(member.name, member.model)
    _refuse_bare_members(members)
    names = list(models) if isinstance(models, Mapping) else None
    return Ensemble(members, np.ones(len(members)), X, names=names)


def _refuse_bare_members(members: list[Member]) -> None:
    """A member keeps no note of its ensemble, but Python knows who refers to it."""
    name_of = {id(member.model): member.name for member in members}
    lists = gc.get_referrers(*(member.model for member in members))
    for holder in gc.get_referrers(*(each for each in lists if type(each) is list)):
        state = vars(holder) if issubclass(type(holder), _VOTES) else holder
        if type(state) is not dict or not {"estimators_", "classes_"} <= state.keys():
            continue
        for t, model in enumerate(state["estimators_"]):
            if id(model) in name_of and _needs_its_ensemble(model, t, state):
                raise ValueError(
                    f"{name_of[id(model)]} comes from an ensemble's estimators_, and "
                    "alone would get other columns or give other labels. Pass the "
                    "ensemble itself, and take the members that you want from the result."
                )


def _needs_its_ensemble(model: Any, t: int, ensemble: dict[str, Any]) -> bool:
    if "estimators_features_" in ensemble:
        columns = ensemble["estimators_features_"][t]
        if not np.array_equal(columns, range(ensemble["n_features_in_"])):
            return True
    classes = np.asarray(ensemble["classes_"], dtype=object).tolist()
    known = np.asarray(getattr(model, "classes_", classes), dtype=object).tolist()
    return bool(known != classes and classes != list(range(len(classes))))


def _open_voting(model: Any, X: Any) -> Ensemble:
    named = model.named_estimators_
    kept = [each != "drop" for each in named.values()]
    names = list(compress(named, kept))
    members = [_member_of(model, name, named[name]) for name in names]
    weights = np.ones(len(kept)) if model.weights is None else model.weights
    weights, soft = np.array(weights, float)[kept], model.voting == "soft"
    return Ensemble(members, weights, X, model.classes_, names, soft)


def _member_of(
    ensemble: Any, key: int | str, model: Any, columns: Array | None = None
) -> Member:
    name = f"member {key!r} ({_kind(model)}) of models ({_kind(ensemble)})"
    positions = list(range(len(ensemble.classes_)))
    known = np.asarray(getattr(model, "classes_", positions)).tolist()
    if set(known) <= set(positions):
        return Member(name, model, columns, ensemble.classes_)
    # AdaBoost's members, and frozen ones, were trained on the labels themselves.
    if known == ensemble.classes_.tolist():
        return Member(name, model, columns)
    raise ValueError(
        f"{name} was fitted on other classes than its ensemble. "
        "Pass the members as a list instead."
    )


def _unwrap(model: Any) -> tuple[Any, list[Any]]:
    """Return the model inside any pipelines and searches, and the steps before it."""
    transformers = []
    while True:
        if isinstance(model, FrozenEstimator):
            model = model.estimator
        elif isinstance(model, Pipeline):
            *steps, model = (step for _, step in model.steps)
            transformers += [step for step in steps if hasattr(step, "transform")]
        elif hasattr(model, "best_estimator_"):
            model = model.best_estimator_
        elif hasattr(model, "param_grid") or hasattr(model, "param_distributions"):
            raise NotFittedError(
                f"models ({_kind(model)}) holds no fitted model. Fit the search first, "
                "with refit=True."
            )
        else:
            return model, transformers


def _refuse_all_but_votes(model: Any) -> None:
    name = f"models ({_kind(model)})"
    _refuse_all_but_classifiers(name, model)
    if not isinstance(model, _VOTES):
        if isinstance(model, _BOOSTERS):
            reason = "its trees add corrections to a score, and name no class"
        elif isinstance(model, StackingClassifier):
            reason = "a final model, not a count, combines its members"
        elif isinstance(model, _THRESHOLDS):
            reason = "it holds one model's score to a threshold"
        else:
            reason = "only " + ", ".join(each.__name__ for each in _VOTES) + " do"
        raise TypeError(
            f"{name} does not hold a vote: {reason}. To let it vote as one member "
            "among others, pass a list: [model, other_model, …]."
        )
    if isinstance(model, VotingClassifier) and not hasattr(model, "named_estimators_"):
        raise NotFittedError(
            f"{name} is not fitted. Call its fit method first or, if its members are "
            "fitted already, pass them by name: dict(models.estimators)."
        )
    if not hasattr(model, "estimators_"):
        raise NotFittedError(f"{name} is not fitted. Call its fit method first.")
    if getattr(model, "n_outputs_", 1) > 1:
        raise multi_output_error(name)


def _refuse_all_but_classifiers(name: str, model: Any) -> None:
    if isinstance(model, type):
        raise TypeError(f"{name} is a class. Pass a fitted instance of it.")
    role = get_tags(model).estimator_type if isinstance(model, BaseEstimator) else None
    if role not in (None, "classifier"):
        raise TypeError(
            f"{name} is a scikit-learn {role.replace('_', ' ')}, and names no class. "
            "Only classifiers can vote."
        )


def _kind(model: Any) -> str:
    return (model if isinstance(model, type) else type(model)).__name__
