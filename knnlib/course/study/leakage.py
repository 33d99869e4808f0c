"""What would make a score better than the model deserves, and a split that guards against it."""

import re

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype
from sklearn.model_selection import train_test_split

from ...arrays import Array
from .roles import FEW, FEWEST, ID_NAME, is_fractional

NEARLY_ALL = 0.9
ENOUGH_ROWS = 5000
PERSON = re.compile(r"(patient|subject|participant|customer|user)[ _.]?(no|number|code)?", re.I)


def sample(X: pd.DataFrame, y: pd.Series, classes: bool) -> tuple[pd.DataFrame, Array]:
    """Some rows in no order, and their targets as ranks."""
    rows = np.random.default_rng(0).permutation(len(X))[:ENOUGH_ROWS]
    return X.iloc[rows], y.iloc[rows].rank(method="dense" if classes else "average").to_numpy()


def suspects(X: pd.DataFrame, y: pd.Series, classes: bool, categories: list[str]) -> list[str]:
    """The columns that tell the target: by their values, by where they are missing, or as a sum."""
    found = [] if classes else terms(X.drop(columns=categories), y)
    some, target = sample(X, y, classes)
    for name, column in some.items():
        by_values = agreement(target, places(column), classes, name in categories)
        by_missing = agreement(column.isna().to_numpy(), target, True, classes)
        if max(by_values, by_missing) >= NEARLY_ALL:
            found.append(name)
    return [name for name in X if name in found]


def terms(numbers: pd.DataFrame, y: pd.Series) -> list[str]:
    """The columns of which the target is a sum, weighted or not, if it is one."""
    filled = numbers.loc[:, numbers.isna().mean() < 0.2]
    rows = pd.concat([filled, y], axis=1).iloc[:ENOUGH_ROWS].dropna()
    if len(rows) < 2 * filled.shape[1] + 10:
        return []
    X = ((rows - rows.mean()) / rows.std()).fillna(0)
    target = X.pop(y.name)
    weights = np.linalg.lstsq(X, target)[0]
    return list(X.columns[abs(weights) > 0.01]) if (target - X @ weights).std() < 0.01 else []


def repeated_id(rows: pd.DataFrame, y: pd.Series, classes: bool) -> str | None:
    """The column that seems to name who or what was measured more than once. Of several, ask.

    Such a column is called an id. Failing that, it has many values, none of them common, and acts
    as one.
    """
    counts = {name: rows[name].value_counts() for name in rows if not is_fractional(rows[name])}
    repeating = [n for n in counts if len(counts[n]) >= FEWEST and counts[n].max() > 1]
    scattered = [n for n in repeating if len(counts[n]) > FEW and counts[n].max() <= len(rows) / 10]
    named = [name for name in repeating if ID_NAME.search(str(name))]
    found = named or [name for name in scattered if acts_as_id(rows[name], y, classes)]
    if len(found) > 1:
        raise ValueError(
            f"Each of {found} may name a person or thing with several rows. Say which will be new "
            f"in the rows that you want to predict, as in groups={found[0]!r}, or set groups=False."
        )
    return found[0] if found else None


def acts_as_id(column: pd.Series, y: pd.Series, classes: bool) -> bool:
    """Whether it is named for a person, or settles the target with no trend, unlike a quantity."""
    column, target = sample(column.dropna(), y[column.notna()], classes)
    codes, once = places(column), ~column.duplicated().to_numpy()
    trend = is_numeric_dtype(column) and agreement(target[once], codes[once], classes, False) >= 0.5
    settles = agreement(target, codes, classes, True) >= NEARLY_ALL
    return bool(PERSON.fullmatch(str(column.name))) or (settles and not trend)


def places(column: pd.Series) -> Array:
    """A whole number for each value, in the same order if the values are numbers."""
    return column.factorize(sort=is_numeric_dtype(column))[0]


def agreement(answers: Array, clues: Array, classes: bool, only_equal: bool) -> float:
    """How alike the answers of rows with neighboring clues are: 1 if always, 0 if only by luck.

    This is 1-NN on one column. Clues that are categories have no order, and must be equal.
    """
    order = np.argsort(clues, kind="stable")
    steps = np.diff(answers[order].astype(float))
    if only_equal:
        steps = steps[np.diff(clues[order]) == 0]
    errors, by_luck = (steps**2).sum(), 2 * answers.var() * len(steps)
    if classes:  # any change is one error, but for those that ordered classes cannot avoid
        shares = np.unique(answers, return_counts=True)[1] / len(answers)
        errors = np.count_nonzero(steps) - (0 if only_equal else len(shares) - 1)
        by_luck = (1 - (shares**2).sum()) * len(steps)
    return 1 - errors / by_luck if len(steps) >= 16 and by_luck >= 8 else 0


def copies(rows: pd.DataFrame) -> pd.Series:
    """A number for each row, which it shares with the rows that are the same in every column.

    Where the columns have so few values that different examples are often the same, none is shared.
    """
    codes = pd.DataFrame({name: column.factorize()[0] for name, column in rows.items()})
    different = codes.drop_duplicates()
    by_luck = different.apply(np.random.default_rng(0).permutation).duplicated().sum()
    if len(different) < FEW * (by_luck + 1) or len(codes) - len(different) <= 4 * by_luck:
        return pd.Series(range(len(rows)), rows.index)
    return codes.groupby(list(codes), sort=False).ngroup().set_axis(rows.index)


def split_rows(y: pd.Series, classes: bool, groups: Array, test: pd.DataFrame | None) -> list:
    """The places of the training rows and of the test rows.

    The first row of each group is split as scikit-learn would, and the others follow it.
    """
    if test is not None:
        locked = y.index.isin(test.index)
        if locked.all() or not locked.any():
            raise ValueError("test must be some of the table's rows, but not all of them.")
        return [np.flatnonzero(~locked), np.flatnonzero(locked)]
    first = y.set_axis(groups).groupby(level=0, sort=False).first()
    if len(first) < FEWEST:
        raise ValueError(f"A split and five folds need {FEWEST} groups, not {len(first)}.")
    # The ranks of the labels give the same split as the labels, and are much quicker to sort.
    stratify = first.factorize(sort=True)[0] if classes and min(first.value_counts()) >= 5 else None
    sides = train_test_split(first.index, test_size=0.2, stratify=stratify, random_state=0)
    return [pd.Index(groups).get_indexer_for(side) for side in sides]
