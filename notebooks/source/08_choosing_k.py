# %% slide [markdown]
"""
# 08 · Choosing k

A tutorial announces that kNN gets "98% on iris at k = 13". Should you believe it?

By the end you will have written cross-validation yourself, used scikit-learn's to choose k,
and learned to report an honest score, and how far to trust it.
"""

# %% setup
import matplotlib.pyplot as plt
import numpy as np
from knnlib import KNNClassifier, KNNRegressor, datasets, k_curve, pure, vectorized
from knnlib.course import check, diagrams, explore, hint, plots, progress, solution
from sklearn.datasets import load_breast_cancer, load_digits, load_iris, load_wine
from sklearn.model_selection import (
    GridSearchCV,
    KFold,
    LeaveOneOut,
    cross_val_score,
    train_test_split,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

X, y = load_breast_cancer(return_X_y=True)
X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=0)
wine, grape = load_wine(return_X_y=True)
wine_train, wine_test, grape_train, grape_test = train_test_split(
    wine, grape, stratify=grape, random_state=0
)
iris, species = load_iris(return_X_y=True)
cars = datasets.load_auto_mpg()
folds = KFold(5, shuffle=True, random_state=0)

# %% slide [markdown]
"""
## Overfitting and underfitting

We will come back to iris. First, here are two made-up classes that overlap. The dashed line
scores the training rows, and the solid one, marked *validation*, scores fresh rows.

Drag **k**.
"""

# %%
explore.choosing_k()

# %% notes [markdown]
"""
With a small k the model is very flexible, and it overfits: it does much better on its
training rows than on new ones. With a very large k it is too smooth to do well on either,
which is called **underfitting**. We want a k from the high part of the solid line.

Choosing a hyperparameter is called **tuning**, or **model selection**. We must not tune on
the test set: pick the k that suits those rows best, and they are no longer unseen. So we
hold out a third set to choose by, the **validation set**, or *development set*.
"""

# %% slide [markdown]
"""
## Cross-validation

One validation set is small, and its score depends on which rows fell into it. So let every
training row take a turn.
"""

# %%
diagrams.folds()

# %% notes [markdown]
r"""
Put the test set aside. Cut the other rows into five parts, called **folds**. Fit on four
and score on the fifth, and repeat until each fold has been the validation set once. If the
five scores are 0.9, 0.8, 0.9, 1.0 and 0.9, the estimate is their mean, 0.9.

This is **k-fold cross-validation**, or CV. Its k is no relation of ours, so we write $K$
for the number of folds. If $s_j$ is the score on fold $j$:

$$\text{CV} = \frac{1}{K} \sum_{j=1}^{K} s_j$$

Read it as "add the $K$ scores, and divide by $K$".
"""

# %% slide [markdown]
"""
### Core: cross-validate by hand

In each round, `held` has the fold's row numbers and `rest` has the others. Make lists of
the points and labels of `rest`. Classify each held row from those, with `pure.classify`,
and append the fold's accuracy to `scores`.

(`%` gives a remainder. With 3 folds, rows 0, 3 and 6 are in fold 0.)
"""


# %% exercise
def cross_validate(points, labels, k, n_folds):
    scores = []
    for fold in range(n_folds):
        held = [i for i in range(len(points)) if i % n_folds == fold]
        rest = [i for i in range(len(points)) if i % n_folds != fold]
        ### BEGIN SOLUTION
        # STARTER: ...  # replace this line with one round
        known = [points[i] for i in rest]
        names = [labels[i] for i in rest]
        guesses = [pure.classify(known, names, points[i], k) for i in held]
        scores.append(pure.accuracy([labels[i] for i in held], guesses))
        ### END SOLUTION
    return scores


check("k_fold_by_hand", cross_validate)

# %% key
HINT = "In each round, make lists of the points and labels that are not in the fold. Predict the fold's rows from those."
CASES = [
    ([[0], [1], [5], [6]], list("aabb"), 1, 2),
    ([[0], [0], [5], [6], [9]], list("abbba"), 1, 2),
]


