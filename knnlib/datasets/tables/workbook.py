"""From an .xlsx workbook to lines of text cells."""

from io import BytesIO
from typing import Any

from openpyxl import load_workbook

from .layout import Lines
from .numbers import as_written, is_number


def workbook_lines(content: bytes, sheet: str | None, decimal: str) -> Lines:
    """The lines of the named sheet, or of the only visible one that holds a table."""
    book = load_workbook(BytesIO(content), data_only=True)
    visible = [page.title for page in book.worksheets if page.sheet_state == "visible"]
    wanted = [page for page in book.worksheets if page.title in ([sheet] if sheet else visible)]
    sheets = {page.title: sheet_lines(page, decimal) for page in wanted}
    tables = with_tables(sheets)
    if len(tables) != 1:
        raise ValueError(f'Choose a sheet with a table from {book.sheetnames}, with sheet="...".')
    name = tables[0]
    blanks = [c.coordinate for c in cells_of(book[name]) if c.value is None and c.data_type == "n"]
    formulas = load_workbook(BytesIO(content))[name] if blanks else {}
    if unsaved := [place for place in blanks if formulas[place].value]:
        raise ValueError(
            f"Cell {unsaved[0]} holds a formula whose value was never saved. Open the workbook in "
            "a spreadsheet program, save it, and read it again."
        )
    return sheets[name]


def cells_of(page: Any) -> list[Any]:
    """Those that the file mentions. `page.rows` would make millions, if a far one has a color."""
    return list(page._cells.values())


def sheet_lines(page: Any, decimal: str) -> Lines:
    """An error, such as #DIV/0!, is an empty cell. Merged cells share their value."""
    cells = [cell for cell in cells_of(page) if cell.value is not None and cell.data_type != "e"]
    width = max((cell.column for cell in cells), default=0)
    lines = {number: [""] * width for number in sorted({cell.row for cell in cells})}
    for cell in cells:
        lines[cell.row][cell.column - 1] = as_written(cell.value, decimal)
    for merged in page.merged_cells.ranges:
        top = lines.get(merged.min_row, [])
        if sum(map(bool, top)) > 1:  # alone on its line, it is a title
            for row, column in merged.cells:
                if row in lines and column <= width:
                    lines[row][column - 1] = top[merged.min_col - 1]
    return {number: row for number, row in lines.items() if any(row)}


def with_tables(sheets: dict[str, Lines]) -> list[str]:
    """The sheets that are not notes: short, without rows of numbers, and unlike the longest."""
    rows = {name: [r for r in sheets[name].values() if sum(map(bool, r)) > 1] for name in sheets}
    longest = max(rows.values(), key=len, default=[])

    def is_table(lines: list[list[str]]) -> bool:
        numbered = sum(any(map(is_number, row)) for row in lines[:200]) > 1
        return len(lines) > len(longest) / 2 or numbered or lines[0] == longest[0]

    return [name for name in sheets if rows[name] and is_table(rows[name])]
