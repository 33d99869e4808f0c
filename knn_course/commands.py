"""Every command: its arguments, and the function that is called with them, by name.

start.py reads its arguments with these before anything is installed. So a function is given as
"module:name", and is imported only when its command runs.
"""

import re
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from . import Problem

MY_COURSE = Path("my-course")
TEACH = ["teach"]
ABOUT = f"""With no command: copy the lessons into {MY_COURSE}/ and open JupyterLab there.
JupyterLab's options, such as --port 8890 and --no-browser, are passed on to it."""
PARSER = ArgumentParser("knn-course", description=ABOUT)
COMMANDS = PARSER.add_subparsers(metavar="COMMAND", required=True)


def add(name: str, purpose: str, function: str, extras: Sequence[str] = ()) -> ArgumentParser:
    """Add a command, and return its parser. `extras` are those of pyproject.toml that it needs."""
    command = COMMANDS.add_parser(name, help=purpose, description=purpose)
    command.set_defaults(function=function, extras=list(extras))
    return command


def add_folder(command: ArgumentParser) -> None:
    command.add_argument("folder", type=folder_not_lesson, metavar="DIR", help="where to write")


def add_lessons(command: ArgumentParser) -> None:
    """The function gets `sources`: the paths of the lessons that were typed."""
    about = "03, 01-05, a source of your own or a folder of those (default: the whole course)"
    command.add_argument("sources", nargs="*", default=[], metavar="LESSON", help=about)


def folder_not_lesson(typed: str) -> Path:
    if re.fullmatch(r"\d\d?(-\d\d?)?", typed):
        raise Problem(f"{typed} looks like a lesson. Name a folder before it, or type ./{typed}")
    if Path(typed).is_file():
        raise Problem(f"{typed} is a file. Name a folder to write to before it.")
    return Path(typed)


# Notebooks

purpose = "write the lessons to a folder, leaving existing files alone"
command = add("copy", purpose, "starting.workspace:copy")
add_folder(command)
add_lessons(command)

command = add("update", "bring copied lessons up to date, keeping your work", "updating:update")
about = f"default: {MY_COURSE}"
command.add_argument("folder", type=Path, metavar="DIR", nargs="?", default=MY_COURSE, help=about)

command = add("build", "turn lesson sources into executed notebooks", "lessons.build:build_all")
add_lessons(command)

# Slides and the site

purpose = "write a self-contained slide deck for each lesson"
command = add("slides", purpose, "slides.deck:write_slides", TEACH)
add_folder(command)
add_lessons(command)
command.add_argument("--pdf", action="store_true", help="PDF handouts too")

command = add("site", "write the course as a static website", "site.book:write_site", TEACH)
add_folder(command)
add_lessons(command)
about = "where students get the course. One on GitHub also gives Open in Colab links"
command.add_argument("--repository", default="", metavar="URL", help=about)
about = "show no solutions on the pages. They stay in the files that Check downloads"
command.add_argument("--no-solutions", dest="solutions", action="store_false", help=about)

command = add("serve", "serve a site to this computer, so that Check works", "site.serving:serve")
command.add_argument("folder", type=Path, metavar="DIR", help="where `site` wrote it")
command.add_argument("--port", type=int, default=8000, help="default: 8000")

# Homework

add("questions", "list the questions that homework can ask", "homework.setting:list_questions")

purpose = "write each student a paper with their own numbers"
command = add("homework", purpose, "homework.setting:set_homework")
add_folder(command)
command.add_argument("roster", type=Path, metavar="ROSTER", help="a CSV or .xlsx of students")
about = "02, 04-06 or a question's name (default: those already in the folder)"
command.add_argument("wanted", nargs="*", default=[], metavar="QUESTIONS", help=about)
command.add_argument("--id", dest="ids", metavar="HEADING", help="the roster's column of ids")
command.add_argument("--title", help='such as "STAT 301: Homework 1" (default: Homework)')
command.add_argument("--encoding", help="the roster's, if you are asked for it")

purpose = "grade homework: a gradebook, feedback and a report"
command = add("grade", purpose, "homework.grading:grade", TEACH)
command.add_argument("folder", type=Path, metavar="DIR", help="the homework's folder")
about = "a zip file, a folder or a notebook. Name all that you have, each time"
command.add_argument("downloads", type=Path, nargs="+", metavar="DOWNLOAD", help=about)
about = "how long one statement may compute (default: 10)"
command.add_argument("--seconds", type=float, default=10.0, help=about)
about = "your platform's gradebook. A copy with the totals becomes DIR/upload.csv"
command.add_argument("--export", dest="exported", type=Path, metavar="CSV", help=about)
command.add_argument("--column", metavar="HEADING", help="the export's column to fill in")
command.add_argument("--encoding", help="the export's, if you are asked for it")

purpose = "open graded homework's written answers for marking"
command = add("mark", purpose, "homework.written:open_for_marking", TEACH)
command.add_argument("folder", type=Path, metavar="DIR", help="the homework's folder")
command.add_argument("--port", type=int, default=8888, help="default: 8888, or the next free")
command.add_argument("--no-browser", action="store_true", help="only print the address")

purpose = "lay the practice exercises out as an nbgrader course"
command = add("assignments", purpose, "homework.practice:write_assignments", TEACH)
add_folder(command)
add_lessons(command)

purpose = "write the class report on practice assignments"
command = add("report", purpose, "homework.practice:report_on_practice", TEACH)
command.add_argument("folder", type=Path, metavar="DIR", help="where nbgrader has graded them")
