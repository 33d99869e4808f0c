import ast
import math
import os
import re
from copy import deepcopy
from functools import cache
from hashlib import sha256
from itertools import pairwise
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn import datasets as sklearn_datasets
from sklearn import neighbors
from sklearn.model_selection import validation_curve

import knnlib
from benchmarks.made_up_class import each
from knn_course import Problem
from knn_course.homework import questions as templates
from knn_course.homework.answers import best_mark
from knn_course.homework.forms import check_form
from knn_course.homework.papers import form_check
from knn_course.homework.questions import PREAMBLE, Template, bank, question_for, read_templates
from knnlib.course.exercises import all_exercises, builtin, run_answer, same

SECRET = "a secret for the tests"
SEEDS = int(os.environ.get("KNN_SEEDS", 200))  # a third as many for the studies, which are slow
BANK = {template.name: template for template in bank()}
AUTOMATIC = [name for name, template in BANK.items() if template.exercise]
FUNCTIONS = [name for name in AUTOMATIC if "make_case" in BANK[name].key]
VALUES = [name for name in AUTOMATIC if name not in FUNCTIONS]
STUDIES = [name for name in VALUES if "load_" in BANK[name].exercise]


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch):
    """Drawing takes a tenth of a second for each student. test_setting.py draws them."""
    monkeypatch.setattr(templates, "figure", lambda draw, description, **_: description)


@cache
def versions(name):
    count = SEEDS // 3 if name in STUDIES else SEEDS
    return [question_for(BANK[name], SECRET, f"s{number}") for number in range(count)]


def marked(key, answer):
    """The grader's way from an answer to a mark, without the second process."""
    return best_mark(key, [run_answer(answer, key.task, 10)])


def test_the_bank_has_every_kind_for_every_lesson():
    assert len(AUTOMATIC) >= 24 and len(BANK) - len(AUTOMATIC) >= 3
    assert len(FUNCTIONS) >= 6 and len(STUDIES) >= 6
    assert {template.lesson for template in BANK.values()} >= {f"{n:02}" for n in range(1, 13)}


def test_draws_are_the_same_with_any_version_of_python_or_a_library():
    """After a change to the bank, run this on the oldest versions that it supports too."""
    tasks = [(question.task, question.stub) for name in BANK for question in versions(name)[:20]]
    assert sha256(repr(tasks).encode()).hexdigest()[:12] == "1d42b9626dc7"


@pytest.mark.parametrize("name", BANK)
def test_a_paper_holds_no_seed_no_blank_and_no_way_to_ask_for_the_solution(name):
    for question in versions(name):
        assert not re.search(
            r"\{\{|rng|seed|SOLUTION|check\(|np\.\w+64", question.task + question.stub
        )
        assert not question.key or re.search(r"= \.\.\.|NotImplementedError", question.stub)
    assert name not in all_exercises()


class Shake(ast.NodeTransformer):
    """Nudges each number in a list or a tuple, which settles any tie by chance."""

    def __init__(self):
        self.rng = Random(0)

    def visit_List(self, node):
        self.generic_visit(node)
        for item in node.elts:
            if isinstance(item, ast.Constant) and isinstance(item.value, int | float):
                item.value += self.rng.uniform(-1e-9, 1e-9)
        return node

    visit_Tuple = visit_List


def changed_answers(questions, shake=lambda tree: tree):
    changed = 0
    for question in questions:
        names = {}
        exec(compile(shake(ast.parse(f"{PREAMBLE}\n{question.worked}")), "", "exec"), names)
        again = builtin(names[question.key.exercise.variable])
        changed += not same(builtin(question.key.answer), again, 1e-6)
    return changed


def k_curve(model, X, y, ks, **settings):
    scores = validation_curve(
        model, X.to_numpy(), y.to_numpy(), param_name="n_neighbors", param_range=ks, **settings
    )
    return SimpleNamespace(validation=scores[1])


@pytest.fixture
def other_library(monkeypatch):
    """Call it to get scikit-learn's estimators, and data nudged so that ties fall by chance."""

    def switch():
        rng, iris = np.random.default_rng(0), sklearn_datasets.load_iris()
        iris.data += rng.uniform(-1e-9, 1e-9, iris.data.shape)
        monkeypatch.setattr(sklearn_datasets, "load_iris", lambda: iris)
        for loader in ("load_penguins", "load_auto_mpg"):
            table = getattr(knnlib.datasets, loader)()
            for column in table.select_dtypes("number"):
                table[column] = table[column] + rng.uniform(-1e-9, 1e-9, len(table))
            monkeypatch.setattr(knnlib.datasets, loader, lambda table=table: table)
        monkeypatch.setattr(knnlib, "KNNClassifier", neighbors.KNeighborsClassifier)
        monkeypatch.setattr(knnlib, "KNNRegressor", neighbors.KNeighborsRegressor)
        monkeypatch.setattr(knnlib, "k_curve", k_curve)

    return switch


