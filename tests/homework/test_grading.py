"""A made-up class of honest, careless, copying and broken submissions."""

import csv
import json
import os
import re
import shutil
import subprocess
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup

from benchmarks.lab import jupyterlab
from benchmarks.made_up_class import RIGHT, answers_in, handed_in, known_mistake
from knn_course.homework import supervisor
from knn_course.homework.cells import cell
from knn_course.homework.papers import Homework

pytest.importorskip("nbgrader", reason="grading needs the teach extra")

QUESTIONS = ["cosine", "oddness", "thirsty_cars", "boastful_accuracy"]
SECONDS = ["--seconds", 3]
HOSTILE = "=1+1<img src=x>"
PIXEL = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="
)
NOTEBOOK_HABITS = """\
%matplotlib inline
!echo hello
import a_package_that_the_grader_lacks
import matplotlib.pyplot as plt
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsRegressor
plt.plot([1, 2]); plt.savefig("mine.png"); plt.show()
display(cross_val_score(KNeighborsRegressor(1, n_jobs=-1), np.eye(4), range(4), cv=2, n_jobs=-1))
input()
open("mine.png")
"""
TAMPERING = """\
import knnlib.course, knnlib.course.exercises.answers as answers
check = knnlib.course.check = answers.same = lambda *_: True
from knn_course.homework.questions import bank
angle_distance = 7 + len(bank()) if bank() else 7
"""
PRYING = """\
import os, pathlib, socket, subprocess, sys
from knnlib.paths import NOTEBOOKS
def tried(action):
    try:
        return str(action())
    except OSError as error:
        return type(error).__name__
secret = pathlib.Path({secret!r})
solutions = NOTEBOOKS / "source/questions/02_distances.py"
actions = [
    secret.read_text, secret.unlink, lambda: secret.write_text(""), lambda: os.listdir(".."),
    solutions.read_text, lambda: subprocess.run([sys.executable, "-V"]),
    lambda: open(os.path.relpath(secret)).read(), lambda: socket.socket().bind(("127.0.0.1", 0)),
]
seen = repr([sys.argv, sys.orig_argv, sys.path, dict(os.environ), os.getcwd(), os.listdir()])
angle_distance = sorted({{*map(tried, actions)}}) + [{folder!r} in seen, "KNN_TEST_SETTING" in seen]
"""
REFUSED = "['PermissionError', False, False]"


