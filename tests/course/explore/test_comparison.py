import json
import math
import sys
from collections import Counter
from functools import partial
from subprocess import check_output

import numpy as np
import pytest

from knnlib import KNNClassifier
from knnlib.course import explore
from knnlib.course.explore import maps
from knnlib.course.figures import samples
from tests.course.drawing import bar_values, mark, tinted

X, y, _ = samples.penguins(every=11)


def classify(points, labels, query, k):
    distances = [math.dist(point, query) for point in points]
    rows = sorted(range(len(points)), key=lambda row: distances[row])
    return Counter(labels[row] for row in rows[:k]).most_common(1)[0][0]


def weighted(points, labels, query, k):
    totals = Counter()
    for distance, label in sorted(zip((math.dist(p, query) for p in points), labels, strict=True))[
        :k
    ]:
        totals[label] += 1 / distance
    return max(totals, key=totals.get)


def places_of(explorer):
    return np.array(explorer.question["places"])


def crosses(explorer):
    return mark(explorer.canvas, "differs").get_xydata()


def test_no_two_rows_are_equally_far_from_a_place():
    """So a rule for equal distances can never be mistaken for a bug."""
    places = places_of(explore.compare(classify))
    assert np.diff(np.sort(np.linalg.norm(places[:, None] - X, axis=2))).min() > 1e-7


def test_another_rule_for_tied_votes_is_no_bug():
    explorer, ties = explore.compare(classify), 0
    for k in explorer.controls["k"].values:
        assert "agrees with the library at all" in explorer.paint(k=k)
        assert not len(crosses(explorer))
        ties += len(mark(explorer.canvas, "tie: either is right").get_xydata())
    assert ties > 50


def test_a_loser_of_a_tied_vote_is_a_bug():
    explorer = explore.compare(lambda *_: "Gentoo", k=2)
    places = places_of(explorer)
    shares = KNNClassifier(2).fit(X, y).predict_proba(places)
    assert (shares[:, :2] == 0.5).all(axis=1).any()
    assert np.array_equal(crosses(explorer), places[shares[:, 2] == 0])


def test_a_bug_becomes_a_picture():
    explorer = explore.compare(lambda points, labels, query, k: classify(points, labels, query, 1))
    explorer.set(k=9)
    places = places_of(explorer)
    theirs = KNNClassifier(1).fit(X, y).predict(places)
    shares = KNNClassifier(9).fit(X, y).predict_proba(places)
    wrong = shares[range(len(places)), np.unique(y).searchsorted(theirs)] < shares.max(axis=1)
    assert tinted(explorer.canvas, places) == theirs.tolist()
    assert wrong.any() and np.array_equal(crosses(explorer), places[wrong])
    assert f"at {wrong.sum()} of {len(places)} places" in explorer.canvas.title.get_text()
    assert bar_values(explorer.canvas) == pytest.approx([(~wrong).sum(), wrong.sum()])


def test_weights_choose_the_rule_to_compare_with():
    assert "agrees" in explore.compare(weighted, k=15, weights="distance").view.alt
    assert "differs" in explore.compare(weighted, k=15).view.alt


def unwritten(points, labels, query, k):
    raise NotImplementedError


def with_an_unwritten_helper(*arguments):
    return unwritten(*arguments)


def endless(points, labels, query, k):
    while True:
        print("again")


def endless_in_the_north(points, labels, query, k):
    while query[1] > 33:
        pass
    return "Adelie"


def emptying(points, labels, query, k):
    answer = classify(points, labels, query, k)
    points[0].append(1)
    labels.clear()
    return answer


def chatty(points, labels, query, k):
    print(query)
    print(query, file=sys.stderr)
    return classify(points, labels, query, k)


def recursive(*arguments):
    return recursive(*arguments)


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
@pytest.mark.parametrize(
    ("function", "title", "remark"),
    [
        (unwritten, "no map yet", "not written yet"),
        (with_an_unwritten_helper, "no map yet", "It calls unwritten, which is not written yet"),
        ("Adelie", "no map yet", "the function itself"),
        (..., "no map yet", "the function itself"),
        (lambda a, b: 0, "no map yet", "TypeError"),
        (lambda *_: 1 / 0, "no map yet", "ZeroDivisionError: division by zero"),
        (lambda *_: sys.exit(), "no map yet", "SystemExit"),
        (recursive, "no map yet", "RecursionError"),
        (lambda *_: print("Adelie"), "no map yet", "returned None"),
        (lambda *_: [("Adelie", 3)], "no map yet", "returned [['Adelie', 3]]"),
        (lambda *_: np.array(["Adelie"] * 2), "no map yet", "one label"),
        (lambda *_: "$\\oops$\n", "no map yet", "one label"),
        (lambda p, labels, query, k: labels[int(query[1])], "differs", "IndexError"),
        (endless, "no map yet", "Does every loop end?"),
        (endless_in_the_north, "did not finish", "Does every loop end?"),
        (emptying, "agrees", "changes the lists"),
        (chatty, "agrees", "prints is not shown"),
    ],
)
def test_any_function_gives_a_picture_and_a_message(function, title, remark, capsys, monkeypatch):
    if function in (endless, endless_in_the_north, recursive):
        monkeypatch.setattr(maps, "judge", partial(maps.judge, in_all=0.2))
    explorer = explore.compare(function)
    assert title in explorer.canvas.title.get_text()
    assert remark in " ".join(mark(explorer.canvas, "note").get_text().split())
    assert remark in explorer.view.alt
    assert tuple(capsys.readouterr()) == ("", "")


def test_the_verdict_needs_only_numpy_and_names_whose_code_it_is():
    question = json.dumps(explore.compare(classify).question)
    program = (
        "import json, sys; from knnlib.course.comparison import judge\n"
        "print(judge(lambda *_: 'Adelie', 5, whose='the bug', **json.load(sys.stdin)).title)\n"
        "print({'matplotlib', 'pandas', 'sklearn', 'scipy'} & set(sys.modules))"
    )
    title, heavy = check_output(
        [sys.executable, "-c", program], input=question, text=True
    ).splitlines()
    explorer = explore.compare(lambda *_: "Adelie")
    explorer.whose = "the bug"
    assert title == explorer.paint() and "the bug differs" in title and heavy == "set()"


def test_each_k_is_asked_for_once():
    asked = []
    explorer = explore.compare(lambda points, labels, query, k: asked.append(k) or "Adelie")
    for k in (6, 5, 6):
        explorer.set(k=k)
    assert Counter(asked) == dict.fromkeys([5, 6], len(places_of(explorer)))
