"""CSV files that survive a trip through a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from votelab.sources.csv_cells import read_sheet

from .problems import Problem

FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
# A spreadsheet would read 007 as 7, and 1/2 as a date. Plain whole numbers are safe.
NUMBER_LIKE = re.compile(r"(?![1-9]\d{0,14}$)\d[\d\s.,:/%eE+-]*$")


def as_text(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run or rewrite."""
    if isinstance(value, str) and (FORMULA.match(value) or NUMBER_LIKE.match(value)):
        return f"'{value}"
    return int(value) if isinstance(value, float) and value.is_integer() else value


def write_table(
    path: Path, columns: Sequence[str], rows: Iterable[Mapping[str, object]]
) -> None:
    """Replace the file in one step, so that an interruption cannot lose marks."""
    draft = path.with_name(f".{path.name}.new")
    # Excel needs the byte-order mark to show accents.
    with draft.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(columns)
        writer.writerows(
            [as_text(row.get(name, "")) for name in columns] for row in rows
        )
    draft.replace(path)


def read_table(path: Path, needs: Sequence[str]) -> dict[int, dict[str, str]]:
    """Return the rows that are not blank, by the number that a spreadsheet gives them."""
    try:
        cells = read_sheet(path, needs[0]).cells
    except ValueError as error:
        raise Problem(str(error)) from None
    rows = {
        number: [cell.removeprefix("'") for cell in line]
        for number, *line in cells.itertuples()
    }
    header = [name.casefold() for name in rows.pop(min(rows, default=0), [])]
    for name in needs:
        if header.count(name) != 1:
            raise Problem(
                f"{path} needs one column headed {name!r}, but its first row is {header}."
            )
    return {n: dict(zip(header, row, strict=True)) for n, row in rows.items()}
