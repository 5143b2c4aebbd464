"""Everything that the library asks of SciPy, threadpoolctl and tqdm, and how it does without them.

A browser has only NumPy. The stand-ins give the same answers there, a little more slowly.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
T = TypeVar("T")

_THREADED = 7_500  # entries of a matrix, below which SciPy's BLAS starts no thread
_NUDGE = 1e-12  # lets NumPy factor a singular matrix, so that its pivots can be seen
_ORTHOGONAL = 1e-15  # a cosine that counts as 0
_MOST_SWEEPS = 30  # Jacobi's method converges quadratically, in about ten


@cache
def _installed(name: str) -> Any:
    """The module, imported on first use; None if it is missing."""
    try:
        return import_module(name)
    except ModuleNotFoundError:
        return None


def solve_positive(matrix: Array, sides: Array) -> tuple[Array, Array]:
    """The Cholesky pivots of a symmetric matrix, and a solution for each row of `sides`.

    Both may be overwritten. The solutions mean nothing if a pivot is near or below 0.
    """
    if scipy := _installed("scipy.linalg"):
        factor, solved, _ = scipy.lapack.dposv(
            matrix.T, sides.T, lower=True, overwrite_a=True, overwrite_b=True
        )
        return factor.diagonal(), solved.T
    pivots: Array = np.zeros(len(matrix))
    try:
        pivots = np.linalg.cholesky(matrix + np.diag(_NUDGE * matrix.diagonal())).diagonal()
        return pivots, np.linalg.solve(matrix, sides.T).T
    except np.linalg.LinAlgError:
        return pivots, sides


def outer_adder(matrix: Array) -> Callable[[float, Array, Array], object]:
    """A function that adds factor * outer(column, row) to this C-ordered matrix, in place."""
    if scipy := _installed("scipy.linalg"):
        # Keywords would double the time of a small call.
        dger, a, step, overwrite = scipy.blas.dger, matrix.T, 1, True
        return lambda factor, column, row: dger(
            factor, row, column, step, step, a, overwrite, overwrite, overwrite
        )
    return lambda factor, column, row: np.add(matrix, factor * column[:, None] * row, out=matrix)


def solve_upper(R: Array, side: Array, transposed: bool = False) -> Array:
    """Solve with the upper triangle at the top of R, or with its transpose."""
    if scipy := _installed("scipy.linalg"):
        return scipy.lapack.dtrtrs(R, side, trans=transposed)[0]
    square = R[: len(side)]
    if transposed:  # reversed, it is upper triangular again, so no rows are exchanged
        return np.linalg.solve(square.T[::-1, ::-1], side[::-1])[::-1]
    return np.linalg.solve(square, side)


def delete_from_qr(Q: Array, R: Array, k: int) -> tuple[Array, Array]:
    """The thin factors of Q @ R without its column k. Both may be overwritten."""
    if scipy := _installed("scipy.linalg"):
        Q, R = scipy.qr_delete(Q, R, k, which="col", overwrite_qr=True, check_finite=False)
        return Q[:, : R.shape[1]], R[: R.shape[1]]
    turn, R = np.linalg.qr(np.delete(R, k, axis=1))
    return Q @ turn, R


def pivoted_qr(A: Array) -> tuple[Array, Array]:
    """(Q, C) with A = Q @ C, taking the longest remaining column first. A may be overwritten."""
    if scipy := _installed("scipy.linalg"):
        Q, R, order = scipy.qr(
            A, overwrite_a=True, mode="economic", pivoting=True, check_finite=False
        )
        return Q, R[:, np.argsort(order)]
    rest, order = A.copy(), list[int]()
    for _ in range(min(A.shape)):
        lengths = np.linalg.norm(rest, axis=0)
        lengths[order] = -1
        order.append(int(lengths.argmax()))
        unit = rest[:, order[-1]] / (lengths.max() or 1)
        rest -= np.outer(unit, unit @ rest)
    order += sorted(set(range(A.shape[1])) - set(order))
    Q, R = np.linalg.qr(A[:, order])
    return Q, R[:, np.argsort(order)]


def graded_svd(A: Array) -> tuple[Array, Array, Array]:
    """(U, s, Vt) of a square matrix, with the small s accurate even if its columns differ in size.

    NumPy's driver loses them, so the stand-in is Jacobi's: turn pairs of columns until all are
    orthogonal.
    """
    if scipy := _installed("scipy.linalg"):
        return scipy.svd(A, lapack_driver="gesvd")
    n = len(A)
    rows, each = np.hstack([A.T, np.eye(n)]), np.arange(n)
    for _ in range(_MOST_SWEEPS):
        s = np.linalg.norm(rows[:, :n], axis=1)
        Ut = rows[:, :n] / s[:, None]
        if np.abs(Ut @ Ut.T - np.eye(n)).max() <= n * _ORTHOGONAL:
            break
        for partner in (each[:, None] - each) % n:  # every pair meets once, many at a time
            i, j = each[each < partner], partner[each < partner]
            u, v = rows[i, :n], rows[j, :n]
            gap = np.vecdot(u, u) - np.vecdot(v, v)
            angle = np.arctan2(2 * np.vecdot(u, v) * np.copysign(1, gap), np.abs(gap))[:, None] / 2
            cos, sin = np.cos(angle), np.sin(angle)
            rows[i], rows[j] = cos * rows[i] + sin * rows[j], cos * rows[j] - sin * rows[i]
    return Ut.T, s, rows[:, n:]


def one_thread(entries: int) -> AbstractContextManager[object]:
    """A context for work on a matrix of this size, on the calling thread only.

    NumPy and SciPy each ship a BLAS, whose threads keep spinning for a while after a call. Code
    that switches between the two many times a second is several times faster on one thread.
    """
    pools = _thread_pools() if entries >= _THREADED else None
    return pools.limit(limits=1, user_api="blas") if pools else nullcontext()


@cache
def _thread_pools() -> Any:
    control = _installed("scipy.linalg") and _installed("threadpoolctl")
    return control and control.ThreadpoolController()


def progress_bar(items: Sequence[T], label: str, done: int) -> Iterable[T]:
    """The items after the first `done`, counted by a bar."""
    if tqdm := _installed("tqdm"):
        return tqdm.tqdm(items[done:], label, len(items), initial=done, leave=False)
    return items[done:]