def make_case(rng, n):
    points = rng.uniform(-9, 9, (n + 6, 1 + n % 2)).round(2).tolist()
    labels = rng.choice(["a", "b"], n + 6).tolist()
    return points, labels, int(rng.choice([1, 3])), int(rng.integers(2, 5))


EDITS = {
    "Each fold was among its own training rows. That is leakage. Classify it from the others alone.": (
        "known, names, points[i]",
        "points, labels, points[i]",
    ),
    "You scored the training rows. Score the fold that was held out.": (
        "n_folds == fold",
        "n_folds != fold",
    ),
    "This is the mean. Return a list with each fold's accuracy.": (
        "return scores",
        "return sum(scores) / n_folds",
    ),
    "Only the last fold's score came back. Return a list of them all.": (
        "return scores",
        "return scores[-1]",
    ),
    "These are counts of right answers. Divide each by the size of its fold.": (
        "guesses))",
        "guesses) * len(held))",
    ),
    "You divided by the number of all the rows. Divide by the size of the fold.": (
        "guesses))",
        "guesses) * len(held) / len(points))",
    ),
    "The number of neighbors is k, and not the number of folds.": (
        "points[i], k)",
        "points[i], n_folds)",
    ),
    "The labels no longer line up with the training points. Leave the fold out of both lists.": (
        "names = [labels[i] for i in rest]",
        "names = labels[: len(rest)]",
    ),
    "The count of right answers ran on from fold to fold. Start it at 0 in each.": (
        "    return scores",
        "    sizes = [len(points[f::n_folds]) for f in range(n_folds)]\n    return np.cumsum(np.multiply(scores, sizes)) / sizes",
    ),
}

# %% slide [markdown] heading="scikit-learn does the same in one call"
"""
`cross_val_score` is that loop, ready made. Here it is on the tumors of lesson 06, now with
every row and all thirty features. `folds` is `KFold(5, shuffle=True, random_state=0)`.
"""

# %%
model = make_pipeline(StandardScaler(), KNeighborsClassifier(n_neighbors=5))
scores = cross_val_score(model, X_train, y_train, cv=folds)
print(scores.round(3))

# %% notes [markdown]
"""
The whole Pipeline is fitted afresh in every round, so the scaler never sees the rows that
it is validated on. `StratifiedKFold` would also give every fold the same mix of classes.
"""

# %% slide [markdown]
"""
### Core: cross-validate the wines

Give the **mean** accuracy that `cross_val_score` finds for a Pipeline of a `StandardScaler`
and a `KNeighborsClassifier` with **k = 3**. Use `wine_train`, `grape_train` and `folds`.
"""

# %% exercise
### BEGIN SOLUTION
wine_model = make_pipeline(StandardScaler(), KNeighborsClassifier(n_neighbors=3))
wine_scores = cross_val_score(wine_model, wine_train, grape_train, cv=folds)
wine_mean = wine_scores.mean()
### END SOLUTION

check("wine_cross_validation", wine_mean)

# %% key
HINT = "cross_val_score takes an unfitted model, the features, the labels and cv=folds."
EDITS = {
    "The features are not scaled. Put a StandardScaler first, in a Pipeline.": (
        "StandardScaler(), ",
        "",
    ),
    "The test rows took part. That is leakage. Use the training rows alone.": (
        "wine_train, grape_train",
        "wine, grape",
    ),
    "These are the test rows, which stay locked away. Use the training rows.": (
        "wine_train, grape_train",
        "wine_test, grape_test",
    ),
    "These are scikit-learn's default folds. Pass cv=folds.": (", cv=folds", ""),
    "These are the five scores. Give their mean.": (".mean()", ""),
    "That is the score on the training rows themselves. Use cross_val_score.": (
        "wine_scores.mean()",
        "wine_model.fit(wine_train, grape_train).score(wine_train, grape_train)",
    ),
    "That is the score for k = 5, the default. Set n_neighbors=3.": (
        "n_neighbors=3",
        "",
    ),
    "Those are the tumors. Use wine_train and grape_train.": (
        "wine_train, grape_train",
        "X_train, y_train",
    ),
    "The rows were scaled before the folds were cut. That is leakage. Put the scaler in the Pipeline.": (
        "(wine_model, wine_train,",
        "(wine_model[-1], wine_model[0].fit_transform(wine_train),",
    ),
}

