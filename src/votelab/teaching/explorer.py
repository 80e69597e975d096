"""Explorers: one call that gives widgets in Jupyter and plain controls on the site."""

from collections.abc import Callable
from typing import Any

from IPython.display import display

from .controls import read_controls
from .figures import building_site
from .frames import Frames
from .static_explorer import static_explorer
from .widget_explorer import WidgetExplorer


def explore(draw: Callable[..., Any], /, **controls: Any) -> None:
    """Show a figure with controls that redraw it.

    In Jupyter the controls are ipywidgets, and frames are drawn on demand. On the built
    site every frame is drawn in advance, so the controls need no kernel. In print, or
    with JavaScript off, the reader sees the starting frame.

    Parameters
    ----------
    draw
        A function that takes each control by name and draws with matplotlib, without
        calling `show`. Its default arguments say where the controls start, its
        docstring is the alt text, and a string that it returns is shown as a line of
        live figures. If it raises `ValueError`, that line gives the reason.
    **controls
        The values of each control. A list of numbers, or a tuple (least, greatest,
        step), makes a slider. Any other list, or a boolean, makes a menu. Together they
        may make up to 2,000 frames; about 200 keeps a page light.

    Examples
    --------
    >>> import matplotlib.pyplot as plt
    >>> import votelab as vl
    >>> def draw(accuracy=0.6):
    ...     "The chance of each number of right votes among 11 independent members."
    ...     jury = vl.independent(11, accuracy)
    ...     plt.bar(range(12), jury.pmf)
    ...     return f"The vote scores {jury.vote_accuracy:.3f}."
    >>> vl.explore(draw, accuracy=(0.3, 0.9, 0.05))
    Explorer: The vote scores 0.753.
    """
    frames = Frames(draw, read_controls(draw, controls))
    if building_site():
        display({"text/html": static_explorer(frames)}, raw=True)
    else:
        display(WidgetExplorer(frames))
