import json
import math

import numpy as np
import pytest

from knnlib.course.exercises import Task, compare, run_answer, run_as_json, run_from_json

CASES = "CASES = [([1, 2],), ([3],), ([5, 5],), ([0, 9],)]"


@pytest.mark.parametrize(
    "value",
    [{(1, np.int64(2)): {"a", 3}}, np.array([[math.inf, 0.1]]), {"dict": [None, True]}, len, ...],
)
def test_a_run_arrives_as_it_was_sent(value):
    run = run_answer(value, Task([]), seconds=5)
    assert run_from_json(run_as_json(run)) == run


@pytest.mark.parametrize(
    ("answer", "fault", "share"),
    [
        (lambda xs: xs[0] or 1, "unknown", 0.5),
        (min, "known", 0.5),
        (lambda xs: xs[1], "unknown", 0.75),
        (lambda xs: print(max(xs)), "common", 0),
        (lambda xs: xs.sort() or xs.pop(), "common", 1),
    ],
)
def test_a_run_is_judged_without_the_answer(write_key, answer, fault, share):
    key = write_key(
        "", "f = lambda xs: max(xs)", "f", CASES + "\nMISTAKES = {'The least.': lambda xs: min(xs)}"
    )
    found = compare(key, run_from_json(run_as_json(run_answer(answer, key.task, seconds=5))))
    assert (found.fault, found.share) == (fault, share)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "3",
        "{}",
        "[" * 100_000,
        '{"Run": 1}',
        '{"set": [[1]]}',
        json.dumps({"Run": [[1], True, "", None, None]}),
        json.dumps({"Run": [[], True, "", ["early return"], None]}),
    ],
    ids=lambda text: text[:30],
)
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError):
        run_from_json(text)
