"""Choose the failing case that best shows what is wrong, and show it."""

import inspect
from collections.abc import Iterator
from functools import partial
from itertools import count, repeat
from string import ascii_lowercase
from typing import Any

from .answers import ROOM, brief, cut, same, typed
from .keys import Key
from .runs import Attempt, Task, run_answer
from .verdicts import labelled

BACKWARDS = str.maketrans(ascii_lowercase, ascii_lowercase[::-1])


def example(key: Key, i: int, theirs: Attempt) -> str:
    """Case i, and what the solution and the student's answer made of it."""
    expected, got = typed(key.expected.attempts[i].result), typed(theirs.result)
    # Where results are too long to be shown whole, begin just before they differ.
    start = next((at for at in range(len(got)) if got[at] != expected[at : at + 1]), len(got))
    if start > ROOM - 40:
        expected, got = (f"...{text[start - 40 :]}" for text in (expected, got))
    return labelled(
        Input="\n".join(f"{name} = {brief(value)}" for name, value in arguments(key, i).items()),
        Printed=theirs.printed.rstrip(),
        Expected=cut(expected),
        Yours=cut(got),
    )


def arguments(key: Key, i: int) -> dict[str, Any]:
    call = partial(key.use, key.answer) if key.use else key.answer
    return inspect.signature(call).bind(*key.cases[i]).arguments


def best_example(key: Key, failed: list[int]) -> int:
    """The smallest of these cases that has no tie, if there is one. A tie can hide a larger bug."""
    by_size = sorted(failed, key=lambda i: len(typed(key.cases[i])))
    return next((i for i in by_size if not has_tie(key, i)), by_size[0])


def has_tie(key: Key, i: int) -> bool:
    """Whether the solution's result changes with the order of the alphabet, or a tiny nudge."""
    changed = [disturbed(key.cases[i], count(step, step)) for step in (1e-9, -1e-9)]
    expected = disturbed(key.expected.attempts[i].result, repeat(0))
    run = run_answer(key.answer, Task(changed, key.use), seconds=10)
    return not all(same(expected, one.result, 1e-4) for one in run.attempts)


def disturbed(value: Any, nudges: Iterator[float], depth: int = 0) -> Any:
    """A case with its letters changed from a-z to z-a, and the numbers of its tables nudged."""
    if isinstance(value, list | tuple):
        return [disturbed(item, nudges, depth + 1) for item in value]
    if isinstance(value, int | float) and depth == 3:
        return value + next(nudges)
    return value.translate(BACKWARDS) if isinstance(value, str) else value
