"""An explorer of three ways to skip rows: a k-d tree, k-means cells and a neighbor graph.

Each index can draw itself, and can list the rows in the order that its search measures them. Its
`overhead` is the distances that it spends first, and `effort` is where the slider starts.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle
from scipy.cluster.vq import kmeans2, vq
from scipy.spatial import Voronoi

from ... import vectorized
from ...arrays import Array
from ..figures import BLUE, GRAY, GREEN, INK, PALE, RED, marks, tint
from .controls import coordinate, slider
from .explorer import Explorer

K, ROWS, SIZE = 10, 400, (15, 8.5)
EFFORTS = (5, 10, 15, 20, 25, 30, 35, 40, 50, 60, 70, 80, 100, 120, 160, 200)
GROUPS: dict[str, marks.Style] = {
    "skipped": {"marker": "o", "ms": 3.5, "color": tint(GRAY, 0.55)},
    "measured": {"marker": "o", "ms": 5, "color": BLUE},
    "neighbor found": {"marker": "s", "ms": 6.5, "color": GREEN},
    "neighbor missed": {"marker": "X", "ms": 9, "color": RED},
}


class Tree:
    name, overhead, effort = "the tree", 0, 15
    remark = "The lines are the tree's cuts."

    def __init__(self, X: Array) -> None:
        self.X, self.cuts = X, list[Array]()
        self.root = self.grow(np.arange(len(X)), 0, np.array([(0, 0), SIZE]))

    def grow(self, rows: Array, feature: int, box: Array) -> Any:
        if len(rows) <= 16:
            return rows
        low, high = np.split(rows[np.argsort(self.X[rows, feature])], [len(rows) // 2])
        cut, line = self.X[high[0], feature], box.copy()
        line[:, feature] = cut
        self.cuts.append(line)
        below = self.grow(low, 1 - feature, np.array([box[0], line[1]]))
        return feature, cut, below, self.grow(high, 1 - feature, np.array([line[0], box[1]]))

    def order(self, query: Array) -> Iterator[int]:
        distances, seen = vectorized.euclidean(self.X, query), list[int]()

        def visit(node: Any) -> None:
            if not isinstance(node, tuple):
                return seen.extend(node)
            feature, cut, *sides = node
            near, far = sides if query[feature] < cut else sides[::-1]
            visit(near)
            if abs(query[feature] - cut) <= np.sort(distances[seen])[K - 1]:  # any leaf has K rows
                visit(far)

        visit(self.root)
        return iter(seen)

    def draw(self, ax: Axes, measured: list[int]) -> None:
        marks.lines(ax, self.cuts, color=GRAY, lw=0.8)


class Cells:
    name, overhead, effort = "the cell index", 12, 50
    remark = f"The centers (+) take the first {overhead}."

    def __init__(self, X: Array) -> None:
        self.centers, _ = kmeans2(X, X[: self.overhead], iter=10, minit="matrix")
        self.cell, _ = vq(X, self.centers)
        # Four distant centers close the outer cells.
        diagram = Voronoi(np.vstack([self.centers, [(-99, 0), (99, 0), (0, -99), (0, 99)]]))
        self.borders = [diagram.vertices[ends] for ends in diagram.ridge_vertices if -1 not in ends]

    def order(self, query: Array) -> Iterator[int]:
        for cell in np.argsort(vectorized.euclidean(self.centers, query)):
            yield from np.flatnonzero(self.cell == cell).tolist()

    def draw(self, ax: Axes, measured: list[int]) -> None:
        marks.lines(ax, self.borders, color=GRAY, lw=0.8)
        ax.plot(*self.centers.T, "+", color=INK, ms=9, mew=1.5)


class Graph:
    name, overhead, effort = "the walk", 0, 50
    remark = "The walk starts at the ring."

    def __init__(self, X: Array) -> None:
        self.X, self.links = X, vectorized.nearest(X, X, 8)[1][:, 1:]
        self.reached_from: dict[int, int] = {}

    def order(self, query: Array) -> Iterator[int]:
        distances, waiting = vectorized.euclidean(self.X, query), [0]
        self.reached_from = {0: 0}
        yield 0
        while waiting:
            waiting.remove(row := min(waiting, key=distances.__getitem__))
            for other in self.links[row]:
                if other not in self.reached_from:
                    self.reached_from[other] = row
                    waiting.append(other)
                    yield other

    def draw(self, ax: Axes, measured: list[int]) -> None:
        pairs = [(row, other) for row, others in enumerate(self.links) for other in others]
        marks.lines(ax, self.X[pairs], color=PALE, lw=0.5)
        walked = [(self.reached_from[row], row) for row in measured]
        marks.lines(ax, self.X[walked], color=BLUE, lw=1.2)
        ax.plot(*self.X[0], **marks.RING)


INDEXES: dict[str, Any] = {"tree": Tree, "cells": Cells, "graph": Graph}


def scattered() -> Array:
    """Random rows. The first, where every walk starts, is near a corner."""
    return np.vstack([(1, 1), np.random.default_rng(1).random((ROWS - 1, 2)) * SIZE])


def shortcuts(kind: str = "tree") -> Explorer:
    """See which rows a search measures, and which neighbors it misses: "tree", "cells", "graph"."""
    if kind not in INDEXES:
        raise ValueError(f"Unknown index {kind!r}. Use {', '.join(INDEXES)}.")
    X, (canvas, plane, panel) = scattered(), marks.plane_and_bars(left=0.6)
    index = INDEXES[kind](X)
    plane.set(xlim=(0, SIZE[0]), ylim=(0, SIZE[1]), xlabel="feature 1", ylabel="feature 2")
    plane.set_aspect("equal")

    def draw(effort: int, x: float, y: float) -> str:
        query = np.array([x, y])
        measured = list(islice(index.order(query), max(effort - index.overhead, 0)))
        (distances,), (truth,) = vectorized.nearest(X, [query], K)
        touched, wanted = np.isin(range(ROWS), measured), np.isin(range(ROWS), truth)
        index.draw(plane, measured)
        plane.add_artist(Circle((x, y), distances[-1], fill=False, ec=INK, ls="--"))
        groups = ~touched & ~wanted, touched & ~wanted, touched & wanted, ~touched & wanted
        for rows, (name, style) in zip(groups, GROUPS.items(), strict=True):
            plane.plot(*X[rows].T, ls="", mew=0, zorder=3, label=name, **style)
        plane.plot(x, y, **{**marks.QUERY, "ms": 11})

        spent, found = min(effort, len(measured) + index.overhead), sum(touched & wanted)
        shares = {"effort": spent / ROWS, "recall": found / K}
        marks.bars(panel, "This query", shares, 1, [BLUE, GREEN], "{:.0%}")
        remark = "The search has ended by itself." if spent < effort else index.remark
        marks.note(panel, f"Every row would take {ROWS} distances.", remark)
        return f"After {spent} distances, {index.name} has found {found} of the {K} nearest"

    description = (
        f"{ROWS} rows in a plane, with the lines of an index. Dots mark the rows that the search "
        f"measured. Of the query's {K} nearest, squares were found and crosses were missed."
    )
    controls = {
        "effort": slider("distances", EFFORTS, index.effort),
        "x": coordinate("query x", 10, (0, SIZE[0]), few=5),
        "y": coordinate("query y", 4.2, (0, SIZE[1]), few=3),
    }
    return Explorer(canvas, draw, description, controls, lambda x, y: {"x": x, "y": y})
