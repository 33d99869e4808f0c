"""An explorer with no kernel: a frame for every combination of its controls' stops.

`assets/slider.js` plays the recording.
"""

import gzip
import json
from base64 import b64encode
from html import escape
from itertools import product
from math import prod

from knnlib.arrays import Array
from knnlib.course.explore import Control, Explorer

MOST_FRAMES = 1600  # each takes about a hundredth of a second to draw
MOST_BUTTONS = 4
ACROSS, DOWN = 95, 50  # the squares of the picture for which a click is worked out

Stops = dict[str, list[int]]  # for each control, places in its values


def recorded(explorer: Explorer, name: str) -> str:
    """The explorer as HTML. `name` must be unique in the page."""
    explorer = explorer.for_recording()
    stops, shapes = choose_stops(explorer.controls), dict[str, int]()

    def frame(choice: dict[str, int]) -> tuple[str, list[str]]:
        title = explorer.paint(
            **{key: explorer.controls[key].values[i] for key, i in choice.items()}
        )
        return explorer.canvas.alt_text(title, explorer.description), explorer.tracer.trace(title)

    alt, opening = frame({})
    frames = []
    # The first control changes fastest, and from its far end: one search then serves every k.
    for choice in product(*(some[::-1] for some in reversed(stops.values()))):
        words, parts = frame(dict(zip(reversed(stops), choice, strict=True)))
        frames.append([words, [shapes.setdefault(part, len(shapes)) for part in parts]])
    stops = {key: some for key, some in stops.items() if len(some) > 1}
    recording = {"shapes": list(shapes), "frames": frames[::-1], "clicks": clicks(explorer, stops)}
    packed = b64encode(gzip.compress(json.dumps(recording).encode(), 6, mtime=0)).decode()
    picture = b64encode("".join(opening).encode()).decode()
    controls = (control(explorer.controls[k], some, f"{name}-{k}") for k, some in stops.items())
    return (
        f'<div class="knn-slider" data-recording="{packed}">'
        f'<img class="knn-figure{" knn-clickable" if explorer.on_click else ""}" '
        f'draggable="false" alt="{escape(alt)}" src="data:image/svg+xml;base64,{picture}">'
        f'<div class="knn-settings">{"".join(controls)}</div></div>'
    )


def choose_stops(controls: dict[str, Control]) -> Stops:
    """Each control's own stops, with the longest lists thinned until the frames are few enough."""
    stops = {key: sorted({*c.stops, c.start}) for key, c in controls.items()}
    while prod(map(len, stops.values())) > MOST_FRAMES:
        key = max(stops, key=lambda key: len(stops[key]))
        start = stops[key].index(controls[key].start)
        stops[key] = stops[key][start % 2 :: 2]
    return stops


def clicks(explorer: Explorer, stops: Stops) -> list[list[list[int | None]]]:
    """For each square of the picture, the stop to which a click there moves each control."""

    def moves(place: Array) -> list[int | None]:
        wanted = explorer.chosen_by_click(place)
        return [stop_near(key, wanted[key]) if key in wanted else None for key in stops]

    def stop_near(key: str, place: int) -> int:
        return stops[key].index(min(stops[key], key=lambda stop: abs(stop - place)))

    rows = range(DOWN if explorer.on_click else 0)
    centers = ([((x + 0.5) / ACROSS, 1 - (y + 0.5) / DOWN) for x in range(ACROSS)] for y in rows)
    return [list(map(moves, explorer.in_panel(row))) for row in centers]


def control(control: Control, stops: list[int], name: str) -> str:
    """A short menu becomes a group of buttons, so that a whole room can see the choices."""
    label, start = escape(control.label), stops.index(control.start)
    names = [escape(control.names[stop]) for stop in stops]
    common = f'data-stops="{len(stops)}"'
    if control.kind == "slider":
        every_name = escape(json.dumps([control.names[stop] for stop in stops]))
        return (
            f'<label {common}><span>{label}: <b>{names[start]}</b></span><input type="range" '
            f'max="{len(stops) - 1}" value="{start}" aria-label="{label}" autocomplete="off" '
            f'aria-valuetext="{names[start]}" data-names="{every_name}"></label>'
        )
    if len(stops) > MOST_BUTTONS:
        options = "".join(
            f'<option value="{i}"{" selected" if i == start else ""}>{option}</option>'
            for i, option in enumerate(names)
        )
        return (
            f'<label {common}><b>{label}</b><select autocomplete="off">{options}</select></label>'
        )
    buttons = "".join(
        f'<label><input type="radio" name="{name}" value="{i}" autocomplete="off"'
        f"{' checked' if i == start else ''}>{option}</label>"
        for i, option in enumerate(names)
    )
    return f'<div {common} role="radiogroup" aria-label="{label}"><b>{label}</b>{buttons}</div>'
