"""The front page's puzzle and map, and the picture that a shared link shows."""

import re
from html import escape
from pathlib import Path

import matplotlib as mpl
import nbformat
from matplotlib.figure import Figure
from sphinx_external_toc.parsing import parse_toc_yaml

import votelab as vl
from votelab.teaching.grid import draw_grid

#: Three members who are each right six times in ten, and whose vote is too.
PUZZLE = [
    [int(mark) for mark in example]
    for example in "111 110 100 011 101 001 110 010 111 001".split()  # noqa: SIM905
]


def puzzle() -> str:
    return draw_grid(PUZZLE, names=None, diversity=True, puzzle=True)[0]


def chapter_map(root: Path) -> str:
    """A card for each chapter, with its title, its question and one of its figures."""
    html = ""
    for part in parse_toc_yaml(root / "_toc.yml").root.subtrees:
        if cards := [_card(root, name) for name in part.files() if "chapters/" in name]:
            html += f"<h3>{escape(part.caption)}</h3><ul>{''.join(cards)}</ul>"
    return f'<div class="map">{html}</div>'


def _card(root: Path, name: str) -> str:
    opening = nbformat.read(root / f"{name}.ipynb", 4).cells[0].source
    title, question = re.match(r"# (.+)\s+\*\*(.+)\*\*", opening).groups()
    stem = Path(name).name
    return (
        f'<li><a href="chapters/{stem}.html">'
        f'<img src="../_static/map/{stem}.svg" alt="" loading="lazy">'
        f"<strong>{escape(title)}</strong> <span>{escape(question)}</span></a></li>"
    )


def write_thumbnail(body: str, path: Path) -> None:
    """Save the figure of the cell tagged `thumbnail`, without text too small to read."""
    if figure := re.search(r"tag_thumbnail.*?(<svg.*?</svg>)", body, re.DOTALL):
        svg = re.sub(r"<text.*?</text>", "", figure[1], flags=re.DOTALL)
        svg = svg.replace("<svg ", '<svg style="color-scheme: light dark" ', 1)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(svg, encoding="utf-8")


def write_preview(title: str, path: Path) -> None:
    with mpl.rc_context(vl.style.SETTINGS):
        figure = Figure(figsize=(6, 3.15), layout="none")
        figure.text(0.5, 0.86, title, ha="center", size=22, family="serif")
        ax = figure.add_axes((0.1, 0.04, 0.82, 0.74))
        vl.plots.vote_grid(ax, PUZZLE, diversity=True)
        ax.set(xticks=[], xlabel="")
        figure.savefig(path, dpi=200)
