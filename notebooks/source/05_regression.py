# %% slide [markdown]
"""
# 05 · Regression

A car weighs 2,500 pounds. How far will it go on a gallon of fuel?

By the end you will have turned kNN to predicting numbers, seen where such predictions fail,
and fitted and drawn a model with scikit-learn and Matplotlib.
"""

# %% setup
import statistics

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from knnlib import KNNRegressor, datasets, pure, vectorized
from knnlib.course import (
    check,
    explore,
    hint,
    plots,
    progress,
    side_by_side,
    solution,
    working,
)
from sklearn.neighbors import KNeighborsRegressor

cars = datasets.load_auto_mpg()
X, y = cars[["weight_lb"]], cars["mpg"]
pounds, mpg = cars["weight_lb"].values, cars["mpg"].values  # as arrays

# %% slide [markdown]
"""
## Predicting a number

These are real cars from the 1970s and early 1980s. Read off your guess for 2,500 pounds.
"""

# %%
plots.curves(X, y, "Miles per gallon (mpg) fall as weight rises")

# %% notes [markdown]
"""
Until now we have predicted a class. Predicting a number is called **regression**, and the
number is the **target**. Other books call it the *response* or the *dependent variable*,
and say that it is *quantitative*, where a class is *qualitative*.

You probably looked at the cars near 2,500 pounds and picked the middle of them. kNN does
the same.
"""

# %% slide [markdown]
"""
## Average the neighbors

The search is unchanged. But a vote would treat 23 and 24 mpg as no more alike than 23 and
40, so we take the mean instead.
"""

# %%
distances, rows = pure.nearest(X.values, query=[2500], k=5)
nearest = cars.set_index("name")["mpg"].iloc[rows]  # their mpg, by name
title = f"The five cars nearest to 2,500 lb average {nearest.mean():.1f} mpg"
plots.bars(nearest, title, "miles per gallon", "{:.1f}")

# %% slide [markdown] heading="The mean, and the weighted mean"
r"""
Weights work here too. Neighbors at 30 and 20 mpg, with weights 3 and 1, are like three cars
at 30 and one at 20. Their **weighted mean** is 110 / 4 = 27.5.

$$\hat{y} = \frac{1}{k} \sum_{i \in N_k(x)} y_i \qquad \text{or, with weights,} \qquad \hat{y} = \frac{\sum_i w_i \, y_i}{\sum_i w_i}$$
"""

# %% notes [markdown]
r"""
The first formula says: "add up the targets of the $k$ neighbors of $x$, and divide by $k$."
The second says: "multiply each neighbor's target by its weight, add, and divide by the
total weight." If every weight is 1, the total is $k$, and the two agree. Books often write
$\hat{f}(x)$ for $\hat{y}$, to show that the prediction is a function of the query. With
weights that fade smoothly with distance, the method is called *kernel regression*.
"""

# %% slide [markdown]
"""
### Core: a weighted mean by hand

A car at distance 1 does 30 mpg, and a car at distance 4 does 20 mpg. What do they predict
with **1/d** weights?
"""

# %% exercise
### BEGIN SOLUTION
prediction = (1 * 30 + 0.25 * 20) / (1 + 0.25)
### END SOLUTION

check("average_by_hand", prediction)

# %% key
HINT = "The weights are 1 and 1/4. The answer must lie between 20 and 30."
MISTAKES = {
    "That is the plain average. The nearer car should count for more.": 25,
    "That is the weighted sum. Divide it by the total weight.": 35,
    "You divided by k. Divide by the total weight instead.": 17.5,
    "You weighted by the distance, so the far car counted for more.": 22,
    "Those are 1/d² weights. Use 1/d.": 500 / 17,
}

# %% slide [markdown]
"""
### Core: write the average

Return the weighted mean of a list of targets.
"""


# %% exercise
def my_average(targets, weights):
    ### BEGIN SOLUTION
    total = 0
    for target, weight in zip(targets, weights):
        total += weight * target
    return total / sum(weights)
    ### END SOLUTION


check("my_average", my_average)

# %% key
HINT = "Add up weight * target, and divide by sum(weights)."
CASES = [([30, 20], [3, 1]), ([5, 9], [1, 0]), ([250000, -0.5], [0.001, 0.002])]


def make_case(rng, n):
    return (rng.integers(-20, 80, n) / 2).tolist(), (
        rng.integers(1, 17, n) / 8
    ).tolist()


