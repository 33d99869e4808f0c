"""Answers in words, laid out for nbgrader's marking page. Its notebooks hold no code to run."""

import os
import re
import subprocess
import sys
import sysconfig
from datetime import UTC, datetime
from pathlib import Path

from .. import COMMAND, Problem
from ..bundled import asset, mathjax
from ..folders import write_files
from ..starting.lab import open_lab
from .answers import BLANK, Mark
from .cells import cell, marked, notebook_file
from .gradebook import Result
from .pages import as_html
from .questions import Question
from .roster import file_name

NAME = "written"  # of nbgrader's folder, of its one assignment and of that one's notebook
PICTURES = re.compile(rb"<img [^>]*>")


def add_written_marks(folder: Path, results: list[Result]) -> None:
    """Pass the written answers to nbgrader, and take back the marks that it has."""
    names = [question.template.name for question in results[0].questions if not question.key]
    writers = [result for result in results if any(result.marks[name].work for name in names)]
    if not writers:
        return
    lay_out(folder / NAME, writers)
    given = given_marks(folder / NAME)
    for name in names:
        texts = {result: "".join(result.marks[name].work.casefold().split()) for result in writers}
        for result in filter(texts.get, writers):
            mark = result.marks[name]
            found = given.get((file_name(result.student.id), name), mark)
            result.marks[name] = found._replace(work=mark.work)
            if alike := [r for r in writers if r is not result and texts[r] == texts[result]]:
                result.notes.append(f"{name} is identical to the answer of {alike[0].student.id}.")


def lay_out(folder: Path, results: list[Result]) -> None:
    """A sheet gets a new time when it changes, which makes nbgrader ask for its marks again."""
    files = {f"source/{NAME}/{NAME}.ipynb": sheet(results[0].questions, {})}
    now = f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S.%f} UTC".encode()
    for result in results:
        own = f"submitted/{file_name(result.student.id)}/{NAME}"
        new, old = sheet(result.questions, result.marks), content_of(folder / own / f"{NAME}.ipynb")
        # Format 2 left out the pictures, and the words elsewhere.
        bare = sheet(
            result.questions, {n: m._replace(evidence="") for n, m in result.marks.items()}
        )
        if old not in (new, bare, PICTURES.sub(b"", bare)):
            files |= {f"{own}/timestamp.txt": now, f"{own}/{NAME}.ipynb": new}
    write_files(folder, files)


def sheet(questions: list[Question], marks: dict[str, Mark]) -> bytes:
    """One student's written tasks, each with its guide and their answer."""
    cells = []
    for template, task, _, guide, _ in (one for one in questions if not one.key):
        mark = marks.get(template.name, BLANK)
        answer = f"{mark.work}\n\n{mark.evidence}".strip()
        about = marked(template.name, grade=True, solution=True, points=template.points)
        cells.append(cell("markdown", f"## {template.title}\n\n{task}\n\n**Guide.** {guide}"))
        cells.append(cell("markdown", as_html(answer) if answer else "No answer.", **about))
    return notebook_file(cells)


def content_of(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def open_for_marking(folder: Path, port: int, no_browser: bool) -> None:
    """Bring nbgrader's records up to date, and open its marking page."""
    if not (folder / NAME / "submitted").is_dir():
        raise Problem(f"{folder} has no written answers yet. They come with `{COMMAND} grade`.")
    config = asset("homework/assets/nbgrader_config.txt") + "c.Execute.enabled = False\n"
    files = {"nbgrader_config.py": config.encode(), "mathjax.js": mathjax().encode()}
    write_files(folder / NAME, files)
    # nbgrader finds its settings here, its helpers on PATH, and our template on JUPYTER_PATH.
    os.chdir(folder / NAME)
    assets, scripts = Path(__file__).with_name("assets"), sysconfig.get_path("scripts")
    for name, first in {"PATH": scripts, "JUPYTER_PATH": str(assets)}.items():
        os.environ[name] = os.pathsep.join(filter(None, [first, os.getenv(name)]))
    print("Preparing the answers.", flush=True)
    for step in ("generate_assignment", "autograde"):
        command = [sys.executable, "-Wignore", "-m", "nbgrader", step, NAME, "--log-level=ERROR"]
        if subprocess.run(command).returncode:
            raise Problem(f"nbgrader {step} failed in {folder / NAME}, for the reason above.")
    print(f"When you have marked them, run `{COMMAND} grade` again, to add up the totals.")
    sign_in = "--IdentityProvider.cookie_options=path=/"  # or it would hold for this page alone
    options = [sign_in, f"--port={port}", *(["--no-browser"] if no_browser else [])]
    open_lab(Path.cwd(), f"/formgrader/gradebook/{NAME}/{NAME}", options)


def given_marks(folder: Path) -> dict[tuple[str, str], Mark]:
    """The marks entered in nbgrader, by student and question, for answers as they now stand."""
    if not (folder / "gradebook.db").exists():
        return {}
    from nbgrader.api import Grade, Gradebook

    marks = {}
    with Gradebook(f"sqlite:///{folder / 'gradebook.db'}", "knn") as book:
        for grade in book.db.query(Grade).filter_by(needs_manual_grade=False):
            student, name = grade.student.id, grade.name
            time = f"{student}/{NAME}/timestamp.txt"
            marked_at = content_of(folder / "autograded" / time)
            if marked_at == content_of(folder / "submitted" / time) and grade.max_score:
                comment = book.find_comment(name, NAME, NAME, student).manual_comment
                marks[student, name] = Mark(grade.score / grade.max_score, comment or "")
    return marks
