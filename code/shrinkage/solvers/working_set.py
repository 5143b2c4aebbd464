"""The columns of the next stretch of the path, and how far it may go.

These are guesses. A wrong one costs time, never accuracy.
"""

import math

import numpy as np

from ..inputs import Array
from .checking import Check
from .design import NO_COLUMNS, Design, WideDesign
from .homotopy import KNOTS_PER_COLUMN

_SPARE, _SPARE_PER_ROOT = 32, 1.5  # inactive columns, at least: so many, or this times sqrt(p)
_USED_UP = 0.6  # knots in a stretch, as a share of its spare columns
_HOPELESS = 0.9  # a pull below this share of an l1 is unlikely to reach it
_SHORT, _WIDE, _LONG = 12, 16, 256  # lams in a stretch: after a failure, for a wide X, and at most


def working_set_of(design: Design, last_l1: float) -> "WorkingSet":
    """The kind that suits this design."""
    if isinstance(design, WideDesign):
        return MovingSet(design, last_l1)
    return WorkingSet(_LONG, KNOTS_PER_COLUMN * len(design.columns))


class WorkingSet:
    """All columns, for stretches of at most so many lams and knots."""

    def __init__(self, most_lams: int, most_knots: int) -> None:
        self._longest, self.most_lams, self.most_knots = most_lams, most_lams, most_knots

    def choose(self, w: Array) -> None:
        """Focus the design on the columns to go on from w with."""

    def observe(self, check: Check) -> None:
        """Learn from a stretch. Whatever was solved beyond a failure is wasted: look less far."""
        has_passed = check.passed == len(check.stretch.lams)
        self.most_lams = min(2 * self.most_lams, self._longest) if has_passed else _SHORT


class MovingSet(WorkingSet):
    """For a wide X, where most columns never matter: the active, and those that pull hardest."""

    def __init__(self, design: WideDesign, last_l1: float) -> None:
        super().__init__(_WIDE, 0)
        self._design, self._pull, self._last_l1 = design, design.correlations, last_l1
        self._active = self._required = NO_COLUMNS

    def choose(self, w: Array) -> None:
        p, active = len(w), len(self._active)
        spare = max(_SPARE, active, int(_SPARE_PER_ROOT * math.sqrt(p)))
        count, self.most_knots = min(active + spare, p), int(_USED_UP * spare)
        score = np.abs(self._pull)
        score[self._active] = np.inf
        top = score.argpartition(-count)[-count:]
        chosen = w != 0
        chosen[self._active] = chosen[self._required] = True
        chosen[top[score[top] > _HOPELESS * self._last_l1]] = True
        self._design.focus(chosen)

    def observe(self, check: Check) -> None:
        """If columns outside the stretch failed its first lam, also take some of them in."""
        super().observe(check)
        tried, (_, places, coefs) = self._design.columns, check.stretch
        self._active, self._pull = tried[places[coefs[-1] != 0]], check.pulls.last
        self._required = NO_COLUMNS
        if len(missed := np.flatnonzero(check.broken[0])):
            worst = np.argsort(-np.abs(check.pulls.outside[0, missed]))[: len(tried) + 1]
            self._required = np.append(tried, check.pulls.others[missed[worst]])