EDITS = {
    "This is the weighted sum. Divide it by the total weight.": (" / sum(weights)", ""),
    "You divided by the number of neighbors. Divide by the total weight.": (
        "sum(weights)",
        "len(weights)",
    ),
    "You divided by the sum of the targets. Divide by the total weight.": (
        "sum(weights)",
        "sum(targets)",
    ),
    "The targets were never multiplied by their weights.": (
        "weight * target",
        "target",
    ),
    "Only the last neighbor counted. Add each term to the total, with +=.": (
        "total +=",
        "total =",
    ),
    "// drops the fraction. Divide with /.": (" / ", " // "),
}
MISTAKES = {
    "This is the plain average. Use the weights.": lambda targets, weights: (
        statistics.mean(targets)
    )
}

# %% slide [markdown] heading="A regressor is a classifier with a new last step"
"""
The library's `regress` is your weighted classifier of lesson 04, with `average` in place of
the vote.
"""

# %%
side_by_side("regress")

# %% notes [markdown]
"""
The lone `*` among the parameters means that those after it must be given by name, as in
`weighting=pure.inverse`.
"""

# %% slide [markdown]
"""
## Beyond the data

To predict beyond the data is to **extrapolate**. The heaviest car here weighs about 5,000
pounds. **What will kNN predict for a 6,000-pound van, a ten-ton truck, and a million
pounds?**
"""

# %% reveal
model = KNNRegressor(5).fit(X.values, mpg)
answers = {}
for weight in [6_000, 20_000, 1_000_000]:
    answers[f"{weight:,} lb"] = model.predict([[weight]])[0]
plots.bars(answers, "Three predictions, with k = 5", "miles per gallon", "{:.1f}")

# %% spoiler [markdown]
"""
The same five heavy cars are the nearest to all three, so the answer never changes. A mean
cannot go below its lowest member or above its highest, and so kNN does not extrapolate: it
never carries a trend beyond the data. Nor does it warn you. The warning is in the distances
to the neighbors, if you look at them.
"""

# %% slide [markdown]
"""
## The shape of the predictions

Predict for every query, from light to heavy, and you get a curve. Here the training set is
just ten cars.
"""

# %%
along = np.linspace(2000, 4400, 600).reshape(-1, 1)  # 600 queries, in one column
steps = {}
for k in [1, 3]:
    steps[f"k = {k}"] = KNNRegressor(k).fit(X.values[::40], mpg[::40]).predict(along)
plots.curves(X[::40], y[::40], "kNN predicts in steps", along, steps)

# %% notes [markdown]
"""
`np.linspace` makes the evenly spaced queries. With uniform weights, the curve is a **step
function**, also called *piecewise constant*: it stays level until one neighbor drops out
and another comes in.

A row's true target minus its prediction is its **error**, or **residual**. In the picture,
that is how far a dot lies above the curve. At k = 1 every training row has an error of
zero, and after lesson 04 you know better than to be impressed.
"""

# %% slide [markdown] heading="Follow the trend, and not the scatter"
"""
The bars show a typical error in mpg. (Lesson 06 explains this measure, the RMSE.)

Find a **k** that makes the held-out error small. Then try 1/d **weights**.
"""

# %%
explore.regression()

# %% notes [markdown]
"""
A small k is flexible, and chases single cars. A larger k smooths the curve, until at k = n
the uniform curve is flat: the mean of all the training rows. With 1/d weights the level
steps tilt, and the curve leaps to meet the training rows.
"""

# %% slide [markdown]
"""
### Core: which curve is not kNN?

Three models were fitted to these cars. Which curve *cannot* be kNN's, whatever the k and
the weights? Give its letter in quotes.
"""

# %%
few, few_mpg = X.values[10::40], mpg[10::40]
along = np.linspace(1200, 6200, 500).reshape(-1, 1)
curves = [
    KNNRegressor(3).fit(few, few_mpg).predict(along),
    KNNRegressor(10, weights="inverse_square").fit(few, few_mpg).predict(along),
    np.polyval(np.polyfit(1 / few[:, 0], few_mpg, deg=1), 1 / along[:, 0]),
]
shuffled = np.random.RandomState(16).permutation(curves)  # so that the code is no clue
lettered = dict(zip("ABC", shuffled))
plots.curves(X[10::40], y[10::40], "Three models of ten cars", along, lettered)

