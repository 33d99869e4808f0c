"""Mark notebooks, from their cells and from what their workers reply.

A zero is automatic only for a blank, or for an answer that is wrong or fails by its own fault.
Whatever may be an accident is held for a person.
"""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from typing import NamedTuple

from knnlib.course.exercises import Run, run_from_json

from .. import Problem
from .answers import ACCIDENTS, BLANK, Mark, final_mark
from .cells import Cell
from .papers import TITLE, WRITE_HERE, Homework, Paper
from .supervisor import run_jobs

PICTURE = re.compile(r'"(image/(?:png|jpeg|gif|webp))": "([A-Za-z\d+/=\\]+)"')
# In code: a comment that is not the stub's, a string or a sentence.
WORDS = re.compile(r"""#(?! replace th)|['"]|([^\W\d]+,? ){6}""")
FEW_WORDS = 15  # so short an answer may only point to the real one
ELSEWHERE = "[Nothing is written here. These words are elsewhere, and may answer other questions.]"
BESIDES = "[These words are elsewhere, and may answer other questions.]"


class Reply(NamedTuple):
    errors: dict[int, tuple[str, str]]  # the type and the text of each cell's first, by its number
    unused: set[int]  # the cells that hold code on which no answer depends
    runs: dict[str, list[list[Run]]]  # each answer's, for each time that it was set, and at the end


class Entry(NamedTuple):
    """A cell, and what the student has entered in it."""

    number: int
    kind: str
    section: str  # the title of the question that it is under
    added: str  # its pictures, and its lines that were not handed out
    saved: Cell


def mark_all(
    homework: Homework, notebooks: list[tuple[Paper, list[Cell]]], seconds: float
) -> Iterator[dict[str, Mark]]:
    """A worked paper goes first, so that no fault of a question or of this computer costs marks."""
    first = homework.paper(homework.students[0])
    notebooks = [(first, first.cells(is_worked=True)), *notebooks]
    with closing(run_jobs([job_for(*notebook) for notebook in notebooks], seconds)) as replies:
        results = (marks_for(*notebook, next(replies)) for notebook in notebooks)
        for template, mark in zip(homework.templates, next(results).values(), strict=True):
            if template.exercise and mark.share != 1:
                raise Problem(
                    f"nothing was done, since the worked solution of {template.name!r} fails in the"
                    f" grader. {mark.doubt or mark.message} {mark.evidence}\nA file that it reads "
                    "must be in the homework's folder, and named in the task or the given code."
                )
        yield from results


def job_for(paper: Paper, cells: list[Cell]) -> tuple[object, ...]:
    """What a worker is given: the code, how to try each answer, the stubs and the data files."""
    code = {n: cell["source"] for n, cell in enumerate(cells, 1) if cell["cell_type"] == "code"}
    tasks = {q.template.variable: q.key.task for q in paper.questions if q.key}
    return code, tasks, "\n".join(question.stub for question in paper.questions), paper.files


def read_reply(text: str) -> Reply:
    """Empty, unless the worker finished. The student's code may have made it anything."""
    with suppress(ValueError, TypeError, LookupError, RecursionError):
        errors, unused, answers = json.loads(text)
        return Reply(
            {number: (str(kind), str(error)) for number, kind, error in errors},
            set(unused),
            {name: [list(map(run_from_json, r[:2])) for r in runs] for name, runs in answers},
        )
    return Reply({}, set(), {})


def entries_in(cells: list[Cell], handed_out: str) -> Iterator[Entry]:
    """Every cell is read, since some editors let a student type in a locked one."""
    given, section = {line.strip() for line in handed_out.splitlines()} - {""}, ""
    for number, cell in enumerate(cells, start=1):
        source = cell["source"].replace(WRITE_HERE, "")
        section = [section, *TITLE.findall(source)][-1]
        lines = [line for line in source.split("\n") if line.strip() not in given]
        stored = json.dumps([cell.get("attachments"), cell.get("outputs")]).replace("\\n", "")
        pictures = [f"![](data:{kind};base64,{data})" for kind, data in PICTURE.findall(stored)]
        yield Entry(number, cell["cell_type"], section, "\n".join(lines + pictures), cell)


