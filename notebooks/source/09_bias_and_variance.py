# %% slide [markdown]
"""
# 09 · Bias and variance

Had we measured different cars, would we have drawn the same curve?

By the end you will be able to split a model's error into three parts, say whether more rows
would help, and say when a straight line will beat kNN.
"""

# %% setup
import math
from statistics import NormalDist

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from knnlib import KNNClassifier, KNNRegressor, bias_variance, datasets
from knnlib.course import check, explore, hint, plots, progress, solution
from knnlib.datasets import make_clouds, wave
from sklearn.datasets import load_digits, make_moons
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

cars = datasets.load_auto_mpg()
X, y = cars[["weight_lb"]], cars["mpg"]

# %% notes [markdown]
"""
`two_fits` fits a model to each of two random samples of the cars, and predicts along 400
evenly spaced weights. A model takes a table, so `reshape(-1, 1)` stands those in a column.
"""

# %% skip
along = np.linspace(1600, 5100, 400).reshape(-1, 1)


def two_fits(k):
    fits = {}
    for seed in [1, 2]:
        some = cars.sample(40, random_state=seed)
        model = KNNRegressor(k).fit(some[["weight_lb"]].values, some["mpg"])
        fits[f"sample {seed}"] = model.predict(along)
    return fits


# %% slide [markdown]
"""
## Two ways to be wrong

Fit the same model to two **samples**, each of 40 cars picked at random. With k = 1, the
curve depends on the sample: it has high variance.
"""

# %%
title = "k = 1: two samples of 40 cars give very different curves"
plots.curves(X, y, title, along, two_fits(k=1))

# %% slide [markdown] heading="A large k is steadily wrong"
"""
With k = 30, it is steady, and steadily wrong: it has high bias.
"""

# %%
title = "k = 30: the two agree, and both are wrong at the ends"
plots.curves(X, y, title, along, two_fits(k=30))

# %% notes [markdown]
"""
**Variance** is how much the prediction changes from one sample to the next. **Bias** is how
far the *average* prediction is from the truth: the error that all the samples share.
"""

# %% slide [markdown] heading="Work it out at one point"
"""
Take one query, whose truth is 10. Four samples give the predictions 11, 13, 11 and 13.

- Their mean is 12, so the bias is 2, and bias² is 4.
- Each is 1 from that mean, so the variance, the mean squared difference, is 1.
- The squared errors are 1, 9, 1 and 9. Their mean is 5, which is **4 + 1**.
"""

# %% notes [markdown]
"""
That is no coincidence. Each error is the bias plus a deviation from the mean. Squaring
gives bias² + 2 × bias × deviation + deviation². The deviations average to zero, so the
middle term vanishes.
"""

# %% slide [markdown]
"""
### Core: split an error

The truth is 5. Four samples give the predictions 6, 10, 6 and 10. Give bias² and the
variance, as a pair.
"""

# %% exercise
### BEGIN SOLUTION
# The mean prediction is 8, and each prediction is 2 away from it.
parts = ((8 - 5) ** 2, 2**2)
### END SOLUTION

check("split_an_error", parts)

# %% key
HINT = "Start from the mean prediction. Variance does not involve the truth at all."
TOLERANCE = 0.04
MISTAKES = {
    "That is the bias. Square it.": (3, 4),
    "The second is the standard deviation. The variance is its square.": (9, 2),
    "Both need squaring.": (3, 2),
    "You measured variance from the truth. Measure it from the mean prediction.": (
        9,
        13,
    ),
    "Divide by the 4 predictions here, not by 3.": (9, 16 / 3),
    "Those are the wrong way round. Give bias² first.": (4, 9),
    "The first is the whole squared error. Bias² uses only the mean prediction.": (
        13,
        4,
    ),
    "The second is the sum of the squares. Divide it by the 4 predictions.": (9, 16),
}

# %% slide [markdown]
"""
## The bias-variance trade-off

To measure bias we must know the truth, so we invent some data: a wave, plus **noise**, a
random amount that is added to each target.

Drag **k**, and watch two bars trade places.
"""

