"""Training rows made ready for the solver, and its answers taken back to the data's own units.

The model is glmnet's. X and y are both standardised, and lam is measured in standard deviations
of y. In y's own units, that divides the ridge part of the penalty by sd(y).
"""

from dataclasses import dataclass

import numpy as np

from ..inputs import EPS, Array
from ..solvers.factors import Penalized
from ..solvers.problem import Products, Rows
from .moments import Summary
from .sample import Sample
from .scaling import Scales, standardize_in_place

_ERROR_DIGITS = 1e-9  # the relative round-off allowed in an error that comes from cross products


@dataclass(frozen=True, eq=False)
class Training:
    """The standardised problem of some rows, with the scales of their X and y."""

    penalized: Penalized
    x: Scales
    y: Scales

    @classmethod
    def of(cls, own: Sample) -> "Training":
        """From a copy of the rows, as `Sample.rows` makes, which it overwrites."""
        x = standardize_in_place(own.X, own.weights, own.precision)
        y = standardize_in_place(own.y[:, None], own.weights, EPS)
        level = np.ones(len(own.y)) if own.weights is None else np.sqrt(own.weights)
        problem = Rows(own.X, own.y, x.round_off, level[:, None] / np.linalg.norm(level))
        return cls(Penalized(problem, own.factors), x, y)

    @classmethod
    def of_summary(cls, summary: Summary, n: int, sample: Sample) -> "Training":
        """From the summary of [X, y] over n rows of the sample."""
        moments = summary.moments
        means = moments.origin + moments.rest
        spreads = np.sqrt(moments.scatter.diagonal() / moments.weight)
        x = Scales.of(means[:-1], spreads[:-1], sample.precision)
        y = Scales.of(means[-1:], spreads[-1:], EPS)
        scale = np.concatenate([x.stretches, y.stretches]) / np.sqrt(moments.weight)

        def few_rows() -> Rows:
            """As few as there are columns, and with the same cross products as the n."""
            root = summary.roots().scatter
            root = root * scale * np.sqrt(len(root))
            return Rows(root[:, :-1], root[:, -1], np.maximum(x.round_off, n * EPS))

        problem = Products(moments.scatter * scale * scale[:, None], n, few_rows)
        return cls(Penalized(problem, sample.factors), x, y)

    @property
    def y_spread(self) -> float:
        """The unit of lam: y's standard deviation, or 1 if y is constant."""
        return 1 / (self.y.stretches.item() or 1)

    def errors_on_rows(self, held_out: Sample, coefs: Array) -> Array:
        """The weighted mean squared error for each row of standardised coefs."""
        residuals = (coefs * self.x.stretches) @ (held_out.X - self.x.means).T
        residuals -= held_out.y - self.y.means
        return np.average(np.square(residuals, out=residuals), axis=1, weights=held_out.weights)

    def errors_on_summary(self, held_out: Summary, coefs: Array) -> Array:
        """The same, as the residuals' variance plus their squared mean."""
        moments = held_out.moments
        terms = np.full((len(coefs), len(moments.origin)), -1.0)  # [X, y] @ terms is the residual
        terms[:, :-1] = coefs * self.x.stretches
        shift = moments.origin - np.concatenate([self.x.means, self.y.means]) + moments.rest
        variances, squared_means = moments.variances(terms), (terms @ shift) ** 2
        cancelled = (np.abs(terms) @ np.sqrt(moments.scatter.diagonal() / moments.weight)) ** 2
        if np.any(EPS * cancelled > _ERROR_DIGITS * (variances + squared_means)):
            variances = held_out.roots().variances(terms)
        return variances + squared_means

    def standardized_path(self, lams: Array, alpha: float) -> Array:
        """The change in y for one standard deviation of each column; a row for each lam."""
        return self.penalized.solve(lams / self.y_spread, alpha) * self.y_spread
