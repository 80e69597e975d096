"""The pieces that a report is made of. They hold plain text, never markup."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Table:
    """Rows of cells under a header. The first column is words, and the rest numbers."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Plot:
    """A figure, drawn only if it is shown. The text beside it must say as much."""

    #: Takes matplotlib axes.
    draw: Callable[[Any], None]
    alt: str
    height: float


#: A string is a paragraph.
Block: TypeAlias = str | Heading | Code | Table | Plot
