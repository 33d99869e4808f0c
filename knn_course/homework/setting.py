"""Set a homework: choose its questions, prove that they can be graded, and write the papers."""

import json
import secrets
from pathlib import Path

from .. import COMMAND, Problem
from ..folders import keep_out_of_git, write_files, write_whole
from .cells import notebook_file
from .class_file import class_file
from .marking import mark_all
from .papers import PAPERS, QUESTIONS, SECRET, STUDENTS, Homework, read_students
from .questions import bank, read_templates
from .roster import merged, read_roster

CLASS_FILE = "homework.html"
SEE_LIST = f"`{COMMAND} questions` lists them."


def set_homework(
    folder: Path, roster: Path, wanted: list[str], ids: str | None, title: str, encoding: str | None
) -> None:
    listed = read_roster(roster, ids, encoding)
    students = merged(read_students(folder) if (folder / STUDENTS).exists() else [], listed)
    choose_questions(folder, wanted)
    keep_out_of_git(folder)
    if not (folder / SECRET).exists() and not (folder / PAPERS).exists():
        (folder / SECRET).touch(0o600)
        write_whole(folder / SECRET, f"{secrets.token_hex(16)}\n".encode(), like=folder / SECRET)
    if title:
        write_whole(folder / "title.txt", title.encode())
    homework = Homework(folder, students)
    list(mark_all(homework, [], seconds=10))  # only the worked paper

    new, data = {}, dict[str, bytes]()
    for number, paper in enumerate(map(homework.paper, students), start=1):
        data |= paper.files
        if not paper.path.exists():
            new[paper.path.name] = notebook_file(paper.cells())
            print(f"[{number}/{len(students)}] {paper.student.id}", flush=True)
    write_whole(folder / STUDENTS, json.dumps(students, indent=1).encode())
    write_files(folder, {f"{PAPERS}/{name}": content for name, content in (new | data).items()})
    write_files(folder, {CLASS_FILE: class_file(homework, data)})
    print(
        f"Papers: {len(students)}, with {len(new)} new. Questions in each: "
        f"{len(homework.templates)}. Points: {homework.out_of:g}. A worked paper got full marks.\n"
        f"Post {folder / CLASS_FILE}{''.join(f', with {name} in it' for name in data)}. "
        f"Keep the rest of {folder} to yourself: grading needs it."
    )


def choose_questions(folder: Path, wanted: list[str]) -> None:
    """Copy templates into the folder, where no later version of the course can change them."""
    path = folder / QUESTIONS
    if not (wanted or path.exists()):
        raise Problem(f"name some lessons (02 04-06) or questions after the roster. {SEE_LIST}")
    templates, picked = bank(), dict[str, str]()
    for word in wanted:
        first, _, last = word.partition("-")
        is_number = first.isdecimal() and (last or first).isdecimal()
        lessons = range(int(first), int(last or first) + 1) if is_number else []
        found = [t for t in templates if t.name == word or int(t.lesson) in lessons]
        if not found:
            raise Problem(f"there is no question for {word}. {SEE_LIST}")
        picked |= {template.name: template.source for template in found}
    if not path.exists():
        write_whole(path, ("\n\n".join(picked.values()) + "\n").encode())
    elif wanted and [template.name for template in read_templates(path)] != list(picked):
        raise Problem(f"{path} holds other questions. Name none to keep it, or use another folder.")


def list_questions() -> None:
    for template in bank():
        kind = "" if template.exercise else " (written)"
        print(f"{template.lesson}  {template.name:20}{template.worth:10}{template.title}{kind}")
