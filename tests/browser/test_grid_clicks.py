"""The grid under a reader's fingers."""

import numpy as np
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

import votelab as vl
from votelab.teaching.grid import draw_grid

BEST = 3 * [[1, 1, 0], [1, 0, 1], [0, 1, 1]] + [[0, 0, 0]]
WORST = 4 * [[1, 1, 1]] + 2 * [[1, 0, 0], [0, 1, 0], [0, 0, 1]]


def arrange(grid, right):
    for vote, wanted in zip(
        grid.locator("[aria-pressed]").all(), np.ravel(right), strict=True
    ):
        if (vote.get_attribute("aria-pressed") == "true") != wanted:
            vote.click()


def readings(html):
    grid = BeautifulSoup(html, "html.parser")
    votes = [example["data-vote"] for example in grid.select(".example")]
    return votes, [each.text for each in grid.select(".scores span, [role=status]")]


@pytest.mark.parametrize("members", [3, 4, 5])
def test_the_script_adds_up_to_what_python_would_draw(tab, members):
    def drawn(right):
        return draw_grid(right, names=None, diversity=True, puzzle=False)[0]

    tables = [vl.independent(members, 0.6).sample(7, rng=seed) for seed in range(4)]
    tab.set_content(drawn(tables[0]))
    for right in tables[1:]:
        arrange(tab, right)
        assert readings(tab.content()) == readings(drawn(right))
    tab.get_by_role("button", name="Start again").click()
    assert readings(tab.content()) == readings(drawn(tables[0]))


@pytest.mark.parametrize("tab", [{"width": 360}, {}], indirect=True)
def test_the_front_page_opens_on_the_puzzle_which_knows_its_limits(tab, site):
    tab.goto(site + "book/intro.html")
    grid = tab.locator(".vote-grid")
    expect(grid).to_be_in_viewport(ratio=1)
    status = grid.get_by_role("status")
    for right, says in [
        (BEST, "9 of 10. That is the limit: it can do no better"),
        (WORST, "4 of 10. That is the limit: it can do no worse"),
        (np.ones((10, 3)), "10 of 10. Now bring every member back to 6"),
    ]:
        arrange(grid, right)
        expect(status).to_contain_text(says)


def test_the_keyboard_moves_and_flips(tab):
    tab.set_content(draw_grid(BEST, names=None, diversity=False, puzzle=False)[0])
    for key in ["Tab", "ArrowUp", "ArrowRight", "ArrowDown", "Space"]:
        tab.keyboard.press(key)
    expect(tab.get_by_label("B is right on example 2")).to_have_attribute(
        "aria-pressed", "true"
    )
    tab.keyboard.press("Tab")
    expect(tab.get_by_role("button", name="Start again")).to_be_focused()
