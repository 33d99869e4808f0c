"""Judge a score by the model that gave it.

Scores on a few dozen rows often coincide, so a score alone shows neither which mistake was made
nor that none was. The model that the student's cell left behind shows more.
"""

import re
from contextlib import suppress
from typing import Any

from .answers import is_model
from .keys import Key, Work
from .model_parts import Parts
from .models import fault, wrong_fact
from .programs import needed, statements
from .values import mistakes_that_give
from .verdicts import CORRECT, Fault, Finding, mistake, offer

ONLY_A_SCORE = "Check k and the rows that you used first: many choices give the same number."
SCORING = r"cross_val\w+\({0},|\b{0}\.(score|predict|predict_proba)\("
MAKING = r"(?m)^{0} =|\b{0}\.fit\("


def with_model(key: Key, value: Any, work: Work, found: Finding) -> Finding:
    """What was found of the value alone, amended by what the model behind it shows."""
    causes = mistakes_that_give(value, key)
    if found.fault == Fault.POSSIBLE and isinstance(value, int | float):
        found = offer(ONLY_A_SCORE, causes, found.evidence)
    wanted, got = model_behind(key.work), model_behind(work)
    if not (wanted and got):
        return found
    if found.verdict == CORRECT:  # which may be luck
        return wrong_fact(wanted, got, "number of training rows") or found
    probe = rows_for(wanted, key.work)

    def is_shown(cause: str) -> bool:
        model = model_behind(key.edits.get(cause, key.work))
        return bool(model and model.is_fitted and not fault(model, got, probe))

    shown = list(filter(is_shown, causes))
    if len(shown) == 1 and got.is_fitted and probe is not None and found.fault != Fault.FORM:
        return mistake(shown[0], found.evidence, Fault.KNOWN)
    return fault(wanted, got, probe) or found


def model_behind(work: Work) -> Parts | None:
    """The one model that the answer came from, if the cell does nothing else with it.

    There is none if the cell loops, since a loop leaves only its last model behind.
    """
    with suppress(SyntaxError, ValueError):  # the cell is not Python, or has no one model
        program = statements(work.code)
        steps = needed(program, [work.variable])
        code = "\n".join(step.text for step in steps)
        read = {name for step in steps for name in step.reads}
        scored = [name for name in read if re.search(SCORING.format(name), code)]
        [name] = [name for name in scored if is_model(work.variables.get(name))]
        cell = "\n".join(step.text for step in program)
        harmless = re.findall(MAKING.format(name), code) + re.findall(SCORING.format(name), cell)
        if "for " not in code and len(re.findall(rf"\b{name}\b", cell)) == len(harmless):
            return Parts(work.variables[name])
    return None


def rows_for(model: Parts, work: Work) -> Any:
    """The longest of the solution's tables that has as many columns as its model takes."""
    read = {name for one in statements(work.code) for name in one.reads}
    width = model.facts["number of features"]
    values = [value for name, value in work.variables.items() if name in read]
    tables = [v for v in values if getattr(v, "ndim", 0) == 2 and v.shape[1] == width]
    return max(tables, key=len, default=None)
