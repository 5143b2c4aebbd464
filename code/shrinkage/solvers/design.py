"""Products with X, each formed the cheap way for its shape."""

from typing import NamedTuple

import numpy as np

from ..inputs import Array
from ..optimality import ROUND_OFF
from .gram import FEW, Columns, Gram, LazyGram
from .problem import Problem
from .systems import ColumnSystem, RowSystem, System

NO_COLUMNS: Columns = np.zeros(0, np.intp)

_CHEAP = 40_000_000  # multiplications that a whole Gram matrix may take
_FOLLOWED, _PIVOTED = 450, 320  # and its columns, for a lasso and for an elastic net
_TALL = 3  # rows for each column, from which rows of the Gram matrix beat a working set
_BY_ROWS = 2  # columns for each row, from which a RowSystem is the faster
_DOUBTFUL = 0.3  # picking out this share of the columns costs as much as multiplying by all


def design_of(problem: Problem, ridges: Array, has_ridge: bool) -> "Design":
    """The kind that suits the problem's shape."""
    n, p = problem.shape
    is_cheap = p <= (_PIVOTED if has_ridge else _FOLLOWED) and n * p * p <= _CHEAP
    if problem.has_gram or p <= FEW or is_cheap:
        gram = problem.gram()
        return Design(problem, ridges, problem.sizes(gram.diagonal()), Gram(gram))
    if n >= _TALL * p:
        return Design(problem, ridges, problem.sizes(), LazyGram(problem.rows()))
    return WideDesign(problem, ridges, has_ridge)


class Pulls(NamedTuple):
    """X.T @ (y - X @ w) / n along a stretch, as far as the solver needs it."""

    inside: Array  # of the columns in focus, a row for each lam
    others: Columns  # every other column that may pull harder than l1
    outside: Array  # of those, a row for each lam
    last: Array  # of all columns, at the last lam


class Stretch(NamedTuple):
    """Candidates at falling lams: a row of `coefs` each, for these `places` in the focus."""

    lams: Array
    places: Columns
    coefs: Array


class Design:
    """What the solver asks about the `columns` in focus: here, all of them."""

    def __init__(self, problem: Problem, ridges: Array, sizes: Array, gram: Gram) -> None:
        self.problem, self.ridges, self.sizes, self._gram = problem, ridges, sizes, gram
        self.correlations, self.curvatures = problem.correlations, sizes * sizes
        self.noise = ROUND_OFF * problem.y_size * sizes  # the round-off in each pull
        self.top = float(np.abs(self.correlations).max())
        self.columns = np.arange(len(sizes))

    def gram(self) -> Gram:
        """Their Gram matrix."""
        return self._gram

    def system(self) -> System:
        """The linear system of the problem restricted to them."""
        return ColumnSystem(self.gram(), *self._facts())

    def pulls_at(self, places: Columns, coefs: Array) -> Array:
        """Their pulls, for the coefficients in these places: one row of them, or several."""
        return self.correlations - coefs.dot(self._gram.rows(places))

    def pulls(self, stretch: Stretch, l1: Array) -> Pulls:
        """For the stretch's candidates, at each of a column of falling l1."""
        pulls = self.pulls_at(stretch.places, stretch.coefs)
        return Pulls(pulls, NO_COLUMNS, pulls[:, :0], pulls[-1])

    def _facts(self) -> tuple[Array, Array, Array]:
        columns = self.columns
        return self.correlations[columns], self.curvatures[columns], self.ridges[columns]


class _End(NamedTuple):
    """One end of a stretch: a residual over n, and its product with every column."""

    l1: float
    residual: Array
    pulls: Array


