import matplotlib.pyplot as plt
import pytest

from knnlib.course.exercises import judge

SETUP = """
import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.figure import Figure
ks, train, test = [1, 3, 5, 9], [1, 0.9, 0.8, 0.7], [0.6, 0.8, 0.75, 0.7]
names = ["ant", "bee", "cat", "dog"]
"""
BOTH = "ax.plot(ks, train, label='train'); ax.plot(ks, test, label='test'); "
LABELS = "ax.set(xlabel='k', ylabel='score'); "
LETTERED = LABELS + "ax.legend()"
WRONG = """
errors = Figure().subplots()
errors.plot(ks, [1 - s for s in train])
errors.plot(ks, [1 - s for s in test])
MISTAKES = {"These are errors.": errors}
"""
CURVES = {
    BOTH + LETTERED + "; ax = fig": "Correct",
    BOTH + "ax.axvline(3); ax.plot(3, 0.8, '*'); ax.set_xscale('log'); " + LETTERED: "Correct",
    "ax.scatter(ks[::-1], test[::-1], label='b'); ax.plot(ks, train, 'o', label='a'); "
    + LETTERED: "Correct",
    "pd.DataFrame({'a': train, 'b': test}, ks).plot(ax=ax); " + LABELS: "Correct",
    "dots = ax.scatter(ks + ks, train + test, c=[0] * 4 + [1] * 4); "
    + LABELS
    + "ax.legend(*dots.legend_elements())": "Correct",
    BOTH + "ax.set(xlabel='neighbors', ylabel='score for each k'); ax.legend()": "Correct",
    BOTH + "ax.set(xlabel='Score', ylabel='k'); ax.legend()": "other axis",
    BOTH + "ax.set(xlabel='share right', ylabel='k'); ax.legend()": "other axis",
    BOTH + "ax.set(xlabel='mean score', ylabel='value of k'); ax.legend()": "other axis",
    "ax.plot(ks, train, label='train'); "
    "[ax.scatter(k, s, label='test' if k == 1 else None) for k, s in zip(ks, test)]; "
    + LETTERED: "Correct",
    "ax = ...": "Not attempted",
    "ax = plt": "Give check the Axes",
    "pass": "Nothing shows",
    BOTH + "ax.legend()": "set_xlabel",
    BOTH + LABELS: "ax.legend()",
    "ax.plot(ks, train); ax.plot(ks, test); " + LETTERED: "ax.legend()",
    "ax.plot(ks, train, label='Test'); ax.plot(ks, test, label='Train'); "
    + LETTERED: 'x = 1 for "train"',
    "ax.plot(train, ks); ax.plot(test, ks)": "swapped",
    "ax.plot(train); ax.plot(test)": "no x values",
    "ax.plot(ks, train)": 'for "test"',
    "ax.plot(ks, train); ax.plot(ks, test[::-1])": "does not show the data",
    "ax.scatter(ks, [0.4, 0.2, 0.25, 0.3]); ax.plot(ks, [0, 0.1, 0.2, 0.3])": "These are errors",
}
BARS = {
    "ax.barh(names[::-1], test[::-1]); ax.set_xlabel('score')": "Correct",
    "pd.Series(test, names).sort_values().plot.bar(ax=ax); " + LABELS: "Correct",
    "ax.bar(range(4), test); ax.set_xticks(range(4), names); " + LABELS: "Correct",
    "ax.bar(names, [100 * share for share in test]); " + LABELS: "Correct",
    "[ax.plot(name, share) for name, share in zip(names, test)]; " + LABELS: "Nothing shows",
    "ax.bar(names, test)": "set_ylabel",
    "ax.bar(names[::-1], test); " + LABELS: "does not show the data",
}


def cell(drawing):
    return f"fig, ax = plt.subplots()\n{drawing}\nplt.show()"


