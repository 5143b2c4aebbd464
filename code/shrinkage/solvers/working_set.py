"""The few columns, and the few lams, of the next stretch of the path.

These are guesses. A wrong one costs time, never accuracy.
"""

import math
from typing import NamedTuple

import numpy as np

from ..inputs import Array
from .design import NO_COLUMNS, Columns, Design, Pulls, TallDesign, WideDesign

_SPARE = 32  # inactive columns in a wide X's working set, at least
_NEWCOMERS, _GROWTH = 24, 0.7  # a tall X's grows by so many, or by this share of the active ones
_HOPELESS = 0.9  # a pull below this share of an l1 is unlikely to reach it
_SHORT, _WIDE, _LONG = 12, 16, 256  # lams in a stretch: after a failure, for a wide X, and at most


class Check(NamedTuple):
    """What came of holding a stretch's candidates against the conditions."""

    active: Columns  # at the last lam
    l1: Array
    pulls: Pulls
    broken: np.ndarray  # for each lam and each of `pulls.others`: it pulls harder than l1
    passed: int  # lams before the first failure


def working_set_of(design: Design, last_l1: float) -> "WorkingSet":
    """The kind that suits what a column costs this design."""
    if isinstance(design, WideDesign):
        return MovingSet(design, last_l1)
    return GrowingSet(design, last_l1) if isinstance(design, TallDesign) else WorkingSet()


class WorkingSet:
    """All columns and all lams: for so few that choosing would cost more than it saves."""

    def choose(self, w: Array, lams: Array) -> tuple[Array, Columns]:
        """The lams and columns to go on from w with."""
        return lams, np.arange(len(w))

    def observe(self, check: Check) -> None:
        """Learn from a stretch. If columns outside it failed its first lam, take some in."""


class GrowingSet(WorkingSet):
    """For a tall X, where a column is dear once and then free: adds those that fail soonest."""

    def __init__(self, design: Design, last_l1: float) -> None:
        self._chosen, self._length = np.zeros(len(design.sizes), bool), _LONG
        excess = np.abs(design.correlations) - last_l1
        self._add(np.arange(len(excess)), excess, last_l1, _NEWCOMERS)

    def choose(self, w: Array, lams: Array) -> tuple[Array, Columns]:
        self._chosen |= w != 0
        if 2 * np.count_nonzero(self._chosen) > len(w):
            self._chosen[:] = True
        return lams[: self._length], np.flatnonzero(self._chosen)

    def observe(self, check: Check) -> None:
        self._length = _next_length(self._length, _LONG, check)
        failed = np.logical_or.accumulate(check.broken).sum(axis=1)  # columns, by each lam
        if failed[-1]:
            # Further on, the neighbours of a missing column pull in its place, and mislead.
            count = max(_NEWCOMERS, int(_GROWTH * len(check.active)))
            l1 = check.l1[: 1 + np.count_nonzero(2 * failed < count)]
            excess = np.max(np.abs(check.pulls.outside[: len(l1)]) - l1, axis=0)
            self._add(check.pulls.others, excess, l1.item(-1), count)

    def _add(self, columns: Columns, excess: Array, l1: float, count: int) -> None:
        top = np.argsort(-excess)[:count]
        self._chosen[columns[top[l1 + excess[top] > _HOPELESS * l1]]] = True


class MovingSet(WorkingSet):
    """For a wide X, where most columns never matter: keeps those that pull hardest now."""

    def __init__(self, design: Design, last_l1: float) -> None:
        self._pull, self._last_l1, self._length = design.correlations, last_l1, _WIDE
        self._active = self._tried = self._required = NO_COLUMNS

    def choose(self, w: Array, lams: Array) -> tuple[Array, Columns]:
        p, active = len(w), len(self._active)
        count = min(active + max(_SPARE, active, 2 * math.isqrt(p)), p)
        score = np.abs(self._pull)
        score[self._active] = np.inf
        top = score.argpartition(-count)[-count:]
        chosen = w != 0
        chosen[self._active] = chosen[self._required] = True
        chosen[top[score[top] > _HOPELESS * self._last_l1]] = True
        takes_all = 2 * min(count, int(np.count_nonzero(chosen))) > p
        self._tried = np.arange(p) if takes_all else np.flatnonzero(chosen)
        return lams[: self._length], self._tried

    def observe(self, check: Check) -> None:
        self._length = _next_length(self._length, _WIDE, check)
        self._active, self._pull, self._required = check.active, check.pulls.last, NO_COLUMNS
        if len(missed := np.flatnonzero(check.broken[0])):
            worst = np.argsort(-np.abs(check.pulls.outside[0, missed]))[: len(self._tried) + 1]
            self._required = np.append(self._tried, check.pulls.others[missed[worst]])


def _next_length(length: int, longest: int, check: Check) -> int:
    """Whatever was solved beyond a failure is wasted, so then look less far."""
    return min(2 * length, longest) if check.passed == len(check.l1) else _SHORT
