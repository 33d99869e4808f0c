"""The map of `explore.compare`, as SVG, since a browser's Python has no Matplotlib."""

from html import escape
from typing import Any

import numpy as np

from knnlib.course.comparison import judge

from .answers import value_of

SECONDS = 20  # for a whole map, on a phone too. The checker still stops one endless call sooner
SIDE = 20  # of the square round each place
AXES = "Across: flipper, {0:.0f} to {2:.0f} mm. Up: bill, {1:.0f} to {3:.0f} mm."
GLYPHS = {"o": "●", "^": "▲", "s": "■"}  # for Matplotlib's markers
MARK = '<tspan fill="{}">{}</tspan>'
DIFFERS, TIED = MARK.format("#d55e00", "✕"), MARK.format("#6b7280", "·")


def drawn(
    name: str, answers: dict[str, str], k: int, symbols: dict[str, list[str]], **question: Any
) -> str:
    """HTML for the map of one of the answers. `symbols` gives each label's color and marker."""
    classify, reply = value_of(name, answers)
    if reply.message:
        return reply.html()
    found = judge(classify, k, in_all=SECONDS, **question)
    places = np.array(question["places"])
    low, high = places.min(axis=0), places.max(axis=0)
    width, height = (SIDE * (len(set(column)) - 1) for column in places.T)

    def at(point: Any) -> str:
        across, up = (point - low) / (high - low)
        return f'x="{across * width:.0f}" y="{(1 - up) * height:.0f}"'

    marks = {name: MARK.format(color, GLYPHS[shape]) for name, (color, shape) in symbols.items()}
    tiles = [
        f'<rect {at(place)} width="{SIDE}" height="{SIDE}" fill="{symbols[label][0]}"/>'
        for place, label in zip(places, found.answers, strict=True)
        if label
    ]
    texts = [f"<text {at(place)}>{DIFFERS}</text>" for place in places[found.differs]]
    texts += [f"<text {at(place)}>{TIED}</text>" for place in places[found.tied]]
    for point, label in zip(question["points"], question["labels"], strict=True):
        texts.append(f"<text {at(point)}>{marks[label]}</text>")
    legend = marks | {"differs": DIFFERS, "tie: either is right": TIED}
    keys = "\u2003".join(f"{mark} {words}" for words, mark in legend.items())
    remarks = escape(" ".join([found.remark, *reply.notes]))
    return f"""<div class="knn-caption"><b>{escape(found.title)}.</b> {remarks}</div>
        <svg viewBox="-10 -40 {width + 20} {height + 80}" role="img" aria-label="A map of penguins">
        <g transform="translate({-SIDE / 2} {-SIDE / 2})">{"".join(tiles)}</g>{"".join(texts)}
        <text x="{width / 2}" y="-25">{keys}</text>
        <text x="{width / 2}" y="{height + 25}">{AXES.format(*low, *high)}</text></svg>"""
