"""Answers in words, laid out for nbgrader's marking page. Its notebooks hold no code to run."""

import os
import re
import subprocess
import sys
import sysconfig
from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from .. import COMMAND, Problem
from ..bundled import asset
from ..folders import write_files
from ..starting.lab import open_lab
from .cells import cell, marked, notebook_file
from .gradebook import Result
from .marking import Mark
from .papers import Homework, Paper
from .roster import file_name
from .sections import as_html

FOLDER = NAME = "written"
PICTURES = re.compile(rb"<img [^>]*>")


def add_written_marks(homework: Homework, results: list[Result]) -> None:
    """Pass the written answers to nbgrader, and take back the marks that it has."""
    names = [template.name for template in homework.templates if not template.exercise]
    if not names:
        return
    sheets = {
        file_name(result.student.id): sheet(homework.paper(result.student), result.marks)
        for result in results
        if any(result.marks[name].work for name in names)
    }
    lay_out(homework.folder / FOLDER, sheet(homework.paper(results[0].student), {}), sheets)
    given = given_marks(homework.folder / FOLDER)
    for name in names:
        writers = defaultdict(list)
        for result in (result for result in results if result.marks[name].work):
            mark = result.marks[name]
            found = given.get((file_name(result.student.id), name), mark)
            result.marks[name] = found._replace(work=mark.work)
            writers["".join(mark.work.casefold().split())].append(result)
        for group in writers.values():
            for result in group if group[1:] else []:
                other = (group[1] if result is group[0] else group[0]).student.id
                result.notes.append(f"{name} is identical to the answer of {other}.")


def sheet(paper: Paper, marks: dict[str, Mark]) -> bytes:
    """One student's written tasks, each with its guide and their answer."""
    cells = []
    for template, task, _, guide, _ in (one for one in paper.questions if not one.key):
        answer = marks[template.name].work if marks else ""
        about = marked(template.name, grade=True, solution=True, points=template.points)
        cells.append(cell("markdown", f"## {template.title}\n\n{task}\n\n**Guide.** {guide}"))
        cells.append(cell("markdown", as_html(answer) if answer else "No answer.", **about))
    return notebook_file(cells)


def lay_out(folder: Path, blank: bytes, sheets: dict[str, bytes]) -> None:
    """A sheet gets a new time when it changes, which makes nbgrader ask for its marks again."""
    config = asset("homework/assets/nbgrader_config.txt") + "c.Execute.enabled = False\n"
    files = {"nbgrader_config.py": config.encode(), f"source/{NAME}/{NAME}.ipynb": blank}
    now = f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S.%f} UTC".encode()
    for student, content in sheets.items():
        name = f"submitted/{student}/{NAME}/{NAME}.ipynb"
        # Format 2 left the pictures out, and its marks still hold.
        if content_of(folder / name) not in (content, PICTURES.sub(b"", content)):
            files |= {f"submitted/{student}/{NAME}/timestamp.txt": now, name: content}
    write_files(folder, files)


def content_of(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def open_for_marking(folder: Path, port: int, no_browser: bool) -> None:
    """Bring nbgrader's records up to date, and open its marking page."""
    if not (folder / FOLDER / "submitted").is_dir():
        raise Problem(f"{folder} has no written answers yet. They come with `{COMMAND} grade`.")
    os.chdir(folder / FOLDER)  # nbgrader looks here for its settings, and on PATH for its helpers
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    print("Preparing the answers.", flush=True)
    for step in ("generate_assignment", "autograde"):
        command = [sys.executable, "-Wignore", "-m", "nbgrader", step, NAME, "--log-level=ERROR"]
        if subprocess.run(command).returncode:
            raise Problem(f"nbgrader {step} failed in {folder / FOLDER}, for the reason above.")
    print(f"When you have marked them, run `{COMMAND} grade` again, to add up the totals.")
    sign_in = "--IdentityProvider.cookie_options=path=/"  # or it would hold for this page alone
    options = [sign_in, f"--port={port}", *(["--no-browser"] if no_browser else [])]
    open_lab(Path.cwd(), f"/formgrader/gradebook/{NAME}/{NAME}", options)


def given_marks(folder: Path) -> dict[tuple[str, str], Mark]:
    """The marks entered in nbgrader, by student and question, for answers as they now stand."""
    if not (folder / "gradebook.db").exists():
        return {}
    from nbgrader.api import Gradebook

    def time_of(step: str, student: str) -> bytes:
        return content_of(folder / step / student / NAME / "timestamp.txt")

    marks = {}
    gradebook: Any
    with Gradebook(f"sqlite:///{folder / 'gradebook.db'}", "knn") as gradebook:
        for submission in gradebook.assignment_submissions(NAME):
            student = submission.student_id
            is_current = time_of("submitted", student) == time_of("autograded", student)
            for notebook in submission.notebooks if is_current else []:
                comments = {comment.name: comment.manual_comment for comment in notebook.comments}
                for grade in notebook.grades:
                    if not grade.needs_manual_grade and grade.max_score:
                        comment = comments.get(grade.name) or ""
                        marks[student, grade.name] = Mark(grade.score / grade.max_score, comment)
    return marks
