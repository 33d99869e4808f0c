# %% slide [markdown]
"""
# 06 · Evaluation

A model that looks for cancer is right nine times in ten. Is it any good?

By the end you will be able to test a model fairly, compare it with doing nothing, and
choose a score that counts the mistakes that matter.
"""

# %% setup
import numpy as np
import pandas as pd
from knnlib import KNNClassifier, KNNRegressor, datasets, pure, vectorized
from knnlib.course import (
    check,
    diagrams,
    explore,
    hint,
    plots,
    progress,
    side_by_side,
    solution,
)
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import (
    classification_report,
    confusion_matrix,
    r2_score,
    recall_score,
    root_mean_squared_error,
)
from sklearn.model_selection import GroupShuffleSplit, ShuffleSplit, train_test_split
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

tumors = load_breast_cancer(as_frame=True).frame
tumors["diagnosis"] = tumors["target"].map({0: "malignant", 1: "benign"})
tumors = pd.concat([tumors.query("target == 1"), tumors.query("target == 0")[:40]])
X, y = tumors[["mean radius", "mean texture"]], tumors["diagnosis"]
cars = datasets.load_auto_mpg()
spellings = {"chevy": "chevrolet", "chevroelt": "chevrolet", "capri": "mercury"}
spellings |= {"vw": "volkswagen", "vokswagen": "volkswagen", "toyouta": "toyota"}
spellings |= {"maxda": "mazda", "mercedes-benz": "mercedes", "nissan": "datsun"}
makers = cars["name"].str.split().str[0].replace(spellings)  # the first word of a name
penguins = datasets.load_penguins()

# %% slide [markdown] heading="The class that matters is rare"
"""
These are the tumors that such a model has to sort.
"""

# %%
title = "One tumor in ten is malignant, and the classes overlap"
plots.scatter(X, y, title, equal=False)

# %% notes [markdown]
"""
*Malignant* means cancer, and *benign* means not. The rows come from a study of breast
tumors by Wolberg, Street and Mangasarian. We use two of its thirty features, and only its
first 40 malignant rows, to make cancer rare. This is no guide to medicine.
"""

# %% slide [markdown]
"""
## A fair test

Fit k = 1, and ask it about the rows that it was fitted on. The classes overlap. **What
accuracy will it get?**
"""

# %% reveal
seen = KNNClassifier(1).fit(X, y).score(X, y)
title = f"On its own training rows, k = 1 scores {seen:.0%}"
plots.regions({"k = 1": KNNClassifier(1), "k = 9": KNNClassifier(9)}, X, y, title)

# %% spoiler [markdown]
"""
It is perfect, because each row's nearest neighbor is itself, so every row lies in a region
of its own class. (Only identical rows with different labels could spoil that.) But we want
a model to **generalize**: to be right about rows that it has not seen.
"""

# %% slide [markdown] heading="Test on rows that the model has not seen"
"""
So we split the rows at random. We fit on the **training set**, and score on the **test
set**, also called the *holdout* set.
"""

# %%
parts = {"fit on": "TTTTTT......", "score on": "......XXXXXX"}
diagrams.splits(parts, "The test rows take no part in fitting")

# %% slide [markdown] heading="Split, fit and score"
"""
`stratify` gives both sets the same mix of classes, and `random_state` makes the shuffle
repeatable. **Which will do better on the test set, k = 1 or k = 9?**
"""

# %% reveal
X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.5, stratify=y, random_state=1
)
for k in [1, 9]:
    model = KNeighborsClassifier(n_neighbors=k).fit(X_train, y_train)
    seen = model.score(X_train, y_train)
    unseen = model.score(X_test, y_test)
    print(f"k = {k}: training {seen:.1%}, test {unseen:.1%}")

# %% spoiler [markdown]
"""
k = 1 wins on the rows that it has seen, and k = 9 on new ones. (That k = 9 does a little
better on the test set than on its own rows is luck.)
"""