# %% slide [markdown]
r"""
## How sure is the score?

The **standard error** says how much a mean would vary with another **sample**: a fresh set
of rows from the same source. For $K$ scores whose standard deviation is $s$, the usual
estimate is $\text{SE} = s / \sqrt{K}$.
"""

# %%
standard_error = scores.std(ddof=1) / np.sqrt(len(scores))
by_fold = {f"fold {j + 1}": 1 - scores[j] for j in range(5)}
title = f"The mean error is {1 - scores.mean():.1%}, with an SE of {standard_error:.1%}"
plots.bars(by_fold, title, "validation error")

# %% notes [markdown]
"""
`ddof=1` divides by K − 1, as is usual when an SD is estimated from a few values. Treat this
standard error as a rough guide. The folds share most of their training rows, so their
scores are not **independent**: the same luck is in all of them. It can therefore be too
small. It also measures only the luck of the sample. It says nothing about leakage, about
having picked the best of many models, or about future rows that differ from these.
"""

# %% slide [markdown] heading="How many folds?"
"""
With a fold for every row, cross-validation is the leave-one-out of lesson 04, or **LOOCV**.

Change the number of folds. **What do more folds buy, and what do they cost?**
"""

# %%
explore.folds()

# %% spoiler [markdown]
"""
The upper histogram shuffles one sample again and again. That sample happens to be a hard
one, and no number of folds can undo that. The lower histogram draws a fresh sample each
time.

| | One validation set | 5 or 10 folds | LOOCV |
|---|---|---|---|
| Models to fit | 1 | 5 or 10 | one for each row |
| Each is fitted on | the other rows | 80% or 90% of the rows | all but one |
| Another shuffle changes the score | most | a little | not at all |

A model that is fitted on fewer rows tends to do worse, so few folds give a *pessimistic*
estimate. Books call that bias. LOOCV has almost none, and no shuffle. It would still change
with another sample of data. Here it changes about as much as 10-fold does, and for some
models it changes more, which books call its higher variance. For most models it is also
slow, though kNN can do it with one search. Five or ten folds is the usual compromise.
"""

# %% slide [markdown]
"""
## The validation curve

Cross-validate every k, and you have a **validation curve**. `k_curve` makes it with one
search in each fold, since the 3 nearest are just the first 3 of the 100 nearest.
"""

# %%
model = make_pipeline(StandardScaler(), KNNClassifier())
curve = k_curve(model, X_train, y_train, ks=range(1, 101), cv=folds)

series = {"validation": 1 - curve.validation, "training": 1 - curve.train}
title = "Training error starts at zero, and validation error makes a U"
plots.lines(curve.ks, series, title, "k", "error rate", log="x", percent=True)

# %% notes [markdown]
"""
This time we draw the error, as most books do. Some put 1/k along the axis, so that
flexibility grows to the right. Picking k where the curve stops falling is called the *elbow
method*. Each band reaches one SD of the folds on either side.
"""

# %% slide [markdown]
"""
### Core: read the two errors

Which made-up model is overfitting, and which is underfitting? Give two letters, such as
`["X", "Y"]`.
"""

# %%
errors = {
    "A: training": 0.29,
    "A: validation": 0.30,
    "B: training": 0.10,
    "B: validation": 0.12,
    "C: training": 0.01,
    "C: validation": 0.19,
}
plots.bars(errors, "Three models of one table", "error rate", "{:.0%}")

# %% exercise
### BEGIN SOLUTION
# C does well only on rows that it has seen. A does badly even on those.
diagnosis = ["C", "A"]
### END SOLUTION

check("over_or_under", diagnosis)

# %% key
HINT = "An overfitting model does far better on its training rows. An underfitting one does badly on both."
MISTAKES = {
    "Those are the wrong way round. The model that does badly even on its training rows is underfitting.": [
        "A",
        "C",
    ],
    "C is overfitting. But B has the lowest validation error, so it is the best of the three.": [
        "C",
        "B",
    ],
    "A is underfitting. But B's two errors are close, which is no sign of overfitting.": [
        "B",
        "A",
    ],
}

