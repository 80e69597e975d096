"""A student's notebook: finding it among their files, and reading it."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from nbformat import NotebookNode, v4
from nbgrader.utils import compute_checksum

from votelab.teaching.coursework import plain_id

from .assignment import ID_CELL, Assignment, cell_key, is_test, is_written
from .problems import NotGraded

LARGEST_MB = 50


@dataclass(frozen=True)
class Cell:
    key: str
    kind: str
    source: str
    attachments: dict[str, object]
    #: Whether the student's own run of it ended without an error.
    ran_well: bool = field(compare=False)
    #: Whether it still fits the checksum that it was handed out with.
    as_handed_out: bool = field(compare=False)


@dataclass(frozen=True)
class Submission:
    path: Path
    cells: list[Cell]
    assignment: Assignment

    def owned(self) -> list[tuple[str | None, Cell]]:
        """Pair each cell with the key of the given cell that it is, or is part of."""
        given = self.assignment.handout.cells
        keys = [cell_key(cell) for cell in given]
        unchanged = {
            cell.source: key
            for key, cell in zip(keys, given, strict=True)
            if key not in self.assignment.blanks
        }
        # Text added just above or below a written answer is part of that answer.
        written = {
            anchor: keys[index]
            for index, cell in enumerate(given)
            if is_written(cell) and cell.cell_type == "markdown"
            for anchor in keys[index - 1 : index + 1]
        }
        known = {cell_key(cell) for cell in self.assignment.template.cells}
        owned, anchor = [], ""
        for cell in self.cells:
            if cell.key in known or cell.source in unchanged:
                anchor = cell.key if cell.key in known else unchanged[cell.source]
                owned.append((anchor, cell))
            else:
                owned.append(
                    (written.get(anchor) if cell.kind != "code" else None, cell)
                )
        return owned

    def is_blank(self) -> bool:
        work = {None, *self.assignment.blanks} - {ID_CELL}
        untouched = {"", *self.assignment.blanks.values()}
        return all(
            cell.source in untouched for key, cell in self.owned() if key in work
        )

    def was_edited(self, cell: Cell) -> bool:
        """Tell the student's change to a given cell from one that the instructor made."""
        versions = [each.source for each in self.assignment.every_handed_out_cell()]
        return not cell.as_handed_out and cell.source not in versions

    def typed_id(self) -> str:
        sources = "\n".join(cell.source for cell in self.cells if cell.key == ID_CELL)
        typed = re.findall(r"""^STUDENT_ID *= *["']?([^"'\n#]*)""", sources, re.M)
        return "".join(typed[-1:]).strip()

    def other_id(self, student_id: str) -> str:
        """Return the ID that was typed, if it is not the one on record."""
        typed = self.typed_id()
        return "" if plain_id(typed) == plain_id(student_id) else typed

    def loose_text(self) -> str:
        """Return the student's writing that belongs to no question."""
        loose = (
            cell for key, cell in self.owned() if key is None and cell.kind != "code"
        )
        return "\n\n".join(cell.source for cell in loose).strip()

    def notes(self, student_id: str) -> list[str]:
        """Say what the instructor may want to look into."""
        notes = ["No question is answered."] if self.is_blank() else []
        if typed := self.other_id(student_id):
            notes.append(f"Graded as {student_id}, but the notebook says {typed:.60}.")
        owned, tests, others = self.owned(), [], []
        for cell in self.assignment.released.cells:
            key = cell_key(cell)
            copies = [each for owner, each in owned if owner == key]
            edited = any(map(self.was_edited, copies))
            if is_test(cell) and (edited or not copies):
                tests.append(key)
            elif (
                edited
                and "nbgrader" in cell.metadata
                and key not in self.assignment.blanks
            ):
                others.append(key)
        if tests:
            notes.append(f"Changed or missing tests were restored: {', '.join(tests)}.")
        if others:
            notes.append(
                f"Changed cells were run, then the originals: {', '.join(others)}."
            )
        return notes


def read_cell(cell: NotebookNode) -> Cell:
    cell.source = "".join(cell.source)
    failed = any(
        each.get("output_type") == "error" for each in cell.get("outputs") or []
    )
    checksum = cell.metadata.get("nbgrader", {}).get("checksum")
    return Cell(
        cell_key(cell),
        cell.cell_type,
        cell.source,
        cell.get("attachments") or {},
        ran_well=bool(cell.get("execution_count")) and not failed,
        as_handed_out=bool(checksum) and checksum == compute_checksum(cell),
    )


def read_submission(path: Path, course: Sequence[Assignment]) -> Submission:
    """Recognise the assignment by its cells, since students rename files."""
    try:
        if path.stat().st_size > LARGEST_MB * 1e6:
            raise NotGraded("unreadable", f"{path.name} is over {LARGEST_MB} MB.")
        notebook = v4.to_notebook_json(json.loads(path.read_bytes()))
        cells = list(map(read_cell, notebook.cells))
    except (OSError, ValueError, AttributeError, KeyError, TypeError, RecursionError):
        reason = f"{path.name} is damaged, or is not a notebook."
        raise NotGraded("unreadable", reason) from None
    keys = {cell.key for cell in cells} - {ID_CELL}
    assignment = max(course, key=lambda each: len(keys & each.blanks.keys()))
    if not keys & assignment.blanks.keys():
        reason = f"{path.name} has none of the assignment's answer cells."
        raise NotGraded("wrong notebook", reason)
    return Submission(path, cells, assignment)


def read_notebooks(
    files: Sequence[Path], course: Sequence[Assignment]
) -> list[Submission | NotGraded]:
    found: list[Submission | NotGraded] = []
    for path in files:
        # Browsers sometimes save a notebook as NAME.ipynb.txt or NAME.json.
        if ".ipynb" in path.name.lower() or path.suffix == ".json":
            try:
                found.append(read_submission(path, course))
            except NotGraded as reason:
                found.append(reason)
    if files and not found:
        names = ", ".join(path.name for path in files[:5])
        found.append(NotGraded("missing", f"There is no notebook, only {names}."))
    return found


def choose(
    found: Sequence[Submission | NotGraded], assignment: Assignment
) -> Submission:
    """Pick a student's one attempt. Between two that differ, the instructor decides."""
    readable = [each for each in found if isinstance(each, Submission)]
    failures = [each for each in found if isinstance(each, NotGraded)]
    attempts = [each for each in readable if each.assignment is assignment]
    worked = [each for each in attempts if not each.is_blank()]
    if any(each.cells != worked[0].cells for each in worked):
        names = ", ".join(f"{e.path.parent.name}/{e.path.name}" for e in worked[:5])
        raise NotGraded("several notebooks", f"These differ: {names}. Keep one.")
    if worked or (attempts and not failures):
        return (worked or attempts)[0]
    if failures:
        raise failures[0]
    if readable:
        other = readable[0]
        raise NotGraded(
            "wrong notebook", f"{other.path.name} is {other.assignment.name}."
        )
    raise NotGraded("missing", "Nothing was handed in.")
