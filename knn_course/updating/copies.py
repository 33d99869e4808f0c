"""Replace a folder's copies of earlier lessons, in an order that is safe to interrupt."""

from itertools import count
from pathlib import Path

from nbformat import NotebookNode

from knnlib.paths import NOTEBOOKS

from .. import Problem
from ..folders import write_whole
from ..lessons import as_bytes, built_from, read_notebook, text_digest, unrun
from .cells import checked, is_unanswered, is_untouched, passed
from .merge import merge

KEPT = ".before-update"  # in the name of an original that an update has set aside
RESTORE = "Jupyter may have a copy in .ipynb_checkpoints. For a new one, rename it and start again."


def update(folder: Path) -> None:
    if not folder.is_dir():
        raise Problem(f"there is no folder {folder}. Name the one that holds your lessons.")
    copies = out_of_date(folder)
    for path, lesson in copies.items():
        print(f"{path.name}: {replace(path, unrun(lesson))}", flush=True)
    if copies:
        print("If one of these is open in JupyterLab, choose File > Reload Notebook from Disk.")
    else:
        print(f"{folder}: there is nothing to update.")


def replace(path: Path, lesson: NotebookNode) -> str:
    """Make the copy the current lesson, and say what was done."""
    saved, done = read_notebook(path), "replaced. You had not changed it."
    if text_digest(saved) != built_from(saved):
        lesson = merge(saved, lesson)
        done = f"updated, with your work in it. The original is {keep_original(path).name}."
    write_whole(path.resolve(), as_bytes(lesson), like=path)  # a link stays a link
    return done


def keep_original(path: Path) -> Path:
    """Copy the file to the first free name, unless an interrupted update has done so already."""
    original, numbers = path.read_bytes(), count(2)
    kept = path.with_stem(path.stem + KEPT)
    while kept.exists() and kept.read_bytes() != original:
        kept = path.with_stem(f"{path.stem}{KEPT}-{next(numbers)}")
    write_whole(kept, original, like=path)
    return kept


def out_of_date(folder: Path) -> dict[Path, Path]:
    """For each copy to update, the lesson that it should become. Unreadable files are reported."""
    lessons = {path: read_notebook(path) for path in notebooks_in(NOTEBOOKS)}
    found = {}
    for path in notebooks_in(folder):
        try:
            saved = read_notebook(path, RESTORE)
        except (Problem, OSError) as problem:
            print(f"Left alone: {problem}")
            continue
        namesake = NOTEBOOKS / path.name
        lesson = namesake if namesake in lessons else closest(saved, lessons)
        if lesson and is_students_copy(saved) and built_from(saved) != built_from(lessons[lesson]):
            found[path] = lesson
    return found


def notebooks_in(folder: Path) -> list[Path]:
    files = filter(Path.is_file, folder.glob("*.ipynb"))
    return sorted(path for path in files if not path.name.startswith(".") and KEPT not in path.name)


def is_students_copy(saved: NotebookNode) -> bool:
    """An instructor's lesson, an assignment or the solutions may have the name and cells of ours.

    In the solutions the exercises pass, though nobody has changed them.
    """
    was_built = built_from(saved) or any(map(is_untouched, saved.cells))
    is_instructors = "own" in saved.metadata.get("knnlib", {}) or any(
        "nbgrader" in cell.metadata or any("-" in name for name in checked(cell))
        for cell in saved.cells
    )
    unanswered = list(filter(is_unanswered, saved.cells))
    is_solved = unanswered and all(map(passed, unanswered))
    return bool(was_built and not is_instructors and not is_solved)


def closest(saved: NotebookNode, lessons: dict[Path, NotebookNode]) -> Path | None:
    """Which lesson is this renamed notebook? Its exercises and its heading tell."""
    shared = {path: len(landmarks(saved) & landmarks(lesson)) for path, lesson in lessons.items()}
    best = max(shared, key=shared.__getitem__)
    return best if shared[best] else None


def landmarks(made: NotebookNode) -> set[str]:
    headings = {cell.source.partition("\n")[0] for cell in made.cells[:1]}
    return headings.union(*map(checked, made.cells))