# %% slide [markdown] heading="Is the best k really the best?"
"""
Keep the rows, and change only the shuffle that makes the folds. **Will the best k stay
put?**
"""

# %% reveal
series = {}
for seed in [0, 1, 2, 3]:
    shuffled = KFold(5, shuffle=True, random_state=seed)
    again = k_curve(model, X_train, y_train, range(1, 31), cv=shuffled)
    series[f"seed {seed}: k = {again.best_k}"] = 1 - again.validation.mean(axis=1)
title = "The best k in four shuffles"
plots.lines(again.ks, series, title, "k", "validation error", percent=True)

# %% spoiler [markdown]
"""
The best k wanders from 3 to 9, because the differences among those are no larger than the
standard error. So several values of k are about equally good, and you need only land among
them. The **one-standard-error rule** takes the simplest model whose score is within one
standard error of the best. For kNN that is the largest such k.
"""

# %% slide [markdown]
"""
## Grid search

`GridSearchCV` tunes any hyperparameter of any model. It cross-validates each value in a
**grid**, picks the best, and fits that model on all the training rows.
"""

# %%
model = make_pipeline(StandardScaler(), KNeighborsClassifier())
grid = {"kneighborsclassifier__n_neighbors": [1, 3, 5, 9, 15, 25]}
search = GridSearchCV(model, grid, cv=folds).fit(X_train, y_train)

print(search.best_params_)
print(f"validation: {search.best_score_:.1%}")
print(f"test:       {search.score(X_test, y_test):.1%} of {len(y_test)} rows")
print(f"baseline:   {np.mean(y_test == 1):.1%}")  # 1 is benign

# %% notes [markdown]
"""
In a Pipeline, a hyperparameter is named by its step in lower case, two underscores, and its
own name. Six values and five folds make 30 fits, and one more for the winner.

Report the test score. The best validation score tends to be **optimistic**, because it was
picked for being high. If you dislike the test score and go back to try something else, it
has become one more validation score.
"""

# %% slide [markdown]
"""
### Core: tune two hyperparameters at once

Fit a `GridSearchCV` on `wine_train` and `grape_train`, with the scaled Pipeline and
`folds`. Try **k = 3, 9 and 25**, each with **"uniform"** and **"distance"** weights.
"""

# %% exercise
### BEGIN SOLUTION
steps = make_pipeline(StandardScaler(), KNeighborsClassifier())
choices = {
    "kneighborsclassifier__n_neighbors": [3, 9, 25],
    "kneighborsclassifier__weights": ["uniform", "distance"],
}
wine_search = GridSearchCV(steps, choices, cv=folds)
wine_search.fit(wine_train, grape_train)
### END SOLUTION

check("grid_search", wine_search)

# %% key
HINT = "The grid is a dict with two entries, and each holds a list. Every combination is tried."
PROBE = wine_test

# %% slide [markdown]
"""
## Back to the tutorial

Iris has 150 flowers, and the tutorial fits on all of them and scores on all of them. **What
happens when each flower is left out of its own vote?**
"""

# %% reveal
ks = range(1, 31)
seen = [KNNClassifier(k).fit(iris, species).score(iris, species) for k in ks]
curve = k_curve(KNNClassifier(), iris, species, ks, cv=LeaveOneOut())
left_out = curve.validation.mean(axis=1)

title = f"At k = 13: {seen[12]:.1%} on training rows, and {left_out[12]:.1%} by LOOCV"
series = {"leave-one-out": left_out, "training": seen}
plots.lines(ks, series, title, "k", "accuracy", percent=True)

# %% spoiler [markdown]
"""
There is the 98%. But it is a training score, and by the same method k = 1 is perfect. By
LOOCV no k stands out, since each small step up or down is a single flower. Even the peak is
optimistic, because we would be picking it after seeing all the scores. (The four features
are all lengths in centimeters, so we left them unscaled.)
"""

