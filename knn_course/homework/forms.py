"""The form of an answer, apart from its value: which students can check before they hand in."""

import re
import sys
from typing import Any

from knnlib.course.exercises import Failure, Task, brief, run_answer


def check_form(name: str, wanted: str, example: list[Any] | None = None) -> None:
    """Say whether an answer has the wanted form. A function is called on the example.

    It knows no right answer, so it cannot tell whether yours is one.
    """
    answer = sys._getframe(1).f_globals.get(name, ...)
    task = Task([] if example is None else [tuple(example)], wants_dict=wanted.startswith("a dict"))
    run = run_answer(answer, task, seconds=10)
    if not run.attempts:
        print(f"{name} is not answered yet. Keep that name for your answer.")
        return
    got = run.attempts[0].result
    call = "" if example is None else f"({', '.join(map(brief, example))})"
    if isinstance(got, Failure):
        print(f"{name}{call} stopped with an error.\n{got}")
    elif wanted in (form_of(got), form_of(got).partition(" with ")[0]):
        print(f"{name}{call} is {brief(got)}\nIts form is fine. That does not mean it is right.")
    else:
        print(f"{name}{call} is {brief(got)}\nIt should be {wanted}, and it is {form_of(got)}.")


def form_of(value: Any) -> str:
    """Words for a value's form. They leave out a list's length, which may be part of the answer."""
    match value:
        case bool():
            return "True or False"
        case int() | float():
            return "a number"
        case str():
            return "text"
        case dict():
            return f"a dict with the keys {', '.join(sorted(map(repr, value)))}"
        case list() if len(forms := set(map(form_of, value))) == 1:
            return "a list of " + re.sub(r"^a (number|list|dict)", r"\1s", forms.pop())
    return "None" if value is None else f"a {getattr(value, 'kind', type(value).__name__).lower()}"