# %% exercise
### BEGIN SOLUTION
# A goes above the highest target, and no mean of the targets can do that.
not_knn = "A"
### END SOLUTION

check("not_knn", not_knn)

# %% key
HINT = "Every kNN prediction is a mean of some targets. How high can such a mean be?"
MISTAKES = {
    "B is kNN with uniform weights. It steps wherever the set of neighbors changes.": "B",
    "C is kNN with 1/d² weights, which make slopes. It never leaves the range of the targets.": "C",
}

# %% slide [markdown]
"""
## Predicting a rating

Will you like a film that you have not seen? Five other viewers have given it 1 to 5 stars,
and they have also rated three films that you know.
"""

# %%
ratings = pd.DataFrame(
    [[1, 5, 2, 1], [5, 2, 4, 5], [3, 3, 3, 2], [2, 4, 1, 2], [4, 1, 5, 4]],
    index=["viewer 1", "viewer 2", "viewer 3", "viewer 4", "viewer 5"],
    columns=["western", "musical", "thriller", "new film"],
)
ratings

# %% slide [markdown] heading="Ask the viewers who are most like you"
"""
You gave those three films 5, 1 and 4 stars. That is your query, and the rating of the new
film is the target.
"""

# %%
seen, stars = ratings[["western", "musical", "thriller"]], ratings["new film"]
apart = {}
for viewer in ratings.index:
    name = f"{viewer}, who gave it {stars[viewer]}"
    apart[name] = pure.euclidean(seen.loc[viewer], [5, 1, 4])

guess = pure.regress(seen.values, stars.values, [5, 1, 4], k=2)
title = f"Your two nearest predict {guess} stars. All five average {stars.mean()}"
plots.bars(apart, title, "distance from your ratings", "{:.1f}")

# %% notes [markdown]
"""
The film is not popular, but the viewers who share your taste liked it. Recommending in this
way is called **collaborative filtering**, and it needs to know nothing about the films
themselves. In a real table most ratings are missing, so two viewers are compared on the
films that both have rated. A new viewer, who has rated nothing, has no neighbors at all.
That is known as the **cold start** problem.
"""

# %% slide [markdown]
"""
## On your own, with the standard tools

After this course you will fit models with scikit-learn and draw them with Matplotlib. A
basic figure takes eight lines.
"""

# %% alt="A scatter plot of miles per gallon against weight, with a level line at the mean of all the cars. Light cars lie above it and heavy cars below."
fig, ax = plt.subplots(figsize=(7, 3.2))
ax.scatter(pounds, mpg, s=10, color="gray", label="cars")
ax.plot([1500, 5200], [mpg.mean(), mpg.mean()], label="the mean")
ax.set_xlabel("weight (lb)")
ax.set_ylabel("miles per gallon")
ax.set_title("One mean is too low for light cars, and too high for heavy ones")
ax.legend()
plt.show()

# %% notes [markdown]
"""
`plt.subplots()` makes a figure, and `ax`, the area to draw on. `scatter` draws dots and
`plot` joins points with a line. Both take the x values first and then the y values.
`legend` shows each `label`.
"""

# %% slide [markdown]
"""
### Core: fit a regressor

The size of the engine is another clue to a car's mpg. Fit a `KNeighborsRegressor` with
**k = 20** and 1/d weights, which it calls `"distance"`, to predict `mpg` from `engines`.
"""

# %% exercise
engines = cars[["displacement_in3"]].values  # a table with one column
### BEGIN SOLUTION
engine_model = KNeighborsRegressor(n_neighbors=20, weights="distance")
engine_model.fit(engines, mpg)
### END SOLUTION

check("engine_model", engine_model)

# %% key
HINT = (
    'scikit-learn calls 1/d weights "distance". Make the model, and then call its fit.'
)
PROBE = np.linspace(61.3, 470, 80)[:, None]

# %% slide [markdown]
"""
### Core: draw the curve

Fit a `KNeighborsRegressor` with **k = 30** and uniform weights on `engines` and `mpg`. Draw
the cars as dots, and its predictions for `sizes` as a line. Label both axes, and add a
legend that names both. Many cars tie on size, so keep their order and the other defaults.
"""

