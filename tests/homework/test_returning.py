"""The instructor's adjustments, and the way back to the platform."""

import shutil
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup

from benchmarks.made_up_class import RIGHT, answers_in, handed_in
from knn_course.homework import marking, setting
from knn_course.homework.adjustments import called
from knn_course.homework.papers import Homework
from knn_course.homework.roster import Student

pytest.importorskip("nbgrader", reason="grading needs the teach extra")

IDS = ["007", "7", "s3", "s4"]
HEADINGS = "id,item,value,comment,held\n"


@pytest.fixture(scope="module")
def graded(tmp_path_factory, run):
    """007 and 7 have all 3 points, s3 has 2, and s4 handed in nothing."""
    home = tmp_path_factory.mktemp("returning")
    (home / "roster.csv").write_text("\n".join(["ID", *IDS]))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(setting, "mark_all", lambda *_, **__: [])
        run("homework", home / "hw", home / "roster.csv", "cosine", "oddness")
    homework = Homework(home / "hw")
    (home / "in").mkdir()
    for student in homework.students[:3]:
        answers = answers_in(RIGHT["as worked"], homework, student)
        answers |= {"cosine": "angle_distance = 55"} if student.id == "s3" else {}
        (home / f"in/{student.id}.ipynb").write_bytes(handed_in(homework, student, answers))
    run("grade", home / "hw", home / "in")
    return home


@pytest.fixture
def home(graded, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(graded, tmp_path / "home"))
    monkeypatch.setattr(marking, "run_jobs", None)  # nothing needs to run again
    return tmp_path / "home"


def totals(rows):
    return [row["total"] for row in rows.values()]


def feedback(home, id):
    return BeautifulSoup((home / f"hw/feedback/{id}.html").read_bytes(), "html.parser").text


def test_the_gradebook_and_the_feedback_follow_the_adjustments(home, run, gradebook):
    lines = "'7;penalty;10%;Two days late;\n007;Bonus;0,5;;\ns3;1;0,75;Très bien;\nS4;;ex;;\n"
    content = (HEADINGS.replace(",", ";") + lines).encode("cp1252")
    (home / "hw/adjustments.csv").write_bytes(content)
    for _ in range(2):
        run("grade", "hw", "in")
        assert totals(gradebook(home / "hw")) == ["3.5", "2.7", "2.75", "EX"]
    assert (home / "hw/adjustments.csv").read_bytes() == content
    assert "2.7 of 3" in feedback(home, "7") and "Two days late" in feedback(home, "7")
    assert "Très bien" in feedback(home, "s3") and "Excused" in feedback(home, "s4")
    report = BeautifulSoup((home / "hw/report.html").read_bytes(), "html.parser")
    bars = [bar["aria-label"] for bar in report.select(".histogram div")]
    assert bars[2:] == ["2 from 2 points", "1 from 3 points"]


@pytest.mark.parametrize(("points", "is_shown"), [("0.5", True), ("1", False)])
def test_a_mark_adjusted_to_less_than_full_still_shows_the_right_answer(
    home, run, points, is_shown
):
    (home / "hw/adjustments.csv").write_text(f"{HEADINGS}s3,cosine,{points}")
    run("grade", "hw", "in")
    assert ("Right: " in feedback(home, "s3")) == is_shown


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("s9,cosine,1", "no student is 's9'"),
        ("7,cosine,1", "write '007 or '7"),
        ("s3,cosinus,1", "must be one of cosine, oddness, file"),
        ("s3,,2", "must be one of"),
        ("s3,cosine,5", "from 0 to 1"),
        ("s3,cosine,EX", "cannot be the value"),
        ("s3,cosine,1\ns3,1,0", "an earlier line"),
        ("s3,file,lost.ipynb", "0 readable notebooks"),
    ],
)
def test_a_doubtful_adjustment_is_refused_by_its_line(home, run, gradebook, line, message):
    (home / "hw/adjustments.csv").write_text(HEADINGS + line)
    with pytest.raises(SystemExit, match=rf"line \d: .*{message}"):
        run("grade", "hw", "in")
    assert totals(gradebook(home / "hw")) == ["3", "3", "2", "0"]


