"""Which lines name the columns: those that are unlike the lines below them."""

import numpy as np
import pandas as pd

from .columns import usual_unit
from .numbers import form_of, is_number


def differences(cells: pd.DataFrame, depth: int = 1) -> tuple[list[bool], list[bool]]:
    """Whether the first line is unlike those from `depth` on, in each column that can tell.

    Columns of numbers come first, and then those of text, which are less sure.
    """
    numbers, texts = [], []
    for _, column in cells.items():
        first, rest = column.iloc[0], column.iloc[depth:].dropna()
        if pd.isna(first) or rest.empty:
            continue
        if unit := usual_unit(rest):
            numbers.append(not is_number(first) and form_of(first).unit != unit)
        elif first in rest.to_numpy():
            texts.append(False)
        elif rest.duplicated(keep=False).mean() >= 0.9:  # a new value would be a surprise
            texts.append(True)
        elif rest.str.contains(r"\d").all():  # dates and codes
            texts.append(not any(map(str.isdigit, first)))
    return numbers, texts


def has_header(cells: pd.DataFrame, again: list[int]) -> bool:
    """Whether the first line, which some lines say `again`, names the columns. If unsure, ask."""
    pasted = again if len(again) < len(cells) / 10 else []  # where files were joined
    numbers, texts = differences(cells.drop(index=pasted, errors="ignore"))
    top = cells.iloc[0].dropna().tolist()
    indexed = cells.iloc[:4, 0].fillna("").tolist() == ["", "0", "1", "2"]  # as pandas saves it
    if indexed or (numbers and np.mean(numbers) >= 0.5 and (all(texts) or sum(numbers) > 2)):
        return True
    if numbers and not (any(numbers) or could_be_names(top) or sum(texts) > len(texts) / 2):
        return False
    if not numbers and len(set(texts)) == 1:
        return texts[0]
    raise ValueError(
        f"Line {cells.index[0]} ({' | '.join(top)[:60]}) could be column names or data. "
        "Say which, with header=True or header=False."
    )


def could_be_names(row: list[str]) -> bool:
    """Whether the row's numbers are years, or run 0, 1, 2 or the like."""
    numbers = [int(cell) if cell.isdecimal() else np.nan for cell in filter(is_number, row)]
    return all(1900 <= number <= 2100 for number in numbers) or set(np.diff(numbers)) == {1}


def more_headers(rows: pd.DataFrame) -> list[int]:
    """The lines right under the header that hold questions or units, as a survey's export may."""
    most = min(3, len(rows) // 3)
    for place in range(most):
        numbers, texts = differences(rows.iloc[place:], depth=most - place)
        if np.mean(numbers + texts or [False]) < 0.7:
            return rows.index[:place].tolist()
    return rows.index[:most].tolist()


def column_names(cells: list[str]) -> list[str]:
    """A different name for every column."""
    names: list[str] = []
    for number, cell in enumerate(cells, start=1):
        name = cell or f"column_{number}"
        while name in names:
            name += f"_{number}"
        names.append(name)
    return names
