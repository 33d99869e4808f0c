"""Hand an answer to the judge for its kind, which the key's solution decides."""

from itertools import takewhile
from typing import Any

from .answers import Failure, is_model
from .catalog import all_exercises
from .functions import changed_argument, compare_function, is_starter, time_allowed
from .inspecting import outside_names
from .keys import Key, Work, key_for
from .programs import unseen
from .runs import Run, run_answer
from .values import compare_value
from .verdicts import CORRECT, UNTOUCHED, WRONG, Fault, Finding, untouched

DOTS = Finding(UNTOUCHED, "Put your answer in place of the dots, and check it again.")
NO_WORK = Work("", {}, "")
CHANGED = "The results are right, but your code changes what it is given. Work on a copy."


def judge(key: Key, answer: Any, work: Work = NO_WORK) -> Finding:
    """Judge an answer of any kind, in this process. `work` is the cell that made it, if known."""
    if answer is ...:
        return DOTS
    with unseen():
        run = run_answer(answer, key.task, time_allowed(key))
        # The judges of models and figures are imported late, since their libraries are large.
        if kind_of(key.answer) == "model":
            from .models import judge_model

            return with_demand(key, run, judge_model(key, answer))
        if kind_of(key.answer) == "figure":
            from .charts import judge_chart

            return with_demand(key, run, judge_chart(key, answer))
        found = compare(key, run)
        if found.verdict == UNTOUCHED:
            return found
        if not key.cases and any(map(is_model, key.work.variables.values())):
            from .scores import with_model

            return with_model(key, run.results[0], work, found)
        return (found.verdict == WRONG and earlier_fault(key, answer)) or found


def compare(key: Key, run: Run) -> Finding:
    """Judge a value, a function or a class by its run. None of the student's code is called."""
    if not run.attempts and not (run.is_function and callable(key.answer)):
        return DOTS
    if callable(key.answer):
        return with_demand(key, run, compare_function(key, run))
    if isinstance(value := run.results[0], Failure):  # an endless iterator
        return Finding(WRONG, repr(value))
    return with_demand(key, run, compare_value(key, value))


def kind_of(solution: Any) -> str:
    """One of "function" (or class), "model", "figure" and "value"."""
    if callable(solution):
        return "function"
    if is_model(solution):
        return "model"
    first = next(getattr(solution, "flat", iter([solution])), None)  # of an array of Axes
    return "figure" if type(first).__module__.startswith("matplotlib") else "value"


def with_demand(key: Key, run: Run, found: Finding) -> Finding:
    """The finding, unless a right answer changes an argument or fails the key's demand."""
    changed = changed_argument(key, run)
    if found.verdict != CORRECT or not (run.complaint or changed):
        return found
    if isinstance(run.complaint, Failure):
        return Finding(WRONG, "It stopped on a further trial.", repr(run.complaint), share=1.0)
    if is_starter(key, run):
        return untouched(key.bug, changed or str(run.complaint))
    return Finding(WRONG, CHANGED if changed else str(run.complaint), changed, Fault.COMMON, 1.0)


def earlier_fault(key: Key, answer: Any) -> Finding | None:
    """The answer relies on the student's answer to an earlier exercise, which does not pass."""
    used = outside_names(answer)
    for earlier in takewhile(lambda other: other != key.exercise, all_exercises().values()):
        name = earlier.variable
        if earlier.lesson == key.exercise.lesson and name in used.keys() - {key.exercise.variable}:
            its_key = key_for(earlier.name)
            if its_key.cases and judge(its_key, used[name]).verdict != CORRECT:
                advice = f'Go back to "{earlier.heading}".'
                return Finding(WRONG, f"This calls {name}, which does not pass yet. {advice}")
    return None
