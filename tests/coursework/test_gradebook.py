"""Gradebooks in the layouts that Canvas, Moodle and Blackboard export."""

import csv
import io

import pytest
from coursework.made_up_class import COURSEWORK
from marking.assignment import read_course
from marking.gradebook import Gradebook
from marking.problems import Problem

ASSIGNMENT = read_course(COURSEWORK)[0]
#: In each, @ marks the cell for s1's total.
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Assignment 1 (81),Assignment 10 (9)\n"
    ",,,,,Manual Posting,\n"
    "    Points Possible,,,,,50.00,10.00\n"
    '"Núñez, Zoë",11,0071,s1,A,@,7.00\n'
    '"Family, Given",12,0072,s2,A,EX,\n'
)
MOODLE = (
    '"First name","Last name","ID number","Email address","Assignment: Assignment 1 (Real)",'
    '"Assignment: Assignment 1 (Percentage)","Last downloaded from this course"\n'
    "Zoë,Núñez,S1,,@,-,1799060000\nGiven,Family,s2,,-,-,1799060000\n"
)
BLACKBOARD = (
    '\ufeff"Last Name","First Name","Username","Student ID",'
    '"Assignment 1 [Total Pts: 50 Score] |4711"\r\n'
    '"Núñez","Zoë","s1","0071","@"\r\n"Family","Given","s2","0072","Needs Grading"\r\n'
)
GERMAN_CANVAS = CANVAS.replace(",", ";").replace(".00", ",00")


def opened(tmp_path, text, column=None, encoding="utf-8"):
    (tmp_path / "export.csv").write_bytes(text.replace("@", "").encode(encoding))
    return Gradebook(tmp_path / "export.csv", column, ASSIGNMENT, ["s1", "s2", "s3"])


@pytest.mark.parametrize(
    ("text", "total"),
    [(CANVAS, "41.5"), (MOODLE, "41.5"), (BLACKBOARD, "41.5"), (GERMAN_CANVAS, "41,5")],
)
def test_one_cell_is_filled_and_all_the_others_are_kept(tmp_path, text, total):
    book = opened(tmp_path, text)
    assert book.write(tmp_path / "out.csv", {"s1": 41.5, "s3": 9}) == ["s3"]
    written, expected = (
        (tmp_path / "out.csv").read_text("utf-8"),
        text.replace("@", total),
    )
    assert written.startswith("\ufeff") == text.startswith("\ufeff")
    rows = [
        list(csv.reader(io.StringIO(each.lstrip("\ufeff")), delimiter=book.separator))
        for each in (written, expected)
    ]
    assert rows[0] == rows[1]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (CANVAS.replace("Assignment 1 ", "Week 3 "), {}, "0 columns.*COLUMN="),
        (CANVAS, {"column": "Assignment"}, "2 columns"),
        (
            CANVAS,
            {"column": "Assignment 10"},
            "out of 10.00, but the assignment is out of 50",
        ),
        (BLACKBOARD.replace(": 50", ": 100"), {}, "out of 100"),
        (MOODLE.replace("s2", "s1"), {}, "each student's ID once"),
        (MOODLE.replace("ID number", "Town"), {}, "each student's ID once"),
        (BLACKBOARD, {"encoding": "utf-16"}, "export it again, with commas"),
    ],
)
def test_a_gradebook_that_does_not_fit_is_refused(tmp_path, text, options, cause):
    with pytest.raises(Problem, match=cause):
        opened(tmp_path, text, **options)
