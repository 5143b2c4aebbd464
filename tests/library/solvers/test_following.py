"""Both ways of following a lasso's knots find them unaided, whatever the shape."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import lars_path

from shrinkage import lam_max, load_diabetes, path, standardize
from shrinkage.solvers import active_set, following, gram, tableau, working_set
from shrinkage.solvers.exchange import exchange_path


@pytest.fixture
def unaided(monkeypatch):
    for other_way in ["candidates", "descend"]:
        monkeypatch.setattr(active_set, other_way, lambda *_: pytest.fail("following gave up"))


def problem(n, p, true=20):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, p)) + 0.5 * rng.normal(size=(n, 1))
    return X, X[:, :true] @ rng.normal(size=min(p, true)) + rng.normal(size=n)


def by_lars(X, y, lams):
    knots, _, coefs = lars_path(X, y, method="lasso", alpha_min=lams[-1] / 2)
    return np.array([np.interp(-lams, -knots, column) for column in coefs]).T


@pytest.mark.parametrize(
    "shape",
    [(60, 20), (25, 100), (40, 300), (900, 260), (40, 1500), (300, 500)],
    ids=["table", "wide table", "whole Gram", "lazy Gram", "working set", "nearly square"],
)
def test_a_path_equals_scikit_learns_lars(unaided, shape):
    X, y = problem(*shape)
    lams = lam_max(X, y) * np.geomspace(0.99, 0.01, 40)
    assert_allclose(path(X, y, lams), by_lars(X, y, lams), atol=1e-9)


@pytest.mark.parametrize("few", [0, 128], ids=["tableau", "table"])
def test_a_column_leaves_and_returns_with_the_other_sign(unaided, monkeypatch, few):
    monkeypatch.setattr(following, "FEW", few)
    table, y = load_diabetes()
    X, y = standardize(table), np.asarray(y - y.mean())
    lams = lam_max(X, y) * np.geomspace(0.5, 1e-4, 200)
    coefs = path(X, y, lams)
    assert_allclose(coefs, by_lars(X, y, lams), atol=1e-8)
    signs = np.sign(coefs[:, 6])  # s3, as in Efron and others (2004)
    assert signs[np.flatnonzero(np.diff(signs)) + 1][-2:].tolist() == [0, 1]


@pytest.mark.parametrize("shape", [(40, 15), (30, 100), (30, 400)])
def test_of_twin_columns_one_is_used(unaided, shape):
    X, y = problem(*shape)
    lams = lam_max(X, y) * np.geomspace(0.99, 0.01, 30)
    first, second = np.hsplit(path(np.hstack([X, -X]), y, lams), 2)
    assert_allclose(first - second, path(X, y, lams), atol=1e-10)
    assert not (first * second).any()


@pytest.mark.parametrize("p", [8, 200])
def test_a_lam_exactly_at_a_knot_leaves_that_column_at_zero(unaided, p):
    X = np.linalg.qr(np.random.default_rng(0).normal(size=(p, p)))[0] * np.sqrt(p)
    z = np.arange(p, 0.0, -1)
    coefs, expected = path(X, X @ z, z), np.maximum(z - z[:, None], 0)
    assert_allclose(coefs, expected, atol=1e-10)
    assert_array_equal(coefs == 0, expected == 0)


@pytest.mark.parametrize("shape", [(25, 500), (140, 130)], ids=["wide", "tall"])
def test_short_stretches_and_frequent_updates_change_no_answer(
    monkeypatch, draw, assert_optimal, shape
):
    X, y = draw(0, *shape)
    lams = lam_max(X, y) * np.geomspace(1, 0.01, 8)
    plain = path(X, y, lams)
    monkeypatch.setattr(tableau, "_WAITING", 3)
    monkeypatch.setattr(tableau, "_WAITING_SHARE", 0)
    monkeypatch.setattr(working_set, "_USED_UP", 0.2)
    monkeypatch.setattr(working_set, "_LONG", 3)
    for lam, w, other in zip(lams, path(X, y, lams), plain, strict=True):
        assert_optimal(X, y, w, lam, 1)
        assert_allclose(X @ w, X @ other, atol=1e-8 * np.abs(y).max())


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("true, shares", [(5, (0, 0.3)), (260, (1, 1))])
def test_a_tall_x_costs_rows_of_the_gram_matrix_as_it_needs_them(
    unaided, monkeypatch, assert_optimal, order, true, shares
):
    made, make = [], gram.LazyGram.__init__
    monkeypatch.setattr(
        gram.LazyGram, "__init__", lambda *given: made.append(given[0]) or make(*given)
    )
    X, y = problem(2000, 260, true)
    lams = lam_max(X, y) * np.geomspace(1, 0.03, 10)
    assert_optimal(X, y, path(np.asarray(X, order=order), y, lams)[-1], lams[-1], 1)
    [lazy] = made
    assert shares[0] <= lazy.known.mean() <= shares[1]
    assert_allclose(lazy.matrix[lazy.known], X.T[lazy.known] @ X / 2000, atol=1e-13)


def test_the_table_gives_no_row_beyond_its_last_knot():
    z, lams = np.array([4.0, -3, 2, 1]), np.array([3.5, 2.5, 1.5, 0.5])
    coefs = exchange_path(np.eye(4), z, lams, most_knots=3)
    assert_allclose(coefs, [[0.5, 0, 0, 0], [1.5, -0.5, 0, 0]])


def test_the_table_follows_columns_out_and_in_again():
    X, y = problem(25, 60)
    lams = lam_max(X, y) * np.geomspace(0.99, 0.01, 60)
    expected = by_lars(X, y, lams)
    assert np.count_nonzero((expected[:-1] != 0) & (expected[1:] == 0)) > 2
    assert_allclose(exchange_path(X.T @ X / 25, y @ X / 25, lams, 240), expected, atol=1e-10)


def test_the_table_stops_where_a_nearly_dependent_column_would_enter():
    cosine = 1 - 1e-8
    G = np.array([[1, 0.6, 0], [0.6, 1, 0.8 * cosine], [0, 0.8 * cosine, 1]])  # x3 ~ x2 - 0.6 x1
    coefs = exchange_path(G, G @ [1, 1, 0] + [0, 0, 1e-3], np.array([0.5, 1e-4]), 12)
    assert_allclose(coefs, [[0.6875, 0.6875, 0]])
