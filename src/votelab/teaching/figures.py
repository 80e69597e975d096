"""Showing a figure with its alt text, in Jupyter or on the built site."""

import base64
import io
import os

import matplotlib.pyplot as plt
from IPython.display import display
from matplotlib.figure import Figure

from ..drawing.svg import picture, to_svg

#: The site's build sets this variable for the kernels that it starts.
SITE_VARIABLE = "VOTELAB_SITE"


def building_site() -> bool:
    """Tell whether this notebook is being run to make the static site."""
    return SITE_VARIABLE in os.environ


def show(alt: str, *, figure: Figure | None = None) -> None:
    """Show the current figure, as `plt.show()` does, with `alt` to say what it shows.

    On the site the figure follows the light or dark theme.
    """
    if not isinstance(alt, str) or not alt.strip():
        raise TypeError("alt must be a sentence that says what the figure shows.")
    if figure is None and not plt.get_fignums():
        raise ValueError("There is no figure to show. Draw one first, or pass figure=.")
    figure, alt = figure or plt.gcf(), " ".join(alt.split())
    plt.close(figure)
    if building_site():
        display({"text/html": picture(to_svg(figure, salt=alt), alt)}, raw=True)
        return
    # PNG, because it is the one picture format that nbval leaves out of its comparison.
    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=220)
    display(
        {
            "image/png": base64.b64encode(png.getvalue()).decode(),
            "text/plain": f"Figure: {alt}",
        },
        metadata={
            "image/png": {"alt": alt, "width": round(110 * figure.get_figwidth())}
        },
        raw=True,
    )
