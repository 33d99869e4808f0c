"""The things that figures are made of: axes, points, regions and bars."""

import math
from collections.abc import Iterable, Sequence
from itertools import chain, cycle
from textwrap import fill
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, PathPatch
from matplotlib.path import Path
from matplotlib.ticker import LogLocator

from ...arrays import Array
from .canvas import Canvas, panels
from .style import GRAY, INK, TEXT, Symbols, tint

Style = dict[str, Any]  # arguments for Matplotlib's plot
BREAK = np.full((1, 2), np.nan)
ON_TOP: Style = {"mec": INK, "ls": "", "zorder": 4}
QUERY: Style = ON_TOP | {"marker": "*", "ms": 14, "mfc": "white", "mew": 1.4, "label": "query"}
RING: Style = ON_TOP | {"marker": "o", "ms": 10, "mfc": "none", "mew": 1}


def frame(ax: Axes, X: Array, names: Sequence[str], equal: Any = True, room: float = 0.12) -> None:
    """Label the axes and fit them round the rows of X. With `equal`, a circle looks like one."""
    low, high = X.min(axis=0), X.max(axis=0)
    span = np.where(high > low, high - low, 1) * (1 + room)
    if equal:
        span = ax.bbox.size * (span / ax.bbox.size).max()
    x, y = np.transpose([(low + high - span) / 2, (low + high + span) / 2])
    ax.set(xlim=x, ylim=y, xlabel=names[0], ylabel=names[1])


def grid(ax: Axes, step: float = 3) -> Array:
    """Points that cover the panel, `step` screen pixels apart: (rows, columns, 2)."""
    across, up = (round(100 * side / ax.figure.dpi / step) for side in ax.bbox.size)
    lines = np.linspace(*ax.get_xlim(), across), np.linspace(*ax.get_ylim(), up)
    return np.stack(np.meshgrid(*lines), axis=-1)


def map_grid(ax: Axes, X: Array, names: Sequence[str], step: float = 3) -> Array:
    """Frame the rows of X and return the grid.

    Both axes get one scale, unless the rows would then be squeezed into under half of the panel.
    """
    crowding = np.ptp(X, axis=0) / ax.bbox.size
    frame(ax, X, names, equal=crowding.max() <= 2 * crowding.min())
    return grid(ax, step)


def log_axis(ax: Axes, which: str, steps: tuple[int, ...] = (1,)) -> None:
    """A logarithmic "x" or "y" axis, labelled in plain numbers."""
    ax.set(**{f"{which}scale": "log"})
    axis = ax.xaxis if which == "x" else ax.yaxis
    axis.set_major_locator(LogLocator(subs=steps))
    axis.set_major_formatter(lambda v, _: f"{v:,.0f}" if v >= 1 else f"{v:g}")
    axis.minorticks_off()


def points(ax: Axes, X: Array, y: Array, symbols: Symbols, size: float = 5.5) -> None:
    """Each class in its own color and marker."""
    for label, (color, marker) in symbols.items():
        style: Style = {"ms": size * (1.2 if marker in "^v*" else 1), "mec": "white", "mew": 0.4}
        ax.plot(*X[y == label].T, marker, color=color, zorder=3, label=str(label), **style)


def lines(ax: Axes, parts: Iterable[Array], **style: Any) -> None:
    """Many lines as one broken line, which is far quicker to draw than a shape for each."""
    joined = np.concatenate([BREAK, *(piece for part in parts for piece in (part, BREAK))])
    ax.add_artist(Line2D(*joined.T, **style))


def boxes(ax: Axes, left: Any, right: Any, bottom: Any, top: Any, **style: Any) -> None:
    """Many rectangles as one shape, likewise. Each side is a number, or one for each rectangle."""
    corners = np.broadcast_arrays(left, bottom, right, bottom, right, top, left, top)
    outline = Path.make_compound_path_from_polys(np.stack(corners, axis=-1).reshape(-1, 4, 2))
    ax.add_artist(PathPatch(outline, **{"lw": 0, **style}))


