"""Least squares on some of the columns: the best of each size, or one added at a time."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..inputs import EPS, Array, as_count, as_problem, precisions
from .scaling import standardize, standardize_in_place

MOST_COLUMNS = 22  # every further column doubles the time and the memory of best_subset

# A column that differs from the others by less than this share has lost half its digits to them.
_LEAST_DISTANCE = 3e-8
_FEW_TRIANGLES = 32  # which LAPACK factors one by one faster than NumPy can rotate them together


@dataclass(frozen=True, eq=False)
class Subsets:
    """One least-squares fit for each number of columns k = 0, 1, 2, ..., with an intercept.

    `columns[k]` lists the k columns, numbered from 0. `coefs[k]` and `intercepts[k]` are in the
    data's own units, and `rss[k]` is the residual sum of squares.
    """

    columns: list[list[int]]
    coefs: Array
    intercepts: Array
    rss: Array


def best_subset(X: ArrayLike, y: ArrayLike) -> Subsets:
    """For each size, the columns with the smallest residual sum of squares, by trying them all.

    X may have at most 22 columns. The sizes end where no more columns are independent.
    Columns that are dependent to eight digits, but not exactly, are refused.

    >>> X = [[1, 0, 1], [0, 1, 1], [0, 0, 1], [0, 0, 0], [2, 1, 3]]
    >>> best_subset(X, [1, 1, 0, 0, 3]).columns[:3]
    [[], [2], [0, 1]]
    """
    precision = precisions(X)
    X, y = as_problem(X, y)
    p = X.shape[1]
    if p > MOST_COLUMNS:
        raise ValueError(
            f"X has {p} columns, and best_subset tries every subset of at most {MOST_COLUMNS}; "
            "use forward_selection or the lasso"
        )
    Z, target, round_off = _condensed(X, y, precision)
    rank = _clear_rank(Z, round_off)
    rss = every_rss(Z, target, max(round_off, _LEAST_DISTANCE))
    sizes = np.bitwise_count(np.arange(2**p, dtype=np.uint32))
    lowest = np.full(p + 1, np.nan)
    np.fmin.at(lowest, sizes, rss)
    ties = np.flatnonzero(rss == lowest[sizes])
    firsts = np.unique(sizes[ties], return_index=True)[1]
    winners = ties[firsts[: rank + 1]]  # round-off can hide a dependence
    columns = [[j for j in range(p) if winner >> j & 1] for winner in winners.tolist()]
    coefs = np.zeros((len(columns), p))
    for w, chosen in zip(coefs, columns, strict=True):
        w[chosen], _, _, lengths = np.linalg.lstsq(Z[:, chosen], target)
        if np.any(lengths <= round_off):
            raise _too_alike(chosen)
    return _in_own_units(X, y, columns, coefs)


def forward_selection(X: ArrayLike, y: ArrayLike, max_size: int | None = None) -> Subsets:
    """Start with no column, and keep adding the one that lowers the residual sum of squares most.

    `columns[k]` is in the order of entry. The sizes end at `max_size`, or where no more columns
    are independent.

    >>> X = [[1, 0, 1], [0, 1, 1], [0, 0, 1], [0, 0, 0], [2, 1, 3]]
    >>> forward_selection(X, [1, 1, 0, 0, 3], max_size=2).columns
    [[], [2], [2, 0]]
    """
    precision = precisions(X)
    X, y = as_problem(X, y)
    steps = min(X.shape) if max_size is None else as_count(max_size, "max_size", 0)
    Z, target, round_off = _condensed(X, y, precision)
    order = entry_order(Z, target, steps, max(round_off, _LEAST_DISTANCE))
    # The fits are nested, so one QR serves them all: each adds a term to the one before.
    Q, R = np.linalg.qr(Z[:, order])
    coefs = np.zeros((len(order) + 1, X.shape[1]))
    coefs[1:, order] = np.cumsum(np.linalg.inv(R) * (target @ Q), axis=1).T
    return _in_own_units(X, y, [order[:k] for k in range(len(coefs))], coefs)


def every_rss(Z: Array, y: Array, tiny: float) -> Array:
    """Entry i is the RSS on the columns at i's bits; NaN if dependent."""
    # A triangle for each subset: what it leaves of later columns and of y.
    R = _triangle(np.column_stack([Z, y]))[:, :, None]
    for _ in range(Z.shape[1]):
        taken = np.where(abs(R[0, 0]) > tiny, R[1:, 1:], np.nan)
        skipped = _rotated(R[:, 1:])
        R = np.concatenate([skipped, taken], axis=2)
    return R[0, 0] ** 2


