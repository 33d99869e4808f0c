"""knn-course update, from the notebooks of each release to the current ones."""

import json
import shutil
from itertools import count
from uuid import uuid4

import nbformat
import pytest
from nbformat import v4

from knn_course.lessons import as_bytes, cell_id, chosen, tagged, text_digest, unrun
from knn_course.lessons.build import run
from knn_course.starting.workspace import copy
from knn_course.updating import copies, out_of_date, update
from knn_course.updating.cells import checked, is_work
from knn_course.updating.merge import merge
from knnlib.course.exercises import CORRECT, verdict_in
from knnlib.paths import NOTEBOOKS

NAME = "03_voting.ipynb"
KEPT = "03_voting.before-update.ipynb"


def read(path):
    return nbformat.read(path, 4)


def texts(made):
    return [cell.source for cell in made.cells]


def added(text):
    return v4.new_code_cell(text, id=str(uuid4()))


def worked(released, name):
    """The released lesson with every exercise solved, and a cell of the student's at the end."""
    made = read(released / name)
    for cell, solved in zip(made.cells, read(released / "solutions" / name).cells, strict=True):
        cell.source = solved.source
    made.cells.append(added("mine = 'é'"))
    return made


@pytest.fixture(scope="module", params=[1, 2])
def released(release, request):
    return release(request.param).folder / "notebooks"


@pytest.fixture(scope="module")
def newer(tmp_path_factory):
    """Two of the current lessons, revised so that they are sure to differ from the released."""
    folder = tmp_path_factory.mktemp("newer")
    for name in ("02_distances.ipynb", NAME):
        made = read(NOTEBOOKS / name)
        made.cells.append(v4.new_markdown_cell("New.", id=cell_id("New.", 1)))
        made.metadata.knnlib.built_from = text_digest(made)
        nbformat.write(made, folder / name)
    return folder


@pytest.fixture
def begun(released, newer, tmp_path, monkeypatch):
    monkeypatch.setattr(copies, "NOTEBOOKS", newer)
    shutil.copy(released / "02_distances.ipynb", tmp_path)
    nbformat.write(worked(released, NAME), tmp_path / NAME)
    return tmp_path


