"""An exercise's answer key, made by running its solution and its key cell."""

import re
from collections.abc import Callable, Mapping
from contextlib import chdir, nullcontext, suppress
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np

from .catalog import Exercise, exercise_called
from .markers import solved, unsolved, without_check
from .programs import run_code
from .runs import Case, Run, Task, run_answer
from .sources import KEYS

TOLERANCE = 1e-6
ESTIMATOR = re.compile(r"\bKNeighbors(?=(Classifier|Regressor)\()")


class Work(NamedTuple):
    """A cell that has been run, and what it left behind."""

    code: str
    variables: Mapping[str, Any]
    variable: str  # the one that holds the answer

    @property
    def answer(self) -> Any:
        return self.variables.get(self.variable, ...)


def random_cases(make_case: Callable[..., Case]) -> list[Case]:
    rng = np.random.default_rng(0)
    return [make_case(rng, size) for size in range(1, 9) for _ in range(5)]


class Key:
    """An exercise's solution and key cell, run apart from the student's variables.

    Both may use the `given` variables, besides the exercise's context. `draw_cases` gets the key's
    `make_case`. `value_tolerance` is for an answer that is no function, if the key sets none.
    `docs/exercises.md` says what each of the key cell's names means.
    """

    def __init__(
        self,
        exercise: Exercise,
        given: Mapping[str, Any] = {},
        draw_cases: Callable[[Callable[..., Case]], list[Case]] = random_cases,
        value_tolerance: float = TOLERANCE,
    ) -> None:
        self.exercise, self.given = exercise, dict(given)
        self.code = without_check(solved(exercise.code)) + "\n"
        # The key cell may reuse the solution's names, so their values are noted first.
        cell = self.run(f"{self.code}_solved = dict(globals())\n{exercise.key}").variables
        self.work = Work(self.code, cell["_solved"], exercise.variable)
        self.answer: Any = cell["_solved"][exercise.variable]
        self.hint: str = cell["HINT"]
        self.bug: str | None = cell.get("BUG")
        self.probe: Any = cell.get("PROBE")
        self.listed_as_right: list[Any] = cell.get("ALSO_RIGHT", [])
        usual = TOLERANCE if callable(self.answer) else value_tolerance
        self.tolerance: float = cell.get("TOLERANCE", usual)

        self.edits = {said: self.edited(*edit) for said, edit in cell.get("EDITS", {}).items()}
        self.mistakes: dict[str, Any] = {self.bug: self.starter} if self.bug else {}
        self.mistakes |= {said: work.answer for said, work in self.edits.items()}
        self.mistakes |= cell.get("MISTAKES", {})

        self.use, self.demand = cell.get("use"), cell.get("demand")
        drawn = draw_cases(cell["make_case"]) if "make_case" in cell else []
        self.cases: list[Case] = [*cell.get("CASES", []), *drawn]
        if callable(self.answer) and not self.cases:  # or any answer would pass
            raise ValueError(f"The key of {exercise.name!r} needs make_case or CASES to try it on")

    def run(self, code: str) -> Work:
        """Run code in the solution's place. An instructor's own lesson has its data beside it."""
        lesson = self.exercise.lesson
        with chdir(lesson.parent) if lesson.suffix == KEYS else nullcontext():
            variables = run_code(self.exercise.context, code, dict(self.given))
        return Work(code, variables, self.exercise.variable)

    def edited(self, right: str, wrong: str) -> Work:
        if right not in self.code:
            raise ValueError(f"The solution of {self.exercise.name!r} has no {right!r} to edit.")
        return self.run(self.code.replace(right, wrong))

    @cached_property
    def starter(self) -> Any:
        """What the untouched exercise makes."""
        with suppress(Exception):  # the lines below a stub may stop at its dots
            return self.run(without_check(unsolved(self.exercise.code))).answer
        return ...

    @cached_property
    def also_right(self) -> list[Any]:
        """The key's other right answers, and the solution's with knnlib's estimators.

        Those settle distance ties differently from scikit-learn's, and either is right.
        """
        code, swaps = ESTIMATOR.subn("knnlib.KNN", self.code)
        if swaps:
            with suppress(Exception):  # such as a grid that names scikit-learn's step
                return [*self.listed_as_right, self.run(f"import knnlib\n{code}").answer]
        return self.listed_as_right

    @cached_property
    def expected(self) -> Run:
        """What the solution does."""
        return run_answer(self.answer, Task(self.cases, self.use), seconds=60)

    @cached_property
    def task(self) -> Task:
        """What is needed to try an answer, with none of the results that it should give."""
        wants_dict = any(isinstance(result, dict) for result in self.expected.results)
        return Task(self.cases, self.use, self.demand, wants_dict)


kept_key = cache(Key)


def key_for(name: str) -> Key:
    return kept_key(exercise_called(name))
