"""The whole lasso path, exactly: straight lines that bend where a column enters or leaves."""

import math
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from ..inputs import Array, as_number
from ..optimality import ROUND_OFF, SLACK, violations
from ..optional import one_thread
from .descent import minimum_with_signs
from .gram import Columns, Gram
from .homotopy import KNOTS_PER_COLUMN, Homotopy
from .problem import Problem, products_if_tall
from .tableau import Tableau
from .walk import Bend, Walk, unconfirmed

# The lams, the columns that are ever active, and a row of their coefficients for each lam.
_Table = tuple[Array, Columns, Array]

_CLEAR = 1e3  # a difference of so many times the round-off is no tie
_STRETCH = 24  # knots between two checks, while some columns go unwatched
_SPARE = 8  # inactive columns watched, as a multiple of sqrt(p)
_CHECKED = 2**20  # pulls computed at a time


@dataclass(frozen=True)
class Event:
    """At `lam`, the column numbered `column` (from 0) enters the model, or leaves it."""

    lam: float
    column: int
    enters: bool


@dataclass(frozen=True, eq=False)
class Knots:
    """The lasso path: `coefs[k]` is the solution at `lams[k]`, and it is linear in between.

    `lams` falls from `lam_max` to `lam_min`. `events` lists who enters and who leaves, in order.
    """

    lams: Array
    coefs: Array
    events: tuple[Event, ...]


def lasso_knots(X: ArrayLike, y: ArrayLike, lam_min: float = 0.0) -> Knots:
    """Every bend of the lasso path from `lam_max` down to `lam_min`, with no grid.

    The last row is the solution at `lam_min`. At 0 that is the path's limit: the least-squares
    solution with the smallest `||w||_1`.

    >>> knots = lasso_knots([[1, 1], [1, -1]], [3, 1])
    >>> [(round(event.lam, 6), event.column, event.enters) for event in knots.events]
    [(2.0, 0, True), (1.0, 1, True)]
    """
    whole, lam_min = products_if_tall(X, y), as_number(lam_min, "lam_min")
    with one_thread(math.prod(whole.shape)):
        lams, used, used_coefs = _traced(whole, lam_min) or _walked(Walk(whole.rows(), lam_min))
    coefs = np.zeros((len(lams), whole.shape[1]))
    coefs[:, used] = used_coefs
    # A column is in the model along a segment if it is not 0 at one of the two ends.
    nonzero = used_coefs != 0
    inside = nonzero[:-1] | nonzero[1:]
    events = tuple(
        Event(lams.item(k), used.item(j), inside.item(k, j))
        for k, j in np.argwhere(np.diff(inside, axis=0, prepend=False)).tolist()
    )
    return Knots(lams, coefs, events)


def _traced(whole: Problem, lam_min: float) -> _Table | None:
    """The fast way, for a tall X. None unless every knot passes the check and is clear of ties."""
    if not whole.has_gram:
        return None
    gram, p = whole.gram(), whole.shape[1]
    curvatures, noise = gram.diagonal(), ROUND_OFF * whole.y_size * whole.sizes()
    homotopy = Homotopy(Tableau(Gram(gram), curvatures), np.zeros(p), whole.correlations)
    last, knots, values, active = max(lam_min, float(noise.max())), [], [], []
    for knot in islice(homotopy.knots(last), KNOTS_PER_COLUMN * p):
        knots.append(knot if knot > last else lam_min)
        values.append(homotopy.values(knots[-1]))
        active.append(homotopy.signs != 0)
    lams, before, after = np.array(knots), np.array(active), np.array([*active[1:], active[-1]])
    w, doubt = np.where(before & after, values, 0.0), _CLEAR * noise
    pulls = whole.correlations - w @ gram
    moving = (w == 0) & (np.abs(pulls) >= lams[:, None] - doubt)
    # One column moves at each knot, the knots lie apart, and no coefficient is mere round-off.
    is_clear = (
        (moving == (before != after))[:-1].all()
        and (lams[:-1] - lams[1:] > doubt.max()).all()
        and ((w == 0) | (np.abs(w) * curvatures > doubt)).all()
    )
    is_optimal = (violations(pulls, np.sign(w), lams[:, None]) <= SLACK * noise).all()
    return (lams, np.arange(p), w) if lams[-1] == lam_min and is_optimal and is_clear else None


