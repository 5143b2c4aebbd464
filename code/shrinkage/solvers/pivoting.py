"""The fast way to find the signs: solve for a guess, then change every sign that it contradicts.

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
from .systems import ColumnSystem, System

_PATIENCE = 16  # guesses at one lam before giving up
_AHEAD = 600  # values of z that cost about as much to compute as one
_GROWTH, _NEWCOMERS = 4 / 3, 6  # a guess has at most this multiple of the last, plus so many
_CROWDED, _FILLED = 0.9, 0.25  # of the room: from where to take care, and what a guess may fill
_NEAR = 0.8  # from a lam this close, the first guess does not overshoot
_FURTHEST = 2  # times the last step, that z is taken to go straight on
_TINY = 1e-300  # spares an all-zero column 0 / 0


class Course(NamedTuple):
    """The way from the lam `start` down through `lams`.

    A column counts as active only if it beats l1 by `margin`, so round-off activates none.
    """

    start: float
    lams: Array
    alpha: float
    margin: float
    room: int  # for active columns: a lasso has no more than X has rows

    @property
    def is_near(self) -> bool:
        return self.lams[-1] >= self.start * _NEAR ** len(self.lams)


def candidates(system: System, signs: Array, course: Course) -> Array:
    """A row of coefficients for each lam of the course, given the signs at its start.

    Returns fewer rows if it gets stuck.
    """
    alpha, margin = course.alpha, course.margin
    if alpha == 1 and isinstance(system, ColumnSystem):
        Z = _follow_lines(system, system.solve_line(signs), course)
    else:
        Z = _follow_curve(system, signs, course)

    # With the right signs, w is its own coordinate-descent update.
    lams = course.lams[: len(Z), None]
    l1 = lams * alpha
    shrunk = np.where(np.abs(Z) >= 1, Z * (l1 + margin) - np.copysign(l1, Z), 0.0)
    ridge = lams * (1 - alpha) * system.ridges if alpha < 1 else 0
    return shrunk / (system.curvatures + _TINY + ridge)


def _follow_lines(system: ColumnSystem, signs: Array | None, course: Course) -> Array:
    """A lasso's z at each lam that is reached. `system` has been solved for `signs`.

    One solve serves every lam until a sign changes, so several are tried at once.
    """
    width, unit, is_near = len(system.line[0]), 1 / (course.lams + course.margin), course.is_near
    on_line = np.array((unit, unit, course.lams * unit)).T.copy()  # z = on_line @ system.line
    Z, reach, done, guesses = np.empty((len(unit), width)), 2 + _AHEAD // width, 0, 0
    is_tight = width > (crowd := _CROWDED * course.room)
    while signs is not None:
        ahead = slice(done, done + reach)
        implied = np.sign(np.trunc(on_line[ahead].dot(system.line, out=Z[ahead])))
        if held := _leading_copies(signs, implied):
            done, guesses = done + held, 0
            if done == len(Z):
                break
        if held < len(implied):
            if (guesses := guesses + 1) == _PATIENCE:
                break
            guess = implied[held]
            if guesses > 1 or not is_near or (is_tight and guess.dot(guess) > crowd):
                guess = _restrained(signs, guess, Z[done], course.room)
            signs = system.solve_line(guess)
    return Z[:done]


def _follow_curve(system: System, signs: Array, course: Course) -> Array:
    """An elastic net's z at each lam that is reached.

    Every lam needs its own solve. The first guess is that z goes on as it came from the last two.
    """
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
            if implied.tobytes() == signs.tobytes():
                break
            is_wary = guesses > 1 or not is_near
            signs = _restrained(signs, implied, Z[k], course.room) if is_wary else implied
        else:
            return Z[:k]
    return Z


def _leading_copies(row: Array, rows: Array) -> int:
    """How many of the first rows equal `row`. Bytes compare far faster than small arrays."""
    one, many, count = row.tobytes(), rows.tobytes(), 0
    while many.startswith(one, count * len(one)):
        count += 1
    return count


def _restrained(signs: Array, implied: Array, z: Array, room: int) -> Array:
    """The implied signs, with restraints against overshooting.

    As the active columns near the number of rows, their system nears singular and answers each
    newcomer more wildly. So the less room is left, the fewer may enter.
    """
    agreement = implied * signs
    guess = np.where(agreement < 0, 0.0, implied)  # leave before changing sign
    staying = np.count_nonzero(stays := agreement > 0)
    by_growth = int(_GROWTH * np.count_nonzero(signs)) + _NEWCOMERS
    most = min(by_growth, int(staying + 1 + _FILLED * (room - staying)), room)
    if np.count_nonzero(guess) > most:  # of many newcomers, only the strongest enter
        strength = np.where(stays, np.inf, z * guess)
        guess[strength.argpartition(-most)[:-most]] = 0
    return guess
