"""The book's notebooks, as the tests read them."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

import nbformat

ROOT = Path(__file__).parent.parent
CHAPTERS = sorted((ROOT / "book" / "chapters").glob("*.ipynb"))


def cells_of(path, kind=None):
    cells = nbformat.read(path, as_version=4).cells
    return [cell for cell in cells if kind in (None, cell.cell_type)]


def tags_of(cell):
    return cell.metadata.get("tags", [])


@dataclass
class Exercise:
    number: str
    blank: str
    check: str
    solution: str
    #: Typical wrong answers, each with its `code` and what the check `says` of it.
    mistakes: list


def exercises_of(chapter):
    cells = cells_of(chapter)
    wrong = ROOT / "tests/notebooks/wrong_answers" / f"{chapter.stem[:2]}.toml"
    mistakes = tomllib.loads(wrong.read_text(encoding="utf-8"))
    for position, cell in enumerate(cells):
        if "exercise" in tags_of(cell):
            blank, check = cell.source.rsplit("\n", 1)
            number = re.fullmatch(r'vl\.check\("(.+)", \w+\)', check)[1]
            solution = re.search(
                r"```python\n(.*?)```", cells[position + 2].source, re.S
            )
            yield Exercise(number, blank, check, solution[1], mistakes[number])
