"""Explorers of a single query and the neighbors that vote on it."""

from typing import Any

import numpy as np

from ...arrays import Array
from ...estimators import KNNClassifier
from ...explanation import explain
from ..figures import Canvas, Symbols, marks, samples, symbols
from .controls import RULES, Control, coordinate, k_slider, nearest, slider
from .explorer import Explorer

SNAP = 6  # screen pixels within which a click lands on a point
# Two of class A are near the origin, and a crowd of class B is farther off.
FEW = [(-0.7, 0.4), (-0.4, -0.8), (-3.6, 1.2), (-4.0, -0.9), (-3.0, -2.7)]
CROWD = [(2, 0.3), (1.7, 1.5), (1.9, -1.3), (2.6, -0.5), (0.9, 2.3), (3.1, 2.6), (3.7, -1.6)]


def neighbors(X: Any = None, y: Any = None, *, k: int = 5, query: Any = None) -> Explorer:
    """Place a query, and see its k nearest neighbors vote. X has two columns."""
    if own := samples.own(X, y, fewest=1):
        return one_query(own, k, query)
    return one_query(samples.penguins(every=5), k, (204, 45) if query is None else query)


def weights(X: Any = None, y: Any = None, *, k: int = 7, query: Any = None) -> Explorer:
    """See each neighbor's pull under each weighting rule. X has two columns."""
    rule = slider("weights", RULES, "uniform")
    if own := samples.own(X, y, fewest=1):
        return one_query(own, k, query, rule=rule)
    sample = samples.labelled(FEW + CROWD, ["A"] * len(FEW) + ["B"] * len(CROWD))
    return one_query(sample, k, (0, 0) if query is None else query, rule=rule)


def one_query(sample: samples.Sample, k: int, query: Any, **controls: Control) -> Explorer:
    X, labels, names = sample
    canvas, plane, _ = marks.plane_and_bars()
    query = [column[nearest(column, column.mean())] for column in X.T] if query is None else query
    if np.shape(query) != (2,):
        raise ValueError(f"query must be two numbers, one for each column of X, not {query!r}.")
    marks.frame(plane, np.vstack([X, query]), names)
    model, classes = KNNClassifier().fit(X, labels), symbols(labels)

    def draw(k: int, x: float, y: float, rule: str = "uniform") -> str:
        marks.points(plane, X, labels, classes, size=7)
        model.set_params(n_neighbors=k, weights=rule)
        return f"With k = {k}, {draw_vote(canvas, model, X, (x, y), classes)}"

    def on_click(*place: float) -> dict[str, float]:
        """A click on a point means that very point, and no place a hair's breadth from it."""
        row = point_near(canvas, X, place, SNAP)
        return dict(zip("xy", place if row is None else X[row], strict=True))

    description = (
        f"A scatter plot of {names[1]} against {names[0]}. Lines join the query to its nearest "
        "neighbors, inside a dashed circle. Bars show each class's vote."
    )
    # Slides and the site draw every place for each k, so they get few.
    controls["k"] = k_slider(k, len(X), [k] if controls else [1, 2, 3, 4, 5, 15, len(X)])
    controls["x"] = coordinate("query x", query[0], plane.get_xlim(), few=18, exact=X[:, 0])
    controls["y"] = coordinate("query y", query[1], plane.get_ylim(), few=12, exact=X[:, 1])
    return Explorer(canvas, draw, description, controls, on_click)


def point_near(canvas: Canvas, X: Array, place: Any, reach: float) -> Any:
    """The row of X nearest to a place in the first panel, if it is within `reach` screen pixels."""
    to_inches = canvas.axes[0].transData - canvas.figure.dpi_scale_trans
    pixels = 100 * np.hypot(*(to_inches.transform(X) - to_inches.transform(place)).T)
    return pixels.argmin() if pixels.min() <= reach else None


def draw_vote(canvas: Canvas, model: KNNClassifier, X: Array, query: Any, classes: Symbols) -> str:
    """Join a query to its neighbors among the model's rows X, count their votes, say who won."""
    plane, panel = canvas.axes
    why, weighted = explain(model, list(query)), model.weights != "uniform"
    distances, pulls, votes = (why.neighbors[c].to_numpy() for c in why.neighbors)
    widths = np.clip(10 * pulls / pulls.sum(), 0.5, 6 if weighted else 2)
    colors = [classes[vote][0] for vote in votes]
    marks.neighborhood(plane, query, X[why.neighbors.index], colors=colors, lw=widths)
    plane.plot(*query, **marks.QUERY)

    tally = {str(label): pulls[votes == label] for label in classes}
    heading, text = ("Total weight", "{:.3g}") if weighted else ("Votes", "{:.0f}")
    marks.bars(panel, heading, tally, pulls.sum(), [color for color, _ in classes.values()], text)
    rules = {
        "Distance 0 takes all.": weighted and distances[0] == 0,
        "Equal distances: earlier row wins.": why.distance_tie,
        "Tied vote: smallest label wins.": why.vote_tie,
    }
    marks.note(panel, *(words for words, applies in rules.items() if applies), top=0.88)
    decided = ", by a tie rule" if why.distance_tie or why.vote_tie else ""
    return f"the neighbors say {why.prediction}{decided}"
