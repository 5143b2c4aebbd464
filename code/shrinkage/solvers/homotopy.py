"""Follows a lasso from knot to knot (as LARS does: Efron and others, 2004), on a `tableau`.

Each column has one *value* that matters: its coefficient if it is active, and its pull if not.
Between knots every value is a straight line in lam, and so is its distance from each of two walls:

                 to the ceiling    to the floor
    inactive     lam - pull        pull + lam
    active       -w                w               (only the positive one is watched)

The next knot is where a distance first reaches 0. That column is swept in or out, which bends all
the lines in proportion to its row u. The results are only candidates, which the caller must check.
"""

import math
from bisect import bisect_right
from collections.abc import Iterator

import numpy as np

from ..inputs import Array
from ..optional import outer_adder
from .gram import Columns
from .tableau import Tableau

FLAT = 1e-6  # a distance that falls more slowly than this, as a twin column's does, is round-off
KNOTS_PER_COLUMN = 4  # more than these in one go are probably a cycle among ties

_CEILING = 0
_FROM_VALUE = np.array([[-1.0, 0], [1, 0], [0, -1], [0, 1]])
_ON_LEAVING = np.array([[0.0, 0, 2, 0], [0, 0, 0, 2]])  # a column's lines, by the wall that w met


class Homotopy:
    """Starts from a solution's w and pulls, with the tableau swept on its active columns.

    The four rows of `lines` are the two distances at lam = 0, and then their slopes.
    """

    def __init__(self, tableau: Tableau, w: Array, pulls: Array) -> None:
        self._tableau, self.signs, active = tableau, np.sign(w), tableau.active
        # Lowering the active pulls from what they really are also mends any round-off in w.
        line = tableau.times(np.array((-pulls * active, self.signs)))
        line[0] += np.where(active, w, pulls)
        self.lines = _FROM_VALUE.dot(line)
        self.lines[2:] += ~active
        self._least_slopes = np.where(
            (w > 0, w < 0), np.inf, FLAT / np.where(active, tableau.curvatures, 1)
        )

    def values(self, lam: float) -> Array:
        """Each column's value at a lam of the present piece."""
        return np.asarray(self.lines[1] + lam * self.lines[3])

    def knots(self, last: float) -> Iterator[float]:
        """Each knot, and then `last`. Until the next is asked for, `lines` hold down to it."""
        lines, signs, tableau, p = self.lines, self.signs, self._tableau, len(self.signs)
        (ends, slopes), least_slopes = lines.reshape(2, -1), self._least_slopes.reshape(-1)
        gram, bend, add_outer = tableau.gram, np.empty(4), outer_adder(lines)
        while True:
            minus_knots = ends / np.maximum(slopes, least_slopes)
            i = int(minus_knots.argmin())
            if not (knot := -minus_knots.item(i)) > last:
                break
            yield knot
            wall, j = divmod(i, p)
            if not gram.known.item(j):
                gram.learn(np.array([j]), -np.minimum(minus_knots[:p], minus_knots[p:]), last)
            if not (swept := tableau.sweep(j)):
                least_slopes[i] = math.inf  # it can add nothing to the fit
                continue
            (u, pivot), side = swept, 1 if wall == _CEILING else -1
            end, slope = ends.item(i), slopes.item(i)
            if pivot > 0:
                signs[j], lines[:, j], least_slopes[i] = side, 0, math.inf
                least_slopes[i + side * p] = FLAT / tableau.curvatures.item(j)
            else:
                signs[j], lines[:, j] = 0, _ON_LEAVING[wall]
                least_slopes[j] = least_slopes[j + p] = FLAT
            bend[0], bend[1], bend[2], bend[3] = -end, end, -slope, slope
            add_outer(side / pivot, bend, u)
        yield last

    def follow(self, start: float, lams: Array, most_knots: int) -> tuple[Array, Columns, Array]:
        """The falling lams that so many knots reach, the columns used, and their w at each lam.

        If the lams are not all reached, a stop in the middle of the last piece is added.
        """
        rising, done, above = (-lams).tolist(), 0, start
        to_value = np.zeros((len(lams), 4))
        to_value[:, 1], to_value[:, 3] = 1, lams
        values, signs = np.empty((2, len(lams), len(self.signs)))
        for count, knot in enumerate(self.knots(-rising[-1]), 1):
            if -knot >= rising[done]:
                first, done = done, bisect_right(rising, -knot, done)
                to_value[first:done].dot(self.lines, out=values[first:done])
                signs[first:done] = self.signs
            if count == most_knots:
                break
            above = knot
        stop = (above + knot) / 2
        if done < len(lams) and stop < (lams[done - 1] if done else start):
            values[done], signs[done] = self.values(stop), self.signs
            lams, done = np.append(lams[:done], stop), done + 1
        used = np.flatnonzero(signs[:done].any(axis=0))
        return lams[:done], used, values[:done].take(used, 1) * np.abs(signs[:done].take(used, 1))
