"""What is known about how to read a file. It stays with the table, for the next file."""

import json
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

MISSING = {"", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"}
MISSING |= {"#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?"}  # a spreadsheet's errors


@dataclass
class Reading:
    """The keywords of `read_table`, which fills in `header` and `separator` if they are None."""

    header: bool | None = None
    skip: int | None = None
    drop: list[int] = field(default_factory=list)
    keep: list[int] = field(default_factory=list)
    separator: str | None = None
    decimal: str | None = None
    missing: list[str] = field(default_factory=list)
    text: list[str] = field(default_factory=list)
    sheet: str | None = None
    encoding: str | None = None
    # The rest is found by reading.
    names: list[str] = field(default_factory=list)  # of the file's columns
    units: dict[str, str] = field(default_factory=dict)  # of each column of numbers
    with_na: list[str] = field(default_factory=list)  # columns of text in which NA became missing
    marks: str = ""  # the decimal marks that the file is known to use
    settled: bool = False  # whether the first file has been read, so that nothing is left to guess

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ",") or len(self.separator or " ") != 1:
            raise ValueError('decimal must be "." or ",", and separator must be one character.')
        for name in ("drop", "keep", "missing", "text"):  # one value needs no brackets
            setattr(self, name, np.atleast_1d(getattr(self, name)).tolist())
        self.missing = list(map(str, self.missing))

    @property
    def mark(self) -> str:
        """The decimal mark with which to write a number, so that it is read back rightly."""
        return self.decimal or ("," if self.marks == "," else ".")

    def markers(self, as_text: bool = False) -> set[str]:
        """The cells that mean "unknown". In a column that is kept as text, fewer do."""
        return {"", *self.missing} if as_text else {*MISSING, *self.missing}

    def marker_numbers(self, mark: str) -> np.ndarray:
        """The numbers that mean "unknown", so that -200 also finds -200,0."""
        return pd.to_numeric([text.replace(mark, ".") for text in self.missing], errors="coerce")

    def attach_to(self, table: pd.DataFrame) -> pd.DataFrame:
        """Store it as text, because pandas copies `attrs` at every step and saves them as JSON."""
        table.attrs["reading"] = json.dumps(vars(self), default=int)
        return table

    @classmethod
    def of(cls, table: pd.DataFrame) -> "Reading":
        """How the table was read, or the defaults if it did not come from `read_table`."""
        return cls(**json.loads(table.attrs.get("reading", "{}")) | {"settled": True})
