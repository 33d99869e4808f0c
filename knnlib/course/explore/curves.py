"""Explorers of regression on one feature."""

from functools import cache, lru_cache
from typing import Any

import numpy as np
from sklearn.linear_model import LinearRegression

from ... import selection, vectorized
from ...arrays import Array
from ...datasets import load_auto_mpg, wave
from ...estimators import KNNRegressor
from ..figures import BLUE, GRAY, GREEN, INK, ORANGE, RED, marks, panels, samples, tint
from .controls import RULES, k_slider, menu, slider
from .every_k import EveryK
from .explorer import Explorer

LARGEST_PART = 0.5  # of the error in `bias_variance`, wherever the controls are
NOISE = 0.2  # in `linear`
KS = range(1, 31)
DOTS: marks.Style = {"color": BLUE, "marker": "o", "ms": 3.5, "ls": "", "alpha": 0.55}


def cars() -> samples.Sample:
    table = load_auto_mpg()
    return samples.measured(table[["weight_lb"]], table["mpg"].rename("miles per gallon"))


def regression(X: Any = None, y: Any = None, *, k: int = 5) -> Explorer:
    """The fitted curve and its error. X has one column, and y holds numbers."""
    sample = samples.own(X, y, read=samples.measured) or cars()
    (train, held_out), (canvas, plane, panel) = sample.split(), marks.plane_and_bars()
    low, high = train.X.min(), train.X.max()
    reach = np.array([low, high]) + 0.15 * (high - low) * np.array([-1, 1])
    marks.frame(plane, np.c_[reach, [sample.y.min(), sample.y.max()]], sample.names, equal=False)
    line = np.linspace(*plane.get_xlim(), 500)

    @cache
    def predictions(rule: str) -> EveryK:
        return EveryK(KNNRegressor(weights=rule).fit(train.X, train.y), train.X, held_out.X, line)

    def draw(k: int, rule: str) -> str:
        on_train, on_held_out, curve = predictions(rule)[k]
        marks.boxes(plane, [line[0], high], [low, line[-1]], *plane.get_ylim(), fc=tint(GRAY))
        plane.plot(train.X, train.y, label="training rows", **DOTS)
        plane.plot(line, curve, color=RED, label="prediction")
        plane.plot([], "s", color=tint(GRAY), ms=11, label="beyond the data")
        error = vectorized.rmse(held_out.y, on_held_out)
        errors = {"training": vectorized.rmse(train.y, on_train), "held out": error}
        full = max(1.5 * sample.y.std(), *errors.values()) or 1  # one scale, unless it is too short
        marks.bars(panel, "Error (RMSE)", errors, full, [GRAY, INK], "{:.3g}")
        return f"With k = {k}, the typical error on held-out rows is {error:.3g}"

    description = (
        f"The curve of predicted {sample.names[1]} against {sample.names[0]}, over the training "
        "rows. It flattens beyond them. Bars show training and held-out error."
    )
    controls = {"k": k_slider(k, len(train.y)), "rule": menu("weights", RULES)}
    return Explorer(canvas, draw, description, controls)


def bias_variance(*, k: int = 1) -> Explorer:
    """Curves fitted to many samples of a known wave, and the three parts of their error."""
    canvas, plane, panel = marks.plane_and_bars()
    line = np.linspace(0, 1, 80)[:, None]
    plane.set(xlim=(0, 1), ylim=(-2, 2), xlabel="input", ylabel="target")

    @lru_cache(maxsize=1)
    def experiment(n: int, noise: float) -> selection.BiasVariance:
        return selection.bias_variance(
            wave, lambda rng: rng.random((n, 1)), line, KS, noise=noise, repeats=40
        )

    def draw(k: int, n: int, noise: float) -> str:
        result = experiment(n, noise)
        fits = result.predictions[k - 1]
        dozen = (np.c_[line, fit] for fit in fits[:12])
        marks.lines(plane, dozen, color=tint(BLUE, 0.45), lw=0.8, label="fits to different samples")
        plane.plot(line, fits.mean(axis=0), color=ORANGE, lw=3, label="their mean")
        plane.plot(line, wave(line), "--", color=INK, label="the truth")
        bias, variance = result.bias_squared[k - 1], result.variance[k - 1]
        parts = {"bias²": bias, "variance": variance, "noise": noise**2}
        marks.bars(panel, "Parts of the error", parts, LARGEST_PART, [ORANGE, BLUE, GRAY], "{:.3f}")
        return f"With k = {k}, bias² + variance + noise = {sum(parts.values()):.3f}"

    description = (
        "A dozen of forty curves, each fitted to a noisy sample of a sine wave, with the mean "
        "of all forty and the true wave. Bars show squared bias, variance and noise."
    )
    controls = {
        "k": k_slider(k, len(KS)),
        "n": slider("sample size", [30, 50, 80, 120, 200, 400], 50),
        "noise": slider("noise", [s / 10 for s in range(7)], 0.3),
    }
    return Explorer(canvas, draw, description, controls)