# %% notes [markdown]
r"""
A model that follows the accidents of its training rows, and so does worse on new rows, is
**overfitting**. Only held-out rows can show it. A test set is usually a fifth or a quarter,
but we hold out half, to have enough malignant rows to count. (In the code, `:.1%` prints a
share as a percentage with one decimal.)

Any score of a model is called a **performance metric**, or *evaluation metric*, which has
nothing to do with a distance. In place of accuracy, books often give the **error rate**, or
*misclassification rate*, which is 1 minus the accuracy. With 2 wrong out of 20, it is 0.1.
For $n$ rows with true labels $y_i$ and predictions $\hat y_i$:

$$\text{error rate} = \frac{1}{n} \sum_{i=1}^{n} I(\hat y_i \ne y_i)$$

Read it as "count 1 for each wrong prediction, and divide by the number of rows". The cost
of one prediction is called its **loss**, and this one is the *0-1 loss*. On the training
set the error rate is the **training error**, or *resubstitution error*. On the test set it
is the **test error**, which estimates the *generalization error*: the error on all the rows
to come.
"""

# %% slide [markdown]
"""
### Core: split, fit and score

Can a penguin's bill tell you its sex? Split `bills` and `sex` with `test_size=0.25`,
`stratify=sex` and `random_state=0`. Fit a `KNeighborsClassifier` with **k = 5**, and give
its accuracy on the test rows.
"""

# %% exercise
sexed = penguins.dropna()  # without the birds whose sex is not recorded
bills, sex = sexed[["bill_length_mm", "bill_depth_mm"]], sexed["sex"]
### BEGIN SOLUTION
bills_train, bills_test, sex_train, sex_test = train_test_split(
    bills, sex, test_size=0.25, stratify=sex, random_state=0
)
sex_model = KNeighborsClassifier(n_neighbors=5).fit(bills_train, sex_train)
sex_accuracy = sex_model.score(bills_test, sex_test)
### END SOLUTION

check("split_and_score", sex_accuracy)

# %% key
HINT = "train_test_split returns four things. Fit on the two for training, and score on the two for testing."
EDITS = {
    "That is the score on the training rows. Score on the test rows.": (
        "score(bills_test, sex_test)",
        "score(bills_train, sex_train)",
    ),
    "That is the score on all the rows, most of which the model has seen. Score on the test rows.": (
        "score(bills_test, sex_test)",
        "score(bills, sex)",
    ),
    "The model was fitted on all the rows, so it has seen the test. That is leakage.": (
        "fit(bills_train, sex_train)",
        "fit(bills, sex)",
    ),
    "The model was fitted on the test rows. Fit it on the training rows.": (
        "fit(bills_train, sex_train)",
        "fit(bills_test, sex_test)",
    ),
    "The split is not stratified. Add stratify=sex.": (" stratify=sex,", ""),
}

# %% slide [markdown]
"""
## Compare with doing nothing

One class being much larger than another is **class imbalance**. A **baseline** is a rule
that ignores the features. This one calls every tumor benign. **By how much will kNN beat
it?**
"""

# %% reveal
model = KNeighborsClassifier(n_neighbors=9).fit(X_train, y_train)
accuracies = {
    "always benign": (y_test == "benign").mean(),
    "kNN, k = 9": model.score(X_test, y_test),
}
plots.bars(accuracies, "kNN against the baseline", "test accuracy")

# %% spoiler [markdown]
"""
By only four points. The baseline is right nine times in ten, without finding a single cancer.
 Accuracy mostly reports how well you do on the large class.
"""

# %% slide [markdown]
"""
## Precision and recall

A **confusion matrix** counts each true class against each prediction.
"""

# %%
model = KNeighborsClassifier(n_neighbors=9).fit(X_train, y_train)
predicted = model.predict(X_test)
plots.confusion(y_test, predicted, "High accuracy, yet many of the cancers are missed")

# %% slide [markdown] heading="Four counts, and two scores"
r"""
Call the class that we are looking for **positive**. Each row then falls in one of four
boxes.

| | Predicted negative | Predicted positive |
|---|---|---|
| Really negative | **true negative** (TN) | **false positive** (FP) |
| Really positive | **false negative** (FN) | **true positive** (TP) |

$$\text{precision} = \frac{TP}{TP + FP} \qquad \text{recall} = \frac{TP}{TP + FN}$$
"""

# %% notes [markdown]
"""
The positive class is also called the *success* class, or the class of interest. Say that we
flag 5 tumors, of which 4 are cancers, and that we miss 6 other cancers. **Precision** asks
what share of the flagged rows are really positive: 4 of 5. **Recall** asks what share of
the really positive rows were flagged: 4 of 10.

Medicine calls recall **sensitivity**, and pairs it with **specificity**, TN / (TN + FP),
the share of the negative rows that were left alone. Statistics calls a false positive a
*type I error*, and a false negative a *type II error*. With more than two classes, each
takes its turn as the positive one, and the plain mean of their scores is the *macro
average*.
"""

