"""Building a source outside the course, and checking answers in the folder that it hands out."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from knn_course import Problem
from knn_course.cli import main
from knn_course.lessons import notebook
from knn_course.lessons.build import build, built, handout
from knn_course.lessons.own import companions, data_files
from knnlib.course import solution
from knnlib.course.exercises import all_exercises, lesson_files, unsolved
from knnlib.course.guesses import GUESS

ROOT = Path(__file__).parents[2]
# The exercise has the name of one of the course's.
LESSON = '''# %% slide [markdown]
"""
# Café
"""

# %% setup
from pathlib import Path

from knnlib.course import check

numbers = [int(line) for line in Path("data/n.csv").read_text().split()]  # not "marks.csv"

# %% exercise
### BEGIN SOLUTION
total = sum(numbers)
### END SOLUTION

check("jaccard", total)

# %% key
HINT = "Add them."
MISTAKES = {"You counted them.": len(numbers)}
'''


def write(folder, text=LESSON):
    (folder / "data").mkdir(parents=True, exist_ok=True)
    (folder / "data/n.csv").write_text("20\n22\n")
    (folder / "marks.csv").write_text("s01,100")
    (folder / "03_sums.py").write_text(text, "utf-8")
    return folder / "03_sums.py"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    source = write(tmp_path_factory.mktemp("own"))
    build(source)
    return source


@pytest.fixture
def source(original, tmp_path):
    return shutil.copytree(original.parent, tmp_path / "own") / original.name


@pytest.fixture(autouse=True)
def forget_the_lesson():
    yield
    all_exercises.cache_clear()


def as_student(folder, code):
    variables = os.environ | {"PYTHONPATH": str(ROOT), "KNNLIB_PROGRESS": ""}
    command = [sys.executable, "-c", f"from knnlib.course import check, progress, solution\n{code}"]
    done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)
    return done.stdout + done.stderr


def test_students_get_the_named_data_and_nothing_else(source):
    folder = source.parent / "handout"
    files = {p.relative_to(folder).as_posix() for p in folder.rglob("[!.]*.*")}
    assert files == set(handout(source)) == {"03_sums.ipynb", "03_sums.keys", "data/n.csv"}
    assert "sum(numbers)" not in (folder / "03_sums.ipynb").read_text("utf-8")


def test_copy_brings_the_handout_and_replaces_nothing(source, tmp_path):
    (tmp_path / "mine/data").mkdir(parents=True)
    (tmp_path / "mine/data/n.csv").write_text("42")
    main(["copy", str(tmp_path / "mine"), str(source)])
    assert (tmp_path / "mine/data/n.csv").read_text() == "42"
    assert "Correct" in as_student(tmp_path / "mine", "print(check('03_sums-jaccard', 42))")
    write(source.parent, LESSON.replace("Add", "Sum"))
    with pytest.raises(SystemExit, match="has changed"):
        main(["copy", str(tmp_path / "other"), str(source)])


def test_a_cell_with_interact_asks_to_be_run(tmp_path):
    cell = "# %%\nfrom ipywidgets import interact\ninteract(lambda k: print(k), k=(1, 9));"
    build(source := write(tmp_path, f"{LESSON}\n{cell}"))
    made = built(source)
    assert "To get the controls" in made.cells[-1].outputs[0].data["text/html"]
    assert "widgets" not in made.metadata


def test_what_a_cell_prints_is_saved_as_one_output_however_it_arrived(tmp_path):
    cell = "# %%\nfor n in range(3):\n    print(n, flush=True)"
    build(source := write(tmp_path, f"{LESSON}\n{cell}"))
    assert [output.text for output in built(source).cells[-1].outputs] == ["0\n1\n2\n"]


def test_students_get_the_checks_and_ours_are_unchanged(source):
    said = as_student(
        source.parent / "handout",
        "import os; os.chdir('..'); os.remove('data/n.csv')\n"
        "print(check('03_sums-jaccard', 2), check('03_sums-jaccard', 42).verdict, progress())\n"
        "print(solution('jaccard'))",
    )
    assert "You counted them." in said and "Correct" in said and "03 Sums" in said
    assert str(solution("jaccard")) in said


@pytest.mark.parametrize("keys", [None, b"\xff\xfe", b"# %% exercise\ntotal ="])
def test_lost_keys_are_named_and_cost_only_their_lesson(tmp_path, keys):
    if keys:
        (tmp_path / "03_sums.keys").write_bytes(keys)
    said = as_student(tmp_path, "progress(); check('03_sums-jaccard', 42)")
    assert "need the file 03_sums.keys" in said


def test_publishers_get_the_keys(source):
    assert 'check("03_sums-jaccard", total)' in built(source).cells[-1].source
    assert "sum(numbers)" in str(solution("03_sums-jaccard"))


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [("data/n.csv", "20", "21"), ("03_sums.py", "Add", "Sum"), ("03_sums.py", "Caf", "Th")],
)
def test_a_change_needs_a_build(source, name, old, new):
    path = source.parent / name
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(Problem, match=r"Run: knn-course build .*03_sums"):
        built(source)


def test_build_repeats_itself_and_respects_edits(source):
    first = handout(source)
    build(source)
    assert handout(source) == first

    path = source.parent / "handout/03_sums.ipynb"
    edited = nbformat.read(path, 4)
    edited.cells[0].source += " of mine"
    nbformat.write(edited, path)
    with pytest.raises(Problem, match="edited by hand"):
        build(source)
    path.write_text("{")
    with pytest.raises(Problem, match=r"03_sums\.ipynb is damaged"):
        build(source)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"data/n.csv"', '"data/" + "n.csv"', "FileNotFoundError.*whole name"),
        ("# %% exercise", "# %%\nnumbers.append(1)\n\n# %% exercise", "solution fails"),
    ],
)
def test_a_lesson_that_would_fail_students_is_not_saved(source, old, new, words):
    before = (source.parent / "handout/03_sums.ipynb").read_bytes()
    with pytest.raises(Problem, match=words):
        build(write(source.parent, LESSON.replace(old, new)))
    assert (source.parent / "handout/03_sums.ipynb").read_bytes() == before


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (LESSON, "", "begin with"),
        ("% setup", "% set-up", "unknown cell role 'set-up'"),
        ("% setup", '% setup title="A"', "unknown option 'title'"),
        ('check("jaccard", total)', "", "must end with check"),
        ("### END SOLUTION", "", "between ### BEGIN"),
        ("# %% key", "# %%", "must be followed"),
        ("% slide", "% quiz", r"one \[x\] option"),
        ("HINT", "CLUE", "sets HINT"),
        ("# %% setup", LESSON[LESSON.index("# %% exercise") :] + "# %% setup", "two exercises"),
        ("total = sum(numbers)", "print(42)", "must set total"),
    ],
)
def test_an_error_in_the_source_is_named(tmp_path, old, new, words):
    with pytest.raises(Problem, match=f"03_sums.py: .*{words}"):
        notebook(write(tmp_path, LESSON.replace(old, new)), unsolved)


def test_a_source_as_editors_save_it(tmp_path):
    source = write(tmp_path)
    clean = notebook(source, unsolved), companions(source)
    source.write_text(LESSON.replace('"jaccard"', "'jaccard'"), "utf-8-sig", newline="\r\n")
    assert (notebook(source, unsolved), companions(source)) == clean
    source.write_text(LESSON.replace('"""\n# Café\n"""', "# # Café"), "utf-8")  # as jupytext does
    assert notebook(source, unsolved) == clean[0]
    source.write_text(LESSON, "cp1252")
    with pytest.raises(Problem, match="not in UTF-8"):
        notebook(source, unsolved)


