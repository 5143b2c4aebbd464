"""The solver under every lasso and elastic net: find the signs, solve exactly, and check.

Notation, here and in the modules that this one imports:

    l1, l2     lam * alpha and lam * (1 - alpha)
    ridges     each column's multiple of l2; all 1, unless there are penalty factors
    signs      +1, -1 or 0 for each coefficient. A column whose sign is not 0 is *active*
    curvature  x.T @ x / n for a column x; its root is the column's *size*
    pull       x.T @ (y - X @ w) / n, less l2 * ridge * w for the column's own coefficient

w is the minimum exactly when each active column has pull = l1 * sign, and every other column has
|pull| <= l1. Given the signs, the first condition is a linear system. So lam is lowered in steps,
and `pivoting` carries the signs along, on the few columns of a `working_set`. Each candidate is
then held against both conditions on all columns. Where none passes, `descent` finds one.
"""

import math
import sys
from typing import NamedTuple

import numpy as np

from ..inputs import Array
from ..optimality import SLACK, violations
from .descent import descend
from .design import Columns, Design, design_of
from .pivoting import Course, candidates
from .problem import Problem
from .settled import settle
from .working_set import Check, working_set_of

_STEP = 0.1  # lam never falls below this share of the one before
_HALVINGS = 5  # how often a step that pivoting cannot take is halved
_HIGHEST = 1e300  # keeps lam_max finite for the tiniest alpha
TRUSTED = 1e7  # how far lam must stand above round-off for a passed check to settle the signs


class Stretch(NamedTuple):
    """Solutions at successive lams: a row of `coefs` each, which is 0 outside `columns`."""

    columns: Columns
    coefs: Array


def sparse_path(problem: Problem, wanted: Array, alpha: float, ridges: Array) -> Array:
    """One row of coefficients for each of the falling, positive lams; alpha is above 0."""
    solver = _Solver(design_of(problem, ridges), alpha, wanted.item(-1))
    route = _with_stepping_stones(wanted.tolist(), solver.lam, solver.floor)
    lams, coefs = np.array(route), np.zeros((len(route), problem.shape[1]))
    done = int(np.count_nonzero(lams >= solver.lam))  # these leave the model empty
    while done < len(lams):
        columns, found = solver.advance(lams[done:])
        coefs[done : done + len(found), columns] = found
        done += len(found)
    return coefs if len(route) == len(wanted) else coefs[(-lams).searchsorted(-wanted)]


def _with_stepping_stones(wanted: list[float], top: float, floor: float) -> list[float]:
    """The lams, with extra ones in the wide gaps between top and floor."""
    lams, last = [], top
    for lam in wanted:
        while lam < last * _STEP > floor:
            lams.append(last := last * _STEP)
        lams.append(lam)
        if lam < last:
            last = lam
    return lams


class _Solver:
    """Holds the confirmed solution `w` at `lam`, and the one before; at first, zeros."""

    def __init__(self, design: Design, alpha: float, last_lam: float) -> None:
        self._design, self._alpha = design, alpha
        self._margin = float(design.allowed.max()) / SLACK  # the round-off in a pull
        self.floor = TRUSTED * self._margin
        self.lam = min(float(np.abs(design.correlations).max()) / alpha, _HIGHEST)
        self.w = self._before = np.zeros(len(design.sizes))
        self._working_set = working_set_of(design, alpha * last_lam)

    def advance(self, lams: Array) -> Stretch:
        """Confirmed solutions for the first few of these lams; at least one."""
        trusted = lams[lams >= self.floor]
        found = self._by_halves(trusted, _HALVINGS) if len(trusted) else None
        return found or self._by_descent(lams.item(0))

    def _by_halves(self, lams: Array, halvings: int) -> Stretch | None:
        """By pivoting, and if that gets stuck, by way of a nearer lam."""
        if (found := self._by_pivoting(lams)) or not halvings:
            return found
        halfway = np.array([math.sqrt(self.lam) * math.sqrt(lams[0])])
        return self._by_halves(halfway, halvings - 1) and self._by_halves(lams, halvings - 1)

    def _by_pivoting(self, lams: Array) -> Stretch | None:
        while True:
            reach, columns = self._working_set.choose(self.w, lams)
            coefs = self._candidates(reach, columns)
            if not len(coefs):
                return None
            check = self._check(Stretch(columns, coefs), lams[: len(coefs), None])
            self._working_set.observe(check)
            if check.passed:
                return self._accept(Stretch(columns, coefs[: check.passed]), lams[check.passed - 1])
            if not check.broken[0].any():  # so more columns would not help
                return None

    def _candidates(self, lams: Array, columns: Columns) -> Array:
        system, w = self._design.system(columns, has_ridge=self._alpha < 1), self.w[columns]
        room = self._design.problem.shape[0] if self._alpha == 1 else sys.maxsize
        course = Course(self.lam, lams, self._alpha, self._margin, room)
        if self._alpha == 1 and (reduced := settle(system, w, self._before[columns], len(lams))):
            course = course._replace(room=room - len(reduced.settled))
            found = candidates(reduced, np.sign(w[reduced.unsettled]), course)
            return reduced.completed(found, lams)
        return candidates(system, np.sign(w), course)

    def _by_descent(self, lam: float) -> Stretch:
        rows, every = self._design.problem.rows(), np.arange(len(self.w))
        ridge = lam * (1 - self._alpha) * self._design.ridges
        w = descend(rows.X, rows.y, lam * self._alpha, ridge, self.w)
        self._working_set.observe(self._check(Stretch(every, w[None]), np.array([[lam]])))
        return self._accept(Stretch(every, w[None]), lam)

    def _check(self, stretch: Stretch, lams: Array) -> Check:
        """Hold the stretch against every condition, at each of a column of lams."""
        (columns, coefs), l1, design = stretch, lams * self._alpha, self._design
        pulls = design.pulls(columns, coefs, l1)
        inside = pulls.inside
        if self._alpha < 1:
            inside = inside - (lams - l1) * design.ridges[columns] * coefs
        holds = violations(inside, np.sign(coefs), l1) <= design.allowed[columns]
        broken = np.abs(pulls.outside) > l1 + design.allowed[pulls.others]
        fine = holds.all(axis=1) & ~broken.any(axis=1)
        passed = len(lams) if fine.all() else int(fine.argmin())
        return Check(columns[coefs[-1] != 0], l1, pulls, broken, passed)

    def _accept(self, stretch: Stretch, last_lam: float) -> Stretch:
        self.lam, self._before, self.w = last_lam, self.w, np.zeros(len(self.w))
        self.w[stretch.columns] = stretch.coefs[-1]
        return stretch
