"""What plots, diagrams and explorers are drawn with.

`style` holds the colors and sizes, and `samples` the data. `marks` draws points, regions and bars
on a `Canvas`, which makes a `Still`, a PNG. A `Tracer` turns a canvas that changes into SVG.
"""

from .canvas import Canvas, Still, panels
from .style import BLUE, COLORS, GRAY, GREEN, INK, ORANGE, PALE, RED, Symbols, styled, symbols, tint
from .tracing import Tracer
