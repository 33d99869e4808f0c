"""Run an answer on cases, and note all that happens. No expected result is needed here.

So this can be done in a process that is not trusted, and the `Run` judged in another.
"""

import math
import pickle
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import partial
from time import process_time
from typing import Any, NamedTuple

from .answers import Failure, brief, builtin
from .common_mistakes import in_the_source
from .inspecting import bytecode, failure_of, is_stub
from .programs import silenced
from .running import TooSlow, time_limit

Case = tuple[Any, ...]


class Task(NamedTuple):
    """How to try an answer."""

    cases: Sequence[Case]  # the arguments of each call: none, if the answer is a value
    use: Callable[..., Any] | None = None  # runs the answer on a case, if calling it is not enough
    demand: Callable[[Any], str | None] | None = None  # faults an answer whose results are right
    wants_dict: bool = False  # so that a pandas Series is read as one


class Attempt(NamedTuple):
    """What happened on one case."""

    result: Any  # plain data, an `Other` or a `Failure`
    printed: str = ""
    changed: Sequence[str] = []  # empty, or for each argument: "" or what the call made of it
    seconds: float = 0.0


class Run(NamedTuple):
    """What an answer did, as plain data."""

    attempts: Sequence[Attempt]  # none for a stub, and none after one that had to be stopped
    is_function: bool = False  # or a class
    bytecode: str = ""  # to tell whether it is still the starter
    sign: Sequence[str] = []  # a common mistake that its source shows, and the evidence
    complaint: Any = None  # what the demand returned, or a `Failure`

    @property
    def results(self) -> list[Any]:
        return [one.result for one in self.attempts]


def run_answer(answer: Any, task: Task, seconds: float, in_all: float = math.inf) -> Run:
    """Try an answer on copies of each case, for so many seconds each, and so many in all."""
    if is_stub(answer):
        return Run([], callable(answer))
    call = partial(task.use, answer) if task.use else answer
    if not (task.cases and callable(answer)):
        call, task = lambda: answer, task._replace(cases=[()])
    attempts = []
    for case in task.cases:
        attempts.append(attempt(call, case, task.wants_dict, min(seconds, in_all)))
        in_all -= attempts[-1].seconds
        if in_all <= 0 or was_stopped(attempts[-1]):
            break
    complaint = None
    if task.demand and not was_stopped(attempts[-1]):
        complaint = attempt(partial(task.demand, answer), (), False, 5 * seconds).result
    return Run(attempts, callable(answer), bytecode(answer), in_the_source(answer), complaint)


def was_stopped(one: Attempt) -> bool:
    return isinstance(one.result, Failure) and one.result.was_stopped


def attempt(call: Callable[..., Any], case: Case, wants_dict: bool, seconds: float) -> Attempt:
    arguments, start = copied(case), process_time()
    with silenced() as printed:
        try:
            with time_limit(seconds):
                result = builtin(call(*arguments), wants_dict)
            after = list(map(if_changed, arguments, case))
        except (Exception, SystemExit, TooSlow) as error:
            result, after = failure_of(error), []
    return Attempt(result, printed.getvalue(), after if any(after) else [], process_time() - start)


def copied(case: Case) -> Case:
    """A deep copy. Pickling is many times faster, for what can be pickled."""
    with suppress(pickle.PicklingError, AttributeError, TypeError):
        return pickle.loads(pickle.dumps(case))
    return deepcopy(case)


def if_changed(argument: Any, original: Any) -> str:
    """The argument as text if it no longer equals the original, and otherwise nothing."""
    with suppress(ValueError):  # arrays are neither equal nor unequal
        if (argument == original) is True:
            return ""
    return "" if repr(builtin(argument)) == repr(builtin(original)) else brief(argument)
