from fractions import Fraction
from math import comb, factorial

import numpy as np
import pytest
from scipy import integrate, stats
from scipy.special import logit, ndtr, ndtri

import votelab as vl
from votelab._numerics.score_sums import chance_of_positive_sum, irwin_hall
from votelab.scores import Calibrated, Shuffled, UniformNoise

RULES = ["hard", "mean", "geometric"]


def scores_for_truth(model, n=40_000):
    y, probabilities = model.sample(n, rng=0)
    return probabilities[np.arange(n), :, y]


@pytest.mark.parametrize("size", [1, 2, 3, 10, 151])
def test_irwin_hall_matches_exact_fractions(size):
    sums = [
        sum((-1) ** j * comb(size, j) * (k - j) ** size for j in range(k + 1))
        for k in range(size + 1)
    ]
    exact = [float(Fraction(each, factorial(size))) for each in sums]
    assert irwin_hall(size) == pytest.approx(exact, rel=1e-11, abs=0)


@pytest.mark.parametrize("size", [1, 2, 3, 100, 10_001])
def test_numerical_sums_match_closed_forms(size):
    mu = 1 / np.sqrt(size)
    normal = chance_of_positive_sum(lambda z: ndtr(z - mu), 8, size)
    assert normal == pytest.approx(ndtr(1), abs=2e-6)
    p = 0.5 + mu / 4
    steps = chance_of_positive_sum(
        lambda x: np.interp(x, [-1, 0, 1], [0, 1 - p, 1]), 1, size
    )
    assert steps == pytest.approx(UniformNoise(size, p).vote_accuracy("mean"), abs=2e-6)


@pytest.mark.parametrize(
    ("p", "hard", "noisy", "mean", "geometric"),
    [
        (0.55, 0.574750, 0.562375, 0.586148, 0.586150),
        (0.60, 0.648000, 0.624000, 0.669553, 0.669600),
        (0.70, 0.784000, 0.742000, 0.817025, 0.818137),
        (0.80, 0.896000, 0.848000, 0.923538, 0.927543),
    ],
)
def test_three_members(p, hard, noisy, mean, geometric):
    assert UniformNoise(3, p).vote_accuracy("mean") == pytest.approx(noisy, abs=1e-12)
    found = [Calibrated(3, p).vote_accuracy(rule) for rule in RULES]
    assert found == pytest.approx([hard, mean, geometric], abs=1e-6)


@pytest.mark.parametrize(("size", "share"), [(3, 0.5), (5, 0.667636), (99, 0.949971)])
def test_share_of_the_hard_gain(size, share):
    hard, mean = (UniformNoise(size, 0.6).vote_accuracy(rule) for rule in RULES[:2])
    assert (mean - 0.6) / (hard - 0.6) == pytest.approx(share, abs=1e-6)


@pytest.mark.parametrize("size", [2, 3, 4, 25])
@pytest.mark.parametrize(
    ("family", "settings"),
    [
        (UniformNoise, [0.3]),
        (UniformNoise, [0.7]),
        (Calibrated, [0.6]),
        (Calibrated, [0.8, 0.3]),
        (Calibrated, [0.6, 0.95]),
        (Shuffled, [0.8, 0]),
        (Shuffled, [0.6, 0.4]),
    ],
)
def test_samples_vote_as_the_exact_values_say(size, family, settings):
    model, n = family(size, *settings), 60_000
    y, probabilities = model.sample(n, rng=size)
    for rule in RULES:
        if rule == "hard":
            found = 1 - vl.decompose(y, probabilities.argmax(axis=2)).vote_error
        else:
            found = (vl.soft_vote(probabilities, rule=rule) == y).mean()
        exact = model.vote_accuracy(rule)
        assert abs(found - exact) < 4 * np.sqrt(exact * (1 - exact) / n) + 1 / n


def test_uniform_noise_has_its_distribution():
    scores = scores_for_truth(UniformNoise(2, 0.7)).ravel()
    test = stats.kstest(scores, lambda x: np.interp(x, [0, 0.5, 1], [0, 0.3, 1]))
    assert test.pvalue > 0.001


def test_calibrated_evidence_is_normal_with_the_shared_correlation():
    mu = ndtri(0.7)
    noise = logit(scores_for_truth(Calibrated(2, 0.7, shared=0.4))) / (2 * mu) - mu
    assert stats.kstest(noise[:, 0], "norm").pvalue > 0.001
    assert np.corrcoef(noise.T)[0, 1] == pytest.approx(0.4, abs=0.02)


