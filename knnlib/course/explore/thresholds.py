"""An explorer of the trade between false negatives and false positives."""

from functools import partial
from typing import Any

import numpy as np
from sklearn.metrics import roc_auc_score

from ...arrays import Array
from ..figures import BLUE, GRAY, INK, ORANGE, RED, marks, panels, tint
from .controls import slider
from .explorer import Explorer


def threshold(truth: Any, shares: Any, *, positive: str = "positive") -> Explorer:
    """Predict positive where a row's share of the vote is at least the threshold.

    `truth` is True or 1 for each row that is really positive, `shares` is each row's share of the
    vote for that class, and `positive` is the name of the class.
    """
    truth, shares = checked(truth, shares)
    name = marks.shorten(str(positive))
    canvas, votes, by_recall, roc = panels(7, 4, 4, left=0.15, gap=0.62)

    # Rows are grouped by the highest stop of the slider at which they are still called positive.
    stops = np.arange(101) / 100
    groups = np.searchsorted(stops, shares, side="right") - 1
    up, down = (np.bincount(groups[rows], minlength=101) / rows.sum() for rows in (truth, ~truth))
    half_width = min(0.025, 0.4 * np.diff(stops[np.unique(groups)], append=2).min())
    room = 0.33 * (up.max() + down.max())
    votes.set(xlim=(-0.05, 1.05), ylim=(-down.max() - room, up.max() + room), yticks=[])
    votes.set(xlabel=f"share of the vote for {name}", xticks=[0, 0.5, 1])
    votes.spines["left"].set_visible(False)
    square = {"xlim": (-0.07, 1.07), "ylim": (-0.06, 1.6), "xticks": [0, 1], "yticks": [0, 1]}
    by_recall.set(xlabel="recall", ylabel="precision", **square)
    roc.set(xlabel="false positive rate", ylabel="true positive rate", **square)

    # One more stop, past every row, brings the ROC curve down to its corner.
    tp, fp = ((groups[rows, None] >= np.arange(102)).sum(axis=0) for rows in (truth, ~truth))
    recall, rate, auc = tp / tp[0], fp / fp[0], roc_auc_score(truth, shares)
    precision = np.divide(tp, tp + fp, out=np.full(102, np.nan), where=tp + fp > 0)
    corner = partial(votes.text, transform=votes.transAxes, gid="note")

    def draw(threshold: float) -> str:
        i, above = round(100 * threshold), stops >= threshold
        for heights, color, label in ((up, ORANGE, name), (-down, BLUE, "the rest")):
            votes.plot([], "s", color=color, ms=9, label=label)
            for side, shade in ((above, color), (~above, tint(color, 0.4))):
                shown = side & (heights != 0)
                left, right = stops[shown] - half_width, stops[shown] + half_width
                marks.boxes(votes, left, right, 0, heights[shown], fc=shade)
        votes.axhline(0, color=GRAY, lw=0.8)
        votes.axvline(threshold, 0.17, 0.83, color=RED, label="threshold")
        corner(0, 1, f"false\nnegatives: {tp[0] - tp[i]}", ha="left", va="top")
        corner(1, 1, f"true\npositives: {tp[i]}", ha="right", va="top")
        corner(0, 0.01, f"true\nnegatives: {fp[0] - fp[i]}", ha="left", va="bottom")
        corner(1, 0.01, f"false\npositives: {fp[i]}", ha="right", va="bottom")

        curves = [
            (by_recall, "Precision-recall\ncurve", recall, precision, [truth.mean()] * 2),
            (roc, f"ROC curve\nAUC = {auc:.2f}", rate, recall, [0, 1]),
        ]
        for ax, heading, across, heights, by_chance in curves:
            ax.plot([0, 1], by_chance, ":", color=GRAY, lw=1.2, label="guessing")
            ax.plot(across, heights, "o-", color=INK, lw=1.5, ms=3, gid="curve")
            ax.plot(across[i], heights[i], "o", color=RED, ms=10, gid="current")
            ax.text(0, 1.45, heading, va="top", weight="bold", gid="note")
        said = f"{precision[i]:.2f}" if tp[i] + fp[i] else "undefined"
        rates = f"recall {recall[i]:.2f}, false positive rate {rate[i]:.2f}"
        return f"At {threshold:.2f}: precision {said}, {rates}"

    description = (
        f"Bars show each class's rows by their share of the vote, {name} above the axis and the "
        "rest below. Those from the threshold up are predicted positive. Beside them are the "
        "precision-recall curve and the ROC curve, each with a dot at this threshold."
    )
    control = slider("threshold", stops.tolist(), 0.5, "{:.2f}")
    return Explorer(canvas, draw, description, {"threshold": control})


def checked(truth: Any, shares: Any) -> tuple[Array, Array]:
    truth, shares = np.asarray(truth), np.asarray(shares)
    if truth.ndim != 1 or not set(truth.tolist()) <= {0, 1}:
        raise ValueError(
            'truth must hold True or False (or 1 or 0) for each row, as y_test == "malignant" does.'
        )
    if shares.shape != truth.shape:
        raise ValueError(
            f"shares must hold one number for each of the {len(truth)} rows, and its shape is "
            f"{shares.shape}. From predict_proba, take the positive class's column, such as [:, 1]."
        )
    if truth.all() or not truth.any():
        raise ValueError("truth needs both positive and negative rows.")
    if shares.dtype.kind in "biuf":
        shares = shares.astype(float).round(6)  # 1 - 0.9 falls just short of 0.1
        if ((shares >= 0) & (shares <= 1)).all():
            return truth.astype(bool), shares
    raise ValueError("shares must be numbers from 0 to 1, with none missing.")
