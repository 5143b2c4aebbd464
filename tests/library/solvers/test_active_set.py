"""The fast guesses may be wrong without harm, and on ordinary data they are right."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from shrinkage import lam_max, path
from shrinkage.solvers import active_set, pivoting, systems
from shrinkage.solvers.design import Stretch, design_of
from shrinkage.solvers.problem import Rows


def problem(n, p, common=0.0):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, p)) + common * rng.normal(size=(n, 1))
    return X, X[:, :40] @ rng.normal(size=min(p, 40)) + rng.normal(size=n)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda found: found * (1 + 1e-8),
        lambda found: found + 1e-20,
        lambda found: 0 * found,
        lambda found: found * np.nan,
        lambda found: found[:0],
        lambda found: np.vstack([found[:-1], -found[-1:]]),
    ],
    ids=["imprecise", "no zeros", "all zeros", "NaN", "stuck", "last row wrong"],
)
@pytest.mark.parametrize("shape, alpha", [((30, 10), 1), ((15, 500), 1), ((30, 10), 0.5)])
def test_a_wrong_candidate_is_never_returned(monkeypatch, spoil, shape, alpha):
    X, y = problem(*shape)
    lams = lam_max(X, y, alpha) * np.geomspace(0.8, 0.1, 5)
    right, candidates = path(X, y, lams, alpha), active_set._Solver._candidates

    def spoilt(*given):
        stops, places, coefs = candidates(*given)
        return Stretch(stops[: len(spoil(coefs))], places, spoil(coefs))

    monkeypatch.setattr(active_set._Solver, "_candidates", spoilt)
    got = path(X, y, lams, alpha)
    assert_allclose(got, right, atol=1e-11, rtol=0)
    assert_array_equal(got == 0, right == 0)


@pytest.mark.parametrize("points", [1, 40])
@pytest.mark.parametrize(
    "n, p, common, copies, alpha",
    [
        (40, 100, 0, 1, 1),
        (40, 1500, 1, 1, 1),
        (500, 300, 0.5, 1, 1),
        (500, 300, 0.5, 1, 0.5),
        (900, 260, 0.5, 1, 1),
        (900, 260, 0.5, 1, 0.5),
        (60, 20, 0, 2, 1),
        (40, 1500, 1, 1, 0.5),
        (30, 1500, 0, 1, 0.01),
    ],
)
def test_ordinary_data_never_needs_the_slow_safeguard(
    monkeypatch, assert_optimal, n, p, common, copies, alpha, points
):
    monkeypatch.setattr(active_set, "descend", lambda *_: pytest.fail("the fast ways gave up"))
    monkeypatch.setattr(systems, "_CHUNK", 50)
    X, y = problem(n, p, common)
    X = np.tile(X, copies)
    lams = lam_max(X, y, alpha) * np.geomspace(0.01, 1, points)
    assert_optimal(X, y, path(X, y, lams, alpha)[0], lams[0], alpha)


@pytest.mark.parametrize("shape", [(30, 140), (15, 500)])
def test_a_column_left_out_of_the_candidates_is_found(monkeypatch, shape):
    X, y = problem(*shape)
    lams = lam_max(X, y) * np.geomspace(0.8, 0.1, 5)
    right, candidates = path(X, y, lams), active_set._Solver._candidates

    def empty(*given):
        stops, places, coefs = candidates(*given)
        return Stretch(stops, places[:0], coefs[:, :0])

    monkeypatch.setattr(active_set._Solver, "_candidates", empty)
    assert_allclose(path(X, y, lams), right, atol=1e-11)


@pytest.mark.parametrize("shape", [(30, 150), (80, 200), (60, 900)])
def test_a_lasso_that_fills_every_row_takes_few_solves(monkeypatch, assert_optimal, shape):
    (X, y), solves, solve = problem(*shape), [], systems.solve_positive
    monkeypatch.setattr(systems, "solve_positive", lambda *given: solves.append(1) or solve(*given))
    monkeypatch.setattr(active_set, "descend", lambda *_: pytest.fail("the fast ways gave up"))
    lam = lam_max(X, y) / 1000
    [w] = path(X, y, [lam])
    assert_optimal(X, y, w, lam, 1)
    assert np.count_nonzero(w) > 0.95 * len(y)
    assert len(solves) < 60


def test_hundreds_of_nearly_equal_columns_pass_the_check_at_once(monkeypatch, assert_optimal):
    checks, check = [], active_set.check
    monkeypatch.setattr(active_set, "check", lambda *given: checks.append(1) or check(*given))
    rng = np.random.default_rng(0)
    X = rng.normal(size=(94, 1)) + 0.1 * rng.normal(size=(94, 300))
    y = np.round(2 * rng.normal(size=94))
    lams = lam_max(X, y, 0.01) * np.geomspace(1, 1e-4, 60)
    assert_optimal(X, y, path(X, y, lams, 0.01)[-1], lams[-1], 0.01)
    assert len(checks) == 1


def test_twin_columns_with_next_to_no_ridge_share_the_lassos_coefficient():
    (X, y), alpha = problem(30, 4), 1 - 2**-53
    lams = lam_max(X, y) * np.geomspace(0.1, 0.001, 15)
    first, second = np.hsplit(path(np.tile(X, 2), y, lams, alpha), 2)
    assert_allclose(first + second, path(X, y, lams), atol=1e-10)


@pytest.mark.parametrize("alpha", [0.05, 0.9])
def test_solving_all_lams_together_changes_no_answer(monkeypatch, draw, assert_optimal, alpha):
    X, y = draw(0, 30, 9)
    lams = lam_max(X, y, alpha) * np.geomspace(1, 0.01, 20)
    together = path(X, y, lams, alpha)
    monkeypatch.setattr(pivoting, "_STACKED", 0)
    assert_allclose(together @ X.T, path(X, y, lams, alpha) @ X.T, atol=1e-8 * np.abs(y).max())
    for lam, w in zip(lams, together, strict=True):
        assert_optimal(X, y, w, lam, alpha)


def test_a_small_elastic_net_is_solved_at_all_lams_together(monkeypatch, exact_solution):
    monkeypatch.setattr(pivoting, "_one_by_one", lambda *_: pytest.fail("left to single solves"))
    X, y = problem(40, 6)
    lams = lam_max(X, y, 0.5) * np.geomspace(1, 0.01, 20)
    for lam, w in zip(lams[1::6], path(X, y, lams, 0.5)[1::6], strict=True):
        assert_allclose(w, exact_solution(X, y, lam, 0.5, w), rtol=1e-12)


def wide_design(X, y, own):
    """Its `pulls` as a function of the coefficients of its own columns."""
    design = design_of(Rows(X, y), np.ones(X.shape[1]), has_ridge=False)
    design.focus(np.isin(np.arange(X.shape[1]), own))
    return lambda coefs, l1: design.pulls(Stretch(l1[:, 0], own, coefs), l1)


def test_a_column_that_pulls_too_hard_only_inside_a_stretch_is_found():
    rng = np.random.default_rng(0)
    X, l1 = rng.normal(size=(30, 2000)), np.linspace(1, 0.9, 7)[:, None]
    y, own = rng.normal(size=30) / 2, np.arange(20)
    pulls, verdicts = wide_design(X, y, own), set()
    for detour in np.geomspace(0.02, 0.6, 30):
        coefs = detour * rng.normal(size=(7, 20))
        coefs[[0, -1]] = 0
        fine = np.all(np.abs((y - coefs @ X[:, own].T) @ X[:, 20:] / 30) <= l1, axis=1)
        assert_array_equal(np.all(np.abs(pulls(coefs, l1).outside) <= l1, axis=1), fine)
        verdicts.add((fine[0] and fine[-1], fine.all()))
    assert verdicts == {(True, True), (True, False)}


@pytest.mark.parametrize("gap", [0.99, 0.5, 1.2], ids=["next", "far below", "gone back"])
def test_the_end_of_one_stretch_clears_no_column_that_fails_the_next(gap):
    rng = np.random.default_rng(1)
    X, y, own = rng.normal(size=(30, 2000)), rng.normal(size=30) / 2, np.arange(20)
    pulls, l1, failures = wide_design(X, y, own), np.geomspace(1, 0.9, 5)[:, None], 0
    for size in np.geomspace(0.001, 0.1, 30):
        pulls(size * rng.normal(size=(5, 20)), 0.3 * l1 / l1[-1])
        coefs = size * rng.normal(size=(5, 20))
        failing = np.abs((y - coefs @ X[:, own].T) @ X / 30) > 0.3 * gap * l1
        missed = set(np.flatnonzero(failing.any(axis=0))) - set(own)
        assert missed <= set(pulls(coefs, 0.3 * gap * l1).others)
        failures += len(missed)
    assert failures


@pytest.mark.parametrize("shape, alpha", [((60, 30), 0.5), ((30, 900), 0.02), ((400, 330), 0.3)])
def test_an_elastic_net_on_an_uneven_grid_equals_its_single_fits(shape, alpha):
    X, y = problem(*shape, common=0.5)
    steps = np.random.default_rng(2).choice([1e-15, 1e-3, 0.05, 0.4], 25)
    lams = lam_max(X, y, alpha) * np.exp(-np.cumsum(steps))
    singles = [path(X, y, [lam], alpha)[0] for lam in lams]
    assert_allclose(path(X, y, lams, alpha), singles, atol=1e-10)


@pytest.mark.parametrize("shape", [(20, 700), (750, 240)])
def test_an_l1_too_small_to_divide_by_gives_ridge(shape):
    (X, y), lams = problem(*shape), [3, 1, 0.5, 0.1]
    assert_allclose(path(X, y, lams, 1e-320), path(X, y, lams, 0), atol=1e-12)
