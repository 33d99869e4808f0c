import shutil
from pathlib import Path

import nbformat
import pandas as pd
import pytest

from knn_course import Problem
from knn_course.cli import main
from knn_course.homework import setting
from knn_course.homework.papers import Homework
from knn_course.homework.roster import Student, file_name, merged, read_roster

PAIR = [("00123", "Student A"), ("00456", "Étudiant B")]


@pytest.fixture(autouse=True)
def unproved(monkeypatch):
    """The trial of a worked paper takes seconds, and test_setting.py covers it."""
    monkeypatch.setattr(setting, "mark_all", lambda *_, **__: [])


def roster(tmp_path, text, encoding="utf-8"):
    (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
    return tmp_path / "roster.csv"


def set_homework(folder, ids, *wanted):
    main(["homework", str(folder), str(roster(folder.parent, "\n".join(["ID", *ids]))), *wanted])
    return {path.name: path.read_bytes() for path in (folder / "papers").iterdir()}


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("id,name\n00123,Student A\n00456,Étudiant B\n", "utf-8"),
        ("Student ID;Full name\r\n00123;Student A\r\n00456;Étudiant B\r\n;\r\n", "cp1252"),
        ("Name\tStudent No.\nStudent A\t00123\nÉtudiant B\t 00456 ", "utf-16"),
        ("Class list,,\n\n#,SID,Name\n1,00123,Student A\n2,00456,Étudiant B", "utf-8-sig"),
        (  # Canvas
            "Student,ID,SIS User ID,Quiz (5)\n,,,Manual Posting\n    Points Possible,,,10\n"
            "Student A,00123,x1,9\nÉtudiant B,00456,,",
            "utf-8",
        ),
        (  # Canvas, with anonymous grading and its test student
            "Student,ID,Section,Quiz (5)\n,,,Manual Posting (scores hidden from instructors)\n"
            'Student A,00123,1,\nÉtudiant B,00456,1,\n"Student, Test",999,1,',
            "utf-8",
        ),
        (  # Moodle
            "First name,Last name,ID number,Email address\n"
            "Student,A,00123,a@example.org\nÉtudiant,B,00456,b@example.org",
            "utf-8",
        ),
        (  # Blackboard, with no student ids filled in
            '"Last Name","First Name","Username","Student ID"\n'
            '"A","Student","00123",""\n"B","Étudiant","00456",""\n"A","Student","00123",""',
            "utf-16",
        ),
    ],
)
def test_rosters_as_they_are_saved(tmp_path, text, encoding):
    assert [student[:2] for student in read_roster(roster(tmp_path, text, encoding))] == PAIR


def test_a_workbook_a_single_column_and_a_heading_of_ones_own(tmp_path):
    pd.DataFrame(PAIR, columns=["ID", "Name"]).to_excel(tmp_path / "a.xlsx", index=False)
    assert [student[:2] for student in read_roster(tmp_path / "a.xlsx")] == PAIR
    assert [s.id for s in read_roster(roster(tmp_path, "Student ID\n007\nNA"))] == ["007", "NA"]
    assert read_roster(roster(tmp_path, "ID,Matr.-Nr.\n1,007"), "Matr.-Nr.")[0].id == "007"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("123,Student A\n456,Student B", "--id"),
        ("id,name", "no ids"),
        ("id,name\n1,Student A\n,Student B", "line 3: there is no id"),
        ("id,name\n1.23457E+11,Student A", "line 2: a spreadsheet"),
        ("id,name\n1,Student A\n1,Student B", "line 3: .* earlier line"),
        ("id,name\na/b,Student A\nA_b,Student A", "line 3: .* earlier line"),
        ("id,name\n1,Student A\n2,Student B\nTotal,2", "line 4: 'Total' is not an id"),
    ],
)
def test_a_doubtful_roster_is_refused(tmp_path, text, message):
    with pytest.raises(Problem, match=message):
        read_roster(roster(tmp_path, text))


def test_any_id_makes_a_safe_file_name():
    ids = ["2024/CS/7", "../up", "con", "a@example.org"]
    assert list(map(file_name, ids)) == ["2024_CS_7", "_._up", "con_", "a@example.org"]


def test_the_same_secret_gives_the_same_papers_whoever_else_is_there(tmp_path):
    first = set_homework(tmp_path / "a", ["01", "02"], "02", "rmse")
    assert first["01.ipynb"].replace(b"`01`", b"`02`") != first["02.ipynb"]
    nbformat.validate(nbformat.reads(first["01.ipynb"].decode(), 4))
    assert Homework(tmp_path / "a").secret.encode() not in first["01.ipynb"]
    assert set_homework(tmp_path / "b", ["01"], "02", "rmse")["01.ipynb"] != first["01.ipynb"]

    joined = set_homework(tmp_path / "a", ["03", "02"])
    assert joined == first | {"03.ipynb": joined["03.ipynb"]}
    (elsewhere := tmp_path / "elsewhere" / "a").mkdir(parents=True)
    shutil.copy(tmp_path / "a" / "secret.txt", elsewhere)
    assert set_homework(elsewhere, ["03", "02", "01"], "02", "rmse") == joined


