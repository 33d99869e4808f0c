"""One look for every figure. Matplotlib's own settings are in `course.mplstyle`."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Any

import matplotlib
from matplotlib.colors import to_rgb

SHEET = Path(__file__).with_name("course.mplstyle")
SETTINGS = matplotlib.rc_params_from_file(SHEET, use_default_template=False)
INK, GRAY, PALE = SETTINGS["text.color"], SETTINGS["axes.edgecolor"], "#d9dce1"
TEXT = SETTINGS["font.size"]
# Okabe and Ito's colors, which stay distinct under the common kinds of color blindness.
COLORS = ("#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#000000", "#b8a800")
MARKERS = "o^sDvPX*"
BLUE, ORANGE, GREEN, RED = COLORS[:4]
SPECIES = ["Adelie", "Chinstrap", "Gentoo"]

Symbols = dict[Any, tuple[str, str]]  # each class's color and marker

_drawing = RLock()  # Matplotlib's settings are global, and widgets may call from another thread


@contextmanager
def styled() -> Iterator[None]:
    """Draw in the course's style, leaving the student's own Matplotlib settings alone."""
    with _drawing, matplotlib.rc_context(SETTINGS):
        yield


def symbols(labels: Iterable[Any]) -> Symbols:
    """A color and a marker for each class, in order. A penguin species always keeps its own."""
    classes = sorted(set(labels))
    if len(classes) > len(COLORS):
        raise ValueError(
            f"y has {len(classes)} classes, and a picture can tell {len(COLORS)} apart. "
            "Keep the rows of a few classes."
        )
    order = SPECIES if set(classes) <= set(SPECIES) else classes
    return {c: (COLORS[order.index(c)], MARKERS[order.index(c)]) for c in classes}


def tint(color: str, strength: float = 0.22) -> tuple[float, float, float]:
    red, green, blue = (1 - strength * (1 - part) for part in to_rgb(color))
    return red, green, blue


def axis_name(column: object) -> str:
    """A column's name as an axis label: bill_length_mm becomes "bill length (mm)"."""
    with_unit = re.fullmatch("(.*)_(mm|g|kg|lb)", str(column))
    return f"{with_unit[1].replace('_', ' ')} ({with_unit[2]})" if with_unit else str(column)
