"""Explorers that color the whole plane by what would be predicted there."""

from functools import cache, lru_cache, partial
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.patches import Ellipse

from ... import vectorized
from ...estimators import KNNClassifier
from ...explanation import feature_shares
from ...fast import resolve
from ..comparison import judge
from ..figures import GRAY, INK, RED, marks, panels, samples, symbols, tint
from .controls import RULES, k_slider, menu, slider
from .every_k import EveryK
from .explorer import Explorer

METRICS = {"Euclidean": "euclidean", "Manhattan": "manhattan", "Chebyshev": "chebyshev"}
MASSES = {"tonnes": 1e-6, "10 kg": 1e-4, "kg": 1e-3, "100 g": 0.01, "10 g": 0.1, "g": 1}
FACTORS = {f"× {10.0**power:g}": 10.0**power for power in range(-3, 4)}
SCALERS = {
    "none": lambda _, rows: rows,
    "min-max": vectorized.min_max,
    "standardized": vectorized.standardize,
}
ROW_COUNTS = "{} training rows are shown, and {:,} more are held out."


def regions(X: Any = None, y: Any = None, *, k: int = 5, only_k: bool = False) -> Explorer:
    """Decision regions, with training and held-out accuracy. X has two columns."""
    own = samples.own(X, y)
    first, opening = ("yours", own) if own else ("penguins", samples.penguins())
    n = len(opening.y)  # one k slider then suits all three
    sets = {first: opening, "moons": samples.moons(n), "clouds": samples.clouds(n)}
    canvas, plane, panel = marks.plane_and_bars()

    @lru_cache(maxsize=1)
    def prepare(data: str, metric: str, rule: str) -> tuple[Any, ...]:
        sample, (train, held_out) = sets[data], sets[data].split()
        nodes = marks.map_grid(plane, sample.X, sample.names)
        model = KNNClassifier(metric=metric, weights=rule).partial_fit(train.X, train.y, sample.y)
        return nodes, model.classes_, EveryK(model, train.X, held_out.X, nodes)

    def draw(k: int, data: str = first, metric: str = "euclidean", rule: str = "uniform") -> str:
        nodes, classes, predicted = prepare(data, metric, rule)
        train, held_out = sets[data].split()
        on_train, on_held_out, on_grid = predicted[k]
        marks.regions(plane, nodes, on_grid, symbols(classes))
        marks.points(plane, train.X, train.y, symbols(classes))
        wrong = classes[on_train] != train.y
        plane.plot(*train.X[wrong].T, label="misclassified training row", **marks.RING)
        score = np.mean(classes[on_held_out] == held_out.y)
        scores = {"training": 1 - wrong.mean(), "held out": score}
        marks.bars(panel, "Accuracy", scores, 1, [GRAY, INK])
        marks.note(panel, ROW_COUNTS.format(len(train.y), len(held_out.y)))
        return f"With k = {k}, {score:.1%} of the held-out rows are classified correctly"

    controls = {"k": k_slider(k, len(opening.split()[0].y))}
    if not only_k:
        controls |= {"metric": menu("distance", METRICS), "rule": menu("weights", RULES)}
    if not only_k and not own:
        controls["data"] = menu("data", list(sets))
    description = (
        "The plane is tinted by the class predicted at each place, with the training rows on top "
        "and rings round the misclassified ones. Bars show training and held-out accuracy."
    )
    return Explorer(canvas, draw, description, controls)


def choosing_k(X: Any = None, y: Any = None, *, k: int = 1) -> Explorer:
    """Decision regions beside the training and validation curves. X has two columns."""
    own = samples.own(X, y, fewest=5)
    # The course's data has enough validation rows for a smooth curve.
    train, held_out = own.split() if own else (samples.moons(240), samples.moons(1000, seed=2))
    sample = own or train
    canvas, plane, chart = panels(7, 5, gap=0.8)
    nodes, marked = marks.map_grid(plane, sample.X, sample.names), symbols(sample.y)

    # One model draws the map and earns both scores, so the title is true of the picture.
    model = KNNClassifier().partial_fit(train.X, train.y, classes=sample.y)
    ks, on_grid = range(1, len(train.y) + 1), EveryK(model, nodes)
    training, validation = (
        100 * (model.classes_[EveryK(model, rows.X).up_to(ks[-1])] == rows.y).mean(axis=1)
        for rows in (train, held_out)
    )
    marks.log_axis(chart, "x", (1, 3))
    lowest = min(*training, *validation)
    chart.set(xlim=(0.85, ks[-1] * 1.15), ylim=(lowest - 3, 102), xlabel="k", ylabel="accuracy (%)")

    def draw(k: int) -> str:
        marks.regions(plane, nodes, on_grid[k][0], marked)
        marks.points(plane, train.X, train.y, marked, size=4.5)
        chart.plot(ks, training, "--", color=GRAY, label="training")
        chart.plot(ks, validation, color=INK, label="validation")
        scores = training[k - 1], validation[k - 1]
        chart.plot([k, k], scores, "o-", color=RED, lw=1, gid="current")
        return f"With k = {k}: training accuracy {scores[0]:.1f}%, validation {scores[1]:.1f}%"

    description = (
        "Decision regions, beside their accuracy on training and validation rows for every k, "
        f"with a marker at the chosen k. {ROW_COUNTS.format(len(ks), len(held_out.y))} Validation "
        f"accuracy peaks at k = {ks[validation.argmax()]}."
    )
    return Explorer(canvas, draw, description, {"k": k_slider(k, len(ks))})


