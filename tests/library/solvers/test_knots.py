import numpy as np
import pytest
from numpy.testing import assert_allclose

from shrinkage import (
    ConvergenceError,
    lam_max,
    lasso,
    lasso_knots,
    least_squares,
    load_diabetes,
    path,
    sparse_data,
    standardize,
)
from shrinkage.solvers import knots as module
from shrinkage.solvers.updating import ActiveColumns


def test_diabetes_moves_as_published():
    table, y = load_diabetes()
    X, y = standardize(table), y - y.mean()
    knots = lasso_knots(X, y)
    moves = [(event.column + 1) * (1 if event.enters else -1) for event in knots.events]
    assert moves == [3, 9, 4, 7, 2, 10, 5, 8, 6, 1, -7, 7]
    assert [event.lam for event in knots.events] == knots.lams[:-1].tolist()
    assert_allclose(knots.coefs[-1], least_squares(X, y))


def test_agrees_with_the_solver_at_every_knot_down_to_lam_min():
    data = sparse_data()
    knots = lasso_knots(data.X, data.y, lam_min=0.02)
    assert (knots.lams[0], knots.lams[-1]) == (lam_max(data.X, data.y), 0.02)
    assert sum(not event.enters for event in knots.events) == 10
    solved = path(data.X, data.y, knots.lams)
    assert_allclose(knots.coefs, solved, atol=1e-11)
    assert np.array_equal(knots.coefs == 0, solved == 0)


def test_knots_and_the_lines_between_them_are_optimal(draw, assert_optimal):
    for seed in range(8):
        for shape in (1, 3), (5, 12), (12, 5), (15, 25), (9, 8), (8, 400):
            X, y = draw(seed, *shape)
            knots = lasso_knots(X, y)
            lams, coefs = knots.lams, knots.coefs
            assert np.all(np.diff(lams) < 0) and lams[-1] == 0
            middles = zip((lams[1:] + lams[:-1]) / 2, (coefs[1:] + coefs[:-1]) / 2, strict=True)
            for lam, w in [*zip(lams, coefs, strict=True), *middles]:
                assert_optimal(X, y, w, lam, 1)


def test_tied_columns_enter_at_one_knot():
    X = np.linalg.qr(np.random.default_rng(0).normal(size=(9, 3))).Q * 3
    knots = lasso_knots(X, X @ [1, -1, 2])
    assert_allclose(knots.lams, [2, 1, 0])
    assert [event.column for event in knots.events] == [2, 0, 1]


def test_above_lam_max_there_is_one_empty_row():
    knots = lasso_knots([[1.0]], [1.0], lam_min=2)
    assert (knots.lams.tolist(), knots.coefs.tolist(), knots.events) == ([2], [[0]], ())


def test_a_knot_that_fails_the_conditions_raises(monkeypatch):
    exact = ActiveColumns.least_squares
    monkeypatch.setattr(ActiveColumns, "least_squares", lambda self: (exact(self)[0], np.zeros(2)))
    with pytest.raises(ConvergenceError):
        lasso_knots(np.eye(2), [2, 1])


def assert_same_knots(one, other):
    assert [(e.column, e.enters) for e in one.events] == [
        (e.column, e.enters) for e in other.events
    ]
    assert_allclose(one.lams, other.lams, rtol=1e-5)
    assert_allclose(one.coefs, other.coefs, atol=1e-5)


@pytest.mark.parametrize("lam_min", [0, 0.01])
def test_an_ordinary_tall_x_is_traced_to_the_knots_of_the_careful_walk(monkeypatch, lam_min):
    table, y = load_diabetes()
    X = standardize(table)
    with monkeypatch.context() as patch:
        patch.setattr(module, "_traced", lambda *_: None)
        walked = lasso_knots(X, y, lam_min)
    monkeypatch.setattr(module, "_walked", lambda *_: pytest.fail("tracing gave up"))
    assert_same_knots(lasso_knots(X, y, lam_min), walked)


def test_a_column_that_leaves_a_tall_x_is_exactly_zero_there(monkeypatch):
    monkeypatch.setattr(module, "_walked", lambda *_: pytest.fail("tracing gave up"))
    rng = np.random.default_rng(0)
    found = lasso_knots(rng.normal(size=(45, 40)).cumsum(axis=1), rng.normal(size=45))
    leaving = [event for event in found.events if not event.enters]
    assert len(leaving) > 5
    assert not any(found.coefs[found.lams == event.lam, event.column] for event in leaving)


def test_knots_that_fail_the_check_are_never_returned(monkeypatch):
    table, y = load_diabetes()
    right, values = lasso_knots(X := standardize(table), y), module.Homotopy.values

    def spoilt_at_zero(homotopy, lam):
        return values(homotopy, lam) * (1 if lam else 1.01)

    monkeypatch.setattr(module.Homotopy, "values", spoilt_at_zero)
    assert_same_knots(lasso_knots(X, y), right)


@pytest.mark.parametrize("times", [0, 3])
def test_watching_few_columns_changes_no_knot(monkeypatch, times):
    rng = np.random.default_rng(8)
    X = np.c_[rng.normal(size=(15, 400)), 1.7e9 + rng.uniform(0, 60, (15, times))]
    y = X[:, :3].sum(axis=1) + rng.normal(size=15)
    monkeypatch.setattr(module, "_SPARE", 100)
    every = lasso_knots(X, y)
    monkeypatch.setattr(module, "_SPARE", 1)
    monkeypatch.setattr(module, "_STRETCH", 4)
    assert_same_knots(lasso_knots(X, y), every)


@pytest.mark.parametrize("n, seed", [(40, 1), (64, 4), (100, 2), (100, 6), (300, 0)])
def test_unix_times_beside_ordinary_columns_meet_the_stated_bound(n, seed):
    rng = np.random.default_rng(seed)
    Z = rng.normal(size=(n, 60))
    if seed % 2:
        times = rng.uniform(0, 60, (n, 3))
    else:
        times = rng.uniform(0, 3e7, (n, 1)) + rng.integers(0, 60, (n, 3))
    X, y = np.c_[Z, 1.7e9 + times], Z[:, :5].sum(axis=1) + rng.normal(size=n) + seed % 3 * 50
    knots, solved = lasso_knots(X, y), lasso(X, y, 0.05)
    between = [np.interp(-0.05, -knots.lams, column) for column in knots.coefs.T]
    assert_allclose(between, solved, atol=1e-6)
    sizes = np.sqrt(np.mean(X**2, axis=0))
    for lam, w in [*zip(knots.lams, knots.coefs, strict=True), (0.05, solved)]:
        pull = (y - X @ w) @ X / n
        excess = np.where(w == 0, np.abs(pull) - lam, np.abs(pull - lam * np.sign(w)))
        assert np.all(excess <= 2e-13 * sizes * (np.sqrt(np.mean(y**2)) + sizes @ np.abs(w)))


def test_every_block_of_a_very_tall_x_is_read_and_checked(assert_optimal):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(9001, 4))
    y = X @ [2, -1, 0.5, 0] + rng.normal(size=9001)
    knots = lasso_knots(X, y, 0.001)
    for lam, w in zip(knots.lams, knots.coefs, strict=True):
        assert_optimal(X, y, w, lam, 1)
    X[9000, 2] = np.nan
    with pytest.raises(ValueError, match=r"missing value \(NaN\) in column 2, row 9000"):
        lasso_knots(X, y)
