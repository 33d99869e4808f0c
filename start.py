"""Set up the course in .venv, and run it.

python start.py                      opens JupyterLab on the first lesson
python start.py test [OPTION ...]    runs the tests; options go to pytest
python start.py install [EXTRA ...]  only installs; "install teach" adds the teaching tools
python start.py ...                  anything else goes to knn-course:
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "The course needs Python 3.11 or newer, from https://www.python.org/downloads/\n"
        "This is Python " + sys.version.split()[0]
    )

import os
import platform
import subprocess
from pathlib import Path

from knn_course import cli
from knn_course.commands import MY_COURSE, PARSER
from knn_course.starting.environment import Environment

HERE = Path(__file__).resolve().parent


def main(arguments: list[str]) -> int:
    environment = Environment(HERE)
    command, *rest = arguments or [""]
    if command == "install" and not cli.HELP.intersection(rest):
        environment.install(rest)
        return 0
    if command == "install" or command in cli.HELP:
        print(__doc__, PARSER.format_help(), sep="\n")
        return 0
    if command == "test":
        environment.install(extras_to_test())
        return run(environment, ["pytest", "-n2", *rest], HERE)

    asked = cli.parse(arguments)  # so that a typing error is reported before the wait, not after
    environment.install(asked.extras)
    # A typed path is meant from where it was typed. The default folder is beside this file.
    by_default = getattr(asked, "folder", None) is MY_COURSE
    folder = HERE if by_default else Path.cwd()
    return run(environment, ["knn_course.cli", *arguments], folder, KNN_THROUGH_START="1")


def extras_to_test() -> list[str]:
    """All that has wheels. ONNX Runtime needs Python 3.14 or older, and so does Faiss on Windows.

    On a Mac, the two need Apple silicon and macOS 15.
    """
    release, _, chip = platform.mac_ver()
    old_mac = release and (chip != "arm64" or int(release.partition(".")[0]) < 15)
    if old_mac or sys.version_info >= (3, 15):
        return ["teach", "test"]
    return ["teach", "embed", "faiss", "test"]


def run(environment: Environment, module: list[str], folder: Path, **variables: str) -> int:
    path = os.pathsep.join([str(environment.programs), *os.get_exec_path()])
    command = [environment.python, "-P", "-m", *module]
    program = subprocess.Popen(command, cwd=folder, env=os.environ | variables | {"PATH": path})
    while True:
        try:
            return program.wait()
        except KeyboardInterrupt:
            pass  # the program heard it too, and JupyterLab asks before it quits


if __name__ == "__main__":
    with cli.plain_errors():
        sys.exit(main(sys.argv[1:]))
