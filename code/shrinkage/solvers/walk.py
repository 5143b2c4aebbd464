"""The lasso form of least angle regression (Efron, Hastie, Johnstone and Tibshirani, 2004).

If no sign changed, the path would run straight to least squares on the active columns, at
lam = 0. So head for that *end*, and stop at the first column that would break its condition.
The solves use QR, so they never square the condition number. The notation is that of `active_set`.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..inputs import Array, column_sizes
from ..optimality import ROUND_OFF, ConvergenceError
from .gram import Columns
from .problem import Rows
from .spectral import fewer_rows
from .updating import ActiveColumns

_TIE = 2e-13  # events closer than this, relatively, share a knot
_MOST_MOVES = 100  # for each column that can be active at once; real paths make fewer than 3


class Bend(NamedTuple):
    """A knot, with the columns active below it, their coefficients and signs, and the residual."""

    lam: float
    columns: Columns
    coefs: Array
    signs: Array
    residual: Array


class Walk:
    """The way from `start`, where the model is empty, down to `lam_min`."""

    def __init__(self, whole: Rows, lam_min: float) -> None:
        self.X, self.y = fewer_rows(whole.X, whole.y)
        self.sizes, self.noise = column_sizes(self.X), ROUND_OFF * whole.y_size
        is_felt = np.abs(whole.correlations) > self.noise * self.sizes
        self.first_pull, self.lam_min = whole.correlations * is_felt, lam_min
        self._active = ActiveColumns(self.X, self.y)
        self._moves = iter(range(_MOST_MOVES * (1 + min(self.X.shape))))
        lam = max(np.abs(self.first_pull).max(), lam_min)
        self.start = Bend(lam, self._active.columns, np.zeros(0), np.zeros(0), self.y)

    def bends(self, start: Bend, pull: Array, watched: Columns) -> Iterator[Bend]:
        """Each knot from `start` on, given the pulls there, as if X had only these columns."""
        active, lam, pull, sizes = self._active, start.lam, pull[watched], self.sizes[watched]
        X = self.X if len(watched) == len(self.sizes) else self.X.take(watched, 1)
        least_pull, residual = self.noise * sizes, start.residual
        place = np.zeros(len(self.sizes), np.intp)
        place[watched] = np.arange(len(watched))
        w, signs = np.zeros((2, len(watched)))
        w[place[start.columns]], signs[place[start.columns]] = start.coefs, start.signs
        active.become(start.columns)
        for _ in self._moves:
            columns, (end, end_residual) = active.columns, active.least_squares()
            on, end_pull = place[columns], (end_residual / len(X)).dot(X)
            here, sign = w[on], signs[on]
            end[np.abs(end) * sizes[on] <= self.noise / 2] = 0
            odds = _odds_of_entering(lam, pull, end_pull, least_pull)
            odds[on] = np.inf
            crossing = (sign * end < 0).nonzero()[0]
            odds[on[crossing]] = -here[crossing] / end[crossing]
            j = int(odds.argmin())  # in a tie the first, which cannot go round in circles
            if odds.item(j) > 0:
                yield Bend(lam, columns, here, sign, residual)
                lam, left, gone = _step(lam, odds.item(j), self.lam_min)
                there = left * here + gone * end
                there[sign * there <= _TIE * left * np.abs(here)] = 0
                w[on], pull = there, left * pull + gone * end_pull
                residual = left * residual + gone * end_residual
                if lam == self.lam_min:
                    yield Bend(lam, columns, there, sign, residual)
                    return
            w[j], signs[j] = 0, 0 if signs[j] else math.copysign(1, end_pull[j])
            (active.add if signs[j] else active.remove)(watched.item(j))
        raise unconfirmed(lam)


def _odds_of_entering(lam: float, pull: Array, end_pull: Array, least_pull: Array) -> Array:
    """For each column, the way until its pull reaches lam, over the way that is then left."""
    slack, overshoot = lam - np.sign(end_pull) * pull, np.abs(end_pull)
    slack[slack < _TIE * lam] = 0
    slack[overshoot <= least_pull] = np.inf
    return slack / overshoot


def _step(lam: float, odds: float, lam_min: float) -> tuple[float, float, float]:
    """The next knot, with the shares of the way to the end that are left there and gone."""
    left = 1 / (1 + odds)
    if left * lam > lam_min * (1 + _TIE):
        return min(left * lam, math.nextafter(lam, 0)), left, odds * left
    return lam_min, lam_min / lam, 1 - lam_min / lam


def unconfirmed(lam: float) -> ConvergenceError:
    return ConvergenceError(
        f"the lasso path could not be confirmed at lam = {lam:g}; pass a larger lam_min"
    )
