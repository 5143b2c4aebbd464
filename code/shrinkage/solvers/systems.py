"""The linear system that a guess of the signs leaves, written by columns or by rows."""

import numpy as np

from ..inputs import Array
from ..optional import solve_positive

# A column is dependent if the earlier ones leave less than this share of its length unexplained.
INDEPENDENT = 3e-4
_MOST_DEPENDENT = 16  # times that columns are set aside in one solve
_CHUNK = 2000  # columns copied at a time, so that no second X is needed


class System:
    """Gives z, as `pivoting` defines it, for a guess of the signs."""

    def __init__(self, correlations: Array, curvatures: Array, ridges: Array) -> None:
        self.correlations, self.curvatures, self.ridges = correlations, curvatures, ridges

    def solve_at(self, signs: Array, l1: float, l2: float) -> Array | None:
        """z at one l1 and one l2 above 0; None if the system is too near singular."""
        raise NotImplementedError


class ColumnSystem(System):
    """One equation for each active column: (G + l2 * ridges) @ w = X.T @ y / n - l1 * signs.

    G = X.T @ X / n comes without its diagonal, since z leaves out a column's own contribution.
    """

    def __init__(self, off_diagonal: Array, *facts: Array) -> None:
        super().__init__(*facts)
        self.off_diagonal, self.line = off_diagonal, np.zeros((3, len(off_diagonal)))
        self.line[0], self._from_others = self.correlations, self.line[1:]
        # Stacked, so that one call picks them out: the two right-hand sides, and the least pivots.
        least_pivots = INDEPENDENT * np.sqrt(self.curvatures)
        self._stack = np.array((-self.correlations, self.line[1], least_pivots))
        self.least_pivots = self._stack[2]

    def solve_line(self, signs: Array) -> Array | None:
        """Set `line`, so that a lasso's z = line[0] + line[1] + l1 * line[2] for every l1.

        Returns the signs that it holds for: a column that depends on earlier ones, such as a
        duplicate, is left inactive. None if too many do.
        """
        self._stack[1] = self._slopes(signs)
        for _ in range(_MOST_DEPENDENT):
            active = signs.nonzero()[0]
            if not len(active):
                self._from_others.fill(0)
                return signs
            rows, stack = self.off_diagonal.take(active, 0), self._stack.take(active, 1)
            matrix = rows.take(active, 1)
            matrix.ravel()[:: len(active) + 1] = self.curvatures[active]
            pivots, minus_w = solve_positive(matrix, stack[:2])  # -w as a line in l1
            dependent = pivots < stack[2]
            if not np.count_nonzero(dependent):
                minus_w.dot(rows, out=self._from_others)
                return signs
            signs = signs.copy()
            signs[active[dependent]] = 0
        return None

    def solve_at(self, signs: Array, l1: float, l2: float) -> Array | None:
        active = signs.nonzero()[0]
        if not len(active):
            return self.correlations
        rows = self.off_diagonal.take(active, 0)
        matrix = rows.take(active, 1)
        matrix.ravel()[:: len(active) + 1] = (self.curvatures + l2 * self.ridges)[active]
        pivots, w = solve_positive(matrix, (self.correlations - l1 * signs)[active])
        if np.count_nonzero(pivots < self.least_pivots[active]):
            return None
        return self.correlations - w.dot(rows)

    def _slopes(self, signs: Array) -> Array:
        """How fast each right-hand side falls as l1 rises."""
        return signs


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
        if pivots.min() <= 0 or n * l2 <= INDEPENDENT**2 * self._kernel.diagonal().max():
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
