"""A penalty with its own factor for each column, reduced to one that the solvers know."""

import math

import numpy as np

from ..inputs import EPS, Array, column_sizes
from .exact import solve
from .problem import Problem, Rows
from .spectral import decompose


class Penalized:
    """Minimises the loss plus lam * sum(v[j] * penalty(w[j], alpha)), on standardised columns.

    As in glmnet, the factors v are rescaled to a mean of 1. Columns with v = 0 are free: whatever
    the others do, these fit what is left by least squares, so they are projected out first.
    """

    def __init__(self, problem: Problem, factors: Array | None) -> None:
        self.problem, self._factors, self._free = problem, None, np.zeros(0, np.intp)
        if factors is not None:
            self._free = np.flatnonzero(factors == 0)
            self._factors = np.where(factors == 0, 1, factors / factors.mean())
        if self._free.size:
            self.problem, self._free_fit = _project_out(problem.rows(), self._free)

    def least_and_usual_factor(self) -> tuple[float, float]:
        """The smallest and the median, among the penalised columns."""
        if self._factors is None:
            return 1.0, 1.0
        penalised = np.delete(self._factors, self._free)
        return float(penalised.min()), float(np.median(penalised))

    def lam_max(self, alpha: float) -> float:
        """The smallest lam at which only the free columns are left."""
        pulls = np.abs(self.problem.correlations)
        largest = (pulls if self._factors is None else pulls / self._factors).max()
        return float(largest) / alpha if alpha else math.inf

    def solve(self, lams: Array, alpha: float) -> Array:
        """A row of coefficients for each lam."""
        if self._factors is None:
            return solve(self.problem, lams, alpha)
        # A column stretched by c needs a coefficient c times smaller. That can even out the lasso
        # part of the penalty or the ridge part, but not both at once.
        stretch = 1 / (self._factors if alpha else np.sqrt(self._factors))
        coefs = solve(self.problem.stretched(stretch), lams, alpha, stretch) * stretch
        if self._free.size:
            coefs[:, self._free] = self._free_fit[-1] - coefs @ self._free_fit[:-1]
        return coefs


def _project_out(problem: Rows, free: np.ndarray) -> tuple[Rows, Array]:
    """What the free columns leave unexplained, and their coefficients for each column and y."""
    round_off = np.broadcast_to(problem.round_off, problem.shape[1])
    U, s, Vt = decompose(problem.X[:, free], round_off[free])
    rest = np.column_stack([problem.X, problem.y])
    inside = U.T @ rest
    rest -= U @ inside
    fitted = inside.T / s @ Vt
    # What is left of a column carries the round-off of all that was taken from it.
    round_off = np.append(round_off, 0) + np.abs(fitted) @ round_off[free] + EPS * max(rest.shape)
    rest[:, column_sizes(rest) <= round_off] = 0
    rest[:, free] = 0
    emptied = U if problem.emptied is None else np.column_stack([problem.emptied, U])
    return Rows(rest[:, :-1], rest[:, -1], round_off[:-1], emptied), fitted
