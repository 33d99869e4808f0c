"""Each explorer draws what the library computes, and its title is true of its picture."""

import re

import numpy as np
import pytest
from sklearn.metrics import root_mean_squared_error
from sklearn.preprocessing import StandardScaler

from knnlib import KNNClassifier, KNNRegressor, bias_variance
from knnlib.course import explore
from knnlib.course.figures import marks, samples
from knnlib.course.figures.style import BLUE, GREEN, tint
from knnlib.datasets import load_auto_mpg, load_penguins, wave
from tests.course.drawing import bar_values, dots, mark, shows_color, tinted, words


def inner_grid(explorer):
    return marks.grid(explorer.canvas.axes[0])[1:-1:2, 1:-1:2].reshape(-1, 2)


def click(explorer, place, pixels_aside=0):
    plane, figure = explorer.canvas.axes[0], explorer.canvas.figure
    across, up = (plane.transData - figure.transFigure).transform(place)
    explorer.follow([("click", across + pixels_aside / 760, up)])


@pytest.mark.parametrize(
    ("k", "metric", "rule"), [(1, "euclidean", "uniform"), (40, "chebyshev", "distance")]
)
def test_regions(k, metric, rule):
    explorer, (train, held_out) = explore.regions(), samples.penguins().split()
    explorer.set(k=k, metric=metric, rule=rule)
    canvas, places = explorer.canvas, inner_grid(explorer)
    model = KNNClassifier(k, metric=metric, weights=rule).fit(train.X, train.y)
    assert tinted(canvas, places) == model.predict(places).tolist()
    assert np.array_equal(dots(canvas, "Gentoo"), train.X[train.y == "Gentoo"])
    wrong = train.X[model.predict(train.X) != train.y]
    assert np.array_equal(mark(canvas, "misclassified training row").get_xydata(), wrong)
    scores = [model.score(rows.X, rows.y) for rows in (train, held_out)]
    assert bar_values(canvas) == pytest.approx(scores)
    assert f"{scores[1]:.1%}" in canvas.title.get_text()
    assert shows_color(explorer.still().png, canvas.axes[0], (180, 31), tint(BLUE))
    assert shows_color(explorer.still().png, canvas.axes[0], (230, 40), tint(GREEN))


@pytest.mark.parametrize("k", [1, 15, 192, 240])
def test_choosing_k_scores_the_map_that_it_shows(k):
    explorer, train, held_out = explore.choosing_k(k=k), samples.moons(240), samples.moons(1000, 2)
    canvas, places = explorer.canvas, inner_grid(explorer)
    model = KNNClassifier(k).fit(train.X, train.y)
    assert tinted(canvas, places) == model.predict(places).tolist()
    scores = [100 * model.score(rows.X, rows.y) for rows in (train, held_out)]
    assert re.findall(r"([\d.]+)%", canvas.title.get_text()) == [f"{s:.1f}" for s in scores]
    for name, score in zip(["training", "validation"], scores, strict=True):
        assert mark(canvas, name).get_xydata()[k - 1] == pytest.approx([k, score])
    assert mark(canvas, "current").get_ydata() == pytest.approx(scores)


def test_choosing_k_shows_both_overfitting_and_underfitting():
    validation = mark(explore.choosing_k().canvas, "validation").get_ydata()
    assert validation.max() > max(validation[0], validation[-1]) + 2


def test_regression():
    explorer, cars = explore.regression(k=9), load_auto_mpg()
    explorer.set(rule="distance")
    train, held_out = samples.measured(cars[["weight_lb"]], cars["mpg"]).split()
    along, curve = mark(explorer.canvas, "prediction").get_data()
    model = KNNRegressor(9, weights="distance").fit(train.X, train.y)
    assert curve == pytest.approx(model.predict(along[:, None]))
    assert np.array_equal(dots(explorer.canvas, "training rows"), np.c_[train.X, train.y])
    errors = [root_mean_squared_error(s.y, model.predict(s.X)) for s in (train, held_out)]
    assert bar_values(explorer.canvas) == pytest.approx(errors, abs=0.02)
    assert explorer.canvas.title.get_text().endswith(f"{errors[1]:.3g}")


@pytest.mark.parametrize(("k", "n", "noise"), [(7, 50, 0.3), (30, 30, 0.6), (1, 30, 0.6)])
def test_bias_variance(k, n, noise):
    explorer = explore.bias_variance()
    explorer.set(k=k, n=n, noise=noise)
    along, mean = mark(explorer.canvas, "their mean").get_data()
    parts = bias_variance(
        wave, lambda r: r.random((n, 1)), along[:, None], [k], noise=noise, repeats=40
    )
    assert mean == pytest.approx(parts.predictions[0].mean(axis=0))
    expected = [parts.bias_squared[0], parts.variance[0], noise**2]
    assert bar_values(explorer.canvas) == pytest.approx(expected)
    assert explorer.canvas.title.get_text().endswith(f"{sum(expected):.3f}")


