"""A model keeps its rows in no more room than they need, and answers as if they were float64."""

import numpy as np
import pytest

from knnlib import KNNClassifier, KNNRegressor, explain
from knnlib.fast import compact

METRICS = ["euclidean", "manhattan", "chebyshev", "minkowski", "cosine", "hamming"]
TYPES = [bool, "u1", "i1", "u2", ">i2", "i4", "u8", "f2", "f4", "f8", np.longdouble]


@pytest.mark.parametrize(
    ("value", "dtype"),
    [
        (255, "u1"),
        (256, "i2"),
        (-1, "i2"),
        (2**15, "f4"),
        (0.5, "f4"),
        (2**24 + 1, "f8"),
        (0.1, "f8"),
    ],
)
@pytest.mark.parametrize("place", [0, -1])
def test_one_value_anywhere_decides_the_type(value, dtype, place):
    table = np.ones((2**16, 4))
    table[place, 2] = value
    copy = compact(table)
    assert copy.dtype == dtype and np.array_equal(copy, table)


def extremes(dtype, shape):
    """Values at both ends of the type, whose differences it cannot hold."""
    if np.issubdtype(dtype, np.integer):
        low, high = max(np.iinfo(dtype).min, -(2**52)), min(np.iinfo(dtype).max, 2**52)
    else:
        low, high = -60_000.5, 60_000.25
    values = np.random.default_rng(0).choice([low, low + 1, 0, high - 1, high], shape)
    values[:, 0] = high
    return values.astype(dtype)


@pytest.mark.parametrize("dtype", TYPES)
def test_every_type_answers_as_its_float64_values_do(dtype):
    table = extremes(dtype, (420, 9))
    floats = table.astype(float)
    for name in METRICS:
        model = KNNRegressor(metric=name, p=3).fit(table[:400], np.arange(400))
        distances = model.index().metric(floats[400:, None], floats[:400])
        rows = distances.argsort(kind="stable")[:, :5]
        assert np.array_equal(model.kneighbors(table[400:]), (np.sort(distances)[:, :5], rows))


def test_a_metric_of_ones_own_and_an_explanation_get_floats():
    X = np.array([[0, 200], [255, 100]], np.uint8)
    model = KNNClassifier(2, metric=lambda a, b: abs(a - b).sum()).fit(X, [0, 1])
    assert model.kneighbors(X[:1])[0].tolist() == [[0, 355]]
    why = explain(KNNClassifier(2, p=1).fit(X, [0, 1]), X[0])
    assert why.feature_shares.tolist() == pytest.approx([255 / 355, 100 / 355])


def test_a_metric_of_ones_own_gets_contiguous_rows_as_compiled_code_needs():
    def gap(a, b):
        return abs(np.frombuffer(a) - np.frombuffer(b)).sum()

    X = np.asfortranarray([[0.0, 1], [2, 3], [5, 5]])
    assert KNNClassifier(2, metric=gap).fit(X, [0, 1, 0]).kneighbors(X)[0][0].tolist() == [0, 4]


def test_batches_of_different_types_lose_nothing():
    model, values = KNNRegressor(1), [200, -30_000, 0.5, 2**24 + 1, 0.1]
    for count, value in enumerate(values, start=1):
        model.partial_fit([[value]], [value])
        assert not model.kneighbors(np.c_[values[:count]])[0].any()


@pytest.mark.parametrize("dtype", ["u1", "f4", "f8"])
def test_fit_copies_the_callers_rows(dtype):
    X = np.array([[0.1], [9.1]]).astype(dtype)
    model = KNNClassifier(1).fit(X, ["a", "b"])
    X[:] = X[::-1]
    assert model.predict([[1]]).tolist() == ["a"]
