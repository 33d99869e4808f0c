"""The student's record of checks: a file of JSON lines beside their notebooks.

Lines are only ever added. So two kernels can share the file, a damaged line costs only itself,
and nothing that was done is undone.
"""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

NAME = ".knn-progress.jsonl"
FOLDER = Path.cwd()  # a kernel starts in its notebook's folder, and may wander later


class Entry(NamedTuple):
    exercise: str
    verdict: str
    mistake: str | None


unsaved: list[Entry] = []  # what could not be written, which lasts as long as the kernel


def record_file() -> Path:
    return Path(os.environ.get("KNNLIB_PROGRESS") or FOLDER / NAME)


def remember(entry: Entry) -> None:
    try:
        with record_file().open("ab", buffering=0) as file:
            file.write(b"\n" + json.dumps(entry._asdict()).encode())  # first, end a torn line
    except OSError:
        unsaved.append(entry)


def entries() -> list[Entry]:
    return read(record_file()) + unsaved


def read(file: Path) -> list[Entry]:
    """One file's entries. There are none in a missing file, or in a damaged line."""
    saved = []
    with suppress(OSError):
        for line in file.read_bytes().splitlines():
            with suppress(ValueError, TypeError):
                match entry := Entry(**json.loads(line)):
                    case str(), str(), str() | None:
                        saved.append(entry)
    return saved
