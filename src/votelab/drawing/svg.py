"""Figures as compact SVG, with text kept as text."""

import io
import re
from collections.abc import Callable
from html import escape

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .style import DARK, SETTINGS, WIDTH

_PREAMBLE = re.compile(
    r"\A.*?(?=<svg)|<metadata>.*?</metadata>|<style.*?</style>", re.S
)
_TAG = re.compile(r"<[^<>]+>")
_LONG_DECIMAL = re.compile(r"(?<=[1-9]\.\d\d)\d+|(?<=\d0\.\d\d)\d+")
_COLOUR = re.compile(rf"(fill|stroke): ({'|'.join(DARK)})")


def to_svg(figure: Figure, *, salt: str) -> str:
    """Return `figure` as SVG that follows the page's light or dark colour scheme.

    Figures that share a page need different `salt`, which keeps their ids apart.
    """
    text = io.StringIO()
    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": salt}):
        figure.savefig(text, format="svg", dpi=200)
    svg = _TAG.sub(_tidy, _PREAMBLE.sub("", text.getvalue()))
    return (
        re.sub(r">\s*\n\s*<", "><", svg)
        .strip()
        .replace("<svg ", '<svg stroke-linejoin="round" ', 1)
    )


def picture(svg: str, alt: str) -> str:
    """Wrap inline SVG so that a screen reader meets one image with a description."""
    return f'<div class="picture" role="img" aria-label="{escape(alt)}">{svg}</div>'


def draw_picture(draw: Callable[[Axes], None], height: float, alt: str) -> str:
    """Draw one plot in the book's style, leaving pyplot and its settings alone."""
    with mpl.rc_context(SETTINGS):
        figure = Figure(figsize=(WIDTH, height))
        draw(figure.subplots())
        return picture(to_svg(figure, salt=alt), alt)


def _tidy(match: re.Match[str]) -> str:
    """Drop what differs between frames for no visible reason, and add dark colours."""
    tag = " ".join(match[0].split())
    if tag.startswith("<g id="):
        tag = re.sub(r' id="[^"]*"', "", tag)
    if not tag.startswith(("<svg", "<image")):
        tag = _LONG_DECIMAL.sub("", tag)
    # A browser without light-dark() keeps the plain colour that comes first.
    return _COLOUR.sub(
        lambda m: f"{m[0]}; {m[1]}: light-dark({m[2]}, {DARK[m[2]]})", tag
    )
