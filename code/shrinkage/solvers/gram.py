"""The Gram matrix G = X.T @ X / n: given whole, or computed a few rows at a time."""

import numpy as np
from numpy.typing import NDArray

from ..inputs import Array
from .problem import Rows

Columns = NDArray[np.intp]

FEW = 128  # columns among which choosing, or putting work off, costs more than it saves

_BATCH, _GROWTH = 24, 0.3  # rows computed together: so many, or this share of the known ones
_LIKELY = 0.9  # the promise from which a row is worth computing early
_EVIDENT, _MOST = 0.2, 0.5  # once this share is known, and that share is likely, all are computed
_BLOCK, _ROWS = 2**15, 64  # entries of X that stay in the cache together, and its rows at least


class Gram:
    """Row j of `matrix` may be read once `known[j]`."""

    def __init__(self, matrix: Array) -> None:
        self.matrix, self.known = matrix, np.ones(len(matrix), bool)

    def lacks(self, columns: Columns) -> bool:
        """Whether any of these rows is unknown."""
        return False

    def learn(self, columns: Columns, promise: Array | None = None) -> None:
        """Make these rows known. A column whose `promise` is above 1 is likely to need its own."""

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

    def learn(self, columns: Columns, promise: Array | None = None) -> None:
        if not self.lacks(columns):
            return
        (n, p), count = self._rows.shape, np.count_nonzero(self.known)
        wanted = np.zeros(p) if promise is None else promise.copy()
        wanted[columns] = np.inf
        wanted[self.known] = 0
        new, needed = (wanted > _LIKELY).nonzero()[0], np.count_nonzero(wanted == np.inf)
        # By symmetry, the whole matrix costs no more than half of its rows.
        if (min(len(new), n - count) if count >= _EVIDENT * p else needed) > _MOST * p:
            self.matrix[:], self.known[:] = self._rows.gram(), True
            return
        new = new[np.argsort(-wanted[new])[: max(needed, _BATCH, int(_GROWTH * count))]]
        X, step = self._rows.X, max(_ROWS, _BLOCK // p)
        blocks = (X[start : start + step] for start in range(0, n, step))
        self.matrix[new] = sum(B.take(new, 1).T.dot(B) for B in blocks) / n
        self.known[new] = True