# %%
explore.bias_variance()

# %% notes [markdown]
"""
Each thin line is fitted to a fresh sample. Their spread is the variance, and the distance
between their mean and the dashed truth is the bias. The third bar never moves with k. A new
target has noise of its own, which no model can foresee, so this part is called the
**irreducible error**.

With more rows, bias falls, because the same k neighbors are closer. With more noise, a
larger k becomes worthwhile.
"""

# %% slide [markdown] heading="Error = bias² + variance + noise"
r"""
Books write the true curve as $f$, the fitted one as $\hat f$, and a target as
$y = f(x) + \varepsilon$. The noise $\varepsilon$ ("epsilon") has mean 0 and variance
$\sigma^2$.

$$E\big[(y - \hat f(x))^2\big] =
\underbrace{\big(E[\hat f(x)] - f(x)\big)^2}_{\text{bias}^2} +
\underbrace{\text{Var}\big[\hat f(x)\big]}_{\text{variance}} +
\underbrace{\sigma^2}_{\text{irreducible}}$$

Read $E[\ ]$ as "the **expected value** of": the average over endlessly many fresh samples.
"""

# %% slide [markdown] heading="The best k balances the two"
"""
`bias_variance` fits 400 samples, and also measures the error on fresh targets.
"""


# %%
def sample(rng):
    return rng.random((50, 1))  # fifty inputs between 0 and 1


queries = np.linspace(0, 1, 100).reshape(-1, 1)
ks = range(1, 31)
errors = bias_variance(wave, sample, queries, ks, noise=0.3, repeats=400)

series = {
    "test error": errors.error,
    "bias²": errors.bias_squared,
    "variance": errors.variance,
    "noise": errors.noise,
}
title = "Variance dominates on the left, and bias on the right"
plots.lines(ks, series, title, "k", "mean squared error")

# %% notes [markdown]
"""
This is the U of lesson 08, taken apart. (Variance creeps up again on the right, because
with so wide a neighborhood it starts to matter where the inputs happened to fall.)

| | Small k | Large k |
|---|---|---|
| The model is | flexible, or complex | smooth, or simple |
| Bias | low | high |
| Variance | high | low |
| The risk | overfitting | underfitting |

It is tempting to think that more neighbors means more complexity. But n rows in groups of k
leave room for about n/k separate local averages, so the model is more flexible when k is
*small*.
"""

# %% slide [markdown]
"""
### Core: bias and variance from a table

`predictions` is a NumPy table with a row for each training sample and a column for each
query. `truth` has a value for each query. Return bias² and variance, each averaged over the
queries. An array's `.var` takes an axis, as `.mean` does.
"""


# %% exercise
def split_error(predictions, truth):
    ### BEGIN SOLUTION
    bias = predictions.mean(axis=0) - truth
    return np.mean(bias**2), predictions.var(axis=0).mean()
    ### END SOLUTION


check("split_error", split_error)

# %% key
HINT = (
    "With axis=0, .mean and .var work down each column, giving a value for each query."
)
CASES = [(np.array([[6.0], [10.0]]), np.array([5.0]))]


def make_case(rng, n):
    table = rng.integers(-9, 19, (n + 2, 2 + n % 2)) / 2
    return table[1:], table[0]


def with_bias(first):
    """The answer of one whose variance is right, and whose first number is not."""
    return lambda predictions, truth: (
        first(predictions, truth),
        split_error(predictions, truth)[1],
    )


def with_variance(second):
    return lambda predictions, truth: (
        split_error(predictions, truth)[0],
        second(predictions),
    )


def along_rows(predictions, truth):
    bias = predictions.mean(axis=1) - truth
    return np.mean(bias**2), predictions.var(axis=1).mean()


def for_each_query(predictions, truth):
    return (predictions.mean(axis=0) - truth) ** 2, predictions.var(axis=0)