def linear(*, k: int = 5) -> Explorer:
    """kNN against a straight line, as the truth bends and as features of pure noise are added."""
    canvas, plane, chart = panels(6, 5, gap=0.95)
    plane.set(xlim=(0, 1), ylim=(-1.7, 1.7), xlabel="the one useful feature", ylabel="target")
    chart.set(xlim=(0.9, 33), ylim=(0.03, 1.1), xlabel="k", ylabel="test error (MSE)")
    marks.log_axis(chart, "x", (1, 3))
    marks.log_axis(chart, "y", (1, 3))
    along = np.linspace(0, 1, 200)[:, None]

    def truth(X: Array, bend: float) -> Array:
        return (1 - bend) * (1 - 2 * X[:, 0]) + bend * wave(1.5 * X)

    @lru_cache(maxsize=8)
    def fits(bend: float, extra: int) -> tuple[Array, Array, Array]:
        """The last of ten samples, its fitted curves, and the mean test errors of all ten.

        There is a curve and an error for each k, and then one for the line.
        """
        rng, errors = np.random.default_rng(0), []
        for _ in range(10):
            noise, table = rng.normal(0, NOISE, 50), rng.random((250, 20))[:, : 1 + extra]
            X, y, test = table[:50], truth(table[:50], bend) + noise, table[50:]
            queries = np.vstack([np.c_[along, np.full((200, extra), 0.5)], test])
            by_knn = EveryK(KNNRegressor().fit(X, y), queries).up_to(KS[-1])
            by_line = LinearRegression().fit(X, y).predict(queries)
            curves, tested = np.hsplit(np.vstack([by_knn, by_line]), 2)
            errors.append(((tested - truth(test, bend)) ** 2).mean(axis=1) + NOISE**2)
        return np.c_[X[:, 0], y], curves, np.mean(errors, axis=0)

    def draw(k: int, bend: float, extra: int) -> str:
        rows, curves, (*by_k, straight) = fits(bend, extra)
        plane.plot(*rows.T, gid="rows", **DOTS)
        plane.plot(along, truth(along, bend), "--", color=INK, label="the truth")
        plane.plot(along, curves[k - 1], color=RED, label="kNN")
        plane.plot(along, curves[-1], color=GREEN, label="straight line")
        chart.axhline(straight, color=GREEN)
        chart.plot(KS, by_k, "o-", color=RED, markevery=[k - 1], ms=9, gid="errors")
        errors = f"{by_k[k - 1]:.3f} for kNN with k = {k}, {straight:.3f} for the straight line"
        return f"Test error: {errors}"

    description = (
        "On the left, 50 noisy rows, the true curve, and the fits of kNN and of least squares, "
        "with any noise features held at their middle. On the right, kNN's mean squared error on "
        "test rows for every k, and the line's as a level, both averaged over ten samples."
    )
    controls = {
        "k": k_slider(k, len(KS), [1, 2, 3, 5, 9, 15, 30]),
        "bend": slider("bend", [0, 0.1, 0.2, 0.4, 0.7, 1], 0),
        "extra": slider("noise features", [0, 1, 2, 4, 9], 0),
    }
    return Explorer(canvas, draw, description, controls)
