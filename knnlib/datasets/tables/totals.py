"""Rows that sum up other rows. Their numbers give them away, whatever their labels."""

import re

import numpy as np
import pandas as pd

from .layout import Lines

FEWEST_TERMS = 8  # 1, 2, 3 is no total
LONGEST_GROUP = 2000  # rows above a subtotal
LONGEST_FOOTER = 6  # rows of totals, means and the like
SAYS_SO = re.compile(r"((grand )?totals?|sum|average|mean):?", re.I)


def summary_lines(table: pd.DataFrame, lines: Lines, examples: pd.DataFrame) -> list[int]:
    """The lines of subtotals, of a grand total, and of a footer that begins with means.

    Too few rows tell nothing by their numbers, so the last line also counts if it begins with
    a word such as "Total" that none of the `examples` has.
    """
    numbers = table.select_dtypes("number").astype(float).replace([np.inf, -np.inf], np.nan)
    found, start = [], 0
    while (sums := are_subtotals(numbers.iloc[start : start + LONGEST_GROUP])).any():
        found.append(sums.idxmax())
        start += int(sums.argmax()) + 1
    rest = numbers.drop(found)
    found += rest.index[are_totals(rest)].tolist()
    footer = are_means(rest).iloc[max(FEWEST_TERMS, len(rest) - LONGEST_FOOTER) :]
    found += footer.index[footer.cummax()].tolist()
    for last in table.index[-1:]:
        label = next(filter(None, lines[last]))
        if SAYS_SO.fullmatch(label) and not examples.isin([label]).any(axis=None):
            found.append(last)
    return list(map(int, found))


def are_totals(numbers: pd.DataFrame) -> pd.Series:
    """For each row, whether it holds the sum of all the others in some column.

    Rows may have been edited since, so it also counts if it outweighs them in most columns.
    """
    filled = numbers.loc[:, (numbers.fillna(0) != 0).sum() > FEWEST_TERMS]
    sizes = filled.abs()
    large = sizes > sizes.max() / 2
    exact = ((2 * filled - filled.sum()).abs() < 0.001 * sizes) & large & (large.sum() == 1)
    huge = (sizes > 0.45 * sizes.sum()).sum(axis=1)
    return exact.any(axis=1) | ((huge > 1) & (huge > filled.count(axis=1) / 2))


def are_subtotals(numbers: pd.DataFrame) -> pd.Series:
    """For each row, whether its numbers are the sums of those above."""
    filled = numbers.fillna(0)
    terms = (filled != 0).cumsum().shift()
    matches = (numbers - filled.cumsum().shift()).abs() < 0.001 * numbers.abs()
    matches &= numbers.abs() > filled.abs().cummax().shift()
    count, present = matches.sum(axis=1), (filled != 0).sum(axis=1)
    evidence = terms.where(matches, 0).sum(axis=1)  # the fewer the terms, the more columns needed
    enough = evidence * count >= FEWEST_TERMS * present
    return enough & (evidence >= FEWEST_TERMS) & (count >= present / 3)


def are_means(numbers: pd.DataFrame) -> pd.Series:
    """For each row, whether its numbers lie too near the means of those above to be luck."""
    above = numbers.shift().expanding()
    errors = (numbers - above.mean()).abs() / above.std()
    matches = (errors < 0.1) & ~numbers.apply(pd.Series.duplicated)
    most = matches.sum(axis=1) > numbers.count(axis=1) / 2
    return most & (errors.where(matches).prod(axis=1) < 1e-4)
