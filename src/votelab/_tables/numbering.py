"""Numbering the different values of a flat array, as quickly as their type allows.

Each function returns `(numbers, values)`. Number `n` stands for `values[n - 1]`, and 0
for a NaN among floats.
"""

from collections import defaultdict
from collections.abc import Callable
from itertools import count
from typing import Any

import numpy as np

from . import Array
from .blocks import blocks

_SLOT_BITS = 19
_ODD_MULTIPLIERS = (2_246_822_519, 2_654_435_761)


def number_integers(flat: Array) -> tuple[Array, Array]:
    """The values are the whole range from least to greatest, used or not."""
    # A wide range is worth listing only when the table is larger still.
    widest = max(255, flat.size)
    first = flat[:1024]
    code_type = np.min_scalar_type(min(int(first.max()) - int(first.min()) + 1, widest))
    numbers: Array = np.empty(flat.size, code_type)
    low = high = int(flat[0])
    most = np.iinfo(code_type).max
    for rows in blocks(flat.size, flat.itemsize):
        block = flat[rows]
        bits = int(np.bitwise_or.reduce(block))
        numbers[rows] = block
        if bits in (0, 1):
            low, high = min(low, 0), max(high, bits)
            continue
        # If no high bit is set, the narrow copy is exact, and is quicker to search.
        block = numbers[rows] if 0 <= bits <= most else block
        low, high = min(low, int(block.min())), max(high, int(block.max()))
    if high - low >= widest:
        return _number_by_sorting(flat)
    if high - low >= most:
        numbers = flat.astype(np.min_scalar_type(high - low + 1))
    # The cast above and this shift both wrap around, and the wraps cancel.
    numbers -= numbers.dtype.type((low - 1) % 256**numbers.itemsize)
    values = np.arange(high - low + 1).astype(flat.dtype) + flat.dtype.type(low)
    return numbers, values


def number_floats(flat: Array) -> tuple[Array, Array]:
    """Floats are mostly whole numbers that a NaN has forced into a float column."""
    present = np.empty(flat.size, bool)
    narrow = (np.empty(flat.size, each) for each in (np.int8, np.int32))
    whole = next((each for each in narrow if _fill_exactly(each, present, flat)), None)
    if whole is None or not present.any():
        return _number_by_sorting(flat)
    numbers, values = number_integers(whole)
    numbers *= present
    labels = values.astype(flat.dtype)
    # In a narrow float, unused values of a wide range would round onto used ones.
    return (numbers, labels) if (labels == values).all() else _number_by_sorting(flat)


def _fill_exactly(whole: Array, present: Array, flat: Array) -> bool:
    """Copy floats into `whole`, with 0 for NaN, unless one of them does not fit."""
    for rows in blocks(flat.size, flat.itemsize):
        with np.errstate(invalid="ignore"):
            whole[rows] = flat[rows]
        present[rows] = whole[rows] == flat[rows]
        if not (present[rows] | np.isnan(flat[rows])).all():
            return False
        whole[rows] *= present[rows]
    return True


def number_objects(flat: Array) -> tuple[Array, list[Any]]:
    """The values are in the order in which they first appear.

    A dictionary does the numbering, but is slow. So NumPy first compares each cell with
    an earlier one that had the same hash, and only those that differ are looked up.

    >>> numbers, values = number_objects(np.array(["b", "a", "b"]))
    >>> numbers.tolist(), values
    ([1, 2, 1], ['b', 'a'])
    """
    number_of: defaultdict[Any, int] = defaultdict(count(1).__next__)

    def look_up(cells: Array) -> Array:
        found = map(number_of.__getitem__, flat.take(cells).tolist())
        return np.fromiter(found, np.uint32, len(cells))

    number: Callable[[Array], Array] = look_up
    parts = blocks(flat.size, 32)
    if len(parts) > 1 and flat.dtype.kind in "OUS":
        # An array of objects holds their addresses, and one address means one value.
        keys = np.frombuffer(flat.data, np.uintp) if flat.dtype.kind == "O" else flat
        # The second memory catches the values that share a slot in the first.
        for multiplier in _ODD_MULTIPLIERS:
            number = _remembering(number, keys, multiplier)
    numbers = [number(np.arange(*rows.indices(flat.size))) for rows in parts]
    return np.concatenate(numbers), list(number_of)


def _remembering(
    number: Callable[[Array], Array], keys: Array, multiplier: int
) -> Callable[[Array], Array]:
    """Wrap `number`, so that it is asked only about cells unlike their slot's last."""
    bits = min(_SLOT_BITS, keys.size.bit_length() - 1)
    key_in = np.zeros(1 << bits, keys.dtype)
    number_in = np.zeros(1 << bits, np.uint32)

    def remembered(cells: Array) -> Array:
        own = keys.take(cells)
        slots = _hash(own, multiplier, bits)
        numbers = number_in.take(slots)
        new = np.flatnonzero((key_in.take(slots) != own) | (numbers == 0))
        numbers[new] = number(cells[new])
        key_in[slots[new]], number_in[slots[new]] = own[new], numbers[new]
        return numbers

    return remembered


def _number_by_sorting(flat: Array) -> tuple[Array, Array]:
    values, positions = np.unique(flat, return_inverse=True)
    numbers = (positions + 1).astype(np.min_scalar_type(len(values)))
    numbers *= flat == flat
    return numbers, values[values == values]


def _hash(keys: Array, multiplier: int, bits: int) -> Array:
    """The powers of a large odd number scatter similar keys over the top bits."""
    if keys.dtype.kind == "u":
        return ((keys >> 4).astype(np.uint32) * multiplier >> (32 - bits)).astype(
            np.intp
        )
    letters: Array = keys[:, None].view(
        np.uint32 if keys.dtype.kind == "U" else np.uint8
    )
    powers = np.full(letters.shape[1], multiplier, np.uint32).cumprod(dtype=np.uint32)
    return np.asarray(np.einsum("ij,j->i", letters, powers) >> (32 - bits), np.intp)
