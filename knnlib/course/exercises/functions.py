"""Judge a function or a class by what it did on the key's cases."""

import inspect
from functools import partial
from typing import Any

from .answers import Failure, brief, builtin, is_percentage, is_rounded, same, wrong_form
from .common_mistakes import in_the_result
from .examples import arguments, best_example, example
from .inspecting import bytecode
from .keys import Key
from .runs import Case, Run, attempt, was_stopped
from .verdicts import UNTOUCHED, WRONG, Fault, Finding, correct, labelled, mistake, offer, untouched

SECONDS = 2  # the least that one case is allowed
ENDLESS = "Your code had to be stopped before it finished. Check that every loop ends."
STOPPED = "Your code stopped with an error."
ROUNDED = "Nearly: leave the answer unrounded."
PERCENTAGE = "This is a percentage. Give a share from 0 to 1."


def time_allowed(key: Key) -> float:
    """Seconds for one case. The solution's speed on this computer sets it."""
    return SECONDS + 20 * max(one.seconds for one in key.expected.attempts)


def compare_function(key: Key, run: Run) -> Finding:
    kind = "class" if inspect.isclass(key.answer) else "function"
    if not run.is_function:
        return Finding(WRONG, f"Give check the {kind} itself, with no brackets after its name.")
    pairs = list(zip(key.expected.attempts, run.attempts, strict=False))
    failed = [i for i, (a, b) in enumerate(pairs) if not same(a.result, b.result, key.tolerance)]
    share = (len(pairs) - len(failed)) / len(key.cases)
    if share == 1:
        shown = example(key, 0, run.attempts[0]) if run.attempts[0].printed else ""
        return correct(f"It gave the right answer on all {len(pairs)} inputs.", shown)
    if not pairs:
        return Finding(UNTOUCHED, f"Write the {kind}, and check it again.")

    is_cut_short = not failed or was_stopped(pairs[-1][1])
    i = len(pairs) - 1 if is_cut_short else best_example(key, failed)
    shown = example(key, i, run.attempts[i])
    if is_starter(key, run):
        return untouched(key.bug, shown)
    if is_cut_short:
        return Finding(WRONG, ENDLESS, shown, Fault.COMMON, share)
    found = diagnose(key, run, i, len(failed))
    return found._replace(evidence=f"{found.evidence}\n{shown}".strip(), share=share)


def is_starter(key: Key, run: Run) -> bool:
    return callable(key.starter) and run.bytecode == bytecode(key.starter)


def changed_argument(key: Key, run: Run) -> str:
    """Evidence that the answer changes an argument which the solution leaves alone, if it does."""
    allowed = {place for one in key.expected.attempts for place, a in enumerate(one.changed) if a}
    for i, one in enumerate(run.attempts[: len(key.cases)]):
        both = zip(arguments(key, i).items(), one.changed, strict=False)
        for place, ((name, before), after) in enumerate(both):
            if after and place not in allowed:
                return labelled(Before=f"{name} = {brief(before)}", After=f"{name} = {after}")
    return ""


def diagnose(key: Key, run: Run, i: int, failures: int) -> Finding:
    """Why case i failed: first what the code shows, and then what its results show."""
    expected, results = key.expected.results, run.results
    got, printed = results[i], run.attempts[i].printed
    if isinstance(got, Failure) and got.unwritten:
        return Finding(WRONG, f"This needs {got.unwritten}, which is not written yet.")
    if run.sign:
        message, evidence = run.sign
        return mistake(message, evidence)
    known = known_mistake(key, results)
    if known and not is_trivial(key, results):
        return mistake(known, fault=Fault.KNOWN)
    if common := in_the_result(got, printed):
        return mistake(common)
    if known:
        return offer(STOPPED if isinstance(got, Failure) else "That is not right.", [known])
    if isinstance(got, Failure):
        return Finding(WRONG, STOPPED)
    if is_rounded(expected, results, fewest=1):
        return mistake(ROUNDED, fault=Fault.FORM)
    if is_percentage(expected, results):
        return mistake(PERCENTAGE, fault=Fault.FORM)
    count = f"It is wrong on {failures} of {len(results)} inputs. Here is a small one."
    return Finding(WRONG, wrong_form(expected[i], got) or count)


def is_trivial(key: Key, results: list[Any]) -> bool:
    """Whether the results are all alike, or are one of the arguments. Many mistakes do that."""
    simple = [[results[0]] * len(results), *map(builtin, zip(*key.cases, strict=False))]
    return any(same(values, results, 0) for values in simple)


def known_mistake(key: Key, results: list[Any]) -> str | None:
    """The message of the key's mistake that gives the same result on every case.

    If the answer always fails, only the same words show that it fails for the same reason.
    """
    always_fails, seconds = all(isinstance(r, Failure) for r in results), time_allowed(key)

    def gives(wrong: Any, case: Case, theirs: Any) -> bool:
        call = partial(key.use, wrong) if key.use else wrong
        known = attempt(call, case, key.task.wants_dict, seconds).result
        return same(known, theirs, key.tolerance) and (
            not always_fails or known.message == theirs.message
        )

    for message, wrong in key.mistakes.items():
        if all(map(partial(gives, wrong), key.cases, results)):
            return message
    return None
