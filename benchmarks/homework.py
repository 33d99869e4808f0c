"""Set and grade homework for a made-up class, and see what became of each style of answer.

Run with: python -m benchmarks.homework [STUDENTS [QUESTIONS...]]
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from zipfile import ZipFile

from knn_course.homework.papers import Homework

from .made_up_class import DOUBTFUL, RIGHT, WRONG, mixed


def timed(label: str, *arguments: object) -> None:
    command = [sys.executable, "-m", "knn_course.cli", *map(str, arguments)]
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    print(f"{label:14}{time.perf_counter() - start:6.1f} s", flush=True)


def main(size: int, questions: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        roster, folder, download = (Path(scratch, n) for n in ("roster.csv", "hw", "all.zip"))
        roster.write_text("ID\n" + "".join(f"{70000 + n}\n" for n in range(size)))
        folder.mkdir()
        (folder / "secret.txt").write_text("a secret for the benchmark")
        print(f"{size} students, on {os.cpu_count()} cores")
        timed("Set", "homework", folder, roster, *questions)
        homework, rng, styles = Homework(folder), Random(0), {}
        with ZipFile(download, "w") as archive:
            for n, student in enumerate(homework.students):
                notebook, styles[student.id] = mixed(homework, student, rng)
                archive.writestr(f"student_{student.id}_{n}_homework.ipynb", notebook)
        timed("Grade", "grade", folder, download)
        rows = list(csv.DictReader((folder / "grades.csv").read_text("utf-8-sig").splitlines()))

    points = {template.name: f"{template.points:g}" for template in homework.templates}
    fates = defaultdict[str, Counter[str]](Counter)
    for row in rows:
        for name, style in styles[row["id"]].items():
            fate = {points[name]: "full", "": "held", "0": "zero"}.get(row[name], "half")
            fates[style][fate] += 1
            if (fate == "full") == (style in WRONG) and fate != "held":
                print(f"Look at: {row['id']}, {name}, {style}: {fate}")
    for label, group in {"Right": RIGHT, "Right, but doubtful": DOUBTFUL, "Wrong": WRONG}.items():
        print(f"{label}: {dict(sum((fates[style] for style in group), Counter()))}")
        print(*(f"    {style}: {dict(fates[style])}" for style in group), sep="\n")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200, sys.argv[2:] or ["05-07"])
