"""The same knots as `homotopy` finds, with fewer calls of NumPy: for few columns, from lam_max.

A table has a column for each of the 2p distances lam - pull and lam + pull, which are linear:

    distances = x @ table[:p] + table[p] + lam * table[p + 1],   where x = w = 0 at first

When a distance reaches 0, it is exchanged with its w[j], as in the simplex method. The distance
joins x, and so stays 0. In its place stands w[j] times its *unit*, sign * curvature, which must not
fall below 0 either. If it reaches 0, the same step exchanges the two again.
"""

import numpy as np

from ..inputs import Array
from ..optional import outer_adder
from .homotopy import FLAT
from .systems import DEPENDENT


def exchange_path(gram: Array, correlations: Array, lams: Array, most_knots: int) -> Array:
    """A candidate for w at each falling lam; fewer if a dependent column or the limit stops it."""
    p, knots, last = len(gram), list[float](), lams.item(-1)
    rows = np.empty((p + 3, 2 * p))  # the table, and 1 / unit wherever a w stands in it
    rows[:p, :p], rows[p, :p], rows[p + 1], rows[p + 2] = gram, -correlations, 1, 0
    rows[: p + 1, p:] = -rows[: p + 1, :p]
    table, state, ends, slopes, to_w = rows[:-1], rows[p:], rows[p], rows[p + 1], rows[p + 2]
    units, least_slopes = rows.diagonal()[:p].tolist(), FLAT * slopes
    units += [-unit for unit in units]
    add_outer, states = outer_adder(table), np.empty((most_knots, 3, 2 * p))
    for k in range(most_knots):
        states[k], minus_knots = state, ends / np.maximum(slopes, least_slopes)
        i = int(minus_knots.argmin())
        knots.append(minus_knot := minus_knots.item(i))
        j, unit = i % p, units[i]
        row, column = table[j].copy(), table[:, i].copy()
        pivot = row.item(i)
        if not (minus_knot < -last and pivot / unit > DEPENDENT):
            break
        row[i], column[j] = pivot + unit, pivot - unit  # so one product also rewrites these two
        add_outer(-1 / pivot, column, row)
        to_w[i] = 0 if to_w.item(i) else 1 / unit
    return _read_off(states[: len(knots)], np.array(knots), lams)


def _read_off(states: Array, minus_knots: Array, lams: Array) -> Array:
    """w at each lam above the last knot, from the state of the piece that ends at each knot."""
    lines, p = states[:, :2] * states[:, 2:], states.shape[2] // 2
    lines = lines[..., :p] + lines[..., p:]
    pieces = minus_knots.searchsorted(-lams)
    pieces = pieces[: pieces.searchsorted(len(states))]
    coefs: Array = lines[:, 1].take(pieces, 0) * lams[: len(pieces), None]
    coefs += lines[:, 0].take(pieces, 0)
    return coefs
