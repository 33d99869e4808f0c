"""Sliders, menus and buttons, as plain lists of what they can be set to. `view.js` shows them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np

ROUND_KS = (*range(1, 11), 12, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 300, 500, 750)
RULES = {"uniform": "uniform", "1/d": "distance", "1/d²": "inverse_square"}


@dataclass(frozen=True)
class Control:
    label: str
    values: list[Any]  # what the explorer's `draw` is given
    names: list[str]  # what the student reads
    start: int
    kind: str  # "menu", "slider" or "button"
    stops: list[int]  # the places in `values` that slides and the site draw in advance
    places: Sequence[float] = ()  # along a slider's track, in any unit

    def as_json(self) -> dict[str, Any]:
        """What the browser needs. It knows a value only by its place."""
        return {"label": self.label, "names": self.names, "kind": self.kind, "places": self.places}

    def place_of(self, value: Any) -> int:
        """Where a value is in `values`. A number that is not there counts as the nearest one."""
        return self.values.index(value) if value in self.values else nearest(self.values, value)


def nearest(values: Any, wanted: float) -> int:
    return int(np.abs(np.subtract(values, wanted)).argmin())


def menu(label: str, options: Mapping[str, Any] | Sequence[str]) -> Control:
    values = list(options.values() if isinstance(options, Mapping) else options)
    return Control(label, values, list(options), 0, "menu", list(range(len(values))))


def slider(label: str, options: Any, value: Any, text: str = "{:g}") -> Control:
    """A slider for a few values: a dict of them by name, or numbers that `text` writes out."""
    named = options if isinstance(options, dict) else {text.format(each): each for each in options}
    values, stops = list(named.values()), list(range(len(named)))
    if value not in values:
        raise ValueError(f"The {label} can be {', '.join(named)}, and not {value!r}.")
    return Control(label, values, list(named), values.index(value), "slider", stops, stops)


def button(label: str) -> Control:
    """Each press gives the next number. Slides and the site offer the first three."""
    return Control(label, list(range(999)), list(map(str, range(1, 1000))), 0, "button", [0, 1, 2])


def k_slider(k: int, most: int, few: Sequence[int] = ()) -> Control:
    """Every k up to `most`, on a logarithmic track: the small ones, which differ most, get room."""
    if not isinstance(k, Integral) or k < 1:
        raise ValueError(f"k must be a whole number, 1 or more, not {k!r}.")
    ks, start = list(range(1, most + 1)), min(int(k), most) - 1
    stops = sorted({min(stop, most) - 1 for stop in few or (*ROUND_KS, most)})
    return Control("k", ks, list(map(str, ks)), start, "slider", stops, np.log1p(ks).tolist())


def round_digits(ends: Any) -> Any:
    """How many decimals give about a hundred round numbers from end to end."""
    return 2 - round(np.log10(ends[1] - ends[0]))


def coordinate(label: str, value: float, ends: Any, few: int, exact: Any = ()) -> Control:
    """Round numbers from end to end. Those near an `exact` one give way to it.

    About `few` of them are stops, and these include all the exact ones if there is room.
    """
    digits = round_digits(ends)
    low, high = (round(end * 10.0**digits) for end in ends)
    rounded = (np.arange(low, high + 1) / 10.0**digits).round(digits)
    exact = np.append(exact, value)
    values = np.union1d(np.setdiff1d(rounded, exact.round(digits)), exact).tolist()
    names = [np.format_float_positional(v + 0.0, max(digits + 3, 0), trim="-") for v in values]
    even, pitch = np.linspace(ends[0], ends[1], 2 * few + 1)[1::2], np.ptp(ends) / few
    kept = exact if len(set(exact)) <= few else np.array([value])
    between = [place for place in even if np.abs(kept - place).min() > 0.6 * pitch]
    stops = sorted({nearest(values, place) for place in (*kept, *between)})
    return Control(label, values, names, nearest(values, value), "slider", stops, values)