def test_an_edited_gradebook_is_kept_and_stops_nothing(home, run, gradebook):
    text = (home / "hw/grades.csv").read_text("utf-8-sig")
    (home / "hw/grades.csv").write_text(text.replace("s4,,0,", "s4,,EX,").replace("007,", "7,"))
    assert "count only if you put them in adjustments.csv" in run("grade", "hw", "in")
    assert "s4,,EX" in next((home / "hw").glob("grades-edited-*.csv")).read_text()


def test_a_held_file_waits_in_the_adjustments_until_it_is_decided(home, run, gradebook):
    (home / "in/s4.ipynb").write_text("{")
    run("grade", "hw", "in")
    text = (home / "hw/adjustments.csv").read_text("utf-8-sig")
    assert "s4,file,,," in text and totals(gradebook(home / "hw"))[3] == ""
    (home / "hw/adjustments.csv").write_text(text.replace("s4,file,,", "s4,total,1.5,By hand"))
    assert "Held" not in run("grade", "hw", "in")
    assert totals(gradebook(home / "hw"))[3] == "1.5" and "By hand" in feedback(home, "s4")


CANVAS = """\
Student,ID,SIS User ID,Section,HW 1 (88),HW 10 (89)
,,,,Manual Posting,
Points Possible,,,,6.00,5.00
"Student, A",501,007,1,{},4
"Student, B",502,7,1,{},
"Student, C",503,,1,{},
"Student, D",504,s4,1,{},
"Student, Test",999,,1,,
"""
MOODLE = """\
Identifier;Status;Grade;Maximum Grade;Last modified (grade)
Participant 71;Submitted;{};3,00;-
Participant 72;Submitted;{};3,00;-
Participant 73;Submitted;{};3,00;-
Participant 74;No submission;{};3,00;-
"""


@pytest.mark.parametrize(
    ("export", "options", "name", "marks", "note"),
    [
        (CANVAS, ["--column", "hw 1"], "student_50{}_9_", ["6", "6", "3", "EX"], "scaled"),
        (MOODLE, [], "Participant_7{}_assignsubmission_file/", ["3", "3", "1,5", ""], "s4 has no"),
        (
            MOODLE.replace("Maximum Grade", "Bestwertung").replace("3,00", "-"),
            [],
            "Participant_7{}_assignsubmission_file_",
            ["3", "3", "1.5", ""],
            "Check that it is out of 3",
        ),
    ],
)
def test_marks_and_feedback_mirror_what_came_in(home, run, export, options, name, marks, note):
    with ZipFile("all.zip", "w") as archive:
        for number, id in enumerate(IDS[:3], start=1):
            archive.write(f"in/{id}.ipynb", f"{name.format(number)}hw.ipynb")
    (home / "export.csv").write_text(export.replace("{}", ""))
    (home / "hw/adjustments.csv").write_text(f"{HEADINGS}s3,penalty,0.5\ns4,total,EX")
    assert note in run("grade", "hw", "all.zip", "--export", "export.csv", *options)
    assert (home / "hw/upload.csv").read_text("utf-8-sig") == export.format(*marks)
    with ZipFile("hw/feedback.zip") as archive:
        assert archive.namelist() == [f"{name.format(n)}feedback.html" for n in (1, 2, 3)]
        assert archive.read(archive.namelist()[2]) == (home / "hw/feedback/s3.html").read_bytes()


def test_the_column_of_an_export_is_never_guessed(home, run):
    (home / "export.csv").write_text(CANVAS)
    with pytest.raises(SystemExit, match=r"--column: .*HW 1 \(88\)"):
        run("grade", "hw", "in", "--export", "export.csv")


def test_an_adjustment_may_name_a_student_by_any_id_on_the_roster():
    students = [Student("1", "", [], ["1", "ux"]), Student("2", "", [], ["2", "uy"])]
    assert called("UY", SimpleNamespace(students=students)) == students[1:]
