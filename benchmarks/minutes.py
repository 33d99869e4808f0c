"""Estimate how long each lesson's main line takes: python -m benchmarks.minutes

The rates are assumptions about a beginner who works alone. No student was timed.
"""

from pathlib import Path

from knnlib.course.exercises import SOLUTION, Cell, lesson_files, read_cells

WORDS_A_MINUTE = 130
LINES_A_MINUTE = 4  # of code to read
EXTRA = {"explore.": 3, "side_by_side(": 3, "$$": 1, "plots.": 0.5, "diagrams.": 0.5}


def minutes_for(cell: Cell) -> float:
    if "key" in cell.words or "setup" in cell.words:
        return 0
    if "exercise" in cell.words:
        lines = "".join(body for _, body in SOLUTION.findall(cell.text)).splitlines()
        return 2 + sum(bool(line.strip()) and not line.strip().startswith("#") for line in lines)
    if cell.is_code:
        reading = sum(map(bool, cell.text.splitlines())) / LINES_A_MINUTE
    else:
        reading = len(cell.text.split()) / WORDS_A_MINUTE
    deciding = 0.5 if {"reveal", "quiz"} & set(cell.words) else 0
    return reading + deciding + sum(time for sign, time in EXTRA.items() if sign in cell.text)


def main_line(source: Path) -> list[Cell]:
    """The cells that come before "Going further"."""
    cells = read_cells(source)
    ends = (i for i, cell in enumerate(cells) if cell.text.startswith("## Going further"))
    return cells[: next(ends, len(cells))]


def minutes(source: Path) -> int:
    return round(sum(map(minutes_for, main_line(source))))


if __name__ == "__main__":
    for lesson in lesson_files():
        print(f"{lesson.stem:28}{minutes(lesson):4}")
