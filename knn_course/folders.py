"""Write files so that none is ever half-written, and none that is someone else's is replaced."""

import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from . import Problem

LEDGER = ".knn-course.json"  # what we wrote there, with a checksum of each file


def write_whole(path: Path, content: bytes, like: Path | None = None) -> None:
    """Whatever goes wrong, and whenever, the file is either as it was or complete.

    It gets the permissions of the file `like`, if that is given.
    """
    draft = path.with_name(f".knn-course-{uuid4().hex}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            if like:
                shutil.copymode(like, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise Problem(f"could not write {path}: {error.strerror}.") from None
    finally:
        if os.path.exists(draft):
            draft.unlink()


def write_files(folder: Path, files: Mapping[str, bytes], prune: bool = False) -> None:
    """Write all the files or, if one is in the way that we did not write as it stands, none.

    With `prune`, delete the other files that we wrote there, unless they have been changed.
    """
    ours = read_ledger(folder)
    after = {name: checksum(content) for name, content in files.items()}
    meanwhile = dict(after)
    for name in files:
        path = folder / name
        if not os.path.lexists(path):
            continue
        known = [after[name], *ours.get(name, "").split()]
        if path.is_symlink() or (before := checksum(path.read_bytes())) not in known:
            raise Problem(f"{path} is not as knn-course left it. Move it, or use another folder.")
        meanwhile[name] = f"{before} {after[name]}"

    write_ledger(folder, ours | meanwhile)  # if we are stopped now, either version is ours
    for name, content in files.items():
        write_whole(folder / name, content)
    for name in ours.keys() - files.keys() if prune else []:
        path = folder / name
        inside = path.is_file() and path.resolve().is_relative_to(folder.resolve())
        if inside and checksum(path.read_bytes()) in ours.pop(name).split():
            path.unlink()
    write_ledger(folder, ours | after)


def read_ledger(folder: Path) -> dict[str, str]:
    path = folder / LEDGER
    try:
        ledger = json.loads(path.read_bytes()) if path.exists() else {}
    except ValueError:
        ledger = None
    if isinstance(ledger, dict) and all(isinstance(entry, str) for entry in ledger.values()):
        return ledger
    raise Problem(f"{path} is damaged. Delete it, or use another folder.")


def keep_out_of_git(folder: Path) -> None:
    """For a folder of secrets or marks, which may well be inside a clone that gets published."""
    if not (folder / ".gitignore").exists():
        write_whole(folder / ".gitignore", b"*\n")


def write_ledger(folder: Path, ledger: dict[str, str]) -> None:
    write_whole(folder / LEDGER, json.dumps(ledger, indent=0, sort_keys=True).encode())


@contextmanager
def scratch_folder(files: Mapping[str, bytes]) -> Iterator[Path]:
    """A temporary folder that holds these files and no others."""
    with TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(content)
        yield Path(folder)


def zipped(files: Mapping[str, bytes]) -> bytes:
    """A zip file. The same files always give the same bytes."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = ZipInfo(name)
            entry.external_attr = 0o644 << 16  # Unix permissions
            archive.writestr(entry, files[name], ZIP_DEFLATED)
    return buffer.getvalue()


def checksum(content: bytes) -> str:
    return sha256(content).hexdigest()
