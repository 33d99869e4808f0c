"""A lesson as the browser's Python gets it, and which of its exercises can be done there."""

import json
import os
import pickle
import sys
from collections.abc import Iterator
from pathlib import Path
from subprocess import PIPE, run
from typing import Any

import numpy as np

import knnlib
from knnlib.course.exercises import Cell

from .. import Problem
from ..folders import scratch_folder
from ..lessons import data_files, lesson_cells
from ..recording import Replayed
from .in_browser.answers import statements_in

FOLDER = "knnlib/notebooks/source"  # where the checker looks for keys
LARGE = 10**6  # bytes. A student downloads a larger value only if an exercise or a key uses it
LOAD = 'from numpy import load as _load\n{name} = _load("{file}", allow_pickle=True)\n'
# NumPy comes in, and none of the packages beside it.
DRY_RUN = f"""
import sys
sys.path.append(sys.argv[1])
import numpy
sys.path.pop()
from {__package__}.in_browser.dry_run import main
main()
"""


def packed(source: Path, replayed: Iterator[Replayed]) -> dict[str, bytes]:
    """A lesson's source and data, by their places in a page's zip file.

    A cell may need pandas, so it ends by loading the lists and arrays that it made in the replay.
    """
    cells = lesson_cells(source)
    while cells and "key" not in cells[-1].words:  # no exercise can use these
        cells.pop()
    asked = [cell.text for cell in cells if {"exercise", "key"} & set(cell.words)]
    used = {name for code in asked for one in statements_in(code) for name in one.reads}
    files, text = data_files(source), ""
    for place, cell in enumerate(cells):
        text += as_source(cell)
        variables = (
            {} if "key" in cell.words else next(replayed).variables
        )  # a notebook has no keys
        if cell.is_code and "exercise" not in cell.words:
            for name, content in pickles(cell.text, variables).items():
                if len(content) <= LARGE or name in used:
                    files[f".{place}-{name}"] = content
                    text += LOAD.format(name=name, file=f".{place}-{name}")
    files[source.name] = text.encode()
    return {f"{FOLDER}/{name}": content for name, content in files.items()}


def as_source(cell: Cell) -> str:
    if cell.is_code:
        return f"# %% {' '.join(cell.words)}\n{cell.text}\n"
    return f'# %% [markdown]\n"""\n{cell.text}\n"""\n'


def pickles(code: str, variables: dict[str, Any]) -> dict[str, bytes]:
    """The plain values that this code has just made or changed."""
    made = {name for one in statements_in(code) for name in one.defines | one.changes}
    names = sorted(made & variables.keys())
    return {name: pickle.dumps(variables[name]) for name in names if is_plain(variables[name])}


def is_plain(value: Any) -> bool:
    """Whether it is made only of Python's and NumPy's own kinds of data."""
    if type(value) in (list, tuple, set):
        return all(map(is_plain, value))
    if type(value) is dict:
        return is_plain(list(value.items()))
    if isinstance(value, np.ndarray | np.generic):
        return value.dtype != object or is_plain(value.tolist())
    return type(value) in (str, int, float, bool, bytes, range, type(None))


def modules() -> dict[str, bytes]:
    """`in_browser`, and the library without the lessons and homework that a wheel keeps in it."""
    library, here = Path(knnlib.__file__).parent, Path(__file__).parent
    paths = [path for path in library.rglob("*.py") if library / "notebooks" not in path.parents]
    paths += [here.parent / "__init__.py", here / "__init__.py", *here.glob("in_browser/*.py")]
    return {path.relative_to(library.parent).as_posix(): path.read_bytes() for path in paths}


def obstacles(lesson: dict[str, bytes]) -> dict[str, str]:
    """Why each exercise of a packed lesson cannot be done in a browser, or else ""."""
    # The checker takes code in a folder of this name for a library's.
    files = {f"site-packages/{name}": content for name, content in (modules() | lesson).items()}
    command = [sys.executable, "-S", "-E", "-c", DRY_RUN, str(Path(np.__file__).parents[1])]
    unrecorded = os.environ | {"KNNLIB_PROGRESS": os.devnull}
    with scratch_folder(files) as folder:
        done = run(command, cwd=folder / "site-packages", env=unrecorded, stdout=PIPE)
    if done.returncode:
        raise Problem("the exercises could not be tried for the site, as it says above.")
    return json.loads(done.stdout.splitlines()[-1])
