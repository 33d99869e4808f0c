"""From rough distances to a short list, one tile of rows at a time."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array
from .metrics import Metric
from .ranking import rank
from .screens import Estimate, Screen, Unsuitable, group_minima
from .threads import checkpoint

TILE = 10**6  # rough values held at once. From 4 MiB, NumPy asks for huge pages, which start slowly
PILE = 2**14  # short-listed pairs that may pile up, beyond those that the answer needs


def tiles(n: int, height: int, k: int) -> Iterator[tuple[slice, int]]:
    """Slices of the n rows, each with a group size that cuts it into well over k equal groups."""
    start = 0
    while start < n:
        length = min(n - start, max(height, k))
        size = max(1, min(32, length // (8 * k)))
        length -= length % size
        yield slice(start, start + length), size
        start += length


def as_floats(values: Array) -> Array:
    """NumPy sorts floats several times quicker than it sorts small whole numbers."""
    return np.ascontiguousarray(values, np.result_type(values, np.float32))


class Sieve:
    """Lists the rows that a screen cannot rule out. The `last` has no finer screen to turn to."""

    def __init__(self, points: Array, metric: Metric, screen: Screen, last: bool) -> None:
        self.points, self.metric, self.screen, self.last = points, metric, screen, last

    def shortlist(self, queries: Array, k: int) -> Array:
        n, estimate = len(self.points), self.screen.estimate(queries)
        if n > 32 * k:
            return self.by_groups(estimate, queries, k)
        lines = as_floats(estimate.rough(slice(None)).T)  # too few rows to cut into groups
        limit = estimate.widen(np.partition(lines, k - 1)[:, k - 1]).astype(lines.dtype)
        pairs = np.flatnonzero(lines <= limit[:, None])
        self.check_length(len(pairs) / len(queries), k, n)
        return pairs

    def by_groups(self, estimate: Estimate, queries: Array, k: int) -> Array:
        """Sort only the minima of groups of rows, and open only the groups that may matter."""
        n, m = len(self.points), len(queries)
        pairs, values = np.empty(0, np.intp), np.empty(0, np.float32)
        best: list[Array] = []
        for rows, size in tiles(n, TILE // m, k):
            checkpoint()
            rough = estimate.rough(rows)
            # The k-th smallest of the groups' minima is cheap, and k different rows are within it.
            minima = group_minima(rough, size)
            few = as_floats(group_minima(minima, len(minima) // (12 * k)))
            best = [np.partition(np.vstack([*best, few]), k - 1, axis=0)[:k]]
            limit = estimate.widen(best[0][-1]).astype(few.dtype)

            opened = np.flatnonzero(minima <= limit)
            self.check_length(len(opened) / m, k, len(rough))
            group = opened // m
            asker = opened - group * m
            if rough.flags.c_contiguous:  # the same lookup as below, but quicker
                members = rough.reshape(size, -1).take(opened, axis=1)
            else:
                members = rough.reshape(size, -1, m)[:, group, asker]
            del rough  # so that the next tile reuses its place in the cache
            hits = np.flatnonzero(members <= limit[asker])
            self.check_length(len(hits) / m, k, size * len(minima))
            member = hits // max(len(opened), 1)
            firsts = asker * n + group + rows.start
            pairs = np.append(pairs, firsts[hits - member * len(opened)] + member * len(minima))
            values = np.append(values, members.take(hits))

            keep = values <= limit[pairs // n]
            pairs, values = pairs[keep], values[keep]
            if len(pairs) > PILE + 8 * m * k:  # only exact distances can shorten this list
                _, nearest = rank(self.points, queries, pairs, k, self.metric)
                keep = np.isin(pairs, nearest + n * np.arange(m)[:, None])
                pairs, values = pairs[keep], values[keep]
        if len(pairs) < m * (k + 0.5):
            return pairs
        asker = pairs // n  # neighbors that shared a group have left the limit loose
        return pairs[values <= estimate.widen(kth_listed(asker, values, k))[asker]]

    def check_length(self, kept: float, k: int, rows: int) -> None:
        """Give up if each query keeps so many of these rows that the next way would be quicker.

        Measuring a listed pair costs about 64 rough values, or 3 pairs of `measure_all`.
        """
        if kept > 2 * k + 16 + rows // (3 if self.last else 64):
            raise Unsuitable


def kth_listed(asker: Array, values: Array, k: int) -> Array:
    """Each query's kth smallest value, among at most 4k of those that it has."""
    counts = np.bincount(asker)[:, None]
    steps = np.arange(min(counts.max(), 4 * k))
    places = asker.argsort().take(counts.cumsum(axis=0) - counts + steps, mode="clip")
    return np.sort(np.where(steps < counts, values[places], np.inf))[:, k - 1]
