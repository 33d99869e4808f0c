"""Read a table as people really save it, or say what is ambiguous about it."""

from collections.abc import Callable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any
from zipfile import ZipFile, is_zipfile

import pandas as pd

from ...advice import without_traceback
from .columns import convert, convert_like
from .header import column_names, has_header, more_headers
from .layout import Lines, rectangle, top_line
from .numbers import values_of
from .reading import Reading
from .text import SEPARATORS, decode, regularity, split
from .totals import summary_lines

File = str | PathLike[str]
LIMIT = 200  # MB
NOT_A_TABLE = 'The file is not a table of several lines and columns. Does it need separator="..."?'


@without_traceback()
def read_table(path: File, *, line_numbers: bool = False, **options: Any) -> pd.DataFrame:
    """Read a text table or an .xlsx workbook of up to 200 MB. The file is never changed.

    With `line_numbers`, rows are numbered as in the file rather than from 0. The options are for
    when a message asks for one:

    header=True or False   whether the first line names the columns, or they are column_1 and so on
    skip=2                 the number of lines above the table
    drop=[41], keep=[41]   lines to leave out, and doubtful lines that are examples
    missing=["-", 999]     more ways of writing a missing value
    text=["region"]        columns to keep as written
    separator=":", decimal=",", sheet="2024", encoding="cp1251"
    """
    how = Reading(**options)
    lines = lines_of(path, how)
    written = rectangle(lines, top_line(lines, how.separator) if how.skip is None else min(lines))
    if min(written.shape) < 2:
        raise ValueError(NOT_A_TABLE)

    # The header.
    top = written.iloc[:2000].mask(written.iloc[:2000].isin(how.markers()))
    first, width = int(written.index[0]), written.shape[1]
    again = [n for n, row in lines.items() if n > first and row[:width] == lines[first][:width]]
    how.header = has_header(top, again) if how.header is None else bool(how.header)
    how.names = column_names([cell if how.header else "" for cell in written.iloc[0]])
    if unknown := set(how.text) - set(how.names):
        raise ValueError(f"No column is called {unknown.pop()!r}. There are {how.names}.")
    if how.header:
        what = f"a second header (if it is the true one, pass skip={first})"
        ask_about(more_headers(top.iloc[1:]), what, lines, how)
        ask_about(again, "the header again", lines, how)

    # The examples.
    rows = written.iloc[int(how.header) :].set_axis(how.names, axis=1)
    table = convert(rows, how)
    ask_about(summary_lines(table, lines, rows.iloc[:-1]), "totals or means", lines, how)
    return how.attach_to(table if line_numbers else table.reset_index(drop=True))


@without_traceback()
def read_like(path: File, table: pd.DataFrame, used: list[str], **options: Any) -> pd.DataFrame:
    """A second file, by line number. Only the `used` columns are converted: the rest are text.

    The columns are found by name. If the first file had no header, this one may have none too, and
    then has the same columns in the same order, with or without the target: the `table`'s first.
    """
    first = Reading.of(table)
    how = replace(replace(first, skip=None, drop=[], keep=[], decimal=None, sheet=None), **options)
    names = {str(name).casefold(): name for name in [*how.names, *table]}

    def names_in(row: list[str]) -> int:
        return sum(cell.casefold() in names for cell in row)

    def most_names(sample: str, separator: str) -> int:
        return max(map(names_in, split(sample, separator).values()), default=0)

    lines = lines_of(path, how, most_names)
    top = max(list(lines)[:200], key=lambda number: names_in(lines[number]))
    named = names_in(lines[top]) > 0
    rows = rectangle(lines, top, trim=named)
    known = [n for n in how.names if n != table.columns[0] or rows.shape[1] == len(how.names)]
    if named:
        heads = [c if c in table else names.get(c.casefold(), c) for c in rows.iloc[0]]
        rows = rows.iloc[1:].set_axis(column_names(heads), axis=1)
    elif how.header is False and rows.shape[1] == len(known):
        rows.columns = known
    else:
        raise ValueError(f"No line of the file names the columns. Begin it with one: {used}.")

    convert_like(rows, table, [name for name in used if name in how.units], how)
    unused = {n: values_of(rows[n], how.mark) for n in rows if n in how.units and n not in used}
    ask_about(summary_lines(rows.assign(**unused), lines, table), "totals or means", lines, how)
    return first.attach_to(rows)


def lines_of(path: File, how: Reading, merit: Callable[[str, str], Any] = regularity) -> Lines:
    """The file's lines, less those that `how` leaves out. It learns their separator, if any.

    That is the one of most `merit`. A second file need not have the first's, but that wins a tie.
    """
    path = Path(path).expanduser()
    if not path.is_file():
        raise FileNotFoundError(f"There is no file at {path.resolve()}. Check the name and folder.")
    parts = ZipFile(path).infolist() if is_zipfile(path) else []
    if (size := max(path.stat().st_size, sum(part.file_size for part in parts)) / 1e6) > LIMIT:
        raise ValueError(f"The file holds {size:,.0f} MB, and the limit is {LIMIT} MB.")
    if any(part.filename == "xl/workbook.xml" for part in parts):
        from .workbook import workbook_lines  # openpyxl is slow to import

        lines, how.separator = workbook_lines(path.read_bytes(), how.sheet, how.mark), None
    else:
        text = decode(path.read_bytes(), how.encoding)
        sample = "\n".join(text[:120_000].splitlines()[:200])
        if how.settled or not how.separator:
            how.separator = max((how.separator or "") + SEPARATORS, key=lambda s: merit(sample, s))
        lines = split(text, how.separator, strict=True)
    lines = {n: row for n, row in lines.items() if n > (how.skip or 0) and n not in how.drop}
    if not lines:
        raise ValueError(NOT_A_TABLE)
    return lines


def ask_about(found: list[int], what: str, lines: Lines, how: Reading) -> None:
    """Stop at lines that seem not to be examples, unless the student has said to keep them."""
    if doubtful := sorted(set(found) - set(how.keep)):
        start = " | ".join(filter(None, lines[doubtful[0]]))[:60]
        raise ValueError(
            f"Line {doubtful[0]} holds {what}, it seems, and not an example: {start}. Pass "
            f"drop={how.drop + doubtful} to leave out such lines, or keep={how.keep + doubtful}."
        )
