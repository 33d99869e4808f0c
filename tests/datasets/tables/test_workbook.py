import pandas as pd
import pytest
from openpyxl import Workbook

from knnlib.datasets import read_table

ROWS = [["kind", "size", "legs"], *([kind, i + 0.234, i] for i, kind in enumerate("aaabbb"))]
TABLE = pd.DataFrame(ROWS[1:], columns=ROWS[0])


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    return book


@pytest.fixture
def read_book(tmp_path):
    def reader(book, **options):
        book.save(tmp_path / "book.xlsx")
        return read_table(tmp_path / "book.xlsx", **options)

    return reader


def test_merged_cells_share_their_value_but_a_title_stays_a_title(read_book):
    book = workbook(data=[[None, "Animals"], [], *([None, *row] for row in ROWS)])
    for cells in ("B1:D1", "B4:B6", "B7:B9"):
        book["data"].merge_cells(cells)
    pd.testing.assert_frame_equal(read_book(book), TABLE)


def test_notes_and_hidden_sheets_are_passed_over(read_book):
    notes = [["Collected in 2024"], ["size", "in cm"], ["legs", "counted"]]
    book = workbook(notes=notes, data=ROWS, lists=ROWS[:4], empty=[])
    with pytest.raises(ValueError, match="sheet="):
        read_book(book)
    book["lists"].sheet_state = "hidden"
    pd.testing.assert_frame_equal(read_book(book), TABLE)
    assert len(read_book(book, sheet="lists")) == 3


def test_a_decimal_comma_leaves_true_numbers_alone(read_book):
    book = workbook(data=[["true", "typed"], [1.234, "1,500"], [2.5, "2,250"], ["3,5", 4.125]])
    assert read_book(book, decimal=",").to_numpy().tolist() == [
        [1.234, 1.5],
        [2.5, 2.25],
        [3.5, 4.125],
    ]
    with pytest.raises(ValueError, match="decimal="):
        read_book(book)


def test_a_formula_with_no_saved_value_is_not_a_gap(read_book):
    with pytest.raises(ValueError, match="Cell C8 holds a formula"):
        read_book(workbook(data=[*ROWS, ["b", 1.5, "=C2+C3"]]))


def test_a_formatted_cell_in_the_far_corner_is_no_part_of_the_table(read_book):
    book = workbook(data=ROWS)
    book["data"]["XFD1048576"].number_format = "0.00"
    pd.testing.assert_frame_equal(read_book(book), TABLE)
