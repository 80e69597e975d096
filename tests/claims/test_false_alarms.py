"""The audit's promises, by simulation: few false alarms, and intervals that cover."""

import numpy as np
import pytest

import votelab as vl
from votelab.auditing.comparison import compare


@pytest.mark.parametrize(
    ("rows", "members", "classes", "gaps"),
    [(60, 3, 2, 0), (400, 2, 2, 0), (400, 4, 3, 0), (400, 9, 2, 0), (400, 20, 4, 0.85)],
)
def test_equal_independent_members_are_seldom_told_to_change(
    rows, members, classes, gaps
):
    rng, changes = np.random.default_rng(0), 0
    for _ in range(60):
        y = rng.integers(classes, size=(rows, 1))
        wrong = (y + rng.integers(1, classes, (rows, members))) % classes
        votes = np.where(rng.random(wrong.shape) < 0.7, y, wrong)
        votes = np.where(rng.random(votes.shape) < gaps, np.nan, votes)
        changes += vl.audit(y, votes, rng=rng).advice != "vote"
    assert changes <= 60 / 20


@pytest.mark.parametrize(
    "sizes", [[10] * 40, [100] * 5 + [2] * 50], ids=["equal", "unequal"]
)
def test_grouped_intervals_cover_where_plain_ones_do_not(sizes):
    rng, groups = np.random.default_rng(0), np.repeat(np.arange(len(sizes)), sizes)
    plain = grouped = 0
    for _ in range(400):
        chances = rng.beta(0.6, 0.4, (2, len(sizes)))[:, groups]
        credits = 1.0 * (rng.random(chances.shape) < chances)
        found = [compare(*credits, groups=each) for each in (None, groups)]
        plain += found[0].low <= 0 <= found[0].high
        grouped += found[1].low <= 0 <= found[1].high
    assert plain < 0.75 * 400 and grouped >= 0.93 * 400
