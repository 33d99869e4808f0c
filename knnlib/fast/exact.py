"""The arithmetic that decides an estimator's answer, with the armor that the pair leaves out.

It is right for any power, any scale and parallel rows, and adds its terms in one fixed order, so
that no answer depends on how an array is laid out or cut up. It takes checked float64 arrays.
"""

import numpy as np

from ..arrays import Array
from ..vectorized import check_weights, gaps


def total(terms: Array) -> Array:
    """Add along the last axis, from left to right.

    NumPy may reorder a sum, but never a subtraction. Along the first axis it does many at once.
    """
    return 0 - np.subtract.reduce(np.ascontiguousarray(np.moveaxis(terms, -1, 0)), initial=0)


def minkowski(a: Array, b: Array, p: float) -> Array:
    if p == 2:
        return np.sqrt(total((a - b) ** 2))
    if p == 1:
        return total(gaps(a, b))
    widest = gaps(a, b).max(axis=-1)
    if p == np.inf:
        return widest
    # Where widest ** p would overflow or vanish, measure in widests. Elsewhere, ties stay exact.
    tiny = 1e-250 ** (1 / p)
    unit = np.where(((widest > 0) & (widest < tiny)) | (widest * tiny > 1), widest, 1.0)
    powers = np.float_power(gaps(a, b) / unit[..., None], p)
    return unit * np.float_power(total(powers), 1 / p)


def cosine(a: Array, b: Array) -> Array:
    a, b = direction(a), direction(b)
    return np.maximum(1 - total(a * b) / np.sqrt(total(a * a) * total(b * b)), 0.0)


def direction(rows: Array) -> Array:
    """The rows rescaled so that (1, 2) and (3, 6) become the very same numbers."""
    check_directions(rows)
    return rows / np.abs(rows).max(axis=-1, keepdims=True)


def tally(codes: Array, weights: Array, size: int) -> Array:
    """Each query's shares of the vote, for classes 0 to size - 1."""
    check_weights(weights)
    boxes = codes + size * np.arange(len(codes))[:, None]
    sums = np.bincount(boxes.ravel(), weights.ravel(), len(codes) * size)
    return sums.reshape(-1, size) / total(weights)[:, None]


def average(targets: Array, weights: Array) -> Array:
    """The weighted mean along the last axis."""
    check_weights(weights)
    return total(weights * targets) / total(weights)


def check_directions(rows: Array) -> None:
    if not rows.any(axis=-1).all():
        raise ValueError("A row of zeros has no direction, so it has no cosine distance.")
