"""Setting a homework proves that it can be graded."""

import re
import shutil
import subprocess
import sys

import pytest

from benchmarks.made_up_class import RIGHT, answers_in, handed_in
from knn_course.homework.papers import Homework
from knn_course.homework.questions import bank

OWN = '''\
# %% draw name="own_data"
row = rng.integer(0, 2)
assert len(pd.read_csv("private.csv"))

# %% [markdown]
"""
# Your own data

What is the depth in row {{row}}?
"""

# %% exercise
wells = pd.read_csv("wells.csv")

### BEGIN SOLUTION
depth = wells["depth"][{{row}}]
### END SOLUTION

check("own_data", depth)

# %% key
HINT = "Look it up."

# %% draw name="no_loop"
scale = rng.integer(2, 9)

# %% [markdown]
"""
# No loop

Scale by {{scale}}.
"""

# %% exercise
def scaled(values):
    ### BEGIN SOLUTION
    return np.multiply(values, {{scale}})
    ### END SOLUTION

check("no_loop", scaled)

# %% key
from knnlib.course.exercises.demands import no_loops as demand

HINT = "NumPy does it."
CASES = [([1, 2],), ([3],)]
EDITS = {"You added.": ("np.multiply", "np.add")}

def use(answer, values):
    return answer(values + [5])
'''


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "roster.csv").write_text("ID\ns1\ns2\ns3")
    (tmp_path / "wells.csv").write_text("depth\n12.5\n30.25\n7.75")
    (tmp_path / "private.csv").write_text("answer\n1")
    (tmp_path / "hw").mkdir()
    return tmp_path / "hw"


def test_data_figures_and_the_whole_key_reach_the_grader(folder, run, gradebook, monkeypatch):
    pytest.importorskip("nbgrader", reason="grading needs the teach extra")
    figures = [template.source for template in bank() if "figure(" in template.task]
    (folder / "questions.py").write_text("\n".join([OWN, *figures]), "utf-8")
    assert "with wells.csv in it" in run("homework", folder, "roster.csv")
    posted = (folder / "homework.html").read_text("utf-8")
    assert 'download="wells.csv"' in posted and "private.csv" not in posted

    homework = Homework(folder)
    (download := folder.with_name("in")).mkdir()
    for student, body in zip(
        homework.students,
        ["np.multiply(values, {})", "np.add(values, {})", "[one * {} for one in values]"],
        strict=True,
    ):
        answers = answers_in(RIGHT["as worked"], homework, student)
        scale = re.search(r", (\d)\)", answers["no_loop"])[1]
        answers["no_loop"] = f"def scaled(values):\n    return {body.format(scale)}"
        (download / f"{student.id}.ipynb").write_bytes(handed_in(homework, student, answers))
    monkeypatch.chdir(download)
    run("grade", folder, ".")
    assert [row["total"] for row in gradebook(folder).values()] == ["6", "5.5", "5.5"]
    assert (folder / "feedback/s1.html").read_text("utf-8").count('<img src="data:image/png') == 4


def test_a_question_that_cannot_be_graded_is_not_handed_out(folder, run):
    wells = shutil.move("wells.csv", folder.parent / "elsewhere.csv")
    (folder / "questions.py").write_text(OWN.replace('"wells.csv"', repr(str(wells))))
    with pytest.raises(SystemExit, match="'own_data' fails in the grader"):
        run("homework", folder, "roster.csv")
    assert not (folder / "papers").exists() and not (folder / "homework.html").exists()


def test_the_standard_library_is_open_where_python_reports_another_prefix(tmp_path):
    """As Homebrew's does."""
    code = (
        "import sys; from knn_course.homework.restrictions import restrict\n"
        "sys.base_prefix = '/opt/elsewhere'; restrict(); import colorsys"
    )
    paths = f"import sys; sys.path.insert(0, {sys.modules['knn_course'].__path__[0] + '/..'!r})\n"
    subprocess.run([sys.executable, "-c", paths + code], cwd=tmp_path, check=True)
