"""The instructor's own decisions, in a spreadsheet that every grading follows and none undoes."""

from typing import NamedTuple

from knnlib.course.display import as_cell

from .. import Problem
from ..folders import write_whole
from .answers import Mark
from .gradebook import EXCUSED, FILE, Result
from .papers import Homework
from .roster import Student, identity, unpadded
from .sheets import Sheet, as_csv, number_in, rounded
from .submissions import Submission

NAME = "adjustments.csv"
HEADINGS = ["id", "item", "value", "comment", "held"]
TOTAL, PENALTY, BONUS = "total", "penalty", "bonus"


class Adjustment(NamedTuple):
    student: Student
    item: str  # a question's name, or file, total, penalty or bonus
    value: str  # empty, while it is undecided
    comment: str
    where: str  # its place in the file


def open_sheet(homework: Homework) -> Sheet:
    path, remedy = homework.folder / NAME, f"Its headings must be {', '.join(HEADINGS)}."
    if other := next(homework.folder.glob("adjustments.[xon]*"), None):  # .xlsx, .ods or .numbers
        raise Problem(f"only {path} is read. Save {other.name} as that, and move it away.")
    if not path.exists():
        write_whole(path, as_csv([HEADINGS]))
    sheet = Sheet(path, ["id"], remedy)
    if any(len(sheet.columns(heading)) != 1 for heading in HEADINGS[:4]):
        raise Problem(f"{path}: {remedy}")
    return sheet


def read_adjustments(homework: Homework) -> list[Adjustment]:
    """A question goes by its name or its number. EX needs no item."""
    sheet, found = open_sheet(homework), list[Adjustment]()
    names = [*homework.points, FILE, TOTAL, PENALTY, BONUS]
    items = {name.lower(): name for name in names}
    items |= {str(number): name for number, name in enumerate(homework.points, start=1)}
    for number, row in sheet.rows.items():
        id, typed, value, comment = (row[i] for i in sheet.columns(*HEADINGS[:4]))
        where, students = f"{homework.folder / NAME}, line {number}", called(id, homework)
        if len(students) != 1:
            choice = " or ".join(f"'{student.id}" for student in students)
            fault = f"write {choice}" if students else f"no student is {id!r}"
            raise Problem(f"{where}: {fault}.")
        if not (item := items.get(typed.lower() or (TOTAL if value.upper() == EXCUSED else ""))):
            raise Problem(f"{where}: the item must be one of {', '.join(names)}.")
        is_again = any((*students, item) == earlier[:2] and earlier.value for earlier in found)
        if value and is_again and item not in (PENALTY, BONUS):
            raise Problem(f"{where}: an earlier line gives {item} for {id} too. Keep one.")
        found.append(Adjustment(students[0], item, value, comment, where))
    return found


def called(typed: str, homework: Homework) -> list[Student]:
    """Whom an id may mean. A spreadsheet drops leading zeros, unless an apostrophe comes first."""
    id = typed.removeprefix("'")
    alike = [student for student in homework.students if unpadded(student.id) == unpadded(id)]
    is_exact = len(alike) > 1 and typed.startswith(("'", "0"))
    alike = [student for student in alike if student.id == id] if is_exact else alike
    return alike or [one for one in homework.students if identity(id) in map(identity, one.ids)]


def reassign(files: list[Submission], adjustments: list[Adjustment]) -> None:
    """Give files to the owners that the instructor has named. No other file of theirs counts."""
    for student, _, name, _, where in (a for a in adjustments if a.item == FILE and a.value):
        named = [file for file in files if file.cells and f"/{file.path}".endswith(f"/{name}")]
        if len(named) != 1:
            raise Problem(f"{where}: {len(named)} readable notebooks are called {name}.")
        for file in files:
            file.owner = None if file.owner == student else file.owner
        named[0].owner, named[0].concerned = student, [student]


def adjust(result: Result, adjustments: list[Adjustment]) -> None:
    """Questions come first, since a percentage is of the points that they earn."""
    own = [a for a in adjustments if a.student == result.student and a.item != FILE]
    result.comments = [(a.item, a.comment) for a in own if a.comment]
    decided = [adjustment for adjustment in own if adjustment.value]
    for _, item, value, _, where in sorted(decided, key=lambda a: a.item not in result.marks):
        amount, most = number_in(value), result.points.get(item, sum(result.points.values()))
        if item in (PENALTY, BONUS) and value.endswith("%"):
            percent = number_in(value.rstrip("% "))
            amount = percent and percent * result.so_far / 100
        if (item, value.upper()) == (TOTAL, EXCUSED):
            result.given_total = EXCUSED
        elif amount is None or not 0 <= (abs(amount) if item == PENALTY else amount) <= most:
            raise Problem(
                f"{where}: {value!r} cannot be the value of {item}. Give points from 0 to {most:g}"
                f", or {EXCUSED} for a total, or a percentage for a penalty or a bonus."
            )
        elif item == TOTAL:
            result.given_total = rounded(amount)
        elif item in result.marks:
            share, old = amount / most if most else 1, result.marks[item]
            evidence = old.evidence if share < 1 else ""
            result.marks[item] = Mark(share, "Marked by your instructor.", evidence, work=old.work)
        else:
            result.changes.append((item, -abs(amount) if item == PENALTY else amount))
        result.notes.append(f"Adjusted: {item} {value}.")


def list_held(homework: Homework, results: list[Result]) -> None:
    """Give each held item a line, in place of the undecided lines. The others stay as they are."""
    sheet = open_sheet(homework)  # again, since the instructor may have saved it meanwhile
    ours = sheet.columns("id", "item", "held")
    rows = [r for r in sheet.rows.values() if any(c for i, c in enumerate(r) if i not in ours)]
    for result in results:
        id = result.student.id
        id = f"'{id}" if len(called(id.lstrip("0"), homework)) > 1 else id
        for item, doubt in result.held.items():
            cells = dict(zip(ours, [id, item, " ".join(doubt.split())], strict=False))
            rows.append([as_cell(cells.get(i, "")) for i in range(len(sheet.headings))])
            result.notes.append(f"Held: {item}.")
    if rows != list(sheet.rows.values()):
        write_whole(homework.folder / NAME, as_csv(sheet.head + rows, sheet.separator))
