"""The lessons' exercises as an nbgrader course, and the class report once nbgrader has graded."""

import sys
from itertools import pairwise
from pathlib import Path

from knnlib.course.exercises import CORRECT, HEADING, checks_in, record, unsolved, without_check

from .. import COMMAND, Problem
from ..bundled import asset, from_package
from ..folders import keep_out_of_git, write_files
from ..lessons import companions, lesson_cells, read_notebook
from .answers import Mark
from .cells import cell, marked, notebook_file
from .pages import Topic, report_files

# The import undoes a student's own definition of check.
TEST = """\
from knnlib.course import check

result = check("{}", {})
assert result, result
print(result)"""


def write_assignments(sources: list[Path], folder: Path) -> None:
    from_package("nbgrader", "__init__.py")  # say now, not later, if it is missing
    sources = [s for s in sources if any("exercise" in part.words for part in lesson_cells(s))]
    if not sources:
        raise Problem("those lessons have no exercises.")
    files = {"nbgrader_config.py": asset("homework/assets/nbgrader_config.txt").encode()}
    for source in sources:
        notebook = {f"{source.stem}.ipynb": assignment(source)}
        for name, content in (notebook | companions(source)).items():
            files[f"source/{source.stem}/{name}"] = content
    write_files(folder, files)
    keep_out_of_git(folder)
    print(f"The assignments are in {folder}. Activate the environment in {sys.prefix}.")
    print(f"Then, in that folder, for each one: nbgrader generate_assignment {sources[0].stem}")


def assignment(source: Path) -> bytes:
    """The lesson's setup and exercises, with a point for each check that passes."""
    lesson = lesson_cells(source)
    heading = lesson[0].text.partition("\n")[0]
    cells = [cell("markdown", f"{heading}: exercises\n\nRun the cell below first.")]
    for before, part in pairwise(lesson):
        if "setup" in part.words:
            cells.append(cell("code", part.text, **marked("setup", locked=True)))
        if "exercise" in part.words:
            name, variable = checks_in(part.text)[-1]
            graded = marked(f"{name}_check", grade=True, locked=True, points=1)
            cells += [
                cell("markdown", before.text),
                cell("code", without_check(unsolved(part.text)), **marked(name, solution=True)),
                cell("code", TEST.format(name, variable), **graded),
            ]
    return notebook_file(cells)


def report_on_practice(folder: Path) -> None:
    """`check` leaves its record beside each notebook that nbgrader runs."""
    topics, students = [], set()
    for source in sorted(folder.glob("source/*/*.ipynb")):
        lesson = source.parent.name
        graded = sorted(folder.glob(f"autograded/*/{lesson}/{source.name}"))
        students |= {path.parents[1].name for path in graded}
        records = [record.read(path.with_name(record.NAME)) for path in graded]
        for name, title in exercises_in(source) if graded else []:
            marks = [mark([entry for entry in own if entry.exercise == name]) for own in records]
            topics.append(Topic(f"{lesson[:2]} · {title}", lesson, marks))
    if not any(mark.is_attempted for topic in topics for mark in topic.marks):
        raise Problem(
            f"{folder} has no record of graded practice. With KNNLIB_PROGRESS unset, run `nbgrader "
            f"autograde --force` on each assignment. For homework, use `{COMMAND} grade`."
        )
    about = f"{len(students)} students handed in work."
    write_files(folder, report_files(folder, topics, about=about, title="Practice"))
    print(f"Open {folder / 'report.html'}")


def exercises_in(source: Path) -> list[tuple[str, str]]:
    """The name that each test cell checks, and the heading above it."""
    found, title = [], ""
    for part in read_notebook(source).cells:
        if part.cell_type == "markdown":
            title = [title, *HEADING.findall(part.source)][-1]
        elif part.metadata.get("nbgrader", {}).get("grade"):
            found.append((checks_in(part.source)[0][0], title.split(": ", 1)[-1]))
    return found


def mark(entries: list[record.Entry]) -> Mark:
    if any(entry.verdict == CORRECT for entry in entries):
        return Mark(1, "")
    mistake = entries[-1].mistake if entries else None
    return Mark(0, mistake or "", is_named=bool(mistake), is_attempted=bool(entries))
