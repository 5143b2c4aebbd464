"""The work of one fold: learn from its training rows, and score on its held-out rows."""

from collections.abc import Callable
from copy import copy
from functools import partial

import numpy as np

from ..inputs import Array, column_sizes
from ..progress import with_progress
from .folds import Mask, Split
from .moments import Blocks, Moments, Roots, Summary
from .sample import Sample
from .training import Training

# From a mask of training rows, the value that stands in for the blanks of each column.
Fill = Callable[[Mask], Array]

_MOST_BLOCKS = 100
_SPARE_MEMORY = 2**22  # entries that the blocks may take, however small X is
_NARROW = 300  # columns, beyond which a single fit needs few of the cross products
_KEPT = 0.1  # the share of a column's variance that filling its blanks anew must leave


class Validation:
    """A sample and its splits. With `fill`, X may hold NaN, which each fold fills for itself.

    A tall sample is read once, into the moments of its blocks. Any other, and any fold that cuts
    through a block, is worked from its rows.
    """

    def __init__(self, sample: Sample, splits: list[Split], fill: Fill | None = None) -> None:
        self.sample, self.splits, self.rows, self._fill = sample, splits, sample.counted, fill
        n, p = sample.X.shape
        self._blank = np.flatnonzero(np.isnan(sample.X.sum(axis=0))) if fill else np.zeros(0, int)
        self._usual = self._stand_ins(self.rows)
        self._blocks = None
        if _blocks_pay(n, p + len(self._blank), len(splits)):
            self._blocks = Blocks(splits, self.rows, sample.weights, self._with_marks)
            every = self._blocks.total(Moments, self._blocks.making_up(self.rows))
            squares = every.scatter.diagonal() / every.weight + every.origin**2
            column_sizes(sample.X, squares[:p])  # refuses a column whose squares underflow

    def within(self, rows: Mask, splits: list[Split]) -> "Validation":
        """The inner level of a nested validation: only these rows, with splits of their own."""
        inner = copy(self)
        inner.rows, inner.splits = rows & self.rows, splits
        return inner

    def whole(self) -> Training:
        """All rows, which place the grid and give the final model."""
        return self._training(self.rows, self._stand_ins(self.rows))

    def errors(self, wanted: dict[float, Array]) -> dict[float, Array]:
        """For each alpha, the weighted mean squared error of each fold (a row) at each lam.

        A fold is made ready once, and serves every alpha.
        """
        errors = {alpha: list[Array]() for alpha in wanted}
        for split in with_progress(self.splits, "cross-validation"):
            stand_ins = self._stand_ins(split.train)
            training = self._training(split.train, stand_ins)
            for alpha, lams in wanted.items():
                coefs = training.standardized_path(lams, alpha)
                errors[alpha].append(self._score(training, split.test, stand_ins, coefs))
        return {alpha: np.array(rows) for alpha, rows in errors.items()}

    def _score(self, training: Training, test: Mask, stand_ins: Array, coefs: Array) -> Array:
        if summary := self._summary(test, stand_ins):
            return training.errors_on_summary(summary, coefs)
        return training.errors_on_rows(self._filled(test, stand_ins), coefs)

    def _training(self, rows: Mask, stand_ins: Array) -> Training:
        if summary := self._summary(rows, stand_ins):
            return Training.of_summary(summary, int(np.count_nonzero(rows)), self.sample)
        return Training.of(self._filled(rows, stand_ins))

    def _stand_ins(self, train: Mask) -> Array:
        """For the columns that have blanks."""
        return self._fill(train)[self._blank] if self._fill and self._blank.size else np.zeros(0)

    def _filled(self, rows: np.ndarray, stand_ins: Array) -> Sample:
        own = self.sample.rows(rows)
        for j, value in zip(self._blank, stand_ins, strict=True):
            own.X[np.isnan(own.X[:, j]), j] = value
        return own

    def _with_marks(self, positions: np.ndarray) -> Array:
        """[X, y, marks], with the blanks filled as for all rows, and marked by a 1."""
        p = self.sample.X.shape[1]
        rows = np.empty((len(positions), p + 1 + len(self._blank)))
        rows[:, :p], rows[:, p] = self.sample.X[positions], self.sample.y[positions]
        if self._blank.size:
            rows[:, p + 1 :] = marks = np.isnan(rows[:, self._blank])
            rows[:, self._blank] = np.where(marks, self._usual, rows[:, self._blank])
        return rows

    def _summary(self, rows: Mask, stand_ins: Array) -> Summary | None:
        """Of [X, y]. Filling a column with another value adds a multiple of its marks."""
        if not (self._blocks and (blocks := self._blocks.making_up(rows))):
            return None
        total = partial(self._blocks.total, blocks=blocks)
        if not self._blank.size:
            return Summary(total(Moments), partial(total, Roots))
        marked, width = total(Moments), self.sample.X.shape[1] + 1
        refill = np.eye(len(marked.origin), width)
        refill[np.arange(width, len(refill)), self._blank] = stand_ins - self._usual
        moments = marked.combined(refill)
        # A column that the new value makes nearly constant has lost its digits by cancellation.
        if np.any(moments.scatter.diagonal() < _KEPT * marked.scatter.diagonal()[:width]):
            return None
        return Summary(moments, lambda: total(Roots).combined(refill))


def _blocks_pay(n: int, p: int, folds: int) -> bool:
    """Whether X is tall, and its blocks are few and take no more memory than it does."""
    fit_in_memory = folds <= _MOST_BLOCKS and folds * p * p <= max(n * p, _SPARE_MEMORY)
    return n > 2 * p and fit_in_memory and (folds > 0 or p <= _NARROW)
