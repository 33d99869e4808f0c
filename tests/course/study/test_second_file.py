"""A row means the same in the first table, typed, and in a second file of any length."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from knnlib import KNNRegressor
from knnlib.course import study
from knnlib.datasets import read_table

N = 48
rng = np.random.default_rng(0)


def some(*cells):
    return rng.permutation(np.resize(cells, N))


# A few cells of each column look like another type than the whole does. "_" is the decimal mark,
# and "~" parts the thousands.
COLUMNS = {
    "region": some("NA", "NA", "EU", "APAC", ""),
    "beds": some("1 bed", "2 beds", "studio", "loft", "attic", "3 beds"),
    "rent": some("1~657", "2~100", "850", "999_5", "?"),
    "height": some("1_657", "1_802", "1_7", "NA"),
    "weight": some("12 kg", "0", "7_25 kg", "-200"),
    "zip": some("01234", "12345", "99999"),
    "paid": some("TRUE", "FALSE"),
    "side": some("-left", "Right", "right", "Right", "é"),
}
UNUSED = {"ticket": [f"{i}01" if i % 3 else f"A/5 {i}" for i in range(N)]}
TARGET = np.where(np.arange(N) % 8, [f"{x:.2f}".replace(".", "_") for x in rng.normal(size=N)], "")


def write(table, path, style):
    marks = str.maketrans("_~", style["decimal"] + ",."[style["decimal"] == ","])
    cells = table.map(lambda cell: cell.translate(marks))
    layout = {"sep": style["separator"], "header": style["header"], "encoding": style["encoding"]}
    cells.to_csv(path, index=False, **layout)
    return path


STYLES = st.fixed_dictionaries(
    {
        "separator": st.sampled_from(",;\t:"),
        "decimal": st.sampled_from(".,"),
        "header": st.booleans(),
        "encoding": st.sampled_from(["utf-8", "cp1250"]),
    }
)


@settings(max_examples=40, deadline=None, derandomize=True, database=None, phases=[Phase.generate])
@given(
    names=st.lists(st.sampled_from(list(COLUMNS)), min_size=1, max_size=4, unique=True),
    chosen=st.lists(st.integers(0, N - 1), min_size=1, max_size=6),
    style=STYLES,
    with_target=st.booleans(),
)
def test_a_row_gets_the_same_prediction_however_it_comes(
    tmp_path_factory, names, chosen, style, with_target
):
    folder = tmp_path_factory.mktemp("files")
    written = pd.DataFrame({"y": TARGET, **{name: COLUMNS[name] for name in names}, **UNUSED})
    table = read_table(write(written, folder / "first.csv", style), missing=[-200], **style)
    plan = study.plan(table, table.columns[0], ignore=table.columns[-1])
    steps = (OneHotEncoder(sparse_output=False), plan.categories), (SimpleImputer(), plan.numbers)
    model = make_pipeline(make_column_transformer(*steps), KNNRegressor(3)).fit(plan.X, plan.y)
    expected = plan.prepare(table).iloc[chosen]
    assert len(expected.columns) == len(names) and plan.prepare(table).loc[plan.X.index].equals(
        plan.X
    )

    second = written.iloc[chosen, int(not with_target) :]
    path = write(second, folder / "second.csv", style)
    study.save(plan.read(path), folder / "saved.csv")
    typed = table.iloc[chosen].astype(object).replace({np.nan: None}).to_dict("records")
    for rows in (path, folder / "saved.csv", typed, plan.read(path)):
        ready = plan.prepare(rows)
        assert ready.to_csv(index=False) == expected.to_csv(index=False)
        assert model.predict(ready).tolist() == model.predict(expected).tolist()


@pytest.fixture
def prepare(tmp_path):
    """Prepares a second file's text, after a first with decimal commas and a unit."""
    rows = "".join(f"{i};{i % 7 + 1}.657;{i % 5},5 kg;{i * i % 11},25\n" for i in range(40))
    (tmp_path / "first.csv").write_text(f"n;rent;mass;y\n{rows}")
    plan = study.plan(read_table(tmp_path / "first.csv", decimal=","), "y")

    def preparer(content, **options):
        path = tmp_path / "second.csv"
        if isinstance(content, str):
            path.write_text(content)
        else:
            content.to_excel(path := path.with_suffix(".xlsx"), index=False)
        return plan.prepare(path, **options).to_numpy().tolist()

    return preparer


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("rent;mass\n1.657;2,5 kg", {}),
        ("New flats\n\nmass\tnote\trent\n2,5\tPOA\t1657\n\nFrom the agent", {}),
        ("RENT,Mass\n1657.0,2.5", {}),
        ('rent,mass\n"1,657",2.5', {"decimal": "."}),
        ("rent;mass\neuros;kg\n1.657;2,5", {"drop": [2]}),
        (pd.DataFrame({"rent": [1657], "mass": [2.5]}), {}),
    ],
)
def test_a_second_file_may_be_laid_out_differently(prepare, content, options):
    assert prepare(content, **options) == [[1657, 2.5]]


