"""Sums over the votes that were cast, at a cost that does not grow with the gaps."""

import numpy as np

from .._tables import Array
from .._tables.blocks import blocks
from .._tables.labels import MISSING
from .._tables.votes import Votes

_MOST_PATTERNS = 2_500


class CastVotes:
    """A table's votes as a list, without its silent examples or its unused labels.

    In a full table, members are taken a few at a time. Such a bundle can vote in only
    so many patterns, so it is summed once for each pattern, not for each example.
    """

    def __init__(self, table: Votes, used: Array) -> None:
        """`used` tells which of the table's labels were voted."""
        from scipy.sparse import csr_array

        self._members, self._classes = table.codes.shape[1], int(used.sum())
        base, votes = self._classes + 1, np.count_nonzero(table.codes)
        most = min(_MOST_PATTERNS, votes // (4 * self._members))
        most *= 4 * votes > table.codes.size
        width = max(w for w in range(1, 8) if w == 1 or base**w <= most)
        self._bundles, self._patterns = -(-self._members // width), base**width
        self._width = width

        digits = table.codes
        if not used.all():
            digits = np.append(MISSING, used.cumsum()).astype(digits.dtype)[digits]
        patterns = digits if width == 1 else self._bundle(digits)
        rows, bundle = np.divmod(np.flatnonzero(patterns != MISSING), self._bundles)
        cells = bundle * self._patterns + patterns[rows, bundle].astype(np.intp)
        #: Whether each example has a vote. The sums cover only those that do.
        self.answered: Array = np.bincount(rows, minlength=len(digits)) > 0
        rows = (self.answered.cumsum() - 1).take(rows)
        shape = rows[-1] + 1, self._bundles * self._patterns
        #: For each example, a 1 for the pattern in which each bundle voted.
        self._voted = csr_array((np.ones(len(rows)), (rows, cells)), shape)
        self._voted_by_cell = self._voted.T

    def shares(self) -> Array:
        """Return each label's share of each example's votes, classes × examples."""
        same = np.eye(self._classes)[:, None, :]
        counts = self.sum_by_example(same.repeat(self._members, axis=1))
        return np.asarray(counts / counts.sum(axis=0))

    def sum_by_example(self, values: Array) -> Array:
        """Add up `values[c, member, label]` over each example's votes, for each c."""
        classes, lone = self._classes, self._width == 1
        # A lone member's patterns are a gap, then its labels.
        whole = np.zeros((classes, self._bundles * self._width, classes + lone))
        whole[:, : self._members, -classes:] = values
        if not lone:
            whole = whole.reshape(classes * self._bundles, -1) @ self._holds.T
        return np.ascontiguousarray((self._voted @ whole.reshape(classes, -1).T).T)

    def sum_by_member_and_label(self, values: Array) -> Array:
        """Add up `values[c, example]` wherever a member gave a label, for each c."""
        by_cell = (self._voted_by_cell @ values.T).T.reshape(-1, self._patterns)
        sums = by_cell[:, 1:] if self._width == 1 else by_cell @ self._holds
        sums = sums.reshape(self._classes, -1, self._classes)
        return np.asarray(sums[:, : self._members])

    def _bundle(self, digits: Array) -> Array:
        """A pattern is a number, with one digit for each member of the bundle."""
        base = self._classes + 1
        patterns = np.zeros((len(digits), self._bundles), np.uint16)
        for place in range(self._width):
            own = digits[:, place :: self._width].astype(np.uint16)
            patterns[:, : own.shape[1]] += own * base**place
        spelled = np.arange(self._patterns)[:, None] // base ** np.arange(self._width)
        holds = (spelled % base)[:, :, None] == np.arange(1, base)
        #: For each pattern, a 1 for each (member, label) in it.
        self._holds: Array = holds.reshape(self._patterns, -1).astype(float)
        return patterns


def labels_in_use(table: Votes) -> Array:
    """Tell which labels were voted. A range of whole numbers may hold others."""
    used = np.zeros(len(table.labels) + 1, bool)
    for rows in blocks(*table.codes.shape):
        block = table.codes[rows]
        used[block[block != MISSING]] = True
        if used[1:].all():
            break
    return used[1:]
