"""The mark for one answer, from its runs. No code of the student's is called here."""

import math
import re
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from knnlib.course.exercises import CORRECT, UNTOUCHED, Failure, Fault, Key, Run, brief, compare

from .forms import form_of

# Errors that may come from this computer, from the order in which cells were run, or from a typo
# in an answer that a person can still read.
ACCIDENTS = re.compile(
    "Stopped|(Import|ModuleNotFound|Usage|Name|FileNotFound|Permission|URL|EOF"
    "|Memory|Syntax|Indentation|Tab|NotImplemented)Error"
)
KEYS_OWN = (Fault.KNOWN, Fault.POSSIBLE)


class Mark(NamedTuple):
    share: float | None  # of the question's points: None, while it waits for a person
    message: str
    evidence: str = ""
    is_named: bool = False  # the message names a mistake
    is_attempted: bool = True
    doubt: str = ""  # why it is held
    work: str = ""  # what the student wrote, if a person has to read it
    is_empty: bool = False  # it gives only None, 0 or the like, and so may be a placeholder

    @property
    def outcome(self) -> str:
        if self.share is None:
            return "waiting"
        if not self.is_attempted:
            return "blank"
        return "right" if self.share >= 1 else "part" if self.share else "wrong"


BLANK = Mark(0, f"{UNTOUCHED}.", is_attempted=False)


def final_mark(key: Key, versions: list[list[Run]]) -> Mark:
    """The mark for the answer as it stands at the end, with a doubt if an earlier one did better.

    `versions` has its runs for each time that it was set, and last for the end. A function also
    counts as it was when defined, since later cells may reuse its globals.
    """
    if not (versions and versions[-1]):
        return BLANK._replace(doubt="Its code had to be stopped, or gave a huge value.")
    final = best_mark(key, versions[-1])
    if final.share == 1:
        return final
    earlier = [best_mark(key, runs) for runs in versions[-21:-1]]
    final = max([final, *earlier[-1:]], key=merit) if key.cases else final
    if any(merit(mark) > merit(final) for mark in earlier):
        doubt = f"A later cell replaced or changed an earlier {key.exercise.variable}."
        return final._replace(doubt=doubt)
    return final


def merit(mark: Mark) -> tuple[bool, float]:
    return mark.is_attempted, mark.share or 0


def best_mark(key: Key, runs: list[Run]) -> Mark:
    """The better of a function's runs, on lists and on arrays.

    A doubt about either stands, unless the other is right, or makes a mistake that the key knows.
    """
    marks = [mark_for(key, run) for run in runs] or [BLANK]
    best = max(marks, key=merit)
    is_settled = best.share == 1 or (best.share and best.is_named)
    return best if is_settled else next((mark for mark in marks if mark.doubt), best)


def mark_for(key: Key, run: Run) -> Mark:
    """All the points if it is right. Half for a mistake that the key knows, or half the parts."""
    expected, finding, doubt = key.expected.results, compare(key, run), ""
    if finding.verdict != CORRECT and finding.fault not in KEYS_OWN:
        read = list(map(read_as, expected, run.results))
        pairs = zip(run.attempts, read, strict=False)
        # No task forbids a function to change its arguments.
        attempts = [attempt._replace(result=result, changed=[]) for attempt, result in pairs]
        finding = compare(key, run._replace(attempts=attempts))
        doubt = "" if run.complaint else doubt_in(run, expected, read, finding.fault)
    if finding.verdict == CORRECT:
        return Mark(1, "Right.")
    if not run.attempts:
        return BLANK
    has_parts = key.cases or isinstance(expected[0], dict)
    is_half = finding.fault in KEYS_OWN or (has_parts and finding.share >= 0.5)
    evidence = finding.evidence + ("" if key.cases else f"\nRight: {brief(expected[0])}")
    is_named = finding.is_named or finding.fault in KEYS_OWN
    mark = Mark(0.5 if is_half else 0, finding.message, evidence.strip(), is_named, doubt=doubt)
    return mark._replace(is_empty=not any(run.results))


def doubt_in(run: Run, expected: list[object], read: list[object], fault: Fault) -> str:
    """Why results that are not right may still deserve the marks, if they may."""
    for right, got, attempt in zip(expected, read, run.attempts, strict=False):
        if isinstance(right, dict) != isinstance(attempt.result, dict):
            got = attempt.result  # the order of its items was only guessed
        if isinstance(got, Failure):
            if ACCIDENTS.fullmatch(got.kind):
                return f"It did not finish. {got}"
        elif form_of(got) != form_of(right) and (got is not None or attempt.printed):
            return f"It should be {form_of(right)}, and it is {form_of(got)}."
    is_close = len(read) == len(expected) and all(map(is_near, expected, read))
    if fault == Fault.FORM or (is_close and fault not in KEYS_OWN):
        return "It may be right but for its rounding, its spelling or its layout."
    return ""


def read_as(expected: Any, got: Any) -> Any:
    """The answer as a fair marker would read it, who knows what was expected.

    That marker looks past brackets too many, capitals in a key, numbers or lists given as text,
    a percentage, and rounding to two decimals.
    """
    match expected, got:
        case list(), list() if len(expected) == len(got):
            return list(map(read_as, expected, got))
        case _, [only]:
            return read_as(expected, only)
        case list(), dict():
            return read_as(expected, list(got.values()))
        case list(), str():
            words = re.findall(r"[^\s,;'\"()[\]]+", got)
            items = words if len(words) == len(expected) else list(got)
            return read_as(expected, items) if len(items) == len(expected) else got
        case dict(), list() if len(expected) == len(got):
            return read_as(expected, dict(zip(expected, got, strict=True)))
        case dict(), dict():
            keys = {spelling(key): key for key in expected}
            renamed = {keys.get(spelling(key), key): item for key, item in got.items()}
            return {key: read_as(expected.get(key), item) for key, item in renamed.items()}
        case int() | float(), str():
            with suppress(ValueError):
                return read_as(expected, float(got.strip().removesuffix("%")))
        case float(), int() | float() if 0 < abs(got) < 1e100:
            scales = [1, 100] if abs(expected) <= 1 else [1]
            roundings = [scale * round(expected, d) for scale in scales for d in range(2, 16)]
            return expected if any(math.isclose(got, one) for one in roundings) else got
    return got


def spelling(key: Any) -> str:
    return re.sub(r"[\s_]", "", str(key).casefold())


def is_near(expected: Any, got: Any) -> bool:
    """Whether a wrong answer may be the right one, but for rounding, spelling or its layout."""
    match expected, got:
        case dict(), dict() if expected.keys() == got.keys():
            return all(is_near(expected[key], got[key]) for key in expected)
        case list(), list() if len(expected) != len(got):
            return True
        case list(), list() if form_of(expected) == form_of(got) == "a list of numbers":
            return all(map(is_near, sorted(expected), sorted(got)))
        case list(), list():
            return all(map(is_near, expected, got))
        case float(), int() | float() if abs(got) < 1e100:
            got = got / 100 if abs(expected) <= 1 and abs(got) > 2 else got  # a percentage
            is_close = math.isclose(expected, got, rel_tol=0.01, abs_tol=0.01)
            return is_close or got == round(expected, 1)
        case str(), str():
            one, other = sorted(map(spelling, (expected, got)), key=len)
            return bool(one) and (one in other or SequenceMatcher(None, one, other).ratio() > 0.7)
    return bool(expected == got)
