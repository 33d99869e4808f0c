"""The committed notebooks are what the sources build. nbval checks their outputs."""

import re

import jupytext
import nbformat
import pytest

from knn_course.lessons.build import EDITIONS, authored_parts
from knn_course.lessons.notebooks import notebook, tagged
from knnlib.course.exercises import exercises_in, lesson_files, read_cells, solved, statements

FILES = lesson_files()
LESSONS = FILES[:-2]  # the last two are the review and the glossary


def each(sources):
    return pytest.mark.parametrize("source", sources, ids=lambda path: path.stem)


def saved(source, folder):
    return nbformat.read(folder / f"{source.stem}.ipynb", 4)


def code_cells(source, folder):
    return [cell for cell in saved(source, folder).cells if cell.cell_type == "code"]


each_edition = pytest.mark.parametrize("folder", EDITIONS, ids=lambda path: path.name)


@each(FILES)
@each_edition
def test_the_notebook_is_in_step_with_its_source(source, folder):
    fresh = notebook(source, EDITIONS[folder])
    assert authored_parts(saved(source, folder)) == authored_parts(fresh), "run knn-course build"


@each(LESSONS)
@each_edition
def test_it_was_run_in_order_and_only_guesses_and_keys_are_missing(source, folder):
    worked = folder.name == "solutions"
    for count, cell in enumerate(code_cells(source, folder), start=1):
        if tagged(cell, "reveal"):
            assert bool(cell.outputs) == worked
        else:
            assert cell.execution_count == count
        if tagged(cell, "exercise"):
            verdict = cell.outputs[-1].data["text/plain"]
            assert verdict.startswith("Correct" if worked else "Not attempted")
        assert not [o for o in cell.outputs if "ename" in o or o.get("name") == "stderr"]
        assert not re.search("SOLUTION|STARTER|MISTAKES|EDITS", cell.source)


@each(LESSONS)
@each_edition
def test_every_figure_has_alt_text_where_jupyterlab_reads_it(source, folder):
    outputs = [o.get("data", {}) for cell in code_cells(source, folder) for o in cell.outputs]
    figures = [data for data in outputs if "image/png" in data]
    alts = [re.search(r'<img[^>]* alt="([^"]*)"', data["text/html"])[1] for data in figures]
    assert alts and min(len(alt.split()) for alt in alts) > 12


@each(LESSONS)
def test_exercises_and_the_lesson_keep_out_of_each_others_variables(source):
    """So a skipped exercise blocks no cell, and `check` has the data that the student has."""
    set_by = {}
    for cell in read_cells(source):
        if not cell.is_code or "key" in cell.words:
            continue
        role = next((word for word in ("setup", "exercise") if word in cell.words), "lesson")
        stranger = {"exercise": "lesson", "lesson": "exercise"}.get(role, "")
        code = re.sub(r"explore\.compare\(\w+", "explore.compare(...", solved(cell.text))
        for statement in statements(code):
            own = statement.defines | statement.changes
            assert not {n for n in statement.reads - own if set_by.get(n) == stranger}, cell.text
            set_by |= dict.fromkeys(own - {"plt"}, role)
        set_by |= dict.fromkeys(re.findall(r"(\w+) = working\(", code), "setup")  # right either way


@each(LESSONS)
def test_going_back_to_an_exercise_overwrites_nothing_that_the_lesson_still_needs(source):
    by_exercises, by_lesson, needed = set(), set(), set()
    for cell in read_cells(source):
        own = set()
        for statement in statements(solved(cell.text)) if cell.is_code else []:
            if not {"exercise", "key"} & set(cell.words):
                needed |= (statement.reads - own) & by_lesson
            own |= statement.defines
        if "exercise" in cell.words:
            by_exercises |= own
        elif "key" not in cell.words:
            by_lesson |= own - set(re.findall(r"(\w+) = working\(", cell.text))
    assert needed and not needed & by_exercises


@each(LESSONS)
def test_the_parts_of_a_lesson(source):
    cells = read_cells(source)
    assert 2 <= sum("quiz" in cell.words for cell in cells) <= 3
    assert any("reveal" in cell.words for cell in cells)
    slides = [cell for cell in cells if "slide" in cell.words]
    assert all(cell.text.startswith("#") or cell.options.get("heading") for cell in slides)
    assert all(re.match("Core|Stretch", exercise.heading) for exercise in exercises_in(source))
    (recap,) = (cell.text for cell in cells if cell.text.startswith("## Recap"))
    assert f"({FILES[FILES.index(source) + 1].stem}.ipynb)" in recap


@each(FILES)
def test_links_to_other_lessons_lead_somewhere(source):
    linked = re.findall(r"\]\((\w+)\.ipynb\)", source.read_text("utf-8"))
    assert linked and set(linked) <= {path.stem for path in FILES}


@each(FILES)
def test_jupytext_reads_the_same_cells(source):
    theirs = [(c.cell_type == "code", c.source.strip()) for c in jupytext.read(source).cells]
    assert theirs == [(cell.is_code, cell.text) for cell in read_cells(source)]
