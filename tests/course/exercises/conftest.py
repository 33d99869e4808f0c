import linecache
from itertools import count
from pathlib import Path
from textwrap import dedent

import pytest

from knnlib.course.exercises import Exercise, Key
from knnlib.course.exercises.programs import unseen

CELLS = count()


@pytest.fixture(scope="session")
def write_key():
    """The key of an exercise that is in no lesson."""

    def write(setup, solution, variable, key=""):
        code = f"### BEGIN SOLUTION\n{dedent(solution).strip()}\n### END SOLUTION"
        code = f'{dedent(solution) if "BEGIN" in solution else code}\n\ncheck("sample", {variable})'
        key = f'HINT = "A hint."\n{dedent(key)}'
        lesson = Path("99_sample.py")
        return Key(Exercise("sample", variable, lesson, "Core: a", dedent(setup), code, key))

    return write


@pytest.fixture(scope="session")
def notebook():
    """Run cells as a kernel does, keeping their source, and give the variables."""

    def run(*cells, variables=None):
        variables = {"__name__": "__main__"} | (variables or {})
        for cell in map(dedent, cells):
            name = f"cell-{next(CELLS)}"
            linecache.cache[name] = (len(cell), None, cell.splitlines(keepends=True), name)
            with unseen():
                exec(compile(cell, name, "exec"), variables)
        return variables

    return run