# %% exercise alt="A scatter plot of miles per gallon against engine size, under a stepped line of predictions that falls steeply at first and then levels off."
engines = cars[["displacement_in3"]].values
sizes = np.linspace(50, 500, 200).reshape(-1, 1)  # one column, as a model needs
### BEGIN SOLUTION
smooth = KNeighborsRegressor(n_neighbors=30).fit(engines, mpg)
fig, ax = plt.subplots(figsize=(7, 3.2))
ax.scatter(engines, mpg, s=10, color="gray", label="cars")
ax.plot(sizes, smooth.predict(sizes), label="k = 30")
ax.set_xlabel("engine size, or displacement (cubic inches)")
ax.set_ylabel("miles per gallon (mpg)")
ax.legend()
### END SOLUTION
plt.show()

check("engine_plot", ax)

# %% key
from knnlib.course.exercises.charts import as_a_curve as demand

HINT = "Fit first. Then ax.scatter(engines, mpg, label=...) and ax.plot(sizes, predictions, label=...)."
EDITS = {
    "This is the curve for k = 5, the default. Set n_neighbors=30.": (
        "n_neighbors=30",
        "",
    ),
    "This curve has 1/d weights. Leave them uniform.": (
        "n_neighbors=30",
        "30, weights='distance'",
    ),
    "The line joins the cars in the order of the table. Predict and draw at sizes.": (
        "sizes, smooth.predict(sizes)",
        "engines, smooth.predict(engines)",
    ),
}

# %% quiz [markdown]
"""
### House prices rose every year in your data. What does kNN on the year predict for ten years ahead?

- [ ] A price higher than any so far.
  A mean never exceeds its largest member.
- [x] The mean price of the k latest rows.
  They are the nearest to every future date, so the forecast is flat.
- [ ] Nothing: it reports that there are no neighbors.
  There are always k nearest rows, however far away they are.
"""

# %% quiz [markdown]
"""
### With uniform weights and k = 5, one target is mistyped 100 too high. What happens?

- [ ] Every prediction rises a little.
  One bad row would move the whole of a line fitted to all the rows. In kNN it affects only
  the queries near it.
- [ ] Nothing, since the other four outvote it.
  That could happen in a vote. A mean depends on every one of its members.
- [x] Predictions that use that row rise by 20.
  It is one of five in their mean. All the other predictions stay the same.
"""

# %% slide [markdown]
"""
## Recap

- To predict a number, take the mean of the neighbors' targets, with or without weights.
- With uniform weights the curve is a step function, and a larger k makes it smoother.
- kNN does not extrapolate: it never predicts outside the range of its targets.

You have now built kNN. Next comes using it well: [06 · Evaluation](06_evaluation.ipynb).
"""

# %% slide [markdown]
"""
## Going further

The rest is optional. The search only finds the rows, and taking their mean is just one
thing to do with them.
"""

# %% slide [markdown]
"""
### The median of the neighbors

The **median** is the middle value. Mistype the mpg of one car as ten times too large, and
the median of 25 neighbors hardly moves.
"""

# %%
mistyped = y.copy()
mistyped[335] = 10 * mistyped[335]

along = np.linspace(1600, 5100, 300)
fits = {"mean": [], "median": []}
for query in along:
    distances, rows = pure.nearest(X.values, [query], 25)
    fits["mean"].append(mistyped[rows].mean())
    fits["median"].append(mistyped[rows].median())

title = "One wrong target at 2,500 lb lifts the mean, and not the median"
plots.lines(along, fits, title, "weight (lb)", "predicted mpg")

# %% notes [markdown]
"""
The same rows can answer other questions too. Count where they were built, and the search
serves a classifier again.
"""

# %% skip
distances, rows = pure.nearest(X.values, [2500], 25)
print(cars["origin"][rows].value_counts().to_dict())

# %% slide [markdown]
"""
### A line through the neighbors

**Local linear regression** fits a straight line through the neighbors alone, and reads it
at the query.
"""

# %% notes [markdown]
"""
`np.polyfit` finds the line's slope and its height at zero. `mpg[rows]` shows something that
an array can do and a list cannot: given a list of row numbers, it looks them all up.
"""

# %%
along = np.linspace(1000, 6500, 150)
fits = {"local mean": [], "local line": []}
for query in along:
    distances, rows = pure.nearest(X.values, [query], 100)
    slope, height = np.polyfit(pounds[rows], mpg[rows], deg=1)
    fits["local mean"].append(mpg[rows].mean())
    fits["local line"].append(height + slope * query)

