"""Counts for every pair of members, each over the rows that both of them answered."""

from collections.abc import Callable
from functools import cached_property, reduce
from operator import ior

import numpy as np

from .._tables import Array
from .._tables.blocks import blocks
from .._tables.labels import MISSING

_FEW_LABELS = 32
_LARGEST_TABLE_OF_USES = 1 << 24


class PairCounts:
    """Each count is members × members. Rows are packed 64 to a word, for speed."""

    def __init__(self, truth: Array, codes: Array) -> None:
        self._codes = np.ascontiguousarray(codes.T)
        self._complete = bool(self._codes.min() != MISSING)
        self._cast = _pack(self._codes)
        self._wrong = _pack(self._codes != truth) & self._cast

    @cached_property
    def rows(self) -> Array:
        """The rows that both answered."""
        return self._where_second_answered(self._cast)

    @cached_property
    def first_wrong(self) -> Array:
        return self._where_second_answered(self._wrong)

    @cached_property
    def both_wrong(self) -> Array:
        return _count(lambda s, t: self._wrong[s, None] & self._wrong[t], self._wrong)

    @cached_property
    def differences(self) -> Array:
        """The rows with different labels. Two codes differ if a binary digit does."""
        places = range(max(1, int(self._codes.max()).bit_length()))
        digits = [_pack(self._codes & (1 << place)) for place in places]

        def differ(s: slice, t: slice) -> Array:
            unlike = reduce(ior, (digit[s, None] ^ digit[t] for digit in digits))
            if not self._complete:
                unlike &= self._cast[s, None] & self._cast[t]
            return np.asarray(unlike)

        return _count(differ, self._cast)

    @cached_property
    def chance_matches(self) -> Array:
        """The matches when every vote of the first meets every vote of the second."""
        members, labels = len(self._codes), int(self._codes.max()) + 1
        matches = np.zeros((members, members))
        if labels <= _FEW_LABELS:
            for code in range(1, labels):
                uses = self._where_second_answered(_pack(self._codes == code))
                matches += uses * uses.T
        elif self._complete and members * labels <= _LARGEST_TABLE_OF_USES:
            counts = [np.bincount(row, minlength=labels) for row in self._codes]
            matches += (uses := np.array(counts, float)) @ uses.T
        else:
            for s, own in enumerate(self._codes):
                found = _chance_matches_with(own, self._codes[s:], labels)
                matches[s, s:] = matches[s:, s] = found
        return matches

    def _where_second_answered(self, marked: Array) -> Array:
        if self._complete:
            totals = np.bitwise_count(marked).sum(axis=1, dtype=float, keepdims=True)
            return np.broadcast_to(totals, (len(marked), len(marked)))
        return _count(
            lambda s, t: marked[s, None] & self._cast[t], marked, mirror=False
        )


def _pack(rows: Array) -> Array:
    """Store whether each entry is non-zero as one bit of a 64-bit word."""
    packed = np.packbits(rows if rows.itemsize == 1 else rows != 0, axis=1)
    words = np.zeros((len(rows), -(-packed.shape[1] // 8)), np.uint64)
    words.view(np.uint8)[:, : packed.shape[1]] = packed
    return words


def _count(
    bits: Callable[[slice, slice], Array], words: Array, *, mirror: bool = True
) -> Array:
    """Count the `bits` of each pair. With `mirror`, one order of a pair gives both."""
    counts = np.zeros((len(words), len(words)))
    counter = np.min_scalar_type(64 * words.shape[1])
    for first in blocks(len(words), words.nbytes):
        second = slice(first.stop if mirror else None)
        ones = np.bitwise_count(bits(first, second))
        counts[first, second] = ones.sum(axis=2, dtype=counter)
    return np.maximum(counts, counts.T) if mirror else counts


def _chance_matches_with(own: Array, others: Array, labels: int) -> Array:
    """Count one member's chance matches with each of `others`, for any labels and gaps."""
    answered = np.flatnonzero(own)
    # Only the labels that this member gives can match, so number those alone.
    used, own = np.unique(own[answered], return_inverse=True)
    width = len(used) + 1
    place = np.full(labels, len(used))
    place[used] = np.arange(len(used))
    matches = np.zeros(len(others))
    for part in blocks(len(others), answered.nbytes):
        theirs = others[part].take(answered, axis=1)
        starts = width * np.arange(len(theirs))[:, None]
        uses = np.bincount((starts + own)[theirs != MISSING], None, width * len(theirs))
        matches[part] = uses.take(starts + place.take(theirs)).sum(axis=1)
    return matches
