"""Each fold's result is that of fitting its own rows, whichever way it is computed."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.model_selection import KFold, ShuffleSplit, TimeSeriesSplit

from shrinkage import cross_validate, fit
from shrinkage.modelling import moments, validation
from shrinkage.modelling.fitting import choose
from shrinkage.modelling.folds import as_splits
from shrinkage.modelling.sample import Sample
from shrinkage.modelling.validation import Validation


@pytest.mark.parametrize("n", [30, 6000])
@pytest.mark.parametrize("factors", [None, np.array([0, 1, 2, 1.0])])
def test_blanks_are_filled_inside_each_fold_of_a_nested_validation(n, factors):
    rng = np.random.default_rng(n)
    X, weights, labels = rng.exponential(size=(n, 4)), rng.random(n), np.arange(n) % 4
    y = X @ [1, 2, 0, -1] + rng.normal(size=n)
    X[:, 1:3][rng.random((n, 2)) < 0.3] = np.nan

    def fill(train):
        return np.nanmedian(X[train], axis=0)

    def by_hand(train, lam):
        filled = np.where(np.isnan(X), fill(train), X)
        options = {"sample_weight": weights[train], "penalty_factor": factors}
        model = fit(filled[train], y[train], lam, 0.5, **options)
        return model, (model.predict(filled) - y) ** 2

    sample = Sample(X, y, None, weights, factors)
    outer = Validation(sample, as_splits(labels, sample), fill)
    inner = as_splits([((labels > 0) & (labels != k), labels == k) for k in (1, 2, 3)], sample)
    model = choose(outer.within(labels > 0, inner), alphas=[0.5])
    assert_allclose(model.coef, by_hand(labels > 0, model.lam)[0].coef)
    for (train, test), errors in zip(inner, model.cv.errors, strict=True):
        squares = by_hand(train, model.cv.lams[40])[1]
        assert errors[40] == pytest.approx(np.average(squares[test], weights=weights[test]))


def awkward(kind):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(240, 6))
    y = X[:, :3] @ [3, -2, 1] + rng.normal(size=240)
    match kind:
        case "far from 0":
            X, y = X + np.array([1.7e9, 0, 1e12, 0, 0, 0]), y + 1e9
        case "dummies":
            X[:, 2:] = np.eye(4)[np.arange(240) % 4]
        case "constant but in one fold":
            X[:, 4], X[5:, 5] = 0.1, 7
        case "near copies":
            X[:, 3] = X[:, 0] + 1e-7 * X[:, 3]
        case "powers":
            X = rng.uniform(1, 3, (240, 1)) ** np.arange(1, 7)
        case "no noise":
            y = X[:, :3] @ [3, -2, 1]
        case "an outlier":
            X[0, 0], y[0] = 1e9, -1e9
    return X, y


@pytest.mark.parametrize("alpha", [1, 0.5, 0])
@pytest.mark.parametrize(
    "kind",
    [
        "far from 0",
        "dummies",
        "constant but in one fold",
        "near copies",
        "powers",
        "no noise",
        "an outlier",
    ],
)
def test_moments_give_the_errors_that_the_rows_give(monkeypatch, kind, alpha):
    (X, y), lams = awkward(kind), [1, 1e-2, 1e-5, 0]
    monkeypatch.setattr(moments, "_CHUNK", 0)
    monkeypatch.setattr(moments, "_LEAST_ROWS", 25)
    for folds in KFold(4), TimeSeriesSplit(3), ShuffleSplit(2, random_state=0):
        options = {"folds": folds, "sample_weight": np.arange(240) % 5 + 1}
        quick = cross_validate(X, y, lams, alpha, **options).errors
        with monkeypatch.context() as patch:
            patch.setattr(validation, "_MOST_BLOCKS", -1)
            slow = cross_validate(X, y, lams, alpha, **options).errors
        assert_allclose(quick, slow, rtol=1e-6, atol=1e-25)


@pytest.mark.parametrize("folds", [5, TimeSeriesSplit(4)], ids=repr)
@pytest.mark.parametrize("kind, factor, passes", [("plain", 1, 1), ("dummies", 0, 2)])
def test_a_tall_sample_is_read_once_or_if_awkward_twice(monkeypatch, folds, kind, factor, passes):
    read, centre = [], moments.centre_in_place
    monkeypatch.setattr(
        moments, "centre_in_place", lambda X, w: read.append(len(X)) or centre(X, w)
    )
    monkeypatch.setattr(Sample, "rows", lambda *_: pytest.fail("a fold was copied"))
    fit(*awkward(kind), alpha=[0, 0.5, 1], folds=folds, penalty_factor={"x1": factor})
    assert sum(read) == 240 * passes


def test_a_held_out_row_cannot_pull_a_blank_filled_column_off_course():
    X, y = awkward("plain")
    X[:, 5] = np.where(np.arange(240) < 60, 1e9, np.nan)  # known only in the first fold...
    X[[100, 200], 5] = 3  # ...and in two more rows
    sample = Sample(X, y)
    splits = as_splits(np.arange(240) // 60, sample)
    outer = Validation(sample, splits, lambda train: np.nanmedian(X[train], axis=0))
    model = choose(outer.within(splits[0].train, []), 0.0)
    assert_allclose(model.coef, [*fit(X[60:, :5], y[60:], 0).coef, 0])
