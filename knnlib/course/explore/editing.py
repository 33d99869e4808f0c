"""An explorer whose training points can be moved, added and removed."""

from typing import Any

import numpy as np

from ... import vectorized
from ...arrays import Array
from ...estimators import KNNClassifier
from ..figures import GRAY, marks, samples, symbols
from .controls import k_slider, menu, round_digits, slider
from .explorer import Explorer, asset
from .votes import draw_vote, point_near

REACH = 18  # screen pixels within which a point can be picked up or removed
DEPTHS = {0: 0.08, 0.55: 0.16, 0.75: 0.26, 0.99: 0.38}  # share of the vote -> strength of tint


def spaced_penguins() -> samples.Sample:
    """Some of the penguins, of which none is so near another that it is hard to pick up."""
    sample = samples.penguins(every=2)
    crowded = np.tril(vectorized.euclidean(sample.X[:, None], sample.X) < 2, -1).any(axis=1)
    return sample.only(~crowded)


class Playground(Explorer):
    """Move, add and remove training points, and watch the decision boundary. X has two columns.

    The playground's `X` and `y` are its points and their labels, as they now stand.
    """

    editing_help = asset("playground.html")

    def __init__(self, X: Any = None, y: Any = None, *, k: int = 1) -> None:
        self.X, self.y, names = samples.own(X, y, fewest=1) or spaced_penguins()
        self.symbols = symbols(self.y)
        self.held: int | None = None  # the row that is being dragged, or was just added
        self.spot: Array | None = None  # where the student is pointing
        self.mapped: Any = None  # the points and k whose vote at each node is in `shares`
        canvas, plane, _ = marks.plane_and_bars()
        marks.frame(plane, self.X, names, room=0.2)
        tools = {f"add {label}": label for label in self.symbols} | {"remove a point": None}
        controls = {"k": k_slider(k, 30, [1, 3, 5, 9, 15, 25]), "tool": menu("click to", tools)}
        description = (
            f"A map of {names[1]} against {names[0]}, tinted by the predicted class, with the "
            "training points on top. Deeper color means a larger share of the vote."
        )
        super().__init__(canvas, self.draw_now, description, controls)

    def act(self, action: str, place: Array) -> None:
        plane, label = self.canvas.axes[0], self.values["tool"]
        inside = plane.viewLim.contains(*place)
        near = point_near(self.canvas, self.X, place, REACH) if inside else None
        place = place.clip(*plane.viewLim.get_points()).round(round_digits(plane.get_xlim()) + 1)
        if action != "drag":
            self.held = near if action == "grab" else None
        # X and y are replaced and never changed, so a student's earlier copy stays as it was.
        if action == "drag" and self.held is not None:
            self.X = np.vstack([self.X[: self.held], place, self.X[self.held + 1 :]])
        elif action == "click" and inside and label is not None:
            self.X, self.y = np.vstack([self.X, place]), np.append(self.y, label)
            self.held = len(self.y) - 1  # so that it gets a ring, and no star hides it
        elif action == "click" and near is not None and len(self.y) > 1:
            self.X, self.y = np.delete(self.X, near, axis=0), np.delete(self.y, near)
        self.spot = place if inside and self.held is None else None

    def draw_now(self, k: int, tool: Any) -> str:
        return self.draw_map(self.X, self.y, k, self.spot, self.held)

    def draw_map(self, X: Array, y: Array, k: int, spot: Array | None, moved: Any) -> str:
        """The regions, and either the vote at a spot or each class's share of the map."""
        (plane, panel), classes = self.canvas.axes, list(self.symbols)
        model, nodes = KNNClassifier(min(k, len(y))).partial_fit(X, y, classes), marks.grid(plane)
        question = X.tolist(), y.tolist(), k
        if question != self.mapped:  # pointing leaves the map as it is
            self.mapped, self.shares = question, model.predict_proba(nodes.reshape(-1, 2))
        winners, top_share = self.shares.argmax(axis=1), self.shares.max(axis=1)
        for least, depth in DEPTHS.items():
            this_deep = np.where(top_share > least, winners, -1)
            marks.regions(plane, nodes, this_deep, self.symbols, depth)
        marks.points(plane, X, y, self.symbols, size=8 if len(y) < 100 else 5)
        marks.boundary(plane, nodes, winners, color=GRAY, lw=1, label="decision boundary")
        if moved is not None:
            plane.plot(*X[moved], **{**marks.RING, "ms": 17})
        voters = f"k = {k}" if k <= len(y) else f"all {len(y)} voting"
        if spot is not None:
            return f"With {voters}, {draw_vote(self.canvas, model, X, spot, self.symbols)}"

        areas = {str(label): np.mean(winners == place) for place, label in enumerate(classes)}
        marks.bars(panel, "Share of the map", areas, 1, [c for c, _ in self.symbols.values()])
        marks.note(panel, "Deeper color: more of the vote.", top=0.88)
        if lost := [label for label, area in areas.items() if not area]:
            return f"With {voters}, no part of the map goes to {' or '.join(lost)}"
        return f"With {voters}, these {len(y)} points draw this decision boundary"

    def for_recording(self) -> Explorer:
        """Two sliders stand in for the pointer: one drags a point, and one thins a class."""
        X, y, by_size = self.X, self.y, sorted(self.symbols, key=self.y.tolist().count)
        few, crowd = np.flatnonzero(y == by_size[0]), X[y == by_size[-1]]
        # The point that is farthest from the largest class goes to the emptiest place inside it.
        inside = ((crowd[:, None] + crowd[:30]) / 2).reshape(-1, 2)
        goal = inside[vectorized.nearest(X, inside, 1)[0].argmax()]
        row = vectorized.euclidean(X, goal).argmax()

        def draw(k: int, way: float, kept: int) -> str:
            points, rows = X.copy(), np.union1d(np.delete(range(len(y)), few[kept:]), [row])
            points[row] += way * (goal - X[row])
            return self.draw_map(points[rows], y[rows], k, None, rows.searchsorted(row))

        counts = [n for n in (1, 2, 4) if n < len(few)] + [len(few)]
        way = slider(f"move one {y[row]}", [0, 0.2, 0.4, 0.6, 0.8, 1], 0, "{:.0%}")
        kept = slider(f"{by_size[0]} points", counts, len(few))
        controls = {"k": self.controls["k"], "way": way, "kept": kept}
        return Explorer(self.canvas, draw, self.description, controls)