@pytest.fixture(scope="module")
def keys(write_key):
    guide = "ax.plot([1, 9], [0.5, 0.5], label='chance'); "
    return {
        "curves": write_key(SETUP, cell(BOTH + guide + LETTERED), "ax", WRONG),
        "bars": write_key(SETUP, cell("ax.bar(names, test); " + LABELS), "ax"),
    }


@pytest.mark.parametrize(
    ("task", "drawing", "words"),
    [("curves", *item) for item in CURVES.items()] + [("bars", *item) for item in BARS.items()],
)
def test_a_figure_gets_its_verdict(keys, notebook, task, drawing, words):
    assert words in " ".join(judge(keys[task], notebook(SETUP, cell(drawing))["ax"])[:3])


def test_an_axes_that_the_exercise_supplies_is_not_attempted_while_empty(write_key, notebook):
    code = cell("### BEGIN SOLUTION\nax.plot(ks, test)\n" + LABELS + "\n### END SOLUTION")
    key = write_key(SETUP, code, "ax")
    assert judge(key, notebook(SETUP, cell(""))["ax"]).verdict == "Not attempted"


def test_a_key_shows_nothing_and_leaves_the_students_figure_alone(write_key, capsys, monkeypatch):
    own, before = plt.gca(), plt.get_fignums()
    monkeypatch.setattr(plt, "show", lambda: pytest.fail("a figure was shown"))
    write_key(SETUP, "plt.plot(ks, test)\nax = plt.gca()\nprint(ks)\nplt.show()", "ax")
    assert plt.get_fignums() == before and plt.gca() is own and not own.lines
    assert not capsys.readouterr().out
    plt.close(own.figure)


@pytest.mark.parametrize(
    ("heights", "words"),
    [
        ("[round(s, 3) for s in exact]", "Correct"),
        ("[round(s, 4) for s in exact]", "Correct"),
        ("[round(100 * s, 1) for s in exact]", "Correct"),
        ("[round(s, 2) for s in exact]", "0.8571429\nYours:    0.86"),
        ("[*exact[:2], 0.7, exact[3]]", "x = 5\nExpected: 0.6666667\nYours:    0.7"),
    ],
)
def test_rounding_that_cannot_be_seen_passes_and_a_difference_is_shown(
    write_key, notebook, heights, words
):
    setup = SETUP + "exact = [6 / 7, 8 / 9, 2 / 3, 7 / 11]"
    key = write_key(setup, cell("ax.plot(ks, exact); " + LABELS), "ax")
    drawn = notebook(setup, cell(f"ax.plot(ks, {heights}); " + LABELS))["ax"]
    assert words in " ".join(judge(key, drawn)[:3])


@pytest.mark.parametrize(
    ("drawing", "words"),
    [
        ("ax.plot(ks[::-1], test[::-1], 'o-'); ax.axvline(3); ax.plot(ks, train, 'o')", "Correct"),
        ("ax.step(ks, test)", "Correct"),
        ("ax.scatter(ks, test)", "Join them"),
        ("ax.plot(ks, test, 'o')", "Join them"),
        ("ax.bar(ks, test)", "Join them"),
        ("ax.plot(ks, test, marker='o', lw=0); ax.axvline(3)", "Join them"),
        ("ax.plot(ks, test); ax.plot([3, 1, 9, 5], train, marker='.', lw=0)", "Correct"),
        ("for i in range(3): ax.plot(ks[i : i + 2], test[i : i + 2])\npass", "Correct"),
        ("ax.plot(ks, test); ax.plot([3, 1, 9, 5], train)", "zigzags"),
    ],
)
def test_a_task_that_asks_for_a_line_can_insist_on_one(write_key, notebook, drawing, words):
    demand = "from knnlib.course.exercises.charts import as_a_curve as demand"
    key = write_key(SETUP, cell("ax.plot(ks, test); " + LABELS), "ax", demand)
    assert words in " ".join(judge(key, notebook(SETUP, cell(f"{drawing}; {LABELS}"))["ax"])[:2])