# %% slide [markdown]
"""
### Core: precision and recall by hand

A spam filter flags 10 messages, and 8 of them are spam. It lets another 12 spam messages
through. Give its precision and its recall, as a pair such as `(0.1, 0.2)`.
"""

# %% exercise
### BEGIN SOLUTION
scores = (8 / 10, 8 / (8 + 12))
### END SOLUTION

check("precision_by_hand", scores)

# %% key
HINT = "Both have the 8 caught messages on top. How much spam was there in all?"
TOLERANCE = 0.006
MISTAKES = {
    "Those are the wrong way round. Precision divides by the number flagged.": (
        0.4,
        0.8,
    ),
    "Recall divides by all the spam: the 12 missed and the 8 caught.": (0.8, 8 / 12),
    "Those are percentages. Give shares from 0 to 1.": (80, 40),
    "Precision counts the 8 true positives, and recall the 8 caught. You counted the errors.": (
        0.2,
        0.6,
    ),
}

# %% slide [markdown] heading="F1 is high only if both are"
r"""
Flag everything, and recall is perfect. So $F_1$ combines precision $P$ and recall $R$ in an
average that stays near the lower one, their *harmonic mean*: $F_1 = 2PR / (P + R)$.
"""

# %%
R = np.linspace(0, 1, 101)
means = {"F1": 2 * 0.8 * R / (0.8 + R), "ordinary mean": (0.8 + R) / 2}
plots.lines(
    R, means, "At a precision of 0.8, poor recall pulls F1 down", "recall", "score"
)

# %% slide [markdown] heading="Two values of k, over a hundred splits"
"""
By accuracy, k = 9 beat k = 1. One split can mislead, so try a hundred, and look at recall
too. **Which k finds more of the cancers?**
"""

# %% reveal
averages = {}
for k in [1, 9]:
    accuracies, recalls = [], []
    for seed in range(100):
        rows, new_rows, known, answers = train_test_split(
            X.values, y.to_numpy(), test_size=0.5, stratify=y, random_state=seed
        )
        said = KNNClassifier(k).fit(rows, known).predict(new_rows)
        accuracies.append(pure.accuracy(answers, said))
        recalls.append(pure.recall(answers, said, "malignant"))
    averages[f"k = {k}: accuracy"] = np.mean(accuracies)
    averages[f"k = {k}: recall"] = np.mean(recalls)
title = "Two values of k, by two scores"
plots.bars(averages, title, "mean of 100 splits", "{:.0%}")

# %% spoiler [markdown]
"""
k = 9 is the more accurate, but it finds a third of the cancers, and k = 1 finds half.
 Among nine neighbors, a rare class is
usually outvoted. "Which model is better?" has no answer until you say by which score.
"""

# %% slide [markdown]
"""
## Thresholds and the ROC curve

Cancer need not win the vote. We can flag a tumor whenever its share of the nine votes
reaches a **threshold**, or *cutoff*.

Drag it. **How many false positives would you accept, to find 15 of the 20 cancers?**
"""

# %%
shares = model.predict_proba(X_test)[:, 1]  # every row of column 1, malignant
explore.threshold(y_test == "malignant", shares, positive="malignant")

# %% notes [markdown]
"""
A lower threshold finds more cancers, and flags more benign tumors. Two curves show every
threshold at once. The **precision-recall curve** is one. The **ROC curve** (receiver
operating characteristic) draws recall, here called the **true positive rate**, against the
**false positive rate**, which is FP / (FP + TN), or 1 minus the specificity.

The area under the ROC curve, the **AUC**, is the chance that a random positive row gets a
higher share than a random negative one, with ties counting half. It is 1 for a perfect
ranking, and 0.5 for guessing, whose curve is the diagonal. scikit-learn has it as
`roc_auc_score`. When positives are rare, look at precision too: a small false positive rate
can still be most of the flagged rows.

A lower threshold is one remedy for class imbalance. Another is *resampling* the training
set, to have fewer rows of the large class (*undersampling*) or more of the small one
(*oversampling*). Mind that we have been comparing values of k and thresholds on the test
set. A hyperparameter that is *chosen* that way gets too good a score. Lesson 08 shows how
to choose.
"""

