"""Each plot and diagram draws what it was given, and says so in its title and alt text."""

import numpy as np
import pandas as pd
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from knnlib import KNNClassifier
from knnlib.course import diagrams, plots
from knnlib.course.figures.canvas import Canvas
from knnlib.course.figures.style import BLUE, ORANGE, RED, tint
from tests.course.drawing import dots, mark, shows_color, tinted, title_width, words

X, y = np.array([(0, 0), (1, 0), (0, 3), (4, 4), (5, 4.0)]), np.array(list("aabbb"))
TITLE = "A title that makes the point"


@pytest.fixture
def drawn(monkeypatch):
    """Call a function that makes a figure, and give the figure, its canvas and its first panel."""
    canvases, still = [], Canvas.still
    monkeypatch.setattr(Canvas, "still", lambda *args: canvases.append(args[0]) or still(*args))

    def drawn(function, *args, **options):
        figure = function(*args, **options)
        assert title_width(figure.png) > 0.3 and figure.alt.startswith(figure.title)
        return figure, canvases[-1], canvases[-1].axes[0]

    return drawn


def test_scatter(drawn):
    figure, canvas, ax = drawn(plots.scatter, X, y, TITLE, query=(0.2, 1), k=3)
    assert np.array_equal(dots(canvas, "b"), X[2:]) and dots(canvas, "query").tolist() == [[0.2, 1]]
    assert np.array_equal([end for _, end in ax.collections[0].get_segments()], X[:3])
    assert ax.patches[0].radius == pytest.approx(np.hypot(0.2, 2))
    assert shows_color(figure.png, ax, X[0], BLUE) and "are a, a, b" in figure.alt


def test_regions(drawn):
    _, canvas, _ = drawn(plots.regions, {"1": KNNClassifier(1), "5": KNNClassifier(5)}, X, y, TITLE)
    assert [tinted(canvas, X, panel) for panel in (0, 1)] == [list(y), ["b"] * 5]


@pytest.mark.parametrize(("height", "one_scale"), [(2, True), (12, False)])
def test_a_map_has_one_scale_unless_that_crowds_the_rows(drawn, height, one_scale):
    _, _, ax = drawn(plots.regions, {"1": KNNClassifier(1)}, X * [1, height / 4], y, TITLE)
    across, up = np.diff(ax.transData.transform([(0, 0), (1, 1)]), axis=0)[0]
    assert (across == pytest.approx(up)) == one_scale and ax.viewLim.width < 10


def test_regions_ring_the_neighbors_that_each_pipeline_finds(drawn):
    wide, scaled = X * [1, 1000], make_pipeline(StandardScaler(), KNNClassifier(1))
    models = {"raw": KNNClassifier(1), "scaled": scaled}
    figure, canvas, _ = drawn(plots.regions, models, wide, y, TITLE, query=(0, 3900))
    ringed = [mark(canvas, "its neighbors", panel).get_xydata().tolist() for panel in (0, 1)]
    assert ringed == [[[4, 4000]], [[0, 3000]]] and "neighbors are b" in figure.alt


def test_arrows_keep_their_angles(drawn):
    figure, _, ax = drawn(plots.arrows, {"a": (1, 1), "b": (9, 0)}, TITLE, "x", "y")
    across, up = np.diff(ax.transData.transform([(0, 0), (1, 1)]), axis=0)[0]
    assert across == pytest.approx(up) and "b, to (9, 0)" in figure.alt
    assert {text.get_position() for text in ax.texts} == {(1, 1), (9, 0)}


def test_splits(drawn):
    figure, canvas, _ = drawn(diagrams.splits, {"scaler": "TX", "model": "T."}, TITLE)
    assert list(canvas.legend) == ["training", "test", "not used"]
    assert "scaler: training, test; model: training, not used" in figure.alt
    with pytest.raises(ValueError, match="not 't'"):
        diagrams.splits({"a": "t"}, TITLE)


def test_curves(drawn):
    _, _, ax = drawn(plots.curves, X[:, :1], X[:, 1], TITLE, [0, 5], {"fit": [1, 4]})
    assert [line.get_xydata().tolist() for line in ax.lines] == [X.tolist(), [[0, 1], [5, 4]]]


def test_lines_with_a_band_for_folds(drawn):
    figure, _, ax = drawn(plots.lines, [1, 10], {"s": [[1, 3], [5, 5]]}, TITLE, "k", "y", log="x")
    assert ax.lines[0].get_xydata().tolist() == [[1, 2], [10, 5]] and ax.get_xscale() == "log"
    assert set(ax.collections[0].get_paths()[0].vertices[:, 1]) == {1, 3, 5}
    assert "starts at 2 and ends at 5" in figure.alt


