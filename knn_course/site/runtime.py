"""Pyodide and NumPy for the browser: fetched once, checked against their checksums, and cached."""

import io
import os
import re
import subprocess
import sys
import tarfile
from collections.abc import Callable
from http.client import HTTPException
from pathlib import Path
from shutil import which
from urllib.request import urlopen
from zipfile import ZipFile

from platformdirs import user_cache_path

from .. import Problem
from ..folders import checksum, scratch_folder, write_whole, zipped

PYODIDE, NUMPY = "314.0.8", "2.6.0"
PYTHON, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"  # those of that Pyodide
TARBALL, WHEEL = f"pyodide-{PYODIDE}.tgz", f"numpy-{NUMPY}-cp314-cp314-{PLATFORM}.whl"
CHECKSUMS = {
    TARBALL: "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    WHEEL: "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
}
CACHE = user_cache_path("knn-course")
PATIENCE = 30  # seconds of silence from a server
PARTS = re.compile(r"pyodide(\.asm)?\.(mjs|wasm)|pyodide-lock\.json|python_stdlib\.zip")
# Of NumPy's wheel. The rest, which is three quarters of it, would slow every start.
NEEDED = re.compile(r"(?!.*/tests/).*\.(py|so)|.*\.dist-info/.*")
FOLDER = f"pyodide-{PYODIDE}-numpy-{NUMPY}"  # on the site. No browser's cache can mix two versions


class Unavailable(Problem):
    """A download failed, or brought the wrong file."""


def runtime() -> dict[str, bytes]:
    """The files, by their names on the site."""
    files = {}
    with tarfile.open(fileobj=io.BytesIO(cached(TARBALL, from_npm))) as package:
        for member in package:
            name, file = member.name.removeprefix("package/"), package.extractfile(member)
            if file and PARTS.fullmatch(name):
                # Many hosts do not know that .mjs is JavaScript, and browsers then refuse it.
                files[f"python/{FOLDER}/{name}".replace(".mjs", ".js")] = file.read()
    with ZipFile(io.BytesIO(cached(WHEEL, from_pip))) as wheel:
        numpy = {name: wheel.read(name) for name in wheel.namelist() if NEEDED.fullmatch(name)}
    licence = b"\n".join(text for name, text in numpy.items() if ".dist-info/licenses/" in name)
    return files | {f"python/{FOLDER}/numpy.zip": zipped(numpy), "licences/NumPy.txt": licence}


def cached(name: str, fetch: Callable[[Path], None]) -> bytes:
    """One of the two downloads. `fetch` saves it at the path that it is given."""
    kept = CACHE / name
    if not kept.is_file() or checksum(kept.read_bytes()) != CHECKSUMS[name]:
        print(f"Downloading {name}, once", flush=True)
        try:
            with scratch_folder({}) as folder:
                fetch(folder / name)
                content = (folder / name).read_bytes()
        except (OSError, HTTPException, ValueError) as error:
            raise Unavailable(f"{name} could not be downloaded ({error})") from None
        if checksum(content) != CHECKSUMS[name]:
            raise Unavailable(f"the {name} that was downloaded has the wrong checksum")
        write_whole(kept, content)
    return kept.read_bytes()


def from_npm(path: Path) -> None:
    """npm knows all the user's settings. Without it, there is only the registry to ask."""
    if npm := which("npm"):
        brief = ["--fetch-retries=0", f"--fetch-timeout={PATIENCE * 1000}", "--loglevel=error"]
        call([npm, "pack", f"pyodide@{PYODIDE}", "--update-notifier=false", *brief], path.parent)
    else:
        registry = os.environ.get("NPM_CONFIG_REGISTRY", "https://registry.npmjs.org").rstrip("/")
        with urlopen(f"{registry}/pyodide/-/{path.name}", timeout=PATIENCE) as response:
            path.write_bytes(response.read())


def from_pip(path: Path) -> None:
    wheel = ["--only-binary=:all:", f"--platform={PLATFORM}", f"--python-version={PYTHON}"]
    brief = ["--no-deps", "--no-input", "--retries=1", f"--timeout={PATIENCE}", "--quiet"]
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
    call([*pip, "download", f"numpy=={NUMPY}", *wheel, *brief], path.parent)


def call(command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise OSError(done.stderr.strip().partition("\n")[0][:300])
