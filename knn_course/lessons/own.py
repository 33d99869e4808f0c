"""An instructor's own lesson: a source outside the course, with its data beside it.

Students get a folder with the notebook, the data, and a file of keys for `check`.
"""

import re
from os.path import isfile  # unlike Path.is_file, it takes a string of any length
from pathlib import Path

from knnlib.course.exercises import KEYS, SOURCES, checks_in, full_name, split_cells

from .. import Problem

MENTION = re.compile(r"""\b(check|hint|solution|working)\(\s*["'](\w+)["']""")
STRING = re.compile(r"""#.*|(["'])(?P<name>.*?)\1""")  # comments are matched only to skip them
LINK = re.compile(r"""(?:\]\(|src=["'])(?P<name>[^)"'\n]+)""")


def is_own(source: Path) -> bool:
    return source.resolve().parent != SOURCES.resolve()


def source_text(source: Path) -> str:
    """In an own lesson, each exercise gets its full name, which clashes with no other lesson's."""
    try:
        text = source.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise Problem(f"{source.name} is not in UTF-8. Save it with that encoding.") from None
    if not is_own(source):
        return text
    exercises = [cell.text for cell in split_cells(text) if "exercise" in cell.words]
    own = {name for code in exercises for name, _ in checks_in(code)}
    return MENTION.sub(
        lambda call: f'{call[1]}("{full_name(source, call[2])}"' if call[2] in own else call[0],
        text,
    )


def data_files(source: Path) -> dict[str, bytes]:
    """The files that an own lesson names in a string or a link. No other is ever handed out."""
    files = {}
    for cell in split_cells(source_text(source)) if is_own(source) else []:
        for match in (STRING if cell.is_code else LINK).finditer(cell.text):
            path = Path(match["name"] or "")
            if not isfile(source.parent / path):
                continue
            if path.anchor or ".." in path.parts:
                raise Problem(
                    f"{source.name} uses {path}, which students will not have. "
                    "Put the file beside the source, and call it by its name alone."
                )
            files[path.as_posix()] = (source.parent / path).read_bytes()
    return dict(sorted(files.items()))


def companions(source: Path) -> dict[str, bytes]:
    """What must lie beside the lesson's notebook. The course's lessons need nothing."""
    keys = {source.stem + KEYS: source_text(source).encode()} if is_own(source) else {}
    return keys | data_files(source)
