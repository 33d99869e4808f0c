"""What a column is good for, as a feature or as the target, going by its values."""

import re
from calendar import month_abbr, month_name
from typing import NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import is_float_dtype, is_numeric_dtype

from .features import MOST_VALUES, as_numbers

NUMBER, CATEGORY, UNUSED = "number", "category", "not used"
FEW = 20  # so many different values, repeated, are never an id
FEWEST = 7  # rows of a class, or groups: one or two for the test, and one for each of five folds
MONTH = rf"(?i:{'|'.join(month_name[1:] + month_abbr[1:])}|sept)\b\.?"
IN_DIGITS = r"\d{1,4}[-/.年]\d\d?[-/.月]\d{1,4}|\d{4}-(?:0\d|1[012])$|\d\d?[-/.]\d{4}$|\d\d?:\d\d"
DATE = rf"{IN_DIGITS}|\d\d?[- ]{MONTH}|{MONTH}[- ]\d"
AMOUNT = r"\W{0,2}\d"  # 2h 50m, <0.1, $5 to $10
CODE = r"[\w#/-]*\d[\w/-]*$"  # P103, 0042-b
ID_NAME = re.compile(r"(?<![A-Za-z])(?i:id)(?![a-z])|[a-z]I[Dd](?![a-z])")


class Role(NamedTuple):
    use: str
    why: str


ID = Role(UNUSED, "an id or a counter; if it is a quantity, add it to numbers")
PERHAPS_ID = Role(NUMBER, "scaled; never repeats")
DATES = Role(UNUSED, "dates or times")
MIXED = Role(UNUSED, "numbers mixed with words or signs")


def role_of(column: pd.Series) -> Role:
    values, distinct = column.dropna(), column.nunique()
    if distinct == 1 and column.hasnans:
        return Role(CATEGORY, "one value, or missing")
    if distinct < 2:
        return Role(UNUSED, "the same in every row" if distinct else "empty")
    if is_numeric_dtype(values):
        return role_of_numbers(values.astype(float))
    text = values.iloc[:2000].astype(str).astype(object).str
    if values.dtype.kind in "mM" or text.match(DATE).mean() > 0.8:
        return DATES
    if distinct == len(values) and (ID_NAME.search(str(column.name)) or text.match(CODE).all()):
        return ID
    if distinct > FEW and text.match(AMOUNT).mean() > 0.8 and not text.isdecimal().all():
        return MIXED
    if distinct == len(values) or distinct >= max(FEW + 1, len(values) / 2):
        return Role(UNUSED, f"free text or an id: {distinct:,} different values")
    rest = f"; all but the top {MOST_VALUES} count as one" if distinct > MOST_VALUES else ""
    return Role(CATEGORY, f"{distinct:,} values{rest}")


def role_of_numbers(numbers: pd.Series) -> Role:
    """An id is handed out, rather than measured.

    Measurements that are often 1 apart are also often equal: about once for every two times.
    Row numbers are not. Ids that lie far apart show only by their name, or by having one length
    and not being round, as prices are.
    """
    if np.isinf(numbers).any():
        return Role(UNUSED, "holds infinity")
    if are_dates(numbers):
        return DATES
    if is_fractional(numbers) or numbers.nunique() <= max(FEW, 0.7 * len(numbers)):
        return Role(NUMBER, "scaled")
    steps, digits = np.diff(np.sort(numbers)), len(f"{numbers.max():.0f}")
    crowded = (steps == 1).sum() >= 4 * (steps == 0).sum() + FEW
    serial = digits >= 8 and numbers.min() >= 10 ** (digits - 1) and (numbers % 10).median() > 0
    if crowded or serial or ID_NAME.search(str(numbers.name)):
        return ID
    return PERHAPS_ID if numbers.is_unique else Role(NUMBER, "scaled")


def are_dates(numbers: pd.Series) -> bool:
    """Whether they are like 20240131, or count time since 1970, and are not round sums of money."""
    month, day = numbers // 100 % 100, numbers % 100
    calendar = numbers.between(1800_00_00, 2200_00_00) & month.between(1, 12) & day.between(1, 31)
    clock = any(numbers.between(1.2 * tick, 2 * tick).all() for tick in (1e9, 1e12))
    return calendar.all() or (clock and (numbers % 1e6).median() > 0)


def is_fractional(values: pd.Series) -> bool:
    return is_float_dtype(values) and bool((values % 1 > 0).any())


def read_target(y: pd.Series, task: str | None) -> tuple[pd.Series, bool]:
    """The target, ready to use, and whether it holds classes."""
    role, distinct = role_of(y), y.nunique()
    if task not in (None, "classes", "numbers"):
        raise ValueError(f'task must be "classes", "numbers" or None, not {task!r}.')
    if len(y) < 30:
        raise ValueError(f"Only {len(y)} rows have a value for {y.name!r}. A study needs 30.")
    if distinct < 2:
        raise ValueError(f"{y.name!r} is the same in every row, so there is nothing to predict.")
    if task is None and role == ID:
        raise ValueError(f'{y.name!r} looks like an id. If it is a quantity, set task="numbers".')
    quantity = (is_numeric_dtype(y) and distinct > 10) or is_fractional(y) or role == MIXED
    if task == "numbers" or (task is None and quantity):
        return as_numbers(y), False
    check_classes(y)
    if is_float_dtype(y):  # scikit-learn takes no fractions as classes
        return y.astype(str if is_fractional(y) else int), True
    return y, True


def check_classes(y: pd.Series) -> None:
    counts = y.value_counts()
    rare = counts.index[counts.between(1, FEWEST - 1)].tolist()
    cure = ' If it is a quantity, set task="numbers".' if is_numeric_dtype(y) else ""
    if y.isin(rare).mean() > 0.5:
        raise ValueError(f"{y.name!r} has {len(counts):,} values: too many for classes.{cure}")
    if rare:
        raise ValueError(
            f"A class needs {FEWEST} rows, and these have fewer: {rare}.{cure} Merge them with "
            f"others, or leave them out with:\ntable = table[~table[{y.name!r}].isin({rare})]"
        )