def neighborhood(ax: Axes, query: Any, neighbors: Array, **style: Any) -> None:
    """Lines from a query to its neighbors, inside the circle that reaches the last of them."""
    ax.add_artist(Circle(query, math.dist(query, neighbors[-1]), fc="#0000000a", ec=GRAY, ls="--"))
    ax.add_artist(LineCollection([(query, row) for row in neighbors], gid="links", **style))


def contours(nodes: Array, inside: Array) -> Any:
    """What traces the edge of a part of the grid. `inside` is True or False for each node."""
    x, y = nodes[..., 0], nodes[..., 1]
    return contour_generator(x, y, inside.reshape(x.shape), fill_type="ChunkCombinedCode")


def regions(ax: Axes, nodes: Array, winners: Array, symbols: Symbols, depth: float = 0.22) -> None:
    """Tint each part of the grid by its winner, which is a place in `symbols`."""
    for place, (label, (color, _)) in enumerate(symbols.items()):
        (corners,), (steps,) = contours(nodes, winners == place).filled(0.5, 2)
        if corners is not None:
            outline = Path(corners, steps)
            ax.add_artist(PathPatch(outline, fc=tint(color, depth), lw=0, zorder=0, gid=str(label)))


def boundary(ax: Axes, nodes: Array, winners: Array, **style: Any) -> None:
    """The lines between the grid's winners. The last needs none: the others' outline it."""
    outlines = (contours(nodes, winners == place).lines(0.5) for place in range(winners.max()))
    lines(ax, chain.from_iterable(outlines), **style)


def named_rows(names: Iterable[Any], height: float, left: float = 0.35) -> tuple[Canvas, Axes]:
    """A canvas whose panel has a row for each name, from the top, and room for the longest."""
    labels = list(map(str, names))
    canvas, ax = panels(1, height=height, left=left + 0.1 * max(map(len, labels)))
    ax.set_yticks(range(len(labels)), labels, color=INK)
    ax.set_ylim(len(labels) - 0.5, -0.5)
    return canvas, ax


def plane_and_bars(left: float = 0.8) -> tuple[Canvas, Axes, Axes]:
    """The usual explorer: a canvas, its wide panel, and a narrow one for `bars` and a `note`."""
    canvas, plane, panel = panels(5, 2, left=left)
    panel.set(xlim=(0, 1), ylim=(1, 0))
    panel.set_axis_off()
    return canvas, plane, panel


def bars(
    ax: Axes, heading: str, values: dict[str, Any], full: float, colors: Any, text: str = "{:.1%}"
) -> None:
    """Labelled bars, on tracks that run from 0 to `full`. A value may be a list of parts."""
    ax.text(0, 0, heading, va="top", color=GRAY)
    pitch = min(0.2, 0.72 / len(values))
    for i, ((name, parts), color) in enumerate(zip(values.items(), cycle(colors))):
        top, bottom = 0.09 + pitch * (i + 0.55), 0.09 + pitch * (i + 0.91)
        label = f"{shorten(name)}: {text.format(np.sum(parts))}"
        ax.text(0, top - 0.005, label, va="bottom", size=min(TEXT, 85 * pitch))
        ends = np.cumsum(np.append(0, parts)) / full
        gap = 0.6 if sum(map(np.size, values.values())) <= 40 else 0
        boxes(ax, 0, 1, bottom, top, fc=tint(GRAY, 0.15))
        boxes(ax, ends[:-1], ends[1:], bottom, top, fc=color, ec="white", lw=gap, gid="bar")
    ax.text(0, bottom + 0.01, "0", va="top", color=GRAY)
    ax.text(1, bottom + 0.01, text.format(full), ha="right", va="top", color=GRAY, gid="scale")


def note(ax: Axes, *remarks: str, top: float = 0.62) -> None:
    """Remarks under the bars, `top` of the way down their panel. The alt text repeats them."""
    letters = round(11.4 * ax.bbox.width / ax.figure.dpi)
    ax.text(0, top, "\n".join(fill(remark, letters) for remark in remarks), va="top", gid="note")


def shorten(name: str, most: int = 17) -> str:
    return name if len(name) <= most else name[: most - 1] + "…"