class WideDesign(Design):
    """For a wide or nearly square X: has few columns in focus, and keeps a copy of them.

    A column has the same place in the focus for as long as it stays.
    """

    def __init__(self, problem: Problem, ridges: Array, has_ridge: bool) -> None:
        super().__init__(problem, ridges, problem.sizes(), Gram(np.zeros((0, 0))))
        self._X, self._y = problem.rows().X, problem.rows().y
        self.columns = self._gram_columns = NO_COLUMNS
        self._part = self._store = np.zeros((0, len(self._y)))
        self._has_ridge, self._by_rows = has_ridge, False
        self._end = _End(self.top, self._y / len(self._y), self.correlations)

    def focus(self, chosen: np.ndarray) -> None:
        """Take in the chosen columns, first in the places of those no longer chosen."""
        (n, p), count, old = self._X.shape, int(np.count_nonzero(chosen)), self.columns
        self._by_rows |= self._has_ridge and count > _BY_ROWS * n
        if self._by_rows:
            self.columns = np.arange(p) if 2 * count > p else chosen.nonzero()[0]
            self._part = self._X.T if 2 * count > p else self._X.T[self.columns]
            return
        is_new, size = chosen.copy(), max(len(old), count)
        is_new[old] = False
        new = is_new.nonzero()[0]
        self.columns = np.concatenate([old, new[: size - len(old)]])
        self.columns[(~chosen[old]).nonzero()[0][: len(new)]] = new[size - len(old) :]
        if size > len(self._store):
            self._store = np.empty((min(2 * size, p), n))
            self._store[: len(old)] = self._part
        self._part, places = self._store[:size], self.changed_since(old)
        self._part[places] = self._X.T[self.columns[places]]

    def changed_since(self, old: Columns) -> Columns:
        """The places that now hold other columns than these, or that are new."""
        is_other = np.ones(len(self.columns), bool)
        is_other[: len(old)] = self.columns[: len(old)] != old
        return is_other.nonzero()[0]

    def gram_rows(self, places: Columns) -> Array:
        """These rows of the focus's Gram matrix, computed afresh."""
        return (self._part[places] / len(self._y)).dot(self._part.T)

    def gram(self) -> Gram:
        old, places = len(self._gram_columns), self.changed_since(self._gram_columns)
        matrix, rows = np.empty((len(self.columns),) * 2), self.gram_rows(places)
        matrix[:old, :old] = self._gram.matrix
        matrix[places], matrix[:, places] = rows, rows.T
        self._gram, self._gram_columns = Gram(matrix), self.columns
        return self._gram

    def system(self) -> System:
        return RowSystem(self._part, self._y, *self._facts()) if self._by_rows else super().system()

    def pulls_at(self, places: Columns, coefs: Array) -> Array:
        return self._residuals(places, coefs) @ self._part.T

    def pulls(self, stretch: Stretch, l1: Array) -> Pulls:
        X, residuals = self._X, self._residuals(stretch.places, stretch.coefs)
        upper, lower = self._end, _End(l1.item(-1), residuals[-1], residuals[-1] @ X)
        if len(l1) == 1:
            upper = lower
        elif upper.l1 < l1[0]:  # the last stretch was not confirmed to its end
            upper = _End(l1.item(0), residuals[0], residuals[0] @ X)
        self._end = lower
        is_safe = _stays_within(upper, lower, residuals, l1[:, 0], self.sizes)
        is_safe[self.columns] = True
        others = (~is_safe).nonzero()[0]
        if len(l1) == 1:
            outside = lower.pulls[None, others]
        elif len(others) > _DOUBTFUL * len(is_safe):
            outside = (residuals @ X).take(others, 1)
        else:
            outside = residuals @ X.take(others, 1)
        return Pulls(residuals @ self._part.T, others, outside, lower.pulls)

    def _residuals(self, places: Columns, coefs: Array) -> Array:
        """Each divided by n."""
        spread = np.zeros((*coefs.shape[:-1], len(self.columns)))
        spread[..., places] = coefs
        return (self._y - spread @ self._part) / len(self._y)


@np.errstate(all="ignore")  # where l1 is next to 0 the bound overflows, and clears no column
def _stays_within(
    upper: _End, lower: _End, residuals: Array, l1: Array, sizes: Array
) -> np.ndarray:
    """For each column, whether it is sure to pull no harder than l1 at any of these residuals.

    Were the residual to run straight from end to end, so would each pull, and one within l1 at both
    ends would be within it throughout. A detour d adds at most size * rms(d), by Cauchy-Schwarz.
    """
    share = (l1[:, None] - lower.l1) / (upper.l1 - lower.l1 or 1)
    detours = residuals - lower.residual - share * (upper.residual - lower.residual)
    room = 1 - (np.sqrt(detours.shape[1] * np.vecdot(detours, detours)) / l1).max() * sizes
    return (np.abs(upper.pulls) <= upper.l1 * room) & (np.abs(lower.pulls) <= lower.l1 * room)
