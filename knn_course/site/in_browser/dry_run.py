"""Try a lesson's solutions with only what a browser has. `packing` runs this in a bare Python.

It prints, as JSON, why each exercise cannot be done there: "" for one that can.
"""

import json
import os

from knnlib.course.exercises import CORRECT, SOURCES, Failure, all_exercises, key_for, silenced

from .answers import checked


def obstacle(name: str, answers: dict[str, str]) -> str:
    """Add the exercise's solution to the answers, if it passes with those."""
    try:
        key = key_for(name)
        # A solution that fails on a case agrees with itself, and so would pass its check.
        for result in (attempt.result for attempt in key.expected.attempts):
            if isinstance(result, Failure) and result.kind == ModuleNotFoundError.__name__:
                return f"its solution stops with {result.kind}: {result.message}"
        reply = checked(name, answers | {name: key.code})
    except ModuleNotFoundError as error:
        return f"it needs {error.name}"
    except Exception as error:
        return f"its key stops with {type(error).__name__}: {error}"
    if reply.verdict != CORRECT:
        said = " ".join([*reply.notes[:1], reply.message, reply.evidence])
        return f"its solution gets: {' '.join(said.split())}"
    answers[name] = key.code
    return ""


def main() -> None:
    os.chdir(SOURCES)  # which holds one lesson, and its data
    answers: dict[str, str] = {}
    with silenced():
        obstacles = {name: obstacle(name, answers) for name in all_exercises()}
    print(json.dumps(obstacles))