plots.curves(X, y, "With k = 100, the two differ most at the edges", along, fits)

# %% notes [markdown]
"""
At the edge of the data, all the neighbors lie to one side, so their mean is pulled toward
the middle. The line corrects for that. (Give the nearer rows more weight in the fit, and it
is called *locally weighted regression*.) The line also extrapolates, for better or worse:
follow it far enough to the right, and it predicts a negative mpg.
"""

# %% slide [markdown]
"""
### Stretch: a regressor of your own

Finish `predict`, with **1/d** weights. `pure.nearest` returns distances and rows,
`pure.inverse` turns distances into weights, and `pure.average` is your `my_average`.
"""

# %% notes [markdown]
"""
Lesson 03 explains how a model is written as a `class`, under "Going further".
"""


# %% exercise
class TinyRegressor:
    def __init__(self, k):
        self.k = k

    def fit(self, points, targets):
        self.points, self.targets = points, targets
        return self

    def predict(self, queries):
        ### BEGIN SOLUTION
        answers = []
        for query in queries:
            distances, rows = pure.nearest(self.points, query, self.k)
            values = [self.targets[row] for row in rows]
            weights = pure.inverse(distances)
            answers.append(pure.average(values, weights))
        return answers
        ### END SOLUTION


check("tiny_regressor", TinyRegressor)

# %% key
HINT = "For each query: search, look up the targets of the rows, make weights, and average."
CASES = [([[1], [4]], [30, 20], [[0]], 2), ([[1], [4]], [30, 20], [[4], [2]], 2)]


def make_case(rng, n):
    points, queries = rng.uniform(-9, 9, (2, n + 3, 1 + n % 2)).round(2).tolist()
    targets = (rng.integers(-20, 80, n + 3) / 2).tolist()
    return points, targets, queries[: 1 + n % 3], int(rng.integers(1, n + 3))


def use(answer, points, targets, queries, k):
    model = answer(k).fit(points, targets)
    model.predict(queries)  # asking twice must do no harm
    return model.predict(queries)


EDITS = {
    "This is the plain average. Use 1/d weights.": ("pure.inverse(", "pure.uniform("),
    "These are 1/d² weights. Use 1/d.": ("pure.inverse(", "pure.inverse_square("),
    "The distances were used as weights, so far neighbors counted for more.": (
        "pure.inverse(distances)",
        "distances",
    ),
    "An exact match stops the code. pure.inverse deals with that.": (
        "pure.inverse(distances)",
        "[1 / d for d in distances]",
    ),
    "You averaged the row numbers. Look up their targets first.": (
        "self.targets[row] for",
        "row for",
    ),
    "Average the targets of the k nearest rows, and not the whole list.": (
        "(values, weights)",
        "(self.targets, weights)",
    ),
    "Only the last query was answered. Return a list, with a number for each.": (
        "return answers",
        "return answers[-1]",
    ),
    "pure.average takes the targets first, and then the weights.": (
        "(values, weights)",
        "(weights, values)",
    ),
}

# %% notes [markdown]
"""
Does it match scikit-learn? As in lesson 03, we first move each row by a tiny random amount,
so that no two distances tie.
"""

# %% skip
rng = np.random.default_rng(0)
shaken = X.values + rng.normal(0, 0.001, (len(X), 1))
asked = [[1850], [2550], [4020]]

Model = working("tiny_regressor")  # yours, once it passes its check
ours = Model(5).fit(shaken.tolist(), mpg.tolist())
theirs = KNeighborsRegressor(5, weights="distance").fit(shaken, mpg)
print(np.round(ours.predict(asked), 2), "and", theirs.predict(asked).round(2))

# %% slide [markdown]
"""
### Stretch: say how unsure you are

The neighbors' disagreement is worth reporting. Return two numbers: the lowest and the
highest target among the k nearest points. You may use `pure.nearest`.
"""


# %% exercise
def neighbor_range(points, targets, query, k):
    ### BEGIN SOLUTION
    _, rows = pure.nearest(points, query, k)
    values = [targets[row] for row in rows]
    return min(values), max(values)
    ### END SOLUTION


check("neighbor_range", neighbor_range)