# %% slide [markdown]
"""
### Core: which model suits the job?

A clinic screens 200 people, and 20 have a disease. A missed case is dangerous. Whoever is
flagged gets a harmless second test, but there are only 50 of those. Give the best model's
letter, in quotes.

| Model | TP | FN | FP | TN | Accuracy |
|---|--:|--:|--:|--:|--:|
| A | 9 | 11 | 1 | 179 | 94% |
| B | 0 | 20 | 0 | 180 | 90% |
| C | 18 | 2 | 24 | 156 | 87% |
| D | 20 | 0 | 80 | 100 | 60% |
"""

# %% exercise
### BEGIN SOLUTION
# It has the best recall of the models that flag at most 50 people.
for_the_clinic = "C"
### END SOLUTION

check("model_for_the_job", for_the_clinic)

# %% key
HINT = "Work out each model's recall, and how many people it flags."
MISTAKES = {
    "A has the best accuracy and precision, but it misses 11 of the 20 cases. This job needs recall.": "A",
    "B flags nobody. It is the baseline, and its recall is 0.": "B",
    "D misses no case, but it flags 100 people, and there are only 50 second tests.": "D",
}

# %% slide [markdown]
"""
## Scoring numbers

A predicted number is hardly ever exactly right, so we measure its error. The baseline
always predicts the mean.
"""

# %%
train, test = train_test_split(cars, test_size=0.25, random_state=0)
fuel = KNNRegressor(20).fit(train[["weight_lb"]].values, train["mpg"])
truth, guesses = test["mpg"], fuel.predict(test[["weight_lb"]].values)

along = np.linspace(1700, 5100, 200).reshape(-1, 1)
fits = {"kNN": fuel.predict(along), "the mean": [truth.mean()] * 200}
title = f"kNN removes {r2_score(truth, guesses):.0%} of the mean's squared error"
plots.curves(test[["weight_lb"]], truth, title, along, fits)

# %% slide [markdown] heading="MAE, MSE, RMSE and R²"
r"""
Say that the truth is 10 and 20, and we predict 11 and 13. The **mean absolute error** is
(1 + 7) / 2 = 4. The **mean squared error** is (1 + 49) / 2 = 25, and its root, the **RMSE**,
is 5.

$$\text{MAE} = \frac{1}{n} \sum_{i=1}^{n} |y_i - \hat y_i| \qquad
\text{MSE} = \frac{1}{n} \sum_{i=1}^{n} (y_i - \hat y_i)^2$$

$$\text{RMSE} = \sqrt{\text{MSE}} \qquad R^2 = 1 - \frac{\text{MSE}}{\text{MSE of the mean}}$$
"""

# %% notes [markdown]
"""
Read the first as "add up the sizes of the errors, and divide by n". MAE and RMSE are in the
target's own unit. **R²** has no unit: it is the share of the baseline's squared error that
the model removes. The mean, 15, is off by 5 both times, so our R² is 1 − 25/25 = 0. It is 1
for a perfect model, and negative for one that is worse than the mean. A regressor's `score`
returns it, and the percentage in the picture above is the R² of kNN on the test cars.
"""

# %% slide [markdown] heading="One large error, or many small ones"
"""
Model A is off by 2 mpg on all of 100 cars. Model B is off by 50 on just one. **Which has
the lower MAE, and which the lower RMSE?**
"""

# %% reveal
real, a, b = [25] * 100, [27] * 100, [25] * 99 + [75]
errors = {
    "MAE of A": pure.mae(real, a),
    "MAE of B": pure.mae(real, b),
    "RMSE of A": pure.rmse(real, a),
    "RMSE of B": pure.rmse(real, b),
}
plots.bars(errors, "Two models, by two scores", "error (mpg)", "{:g}")

# %% spoiler [markdown]
"""
MAE prefers B, and RMSE prefers A. Squaring lets one large error outweigh many small ones.
Use RMSE when large errors are what you fear, and MAE when a few odd rows should not decide.
"""

# %% quiz [markdown]
"""
### One payment in a thousand is fraud. A detector is 99.5% accurate. What can you conclude?

- [x] It makes more mistakes than never flagging anything would.
  That baseline is 99.9% accurate. The detector may still be useful, but only precision and
  recall can show it.
- [ ] It catches nearly all the fraud.
  Accuracy does not say so. It might catch none.
- [ ] 99.5% of the payments that it flags are fraud.
  That would be its precision, which here cannot be higher than one in six.
"""

