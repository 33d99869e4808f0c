"""The exercises in the lesson sources, found without running any code."""

import re
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .markers import checks_in, solved, without_check
from .record import FOLDER
from .sources import KEYS, NUMBERED, lesson_files, read_cells

HEADING = re.compile(r"^#+ (.+)", re.M)


class Exercise(NamedTuple):
    name: str
    variable: str  # what the student hands to check
    lesson: Path
    heading: str  # the nearest one above
    context: str  # code that it may rely on: the setup, and the solutions before it
    code: str  # its cell, with the solution markers and the check
    key: str  # the cell after it

    @property
    def is_stretch(self) -> bool:
        return self.heading.startswith("Stretch")


def exercises_in(lesson: Path) -> list[Exercise]:
    cells, found, heading, context = read_cells(lesson), [], "", ""
    for place, cell in enumerate(cells):
        if not cell.is_code:
            prose = re.sub(r"```.*?```", "", cell.text, flags=re.S)
            heading = [heading, *HEADING.findall(prose)][-1]
        elif "setup" in cell.words:
            context += cell.text + "\n"
        elif "exercise" in cell.words:
            name, variable = checks_in(cell.text)[-1]
            key = cells[place + 1].text
            found.append(Exercise(name, variable, lesson, heading, context, cell.text, key))
            context += without_check(solved(cell.text)) + "\n"
    return found


@cache
def all_exercises() -> dict[str, Exercise]:
    """Every exercise by name: the course's in order, then those of the keys beside the notebook."""
    exercises = [found for lesson in lesson_files() for found in exercises_in(lesson)]
    for keys in sorted(FOLDER.glob(NUMBERED + KEYS)):
        with suppress(OSError, ValueError, IndexError):  # which matters to that lesson alone
            exercises += exercises_in(keys)
    return {found.name: found for found in exercises}


def add_keys(keys: Path) -> None:
    """Make the exercises of an instructor's own lesson known."""
    try:
        all_exercises().update({found.name: found for found in exercises_in(keys.resolve())})
    except (OSError, ValueError, IndexError):
        raise ValueError(
            f"This lesson's checks need the file {keys.name}, which is missing or damaged. "
            f"Get it from where you got the notebook, and put it in {keys.parent}."
        ) from None


def exercise_called(name: str) -> Exercise:
    if name not in all_exercises() and (full := re.fullmatch(r"(\d\d_\w+)-\w+", str(name))):
        add_keys(FOLDER / (full[1] + KEYS))
    if name not in all_exercises():
        close = get_close_matches(str(name), all_exercises(), n=1)
        advice = f" Try {close[0]!r}." if close else ""
        raise ValueError(f"No exercise is called {name!r}.{advice}")
    return all_exercises()[name]
