"""Turns what a caller passes into float arrays, or says what is wrong with it and where."""

import math
from collections.abc import Mapping, Sequence
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .labels import (
    as_names,
    column_names,
    entry_names,
    numbered_names,
    positions,
    require_same_rows,
    row_labels,
)

Array = NDArray[np.float64]

EPS = float(np.finfo(float).eps)

# Beyond these sizes, products of two entries leave the range of a float.
SMALLEST, LARGEST = 1e-100, 1e100

# By the names that NumPy, pandas, polars and Arrow give them.
_SHORT_FLOATS = {"float16": 2.0**-10, "float32": 2.0**-23, "float[": 2.0**-23}


def as_problem(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """X as an n x p matrix and y as its n responses."""
    matrix, response = as_unread_problem(X, y)
    return require_finite(matrix, X, "X"), response


def as_unread_problem(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """The same, but the caller must still `require_finite` of X."""
    matrix, response = _as_unread_matrix(X), as_vector(y, "y")
    if len(matrix) != len(response):
        raise ValueError(f"X has {len(matrix)} rows but y has {len(response)} values")
    if root_mean_square(response) < SMALLEST and response.any():
        raise ValueError(f"y has only values too small (below {SMALLEST:g})")
    require_same_rows(X=row_labels(X), y=row_labels(y))
    return matrix, response


def as_matrix(X: ArrayLike) -> Array:
    """X with at least one row and one column."""
    return require_finite(_as_unread_matrix(X), X, "X")


def _as_unread_matrix(X: ArrayLike) -> Array:
    matrix = _as_floats(X, "X")
    if matrix.ndim != 2:
        raise ValueError(
            f"X must have rows and columns, but its shape is {matrix.shape}; "
            "for one variable pass x.reshape(-1, 1) or table[['name']]"
        )
    if not matrix.size:
        raise ValueError(f"X is empty: its shape is {matrix.shape}")
    return matrix


def as_vector(values: ArrayLike, name: str) -> Array:
    """A list of at least one number. A table with a single column counts as one."""
    vector = as_array(values, name)
    if not vector.size:
        raise ValueError(f"{name} is empty")
    if vector.ndim == 0 or vector.shape[1:] not in ((), (1,)):
        raise ValueError(f"{name} must be one list of numbers, but its shape is {vector.shape}")
    return vector.ravel()


def as_coefficients(w: Any, name: str, p: int, columns: Sequence[str] | None) -> Array:
    """One number for each of the p columns of X; by name, if both they and w have names."""
    vector = as_vector(list(w.values()) if isinstance(w, Mapping) else w, name)
    if len(vector) != p:
        raise ValueError(f"X has {p} columns but {name} has {len(vector)} values")
    entries = entry_names(w)
    if isinstance(w, Mapping):  # unlike a Series, a dict has no order to fall back on
        columns = columns or numbered_names(p)
    if not (entries and columns) or entries == columns:
        return vector
    if entries == as_names(range(p)) and set(entries) != set(columns):  # pandas' mere numbering
        return vector
    return vector[positions(columns, entries, name)]


def as_array(values: Any, name: str) -> Array:
    """Finite numbers of any shape. Not a copy if it need not be: never write to the result."""
    return require_finite(_as_floats(values, name), values, name)


def _as_floats(values: Any, name: str) -> Array:
    array = values if type(values) is np.ndarray else _unwrap(values, name)
    if array.dtype.kind not in "fiub":
        _require_numbers(values, name)
    return array.astype(float, copy=False)


def require_finite(array: Array, values: Any, name: str, squares: float | None = None) -> Array:
    """The array made of `values`. NaN, infinity and huge entries all spoil its sum of `squares`."""
    if squares is None:
        flat = array.ravel("K")
        squares = float(np.vdot(flat, flat))
    if not squares < LARGEST**2:
        position = np.unravel_index(np.abs(array).argmax(), array.shape)
        value = array[position]
        fault = "a missing value (NaN)" if np.isnan(value) else f"a value too large ({value:g})"
        fault = "an infinite value" if np.isinf(value) else fault
        raise ValueError(f"{name} has {fault}{_place(values, position)}")
    return array


def as_lams(lams: ArrayLike) -> Array:
    """Penalty strengths, none of them negative."""
    values = as_vector(lams, "lams")
    if values.min() < 0:
        raise ValueError(f"lams must be at least 0, but one is {values.min():g}")
    return values


def as_number(value: Any, name: str, low: float = 0.0, high: float = LARGEST) -> float:
    """One finite number from low to high."""
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    number = float(value) if isinstance(value, (float, Real)) else math.nan
    if not low <= number <= high:
        limits = (
            f"from {low:g} to {high:g}"
            if high < LARGEST or number > high
            else f"of at least {low:g}"
        )
        shown = value if isinstance(value, Real) else repr(value)
        raise ValueError(f"{name} must be a finite number {limits}; got {shown}")
    return number


def as_alpha(alpha: Any) -> float:
    """The share of the penalty that is lasso."""
    return as_number(alpha, "alpha", 0.0, 1.0)


def as_alphas(alphas: Any, name: str) -> list[float]:
    """One such share, or a list of them."""
    return [as_alpha(alpha) for alpha in as_vector(np.atleast_1d(as_array(alphas, name)), name)]


def as_count(value: Any, name: str, low: int) -> int:
    """One whole number of at least low."""
    if not isinstance(value, Integral) or int(value) < low:
        raise ValueError(f"{name} must be a whole number of at least {low}; got {value!r}")
    return int(value)


def root_mean_square(vector: Array) -> float:
    """The typical size of an entry."""
    return math.sqrt(vector.dot(vector) / len(vector))


def column_sizes(X: Array, mean_squares: Array | None = None) -> Array:
    """The root mean square of each column. Refuses one so small that it would pass for zeros."""
    if mean_squares is None:
        mean_squares = np.einsum("ij,ij->j", X, X) / len(X)
    sizes = np.sqrt(mean_squares)
    if sizes[sizes.argmin()] < SMALLEST:
        for j in np.flatnonzero(sizes < SMALLEST):
            if np.any(np.abs(X[:, j]) > 0):
                raise ValueError(f"X has only values too small (below {SMALLEST:g}) in column {j}")
    return sizes


def precisions(X: Any) -> Array:
    """The relative round-off of the type that X, or each column of a table, is stored in."""
    kinds = [kind for _, kind in _types(X)] or ["float64"]
    return np.array([next((e for k, e in _SHORT_FLOATS.items() if k in t), EPS) for t in kinds])


def _types(values: Any) -> list[tuple[Any, str]]:
    """Each column of a table with the name of its type; for anything else, None with its type."""
    if hasattr(values, "columns") and hasattr(values, "dtypes"):
        kinds = list(values.dtypes)
        names = {kind: str(kind).lower() for kind in set(kinds)}  # naming a type is slow
        return [(column, names[kind]) for column, kind in zip(values.columns, kinds, strict=True)]
    return [(None, str(values.dtype).lower())] if hasattr(values, "dtype") else []


def _unwrap(values: Any, name: str) -> NDArray[Any]:
    if isinstance(values, np.ndarray) and hasattr(values, "filled"):
        return np.ma.filled(values.astype(float), np.nan)
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} is a sparse matrix; pass {name}.toarray()")
    _require_quantities(values, name)
    try:
        return np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths") from None


def _require_quantities(values: Any, name: str) -> None:
    """Categories coded 1, 2, 3 and dates counted in days would pass for numbers in an array."""
    for column, kind in _types(values):
        place = "" if column is None else f" in column {column!r}"
        if kind.startswith(("categor", "enum")):
            remedy = "expand them into 0/1 columns" if place else "it must hold quantities"
            raise ValueError(f"{name} has categories{place}; {remedy}")
        if kind.startswith(("date", "time", "duration")):
            raise ValueError(f"{name} holds dates or durations{place}; convert them to numbers")


def _require_numbers(values: Any, name: str) -> None:
    _require_quantities(values, name)
    cells = np.asarray(values, dtype=object)
    number = Real | Decimal | np.bool_
    if all(issubclass(kind, number) for kind in set(map(type, cells.flat))):
        return
    position, cell = next(item for item in np.ndenumerate(cells) if not isinstance(item[1], number))
    if cell is None or type(cell).__name__ == "NAType":
        raise ValueError(f"{name} has a missing value{_place(values, position)}")
    fault = "text" if isinstance(cell, str) else f"a {type(cell).__name__}"
    raise ValueError(
        f"{name} must hold numbers, but has {fault} ({cell!r}){_place(values, position)}"
    )


def _place(values: Any, position: Sequence[Any]) -> str:
    """Where a cell is: by its labels if it has them, otherwise counted from 0."""
    index = row_labels(values)
    axes = [
        None if index is None else index.tolist(),
        column_names(values),
        *[None] * len(position),
    ]
    labels = [repr(axis[i]) if axis else str(i) for axis, i in zip(axes, position, strict=False)]
    if len(labels) == 2:
        return f" in column {labels[1]}, row {labels[0]}"
    return f" at index {', '.join(labels)}" if labels else ""
