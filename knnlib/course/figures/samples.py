"""The data behind a figure: the course's own, or a student's, checked."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.datasets import make_moons

from ...arrays import Array
from ...datasets import load_penguins, make_clouds
from ...estimators import as_features, as_labels, as_targets
from ...vectorized import check_lengths
from .style import axis_name

MOST_ROWS = 1000  # for an explorer, whose k may run up to the number of rows


class Sample(NamedTuple):
    X: Array
    y: Array
    names: list[str]  # of the two axes

    def only(self, rows: Array) -> "Sample":
        return Sample(self.X[rows], self.y[rows], self.names)

    def split(self) -> tuple["Sample", "Sample"]:
        """Two thirds of the rows for training and one third held out, the same every time."""
        held_out = np.random.default_rng(0).permutation(len(self.y)) % 3 == 2
        return self.only(~held_out), self.only(held_out)


def columns(X: Any, y: Any, count: int) -> tuple[Array, list[str]]:
    """X as numbers, and its columns' names."""
    if X is None or y is None:
        raise ValueError("Give both X and y, or neither to use the course's data.")
    table = pd.DataFrame(X)
    if table.shape[1] != count:
        raise ValueError(f"This picture needs X to have {count} column(s), not {table.shape[1]}.")
    check_lengths(table, y, "X and y")
    names = [f"feature {c + 1}" if isinstance(c, int) else axis_name(c) for c in table]
    return as_features(table), names


def labelled(X: Any, y: Any) -> Sample:
    """Two features, and a class for each row."""
    rows, names = columns(X, y, 2)
    return Sample(rows, as_labels(y), names)


def measured(X: Any, y: Any) -> Sample:
    """One feature, and a number for each row."""
    rows, names = columns(X, y, 1)
    target = axis_name(getattr(y, "name", None) or "target")
    return Sample(rows, as_targets(np.ravel(y)), [*names, target])


def own(X: Any, y: Any, fewest: int = 3, read: Any = labelled) -> Sample | None:
    """A student's data for an explorer, or None if they gave none."""
    if X is None and y is None:
        return None
    sample = read(X, y)
    if len(sample.y) < fewest:
        raise ValueError(f"This explorer needs at least {fewest} rows, and X has {len(sample.y)}.")
    if len(sample.y) > MOST_ROWS:
        raise ValueError(
            f"An explorer takes up to {MOST_ROWS} rows, and X has {len(sample.y)}. "
            f"Pick some first, with table.sample({MOST_ROWS})."
        )
    return sample


def penguins(every: int = 1, pair: Any = ("flipper_length_mm", "bill_length_mm")) -> Sample:
    table = load_penguins()[::every]
    return labelled(table[list(pair)], table["species"])


def moons(n: int, seed: int = 1) -> Sample:
    X, y = make_moons(n, noise=0.3, random_state=seed)
    return labelled(X, np.array(["upper moon", "lower moon"])[y])


def clouds(n: int) -> Sample:
    X, y = make_clouds(n)
    return labelled(X, np.array(["left cloud", "right cloud"])[y])
