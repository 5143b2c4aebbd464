"""From a table to a model: standardise, solve, and return to the data's own units."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ..inputs import Array, as_alpha, as_alphas, as_lams, as_number
from .cross_validation import search
from .folds import Folds, as_splits
from .grid import default_lams
from .model import Model
from .sample import Factors, Sample, as_sample
from .training import Training
from .validation import Validation

Rule = Literal["min", "1se"]


@dataclass(frozen=True, eq=False)
class FittedPath:
    """The models of `fit_path`, one row for each of `lams`.

    `coefs` and `intercepts` are in the data's own units. `standardized_coefs` are per standard
    deviation of each column: the ones to plot together. `names` are the columns' names.
    """

    lams: Array
    coefs: Array
    standardized_coefs: Array
    intercepts: Array
    names: tuple[str, ...]


def fit(
    X: ArrayLike,
    y: ArrayLike,
    lam: float | None = None,
    alpha: float | ArrayLike = 1.0,
    *,
    folds: Folds = 10,
    seed: int = 0,
    rule: Rule = "min",
    sample_weight: ArrayLike | None = None,
    penalty_factor: Factors | None = None,
) -> Model:
    """Fit real data: an unpenalised intercept, and a penalty on standardised columns.

    X is an array, a list of rows, or a pandas or polars table of numbers. alpha = 1 is the lasso
    and alpha = 0 is ridge; given a list, cross-validation picks one. lam and alpha are glmnet's:
    the ridge part of the penalty is divided by sd(y), so that y's units do not matter.

    Without `lam`, `cross_validate` chooses it with `folds` and `seed`: the smallest error for
    `rule="min"`, or the simplest model within one standard error of that for `rule="1se"`.

    A row of `sample_weight` 2 counts as two rows. `penalty_factor` multiplies each column's
    penalty, and 0 leaves a column unpenalised; give one for each column, or a dict of some by name.

    >>> model = fit([[0], [2]], [1, 5], lam=1.0)
    >>> model.predict([[0], [2]]).round(6).tolist()
    [2.0, 4.0]
    """
    sample = as_sample(X, y, sample_weight, penalty_factor)
    return fit_arguments(sample, lam, alpha, folds, seed, rule)


def fit_path(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike | None = None,
    alpha: float = 1.0,
    *,
    sample_weight: ArrayLike | None = None,
    penalty_factor: Factors | None = None,
) -> FittedPath:
    """`fit` at each of `lams`, in the order given.

    Without `lams`, 100 log-spaced values fall from an empty model (for ridge, a nearly empty
    one) to a lightly penalised one.
    """
    sample, alpha = as_sample(X, y, sample_weight, penalty_factor), as_alpha(alpha)
    validation = Validation(sample, [])
    lams = default_lams(validation, [alpha])[alpha] if lams is None else as_lams(lams).copy()
    return _path(validation.whole(), lams, alpha, sample.shown_names)


def fit_arguments(
    sample: Sample, lam: float | None, alpha: float | ArrayLike, folds: Folds, seed: int, rule: Rule
) -> Model:
    """`fit` for a checked sample, with the other arguments as the caller gave them."""
    if rule not in ("min", "1se"):
        raise ValueError(f'rule must be "min" or "1se"; got {rule!r}')
    alphas = as_alphas(alpha, "alpha")
    lam = None if lam is None else as_number(lam, "lam")
    if np.count_nonzero(sample.counted) == 1:  # one row gives its own y, at every lam
        lam, alphas = lam or 0.0, alphas[:1]
    is_settled = lam is not None and len(alphas) == 1
    splits = [] if is_settled else as_splits(folds, sample, seed)
    return choose(Validation(sample, splits), lam, alphas, rule)


def choose(
    validation: Validation,
    lam: float | None = None,
    alphas: Sequence[float] = (1.0,),
    rule: Rule = "min",
) -> Model:
    """`fit` for checked input. With one lam and one alpha, it needs no splits."""
    sample, cv, alpha = validation.sample, None, alphas[0]
    if lam is None or len(alphas) > 1:
        cv = search(validation, alphas, None if lam is None else np.array([lam])).best
        lam, alpha = cv.lam_min if rule == "min" else cv.lam_1se, cv.alpha
    fitted = _path(validation.whole(), np.array([lam]), alpha, sample.shown_names)
    return Model(
        coef=fitted.coefs[0],
        intercept=float(fitted.intercepts[0]),
        lam=lam,
        alpha=alpha,
        names=fitted.names,
        standardized_coef=fitted.standardized_coefs[0],
        cv=cv,
        _by_name=sample.names is not None,
    )


def _path(training: Training, lams: Array, alpha: float, names: tuple[str, ...]) -> FittedPath:
    standardized = training.standardized_path(lams, alpha)
    coefs = standardized * training.x.stretches
    return FittedPath(lams, coefs, standardized, training.y.means - coefs @ training.x.means, names)
