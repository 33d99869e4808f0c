import statistics

import pytest

from knnlib import pure
from knnlib.course import check
from knnlib.course.exercises import Key, all_exercises, exercises_in, functions, judge, unsolved

HEAD = "def weighted_distance(a, b, importances):\n"
TOTAL = "sum(w * (x - y) ** 2 for x, y, w in zip(a, b, importances))"
LOOP = (
    "    total = 0\n    for x, y, w in zip(a, b, importances):\n        total += w * (x - y) ** 2\n"
)
MISTAKES = {
    f"    print({TOTAL} ** 0.5)": "prints, but",
    f"    root = {TOTAL} ** 0.5": "returned None",
    LOOP + "        return total ** 0.5": "inside the loop",
    LOOP + "    raise NotImplementedError": "still there",
    "    raise NotImplementedError\n    return 0": "still there",
    f"    return {TOTAL.replace('importances', 'mine')} ** 0.5\nmine = [1, 2]": "notebook",
    f"    return {TOTAL.replace('** 2', '^ 2')} ** 0.5": "not a power",
    f"    return {TOTAL} ** 0.5\nsum = 3": "taken a name",
    f"    return sqrt({TOTAL})": "not defined",
    LOOP + "    import math\n    math.sqrt(total)\n    return total": "thrown away",
    "    gaps = []\n    gaps = gaps.append(a)\n    return gaps[0]": "in place",
    f"    return round({TOTAL} ** 0.5, 2)": functions.ROUNDED,
    "    while True:\n        print(a)": functions.ENDLESS,
    "    while True:\n        yield 1": functions.ENDLESS,
    f"    return {TOTAL} ** POWER\nPOWER = 0.3": None,
}
CLASS = """
class Mean:
    def __init__(self, k):
        self.k = k

    def fit(self, y):
        ### BEGIN SOLUTION
        self.y = y
        return self
        ### END SOLUTION

    def predict(self):
        ### BEGIN SOLUTION
        return sum(self.y[: self.k]) / self.k
        ### END SOLUTION
"""
USE = """
CASES = [([1, 2, 6], 2), ([5, 1, 3], 3)]
def use(answer, y, k):
    return answer(k).fit(y).predict()
"""
LESSON = """
# %% [markdown]
### Core: one step
# %% exercise
def step(x):
    ### BEGIN SOLUTION
    return x + 1
    ### END SOLUTION
check("step", step)
# %% key
HINT, CASES = "", [(1,), (5,)]
# %% exercise
def two_steps(x):
    ### BEGIN SOLUTION
    return step(step(x))
    ### END SOLUTION
check("two_steps", two_steps)
# %% key
HINT, CASES = "", [(1,), (5,)]
"""


@pytest.mark.parametrize(("body", "named"), MISTAKES.items())
def test_a_common_mistake_is_named(notebook, monkeypatch, body, named):
    monkeypatch.setattr(functions, "SECONDS", 0.2)
    feedback = check("weighted_distance", notebook(HEAD + body)["weighted_distance"])
    assert feedback.verdict == "Not yet"
    assert named in feedback.mistake if named else not feedback.mistake


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (CLASS, "Correct"),
        (unsolved(CLASS), "Not attempted"),
        (CLASS.replace("return self\n", "\n"), "return self"),
        (CLASS.replace("/ self.k", "/ k") + "k = 5", "self.k?"),
        (CLASS.replace("return sum", "raise NotImplementedError #"), "needs predict"),
        (CLASS.replace("/ self.k", "/ 3"), "y = [1, 2, 6]"),
        (CLASS + "Mean = Mean(3)", "class itself"),
    ],
)
def test_a_class_is_judged_through_use(write_key, notebook, code, words):
    key = write_key("", CLASS, "Mean", USE)
    assert words in " ".join(judge(key, notebook(code)["Mean"])[:3])


@pytest.mark.parametrize(
    ("earlier", "words"),
    [
        ("", 'does not pass yet. Go back to "Core: one step"'),
        ("def step(x):\n    raise NotImplementedError", "does not pass yet"),
        ("def step(x):\n    return x - 1", "step, which does not pass yet"),
        ("def step(x):\n    return go(x)\ndef go(x):\n    return 1 + x", "Correct"),
    ],
)
def test_a_fault_in_an_earlier_answer_is_traced(tmp_path, monkeypatch, notebook, earlier, words):
    (tmp_path / "99_steps.py").write_text(LESSON)
    for exercise in exercises_in(tmp_path / "99_steps.py"):
        monkeypatch.setitem(all_exercises(), exercise.name, exercise)
    answer = notebook(earlier, "def two_steps(x):\n    return step(step(x))")["two_steps"]
    assert words in " ".join(judge(Key(exercise), answer)[:3])


def test_a_stub_from_elsewhere_is_named(notebook):
    stub = "def gaps(a, b):\n    raise NotImplementedError"
    answer = notebook(stub, HEAD + "    return gaps(a, b)")["weighted_distance"]
    assert "needs gaps, which is not written" in check("weighted_distance", answer).message


