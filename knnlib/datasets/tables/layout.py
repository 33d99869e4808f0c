"""Where the table is among a file's lines."""

from itertools import takewhile
from statistics import mode

import pandas as pd

from .numbers import is_number
from .reading import MISSING

Lines = dict[int, list[str]]  # the cells of each line that has any, by line number


def top_line(lines: Lines, separator: str | None) -> int:
    """The table's first line. Sparse lines above it are titles, but if they could be data, ask."""
    places, rows = list(lines)[:200], list(lines.values())[:200]
    width = mode([len(row) for row in rows if any(row[1:])] or [1])
    filled = list(map(filled_cells, rows, [*rows[1:], []]))
    sparse = min(max(filled) - 1, max(width / 2, 2))
    top = next(i for i, count in enumerate(filled) if count > sparse)
    numbered = [any(map(is_number, row)) for row in rows]
    if separator == " " and any(numbered):  # a title may then be as wide as the header below it
        data = (i for i in range(top + 1, len(rows)) if numbered[i] or MISSING & {*rows[i]})
        top = next(data, top + 1) - 1
    header_follows = not numbered[top] and any(numbered[top:])
    if header_follows or all(len(row) < width - 1 and is_note(row) for row in rows[:top]):
        return places[top]
    if len(rows[0]) == width and (numbered[0] or rows[0][0] in (row[0] for row in rows[1:])):
        return places[0]
    raise ValueError(
        f"Line {places[0]} ({' | '.join(filter(None, rows[0]))[:60]}) could be a title or data. "
        f"Pass skip={places[top] - 1} to leave out the title, or skip=0 to keep every line."
    )


def filled_cells(row: list[str], below: list[str]) -> int:
    """How many there are. Above row names, pandas leaves a cell empty and R leaves it out."""
    names = row if row[0] else row[1:]
    fits = len(names) == len(below) - 1 and all(names) and any(map(is_number, below))
    lacks_corner = fits and below[0] and (len(row) > 1 or below[0] in ("0", "1"))
    return len(below) if lacks_corner else sum(map(bool, row))


def is_note(row: list[str]) -> bool:
    return not any(row[1:]) and not is_number(row[0])


def rectangle(lines: Lines, top: int, trim: bool = True) -> pd.DataFrame:
    """The cells from the `top` line down, without any notes that an empty line sets apart below.

    `trim` drops the empty columns that stray separators leave at the sides.
    """
    notes = takewhile(lambda n: is_note(lines[n]) and n > top, reversed(lines))
    end = min((n for n in notes if n - 1 not in lines), default=max(lines) + 1)
    one_column = all(len(row) == 1 for row in lines.values())
    lines = {n: row for n, row in lines.items() if top <= n and (n < end or one_column)}
    below = list(lines)[1:]
    width = mode(len(lines[n]) for n in below or [top])
    usual = [row for row in lines.values() if len(row) == width]
    needed = max(i + 1 for i in range(width) if any(row[i] for row in usual))
    if len(lines[top]) == needed - 1 and are_row_names([lines[n][0] for n in below]):
        lines[top] = ["", *lines[top]]
    if odd := [n for n, row in lines.items() if len(row) < needed or any(row[width:])]:
        way_out = f"pass drop={odd}" if len(odd) <= 20 else 'pass separator="..."'
        if odd[0] == top:
            way_out = f"pass skip={top} if that line is a title. A header must name every column"
        raise ValueError(
            f"Line {odd[0]} has {len(lines[odd[0]])} cells, but most lines have {width}, so this "
            f"is not a table. Correct the file, or {way_out}."
        )
    rows = [row if len(row) == width else (row + [""] * width)[:width] for row in lines.values()]
    table = pd.DataFrame(rows, pd.Index(lines.keys(), name="line"), dtype=object)
    used = [i for i in range(width) if any(row[i] for row in rows)]
    return table.loc[:, used[0] : used[-1]] if trim else table


def are_row_names(cells: list[str]) -> bool:
    """Whether the cells are all different, and are words or numbers small enough to count rows."""
    small = all(c.isdecimal() and int(c) <= 10 * len(cells) for c in filter(is_number, cells))
    return small and len(set(cells)) == len(cells)