def test_papers_that_were_handed_out_never_change(tmp_path):
    folder = tmp_path / "hw"
    papers = set_homework(folder, ["s1"], "cosine")
    with pytest.raises(SystemExit, match="holds other questions"):
        set_homework(folder, ["s1"], "rmse")
    text = (folder / "questions.py").read_text("utf-8")
    (folder / "questions.py").write_text(text.replace("-9, 9", "-90, 90"), "utf-8")
    with pytest.raises(SystemExit, match="is not the paper"):
        set_homework(folder, ["s1"])
    (folder / "questions.py").write_text(text.replace("both lengths", "the lengths"), "utf-8")
    assert set_homework(folder, ["s1"]) == papers  # a key may be corrected
    (folder / "secret.txt").unlink()
    with pytest.raises(SystemExit, match="the secret that made them"):
        set_homework(folder, ["s1"])


@pytest.mark.parametrize("wanted", [[], ["99"], ["cosinus"]])
def test_unknown_questions_lead_to_the_list(tmp_path, wanted, capsys):
    with pytest.raises(SystemExit, match="knn-course questions"):
        set_homework(tmp_path / "hw", ["s1"], *wanted)
    assert not (tmp_path / "hw").exists()
    main(["questions"])
    assert "cosine" in capsys.readouterr().out


def test_an_encoding_can_be_named_and_moodles_blind_worksheet_is_a_roster(tmp_path):
    path = roster(tmp_path, "ID,Name\n1,学生甲\n2,学生乙", "gbk")
    with pytest.raises(Problem, match="--encoding"):
        read_roster(path)
    assert read_roster(path, encoding="gbk")[1].name == "学生乙"
    path = roster(tmp_path, "Identifier,Status,Grade\nParticipant 71,No submission,")
    assert read_roster(path)[0].id == "Participant 71"


def test_a_late_joiner_is_told_from_an_id_that_lost_its_zeros():
    first, same, other = Student("007", "A", ()), Student("7", "A", ()), Student("7", "B", ())
    assert merged([first], [same]) == [first]
    assert merged([first], [other]) == merged([first], [first, other]) == [first, other]
    with pytest.raises(Problem, match="If they are two, list both"):
        merged([first], [Student("7", "", ())])


def test_each_student_takes_their_own_paper_from_the_class_file(tmp_path, page):
    ids = ["007", "7", "Éa@example.org"]
    set_homework(tmp_path / "hw", ids, "cosine", "--title", "STAT 301 <b>")
    content = (tmp_path / "hw/homework.html").read_text("utf-8")
    assert not any(word in content for word in ("example.org", "Paper of", "cosine"))
    page.goto((tmp_path / "hw/homework.html").as_uri())
    assert page.locator("h1").inner_text() == "STAT 301 <b>"
    for id in ids:
        page.get_by_label("Your student id").fill(f" {id.upper()} ")
        page.keyboard.press("Enter")
        with page.expect_download() as saved:
            page.get_by_role("link", name=f"{id.lower()}.ipynb", exact=True).click()
        assert saved.value.path().read_bytes() == (tmp_path / f"hw/papers/{id}.ipynb").read_bytes()
    page.get_by_label("Your student id").fill("07")
    page.keyboard.press("Enter")
    page.get_by_text("There is no paper for that id").wait_for()
    assert not page.get_by_role("link").count()


def test_a_paper_is_found_by_any_id_that_is_one_students_alone(tmp_path, page):
    roster = "Student,ID,SIS User ID,SIS Login ID,Section\nA,501,S9,shared,1\nB,502,S8,shared,1\n"
    (tmp_path / "roster.csv").write_text(roster)
    main(["homework", str(tmp_path / "hw"), str(tmp_path / "roster.csv"), "cosine"])
    page.goto((tmp_path / "hw/homework.html").as_uri())
    page.get_by_label("Your student id").fill("s8")
    page.keyboard.press("Enter")
    with page.expect_download() as saved:
        page.get_by_role("link").click()
    assert saved.value.path().read_bytes() == (tmp_path / "hw/papers/502.ipynb").read_bytes()
    page.get_by_label("Your student id").fill("shared")
    page.keyboard.press("Enter")
    page.get_by_text("There is no paper for that id").wait_for()


def test_the_question_in_the_guide_can_be_set(tmp_path):
    guide = (Path(__file__).parents[2] / "docs/homework.md").read_text("utf-8")
    (tmp_path / "hw").mkdir()
    (tmp_path / "hw/questions.py").write_text(guide.split("```python\n")[1].split("```")[0])
    assert b"Chebyshev distance between [" in set_homework(tmp_path / "hw", ["s1"])["s1.ipynb"]
