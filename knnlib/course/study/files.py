"""Files in and out of a study. Neither way ever replaces a file."""

import re
from itertools import count
from pathlib import Path

import ipywidgets as widgets
import pandas as pd

from ...advice import without_traceback
from ...datasets.tables import Reading
from ..display import as_cell, as_text


def upload_button() -> widgets.Widget:
    """Saves the chosen file in uploads/, and says what to set PATH to."""
    button, message = widgets.FileUpload(description="Upload"), widgets.HTML()

    def receive(_: object) -> None:
        files = button.value  # by name in ipywidgets 7, which Colab has
        files = files if isinstance(files, dict) else {file["name"]: file for file in files}
        for name, file in files.items():
            line = f"PATH = {write(Path('uploads', Path(name).name), file['content'])!r}"
            message.value = f"Saved. In the next cell, write <code>{as_text(line)}</code>"

    button.observe(receive, "value")
    return UploadBox([button, message])


class UploadBox(widgets.HBox):
    def __repr__(self) -> str:
        return "(Run this cell to get an upload button.)"


@without_traceback()
def save(table: pd.DataFrame, path: str | Path) -> None:
    """Write a CSV file that a spreadsheet will open as it is, and say where it went."""
    if Path(path).suffix.lower() != ".csv":
        raise ValueError(f"The file will be a CSV, so end its name in .csv, unlike {str(path)!r}.")
    mark = Reading.of(table).mark  # so that the plan, and its owner's spreadsheet, read it rightly
    safe = table.map(never_a_formula).rename(columns=never_a_formula)
    separator = ";" if mark == "," else ","
    text = safe.to_csv(sep=separator, decimal=mark, index=False, lineterminator="\r\n")
    print(f"Saved as {write(Path(path), text.encode('utf-8-sig'))}")


def never_a_formula(cell: object) -> object:
    """A lone + or - may be a class. It is harmless, and so is a negative number."""
    return as_cell(cell) if isinstance(cell, str) and not re.match(r".$|-[\d.,]+$", cell) else cell


def write(wanted: Path, content: bytes) -> str:
    """Write the file under its name or, if a different file has that, under a numbered one."""
    wanted.parent.mkdir(exist_ok=True)
    numbered = (wanted.with_stem(f"{wanted.stem}_{n}") if n > 1 else wanted for n in count(1))
    path = next(path for path in numbered if not path.exists() or path.read_bytes() == content)
    path.write_bytes(content)
    return path.as_posix()
