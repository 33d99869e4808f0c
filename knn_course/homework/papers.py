"""A homework's folder, and the paper of each student."""

import json
import re
from contextlib import chdir
from os.path import isfile  # unlike Path.is_file, it takes a string of any length
from pathlib import Path, PurePath

from knnlib.course.exercises import Key, brief

from .. import COMMAND, Problem
from ..bundled import asset
from ..folders import checksum, write_whole
from .cells import Cell, cell, text_of
from .forms import form_of
from .questions import PREAMBLE, question_for, read_templates
from .roster import Student, file_name

QUESTIONS, SECRET, STUDENTS, PAPERS = "questions.py", "secret.txt", "students.json", "papers"
WRITE_HERE = "*Double-click here, and write your answer.*"
SETUP = f"{PREAMBLE}\nfrom knn_course.homework.forms import check_form"
INTRODUCTION = asset("homework/assets/introduction.md").strip()  # which holds these two lines:
OWNER = re.compile(r"^Paper of `(.+)`", re.M)
STAMP = re.compile(r"^Assignment `.+`, stamp `(\w+)`", re.M)
TITLE = re.compile(r"^## \d+\. (.+)\n\n\*.* points?\*$", re.M)
QUOTED = re.compile(r"""(?<=["'`(])[^"'`()\n]{1,200}\.\w+(?=["'`)])""")
PRIVATE = re.compile(rf"{QUESTIONS}|{SECRET}|{STUDENTS}|(grades|adjustments)\.csv|{PAPERS}/.*")
LOCKED = {"editable": False, "deletable": False}


class Homework:
    """What its folder holds. `students` is for a class that is not saved there yet."""

    def __init__(self, folder: Path, students: list[Student] | None = None) -> None:
        if not (folder / QUESTIONS).exists():
            raise Problem(f"{folder} is not a folder that `{COMMAND} homework` wrote.")
        self.folder, self.secret = folder, text_in(folder / SECRET)
        if len(self.secret) < 16:
            raise Problem(
                f"{folder / SECRET} is missing, or has under 16 characters. Papers that were "
                "handed out can be graded only with the secret that made them."
            )
        # Printed on each paper, to tell it from another homework's with the same questions.
        self.stamp = checksum(f"stamp {self.secret}".encode())[:6]
        self.title = " ".join(text_in(folder / "title.txt").split()) or "Homework"
        self.templates = read_templates(folder / QUESTIONS)
        self.points = {template.name: template.points for template in self.templates}
        self.out_of = sum(self.points.values())
        self.students = students or read_students(folder)
        self.drawn: dict[str, Paper] = {}  # by id
        # The folder keeps its own copy of any data, so that it can be graded from anywhere.
        for name, content in files_named(text_in(folder / QUESTIONS), Path.cwd()).items():
            if not (folder / name).exists():
                write_whole(folder / name, content)

    def paper(self, student: Student) -> "Paper":
        if student.id not in self.drawn:
            self.drawn[student.id] = Paper(self, student)
        return self.drawn[student.id]


class Paper:
    """One student's. It must set the tasks that were handed out, but keys and points may change."""

    def __init__(self, homework: Homework, student: Student) -> None:
        folder, secret = homework.folder, homework.secret
        self.student, self.path = student, folder / PAPERS / f"{file_name(student.id)}.ipynb"
        about = {"student": student.id, "name": folder.resolve().name, "stamp": homework.stamp}
        self.introduction = INTRODUCTION.format(title=homework.title, **about)
        text = handed_out(self.path)
        with chdir(folder):  # where the instructor's data is
            self.questions = [question_for(t, secret, student.id, text) for t in homework.templates]
        self.text = text or text_of(self.cells())
        parts = [part for q in self.questions for part in (q.template.title, q.task, q.stub)]
        if not all(part in self.text for part in parts):
            raise Problem(
                f"{self.path} is not the paper that {QUESTIONS} and {SECRET} now give. Undo your "
                f"change or, if nothing has been handed out, delete {folder / PAPERS}."
            )
        self.files = files_named("\n".join(parts), folder)  # the instructor's data for it

    def cells(self, is_worked: bool = False) -> list[Cell]:
        cells = [cell("markdown", self.introduction, **LOCKED), cell("code", SETUP)]
        for number, question in enumerate(self.questions, start=1):
            template = question.template
            lesson = f"Lesson {template.lesson} · " if template.lesson else ""
            task = f"## {number}. {template.title}\n\n*{lesson}{template.worth}*\n\n{question.task}"
            answer = "markdown", WRITE_HERE
            if key := question.key:
                code = question.worked if is_worked else question.stub
                answer = "code", code + form_check(key, question.task)
            cells += [cell("markdown", task, **LOCKED), cell(*answer, deletable=False)]
        return cells


def handed_out(path: Path) -> str:
    """The text of a paper, if it has been written."""
    if not path.exists():
        return ""
    from ..lessons import read_notebook  # slow to import, and a new homework has no need of it

    return text_of(read_notebook(path).cells)


def form_check(key: Key, task: str) -> str:
    """The lines that follow a stub, with which the student checks the form of their answer."""
    if key.use:  # only the key knows how to call the answer
        return ""
    example = -13 if len(key.cases) > 12 else -1  # of those that are drawn, a small one
    result = key.expected.results[example]
    is_secret = isinstance(result, dict) and not all(str(k) in task for k in result)
    form = json.dumps("a dict" if is_secret else form_of(result), ensure_ascii=False)
    arguments = f'"{key.exercise.variable}", {form}'
    if key.cases:
        lines = "".join(f"    {brief(argument, 10**4)},\n" for argument in key.cases[example])
        arguments += f", example=[\n{lines}]"
    return f"\n\n\ncheck_form({arguments})"


def files_named(text: str, folder: Path) -> dict[str, bytes]:
    """The files within the folder that the text names in quotes or brackets, bar our own."""
    paths = [PurePath(name) for name in sorted(set(QUOTED.findall(text))) if isfile(folder / name)]
    inside = [path.as_posix() for path in paths if not path.anchor and ".." not in path.parts]
    return {name: (folder / name).read_bytes() for name in inside if not PRIVATE.fullmatch(name)}


def text_in(path: Path) -> str:
    return path.read_text("utf-8-sig", "replace").strip() if path.exists() else ""


def read_students(folder: Path) -> list[Student]:
    path = folder / STUDENTS
    try:
        return [Student(*entry) for entry in json.loads(path.read_bytes())]
    except (ValueError, TypeError):
        raise Problem(f"{path} is damaged. Delete it, and set the homework again.") from None