# %% quiz [markdown]
"""
### You lower the threshold, and keep the model and the test set. What is certain?

- [ ] Precision will not fall.
  More rows are flagged, and the new ones may all be false positives.
- [x] Recall will not fall.
  Every positive row that was flagged is still flagged. The false positive rate cannot fall
  either.
- [ ] The AUC will rise.
  The AUC already covers every threshold, so choosing one does not change it.
"""

# %% slide [markdown]
"""
## Recap

- Training error says little. Report the test error, beside a baseline.
- With a rare class, look at the confusion matrix, precision and recall. A threshold trades
  one for the other, and the ROC curve shows every threshold.
- For numbers, use MAE, RMSE or R².

Next: [07 · Scaling](07_scaling.ipynb), where one line of code fixes most of a model's
mistakes.
"""

# %% slide [markdown]
"""
## Going further

The rest of this lesson is optional.

### The scores in code

Here is precision in the library. Recall is the same with the truth and the predictions
exchanged.
"""

# %%
side_by_side("precision")

# %% notes [markdown]
"""
In `vectorized`, `predicted == positive` is an array of True and False. Used as an index,
such a **mask** keeps the rows where it is True. `side_by_side` also shows `"recall"`,
`"mae"`, `"rmse"` and `"mape"`.
"""

# %% slide [markdown] heading="scikit-learn reports them all"
"""
scikit-learn's functions take the truth first, and then the predictions.
"""

# %%
print(confusion_matrix(y_test, predicted))
print(classification_report(y_test, predicted))

# %% notes [markdown]
"""
The report treats each class in turn as the positive one. *Support* is the number of test
rows of that class. The *macro* average counts every class equally, and the *weighted* one
counts every row equally.
"""

# %% slide [markdown]
"""
### Stretch: which species get confused?

The split is made for you. Fit a `KNeighborsClassifier` with **k = 5** on the training rows,
and give the `confusion_matrix` of the test rows, with the species in their default order.
Print the `classification_report` too. Which species is the hardest to find from these two features?
"""

# %% exercise
shapes = penguins[["flipper_length_mm", "bill_depth_mm"]]
shapes_train, shapes_test, species_train, species_test = train_test_split(
    shapes, penguins["species"], random_state=0
)
### BEGIN SOLUTION
shape_model = KNeighborsClassifier(n_neighbors=5).fit(shapes_train, species_train)
named = shape_model.predict(shapes_test)
print(classification_report(species_test, named))
matrix = confusion_matrix(species_test, named)
### END SOLUTION

check("species_confusion", matrix)

# %% key
HINT = "Predict the test rows. confusion_matrix takes the truth first, and then the predictions."
EDITS = {
    "The matrix is flipped. Give the truth first, and then the predictions.": (
        "matrix(species_test, named)",
        "matrix(named, species_test)",
    ),
    "These are the training rows. Predict the test rows.": (
        "matrix(species_test, named)",
        "matrix(species_train, shape_model.predict(shapes_train))",
    ),
    "The model was fitted on all the rows, so it has seen the test. That is leakage.": (
        "fit(shapes_train, species_train)",
        "fit(shapes, penguins['species'])",
    ),
    "The model was fitted on the test rows. Fit it on the training rows.": (
        "fit(shapes_train, species_train)",
        "fit(shapes_test, species_test)",
    ),
    "You compared the truth with itself. Compare it with the predictions.": (
        "matrix(species_test, named)",
        "matrix(species_test, species_test)",
    ),
}

# %% slide [markdown]
"""
### Errors as percentages

**MAPE**, the mean absolute percentage error, divides each error by its true value, and
averages. **If we predict a temperature and are one degree off, does MAPE call that large?**
"""

# %% reveal
degrees = [0.1, 0.2, 0.5, 1, 2, 5, 10, 20]
off_by_one = {"one degree off": [pure.mape([t], [t + 1]) for t in degrees]}
title = "The same error, at different temperatures"
plots.lines(degrees, off_by_one, title, "true temperature (°C)", "MAPE", percent=True)

# %% spoiler [markdown]
"""
It is 5% at 20 °C, and 1000% at 0.1 °C. MAPE explodes for targets near zero, has no value at
zero, and means nothing when the zero is arbitrary, as it is for Celsius. It also favors low
predictions: predicting 0 costs only 100%, while predicting too high can cost any amount.
"""

