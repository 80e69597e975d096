"""The book in a real JupyterLab, started as `make lab` and Binder start it."""

import re

import pytest
from jupyter_lab import run_all, start_lab
from notebook_sources import CHAPTERS, ROOT, cells_of
from playwright.sync_api import expect


def targets(text, folder):
    return {
        (folder / path).resolve()
        for path in re.findall(r"\]\(([\w./-]+\.\w+)[)#]", text)
    }


def test_every_link_stays_within_the_folder_that_jupyter_serves():
    book = ROOT / "book"
    linked = targets((book / "start.md").read_text(encoding="utf-8"), book)
    for chapter in CHAPTERS:
        text = "\n".join(cell.source for cell in cells_of(chapter, "markdown"))
        linked |= targets(text, chapter.parent)
    assert linked > set(CHAPTERS)
    assert all(path.is_file() and path.is_relative_to(book) for path in linked)


@pytest.mark.parametrize("as_binder", [False, True], ids=["make lab", "Binder"])
def test_a_student_lands_on_the_start_page_and_links_open_rendered(tab, as_binder):
    with start_lab(tab, as_binder=as_binder):
        tab.get_by_role("link", name="Assignment 1").click()
        expect(tab.get_by_role("heading", name="Two panels")).to_be_visible()
        tab.get_by_role("tab", name="start.md").click()
        tab.get_by_role("link", name="chapter 1, Three voters").click()
        expect(tab.get_by_text("choose Run All Cells from").last).to_be_visible()
        tab.get_by_role("link", name="notation and glossary", exact=True).click()
        expect(tab.get_by_role("heading", name="Notation and glossary")).to_be_visible()


def test_a_grid_flips_and_a_slider_redraws(tab):
    with start_lab(tab):
        run_all(tab, CHAPTERS[0])
        grid = tab.locator(".vote-grid").first
        vote, score = (
            grid.locator("[aria-pressed]").first,
            grid.locator(".scores span").first,
        )
        vote.click()
        expect(score).not_to_have_text("6")
        vote.press("Enter")
        expect(score).to_have_text("6")

        run_all(tab, CHAPTERS[1])
        explorer = tab.locator(".widget-vbox").first
        before = explorer.locator("img").get_attribute("src", timeout=120_000)
        explorer.get_by_role("slider").first.press("ArrowRight")
        expect(explorer.locator("img")).not_to_have_attribute("src", before)
        assert explorer.locator("img").evaluate(
            "e => e.decode().then(() => e.naturalWidth)"
        )
        assert not tab.locator(
            "[data-mime-type='application/vnd.jupyter.stderr']"
        ).count()
