"""Say what a scikit-learn model is made of, in the same words however it was put together."""

from collections import defaultdict
from typing import Any

import numpy as np
from sklearn.base import is_classifier
from sklearn.model_selection import GridSearchCV, RandomizedSearchCV, check_cv
from sklearn.pipeline import Pipeline

from .answers import brief, builtin

POWERS = {"manhattan": 1, "cityblock": 1, "l1": 1, "euclidean": 2, "l2": 2, "chebyshev": np.inf}
HYPERPARAMETERS = ("number of neighbors", "weights", "metric")


class Parts:
    """A model, taken out of its Pipelines and its search.

    `facts` describes it, for comparison with another. A fact that cannot be told is empty.
    """

    def __init__(self, model: Any) -> None:
        self.steps: list[Any] = []  # all that come before the estimator
        self.search: Any = None
        self.has_step_outside_search = False
        while isinstance(model, Pipeline | GridSearchCV | RandomizedSearchCV):
            if isinstance(model, Pipeline):
                *steps, model = (step for _, step in model.steps)
                self.steps += [step for step in steps if step not in (None, "passthrough")]
            else:
                self.search, self.has_step_outside_search = model, bool(self.steps)
                model = getattr(model, "best_estimator_", model.estimator)
        self.estimator, first = model, [*self.steps, model][0]
        self.is_knn, self.is_fitted = hasattr(model, "kneighbors"), hasattr(model, "n_features_in_")
        self.rows = getattr(model, "n_samples_fit_", 0) if self.is_fitted else 0  # if it is kNN
        self.columns = list(getattr(first, "feature_names_in_", []))
        self.scales = any("Scaler(" in repr(step) for step in self.steps)
        self.facts: dict[str, Any] = {
            "kind of estimator": type(model).__name__,
            "features": sorted(self.columns),
            "number of features": getattr(first, "n_features_in_", 0),
            "number of training rows": self.rows,
            "preprocessing steps": ", ".join(type(step).__name__ for step in self.steps) or "none",
            "labels": builtin(getattr(model, "classes_", [])),
        }
        if self.is_knn:
            kind = "a kNN classifier" if is_classifier(model) else "a kNN regressor"
            self.facts |= {"kind of estimator": kind, **hyperparameters(model.get_params())}

    def prepared(self, table: Any, columns: list[str]) -> Any:
        """Rows as the estimator gets them. `columns` is for a model that knows no names."""
        columns = self.columns or columns
        if columns and set(columns) <= set(getattr(table, "columns", [])):
            table = table[columns]
        for step in self.steps:
            table = step.transform(table)
        return table


def hyperparameters(parameters: dict[str, Any]) -> dict[str, Any]:
    """A kNN estimator's parameters, each in one spelling. A function is None: only use can tell."""
    weights, metric = parameters.get("weights") or "uniform", parameters.get("metric")
    if power := parameters.get("p") if metric == "minkowski" else POWERS.get(str(metric)):
        names = (name for name in POWERS if POWERS[name] == power)
        metric = next(names, f"minkowski, p = {power:g}")
    spelled = zip(HYPERPARAMETERS, [parameters.get("n_neighbors"), weights, metric], strict=True)
    return {name: None if callable(value) else value for name, value in spelled}


def grid(parts: Parts) -> str:
    """The values that a search tried, whatever its steps are called."""
    tried, candidates = defaultdict(set), parts.search.cv_results_["params"]
    for candidate in candidates:
        short = {name.rpartition("__")[2]: value for name, value in candidate.items()}
        spelled = short | hyperparameters(parts.estimator.get_params() | short)
        for name in spelled.keys() - {"n_neighbors", "p"}:
            tried[name].add(brief(spelled[name]))
    ordered = {name: sorted(tried[name], key=lambda text: (len(text), text)) for name in tried}
    lines = sorted(f"{name}: {', '.join(values)}" for name, values in ordered.items())
    return "\n".join([*lines, f"combinations: {len(candidates)}"])


def scoring(parts: Parts) -> Any:
    """The scorer that chooses the winner, or its name. A search may have several."""
    if parts.search.multimetric_:
        return parts.search.scorer_[parts.search.refit]
    return parts.search.scoring or ("accuracy" if is_classifier(parts.estimator) else "r2")


def fold_scores(parts: Parts) -> list[float]:
    """Every candidate's score on every fold, from the least to the greatest."""
    score = parts.search.refit if parts.search.multimetric_ else "score"
    names = [f"split{fold}_test_{score}" for fold in range(parts.search.n_splits_)]
    return np.sort([parts.search.cv_results_[name] for name in names], axis=None).tolist()


def folds(parts: Parts) -> str:
    cv = parts.search.cv
    if not hasattr(cv, "split") and np.iterable(cv):
        return f"a list of {parts.search.n_splits_} splits"
    return " ".join(repr(check_cv(cv, [0, 1], classifier=is_classifier(parts.estimator))).split())
