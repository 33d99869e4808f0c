"""The files of a bulk download: what each one holds, and whose it is.

The id printed on a paper is exact evidence. So is a user's id that a platform put in a file's name,
and a file or folder named by an id. A person's name is not: it never decides who owns a file.
"""

import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO, Any
from zipfile import BadZipFile, ZipFile, is_zipfile

from .. import Problem
from ..lessons import parse_notebook
from .answers import Mark
from .cells import Cell, text_of
from .papers import OWNER, STAMP, Homework
from .roster import Student, identity
from .sheets import normalized

LIMIT = 20 * 10**6  # bytes in one file
CLUTTER = re.compile(r"(^|/)(\.[^./]|__MACOSX/)|_attempt_[\d-]+\.txt$")  # Blackboard's receipts too
FOREIGN = "is a paper of another homework"
# The part of a name that the platform writes. The rest is the student's, and proves nothing.
PLATFORMS = [
    r"(?P<name>[^/]+?)_+(?P<participant>\d+)_assignsubmission_(?:[a-z]+_?/?)?",  # Moodle
    r"[^/_]*_(?P<user>[^/]+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})_?",  # Blackboard
    r"(?P<late>LATE_)?anon_(?P<anonymous>\w{5})_\d+_(?=[^/]+$)",  # Canvas
    r"(?P<name>[^/_A-Z]+)_(?P<late>LATE_|late_)?(?P<user>\d+)_\d+_(?=[^/]+$)",
]


class Sender:
    """What a file's name says of who handed it in."""

    def __init__(self, name: str, students: list[Student]) -> None:
        def called(*clues: str) -> list[Student]:
            aliases = set(map(normalized, clues))
            return [student for student in students if not aliases.isdisjoint(student.aliases)]

        matches = filter(None, (re.search(f"(?:^|(?<=/)){pattern}", name) for pattern in PLATFORMS))
        match = min(matches, key=re.Match.end, default=None)
        part = defaultdict(str, match.groupdict("") if match else {})
        self.prefix = match[0] if match else ""  # the part that the platform wrote
        self.time, self.is_late = part["time"], bool(part["late"])
        # Blackboard puts the assignment's title, which may hold underscores, before the user.
        words = part["user"].split("_")
        users = ["_".join(words[i:]) for i in range(len(words))]
        if part["participant"]:  # Moodle's number is an id only on its own worksheet
            users = [f"{word} {part['participant']}" for word in ("Participant", part["name"])]
        self.account = part["participant"] or part["anonymous"] or words[-1]  # on the platform

        chosen = PurePosixPath(name[match.end() if match else 0 :] or "_").with_suffix("").parts
        hints = [part["name"]] if match else [*chosen[:-1], chosen[-1].partition("(")[0]]
        # Three grades of evidence: an id in the part that the student chose, an id that counts as
        # exact, and any word that may stand for a student.
        self.named = [one for one in students if identity(one.id) in map(identity, chosen)]
        self.exact = next(filter(None, map(called, users)), []) if match else self.named
        self.possible = self.exact or called(*hints)


class Submission:
    """A file. It has cells if it is a notebook of this homework, and an owner if its ids agree."""

    def __init__(self, path: str, content: bytes, sender: Sender, homework: Homework) -> None:
        self.path, self.sender = path, sender
        self.marks: dict[str, Mark] = {}  # by question, once it is graded
        self.cells, self.notes = cells_in(content, homework)
        printed = OWNER.findall(text_of(self.cells))[:1]
        on_paper = [student for student in homework.students if student.id in printed]
        evidence = on_paper if printed else sender.exact
        agreed = [student for student in evidence if student in (sender.exact or evidence)]
        self.owner = agreed[0] if len(agreed) == 1 else None

        # A name that also fits the owner is no sign that the file is a namesake's.
        anyone = (on_paper or sender.named) + sender.possible
        self.concerned = [self.owner] if self.owner in sender.possible else anyone
        others = ", ".join(student.id for student in sender.possible)
        if printed and others and self.owner not in sender.possible:
            self.notes.append(f"is the paper of {printed[0]}, under the name of {others}")
        elif self.cells and not self.owner:
            self.notes.append("has no id of anyone in the roster")
        self.notes += ["is late"] if sender.is_late else []

    def described(self, remarks: list[str]) -> str:
        """A sentence. The name is the student's choice, and its signs could command a terminal."""
        text = f"{self.path} {', and '.join(remarks)}."
        return "".join(sign if sign.isprintable() else "?" for sign in text)


def read_submissions(downloads: list[Path], homework: Homework) -> list[Submission]:
    """Nothing is unpacked onto the disk."""
    found = []
    for download in downloads:
        own = []
        for path, content in files_in(download):
            sender = Sender(path, homework.students)
            path = f"{download}/{path}" if downloads[1:] else path
            inside = [Submission(f"{path}/{n}", c, sender, homework) for n, c in unzipped(content)]
            own += inside or [Submission(path, content, sender, homework)]
        if not any(file.cells or (file.concerned and FOREIGN not in file.notes) for file in own):
            raise Problem(f"nothing was graded, since {download} holds no paper of this homework.")
        found += own
    return found


def files_in(download: Path) -> Iterator[tuple[str, bytes]]:
    if download.is_dir():
        for path in sorted(download.rglob("*")):
            name = path.relative_to(download).as_posix()
            if path.is_file() and not path.is_symlink() and not CLUTTER.search(name):
                yield name, content_of(partial(open, path, "rb"))
    elif download.suffix == ".ipynb":
        yield download.name, download.read_bytes()
    elif is_zipfile(download):
        yield from members(download)
    else:
        raise Problem(f"{download} is neither a folder nor a notebook nor a whole zip file.")


def members(zipped: Path | BytesIO) -> Iterator[tuple[str, bytes]]:
    with ZipFile(zipped) as archive:
        for member in sorted(archive.namelist()):
            name = member.replace("\\", "/").removeprefix("./")
            if not name.endswith("/") and not CLUTTER.search(name):
                yield name, content_of(partial(archive.open, member))


def content_of(opener: Callable[[], IO[Any]]) -> bytes:
    """At most one byte too many, and none of a file that cannot be read."""
    with suppress(OSError, EOFError, RuntimeError, BadZipFile, zlib.error), opener() as file:
        return file.read(LIMIT + 1)
    return b""


def unzipped(content: bytes) -> Iterator[tuple[str, bytes]]:
    """The notebooks in a student's own zip file."""
    with suppress(BadZipFile):
        yield from (file for file in members(BytesIO(content)) if ".ipynb" in file[0])


def cells_in(content: bytes, homework: Homework) -> tuple[list[Cell], list[str]]:
    """Its cells, or why it has none to grade. Browsers rename files, so only the content counts."""
    if len(content) > LIMIT:
        return [], [f"is larger than {LIMIT // 10**6} MB"]
    try:
        cells = parse_notebook(content).cells
    except ValueError:
        return [], ["is damaged, or is not a notebook"]
    text = text_of(cells)
    if set(STAMP.findall(text)) - {homework.stamp}:
        return [], [FOREIGN]
    if not any((template.variable or template.title) in text for template in homework.templates):
        return [], ["holds none of this homework's questions"]
    return cells, []
