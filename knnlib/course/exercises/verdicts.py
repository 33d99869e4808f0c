"""What a judge can say of an answer."""

from enum import StrEnum
from typing import NamedTuple

CORRECT, WRONG, UNTOUCHED = "Correct", "Not yet", "Not attempted"


class Fault(StrEnum):
    """How much is known of what is wrong with an answer."""

    KNOWN = "known"  # one of the key's mistakes, and the evidence shows it
    POSSIBLE = "possible"  # it gives what one of the key's mistakes gives, which may be chance
    COMMON = "common"  # a mistake that the checker names by itself, such as a missing return
    FORM = "form"  # it is right, but too rounded or a percentage
    UNKNOWN = "unknown"


class Finding(NamedTuple):
    verdict: str
    message: str
    evidence: str = ""
    fault: Fault = Fault.UNKNOWN  # it has a meaning only if the verdict is WRONG
    share: float = 0.0  # of a function's cases, or of a dict's or a list's items, that are right

    @property
    def is_named(self) -> bool:
        """Whether the message names a mistake, in the same words for every student who makes it."""
        return self.fault in (Fault.KNOWN, Fault.COMMON, Fault.FORM)


def correct(message: str, evidence: str = "") -> Finding:
    return Finding(CORRECT, message, evidence, share=1.0)


def mistake(message: str, evidence: str = "", fault: Fault = Fault.COMMON) -> Finding:
    return Finding(WRONG, message, evidence, fault)


def offer(fact: str, causes: list[str], evidence: str = "") -> Finding:
    """Mistakes that would give the student's result, though something else might too."""
    quoted = " Or: ".join(f"“{cause}”" for cause in causes)
    message = f"{fact} Yours may have another cause, but here is a mistake that gives it: {quoted}"
    return Finding(WRONG, message, evidence, Fault.POSSIBLE)


def untouched(bug: str | None, clue: str) -> Finding:
    """The verdict on an exercise that is as the student found it. A bug hunt gives a clue."""
    if bug:
        return Finding(UNTOUCHED, "The bug is still there. Here is a clue.", clue)
    return Finding(UNTOUCHED, "Finish the code, and check it again.")


def labelled(**lines: object) -> str:
    """Evidence in two columns, less any that is empty."""
    indented = {label: str(text).replace("\n", "\n" + " " * 10) for label, text in lines.items()}
    return "\n".join(f"{label + ':':10}{text}" for label, text in indented.items() if text)