MISTAKES = {
    "You averaged the biases before squaring, so high and low ones cancelled.": with_bias(
        lambda table, truth: np.mean(table - truth) ** 2
    ),
    "Your first number is the bias. Square it for each query, and then average.": with_bias(
        lambda table, truth: np.mean(table - truth)
    ),
    "Your first number is the whole squared error. Average the predictions before comparing.": with_bias(
        lambda table, truth: np.mean((table - truth) ** 2)
    ),
    "Your variance mixes the queries together. Take it down each column.": with_variance(
        np.var
    ),
    "Your variance runs across the queries. It should run across the samples: axis=0.": with_variance(
        lambda table: table.var(axis=1).mean()
    ),
    "Your second number is the standard deviation. Use .var.": with_variance(
        lambda table: table.std(axis=0).mean()
    ),
    "Divide by the number of samples here, and not by one fewer.": with_variance(
        lambda table: table.var(axis=0, ddof=1).mean()
    ),
    "You worked along the rows. The samples run down the columns: axis=0.": along_rows,
    "These are the values for each query. Average each of them over the queries.": for_each_query,
}

# %% slide [markdown]
"""
## Bias and variance for a classifier

The best possible rule, the **Bayes classifier**, names the most probable class at each
place. Here we made the data, so we can draw its decision boundary.

Draw fresh samples at k = 1, and then at a large k.
"""

# %%
explore.samples()

# %% notes [markdown]
"""
At k = 1 the fitted boundaries scatter around the true one, which is variance. At a very
large k they are all too straight in the same way, which is bias. kNN imitates the Bayes
classifier, with shares of the vote in place of the true probabilities. It estimates them
directly, which makes it a *discriminative* method. A *generative* one, such as naive Bayes,
first describes how each class spreads its rows. Where the classes overlap, even the Bayes
classifier is sometimes wrong. Its error rate is the **Bayes error**, the irreducible error
of classification.
"""

# %% slide [markdown]
"""
## Would more rows help?

A **learning curve** shows the error against the number of training rows. Our rows are
handwritten digits, of 64 pixels each. **With k = 5, where will each error go?**
"""

# %% reveal
images, numerals = load_digits(return_X_y=True)
sizes = [50, 100, 200, 400, 800, 1200]
series = {"test": [], "training": []}
for size in sizes:
    model = KNNClassifier(5).fit(images[:size], numerals[:size])
    series["test"].append(1 - model.score(images[1200:], numerals[1200:]))
    series["training"].append(1 - model.score(images[:size], numerals[:size]))
title = "A learning curve for the digits"
plots.lines(sizes, series, title, "training rows", "error rate", percent=True)

# %% spoiler [markdown]
"""
Both fall, and the test error comes down toward the training error. A test error that is
well above the training error, and still falling, says that more rows will help. If both
have gone flat, more rows will do little, and you need another k, better features or another
model.

Many books draw a training error that *rises* with more rows. That is what a model with a
fixed formula does, since it can fit a few rows exactly and many rows only roughly. With a
fixed k, kNN's neighborhoods shrink as rows are added, so its training error can fall too.
"""

# %% slide [markdown]
"""
### Core: what would you do next?

This curve is made up, and you need an error under 15%. Do you collect more rows (`"A"`),
raise k (`"B"`), or find better features (`"C"`)?
"""

# %%
series = {"test": [0.33, 0.29, 0.27, 0.265, 0.26, 0.26]}
series["training"] = [0.23, 0.24, 0.25, 0.25, 0.25, 0.25]
sizes = [250, 500, 1000, 2000, 4000, 8000]
title = "A learning curve with k = 25"
plots.lines(sizes, series, title, "training rows", "error rate", percent=True)

# %% exercise
### BEGIN SOLUTION
# The errors have met and gone flat, so variance is not the trouble.
next_step = "C"
### END SOLUTION

check("read_learning_curve", next_step)

# %% key
HINT = "More rows and a larger k both reduce variance. How much of that do the two curves show?"
MISTAKES = {
    "The last doubling of the rows gained nothing, and the two errors have already met.": "A",
    "A larger k reduces variance, whose sign is a test error well above the training error. These have met.": "B",
}

