"""progress: the student's record, as a table."""

from itertools import groupby

from ..display import Shown, as_text
from . import record
from .catalog import Exercise, all_exercises
from .verdicts import CORRECT

HEADER = ["Lesson", "Core done", "Stretch done", "Tried, not done", "Untouched"]
UNSAVED = "This folder cannot be written to, so your latest checks last until the kernel stops."
LEFT = 'style="text-align:left;vertical-align:top"'


def progress() -> Shown:
    """Which exercises are done, tried or untouched, and which mistakes to review."""
    exercises = all_exercises()
    entries = [entry for entry in record.entries() if entry.exercise in exercises]
    done = {entry.exercise for entry in entries if entry.verdict == CORRECT}
    tried = {entry.exercise for entry in entries} - done

    def tallies(some: list[Exercise]) -> list[str]:
        kinds = [[e.name for e in some if e.is_stretch == stretch] for stretch in (False, True)]
        return [f"{len(done.intersection(names))} of {len(names)}" for names in kinds]

    def to_review(name: str, mistake: str) -> str:
        exercise, state = exercises[name], ", now done" if name in done else ""
        return f"Lesson {exercise.lesson.name[:2]}, {titles([exercise])}{state}: {mistake}"

    rows = []
    for lesson, group in groupby(exercises.values(), lambda exercise: exercise.lesson.stem):
        own, title = list(group), f"{lesson[:2]} {lesson[3:].replace('_', ' ').capitalize()}"
        untouched = [exercise for exercise in own if exercise.name not in done | tried]
        rest = "all" if untouched == own else titles(untouched)
        rows.append([title, *tallies(own), titles([e for e in own if e.name in tried]), rest])
    rows.append(["All lessons", *tallies(list(exercises.values())), "", ""])

    review = sorted({to_review(name, mistake) for name, _, mistake in entries if mistake})
    text, html = as_lines(rows), as_table(rows)
    if review:
        text += "\n- ".join(["\n\nMistakes to review", *review])
        html += f"<p><b>Mistakes to review</b></p><ul>{tagged('li', review)}</ul>"
    notes = [UNSAVED] if record.unsaved else []
    return Shown("\n".join([text, *notes]), html + tagged("p", notes))


def titles(exercises: list[Exercise]) -> str:
    return "; ".join(
        exercise.heading.split(": ", 1)[-1] + (" (stretch)" if exercise.is_stretch else "")
        for exercise in exercises
    )


def as_lines(rows: list[list[str]]) -> str:
    width = max(len(row[0]) for row in rows)
    lines = [f"{HEADER[0]:{width}}  {HEADER[1]:11}{HEADER[2]}"]
    for lesson, core, stretch, *lists in rows:
        lines.append(f"{lesson:{width}}  {core:11}{stretch}")
        headed = zip(HEADER[3:], lists, strict=True)
        lines += [f"   {heading}: {names}" for heading, names in headed if names not in ("", "all")]
    return "\n".join(lines)


def as_table(rows: list[list[str]]) -> str:
    head = f"<thead><tr>{tagged('th', HEADER)}</tr></thead>"
    body = "".join(f"<tr>{tagged('td', row)}</tr>" for row in rows)
    return f'<table style="margin-left:0;table-layout:auto">{head}<tbody>{body}</tbody></table>'


def tagged(tag: str, texts: list[str]) -> str:
    return "".join(f"<{tag} {LEFT}>{as_text(text)}</{tag}>" for text in texts)