def test_each_mention_of_its_own_exercises_is_renamed(tmp_path):
    calls = 'hint("{0}"), solution("{0}"), working("{0}"), hint("euclidean_by_hand")'
    source = write(tmp_path, f"{LESSON}\n# %%\n{calls.format('jaccard')}")
    assert notebook(source, unsolved).cells[-1].source == calls.format("03_sums-jaccard")


def test_sources_of_the_first_release_are_read_as_they_were(release):
    released = release(1).folder / "notebooks"
    for source in lesson_files(released / "source"):
        cells = nbformat.read(released / f"{source.stem}.ipynb", 4).cells
        now = [c.source.replace(f"{source.stem}-", "") for c in notebook(source, unsolved).cells]
        assert [text.removeprefix(GUESS) for text in now] == [cell.source for cell in cells]


def test_pictures_travel_and_files_from_elsewhere_are_refused(tmp_path):
    source = write(tmp_path / "own", LESSON.replace("# Café", "# Café\n![A map](./map.png)"))
    (tmp_path / "own/map.png").touch()
    assert list(data_files(source)) == ["data/n.csv", "map.png"]
    (tmp_path / "n.csv").touch()
    for name in ("../n.csv", (tmp_path / "n.csv").as_posix()):
        with pytest.raises(Problem, match="students will not have"):
            data_files(write(tmp_path / "own", LESSON.replace("data/n.csv", name)))
