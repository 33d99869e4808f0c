"""Drawings of ideas rather than of data."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon, Rectangle

from .. import vectorized
from ..arrays import Array
from .figures import BLUE, GRAY, GREEN, INK, ORANGE, PALE, RED, Canvas, Still, marks, styled, tint

ROLES = {
    "T": ("training", BLUE, "o"),
    "V": ("validation", ORANGE, "^"),
    "X": ("test", GREEN, "s"),
    ".": ("not used", GRAY, "_"),
}


def unit_ball(p: float) -> Array:
    """Points all round the origin, at Minkowski distance 1."""
    angles = np.linspace(0, 2 * np.pi, 721)
    circle = np.c_[np.cos(angles), np.sin(angles)]
    return circle / vectorized.minkowski(circle, [0, 0], p)[:, None]


def blank(width: float, height: float, inches: float) -> tuple[Canvas, Axes]:
    """A canvas with no axes, showing at least this much of the plane to one scale."""
    canvas = Canvas(1, height=inches)
    (ax,) = canvas.axes
    ax.set_position((0.02, 0.03, 0.96, 0.97 - 0.45 / inches))
    marks.frame(ax, np.array([(0, 0), (width, height)]), ["", ""])
    ax.set_axis_off()
    return canvas, ax


@styled()
def three_routes() -> Still:
    canvas, ax = blank(14, 4.8, 3.2)
    routes = {
        "Euclidean: 5": ([(0, 0), (3, 4)], BLUE),
        "Manhattan: 3 + 4 = 7": ([(0, 0), (3, 0), (3, 4)], ORANGE),
        "Chebyshev: 4": ([(3, 0), (3, 4)], GREEN),
    }
    for i, (name, (route, color)) in enumerate(routes.items()):
        corner = np.array([5.5 * i, 0.8])
        for x, y in np.ndindex(3, 4):
            ax.add_patch(Rectangle((corner[0] + x, corner[1] + y), 1, 1, fill=False, ec=PALE))
        ax.plot(*(corner + route).T, color=color, lw=4)
        ax.plot(*(corner + [(0, 0), (3, 4)]).T, "o", color=INK, ms=9)
        ax.text(corner[0] + 1.5, 0, name, ha="center")
    return canvas.still(
        "Two points, 3 across and 4 up, have three different distances",
        "Three grids show the diagonal of length 5, the path along the grid of length 7, and the "
        "longer side alone, of length 4.",
    )


@styled()
def unit_balls() -> Still:
    canvas, ax = blank(9, 2.7, 2.9)
    names = {1: "Manhattan", 2: "Euclidean", np.inf: "Chebyshev"}
    for i, ((p, name), color) in enumerate(zip(names.items(), (ORANGE, BLUE, GREEN), strict=True)):
        x, y = 1 + 3.5 * i, 1.6
        ax.add_patch(Polygon(unit_ball(p) + (x, y), fc=tint(color), ec=color, lw=2.5))
        ax.plot([x, x + 1], [y, y], color=INK, lw=1, marker="o", markevery=[0])
        ax.text(x + 0.45, y + 0.08, "1", ha="center")
        ax.text(x, 0, name, ha="center")
    return canvas.still(
        "“Within distance 1” is a diamond, a circle or a square",
        "The unit balls of Manhattan, Euclidean and Chebyshev distance, side by side.",
    )


@styled()
def splits(lines: Mapping[str, str], title: str) -> Still:
    """A named line of blocks for each string: T trains, V validates, X tests, and . is unused."""
    canvas, ax = marks.named_rows(lines, height=1.5 + 0.36 * len(lines))
    if unknown := set("".join(lines.values())) - set(ROLES):
        raise ValueError(f"A block is one of {' '.join(ROLES)}, and not {min(unknown)!r}.")
    ax.set(xlim=(0, max(map(len, lines.values()))), xticks=[], frame_on=False)
    for row, letters in enumerate(lines.values()):
        for place, (role, color, marker) in enumerate(ROLES[letter] for letter in letters):
            ax.add_patch(Rectangle((place + 0.03, row - 0.44), 0.94, 0.88, fc=tint(color, 0.3)))
            ax.plot(place + 0.5, row, marker, color=color, ms=7, label=role)
    listed = (f"{name}: {', '.join(ROLES[c][0] for c in line)}" for name, line in lines.items())
    return canvas.still(title, f"Lines of blocks, which stand for rows. {'; '.join(listed)}.")


def folds(count: int = 5) -> Still:
    rounds = {f"round {i + 1}": "T" * i + "V" + "T" * (count - i - 1) + "X" for i in range(count)}
    return splits(rounds, "Each fold takes one turn at validation, and the test rows take none")


@styled()
def broadcasting() -> Still:
    canvas, ax = blank(24, 6.6, 3.1)
    arrays = [
        (0.6, 3, 1, 2, ORANGE, "queries[:, None]\n(3, 1, 2)"),
        (4.9, 1, 4, 2, BLUE, "points[None, :]\n(1, 4, 2)"),
        (12.2, 3, 4, 2, GREEN, "differences\n(3, 4, 2)"),
        (20.5, 3, 4, 1, RED, "distances\n(3, 4)"),
    ]
    for left, rows, columns, depth, color, name in arrays:
        for back, row, column in np.ndindex(depth, rows, columns):
            shift = 0.35 * (depth - 1 - back)
            corner = left + column + shift, 4 - rows / 2 + row + shift
            ax.add_patch(Rectangle(corner, 1, 1, fc=tint(color, 0.6 if shift else 0.3), ec=color))
        ax.text(left + columns / 2, 1.8, name, ha="center", va="top")
    for x, sign in ((3.4, "−"), (10.7, "="), (18.5, "→")):
        ax.text(x, 4.1, sign, ha="center", va="center", size=20)
    ax.text(18.5, 5, "square,\nadd,\nroot", ha="center", color=GRAY)
    return canvas.still(
        "An axis of length 1 stretches to match the other array",
        "Three queries of shape (3, 1, 2) minus four points of shape (1, 4, 2) give differences of "
        "shape (3, 4, 2), which reduce to a 3 by 4 table of distances.",
    )


@styled()
def kd_tree() -> Still:
    canvas, ax = blank(2.4, 1, 3.6)
    X, query = np.random.default_rng(4).random((128, 2)) * (2.4, 1), np.array([0.93, 0.56])
    radius = vectorized.nearest(X, [query], 3)[0][0, -1]

    def boxes(rows: Array, low: Array, high: Array) -> list[tuple[Array, Array, Array]]:
        if len(rows) <= 8:
            return [(rows, low, high)]
        along = np.arange(2) == np.argmax(high - low)
        cut = np.median(rows[:, along])
        below = rows[:, along][:, 0] < cut
        first = boxes(rows[below], low, np.where(along, cut, high))
        return first + boxes(rows[~below], np.where(along, cut, low), high)

    measured = 0
    for rows, low, high in boxes(X, np.zeros(2), np.array([2.4, 1])):
        opened = vectorized.euclidean(query, query.clip(low, high)) <= radius
        ax.add_patch(Rectangle(tuple(low), *high - low, fill=opened, fc=tint(BLUE), ec=GRAY))
        ax.plot(*rows.T, "o", ms=4, color=BLUE if opened else tint(GRAY, 0.6))
        if opened:
            measured += len(rows)
    ax.add_patch(Polygon(query + radius * unit_ball(2), fill=False, ec=INK, ls="--", lw=1.5))
    ax.plot(*query, **{**marks.QUERY, "label": ""})
    return canvas.still(
        f"Only the boxes that touch the circle matter: {measured} of {len(X)} rows",
        "Points in a rectangle, cut into sixteen boxes. A circle round the query holds its three "
        "nearest neighbors, and the few boxes that it touches are shaded.",
    )