def scaling(X: Any = None, y: Any = None, *, k: int = 7) -> Explorer:
    """Change the unit of X's second column, with and without scaling. X has two columns."""
    canvas, plane, panel = marks.plane_and_bars(left=1.05)
    own = samples.own(X, y)
    sample = own or samples.penguins(pair=["bill_length_mm", "body_mass_g"])
    units, second = (FACTORS, own.names[1]) if own else (MASSES, "body mass")
    (train, held_out), marked = sample.split(), symbols(sample.y)
    k, spots = min(k, len(train.y)), np.quantile(train.X, [0.15, 0.5, 0.88], axis=0)
    winners: dict[tuple[float, str], Any] = {}  # kept, since the slider goes back and forth

    def draw(factor: float, scaler: str) -> str:
        unit, stretch = next(u for u in units if units[u] == factor), np.array([1, factor])
        rows = train.X * stretch
        marks.frame(plane, rows, [sample.names[0], f"{second} ({unit})"], equal=False)
        scale: Any = partial(SCALERS[scaler], rows)
        seen, asked, nodes = scale(rows), scale(held_out.X * stretch), marks.grid(plane)
        model = KNNClassifier(k).partial_fit(seen, train.y, classes=sample.y)
        if (factor, scaler) not in winners:
            predicted = model.predict(scale(nodes.reshape(-1, 2)))
            winners[factor, scaler] = model.classes_.searchsorted(predicted)
        marks.regions(plane, nodes, winners[factor, scaler], marked)
        marks.points(plane, rows, train.y, marked, size=4.5)

        # A ball in the units that the model sees is an ellipse in the units of the axes.
        per_unit = np.diff(scale(np.array([[0, 0], [1, 1]])), axis=0)[0]
        radii = model.kneighbors(scale(spots * stretch))[0][:, -1]
        for spot, size in zip(spots * stretch, 2 * radii[:, None] / per_unit, strict=True):
            plane.add_artist(Ellipse(spot, *size, fill=False, ec=INK, lw=1.5, zorder=4))
        plane.plot([], label=f"reach of {k} neighbors", **marks.RING)

        apart = abs(asked[:: len(asked) // 20 + 1, None] - seen).reshape(-1, 2)  # from every part
        shares = feature_shares(apart, resolve("euclidean", 2))
        if shares is not None:
            parts = {sample.names[0].split(" (")[0]: shares[0], second: shares[1]}
            marks.bars(panel, "Share of distance", parts, 1, [INK], "{:.0%}")
        how = "unscaled" if scaler == "none" else scaler
        score = model.score(asked, held_out.y)
        return f"{second.capitalize()} in {unit}, {how}: {score:.1%} held-out accuracy"

    description = (
        "Decision regions, with three neighborhoods outlined. When one feature dominates the "
        "distance, they stretch into bands. Bars show each feature's share of it."
    )
    controls = {"factor": slider("unit", units, 1), "scaler": menu("scaling", list(SCALERS))}
    return Explorer(canvas, draw, description, controls)


class Compare(Explorer):
    """The map that your `classify(points, labels, query, k)` draws, checked against the library.

    The arguments are plain lists. `weights` is the rule that the library should vote by.
    """

    whose = "yours"  # a recording says whose code it shows

    def __init__(self, classify: Any, *, k: int = 5, weights: str = "uniform") -> None:
        # Few penguins and a coarse grid, since plain Python measures each of them at every place.
        X, y, names = samples.penguins(every=11)
        canvas, plane, panel = marks.plane_and_bars()
        nodes = marks.map_grid(plane, X, names, step=16)
        places, half = nodes.reshape(-1, 2), (nodes[1, 1] - nodes[0, 0]) / 2
        lists = {"points": X.tolist(), "labels": y.tolist(), "places": places.tolist()}
        self.question: dict[str, Any] = lists | {"weights": weights}  # the site asks it too
        self.classify = classify
        judged = cache(partial(judge, classify, **self.question))

        def draw(k: int) -> str:
            answers, differs, tied, reached, title, remark = judged(k, whose=self.whose)
            marks.points(plane, X, y, symbols(y), size=7)
            if not answers.any():
                marks.boxes(plane, *plane.axis(), fc="#ffffffe0", zorder=5)
                (across, up), words = places.mean(axis=0), fill(remark, 44)
                plane.text(across, up, words, ha="center", va="center", zorder=6, gid="note")
                return title
            for label, (color, _) in symbols(y).items():
                across, up = places[answers == label].T
                sides = across - half[0], across + half[0], up - half[1], up + half[1]
                marks.boxes(plane, *sides, fc=tint(color), zorder=0, gid=label)
            plane.plot(*places[differs].T, "x", ms=5, mec=RED, mew=1.3, label="differs")
            plane.plot(*places[tied].T, "o", ms=3, mfc=GRAY, mew=0, label="tie: either is right")
            counts = {"right": reached - differs.sum(), "differs": differs.sum()}
            marks.bars(panel, "Places", counts, len(places), [INK, RED], "{:.0f}")
            marks.note(panel, remark, top=0.6)
            return title

        description = (
            "A map of penguins by flipper length and bill length, tinted by the species that the "
            "function gives at each place. Crosses mark the places where the library disagrees."
        )
        super().__init__(canvas, draw, description, {"k": k_slider(k, len(y))})
