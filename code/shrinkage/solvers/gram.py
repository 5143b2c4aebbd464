"""The Gram matrix G = X.T @ X / n: given whole, or computed a few rows at a time."""

import numpy as np
from numpy.typing import NDArray

from ..inputs import Array
from .problem import Rows

Columns = NDArray[np.intp]

FEW = 128  # columns among which choosing, or putting work off, costs more than it saves

_BATCH, _GROWTH = 24, 0.3  # rows computed together: so many, or this share of the known ones
_LIKELY = 0.9  # of the l1 in view: a column that would enter by then gets its row early
_EVIDENT = 0.2  # the share of the rows known, from which such forecasts are worth acting on
_HALF = 0.5  # by symmetry, this share of the rows costs as much as the whole matrix
_BLOCK, _ROWS = 2**15, 64  # entries of X that stay in the cache together, and its rows at least


class Gram:
    """Row j of `matrix` may be read once `known[j]`."""

    def __init__(self, matrix: Array) -> None:
        self.matrix, self.known = matrix, np.ones(len(matrix), bool)

    def lacks(self, columns: Columns) -> bool:
        """Whether any of these rows is unknown."""
        return False

    def learn(self, columns: Columns, entries: Array | float = 0.0, l1: float = 0.0) -> None:
        """Make these rows known. `entries` guesses the l1 at which each column will enter."""

    def rows(self, columns: Columns) -> Array:
        """These rows, which must be rising."""
        self.learn(columns)
        return self.matrix if len(columns) == len(self.matrix) else self.matrix.take(columns, 0)


class LazyGram(Gram):
    """Only an active column needs its row. Reading X is dear, so each reading gives several."""

    def __init__(self, rows: Rows) -> None:
        p = rows.shape[1]
        self._rows, self.matrix, self.known = rows, np.empty((p, p)), np.zeros(p, bool)

    def lacks(self, columns: Columns) -> bool:
        return int(np.count_nonzero(self.known[columns])) < len(columns)

    def learn(self, columns: Columns, entries: Array | float = 0.0, l1: float = 0.0) -> None:
        if not self.lacks(columns):
            return
        (n, p), count = self._rows.shape, np.count_nonzero(self.known)
        urgency = np.full(p, entries)
        urgency[columns] = np.inf
        urgency[self.known] = 0
        likely, needed = np.flatnonzero(urgency > _LIKELY * l1), np.count_nonzero(urgency == np.inf)
        if (len(likely) if count >= _EVIDENT * p else needed) > _HALF * p:
            self.matrix[:], self.known[:] = self._rows.gram(), True
            return
        new = likely[np.argsort(-urgency[likely])[: max(needed, _BATCH, int(_GROWTH * count))]]
        X, step = self._rows.X, max(_ROWS, _BLOCK // p)
        blocks = (X[start : start + step] for start in range(0, n, step))
        self.matrix[new] = sum(B.take(new, 1).T.dot(B) for B in blocks) / n
        self.known[new] = True