# %% slide [markdown]
"""
### Rows that belong together

A test is fair only if its rows are as new as future rows will be. To learn how we will do
on a new car maker, a **grouped split** keeps each maker's cars on one side.
"""

# %%
parts = {"random: Ford": "TXTTXT", "random: Fiat": "TTXTTX", "random: Honda": "XTTXTT"}
parts |= {"grouped: Ford": "T" * 6, "grouped: Fiat": "X" * 6, "grouped: Honda": "T" * 6}
diagrams.splits(parts, "Only the grouped split tests on a maker that is new")

# %% slide [markdown] heading="Does the kind of split matter?"
"""
We predict a car's country from the size of its engine, with k = 1, and with a linear model
that remembers no rows (lesson 09). **How will the two kinds of split compare?**
"""

# %% reveal
from sklearn.linear_model import LogisticRegression

engines, origin = cars[["displacement_in3"]].values / 100, cars["origin"].to_numpy()
splitters = {
    "random": ShuffleSplit(50, test_size=0.25, random_state=0).split(engines),
    "grouped": GroupShuffleSplit(50, test_size=0.25, random_state=0).split(
        engines, groups=makers
    ),
}
results = {}
for how, splits in splitters.items():
    for fitted, held in splits:
        for name, rival in [
            ("k = 1", KNNClassifier(1)),
            ("linear", LogisticRegression()),
        ]:
            rival.fit(engines[fitted], origin[fitted])
            score = rival.score(engines[held], origin[held])
            results.setdefault(f"{name}, {how}", []).append(score)
title = "Two models, under two kinds of split"
plots.bars(pd.DataFrame(results).mean().sort_index(), title, "accuracy", "{:.0%}")

# %% notes [markdown]
"""
Each splitter offers 50 splits, one after another. A split is two arrays of row numbers, the
training rows and then the test rows.
"""

# %% spoiler [markdown]
"""
For new makers, the random split is about ten points too optimistic. It is tempting to blame
kNN's memory: a maker puts one engine into many cars, so a test car often finds its own
engine among the training rows. But the linear model remembers no engine, and it drops by
most of that too. So memory is at best a part of the reason. Makers differ, and holding out
a whole maker also changes the mix of countries on both sides.

The same care is needed for several samples from one patient, or several digits from one
writer.
"""

# %% slide [markdown]
"""
### Stretch: test on makers that it has never met

Split the cars with the `splitter` below, grouped by `makers`. Put `next(...)` round the
call to its `split` method, to take the first split. Fit a `KNeighborsRegressor` with **k =
5** that predicts `mpg` from `builds` on the training rows, and give its RMSE on the test
rows, from `root_mean_squared_error`.
"""

# %% exercise
builds = cars[["weight_lb", "displacement_in3"]].values
mpg = cars["mpg"].values
splitter = GroupShuffleSplit(n_splits=1, test_size=0.25, random_state=0)
### BEGIN SOLUTION
old, new = next(splitter.split(builds, groups=makers))
car_model = KNeighborsRegressor(n_neighbors=5).fit(builds[old], mpg[old])
error = root_mean_squared_error(mpg[new], car_model.predict(builds[new]))
### END SOLUTION

check("grouped_split", error)

# %% key
HINT = "The split gives two arrays of row numbers. builds[rows] and mpg[rows] look them up."
EDITS = {
    "That is the error on the training rows. Score on the test rows.": (
        "mpg[new], car_model.predict(builds[new])",
        "mpg[old], car_model.predict(builds[old])",
    ),
    "The model was fitted on all the rows, so it has seen the test. That is leakage.": (
        "fit(builds[old], mpg[old])",
        "fit(builds, mpg)",
    ),
    "The two parts are swapped. The training rows come first.": (
        "old, new =",
        "new, old =",
    ),
    "That is a random split, so one maker is on both sides. Use the splitter.": (
        "next(splitter.split(builds, groups=makers))",
        "train_test_split(np.arange(len(cars)), random_state=0)",
    ),
    "That function has taken the root already. Do not take it again.": (
        "error = root_mean_squared_error(mpg[new], car_model.predict(builds[new]))",
        "error = root_mean_squared_error(mpg[new], car_model.predict(builds[new])) ** 0.5",
    ),
}
MISTAKES = {
    "That is the mean squared error. Take its root.": error**2,
    "That is R², which score returns. Use root_mean_squared_error.": car_model.score(
        builds[new], mpg[new]
    ),
}