@pytest.mark.parametrize(
    ("code", "loops"),
    [
        (
            "f = lambda x: g(x)\ng = lambda x: h(x)\nh = lambda x: [2 * v for v in x]",
            True,
        ),
        ("def f(x):\n    return g(x)\ng = np.vectorize(lambda v: 2 * v)", True),
        ("def f(x):\n    return [2 * x[0], *f(x[1:])] if len(x) else []", True),
        (
            "def f(x):\n    while x[1] < 2:\n        x = 2 * x\n    return x",
            True,
        ),
        ("def f(x):\n    return list(map(lambda v: 2 * v, x))", True),
        ("def f(x):\n    return list(map(np.add, x, x))", True),
        (
            "def f(x):\n    @np.vectorize\n    def g(v):\n        return 2 * v\n    return g(x)",
            True,
        ),
        ("def f(x):\n    return [2 * v for v in [*x]]", True),
        ("def f(x):\n    import pandas as pd\n    return pd.Series(x).map(lambda v: 2 * v)", True),
        ("f = lambda x: list(map(np.add, x, x))", True),
        ("def f(x):\n    a, b = map(np.asarray, (x, x))\n    return a + b", False),
        ("def f(x):\n    a, b = [np.asarray(v) for v in [x, x]]\n    return a + b", False),
        ("def f(x):\n    return g(x) + g(x)\ndef g(x):\n    return np.array(x)", False),
        ("def f(x):\n    with np.errstate(all='ignore'):\n        y = 2 * x\n    return y", False),
    ],
)
def test_a_loop_is_found_wherever_the_student_put_it(write_key, notebook, code, loops):
    demand = "from knnlib.course.exercises.demands import no_loops as demand"
    key = write_key(
        "import numpy as np", "f = lambda x: 2 * x", "f", f"{demand}\nCASES = [(np.arange(3),)]"
    )
    found = judge(key, notebook("import numpy as np", code)["f"])
    assert ("still looping" in found.message) if loops else (found.verdict == "Correct")


def test_only_an_argument_that_the_solution_changes_may_be_changed(write_key):
    key = write_key("", "def f(a, b):\n    a += b\n    return len(a)", "f", "CASES = [([1], [2])]")
    assert judge(key, lambda a, b: a.extend(b) or len(a)).verdict == "Correct"
    assert judge(key, lambda a, b: b.extend(a) or len(b)).evidence.endswith(
        "b = [2]\nAfter:    b = [2, 1]"
    )


def test_a_tie_is_not_the_example_while_a_plainer_case_fails(write_key):
    cases = """CASES = [
        ([[0], [5]], ["b", "a"], [1], 2),
        ([[1], [-1], [9]], ["b", "a", "a"], [0], 1),
        ([[3, 3], [0, 5], [9, 9]], ["a", "b", "b"], [0, 0], 1),
    ]"""
    key = write_key("from knnlib import pure", "f = lambda *case: pure.classify(*case)", "f", cases)

    def by_manhattan(points, labels, query, k):
        order = sorted(zip([pure.manhattan(p, query) for p in points], labels, strict=True))
        return statistics.mode(label for _, label in order[:k])

    assert "[[3, 3], [0, 5], [9, 9]]" in judge(key, by_manhattan).evidence


def test_a_difference_deep_in_a_long_result_is_shown(write_key):
    key = write_key("", "f = lambda n: [[i / 7, 1] for i in range(n)]", "f", "CASES = [(500,)]")
    found = judge(key, lambda n: [[i / 7, int(i != 400)] for i in range(n)])
    expected, yours = found.evidence.splitlines()[-2:]
    assert "[57.1428571429, 1]" in expected and "[57.1428571429, 0]" in yours


def test_what_a_function_prints_is_shown_with_its_input(write_key):
    key = write_key("", "f = lambda n: n + 1", "f", "CASES = [(1,)]")
    for result in (2, 3):
        assert "Printed:  got 1" in judge(key, lambda n, r=result: print("got", n) or r).evidence


def test_a_loop_that_grows_its_argument_for_ever_is_stopped(write_key, monkeypatch):
    monkeypatch.setattr(functions, "SECONDS", 0.2)
    key = write_key("", "f = lambda xs: len(xs)", "f", "CASES = [([1],)]")
    assert judge(key, lambda xs: [xs.append(x) for x in xs]).message == functions.ENDLESS


def test_an_answer_that_does_nothing_is_not_accused_of_a_mistake_with_the_same_effect(write_key):
    cell = "CASES = [(1.5,), (2.5,)]\n"
    cell += "MISTAKES = {'Times 1.': lambda x: x * 1, 'Times 0.': lambda x: x * 0}"
    key = write_key("", "f = lambda x: 2 * x", "f", cell)
    assert [judge(key, f).fault for f in (lambda x: x, lambda x: 0)] == ["possible"] * 2
