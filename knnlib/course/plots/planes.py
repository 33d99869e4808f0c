"""Rows as points in the plane of two features."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ... import vectorized
from ...explanation import explain
from ..figures import COLORS, GRAY, Still, marks, panels, samples, styled, symbols


@styled()
def scatter(
    X: Any, y: Any, title: str, *, query: Any = None, k: int = 0, equal: bool = True
) -> Still:
    """Rows by class. With a query, a star; with k too, a close-up of its neighbors."""
    rows, labels, names = samples.labelled(X, y)
    canvas, ax = panels(1)
    shown = rows if query is None else np.vstack([rows, query])
    description = f"A scatter plot of {names[1]} against {names[0]}, marked by class."
    if k:
        (far,), (near,) = vectorized.nearest(rows, [query], k)
        shown = query + 1.15 * far[-1] * np.array([[-1, -1], [1, 1]])
        marks.neighborhood(ax, query, rows[near], color=GRAY, lw=1)
        for place, row in enumerate(rows[near], start=1):
            ax.text(row[0] + far[-1] / 10, row[1], str(place), va="center")
        description += f" The {k} nearest to the query are {', '.join(map(str, labels[near]))}."
    marks.frame(ax, shown, names, equal)
    marks.points(ax, rows, labels, symbols(labels), 11 if k or len(rows) < 30 else 6)
    if query is not None:
        ax.plot(*query, **marks.QUERY)
        description += f" A star marks the query, at {query[0]:g} and {query[1]:g}."
    return canvas.still(title, description)


@styled()
def regions(
    models: Mapping[str, Any], X: Any, y: Any, title: str, *, cells: bool = False, query: Any = None
) -> Still:
    """A panel of decision regions for each model, fitted here. `cells` adds Voronoi cells.

    A query gets a star, and rings round the rows that each model takes for its neighbors.
    """
    rows, labels, names = samples.labelled(X, y)
    canvas, *axes = panels(*[1] * len(models), left=0.9, gap=0.2)
    classes, said = symbols(labels), {name: name for name in models}
    for ax, (name, model) in zip(axes, models.items(), strict=True):
        nodes = marks.map_grid(ax, rows, names, step=1 if cells else 2)
        predicted = model.fit(rows, labels).predict(nodes.reshape(-1, 2))
        winners = np.searchsorted(list(classes), predicted)
        marks.regions(ax, nodes, winners, classes)
        if cells:
            owners = model.kneighbors(nodes.reshape(-1, 2), 1)[1]
            marks.boundary(ax, nodes, owners, color=GRAY, lw=0.5)
        marks.points(ax, rows, labels, classes, 4 if len(rows) > 80 else 7)
        if query is None:  # outlines bring out small islands, but would hide the rings
            marks.boundary(ax, nodes, winners, color=GRAY, lw=0.5)
        else:
            near = explain(model, list(query)).neighbors.index
            ax.plot(*query, **marks.QUERY)
            ax.plot(*rows[near].T, label="its neighbors", **marks.RING)
            said[name] += f" (the query's neighbors are {', '.join(map(str, labels[near]))})"
        if len(models) > 1:
            ax.text(0.02, 0.97, name, transform=ax.transAxes, va="top", weight="bold", zorder=5)
        if ax is not axes[0]:
            ax.set(ylabel="", yticks=[])
    description = f"The plane of {names[0]} and {names[1]}, tinted by predicted class, for: "
    return canvas.still(title, description + "; ".join(said.values()) + ".")


@styled()
def arrows(tips: Mapping[str, Any], title: str, xlabel: str, ylabel: str) -> Still:
    """A named arrow from the origin to each pair of numbers, to one scale, so angles are true."""
    canvas, ax = panels(1)
    marks.frame(ax, np.array([(0, 0), *tips.values()]), [xlabel, ylabel], room=0.25)
    # The longest first, so that it does not hide a shorter one in the same direction.
    for i, (name, (x, y)) in enumerate(sorted(tips.items(), key=lambda each: -np.hypot(*each[1]))):
        ax.quiver(0, 0, x, y, color=COLORS[i % 8], angles="xy", scale_units="xy", scale=1)
        ax.text(x, y, f"  {name}", va="top")
    listed = "; ".join(f"{name}, to ({x:g}, {y:g})" for name, (x, y) in tips.items())
    return canvas.still(title, f"Arrows from the origin of {xlabel} and {ylabel}: {listed}.")
