from collections import Counter
from enum import Enum
from itertools import product

import by_hand
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from pytest import approx

import votelab as vl


@pytest.mark.parametrize("weights", [None, [1, 2, 3, 0]])
@pytest.mark.parametrize("labels", [["a", "b", "c"], [0, 50, 100], [0, 10**6, 10**12]])
def test_every_small_ballot(labels, weights):
    rows = list(product([*labels, None], repeat=4))
    for row, winner in zip(rows, vl.vote(rows, weights=weights), strict=True):
        assert winner in (by_hand.leaders(row, weights) or {None})


@pytest.mark.parametrize(
    ("low", "high", "dtype"),
    [
        (0, 1, np.uint8),
        (0, 255, np.uint8),
        (-1, 1, np.int64),
        (-128, 127, np.int8),
        (10, 30, np.int32),
        (2**64 - 2, 2**64 - 1, np.uint64),
        (-(2**63), 2**63 - 1, np.int64),
        (False, True, bool),
        (-1.0, 1.0, np.float32),
        (0.5, 2.5, float),
        (1.0, 1e300, float),
        ("no", "yes", "U3"),
        (b"no", b"yes", "S3"),
        ("2020-01-01", "2021-01-01", "datetime64[D]"),
    ],
)
def test_labels_come_back_as_they_went_in(low, high, dtype):
    votes = np.array([[low, high, high], [low, high, low]], dtype=dtype)
    winners = vl.vote(votes)
    assert winners.dtype == votes.dtype
    assert winners.tolist() == [votes[0, 1].item(), votes[1, 0].item()]


@pytest.mark.parametrize("rare", ["a", "z"])
def test_a_rare_label_in_a_large_string_array_is_kept(rare):
    votes = np.full((50_000, 1), "m")
    votes[1] = rare
    assert (vl.vote(votes) == votes[:, 0]).all()


def test_any_hashable_value_is_a_label():
    Pet = Enum("Pet", "CAT DOG")
    assert vl.vote([[Pet.CAT, Pet.DOG, Pet.DOG]])[0] is Pet.DOG


@pytest.mark.parametrize("gap", [None, np.nan, pd.NA, pd.NaT, np.float32("nan")])
def test_a_gap_among_strings_is_an_abstention(gap):
    assert vl.vote([[gap, gap, "a"], [gap, gap, gap]]).tolist() == ["a", None]


def test_the_words_nan_and_none_are_labels():
    assert vl.vote([["nan", "nan", "a"], ["None", "None", "a"]]).tolist() == [
        "nan",
        "None",
    ]


def test_masked_votes_are_abstentions():
    assert vl.vote(np.ma.masked_equal([[-1, -1, 7]], -1)).tolist() == [7]


@pytest.mark.parametrize("dtype", ["float", "Int64", "object", "category", "string"])
def test_dataframes_with_gaps(dtype):
    frame = pd.DataFrame(
        [[1, None, None], [2, 2, 1], [None] * 3], dtype="Int64"
    ).astype(dtype)
    assert vl.vote(frame).tolist() == [frame.iloc[0, 0], frame.iloc[1, 0], None]


def test_huge_whole_numbers_stay_apart_beside_a_column_of_gaps():
    big = 2**60
    frame = pd.DataFrame({"a": [big], "b": [big + 1], "c": [big + 1], "d": [np.nan]})
    assert vl.vote(frame).tolist() == [big + 1]


@pytest.mark.parametrize("row", [[0, 1], [2, 0, 1], [90, 90, 5, 5, 40, 40, 7]])
def test_lots_favour_no_label_and_no_member(row):
    counts = Counter(vl.vote(np.tile(row, (30_000, 1)), rng=0).tolist())
    tied = by_hand.leaders(row)
    assert set(counts) == tied
    assert list(counts.values()) == approx([30_000 / len(tied)] * len(tied), abs=400)


def test_lots_are_repeatable_and_follow_the_seed():
    votes = np.tile(["a", "b"], (100, 1))
    assert (vl.vote(votes, rng=0) == vl.vote(votes[:, ::-1], rng=0)).all()
    assert (vl.vote(votes, rng=1) == vl.vote(votes, rng=np.random.default_rng(1))).all()
    assert (vl.vote(votes, rng=1) != vl.vote(votes, rng=2)).any()


def test_each_call_draws_new_lots():
    winners = Counter(vl.vote([["pass", None, "fail"]])[0] for _ in range(200))
    assert 50 < winners["pass"] < 150  # Seven standard deviations.


@pytest.mark.parametrize(
    ("votes", "missing"),
    [
        (np.array([[-1, -1, 1], [-1, -1, -1]]), [-1]),
        (np.array([[-1, np.nan, 1], [-1, -1, -1]]), -1),
        ([["abstain", "abstain", 1], ["?", None, "?"]], ["abstain", "?"]),
        (pd.DataFrame({"a": ["no", "no"], "b": ["no", "no"], "c": [1, 9]}), {"no", 9}),
    ],
)
def test_missing_lists_what_means_no_vote(votes, missing):
    assert vl.vote(votes, missing=missing).tolist() == [1, None]


def arrow_categories(columns):
    return pa.table({k: pa.array(v).dictionary_encode() for k, v in columns.items()})


@pytest.mark.parametrize("make", [pa.table, pl.DataFrame, arrow_categories])
@pytest.mark.parametrize(("u", "v"), [("x", "y"), (2**60, 2**60 + 1), (False, True)])
def test_pyarrow_and_polars_keep_labels_gaps_and_names(make, u, v):
    table = make({"first": [u, None, v], "second": [u, u, None]})
    assert vl.vote(table).tolist() == [u, u, v]
    assert vl.audit([u, u, v], table).names == ("first", "second")
    with pytest.raises(ValueError, match="missing at position 1"):
        vl.decompose(table["first"], table)


def test_lots_do_not_echo_data_made_with_the_same_seed():
    y = np.random.default_rng(0).random(10_000) > 0.5
    assert (vl.vote(np.tile([False, True], (10_000, 1)), rng=0) == y).mean() == approx(
        0.5, abs=0.02
    )


def test_votes_are_left_untouched():
    votes = np.array([[200, 3, 3], [1, np.nan, 1]])
    before = votes.copy()
    vl.vote(votes, weights=[1, 2, 3])
    np.testing.assert_array_equal(votes, before)
