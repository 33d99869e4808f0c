"""What each column holds: numbers, true and false, or text."""

import re
from collections import Counter

import pandas as pd
from pandas.api.types import is_numeric_dtype

from .numbers import NO_UNIT, as_written, form_of, is_number, shapes_of, values_of
from .reading import Reading

FEW = 20  # so many different values may well be labels
CODE = re.compile(r"0\d{3,}|\d{17,}")  # as a number, it would lose a digit


def convert(written: pd.DataFrame, how: Reading) -> pd.DataFrame:
    """The first file's rows. Each column's type is guessed, and `how` keeps what was found."""
    columns = {}
    for name, column in written.items():
        missing = column.isin(how.markers())
        cells, has_na = column[~missing], "NA" in column[missing].tolist()
        unit = usual_unit(cells)
        if name in how.text or (has_na and are_initials(cells)):
            cells = column[~column.isin(how.markers(as_text=True))]
        elif unit and not any(map(CODE.fullmatch, set(shapes_of(cells.tolist())))):
            how.units[name] = unit
        elif all(cell.lower() in ("true", "false") for cell in column):
            cells = cells.str.lower() == "true"
        elif has_na:
            how.with_na.append(name)
        columns[name] = cells if len(cells) else cells.astype(float)
    columns |= read_numbers({name: columns[name] for name in how.units}, how)
    return pd.DataFrame(columns, written.index).apply(pd.Series.infer_objects)


def convert_like(rows: pd.DataFrame, table: pd.DataFrame, numbers: list, how: Reading) -> None:
    """Give later rows the table's missing values, and numbers in the columns named.

    Nothing is guessed from them, so one row is read as a thousand are.
    """
    written = {}
    for name in rows.columns.intersection(table.columns):
        markers = {*how.markers(as_text=name in how.text), *how.marker_numbers(how.mark)}
        markers -= set(table[name][table[name].isin(markers)])  # NA may be a region
        rows[name] = cells = rows[name].mask(rows[name].isin(markers))
        if name in numbers and not is_numeric_dtype(cells):
            written[name] = cells.dropna().astype(object).apply(as_written, decimal=how.mark)
    for name, values in read_numbers(written, how).items():
        rows[name] = values


def usual_unit(cells: pd.Series) -> str:
    """The unit of a column of numbers, which may have some odd cells. Text has the unit ""."""
    values = (cells.sample(2000, random_state=0) if len(cells) > 2000 else cells).tolist()
    units = [form_of(shape).unit for shape in shapes_of(values)]
    odd = [cell for cell, unit in zip(values, units, strict=True) if not unit]
    # Odd cells are rare, or are a few remarks such as POA among many more different numbers.
    most_remarks = FEW if len(set(values)) > FEW and not re.search(r"\d", "".join(odd)) else 3
    are_remarks = len(set(odd)) <= most_remarks and len(set(odd)) < len(set(values)) / 2
    if not values or not (len(odd) <= len(values) / 10 or are_remarks):
        return ""
    counts = Counter(filter(None, units))
    usual, count = counts.most_common(1)[0]
    shared = count >= counts.total() / 2  # unlike the letters of 12A, 14C and 9F
    return usual if shared and not are_labels(values, usual, len(counts) == 1) else ""


def are_labels(values: list[str], unit: str, uniform: bool) -> bool:
    """Whether letters make labels of the numbers, as in 1a, Lab 2 and P103, rather than a unit."""

    def some(pattern: str) -> bool:
        return any(re.search(pattern, cell) for cell in values)

    before, _, after = unit.partition("#")
    if before[:1].isalpha() and some(r"^[^\W\d]+\d"):  # Rp1,500 and R9.99 are money
        return not some(r"\d[., ]\d{3}") and some(r"\d(?<![.,]\d\d)$")
    lettered = before.rstrip("./").isalpha() or after[:1].isalpha()
    measured = len(set(values)) > FEW or some(r"\d[.,]\d")
    return lettered and not measured and not (uniform and len(after) > 1)


