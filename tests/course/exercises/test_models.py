import pytest

from knnlib.course.exercises import judge

SETUP = """
from knnlib import KNNClassifier, KNNRegressor, datasets, vectorized
from sklearn.metrics import accuracy_score, make_scorer
from sklearn.compose import make_column_transformer
from sklearn.model_selection import GridSearchCV, KFold, StratifiedKFold, train_test_split
from sklearn.neighbors import KNeighborsClassifier as C, KNeighborsRegressor as R
from sklearn.pipeline import Pipeline, make_pipeline as pipe
from sklearn.preprocessing import MinMaxScaler, StandardScaler as S
penguins, cars = datasets.load_penguins(), datasets.load_auto_mpg()
X, y = penguins[["bill_length_mm", "flipper_length_mm", "body_mass_g"]], penguins["species"]
A, T, a, t = train_test_split(X, y, random_state=0)
W, V, w, v = train_test_split(cars[["cylinders"]], cars["mpg"], random_state=0)
def search(model, name, ks=(1, 5, 9), **options):
    return GridSearchCV(model, {name: ks}, **options)
K = "kneighborsclassifier__n_neighbors"
"""
SCALED = {
    "pipe(S(), KNNClassifier(7, metric='euclidean')).fit(A.to_numpy(), list(a))": "Correct",
    "Pipeline([('s', S()), ('p', None), ('m', C(7))]).fit(A[A.columns[::-1]], a)": "Correct",
    "pipe(make_column_transformer((S(), list(A))), C(7)).fit(A[::-1], a[::-1])": "Correct",
    "pipe(S().fit(A), C(7).fit(S().fit_transform(A), a))": "Correct",
    "pipe(S(), C(7)).fit(A.astype('float32'), a)": "Correct",
    "...": "Not attempted",
    "pipe(S(), KNNClassifier(7, weights=vectorized.uniform)).fit(A, a)": "Correct",
    "pipe(S(), KNNClassifier(7, weights=vectorized.inverse)).fit(A, a)": "does not predict as",
    "pipe(S(), C(7)).fit(*train_test_split(X, y, test_size=0.2, random_state=1)[::2])": "273",
    "0.97": "fitted model itself",
    "C": "fitted model itself",
    "S().fit(A)": "wrong kind",
    "pipe(S(), C(7))": "not fitted",
    "pipe(S(), R(7)).fit(A, a.str.len())": "wrong kind",
    "pipe(S(), C()).fit(A, a)": "number of neighbors",
    "pipe(S(), C(7, weights='distance')).fit(A, a)": "weights",
    "pipe(S(), C(7, p=1)).fit(A, a)": "metric",
    "C(7).fit(A, a)": "no scaler of its own",
    "pipe(S(), C(7)).fit(X, y)": "seen the test rows",
    "pipe(S(), C(7)).fit(T, t)": "seen the test rows",
    "pipe(S(), C(7)).fit(A[:99], a[:99])": "number of training rows",
    "pipe(S().fit(X), C(7).fit(S().fit(X).transform(A), a))": "does not predict as",
    "C(7).fit(S().fit_transform(A), a)": "no scaler of its own",
    "C(7).fit(MinMaxScaler().fit_transform(A), a)": "no scaler of its own",
    "pipe(S(), C(7)).fit(S().fit_transform(A), a)": "unscaled",
    "pipe(S(), C(7)).fit(A.iloc[:, :2], a)": "wrong features",
    "pipe(S(), C(7)).fit(A.to_numpy()[:, :2], a)": "number of features",
    "pipe(S(), C(7)).fit(A, penguins.island[A.index])": "wrong labels",
    "pipe(S(), C(7)).fit(A, a[::-1])": "does not predict as",
    "pipe(MinMaxScaler(), KNNClassifier(7)).fit(A.to_numpy(), a)": "That is min-max",
}
SEARCHED = {
    "search(Pipeline([('s', S()), ('m', KNNClassifier())]), 'm__n_neighbors', [9, 5, 1],"
    " cv=StratifiedKFold(5), scoring='accuracy').fit(A.to_numpy(), a)": "Correct",
    "search(pipe(S(), C()), K, cv=list(StratifiedKFold().split(A, a))[::-1]).fit(A, a)": "Correct",
    "search(pipe(S(), C()), K, cv=StratifiedKFold().split(A, a)).fit(A, a)": "Correct",
    "search(pipe(S(), C()), K, scoring=make_scorer(accuracy_score)).fit(A, a)": "Correct",
    "search(pipe(S(), C()), K, scoring=lambda m, X, y: m.score(X, y)).fit(A, a)": "Correct",
    "search(pipe(S(), C()), K, scoring=['f1_macro', 'accuracy'], refit='accuracy')"
    ".fit(A, a)": "Correct",
    "search(pipe(S(), C()), K, scoring='balanced_accuracy').fit(A, a)": "wrong scoring",
    "search(pipe(S(), C()), K, cv=list(KFold().split(A))).fit(A, a)": "a list of 5 splits",
    "search(pipe(S(), C()), K)": "has not fitted",
    "search(pipe(S(), C()), K, refit=False).fit(A, a)": "refit",
    "search(pipe(S(), C()), K).fit(A, a).best_estimator_": "search itself",
    "search(pipe(S(), C()), K).fit(A, a).best_score_": "search itself",
    "search(pipe(S(), C()), K, [1, 5]).fit(A, a)": "neighbors: 1, 5, 9",
    "search(pipe(S(), C()), K, cv=KFold(5)).fit(A, a)": "folds",
    "search(pipe(S(), C()), K, scoring='f1_macro').fit(A, a)": "wrong scoring",
    "search(pipe(S(), C()), K).fit(X, y)": "leakage",
    "pipe(S(), search(C(), 'n_neighbors')).fit(A, a)": "outside the search",
    "search(C(), 'n_neighbors').fit(S().fit_transform(A), a)": "no scaler of its own",
    "search(C(), 'n_neighbors').fit(A, a)": "no scaler of its own",
}
FULL_OF_TIES = {
    "KNNRegressor(5).fit(W, w)": "Correct",
    "R(5, algorithm='brute').fit(W, w.to_frame())": "Correct",
    "pipe(S(), R(5)).fit(W, w)": "preprocessing steps",
    "R(5).fit(W, cars.weight_lb[W.index])": "Not yet",
}


