"""One style, and the plots that several chapters share."""

from . import plots, style

__all__ = ["plots", "style"]