# %% key
HINT = "pure.nearest returns distances and row numbers. Look the rows up in targets."
CASES = [
    ([[0], [5], [9]], [30, 10, 20], [8], 2),
    ([[0], [5], [9]], [-3, -1, -2], [8], 1),
    ([[0], [5], [9]], [250000, 410000, 90000], [1], 3),
]


def make_case(rng, n):
    table = rng.uniform(-9, 9, (n + 3, 1 + n % 2)).round(2).tolist()
    targets = (rng.integers(-20, 80, n + 2) / 2).tolist()
    return table[1:], targets, table[0], int(rng.integers(2, n + 2))


def of_all(points, targets, query, k):
    return min(targets), max(targets)


def of_distances(points, targets, query, k):
    distances, _ = pure.nearest(points, query, k)
    return distances[0], distances[-1]


def of_rows(points, targets, query, k):
    return neighbor_range(points, range(len(points)), query, k)


def first_and_last(points, targets, query, k):
    _, rows = pure.nearest(points, query, k)
    return targets[rows[0]], targets[rows[-1]]


def backwards(points, targets, query, k):
    return neighbor_range(points, targets, query, k)[::-1]


def width(points, targets, query, k):
    low, high = neighbor_range(points, targets, query, k)
    return high - low


MISTAKES = {
    "This is the range of all the targets, not of the nearest k.": of_all,
    "This is the range of the distances. Use the targets of those rows.": of_distances,
    "These are row numbers. Look them up in targets.": of_rows,
    "These belong to the nearest and the farthest neighbor, which need not be the lowest and highest.": first_and_last,
    "Give the lowest first, and then the highest.": backwards,
    "This is the highest minus the lowest. Return both numbers.": width,
}

# %% slide [markdown]
"""
### Stretch: refuse to extrapolate

Return the mean target of the k nearest points. But if even the *nearest* is more than
`reach` away, return the text `"too far"`.
"""


# %% exercise
def cautious(points, targets, query, k, reach):
    ### BEGIN SOLUTION
    distances, rows = pure.nearest(points, query, k)
    if distances[0] > reach:
        return "too far"
    return sum(targets[row] for row in rows) / k
    ### END SOLUTION


check("cautious", cautious)

# %% key
HINT = "The distances come nearest first, so look at the first one."
CASES = [
    ([[0], [9]], [10, 20], [2], 1, 2),
    ([[0], [9]], [10, 15], [0], 2, 0),
    ([[0], [9]], [10, 20], [0.5], 1, 0.25),
    ([[2000], [3500]], [30, 21], [4000], 2, 600),
]


def make_case(rng, n):
    table = rng.uniform(-9, 9, (n + 2, 1 + n % 2)).round(2).tolist()
    targets = (rng.integers(-20, 80, n + 1) / 2).tolist()
    k, reach = rng.integers(1, n + 2), rng.choice([1.555, 3.555, 6.555])
    return table[1:], targets, table[0], int(k), float(reach)


def refusing(too_far):
    """The answer of one who refuses when too_far(distances, reach)."""

    def answer(points, targets, query, k, reach):
        distances, _ = pure.nearest(points, query, k)
        return (
            "too far"
            if too_far(distances, reach)
            else pure.regress(points, targets, query, k)
        )

    return answer


def summed(points, targets, query, k, reach):
    return cautious(points, [k * target for target in targets], query, k, reach)


def within_reach(points, targets, query, k, reach):
    distances, _ = pure.nearest(points, query, k)
    return cautious(
        points, targets, query, sum(d <= reach for d in distances) or 1, reach
    )


MISTAKES = {
    'It never returns "too far". Return that when the nearest is beyond reach.': refusing(
        lambda ds, reach: False
    ),
    "You tested the farthest of the k neighbors. Test the nearest.": refusing(
        lambda ds, reach: ds[-1] > reach
    ),
    "You tested the mean distance. Test the nearest.": refusing(
        lambda ds, reach: np.mean(ds) > reach
    ),
    "A neighbor at exactly reach is near enough. Use > rather than >=.": refusing(
        lambda ds, reach: ds[0] >= reach
    ),
    "The test is the wrong way round. Refuse when the distance is more than reach.": refusing(
        lambda ds, reach: ds[0] < reach
    ),
    "This is the sum of the targets. Divide it by k.": summed,
    "You left out the neighbors beyond reach. If the nearest is near enough, all k count.": within_reach,
}