def are_initials(cells: pd.Series) -> bool:
    """Whether the labels are like EU and APAC, among which NA is one more."""
    capitals = [cell for cell in cells.tolist() if cell.isupper()]
    return len(capitals) > len(cells) / 2 and any(len(x) == 2 and x.isalpha() for x in capitals)


def read_numbers(columns: dict[str, pd.Series], how: Reading) -> dict[str, pd.Series]:
    """Columns of text as numbers. One that fits only one decimal mark proves it for the others."""
    possible = {name: possible_marks(cells, how) for name, cells in columns.items()}
    proven = {*how.marks, *(marks for marks in possible.values() if len(marks) == 1)}
    numbers = {}
    for name, cells in columns.items():
        mark = possible[name] if len(possible[name]) == 1 else settle(cells, proven, how)
        values = values_of(cells, mark)
        numbers[name] = values[~values.isin(how.marker_numbers(mark))]
    if not how.settled and (how.separator or how.decimal):  # true numbers prove nothing
        how.marks = "".join(sorted(proven))
    return numbers


def possible_marks(cells: pd.Series, how: Reading) -> str:
    """The decimal marks under which every cell is a number in the column's unit.

    A zero needs no unit, and nor does a number that comes after the first file.
    """
    unit = how.units.get(cells.name, NO_UNIT)
    units = {unit, NO_UNIT} if how.settled else {unit}
    shapes, allowed = shapes_of(cells.tolist()), how.decimal or ".,"

    def fits(shape: str, mark: str) -> bool:
        return mark in form_of(shape).marks and (form_of(shape).unit in units or shape == "0")

    if marks := "".join(m for m in allowed if all(fits(shape, m) for shape in set(shapes))):
        return marks
    odd = (cells[[not fits(shape, mark) for shape in shapes]] for mark in allowed)
    raise ValueError(misfits(min(odd, key=len), len(cells), how))


def settle(cells: pd.Series, proven: set[str], how: Reading) -> str:
    """The decimal mark of a column such as 1,234 or 1.234. If the evidence is mixed, ask."""
    doubtful = re.findall(r"[.,]\d\d\d", "\0".join(cells.tolist()))
    if not doubtful:
        return "," if proven == {","} else "."
    if len(proven) == 1 and (how.marks or (how.separator and doubtful[0].startswith(","))):
        return min(proven)
    # 1.234 may be thousands: where decimal commas or semicolons hint at it, or beside a bare 850.
    hinted = "," in proven or how.separator == ";" or (how.separator and len(doubtful) < len(cells))
    if all(text.startswith(".") for text in doubtful) and (proven == {"."} or not hinted):
        return "."
    line, cell = next(cells[cells.str.contains(r"[.,]\d")].items())
    raise ValueError(
        f"{cell!r} on line {line} could have decimals or thousands. "
        'Say which mark is the decimal one, with decimal="." or decimal=",".'
    )


def misfits(odd: pd.Series, count: int, how: Reading) -> str:
    """The message for odd cells among numbers. Its advice begins with what loses nothing."""
    place, words = odd.index.name or "row", odd[~odd.str.contains(r"\d")]
    named = ", ".join(f"{cell!r} on {place} {n}" for n, cell in odd.drop_duplicates()[:5].items())
    text = f"Column {odd.name!r} holds numbers, but {len(odd):,} of {count:,} do not fit: {named}."
    if how.settled:
        text += " Correct them, or leave empty (or None) any that are unknown."
    else:
        text += f" Correct them, or keep every cell as written with text={[*how.text, odd.name]}."
    if not how.settled and 0 < words.nunique() <= FEW:  # a cell with a digit is never "unknown"
        markers = [*how.missing, *words.unique()]
        text += f' If they mean "unknown", missing={markers} erases {len(words):,} of them.'
    if not how.settled and not how.separator and odd.map(is_number).all():
        text += ' If the numbers that were typed as text have decimal commas, pass decimal=",".'
    if len(odd) <= 3 and place == "line":
        text += f" If such lines are not examples, pass drop={how.drop + odd.index.tolist()}."
    return text
