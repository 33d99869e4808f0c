"""The playground's points follow the pointer, and its picture follows its points."""

import numpy as np
import pytest

from knnlib import KNNClassifier
from knnlib.course import explore
from knnlib.course.figures import marks
from knnlib.course.figures.style import BLUE, tint
from tests.course.drawing import bar_values, dots, mark, shows_color

X, y = np.array([(0.0, 0), (4, 0), (8, 4)]), np.array([0, 0, 1])


def do(explorer, *moves):
    to_picture = explorer.canvas.axes[0].transData - explorer.canvas.figure.transFigure
    explorer.follow([(action, *to_picture.transform(place)) for action, *place in moves])


def test_edits_reach_the_picture_and_leave_earlier_arrays_alone():
    explorer = explore.playground(X, y)
    earlier = explorer.X
    do(explorer, ("grab", 4.2, 0), ("drag", 7.9, 4), ("drag", 5, 1), ("click", 1 / 3, 3))
    assert explorer.X.tolist() == [[0, 0], [5, 1], [8, 4], [0.33, 3]]
    assert explorer.y.tolist() == [0, 0, 1, 0] and explorer.y.dtype == y.dtype
    assert np.array_equal(dots(explorer.canvas, "0"), explorer.X[explorer.y == 0])
    assert earlier.tolist() == X.tolist() == [[0, 0], [4, 0], [8, 4]]


def test_nothing_is_edited_by_accident_and_no_point_can_be_lost_off_the_map():
    explorer = explore.playground(X, y)
    do(explorer, ("point", 0, 0), ("grab", 2, 2), ("drag", 4, 0), ("drag", 4, 1), ("click", 30, 0))
    explorer.set(tool=None)
    do(explorer, ("click", 2, 2))
    assert explorer.X.tolist() == X.tolist()
    do(explorer, ("grab", 0, 0), ("drag", -99, 0))
    assert explorer.X[0, 0] == pytest.approx(explorer.canvas.axes[0].get_xlim()[0], abs=0.01)


def test_a_class_can_be_emptied_and_filled_again_and_the_last_point_stays():
    explorer = explore.playground(X, y, k=3)
    explorer.set(tool=None)
    do(explorer, *[("click", *point) for point in X], ("point", 99, 99))
    assert explorer.y.tolist() == [1]
    assert explorer.view.alt.startswith("With all 1 voting, no part of the map goes to 0.")
    explorer.set(tool=0, k=1)
    do(explorer, ("click", 1, 1), ("point", 2, 2))
    assert "the neighbors say 0" in explorer.view.alt


def test_pointing_shows_the_library_s_neighbors_and_the_bars_show_its_map():
    explorer = explore.playground(k=7)
    model = KNNClassifier(7).fit(explorer.X, explorer.y)
    predicted = model.predict(marks.grid(explorer.canvas.axes[0]).reshape(-1, 2))
    assert bar_values(explorer.canvas) == pytest.approx(
        [np.mean(predicted == c) for c in model.classes_]
    )
    do(explorer, ("point", 205.3, 46.1))
    ends = [end for _, end in mark(explorer.canvas, "links").get_segments()]
    assert np.array_equal(ends, explorer.X[model.kneighbors([[205.3, 46.1]])[1][0]])


def test_the_color_is_deeper_where_the_vote_is_unanimous():
    explorer = explore.playground(
        [(0, 0), (1, 0), (2, 0), (7, 0), (8, 0), (9, 4)], list("aaabbb"), k=3
    )
    picture, plane = explorer.still().png, explorer.canvas.axes[0]
    assert shows_color(picture, plane, (1, 2), tint(BLUE, 0.38))
    assert shows_color(picture, plane, (4, 1), tint(BLUE, 0.16))


def test_the_recorded_moves_make_their_points():
    recording = explore.playground().for_recording()

    def shares(**values):
        recording.paint(**values)
        return np.array(bar_values(recording.canvas))

    gained = {k: (shares(k=k, way=0) - shares(k=k, way=1))[0] for k in (1, 15)}
    assert gained[1] > 0.003 and gained[15] < 0.001  # what the Adelies lose to the outlier
    assert shares(k=1, kept=4)[1] > 0.2
    assert "no part of the map goes to Chinstrap" in recording.paint(k=9, kept=4)
