"""The distances by name, and a user's own."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from numbers import Real

import numpy as np

from ..arrays import Array
from ..vectorized import check_distances
from . import exact

RowDistance = Callable[[Array, Array], float]
POWERS = {"manhattan": 1.0, "euclidean": 2.0, "chebyshev": inf}
NAMES = (*POWERS, "minkowski", "cosine", "hamming")
# scikit-learn's other spellings
ALIASES = {"l1": "manhattan", "cityblock": "manhattan", "l2": "euclidean", "infinity": "chebyshev"}


@dataclass(frozen=True)
class Metric:
    """A distance with one spelling: Minkowski with p=2 is always "euclidean"."""

    name: str
    p: float = 0  # above 0 for the Minkowski family
    function: RowDistance | None = None  # set for a user's own

    def __call__(self, a: Array, b: Array) -> Array:
        """Exact distances, broadcast as in `knnlib.vectorized`."""
        a, b = a.astype(float, copy=False), b.astype(float, copy=False)
        if self.function is not None:
            each_pair = np.vectorize(self.function, [float], signature="(d),(d)->()")
            distances = each_pair(np.ascontiguousarray(a), np.ascontiguousarray(b))
            check_distances(distances)
            return distances
        if self.name == "hamming":
            return (a != b).mean(axis=-1)
        return exact.cosine(a, b) if self.name == "cosine" else exact.minkowski(a, b, self.p)


def resolve(metric: str | RowDistance, p: float) -> Metric:
    """The Metric that an estimator's `metric` and `p` describe."""
    if callable(metric):
        return Metric("custom", function=metric)
    metric = ALIASES.get(str(metric), metric)
    if metric not in NAMES:
        raise ValueError(f"Unknown metric {metric!r}. Use {', '.join(NAMES)} or a function.")
    if metric != "minkowski":
        return Metric(metric, POWERS.get(metric, 0))
    if not isinstance(p, Real) or not p > 0:
        raise ValueError(f"Minkowski's p must be a number above 0, not {p!r}.")
    return Metric(next((name for name in POWERS if POWERS[name] == p), metric), float(p))