# %% slide [markdown]
r"""
## kNN against a linear model

**Linear regression** fits one straight line, $\hat y = \beta_0 + \beta_1 x$, by making the
squared error as small as it can.

Bend the truth. **When does kNN take the lead?** Then add noise features.
"""

# %%
explore.linear()

# %% spoiler [markdown]
r"""
With only two parameters, the line has little variance, and if the truth is straight it has
no bias either. Then kNN cannot match it. Once the truth is clearly non-linear, the line has
a bias that no number of rows will cure, and kNN wins.

Noise features, which say nothing about the target, hurt kNN far more. The line learns a
slope near zero for each, while every one of them enters kNN's distance. Lesson 11 goes into
that.
"""

# %% notes [markdown]
r"""
The numbers $\beta_0$ and $\beta_1$ ("beta") are parameters, or **coefficients**, learned
from the rows, so the model is **parametric**. With more features it adds a term
$\beta_j x_j$ for each, which makes a *linear combination* of them. A straight boundary
among many features is called a **hyperplane**. Such models are often fitted by *maximum
likelihood*, which picks the coefficients under which the training labels are most probable.
kNN fits nothing of the kind.
"""

# %% slide [markdown] heading="A straight decision boundary"
"""
For classes, the linear model is **logistic regression**, whose decision boundary is
straight. First, the true boundary is straight too. **Which model will win?**
"""


# %% skip
def contest(make):
    """Fit both on 100 rows, and name each by its test error, averaged over 20 samples."""
    named = {}
    test_points, test_labels = make(2000, 99)
    for name, rival in [
        ("logistic", LogisticRegression()),
        ("k = 5", KNNClassifier(5)),
    ]:
        scores = []
        for seed in range(20):
            points, labels = make(100, seed)
            scores.append(rival.fit(points, labels).score(test_points, test_labels))
        named[f"{name}: {1 - np.mean(scores):.0%} wrong"] = rival
    return named


# %% reveal
points, labels = make_clouds(100)
plots.regions(
    contest(make_clouds), points, labels, "When the true boundary is straight"
)

# %% spoiler [markdown]
"""
The linear model wins, narrowly. Its assumption is true here, and kNN's wiggles are all
variance.
"""

# %% slide [markdown] heading="A curved decision boundary"
"""
Now the classes curl around each other.
"""


# %%
def moons(n, seed=0):
    return make_moons(n, noise=0.2, random_state=seed)


points, labels = moons(100)
plots.regions(contest(moons), points, labels, "A curved truth: kNN wins by far")

# %% slide [markdown] heading="Can kNN keep its lead?"
"""
Keep the curved classes, and add noise features. **How many does it take for the straight
boundary to win?**
"""

# %% reveal
rng = np.random.default_rng(0)
points, labels = moons(2100)
padded = np.hstack([points, rng.normal(size=(2100, 20)) * points.std()])

extras = [0, 1, 2, 3, 5, 10, 20]
series = {"logistic": [], "k = 5": []}
for extra in extras:
    rows = padded[:, : 2 + extra]
    for name, rival in [
        ("logistic", LogisticRegression()),
        ("k = 5", KNNClassifier(5)),
    ]:
        rival.fit(rows[:100], labels[:100])
        series[name].append(1 - rival.score(rows[100:], labels[100:]))
title = "Two useful features, and 100 training rows"
plots.lines(extras, series, title, "noise features", "test error", percent=True)

# %% spoiler [markdown]
"""
A handful is enough, although the true boundary is as curved as ever.
"""

# %% notes [markdown]
"""
No model is best on every table, so cross-validate both. When they are close, prefer the
linear one. It is quicker, it can extrapolate, and its parameters say how each feature
relates to the target. That matters when the aim is *inference*, which to a statistician
means understanding the relationship. (Engineers use that word for making predictions.)
"""

