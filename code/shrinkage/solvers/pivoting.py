"""Finds signs by guessing: solve for a guess, then change every sign that it contradicts.

This is block principal pivoting, which Kim and Park (2010) apply to the lasso. Near a known
solution it settles in a step or two. It is run here without their slow rule that makes it finish,
so its results are only candidates, which the caller must check.

A guess is judged by z = pull + curvature * w, the value that coordinate descent would
soft-threshold: the right sign is z's if |z| > l1, and otherwise 0. z is kept in units of that
threshold, so that its whole part has the right sign.
"""

from typing import NamedTuple

import numpy as np

from ..inputs import Array
from .gram import Columns
from .systems import ColumnSystem, System

_PATIENCE, _ROUNDS = 16, 6  # guesses before giving up: at one lam, and at all of them together
_STACKED, _MANY = 20, 12  # with at most so many columns, so many lams are faster solved together
_GROWTH, _NEWCOMERS = 4 / 3, 6  # a guess has at most this multiple of the last, plus so many
_NEAR = 0.8  # from a lam this close, the first guess does not overshoot
_FURTHEST = 2  # times the last step, that z is taken to go straight on


class Course(NamedTuple):
    """The way from the lam `start` down through `lams`.

    A column counts as active only if it beats l1 by `margin`, so round-off activates none.
    """

    start: float
    lams: Array
    alpha: float
    margin: float

    @property
    def is_near(self) -> bool:
        return self.lams[-1] >= self.start * _NEAR ** len(self.lams)


def candidates(system: System, signs: Array, course: Course) -> tuple[Columns, Array]:
    """The columns used, and their coefficients at each lam, given the signs at the start.

    Returns fewer rows if it gets stuck.
    """
    alpha, margin = course.alpha, course.margin
    Z = np.zeros((0, len(signs)))
    is_start = len(signs) <= _STACKED and len(course.lams) >= _MANY and not signs.any()
    least_l2 = course.lams.item(-1) * (1 - alpha)
    if is_start and isinstance(system, ColumnSystem) and system.is_regular(least_l2):
        Z = _all_together(system, course)
    if not len(Z):
        Z = _one_by_one(system, signs, course)

    # With the right signs, w is its own coordinate-descent update.
    is_active, lams = np.abs(Z) >= 1, course.lams[: len(Z), None]
    used, l1 = np.flatnonzero(is_active.any(axis=0)), lams * alpha
    Z = Z.take(used, 1)
    shrunk = np.where(is_active.take(used, 1), Z * (l1 + margin) - np.copysign(l1, Z), 0.0)
    return used, shrunk / (system.curvatures[used] + (lams - l1) * system.ridges[used])


def _all_together(system: ColumnSystem, course: Course) -> Array:
    """z at each lam that is reached. Each round makes one guess at every lam that is still open."""
    lams = course.lams[:, None]
    l1, l2 = lams * course.alpha, lams * (1 - course.alpha)
    Z = system.correlations / (thresholds := l1 + course.margin)
    signs, unsettled = np.sign(np.trunc(Z)), np.arange(len(Z))
    for _ in range(_ROUNDS):
        z = system.solve_at_each(signs, l1[unsettled], l2[unsettled]) / thresholds[unsettled]
        Z[unsettled], implied = z, np.sign(np.trunc(z))
        is_wrong = (implied != signs).any(axis=1)
        if not len(unsettled := unsettled[is_wrong]):
            return Z
        signs = np.where(implied * signs < 0, 0.0, implied)[is_wrong]  # leave before changing sign
    return Z[: unsettled[0]]


def _one_by_one(system: System, signs: Array, course: Course) -> Array:
    """z at each lam that is reached. The first guess is that z goes on as it came."""
    lams, alpha, is_near = course.lams, course.alpha, course.is_near
    steps = np.log(lams[1:] / lams[:-1])
    onward = np.minimum(steps[1:] / steps[:-1], _FURTHEST)
    from_last_two = np.column_stack([-onward, 1 + onward])
    Z = np.empty((len(lams), len(signs)))
    for k, lam in enumerate(lams.tolist()):
        l1, l2 = lam * alpha, lam * (1 - alpha)
        if k >= 2 and is_near:
            signs = np.sign(np.trunc(from_last_two[k - 2].dot(Z[k - 2 : k])))
        for guesses in range(1, _PATIENCE):
            if (z := system.solve_at(signs, l1, l2)) is None:
                return Z[:k]
            implied = np.sign(np.trunc(np.divide(z, l1 + course.margin, out=Z[k])))
            if implied.tobytes() == signs.tobytes():  # bytes compare far faster than small arrays
                break
            signs = _restrained(signs, implied, Z[k]) if guesses > 1 or not is_near else implied
        else:
            return Z[:k]
    return Z


def _restrained(signs: Array, implied: Array, z: Array) -> Array:
    """The implied signs, with restraints against overshooting."""
    agreement = implied * signs
    guess = np.where(agreement < 0, 0.0, implied)  # leave before changing sign
    most = int(_GROWTH * np.count_nonzero(signs)) + _NEWCOMERS
    if np.count_nonzero(guess) > most:  # of many newcomers, only the strongest enter
        strength = np.where(agreement > 0, np.inf, z * guess)
        guess[strength.argpartition(-most)[:-most]] = 0
    return guess
