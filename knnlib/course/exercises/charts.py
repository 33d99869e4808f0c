"""Judge a Matplotlib figure by the points that it shows, whatever its style."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.container import BarContainer

from .answers import brief, same
from .keys import Key
from .verdicts import WRONG, Fault, Finding, correct, labelled, mistake, untouched

NOT_AXES = "Give check the Axes that you drew on: the ax of fig, ax = plt.subplots()."
EMPTY = "Nothing shows. Make ax first, and give ax.plot all the points at once: one makes no line."
NO_LABELS = "The data is right. Now say what each axis shows, with ax.set_xlabel and ax.set_ylabel."
CROSSED = "The data is right, but a label has words that the solution puts on the other axis."
RIGHT = "It shows the right data. Compare your axis labels with the solution's."
SMALL_WORDS = {"a", "in", "number", "of", "on", "per", "the"}

Point = tuple[str, float]  # where it is along its axis, as `place` words it, and its height
Series = tuple[str, list[Point]]  # a label, and the points that bear it


class Chart:
    """What a Figure shows, or an Axes, something drawn on one, or several of those."""

    def __init__(self, answer: Any) -> None:
        self.axes = axes_of(answer)
        self.series = [(name, points) for ax in self.axes for name, points in drawn(ax) if points]
        self.data = [one for one in self.series if not is_guide(one[1])] or self.series
        self.across, self.up = label_of(self.axes, "x"), label_of(self.axes, "y")

    def words(self) -> list[set[str]]:
        """Those in the labels of x and y, as they would be if horizontal bars were stood up."""
        ways = [getattr(bars, "orientation", "") for bars in self.axes[0].containers]
        labels = [self.up, self.across] if "horizontal" in ways else [self.across, self.up]
        return [set(re.findall(r"\w+", label.lower())) - SMALL_WORDS for label in labels]


def judge_chart(key: Key, answer: Any) -> Finding:
    wanted, got, starter = Chart(key.answer), Chart(answer), Chart(key.starter)
    if not wanted.data:
        raise ValueError(f"The solution of {key.exercise.name!r} draws no line, points or bars.")
    if not got.axes:
        return mistake(NOT_AXES, f"Yours: {brief(answer, 80)}")

    def shows(figure: Any) -> bool:
        other = Chart(figure)
        return bool(other.data) and not data_fault(other, got, key.tolerance)

    found = data_fault(wanted, got, key.tolerance)
    if not found or any(map(shows, key.also_right)):
        found = lettering_fault(wanted, got)
    elif len(causes := [said for said, wrong in key.mistakes.items() if shows(wrong)]) == 1:
        found = mistake(causes[0], fault=Fault.KNOWN)
    if not found:
        return correct(RIGHT, labelled(Across=wanted.across, Up=wanted.up))
    if starter.axes and (starter.series, starter.words()) == (got.series, got.words()):
        return untouched(key.bug, found.evidence or "Read the figure as a stranger would.")
    return found


def data_fault(wanted: Chart, got: Chart, tolerance: float) -> Finding | None:
    """The wanted figure's points must all be there, and in a series' namesake if it has one."""
    if not got.series:
        return mistake(EMPTY)
    for name, points in wanted.data:
        namesakes = [one for one in got.series if name and one[0].casefold() == name.casefold()]
        others = [one for one in got.series if not (namesakes and one[0])]  # a loop labels only one
        theirs = [point for _, some in namesakes + others for point in some]
        if not (missing := lacking(points, theirs, tolerance)):
            continue
        if {(place(y), x) for x, y in points} <= {(x, place(y)) for x, y in theirs}:
            return mistake("The axes are swapped. Give x first, which goes across, and then y.")
        if not lacking([(place(i), y) for i, (_, y) in enumerate(points)], theirs, tolerance):
            return mistake("With no x values, Matplotlib counts 0, 1, 2. Give x first, and then y.")
        x, y = missing[0]
        heights = ", ".join(f"{height:.7g}" for at, height in theirs if at == x)[:80]
        where = f'x = {x} for "{name}"' if name else f"x = {x}"
        none = "no point with that label" if namesakes else "no point"
        shown = labelled(Where=where, Expected=f"{y:.7g}", Yours=heights or none)
        return Finding(WRONG, "The figure does not show the data asked for.", shown)
    return None


def lacking(points: list[Point], theirs: list[Point], tolerance: float) -> list[Point]:
    """The points that are not among theirs.

    Heights may be rounded to three significant digits, and shares may be drawn as percentages.
    """
    sizes = np.abs([y for _, y in points])
    slack = tolerance + 0.005 * 10 ** np.ceil(np.log10(np.median(sizes) or 1) - 1)
    heights = defaultdict[str, list[float]](list)
    for x, y in theirs:
        heights[x] += [y, y / 100] if sizes.max() <= 1 else [y]
    return [(x, y) for x, y in points if not any(same(y, height, slack) for height in heights[x])]


def lettering_fault(wanted: Chart, got: Chart) -> Finding | None:
    if not (got.across and got.up):
        return mistake(NO_LABELS)
    if are_crossed(wanted, got):
        return mistake(CROSSED, labelled(Across=got.across, Up=got.up))
    needed = max(len(Chart(ax).data) for ax in wanted.axes)
    legends = [*filter(None, (ax.get_legend() for ax in got.axes)), *got.axes[0].figure.legends]
    if needed > 1 and sum(len(legend.get_texts()) for legend in legends) < needed:
        return mistake("The data is right. Give every series a label=, and then call ax.legend().")
    return None


def are_crossed(wanted: Chart, got: Chart) -> bool:
    """Whether a label has only words of the other axis, or both have some and none of their own."""
    (x, y), (across, up) = wanted.words(), got.words()
    x, y = x - y, y - x
    is_borrowed = (across and across <= y) or (up and up <= x)
    return bool(is_borrowed or (across & y and up & x and not across & x and not up & y))


def as_a_curve(answer: Any) -> str | None:
    """The `demand` of a task that asks for a line, beside which any other data is dots."""
    lines = [one for ax in axes_of(answer) for one in data_lines(ax)]
    lines = [one for one in lines if one.get_linewidth() and one.get_linestyle() != "None"]
    steps = [np.diff(np.asarray(line.get_xydata())[:, 0]) for line in lines]
    if not (curves := [np.sign(step) for step in steps if len(step)]):
        return "The points are right. Join them in a line, with ax.plot."
    if any(len(set(signs)) > 1 for signs in curves):
        return "The points are right, but a line zigzags. Draw separate rows with ax.scatter."
    return None


# Reading Matplotlib's objects


def axes_of(answer: Any) -> list[Axes]:
    if isinstance(answer, list | tuple | np.ndarray):
        return [ax for part in np.ravel(np.array(answer, object)) for ax in axes_of(part)]
    return [ax for ax in np.ravel(getattr(answer, "axes", [])) if isinstance(ax, Axes)]


def data_lines(ax: Axes) -> list[Any]:
    """Its lines, less those such as axhline's, which are not in data coordinates."""
    return [line for line in ax.lines if line.get_transform() is ax.transData]


