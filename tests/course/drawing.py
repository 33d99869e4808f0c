"""Read back what a canvas holds, and what reached its picture."""

import io

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.path import Path
from PIL import Image

from knnlib.course import explore

EXPLORERS = [name for name, each in vars(explore).items() if callable(each) and name.islower()]
ARGUMENTS = {
    "compare": [lambda points, labels, query, k: labels[int(query[0] > 205) - 2 * k % 3]],
    "threshold": [[0, 0, 1, 1], [0, 0.6, 0.4, 1]],
}


def explorer_called(name):
    return getattr(explore, name)(*ARGUMENTS.get(name, []))


def mark(canvas, gid, panel=None):
    marks = canvas.marks() if panel is None else canvas.axes[panel].get_children()
    (found,) = (mark for mark in marks if gid in (mark.get_gid(), mark.get_label()))
    return found


def words(canvas):
    return [text.get_text() for ax in canvas.axes for text in ax.texts]


def dots(canvas, label):
    """The points that are drawn under this name in the legend."""
    return canvas.legend[label].get_xydata()


def tinted(canvas, places, panel=0):
    """For each place, the label of the region that covers it, or None."""
    labels = np.full(len(places), None)
    for patch in canvas.axes[panel].patches:
        if patch.get_zorder() == 0:
            path = patch.get_path()
            outlines = np.split(path.vertices, np.flatnonzero(path.codes == Path.MOVETO)[1:])
            crossings = sum(Path(o, closed=True).contains_points(places) for o in outlines)
            labels[crossings % 2 == 1] = patch.get_gid()
    return labels.tolist()


def bar_values(canvas):
    """What a reader would take each side bar to be, from its length and the printed scale."""
    scale = mark(canvas, "scale").get_text()
    full = float(scale[:-1]) / 100 if scale.endswith("%") else float(scale)
    bars = [mark for mark in canvas.marks() if mark.get_gid() == "bar"]
    ends = [bar.get_path().vertices[:, 0].max(initial=0) for bar in bars]
    assert max(ends) <= 1 + 1e-9, "a bar runs off its track"
    return [full * end for end in ends]


def pixels(picture):
    """A PNG or JPEG as (rows, columns, 3), from 0 to 1."""
    return np.asarray(Image.open(io.BytesIO(picture)).convert("RGB")) / 255


def shows_color(picture, ax, place, color):
    image = pixels(picture)
    across, up = (ax.transData - ax.figure.transFigure).transform(place)
    seen = image[round((1 - up) * image.shape[0]), round(across * image.shape[1])]
    return np.allclose(seen, to_rgb(color), atol=0.06)


def title_width(picture):
    """How much of the picture's width the ink in its top line spans."""
    image = pixels(picture)
    inked = np.flatnonzero((image[: image.shape[1] // 22].max(axis=2) < 0.4).any(axis=0))
    return np.ptp(inked) / image.shape[1] if len(inked) else 0
