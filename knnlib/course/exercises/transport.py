"""Send a `Run` to another process as JSON. What comes back may be anything, so it is checked."""

import json
from contextlib import suppress
from dataclasses import astuple
from typing import Any

from .answers import Failure, Other, builtin
from .runs import Attempt, Run

DEEPEST = 40  # levels of lists and dicts
TAGS = {"dict": dict, "set": set, "tuple": tuple}


def run_as_json(run: Run) -> str:
    return json.dumps(tagged(run))


def run_from_json(text: str | bytes) -> Run:
    """Raises ValueError, unless the text is a well-formed run."""
    with suppress(TypeError, RecursionError):
        if isinstance(run := untagged(json.loads(text), DEEPEST), Run):
            return run
    raise ValueError("This is not a run.")


def tagged(value: Any) -> Any:
    """A list stays one. Any other collection becomes {the name of its type: its items}."""
    if isinstance(value, list):
        return [tagged(item) for item in value]
    if isinstance(value, Failure | Other):
        return {type(value).__name__: astuple(value)}
    if isinstance(value, dict):
        return {"dict": [[tagged(key), tagged(item)] for key, item in value.items()]}
    return {type(value).__name__: tagged(list(value))} if isinstance(value, tuple | set) else value


def untagged(value: Any, room: int) -> Any:
    if not room:
        return Other("list", "[...]")
    if isinstance(value, list):
        return [untagged(item, room - 1) for item in value]
    if not isinstance(value, dict):
        return builtin(value)
    [(tag, items)] = value.items()
    match tag, (items := untagged(items, room - 1)):
        case "dict" | "set" | "tuple", list():
            return TAGS[tag](items)
        case "Other", [str(), str()]:
            return Other(*items)
        case "Failure", [str(), str(), str(), str()]:
            return Failure(*items)
        case "Attempt", [_, str(), list(), float()]:
            return Attempt(*items)
        case "Run", [list(attempts), bool(), str(), [] | [str(), str()], _]:
            if all(isinstance(one, Attempt) for one in attempts):
                return Run(*items)
    raise ValueError(f"This {tag} is not well formed.")
