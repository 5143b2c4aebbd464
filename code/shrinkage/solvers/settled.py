"""Takes the columns that are sure to stay active out of the search for the signs.

Far down a lasso path most active columns keep their signs, yet every guess would factor them
again. So their equations are solved once for a whole stretch, and put into the others'. With S for
the settled columns, U for the unsettled, c = X.T @ y / n, and G[S, S] = R.T @ R:

    R @ w[S] = a - l1 * b - B @ w[U],   where R.T @ [B, a, b] = [G[S, U], c[S], signs[S]]

That leaves a lasso in w[U] alone, with the Gram matrix G[U, U] - B.T @ B and the correlations
c[U] - B.T @ a + l1 * B.T @ b. If a settled column changes its sign after all, the check finds out.
"""

import numpy as np

from ..inputs import Array
from ..optional import solve_upper
from .systems import ColumnSystem, System

_SHARE = 0.7  # of the active columns count as settled
_FEWEST = 80  # settled columns that repay their elimination
_SHORTEST = 4  # lams that do


def settle(whole: System, w: Array, before: Array, lams: int) -> "ReducedSystem | None":
    """A smaller system for the next so many lams of a lasso; None if that would not pay.

    The settled columns are those that would stand furthest from 0 if the last move, from `before`
    to w, were made again.
    """
    count = int(_SHARE * np.count_nonzero(w))
    if count < _FEWEST or lams < _SHORTEST or not isinstance(whole, ColumnSystem):
        return None
    distance = np.minimum(np.abs(w), np.sign(w) * (2 * w - before)) * np.sqrt(whole.curvatures)
    distance[w == 0] = -np.inf
    try:
        return ReducedSystem(whole, distance.argpartition(-count)[-count:], np.sign(w))
    except np.linalg.LinAlgError:
        return None


class ReducedSystem(ColumnSystem):
    """A lasso's system on the `unsettled` columns alone."""

    def __init__(self, whole: ColumnSystem, settled: np.ndarray, signs: Array) -> None:
        self.settled, self.unsettled = settled, np.delete(np.arange(len(signs)), settled)
        rows, rest, c = whole.off_diagonal.take(settled, 0), self.unsettled, whole.correlations
        square = rows.take(settled, 1)
        np.fill_diagonal(square, whole.curvatures[settled])
        self._R = np.linalg.cholesky(square).T
        if np.any(self._R.diagonal() < whole.least_pivots[settled]):
            raise np.linalg.LinAlgError("the settled columns are nearly dependent")
        sides = np.column_stack([rows.take(rest, 1), c[settled], signs[settled]])
        self._Bab = solve_upper(self._R, sides, transposed=True)
        products = self._Bab.T @ self._Bab
        gram = whole.off_diagonal.take(rest, 0).take(rest, 1)
        gram -= products[:-2, :-2]
        curvatures = np.abs(whole.curvatures[rest] + gram.diagonal())  # round-off may be below 0
        np.fill_diagonal(gram, 0)
        super().__init__(gram, c[rest] - products[-2, :-2], curvatures, whole.ridges[rest])
        self._drift, self.least_pivots[:] = products[-1, :-2], whole.least_pivots[rest]

    def solve_line(self, signs: Array) -> Array | None:
        solved = super().solve_line(signs)
        self.line[2] += self._drift
        return solved

    def completed(self, coefs: Array, l1: Array) -> Array:
        """The coefficients of all columns, from a row of the unsettled ones' for each l1."""
        terms = np.column_stack([-coefs, np.ones(len(coefs)), -l1[: len(coefs)]])
        whole = np.empty((len(coefs), len(self.settled) + len(self.unsettled)))
        whole[:, self.unsettled] = coefs
        whole[:, self.settled] = solve_upper(self._R, self._Bab @ terms.T).T
        return whole

    def _slopes(self, signs: Array) -> Array:
        return signs - self._drift