# %% quiz [markdown]
"""
### You collect a hundred times as many rows and keep k = 5. What shrinks toward zero?

- [ ] The variance.
  Each prediction still averages five noisy targets, so the variance stays near σ²/5.
- [ ] The noise.
  Noise belongs to the targets, and no amount of data removes it.
- [x] The bias.
  The five neighbors move closer to the query, so their true values get closer to its own.
"""

# %% quiz [markdown]
"""
### Training error and validation error are both high, and about equal. What should you try?

- [ ] A larger k.
  That reduces variance, whose sign is a validation error well above the training error.
- [x] A smaller k.
  Doing badly even on rows that it has seen suggests bias. (If nothing helps, the error may
  be noise.)
- [ ] A larger test set.
  That would measure the error more exactly, without reducing it.
"""

# %% slide [markdown]
"""
## Recap

- Expected squared error = bias² + variance + irreducible error.
- Raising k trades variance for bias. Small k is the flexible model.
- A learning curve says whether more rows would help.
- A linear model wins when the truth is nearly straight, or noise features are many.

Next: [10 · Vectorizing](10_vectorizing.ipynb), where you make your own kNN fast.
"""

# %% slide [markdown]
"""
## Going further

The rest of this lesson is optional.

### Do the three parts add up?

If the formula is right, the last two columns will match.
"""

# %%
table = pd.DataFrame(index=ks)
table["bias²"] = errors.bias_squared
table["variance"] = errors.variance
table["noise"] = errors.noise
table["sum"] = table.sum(axis=1)
table["measured"] = errors.error
table.loc[[1, 5, 15, 30]].round(3)

# %% notes [markdown]
"""
Each line is a value of k. Where the last digits differ, it is because 400 repeats are not
infinitely many.

Some books tell the same story in other words. **Approximation error** comes from a model
that is not flexible enough to express the truth. **Estimation error** comes from having
only a finite, noisy sample to fit it with. Their formal definitions differ a little from
bias and variance, but the trade-off is the same.
"""

# %% slide [markdown]
r"""
### Why variance falls with k

Hold the inputs still, and redraw only the noise. Each prediction is then the mean of the
same k noisy targets, and its variance is exactly $\sigma^2 / k$.
"""

# %%
fixed = np.linspace(0, 1, 50).reshape(-1, 1)
still = bias_variance(wave, fixed, queries, range(1, 11), noise=0.3, repeats=1000)

series = {"measured": still.variance, "σ²/k": 0.3**2 / np.array(still.ks)}
plots.lines(still.ks, series, "The measured variance lies on σ²/k", "k", "variance")

# %% notes [markdown]
"""
Independent noises have nothing to do with each other, and their variances add. Try two
coins worth −1 or 1, each of variance 1: the four equally likely sums are −2, 0, 0 and 2,
whose variance is 2. So the sum of k noises has variance kσ². Dividing that sum by k divides
its variance by k², which leaves σ²/k.

In the earlier table the variance was higher, because the inputs moved too. Notice also what
happens at k = 1: variance σ² plus noise σ² is twice the error of a perfect model, however
many rows you have.
"""

# %% slide [markdown]
"""
### How good can a classifier be?

These two clouds have centers at −1 and 1. Each feature follows the bell curve, the
**normal** or **Gaussian distribution**, with a standard deviation of 1.
"""

# %%
points, labels = make_clouds(400)
title = "Where the classes overlap, any rule is sometimes wrong"
plots.scatter(points, labels, title, equal=False)

# %% notes [markdown]
"""
A cloud like that in several features is a *multivariate normal*. The Bayes classifier says
class 1 whenever feature 1 is positive. It is wrong for every point that strays more than
one standard deviation toward the other side. We can draw as many rows as we like, and
measure kNN's error on 10,000 fresh ones.
"""

# %% skip
new_points, new_labels = make_clouds(10_000, seed=99)