# %% quiz [markdown]
"""
### k = 7 validates at 96.4% and k = 15 at 96.1%. The folds vary by about 2 points. What do you know?

- [x] Little, except that either is a reasonable choice.
  The scores are too close to separate. Pick one and move on.
- [ ] k = 7 is the better model.
  A difference this small can reverse with another shuffle.
- [ ] The data is unsuitable for kNN.
  A flat top is normal, and makes the choice easy.
"""

# %% quiz [markdown]
"""
### You try 50 values of k on the test set, and report the best score. It is likely to be…

- [ ] fair, since no test row was used in `fit`.
  Choosing is learning too. The test rows picked your k.
- [ ] too low, since most of the values were poor.
  The poor ones were thrown away. You kept the luckiest.
- [x] too high.
  The best of many noisy scores is partly luck, which will not come again on new rows.
"""

# %% slide [markdown]
"""
## Recap

- Small k overfits, and large k underfits. Choose by cross-validation on the training set, with
  every step inside the folds.
- Use five or ten folds. Differences within a standard error are mostly noise.
- Report a score from rows that took no part in any choice.

Next: [09 · Bias and variance](09_bias_and_variance.ipynb), on why the curve has this shape.
"""

# %% slide [markdown]
"""
## Going further

The rest of this lesson is optional.

### Nested cross-validation

With too few rows for a test set, cross-validate the whole procedure, tuning included.
"""

# %%
parts = {
    "outer 1, inner 1": "XXVVTTTT",
    "outer 1, inner 2": "XXTTVVTT",
    "outer 1, inner 3": "XXTTTTVV",
    "outer 2, inner 1": "VVXXTTTT",
    "outer 2, inner 2": "TTXXVVTT",
    "and so on": "TTXXTTVV",
}
diagrams.splits(parts, "The inner folds choose k, and the outer folds test the choice")

# %% slide [markdown] heading="Nested leave-one-out on iris"
"""
Set each flower aside, choose k from the other 149, and only then predict it.
"""

# %%
right = 0
for others, one in LeaveOneOut().split(iris):
    known, names = iris[others], species[others]
    inner = k_curve(KNNClassifier(), known, names, ks, cv=LeaveOneOut())
    chosen = KNNClassifier(inner.best_k).fit(known, names)
    right += chosen.score(iris[one], species[one])

print(f"{right:.0f} of {len(iris)} flowers: {right / len(iris):.1%}")

# %% notes [markdown]
"""
This is **nested cross-validation**. It is only a few flowers below the tutorial's figure,
and another 150 flowers could move it by more. What changed is that this number estimates
something: how the procedure does on a flower that it has never seen.
"""

# %% notes [markdown]
"""
Cross-validation is one *resampling* method. Another, the **bootstrap**, draws n rows from
the n that we have, with replacement, so that some come twice and about a third not at all.
Doing that many times shows how much a result would vary from sample to sample.
"""

# %% slide [markdown]
"""
### Other scores, and training scores

`cross_validate` in scikit-learn is `cross_val_score` with more results.
"""

# %%
from sklearn import model_selection

weight, fuel = cars[["weight_lb"]], cars["mpg"]
results = model_selection.cross_validate(
    KNNRegressor(3),
    weight,
    fuel,
    cv=folds,
    scoring="neg_mean_absolute_error",
    return_train_score=True,
)
errors = {
    "training": -results["train_score"].mean(),
    "validation": -results["test_score"].mean(),
}
plots.bars(
    errors,
    "With k = 3, the training error is well below the other",
    "MAE",
    "{:.1f} mpg",
)

# %% notes [markdown]
"""
scikit-learn takes a higher score to be better, so it gives an error a minus sign, and
`neg_` in its name. What it calls `test_score` here is our validation score. `GridSearchCV`
takes `scoring` too: with a rare class, `"balanced_accuracy"` makes it count both classes
equally. When a grid is too large, `RandomizedSearchCV` tries a random sample of it.
"""

# %% slide [markdown]
"""
### When a shuffle is not fair

The digits were written by 13 people, about 140 each. The file does not say who wrote which.
How far away in the file is each digit's nearest neighbor?
"""

