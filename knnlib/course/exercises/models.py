"""Judge a fitted scikit-learn model by what it learned, however it was put together."""

from copy import copy
from typing import Any

import numpy as np
from sklearn.metrics import get_scorer

from .answers import brief, is_model, same
from .inspecting import failure_of
from .keys import Key
from .model_parts import HYPERPARAMETERS, Parts, fold_scores, folds, grid, scoring
from .verdicts import WRONG, Fault, Finding, correct, labelled, mistake, untouched

UNFITTED = "The model is not fitted. Call its fit."
UNFITTED_SEARCH = (
    "The search has not fitted its best model. Call its fit, with refit left as it is."
)
LEAK = "The model has seen the test rows. That is leakage. Fit it on the training rows alone."
NO_SCALER = "The model has no scaler of its own. Put one in a Pipeline, and fit on the raw rows."
OUTSIDE = "A step outside the search sees every fold. That is leakage. Search the whole Pipeline."
OTHER_ROWS = (
    "It does not predict as the model asked for does. Check which table and labels it was fitted "
    "on, and that the table is still unscaled. If you split the rows, check random_state too."
)


def judge_model(key: Key, answer: Any) -> Finding:
    if key.probe is None:
        raise ValueError(f"The key of {key.exercise.name!r} needs PROBE, some rows to predict.")
    wanted = Parts(key.answer)
    if not is_model(answer):
        kind = "search" if wanted.search else "model"
        return mistake(f"Give check the fitted {kind} itself.", f"Yours: {brief(answer, 80)}")
    got = Parts(answer)
    unfitted = mistake(UNFITTED_SEARCH if got.search else UNFITTED)
    found = fault(wanted, got, key.probe) if got.is_fitted else unfitted
    if not found:
        return correct("It is set up as asked, and it learned from the right rows.")

    def is_like(other: Any) -> bool:
        if not is_model(other) or (parts := Parts(other)).is_fitted != got.is_fitted:
            return False
        return not fault(parts, got, key.probe) and not fault(got, parts, key.probe)

    if is_like(key.starter):
        return untouched(key.bug, found.evidence or "Ask which rows each step learns from.")
    known = (said for said, wrong in key.mistakes.items() if is_like(wrong))
    return next((mistake(said, fault=Fault.KNOWN) for said in known), found)


def differ(what: str, asked: Any, given: Any) -> Finding | None:
    """A mistake, if both are known and they differ."""
    if asked and given and asked != given:
        return mistake(f"The model has the wrong {what}.", labelled(Expected=asked, Yours=given))
    return None


def wrong_fact(wanted: Parts, got: Parts, *names: str) -> Finding | None:
    """The first of these facts in which two models differ, after how their estimators are set."""
    chosen = () if wanted.search else HYPERPARAMETERS  # ties can tip a search to another winner
    for name in ("kind of estimator", *chosen, *names):
        if found := differ(name, wanted.facts.get(name), got.facts.get(name)):
            return found
    return None


def fault(wanted: Parts, got: Parts, probe: Any) -> Finding | None:
    """The first thing that sets a model apart from the wanted one. Rows to try show more."""
    if probe is None or not (wanted.is_fitted and got.is_fitted):
        return wrong_fact(wanted, got, "preprocessing steps")
    if found := wrong_fact(wanted, got, "features", "number of features"):
        return found
    try:
        rows, own_rows = (parts.prepared(probe, wanted.columns) for parts in (wanted, got))
        found = search_fault(wanted, got, rows) if wanted.search else None
        return found or learning_fault(wanted, got, rows, own_rows)
    except (ValueError, TypeError, KeyError) as error:
        return Finding(WRONG, "Your model could not be tried on new rows.", repr(failure_of(error)))


def search_fault(wanted: Parts, got: Parts, rows: Any) -> Finding | None:
    """Scorers and folds are told apart by what they do, and not by how they were written."""
    if not got.search:
        return mistake("Give check the fitted search itself, and not one model from it.")
    if got.has_step_outside_search and not wanted.has_step_outside_search:
        return mistake(OUTSIDE)
    if found := differ("grid", grid(wanted), grid(got)):
        return found
    # Each scorer marks the same predictions, of which some are right and some wrong.
    truth = np.random.default_rng(0).permutation(wanted.estimator.predict(rows))
    asked, given = scoring(wanted), scoring(got)
    if not np.isclose(*(get_scorer(one)(wanted.estimator, rows, truth) for one in (asked, given))):
        return differ("scoring", asked, given)
    if wanted.rows != got.rows or same(fold_scores(wanted), fold_scores(got), 1e-9):
        return None
    return differ("folds", folds(wanted), folds(got))


def learning_fault(wanted: Parts, got: Parts, rows: Any, own_rows: Any) -> Finding | None:
    """Two models are set up alike. Did they learn from the same rows, prepared in the same way?"""
    found = wrong_fact(wanted, got, "number of training rows", "labels")
    if not found and behave_alike(wanted, got, rows, own_rows):
        return None
    if got.rows and has_seen(got, own_rows) and not has_seen(wanted, rows):
        return mistake(LEAK)
    if wanted.scales and not got.scales:
        return mistake(NO_SCALER)
    return found or wrong_fact(wanted, got, "preprocessing steps") or Finding(WRONG, OTHER_ROWS)


def has_seen(parts: Parts, rows: Any) -> bool:
    """Whether every one of these rows is among those that a kNN model was fitted on."""
    return bool(parts.estimator.kneighbors(rows, 1)[0].max() < 1e-4)


def behave_alike(wanted: Parts, got: Parts, rows: Any, own_rows: Any) -> bool:
    """Libraries settle distance ties differently, so a row with a tie counts by its distances."""
    ours, theirs = wanted.estimator, got.estimator
    if not wanted.is_knn:
        return agree(outputs(ours, rows), outputs(theirs, own_rows))
    k = ours.n_neighbors
    if wanted.search:  # which may have had another winner
        if wanted.facts["metric"] != got.facts["metric"]:
            return not wrong_fact(wanted, got, "preprocessing steps")
        theirs = copy(theirs).set_params(n_neighbors=k, weights=ours.weights)
    reach = min(k + 1, wanted.rows)
    distances = ours.kneighbors(rows, reach)[0]
    slack = 1e-4 * distances.mean()
    untied = distances[:, -1] - distances[:, k - 1] > slack if reach > k else slice(None)
    # With every row as a neighbor there is no tie, so a wrong y shows even if every row has one.
    everyone = {"n_neighbors": wanted.rows, "weights": "uniform"}
    return (
        np.allclose(distances, theirs.kneighbors(own_rows, reach)[0], 1e-4, slack)
        and agree(outputs(ours, rows)[untied], outputs(theirs, own_rows)[untied])
        and agree(outputs(ours, rows[:1], **everyone), outputs(theirs, own_rows[:1], **everyone))
    )


def outputs(estimator: Any, rows: Any, **parameters: Any) -> Any:
    """A table of its probabilities, or else of its predictions, with these parameters changed."""
    changed = copy(estimator).set_params(**parameters)
    predict = getattr(changed, "predict_proba", changed.predict)
    return np.reshape(predict(rows), (rows.shape[0], -1))


def agree(expected: Any, got: Any) -> bool:
    if expected.dtype.kind != "f":
        return np.array_equal(expected, got)
    return expected.shape == got.shape and np.allclose(expected, got, 1e-3, 1e-3)
