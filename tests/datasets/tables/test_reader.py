import csv
import zipfile

import numpy as np
import pandas as pd
import pytest

from knnlib.datasets import DATA, load_auto_mpg, load_penguins, load_zoo, read_table

CLEAN = "name,size,legs\ncafé,1.5,4\nZoë,,2\ncafé,-30.25,6\nZoë,2,8\n"
TABLE = pd.DataFrame(
    {"name": ["café", "Zoë"] * 2, "size": [1.5, np.nan, -30.25, 2], "legs": [4, 2, 6, 8]}
)
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "aligned": CLEAN.replace(",,", ",?,").replace(",", "   "),
    "aligned, decimal commas": EUROPEAN.replace(";;", ";NA;").replace(";", "  "),
    "decimal commas": EUROPEAN,
    "quoted decimal commas": CLEAN.replace("1.5", '"1,5"').replace("-30.25", '"-30,25"'),
    "spaces after": CLEAN.replace(",", ", "),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "empty rows": CLEAN.replace("\n", "\n\n,,\n"),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "trailing on the header": CLEAN.replace("\n", ",\n", 1),
    "trailing on the rows": CLEAN.replace("\n", ",\n").replace(",\n", "\n", 1),
    "semicolons padded with commas": CLEAN.replace(",", ";").replace("\n", ",,,\n"),
    "decimal commas padded": EUROPEAN.replace("legs", "legs,").replace(";;2", ";;2,"),
    "a note below": CLEAN + "\nSource: our notebook\n",
    "an error": CLEAN.replace(",,", ",#DIV/0!,"),
    "NA": CLEAN.replace(",,", ",NA,"),
    "units": CLEAN.replace("1.5", "1.5 cm").replace("25", "25 cm").replace("ë,2", "ë,2 cm"),
}


@pytest.mark.parametrize("title", ["", "Animals that we saw\n\n", "Three word title\n"])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_table(read, form, title):
    if title and "padded" in form:
        title = title.replace("\n", ",\n")
    pd.testing.assert_frame_equal(read(title + FORMS[form]), TABLE)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_encodings(read, encoding):
    pd.testing.assert_frame_equal(read(EUROPEAN.encode(encoding)), TABLE)


@pytest.mark.parametrize("form", ["clean", "decimal commas", "aligned", "tabs"])
def test_no_header_loses_no_row(read, form):
    table = read(FORMS[form].partition("\n")[2])
    pd.testing.assert_frame_equal(table, TABLE.set_axis([f"column_{i}" for i in "123"], axis=1))


@pytest.mark.parametrize("first", ["1,,,", "b,,,", ",,,5"])
def test_a_first_row_with_gaps_is_not_a_title(read, first):
    assert (
        len(read(f"{first}\n{first[0].strip(',')},1,2,3\n{first[0].strip(',') or 7},4,5,6\n")) == 3
    )


def test_money_is_numbers_and_codes_are_text(read):
    table = read(
        'zip,paid,gap\n01234,"$1,200.50",999.0\n99999,-$3.00,1\n00007,($4),2\n', missing=[999]
    )
    assert table.fillna(0).to_dict("list") == {
        "zip": ["01234", "99999", "00007"],
        "paid": [1200.5, -3, -4],
        "gap": [0, 1, 2],
    }


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("性别 男 女", "gbk"),
        ("性別 男 女", "cp932"),
        ("性別 男 女", "big5"),
        ("タイプ ネコ イヌ", "cp932"),
        ("성별 남 여", "cp949"),
        ("пол м ж", "cp1251"),
        ("city Москва Тверь", "cp1251"),
        ("χρώμα μπλε γκρι", "cp1253"),
        ("płeć mężczyzna kobieta", "cp1250"),
    ],
)
def test_other_scripts_are_never_garbled(read, words, encoding):
    name, one, other = words.split()
    content = f"{name},n\n{one},1\n{other},2\n".encode(encoding)
    with pytest.raises(ValueError, match="encoding="):
        read(content)
    assert read(content, encoding=encoding)[name].tolist() == [one, other]


@pytest.mark.parametrize(
    "words", ["Größe", "ação", "été à l’île", "°C", "€€", "“Ólafur” – €", "µg/m³"]
)
def test_western_text_needs_no_keyword(read, words):
    assert list(read(f"{words},n\n1,2\n3,4\n".encode("cp1252"))) == [words, "n"]