# %%
pixels, digit = load_digits(return_X_y=True)
distances, rows = KNNClassifier().fit(pixels, digit).kneighbors(pixels, 2)
apart = abs(rows[:, 1] - np.arange(len(digit)))  # rows[:, 0] is the digit itself

title = f"{(apart <= 65).mean():.0%} are within 65 rows, where chance gives {130 / len(digit):.0%}"
plots.histogram(apart, title, "rows between a digit and its nearest neighbor", "digits")

# %% notes [markdown]
"""
`kneighbors` returns distances and rows, as `nearest` does. The file seems to keep each
person's digits together, and a digit's best match is often in the same hand. Shuffled folds
put every writer on both sides. Unshuffled ones mostly keep them apart.
"""

# %% slide [markdown] heading="Does shuffling the digits matter?"
"""
**How much will shuffling change the error?** We try k = 1, and also k = 42, because a
common rule of thumb says to use k = √n.
"""

# %% reveal
errors = {}
for name, cv in [("shuffled", folds), ("in blocks", KFold(5))]:
    both = k_curve(KNNClassifier(), pixels, digit, [1, 42], cv=cv)
    small, large = 1 - both.validation.mean(axis=1)
    errors[f"k = 1, {name}"] = small
    errors[f"k = 42, {name}"] = large
plots.bars(errors, "Two kinds of fold, for two values of k", "validation error")

# %% spoiler [markdown]
"""
At k = 1, shuffling hides about two mistakes in three. If the model is meant for new
writers, the higher error is the one to believe. Where a table names its groups, use
`GroupKFold`. For rows in time order, `TimeSeriesSplit` always validates on later rows.

Either way, k = √n does clearly worse than k = 1. The rule is right that k should grow as
rows are added, but it knows nothing about the data. Treat it as a first guess.
"""

# %% slide [markdown]
"""
### Stretch: draw the validation curve

For each k in `wine_ks`, find the mean cross-validated accuracy of the scaled Pipeline, as
in "cross-validate the wines". Draw those means against k as a line, and label both axes.
"""

# %% exercise alt="A line chart of cross-validated accuracy on the wines against k. It is high and nearly level for small and middling k, and falls for the largest."
wine_ks = [1, 3, 5, 9, 15, 25, 45, 75]
### BEGIN SOLUTION
means = []
for k in wine_ks:
    knn = make_pipeline(StandardScaler(), KNeighborsClassifier(n_neighbors=k))
    means.append(cross_val_score(knn, wine_train, grape_train, cv=folds).mean())

fig, ax = plt.subplots(figsize=(7, 3.2))
ax.plot(wine_ks, means, marker="o")
ax.set_xlabel("k")
ax.set_ylabel("validation accuracy")
### END SOLUTION
plt.show()

check("k_plot", ax)

# %% key
from knnlib.course.exercises.charts import as_a_curve as demand

HINT = "Collect one mean for each k in a list. Then ax.plot(wine_ks, means)."
validated = "cross_val_score(knn, wine_train, grape_train, cv=folds).mean()"
EDITS = {
    "The features are not scaled. Put a StandardScaler first, in a Pipeline.": (
        "StandardScaler(), ",
        "",
    ),
    "The test rows took part. That is leakage. Use the training rows alone.": (
        "wine_train, grape_train",
        "wine, grape",
    ),
    "These are scores on the training rows themselves. Use cross_val_score.": (
        validated,
        "knn.fit(wine_train, grape_train).score(wine_train, grape_train)",
    ),
    "These are test scores, and choosing k by them is leakage. Use cross_val_score.": (
        validated,
        "knn.fit(wine_train, grape_train).score(wine_test, grape_test)",
    ),
    "These are scikit-learn's default folds. Pass cv=folds.": (", cv=folds", ""),
    "Every point has the same k. Set n_neighbors=k inside the loop.": (
        "n_neighbors=k",
        "n_neighbors=3",
    ),
}

# %% slide [markdown]
"""
### Stretch: choose k for a regressor

Which k from 1 to 40 predicts `mpg` well from the size of the engine? Use `k_curve` with a
bare `KNNRegressor`, the folds below, and the default score, R². Any k from the top of the
curve will do. (The model is for more cars from these same makers, so it needs no grouped
split.)
"""

