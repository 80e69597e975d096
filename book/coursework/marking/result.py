"""One student's result: nbgrader's marks for the tests, and the answers left to a person."""

import hashlib
import json
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader.utils import determine_grade

from .arranging import for_grading
from .assignment import Assignment, is_test, question_of
from .running import Limits, place_of, run
from .students import Student
from .submission import Submission

TO_BE_MARKED = "to be marked"


@dataclass
class Result:
    student: Student
    status: str
    notes: list[str]
    file: Path | None = None
    #: The notebook as it ran. Its cells' nbgrader metadata hold the scores so far.
    notebook: NotebookNode | None = None
    #: By question. A written answer is absent until it is marked.
    marks: dict[str, float] = field(default_factory=dict)
    penalty: float = 0
    #: The student's writing that is in no answer's cell.
    loose_text: str = ""
    #: If the student typed another ID: that ID, and the notebook as it ran with it.
    as_typed: tuple[str, NotebookNode] | None = None

    def total(self, assignment: Assignment) -> float | None:
        """Return the final mark, or None until every question has one."""
        if len(self.marks) < len(assignment.points):
            return None
        return round(max(0, sum(self.marks.values()) - self.penalty), 6)

    def cells(self) -> list[NotebookNode]:
        return self.notebook.cells if self.notebook else []

    def award(self, cell: NotebookNode, score: float) -> None:
        cell.metadata.nbgrader.score = score
        self.marks[question_of(cell)] = self.marks.get(question_of(cell), 0) + score


def autograde(
    student: Student, submission: Submission, limits: Limits, runs: Path
) -> Result:
    notebook, assignment = for_grading(submission), submission.assignment
    executed, stops = _run_once(notebook, assignment, student.id, limits, runs)
    status = "graded, cells stopped" if stops else "graded"
    notes = submission.notes(student.id) + stops + _surprises(executed)
    result = Result(student, status, notes, submission.path, executed)
    result.loose_text = submission.loose_text()
    if typed := submission.other_id(student.id):
        result.as_typed = typed, _run_once(notebook, assignment, typed, limits, runs)[0]
    for cell in filter(is_test, result.cells()):
        for output in cell.outputs:
            # nbgrader fails a test on any warning, which a right answer may well give.
            if output.output_type == "stream":
                output.name = "stdout"
        result.award(cell, determine_grade(cell)[0])
    return result


def _run_once(
    notebook: NotebookNode,
    assignment: Assignment,
    student_id: str,
    limits: Limits,
    runs: Path,
) -> tuple[NotebookNode, list[str]]:
    """Run a notebook, unless `runs` holds a run of the very same work and tests."""
    data = [p for p in sorted(assignment.folder.iterdir()) if p.suffix != ".ipynb"]
    stamps = [(path.name, path.stat().st_mtime) for path in data if path.is_file()]
    work = json.dumps([student_id, notebook, repr(limits), stamps], sort_keys=True)
    saved = runs / f"run-{hashlib.sha256(work.encode()).hexdigest()[:32]}.json"
    if saved.exists():
        executed, stops = json.loads(saved.read_text())
        return nbformat.from_dict(executed), stops
    executed, stops, by_the_clock = run(notebook, assignment, student_id, limits)
    # What may be this computer's fault is never stored, and so is tried again.
    lacks = any(error.ename == "ModuleNotFoundError" for _, error in _errors(executed))
    if not (by_the_clock or lacks):
        draft = saved.with_suffix(f".{threading.get_ident()}")
        draft.write_text(json.dumps([executed, stops]))
        draft.replace(saved)
    return executed, stops


def _errors(notebook: NotebookNode) -> Iterator[tuple[int, NotebookNode]]:
    for index, cell in enumerate(notebook.cells):
        yield from (
            (index, o) for o in cell.get("outputs", []) if o.output_type == "error"
        )


def _surprises(executed: NotebookNode) -> list[str]:
    """Name each missing library, and the first cell that failed here but not at home."""
    libraries, failures = [], []
    for index, error in _errors(executed):
        said = f"{error.evalue:.150}".rstrip(".")
        if error.ename == "ModuleNotFoundError":
            libraries.append(f"The grader lacks a library: {said}.")
        elif (
            executed.cells[index].metadata.get("ran_well") and error.ename != "Stopped"
        ):
            failures.append(
                f"A cell {place_of(executed, index)} ran for the student, but here raised "
                f"{error.ename}: {said}."
            )
    return list(dict.fromkeys(libraries)) or failures[:1]
