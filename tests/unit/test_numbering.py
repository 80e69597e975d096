"""Numbering values, in tables large enough for objects to be remembered."""

import numpy as np
import pytest

from votelab._tables import numbering
from votelab._tables.labels import encode


@pytest.mark.parametrize("bits", [2, 19])
@pytest.mark.parametrize("copies", [0, 0.3, 1])
def test_equal_values_get_one_number_whether_or_not_they_are_one_object(
    monkeypatch, bits, copies
):
    monkeypatch.setattr(numbering, "_SLOT_BITS", bits)
    rng = np.random.default_rng(0)
    words = np.array([f"answer {n}" for n in range(3_000)], object)
    cells = rng.choice(words, 120_000)
    copied = rng.random(len(cells)) < copies
    cells[copied] = cells[copied].astype(str).astype(object)

    numbers, values = numbering.number_objects(cells)
    assert values == list(dict.fromkeys(cells))
    assert [values[n - 1] for n in numbers] == cells.tolist()


@pytest.mark.parametrize("bits", [2, 19])
@pytest.mark.parametrize("dtype", [str, bytes])
def test_fixed_width_strings_that_share_a_hash_stay_apart(monkeypatch, bits, dtype):
    monkeypatch.setattr(numbering, "_SLOT_BITS", bits)
    cells = np.random.default_rng(0).integers(3_000, size=60_000).astype(dtype)
    numbers, values = numbering.number_objects(cells)
    assert np.array(values).take(numbers - 1).tolist() == cells.tolist()


@pytest.mark.parametrize("dtype", [np.int16, np.int64, np.uint32, np.float16, float])
@pytest.mark.parametrize("late", [0, 255, 256, 300, 20_000, -1, -300])
def test_a_late_number_outside_the_first_range_is_kept(dtype, late):
    cells = np.arange(200_000) % 2
    cells[-1] = late
    cells = cells.astype(dtype)
    codes, labels = encode("votes", cells)
    assert (labels[codes - 1] == cells).all()
    assert len(np.unique(labels)) == len(labels)
