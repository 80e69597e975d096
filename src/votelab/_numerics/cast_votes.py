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
        self._to_examples = _Sums(cells, rows, rows[-1] + 1, base)
        self._to_cells = _Sums(rows, cells, self._bundles * self._patterns, base)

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
        return self._to_examples(whole.reshape(classes, -1))

    def sum_by_member_and_label(self, values: Array) -> Array:
        """Add up `values[c, example]` wherever a member gave a label, for each c."""
        by_cell = self._to_cells(values).reshape(-1, self._patterns)
        sums = by_cell[:, 1:] if self._width == 1 else by_cell @ self._holds
        return sums.reshape(self._classes, -1, self._classes)[:, : self._members]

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
    codes = table.codes[table.codes != MISSING]
    return np.bincount(codes, minlength=len(table.labels) + 1)[1:] > 0


class _Sums:
    """Adds column `sources[j]` of a table into column `targets[j]` of the result.

    Targets with about as many terms are padded to a rectangle, which NumPy adds up for
    all classes at once. With ten, that is some three times quicker than `bincount`.
    """

    def __init__(self, sources: Array, targets: Array, length: int, depth: int) -> None:
        narrow = targets.astype(np.min_scalar_type(length))
        sources = sources.take(narrow.argsort(kind="stable"))
        terms = np.bincount(targets, minlength=length)
        starts, grade = terms.cumsum() - terms, np.ceil(3 * np.log2(terms + 1))
        self._rectangles, placed = [], []
        for alike in (np.flatnonzero(grade == each) for each in np.unique(grade)):
            steps = np.arange(terms[alike].max())[:, None]
            for part in blocks(len(alike), 8 * depth * len(steps), least=8):
                own = alike[part]
                picked = sources.take(starts[own] + steps, mode="clip")
                # Position -1 holds zeros.
                self._rectangles.append(np.where(steps < terms[own], picked, -1))
            placed.append(alike)
        self._order = np.concatenate(placed).argsort()

    def __call__(self, values: Array) -> Array:
        rows = np.zeros((values.shape[1] + 1, len(values)))
        rows[:-1] = values.T
        sums = [rows.take(each, axis=0).sum(axis=0) for each in self._rectangles]
        return np.concatenate(sums).take(self._order, axis=0).T.copy()
