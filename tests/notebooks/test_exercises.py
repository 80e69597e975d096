"""Each coding exercise, as the chapter prints it, against its check."""

import re
import sys

import numpy as np
import pytest
from notebook_sources import CHAPTERS, cells_of, exercises_of

import votelab as vl

PREAMBLE = "import numpy as np, votelab as vl"
EXERCISES = [exercise for chapter in CHAPTERS for exercise in exercises_of(chapter)]
each_exercise = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda e: e.number)


def verdict_on(exercise, answer, capsys):
    """Run an answer with only what the site gives it: NumPy and the package."""
    exec("\n".join([PREAMBLE, answer, exercise.check]), {})
    return capsys.readouterr().out.splitlines()[-1]


@each_exercise
def test_solution_needs_no_library_that_a_browser_lacks(exercise):
    imported = re.findall(r"^\s*(?:import|from) (\w+)", exercise.solution, re.M)
    assert set(imported) <= {"numpy", "votelab", *sys.stdlib_module_names}


@pytest.mark.parametrize(
    ("number", "answer", "says"),
    [
        ("1.2", lambda right: None, "Is a `return` missing?"),
        ("1.3", [[1, 1, 0], [1, 0]], "rows differ in length"),
        ("4.2", lambda *_: [[1, 1, 0], [1, 0]], "rows differ in length"),
        ("3.2", lambda *_: (np.float64(9), np.int8(8)), "returned (9.0, 8), but"),
    ],
)
def test_slips_are_put_in_a_students_terms(number, answer, says, capsys):
    vl.check(number, answer)
    assert says in capsys.readouterr().out


def test_an_error_names_its_line(capsys):
    exec(f"{PREAMBLE}\ndef f(right):\n    return np.ones(-1)\nvl.check('1.2', f)", {})
    assert "ValueError on line 3" in capsys.readouterr().out


def test_every_check_in_the_book_is_tested():
    cells = [cell for chapter in CHAPTERS for cell in cells_of(chapter, "code")]
    assert len(EXERCISES) == sum("vl.check(" in cell.source for cell in cells) > 0


@each_exercise
def test_printed_solution_passes(exercise, capsys):
    assert verdict_on(exercise, exercise.solution, capsys).endswith(": correct.")


@each_exercise
def test_blank_is_not_answered(exercise, capsys):
    assert verdict_on(exercise, exercise.blank, capsys).endswith(": not answered yet.")


@each_exercise
def test_typical_mistakes_are_named(exercise, capsys):
    assert exercise.mistakes
    for mistake in exercise.mistakes:
        verdict = verdict_on(exercise, mistake["code"], capsys)
        assert ": not yet." in verdict
        assert mistake["says"] in verdict


@each_exercise
@pytest.mark.parametrize(
    "nonsense", ["text", lambda *_: "text", lambda *_: 1 / 0, lambda *_: 0]
)
def test_nonsense_neither_passes_nor_raises(exercise, nonsense, capsys):
    vl.check(exercise.number, nonsense)
    assert ": not yet." in capsys.readouterr().out


@pytest.mark.parametrize("number", ["1.9", "99.1", "one"])
def test_unknown_exercise_is_refused(number):
    with pytest.raises(ValueError, match="no check for exercise"):
        vl.check(number, 0)
