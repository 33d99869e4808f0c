"""Grade a bulk download, and write the gradebook, the feedback and the class report."""

import json
from pathlib import Path

from .. import COMMAND, Problem
from ..folders import checksum, write_files, write_whole, zipped
from . import adjustments, gradebook
from .answers import Mark
from .marking import mark_all
from .pages import Topic, histogram, page, report_files
from .papers import Homework
from .returning import Export, feedback_name
from .roster import file_name
from .submissions import Submission, read_submissions
from .written import add_written_marks

RULES = 3  # add one when the marking changes, so that marks which were kept are decided again


def grade(
    folder: Path, downloads: list[Path], seconds: float, exported: Path | None, **how: str | None
) -> None:
    """`how` is the column of the exported gradebook to fill in, and its encoding."""
    if not 0 < seconds <= 3600:
        raise Problem("--seconds must be above 0, and at most 3600.")
    homework, export = Homework(folder), Export(exported, **how) if exported else None
    files, decisions = read_submissions(downloads, homework), adjustments.read_adjustments(homework)
    present = [student for file in files for student in file.concerned]
    adjustments.reassign(files, decisions)
    gradebook.require_everyone(folder, present + [file.owner for file in files if file.owner])

    autograde(homework, files, seconds)
    results = [gradebook.Result(homework, student, files) for student in homework.students]
    add_written_marks(folder, results)
    for result in results:
        adjustments.adjust(result, decisions)
    adjustments.list_held(homework, results)

    notes = [f"{result.student.id}: {note}" for result in results for note in result.notes]
    notes += [file.described([*file.notes, "is no one's"]) for file in files if not file.concerned]
    write_results(homework, results, export, notes + gradebook.set_aside_edits(folder))


def autograde(homework: Homework, files: list[Submission], seconds: float) -> None:
    """Give each file its marks. They are kept for the next grading, unless any is held."""
    questions, todo = [template.source for template in homework.templates], []
    for file in files:
        if file.owner and file.cells:
            paper = homework.paper(file.owner)
            data = list(map(checksum, paper.files.values()))
            inputs = [RULES, homework.secret, questions, file.owner.id, file.cells, data, seconds]
            kept = homework.folder / ".graded" / f"{checksum(json.dumps(inputs).encode())}.json"
            try:
                file.marks = {name: Mark(*mark) for name, mark in json.loads(kept.read_bytes())}
            except (OSError, ValueError, TypeError):
                todo.append((file, paper, kept))
    notebooks = [(paper, file.cells) for file, paper, _ in todo]
    for done, marks in enumerate(mark_all(homework, notebooks, seconds) if todo else []):
        file, paper, kept = todo[done]
        file.marks = marks
        if not any(mark.doubt for mark in marks.values()):
            write_whole(kept, json.dumps(list(marks.items())).encode())
        print(f"[{done + 1}/{len(todo)}] {paper.student.id}", flush=True)


def write_results(
    homework: Homework, results: list[gradebook.Result], export: Export | None, notes: list[str]
) -> None:
    """Write all the files, and say what is left for the instructor to do."""
    folder, graded = homework.folder, [result for result in results if result.counted]
    shared = {"title": homework.title, "out_of": homework.out_of}
    pages = {result: page("feedback", result=result, **shared) for result in results}
    made = {f"feedback/{file_name(result.student.id)}.html": pages[result] for result in results}
    made["feedback.zip"] = zipped({feedback_name(result): pages[result] for result in graded})
    made[gradebook.GRADES] = gradebook.table(homework, results)
    if export:
        made["upload.csv"], left_out = export.filled(results, homework.out_of)
        notes += left_out
    elif (folder / "upload.csv").exists():
        notes.append("upload.csv is from an earlier run. To renew it, give --export again.")
    made["held.html"] = page("held", results=results, notes=notes, **shared)
    topics = [
        Topic(f"{number}. {t.title}", t.lesson, [result.marks[t.name] for result in graded])
        for number, t in enumerate(homework.templates, start=1)
    ]
    about = f"{len(graded)} of {len(results)} students handed in a notebook that was graded."
    totals = histogram([result.total for result in graded], homework.out_of)
    write_files(folder, made | report_files(folder, topics, about=about, totals=totals, **shared))

    print(f"\n{about}", *(["To look at:", *notes] if notes else []), sep="\n  ")
    print(f"In {folder}: grades.csv, report.html, feedback.zip{', upload.csv' if export else ''}")
    if held := sum(len(result.held) for result in results):
        print(f"Held for you: {held}. Read held.html, and fill in {adjustments.NAME}.")
    unfinished = [mark for result in graded if not result.total for mark in result.marks.values()]
    if waiting := sum(mark.share is None and not mark.doubt for mark in unfinished):
        print(f'Written answers to mark: {waiting}. Run: {COMMAND} mark "{folder}"')