# %% exercise
engine, mpg = cars[["displacement_in3"]], cars["mpg"]
ten_folds = KFold(10, shuffle=True, random_state=1)
### BEGIN SOLUTION
# The top is flat: other folds would pick another k, with nearly the same score.
best = k_curve(KNNRegressor(), engine, mpg, range(1, 41), cv=ten_folds).best_k
### END SOLUTION

check("best_k_for_engines", best)

# %% key
HINT = "Call k_curve with a KNNRegressor and cv=ten_folds, and read .best_k."
found = k_curve(KNNRegressor(), engine, mpg, range(1, 41), cv=ten_folds)
means = found.validation.mean(axis=1)
# The top of the curve is flat, so any k on it will do.
ALSO_RIGHT = [k for k, mean in zip(found.ks, means) if mean > means.max() - 0.01]
MISTAKES = {
    "That k has the best training score. Go by validation.": found.ks[
        found.train.mean(axis=1).argmax()
    ],
    "That k has the lowest R². Higher is better.": found.ks[means.argmin()],
    "That is the best score. Give the k that earns it.": means.max(),
}

# %% slide [markdown]
"""
### Stretch: prefer the smoother model

Given values of k in increasing order, and a score for each, return the *largest* k whose
score is no more than `slack` below the best. With the standard error as the slack, this is
the one-standard-error rule.
"""


# %% exercise
def smoothest_good_k(ks, scores, slack):
    ### BEGIN SOLUTION
    return max(k for k, score in zip(ks, scores) if score >= max(scores) - slack)
    ### END SOLUTION


check("smoothest_k", smoothest_good_k)

# %% key
HINT = (
    "Work out the lowest score that you will accept, and keep each k that reaches it."
)
CASES = [
    ([1, 3, 5], [90, 92, 91], 1),
    ([1, 3, 5], [0.5, 0.75, 0.5], 0),
    ([1, 10, 100], [-9.0, -4.0, -4.5], 1.0),
    ([1, 10, 100], [-9.0, -4.0, -6.0], 1.0),
    ([1, 3, 5], [0.75, 0.25, 0.625], 0.25),
]


def make_case(rng, n):
    scores = rng.integers(8, 16, n + 1) / 16  # sixteenths subtract exactly
    return list(range(1, 2 * n + 2, 2)), scores.tolist(), int(rng.integers(1, 4)) / 16


def good(ks, scores, slack):
    return [k for k, score in zip(ks, scores) if score >= max(scores) - slack]


def best_k(ks, scores, slack):
    return ks[scores.index(max(scores))]


def strictly(ks, scores, slack):
    return max(k for k, score in zip(ks, scores) if score > max(scores) - slack)


def position(ks, scores, slack):
    return ks.index(smoothest_good_k(ks, scores, slack))


def its_score(ks, scores, slack):
    return scores[position(ks, scores, slack)]


def as_a_share(ks, scores, slack):
    return smoothest_good_k(ks, scores, slack * max(scores))


MISTAKES = {
    "That is the best k. The slack was never used.": best_k,
    "That is the smallest good k. The smoother model has the largest.": lambda *case: (
        good(*case)[0]
    ),
    "These are all the good values of k. Return the largest.": good,
    "A score exactly slack below the best still counts. Use >=.": strictly,
    "That is a position in the list. Return the k that stands there.": position,
    "That is a score. Return the k that earns it.": its_score,
    "The slack is not a share of the best score. Subtract it.": as_a_share,
}

# %% slide [markdown]
"""
### Stretch: leave one out yourself

Return the share of rows that `pure.classify` gets right when each is predicted from all the
others. The inputs are lists. Take care: two rows may be identical.
"""


# %% exercise
def leave_one_out(points, labels, k):
    ### BEGIN SOLUTION
    right = 0
    for i in range(len(points)):
        others = points[:i] + points[i + 1 :]
        names = labels[:i] + labels[i + 1 :]
        if pure.classify(others, names, points[i], k) == labels[i]:
            right += 1
    return right / len(points)
    ### END SOLUTION


