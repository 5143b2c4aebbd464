import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import enet_path

from shrinkage import (
    ConvergenceError,
    collinear_data,
    elastic_net,
    lam_max,
    lasso,
    orthogonal_data,
    path,
    sparse_data,
    standardize,
)

SHAPES = [(1, 1), (1, 5), (2, 3), (5, 12), (12, 5), (30, 30)]


@pytest.mark.parametrize("alpha", [1, 0.999, 0.5, 1e-3, 0])
def test_every_family_meets_the_optimality_conditions(draw, assert_optimal, alpha):
    for seed in range(4):
        for n, p in SHAPES:
            X, y = draw(seed, n, p)
            lams = (lam_max(X, y) or 1) * np.array([2, 1, 0.7, 0.3, 0.05, 1e-3, 1e-8, 0])
            for lam, w in zip(lams, path(X, y, lams, alpha), strict=True):
                assert_optimal(X, y, w, lam, alpha)


@pytest.mark.parametrize("shape", [(20, 600), (750, 240)], ids=["wide", "tall"])
@pytest.mark.parametrize("alpha", [1, 0.05])
def test_so_do_problems_large_enough_for_a_working_set(draw, assert_optimal, shape, alpha):
    X, y = draw(0, *shape)
    lams = lam_max(X, y, alpha) * np.geomspace(1, 1e-3, 12)
    for lam, w in zip(lams, path(X, y, lams, alpha), strict=True):
        assert_optimal(X, y, w, lam, alpha)
    assert_optimal(X, y, elastic_net(X, y, lams[7], alpha), lams[7], alpha)


@pytest.mark.parametrize("alpha", [0.5, 0])
def test_coefficients_match_rational_arithmetic(draw, exact_solution, alpha):
    """A small violation does not certify coefficients, so compare the coefficients."""
    for seed, shape in enumerate([(14, 7), (4, 9)]):
        X, y = draw(seed, *shape)
        sizes = np.linalg.norm(X, axis=0)
        for lam in lam_max(X, y) * np.array([1e-1, 1e-5]):
            w = elastic_net(X, y, lam, alpha)
            truth = exact_solution(X, y, lam, alpha, w)
            assert_allclose(w * sizes, truth * sizes, atol=1e-8 * np.abs(truth * sizes).max())


@pytest.mark.parametrize("lam", [1e-2, 1e-6, 1e-10])
def test_lasso_on_raw_polynomial_columns_matches_rational_arithmetic(exact_solution, lam):
    x = np.linspace(0, 3, 25)
    X, y = x[:, None] ** np.arange(11), np.sin(3 * x)
    w = lasso(X, y, lam)
    assert_allclose(w, exact_solution(X, y, lam, 1, w), rtol=1e-6)


@pytest.mark.parametrize("distance", [1e-2, 1e-4, 1e-6, 1e-8, 1e-10])
def test_lasso_tells_near_copies_apart(exact_solution, distance):
    for seed in range(4):
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(20, 1)) + distance * rng.normal(size=(20, 4))
        y = X.sum(axis=1) + rng.normal(size=20)
        w = lasso(X, y, 0.1)
        assert_allclose(w, exact_solution(X, y, 0.1, 1, w), rtol=1e-6)


@pytest.mark.parametrize("distance", [1e-7, 1e-10])
def test_near_copies_with_almost_no_penalty_are_right_or_refused(exact_solution, distance):
    for seed in range(6):
        rng = np.random.default_rng(seed)
        X, y = rng.normal(size=(12, 1)) + distance * rng.normal(size=(12, 4)), rng.normal(size=12)
        try:
            w = lasso(X, y, 1e-12)
        except ConvergenceError:
            assert distance < 1e-9
            continue
        assert_allclose(w, exact_solution(X, y, 1e-12, 1, w), atol=1e-4 * np.abs(w).max())


def test_two_near_copies_that_are_both_active_get_their_own_shares(exact_solution):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(20, 1)) + 1e-6 * rng.normal(size=(20, 2))
    # Built so that both are active. Rounding the data alone moves the shares by 1e-5.
    y = X @ [1, 0.3] + 20 * 0.1 * np.linalg.pinv(X).T @ [1, 1]
    w = lasso(X, y, 0.1)
    assert np.all(w > 0)
    assert_allclose(w, exact_solution(X, y, 0.1, 1, w), atol=1e-4)


@pytest.mark.parametrize("alpha", [1, 0.5])
def test_a_tiny_lam_with_more_columns_than_rows_finds_the_right_signs(exact_solution, alpha):
    for seed in range(4):
        rng = np.random.default_rng(seed)
        X, y = rng.normal(size=(4, 12)), rng.normal(size=4)
        w = elastic_net(X, y, 1e-15, alpha)
        assert_allclose(w, exact_solution(X, y, 1e-15, alpha, w), rtol=1e-8)