def _walked(walk: Walk) -> _Table:
    """Walk a stretch watching only the likely columns, check it on all, and keep what holds."""
    bends, pull, missed = [walk.start], walk.first_pull, walk.start.columns
    while bends[-1].lam > walk.lam_min:
        watched = _likely(walk, bends[-1], pull, missed)
        length = _STRETCH if len(watched) < len(pull) else 1 + _CHECKED // len(pull)
        stretch = list(islice(walk.bends(bends[-1], pull, watched), 1 + length))
        failing = _failing(walk, stretch)
        outside = failing.copy()  # a failure there is a wrong turn; inside it is only drift
        outside[:, watched] = outside[0] = False
        good = int(outside.any(axis=1).argmax()) or len(stretch)
        for k in np.flatnonzero(failing[:good].any(axis=1)):
            stretch[k] = _mended(walk, stretch[k])
        overlooked = np.flatnonzero(outside.any(axis=0))
        bends[-1:] = stretch[:good]
        if good > 1:
            pull, missed = bends[-1].residual @ walk.X / len(walk.X), overlooked
        else:  # the same start again, with more columns
            missed = np.union1d(missed, overlooked)
    return _table(bends)


def _likely(walk: Walk, bend: Bend, pull: Array, missed: Columns) -> Columns:
    """The active and the missed columns, and those that the residual is nearest to letting in."""
    p = len(pull)
    count = len(bend.columns) + len(missed) + _SPARE * int(p**0.5)
    if 2 * count > p:
        return np.arange(p)
    with np.errstate(divide="ignore"):
        distance = (bend.lam - np.abs(pull)) / walk.sizes
    distance[bend.columns] = distance[missed] = -np.inf
    return np.sort(distance.argpartition(count)[:count])


def _failing(walk: Walk, bends: list[Bend]) -> np.ndarray:
    """For each bend and each column, whether the optimality condition fails."""
    (lams, used, w), X, sizes = _table(bends), walk.X, walk.sizes
    pulls, l1 = (walk.y - w @ X.take(used, 1).T) / len(X) @ X, lams[:, None]
    # Rounding the coefficients alone moves the fit in proportion to their terms.
    allowed = SLACK * (walk.noise + ROUND_OFF * (np.abs(w) @ sizes[used]))[:, None]
    failing = (pulls > l1) | (pulls < -l1)
    near = np.flatnonzero(failing.any(axis=0))  # only these need what is allowed
    failing[:, near] = np.abs(pulls.take(near, 1)) > l1 + allowed * sizes[near]
    failing[:, used] = ~(violations(pulls.take(used, 1), np.sign(w), l1) <= allowed * sizes[used])
    return failing


def _mended(walk: Walk, bend: Bend) -> Bend:
    """Solved afresh: a knot inherits the round-off of the last, whose w may be far larger."""
    w = np.zeros(len(walk.sizes))
    w[bend.columns] = bend.coefs
    w = minimum_with_signs(walk.X, walk.y, bend.lam, np.zeros_like(w), np.sign(w), w)[0]
    bend = bend._replace(coefs=w[bend.columns])
    if _failing(walk, [bend]).any():
        raise unconfirmed(bend.lam)
    return bend


def _table(bends: list[Bend]) -> _Table:
    lams, columns, coefs, *_ = zip(*bends, strict=True)
    counts = np.bincount(np.concatenate(columns))
    used, place = counts.nonzero()[0], np.cumsum(counts > 0) - 1
    table = np.zeros((len(bends), len(used)))
    for row, active, values in zip(table, columns, coefs, strict=True):
        row[place[active]] = values
    return np.array(lams), used, table
