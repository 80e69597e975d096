"""Settings for the tests and the doctests alike."""

import matplotlib
from hypothesis import settings

matplotlib.use("agg")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