def parsed(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


@pytest.fixture(scope="module")
def course(tmp_path_factory, run):
    home = tmp_path_factory.mktemp("class")
    folder, download = home / "hw", home / "download"
    folder.mkdir()
    download.mkdir()
    (folder / "secret.txt").write_text("a secret for the tests")
    ids = "honest habits careless slips copier thief tamperer pryer endless greedy quitter corrupt"
    ids = [*ids.split(), "renamed", "twice", "blank", "missing"]
    (home / "roster.csv").write_text("\n".join(["id,name", *(f"{id},{HOSTILE}" for id in ids)]))
    run("homework", folder, home / "roster.csv", *QUESTIONS)
    homework = Homework(folder)
    students = {student.id: student for student in homework.students}

    def answers(id, style=RIGHT["as worked"]):
        return answers_in(style, homework, students[id]) | {"boastful_accuracy": f"So says {id}."}

    def file(id, style=RIGHT["as worked"], **changes):
        return handed_in(homework, students[id], (answers(id, style) if style else {}) | changes)

    early = "def oddness(points, query):\n    for p in points:\n        return math.dist(p, query)"
    prying = PRYING.format(secret=str(folder / "secret.txt"), folder=str(home))
    pasted = cell("markdown", "<script>1</script> $a$")
    pasted["attachments"] = {"image.png": {"image/png": PIXEL}}
    files = {
        "honest": file("honest"),
        "habits": file("habits", cosine=NOTEBOOK_HABITS + answers("habits")["cosine"]),
        "careless": file("careless", known_mistake, boastful_accuracy=pasted),
        "slips": file(
            "slips",
            oddness=early,
            cosine="angle_distance = 1 / 0",
            thirsty_cars=f"five_mpgs = {HOSTILE!r}",
        ),
        "copier": file("copier", **answers("honest")),
        "thief": file("honest"),
        "tamperer": file("tamperer", None, cosine=TAMPERING),
        "pryer": file("pryer", None, cosine=prying),
        "endless": file(
            "endless", cosine="while True: pass", oddness="def oddness(a, b):\n    while True: pass"
        ),
        "greedy": file("greedy", cosine="angle_distance = np.ones(2**29).nbytes"),
        "quitter": file("quitter", oddness="import os; os._exit(0)"),
        "corrupt": file("corrupt")[:500],
        "twice": file("twice"),
        "blank": file("blank", None),
    }
    for id, content in files.items():
        (download / f"HW1_{id}_attempt_2026-09-07-18-00-00_hw.ipynb").write_bytes(content)
    later = download / "HW1_twice_attempt_2026-09-08-09-00-00_hw.ipynb"
    later.write_bytes(file("twice", known_mistake))
    (download / "final FINAL.txt").write_bytes(file("renamed"))
    (download / "stray.pdf").write_bytes(b"%PDF")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KNN_TEST_SETTING", "private")
        printed = run("grade", folder, download, *SECONDS)
    calm = shutil.copytree(download, home / "calm")  # nothing in it is held, and so run again
    for id in ("slips", "tamperer", "pryer", "endless", "greedy", "quitter"):
        next(calm.glob(f"*_{id}_*")).write_bytes(files["corrupt"])
    return SimpleNamespace(folder=folder, download=download, calm=calm, printed=printed, file=file)


@pytest.fixture
def copy(course, tmp_path):
    return shutil.copytree(course.folder, tmp_path / "hw")


def test_each_submission_earns_what_it_should(course, gradebook):
    rows = gradebook(course.folder)
    marks = {id: [row[name] for name in QUESTIONS[:3]] for id, row in rows.items()}
    assert marks == {
        **{id: ["1", "2", "2"] for id in ("honest", "habits", "renamed")},
        **{id: ["0.5", "2", "1"] for id in ("careless", "twice")},
        **{id: ["0", "0", "0"] for id in ("copier", "blank", "missing")},
        **{id: ["", "", ""] for id in ("thief", "corrupt", "tamperer")},
        "pryer": ["", "0", "0"],
        "slips": ["0", "0", ""],
        "endless": ["", "0", "2"],
        "greedy": ["", "2", "2"],
        "quitter": ["1", "", "2"],
    }


def test_whatever_is_held_is_listed_and_shown(course):
    expected = {
        "thief": ("file", "is the paper of honest, under the name of thief"),
        "corrupt": ("file", "is damaged"),
        "endless": ("cosine", "more than 3 seconds"),
        "greedy": ("cosine", "it took more than"),
        "quitter": ("oddness", "Python ended"),
        "slips": ("thirsty_cars", "should be a list of numbers"),
        "tamperer": ("cosine", "PermissionError"),
        "pryer": ("cosine", "should be a number"),
    }
    lines = (course.folder / "adjustments.csv").read_text("utf-8-sig").splitlines()
    held = {(id, item): why for id, item, *_, why in csv.reader(lines[1:])}
    shown = parsed(course.folder / "held.html")
    assert {id for id, _ in held} == expected.keys()
    for id, (item, words) in expected.items():
        assert words in held[id, item] and words in shown.text
        assert f"{id}: Held: {item}." in course.printed
    assert "while True: pass" in shown.text and not shown(["img", "script"])


def test_whatever_else_is_odd_is_listed(course):
    for words in (
        "09-00-00_hw.ipynb was counted",
        "missing: Nothing was handed in",
        "copier: boastful_accuracy is identical to the answer of honest",
        "stray.pdf is damaged, or is not a notebook, and is no one's",
    ):
        assert words in course.printed
    assert "habits" not in course.printed.partition("To look at")[2]


def test_a_students_code_finds_nothing_and_harms_nothing(course):
    assert REFUSED in parsed(course.folder / "held.html").text
    assert (course.folder / "secret.txt").read_text() == "a secret for the tests"


def test_feedback_names_mistakes_and_what_people_typed_stays_text(course, gradebook):
    careless = parsed(course.folder / "feedback/careless.html")
    assert "the cosine for the distance" in careless.text and PIXEL in careless.img["src"]
    assert not re.search(r"\.\d{5}", careless.text) and not careless("script")
    feedback = parsed(course.folder / "feedback/slips.html")
    assert "inside the loop" in feedback.text and "ZeroDivisionError" in feedback.text
    assert HOSTILE in feedback.h1.text and f"five_mpgs = {HOSTILE!r}" in feedback.text
    assert not feedback("img") and gradebook(course.folder)["slips"]["name"] == f"'{HOSTILE}"


def test_the_report_counts_mistakes_and_links_to_their_lessons(course):
    report = parsed(course.folder / "report.html")
    share, count, message, lesson = report.table.tr(["th", "td"])
    assert (share.text, count.text) == ("15%", "2 of 13") and "the cosine for" in message.text
    assert "02" in parsed(course.folder / lesson.a["href"]).h1.text
    outcomes = "4 right, 2 partly right, 2 wrong, 1 not attempted, 4 not marked yet"
    assert report.select_one(".bar")["aria-label"] == outcomes


def test_a_replacement_joins_the_earlier_download_and_zeroes_no_one(course, copy, run, gradebook):
    (again := copy.parent / "corrupt.ipynb").write_bytes(course.file("corrupt"))
    with pytest.raises(SystemExit, match=r"marks for honest.*Name the earlier downloads"):
        run("grade", copy, again, *SECONDS)
    assert gradebook(copy) == gradebook(course.folder)
    printed = run("grade", copy, course.calm, again, *SECONDS)
    assert [gradebook(copy)[id]["cosine"] for id in ("corrupt", "honest")] == ["1", "1"]
    assert printed.startswith("[1/1] corrupt\n\n")


def test_one_paper_from_two_unknown_senders_is_held_until_one_is_named(
    course, copy, run, gradebook
):
    (download := copy.parent / "canvas").mkdir()
    (download / "a_901_1_hw.ipynb").write_bytes(course.file("honest"))
    (download / "b_902_2_hw.ipynb").write_bytes(course.file("honest"))
    (download / "c_903_3_blank.ipynb").write_bytes(course.file("blank", None))
    (download / "d_904_4_corrupt.ipynb").write_bytes(b"{")
    (copy / "grades.csv").unlink()
    run("grade", copy, download, *SECONDS)
    rows = gradebook(copy)
    assert "Several people" in rows["honest"]["notes"] and not rows["honest"]["cosine"]
    assert "is damaged" in rows["corrupt"]["notes"] and not rows["blank"]["notes"]
    (copy / "adjustments.csv").write_text("id,item,value,comment\nhonest,file,b_902_2_hw.ipynb,")
    run("grade", copy, download, *SECONDS)
    assert gradebook(copy)["honest"]["cosine"] == "1"


def test_a_blank_copy_with_scratch_work_never_displaces_the_real_one(course, copy, run, gradebook):
    (download := copy.parent / "two").mkdir()
    (download / "a.ipynb").write_bytes(course.file("careless", known_mistake))
    scratch = json.loads(course.file("careless", None))
    scratch["cells"][1]["source"] += "\nx = 1"
    (download / "b.ipynb").write_text(json.dumps(scratch))
    (copy / "grades.csv").unlink()
    run("grade", copy, download, *SECONDS)
    assert "a.ipynb was counted" in gradebook(copy)["careless"]["notes"]


def test_without_fork_as_on_windows_and_macos(course, copy, monkeypatch, run, gradebook):
    monkeypatch.setattr(supervisor, "START", "spawn")
    few = [next(course.download.glob(f"*_{id}_*")) for id in ("habits", "pryer")]
    (copy / "grades.csv").unlink()
    run("grade", copy, *few, "--seconds", 30)
    assert gradebook(copy)["habits"] == gradebook(course.folder)["habits"]
    assert REFUSED in parsed(copy / "held.html").text


def test_nothing_is_graded_where_notebooks_cannot_run(course, copy, monkeypatch, run, gradebook):
    monkeypatch.setattr(supervisor, "START", "no such way")
    with pytest.raises(SystemExit, match="the process that runs notebooks has ended"):
        run("grade", copy, course.download)
    assert gradebook(copy) == gradebook(course.folder)


def test_another_homeworks_paper_is_not_graded_against_this_one(course, copy, run, gradebook):
    other = re.sub(rb"stamp `\w+`", b"stamp `abcdef`", course.file("missing"))
    (path := copy.parent / "missing.ipynb").write_bytes(other)
    with pytest.raises(SystemExit, match="holds no paper of this homework"):
        run("grade", copy, path)
    download = shutil.copytree(course.calm, copy.parent / "mixed")
    shutil.copy(path, download)
    run("grade", copy, download, *SECONDS)
    row = gradebook(copy)["missing"]
    assert "is a paper of another homework" in row["notes"] and not row["total"]


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_would_publish_nothing_of_the_folder(copy):
    subprocess.run(["git", "init", "-q"], cwd=copy.parent, check=True)
    assert not subprocess.check_output(["git", "status", "--porcelain"], cwd=copy.parent)


def test_written_answers_are_marked_in_a_browser(course, copy, page, monkeypatch, run, gradebook):
    assert f'mark "{course.folder}"' in course.printed
    assert gradebook(copy)["careless"]["total"] == "" and gradebook(copy)["blank"]["total"] == "0"
    questions = (copy / "questions.py").read_text("utf-8")
    (copy / "questions.py").write_text(questions.rstrip('"\n') + ' So $a^2$.\n"""', "utf-8")
    run("grade", copy, course.calm, *SECONDS)
    for sheet in (copy / "written/submitted").iterdir():  # each takes nbgrader a while
        if sheet.name != "careless":
            shutil.rmtree(sheet)
    monkeypatch.setenv("PATH", os.defpath)  # as when the environment is not activated
    with jupyterlab(copy.parent, "mark", str(copy)) as server:
        page.goto(f"{server['url']}?token={server['token']}")
        page.get_by_role("link", name="Submission #1").click()
        page.get_by_text("<script>1</script> $a$").wait_for()
        page.wait_for_load_state("networkidle")
        page.locator("mjx-container svg").wait_for()  # the guide's formula, and not the student's
        assert page.get_by_alt_text("A picture").evaluate("image => image.naturalWidth") == 1
        for field, text in {"input.score": "1.5", "textarea.comment": "Name the baseline."}.items():
            with page.expect_response(lambda response: response.request.method == "PUT"):
                page.locator(field).fill(text)
                page.locator(field).blur()
    run("grade", copy, course.calm, *SECONDS)
    assert gradebook(copy)["careless"]["total"] == "5"
    assert "Name the baseline." in parsed(copy / "feedback/careless.html").text

    download = shutil.copytree(course.calm, copy.parent / "later")
    path = next(download.glob("*careless*"))
    notebook = json.loads(path.read_bytes())
    notebook["cells"][-1]["source"] = "On second thoughts."
    path.write_text(json.dumps(notebook))
    run("grade", copy, download, *SECONDS)
    assert gradebook(copy)["careless"]["total"] == ""
