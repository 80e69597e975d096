"""`audit` as its user meets it: the verdict, the report and the refusals."""

import re
from html import unescape

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import votelab as vl
from votelab.auditing import wording


def ensemble(accuracies, examples=600, classes=3):
    rng = np.random.default_rng(0)
    y = rng.integers(classes, size=examples)
    shape = (examples, len(accuracies))
    wrong = (y[:, None] + rng.integers(1, classes, shape)) % classes
    return y, np.where(rng.random(shape) < accuracies, y[:, None], wrong)


def words_of(report):
    return " ".join(str(report).split())


@pytest.mark.parametrize(
    ("accuracies", "examples", "says"),
    [
        ([0.7] * 7, 600, "Voting helps"),
        ([0.4, 0.95, 0.4], 600, "Use member 1 alone"),
        ([0.7] * 7, 12, "too close to call"),
        ([1, 1, 1], 600, "too close to call"),
        ([1 / 3 - 0.03] * 3, 600, "Do not rely on the vote"),
    ],
)
def test_the_verdict_opens_the_report(accuracies, examples, says):
    report = vl.audit(*ensemble(accuracies, examples))
    assert says in report.verdict
    assert words_of(report).startswith(f"Verdict ------- {report.verdict}")


def test_one_unit_one_error_for_the_vote_and_no_empty_section():
    report = vl.audit(*ensemble([0.7] * 5))
    errors = [each.rival_error for each in report.rules.values()]
    assert errors == pytest.approx([report.decomposition.vote_error] * 5)
    assert not re.search(r"points|soft|gap|left out|0\.\d+[ ,]", words_of(report))


def test_decomposition_and_gaps():
    y, votes = list("aabb"), [list("aab"), ["a", "b", None], [None] * 3, list("bab")]
    report = vl.audit(y, votes)
    assert report.decomposition == vl.decompose(y, votes)
    assert report.member_errors == pytest.approx([0, 2 / 3, 1 / 2])
    for fact in ["ties on 25.0%", "lacks 4 votes", "No member voted on 1 example"]:
        assert fact in words_of(report)


def test_most_alike_pair_comes_first():
    y, votes = ensemble([0.7] * 5)
    votes[:, 4] = votes[:, 1]
    assert "independent member 1 and member 4 600 100.0%" in words_of(
        vl.audit(y, votes)
    )


def test_pruning_drops_the_useless_and_keeps_weights():
    y, votes = ensemble([0.2, 0.8, 0.2, 0.8, 0.8, 0.2], 4000, classes=2)
    pruned = vl.audit(y, votes).pruned
    assert sorted(pruned.members) == [1, 3, 4]
    assert pruned.comparison.wins and pruned.steady
    weighted = vl.audit(y, votes, weights=[0, 1, 0, 0, 0, 0])
    assert weighted.pruned.members == (1,) and weighted.pruned.comparison.gain == 0
    assert "6 weighted members" in words_of(weighted)


@pytest.mark.parametrize("weights", [None, [1, 2, 1, 2]])
def test_hard_and_soft_split_ties_alike(weights):
    y, votes = ensemble([0.5] * 4)
    names = np.array(["c", "a", "b"])
    report = vl.audit(
        names[y],
        names[votes],
        weights=weights,
        probabilities=np.eye(3)[votes],
        classes=names,
    )
    assert report.decomposition.tied > 0.1
    assert report.soft_vs_hard.gain == pytest.approx(0, abs=1e-12)
    assert report.soft_vs_best == report.vote_vs_best


def test_verdict_tells_when_only_the_soft_vote_helps():
    y = np.arange(300) % 2
    knows = np.arange(300)[:, None] % 3 == np.arange(3)
    for_truth = np.where(knows, 0.99, 0.45)
    for_one = np.where(y[:, None], for_truth, 1 - for_truth)
    probabilities = np.stack([1 - for_one, for_one], axis=-1)
    report = vl.audit(y, probabilities.argmax(axis=2), probabilities=probabilities)
    assert (report.soft_vs_hard.error, report.soft_vs_hard.rival_error) == (0, 1)
    assert report.advice == "soft vote"


