"""A lesson as the browser's Python gets it, and which of its exercises can be done there."""

import json
import os
import pickle
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np

import knnlib
from knnlib.course.exercises import Cell

from .. import Problem
from ..folders import scratch_folder
from ..lessons import data_files, lesson_cells
from .in_browser.answers import statements_in

FOLDER = "knnlib/notebooks/source"  # where the checker looks for keys
LARGE = 10**6  # bytes. A student downloads a larger value only if an exercise or a key uses it
# NumPy comes in, and none of the packages beside it.
DRY_RUN = f"""
import sys
sys.path.append(sys.argv[1])
import numpy
sys.path.pop()
from {__package__}.in_browser.dry_run import main
main()
"""


class PackedLesson:
    """A lesson's source and data, with the values of its cells, which may have needed pandas."""

    def __init__(self, source: Path) -> None:
        self.source, self.cells, self.data = source, lesson_cells(source), data_files(source)
        while self.cells and "key" not in self.cells[-1].words:  # no exercise can use these
            self.cells.pop()
        self.unstored = [i for i, cell in enumerate(self.cells) if "key" not in cell.words]
        asked = [cell.text for cell in self.cells if {"exercise", "key"} & set(cell.words)]
        self.used = {name for text in asked for one in statements_in(text) for name in one.reads}

    def store(self, variables: dict[str, Any]) -> None:
        """Keep the lists and arrays that the lesson's next cell made, and have it load them."""
        if not self.unstored:
            return
        place = self.unstored.pop(0)
        cell = self.cells[place]
        if not cell.is_code or "exercise" in cell.words:
            return
        lines = [cell.text, "from numpy import load as _load"]
        made = {name for one in statements_in(cell.text) for name in one.defines | one.changes}
        for name in sorted(made & variables.keys()):
            if is_plain(variables[name]):
                content, file = pickle.dumps(variables[name]), f".{place}-{name}.pickle"
                if len(content) <= LARGE or name in self.used:
                    self.data[file] = content
                    lines.append(f'{name} = _load("{file}", allow_pickle=True)')
        self.cells[place] = cell._replace(text="\n".join(lines))

    def source_file(self) -> dict[str, bytes]:
        return {f"{FOLDER}/{self.source.name}": "".join(map(as_source, self.cells)).encode()}

    def files(self) -> dict[str, bytes]:
        """All that the lesson's page needs besides Python and NumPy."""
        data = {f"{FOLDER}/{name}": content for name, content in self.data.items()}
        return modules() | data | self.source_file()

    def obstacles(self) -> dict[str, str]:
        """Why each exercise cannot be done with the very files that a browser gets, or else ""."""
        # The checker takes code in a folder of this name for a library's.
        files = {f"site-packages/{name}": content for name, content in self.files().items()}
        with scratch_folder(files) as folder:
            done = subprocess.run(
                [sys.executable, "-S", "-E", "-c", DRY_RUN, Path(np.__file__).parents[1]],
                cwd=folder / "site-packages",
                env=os.environ | {"KNNLIB_PROGRESS": os.devnull},
                stdout=subprocess.PIPE,
            )
        if done.returncode:
            raise Problem("the exercises could not be tried for the site, as it says above.")
        return json.loads(done.stdout.splitlines()[-1])


def as_source(cell: Cell) -> str:
    if cell.is_code:
        return f"# %% {' '.join(cell.words)}\n{cell.text}\n"
    return f'# %% [markdown]\n"""\n{cell.text}\n"""\n'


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
