import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import train_test_split

from knnlib.course import study
from knnlib.datasets import read_table

rng = np.random.default_rng(0)
TABLE = pd.DataFrame(
    {
        "row": rng.permutation(60),
        "CustomerId": rng.integers(0, 10**6, 60),
        "remark": [f"note number {i}" for i in range(60)],
        "seen": rng.choice(["2024-01-05", "2024-02-11"], 60),
        "born": 19_900_101 + rng.integers(0, 9, 60),
        "created_at": 1_700_000_000 + rng.integers(0, 9, 60),
        "nothing": np.nan,
        "size": np.where(rng.random(60) < 0.1, np.nan, rng.normal(size=60)),
        "width": rng.normal(size=60),
        "<b>color</b>": rng.choice(["red", "blue", None], 60),
        "paid": rng.random(60) < 0.5,
        "grade": rng.integers(1, 4, 60),
        "price": ["$5 to $10", "<i>free</i>"] * 29 + [None] * 2,
    }
)


def test_every_column_and_row_is_accounted_for():
    plan = study.plan(TABLE, "price")
    assert plan.table.columns[0] == "price" and plan.table[list(TABLE)].equals(TABLE)
    assert plan.classes and plan.categories == ["<b>color</b>"]
    assert plan.numbers == ["size", "width", "paid", "grade"]
    assert all(name in repr(plan) for name in TABLE) and "58 of 60 rows" in repr(plan)
    html = plan._repr_html_() + study.plain(TABLE)._repr_html_()
    assert "<b>color" not in html and "<i>" not in html and "$5 to $10" not in html


def test_the_student_can_overrule():
    assert study.plan(TABLE, "grade").classes
    plan = study.plan(
        TABLE, "grade", task="numbers", ignore="size", categories=["seen"], numbers=["row"]
    )
    assert not plan.classes and "size" not in plan.X and {"seen", "row"} <= set(plan.X)


@pytest.mark.parametrize(
    ("table", "target", "options", "message"),
    [
        (TABLE, "species", {}, r"There are \['row', "),
        (TABLE, "Prise", {}, "called 'Prise'.*'price'"),
        (TABLE, "price", {"ignore": ["sise"]}, "called 'sise'.*'size'"),
        (TABLE[:20], "price", {}, "Only 20 rows"),
        (TABLE.fillna({"price": "rare"}), "price", {}, r"fewer: \['rare'\]"),
        (TABLE, "price", {"task": "numbers"}, "must hold plain numbers"),
        (TABLE, "remark", {}, "too many for classes"),
        (TABLE, "row", {}, "looks like an id"),
        (TABLE, "price", {"test": TABLE}, "not all of them"),
        (TABLE.assign(cost=[*map(str, range(59)), "POA"]), "cost", {}, r"'POA'"),
        (TABLE[["row", "price"]], "price", {}, "No column is left"),
    ],
)
def test_messages(table, target, options, message):
    with pytest.raises(ValueError, match=message):
        study.plan(table, target, **options)


N = 1300
FEATURES = {
    "Favourite subject": rng.choice(["art", "maths"], N),
    "Smoker (yes/no)": rng.choice(["yes", "no"], N),
    "Hours on phone": rng.integers(0, 9, N),
    "Steps per day": rng.integers(10_001, 16_000, N),
    "price_at_sale": rng.integers(100, 999, N) * 100_000,
    "revenue": np.arange(N) % 700 * 10**6 + 125 * 10**7,
    "sorted area": np.sort(rng.integers(500, 9_000, N)),
    "sorted and never equal": np.sort(rng.choice(10**6, N, replace=False)),
    "answer": rng.choice(["I agree with most of it", "I do not agree with it at all"], N),
    "country": rng.choice([f"land {i}" for i in range(36)], N),
    "store id": rng.integers(1, 5, N),
    "years": rng.choice(["1960-64", "1965-69"], N),
    "stall": rng.choice(["Market 1", "Market 2"], N),
    "coded": rng.choice([*(f"P{i}" for i in range(60)), "unknown"], N),
    "ticked": rng.choice(["yes", None], N),
}
IDS = {
    "a": np.arange(N),
    "with repeats": np.minimum(np.arange(N), N - 40) // 1.02,
    "sampled": rng.choice(5 * N, N, replace=False),
    "long": rng.integers(10**9 * 5, 10**9 * 9, N),
    "lettered": [f"P{i}" for i in range(N)],
}
NOISE = pd.DataFrame({"x": rng.normal(size=N), "y": rng.choice(["a", "b", "c"], N)})


def warnings(plan):
    return [line for line in repr(plan).splitlines() if line.startswith("Check")]


def test_values_decide_what_is_a_feature():
    plan = study.plan(NOISE.assign(**FEATURES, **IDS), "y")
    assert list(plan.X) == ["x", *FEATURES]
    assert [line.split(":")[0] for line in warnings(plan)] == ["Check ['sorted and never equal']"]


def test_a_category_of_very_many_values_has_a_bounded_width():
    towns = np.append(np.arange(N // 2) % 5, np.arange(N // 2) % 400).astype(str)
    plan = study.plan(NOISE.assign(town=np.char.add("town", towns)), "y")
    assert plan.X["town"].nunique() == 101 and "all but the top 100" in repr(plan)
    assert plan.prepare({"x": 0, "town": "town399"})["town"].item() == "(other)"
    with pytest.raises(ValueError, match=r"never 'twon1'.* 400 values.* town1, "):
        plan.prepare({"x": 0, "town": "twon1"})


def test_the_default_split_is_scikit_learns():
    plan = study.plan(NOISE, "y")
    theirs = train_test_split(plan.X, plan.y, test_size=0.2, stratify=plan.y, random_state=0)
    assert all(a.equals(b) for a, b in zip(plan.split(), theirs, strict=True))


def test_amounts_written_with_words_are_pointed_out():
    table = NOISE.assign(duration=[f"{n % 20}h {n % 59}m" for n in rng.integers(0, 300, N)])
    plan = study.plan(table, "y")
    assert list(plan.X) == ["x"] and "'duration'" in warnings(plan)[0]
    assert "duration" in study.plan(table, "y", categories="duration").categories


def test_spellings_that_differ_in_case_are_one_unless_the_student_says_not():
    table = NOISE.assign(
        y=NOISE.y.mask(NOISE.x > 1, NOISE.y.str.upper()), sex=["F", "f", "m", "f"] * 325
    )
    plan = study.plan(table, "y")
    assert set(plan.y) == set("abc") and set(plan.X.sex) == set("fm") and "'F' as 'f'" in repr(plan)
    plan = study.plan(table, "y", categories=["y", "sex"])
    assert plan.y.nunique() == 6 and plan.X.sex.nunique() == 3


@pytest.mark.parametrize(
    ("number", "text"), [(0.00012345, "0.000123"), (0.9871, "0.987"), (26235.4, "26,235"), (0, "0")]
)
def test_rounded(number, text):
    assert study.rounded(number) == text


def test_plain_shows_every_column_and_small_numbers():
    wide = pd.DataFrame([[1.5e-9] * 40]).add_prefix("c")
    assert repr(study.plain(wide)).count("0.0000000015") == 40


@pytest.mark.parametrize("unknown", ["NA", ""])
def test_na_is_offered_as_a_class_only_if_the_file_has_it(tmp_path, unknown):
    NOISE.replace("c", unknown).to_csv(tmp_path / "a.csv", index=False)
    plan = study.plan(read_table(tmp_path / "a.csv"), "y")
    assert ("text=['y']" in repr(plan)) == bool(unknown)
