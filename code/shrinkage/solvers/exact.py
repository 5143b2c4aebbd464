"""The solvers to use: each returns the converged solution, with exact zeros, or raises."""

import numpy as np
from numpy.typing import ArrayLike

from ..inputs import Array, as_alpha, as_lams, as_matrix, as_number, as_problem
from ..optional import one_thread
from .active_set import sparse_path
from .problem import Problem, Rows
from .spectral import ridge_path, shares_kept


def least_squares(X: ArrayLike, y: ArrayLike) -> Array:
    """The w that minimises `||y - Xw||`; the shortest such w if there are many.

    >>> least_squares([[1, 1]], [2]).round(6).tolist()
    [1.0, 1.0]
    """
    return elastic_net(X, y, 0.0, 0.0)


def ridge(X: ArrayLike, y: ArrayLike, lam: float) -> Array:
    """The w that minimises `||y - Xw||^2 / (2n) + lam * ||w||_2^2 / 2`.

    There is no intercept and no scaling; `fit` adds both.

    >>> ridge([[1], [1]], [1, 3], lam=1.0).round(6).tolist()
    [1.0]
    """
    return elastic_net(X, y, lam, 0.0)


def lasso(X: ArrayLike, y: ArrayLike, lam: float) -> Array:
    """The w that minimises `||y - Xw||^2 / (2n) + lam * ||w||_1`, with exact zeros.

    There is no intercept and no scaling; `fit` adds both. If many w are equally good, as with
    identical columns, one of them is returned.

    >>> lasso([[1, 1], [1, -1]], [2.25, 1.75], lam=0.5).round(6).tolist()
    [1.5, 0.0]
    """
    return elastic_net(X, y, lam, 1.0)


def elastic_net(X: ArrayLike, y: ArrayLike, lam: float, alpha: float) -> Array:
    """The w that minimises `||y - Xw||^2 / (2n) + lam * penalty(w, alpha)`.

    alpha = 1 is the lasso, alpha = 0 is ridge, and lam = 0 is `least_squares`. There is no
    intercept and no scaling; `fit` adds both.

    >>> elastic_net([[1, 1], [1, -1]], [2.25, 1.75], lam=1.0, alpha=0.5).round(6).tolist()
    [1.0, 0.0]
    """
    return solve(Rows(*as_problem(X, y)), np.array([as_number(lam, "lam")]), as_alpha(alpha))[0]


def path(X: ArrayLike, y: ArrayLike, lams: ArrayLike, alpha: float = 1.0) -> Array:
    """The solution for each of `lams`, one row each, in the order given.

    Much faster than solving for each lam apart, since one solution leads to the next.

    >>> path([[1], [1]], [1, 3], [0.5, 3.0, 1.0]).round(6).tolist()
    [[1.5], [0.0], [1.0]]
    """
    return solve(Rows(*as_problem(X, y)), as_lams(lams), as_alpha(alpha))


def degrees_of_freedom(X: ArrayLike, lam: float) -> float:
    """Ridge's effective number of variables: the sum of `s^2 / (s^2 + lam)`.

    The s are the singular values of `X / sqrt(n)`. At lam = 0 this is the rank of X.
    An intercept is not counted.

    >>> round(degrees_of_freedom([[1, 1], [1, -1]], lam=1.0), 6)
    1.0
    """
    return float(shares_kept(as_matrix(X), as_number(lam, "lam")).sum())


def solve(problem: Problem, lams: Array, alpha: float, ridges: Array | None = None) -> Array:
    """`path` for inputs that are already checked.

    `ridges` multiply the ridge part of an elastic net's penalty, column by column.
    """
    if alpha == 0:
        return ridge_path(problem, lams)
    if len(lams) > 1 and np.count_nonzero(lams[1:] >= lams[:-1]):
        rising, places = np.unique(lams, return_inverse=True)
        return solve(problem, rising[::-1], alpha, ridges)[len(rising) - 1 - places]
    if lams[-1] == 0:
        last = ridge_path(problem, lams[-1:])
        return np.vstack([solve(problem, lams[:-1], alpha, ridges), last]) if lams[0] else last
    p = problem.shape[1]
    with one_thread(2 * p * p):  # the table of `exchange`
        return sparse_path(problem, lams, alpha, np.ones(p) if ridges is None else ridges)
