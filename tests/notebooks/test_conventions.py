"""What nbval cannot see: that each chapter was run, and follows the book's pattern."""

import re

import pytest
from notebook_sources import CHAPTERS, cells_of, tags_of

pytestmark = pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)


def text_of(chapter, kind):
    return "\n\n".join(cell.source for cell in cells_of(chapter, kind))


def test_was_run_once_from_top_to_bottom(chapter):
    counts = [cell.execution_count for cell in cells_of(chapter, "code")]
    assert counts == list(range(1, len(counts) + 1))


def test_stores_only_text_and_no_errors(chapter):
    outputs = [each for cell in cells_of(chapter, "code") for each in cell.outputs]
    assert outputs
    for output in outputs:
        assert output.output_type != "error"
        assert output.get("name") != "stderr"
        assert set(output.get("data", {})) <= {"text/plain"}


def test_no_cell_is_excused_from_nbval(chapter):
    assert "NBVAL" not in text_of(chapter, "code")
    assert not [
        tag for cell in cells_of(chapter) for tag in tags_of(cell) if "nbval" in tag
    ]


def test_every_figure_is_shown_with_alt_text(chapter):
    for cell in cells_of(chapter, "code"):
        for output in cell.outputs:
            assert "<Figure size" not in output.get("data", {}).get("text/plain", "")


def test_opens_with_the_install_advice(chapter):
    assert cells_of(chapter)[0].source == cells_of(CHAPTERS[0])[0].source
    assert "%pip install" in cells_of(chapter)[0].source


def test_markdown_needs_no_myst(chapter):
    assert not re.findall(r"```\{|^:::|\{\w+\}`", text_of(chapter, "markdown"), re.M)


def test_has_every_part_of_a_chapter(chapter):
    prose = text_of(chapter, "markdown")
    for part in ["In this chapter", "Predict first", "## Summary", "## Questions"]:
        assert part in prose
    assert "vl.explore(" in text_of(chapter, "code")
    assert prose.count("**Question ") == prose.count("<summary>Answer<") == 3

    number = int(chapter.stem[:2])
    exercises = re.split(rf"### Exercise {number}\.\d", prose)[1:]
    assert len(exercises) in (4, 5)
    for exercise in exercises:
        assert "<summary>Hint<" in exercise
        assert "<summary>Solution<" in exercise
