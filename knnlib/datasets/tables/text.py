"""From a text file to lines of cells."""

import csv
import io
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from statistics import mode

from bs4 import UnicodeDammit

from .layout import Lines
from .numbers import is_number

SEPARATORS = "\t;,| "  # of equally good ones, the first is taken
OTHER_FORMAT = re.compile(r'[\x00-\x08]|\A\s*(\{\s*"|\[\s*[\[{]|<!|<\?xml|<html|%PDF)', re.I)
# Western words have an accent here and there. Other scripts, read as Western, give a word of
# nothing but accents, or a long run of them, or a symbol or a capital in the middle of a word.
GARBLED = re.compile(r"^[^ -~]{2,}$|[^ -~]{4}|[ƒ‚†‡ˆ‹¤¦¨¬¯¸]|[a-z][À-ÖØ-ÞŠŒŽ]|\w[¡-©±³¶¹¼-¿][a-z]")


def decode(content: bytes, encoding: str | None) -> str:
    """Unicode or Western text. Any other encoding must be named: no guess at it is safe."""
    if encoding and not content.startswith((BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE)):
        return content.decode(encoding)
    read = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"])
    text, used = read.unicode_markup or "", read.original_encoding or ""
    if not text or "\0" in text or OTHER_FORMAT.search(text[:10_000]):
        raise ValueError("The file is empty or not a table. Save it as CSV, or name its encoding=.")
    if used.startswith("utf"):
        return text
    words = {word for word in re.split(r"[\s!-@\[-`{-~€£]+", text) if not word.isascii()}
    if used != "cp1252" or sum(bool(GARBLED.search(word)) for word in words) > len(words) / 5:
        raise ValueError(
            'The file is neither Unicode nor Western text. Save it as "CSV UTF-8", or name its '
            'encoding, such as encoding="gbk" (Chinese), "cp1251" (Cyrillic) or "cp1252" (Western).'
        )
    return text


def split(text: str, separator: str, strict: bool = False) -> Lines:
    """Cut the text at the separator, where " " means any run of spaces and tabs."""
    # A spreadsheet that mistakes the separator pads the lines with its own.
    padding = re.match(r"[^\r\n]*([,;])[\r\n]", text)
    if padding and padding[1] != separator:
        text = re.sub(rf"(?<!{padding[1]}){padding[1]}++(?![^\r\n])", "", text)
    stream = io.StringIO(text, newline=None)
    source = (line.replace("\t", " ").strip() for line in stream) if separator == " " else stream
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=strict)
    lines, start = {}, 1
    try:
        for row in reader:
            lines[start] = list(map(str.strip, row))
            start = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"Line {start} has a stray quotation mark or a huge cell.") from error
    return {number: row for number, row in lines.items() if any(row)}


def regularity(sample: str, separator: str) -> tuple[int, float]:
    """How many lines the separator cuts into equally many cells, and what share are numbers."""
    rows = [row for row in split(sample, separator).values() if any(row[1:])]
    width = mode([len(row) for row in rows] or [0])
    count = sum(len(row) == width for row in rows)
    cells = [cell for row in rows if len(row) == width for cell in row if cell]
    # Spaces may only be padding another separator, or parting the words between tabs.
    padding = sum(cell[-1] in ",;|" for cell in cells) >= count / 2
    tabbed = sample.count("\t") >= count and sample.count("  ") < count / 2
    if not rows or (separator == " " and (padding or tabbed)):
        return 0, 0
    return count, sum(map(is_number, cells)) / len(cells)
