import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from pytest import approx

import votelab as vl

RIGHT = [[1, 1, 0], [0, 0, 1], [1, 1, 1]]


@pytest.fixture
def ax():
    return Figure().subplots()


def cells_filled_with(ax, colour):
    """The (example, row) of each such cell. Row 3 is the vote."""
    (patch,) = [
        p for p in ax.patches if p.get_fill() and to_hex(p.get_facecolor()) == colour
    ]
    corners = patch.get_path().vertices.reshape(-1, 5, 2)[:, :4]
    return {
        tuple(centre) for centre in corners.mean(axis=1).round().astype(int).tolist()
    }


def test_grid_fills_the_right_votes(ax):
    vl.plots.vote_grid(ax, RIGHT)
    first, second, third = (
        {(1, 0), (1, 1), (1, 3)},
        {(2, 2)},
        {(3, row) for row in range(4)},
    )
    assert cells_filled_with(ax, vl.style.RIGHT) == first | second | third


def test_grid_marks_good_and_bad_dissent(ax):
    vl.plots.vote_grid(ax, RIGHT, diversity=True)
    assert cells_filled_with(ax, vl.style.GOOD) == {(1, 2)}
    assert cells_filled_with(ax, vl.style.BAD) == {(2, 2)}


def test_grid_refuses_labels(ax):
    with pytest.raises(ValueError, match="booleans"):
        vl.plots.vote_grid(ax, [[1, 2, 3]])


def test_decomposition_steps_join_up(ax):
    vl.plots.decomposition(ax, vl.independent(3, 0.6).decompose())
    spans = [(bar.get_x(), bar.get_x() + bar.get_width()) for bar in ax.patches]
    assert np.array(spans) == approx(
        np.array([(0, 0.4), (0.256, 0.4), (0.256, 0.352), (0, 0.352)])
    )


@pytest.mark.parametrize("size", [4, 5, 101])
def test_right_votes_draws_the_whole_distribution(ax, size):
    jury = vl.independent(size, 0.6)
    vl.plots.right_votes(ax, jury)
    assert np.concatenate(
        [part.get_data().values[::2] for part in ax.patches]
    ) == approx(jury.pmf)


def test_margins_fall_on_their_own_side_of_zero():
    ax = Figure().subplots()
    vl.plots.margins(ax, [-1, -0.1, -0.001, 0, 0.001, 0.1, 0.1001, 1])
    wrong, right, tie = ax.patches
    assert (8 * wrong.get_data().values[::2]).tolist() == [1] + [0] * 8 + [2]
    assert (8 * right.get_data().values[::2]).tolist() == [2, 1] + [0] * 7 + [1]
    assert tie.get_height() == 1 / 8
