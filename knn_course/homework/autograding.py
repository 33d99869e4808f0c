"""Run each submitted file once, and keep its marks for the next grading, unless any is held."""

import json
from collections.abc import Iterator
from contextlib import closing

from .. import Problem
from ..folders import checksum, write_whole
from .answers import Mark
from .cells import Cell
from .marking import marks_for
from .papers import Homework, Paper
from .submissions import Submission
from .supervisor import run_jobs

RULES = 2  # add one when the marking changes, so that marks which were kept are decided again


def autograde(homework: Homework, files: list[Submission], seconds: float) -> None:
    """Give its marks to each file that has an owner and can be read."""
    sources = [template.source for template in homework.templates]
    todo, notebooks = [], []
    for file in files:
        if not (file.owner and file.cells):
            continue
        paper = homework.paper(file.owner)
        data = list(map(checksum, paper.files.values()))
        inputs = [RULES, homework.secret, sources, file.owner.id, file.cells, data, seconds]
        kept = homework.folder / ".graded" / f"{checksum(json.dumps(inputs).encode())}.json"
        try:
            file.marks = {name: Mark(*mark) for name, mark in json.loads(kept.read_bytes())}
        except (OSError, ValueError, TypeError):
            todo.append((file, file.owner.id, kept))
            notebooks.append((paper, file.cells))
    for done, marks in enumerate(run_all(homework, notebooks, seconds) if todo else []):
        file, owner, kept = todo[done]
        file.marks = marks
        if not any(mark.doubt for mark in marks.values()):
            write_whole(kept, json.dumps(list(marks.items())).encode())
        print(f"[{done + 1}/{len(todo)}] {owner}", flush=True)


def run_all(
    homework: Homework, notebooks: list[tuple[Paper, list[Cell]]], seconds: float
) -> Iterator[dict[str, Mark]]:
    """A worked paper goes first, so that no fault of a question or of this computer costs marks."""
    first = homework.paper(homework.students[0])
    solved = [question._replace(stub=question.worked) for question in first.questions]
    notebooks = [(first, homework.cells(homework.students[0], solved)), *notebooks]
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
