"""Screens for the distances that no matrix product gives: one feature at a time, in small types."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..arrays import Array
from .metrics import Metric
from .screens import Estimate, Rough, Unsuitable, middle, widen
from .storage import compact
from .threads import by_blocks, checkpoint

Term = Callable[[Array, Array], Array]


def as_columns(points: Array, place: Callable[[Array], Array], dtype: type) -> Array:
    """place(points) with a line for each feature, made without a second copy of the points."""
    columns: Array = np.empty(points.shape[::-1], dtype)
    by_blocks(lambda rows, into: np.copyto(into, place(rows)), points, columns.T)
    return columns


def by_feature(queries: Array, columns: Array, term: Term, combine: np.ufunc, dtype: Any) -> Rough:
    """Rough values that combine a term for each feature, each in one pass over all the pairs."""

    def rough(rows: slice) -> Array:
        np.setbufsize(256)  # NumPy would copy shorter lines through a buffer, at half the speed
        result = np.zeros((len(queries), len(columns[0, rows])), dtype)
        for asked, column in zip(queries.T, columns[:, rows], strict=True):
            checkpoint()
            combine(result, term(asked[:, None], column), out=result)
        return result.T

    return rough


def gaps(a: Array, b: Array) -> Array:
    """|a - b|, with one new array and not two."""
    return np.abs(differences := a - b, out=differences)


class Steps:
    """Manhattan and Chebyshev distances in 16-bit whole steps, twice as many at a time as floats.

    Rounding to a step moves each difference by at most one. A query beyond the rows' range is
    pulled in, which moves its distances by no more than it was pulled.
    """

    def __init__(self, points: Array, metric: Metric) -> None:
        self.combine = np.add if metric.p == 1 else np.maximum
        low, high = points.min(axis=0).astype(float), points.max(axis=0).astype(float)
        self.low, self.span = low - (high - low) / 8, (high - low) * 1.25
        self.step = self.combine.reduce(self.span) / 30_000
        if not (1e-300 < self.step < 1e290 and points.shape[1] < 2**10):
            raise Unsuitable
        self.columns = as_columns(points, self.place, np.int16)

    def place(self, rows: Array) -> Array:
        return np.rint((rows - self.low).clip(0, self.span) / self.step).astype(np.int16)

    def estimate(self, queries: Array) -> Estimate:
        left, offsets = self.place(queries), queries - self.low
        pulled = np.abs(offsets - offsets.clip(0, self.span)) / self.step
        if not pulled.max() < 2**14:
            raise Unsuitable
        absolute = 1.001 * self.combine.reduce(1 + pulled, axis=1)
        rough = by_feature(left, self.columns, gaps, self.combine, np.int16)
        return Estimate(rough, lambda t: widen(t, 0, absolute))


class Powers:
    """Minkowski sums in float32, for p >= 1.

    Rounding the centered inputs moves a distance D by at most eps (2|q| + D), by the triangle
    inequality; the powers, the sum and the root cost less than (d + 128) eps D more. A power
    that underflows loses at most `tiny`.
    """

    def __init__(self, points: Array, metric: Metric) -> None:
        self.combine: np.ufunc = np.maximum if metric.p == np.inf else np.add
        self.root = 1.0 if metric.p == np.inf else metric.p
        self.center = middle(points)
        self.columns = as_columns(points, self.place, np.float32)

    def place(self, rows: Array) -> Array:
        placed = np.subtract(rows, self.center, out=np.empty(rows.shape, np.float32))
        if not max(placed.max(), -placed.min()) < (1e37 / rows.shape[1]) ** (1 / self.root) / 2:
            raise Unsuitable
        return placed

    def term(self, a: Array, b: Array) -> Array:
        sizes = gaps(a, b)
        return sizes if self.root == 1 else np.power(sizes, self.root, out=sizes)

    def estimate(self, queries: Array) -> Estimate:
        left, root, d = self.place(queries), self.root, queries.shape[1]
        eps, tiny = 2.0**-23, 2.0**-126
        absolute = 2 * eps * np.abs(left).sum(axis=1, dtype=float) + (4 * d * tiny) ** (1 / root)
        return Estimate(
            by_feature(left, self.columns, self.term, self.combine, np.float32),
            lambda t: widen(t.astype(float) ** (1 / root), (d + 129) * eps, absolute) ** root,
        )


class Mismatches:
    """Hamming counts, with no error. Values are compared in the narrow types that hold them."""

    def __init__(self, points: Array, metric: Metric) -> None:
        self.columns = np.ascontiguousarray(points.T)

    def estimate(self, queries: Array) -> Estimate:
        count = np.min_scalar_type(len(self.columns))
        return Estimate(by_feature(compact(queries), self.columns, differ, np.add, count), abs)


def differ(a: Array, b: Array) -> Array:
    return (a != b).view(np.uint8)
