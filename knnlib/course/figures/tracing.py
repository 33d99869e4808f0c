"""A canvas as SVG, quickly: for live explorers, and for their recordings.

Ticks and labels are the slow part of a Matplotlib figure, so they are kept as a backdrop. Laying
out text is slow too, so the browser writes the words. The picture comes as a list of shapes, most
of which recur from frame to frame, so that a recording can store each only once.
"""

import re
from html import escape
from typing import Any

import numpy as np
from matplotlib.artist import setp
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_hex
from matplotlib.path import Path
from matplotlib.text import Text

from .canvas import Canvas
from .style import styled

UNITS = 500  # to the inch, which is fine enough for whole numbers
ANCHORS = {"left": "start", "center": "middle", "right": "end"}
DOWN = {"top": 0, "center": 0.5, "baseline": 0.8, "bottom": 1}
COMMANDS = {Path.MOVETO: "M{} {}", Path.LINETO: "l{} {}", Path.CLOSEPOLY: "z", Path.STOP: ""}


class Tracer(RendererBase):
    """A Matplotlib renderer that lists what it is asked to draw, from back to front."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self.canvas, self.shapes, self.backdrops = canvas, list[str](), dict[str, str]()
        self.width, self.height = map(round, UNITS * canvas.figure.get_size_inches())

    @styled()
    def trace(self, title: str) -> list[str]:
        """The canvas as it stands. Joined together, the shapes are an SVG file."""
        canvas, self.shapes = self.canvas, []
        marks: Any = [*canvas.marks(), canvas.title]
        canvas.figure.set_dpi(UNITS)
        canvas.set_title(title)
        panels = [(ax.axis(), ax.get_xlabel(), ax.get_ylabel()) for ax in canvas.axes]
        if (layout := repr((panels, list(canvas.legend)))) not in self.backdrops:
            canvas.set_legend()
            setp(marks, visible=False)
            canvas.figure.draw(self)
            setp(marks, visible=True)
            self.backdrops[layout] = "".join(self.shapes)
        self.shapes = [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width} {self.height}" '
            'font-family="DejaVu Sans,Verdana,sans-serif" stroke-linejoin="round">',
            self.backdrops[layout],
        ]
        for mark in sorted(marks, key=lambda mark: isinstance(mark, Text)):
            if isinstance(mark, Text):
                self.write(mark)
            else:
                mark.draw(self)
        return [*self.shapes, "</svg>"]

    def write(self, text: Text) -> None:
        """Put unrotated text where Matplotlib would have put it."""
        x, y = text.get_transform().transform(text.get_position())
        size, lines = self.points_to_pixels(text.get_fontsize()), text.get_text().split("\n")
        top = self.height - y - DOWN[text.get_verticalalignment()] * 1.2 * size * len(lines)
        for i, line in enumerate(lines):
            baseline, align = top + (1.2 * i + 0.93) * size, text.get_horizontalalignment()
            self.add_text(line, x, baseline, text.get_fontproperties(), text.get_color(), align)

    def draw_text(self, gc: Any, x: Any, y: Any, s: str, prop: Any, angle: Any, **_: Any) -> None:  # type: ignore[override]
        self.add_text(s, x, y, prop, gc.get_rgb(), "left", angle)

    def add_text(
        self, line: str, x: float, y: float, font: Any, color: Any, align: str, angle: float = 0
    ) -> None:
        words = escape(re.sub(r"[\x00-\x1f]", " ", line))  # XML allows no control characters
        self.shapes.append(
            f'<text transform="translate({x:.0f} {y:.0f})rotate({-angle:g})" '
            f'font-size="{self.points_to_pixels(font.get_size()):.0f}" fill="{to_hex(color)}" '
            f'font-weight="{font.get_weight()}" text-anchor="{ANCHORS[align]}">{words}</text>'
        )

    def draw_path(self, gc: Any, path: Path, transform: Any, rgbFace: Any = None) -> None:
        self.add_path(gc, rgbFace, self.outline(path, transform))

    def draw_markers(
        self, gc: Any, marker: Path, scale: Any, path: Path, transform: Any, rgbFace: Any = None
    ) -> None:
        shape, places = self.outline(marker, scale), transform.transform(path.vertices)
        places = places[np.isfinite(places).all(axis=1)].round().astype(int).tolist()
        self.add_path(gc, rgbFace, shape, places)

    def outline(self, path: Path, transform: Any) -> str:
        """Path data in steps from each point to the next, which compress far better than places."""
        flat: Any = path.cleaned(transform, remove_nans=True, simplify=len(path) > 50, curves=False)
        points = (flat.vertices * (1, -1) + (0, self.height)).round().astype(int)
        steps = np.diff(points, axis=0, prepend=0)
        across, down = np.where(flat.codes == Path.MOVETO, points.T, steps.T).tolist()
        commands = [COMMANDS[code] for code in flat.codes.tolist()]
        return "".join(map(str.format, commands, across, down))

    def add_path(self, gc: Any, face: Any, outline: str, offsets: Any = ((0, 0),)) -> None:
        """Keep a copy of an outline at each offset, cut off at the edges of its panel."""
        panel = gc.get_clip_rectangle() or self.canvas.figure.bbox
        left, bottom, width, height = map(round, panel.bounds)
        top, dashes = self.height - bottom - height, gc.get_dashes()[1] or [0]
        copies = (f'<path transform="translate({x} {-y})" d="{outline}"/>' for x, y in offsets)
        self.shapes.append(
            f'<svg x="{left}" y="{top}" width="{width}" height="{height}" '
            f'viewBox="{left} {top} {width} {height}" '
            f'fill="{"none" if face is None else to_hex(face, keep_alpha=True)}" '
            f'stroke="{to_hex(gc.get_rgb(), keep_alpha=True)}" '
            f'stroke-width="{self.points_to_pixels(gc.get_linewidth()):.1f}" '
            f'stroke-linecap="{gc.get_capstyle().replace("projecting", "square")}" '
            f'stroke-dasharray="{" ".join(f"{self.points_to_pixels(d):.0f}" for d in dashes)}">'
            f"{''.join(copies)}</svg>"
        )

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def points_to_pixels(self, points: Any) -> Any:
        return points * UNITS / 72
