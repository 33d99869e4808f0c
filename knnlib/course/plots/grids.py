"""Tables drawn as pictures: of counts, of yes and no, and of images."""

import re
from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.patches import Rectangle

from ..figures import BLUE, INK, PALE, RED, Still, marks, panels, styled, tint

IN_THE_FONT = re.compile(r"[ -~\xa0-\u04ff\u2010-\u2026€≤≥−]*")  # Latin, Greek, Cyrillic and signs


@styled()
def confusion(truth: Any, predicted: Any, title: str) -> Still:
    """Counts of each true class against each predicted one, the right answers in blue.

    Of more than 26 classes, it shows those that are in the most mistakes.
    """
    classes = np.union1d(truth, predicted)
    table = pd.crosstab(np.asarray(truth), np.asarray(predicted))
    counts = table.reindex(index=classes, columns=classes, fill_value=0).to_numpy()
    mistakes = counts.sum(axis=0) + counts.sum(axis=1) - 2 * counts.diagonal()
    kept = np.sort(np.argsort(-mistakes, kind="stable")[: len(ascii_uppercase)])
    counts, names, n = counts[np.ix_(kept, kept)], list(map(str, classes[kept])), len(kept)
    across, down, caption = class_labels(names)
    if n < len(classes):
        caption.insert(0, f"These are the {n} of {len(classes)} classes with the most mistakes.")

    canvas, ax = marks.named_rows(down, 3.4 if n < 5 else max(4.4, 1.4 + 0.2 * n), left=0.8)
    size = min(17, 140 / n) if n < 16 else 8
    for (row, column), count in np.ndenumerate(counts):
        strength = 0.12 + 0.45 * count / counts.max() if count else 0
        color = tint(BLUE if row == column else RED, strength)
        ax.add_artist(Rectangle((column - 0.5, row - 0.5), 1, 1, fc=color, ec=PALE))
        if count or n < 8:
            ax.text(column, row, count, ha="center", va="center", size=size)
    ax.set_xticks(range(n), across, color=INK)
    ax.set(xlim=(-0.5, n - 0.5), xlabel="predicted", ylabel="truth")
    rows = (f"true {name}: {row.tolist()}" for name, row in zip(names, counts, strict=True))
    description = f"A confusion matrix, in the same order across. {'; '.join(rows)}."
    return canvas.still(title, description, caption)


def class_labels(names: list[str]) -> tuple[list[str], list[str], list[str]]:
    """Labels across, labels down, and a caption. Letters stand in for names that do not fit."""
    letters = list(ascii_uppercase[: len(names)])
    longest = max(map(len, names))
    if longest > 24 or not all(map(IN_THE_FONT.fullmatch, names)):
        return letters, letters, list(map("{}: {}".format, letters, names))
    if longest > 50 / len(names):
        return letters, list(map("{} ({})".format, names, letters)), []
    return names, names, []


@styled()
def checklist(table: pd.DataFrame, title: str) -> Still:
    """A table of yes and no as dots, with rings where a row differs from the first."""
    (canvas, ax), values = marks.named_rows(table.index, 3.6, left=0.6), table.to_numpy(bool)
    # The slanted names of the columns need room below.
    ax.set_position(ax.get_position().shrunk(1, 0.75).anchored("N", ax.get_position()))
    ax.plot(*np.nonzero(values.T), "o", color=BLUE, ms=11, label="yes")
    ax.plot(*np.nonzero(~values.T), "o", color=PALE, ms=6, label="no")
    ring: marks.Style = marks.RING | {"ms": 18, "mec": RED, "mew": 1.5}
    ax.plot(*np.nonzero((values != values[0]).T), label=f"differs from {table.index[0]}", **ring)
    ax.set_xticks(range(table.shape[1]), table.columns, rotation=40, ha="right", color=INK)
    counts = zip(table.index[1:], (values != values[0]).sum(axis=1)[1:], strict=True)
    listed = ", ".join(f"{name} on {count}" for name, count in counts)
    description = f"A grid of yes/no traits. Differing from {table.index[0]}: {listed}."
    return canvas.still(title, description)


@styled()
def digits(images: Any, labels: Sequence[Sequence[Any]], title: str) -> Still:
    """Lines of 8 × 8 images with their labels: a query, and then its neighbors."""
    canvas, ax = panels(1)
    ax.set_position((0.02, 0.02, 0.96, 0.85))
    for row, column in np.ndindex(np.shape(labels)):
        x, y = 1.45 * column + 0.5 * (column > 0), -1.15 * row
        image = np.reshape(images[row][column], (8, 8))
        ax.imshow(image, "Greys", extent=(x, x + 1, y - 1, y), interpolation="nearest")
        color = INK if labels[row][column] == labels[row][0] else RED
        ax.text(x + 1.03, y - 0.97, labels[row][column], size=13, weight="bold", color=color)
    ax.text(0.5, 0.12, "query", ha="center")
    ax.text(1.95, 0.12, "its neighbors, nearest first")
    ax.set(xlim=(-0.1, x + 1.4), ylim=(y - 1.05, 0.4))
    ax.set_axis_off()
    listed = "; ".join(f"a {row[0]} beside {', '.join(map(str, row[1:]))}" for row in labels)
    return canvas.still(title, f"Handwritten digits beside their nearest neighbors: {listed}.")
