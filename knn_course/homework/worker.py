"""Run one student's notebook in IPython, and write down what it answers.

This process is given inputs, and never an expected result. The student's code can alter it at will,
and gains nothing by that: its reply is only a claim, which the grader judges.
"""

import json
import os
import pickle
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from knnlib.course.exercises import Task, failure_of, needed, run_answer, run_as_json, statements

from ..folders import write_whole
from . import forms
from .restrictions import restrict

LONGEST = 10**6  # characters in one run
# How statements begin that answer nothing, once IPython has made Python of them.
ROUTINE = re.compile(
    r"import |from |check_form\(|get_ipython\(\)\.(system|\w+\('(matplotlib|pip)')"
)


class Stopped(Exception):
    """An earlier run of the notebook was killed at this step."""


class Shell(InteractiveShell):
    """IPython, except that an error costs only its own statement, and is noted and not shown."""

    step: Any  # a number in shared memory
    killed: dict[int, str]  # the steps at which earlier runs were killed, and why
    errors: list[BaseException | None]

    def begin_step(self) -> None:
        """A step is a statement, or a trial of an answer. The supervisor times each one."""
        self.step.value += 1
        if why := self.killed.get(self.step.value):
            raise Stopped(why)

    async def run_code(self, *arguments: Any, **options: Any) -> bool:
        try:
            self.begin_step()
            await super().run_code(*arguments, **options)
        except Stopped as error:
            self.errors.append(error.with_traceback(None))  # which has no line of the student's
        return False

    def showtraceback(self, *_: Any, **__: Any) -> None:
        self.errors.append(sys.exception())

    showsyntaxerror = showtraceback

    def enable_gui(self, gui: Any = None) -> None:
        """`%matplotlib inline` calls this. There is no screen."""


def work(job: bytes, reply: Path, seconds: float, step: Any, killed: dict[int, str]) -> None:
    """Work in the reply's folder, and write what `marking.read_reply` reads."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    os.chdir(reply.parent)
    os.environ.update(dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"], os.getcwd()))
    cells, tasks, stubs, files = pickle.loads(job)
    for name, content in files.items():
        write_whole(Path(name), content)
    shell = Shell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.step, shell.killed = step, killed
    vars(forms)["check_form"] = lambda *_, **__: None  # it is for the student's eyes
    with reply.open("w") as file:
        restrict()
        unused = unused_cells(shell, cells, set(tasks), stubs)
        errors, runs = run_cells(shell, cells, tasks, seconds)
        json.dump([errors, unused, list(runs.items())], file)
    step.value = 0
    os._exit(0)  # without waiting for the student's threads


def unused_cells(shell: Shell, cells: dict[int, str], answers: set[str], stubs: str) -> list[int]:
    """Those with a statement that was not handed out, and neither makes an answer nor shows one."""
    try:
        shell.begin_step()
        parsed = {number: statements(shell.transform_cell(code)) for number, code in cells.items()}
        program = [one for cell in parsed.values() for one in cell]
        makers = [i for i, one in enumerate(program) if answers & (one.defines | one.changes)]
        used = {one.text for one in needed(program, keep=makers) + statements(stubs)}
    except Exception:  # code that cannot be read may be anything
        return list(cells)
    for one in program:
        shows_an_answer = one.reads & answers and not (one.defines or one.changes)
        if shows_an_answer or ROUTINE.match(one.text):
            used.add(one.text)
    return [number for number, cell in parsed.items() if any(one.text not in used for one in cell)]


def run_cells(
    shell: Shell, cells: dict[int, str], tasks: dict[str, Task], seconds: float
) -> tuple[list[Any], dict[str, list[Any]]]:
    """Each cell's first error. Each answer's runs after any cell that sets it, and at the end."""
    errors, runs, seen = [], {name: list[Any]() for name in tasks}, dict.fromkeys(tasks, ...)
    for number, code in cells.items():
        shell.errors = []
        shell.run_cell(code, silent=True)
        for error in filter(None, shell.errors[:1]):
            errors.append((number, type(error).__name__, repr(failure_of(error))))
        for name, task in tasks.items():
            answer = shell.user_ns.get(name, ...)
            if answer is not seen[name] and not isinstance(answer, Iterator):  # or it is used up
                seen[name] = answer
                runs[name].append(runs_of(answer, task, seconds, shell))
    for name, task in tasks.items():
        runs[name].append(runs_of(shell.user_ns.get(name, ...), task, seconds, shell))
    return errors, runs


def runs_of(answer: Any, task: Task, seconds: float, shell: Shell) -> list[str]:
    """A function is tried on lists and on arrays, since either is a fair thing to expect."""
    try:
        shell.begin_step()
    except Stopped:
        return []
    tasks = [task]
    if any(isinstance(argument, list) for case in task.cases for argument in case):
        tasks.append(task._replace(cases=[tuple(map(as_array, case)) for case in task.cases]))
    runs = (run_as_json(run_answer(answer, one, seconds / 5)) for one in tasks)
    return [run for run in runs if len(run) <= LONGEST]


def as_array(argument: Any) -> Any:
    try:
        return np.array(argument) if isinstance(argument, list) else argument
    except ValueError:  # its rows differ in length
        return argument