def test_the_collinear_lasso_that_default_solvers_miss():
    data = collinear_data()
    w = lasso(data.X, data.y, 0.1)
    assert w.round(4).tolist() == [1.9851, 0, 0.8995, 0, 0, 0, 0, 0]
    assert np.count_nonzero(w) == 2


@pytest.mark.parametrize("alpha", [1, 0.7, 0.1])
@pytest.mark.parametrize("shape", [(60, 10), (30, 80)])
def test_agrees_with_tightly_converged_scikit_learn(shape, alpha):
    rng = np.random.default_rng(1)
    X = rng.normal(size=shape) + 0.5 * rng.normal(size=(shape[0], 1))
    y = X[:, :4] @ [3, -2, 1, 0.5] + rng.normal(size=len(X))
    lams = np.geomspace(2, 0.02, 8)
    theirs = enet_path(X, y, l1_ratio=alpha, alphas=lams, tol=1e-14, max_iter=100_000)[1].T
    ours = path(X, y, lams, alpha)
    assert_allclose(ours, theirs, atol=1e-9)
    assert_array_equal(ours == 0, theirs == 0)


def test_an_orthogonal_design_gives_the_closed_form_with_exact_zeros_at_each_threshold():
    data = orthogonal_data()
    b = data.X.T @ data.y / len(data.y)
    for j, lam in enumerate(np.abs(b)):
        w = elastic_net(data.X, data.y, 2 * lam, 0.5)
        assert_allclose(w, np.sign(b) * np.maximum(np.abs(b) - lam, 0) / (1 + lam), atol=1e-13)
        assert w[j] == 0
        assert not np.signbit(w[w == 0]).any()


@pytest.mark.parametrize("alpha", [1, 0.3])
def test_lam_max_is_exactly_where_the_model_empties(draw, alpha):
    X, y = draw(0, 15, 6)
    top = lam_max(X, y, alpha)
    assert not path(X, y, [top, 10 * top], alpha).any()
    assert elastic_net(X, y, top * (1 - 1e-9), alpha).any()


def test_path_keeps_the_order_given_with_repeats_and_zero():
    data = collinear_data()
    lams = [0.1, 0, 5, 0.1, 0.01]
    apart = [lasso(data.X, data.y, lam) for lam in lams]
    assert_allclose(path(data.X, data.y, lams), apart, atol=1e-9)


def test_the_lasso_saturates_and_the_elastic_net_does_not():
    rng = np.random.default_rng(77)
    X = standardize(rng.normal(size=(40, 200)))
    y = X[:, :60].sum(axis=1) + rng.normal(size=40)
    counts = [
        np.count_nonzero(path(X, y - y.mean(), [0.1, 0.001], alpha), axis=1).tolist()
        for alpha in (1, 0.9, 0.5, 0.1)
    ]
    assert counts == [[37, 39], [46, 51], [87, 90], [166, 167]]


def test_identical_columns_share_equally_under_a_ridge_part_and_not_under_the_lasso():
    rng = np.random.default_rng(2)
    X = np.tile(rng.normal(size=(30, 3)), 2)
    y = X.sum(axis=1) + rng.normal(size=30)
    shared = elastic_net(X, y, 0.1, 0.9)
    assert_allclose(shared[:3], shared[3:], atol=1e-12)
    assert_allclose(lasso(X, y, 0.1), [*lasso(X[:, :3], y, 0.1), 0, 0, 0], atol=1e-12)


@pytest.mark.parametrize("x_unit, y_unit", [(1e-40, 1), (1e40, 1e-30), (1, 1e60)])
def test_units_do_not_matter(x_unit, y_unit):
    data = sparse_data()
    w = lasso(data.X * x_unit, data.y * y_unit, 0.1 * x_unit * y_unit)
    assert_allclose(w * x_unit / y_unit, lasso(data.X, data.y, 0.1), rtol=1e-9)


@pytest.mark.parametrize("alpha", [1, 0.5, 0])
def test_a_zero_response_or_a_zero_matrix_gives_zeros(alpha):
    assert not path(np.ones((3, 2)), np.zeros(3), [1, 0], alpha).any()
    assert not path(np.zeros((3, 2)), np.ones(3), [1, 0], alpha).any()


@pytest.mark.parametrize("lam, alpha", [(0.05, 1), (1, 1e-3), (1, 0), (0, 0)])
def test_a_wide_problem_never_forms_a_p_by_p_matrix(assert_optimal, lam, alpha):
    rng = np.random.default_rng(3)
    X, y = rng.normal(size=(30, 6000)), rng.normal(size=30)
    elastic_net(X[:, :3], y, lam, alpha)  # imports are not the solver's memory
    tracemalloc.start()
    w = elastic_net(X, y, lam, alpha)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert_optimal(X, y, w, lam, alpha)
    assert peak < 6000**2 * 8 / 20
    assert alpha == 1 or np.count_nonzero(w) > 2000
