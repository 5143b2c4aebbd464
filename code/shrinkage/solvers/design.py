"""Products with X, each formed the cheap way for its shape and never as a large p x p matrix."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..inputs import Array
from ..optimality import ROUND_OFF, SLACK
from .problem import Problem
from .systems import ColumnSystem, RowSystem, System

Columns = NDArray[np.intp]  # rising
NO_COLUMNS: Columns = np.zeros(0, np.intp)

_FEW = 128  # columns among which choosing costs more than it saves
_SEVERAL, _CHEAP = 320, 20_000_000  # the same, if X.T @ X takes at most so many multiplications
_BLOCK = 64  # rows that stay in the cache together
_BY_ROWS = 2  # columns for each row, from which a RowSystem is the faster
_DOUBTFUL = 0.3  # picking out this share of the columns costs as much as multiplying by all


def design_of(problem: Problem, ridges: Array) -> "Design":
    """The kind that suits the problem's shape."""
    n, p = problem.shape
    if is_small(problem):
        return SmallDesign(problem, ridges)
    return TallDesign(problem, ridges) if p <= n else WideDesign(problem, ridges)


def is_small(problem: Problem) -> bool:
    """Whether to work on all columns at once."""
    n, p = problem.shape
    return p <= _FEW or (p <= _SEVERAL and (problem.has_gram or n * p * p <= _CHEAP))


class Pulls(NamedTuple):
    """X.T @ (y - X @ w) / n along a stretch, as far as the solver needs it."""

    inside: Array  # of the stretch's own columns, a row for each lam
    others: Columns  # every column outside the stretch that may pull harder than l1
    outside: Array  # of those, a row for each lam
    last: Array  # of all columns, at the last lam


class Design:
    """What the solver asks about the columns."""

    def __init__(self, problem: Problem, ridges: Array, sizes: Array) -> None:
        self.problem, self.ridges, self.sizes = problem, ridges, sizes
        self.correlations, self.curvatures = problem.correlations, sizes * sizes
        self.allowed = SLACK * ROUND_OFF * problem.y_size * sizes  # by which a pull may be off

    def system(self, columns: Columns, has_ridge: bool) -> System:
        """The linear system of the problem restricted to these columns."""
        raise NotImplementedError

    def pulls(self, columns: Columns, coefs: Array, l1: Array) -> Pulls:
        """For a row of these columns' coefficients at each of a column of falling l1."""
        raise NotImplementedError

    def _facts(self, columns: Columns) -> tuple[Array, Array, Array]:
        return self.correlations[columns], self.curvatures[columns], self.ridges[columns]


class SmallDesign(Design):
    """Works on all columns at once, from the whole Gram matrix."""

    def __init__(self, problem: Problem, ridges: Array) -> None:
        self._gram = problem.gram()
        super().__init__(problem, ridges, problem.sizes(self._gram.diagonal()))
        np.fill_diagonal(self._gram, 0)

    def system(self, columns: Columns, has_ridge: bool) -> System:
        return ColumnSystem(self._gram, self.correlations, self.curvatures, self.ridges)

    def pulls(self, columns: Columns, coefs: Array, l1: Array) -> Pulls:
        used = np.nonzero(coefs.any(axis=0))[0]
        from_others = coefs.take(used, 1).dot(self._gram.take(used, 0))
        pulls = self.correlations - from_others - self.curvatures * coefs
        return Pulls(pulls, NO_COLUMNS, pulls[:, :0], pulls[-1])


class TallDesign(Design):
    """Computes a row of the Gram matrix when it is first needed, and keeps it."""

    def __init__(self, problem: Problem, ridges: Array) -> None:
        super().__init__(problem, ridges, problem.sizes())
        p = len(ridges)
        self._gram, self._known = np.zeros((p, p)), np.zeros(p, bool)

    def system(self, columns: Columns, has_ridge: bool) -> System:
        gram = self._gram_rows(columns).take(columns, 1)
        np.fill_diagonal(gram, 0)
        return ColumnSystem(gram, *self._facts(columns))

    def pulls(self, columns: Columns, coefs: Array, l1: Array) -> Pulls:
        used = coefs.any(axis=0)
        pulls = self.correlations - coefs[:, used] @ self._gram_rows(columns[used])
        others = np.delete(np.arange(len(self.sizes)), columns)
        return Pulls(pulls.take(columns, 1), others, pulls.take(others, 1), pulls[-1])

    def _gram_rows(self, columns: Columns) -> Array:
        new = columns[~self._known[columns]]
        # Symmetry makes the whole matrix as cheap as half of its rows.
        if new.size and (self.problem.has_gram or 2 * len(columns) > len(self._known)):
            self._gram, self._known[:] = self.problem.gram(), True
        elif new.size:
            X = self.problem.rows().X  # by blocks, it is read from memory only once
            blocks = (X[start : start + _BLOCK] for start in range(0, len(X), _BLOCK))
            self._gram[new] = sum(B.take(new, 1).T.dot(B) for B in blocks) / len(X)
            self._known[new] = True
        return self._gram.take(columns, 0)


