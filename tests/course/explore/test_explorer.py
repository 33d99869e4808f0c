"""What holds for every explorer."""

import gc
import re
import weakref
from types import SimpleNamespace
from unittest import mock
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pandas as pd
import pytest

from knnlib.course import explore
from knnlib.course.explore.controls import coordinate, k_slider
from tests.course.drawing import EXPLORERS, bar_values, explorer_called, mark

X = np.random.default_rng(0).normal(size=(30, 2))
y = np.random.default_rng(1).choice(["$5 to $10", r"$\oops$", "_<b>&"], 30)
TAKE_CLASSES = [
    "neighbors",
    "weights",
    "regions",
    "scaling",
    "choosing_k",
    "dimensions",
    "playground",
]


def below_the_title(explorer):
    """The live picture's shapes, of which the title is the last."""
    *shapes, title = ElementTree.fromstring(explorer.view.svg)
    assert title.text == explorer.canvas.title.get_text()
    return list(map(ElementTree.tostring, shapes))


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
@pytest.mark.parametrize("name", EXPLORERS)
def test_every_control_changes_the_picture_in_letters_that_suit_a_slide(name):
    explorer = explorer_called(name)
    for key, control in explorer.controls.items():
        if key == "tool":  # it changes what a click does
            continue
        pictures = []
        for value in (control.values[0], control.values[-1], control.values[control.start]):
            explorer.set(**{key: value})
            pictures.append(below_the_title(explorer))
            title = explorer.canvas.title.get_text()
            assert len(title) > 20 and explorer.view.alt.startswith(f"{title}. ")
        assert pictures[0] != pictures[1]
        # 82 of the figure's 3,800 units are 20 pixels on a slide, where it is 930 wide.
        assert min(map(int, re.findall(r'font-size="(\d+)', explorer.view.svg))) >= 82
        assert explorer.view.chosen[key] == control.start


@pytest.mark.parametrize(
    "name", ["bias_variance", "compare", "distance", "regions", "regression", "scaling"]
)
def test_bars_keep_one_scale_and_stay_on_it(name):
    explorer, scales = explorer_called(name), set()
    for key, control in explorer.controls.items():
        for value in (control.values[-1], control.values[0]):
            explorer.set(**{key: value})
            assert bar_values(explorer.canvas)
            scales.add(mark(explorer.canvas, "scale").get_text())
    assert len(scales) == 1


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
@pytest.mark.parametrize("name", TAKE_CLASSES)
@pytest.mark.parametrize(
    "data",
    [(X, y), (X, np.zeros(30, int)), (np.ones((9, 2)), y[:9])],
    ids=["odd", "one class", "one spot"],
)
def test_own_data_with_every_control_at_its_end(name, data):
    explorer = getattr(explore, name)(*data)
    explorer.set(**{key: control.values[-1] for key, control in explorer.controls.items()})
    assert below_the_title(explorer)
    assert "nan" not in explorer.view.alt.split(". ")[0]
    if name != "dimensions":
        assert set(map(str, data[1])) <= set(explorer.canvas.legend)


@pytest.mark.parametrize("name", TAKE_CLASSES)
@pytest.mark.parametrize(
    ("data", "message"),
    [
        ((np.ones((30, 3)), y), "2 column"),
        ((X, y[:5]), "same length"),
        ((X, None), "both X and y"),
        ((X * np.nan, y), "NaN"),
        ((pd.DataFrame({"a": X[:, 0], "b": y}), y), "'b'"),
        ((np.ones((5000, 2)), np.ones(5000)), "up to 1000 rows"),
    ],
)
def test_unsuitable_data_is_explained(name, data, message):
    with pytest.raises(ValueError, match=message):
        getattr(explore, name)(*data)


def test_unsuitable_settings_are_explained():
    with pytest.raises(ValueError, match="30 classes"):
        explore.regions(X, np.arange(30))
    with pytest.raises(ValueError, match="whole number"):
        explore.regions(k=0)
    with pytest.raises(ValueError, match="two numbers"):
        explore.neighbors(query=[1, 2, 3])


@pytest.mark.parametrize("most", [35, 228, 1000])
def test_small_ks_get_a_third_of_the_track(most):
    control = k_slider(5, most)
    assert control.values == list(range(1, most + 1))
    assert control.places[14] - control.places[0] > 0.33 * np.ptp(control.places)


def test_a_query_slider_stops_on_the_data_and_never_just_beside_it():
    control = coordinate("x", 0.5, (0, 1), few=5, exact=[0.1 + 0.2])
    assert control.values[29:32] == [0.29, 0.1 + 0.2, 0.31]
    assert (control.names[30], control.names[control.start]) == ("0.3", "0.5")
    assert [control.values[stop] for stop in control.stops] == [0.1, 0.1 + 0.2, 0.5, 0.7, 0.9]


def test_explorers_share_nothing_and_leave_matplotlib_alone():
    settings, first, second = matplotlib.rcParams["font.size"], explore.weights(), explore.weights()
    first.set(k=1)
    second.set()
    links = [len(mark(each.canvas, "links").get_segments()) for each in (first, second)]
    assert links == [1, 7] and matplotlib.rcParams["font.size"] == settings


def test_many_moves_get_one_message_and_so_does_a_move_that_fails():
    explorer = explore.playground()
    with mock.patch.object(explorer.view, "_send") as send:
        explorer.follow([("k", 2), ("grab", 0.3, 0.3), ("drag", 0.4, 0.4)])
        with pytest.raises(IndexError):
            explorer.follow([("k", 99)])
    drawn, failed = (call.args[0]["state"] for call in send.call_args_list)
    assert drawn["alt"].startswith("With k = 3") and failed == {"answers": drawn["answers"] + 1}


def test_running_a_cell_again_frees_its_figure():
    history = []  # as IPython keeps every result in Out

    def run(request):
        header = {"metadata": {"cellId": "a cell"}, "header": {"msg_id": request}}
        shell = SimpleNamespace(parent_header=header)
        with mock.patch("knnlib.course.explore.explorer.get_ipython", return_value=shell):
            history.extend(explore.weights() for _ in range(2))
        return [weakref.ref(explorer.canvas.figure) for explorer in history[-2:]]

    old, new = run("first"), run("second")
    gc.collect()
    assert [figure() is None for figure in old + new] == [True, True, False, False]