@pytest.mark.parametrize("signal", [0, 0.5, 1])
def test_shuffling_keeps_the_confidence_and_flattens_its_meaning(signal):
    mu = ndtri(0.75)
    scores = scores_for_truth(Shuffled(3, 0.75, signal)).ravel()
    confidence = np.maximum(scores, 1 - scores)
    folded = stats.foldnorm(mu).cdf
    assert stats.kstest(logit(confidence) / (2 * mu), folded).pvalue > 0.001
    for band in [confidence < 0.6, confidence > 0.9]:
        expected = signal * confidence[band].mean() + (1 - signal) * 0.75
        assert (scores[band] > 0.5).mean() == pytest.approx(expected, abs=0.015)


@pytest.mark.parametrize("size", [2, 3, 101, 10_001])
@pytest.mark.parametrize("shared", [1e-6, 0.01, 0.5, 0.99])
@pytest.mark.parametrize("p", [0.505, 0.9])
def test_shared_hard_vote_matches_adaptive_integration(size, shared, p):
    def integrand(u):
        chance = ndtr((ndtri(p) + np.sqrt(shared) * u) / np.sqrt(1 - shared))
        majority = (size + 1) // 2  # An even vote scores as one of a member fewer.
        return stats.beta.cdf(chance, majority, majority) * stats.norm.pdf(u)

    step = -ndtri(p) / np.sqrt(shared)
    points = np.clip(step + np.array([-0.1, -0.01, 0, 0.01, 0.1]), -8, 8)
    expected, _ = integrate.quad(integrand, -9, 9, points=points, limit=200)
    found = Calibrated(size, p, shared).vote_accuracy("hard")
    assert found == pytest.approx(expected, abs=1e-6)


def test_two_correlated_members_score_alike_under_both_soft_rules():
    model = Calibrated(2, 0.8, shared=0.5)
    expected = model.vote_accuracy("geometric")
    assert model.vote_accuracy("mean") == pytest.approx(expected, abs=2e-6)


@pytest.mark.parametrize("rule", RULES)
def test_edges(rule):
    assert UniformNoise(3, 0).vote_accuracy(rule) == 0
    assert Calibrated(1, 0.7).vote_accuracy(rule) == 0.7
    for shared in [1, 1 - 1e-12]:
        assert Calibrated(5, 0.7, shared).vote_accuracy(rule) == pytest.approx(0.7)
    unshared = Calibrated(5, 0.7).vote_accuracy(rule)
    for model in [Calibrated(5, 0.7, 1e-12), Shuffled(5, 0.7, 1)]:
        assert model.vote_accuracy(rule) == pytest.approx(unshared, abs=2e-6)
    for edge, near in [(0.5, 0.5 + 1e-12), (1, 1 - 1e-12)]:
        for p in [edge, near]:
            for model in [UniformNoise(4, p), Calibrated(4, p, 0.3), Shuffled(4, p, 0)]:
                assert model.vote_accuracy(rule) == pytest.approx(edge, abs=1e-6)


def test_samples_at_the_edges():
    assert (scores_for_truth(UniformNoise(3, 0), 100) < 0.5).all()
    assert (scores_for_truth(Calibrated(3, 1, 0.5), 100) == 1).all()
    assert (scores_for_truth(Shuffled(3, 1, 0.5), 100) == 1).all()
    assert (Calibrated(3, 0.5).sample(100, rng=0)[1] == 0.5).all()
    assert np.ptp(scores_for_truth(Calibrated(3, 0.7, 1), 100), axis=1).max() == 0


def test_a_huge_calibrated_mean_nearly_matches_the_best_rule():
    hard, mean, geometric = map(Calibrated(10_001, 0.505).vote_accuracy, RULES)
    assert hard < mean == pytest.approx(geometric, abs=2e-6)


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: Calibrated(3, 0.4), "from 0.5 to 1"),
        (lambda: Shuffled(3, 0.4, 1), "from 0.5 to 1"),
        (lambda: Calibrated(3, 0.7, -0.1), "shared must be from 0 to 1"),
        (lambda: Shuffled(3, 0.7, 2), "signal must be from 0 to 1"),
        (lambda: UniformNoise(3, 60), "pass 0.6"),
        (lambda: UniformNoise(10**6, 0.6), "at most 20,001"),
        (lambda: UniformNoise(3, 0.6).sample(10**9, rng=0), "n must be at most"),
        (lambda: UniformNoise(3, 0.6).vote_accuracy("soft"), '"hard", "mean" or'),
    ],
)
def test_impossible_settings_are_refused(call, says):
    with pytest.raises(ValueError, match=says):
        call()