def entry_order(Z: Array, y: Array, steps: int, tiny: float) -> list[int]:
    """The columns that forward selection takes. Those of Z have length 1."""
    order: list[int] = []
    for _ in range(steps):
        own = (Z * Z).sum(axis=0)
        free = np.flatnonzero(own > tiny**2)
        if not free.size:
            break
        j = free[np.argmax((y @ Z)[free] ** 2 / own[free])]
        order.append(int(j))
        # Keep of y and of every column only what column j does not explain.
        q = Z[:, j] / np.sqrt(own[j])
        Z, y = Z - np.outer(q, q @ Z), y - q * (q @ y)
    return order


def _condensed(X: Array, y: Array, precision: Array) -> tuple[Array, Array, float]:
    """At most p + 1 rows with the inner products of X and y, each centred and of length 1.

    The last value is the length that round-off alone can give a combination of the columns.
    """
    Z = X.copy()
    stored = np.linalg.norm(standardize_in_place(Z, None, precision).round_off)
    R = np.linalg.qr(np.column_stack([Z, standardize(y)]), mode="r") / np.sqrt(len(y))
    return R[:, :-1], R[:, -1], float(stored + EPS * Z.size)


def _clear_rank(Z: Array, round_off: float) -> int:
    """The number of independent columns, unless round-off leaves that in doubt."""
    _, lengths, directions = np.linalg.svd(Z, full_matrices=False)
    doubtful = np.abs(directions[(round_off < lengths) & (lengths < _LEAST_DISTANCE)])
    if doubtful.size:
        raise _too_alike(np.flatnonzero(doubtful.max(axis=0) > 1e-3).tolist())
    return int((lengths > round_off).sum())


def _too_alike(columns: list[int]) -> ValueError:
    return ValueError(
        f"columns {columns} of X (counted from 0) are so nearly dependent that round-off would "
        "choose among them; drop one, or, if they are powers of a variable, subtract its mean first"
    )


def _triangle(A: Array) -> Array:
    """The R of A's QR decomposition, made square by rows of zeros."""
    R = np.linalg.qr(A, mode="r")
    return np.vstack([R, np.zeros((A.shape[1] - len(R), A.shape[1]))])


def _rotated(R: Array) -> Array:
    """Triangles that have lost their first column, made triangular again."""
    size, count = R.shape[1:]
    if count <= _FEW_TRIANGLES:
        return np.transpose(np.linalg.qr(R.transpose(2, 0, 1), mode="r"), (1, 2, 0))
    triangles, upper = np.zeros((size, size, count)), R[0]
    for i in range(size):  # one Givens rotation, of all at once
        lower = R[i + 1, i:]
        a, b = np.where(lower[0] == 0, 1, upper[0]), lower[0]
        length = np.hypot(a, b)
        cos, sin = a / length, b / length
        triangles[i, i:], upper = cos * upper + sin * lower, cos * lower[1:] - sin * upper[1:]
    return triangles


def _in_own_units(X: Array, y: Array, columns: list[list[int]], scaled: Array) -> Subsets:
    means, spreads = X.mean(axis=0), X.std(axis=0)
    coefs = scaled * y.std() / np.where(spreads > 0, spreads, 1)
    residuals = y - y.mean() - coefs @ (X - means).T
    return Subsets(columns, coefs, y.mean() - coefs @ means, (residuals**2).sum(axis=1))
