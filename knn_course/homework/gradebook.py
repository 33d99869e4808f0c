"""Each student's marks and notes, and the gradebook that lists them."""

from pathlib import Path
from textwrap import shorten

from knnlib.course.display import as_cell

from .. import Problem
from ..folders import checksum, read_ledger
from .answers import BLANK, Mark
from .papers import Homework
from .roster import Student
from .sheets import Sheet, as_csv, rounded
from .submissions import Submission

NO_FILE, NOT_YOURS = "Nothing was handed in.", "No file could be graded as yours."
UNRANKED = "The files have different written answers, so either may be the best."
EXCUSED, FILE, GRADES = "EX", "file", "grades.csv"


class Result:
    """One student's marks, from the files that may be theirs, with notes for the instructor."""

    def __init__(self, homework: Homework, student: Student, files: list[Submission]) -> None:
        self.student, self.points = student, homework.points
        self.questions = homework.paper(student).questions
        self.changes: list[tuple[str, float]] = []  # penalties and bonuses
        self.comments: list[tuple[str, str]] = []  # the instructor's, each with its item
        self.given_total = ""  # by the instructor, in place of the sum

        files = [file for file in files if student in file.concerned]
        owned = [file for file in files if file.owner == student and file.cells]
        owned = [f for f in owned if student in f.sender.possible or not f.sender.account] or owned
        self.counted, self.notes = self.choice(owned)
        for file in files:
            fate = "was counted" if file is self.counted else "was not counted"
            if remarks := file.notes + ([fate] if len(files) > 1 else []):
                self.notes.append(file.described(remarks))
        self.doubt = "" if self.counted else " ".join(self.notes)  # why the whole paper is held
        self.notes += [] if files else [NO_FILE]
        ungraded = Mark(None, NOT_YOURS) if files else BLANK._replace(message=NO_FILE)
        self.marks = self.counted.marks if self.counted else dict.fromkeys(self.points, ungraded)

    def choice(self, owned: list[Submission]) -> tuple[Submission | None, list[str]]:
        """The file that counts, or else why a person must choose."""
        if len({file.sender.account for file in owned} - {""}) > 1:
            return None, ["Several people handed in this student's paper."]
        if not owned:
            return None, []
        best = max(owned, key=self.merit)
        rivals = [file for file in owned if file.sender.time == best.sender.time]
        for name in (question.template.name for question in self.questions if not question.key):
            if {file.marks[name].work for file in rivals} - {"", best.marks[name].work}:
                return None, [UNRANKED]
        return best, []

    def merit(self, file: Submission) -> tuple[bool, str, float]:
        """Of several files the latest counts, if the platform dates them, or else the best."""
        tried = {name: mark.share for name, mark in file.marks.items() if mark.is_attempted}
        at_best = sum(self.points[name] * (1 if s is None else s) for name, s in tried.items())
        return bool(tried), file.sender.time, at_best

    def earned(self, question: str) -> str:
        share = self.marks[question].share
        return "" if share is None else rounded(share * self.points[question])

    @property
    def so_far(self) -> float:
        return sum(self.points[name] * (mark.share or 0) for name, mark in self.marks.items())

    @property
    def total(self) -> str:
        """A number or EX. It is empty while any mark waits for a person."""
        if self.given_total or any(mark.share is None for mark in self.marks.values()):
            return self.given_total
        return rounded(max(0, self.so_far + sum(change for _, change in self.changes)))

    @property
    def held(self) -> dict[str, str]:
        """What the instructor has yet to decide, and why."""
        doubts = {FILE: self.doubt} | {name: mark.doubt for name, mark in self.marks.items()}
        return {item: doubt for item, doubt in doubts.items() if doubt and not self.total}


def table(homework: Homework, results: list[Result]) -> bytes:
    rows = [["id", "name", "total", "out_of", *homework.points, "notes"]]
    for result in results:
        id, name, notes = map(as_cell, [*result.student[:2], " ".join(result.notes)])
        marks = [result.total, rounded(homework.out_of), *map(result.earned, homework.points)]
        rows.append([id, name, *marks, notes])
    return as_csv(rows)


def require_everyone(folder: Path, present: list[Student]) -> None:
    """The gradebook is written afresh, so grading a late file alone would zero everyone else."""
    path = folder / GRADES
    rows = Sheet(path, ["id"], "Move it away.").rows.values() if path.exists() else []
    now = {as_cell(student.id).lstrip("0") for student in present}
    if dropped := [r[0] for r in rows if r[0].lstrip("0") not in now and NO_FILE not in str(r)]:
        raise Problem(
            f"nothing was graded, since {path} has marks for {shorten(', '.join(dropped), 60)}, "
            "with no file this time. Name the earlier downloads too, or move that gradebook away."
        )


def set_aside_edits(folder: Path) -> list[str]:
    """Keep a gradebook that someone has typed in, and return a note that says so."""
    found = checksum((folder / GRADES).read_bytes()) if (folder / GRADES).exists() else ""
    if found in read_ledger(folder).get(GRADES, ""):
        return []
    kept = (folder / GRADES).replace(folder / f"grades-edited-{found[:6]}.csv")
    return [f"Your edits are kept in {kept}. They count only if you put them in adjustments.csv."]
