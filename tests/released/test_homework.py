"""A homework folder that format 2's release set, graded and partly marked."""

import csv

import pytest

from knn_course.cli import main
from knn_course.homework.papers import Homework

pytest.importorskip("nbgrader", reason="grading needs the teach extra")

TERM = """
import subprocess, sys
from pathlib import Path
from nbgrader.api import Gradebook
from benchmarks.made_up_class import careless, handed_in, worked
from knn_course.cli import main
from knn_course.homework.papers import open_homework

Path("roster.csv").write_text("ID\\ns1\\ns2\\ns3\\ns4\\n")
main(["homework", "hw", "roster.csv", "cosine", "oddness", "thirsty_cars", "boastful_accuracy"])
homework = open_homework(Path("hw"))
Path("in").mkdir()
for student, answers in zip(homework.students, [worked, careless, worked]):
    paper = handed_in(homework, student, answers(homework, student))
    Path(f"in/{student.id}.ipynb").write_bytes(paper)
main(["grade", "hw", "in"])
for step in ("generate_assignment", "autograde"):
    subprocess.check_call([sys.executable, "-m", "nbgrader", step, "written"], cwd="hw/written")
with Gradebook("sqlite:///hw/written/gradebook.db", "knn") as book:
    for student, score in (("s1", 1.5), ("s2", 0.5)):
        where = ("boastful_accuracy", "written", "written", student)
        grade = book.find_grade(*where)
        grade.manual_score, grade.needs_manual_grade = score, False
        book.find_comment(*where).manual_comment = f"Name the baseline, {student}."
    book.db.commit()
main(["grade", "hw", "in"])
"""
MARKS = ["total", "cosine", "oddness", "thirsty_cars", "boastful_accuracy"]


def marks(folder):
    with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["id"]: [row[name] for name in MARKS] for row in csv.DictReader(file)}


def papers(folder):
    return {path.name: path.read_bytes() for path in (folder / "papers").iterdir()}


@pytest.mark.slow
def test_it_grades_again_with_the_same_papers_and_marks(release, tmp_path):
    release(2).run(TERM, tmp_path)
    folder = tmp_path / "hw"
    given, handed_out = marks(folder), papers(folder)
    assert [given[student][-1] for student in ("s1", "s2", "s3")] == ["1.5", "0.5", ""]
    assert float(given["s1"][0]) > float(given["s2"][0]) > 0

    main(["grade", str(folder), str(tmp_path / "in")])
    assert marks(folder) == given
    assert papers(folder) == handed_out
    assert "Name the baseline, s2." in (folder / "feedback/s2.html").read_text("utf-8")


@pytest.mark.slow
def test_every_released_question_draws_the_papers_that_were_handed_out(release, tmp_path):
    (tmp_path / "roster.csv").write_text("\n".join(["ID", *map(str, range(1, 21))]))
    code = "from knn_course.cli import main; main(['homework', 'hw', 'roster.csv', '01-14'])"
    release(2).run(code, tmp_path)
    homework = Homework(tmp_path / "hw")
    for student in homework.students:
        paper = homework.paper(student)
        assert f"Paper of `{student.id}`" in paper.text and "check_form" not in paper.text
        assert len(paper.questions) > 30 and all(q.task in paper.text for q in paper.questions)
