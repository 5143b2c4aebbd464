"""The linear system that a guess of the signs leaves, written by columns or by rows."""

import numpy as np

from ..inputs import Array
from ..optional import solve_positive
from .gram import Gram

# A column is dependent if the earlier ones leave less than this share of its length unexplained.
INDEPENDENT = 3e-4
DEPENDENT = INDEPENDENT**2  # the same, as a share of its curvature
_AHEAD = 0.8  # of this l1: the columns that would enter by then get their Gram rows early
_CHUNK = 2000  # columns copied at a time, so that no second X is needed


class System:
    """Gives z, as `pivoting` defines it, for a guess of the signs."""

    def __init__(self, correlations: Array, curvatures: Array, ridges: Array) -> None:
        self.correlations, self.curvatures, self.ridges = correlations, curvatures, ridges

    def solve_at(self, signs: Array, l1: float, l2: float) -> Array | None:
        """z at one l1 and one l2; None if the system is too near singular."""
        raise NotImplementedError


class ColumnSystem(System):
    """One equation for each active column: (G + l2 * ridges) @ w = X.T @ y / n - l1 * signs.

    An active column's z is taken from its w alone, so that w can be had back without round-off.
    """

    def __init__(self, gram: Gram, *facts: Array) -> None:
        super().__init__(*facts)
        self._gram, self._z = gram, self.correlations
        self._least_pivots = INDEPENDENT * np.sqrt(self.curvatures)
        self._regular_from = DEPENDENT * float((self.curvatures / self.ridges).max())

    def is_regular(self, l2: float) -> bool:
        """Whether this much ridge keeps the system far from singular, whatever the signs."""
        return l2 > self._regular_from

    def solve_at(self, signs: Array, l1: float, l2: float) -> Array | None:
        active = signs.nonzero()[0]
        if not len(active):
            return self.correlations
        if self._gram.lacks(active):
            self._gram.learn(active, np.abs(self._z), _AHEAD * l1)
        rows, pulls = self._gram.matrix.take(active, 0), l1 * signs[active]
        matrix, diagonal = rows.take(active, 1), (self.curvatures + l2 * self.ridges)[active]
        matrix.ravel()[:: len(active) + 1] = diagonal
        pivots, w = solve_positive(matrix, self.correlations[active] - pulls)
        if not self.is_regular(l2) and np.count_nonzero(pivots < self._least_pivots[active]):
            return None
        self._z = z = self.correlations - w.dot(rows)
        z[active] = pulls + diagonal * w
        return z

    def solve_at_each(self, signs: Array, l1: Array, l2: Array) -> Array:
        """z for each row of signs, at a column of l1 and of regular l2, in one stack of systems."""
        active, (count, p), G = np.abs(signs), signs.shape, self._gram.matrix
        matrices = G * np.einsum("ki,kj->kij", active, active)  # an inactive w is alone, and 0
        matrices.reshape(count, -1)[:, :: p + 1] = diagonals = self.curvatures + l2 * self.ridges
        pulls = l1 * signs
        w = np.linalg.solve(matrices, ((self.correlations - pulls) * active)[..., None])[..., 0]
        return np.where(active, pulls + diagonals * w, self.correlations - w.dot(G))


class RowSystem(System):
    """One equation for each row, solved for the residual: for more active columns than rows."""

    def __init__(self, Xt: Array, y: Array, *facts: Array) -> None:
        super().__init__(*facts)
        self._Xt, self._y, self._signs = Xt, y, np.zeros(len(Xt))
        self._kernel = np.zeros((len(y), len(y)))  # X / ridges @ X.T over the active columns
        self._signed = np.zeros(len(y))  # X / ridges @ signs
        self._own = self.curvatures / self.ridges

    def solve_at(self, signs: Array, l1: float, l2: float) -> Array | None:
        n = len(self._y)
        self._change_to(signs)
        # Put w = (X.T @ r / n - l1 * signs) / (l2 * ridges) into r = y - X @ w; solve for r / n.
        matrix = self._kernel.copy()
        matrix.ravel()[:: n + 1] += n * l2
        pivots, residual = solve_positive(matrix, l2 * self._y + l1 * self._signed)
        if pivots.min() <= 0 or n * l2 <= DEPENDENT * self._kernel.diagonal().max():
            return None
        pull = self._Xt @ residual
        return pull + (pull * signs - l1) * signs * self._own / l2

    def _change_to(self, signs: Array) -> None:
        changed = (signs != self._signs).nonzero()[0]
        for start in range(0, len(changed), _CHUNK):
            chunk = changed[start : start + _CHUNK]
            old, new, ridges = self._signs[chunk], signs[chunk], self.ridges[chunk]
            self._signed += ((new - old) / ridges).dot(Xt := self._Xt[chunk])
            self._kernel += (Xt.T * ((new * new - old * old) / ridges)).dot(Xt)
        self._signs = signs
