"""Lines and bars."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ..figures import BLUE, COLORS, GRAY, INK, PALE, Still, marks, panels, samples, styled
from ..figures.style import axis_name

DASHES = ("-", "--", ":", "-.")


@styled()
def curves(
    X: Any, y: Any, title: str, along: Any = (), lines: Mapping[str, Any] | None = None
) -> Still:
    """A number against one feature, under any lines of predictions for the inputs `along`."""
    rows, targets, names = samples.measured(X, y)
    canvas, ax = panels(1)
    many: marks.Style = {"ms": 4, "color": GRAY if lines else BLUE, "alpha": 0.45, "mew": 0}
    few: marks.Style = {"ms": 8, "color": INK, "mec": "white", "zorder": 3}
    ax.plot(rows, targets, "o", **few if len(rows) < 30 else many)
    ax.set(xlabel=names[0], ylabel=names[1])
    description = f"A scatter plot of {names[1]} against {names[0]}."
    return canvas.still(title, description + draw_lines(ax, np.ravel(along), lines or {}))


@styled()
def lines(
    x: Any,
    series: Mapping[str, Any],
    title: str,
    xlabel: str,
    ylabel: str,
    *,
    log: str = "",
    percent: bool = False,
) -> Still:
    """Lines against x. A series with a column for each fold gets a band of ±1 standard deviation.

    The band stays within the series' range, so that no score seems to pass 100%.
    `log` names the logarithmic axes: "x", "y" or "xy".
    """
    (canvas, ax), x = panels(1, left=0.95), np.asarray(x)
    description = draw_lines(ax, x, series)
    ax.set(xlabel=xlabel, ylabel=ylabel)
    ax.grid(axis="y", color=PALE, lw=0.6)
    ax.ticklabel_format(axis="y", scilimits=(-3, 6))  # longer numbers would push the label out
    if x.dtype.kind == "i":
        ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    for which in log:
        marks.log_axis(ax, which, (1, 3) if which == "x" and x.max() < 1000 * x.min() else (1,))
    if percent:
        ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        ax.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
    return canvas.still(title, f"A line chart of {ylabel} against {xlabel}.{description}")


def draw_lines(ax: Axes, x: Any, series: Mapping[str, Any]) -> str:
    """Draw each series in its own color and dash, and describe where it starts and ends."""
    description = ""
    for i, (name, values) in enumerate(series.items()):
        values = np.reshape(values, (len(x), -1))
        mean, spread = values.mean(axis=1), values.std(axis=1)
        style: marks.Style = {"color": COLORS[i % 8], "ls": DASHES[i % 4], "lw": 2.2}
        ax.plot(x, mean, marker="o" if len(x) < 13 else "", ms=4, label=name, **style)
        if values.shape[1] > 1:
            band = np.clip([mean - spread, mean + spread], np.nanmin(values), np.nanmax(values))
            ax.fill_between(x, *band, color=style["color"], alpha=0.15, lw=0)
        seen = mean[~np.isnan(mean)]
        description += (
            f" “{name}” starts at {seen[0]:.3g} and ends at {seen[-1]:.3g}, "
            f"staying between {seen.min():.3g} and {seen.max():.3g}."
        )
    return description


@styled()
def bars(values: Any, title: str, xlabel: str, text: Any = "{:.1%}", log: bool = False) -> Still:
    """A bar for each value of a dict or Series, labelled by `text`: a format or a function."""
    values = pd.Series(values)
    labels = list(map(text.format if isinstance(text, str) else text, values))
    names = [marks.shorten(axis_name(name), 30) for name in values.index]
    canvas, ax = marks.named_rows(names, height=min(4, 1.7 + 0.4 * len(values)))
    ax.bar_label(ax.barh(range(len(values)), values, 0.66, color=BLUE), labels, padding=4)
    if log:
        marks.log_axis(ax, "x")
    ax.set(xlabel=xlabel, xticks=[], xmargin=0.17)
    ax.spines["bottom"].set_visible(False)
    listed = "; ".join(f"{name}, {label}" for name, label in zip(names, labels, strict=True))
    return canvas.still(title, f"Bars of {xlabel}: {listed}.")


@styled()
def histogram(values: Any, title: str, xlabel: str, ylabel: str) -> Still:
    """How often each value occurs."""
    (canvas, ax), values = panels(1, height=3.4), np.asarray(values, float)
    distinct, counts = np.unique(values.round(10), return_counts=True)
    step = np.diff(distinct).min(initial=np.inf)
    if 0 < np.ptp(distinct) < 25.5 * step:  # a few evenly spaced values get a bar each
        ax.bar(distinct, counts, 0.8 * step, color=BLUE)
    else:
        ax.hist(values, min(25, 2 + round(len(values) ** 0.5)), color=BLUE, ec="white")
    ax.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    ax.set(xlabel=xlabel, ylabel=ylabel)
    span = f"from {values.min():.3g} to {values.max():.3g}, with median {np.median(values):.3g}"
    return canvas.still(title, f"A histogram of {xlabel}, {span}.")