@pytest.mark.parametrize("scaler", ["none", "standardized"])
@pytest.mark.parametrize("factor", [1e-6, 1])
def test_scaling(factor, scaler):
    explorer, table = explore.scaling(), load_penguins()
    explorer.set(factor=factor, scaler=scaler)
    X = table[["bill_length_mm", "body_mass_g"]] * [1, factor]
    train, held_out = samples.labelled(X, table["species"]).split()
    scale = StandardScaler(with_mean=False, with_std=scaler != "none").fit(train.X).transform
    model, places = KNNClassifier(7).fit(scale(train.X), train.y), inner_grid(explorer)
    assert tinted(explorer.canvas, places) == model.predict(scale(places)).tolist()
    assert f"{model.score(scale(held_out.X), held_out.y):.1%}" in explorer.canvas.title.get_text()
    squares = (scale(held_out.X)[:, None] - scale(train.X)).reshape(-1, 2) ** 2
    squares = squares[squares.any(axis=1)]
    shares = (squares / squares.sum(axis=1, keepdims=True)).mean(axis=0)
    assert bar_values(explorer.canvas) == pytest.approx(shares, abs=0.02)


@pytest.mark.parametrize(
    ("p", "winner", "lengths"),
    [(1, "A", [3, 3.6, 4.2]), (2, "B", [3, 7.2**0.5, 8.82**0.5]), (np.inf, "C", [3, 2.4, 2.1])],
)
def test_distance(p, winner, lengths):
    canvas = explore.distance(p=p).canvas
    assert canvas.title.get_text().endswith(f"is {winner}")
    assert bar_values(canvas) == pytest.approx(lengths)
    for gid, radius in {"distance 1": 1, "distance to the nearest": min(lengths)}.items():
        assert np.linalg.norm(mark(canvas, gid).get_xydata(), p, axis=1) == pytest.approx(radius)


def test_dimensions():
    explorer, spreads, scales = explore.dimensions(), [], set()
    canvas = explorer.canvas
    for d in (2, 20, 500):
        explorer.set(d=d)
        ((features, score),) = mark(canvas, "current").get_xydata()
        assert features == d and canvas.title.get_text().endswith(f"{score:.1f}%")
        assert [d, score] in mark(canvas, "accuracy").get_xydata().tolist()
        heights, edges, _ = mark(canvas, "distances").get_data()
        assert heights.sum() == pytest.approx(100, abs=0.1)
        spreads.append(np.cov(edges[1:], aweights=heights) ** 0.5)
        scales.add(canvas.axes[0].get_ylim())
    assert spreads[0] > 2 * spreads[1] > 4 * spreads[2] and len(scales) == 1
    accuracy = mark(canvas, "accuracy").get_ydata()
    assert accuracy[0] > 90 and accuracy[-1] < 60


def test_a_click_moves_the_query_and_its_round_ball():
    explorer, sample = explore.neighbors(), samples.penguins(every=5)
    click(explorer, (185, 55))
    explorer.follow([("click", 0.99, 0.01)])  # outside the axes
    canvas, model = explorer.canvas, KNNClassifier().fit(sample.X, sample.y)
    (distances,), (rows,) = model.kneighbors([[185, 55]])
    ball = canvas.axes[0].patches[0]
    assert ball.center == (185, 55) and ball.radius == pytest.approx(distances[-1])
    assert ball.get_window_extent().width == pytest.approx(ball.get_window_extent().height)
    assert np.array_equal([end for _, end in mark(canvas, "links").get_segments()], sample.X[rows])
    assert canvas.title.get_text().endswith(f"say {model.predict([[185, 55]])[0]}")


def test_weights_overturn_the_vote():
    explorer = explore.weights()
    assert bar_values(explorer.canvas) == pytest.approx([2, 5]) and "say B" in explorer.view.alt
    explorer.set(rule="distance")
    pull = 1 / np.hypot(0.7, 0.4) + 1 / np.hypot(0.4, 0.8)
    assert bar_values(explorer.canvas)[0] == pytest.approx(pull, abs=0.01)
    assert "say A" in explorer.view.alt


@pytest.mark.parametrize("rule", ["distance", "inverse_square"])
@pytest.mark.parametrize("unit", [1, 1 / 3, 1e7 / 3])
def test_a_click_on_a_point_is_an_exact_match(rule, unit):
    X = unit * np.array([(-0.7, 0.4), (-0.4, -0.8), (2, 0.3), (1.7, 1.5)])
    explorer = explore.weights(X, list("AABB"))
    explorer.set(rule=rule)
    for point, tally in zip(X[::2], (["A: 1", "B: 0"], ["A: 0", "B: 1"]), strict=True):
        click(explorer, point, pixels_aside=4)
        assert set(tally) <= set(words(explorer.canvas))
        assert "Distance 0 takes all" in explorer.view.alt


def test_a_tie_is_named():
    alt = explore.neighbors([[0, 0], [2, 2]], ["b", "a"], k=2).view.alt
    assert "say a, by a tie rule" in alt and "smallest label" in alt