@pytest.mark.parametrize("name", VALUES)
def test_no_answer_depends_on_a_tie_or_on_the_library(name, other_library):
    questions = versions(name)
    if name in STUDIES:
        other_library()
        assert changed_answers(questions) == 0
    else:
        assert changed_answers(questions, Shake().visit) == 0


def test_without_their_asserts_the_templates_would_fail_that_test(other_library):
    def unguarded(name, seeds):
        template = Template(re.sub(r"(?m)^assert .*", "", BANK[name].source))
        return [question_for(template, SECRET, str(seed)) for seed in range(seeds)]

    assert changed_answers(unguarded("three_nearest", 200), Shake().visit) > 0
    study = unguarded("thirsty_cars", 40)
    other_library()
    assert changed_answers(study) > 0


@pytest.mark.parametrize("name", VALUES)
def test_three_decimals_pass_however_they_were_rounded(name):
    for question in versions(name):
        for way in (math.floor, math.ceil):
            typed = each(lambda x, way=way: way(1000 * x) / 1000, builtin(question.key.answer))
            assert marked(question.key, typed).share == 1


@pytest.mark.parametrize("name", AUTOMATIC)
def test_each_mistake_is_named_and_earns_half(name):
    for question in versions(name)[: 3 if name in FUNCTIONS else 50]:
        assert marked(question.key, question.key.answer).share == 1
        for message, wrong in question.key.mistakes.items():
            mark = marked(question.key, wrong)
            if mark.doubt:  # the mistake is also the right answer to one decimal
                assert round(question.key.answer, 1) == pytest.approx(wrong)
            else:
                assert mark.share == 0.5 and message in mark.message


