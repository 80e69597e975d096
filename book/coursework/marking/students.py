"""Who handed in which files. The names of files and folders are the record."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path

from votelab.teaching.coursework import plain_id

from .problems import Problem
from .tables import read_table

CLUTTER = re.compile(r"\.|__MACOSX$|__pycache__$|Thumbs\.db$|desktop\.ini$")
TYPED_ID = re.compile(r"""STUDENT_ID *= *(?:\\"|')([^"'\\]+)""")
#: The part of a download's name that Blackboard, Moodle or Canvas wrote. The student
#: chose the rest, so it proves nothing.
FROM_A_WEBSITE = re.compile(
    r"(?:.*?_)??([^_]+)_attempt_\d{4}-.*"
    r"|(.+?)_\d+_assignsubmission_.*"
    r"|([^\W\d_][^_ ]*)_(?:LATE_|late_)?(\d+)_\d+_.+"
)


@dataclass
class Student:
    id: str
    name: str = ""
    #: Other words that stand for this student in a file's name.
    alias: str = ""
    files: list[Path] = field(default_factory=list)
    #: Set when the files could not be tied to one student.
    doubt: str = ""


def read_class_list(path: Path) -> list[Student]:
    students: dict[str, Student] = {}
    for number, row in read_table(path, ["id"], ["name", "alias"]).items():
        key = plain_id(row["id"])
        if not key or key in students:
            raise Problem(
                f"{path}, row {number}: every student needs an id of their own."
            )
        students[key] = Student(row["id"], row.get("name", ""), row.get("alias", ""))
    if not students:
        raise Problem(f"{path} lists no students. Give it one row for each.")
    return list(students.values())


def find_students(
    folder: Path, assignments: Sequence[str], class_list: Path | None
) -> list[Student]:
    """Give each file or folder at the top of `folder` to a student."""
    listed = read_class_list(class_list) if class_list else []
    others: dict[str, Student] = {}
    for entry in sorted(folder.iterdir()):
        if CLUTTER.match(entry.name) or entry == class_list:
            continue
        label = label_of(entry, assignments)
        matches = best_matches(entry, label, listed)
        if len(matches) == 1:
            student = matches[0]
        elif label and not class_list:
            student = others.setdefault(plain_id(label), Student(label))
        else:
            fits = " and ".join(match.id for match in matches) or "no student"
            doubt = f"This name fits {fits}. Rename it with the student's ID."
            student = others[f"/{entry.name}"] = Student(entry.name, doubt=doubt)
        student.files += files_in(entry)
    return listed + list(others.values())


def files_in(entry: Path) -> list[Path]:
    return [
        path
        for path in sorted([entry, *entry.rglob("*")])
        if path.is_file() and not any(map(CLUTTER.match, path.relative_to(entry).parts))
    ]


def label_of(entry: Path, assignments: Sequence[str]) -> str:
    """Drop the extension, the assignment's name and a browser's "(1)" from a name."""
    label = entry.name if entry.is_dir() else entry.stem
    titles = "|".join("[ _-]?".join(words(name)) for name in assignments)
    label = re.sub(rf"\.ipynb$|(?:{titles})(?!\d)| ?\(\d+\)$", "", label, flags=re.I)
    return unicodedata.normalize("NFC", label).strip(" _-.")


def words(text: str) -> list[str]:
    """Split into words without accents, which course websites often remove."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters))


def best_matches(entry: Path, label: str, listed: Sequence[Student]) -> list[Student]:
    """Find whose file or folder this is. `label` is its name, without the assignment's."""
    if exact := [each for each in listed if plain_id(each.id) == plain_id(label)]:
        return exact
    if site := FROM_A_WEBSITE.fullmatch(unicodedata.normalize("NFC", entry.name)):
        written = {"".join(words(part)) for part in site.groups() if part}
        # Of a Blackboard username that holds an underscore, that has only the end.
        before = f"_{plain_id(entry.name)}".partition("_attempt_")[0] if site[1] else ""
        ending = [each for each in listed if before.endswith(f"_{plain_id(each.id)}")]
        longest = sorted(ending, key=lambda each: len(each.id))[-1:]
        return longest or [each for each in listed if written & names_of(each)]

    parts = words(label)
    runs = {
        "".join(parts[start:stop]): set(range(start, stop))
        for start, stop in combinations(range(len(parts) + 1), 2)
    }
    # A short number in a longer name is more likely part of a date or a title than an ID.
    runs = {run: at for run, at in runs.items() if not re.fullmatch(r"\d\d?", run)}
    found = []
    for student in listed:
        if covered := set().union(
            *(runs.get(name, set()) for name in names_of(student))
        ):
            found.append((student, covered))
    # A name inside a longer name is not a second match.
    best = [
        (one, own) for one, own in found if not any(own < other for _, other in found)
    ]
    if len(best) == 1:
        ((student, covered),) = best
        # "Ann Lee" may be part of someone else's name, unless an ID bears it out.
        rest = [
            word for n, word in enumerate(parts) if n not in covered and word.isalpha()
        ]
        if (
            rest
            and "".join(words(student.id)) not in runs
            and not typed(entry, student)
        ):
            return []
    return [student for student, _ in best]


def names_of(student: Student) -> set[str]:
    return {"".join(words(n)) for n in (student.id, student.name, student.alias)} - {""}


def typed(entry: Path, student: Student) -> bool:
    """Tell whether a notebook here has this student's ID typed in it."""
    notebooks = (path for path in files_in(entry) if ".ipynb" in path.name.lower())
    texts = (path.read_text(encoding="utf-8", errors="replace") for path in notebooks)
    found = (each for text in texts for each in TYPED_ID.findall(text))
    return plain_id(student.id) in map(plain_id, found)
