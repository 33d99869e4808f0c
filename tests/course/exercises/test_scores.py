"""Exercises whose answer is a model's score, or a curve of scores. They are found, not listed."""

import re

import pytest

from knnlib.course.exercises import (
    all_exercises,
    judge,
    key_for,
    kind_of,
    run_code,
    solved,
    without_check,
)
from knnlib.course.exercises.keys import ESTIMATOR, Work

CHECK = "from knnlib.course import check\n"
ROWS = "wrong number of training rows"
# Each is a pattern in a solution, what a student might put there, and what may truly be said of it.
NEARBY = {
    "k": (r"n_neighbors=\d+", [f"n_neighbors={k}" for k in range(1, 16)], "number of neighbors"),
    "seed": (r"random_state=\d+", [f"random_state={n}" for n in (*range(12), 42, 123)], ROWS),
    "test size": (r"test_size=[\d.]+", [f"test_size={n}" for n in (0.1, 0.2, 0.3, 0.5)], ROWS),
    "folds": (
        r"cv=\w+",
        ["cv=3", "cv=10", *(f"cv=Folds(5, shuffle=True, random_state={n})" for n in range(1, 8))],
        "^$",
    ),
    "weights": (r"(n_neighbors=\w+)", [r"\1, weights='distance'"], "weights"),
    "metric": (r"(n_neighbors=\w+)", [r"\1, p=1", r"\1, p=3"], "metric"),
}
USING_MODELS = [
    name
    for name, exercise in all_exercises().items()
    if ESTIMATOR.search(exercise.code) and not re.search(r"^(def|class) ", exercise.code, re.M)
]


@pytest.fixture(scope="module")
def checked(notebook):
    """Run a cell in place of a solution, and check it from that cell as a student does."""

    def check(name, code):
        exercise = all_exercises()[name]
        code = f"from sklearn.model_selection import KFold as Folds\n{CHECK}{code}"
        given = run_code(exercise.context, code, {})
        cell = f'{code}\nfeedback = check("{name}", {exercise.variable})'
        return notebook(cell, variables=given)["feedback"]

    return check


@pytest.mark.slow
@pytest.mark.parametrize("name", USING_MODELS)
def test_a_nearby_choice_is_never_accused_of_another_mistake(checked, name):
    key = key_for(name)
    if kind_of(key.answer) == "model":
        pytest.skip("its answer is the model itself")
    # A key may know this very change, such as k = 5 by leaving n_neighbors out.
    for what, (pattern, choices, true_words) in NEARBY.items():
        known = {said for said, work in key.edits.items() if changes(pattern, key.code, work.code)}
        for code in {re.sub(pattern, choice, key.code) for choice in choices} - {key.code}:
            said = checked(name, code).mistake or ""
            assert not said or said in known or re.search(true_words, said), (what, code, said)


def changes(pattern, code, edited):
    return re.findall(pattern, code) != re.findall(pattern, edited)


@pytest.mark.parametrize("name", USING_MODELS)
def test_either_library_passes(checked, name):
    code = without_check(solved(all_exercises()[name].code))
    swapped = re.sub(r"KNeighbors(\w+\()", r"knnlib.KNN\1", code).replace("kneighborsc", "knnc")
    assert checked(name, f"import knnlib\n{swapped}")


SETUP = """
from knnlib import datasets
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
birds = datasets.load_penguins().dropna()
X, y = birds[["bill_length_mm", "bill_depth_mm"]], birds["sex"]
"""
SOLUTION = """
A, T, a, t = train_test_split(X, y, stratify=y, random_state=0)
model = KNeighborsClassifier(5).fit(A, a)
s = model.score(T, t)
"""
FITTING = "model = KNeighborsClassifier(5).fit(A, a)"
EDITS = """EDITS = {
    "Scored on training rows.": ("score(T, t)", "score(A, a)"),
    "Fitted on test rows.": ("fit(A, a)", "fit(T, t)"),
    "Not stratified.": ("stratify=y,", ""),
}"""


@pytest.mark.parametrize(
    ("right", "wrong", "words", "is_named"),
    [
        ("score(T, t)", "score(A, a)", "Scored on training rows.", True),
        ("fit(A, a)", "fit(T, t)", "Fitted on test rows.", True),
        ("stratify=y,", "", "Not stratified.", True),
        ("fit(A, a)", "fit(X, y)", "leakage", True),
        ("Classifier(5)", "Classifier(3)", "number of neighbors", True),
        ("random_state=0", "random_state=42", "random_state too", False),
        # With no model left behind, or another in its place, there is only the number.
        ("(A, a)\ns = model.score", "(T, t)\nmodel, s = 0, model.score", "another cause", False),
        ("score(T, t)", "score(A, a)\nprint(model.fit(X, y))", "another cause", False),
        ("score(T, t)", "score(A, a)\nmodel = KNeighborsClassifier(9)", "another cause", False),
        ("score(T, t)", f"score(A, a)\nA, a = T, t\n{FITTING}", "another cause", False),
    ],
)
def test_a_score_is_explained_by_the_model_behind_it(
    write_key, notebook, right, wrong, words, is_named
):
    code = SOLUTION.replace(right, wrong)
    work = Work(code, notebook(SETUP, code), "s")
    found = judge(write_key(SETUP, SOLUTION, "s", EDITS), work.answer, work)
    assert words in found.message and found.is_named == is_named


def test_a_score_with_no_cell_behind_it_is_told_the_likeliest_causes_first(write_key, notebook):
    score = notebook(SETUP, SOLUTION.replace("stratify=y,", ""))["s"]
    found = judge(write_key(SETUP, SOLUTION, "s", EDITS), score)
    assert found.message.startswith("Check k and the rows") and not found.is_named


def test_the_whole_flat_top_of_a_curve_is_accepted():
    key = key_for("best_k_for_engines")
    assert [k for k in range(1, 41) if judge(key, k).verdict == "Correct"] == [*range(13, 41)]
