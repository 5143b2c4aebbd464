"""However it got there, a tableau is the swept matrix of its active columns."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from shrinkage.solvers import tableau as module
from shrinkage.solvers.gram import Gram, LazyGram
from shrinkage.solvers.problem import Rows
from shrinkage.solvers.tableau import Tableau


def swept(G, active):
    """The closed form."""
    inverse = np.zeros_like(G)
    inverse[np.ix_(active, active)] = np.linalg.inv(G[np.ix_(active, active)])
    border = np.where(active, -np.eye(len(G)), G)
    return G * np.outer(~active, ~active) - border.T @ inverse @ border


def assert_swept(tableau, G, active):
    T = swept(G, active)
    assert_allclose(tableau.times(np.eye(len(G))[active]), T[active], atol=1e-12)
    for j in np.flatnonzero(~active):
        u, pivot = tableau.sweep(j)
        assert_allclose(np.where(np.arange(len(G)) == j, pivot, u), T[j], atol=1e-12)
        assert tableau.sweep_to(active)


@pytest.mark.parametrize("waiting", [2, 300])
@pytest.mark.parametrize("seed", range(5))
def test_sweeping_going_back_and_renewing(monkeypatch, seed, waiting):
    monkeypatch.setattr(module, "_WAITING", waiting)
    monkeypatch.setattr(module, "_WAITING_SHARE", 0)
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(40, 6)) / 6
    G = X.T @ X
    G.flags.writeable = False
    tableau = Tableau(Gram(G), G.diagonal())
    for _ in range(4):
        seen = []
        for j in rng.integers(len(G), size=9):
            tableau.sweep(j)
            seen.append(tableau.active.copy())
        for active in [seen[-1], seen[4], rng.random(len(G)) < 0.5]:
            assert tableau.sweep_to(active)
            assert_swept(tableau, G, active)

        places = np.append(np.flatnonzero(~active)[:2], [len(G), len(G) + 1])
        X = np.pad(X, [(0, 0), (0, 2)])
        X[:, places] = rng.normal(size=(40, len(places))) / 6
        G = X.T @ X
        tableau.renew(places, G[places], G.diagonal())
        assert_swept(tableau, G, np.append(active, [False, False]))


def test_a_dependent_column_is_refused_and_changes_nothing():
    X = np.random.default_rng(0).normal(size=(10, 2)) @ [[1, 0, 1], [0, 1, 1]]
    G, first_two = X.T @ X, np.array([True, True, False])
    tableau = Tableau(Gram(G), G.diagonal())
    assert tableau.sweep_to(first_two)
    assert tableau.sweep(2) is None
    assert_allclose(tableau.times(np.eye(3)[:2]), swept(G, first_two)[:2])
    assert not tableau.sweep_to(np.ones(3, bool))


@pytest.mark.parametrize("waiting", [2, 300])
def test_a_lazy_gram_matrix_is_asked_for_every_row_that_is_read(monkeypatch, waiting):
    monkeypatch.setattr(module, "_WAITING", waiting)
    monkeypatch.setattr(module, "_WAITING_SHARE", 0)
    X, active = np.random.default_rng(0).normal(size=(100, 20)), np.arange(20) % 7 == 0
    G, lazy = X.T @ X / 100, LazyGram(Rows(X, X[:, 0]))
    lazy.matrix.fill(np.nan)
    assert_allclose(lazy.rows(np.array([1, 2])), G[1:3])
    tableau = Tableau(lazy, G.diagonal())
    assert tableau.sweep_to(active)
    lazy.learn(np.arange(20))
    assert_swept(tableau, G, active)