def error(n, k):
    errors = []
    for seed in range(3 + 1000 // n):  # small samples vary more
        points, labels = make_clouds(n, seed)
        model = KNNClassifier(k).fit(points, labels)
        errors.append(1 - model.score(new_points, new_labels))
    return np.mean(errors)


# %% slide [markdown] heading="How close can a single neighbor get?"
"""
**With enough rows, will k = 1 reach the Bayes error?** Will a k that grows with n?
"""

# %% reveal
bayes = NormalDist().cdf(-1)  # a bell curve's share beyond one SD, on one side
sizes = [30, 100, 300, 1000, 3000, 10_000]
series = {
    "k = 1": [error(n, 1) for n in sizes],
    "k = √n": [error(n, round(n**0.5)) for n in sizes],
    "Bayes error": [bayes] * len(sizes),
}
title = f"Two choices of k, against the Bayes error of {bayes:.1%}"
plots.lines(sizes, series, title, "training rows", "test error", log="x", percent=True)

# %% spoiler [markdown]
"""
One neighbor never gets there, however many rows it has. A k that grows, but more slowly
than n, does approach it: the vote gets steadier while its neighborhood still shrinks. Such
a method is called *consistent*.
"""

# %% slide [markdown]
"""
### The Cover-Hart bound

With endless rows, the nearest neighbor sits on top of the query. If a share $r$ of the rows
at that spot are of the rarer class, one neighbor is wrong $2r(1 - r)$ of the time.
"""

# %%
rare = np.linspace(0, 0.5, 51)
series = {"one neighbor": 2 * rare * (1 - rare), "Bayes classifier": rare}
title = "One neighbor's error is at most twice the Bayes error"
plots.lines(
    rare, series, title, "share r of the rarer class", "error rate", percent=True
)

# %% notes [markdown]
r"""
Take $r = 0.1$, so that the Bayes classifier is wrong 10% of the time. The neighbor's label
and the query's are independent draws. A rare neighbor meets a common query 0.1 × 0.9 of the
time, and the reverse is as likely: 18% in all.

The share $r$ differs from spot to spot, and its average $B$ is the Bayes error. Take two
equally likely spots, with $r = 0$ and $r = 0.2$, so that $B = 0.1$. One neighbor's errors
there are 0 and 32%, which average 16%. That is less than the 18% of a single spot, and
averaging always works that way. So one neighbor's error is **at most $2B(1 - B)$**.
"""

# %% notes [markdown]
"""
The reason is the "4 + 1" from the start of this lesson: an average of squares is the square
of the average, plus the variance. The error at one spot is $2r - 2r^2$. Over all the spots,
that averages $2B - 2B^2$, less twice the variance of $r$, and a variance is never negative.
In the example the variance is 0.01, which takes 18% down to 16%.

Thomas Cover and Peter Hart proved this bound in 1967. It holds for two classes, *as the
rows grow without limit*. With few rows, one neighbor can do worse.
"""

# %% slide [markdown]
"""
### Stretch: draw a learning curve

For each `n` in `counts`, fit a `KNeighborsClassifier` with **k = 1** on the first `n`
digits, and score it on the test digits. Draw accuracy against `n` as a line, and label both
axes. Is it still rising?
"""

# %% exercise alt="A line chart of test accuracy on the digits against the number of training rows. It rises steeply at first, and is still rising slowly at the end."
pixels, digit = load_digits(return_X_y=True)
pixels_test, digit_test = pixels[1200:], digit[1200:]
counts = [20, 50, 100, 300, 600, 1200]
### BEGIN SOLUTION
accuracies = []
for n in counts:
    reader = KNeighborsClassifier(n_neighbors=1).fit(pixels[:n], digit[:n])
    accuracies.append(reader.score(pixels_test, digit_test))

fig, ax = plt.subplots(figsize=(7, 3.2))
ax.plot(counts, accuracies, marker="o")
ax.set_xlabel("training rows")
ax.set_ylabel("test accuracy")
### END SOLUTION
plt.show()

check("learning_curve", ax)

# %% key
from knnlib.course.exercises.charts import as_a_curve as demand

HINT = "pixels[:n] and digit[:n] are the first n digits. Collect one score for each n in a list."
TOLERANCE = 0.004  # two of the test digits, since libraries settle ties differently
EDITS = {
    "Every score is 100%, because the model had seen the rows that it was scored on.": (
        "score(pixels_test, digit_test)",
        "score(pixels[:n], digit[:n])",
    ),
    "These scores are on all the digits, training rows included. Score on the test digits.": (
        "score(pixels_test, digit_test)",
        "score(pixels, digit)",
    ),
    "This is the curve for k = 5, the default. Set n_neighbors=1.": (
        "n_neighbors=1",
        "",
    ),
    "This is the error. Draw the accuracy.": ("append(reader", "append(1 - reader"),
}

# %% slide [markdown]
"""
### Stretch: measure the variance on real cars

For each table `some` of the 30 `samples`, fit a `KNeighborsRegressor` with **k = 3** that
predicts `mpg` from `weight_lb`, and ask it about a car of 2,500 pounds. A model takes
tables, even of one column or one row, so fit it on `some[["weight_lb"]].values` and ask
about `[[2500]]`. Give the variance of the 30 predictions, from `np.var`. Once that passes,
try k = 15 in a new cell, with no `check`.
"""

# %% exercise
samples = [cars.sample(40, random_state=seed) for seed in range(30)]
### BEGIN SOLUTION
guesses = []
for some in samples:
    knn = KNeighborsRegressor(n_neighbors=3)
    knn.fit(some[["weight_lb"]].values, some["mpg"])
    guesses.append(knn.predict([[2500]])[0])
spread = np.var(guesses)
### END SOLUTION

check("variance_of_cars", spread)

# %% key
HINT = 'Loop over samples. Fit on some[["weight_lb"]].values and some["mpg"], and collect predict([[2500]]).'
EDITS = {
    "That is the variance with k = 15, which is much smaller. Give the one for k = 3.": (
        "n_neighbors=3",
        "n_neighbors=15",
    ),
    "That is the variance with k = 5, the default. Set n_neighbors=3.": (
        "n_neighbors=3",
        "",
    ),
}
MISTAKES = {
    "That is the standard deviation. The variance is its square.": np.std(guesses),
    "That is the mean prediction. Give their variance.": np.mean(guesses),
    "That variance divides by n - 1, as pandas does. Use np.var.": np.var(
        guesses, ddof=1
    ),
    "A variance of 0 means one prediction, or 30 equal ones. Fit and predict inside the loop, on each sample.": 0.0,
}

# %% slide [markdown]
"""
### Stretch: three neighbors, endless rows

At one spot the rarer class has probability `r`. The query's label and its three neighbors'
labels are separate draws. Return the probability that the vote of three is wrong.
"""


# %% exercise
def three_neighbor_error(r):
    ### BEGIN SOLUTION
    says_rare = r**3 + math.comb(3, 2) * r**2 * (1 - r)
    return says_rare * (1 - r) + (1 - says_rare) * r
    ### END SOLUTION


check("three_neighbors", three_neighbor_error)

# %% key
HINT = "First find the chance that two or three voters are rare. The vote can then be wrong in two ways."
CASES = [(r / 20,) for r in range(1, 11)] + [(0.001,), (0.333,)]


def vote_is_rare(r):
    return r**3 + 3 * r**2 * (1 - r)


def error(r, says_rare):
    return says_rare * (1 - r) + (1 - says_rare) * r


MISTAKES = {
    "That is the error of one neighbor.": lambda r: error(r, r),
    "That is the chance that the vote says 'rare'. Sometimes that is right, and sometimes 'common' is wrong.": vote_is_rare,
    "Two rare voters out of three can happen in three orders.": lambda r: error(
        r, r**3 + r**2 * (1 - r)
    ),
    "The vote also says 'rare' when all three voters are rare.": lambda r: error(
        r, vote_is_rare(r) - r**3
    ),
    "The vote is also wrong when it says 'common' and the query is rare.": lambda r: (
        vote_is_rare(r) * (1 - r)
    ),
    "That is the chance that the vote is right.": lambda r: 1 - three_neighbor_error(r),
}
