"""A figure that can be redrawn, and the still picture that it makes."""

import io
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any

from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.textpath import text_to_path
from PIL import Image

from ..display import as_text
from .style import TEXT, styled

WIDTH = 7.6  # inches, shown at 100 pixels each
DPI = 200  # twice that, for high-density screens


@dataclass(frozen=True)
class Still:
    """A finished picture with its alt text, for a notebook to show."""

    png: bytes = field(repr=False)
    title: str
    alt: str = field(repr=False)
    caption: Sequence[str]  # lines that the browser writes: of any length, in any script

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The PNG is for GitHub and converters. JupyterLab keeps alt text only in HTML."""
        png, alt, width = b64encode(self.png).decode(), escape(self.alt), round(100 * WIDTH)
        html = (
            f'<img src="data:image/png;base64,{png}" alt="{alt}" width="{width}" '
            'style="display:block;max-width:100%;height:auto">'
        )
        if self.caption:
            html += f"<p>{'<br>'.join(map(as_text, self.caption))}</p>"
        text = "\n".join([f"Figure: {self.title}", *self.caption])
        data = {"text/html": html, "image/png": png, "text/plain": text}
        return data, {"alt": self.alt, "image/png": {"alt": self.alt, "width": width}}


class Canvas:
    """A title, a legend, and panels side by side with the given relative widths.

    `height`, the `left` margin and the `gap` between panels are in inches.
    pyplot never hears of the figure, so it cannot leak there.
    """

    @styled()
    def __init__(
        self, *widths: float, height: float = 4, left: float = 0.8, gap: float = 0.3
    ) -> None:
        self.figure = Figure((WIDTH, height), DPI)
        self.title = self.figure.text(0.02, 1 - 0.3 / height, "", weight="bold")
        room = WIDTH - left - 0.2 - gap * (len(widths) - 1)
        for width in widths:
            inches = room * width / sum(widths)
            self.figure.add_axes((left / WIDTH, 0.58 / height, inches / WIDTH, 1 - 1.4 / height))
            left += inches + gap
        self.axes = self.figure.axes

    @property
    def legend(self) -> dict[str, Any]:
        """The lines that were drawn with a label. Matplotlib calls the others _child0 and so on."""
        lines = {str(line.get_label()): line for ax in self.axes for line in ax.lines}
        return {name: lines[name] for name in lines if name and not name.startswith("_child")}

    def marks(self) -> list[Any]:
        """Everything drawn inside the panels, from back to front."""
        groups = ((ax.patches, ax.collections, ax.lines, ax.texts) for ax in self.axes)
        marks = (mark for group in groups for kind in group for mark in kind)
        return sorted(marks, key=Artist.get_zorder)

    def clear(self) -> None:
        for mark in self.marks():
            mark.remove()

    def set_title(self, title: str) -> None:
        """A title that is too long for the picture gets smaller letters."""
        self.title.set(text=title, size=12.5)
        font = self.title.get_fontproperties()
        width, *_ = text_to_path.get_text_width_height_descent(title, font, False)
        self.title.set_fontsize(12.5 * min(1, 0.96 * 72 * WIDTH / max(width, 1)))

    def set_legend(self) -> None:
        """One line under the title. A long one gets smaller letters."""
        self.figure.legends.clear()
        if names := list(self.legend):
            size = min(TEXT, 960 / sum(len(name) + 6 for name in names))
            corner = 0.005, 1 - 0.55 / self.figure.get_figheight()
            lines = self.legend.values()
            self.figure.legend(lines, names, bbox_to_anchor=corner, ncols=len(names), fontsize=size)

    @styled()
    def still(self, title: str, description: str, caption: Sequence[str] = ()) -> Still:
        """The picture as a compact PNG. The title makes its point; the description says how."""
        self.figure.set_dpi(DPI)
        self.set_title(title)
        self.set_legend()
        pixels, size = FigureCanvasAgg(self.figure).print_to_buffer()
        image, png = Image.frombytes("RGBA", size, pixels).convert("RGB"), io.BytesIO()
        image.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(png, "png")
        return Still(png.getvalue(), title, self.alt_text(title, description), caption)

    def alt_text(self, title: str, description: str) -> str:
        notes = [mark.get_text() for mark in self.marks() if mark.get_gid() == "note"]
        sentences = (" ".join(text.split()).rstrip(".") for text in (title, *notes) if text)
        return " ".join([*(s if s.endswith("?") else f"{s}." for s in sentences), description])


def panels(*widths: float, **layout: float) -> tuple[Any, ...]:
    """A new `Canvas`, and then the `Axes` of each of its panels."""
    canvas = Canvas(*widths, **layout)
    return canvas, *canvas.axes
