"""knn-course: open, copy, update, build and publish the course.

start.py uses this before anything is installed, so it needs the standard library only.
"""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from . import Problem
from .commands import COMMANDS, MY_COURSE, PARSER

HELP = {"-h", "--help"}
LAUNCH = "starting.workspace:launch"
INTERRUPTED = 130  # the exit status that shells give to Ctrl+C


def parse(arguments: list[str]) -> Namespace:
    """A line that begins with an option has no command, and is all for JupyterLab."""
    if not arguments or (arguments[0].startswith("-") and HELP.isdisjoint(arguments)):
        return Namespace(function=LAUNCH, extras=[], folder=MY_COURSE, options=arguments)
    if arguments[0] in COMMANDS.choices:  # only a parser with no subcommands takes any order
        return COMMANDS.choices[arguments[0]].parse_intermixed_args(arguments[1:])
    return PARSER.parse_args(["--help"] if HELP.intersection(arguments) else arguments)


def run(function: str, extras: list[str], **arguments: Any) -> None:
    """Import a command's function, and call it."""
    if arguments.get("folder") is MY_COURSE and Path.cwd().name == MY_COURSE.name:
        arguments["folder"] = Path()  # the default folder is this one, not a new one inside it
    try:
        if "sources" in arguments:
            from .lessons import chosen

            arguments["sources"] = chosen(arguments["sources"])
        resolve_name(f"knn_course.{function}")(**arguments)
    except ModuleNotFoundError as missing:
        target = f".[{','.join(extras)}]" if extras else "."
        raise Problem(
            f"{missing.name} is missing. Run this command through start.py, which installs it. "
            f'Or, in the course\'s folder, run: python -m pip install "{target}"'
        ) from None


@contextmanager
def plain_errors() -> Iterator[None]:
    """End with one line, not a traceback, for whatever is no fault of the program's."""
    try:
        yield
    except BrokenPipeError:  # as in `knn-course questions | head`
        sys.exit(1)
    except (Problem, OSError) as problem:
        sys.exit(f"knn-course: {problem}")
    except KeyboardInterrupt:
        print("\nStopped. It is safe to run the command again.", file=sys.stderr)
        sys.exit(INTERRUPTED)


def main(argv: list[str] | None = None) -> None:
    if isinstance(sys.stdout, TextIOWrapper):  # on Windows, a pipe cannot take every letter
        sys.stdout.reconfigure(errors="backslashreplace")
    with plain_errors():
        run(**vars(parse(sys.argv[1:] if argv is None else argv)))


if __name__ == "__main__":
    main()
