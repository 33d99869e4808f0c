"""The .venv that start.py keeps in a checkout. This needs the standard library only."""

import json
import os
import platform
import shutil
import sqlite3
import subprocess
import sys
import sysconfig
import tomllib
import venv
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Any

from .. import Problem
from ..folders import checksum, write_whole
from .installer import install_course, say

PACKAGES = ("knnlib", "knn_course")
WHICH_PYTHON = "import sys; print(ascii((sys.version, sys.base_prefix)))"
POINTER = '''"""Written by start.py: import the package of this name from the course's folder."""
import sys
from importlib.util import module_from_spec, spec_from_file_location

spec = spec_from_file_location(__name__, {path!a})
sys.modules[__name__] = module_from_spec(spec)
spec.loader.exec_module(sys.modules[__name__])
'''


class Environment:
    def __init__(self, checkout: Path) -> None:
        self.checkout = checkout
        self.folder = (checkout / ".venv").resolve()
        paths = sysconfig.get_paths("venv", {"base": self.folder, "platbase": self.folder})
        self.programs, self.packages = Path(paths["scripts"]), Path(paths["purelib"])
        self.python = str(self.programs / f"python{sysconfig.get_config_var('EXE')}")
        self.record = self.folder / "knnlib.json"  # what was last installed in full, and where
        self.previous = self.folder.with_name(f"{self.folder.name}-previous")

    def install(self, extras: list[str]) -> None:
        """Do whatever is lacking. When nothing is, this is quick and needs no network."""
        if self.has(extras):
            return
        with closing(lock(self.checkout / ".venv-lock")):
            self.settle()  # in case the last command was killed
            try:
                if not self.has(extras):  # the command that we waited for may have done it
                    self.bring_up_to(self.wanted(extras))
            finally:
                self.settle()

    def has(self, extras: list[str]) -> bool:
        return self.last_install() == self.wanted(extras) and self.fits()

    def bring_up_to(self, wanted: dict[str, Any]) -> None:
        say(f"[1/3] Preparing .venv for Python {platform.python_version()}")
        if not self.fits():
            if self.record.exists():
                say("      Keeping the old one, for another Python or folder, until this works")
                self.folder.rename(self.previous)
            self.create()
        unfinished = self.folder / "knnlib-unfinished"  # a package may be only partly there
        repair = unfinished.exists()
        write_whole(unfinished, b"")
        try:
            self.point_at_checkout()  # a killed install may have left a .pth file that stops pip
            install_course(self.python, self.checkout, wanted["extras"], repair)
        finally:
            self.point_at_checkout()
        unfinished.unlink()
        write_whole(self.record, json.dumps(wanted).encode())

    def settle(self) -> None:
        """Put the previous environment back, or delete it if its replacement is whole.

        It is the old one that moves, because an environment works only where it was made.
        """
        if not self.record.exists() and (self.previous / self.record.name).exists():
            shutil.rmtree(self.folder, ignore_errors=True)
            self.previous.rename(self.folder)
        shutil.rmtree(self.previous, ignore_errors=True)

    def wanted(self, extras: list[str]) -> dict[str, Any]:
        """The record of an install that has these extras, and those that the last one had."""
        project = tomllib.loads((self.checkout / "pyproject.toml").read_text("utf-8"))
        offered = project["project"]["optional-dependencies"]
        if unknown := [extra for extra in extras if extra not in offered]:
            raise Problem(f"There is no extra {unknown[0]!r}. Choose from {', '.join(offered)}.")
        asked = {*extras, *self.last_install().get("extras", [])}
        # All that an install copies or obeys. The packages themselves are read in place.
        copied = project["tool"]["hatch"]["build"]["targets"]["wheel"]["shared-data"]
        paths = [self.checkout / name for name in ("pyproject.toml", "requirements.txt", *copied)]
        files = [file for path in paths for file in (path, *path.rglob("*")) if file.is_file()]
        return {
            "checkout": str(self.checkout),
            "requirements": checksum(b"".join(map(Path.read_bytes, sorted(files)))),
            "extras": [extra for extra in offered if extra in asked],
        }

    def last_install(self) -> dict[str, Any]:
        try:
            return json.loads(self.record.read_bytes())
        except (FileNotFoundError, ValueError):
            return {}

    def fits(self) -> bool:
        """Has the environment pip, and was it made in this folder, by the Python now running?"""
        moved = self.last_install().get("checkout") not in (None, str(self.checkout))
        if moved or not (os.path.exists(self.python) and (self.packages / "pip").is_dir()):
            return False
        ours, theirs = (
            subprocess.run([python, "-I", "-S", "-c", WHICH_PYTHON], capture_output=True).stdout
            for python in (sys.executable, self.python)
        )
        return ours == theirs

    def create(self) -> None:
        try:
            venv.create(self.folder, clear=True, with_pip=True, symlinks=os.name != "nt")
        except subprocess.CalledProcessError:
            raise Problem(
                "this Python could not put pip in .venv. Check that the disk has room. "
                "On Debian or Ubuntu, run: sudo apt install python3-venv"
            ) from None

    def point_at_checkout(self) -> None:
        """Replace the .pth file of an editable install with a module for each package.

        Python skips a .pth file that iCloud has flagged as hidden, and Python 3.11 misreads one
        that holds a path such as C:\\Users\\José. Neither happens to a module.
        """
        for package in PACKAGES:
            path = str(self.checkout / package / "__init__.py")
            write_whole(self.packages / f"{package}.py", POINTER.format(path=path).encode())
        for file in self.packages.glob("*knnlib.pth"):
            file.unlink()


def lock(path: Path) -> sqlite3.Connection:
    """Wait until no other command holds this file, and hold it until the result is closed.

    SQLite's locks work alike on every system, and end with their process, however it dies.
    """
    path.touch()
    connection = sqlite3.connect(path, timeout=0.5)
    for tries in count():
        try:
            connection.execute("BEGIN EXCLUSIVE")
            break
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise Problem(f"could not lock {path}: {error}.") from None
            if not tries:
                say("Waiting for another start.py, which is installing the course")
    return connection
