"""Question templates, and one student's version of each.

A template is a `draw` cell, a task, and then an `exercise` with its `key`, or a `written` cell.
"""

import hmac
import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from itertools import combinations
from pathlib import Path
from textwrap import fill, indent
from typing import Any, NamedTuple

from knnlib.course import exercises
from knnlib.course.exercises import Exercise, Key, builtin, checks_in, same, without_check

from .. import Problem
from .drawing import StableRandom, apart, clear_cut, figure, table

BANK = exercises.SOURCES / "questions"
PREAMBLE = """\
import math

import numpy as np
import pandas as pd
from knnlib import datasets"""
BLANK = re.compile(r"\{\{(.+?)\}\}")
TOLERANCE = 0.002  # three decimals pass, whether they were rounded or cut off
DISTINCT = 0.01234  # no two decimals can then stand for both an answer and a mistake
GUESSES = [0.0, 1.0]  # which must earn nothing
TRIES = 2000
# With optimize=0, the asserts stay even under `python -O`.
compiled = lru_cache(partial(compile, filename="<key>", mode="exec", optimize=0))


class Template:
    """A question as its author wrote it, from its `draw` cell to the next question's."""

    def __init__(self, source: str) -> None:
        draw, *rest = exercises.split_cells(source)
        self.source, self.draw = source.strip(), draw.text
        self.name, self.lesson = draw.options.get("name", ""), draw.options.get("lesson", "")
        points = draw.options.get("points", "1")
        if not (self.name.isidentifier() and re.fullmatch(r"\d+(\.\d+)?", points)):
            raise Problem(f'start question {self.name!r} as in # %% draw name="mean" points="2".')
        self.points = float(points)
        self.worth = f"{self.points:g} point{'' if self.points == 1 else 's'}"
        # `variable` is the name of the student's answer. A written one has none, and its key is
        # the guide for its marker.
        match [(cell.words, cell.text) for cell in rest]:
            case [((), task), (("exercise",), code), (("key",), key)] if checks_in(code):
                self.exercise, self.variable, self.key = code, checks_in(code)[0].variable, key
            case [((), task), (("written",), guide)]:
                self.exercise, self.variable, self.key = "", "", guide
            case _:
                raise Problem(
                    f"question {self.name!r} needs a task, and then either an exercise that "
                    "ends in check(...) with its key, or a written cell."
                )
        title, _, task = task.partition("\n")
        self.title, self.task = title.strip("# "), task.strip("# \n")


class Question(NamedTuple):
    template: Template
    task: str
    stub: str  # the cell that the student completes
    worked: str  # that cell completed, or the guide to a written answer
    key: Key | None  # a written answer has none


def bank() -> list[Template]:
    return [template for path in sorted(BANK.glob("*.py")) for template in read_templates(path)]


def read_templates(path: Path) -> list[Template]:
    before, *sources = re.split(r"^(?=# %% draw)", path.read_text("utf-8-sig"), flags=re.M)
    if not sources or "# %%" in before:
        raise Problem(f"{path} must begin with a question's `# %% draw` cell.")
    templates = list(map(Template, sources))
    for one, other in combinations(templates, 2):
        for kind in ("name", "title", "variable"):
            if (word := getattr(one, kind)) and word == getattr(other, kind):
                raise Problem(f"{path}: two questions have the {kind} {word!r}. Change one.")
    return templates


def question_for(template: Template, secret: str, student: str, handed_out: str = "") -> Question:
    """It depends on neither other students nor other questions.

    `handed_out` is the text of the student's paper, if there is one yet.
    """
    digest = hmac.digest(secret.encode(), f"{template.name} {student}".encode(), "sha256")
    try:
        return until_fair(draw_once, template, StableRandom(int.from_bytes(digest)), handed_out)
    except Exception as error:
        raise Problem(f"question {template.name!r}: {type(error).__name__}: {error}") from error


def until_fair(draw: Callable[..., Any], *arguments: Any) -> Any:
    """A template rejects a draw, such as one with a tie, by an `assert` that fails."""
    for _ in range(TRIES):
        with suppress(AssertionError):
            return draw(*arguments)
    raise ValueError(f"{TRIES} draws in a row failed an assert, or gave two answers alike")


def draw_once(template: Template, rng: StableRandom, handed_out: str) -> Question:
    def cases(make_case: Callable[..., Any]) -> list[Any]:
        return [until_fair(make_case, rng, size) for size in range(1, 7) for _ in range(3)]

    names: dict[str, Any] = {"rng": rng, "apart": apart, "clear_cut": clear_cut, "table": table}
    names["figure"] = partial(figure, handed_out=handed_out)
    exec(compiled(f"{PREAMBLE}\nfrom knnlib import pure, vectorized\n{template.draw}"), names)
    if not template.exercise:
        task, guide = (filled(text, names, str) for text in (template.task, template.key))
        return Question(template, task, "", guide, None)

    code = filled(template.exercise, names, literal)
    exercise = Exercise(template.name, template.variable, BANK, "", "", code, template.key)
    key = Key(exercise, names, cases, TOLERANCE)
    if exercises.kind_of(key.answer) not in ("value", "function"):
        raise ValueError("a model or a figure cannot be graded. Ask for its numbers")
    values = map(builtin, [key.answer, *key.mistakes.values(), *GUESSES])
    if not key.cases and any(same(a, b, DISTINCT) for a, b in combinations(values, 2)):
        raise AssertionError
    stub = without_check(exercises.unsolved(code)).strip()
    return Question(template, filled(template.task, names, str), stub, key.code.strip(), key)


def filled(text: str, names: dict[str, Any], show: Callable[[Any], str]) -> str:
    return BLANK.sub(lambda blank: show(eval(blank[1], names)), text)


def literal(value: Any) -> str:
    """Code for a value. A long list of numbers is spread over lines."""
    text = repr(builtin(value))
    if len(text) > 60 and re.fullmatch(r"\[[-\d., ]+\]", text):
        return f"[\n{indent(fill(text[1:-1], 84), '    ')}\n]"
    return text
