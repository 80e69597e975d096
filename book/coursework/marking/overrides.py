"""The instructor's own changes to automatic marks, and late penalties.

`overrides.csv` is made once, and from then on is only read.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from votelab.teaching.coursework import plain_id

from .assignment import Assignment
from .problems import Problem
from .result import Result
from .students import Student
from .tables import as_mark, read_table, write_table

COLUMNS = ["student", "question", "mark", "comment"]
LATE = "late"


@dataclass(frozen=True)
class Override:
    mark: float
    comment: str


Overrides = dict[tuple[str, str], Override]


def read_overrides(
    path: Path, assignment: Assignment, students: Sequence[Student]
) -> Overrides:
    if not path.exists():
        write_table(path, COLUMNS, [])
    most = {q: n for q, n in assignment.points.items() if q not in assignment.written}
    most[LATE] = sum(assignment.points.values())
    known, overrides = {plain_id(student.id) for student in students}, {}
    for number, row in read_table(path, COLUMNS).items():
        place = f"{path}, row {number}"
        key = student, question = plain_id(row["student"]), row["question"]
        if student not in known:
            raise Problem(
                f"{place}: there is no student {row['student']!r}. Copy the ID from "
                "marks.csv, with any apostrophe."
            )
        if question not in most:
            raise Problem(
                f"{place}: the question is {question!r}. Give one of {', '.join(most)}. "
                "Written answers are marked in written.csv."
            )
        if key in overrides:
            raise Problem(f"{place} repeats an earlier student and question. Keep one.")
        overrides[key] = Override(
            as_mark(row["mark"], most[question], place), row["comment"]
        )
    return overrides


def apply_overrides(overrides: Overrides, result: Result) -> None:
    for (student, question), change in overrides.items():
        if student != plain_id(result.student.id):
            continue
        if not result.file:
            said = f"The override of {question} is not used, as no notebook was graded."
        elif question == LATE:
            result.penalty = change.mark
            said = f"Late penalty: {change.mark:g}."
        else:
            said = f"{question} was changed from {result.marks[question]:g} to {change.mark:g}."
            result.marks[question] = change.mark
        result.notes.append(f"{said} {change.comment}".strip())
