"""What a student waits for in each worked lesson, in a new kernel.

Run with: python -m benchmarks.waiting [LESSON ...]
"""

import sys
from datetime import datetime
from pathlib import Path

from nbclient import NotebookClient
from nbformat import NotebookNode
from traitlets.config import Config

from knn_course.folders import scratch_folder
from knn_course.lessons import chosen, companions, notebook
from knn_course.lessons.build import KERNEL_SETTINGS
from knnlib.course.exercises import checks_in, solved


def busy(cell: NotebookNode) -> float:
    stamps = cell.metadata["execution"]
    start, end = (datetime.fromisoformat(stamps[f"iopub.status.{s}"]) for s in ("busy", "idle"))
    return (end - start).total_seconds()


def waits(source: Path) -> list[float]:
    made = notebook(source, solved)
    cells = [cell for cell in made.cells if cell.cell_type == "code"]
    checks = [cell for cell in cells if checks_in(cell.source)]
    if not checks:
        return []
    with scratch_folder(companions(source)) as folder:
        NotebookClient(made, config=Config(KERNEL_SETTINGS)).execute(cwd=str(folder))
    first, *rest = map(busy, cells)
    return [first, busy(checks[0]), max(rest), first + sum(rest)]


def main(lessons: list[str]) -> None:
    print("| Lesson | First cell | First `check` | Slowest later cell | Run All |")
    print("|---|--:|--:|--:|--:|")
    for source in chosen(lessons):
        if times := waits(source):
            print(f"| {source.stem} |", *(f"{taken:.2f} |" for taken in times), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
