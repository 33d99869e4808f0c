"""Explorers of what changes from one training sample to the next, where the truth is known."""

from functools import cache, lru_cache

import numpy as np

from ...arrays import Array
from ...datasets import wave
from ...estimators import KNNClassifier
from ..figures import BLUE, GRAY, INK, ORANGE, RED, marks, panels, symbols, tint
from .controls import button, k_slider, slider
from .every_k import EveryK
from .explorer import Explorer

STEP = 4  # screen pixels between the points of the grid
TOGETHER = 15  # samples whose boundaries are shown; odd, so that they have a majority
TRUTH: marks.Style = {"color": INK, "ls": "--", "lw": 2.2}
ROWS, REPEATS, K = 60, 40, 5  # in `folds`


def true_boundary(X: Array) -> Array:
    return 0.5 + 0.28 * wave(1.5 * X)


def true_class(X: Array) -> Array:
    """1 above the true boundary, and 0 below it."""
    return (X[:, 1] > true_boundary(X)).astype(int)


def drawn(n: int, noise: float, seed: int) -> tuple[Array, Array]:
    """Random rows in the unit square. `noise` is the chance that a row has the wrong label."""
    table = np.random.default_rng(seed).random((n, 3))
    return table[:, :2], true_class(table) ^ (table[:, 2] < noise)


def samples(*, k: int = 1) -> Explorer:
    """Bias and variance for a classifier: one sample's regions, and many samples' boundaries."""
    canvas, one, many = panels(1, 1, left=0.2, gap=0.2)
    for ax in canvas.axes:
        ax.set(xlim=(0, 1), ylim=(0, 1), xticks=[], yticks=[])
    nodes, classes = marks.grid(one, STEP), symbols([0, 1])
    places, line = nodes.reshape(-1, 2), nodes[0]

    @lru_cache(maxsize=2 * TOGETHER)
    def fitted(n: int, noise: float, seed: int) -> EveryK:
        return EveryK(KNNClassifier().partial_fit(*drawn(n, noise, seed), classes=[0, 1]), places)

    def draw(k: int, sample: int, n: int, noise: float) -> str:
        maps = np.array([fitted(n, noise, sample + i)[k][0] for i in range(TOGETHER)])
        marks.regions(one, nodes, maps[0], classes)
        marks.points(one, *drawn(n, noise, sample), classes, size=5)
        many.text(0.5, -0.05, f"Samples {sample + 1} to {sample + TOGETHER}", ha="center", va="top")
        for other in maps[1:]:
            marks.boundary(many, nodes, other, color=tint(GRAY, 0.6), lw=0.9, label="other samples")
        for ax in canvas.axes:
            marks.boundary(ax, nodes, maps[0], color=RED, lw=1.6, label="this sample")
            ax.plot(line[:, 0], true_boundary(line), zorder=4, label="true boundary", **TRUTH)
        one.text(0.5, -0.05, f"Sample {sample + 1}", ha="center", va="top", gid="note")
        usual = maps.mean(axis=0) > 0.5
        bias, variance = np.mean(usual != true_class(places)), np.mean(maps != usual)
        return f"With k = {k}: bias on {bias:.0%} of the map, variance on {variance:.0%}"

    description = (
        "On the left, one noisy sample and its decision regions, under the true boundary, which is "
        f"a wave. On the right, the boundaries of {TOGETHER} samples. Bias is where most samples "
        "predict the wrong class. Variance is where one sample, on average, differs from most."
    )
    controls = {
        "k": k_slider(k, 50, [1, 3, 5, 9, 15, 25, 45]),
        "sample": button("fresh sample"),
        "n": slider("rows", [100, 200, 400], 100),
        "noise": slider("wrong labels", [0, 0.1, 0.2], 0.1, "{:.0%}"),
    }
    return Explorer(canvas, draw, description, controls)


def folds(*, count: int = 5) -> Explorer:
    """Cross-validation with more or fewer folds: the spread of its estimate, and its cost."""
    canvas, chart, panel = marks.plane_and_bars(left=0.3)
    chart.set(xlim=(55, 100), ylim=(0, 2), yticks=[], xlabel="accuracy by cross-validation (%)")
    chart.spines["left"].set_visible(False)
    tables = [drawn(ROWS, 0.05, seed) for seed in range(REPEATS)]
    models, fresh = [KNNClassifier(K).fit(*table) for table in tables], drawn(2000, 0.05, REPEATS)
    truth = 100 * np.mean([model.score(*fresh) for model in models])
    label = f"true accuracy with {ROWS} rows, on average: {truth:.1f}%"
    others = [model.kneighbors(None, ROWS - 1)[1] for model in models]

    @cache
    def estimate(table: int, shuffle: int, count: int) -> float:
        """A row's neighbors in the other folds are its neighbors, less those in its own fold."""
        fold, y = np.random.default_rng(shuffle).permutation(ROWS) % count, tables[table][1]
        allowed = fold[others[table]] != fold[:, None]
        voters = others[table][allowed & (allowed.cumsum(axis=1) <= K)].reshape(ROWS, K)
        return 100 * float(np.mean((y[voters].mean(axis=1) > 0.5) == y))

    def histogram(scores: list[float], name: str, color: str, floor: int) -> None:
        values, counts = np.unique(scores, return_counts=True)
        tops = floor + 0.7 * counts / max(counts.max(), 14)
        marks.boxes(chart, values - 0.7, values + 0.7, floor, tops, fc=color)
        chart.axhline(floor, color=GRAY, lw=0.8)
        words = f"{name}: {np.mean(scores):.1f} ± {np.std(scores):.1f}"
        chart.text(55, floor + 0.93, words, va="top", gid="note")
        chart.plot([truth, truth], [floor, floor + 0.74], label=label, **TRUTH)

    def draw(count: int) -> str:
        shuffled = [estimate(0, shuffle, count) for shuffle in range(REPEATS)]
        resampled = [estimate(table, table, count) for table in range(REPEATS)]
        histogram(shuffled, f"one sample, {REPEATS} shuffles", ORANGE, floor=1)
        histogram(resampled, f"{REPEATS} fresh samples", BLUE, floor=0)
        kept = ROWS - ROWS // count
        marks.bars(panel, "Cost", {"fits": count, "rows in each": kept}, ROWS, [INK], "{:.0f}")
        marks.note(panel, "± is one standard deviation of the estimate.", top=0.66)
        name = "Leave-one-out" if count == ROWS else f"{count}-fold cross-validation"
        return f"{name} fits {count} times, on {kept} of the {ROWS} rows"

    description = (
        f"Two histograms of the cross-validated accuracy of k = {K} on made-up rows. Above, one "
        "sample is shuffled into folds in many ways. Below, each estimate has a sample of its own."
    )
    counts = slider("folds", [2, 3, 4, 5, 6, 10, 20, 30, ROWS], count)
    return Explorer(canvas, draw, description, {"count": counts})
