"""Repeat the checkerboard experiment under each reading, and measure its findings."""

from itertools import product

import numpy as np
import pandas as pd

import votelab as vl
from votelab import checkerboard

DIRECTIONS = ("angle", "weights", "two points")
TRAINING_POINTS = {"sample": 1000, "exact": None}
READINGS = [f"{how}, {on}" for how, on in product(DIRECTIONS, TRAINING_POINTS)]
SEEDS = range(20)
CLOUD = ["reading", "seed", "pool", "size"]


def replicate() -> pd.DataFrame:
    """Return a row for each ensemble, at the three sizes of the paper's Figure 3."""
    tables = {}
    for reading, seed in product(READINGS, SEEDS):
        direction, training = reading.split(", ")
        tables[reading, seed] = checkerboard.experiment(
            rng=seed,
            sizes=[3, 31, 1001],
            direction=direction,
            training_points=TRAINING_POINTS[training],
        )
    return pd.concat(tables, names=["reading", "seed", "row"]).reset_index()


def differences(study: pd.DataFrame) -> pd.DataFrame:
    """For each replication and finding, a difference that is positive if it holds."""
    clouds = study.groupby(CLOUD)
    summary = clouds[["good", "bad", "vote_error"]].mean()
    summary["gain"] = summary.good - summary.bad
    summary["spread"] = np.sqrt(clouds.good.var() + clouds.bad.var())

    fall = summary.xs(3, level="size") - summary.xs(1001, level="size")
    fall = fall.unstack("pool")
    excess = summary.xs("random", level="pool") - summary.xs("selected", level="pool")
    excess = excess.unstack("size")
    return pd.DataFrame(
        {
            1: fall.vote_error.min(axis=1),
            2: excess.gain[1001],
            3: excess.vote_error[1001],
            4: excess[["good", "bad"]].min(axis=1),
            5: excess.spread.min(axis=1),
            6: fall.spread.min(axis=1),
        }
    )


def widest_strip(cloud: np.ndarray) -> float:
    """Make a cloud round, and find its widest gap with five marks on each side."""
    cloud = np.asarray(cloud)
    round_cloud = np.linalg.solve(np.linalg.cholesky(np.cov(cloud.T)), cloud.T).T
    turns = np.linspace(0, np.pi, 24, endpoint=False)
    shadows = np.sort(round_cloud @ [np.cos(turns), np.sin(turns)], axis=0)
    return np.diff(shadows[4:-4], axis=0).max()


def best_shares(study: pd.DataFrame) -> pd.Series:
    """For each pool, its best small ensemble's share of the pattern of success's gain."""
    small = study[study["size"] <= 31]
    least_error = [
        vl.error_limits(size, 1 - error)[0]
        for size, error in zip(small["size"], small.member_error, strict=True)
    ]
    share = (small.good - small.bad) / (small.member_error - least_error)
    return share.groupby([small.pool, small.reading, small.seed]).max()
