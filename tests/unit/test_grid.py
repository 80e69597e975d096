"""The grid's markup. The browser tests click it."""

import numpy as np
import pytest
from bs4 import BeautifulSoup

import votelab as vl
from votelab.teaching.grid import draw_grid

TURNS = 3 * [[1, 1, 0], [1, 0, 1], [0, 1, 1]] + [[0, 0, 0]]


def drawn(right, names=None, diversity=True, puzzle=False):
    html, _ = draw_grid(right, names=names, diversity=diversity, puzzle=puzzle)
    return BeautifulSoup(html, "html.parser")


@pytest.mark.parametrize("members", [1, 3, 4, 7])
def test_the_terms_are_those_of_decompose(members):
    right = vl.independent(members, 0.6).sample(11, rng=0)
    parts = vl.decompose([True] * 11, right)
    shown = [float(term.text) for term in drawn(right).select(".term b")]
    expected = [parts.member_error, parts.good, parts.bad, parts.vote_error]
    assert shown == pytest.approx(expected, abs=0.00051)


def test_a_puzzle_knows_its_limits():
    worst = 4 * [[1, 1, 1]] + 2 * [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
    notes = [
        drawn(each, puzzle=True).select_one(".note").text for each in (TURNS, worst)
    ]
    assert "no better" in notes[0] and "no worse" in notes[1]


def test_names_stay_text():
    names = ['"><img src=x>', "</script>", "$x$"]
    grid = drawn(TURNS, names)
    assert [name.text for name in grid.select(".names span")] == [*names, "vote"]
    assert not grid.select("img")


@pytest.mark.parametrize(
    ("right", "options", "says"),
    [
        ([[1, 0], [1]], {}, "table of booleans"),
        ([[1, 2]], {}, "table of booleans"),
        (np.ones((41, 3)), {}, "at most 40 examples"),
        (TURNS, {"names": ["one"]}, "3 members"),
        ([[1, 0, 1]], {"puzzle": True}, "equal scores"),
        ([[1, 1]], {"puzzle": True}, "odd"),
    ],
)
def test_bad_grids_are_refused(right, options, says):
    with pytest.raises(ValueError, match=says):
        vl.grid(right, **options)