check("leave_one_out", leave_one_out)

# %% key
HINT = (
    "points[:i] + points[i + 1:] is the list without row i. Do the same to the labels."
)
CASES = [
    ([[0], [1], [5]], [0, 0, 1], 1),
    ([[2], [2], [2], [5]], ["a", "b", "b", "a"], 1),
]


def make_case(rng, n):
    points = rng.integers(-3, 3, (n + 3, 1 + n % 2)) / 2
    labels = rng.choice(["a", "a", "b", "b", "c"], n + 3)
    return points.tolist(), labels.tolist(), int(rng.integers(1, 4))


def on_itself(points, labels, k):
    return pure.accuracy(
        labels, [pure.classify(points, labels, point, k) for point in points]
    )


def drop_first(points, labels, k):
    winners = []
    for point in points:
        _, rows = pure.nearest(points, point, k + 1)
        winners.append(pure.vote([labels[row] for row in rows[1:]], [1] * k))
    return pure.accuracy(labels, winners)


def drop_equals(points, labels, k):
    winners = []
    for point in points:
        rows = [row for row in range(len(points)) if points[row] != point]
        others, theirs = [points[row] for row in rows], [labels[row] for row in rows]
        winners.append(pure.classify(others, theirs, point, k))
    return pure.accuracy(labels, winners)


def count(points, labels, k):
    return leave_one_out(points, labels, k) * len(points)


def one_fewer(points, labels, k):
    return count(points, labels, k) / (len(points) - 1)


MISTAKES = {
    "Each row voted on itself, so this is training accuracy.": on_itself,
    "You dropped the first neighbor, but that may be an identical row rather than the row itself.": drop_first,
    "You left out every identical row. Leave out one row, by its number.": drop_equals,
    "This is the number right. Divide by the number of rows.": count,
    "Every row is predicted once, so divide by the number of all the rows.": one_fewer,
    "This is the share that is wrong.": lambda *case: 1 - leave_one_out(*case),
}

# %% slide [markdown]
"""
### Stretch: let the neighbors choose a model

Validation rows can choose a different model for each query, which makes a **meta-learner**.
`misses[m][row]` is the error of model `m`, up or down, on validation point `row`. Add up
the sizes of each model's errors on the k points nearest to the query, and return the number
of the model with the smallest total. In a tie, take the first.
"""


# %% exercise
def local_best(points, misses, query, k):
    ### BEGIN SOLUTION
    distances, rows = pure.nearest(points, query, k)
    totals = []
    for own in misses:
        totals.append(sum(abs(own[row]) for row in rows))
    return totals.index(min(totals))
    ### END SOLUTION


check("local_best", local_best)

# %% key
HINT = "pure.nearest gives the rows. For each model, add up abs of its errors on those rows."
CASES = [
    ([[0], [9]], [[1, 9], [2, 0]], [1], 1),
    ([[0], [1]], [[-5, 5], [1, 1]], [0], 2),
    ([[0]], [[2], [-2]], [0], 1),
    ([[0], [1]], [[3, 0], [2, 2]], [0], 2),
]


def make_case(rng, n):
    table = rng.uniform(-9, 9, (n + 4, 1 + n % 2)).round(2).tolist()
    misses = (rng.integers(-20, 20, (2 + n % 3, n + 3)) / 2).tolist()
    return table[1:], misses, table[0], int(rng.integers(1, n + 2))


EDITS = {
    "Errors up and down cancelled. Take abs of each.": ("abs(own[row])", "own[row]"),
    "Errors up and down cancelled before abs was taken. Take abs of each.": (
        "sum(abs(own[row]) for",
        "abs(sum(own[r] for r in rows)) + sum(0 for",
    ),
    "Every point counted. Use only the k nearest.": (
        "for row in rows",
        "for row in range(len(points))",
    ),
    "This is the worst model. You want the smallest total.": ("min(", "max("),
    "This is the smallest total. Return the number of its model.": (
        "totals.index(min(totals))",
        "min(totals)",
    ),
    "The errors were squared. Add up their sizes, with abs.": (
        "abs(own[row])",
        "own[row] ** 2",
    ),
}
