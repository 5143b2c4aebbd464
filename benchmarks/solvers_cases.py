"""The problems that the solver benchmark times."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

import shrinkage
from shrinkage.inputs import Array
from shrinkage.solvers.gram import FEW

UNSEEN_SEEDS = range(2027, 2031)  # tune on others, so that these stay unseen

_MOST_ENTRIES = 4_000_000


@dataclass(frozen=True)
class Case:
    """Solve each (X, y) of `samples` at every one of `lams`."""

    name: str
    samples: list[tuple[Array, Array]]
    lams: Array
    alpha: float = 1.0

    @property
    def kind(self) -> str:
        n, p = self.samples[0][0].shape
        shape = f"up to {FEW} columns" if p <= FEW else "tall" if p <= n else "wide"
        return f"{'lasso' if self.alpha == 1 else 'elastic net'}, {shape}"


def main_cases() -> Iterator[Case]:
    """The book's own problems, and large ones of the usual kinds."""
    sparse, collinear = shrinkage.sparse_data(), shrinkage.collinear_data()
    yield Case("one fit, 80 x 200", [(sparse.X, sparse.y)], np.array([0.05]))
    yield Case("one fit, collinear 100 x 8", [(collinear.X, collinear.y)], np.array([0.1]))
    yield path_case("path, 80 x 200", sparse.X, sparse.y)
    yield path_case("path, 500 x 5000, AR(1) 0.6", *simulate(500, 5000, chain=0.6))
    yield path_case("path, 20000 x 200", *simulate(20000, 200))
    yield path_case("10-fold paths, 80 x 200", sparse.X, sparse.y, folds=10)
    yield path_case("10-fold paths, diabetes 442 x 64", *diabetes_with_interactions(), folds=10)
    yield path_case(
        "alpha 0.5 path, 200 x 2000, equicorrelation 0.5",
        *simulate(200, 2000, common=0.5),
        alpha=0.5,
    )


def other_cases() -> Iterator[Case]:
    """Other shapes, chosen to be hard in different ways."""
    yield path_case("path, 30 x 10", *simulate(30, 10, true=4))
    yield path_case("path, 1000 x 300, all true", *simulate(1000, 300, true=300))
    yield path_case(
        "path, 5000 x 400, AR(1) 0.8, 40 true", *simulate(5000, 400, true=40, chain=0.8)
    )
    yield path_case("path, 100 x 20000", *simulate(100, 20000, true=10))
    yield path_case("path, 300 x 600, AR(1) 0.95", *simulate(300, 600, chain=0.95))
    yield path_case("path, 300 x 2500, equicorrelation 0.3", *simulate(300, 2500, common=0.3))
    yield path_case("the same with 200 true", *simulate(300, 2500, true=200, common=0.3))
    X, y = simulate(150, 200)
    yield path_case("path, 150 x 400, every column twice", np.hstack([X, X]), y)
    yield path_case("alpha 0.9 path, 2000 x 100", *simulate(2000, 100, common=0.3), alpha=0.9)
    yield path_case("alpha 0.02 path, 100 x 5000", *simulate(100, 5000), alpha=0.02)
    X, y = simulate(1000, 2000, chain=0.5)
    yield Case("one fit, 1000 x 2000", [(X, y)], np.array([shrinkage.lam_max(X, y) / 30]))


def drawn_cases(seed: int) -> Iterator[Case]:
    """Paths of random shapes: twenty lassos and four elastic nets."""
    rng = np.random.default_rng(seed)
    for alpha in [1.0] * 20 + [0.9, 0.5, 0.5, 0.1]:
        n = p = _MOST_ENTRIES
        while n * p > _MOST_ENTRIES:
            n, p = np.exp(rng.uniform(np.log([30, 10]), np.log(20000))).astype(int).tolist()
        true = min(int(rng.choice([5, 20, 100])), p)
        rho, is_chain = float(rng.choice([0, 0.3, 0.6, 0.9])), rng.random() < 0.5
        X, y = simulate(n, p, true, chain=rho * is_chain, common=rho * (not is_chain))
        columns = f"{'AR(1)' if is_chain else 'equicorrelation'} {rho:g}" if rho else "independent"
        yield path_case(f"alpha {alpha:g}, {n} x {p}, {columns}, {true} true", X, y, alpha)


def path_case(name: str, X: Array, y: Array, alpha: float = 1.0, folds: int = 0) -> Case:
    """100 values from lam_max down to a hundredth of it, on all rows or on each training fold."""
    lams = shrinkage.lam_max(X, y, alpha) * np.geomspace(1, 0.01, 100)
    if not folds:
        return Case(name, [(X, y)], lams, alpha)
    labels = shrinkage.fold_labels(len(y), folds)
    return Case(name, [(X[labels != k], y[labels != k]) for k in range(folds)], lams, alpha)


def simulate(
    n: int, p: int, true: int = 20, chain: float = 0.0, common: float = 0.0
) -> tuple[Array, Array]:
    """Normal columns, correlated as an AR(1) `chain` or by a `common` factor; noise of sd 1."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, p))
    if chain:
        for j in range(1, p):
            X[:, j] = chain * X[:, j - 1] + np.sqrt(1 - chain**2) * X[:, j]
    if common:
        X = np.sqrt(1 - common) * X + np.sqrt(common) * rng.normal(size=(n, 1))
    w = np.zeros(p)
    w[rng.choice(p, true, replace=False)] = rng.normal(size=true)
    return X, X @ w + rng.normal(size=n)


def diabetes_with_interactions() -> tuple[Array, Array]:
    """The 10 columns, their 45 products and 9 squares (sex has two values), standardised."""
    table, y = shrinkage.load_diabetes()
    Z = shrinkage.standardize(table)
    products = [a * b for a, b in combinations(Z.T, 2)]
    X = np.column_stack([Z, *products, np.delete(Z, 1, axis=1) ** 2])
    return shrinkage.standardize(X), np.asarray(y - y.mean())