def test_a_workbooks_true_number_is_never_thousands(prepare):
    assert prepare(pd.DataFrame({"rent": [1.657], "mass": [2.125]})) == [[1.657, 2.125]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("rent;mass\n1.657;2 lb", "'2 lb' on line 2"),
        ("rent;mass\n1.657;2.5", "decimal="),
        ("rent;mass\n1.657;2\nTotal;2", r"'Total' on line 3.*drop=\[3\]"),
        ("1.657;2,5", r"names the columns.*'rent', 'mass'"),
        ("rent;weight\n1.657;2", r"need \['mass'\]"),
    ],
)
def test_what_cannot_be_read_as_the_first_is_refused(prepare, content, message):
    with pytest.raises(ValueError, match=message):
        prepare(content)


def test_the_tables_own_rows_pass_with_a_category_that_only_they_have():
    table = pd.DataFrame({"y": rng.normal(size=40), "town": ["Ely", "Rye"] * 20})
    table.loc[40] = [np.nan, "Wells"]
    assert study.plan(table, "y").prepare(table[40:])["town"].tolist() == ["Wells"]


SHOPS = pd.DataFrame(
    {
        "shop": [f"S{n}" for n in range(N)],
        "staff": rng.integers(2, 30, N),
        "area": rng.normal(500, 90, N).round(1),
        "sales": rng.normal(80, 9, N).round(2),
    }
)


@pytest.mark.parametrize(
    ("count", "label", "summary"),
    [
        (2, "Total", SHOPS[:2].sum(numeric_only=True)),
        (5, "合计", SHOPS[:5].sum(numeric_only=True)),
        (20, "", SHOPS[:20].mean(numeric_only=True)),
        (20, "Summe", SHOPS[:20][["sales"]].sum()),  # in no column that the model uses
    ],
)
def test_a_line_of_totals_gets_no_prediction(tmp_path, count, label, summary):
    SHOPS.to_csv(path := tmp_path / "shops.csv", index=False)
    plan = study.plan(read_table(path), "sales")
    pd.concat([SHOPS[:count], pd.DataFrame([{"shop": label, **summary}])]).to_csv(path, index=False)
    with pytest.raises(ValueError, match=rf"totals or means.*drop=\[{count + 2}\]"):
        plan.prepare(path)
    np.testing.assert_array_equal(plan.prepare(path, drop=count + 2), plan.X[:count])
    assert len(plan.prepare(path, keep=count + 2)) == count + 1


def test_a_label_of_the_first_file_does_not_announce_a_mean(tmp_path):
    plan = study.plan(SHOPS.assign(shop=["average", "good"] * (N // 2)), "sales")
    (tmp_path / "new.csv").write_text("shop,staff,area\ngood,4,500\naverage,7,450")
    assert plan.prepare(tmp_path / "new.csv")["shop"].tolist() == ["good", "average"]


def test_a_second_file_with_no_rows(prepare):
    assert prepare("rent;mass\n") == []
