"""The data of one problem, as the solvers take it: its rows, or just their cross products."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from ..inputs import Array, as_unread_problem, column_sizes, require_finite, root_mean_square

_BLOCK = 4000  # rows that serve two products while they are in the cache


class Rows:
    """Checked X and y, with what is known of their past.

    `round_off` is the error that each column already carries, as a root mean square. `emptied`
    has orthonormal columns: directions taken out of both X and y, as centring takes out the ones.
    """

    has_gram = False

    def __init__(
        self, X: Array, y: Array, round_off: Array | float = 0.0, emptied: Array | None = None
    ) -> None:
        self.X, self.y, self.round_off, self.emptied = X, y, round_off, emptied
        self.shape, self.y_size = X.shape, root_mean_square(y)
        self.correlations: Array = y.dot(X) / len(y)

    def rows(self) -> "Rows":
        return self

    def gram(self) -> Array:
        """X.T @ X / n, for the caller to keep."""
        gram = self.X.T @ self.X
        gram *= 1 / len(self.y)
        return gram

    def sizes(self, mean_squares: Array | None = None) -> Array:
        """Each column's root mean square."""
        return column_sizes(self.X, mean_squares)

    def stretched(self, by: Array) -> "Rows":
        """With each column multiplied by its own number."""
        return Rows(self.X * by, self.y, self.round_off * by, self.emptied)


class Products:
    """A tall problem known by [X, y].T @ [X, y] / n, which is all that well-conditioned data need.

    Squaring hides near dependence, so a solver that meets any asks for `rows` after all. They
    need not be the n rows: any with the same products, computed without squaring, will do.
    """

    has_gram = True

    def __init__(self, products: Array, n: int, rows: Callable[[], Rows]) -> None:
        self._products, self.rows = products, cache(rows)
        self.shape, self.y_size = (n, len(products) - 1), float(np.sqrt(products[-1, -1]))
        self.correlations: Array = products[-1, :-1]

    def gram(self) -> Array:
        return self._products[:-1, :-1].copy()

    def sizes(self, mean_squares: Array | None = None) -> Array:
        return np.sqrt(self._products.diagonal()[:-1])

    def stretched(self, by: Array) -> "Products":
        both = np.append(by, 1)
        products = self._products * np.outer(both, both)
        return Products(products, self.shape[0], lambda: self.rows().stretched(by))


Problem = Rows | Products


@np.errstate(all="ignore")  # until X has been checked
def products_if_tall(X: ArrayLike, y: ArrayLike) -> Problem:
    """A caller's input, checked. A tall X is read only once, since its products show any fault."""
    matrix, response = as_unread_problem(X, y)
    n, p = matrix.shape
    if n <= p:
        return Rows(require_finite(matrix, X, "X"), response)
    products = np.zeros((p + 1, p + 1))
    for start in range(0, n, _BLOCK):
        block, part = matrix[start : start + _BLOCK], response[start : start + _BLOCK]
        products[p] += np.append(part.dot(block), part.dot(part))
        products[:p, :p] += block.T @ block
    products[:, p] = products[p]
    require_finite(matrix, X, "X", products[:p, :p].trace())
    products /= n
    column_sizes(matrix, products.diagonal()[:p])  # refuses a column whose squares vanish
    return Products(products, n, lambda: Rows(matrix, response))
