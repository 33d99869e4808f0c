"""Install the course's pinned packages: with uv, which is quick, or else with pip."""

import os
import subprocess
from pathlib import Path

from .. import Problem
from .mirror import uv_variables

PINNED = ["--only-binary", ":all:", "--constraint", "requirements.txt"]
# Like `python -m`, but Ctrl+C ends the module without a traceback, even while it is loading.
RUN_MODULE = (
    "import signal; signal.signal(signal.SIGINT, signal.SIG_DFL); import runpy, sys; "
    "runpy.run_module(sys.argv.pop(1), run_name='__main__', alter_sys=True)"
)


def install_course(python: str, checkout: Path, extras: list[str], repair: bool) -> None:
    """Install for this Python. With `repair`, what seems to be there is installed again."""
    pip = [*module(python, "pip"), "install", "--disable-pip-version-check", *PINNED]
    uv = [*module(python, "uv"), "pip", "install", "--python", python, *PINNED]
    course = ["--editable", f".[{','.join(extras)}]" if extras else "."]
    if repair:
        course.append("--force-reinstall")

    say("[2/3] Fetching the installer, uv")
    if subprocess.call([*pip, "--quiet", "uv"], cwd=checkout) == 0:
        say(" + ".join(["[3/3] Installing the lessons' packages", *extras]))
        if subprocess.call(uv + course, cwd=checkout, env=uv_environment(python)) == 0:
            return
    say("[3/3] uv did not work here. Trying pip, which takes a few minutes")
    if subprocess.call(pip + course, cwd=checkout) != 0:
        raise Problem(
            "pip failed, as it says above. It needs 1 GB of room, and a connection to the "
            "index in `pip config list`. docs/install.md lists the Pythons that work."
        )


def uv_environment(python: str) -> dict[str, str]:
    """Our own variables, with pip's settings added. What the user has told uv itself wins."""
    ask = [*module(python, "pip"), "config", "list"]
    listing = subprocess.run(ask, stdout=subprocess.PIPE, encoding="utf-8").stdout
    users = {name: value for name, value in os.environ.items() if name.startswith("UV_")}
    return os.environ | uv_variables(listing) | users


def module(python: str, name: str) -> list[str]:
    return [python, "-X", "utf8", "-c", RUN_MODULE, name]


def say(progress: str) -> None:
    print(progress, flush=True)
