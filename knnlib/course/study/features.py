"""Columns as a model takes them: numbers as floats, and each category in one spelling."""

from difflib import get_close_matches
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from .showing import rounded

MOST_VALUES = 100  # of a category. Each gets a column, so a limit keeps memory in step with rows
OTHER = "(other)"
TRUTHS = {"true": 1, "false": 0}


def features(rows: pd.DataFrame, labels: dict, allow_unknown: bool = False) -> pd.DataFrame:
    """The columns that have `labels` as categories, and the others as numbers."""
    columns = {name: as_numbers(rows[name]) for name in rows if name not in labels}
    columns |= {name: as_labels(rows[name], labels[name], allow_unknown) for name in labels}
    return pd.DataFrame(columns)[rows.columns]


def as_numbers(column: pd.Series) -> pd.Series:
    """The column as floats, or else an error that names the cells in the way."""
    if not is_numeric_dtype(column):  # a file's TRUE is read as True, so take a typed one likewise
        column = column.astype(object).map(lambda cell: TRUTHS.get(str(cell).lower(), cell))
    numbers = pd.to_numeric(column, errors="coerce").astype(float)
    if odd := column[column.notna() & ~np.isfinite(numbers)].astype(str).unique().tolist():
        raise ValueError(f"{column.name!r} must hold plain numbers. Convert {odd[:5]}.")
    return numbers


def exact(value: Any) -> str:
    """What is the same in 3, 3.0 and "3"."""
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value).strip()


def loose(value: Any) -> str:
    """What is also the same in "Female" and "female", and in "-a" and the "'-a" that is saved."""
    return normalize("NFKC", exact(value)).casefold().removeprefix("'")


def respelled(column: pd.Series) -> tuple[pd.Series, str]:
    """The column in the commonest spelling of each value, and an example of any change."""
    commonest: dict[str, Any] = {}
    values = [] if is_numeric_dtype(column) else column.value_counts().index.tolist()
    spellings = {old: commonest.setdefault(loose(old), old) for old in values}
    changed = [old for old in values if spellings[old] != old]
    if not changed or len(commonest) == 1:  # in AA, Aa and aa, the case is all that there is
        return column, ""
    return column.map(spellings), f"{changed[0]!r} as {spellings[changed[0]]!r} in {column.name!r}"


def labels_of(column: pd.Series, training: pd.Series) -> pd.Series:
    """What the model calls each of the column's values, by its exact spelling.

    Numbers stay numbers, so that the model also takes the table's own rows.
    """
    values = pd.Series({exact(value): value for value in column.dropna().unique().tolist()})
    if len(values) > MOST_VALUES:
        common = values.isin(training.value_counts().index[:MOST_VALUES])
        return values.index.to_series().where(common, OTHER).astype(object)
    return values if is_numeric_dtype(column) else values.astype(str).astype(object)


def as_labels(column: pd.Series, labels: pd.Series, allow_unknown: bool) -> pd.Series:
    """The column as the model knows it. An unknown value, if allowed, becomes a missing one."""
    known = {loose(key): key for key in labels.index} | {key: key for key in labels.index}
    keys = {v: known.get(exact(v), known.get(loose(v))) for v in column.dropna().unique().tolist()}
    unknown = [value for value in keys if keys[value] is None]
    if unknown and not allow_unknown:
        close = sorted(get_close_matches(exact(unknown[0]), labels.index, n=30, cutoff=0))
        raise ValueError(
            f"{column.name!r} is never {' or '.join(map(repr, unknown[:5]))} in your table. Its "
            f"{len(labels):,} values include {', '.join(close)}. Use one of them, or pass "
            "allow_unknown=True to plan.prepare, which counts any other as missing."
        )
    found = labels.reindex(column.astype(object).map(keys)).set_axis(column.index)
    return found.astype(float) if is_numeric_dtype(labels) and found.hasnans else found


def typical(values: pd.Series, is_category: bool) -> Any:
    """The middle number, or the commonest category. That may be the missing one: None."""
    if is_category:
        values = values[values != OTHER].mode(dropna=False)
    ordered = values.dropna().sort_values().tolist()
    return ordered[len(ordered) // 2] if ordered else None


def note_far_values(new: pd.DataFrame, known: pd.DataFrame) -> None:
    """A number far from any in the table may be in another unit, or may stand for "unknown"."""
    low, high, margin = known.min(), known.max(), known.std()
    far = new.where((new < low - margin) | (new > high + margin)).max().dropna()
    if len(far):
        name = far.index[0]
        example = f"{rounded(far[name])}, not {rounded(low[name])} to {rounded(high[name])}"
        print(f"Check {[*far.index]} for numbers far outside your table's: {name!r} has {example}.")
