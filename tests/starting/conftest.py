import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from knn_course.starting.installer import uv_environment

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def only_what_is_installed():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONPATH", raising=False)
        yield


@pytest.fixture(scope="module")
def uv(only_what_is_installed):
    """Run uv in the checkout, through this computer's mirror if it has one."""
    pytest.importorskip("uv", reason="needs the test extra")
    variables = uv_environment(sys.executable)

    def run(*arguments):
        command = [sys.executable, "-m", "uv", "--quiet", *map(os.fspath, arguments)]
        done = subprocess.run(
            command, cwd=ROOT, env=variables, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def example():
    """Write the manual's lesson and its data to a folder, and give the source's path."""

    def write(folder):
        manual = (ROOT / "docs/authoring.md").read_text("utf-8")
        folder.mkdir(exist_ok=True)
        shutil.copy(ROOT / "data/auto_mpg.csv", folder / "cars.csv")
        source = folder / "20_heavy_cars.py"
        source.write_text(re.search(r"```python\n(.*?)```", manual, re.S)[1], "utf-8")
        return source

    return write


@pytest.fixture(scope="module")
def wheel(uv, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    uv("build", "--wheel", "--python", sys.executable, "--out-dir", folder)
    return next(folder.glob("*.whl"))
