"""The simulated data of lecture 211.

All of it comes from one random stream, so the order of the draws below is part of the data.
Every call replays the stream from its start: no caller depends on another, or shares an array.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

SEED = 20261018


@dataclass(frozen=True)
class Sample:
    """Rows X and responses y = X @ w + noise, where `noise` is the standard deviation."""

    X: NDArray[np.float64]
    y: NDArray[np.float64]
    w: NDArray[np.float64]
    noise: float


@dataclass(frozen=True)
class SplitSample(Sample):
    """A sample with held-out rows from the same model."""

    X_val: NDArray[np.float64]
    y_val: NDArray[np.float64]

    def validation_error(self, w: NDArray[np.float64]) -> float:
        """Mean squared error of the coefficients w on the held-out rows."""
        return float(np.mean((self.y_val - self.X_val @ w) ** 2))


def sparse_data(seed: int = SEED) -> SplitSample:
    """80 rows and 200 variables, of which 8 matter; 4000 held-out rows."""
    return _replay("sparse", seed)


def dense_data(seed: int = SEED) -> SplitSample:
    """The rows of `sparse_data`, but all 200 variables matter a little."""
    return _replay("dense", seed)


def collinear_data(seed: int = SEED) -> Sample:
    """100 rows: three near copies with coefficient 1 each, then five noise variables."""
    return _replay("collinear", seed)


def plane_points(seed: int = SEED) -> NDArray[np.float64]:
    """20000 points in the plane, uniform in angle and in a radius from 0.2 to 2."""
    return _replay("plane", seed)


def orthogonal_data(seed: int = SEED) -> Sample:
    """200 rows and 6 variables with X.T @ X / n equal to the identity."""
    return _replay("orthogonal", seed)


def fresh_samples(seed: int = SEED) -> list[Sample]:
    """60 independent samples from the model of `sparse_data`."""
    return _replay("fresh", seed)


def growing_samples(seed: int = SEED) -> list[SplitSample]:
    """Samples of 25, 50, 200 and 2000 rows, each with 20 variables and its own truth."""
    return _replay("growing", seed)


def _replay(wanted: str, seed: int) -> Any:
    return next(data for name, data in _stream(np.random.default_rng(seed)) if name == wanted)


def _stream(rng: np.random.Generator) -> Iterator[tuple[str, Any]]:
    def observe(X: NDArray[np.float64], w: NDArray[np.float64], noise: float) -> Sample:
        return Sample(X, X @ w + rng.normal(0, noise, len(X)), w, noise)

    def hold_out(sample: Sample, X_val: NDArray[np.float64]) -> SplitSample:
        y_val = observe(X_val, sample.w, sample.noise).y
        return SplitSample(sample.X, sample.y, sample.w, sample.noise, X_val, y_val)

    X = rng.normal(0, 1, (80, 200))
    support = rng.choice(200, 8, replace=False)
    sparse_w = np.zeros(200)
    sparse_w[support] = 2 * rng.normal(0, 1, 8)
    sparse = hold_out(observe(X, sparse_w, 0.5), rng.standard_normal((4000, 200)))
    yield "sparse", sparse

    yield "dense", hold_out(observe(X, rng.normal(0, 0.3, 200), 0.5), sparse.X_val)

    z = rng.normal(0, 1, 100)
    copies = [z + rng.normal(0, 0.01, 100) for _ in range(3)]
    others = [rng.normal(0, 1, 100) for _ in range(5)]
    yield "collinear", observe(np.column_stack(copies + others), np.repeat([1.0, 0.0], [3, 5]), 0.3)

    angle = rng.uniform(0, 2 * np.pi, 20000)
    radius = rng.uniform(0.2, 2, 20000)
    yield "plane", np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])

    Q = np.linalg.qr(rng.normal(0, 1, (200, 6))).Q
    yield "orthogonal", observe(Q * np.sqrt(200), np.array([2, 1, 0.4, 0.15, 0, 0]), 0.3)

    yield "fresh", [observe(rng.normal(0, 1, (80, 200)), sparse_w, 0.5) for _ in range(60)]

    growing = []
    for n in (25, 50, 200, 2000):
        sample = observe(rng.normal(0, 1, (n, 20)), rng.normal(0, 0.5, 20), 1.0)
        growing.append(hold_out(sample, rng.normal(0, 1, (4000, 20))))
    yield "growing", growing
