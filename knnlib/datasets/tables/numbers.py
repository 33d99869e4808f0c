"""How people write a number: a size, perhaps with a sign, a currency or a unit."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

import pandas as pd

CHARACTERS = list(map(chr, range(0x10000)))
CURRENCIES = "".join(c for c in CHARACTERS if unicodedata.category(c) == "Sc")
# The digits and marks of every script, as their ASCII equals.
DIGITS = str.maketrans({c: str(int(c)) for c in CHARACTERS if c.isdecimal() and not c.isascii()})
TO_ASCII = DIGITS | str.maketrans("−－٫．，٬’\xa0\u2009\u202f", "--..,''   ")
WRITTEN = re.compile(
    rf"""(?P<sign>[-+(]?)
    (?P<before>[A-Z]{{0,3}}[{CURRENCIES}%]|[^\W\d_]{{2,3}}\.|[^\W\d_]{{1,3}}/?(?![.,])|)[ ]?
    (?P<late_sign>[-+(]?)
    (?P<size>[.,]?\d(?:[ ']?\d|[.,])*+(?:[eE][-+]?\d+)?|inf)\)?
    (?P<after>[ ]?(?:[^\W\d_]|[{CURRENCIES}%°/])[^\d()]{{0,11}}|)\)?""",
    re.VERBOSE,
)
GROUP_MARKS = {".": ", '", ",": ". '"}  # what may part the thousands, under each decimal mark
NO_UNIT = "#"


class Form(NamedTuple):
    """What all the numbers of one column should share. Both are empty if a cell is no number."""

    unit: str = ""  # what is written around the number, for which # stands: $#, #kg or only #
    marks: str = ""  # the decimal marks that it could have: both for 12, and for 1,234


@lru_cache(maxsize=2**14)
def form_of(cell: str) -> Form:
    found = WRITTEN.fullmatch(cell.translate(TO_ASCII))
    if not found or cell.count("(") != cell.count(")") or (found["sign"] and found["late_sign"]):
        return Form()
    marks = "".join(mark for mark in ".," if is_size(found["size"], mark))
    singular = re.sub(r"(?<=\w{3})s$", "", found["after"].strip())  # 1 day, 2 days
    return Form(f"{found['before']}#{singular}", marks) if marks else Form()


def is_size(text: str, decimal: str) -> bool:
    """Digits in groups of three, or of two and then three as in India, and any decimals."""
    group = f"[{GROUP_MARKS[decimal]}]"
    whole = rf"\d*|[1-9]\d{{0,2}}({group}\d\d)*({group}\d{{3}})+"
    return bool(re.fullmatch(rf"({whole})([{decimal}]\d*)?([eE].+)?|inf", text))


def is_number(cell: str) -> bool:
    """Whether the cell is a number that could not be a name, as "Q 1" or "5 km" could."""
    unit = form_of(cell).unit
    return bool(unit) and not any(map(str.isalpha, unit))


def as_written(value: object, decimal: str) -> str:
    """A true number gets the decimal mark of the numbers typed as text, so that both read right."""
    if isinstance(value, float):
        return str(value).removesuffix(".0").replace(".", decimal)
    return str(value).strip().removesuffix(" 00:00:00")


# A column is worked on as one text, with a null character between cells, for the sake of speed.


def shapes_of(cells: list[str]) -> list[str]:
    """The cells with 9 for each digit but 0. A million numbers have only a few shapes."""
    text = "\0".join(cells).translate(str.maketrans("12345678", "9" * 8))
    return text.split("\0") if cells else []


def values_of(cells: pd.Series, decimal: str) -> pd.Series:
    """The cells' numbers, or NaN where there is none. Accountants put negative ones in brackets."""
    text = "\0".join(cells.fillna("").tolist()).translate(TO_ASCII)
    if re.search(r"[^-+\d.,\0]", text):
        found = map(WRITTEN.fullmatch, text.split("\0"))
        text = "\0".join("".join(f.group("sign", "late_sign", "size")) if f else "" for f in found)
    plain = text.translate(str.maketrans("(" + decimal, "-.", GROUP_MARKS[decimal])).split("\0")
    return pd.to_numeric(pd.Series(plain[: len(cells)], cells.index, object), errors="coerce")
