from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from knn_course import Problem
from knn_course.homework.cells import cell, notebook_file
from knn_course.homework.papers import Homework
from knn_course.homework.questions import bank
from knn_course.homework.roster import read_roster
from knn_course.homework.submissions import LIMIT, read_submissions

ROSTER = """\
Student ID,Name,Username,ID,Identifier
001,"Élève, A",user_a,501,Participant 71
002,"Student, B",userb,502,Participant 72
003,"Student, B C",userc,503,Participant 73
s1,,,,
s11,,,,
"""
(COSINE,) = [template for template in bank() if template.name == "cosine"]


def zipped(files):
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.fixture
def read(tmp_path):
    (tmp_path / "roster.csv").write_text(ROSTER, "utf-8")
    (tmp_path / "questions.py").write_text(COSINE.source, "utf-8")
    (tmp_path / "secret.txt").write_text("a secret for the tests")
    homework = Homework(tmp_path, read_roster(tmp_path / "roster.csv"))

    def read(files, download="all.zip"):
        (tmp_path / "all.zip").write_bytes(zipped(files))
        return read_submissions([tmp_path / download], homework)

    return read


def paper_of(student):
    heading = f"# Homework\n\nPaper of `{student}`" if student else "# Homework"
    return notebook_file([cell("markdown", heading), cell("code", "angle_distance = 1")])


def ids(students):
    return {student.id for student in students}


EXACT = [
    ("elevea_501_9001_002.ipynb", "001"),
    ("studentb_LATE_503_9001_002.ipynb", "003"),
    ("Participant_73_assignsubmission_file_/002.ipynb", "003"),
    ("HW_1_userc_attempt_2026-09-07-18-27-28_002.ipynb", "003"),
    ("HW_1_user_a_attempt_2026-09-07-18-27-28_002.ipynb", "001"),
    ("HW_userc_attempt_2026-09-07-18-27-28_B Student_72_assignsubmission_.ipynb", "003"),
    ("studentb_503_9001_x_userb_attempt_2026-09-07-18-27-28.ipynb", "003"),
    ("003/hw/final.ipynb", "003"),
    ("S1.ipynb", "s1"),
]


@pytest.mark.parametrize(("name", "sender"), EXACT)
def test_an_id_in_the_name_must_agree_with_the_paper(read, name, sender):
    for content in (paper_of(sender), paper_of(None)):
        (file,) = read({name: content})
        assert file.owner.id == sender and ids(file.concerned) == {sender}
    (file,) = read({name: paper_of("002")})
    assert not file.owner and ids(file.concerned) == {sender, "002"}
    assert file.notes[0] == f"is the paper of 002, under the name of {sender}"


@pytest.mark.parametrize(
    ("name", "owner"),
    [
        ("s1 (1).ipynb", "s1"),
        ("final (2).ipynb.txt", "003"),
        ("../../x.ipynb", "003"),
        ("anon_7kQ2b_9001_hw.ipynb", "003"),
        ("anon_51234_501_hw.ipynb", "003"),
        ("Participant_501_assignsubmission_file/hw.ipynb", "003"),
        ("B C Student_502_assignsubmission_file_/002.ipynb", "003"),
    ],
)
def test_where_the_name_holds_no_id_the_paper_decides(read, name, owner):
    (file,) = read({name: paper_of(owner)})
    assert file.owner.id == owner and ids(file.concerned) == {owner} and not file.notes


def test_a_likeness_of_names_decides_nothing(read):
    name = "all/Group 1/B Student_55_assignsubmission_file_hw.ipynb"
    (file,) = read({name: paper_of("003")})
    assert file.owner.id == "003" and "under the name of 002" in file.notes[0]
    (file,) = read({name: paper_of(None)})
    assert not file.owner and ids(file.concerned) == {"002"}


def test_a_zipped_notebook_is_found(read):
    inside = {"hw/a.ipynb": paper_of("001"), "hw/data.csv": b"", "__MACOSX/._a.ipynb": b""}
    (file,) = read({"elevea_LATE_501_9001_work.zip": zipped(inside)})
    assert (file.owner.id, file.notes) == ("001", ["is late"]) and file.cells


def test_clutter_is_skipped_and_bad_files_are_noted(read):
    clutter = ["__MACOSX/._001.ipynb", ".DS_Store", "a/.ipynb_checkpoints/001.ipynb"]
    clutter += ["HW_userb_attempt_2026-09-07-18-27-28.txt"]
    bad = [b"", b"%PDF", paper_of("001")[:50], b"[]", b'{"cells": [3]}', b"[" * 10**5]
    bad += [bytes(LIMIT + 1), notebook_file([cell("code", "another = 1")]), zipped({"a.pdf": b""})]
    named = {f"001/{n}.zip": content for n, content in enumerate(bad)}
    files = read(dict.fromkeys(clutter, b"") | named)
    assert [(f.owner.id, f.cells, len(f.notes)) for f in files] == [("001", [], 1)] * len(bad)


def test_the_wrong_download_is_refused(read):
    with pytest.raises(Problem, match="no paper of this homework"):
        read({"other.pdf": b""})
    with pytest.raises(Problem, match="neither a folder nor"):
        read({}, "roster.csv")
