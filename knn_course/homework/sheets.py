"""Spreadsheets with a line for each student: a roster, a platform's export, the adjustments."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from knnlib.datasets.tables import Reading, lines_of

from .. import Problem


class Sheet:
    """A file's lines. The headings are on the first that has one of the wanted patterns."""

    def __init__(
        self, path: Path, wanted: list[str], remedy: str, encoding: str | None = None
    ) -> None:
        how = Reading(encoding=encoding)
        try:
            lines = lines_of(path, how)
            if how.separator == " ":  # a single column, whose heading has two words
                how.separator = ","
                lines = lines_of(path, how)
        except (ValueError, LookupError) as error:
            raise Problem(f"{path}: {str(error).replace('encoding=', '--encoding ')}") from None
        top = next((number for number, line in lines.items() if matching(line, wanted)), None)
        if top is None:
            raise Problem(f"{path} has no column of ids. {remedy}")
        self.headings, self.separator = lines[top], how.separator or ","
        padded = {n: line + [""] * (len(self.headings) - len(line)) for n, line in lines.items()}
        self.head = [line for n, line in padded.items() if n <= top]
        self.rows = {n: line for n, line in padded.items() if n > top and line != self.headings}

    def columns(self, *patterns: str) -> list[int]:
        return matching(self.headings, patterns)


def matching(headings: list[str], patterns: Iterable[str]) -> list[int]:
    """The places of the headings that match once normalized, in the order of the patterns."""
    names = list(map(normalized, headings))
    return [i for p in patterns for i, name in enumerate(names) if re.fullmatch(p, name)]


def normalized(text: str) -> str:
    """Letters and digits only, without accents, capitals or leading zeros."""
    letters = filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold())
    return "".join(letters).lstrip("0")


def as_csv(rows: list[list[str]], separator: str = ",") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode("utf-8-sig", "replace")  # Excel needs the mark to read UTF-8


def number_in(text: str) -> float | None:
    """The number in a cell, which may have a decimal comma."""
    is_number = re.fullmatch(r"[-+]?(\d+[.,]?\d*|[.,]\d+)", text)
    return float(text.replace(",", ".")) if is_number else None


def rounded(points: float) -> str:
    return f"{round(points, 2):g}"
