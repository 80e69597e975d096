import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import votelab as vl
from votelab._numerics import copula

pytestmark = pytest.mark.filterwarnings("error")

MODELS = [vl.copy_leader, vl.copy_together, vl.beta_binomial, vl.gaussian_copula]
each_model = pytest.mark.parametrize("model", MODELS)
may_be_negative = pytest.mark.parametrize("model", MODELS[2:])


def least_correlation(model, size, accuracy):
    """Read the least possible correlation from the refusal, as a user would."""
    with pytest.raises(ValueError, match="correlation must be from") as refusal:
        model(size, accuracy, -2)
    return float(re.search(r"from (\S+) to 1", str(refusal.value))[1])


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        (vl.copy_leader, [0.620574, 0.615824, 0.6]),
        (vl.beta_binomial, [0.618092, 0.6339, 0.642112]),
        (vl.gaussian_copula, [0.6189, 0.635696, 0.64453]),
        (vl.copy_together, [0.6336, 0.707449, 0.865372]),
    ],
)
def test_known_accuracies(model, expected):
    found = [model(size, 0.6, 0.3).vote_accuracy for size in (3, 11, 101)]
    assert found == pytest.approx(expected, abs=1e-6)


def test_the_posts_leader():
    assert vl.noisy_leader(5, 0.62, 0.1).vote_accuracy == pytest.approx(0.6179456)
    huge = vl.noisy_leader(10_001, 0.62, 0.1)
    assert (huge.member_accuracy, huge.vote_accuracy) == pytest.approx((0.596, 0.62))


@pytest.mark.parametrize("leader", [0, 0.5, 0.62, 1])
def test_leader_at_the_edges_of_flip(leader):
    assert vl.noisy_leader(2, leader, 0).pmf == pytest.approx([1 - leader, 0, leader])
    assert vl.noisy_leader(2, leader, 1).pmf == pytest.approx([leader, 0, 1 - leader])
    assert vl.noisy_leader(2, leader, 0.5).pmf == pytest.approx([0.25, 0.5, 0.25])


@each_model
@given(st.integers(2, 60), st.floats(0.001, 0.999), st.floats(0, 1))
def test_has_the_accuracy_and_correlation_asked_for(model, size, accuracy, correlation):
    jury = model(size, accuracy, correlation)
    assert jury.member_accuracy == pytest.approx(accuracy, abs=1e-10)
    assert jury.correlation == pytest.approx(correlation, abs=1e-9)


@each_model
@pytest.mark.parametrize("correlation", [1e-12, 0.3, 1 - 1e-9])
def test_ten_thousand_and_one_members(model, correlation):
    jury = model(10_001, 0.6, correlation)
    assert jury.member_accuracy == pytest.approx(0.6, abs=1e-9)
    assert jury.correlation == pytest.approx(correlation, abs=1e-9)
    ceiling = getattr(vl.ceilings, model.__name__)(0.6, correlation)
    assert jury.vote_accuracy == pytest.approx(ceiling, abs=1e-4)


@each_model
@pytest.mark.parametrize("size", [1, 2, 5, 10_001])
@pytest.mark.parametrize("accuracy", [0, 0.5, 0.6, 1])
def test_no_correlation_and_full_correlation(model, size, accuracy):
    binomial = stats.binom.pmf(range(size + 1), size, accuracy)
    np.testing.assert_allclose(model(size, accuracy, 0).pmf, binomial, atol=1e-12)
    unanimous = [1 - accuracy, *[0] * (size - 1), accuracy]
    np.testing.assert_allclose(model(size, accuracy, 1).pmf, unanimous, atol=1e-15)


@each_model
@pytest.mark.parametrize("accuracy", [0, 0.5, 1])
def test_voting_changes_nothing_at_these_accuracies(model, accuracy):
    assert model(8, accuracy, 0.3).vote_accuracy == pytest.approx(accuracy)


def test_beta_binomial_is_scipys():
    expected = stats.betabinom.pmf(range(102), 101, 0.7 * 4, 0.3 * 4)
    np.testing.assert_allclose(vl.beta_binomial(101, 0.7, 0.2).pmf, expected, rtol=1e-9)


def test_least_beta_binomial_is_drawing_without_replacement():
    expected = stats.hypergeom.pmf(range(6), 10, 6, 5)
    np.testing.assert_allclose(
        vl.beta_binomial(5, 0.6, -1 / 9).pmf, expected, atol=1e-12
    )


