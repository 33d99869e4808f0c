"""Explorers of distance itself: its shape, and what many dimensions do to it."""

from typing import Any

import numpy as np
from sklearn.metrics.pairwise import euclidean_distances

from ... import vectorized
from ...estimators import KNNClassifier
from ..diagrams import unit_ball
from ..figures import BLUE, COLORS, GRAY, INK, RED, marks, panels, samples, symbols, tint
from .controls import slider
from .explorer import Explorer


def distance(*, p: float = 2) -> Explorer:
    """Minkowski's p changes the shape of a ball, and with it the nearest point."""
    names, X = np.array(["A", "B", "C"]), np.array([(3, 0), (-2.4, 1.2), (-2.1, -2.1)])
    (canvas, plane, panel), classes = marks.plane_and_bars(), symbols(names)
    marks.frame(plane, np.array([(-3, -3), (3, 3)]), ["feature 1", "feature 2"])
    powers = {f"{p:g}": p for p in sorted({0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4, 6, 10, p} - {np.inf})}
    longest = np.ceil(vectorized.minkowski(X, [0, 0], min(powers.values())).max())

    def draw(p: float) -> str:
        distances = vectorized.minkowski(X, [0, 0], p)
        nearest, reach = names[distances.argmin()], distances.min() * unit_ball(p)
        plane.fill(*reach.T, color=tint(classes[nearest][0]), lw=0)
        plane.fill(*unit_ball(p).T, color="white", lw=0)
        marks.points(plane, X, names, classes, size=11)
        plane.plot(0, 0, **marks.QUERY)
        plane.plot(*unit_ball(p).T, color=GRAY, label="distance 1")
        plane.plot(*reach.T, "--", color=INK, lw=1.5, label="distance to the nearest")
        lengths = dict(zip(names, distances, strict=True))
        marks.bars(panel, "Distance", lengths, longest, COLORS, "{:.2f}")
        return f"With p = {p:g}, the nearest point is {nearest}".replace("inf", "∞")

    description = (
        "Three points round a query. The unit ball, and the same shape grown until it touches the "
        "nearest point: a diamond at p = 1, a circle at p = 2, and a square at infinity."
    )
    return Explorer(canvas, draw, description, {"p": slider("p", powers | {"∞": np.inf}, p)})


def dimensions(X: Any = None, y: Any = None) -> Explorer:
    """Add columns of pure noise to two useful ones. X has two columns."""
    train, held_out = (samples.own(X, y, fewest=9) or samples.penguins()).split()
    counts, rng = (2, 3, 5, 10, 20, 50, 100, 200, 500), np.random.default_rng(0)
    rows, queries = (
        np.c_[vectorized.standardize(train.X, part.X), rng.normal(size=(len(part.y), counts[-1]))]
        for part in (train, held_out)
    )
    edges, scores, bunching = np.linspace(0, 3, 61), {}, {}
    for d in counts:
        model = KNNClassifier().fit(rows[:, :d], train.y)
        scores[d] = 100 * model.score(queries[:, :d], held_out.y)
        apart = euclidean_distances(queries[:, :d], rows[:, :d])
        bunching[d] = 100 * np.histogram(apart / (apart.mean() or 1), edges)[0] / apart.size

    canvas, spread, chart = panels(1, 1, gap=0.8)
    spread.set(xlim=(0, 3), ylim=(0, 1.05 * max(heights.max() for heights in bunching.values())))
    spread.set(xlabel="distance ÷ average distance", ylabel="pairs of rows (%)")
    marks.log_axis(chart, "x")
    chart.set(xlim=(1.6, 620), ylim=(0, 104), xlabel="features", ylabel="held-out accuracy (%)")

    def draw(d: int) -> str:
        spread.stairs(bunching[d], edges, fill=True, color=BLUE, gid="distances")
        chart.plot(counts, list(scores.values()), color=INK, gid="accuracy")
        chart.plot(d, scores[d], "o", color=RED, ms=9, gid="current")
        return f"With 2 useful features and {d - 2} of noise, accuracy is {scores[d]:.1f}%"

    description = (
        "A histogram of the distances between rows, which narrows as noise features are added, "
        "beside a curve of held-out accuracy against the number of features."
    )
    return Explorer(canvas, draw, description, {"d": slider("features", counts, 2)})
