"""Plots that several chapters share. Each takes an `ax` and a computed result."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator

from .._tables import Array
from ..decomposition import Decomposition
from ..jury import Jury
from .style import BAD, FAINT, GOOD, INK, MUTED, PAPER, RIGHT, WRONG

_MOVE, _LINE = Path.MOVETO, Path.LINETO
_CELL = Path(
    [(-0.44, -0.44), (0.44, -0.44), (0.44, 0.44), (-0.44, 0.44), (0, 0)], closed=True
)
_TICK = Path([(-0.22, 0.02), (-0.06, 0.18), (0.22, -0.18)], [_MOVE, _LINE, _LINE])
_CROSS = Path(
    [(-0.17, -0.17), (0.17, 0.17), (-0.17, 0.17), (0.17, -0.17)], [_MOVE, _LINE] * 2
)


def vote_grid(
    ax: Axes, right: Any, *, names: Sequence[str] | None = None, diversity: bool = False
) -> None:
    """Draw the grid of right and wrong votes, with the two-class majority under it.

    Each member is a row and each example a column; up to about 25 examples stay
    legible. A tied vote is shown as ½.

    Parameters
    ----------
    right
        Booleans, examples × members: True where the member is right.
    names
        The members' names. The default is A, B, C, …
    diversity
        Colour only the votes that disagree with the majority: as good diversity where
        the majority is right, and as bad diversity where it is wrong.
    """
    right = np.asarray(right)
    if right.ndim != 2 or not right.size or not np.isin(right, (0, 1)).all():
        raise ValueError(
            "right must be a table of booleans, examples × members. "
            "Make it with votes == y[:, None]."
        )
    right = right.astype(bool)
    examples, members = right.shape
    margin = 2 * right.sum(axis=1, keepdims=True) - members
    won, lost = margin > 0, margin < 0
    rows = np.append(np.arange(members), members + 0.35)
    ticks, crosses = np.hstack([right, won]), np.hstack([~right, lost])

    # Right cells are filled and wrong cells hollow, so the grid reads without colour.
    if diversity:
        _cells(ax, rows, ticks & ~lost, _TICK, FAINT, FAINT, MUTED)
        _cells(ax, rows, crosses & ~won, _CROSS, PAPER, FAINT, MUTED)
        _cells(ax, rows, crosses & won, _CROSS, GOOD, GOOD, PAPER)
        _cells(ax, rows, ticks & lost, _TICK, BAD, BAD, PAPER)
    else:
        _cells(ax, rows, ticks, _TICK, RIGHT, RIGHT, PAPER)
        _cells(ax, rows, crosses, _CROSS, PAPER, WRONG, WRONG)
    for example in np.flatnonzero(margin == 0).tolist():
        ax.text(example + 1, rows[-1], "½", ha="center", va="center")

    ax.axhline(members - 0.325, color=MUTED, linewidth=0.8)
    ax.set(xlim=(0.5, examples + 0.5), ylim=(rows[-1] + 0.5, -0.5), aspect="equal")
    if names is None:
        names = [
            chr(ord("A") + t) if members <= 26 else str(t + 1) for t in range(members)
        ]
    ax.set_yticks(rows, [*names, "vote"], parse_math=False)
    ax.set_xticks(
        range(1, examples + 1) if examples <= 12 else [1, *range(5, examples + 1, 5)]
    )
    ax.set_xlabel("example")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def _cells(
    ax: Axes, rows: Array, chosen: Array, mark: Path, fill: str, edge: str, ink: str
) -> None:
    centres = [(example + 1, rows[row]) for example, row in np.argwhere(chosen)]
    if not centres:
        return
    width = min(1.8, 30 / len(chosen))
    for shape, face, line, scale in [(_CELL, fill, edge, 0.5), (mark, "none", ink, 1)]:
        copies = (
            Path(np.add(shape.vertices, centre), shape.codes) for centre in centres
        )
        path = Path.make_compound_path(*copies)
        ax.add_artist(
            PathPatch(
                path,
                fc=face,
                ec=line,
                lw=width * scale,
                capstyle="round",
                joinstyle="round",
            )
        )


def decomposition(
    ax: Axes, parts: Decomposition, *, limit: float | None = None
) -> None:
    """Draw the identity as four steps: member error, less good, plus bad, vote error.

    `limit` fixes the right end of the axis, which keeps an explorer's frames steady.
    """
    lowest = parts.member_error - parts.good
    starts = [0, lowest, lowest, 0]
    lengths = [parts.member_error, parts.good, parts.bad, parts.vote_error]
    ax.barh(range(4), lengths, left=starts, height=0.62, color=[MUTED, GOOD, BAD, INK])
    joins = [parts.member_error, lowest, parts.vote_error]
    ax.vlines(
        joins, np.arange(3) - 0.31, np.arange(3) + 1.31, color=MUTED, linewidth=0.8
    )
    for row, (start, length) in enumerate(zip(starts, lengths, strict=True)):
        ax.annotate(
            f"{length:.3f}",
            (start + length, row),
            (4, 0),
            textcoords="offset points",
            va="center",
        )
    ax.set_yticks(range(4), ["member error", "− good", "+ bad", "= vote error"])
    limit = limit or 1.25 * max(parts.member_error, parts.vote_error, 0.01)
    ax.set(xlim=(0, limit), ylim=(3.5, -0.5), xlabel="error")
    ax.tick_params(axis="y", length=0)


def right_votes(ax: Axes, jury: Jury) -> None:
    """Draw the chance of each number of right votes, marking where the vote is right.

    Bars are filled where the vote is right, hollow where it is wrong, and grey at a tie.
    """
    half = jury.size / 2
    k = np.arange(jury.size + 1)
    looks: list[tuple[Array, dict[str, Any]]] = [
        (k < half, {"fc": (WRONG, 0.18), "ec": WRONG, "label": "vote wrong"}),
        (k == half, {"fc": MUTED, "ec": MUTED, "label": "tie"}),
        (k > half, {"fc": RIGHT, "ec": RIGHT, "label": "vote right"}),
    ]
    gap = 0.1 if jury.size <= 31 else 0
    for chosen, look in looks:
        if chosen.any():
            # One outline for all the bars draws many times quicker than ax.bar.
            edges = np.add.outer(k[chosen], [gap - 0.5, 0.5 - gap]).ravel()
            heights = jury.pmf[chosen].repeat(2)[:-1]
            heights[1::2] *= gap == 0
            ax.stairs(heights, edges, fill=True, linewidth=1, **look)
    ax.axvline(half, color=MUTED, linewidth=0.8, linestyle=":")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.set(xlim=(-0.7, jury.size + 0.7), ylabel="probability")
    ax.set_xlabel(f"right votes out of {jury.size:,}")