def drawn(ax: Axes) -> Iterator[Series]:
    for line in data_lines(ax):
        if np.size(line.get_xdata()) > 1 or line.get_marker() != "None":  # one point needs a marker
            yield series(line, line.get_xydata(), names_on(ax.xaxis))
    for dots in ax.collections:
        if isinstance(dots, PathCollection):
            yield series(dots, dots.get_offsets(), names_on(ax.xaxis))
    for bars in ax.containers:
        if isinstance(bars, BarContainer):
            i = int(bars.orientation == "horizontal")
            names, centers = names_on([ax.xaxis, ax.yaxis][i]), [b.get_center()[i] for b in bars]
            xs = np.round(centers) if names else centers  # a group of bars shares one name
            yield series(bars, np.c_[xs, np.asarray(bars.datavalues)], names)


def series(artist: Any, xy: Any, names: dict[float, str]) -> Series:
    label, pairs = str(artist.get_label()), np.asarray(xy, float).tolist()
    points = [(names.get(x) or place(x), y) for x, y in pairs if np.isfinite(x + y)]
    return "" if label.startswith("_") else label, points


def is_guide(points: list[Point]) -> bool:
    """Whether a series is a level, an upright, a diagonal or a marked point."""
    return len(points) <= 2 or any(len(set(values)) == 1 for values in zip(*points, strict=True))


def place(value: float | str) -> str:
    """A number or a category's name, in one spelling."""
    with suppress(ValueError):
        return f"{float(value):.5g}"
    return str(value).casefold()


def names_on(axis: Any) -> dict[float, str]:
    """The categories along an axis, by their places. A numeric axis has none."""
    formatter, ticks = axis.get_major_formatter(), axis.get_majorticklocs()
    if not re.match("StrCategory|Fixed|Func", type(formatter).__name__) or any(np.diff(ticks) != 1):
        return {}
    return dict(zip(ticks, map(place, formatter.format_ticks(ticks)), strict=True))


def label_of(axes: list[Axes], letter: str) -> str:
    """What x or y is said to show. Panels may share a label, and categories are label enough."""
    shared = [getattr(ax.figure, f"get_sup{letter}label")() for ax in axes]
    own = [getattr(ax, f"get_{letter}label")().strip() for ax in axes]
    categories = [" ".join(names_on(getattr(ax, f"{letter}axis")).values()) for ax in axes]
    return next(filter(None, shared + own + categories), "")
