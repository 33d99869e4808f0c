"""Marks and feedback for the learning platform. Each file mirrors one that came from there."""

import re
from pathlib import Path

from .. import Problem
from .gradebook import EXCUSED, Result
from .roster import IDS, file_name
from .sheets import Sheet, as_csv, normalized, number_in, rounded


def feedback_name(result: Result) -> str:
    """It begins as the platform began the name of that student's notebook."""
    file = result.counted
    prefix = file and file.concerned == [result.student] and file.sender.prefix
    return f"{prefix or file_name(result.student.id) + '_'}feedback.html"


class Export(Sheet):
    """The platform's gradebook, with the column that is to be filled in."""

    def __init__(self, path: Path, column: str | None, encoding: str | None) -> None:
        wanted = (column or "Grade").casefold()
        super().__init__(path, [*IDS, normalized(wanted)], "Export it again.", encoding)
        pattern = re.escape(wanted) + r"( \(\d+\))?"  # Canvas adds the assignment's id
        found = [i for i, one in enumerate(self.headings) if re.fullmatch(pattern, one.casefold())]
        if len(found) != 1:
            raise Problem(f"name one column of {path} with --column: {', '.join(self.headings)}.")
        self.column = found[0]

    def filled(self, results: list[Result], out_of: float) -> tuple[bytes, list[str]]:
        """A copy with the totals in that column, and notes on what is not in it."""
        rows = list(self.rows.values())
        canvas = [row[self.column] for row in rows if "pointspossible" in map(normalized, row)]
        moodle = [row[i] for row in rows for i in self.columns("maximumgrade")]
        stated = next(filter(number_in, canvas + moodle), "")
        most = number_in(stated) or out_of
        notes = [f"The export is out of {most:g}, so totals were scaled."] if most != out_of else []
        if not stated:
            notes.append(f"No maximum was found in the export. Check that it is out of {out_of:g}.")
        owners = [self.owner_of(row, results) for row in rows]
        for result in (result for result in results if result.total):
            own = [row for row, owner in zip(rows, owners, strict=True) if owner is result]
            total = number_in(result.total)
            if not own or (total is None and not canvas):  # only Canvas takes EX
                why = "excuse them on the platform" if total is None else "no line is surely theirs"
                notes.append(f"{result.student.id} has no mark in upload.csv: {why}.")
                continue
            cell = EXCUSED if total is None else rounded(total * most / out_of)
            for row in own:
                row[self.column] = cell.replace(".", ",") if "," in stated else cell
        if waiting := sum(not result.total for result in results):
            notes.append(f"Totals that wait for you, and are not in upload.csv: {waiting}.")
        return as_csv(self.head + rows, self.separator), notes

    def owner_of(self, row: list[str], results: list[Result]) -> Result | None:
        """Whose line it is, if its ids and the platform's number for the sender of a file agree."""
        ids = [row[i] for i in self.columns(*IDS)]
        number = row[(self.columns("id") or [0])[0]].rpartition(" ")[2]  # 501, or Participant 71
        sent = [r for r in results if r.counted and number and r.counted.sender.account == number]
        named = [r for r in results if not set(map(normalized, ids)).isdisjoint(r.student.aliases)]
        named = [result for result in named if result.student.id in ids] or named
        agreed = [result for result in named or sent if result in (sent or named)]
        return agreed[0] if len(agreed) == 1 else None
