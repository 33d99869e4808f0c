"""Who is in the class, from a registrar's table or a learning platform's export."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from .. import Problem
from .sheets import Sheet, normalized

# Normalized headings. The first that has ids under it counts.
IDS = [
    "(student|learner)(id|number|no|idnumber)|sid",
    "id",
    "idnumber|sisuserid|sisid",
    "username|netid|(sis)?login(id)?|userid",
    "email(address)?",
    "identifier",
]
NAMES = ["(first|given)names?|forename", "(last|family)name|surname"]
FULL_NAME = "(student|full)?name|student"
# Canvas puts these lines between the headings and the students.
ABOUT_ASSIGNMENTS = ("Points Possible", "Manual Posting")


class Student(NamedTuple):
    id: str
    name: str
    aliases: list[str]  # normalized: their ids of every kind, and their name in any order
    ids: Sequence[str] = ()  # every kind, as the roster writes them


def file_name(student_id: str) -> str:
    """A name that every system allows for a file or a folder."""
    name = re.sub(r"[^\w.@-]|^[.-]|\.$", "_", student_id)
    return re.sub(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", r"\1_", name)


def identity(student_id: str) -> str:
    """Equal for ids that one file name would stand for."""
    return file_name(student_id).casefold()


def unpadded(student_id: str) -> str:
    """Equal for ids that a spreadsheet would make alike, since it turns 007 into 7."""
    return identity(student_id).lstrip("0")


def read_roster(
    path: Path, column: str | None = None, encoding: str | None = None
) -> list[Student]:
    """`column` is the heading of the ids, if it is none of the usual ones."""
    wanted = [normalized(column)] if column else IDS
    remedy = "Head one ID, Student ID, Username or Email, or give its heading with --id."
    sheet = Sheet(path, wanted, remedy, encoding)

    def columns(*patterns: str) -> list[int]:
        return [i for i in sheet.columns(*patterns) if any(row[i] for row in sheet.rows.values())]

    if not (ids := columns(*wanted)):
        raise Problem(f"{path} has no ids under its headings.")
    ids += columns(*IDS)
    names = columns(FULL_NAME)[:1] or columns(*NAMES)
    students: dict[str, Student] = {}
    for number, row in sheet.rows.items():
        student_id, name = row[ids[0]], " ".join(word for i in names for word in row[i].split())
        words = name.replace(",", " ").split()
        is_canvas_dummy = sorted(words) == ["Student", "Test"] and sheet.columns("section")
        if is_canvas_dummy or any(cell.startswith(ABOUT_ASSIGNMENTS) for cell in row):
            continue
        known = students.get(identity(student_id))
        if fault := fault_in(student_id, name, known):
            raise Problem(f"{path}, line {number}: {fault}.")
        orders = ["".join(words[i:] + words[:i]) for i in range(len(words))]
        handles = [form for i in ids for form in (row[i], row[i].partition("@")[0])]
        aliases = sorted({normalized(alias) for alias in [*orders, *handles]} - {""})
        every_id = sorted({row[i] for i in ids} - {""})
        students[identity(student_id)] = known or Student(student_id, name, aliases, every_id)
    if not students:
        raise Problem(f"{path} lists no students.")
    return list(students.values())


def fault_in(student_id: str, name: str, known: Student | None) -> str | None:
    if not student_id:
        return "there is no id. Fill it in, or delete the line"
    if re.fullmatch(r"\d[.,]\d+E\+\d+|\d+[.,]0+", student_id, re.I):
        return f"a spreadsheet has made a number of the id {student_id}. Save the column as text"
    # One word, or Moodle's "Participant 71" in any language.
    if not re.fullmatch(r"(?i)(?!totals?:?$)[^\s`]{1,100}|[^\s`:]{1,40} \d{1,12}", student_id):
        return f"{student_id[:100]!r} is not an id. Delete the line, or name the column with --id"
    if known and (known.id, known.name) != (student_id, name):
        return f"the id {student_id} is too like that of an earlier line, {known.id} {known.name}"
    return None


def merged(students: list[Student], listed: list[Student]) -> list[Student]:
    """The class, and after them the late joiners on a newer roster.

    If 007 has gone and 7 has come, only names can tell whether that is one student or two.
    """
    known = {identity(student.id): student for student in students}
    gone = {unpadded(id): known[id] for id in known.keys() - {identity(s.id) for s in listed}}
    for student in listed:
        alike = None if identity(student.id) in known else gone.get(unpadded(student.id))
        if alike and not (alike.name and student.name):
            raise Problem(
                f"the roster has {student.id}, and the class has {alike.id}. If that is one "
                f"student, write {alike.id} in the roster. If they are two, list both."
            )
        if not (alike and alike.name == student.name):
            known.setdefault(identity(student.id), student)
    return list(known.values())