@pytest.mark.parametrize("correlation", [-1 / 3, -0.2, 0.4])
def test_copula_of_three_coin_tossers_is_fixed_by_symmetry(correlation):
    ends, middle = (1 + 3 * correlation) / 8, 3 * (1 - correlation) / 8
    found = vl.gaussian_copula(3, 0.5, correlation).pmf
    np.testing.assert_allclose(found, [ends, middle, middle, ends], atol=1e-10)


def test_copula_with_latent_one_half_is_uniform():
    np.testing.assert_allclose(vl.gaussian_copula(1001, 0.5, 1 / 3).pmf, 1 / 1002)


@may_be_negative
@pytest.mark.parametrize("size", [2, 3, 4, 11, 101, 10_001])
@pytest.mark.parametrize("accuracy", [0.02, 0.5, 0.6])
def test_the_least_correlation_in_the_message_is_possible(model, size, accuracy):
    least = least_correlation(model, size, accuracy)
    jury = model(size, accuracy, least)
    assert least < 0
    assert jury.member_accuracy == pytest.approx(accuracy, abs=1e-9)
    assert jury.correlation == pytest.approx(least, abs=1e-9)
    with pytest.raises(ValueError, match="correlation must be from"):
        model(size, accuracy, least * 1.002)


@each_model
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((0, 0.6, 0.3), "size must be at least 1"),
        ((10**9, 0.6, 0.3), "size must be at most"),
        ((3, 60, 0.3), "accuracy must be from 0 to 1"),
        ((3, 0.6, 1.1), "correlation must be from .* to 1"),
        ((3, 1, -0.1), "correlation must be from 0 to 1"),
        ((3, 0.6, np.nan), "correlation must be finite"),
    ],
)
def test_impossible_settings_are_refused(model, arguments, message):
    with pytest.raises(ValueError, match=message):
        model(*arguments)


def test_copying_cannot_make_a_negative_correlation():
    assert least_correlation(vl.copy_leader, 3, 0.6) == 0
    assert least_correlation(vl.copy_together, 3, 0.6) == 0
    with pytest.raises(ValueError, match="flip must be from 0 to 1"):
        vl.noisy_leader(3, 0.6, -0.1)


EXAMPLES, SIZE = 50_000, 5


def chance(rng, probability, columns=SIZE):
    return rng.random((EXAMPLES, columns)) < probability


def normal_members(rng, correlation):
    latent = np.cos(copula.find_angle(SIZE, 0.6, correlation))
    covariance = latent + (1 - latent) * np.eye(SIZE)
    hidden = rng.multivariate_normal(np.zeros(SIZE), covariance, EXAMPLES)
    return hidden < stats.norm.ppf(0.6)


STORIES = {
    (vl.noisy_leader, 0.1): lambda rng: chance(rng, 0.6, 1) ^ chance(rng, 0.1),
    (vl.copy_leader, 0.25): lambda rng: np.where(
        chance(rng, 0.5), chance(rng, 0.6, 1), chance(rng, 0.6)
    ),
    (vl.copy_together, 0.3): lambda rng: np.where(
        chance(rng, 0.3, 1), chance(rng, 0.6, 1), chance(rng, 0.6)
    ),
    (vl.beta_binomial, 0.2): lambda rng: chance(rng, rng.beta(2.4, 1.6, (EXAMPLES, 1))),
    (vl.gaussian_copula, 0.3): lambda rng: normal_members(rng, 0.3),
    (vl.gaussian_copula, -0.15): lambda rng: normal_members(rng, -0.15),
}


@pytest.mark.parametrize(("model", "setting"), STORIES)
def test_the_story_and_the_sampler_both_fit_the_exact_distribution(model, setting):
    jury, rng = model(SIZE, 0.6, setting), np.random.default_rng(0)
    for right in (STORIES[model, setting](rng), jury.sample(EXAMPLES, rng=rng)):
        counts = np.bincount(right.sum(axis=1), minlength=SIZE + 1)
        assert stats.chisquare(counts, EXAMPLES * jury.pmf).pvalue > 1e-4
        between_members = np.corrcoef(right.T)[np.triu_indices(SIZE, 1)]
        np.testing.assert_allclose(between_members, jury.correlation, atol=0.02)
