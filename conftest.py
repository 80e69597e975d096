"""Settings for the tests and the doctests alike."""

from typing import Any

import matplotlib
from hypothesis import settings

matplotlib.use("agg")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collectstart(collector: Any) -> None:
    """nbval compares an output's plain text. Its HTML may hold figures, which vary."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
