"""Holds candidates against the optimality conditions of every column."""

from typing import NamedTuple

import numpy as np

from ..optimality import SLACK, violations
from .design import Design, Pulls, Stretch


class Check(NamedTuple):
    """What came of it."""

    stretch: Stretch
    pulls: Pulls
    broken: np.ndarray  # for each lam and each of `pulls.others`: it pulls harder than l1
    passed: int  # lams before the first failure


def check(design: Design, stretch: Stretch, alpha: float) -> Check:
    """First the stretch's own columns, then the rest of the focus, then those outside it."""
    (lams, places, coefs), allowed = stretch, SLACK * design.noise
    l1, columns = lams[:, None] * alpha, design.columns[places]
    pulls, has_rest = design.pulls(stretch, l1), len(places) < len(design.columns)

    own = pulls.inside.take(places, 1) if has_rest else pulls.inside
    if alpha < 1:
        own = own - (lams[:, None] - l1) * design.ridges[columns] * coefs
    passed = _leading(violations(own, np.sign(coefs), l1) <= allowed[columns])
    if has_rest:
        allowed[columns] = np.inf
        passed = min(passed, _leading(np.abs(pulls.inside) - allowed[design.columns] <= l1))
    if not len(pulls.others):
        return Check(stretch, pulls, np.zeros((len(lams), 0), bool), passed)
    broken = np.abs(pulls.outside) > l1 + allowed[pulls.others]
    return Check(stretch, pulls, broken, min(passed, _leading(~broken)))


def _leading(holds: np.ndarray) -> int:
    """How many of the first rows hold throughout."""
    return len(holds) if np.count_nonzero(holds) == holds.size else int(holds.all(axis=1).argmin())
