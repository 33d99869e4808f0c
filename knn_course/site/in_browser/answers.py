"""Run an answer among the variables that a notebook would hold at its exercise, and check it.

Each run starts afresh, from as much of the lesson and the earlier answers as this one uses.
"""

import ast
import linecache
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from html import escape
from inspect import ismodule
from traceback import format_exception_only
from typing import Any, NamedTuple

from knnlib.course import exercises as checker
from knnlib.course.exercises import WRONG, Exercise, Statement

SECONDS = 5  # for an answer's own lines. The checker limits the calls that it makes
STRAIGHT_QUOTES = "Python needs straight quotes. On a phone, hold the quote key down for them.\n"
LIBRARIES = "This site has Python's standard library, NumPy, knnlib.pure and knnlib.vectorized."


class Answer:
    """The text of an editor, as one step of the lesson's program."""

    def __init__(self, exercise: Exercise, text: str) -> None:
        self.exercise, self.text = exercise, text
        self.reads, self.defines, self.changes = set[str](), set[str](), set[str]()
        for statement in statements_in(text):
            self.reads |= statement.reads - self.defines
            self.defines |= statement.defines | statement.changes - self.reads
        self.defines.add(exercise.variable)

    def run(self, variables: dict[str, Any]) -> str:
        """Run it, and print the value of its last line. Return the error, if there is one."""
        file = f"answer-{self.exercise.name}"
        linecache.cache[file] = (len(self.text), None, self.text.splitlines(keepends=True), file)
        try:
            body = ast.parse(self.text, file).body
            last = [body.pop()] if body and isinstance(body[-1], ast.Expr) else []
            with checker.time_limit(SECONDS):
                exec(compile(ast.Module(body, []), file, "exec"), variables)
                exec(compile(ast.Interactive(last), file, "single"), variables)
        except SyntaxError as error:
            said = "".join(format_exception_only(error)).replace(f'  File "{file}", ', "At ")
            return ((STRAIGHT_QUOTES if set(said) & set("“”‘’„") else "") + said).strip()
        except (Exception, SystemExit, checker.TooSlow) as error:
            return repr(checker.failure_of(error))
        return ""


class Reply(NamedTuple):
    verdict: str
    message: str
    evidence: str = ""
    printed: str = ""
    notes: Sequence[str] = ()  # how this run differed from the one that the student had in mind

    def html(self) -> str:
        said = f"<p><b>{self.verdict}.</b> {escape(self.message)}</p>{block(self.evidence)}"
        said += "".join(f"<p>{escape(note)}</p>" for note in self.notes)
        finding = f'<div class="knn-finding" data-verdict="{self.verdict}">{said}</div>'
        return block(self.printed) + finding


def block(text: str) -> str:
    return f'<pre tabindex="0">{escape(text)}</pre>' if text else ""


def checked(name: str, answers: Mapping[str, str]) -> Reply:
    """The reply to Check. The answers are the texts of a page's editors, by exercise name."""
    value, reply = value_of(name, answers)
    if reply.message:
        return reply
    found = checker.check(name, value)
    notes = () if found else reply.notes
    return Reply(found.verdict, found.message, found.evidence, reply.printed, notes)


def value_of(name: str, answers: Mapping[str, str]) -> tuple[Any, Reply]:
    """What an answer gives its exercise's variable. If it gives none, the reply has a message."""
    exercise = checker.exercise_called(name)
    answer, message = Answer(exercise, answers[name]), ""
    variables, notes = variables_for(answer, answers)
    with checker.silenced() as printed:
        error = answer.run(variables)
    if error:
        message = "Your code stopped with an error."
    elif exercise.variable not in variables:
        message = f"Check looks for the name {exercise.variable}, so keep it."
    notes += [LIBRARIES] if error.startswith(ModuleNotFoundError.__name__) else []
    reply = Reply(WRONG, message, error, printed.getvalue().rstrip(), notes)
    return variables.get(exercise.variable), reply


def variables_for(answer: Answer, answers: Mapping[str, str]) -> tuple[dict[str, Any], list[str]]:
    """What the answer uses of all that is above it, and notes on what could not be made."""
    os.chdir(answer.exercise.lesson.parent)  # where its data is
    above = list(steps_above(answer.exercise, answers))
    variables: dict[str, Any] = {"__name__": "__main__", "display": print}
    notes, used, failed = [], set(answer.reads), set[str]()
    with checker.silenced():
        for step in checker.needed([*above, answer], keep=[len(above)])[:-1]:
            if isinstance(step, Statement):
                failed |= follow(step, variables)
            elif step.exercise.name not in answers:
                failed.add(step.exercise.variable)
            else:
                used |= step.reads
                if step.run(variables):  # as in a notebook, this does not stop the later ones
                    heading = step.exercise.heading
                    notes.append(f'It uses your answer to "{heading}", which has an error.')
    if lacking := sorted(used & failed - variables.keys()):
        notes.append(f"Only the notebook has {', '.join(lacking)}. {LIBRARIES}")
    return variables, notes


def steps_above(exercise: Exercise, answers: Mapping[str, str]) -> Iterator[Statement | Answer]:
    for cell in checker.read_cells(exercise.lesson):
        if "exercise" in cell.words:
            earlier = checker.exercise_called(checker.checks_in(cell.text)[-1].name)
            if earlier == exercise:
                return
            yield Answer(earlier, answers.get(earlier.name, ""))
        elif cell.is_code and "key" not in cell.words:
            yield from statements_in(cell.text)


def follow(statement: Statement, variables: dict[str, Any]) -> set[str]:
    """Run a statement of the lesson's. If it cannot run here, forget its names, and return them."""
    with suppress(Exception):
        exec(statement.code, variables)
        return set()
    lost = statement.defines | {n for n in statement.changes if not ismodule(variables.get(n))}
    for name in lost:
        variables.pop(name, None)
    return lost


def statements_in(code: str) -> list[Statement]:
    """There are none in code that is not Python, such as a cell with one of IPython's magics."""
    with suppress(SyntaxError):
        return checker.statements(code)
    return []
