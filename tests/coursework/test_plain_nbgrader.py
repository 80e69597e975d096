"""The sources in a course that is run with nbgrader's own commands."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig

import nbformat
import pytest
from coursework.made_up_class import (
    AUTOMATIC,
    COURSEWORK,
    NUMBERS,
    cell,
    hand_in,
    make,
    read,
    read_csv,
    rewrite,
    solved,
)
from marking.assignment import is_for_marker
from nbgrader.api import Gradebook


def nbgrader(course, *arguments):
    # nbgrader looks for its own helper programs on the PATH.
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    done = subprocess.run(
        [sys.executable, "-m", "nbgrader", *arguments],
        cwd=course,
        env=os.environ | {"PATH": path, "OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=900,
    )
    assert done.returncode == 0, done.stderr


def place(course, number, *folders):
    name = f"assignment-{number}"
    return course.joinpath(*folders, name, f"{name}.ipynb")


def answered(release, number):
    """Put a perfect student's answers into nbgrader's release."""
    notebook, answers = nbformat.read(release, 4), solved(number, "s1")
    for each in notebook.cells:
        if each.metadata.get("nbgrader", {}).get("solution"):
            each.source = cell(answers, each.id).source
    return notebook


@pytest.fixture(scope="module", params=NUMBERS)
def number(request):
    return request.param


@pytest.fixture(scope="module")
def course(number, tmp_path_factory):
    folder, name = tmp_path_factory.mktemp("course"), f"assignment-{number}"
    shutil.copytree(COURSEWORK / "source" / name, folder / "source" / name)
    # A busy computer can take longer than nbgrader's 30 seconds over a cell.
    (folder / "nbgrader_config.py").write_text("c.Execute.timeout = 300\n")
    nbgrader(folder, "generate_assignment", name)
    return folder


@pytest.fixture(scope="module")
def graded(course, number):
    release = place(course, number, "release")
    notebooks = {
        "perfect-theirs": answered(release, number),
        "perfect-ours": solved(number, "s1"),
        "blank-theirs": nbformat.read(release, 4),
        "blank-ours": read(number, "release"),
    }
    for student, notebook in notebooks.items():
        if student.startswith("blank"):
            rewrite(notebook, "student-id", '""', '"s1"')
        hand_in(place(course, number, "submitted", student), notebook)
    nbgrader(course, "autograde", f"assignment-{number}")
    return course


def test_nbgraders_release_shows_no_more_than_ours(course, number):
    theirs = nbformat.read(place(course, number, "release"), 4).cells
    ours = {each.id: each.source for each in read(number, "release").cells}
    for each in theirs:
        assert not each.get("outputs")
        if is_for_marker(each):
            assert each.source == "# This cell is for your marker. Leave it as it is."
        elif each.id == "student-id":
            assert each.source.startswith('STUDENT_ID = ""  # Type your ID')
            assert "example" not in each.source
        else:
            assert each.source == ours.pop(each.id)
    assert list(ours) == ["student-id"]


@pytest.mark.parametrize("release", ["theirs", "ours"])
def test_nbgrader_gives_the_same_marks(graded, number, release):
    with Gradebook(f"sqlite:///{graded / 'gradebook.db'}") as gradebook:
        for student, marks in [("perfect", AUTOMATIC[number]), ("blank", 0)]:
            found = gradebook.find_submission(
                f"assignment-{number}", f"{student}-{release}"
            )
            assert (found.score, found.max_score) == (marks, 50)


def test_our_grader_gives_the_same_marks_to_nbgraders_release(course, number, tmp_path):
    release = place(course, number, "release")
    hand_in(tmp_path / "class" / "s1.ipynb", answered(release, number))
    hand_in(tmp_path / "class" / "s2.ipynb", nbformat.read(release, 4))
    done = make("grade", COURSE=course, SUBMISSIONS=tmp_path / "class")
    assert done.returncode == 0, done.stderr
    rows = read_csv(tmp_path / "class-graded" / f"assignment-{number}" / "marks.csv")
    assert [(float(row["automatic"]), row["notes"]) for row in rows] == [
        (AUTOMATIC[number], ""),
        (0, "No question is answered."),
    ]


def test_the_marker_sees_the_true_results_even_of_a_blank_notebook(graded, number):
    notebook = nbformat.read(place(graded, number, "autograded", "blank-theirs"), 4)
    reports = list(filter(is_for_marker, notebook.cells))
    assert reports
    for each in reports:
        assert {output.output_type for output in each.outputs} == {"stream"}


def test_nbgraders_feedback_shows_hidden_tests_but_no_rubric(graded, number):
    name = f"assignment-{number}"
    nbgrader(graded, "generate_feedback", name, "--student=blank-theirs")
    page = place(graded, number, "feedback", "blank-theirs").with_suffix(".html")
    text = page.read_text("utf-8")
    assert "BEGIN HIDDEN TESTS" in text
    assert "marker_report" in text
    assert not re.search("Rubric|Model answer|BEGIN SOLUTION", text)
