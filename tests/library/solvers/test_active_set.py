"""The fast guesses may be wrong without harm, and on ordinary data they are right."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from shrinkage import lam_max, path
from shrinkage.solvers import active_set, design, settled, systems, working_set
from shrinkage.solvers.design import design_of
from shrinkage.solvers.pivoting import Course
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
@pytest.mark.parametrize("shape", [(30, 10), (15, 400)])
def test_a_wrong_candidate_is_never_returned(monkeypatch, spoil, shape):
    X, y = problem(*shape)
    lams = lam_max(X, y) * np.geomspace(0.8, 0.1, 5)
    right, candidates = path(X, y, lams), active_set.candidates
    monkeypatch.setattr(active_set, "candidates", lambda *given: spoil(candidates(*given)))
    got = path(X, y, lams)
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
        (60, 20, 0, 2, 1),
        (40, 1500, 1, 1, 0.5),
        (30, 1500, 0, 1, 0.01),
    ],
)
def test_ordinary_data_never_needs_the_slow_safeguard(
    monkeypatch, assert_optimal, n, p, common, copies, alpha, points
):
    monkeypatch.setattr(active_set, "descend", lambda *_: pytest.fail("pivoting gave up"))
    monkeypatch.setattr(systems, "_CHUNK", 50)
    X, y = problem(n, p, common)
    X = np.tile(X, copies)
    lams = lam_max(X, y, alpha) * np.geomspace(0.01, 1, points)
    assert_optimal(X, y, path(X, y, lams, alpha)[0], lams[0], alpha)


@pytest.mark.parametrize("shape", [(30, 150), (80, 200), (60, 900)])
def test_a_lasso_that_fills_every_row_takes_few_solves(monkeypatch, assert_optimal, shape):
    (X, y), solves, solve = problem(*shape), [], systems.solve_positive
    monkeypatch.setattr(systems, "solve_positive", lambda *given: solves.append(1) or solve(*given))
    lam = lam_max(X, y) / 1000
    [w] = path(X, y, [lam])
    assert_optimal(X, y, w, lam, 1)
    assert np.count_nonzero(w) > 0.95 * len(y)
    assert len(solves) < 250


@pytest.mark.parametrize("shape", [(25, 400), (140, 130)], ids=["wide", "tall"])
def test_settling_columns_changes_no_answer(monkeypatch, draw, assert_optimal, shape):
    X, y = draw(0, *shape)
    lams = lam_max(X, y) * np.geomspace(1, 0.01, 20)
    plain = path(X, y, lams)
    monkeypatch.setattr(settled, "_FEWEST", 1)
    monkeypatch.setattr(working_set, "_LONG", 5)
    monkeypatch.setattr(design, "_CHEAP", 0)
    for lam, w, other in zip(lams, path(X, y, lams), plain, strict=True):
        assert_optimal(X, y, w, lam, 1)
        assert_allclose(X @ w, X @ other, atol=1e-8 * np.abs(y).max())


def test_a_reduced_system_gives_the_lassos_own_solutions():
    X, y = problem(300, 120)
    lams = lam_max(X, y) * np.geomspace(1e-3, 9e-4, 6)
    right = path(X, y, lams)
    whole = design_of(Rows(X, y), np.ones(120)).system(np.arange(120), has_ridge=False)
    reduced = settled.settle(whole, right[0], right[0], len(lams))
    signs = np.sign(right[0, reduced.unsettled])
    signs.flags.writeable = False
    found = active_set.candidates(reduced, signs, Course(lams[0], lams, 1.0, 1e-14, 300))
    assert_allclose(reduced.completed(found, lams), right, atol=1e-12)
    assert reduced.completed(found[:0], lams).shape == (0, 120)  # as when pivoting gets stuck


def test_a_solve_leaves_the_callers_signs_alone():
    X, y = problem(20, 2)
    system = design_of(Rows(np.tile(X, 2), y), np.ones(4)).system(np.arange(4), has_ridge=False)
    signs = np.ones(4)
    assert system.solve_line(signs).tolist() == [1, 1, 0, 0]
    assert signs.all()


def test_a_column_that_pulls_too_hard_only_inside_a_stretch_is_found():
    rng = np.random.default_rng(0)
    X, l1 = rng.normal(size=(30, 2000)), np.linspace(1, 0.9, 7)[:, None]
    y, own = rng.normal(size=30) / 2, np.arange(20)
    wide, verdicts = design_of(Rows(X, y), np.ones(2000)), set()
    for detour in np.geomspace(0.02, 0.6, 30):
        coefs = detour * rng.normal(size=(7, 20))
        coefs[[0, -1]] = 0
        fine = np.all(np.abs((y - coefs @ X[:, own].T) @ X[:, 20:] / 30) <= l1, axis=1)
        assert_array_equal(np.all(np.abs(wide.pulls(own, coefs, l1).outside) <= l1, axis=1), fine)
        verdicts.add((fine[0] and fine[-1], fine.all()))
    assert verdicts == {(True, True), (True, False)}


@pytest.mark.parametrize("gap", [0.99, 0.5, 1.2], ids=["next", "far below", "gone back"])
def test_the_end_of_one_stretch_clears_no_column_that_fails_the_next(gap):
    rng = np.random.default_rng(1)
    X, y, own = rng.normal(size=(30, 2000)), rng.normal(size=30) / 2, np.arange(20)
    wide, l1, failures = design_of(Rows(X, y), np.ones(2000)), np.geomspace(1, 0.9, 5)[:, None], 0
    for size in np.geomspace(0.001, 0.1, 30):
        wide.pulls(own, size * rng.normal(size=(5, 20)), 0.3 * l1 / l1[-1])
        coefs = size * rng.normal(size=(5, 20))
        failing = np.abs((y - coefs @ X[:, own].T) @ X / 30) > 0.3 * gap * l1
        missed = set(np.flatnonzero(failing.any(axis=0))) - set(own)
        assert missed <= set(wide.pulls(own, coefs, 0.3 * gap * l1).others)
        failures += len(missed)
    assert failures


@pytest.mark.parametrize("shape, alpha", [((60, 30), 0.5), ((30, 900), 0.02), ((400, 330), 0.3)])
def test_an_elastic_net_on_an_uneven_grid_equals_its_single_fits(shape, alpha):
    X, y = problem(*shape, common=0.5)
    steps = np.random.default_rng(2).choice([1e-15, 1e-3, 0.05, 0.4], 25)
    lams = lam_max(X, y, alpha) * np.exp(-np.cumsum(steps))
    singles = [path(X, y, [lam], alpha)[0] for lam in lams]
    assert_allclose(path(X, y, lams, alpha), singles, atol=1e-10)


def test_an_l1_too_small_to_divide_by_gives_ridge():
    (X, y), lams = problem(20, 700), [3, 1, 0.5, 0.1]
    assert_allclose(path(X, y, lams, 1e-320), path(X, y, lams, 0), atol=1e-12)