def test_refuses_probabilities_that_do_not_go_with_the_votes():
    y, votes = ensemble([0.7] * 3)
    scores = np.eye(3)[votes]
    with pytest.raises(ValueError, match="Pass classes="):
        vl.audit(y + 1, votes + 1, probabilities=scores)
    with pytest.raises(ValueError, match="another order"):
        vl.audit(y, votes, probabilities=scores, classes=[0, 2, 1])
    with pytest.raises(ValueError, match="same examples and members"):
        vl.audit(y, votes, probabilities=scores[:, :2])
    with pytest.raises(ValueError, match="Pass both"):
        vl.audit(y, votes, classes=[0, 1, 2])


def test_accepts_members_that_are_merely_poor():
    y, votes = ensemble([0.8] * 4)
    votes = votes.astype(float)
    votes[:, 0], votes[:, 1], votes[0, 1] = 2, np.nan, (y[0] + 1) % 3
    assert vl.audit(y, votes).member_errors[1] == 1


@pytest.mark.parametrize(
    ("shape", "message"),
    [((1, 3), "at least two"), ((3, 1), "at least two"), ((2, 2002), "at most 2,001")],
)
def test_refuses_tables_too_small_or_too_wide(shape, message):
    with pytest.raises(ValueError, match=message):
        vl.audit(np.ones(shape[0]), np.ones(shape))


def test_names_stay_text():
    names = ["<b>bold</b>", r"$\notmaths$ & co", "two\nlines\x1b[0m"]
    y, votes = ensemble([0.95, 0.4, 0.4])
    report = vl.audit(y, pd.DataFrame(votes, columns=names))
    html = report.to_html()
    assert "<b>" not in html and "&lt;b&gt;bold" in html
    assert r"$\notmaths$ &amp; co" in html and "mathjax_ignore" in html
    assert r"two\nlines\x1b[0m" in str(report)


def test_text_and_html_say_the_same():
    report = vl.audit(*ensemble([0.7] * 12))
    html = report._repr_html_()
    assert html.count("<svg") == 1 and not plt.get_fignums()
    visible = re.sub(r"<svg.*?</svg>|<[^>]+>", " ", html, flags=re.S)
    assert unescape(visible).split() == re.sub("---+", "", str(report)).split()


def test_a_limit_shows_its_side_of_zero():
    report = vl.audit(*ensemble([0.7] * 3))
    shown = [wording.limit(share, report) for share in (0.0123, 0.00031, -0.000042)]
    assert shown == ["+1.2%", "+0.03%", "−0.004%"]


def test_is_repeatable():
    y, votes = ensemble([0.6] * 9)
    assert str(vl.audit(y, votes)) == str(vl.audit(y, votes))
    assert str(vl.audit(y, votes)) != str(vl.audit(y, votes, rng=1))


@settings(max_examples=30)
@given(st.data(), st.integers(2, 6), st.integers(2, 4))
def test_any_small_table_gets_a_sound_report(data, examples, members):
    def several(strategy, count):
        return st.lists(strategy, min_size=count, max_size=count)

    y = data.draw(several(st.sampled_from("ab"), examples))
    row = several(st.sampled_from(["a", "b", "c", None]), members)
    report = vl.audit(y, data.draw(several(row, examples)))
    for each in report.rules.values():
        assert -1 <= each.low <= each.gain + 1e-12 <= each.high + 2e-12 <= 1.001
    assert 0 <= report.independent.error <= 1
    assert "nan" not in str(report)


def test_votes_that_read_as_missing_are_pointed_out():
    y, votes = (np.take(["a", "b", "None"], each) for each in ensemble([0.7] * 3))
    votes[:12, 0] = "NA"
    report = vl.audit(y, votes, labels="any")
    assert report.spelled_gaps == {"NA": 12}
    assert "'NA' gets 12 votes" in words_of(report)
