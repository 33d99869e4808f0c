"""Predictions that are ready before the k slider asks for them."""

import numpy as np

from ...arrays import Array, blocks
from ...estimators import KNN
from ...selection import sweep


class EveryK:
    """`self[k]` is what a fitted model predicts with k neighbors, for each group of queries.

    A group is a table or a grid. A classifier's predictions are places in its `classes_`.
    Once k starts to grow, it searches deeper than asked, so that most moves need no search at all.
    """

    def __init__(self, model: KNN, *groups: Array) -> None:
        tables = [group.reshape(-1, model.n_features_in_) for group in groups]
        self.model, self.queries, self.table = model, np.vstack(tables), np.empty(0)
        self.ends = np.cumsum([len(table) for table in tables])

    def __getitem__(self, k: int) -> list[Array]:
        if k > len(self.table):
            depth = 2 * k + 6 if len(self.table) else k
            self.table = self.up_to(min(depth, self.model.n_samples_fit_))
        return np.split(self.table[k - 1], self.ends[:-1])

    def up_to(self, depth: int) -> Array:
        """The predictions for each k from 1 to `depth`: (depth, queries)."""
        parts = blocks(len(self.queries), 2**20 // depth)
        found = (self.model.kneighbors(self.queries[part], depth) for part in parts)
        return np.hstack([sweep(self.model, f, range(1, depth + 1)) for f in found])
