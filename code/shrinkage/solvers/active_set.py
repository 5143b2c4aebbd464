"""The solver under every lasso and elastic net: find the signs, solve exactly, and check.

Notation, here and in the modules that this one imports:

    l1, l2     lam * alpha and lam * (1 - alpha)
    ridges     each column's multiple of l2; all 1, unless there are penalty factors
    signs      +1, -1 or 0 for each coefficient. A column whose sign is not 0 is *active*
    curvature  x.T @ x / n for a column x; its root is the column's *size*
    pull       x.T @ (y - X @ w) / n, less l2 * ridge * w for the column's own coefficient

w is the minimum exactly when each active column has pull = l1 * sign, and every other column has
|pull| <= l1. Given the signs, the first condition is a linear system. So lam is lowered a stretch
at a time, and the signs are carried along: a lasso's by `following` its knots, an elastic net's by
`pivoting`. Both look only at the columns of a `working_set`. Each candidate is then held against
both conditions on all columns. Where none passes, `descent` finds one.
"""

import math

import numpy as np

from ..inputs import Array
from ..optional import one_thread
from .checking import check
from .descent import descend
from .design import Design, Stretch, design_of
from .following import Follower
from .gram import FEW
from .pivoting import Course, candidates
from .problem import Problem
from .working_set import working_set_of

_STEP = 0.1  # pivoting never lowers lam below this share of the one before
_HALVINGS = 5  # how often a step that pivoting cannot take is halved
_HIGHEST = 1e300  # keeps lam_max finite for the tiniest alpha
_TRUSTED = 1e7  # how far lam must stand above round-off for a passed check to settle the signs


def sparse_path(problem: Problem, lams: Array, alpha: float, ridges: Array) -> Array:
    """One row of coefficients for each of the falling, positive lams; alpha is above 0."""
    design = design_of(problem, ridges, has_ridge=alpha < 1)
    solver, coefs = _Solver(design, alpha, lams), np.zeros((len(lams), problem.shape[1]))
    done = np.count_nonzero(lams >= solver.lam)  # these leave the model empty
    while done < len(lams):
        stops, places, found = solver.advance(lams[done:])
        reached = np.count_nonzero(lams >= solver.lam)
        if len(stops) > reached - done:
            found = found[(-stops).searchsorted(-lams[done:reached])]
        coefs[done:reached, design.columns[places]], done = found, reached
    return coefs


class _Solver:
    """Holds the confirmed solution `w` at `lam`; at first, zeros."""

    def __init__(self, design: Design, alpha: float, lams: Array) -> None:
        self._design, self._alpha = design, alpha
        self._margin = float(design.noise.max())
        self._floor = _TRUSTED * self._margin
        self.lam, self.w = min(design.top / alpha, _HIGHEST), np.zeros(len(design.sizes))
        self._working_set = working_set_of(design, alpha * lams.item(-1))
        # On the way to a single lam, pivoting jumps over many knots at once.
        follows = alpha == 1 and (len(lams) > 1 or len(self.w) <= FEW)
        self._follower = Follower(design) if follows else None

    def advance(self, lams: Array) -> Stretch:
        """Confirmed solutions at the first few lams, and at any stops on the way."""
        trusted = lams if lams[-1] >= self._floor else lams[lams >= self._floor]
        if not len(trusted):
            if _STEP * self.lam <= self._floor:
                return self._by_descent(lams[:1])
            trusted = np.array([self._floor])
        found = self._by_turns(trusted) if self._alpha == 1 else self._by_halves(trusted, _HALVINGS)
        return found or self._by_descent(lams[:1])

    def _by_turns(self, lams: Array) -> Stretch | None:
        """A lasso goes on by following or by pivoting until that fails, and then by the other."""
        for _ in range(2):
            if found := self._confirmed(lams):
                return found
            self._follower = None if self._follower else Follower(self._design)
        return None

    def _by_halves(self, lams: Array, halvings: int) -> Stretch | None:
        """By pivoting, and if that gets stuck, by way of a nearer lam."""
        if (found := self._confirmed(lams)) or not halvings:
            return found
        halfway = np.array([math.sqrt(self.lam) * math.sqrt(max(lams[0], _STEP * self.lam))])
        return self._by_halves(halfway, halvings - 1) and self._by_halves(lams, halvings - 1)

    def _by_descent(self, lams: Array) -> Stretch:
        design, rows, lam = self._design, self._design.problem.rows(), lams.item(0)
        ridge = lam * (1 - self._alpha) * design.ridges
        with one_thread(rows.X.size):
            self.lam, self.w = lam, descend(rows.X, rows.y, lam * self._alpha, ridge, self.w)
        self._working_set.choose(self.w)
        places = self.w[design.columns].nonzero()[0]
        found = Stretch(lams, places, self.w[None, design.columns[places]])
        self._working_set.observe(check(design, found, self._alpha))
        return found

    def _confirmed(self, lams: Array) -> Stretch | None:
        """The next candidates, as far as they pass the check."""
        while True:
            self._working_set.choose(self.w)
            stops, places, coefs = stretch = self._candidates(lams[: self._working_set.most_lams])
            if not len(stops):
                return None
            self._working_set.observe(verdict := check(self._design, stretch, self._alpha))
            if passed := verdict.passed:
                self.lam, self.w = stops.item(passed - 1), np.zeros(len(self.w))
                self.w[self._design.columns[places]] = coefs[passed - 1]
                return Stretch(stops[:passed], places, coefs[:passed])
            if not verdict.broken[0].any():  # so more columns would not help
                return None

    def _candidates(self, lams: Array) -> Stretch:
        if self._follower:
            return self._follower.stretch(self.lam, self.w, lams, self._working_set.most_knots)
        lams = _with_stepping_stones(self.lam, lams)
        course, design = Course(self.lam, lams, self._alpha, self._margin), self._design
        places, coefs = candidates(design.system(), np.sign(self.w[design.columns]), course)
        return Stretch(lams[: len(coefs)], places, coefs)


def _with_stepping_stones(start: float, lams: Array) -> Array:
    """The lams, with extra ones in the wide gaps."""
    route, last = [], start
    for lam in lams.tolist():
        while lam < last * _STEP:
            route.append(last := last * _STEP)
        route.append(last := lam)
    return np.array(route)
