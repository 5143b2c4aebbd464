"""A lasso's candidates, stretch after stretch, by the faster way of following its knots."""

import numpy as np

from ..inputs import Array
from .design import NO_COLUMNS, Design, Stretch, WideDesign
from .exchange import exchange_path
from .gram import FEW
from .homotopy import Homotopy
from .tableau import Tableau

_TINY = 1e-300  # spares an all-zero column 0 / 0


class Follower:
    """Keeps one tableau from stretch to stretch, while the design's focus moves."""

    def __init__(self, design: Design) -> None:
        self._design, self._columns = design, NO_COLUMNS
        self._tableau: Tableau | None = None

    def stretch(self, lam: float, w: Array, lams: Array, most_knots: int) -> Stretch:
        """Onward from the solution w at lam."""
        design, columns = self._design, self._design.columns
        if len(w) <= FEW and not np.count_nonzero(w):
            places = columns
            coefs = exchange_path(design.gram().matrix, design.correlations, lams, most_knots)
        elif tableau := self._swept_on(w != 0):
            w, active = w[columns], tableau.active.nonzero()[0]
            homotopy = Homotopy(tableau, w, design.pulls_at(active, w[active]))
            lams, places, coefs = homotopy.follow(lam, lams, most_knots)
        else:
            return Stretch(lams[:0], NO_COLUMNS, np.zeros((0, 0)))
        least = (design.noise / (design.curvatures + _TINY))[columns[places]]
        return Stretch(lams[: len(coefs)], places, np.where(np.abs(coefs) > least, coefs, 0.0))

    def _swept_on(self, active: np.ndarray) -> Tableau | None:
        """The tableau of the columns in focus; None if the active ones are dependent."""
        design, tableau = self._design, self._tableau
        old, columns = self._columns, design.columns
        if tableau is None:
            tableau = Tableau(design.gram(), design.curvatures[columns])
        elif isinstance(design, WideDesign):
            if not tableau.sweep_to(active[old]):
                return None
            places = design.changed_since(old)
            tableau.renew(places, design.gram_rows(places), design.curvatures[columns])
        self._tableau, self._columns = tableau, columns
        return tableau if tableau.sweep_to(active[columns]) else None
