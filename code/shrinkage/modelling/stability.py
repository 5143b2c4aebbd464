"""How often each column is chosen when the rows change."""

import numpy as np
from numpy.typing import ArrayLike

from ..inputs import Array, as_alpha, as_count, as_number
from ..progress import with_progress
from .sample import Factors, as_sample
from .training import Training


def stability_selection(
    X: ArrayLike,
    y: ArrayLike,
    lam: float,
    alpha: float = 1.0,
    *,
    draws: int = 100,
    seed: int = 0,
    sample_weight: ArrayLike | None = None,
    penalty_factor: Factors | None = None,
) -> Array:
    """For each column, the share of random half-samples in which `fit` keeps it.

    Each of the `draws` takes `n // 2` rows without replacement, as in Meinshausen and
    Bühlmann (2010), and is centred and standardised by itself.
    """
    sample = as_sample(X, y, sample_weight, penalty_factor)
    lams, alpha = np.array([as_number(lam, "lam")]), as_alpha(alpha)
    counted = np.flatnonzero(sample.counted)
    n, p = len(counted), sample.X.shape[1]
    if n < 4:
        raise ValueError(f"X needs at least 4 rows to be fitted by halves, but has {n}")
    rng = np.random.default_rng(as_count(seed, "seed", 0))
    chosen = np.zeros(p)
    for _ in with_progress(range(as_count(draws, "draws", 1)), "half-samples"):
        half = sample.rows(rng.choice(counted, n // 2, replace=False))
        coefs = Training.of(half).standardized_path(lams, alpha)
        chosen += coefs[0] != 0
    return chosen / draws
