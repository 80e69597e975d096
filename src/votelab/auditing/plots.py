"""The audit's one figure. It holds no member's name or label, which may be any text."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from .comparison import Comparison

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def rivals(ax: "Axes", rules: Mapping[str, Comparison], vote_error: float) -> None:
    """An interval that crosses the vote's line is too close to call: its dot is hollow."""
    from ..drawing.style import INK, MUTED, PAPER

    for row, each in enumerate(rules.values()):
        ends = [vote_error - each.high, vote_error - each.low]
        ax.plot(ends, [row, row], "|-", color=INK)
        face = INK if each.wins or each.loses else PAPER
        ax.plot(vote_error - each.gain, row, "o", color=INK, mfc=face, markersize=7)
    ax.axvline(vote_error, color=MUTED, linestyle="--", linewidth=1.2)
    ax.text(
        vote_error,
        1.01,
        "the vote",
        ha="center",
        va="bottom",
        transform=ax.get_xaxis_transform(),
    )
    ax.set_yticks(range(len(rules)), list(rules))
    ax.locator_params("x", nbins=5, steps=[1, 2, 5, 10])
    ax.xaxis.set_major_formatter(lambda error, _: f"{100 * error:g}%")
    ax.set(xlim=(max(0, ax.get_xlim()[0]), None), ylim=(len(rules) - 0.5, -0.5))
    ax.set_xlabel("error")
    ax.tick_params(axis="y", length=0)
