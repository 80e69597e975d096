"""The plots of an audit. None holds a member's name or a label, which may be any text."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ..decomposition import Decomposition
from .comparison import Comparison

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def decomposition(ax: "Axes", parts: Decomposition) -> None:
    from ..drawing import plots

    plots.decomposition(ax, parts)


def gains(ax: "Axes", comparisons: Mapping[str, Comparison]) -> None:
    """Draw each comparison's gain and interval. The dot is hollow if it is undecided."""
    from ..drawing.style import INK, MUTED, PAPER

    for row, each in enumerate(comparisons.values()):
        ax.plot([100 * each.low, 100 * each.high], [row, row], "|-", color=INK)
        face = INK if each.wins or each.loses else PAPER
        ax.plot(100 * each.gain, row, "o", color=INK, mfc=face, markersize=7)
    ax.axvline(0, color=MUTED, linewidth=0.8, linestyle=":")
    ax.set_yticks(range(len(comparisons)), list(comparisons), parse_math=False)
    ax.locator_params("x", nbins=5, steps=[1, 2, 5, 10])
    ax.set(ylim=(len(comparisons) - 0.5, -0.5), xlabel="gain in points, 95% interval")
    ax.tick_params(axis="y", length=0)


def error_by_size(
    ax: "Axes", errors: Mapping[int, float], *, best_member: float, independent: float
) -> None:
    """Draw the vote's error against its size, beside two errors to compare it with."""
    from ..drawing.style import INK, MUTED, SERIES

    sizes = list(errors)
    ax.plot(sizes, list(errors.values()), "o-", color=INK, label="vote")
    ax.axhline(best_member, color=MUTED, linestyle="--", label="best member")
    ax.plot(sizes[-1], independent, "D", color=SERIES[0], label="if independent")
    ticks = sizes
    if sizes[-1] > len(sizes):
        ticks = sorted({1, *sizes[::-2]})
        ax.set_xscale("log")
        ax.minorticks_off()
    ax.set_xticks(ticks, [str(size) for size in ticks])
    highest = max(*errors.values(), best_member, independent, 0.01)
    ax.set(xlabel="members, picked at random", ylabel="error")
    ax.set_ylim(-0.03 * highest, 1.08 * highest)
    ax.locator_params("y", nbins=5, steps=[1, 2, 5, 10])
    ax.yaxis.set_major_formatter("{x:.1%}" if highest < 0.05 else "{x:.0%}")
    ax.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=3, columnspacing=1)
