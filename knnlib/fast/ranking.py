"""From a short list to the k nearest: the only step that decides anything.

A short list is a flat array of pairs, each written as query * len(points) + row.
"""

import numpy as np

from ..arrays import Array, blocks
from .metrics import Metric
from .threads import NUMBERS_AT_ONCE, checkpoint

Neighbors = tuple[Array, Array]  # distances and row numbers, both (queries, k)


def rank(
    points: Array, queries: Array, pairs: Array, k: int, metric: Metric, ordered: bool = True
) -> Neighbors:
    """Measure the pairs, and keep each query's k nearest.

    Unless they must be `ordered`, a query with only k pairs needs no measuring, and gets zeros.
    """
    pairs = np.sort(pairs)
    asker = pairs // len(points)
    rows, counts = pairs - asker * len(points), np.bincount(asker, minlength=len(queries))
    exact, needed = np.zeros(len(pairs)), np.flatnonzero(((counts > k) | ordered).repeat(counts))
    for part in blocks(len(needed), NUMBERS_AT_ONCE // points.shape[1]):
        some = needed[part]
        exact[some] = metric(queries.take(asker[some], axis=0), points.take(rows[some], axis=0))

    # Each query's rows ascend, so a stable sort lets the earlier one win a tie.
    starts = (counts.cumsum() - counts)[:, None]
    if counts.max() * len(queries) > 4 * len(pairs):  # a few lists are far longer than the rest
        order = np.lexsort((exact, asker))[starts + np.arange(k)]
    else:  # it is quicker to give each query a line, and fill short lines with infinity
        lines = np.full((len(queries), counts.max()), np.inf)
        lines[np.arange(lines.shape[1]) < counts[:, None]] = exact
        order = np.argsort(lines, axis=1, kind="stable")[:, :k] + starts
    return exact.take(order), rows.take(order)


def measure_all(points: Array, queries: Array, k: int, metric: Metric) -> Neighbors:
    """The k nearest with no short list: slow, but nothing defeats it.

    A query is finished once it has k rows at distance 0, since no later row can displace those.
    """
    distances, rows = np.full((len(queries), k), np.inf), np.zeros((len(queries), k), np.intp)
    side = int((4 * NUMBERS_AT_ONCE / points.shape[1]) ** 0.5)  # so many rows, by so many queries
    for tile in blocks(len(points), max(k, side)):
        unfinished, numbers = np.flatnonzero(distances[:, -1]), np.arange(tile.start, tile.stop)
        table = np.asfortranarray(points[tile], float)  # the order in which `total` is quickest
        for part in blocks(len(unfinished), side**2 // len(table)):
            checkpoint()
            asked = unfinished[part]
            found = metric(queries[asked, None], table), numbers[None].repeat(len(asked), 0)
            distances[asked], rows[asked] = nearest_of([(distances[asked], rows[asked]), found], k)
    return distances, rows


def nearest_of(lists: list[Neighbors], k: int) -> Neighbors:
    """Merge lists of neighbors into each query's k nearest. Of equals, the first listed wins."""
    distances, rows = (np.concatenate(side, axis=1) for side in zip(*lists, strict=True))
    too_far = distances > np.partition(distances, k - 1)[:, k - 1 : k]
    order = np.where(too_far, np.inf, distances).argsort(kind="stable")  # equals sort quickly
    nearest = np.arange(len(order))[:, None], order[:, :k]
    return distances[nearest], rows[nearest]
