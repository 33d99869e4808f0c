"""Carry a student's work from their copy of an earlier lesson into the current one.

There is one rule: answers stay code, and all else that the student typed is kept as text. So
nothing of theirs runs between the lesson's cells but an answer, with the old lines that it needs.
"""

import builtins
from contextlib import suppress
from copy import deepcopy
from uuid import uuid4

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode, v4

from knnlib.course.exercises import Statement, needed, statements

from ..lessons import cell_id, tagged
from .cells import checked, is_unanswered, is_untouched, is_work, passed

YOURS = (
    "*You wrote or changed what follows, in the earlier version of this lesson. Code is kept as "
    "text, so that it cannot disturb this version. To run it, change its cell's type to Code.*"
)
NEEDED = "# From your earlier notebook, because your answer below uses it."
MAY_FAIL = "raises-exception"  # Run All goes on past an error in a cell with this tag

Cells = list[NotebookNode]


def merge(saved: NotebookNode, lesson: NotebookNode) -> NotebookNode:
    """The lesson, with the student's answers in its exercises and their other cells as text."""
    old = [cell for cell in saved.cells if cell.source.strip()]
    merged, new = deepcopy(lesson), deepcopy(lesson.cells)
    answers = [answer_to(cell, old) for cell in new]
    others = other_work(old, new, answers)
    merged.cells = []
    for place, cell in enumerate(new):
        if answer := answers[place]:
            cell.source, cell.outputs = answer.source, answer.get("outputs", [])
            cell.metadata.tags.append(MAY_FAIL)
            number = old.index(answer)
            # A helper may have been below the answer, but the nearest above it comes first.
            if lines := lines_needed(cell, old[number + 1 :] + old[:number], new[:place]):
                code = v4.new_code_cell("\n".join([NEEDED, *lines]), metadata={"tags": [MAY_FAIL]})
                append_ours(code, merged.cells)
        merged.cells.append(cell)
        if others[place]:
            append_ours(v4.new_markdown_cell(YOURS), merged.cells)
            merged.cells += map(as_text, others[place])
    return merged


def is_version_of(cell: NotebookNode, new: NotebookNode) -> bool:
    """Is this the lesson's cell, edited or not, or does it check the lesson's exercise?"""
    same_exercise = tagged(new, "exercise") and checked(cell)[-1:] == checked(new)[-1:]
    return same_exercise or cell.get("id") == new.id or cell.source == new.source


def answer_to(new: NotebookNode, old: Cells) -> NotebookNode | None:
    """Of several tries at an exercise, one that passed, or else the one in the exercise's cell."""
    tries = [c for c in old if tagged(new, "exercise") and is_version_of(c, new) and is_work(c)]
    return max(tries, key=lambda cell: (passed(cell), tagged(cell, "exercise")), default=None)


def other_work(old: Cells, new: Cells, answers: list[NotebookNode | None]) -> list[Cells]:
    """For each new cell, the work that stood under it. If a cell has gone, its work goes last."""
    under, place = [Cells() for _ in new], 0
    for cell in old:
        versions = [i for i, other in enumerate(new) if is_version_of(cell, other)]
        if versions or (is_untouched(cell) and not cell.source.startswith((YOURS, NEEDED))):
            place = versions[0] if versions else -1
        if is_work(cell) and cell not in answers and cell.source != new[place].source:
            under[place].append(cell)
    return under


def as_text(cell: NotebookNode) -> NotebookNode:
    kept = v4.new_raw_cell(cell.source) if cell.cell_type == "code" else deepcopy(cell)
    kept.id = str(uuid4())
    return kept


def append_ours(cell: NotebookNode, cells: Cells) -> None:
    """With an id like a lesson's own, it is not taken for the student's work next time."""
    cell.id = cell_id(cell.source, 1 + sum(other.source == cell.source for other in cells))
    cells.append(cell)


def lines_needed(answer: NotebookNode, old: Cells, above: Cells) -> list[str]:
    """The old statements that the answer relies on, less any that would change a name in use."""
    in_use = set(dir(builtins)).union(*(s.defines | s.changes for s in statements_in(above)))
    harmless = [s for s in statements_in(old) if in_use.isdisjoint(s.defines | s.changes)]
    own = statements_in([answer])
    program = needed(harmless + own, keep=range(len(harmless), len(harmless + own)))
    return [statement.text for statement in program[: len(program) - len(own)]]


def statements_in(cells: Cells) -> list[Statement]:
    """An exercise that nobody has answered defines nothing, and nor does unfinished code."""
    found = []
    for cell in cells:
        if cell.cell_type == "code" and not is_unanswered(cell):
            with suppress(SyntaxError, ValueError):
                found += statements(TransformerManager().transform_cell(cell.source))
    return found
