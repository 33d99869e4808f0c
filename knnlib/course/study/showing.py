"""Tables, numbers and progress, as a student should see them."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import check_cv

from ..display import Shown, as_text, aside


def rounded(number: float, digits: int = 3) -> str:
    """So many significant digits, but every whole one: 0.000123, 1.23 and 12,346."""
    if number == 0 or not np.isfinite(number):
        return f"{number:g}"
    decimals = digits - 1 - int(np.floor(np.log10(abs(number))))
    return f"{number:,.{max(decimals, 0)}f}" if decimals < 12 else f"{number:.{digits}g}"


def plain(table: pd.DataFrame, notes: Sequence[str] = (), warnings: Sequence[str] = ()) -> Shown:
    """Show every column of a table, its names and cells staying text whatever signs they hold."""

    def cell(value: float) -> str:
        short = np.format_float_positional(value, precision=6, fractional=False, trim="-")
        return f"{value:.0f}" if abs(value) >= 1e5 else short

    html = table.to_html(border=0, float_format=cell).replace("$", "<span>$</span>")
    paragraphs = "".join(f"<p><b>{as_text(warning)}</b></p>" for warning in warnings)
    paragraphs += "".join(f"<p>{as_text(note)}</p>" for note in notes)
    text = "\n".join([*warnings, *notes, table.to_string(float_format=cell)])
    return Shown(text, f'{paragraphs}<div style="overflow-x:auto;white-space:nowrap">{html}</div>')


class Progress:
    """A scikit-learn splitter, or a list of folds, that says which fold is being worked on."""

    def __init__(self, folds: Any) -> None:
        self.splitter = check_cv(folds)
        self.get_n_splits = self.splitter.get_n_splits

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[Any]:
        count = self.get_n_splits(X, y, groups)
        for number, fold in enumerate(self.splitter.split(X, y, groups), start=1):
            aside(f"Fold {number} of {count}")
            yield fold


class NotReady:
    """Stands in for a result until it is made, so that after an error no cell uses an old one."""

    def __getattr__(self, name: object) -> Any:
        raise AttributeError(repr(self))

    __getitem__ = __getattr__

    def __repr__(self) -> str:
        return "An earlier cell failed or was skipped. Go back to it, and run the cells in order."


NOT_READY = NotReady()
