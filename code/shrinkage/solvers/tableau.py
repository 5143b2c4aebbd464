"""The Gram matrix G, swept on the active columns (Goodnight, 1979).

For the active columns A and the inactive ones I, the swept matrix T is symmetric, with

    T[A, A] = -inv(G[A, A])
    T[A, I] = inv(G[A, A]) @ G[A, I]
    T[I, I] = G[I, I] - G[I, A] @ T[A, I]

To sweep column j in or out, take its row u and the *pivot* u[j]. Put -1 in place of the pivot if j
enters, and +1 if it leaves. Clear row and column j of T, and subtract outer(u, u) / pivot.

Only one row of T is needed at a time, so the u wait, and are subtracted later in one product.
Round-off builds up in T, so whatever is computed from it must be checked.
"""

import numpy as np

from ..inputs import Array
from .gram import Columns, Gram
from .systems import DEPENDENT

_WAITING, _WAITING_SHARE = 300, 0.5  # sweeps that may wait: so many, or this share of the columns


class Tableau:
    """T = base + sum(weight * outer(u, u)), where a sweep clears its column in all before it."""

    def __init__(self, gram: Gram, curvatures: Array) -> None:
        self.gram, self.curvatures = gram, curvatures
        self.active = np.zeros(len(curvatures), bool)
        self._start_from(gram.matrix)

    def sweep(self, j: int) -> tuple[Array, float] | None:
        """Move column j in or out, and give u and the pivot. None if it depends on active ones."""
        if len(self._moves) == len(self._u):
            self.gram.learn(np.arange(len(self.active)))
            self._start_from(self._whole(len(self.active)))
        count, uncleared = len(self._moves), self._uncleared
        u, earlier = self._u[count], self._u[:count]
        column = earlier[:, j]
        (weighted := column * self._weights[:count]).dot(earlier, out=u)
        if was_uncleared := uncleared.item(j):
            u += self._base[j] * uncleared
        pivot, enters = u.item(j), not self.active.item(j)
        if not (pivot > DEPENDENT * self.curvatures.item(j) if enters else pivot < 0):
            return None
        column.fill(0)
        uncleared[j], self.active[j], u[j] = 0, enters, -1 if enters else 1
        self._weights[count] = -1 / pivot
        self._moves.append((j, weighted, was_uncleared))
        return u, pivot

    def sweep_to(self, active: np.ndarray) -> bool:
        """Make just these columns active, by going back if they once were; False if dependent."""
        goal = active.tobytes()  # bytes compare far faster than small arrays
        while self._moves and self.active.tobytes() != goal:
            j, weighted, self._uncleared[j] = self._moves.pop()
            self._u[: len(weighted), j] = weighted / self._weights[: len(weighted)]
            self.active[j] = not self.active[j]
        leaving, entering = (self.active > active).nonzero()[0], (self.active < active).nonzero()[0]
        self.gram.learn(entering)
        return all(self.sweep(j) for j in leaving.tolist() + entering.tolist())

    def times(self, vectors: Array) -> Array:
        """vectors @ T, for rows that are 0 at the inactive columns."""
        u, weights = self._waiting()
        rows = (self._uncleared * self.active).nonzero()[0]
        from_base = vectors.take(rows, 1).dot(self._base.take(rows, 0)) * self._uncleared
        return from_base + (vectors.dot(u.T) * weights).dot(u)

    def renew(self, places: Columns, rows: Array, curvatures: Array) -> None:
        """Put other columns in these inactive or new places. Their `rows` of G are overwritten."""
        active, T = self.active.nonzero()[0], self._whole(len(curvatures))
        with_active, among_new = rows.take(active, 1), rows.take(places, 1)
        rows[:, active] = 0
        rows -= with_active.dot(T.take(active, 0))
        rows[:, places] = among_new - rows.take(active, 1).dot(with_active.T)
        T[places], T[:, places] = rows, rows.T
        self.gram, self.curvatures = Gram(T), curvatures
        self.active = np.concatenate([self.active, np.zeros(len(T) - len(self.active), bool)])
        self._start_from(T)

    def _waiting(self) -> tuple[Array, Array]:
        return self._u[: len(self._moves)], self._weights[: len(self._moves)]

    def _whole(self, size: int) -> Array:
        """T, in the corner of a matrix of this size."""
        (waiting, weights), own = self._waiting(), len(self.active)
        u = np.zeros((len(weights), size))
        u[:, :own] = waiting
        T, cleared = (u.T * weights).dot(u), (self._uncleared == 0).nonzero()[0]
        rows = T.take(cleared, 0)
        T[:own, :own] += self._base
        T[cleared], T[:, cleared] = rows, rows.T
        return T

    def _start_from(self, base: Array) -> None:
        room = max(_WAITING, int(_WAITING_SHARE * len(base)))
        self._base, self._uncleared = base, np.ones(len(base))
        self._u, self._weights = np.empty((room, len(base))), np.empty(room)
        self._moves: list[tuple[int, Array, float]] = []  # what it takes to undo each sweep