# %% quiz [markdown]
"""
### Your table holds several copies of each row, and you split it at random. The test score is…

- [x] too good.
  Many test rows have a copy in the training set, at distance zero. Keep copies, or rows
  from one patient, on one side of the split.
- [ ] fair, since the split was random.
  A test is fair if its rows are as new to the model as future rows will be. These are not.
- [ ] too poor, since copies confuse the vote.
  The copies agree with each other, and hand the model the answer.
"""

# %% slide [markdown]
"""
### Stretch bug hunt: the column that spreads

NumPy subtracts the flat array `[1, 3]` from the column `[[1], [3]]` in *every* pairing,
giving a 2 × 2 table. So this RMSE goes wrong when `truth` is a column. Make it right for
both forms. An array's `.ravel()` is a flat version of it.
"""


# %% exercise
def my_rmse(truth, predicted):
    ### BEGIN SOLUTION
    # STARTER: misses = truth - predicted
    misses = truth.ravel() - predicted
    ### END SOLUTION
    return np.sqrt(np.mean(misses**2))


check("column_truth", my_rmse)

# %% key
HINT = "Flatten truth before you subtract. That does no harm if it is flat already."
BUG = "A column minus a flat array is a table of every truth minus every prediction."
CASES = [
    (np.array([[1], [3]]), np.array([1, 3])),
    (np.array([9000.0, 500.0]), np.array([0.5, 0.0])),
]


def make_case(rng, n):
    truth, predicted = rng.integers(-20, 60, (2, n + 1)) / 2
    return (truth[:, None] if n % 2 else truth), predicted


def column_predicted(truth, predicted):
    return np.sqrt(np.mean((truth - predicted[:, None]) ** 2))


def first_column(truth, predicted):
    return my_rmse(truth[:, 0], predicted)


def no_root(truth, predicted):
    return my_rmse(truth, predicted) ** 2


def first_row(truth, predicted):
    return np.sqrt(np.mean((truth[0] - predicted) ** 2))


MISTAKES = {
    "Now a column works, but a flat truth spreads instead. Flatten the truth.": column_predicted,
    "Taking column 0 fails when truth is already flat. ravel works for both.": first_column,
    "This is the mean squared error. Take its root.": no_root,
    "truth[0] is only the first row. Flatten all of truth.": first_row,
}

# %% slide [markdown]
"""
### Stretch: count every class equally

**Balanced accuracy** is the recall of each true class, averaged over those classes. "Always
benign" scores 0.5 on it, however rare cancer is. Write it, for lists with any number of
classes.
"""


# %% exercise
def balanced_accuracy(truth, predicted):
    ### BEGIN SOLUTION
    recalls = [pure.recall(truth, predicted, label) for label in set(truth)]
    return sum(recalls) / len(recalls)
    ### END SOLUTION


check("balanced_accuracy", balanced_accuracy)

# %% key
HINT = (
    "set(truth) holds the classes, and pure.recall(truth, predicted, label) scores one."
)
CASES = [([0, 0, 1], [0, 0, 0]), ([7, 7, 3, 5], [7, 9, 3, 3])]


def make_case(rng, n):
    return tuple(rng.choice(["a", "a", "b", "c"], (2, n + 1)).tolist())


def recalls(truth, predicted, classes):
    return [pure.recall(truth, predicted, label) for label in classes]


def precisions(truth, predicted):
    return np.mean([pure.precision(truth, predicted, label) for label in set(truth)])


def halved(truth, predicted):
    return summed(truth, predicted) / 2


def summed(truth, predicted):
    return sum(recalls(truth, predicted, set(truth)))


def over_rows(truth, predicted):
    return summed(truth, predicted) / len(truth)


def predicted_classes(truth, predicted):
    return np.mean(recalls(truth, predicted, set(predicted)))


def all_classes(truth, predicted):
    return np.mean(recalls(truth, predicted, set(truth + predicted)))


MISTAKES = {
    "This is plain accuracy, in which a large class counts for more.": pure.accuracy,
    "You averaged precision. Divide by each class's true rows instead.": precisions,
    "You divided by 2, but there may be any number of classes.": halved,
    "This is the sum of the recalls. Divide it by the number of classes.": summed,
    "You divided by the number of rows. Divide by the number of classes.": over_rows,
    "You took the classes from predicted, which may miss one. Take them from truth.": predicted_classes,
    "A class that is only ever predicted has no recall. Take the classes from truth alone.": all_classes,
}
