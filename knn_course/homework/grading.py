"""Grade a bulk download, and write the gradebook, the feedback and the class report."""

from pathlib import Path

from .. import COMMAND, Problem
from ..folders import write_files
from . import adjustments, gradebook, returning
from .outcomes import marks_of
from .pages import Topic, histogram, page, report_files
from .papers import open_homework
from .roster import file_name
from .submissions import read_submissions
from .written import add_written_marks


def grade(
    folder: Path, downloads: list[Path], seconds: float, exported: Path | None, **how: str | None
) -> None:
    """`how` is the column of the exported gradebook to fill in, and its encoding."""
    if not 0 < seconds <= 3600:
        raise Problem("--seconds must be above 0, and at most 3600.")
    export = exported and returning.open_export(exported, how["column"], how["encoding"])
    homework = open_homework(folder)
    found, decisions = read_submissions(downloads, homework), adjustments.read_adjustments(homework)
    files = adjustments.reassigned(found, decisions)
    gradebook.require_everyone(homework, found + files)

    works = {file.path: (file.owner, file.cells) for file in files if file.owner and file.cells}
    marks = marks_of(homework, works, seconds)
    results = [gradebook.result_for(homework, one, files, marks) for one in homework.students]
    add_written_marks(homework, results)
    for result in results:
        adjustments.adjust(result, decisions)
    adjustments.list_held(homework, results)

    notes = [f"{result.student.id}: {note}" for result in results for note in result.notes]
    notes += [
        gradebook.sentence(f.path, [*f.notes, "is no one's"]) for f in files if not f.concerned
    ]
    notes += gradebook.set_aside_edits(folder)
    graded = [result for result in results if result.counted]
    topics = [
        Topic(f"{number}. {t.title}", t.lesson, [result.marks[t.name] for result in graded])
        for number, t in enumerate(homework.templates, start=1)
    ]
    about = f"{len(graded)} of {len(results)} students handed in a notebook that was graded."
    shared = {"title": homework.title, "paper": homework.paper, "out_of": homework.points}
    pages = {result: page("feedback", result=result, **shared) for result in results}
    made = {f"feedback/{file_name(result.student.id)}.html": pages[result] for result in results}
    made[gradebook.GRADES] = gradebook.table(homework, results)
    made["feedback.zip"] = returning.feedback_zip(pages)
    if export:
        made["upload.csv"], left_out = returning.filled_export(*export, results, homework.points)
        notes += left_out
    elif (folder / "upload.csv").exists():
        notes.append("upload.csv is from an earlier run. To renew it, give --export again.")
    made["held.html"] = page("held", results=results, notes=notes, **shared)
    totals = histogram([result.total for result in graded], homework.points)
    write_files(folder, made | report_files(folder, about, topics, totals=totals, **shared))

    print(f"\n{about}", *(["To look at:", *notes] if notes else []), sep="\n  ")
    print(f"In {folder}: grades.csv, report.html, feedback.zip{', upload.csv' if export else ''}")
    if held := sum(len(result.held) for result in results):
        print(f"Held for you: {held}. Read held.html, and fill in {adjustments.NAME}.")
    unfinished = [mark for result in graded if not result.total for mark in result.marks.values()]
    if waiting := sum(mark.share is None and not mark.doubt for mark in unfinished):
        print(f'Written answers to mark: {waiting}. Run: {COMMAND} mark "{folder}"')
