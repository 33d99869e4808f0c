"""What a student calls: check, hint, solution and working."""

import linecache
import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..display import Shown, as_text, aside, code_card
from . import record
from .judging import NO_WORK, judge
from .keys import Work, key_for
from .markers import checks_in
from .verdicts import CORRECT, UNTOUCHED, WRONG, Finding

COLORS = {CORRECT: "#009e73", WRONG: "#d55e00", UNTOUCHED: "#6b7280"}


@dataclass(frozen=True, repr=False)
class Feedback(Shown):
    """The outcome of a check. It is true only if the answer is correct."""

    verdict: str
    message: str
    evidence: str
    mistake: str | None  # the message, if it names a mistake

    def __bool__(self) -> bool:
        return self.verdict == CORRECT

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        """Adds the verdict to the output's metadata, where `verdict_in` finds it."""
        return {}, {"knnlib": {"verdict": self.verdict}}


def verdict_in(output: Mapping[str, Any]) -> str | None:
    """The verdict in one of a saved cell's outputs, if `check` made it."""
    return output.get("metadata", {}).get("knnlib", {}).get("verdict")


def check(name: str, answer: Any) -> Feedback:
    """Check the answer to an exercise: a value, a function, a class, a fitted model or a figure."""
    caller = sys._getframe(1)
    cell = "".join(linecache.getlines(caller.f_code.co_filename))  # if Python has kept its source
    work = Work(cell, caller.f_globals, dict(checks_in(cell)).get(name, ""))
    found = judge(key_for(name), answer, work if work.answer is answer else NO_WORK)
    entry = record.Entry(name, found.verdict, found.message if found.is_named else None)
    if found.verdict != UNTOUCHED and entry not in record.entries():
        record.remember(entry)
    text, html = f"{found.verdict}. {found.message}\n{found.evidence}".strip(), as_html(name, found)
    return Feedback(text, html, found.verdict, found.message, found.evidence, entry.mistake)


def as_html(name: str, found: Finding) -> str:
    html = f"<b>{found.verdict}.</b> {as_text(found.message)}"
    if found.evidence:
        html += f'<pre style="margin:0.5em 0;white-space:pre-wrap">{as_text(found.evidence)}</pre>'
    if found.verdict != CORRECT:
        worked = f'For the worked solution, run <code>solution("{name}")</code>.'
        html += f"<details><summary>Hint</summary>{hint(name).html} {worked}</details>"
    style = f"border-left:4px solid {COLORS[found.verdict]};padding:0.3em 0.8em"
    return f'<div style="{style}">{html}</div>'


def hint(name: str) -> Shown:
    """A nudge toward the answer."""
    text = key_for(name).hint
    return Shown(text, as_text(text))


def solution(name: str) -> Shown:
    """The worked solution."""
    grading = os.environ.get("NBGRADER_EXECUTION")  # nbgrader sets it while it runs a submission
    code = "# Solutions are not shown while work is graded." if grading else key_for(name).code
    return Shown(code, code_card("One solution", code))


def working(name: str) -> Any:
    """Your answer to an exercise if it is correct, and otherwise the course's. It says which."""
    key = key_for(name)
    variable = key.exercise.variable
    theirs = sys._getframe(1).f_globals.get(variable, ...)
    recorded = f"This uses the course's {variable}."
    if theirs is not key.answer and judge(key, theirs).verdict == CORRECT:
        aside(f"Using your {variable}.", recorded)
        return theirs
    if os.environ.get("NBGRADER_EXECUTION"):  # or the solution could be handed in as an answer
        return theirs
    aside(f"Using the course's {variable}, until yours passes its check.", recorded)
    return key.answer
