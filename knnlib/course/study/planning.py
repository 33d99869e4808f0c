"""A plan that accounts for every column and row of a table, and takes in new rows."""

from collections.abc import Sequence
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from ...advice import without_traceback
from ...datasets.tables import Reading, convert_like, read_like
from ..display import Shown
from .features import features, labels_of, note_far_values, respelled, typical
from .leakage import copies, repeated_id, split_rows, suspects
from .report import report
from .roles import CATEGORY, DATES, ID, NUMBER, PERHAPS_ID, UNUSED, Role, read_target, role_of


class Plan(Shown):
    """Decide what to do with each column, and say so.

    `task` is "classes" or "numbers", or None to go by the target's values. `ignore`, `numbers`
    and `categories` list columns whose use you want to decide yourself. `drop_copies` keeps only
    the first of the rows that are the same in every column but an id. `groups` names a column,
    such as a patient's id, whose rows must stay on one side of every split: None looks for one,
    and False says that there is none. `test` is the test set, if you choose its rows yourself.

    The plan has these attributes:

    table                  as it was given, but with the target first, where it stays in sight
    X, y                   the features and the target
    classes                whether the target is taken as classes rather than as numbers
    numbers, categories    the names of the features of each kind
    train, test            places in X
    groups                 of each training row, if some rows must stay on one side of a fold
    suspects               the features that may give the target away
    """

    @without_traceback()
    def __init__(
        self,
        table: pd.DataFrame,
        target: str,
        *,
        task: str | None = None,
        ignore: Sequence[str] = (),
        numbers: Sequence[str] = (),
        categories: Sequence[str] = (),
        drop_copies: bool = False,
        groups: str | bool | None = None,
        test: pd.DataFrame | None = None,
    ) -> None:
        lists = {NUMBER: numbers, CATEGORY: categories, UNUSED: ignore}
        chosen = {name: use for use in lists for name in np.atleast_1d(lists[use]).tolist()}
        check_names([target, *chosen, groups or target], table)
        self.table = table[[target, *table.columns.drop(target)]]

        # The columns. Rows with no target count too, so that the plan has a place for all of them.
        tidy, changes = self.table.copy(), {}
        for name in tidy.columns.difference(list(chosen), sort=False):
            tidy[name], changes[name] = respelled(table[name])
        guesses = {name: role_of(tidy[name]) for name in tidy if name != target}
        roles = {n: Role(chosen[n], "your choice") if n in chosen else guesses[n] for n in guesses}
        ids = [n for n in roles if roles[n].use == UNUSED and guesses[n] in (ID, PERHAPS_ID)]
        dates = [name for name in roles if guesses[name] == DATES]
        found: dict[str, Any] = {"dates": dates if test is None else []}  # for the report

        # The rows, and those that must stay together: the rows of one id, or a row and its copies.
        rows = tidy.dropna(subset=[target])
        originals = copies(rows.drop(columns=[name for name in ids if rows[name].is_unique]))
        if drop_copies:
            rows, originals = rows[~originals.duplicated()], originals.drop_duplicates()
        self.y, self.classes = read_target(rows[target], task)
        first = ~originals.duplicated()
        open_to_doubt = [n for n in roles if chosen.get(n, UNUSED) == UNUSED and n not in dates]
        if groups is None and test is None:
            groups = repeated_id(rows.loc[first, open_to_doubt], self.y[first], self.classes)
        if groups in open_to_doubt:
            roles[groups] = Role(UNUSED, "says which rows belong together")
        found |= {"groups": groups, "copies": originals.duplicated().sum()}
        codes = rows[groups].factorize()[0] if groups else -1
        together = np.where(codes == -1, -1 - originals, codes)
        self.train, self.test = split_rows(self.y, self.classes, together, test)
        self.groups = None if pd.Index(together[self.train]).is_unique else together[self.train]

        # The features, and those that may leak the target.
        used = [name for name in roles if roles[name].use != UNUSED]
        if not used:
            why = "; ".join(f"{name}: {role.why}" for name, role in roles.items())
            raise ValueError(f"No column is left to predict from ({why}). Add a feature.")
        self.numbers = [name for name in used if roles[name].use == NUMBER]
        self.categories = [name for name in used if roles[name].use == CATEGORY]
        self.labels = {n: labels_of(tidy[n], rows[n].iloc[self.train]) for n in self.categories}
        self.X = features(rows[used], self.labels)
        X_train, _, y_train, _ = self.split()
        self.suspects = suspects(X_train, y_train, self.classes, self.categories)
        found["suspects"] = self.suspects
        found["spelling"] = ", ".join(changes[n] for n in [target, *used] if changes.get(n))
        super().__init__(**vars(report(self.table, self.y, self.classes, roles, found)))

    def split(self) -> list[Any]:
        """X_train, X_test, y_train and y_test. The suspects were found in the training rows."""
        return [part.iloc[rows] for part in (self.X, self.y) for rows in (self.train, self.test)]

    def typical_row(self) -> dict[str, Any]:
        """A made-up row: the middle value of each number, and the commonest of each category."""
        return {name: typical(self.X[name], name in self.categories) for name in self.X}

    def read(self, path: str | PathLike[str], **options: Any) -> pd.DataFrame:
        """A second file, read as the first was. `options` overrule those of `read_table`."""
        return read_like(path, self.table, list(self.X), **options)

    @without_traceback()
    def prepare(self, rows: Any, *, allow_unknown: bool = False, **options: Any) -> pd.DataFrame:
        """New rows in the form of X: from a file's path, a table, a Series, a dict or dicts."""
        if isinstance(rows, str | PathLike):
            rows = self.read(rows, **options)
        if isinstance(rows, pd.Series | dict) and not any(map(np.ndim, dict(rows).values())):
            rows = [rows]
        rows, known = pd.DataFrame(rows, copy=True), self.table[list(self.X)]
        if absent := [name for name in known if name not in rows]:
            raise ValueError(f"The new rows need {absent}, even if empty. They have {list(rows)}.")
        convert_like(rows, known, list(known.select_dtypes("number")), Reading.of(known))
        prepared = features(rows[list(known)], self.labels, allow_unknown)
        note_far_values(prepared[self.numbers], self.X[self.numbers])
        return prepared


def check_names(names: list[Any], table: pd.DataFrame) -> None:
    if not table.columns.is_unique:
        raise ValueError("Two columns have the same name. Rename one of them.")
    if unknown := [name for name in names if name not in table]:
        raise ValueError(f"No column is called {unknown[0]!r}. There are {list(table)}.")
