import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Lasso
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from shrinkage import Curve, cross_validate, cross_validate_grid, fit, fold_labels
from shrinkage.modelling.training import Training

LABELS = np.arange(60) % 4


def test_errors_agree_with_a_scikit_learn_pipeline(rows):
    curve = cross_validate(*rows, [0.05, 0.5], folds=LABELS)
    for lam, errors in zip([0.05, 0.5], curve.errors.T, strict=True):
        pipeline = make_pipeline(StandardScaler(), Lasso(lam, tol=1e-14))
        split = PredefinedSplit(LABELS)
        scores = cross_val_score(pipeline, *rows, cv=split, scoring="neg_mean_squared_error")
        assert_allclose(errors, -scores)


@pytest.mark.parametrize("alpha, points", [(1, 1), (1, 30), (0, 1)])
def test_held_out_rows_cannot_affect_their_folds_fit(rows, monkeypatch, alpha, points):
    fits, solve = [], Training.standardized_path

    def recorded(*given):
        fits.append((coefs := solve(*given)).tobytes())
        return coefs

    (X, y), held, lams = rows, LABELS == 0, np.geomspace(0.1, 3, points)
    model = fit(X[~held], y[~held], 0.1, alpha)
    monkeypatch.setattr(Training, "standardized_path", recorded)
    cross_validate(X, y, lams, alpha, folds=LABELS)
    X[held], y[held] = 1e3 * X[held] + 7, -50 * y[held]
    curve = cross_validate(X, y, lams, alpha, folds=LABELS)
    assert [fits[k] == fits[4 + k] for k in range(4)] == [True, False, False, False]
    assert curve.errors[0, 0] == pytest.approx(np.mean((model.predict(X[held]) - y[held]) ** 2))


def test_summaries_by_hand_in_any_order_of_lam():
    errors = np.array([[1, 4, 2.9, 1, 3.1], [3, 6, 2.9, 3, 3.1]])
    curve = Curve(np.array([1.0, 5, 3, 2, 4]), 1.0, errors)
    assert_allclose(curve.mean, [2, 5, 2.9, 2, 3.1])
    assert_allclose(curve.se, [1, 1, 0, 1, 0])
    assert (curve.lam_min, curve.lam_1se) == (2, 3)


def test_a_curve_that_levels_off_has_its_minimum_where_it_does():
    lams = np.array([5.0, 4, 3, 2, 1])

    def lam_min(*mean):
        return Curve(lams, 1.0, np.array([mean, mean])).lam_min

    assert lam_min(3, 1.00001, 1 + 2e-7, 1 + 1e-7, 1) == 3
    assert lam_min(3, 1 + 2e-7, 1 + 1e-7, 1, 2) == 2
    assert lam_min(5, 4, 3, 2, 1) == 1


def test_folds_are_balanced_shuffled_and_seeded():
    labels = fold_labels(23, 5, seed=1)
    assert np.bincount(labels).tolist() == [5, 5, 5, 4, 4]
    assert_array_equal(labels, fold_labels(23, 5, seed=1))
    assert not np.array_equal(labels, fold_labels(23, 5, seed=2))
    assert sorted(fold_labels(3)) == [0, 1, 2]


def test_a_number_of_folds_or_any_labels_for_them(rows):
    labels = np.array([*"가나다"])[fold_labels(60, 3, seed=5)]
    by_number = cross_validate(*rows, [0.1], folds=3, seed=5)
    assert_array_equal(cross_validate(*rows, [0.1], folds=labels).errors, by_number.errors)


@pytest.mark.parametrize("alpha", [1, 0.5, 0])
def test_the_grid_grows_until_the_minimum_is_inside(alpha):
    rng = np.random.default_rng(1)
    X = rng.normal(size=(40, 1)) + 0.005 * rng.normal(size=(40, 15))
    y = 100 * (X[:, 0] - X[:, 1]) + X[:, 2] + 0.1 * rng.normal(size=40)
    curve = cross_validate(X, y, alpha=alpha, folds=4)
    assert len(curve.lams) > 100
    assert curve.lams[-1] < curve.lam_min < curve.lams[0]
    assert np.all(np.diff(curve.lams) < 0)
    assert_allclose(curve.errors, cross_validate(X, y, curve.lams, alpha, folds=4).errors)


def test_without_noise_the_grid_reaches_an_exact_fit(rows):
    X = rows[0]
    assert_allclose(fit(X, X @ [1, 0.01, 100, 0, 0, 0]).coef, [1, 0.01, 100, 0, 0, 0], atol=1e-2)


@pytest.mark.parametrize("alpha", [1, 0])
def test_on_pure_noise_the_grid_reaches_the_empty_model(rows, alpha):
    X, noise = rows[0], np.random.default_rng(4).normal(size=60)
    y = noise - 0.9 * fit(X, noise, 0).predict(X)  # what helps in one fold then hurts in the others
    curve = cross_validate(X, y, alpha=alpha, folds=LABELS)
    empty = cross_validate(X, y, [1e30], alpha, folds=LABELS).mean[0]
    assert len(curve.lams) > 100
    assert curve.mean[0] == pytest.approx(empty, rel=2e-5)  # ridge only tends to it
    assert curve.lam_min < curve.lams[0]
    assert_allclose(curve.errors, cross_validate(X, y, curve.lams, alpha, folds=LABELS).errors)


def test_every_alpha_is_judged_on_the_same_folds(rows):
    grid = cross_validate_grid(*rows, [0, 1, 0.5], folds=3, seed=2)
    for alpha, curve in zip([0, 1, 0.5], grid.curves, strict=True):
        assert_array_equal(curve.errors, cross_validate(*rows, None, alpha, folds=3, seed=2).errors)
    assert grid.best.mean.min() == min(curve.mean.min() for curve in grid.curves)