def test_bars(drawn):
    _, canvas, ax = drawn(plots.bars, {"a": 0.25, "b": 0.5}, TITLE, "accuracy")
    assert [bar.get_width() for bar in ax.patches] == [0.25, 0.5]
    assert words(canvas) == ["25.0%", "50.0%"]
    assert [label.get_text() for label in ax.get_yticklabels()] == ["a", "b"]


def test_histogram(drawn):
    _, _, ax = drawn(plots.histogram, [1, 2, 2, 4], TITLE, "x", "rows")
    assert [(bar.get_center()[0], bar.get_height()) for bar in ax.patches] == [
        (1, 1),
        (2, 2),
        (4, 1),
    ]


def test_confusion_has_the_truth_down_the_side(drawn):
    _, _, ax = drawn(plots.confusion, list("aaab"), list("abbb"), TITLE)
    counts = {text.get_position(): text.get_text() for text in ax.texts}
    assert counts == {(0, 0): "1", (1, 0): "2", (0, 1): "0", (1, 1): "1"}
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("predicted", "truth") and ax.yaxis_inverted()


def test_checklist(drawn):
    table = pd.DataFrame([[1, 0, 1], [1, 1, 1]], ["cat", "dog"], ["fur", "barks", "tail"])
    figure, _, ax = drawn(plots.checklist, table, TITLE)
    yes, no, differs = (line.get_xydata().tolist() for line in ax.lines)
    assert (len(yes), no, differs) == (5, [[1, 0]], [[1, 1]]) and "dog on 1" in figure.alt


def test_long_names_of_rows_are_not_cut_off(drawn):
    names = ["a bird from Torgersen", "b"]
    table = pd.DataFrame([[1, 0], [1, 1]], names, ["fur", "breathes air"])
    for call in (
        (plots.checklist, table, TITLE),
        (plots.bars, table["fur"], TITLE, "x"),
        (plots.confusion, names, names, TITLE),
        (diagrams.splits, dict.fromkeys(names, "TX"), TITLE),
    ):
        box = drawn(*call)[2].get_tightbbox()
        assert box.x0 > 0 and box.y0 > 0


def test_digits_mark_a_neighbor_of_another_class(drawn):
    images = np.arange(3 * 64).reshape(1, 3, 64)
    _, _, ax = drawn(plots.digits, images, [[7, 7, 1]], TITLE)
    assert [image.get_array()[0, 0] for image in ax.images] == [0, 64, 128]
    assert [text.get_text() for text in ax.texts if text.get_color() == RED] == ["1"]


def test_each_route_is_as_long_as_its_label(drawn):
    _, canvas, ax = drawn(diagrams.three_routes)
    lengths = [np.hypot(*np.diff(line.get_xydata(), axis=0).T).sum() for line in ax.lines[::2]]
    assert lengths == pytest.approx([int(label[-1]) for label in words(canvas)])


def test_unit_balls(drawn):
    _, _, ax = drawn(diagrams.unit_balls)
    for ball, radius, p in zip(ax.patches, ax.lines, (1, 2, np.inf), strict=True):
        assert np.linalg.norm(ball.get_xy() - radius.get_xydata()[0], p, axis=1) == pytest.approx(1)


def test_each_fold_validates_once(drawn):
    _, _, ax = drawn(diagrams.folds, 4)
    places = [box.get_xy() for box in ax.patches if box.get_fc()[:3] == tint(ORANGE, 0.3)]
    assert [len(set(along)) for along in zip(*places, strict=True)] == [4, 4] and len(places) == 4


def test_broadcasting_draws_a_box_for_each_number(drawn):
    _, _, ax = drawn(diagrams.broadcasting)
    edges = [box.get_ec()[:3] for box in ax.patches]
    assert [edges.count(edge) for edge in dict.fromkeys(edges)] == [3 * 2, 4 * 2, 3 * 4 * 2, 3 * 4]


def test_the_kd_tree_measures_the_rows_that_its_title_counts(drawn):
    figure, _, ax = drawn(diagrams.kd_tree)
    *leaves, query = ax.lines
    measured = np.vstack([leaf.get_xydata() for leaf in leaves if leaf.get_color() == BLUE])
    rows = np.vstack([leaf.get_xydata() for leaf in leaves])
    nearest = rows[np.argsort(np.hypot(*(rows - query.get_xydata()).T))[:3]]
    assert figure.title.endswith(f"{len(measured)} of {len(rows)} rows")
    assert all(row in measured.tolist() for row in nearest.tolist())