@pytest.fixture(scope="module")
def keys(write_key):
    wrong = 'MISTAKES = {"That is min-max.": pipe(MinMaxScaler(), C(7)).fit(A, a)}'
    return {
        "scaled": write_key(SETUP, "m = pipe(S(), C(7))\nm.fit(A, a)", "m", f"PROBE = T\n{wrong}"),
        "searched": write_key(SETUP, "m = search(pipe(S(), C()), K).fit(A, a)", "m", "PROBE = T"),
        "ties": write_key(SETUP, "m = R(5).fit(W, w)", "m", "PROBE = V"),
    }


@pytest.fixture(scope="module")
def variables(notebook):
    return notebook(SETUP)


@pytest.mark.parametrize(
    ("task", "answer", "words"),
    [
        (task, answer, words)
        for task, answers in {"scaled": SCALED, "searched": SEARCHED, "ties": FULL_OF_TIES}.items()
        for answer, words in answers.items()
    ],
)
def test_a_model_gets_its_verdict(keys, variables, task, answer, words):
    assert words in " ".join(judge(keys[task], eval(answer, variables))[:3])


def test_a_bug_hunt_is_not_attempted_until_the_model_changes(write_key, variables):
    solution = "# STARTER: m = C(7).fit(X, y)\nm = C(7).fit(A, a)"
    key = write_key(SETUP, solution, "m", "PROBE = T\nBUG = 'It leaks.'")
    assert judge(key, eval("C(7).fit(X, y)", variables)).verdict == "Not attempted"
    assert judge(key, eval("C(7).fit(T, t)", variables)).verdict == "Not yet"