def snapshot(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_untouched_is_replaced_and_edited_is_merged(begun, newer):
    before, work = snapshot(begun), [c.source for c in read(begun / NAME).cells if is_work(c)]
    update(begun)
    after, merged = snapshot(begun), read(begun / NAME)
    assert set(after) == {*before, KEPT} and after[KEPT] == before[NAME]
    assert after["02_distances.ipynb"] == as_bytes(unrun(newer / "02_distances.ipynb"))
    nbformat.validate(merged)
    assert len(work) > 2 and all(texts(merged).count(text) == 1 for text in work)
    prose = [cell.source for cell in read(newer / NAME).cells if not tagged(cell, "exercise")]
    assert [text for text in texts(merged) if text in prose] == prose
    names = [name for cell in merged.cells for name in checked(cell)]
    assert len(names) == len(set(names))
    update(begun)
    assert snapshot(begun) == after


def test_starting_says_so_and_changes_nothing(begun, capsys):
    before = snapshot(begun)
    assert copy(begun, chosen([])) and before.items() <= snapshot(begun).items()
    assert "An update is available for 02_distances.ipynb, 03_voting" in capsys.readouterr().out


def test_a_renamed_lesson_keeps_its_name(begun):
    (begun / NAME).rename(begun / "week 3.ipynb")
    update(begun)
    assert {"mine = 'é'", "New."} <= set(texts(read(begun / "week 3.ipynb")))


def test_a_front_end_that_drops_ids_and_metadata_loses_no_work(begun):
    saved = json.loads((begun / NAME).read_bytes())
    for cell in saved["cells"]:
        del cell["id"]
    (begun / NAME).write_text(json.dumps(saved | {"nbformat_minor": 0}, indent=2), "utf-8-sig")
    answers = ["".join(c["source"]) for c in saved["cells"] if "check(" in "".join(c["source"])]
    update(begun)
    assert {*answers, "mine = 'é'", "New."} <= set(texts(read(begun / NAME)))


@pytest.mark.parametrize("share", [0, 0.6, 0.9999])
def test_a_half_saved_lesson_is_named_and_left_alone(begun, share, capsys):
    whole = (begun / NAME).read_bytes()
    (begun / NAME).write_bytes(cut := whole[: int(len(whole) * share)])
    update(begun)
    assert (begun / NAME).read_bytes() == cut and not out_of_date(begun)
    assert f"{NAME} is damaged. Jupyter may have a copy" in capsys.readouterr().out


def test_other_notebooks_are_left_alone(begun, released):
    update(begun)
    shutil.copy(released / "solutions" / NAME, begun / "solutions.ipynb")
    nbformat.write(v4.new_notebook(cells=[added("check('jaccard', f)")]), begun / "scratch.ipynb")
    (begun / "broken.ipynb").write_text("{")
    own, assignment = read(released / NAME), read(released / NAME)
    own.metadata.knnlib.own = True
    assignment.cells[1].metadata.nbgrader = {"locked": True}
    nbformat.write(own, begun / "03_our_version.ipynb")
    nbformat.write(assignment, begun / "assignment.ipynb")
    before = snapshot(begun)
    update(begun)
    assert snapshot(begun) == before


def test_todays_solutions_will_be_left_alone_too(begun):
    update(begun)
    shutil.copy(NOTEBOOKS / "solutions" / NAME, begun / "solutions.ipynb")
    assert not out_of_date(begun)


def test_an_answer_that_passed_and_was_undone_does_not_make_a_copy_the_solutions(begun, released):
    made, solutions = read(released / NAME), read(released / "solutions" / NAME)
    place = next(i for i, cell in enumerate(made.cells) if tagged(cell, "exercise"))
    made.cells[place].outputs = solutions.cells[place].outputs
    nbformat.write(made, begun / NAME)
    assert begun / NAME in out_of_date(begun)


def test_an_interruption_at_any_write_loses_nothing(begun, failing_write, tmp_path_factory):
    before = snapshot(begun)
    for n in count():
        folder = shutil.copytree(begun, tmp_path_factory.mktemp("try"), dirs_exist_ok=True)
        try:
            with failing_write(n, KeyboardInterrupt):
                update(folder)
            break
        except KeyboardInterrupt:
            assert before[NAME] in snapshot(folder).values()
        update(folder)
        assert set(snapshot(folder)) == {*before, KEPT} and not out_of_date(folder)
        assert (folder / KEPT).read_bytes() == before[NAME]
    assert n == 3


def test_an_earlier_original_is_not_replaced(begun):
    (begun / KEPT).write_text("from the last update")
    update(begun)
    assert (begun / KEPT).read_text() == "from the last update"
    assert (begun / "03_voting.before-update-2.ipynb").exists()


@pytest.mark.slow
@pytest.mark.parametrize("number", range(1, 15))
def test_nothing_is_lost_the_answers_pass_and_the_lesson_runs(released, number):
    path = next(released.glob(f"{number:02}_*.ipynb"), None)
    if not path:
        pytest.skip("the lesson is newer than this release")
    saved = worked(released, path.name)
    for place in range(len(saved.cells), 2, -3):
        code = f"X, y = datasets.make_clouds(50)\nsum = model = np = TinyKNN({place})"
        saved.cells.insert(place, added(code))
    merged = merge(saved, read(NOTEBOOKS / path.name))
    nbformat.validate(merged)
    assert {cell.source for cell in saved.cells if is_work(cell)} <= set(texts(merged))

    run(chosen([str(number)])[0], merged)
    outputs = [output for cell in merged.cells for output in cell.get("outputs", [])]
    assert [output.evalue for output in outputs if output.output_type == "error"] == []
    passing = {
        name
        for cell in merged.cells
        for name in checked(cell)
        if verdict_in(cell.outputs[-1]) == CORRECT
    }
    assert passing == {name for cell in saved.cells for name in checked(cell)}