@pytest.mark.parametrize("name", AUTOMATIC)
def test_a_classmates_answer_fails(name):
    """Chance gives two students the same answer now and then."""
    pairs = list(pairwise(versions(name)[: SEEDS // 10 if name in FUNCTIONS else SEEDS]))
    shares = [marked(own.key, other.key.answer).share for own, other in pairs]
    assert np.mean(shares) <= 0.03


@pytest.mark.parametrize("name", ["cosine", "three_scores", "confusion", "oddness"])
def test_no_odd_answer_earns_marks_or_stops_the_grader(name):
    key, loop = versions(name)[0].key, []
    loop.append(loop)

    class Agreeable:
        def __eq__(self, other):
            return True

    for odd in [
        *(None, "", "\ud800", True, 10**5000, 10**400, 1e308, math.nan, -math.inf, 1j, b"", print),
        *([], [[]], [[1], 2], {(1, 2): 3}, {1, (2, 3)}, {"f1": [None]}, loop, range(10**9)),
        *(Agreeable(), [Agreeable()], np.zeros((3, 3)), ValueError("x"), [KeyError()]),
    ]:
        assert marked(key, odd).share == marked(key, lambda *_, odd=odd: odd).share == 0


SWAPS = {
    **{ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.FloorDiv},
    **{ast.Pow: ast.Mult, ast.NotEq: ast.IsNot},
}
WRAPS = [
    *("list(set({}))", "list(dict.fromkeys({}))", "sorted({})", "list({})[::-1]", "({})[1:]"),
    *("({})[:-1]", "({})[:8]", "abs({})", "-({})", "np.round({})", "({}) + 1", "({}) - 1"),
    *("np.maximum({}, 0)", "[one for one in {} if one]", "np.unique({}, axis=0)"),
]


def mutants(code):
    """The code with one small change, in each way that we know."""
    tree = ast.parse(code)
    for node in ast.walk(tree):
        for owner in [node] if isinstance(node, ast.BinOp | ast.Compare) else []:
            changed = deepcopy(owner)
            if isinstance(owner, ast.BinOp):
                changed.op = SWAPS[type(owner.op)]()
            else:
                changed.ops = [SWAPS[type(owner.ops[0])]()]
            yield with_text(code, node, ast.unparse(changed))
        if isinstance(node, ast.expr) and not isinstance(getattr(node, "ctx", None), ast.Store):
            text = ast.get_source_segment(code, node)
            yield from (with_text(code, node, wrap.format(f"({text})")) for wrap in WRAPS)
        if isinstance(node, ast.Call) and len(node.args) == 1:
            yield with_text(code, node, ast.get_source_segment(code, node.args[0]))


def with_text(code, node, text):
    lines = code.splitlines(keepends=True)
    start = len("".join(lines[: node.lineno - 1])) + node.col_offset
    end = len("".join(lines[: node.end_lineno - 1])) + node.end_col_offset
    return f"{code[:start]}({text}){code[end:]}"


def agrees(key, function, cases):
    try:
        return all(same(builtin(key.answer(*c)), builtin(function(*c)), 1e-6) for c in cases)
    except Exception:
        return False


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_hidden_cases_catch_each_small_change_that_other_inputs_can(name):
    """Other inputs: forty classmates' cases, and those with repeated, negated or zero items."""
    question = versions(name)[0]
    others = [case for other in versions(name)[:40] for case in other.key.cases[-9:]]
    for change in CHANGES[name]:
        others += [tuple(map(change, case)) for case in others[:9]]
    survivors, tried = [], 0
    for code in mutants(question.worked):
        names = {"np": np, "math": math}
        try:
            exec(code, names)
        except SyntaxError:  # a slice in brackets
            continue
        function, tried = names[question.template.variable], tried + 1
        if agrees(question.key, function, question.key.cases):
            survivors += [] if agrees(question.key, function, others) else [code]
    assert tried > 100 and not survivors, "\n\n".join(survivors)


def repeated(items):
    if isinstance(items, np.ndarray):
        return np.vstack([items[:1], items] * 5)
    return items if len(items) == 2 else (items[:1] + items) * 5


def negated(items):
    return each(lambda x: -x, items) if isinstance(items, list) else -items


CHANGES = {name: [repeated] for name in FUNCTIONS} | {
    "mixed_distance": [lambda car: (car[0] / 3, car[1] + 1, "".join(list(car[2])))],
    "cautious_mean": [repeated, negated, lambda targets: [0, *targets]],
    "halving_weights": [repeated, lambda distances: [0, *distances]],
    "cost_of_errors": [repeated, lambda labels: labels[2:]],
    **{name: [repeated, negated] for name in ("rescale", "weighted_table")},
}


@pytest.mark.parametrize("name", AUTOMATIC)
def test_the_form_check_tells_forms_apart_but_not_right_from_wrong(name, capsys):
    question = versions(name)[0]
    line = form_check(question.key, question.task)

    def said(answer):
        exec(line, {"check_form": check_form, "np": np, question.template.variable: answer})
        return capsys.readouterr().out

    assert "not answered yet" in said(...) and "It should be" in said({1, 2})
    assert "form is fine" in said(question.key.answer)
    wrong = each(lambda x: x + 1, builtin(question.key.answer))
    assert "form is fine" in said(
        (lambda *case: np.add(question.key.answer(*case), 1)) if name in FUNCTIONS else wrong
    )
    if name in VALUES:  # the line says nothing that differs between students
        assert {form_check(other.key, other.task) for other in versions(name)} == {line}


def test_half_of_the_parts_or_of_the_cases_earn_half():
    key = versions("three_scores")[0].key
    assert marked(key, key.answer | {"f1": 7}).share == 0.5
    assert marked(key, key.answer | {"f1": 7, "recall": 7}).share == 0
    key = versions("cautious_mean")[0].key
    assert marked(key, lambda targets: key.answer(targets) if targets else 0).share == 0.5
    assert marked(key, lambda targets: 0 if targets else key.answer(targets)).share == 0


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("# %% key", "# %% notes", "needs a task"),
        ('points="1"', 'points="one"', "start question"),
        ("assert all(a + b)", "assert False", "draws in a row"),
        ("{{a}} and", "{{c}} and", "'cosine': NameError"),
        ("# %% draw", "# %%", "must begin"),
        ("# %% draw", BANK["cosine"].source + "\n# %% draw", "two questions have the name"),
    ],
)
def test_a_faulty_template_is_named(tmp_path, old, new, message):
    path = tmp_path / "questions.py"
    path.write_text(BANK["cosine"].source.replace(old, new), "utf-8")
    with pytest.raises(Problem, match=message):
        question_for(read_templates(path)[0], SECRET, "s1")


def test_a_function_with_no_cases_is_refused_before_it_is_handed_out(tmp_path):
    path = tmp_path / "questions.py"
    path.write_text(re.sub("make_case|CASES", "unused", BANK["oddness"].source), "utf-8")
    with pytest.raises(Problem, match="needs make_case or CASES"):
        question_for(read_templates(path)[0], SECRET, "s1")