class _End(NamedTuple):
    """One end of a stretch: a residual over n, and its product with every column."""

    l1: float
    residual: Array
    pulls: Array


class WideDesign(Design):
    """Works from the rows of X. Of the Gram matrix it keeps the last working set's part."""

    def __init__(self, problem: Problem, ridges: Array) -> None:
        super().__init__(problem, ridges, problem.sizes())
        self._X, self._y = problem.rows().X, problem.rows().y
        self._columns = NO_COLUMNS
        self._part, self._gram = np.zeros((0, len(self._y))), np.zeros((0, 0))
        top = float(np.abs(self.correlations).max())
        self._end = _End(top, self._y / len(self._y), self.correlations)

    def system(self, columns: Columns, has_ridge: bool) -> System:
        if has_ridge and len(columns) > _BY_ROWS * len(self._y):
            return RowSystem(self._as_rows(columns), self._y, *self._facts(columns))
        self._move_to(columns)
        return ColumnSystem(self._gram, *self._facts(columns))

    def pulls(self, columns: Columns, coefs: Array, l1: Array) -> Pulls:
        X, part = self._X, self._part if columns is self._columns else self._as_rows(columns)
        residuals = (self._y - coefs @ part) / len(X)
        upper, lower = self._end, _End(l1.item(-1), residuals[-1], residuals[-1] @ X)
        if len(l1) == 1:
            upper = lower
        elif upper.l1 < l1[0]:  # the last stretch was not confirmed to its end
            upper = _End(l1.item(0), residuals[0], residuals[0] @ X)
        self._end = lower
        is_safe = _stays_within(upper, lower, residuals, l1[:, 0], self.sizes)
        is_safe[columns] = True
        others = np.flatnonzero(~is_safe)
        if len(l1) == 1:
            outside = lower.pulls[None, others]
        elif len(others) > _DOUBTFUL * len(is_safe):
            outside = (residuals @ X).take(others, 1)
        else:
            outside = residuals @ X.take(others, 1)
        return Pulls(residuals @ part.T, others, outside, lower.pulls)

    def _as_rows(self, columns: Columns) -> Array:
        return self._X.T if len(columns) == len(self.sizes) else self._X.T[columns]

    def _move_to(self, columns: Columns) -> None:
        """Compute only the products of columns that the last working set lacked."""
        place = np.full(len(self.sizes), -1)
        place[self._columns] = np.arange(len(self._columns))
        old = place[columns]
        new = np.flatnonzero(old < 0)
        if 2 * len(new) > len(columns):
            part = self._X.T[columns]
            gram = part @ part.T / len(self._y)
        else:
            part, gram = self._part.take(old, 0), self._gram.take(old, 0).take(old, 1)
            part[new] = self._X.T[columns[new]]
            gram[new] = fresh = part[new] @ part.T / len(self._y)
            gram[:, new] = fresh.T
        np.fill_diagonal(gram, 0)
        self._columns, self._part, self._gram = columns, part, gram


@np.errstate(all="ignore")  # where l1 is next to 0 the bound overflows, and clears no column
def _stays_within(
    upper: _End, lower: _End, residuals: Array, l1: Array, sizes: Array
) -> np.ndarray:
    """For each column, whether it is sure to pull no harder than l1 at any of these residuals.

    Were the residual to run straight from end to end, so would each pull, and one within l1 at both
    ends would be within it throughout. A detour d adds at most size * rms(d), by Cauchy-Schwarz.
    """
    share = (l1 - lower.l1) / (upper.l1 - lower.l1 or 1)
    detours = residuals - lower.residual - np.outer(share, upper.residual - lower.residual)
    room = 1 - np.max(np.sqrt(detours.shape[1] * np.vecdot(detours, detours)) / l1) * sizes
    return (np.abs(upper.pulls) <= upper.l1 * room) & (np.abs(lower.pulls) <= lower.l1 * room)
