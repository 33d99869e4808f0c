"""What every explorer shares: redrawing, clicks, the still picture and alt text."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from IPython import get_ipython
from IPython.display import display

from ...arrays import Array
from ..figures import Canvas, Still, Tracer, styled
from .controls import Control

WIDGET = "application/vnd.jupyter.widget-view+json"


def asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


class View(anywidget.AnyWidget):
    """The live picture and its controls. One widget looks and works alike in every front end.

    The browser sends a list of moves, and sends no more until `answers` has gone up.
    """

    _esm, _css = asset("view.js"), asset("view.css")
    setup = traitlets.Dict().tag(sync=True)  # all that never changes
    svg = traitlets.Unicode().tag(sync=True)
    alt = traitlets.Unicode().tag(sync=True)
    chosen = traitlets.Dict().tag(sync=True)  # where the controls are in this picture
    answers = traitlets.Int().tag(sync=True)


class Explorer:
    """A figure with controls.

    `draw` takes the controls' values by name, draws on the canvas, and returns a title that
    states the result. Put first the control that is cheapest to move: slides and the site draw
    all of its stops before they move another.
    `on_click` takes a place in the first panel, and returns new values for some controls.
    """

    editing_help = ""  # HTML. An explorer that has it also answers hovering and the keys

    def __init__(
        self,
        canvas: Canvas,
        draw: Callable[..., str],
        description: str,
        controls: dict[str, Control],
        on_click: Callable[[float, float], dict[str, Any]] | None = None,
    ) -> None:
        self.canvas, self.draw, self.description = canvas, draw, description
        self.on_click, self.controls, self.tracer = on_click, controls, Tracer(canvas)
        self.chosen = {name: control.start for name, control in controls.items()}
        self.view = View()
        self.view.setup = {
            "controls": {name: control.as_json() for name, control in controls.items()},
            "area": canvas.axes[0].get_position().get_points().tolist(),
            "clickable": bool(on_click),
            "editingHelp": self.editing_help,
            "id": self.view.model_id,
        }
        self.view.on_msg(lambda _, moves, __: self.follow(moves))
        replace_earlier_runs(self)
        self.set()

    @property
    def values(self) -> dict[str, Any]:
        return {name: self.controls[name].values[place] for name, place in self.chosen.items()}

    def set(self, **changes: Any) -> None:
        """Move some controls, as the student would."""
        self.follow(self.places_of(changes).items())

    def places_of(self, values: dict[str, Any]) -> dict[str, int]:
        return {name: self.controls[name].place_of(value) for name, value in values.items()}

    @styled()
    def follow(self, moves: Iterable[Any]) -> None:
        """Make some moves, and answer them all with one picture, in one message.

        A move is a control's name and a place in its values. Or it is "point", "grab", "drag" or
        "click", and how far across and up the picture that was done, from 0 to 1.
        """
        view = self.view
        with view.hold_sync():
            view.answers += 1  # first, so that the browser hears even if drawing fails
            for name, *place in moves:
                if len(place) == 1:
                    self.chosen[name] = place[0]
                else:
                    self.act(name, self.in_panel(place))
            title = self.paint()
            view.svg, view.chosen = "".join(self.tracer.trace(title)), dict(self.chosen)
            view.alt = self.canvas.alt_text(title, self.description)

    @styled()
    def paint(self, **changes: Any) -> str:
        """Draw afresh, with any of the controls' values changed, and return the title."""
        self.canvas.clear()
        return self.draw(**self.values | changes)

    def in_panel(self, places: Any) -> Array:
        """From fractions of the picture's size to the units of the first panel."""
        return (self.canvas.figure.transFigure - self.canvas.axes[0].transData).transform(places)

    def act(self, action: str, place: Array) -> None:
        self.chosen |= self.chosen_by_click(place)

    def chosen_by_click(self, place: Array) -> dict[str, int]:
        inside = self.canvas.axes[0].viewLim.contains(*place)
        return self.places_of(self.on_click(*place)) if self.on_click and inside else {}

    def for_recording(self) -> "Explorer":
        """What slides and the site offer, which have no kernel."""
        return self

    @styled()
    def still(self) -> Still:
        return self.canvas.still(self.paint(), self.description)

    def _ipython_display_(self) -> None:
        """Two outputs: a still picture that outlives the kernel, and the view, which hides it.

        In a single output, a front end would prefer the widget even after its kernel had gone.
        """
        data, metadata = self.still()._repr_mimebundle_()
        data["text/html"] = asset("stand_in.html").format(self.view.model_id, data["text/html"])
        display(data, metadata=metadata, raw=True)
        # Colab finds its widget manager in the metadata.
        data, metadata = self.view._repr_mimebundle_()  # type: ignore[misc]
        display({WIDGET: data[WIDGET]}, metadata=metadata, raw=True)

    def close(self) -> None:
        self.view.layout.close()
        self.view.close()
        # IPython's Out may hold this explorer for ever.
        del self.canvas, self.tracer, self.draw, self.on_click


_by_cell: dict[str, list[tuple[str, Explorer]]] = {}


def replace_earlier_runs(explorer: Explorer) -> None:
    """Close what this cell made when it last ran. ipywidgets would keep it alive for ever."""
    request = getattr(get_ipython(), "parent_header", {})
    if cell := request.get("metadata", {}).get("cellId"):
        run, made = request["header"]["msg_id"], _by_cell.setdefault(cell, [])
        while made and made[0][0] != run:
            made.pop(0)[1].close()
        made.append((run, explorer))
