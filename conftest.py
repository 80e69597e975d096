"""Settings for the tests and the doctests alike."""

from typing import Any

import matplotlib
import pytest
from hypothesis import settings

import votelab

matplotlib.use("agg")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _name_the_package(doctest_namespace: dict[str, Any]) -> None:
    doctest_namespace["vl"] = votelab


def pytest_collectstart(collector: Any) -> None:
    """nbval compares an output's plain text. Its HTML may hold figures, which vary."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