@pytest.mark.parametrize("columns", [["size"], ["size", "legs"], ["name", "size", "legs"]])
def test_row_names_from_pandas_and_r(read, columns):
    table = TABLE[columns].dropna().reset_index(drop=True)
    from_r = table.to_csv(sep=" ", index_label=False, quoting=csv.QUOTE_NONNUMERIC)
    for content in (table.to_csv(), from_r):
        pd.testing.assert_frame_equal(read(content), table.reset_index(names="column_1"))


def test_numbers_above_pandas_row_numbers_are_names(read):
    assert list(read(",10,50\n0,3,4\n1,5,6\n2,7,9\n")) == ["column_1", "10", "50"]


def test_a_header_one_name_short_is_never_dropped(read):
    assert list(read("a,b\n3,5,6\n1,7,8\n2,9,9\n")) == ["column_1", "a", "b"]
    with pytest.raises(ValueError, match="must name every column"):
        read("a,b\n0.5,5,6\n1.5,7,8\n")


def test_rows_can_be_numbered_as_in_the_file(read):
    assert read("Title\n\n" + CLEAN, line_numbers=True).index.tolist() == [4, 5, 6, 7]


@pytest.mark.parametrize(
    ("content", "message", "options", "last"),
    [
        ("a;b\n1;1.234\n2;5.678\n", "decimal=", {"decimal": ","}, [2, 5678]),
        ('a,b\n1,"1,234"\n2,"5,678"\n', "decimal=", {"decimal": "."}, [2, 5678]),
        ("land,2019,2020\nx,1,2\ny,3,4\n", "header=", {"header": True}, ["y", 3, 4]),
        ("ant,red\nbee,gold\ncat,black\n", "header=", {"header": False}, ["cat", "black"]),
        ("a,b\n1,2\n3,4\n5,-\n", "missing=", {"missing": ["-"]}, [5, 0]),
        ("a,b\n1,2\n3,1\n5,3+\n", "text=", {"text": ["b"]}, [5, "3+"]),
        ("a;b\n48.100;0,5\n48.101;1,5\n", "decimal=", {"decimal": ","}, [48101, 1.5]),
        ("a\tb\nx\t850\ny\t12.500\n", "decimal=", {"decimal": ","}, ["y", 12500]),
        ("0,1\n0.5,2.5\n1.5,3.5\n", "header=", {"header": True}, [1.5, 3.5]),
        ("-,a\n1.5,b\n2.5,a\n", "header=", {"header": False, "missing": ["-"]}, [2.5, "a"]),
        ("Ann,,,\nBob,1,2,3\nCy,4,5,6\n", "skip=0", {"skip": 0, "header": False}, ["Cy", 4, 5, 6]),
        ("Survey, spring\nh,w\n1,2\n3,4\n", "skip=", {"skip": 1}, [3, 4]),
        ("a,b\n1,50%\n2,0.25\n", "do not fit", {"text": ["b"]}, [2, "0.25"]),
        ("a:b\n1:2\n", "separator=", {"separator": ":"}, [1, 2]),
    ],
)
def test_ambiguity_names_the_argument_that_settles_it(read, content, message, options, last):
    with pytest.raises(ValueError, match=message):
        read(content)
    assert read(content, **options).fillna(0).iloc[-1].tolist() == last


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\x89PNG\r\n\x1a\n\x00\x00", "not a table"),
        ('[{"a": 1, "b": 2},\n{"a": 3, "b": 4}]', "not a table"),
        (
            "Dear reader,\nthis is only a letter.\nIt has lines of any length at all.\nBye\n",
            "could be a title",
        ),
        ("", "not a table"),
        ("a,b,c\n1,2,3\n4,5\n6,7,8\n", "Line 3 has 2 cells"),
        ('a,b\n1,"x\n2,y\n', "Line 2 has a stray quotation"),
        ("a,b\nx,1\ny,2\nTotal,3\n", "Line 4 holds totals"),
    ],
)
def test_refusals(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_too_large_and_archives(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(201 * 10**6)
    with pytest.raises(ValueError, match="limit is 200 MB"):
        read_table(tmp_path / "big.csv")
    zipfile.ZipFile(tmp_path / "a.zip", "w").close()
    with pytest.raises(ValueError, match="not a table"):
        read_table(tmp_path / "a.zip")


def test_bundled_data_loads_from_anywhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert [len(load()) for load in (load_penguins, load_auto_mpg, load_zoo)] == [342, 398, 101]
    for path in (DATA / f"{name}.csv" for name in ("penguins", "auto_mpg", "zoo")):
        pd.testing.assert_frame_equal(read_table(path), pd.read_csv(path))
