"""Read the lesson sources. `docs/authoring.md` describes their format."""

import re
from pathlib import Path
from typing import NamedTuple

from ...paths import NOTEBOOKS

SOURCES = NOTEBOOKS / "source"
NUMBERED = "[0-9][0-9]_*"  # how a lesson's files are named
KEYS = ".keys"  # the ending of the file that brings an instructor's own exercises to students
QUOTES = re.compile(r'\Ar?"""|"""\Z')
OPTION = re.compile(r'(\w+)="([^"]*)"')


class Cell(NamedTuple):
    words: tuple[str, ...]  # what follows "# %%": the cell's role in the lesson
    is_code: bool
    text: str
    options: dict[str, str]  # what follows the words, such as heading="A title"


def lesson_files(folder: Path = SOURCES) -> list[Path]:
    return sorted(folder.glob(f"{NUMBERED}.py"))


def full_name(lesson: Path, exercise: str) -> str:
    """What students call an exercise of an instructor's own. It says where the key is."""
    return f"{lesson.stem}-{exercise}"


def read_cells(path: Path) -> list[Cell]:
    return split_cells(path.read_text("utf-8-sig"))


def split_cells(source: str) -> list[Cell]:
    """jupytext's percent format. Importing jupytext itself would add seconds to every lesson."""
    cells = []
    for chunk in re.split(r"^# %%", source, flags=re.M)[1:]:
        header, _, body = chunk.partition("\n")
        is_code = "[markdown]" not in header
        text = body if is_code else prose(body.strip())
        words = OPTION.sub("", header).replace("[markdown]", "").split()
        cells.append(Cell(tuple(words), is_code, text.strip(), dict(OPTION.findall(header))))
    return cells


def prose(body: str) -> str:
    """Markdown is between triple quotes or, as jupytext writes it by default, in comments."""
    return QUOTES.sub("", body) if QUOTES.match(body) else re.sub(r"(?m)^# ?", "", body)