def marks_for(paper: Paper, cells: list[Cell], replied: str) -> dict[str, Mark]:
    """The marks, by question."""
    entries, reply = list(entries_in(cells, paper.text)), read_reply(replied)
    # The first cell with something in it, under a written question, is taken to answer that one.
    first = {entry.section: entry for entry in reversed(entries) if entry.added.strip()}
    written = [first.get(q.template.title) for q in paper.questions if not q.key]
    prose = [entry for entry in entries if entry.kind != "code" and entry not in written]
    stray = prose + [entry for entry in entries if entry.number in reply.unused]
    marks = {}
    for template, *_, key in paper.questions:
        title, variable = template.title, template.variable
        if key:
            own = [entry for entry in entries if entry.section == title or variable in entry.added]
            mark = final_mark(key, reply.runs.get(variable, []))
            marks[template.name] = mark if mark.share == 1 else reviewed(mark, own, stray, reply)
        else:
            marks[template.name] = written_mark(title, entries)
    return marks


def reviewed(mark: Mark, own: list[Entry], stray: list[Entry], reply: Reply) -> Mark:
    """A mark that is not full: held, if it may come from an accident, and otherwise as it is.

    `own` are the cells that are under the question or have its answer's name. The `stray` ones
    answer no question that we can tell, so any of them may be meant for one that seems blank.
    """
    failed = [entry for entry in own if entry.number in reply.errors]
    changed = [entry for entry in own if entry.added.strip()]
    is_blank = not (mark.is_attempted or any(entry in changed for entry in failed))
    others = [entry for entry in stray if (is_blank or mark.is_empty) and entry.added.strip()]
    shown = changed + others
    doubts = [accident(entry, *reply.errors[entry.number]) for entry in failed] + [mark.doubt]
    if any(entry not in failed for entry in (others if mark.is_attempted else shown)):
        doubts.append("The answer ends up empty, but other work may be meant for it.")
    if doubt := next(filter(None, doubts), ""):
        lacking = [text for kind, text in reply.errors.values() if kind == "ModuleNotFoundError"]
        doubt += "".join(f"\nElsewhere: {text}" for text in lacking if text not in doubt)
        work = {e.number: f"[Cell {e.number}, {e.kind}]\n{e.saved['source']}" for e in shown}
        held = mark._replace(share=None, doubt=doubt, work=joined(work.values()))
        return held._replace(is_attempted=True) if changed or mark.doubt else held
    if failed and not mark.is_attempted:
        return Mark(0, "Your cell stopped with an error.", reply.errors[failed[0].number][1])
    return mark


def accident(entry: Entry, kind: str, error: str) -> str:
    """Why a cell's error may be no fault of the answer, if it may."""
    if ACCIDENTS.fullmatch(kind):
        return f"Cell {entry.number} did not finish. {error}"
    if entry.saved.get("execution_count") and "'error'" not in str(entry.saved.get("outputs")):
        return f"Cell {entry.number} fails here, and the saved notebook shows no error. {error}"
    return ""


def written_mark(title: str, entries: list[Entry]) -> Mark:
    """It waits for a person, who also sees the words elsewhere if few are under the question."""
    work = joined(entry.added for entry in entries if entry.section == title)
    words = joined(words_in(entry) for entry in entries if entry.section != title)
    besides = f"{BESIDES}\n\n{words}" if words and 0 < len(work.split()) < FEW_WORDS else ""
    work = work or (words and f"{ELSEWHERE}\n\n{words}")
    return Mark(None, "Your answer has not been marked yet.", besides, work=work) if work else BLANK


def words_in(entry: Entry) -> str:
    """The part of a cell that could be a written answer."""
    is_code = entry.kind == "code"
    return "\n".join(filter(WORDS.search, entry.added.splitlines())) if is_code else entry.added


def joined(texts: Iterable[str]) -> str:
    return "\n\n".join(text.rstrip() for text in texts if text.strip()).strip()
