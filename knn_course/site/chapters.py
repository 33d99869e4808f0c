"""A lesson as a page, for a reader who has no kernel, with the files that go with it."""

import re
from collections.abc import Iterator
from html import escape
from itertools import tee
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from nbformat import NotebookNode

from knnlib.course.exercises import Key, without_check
from knnlib.course.figures.style import symbols

from ..bundled import filled
from ..folders import zipped
from ..lessons import LINK, built, data_files, handout, is_own, tagged
from ..recording import Replayed, replay
from .packing import obstacles, packed

PAGE_LINK = re.compile(r"\[([^\]]+)\]\((?:([\w./-]+)(\.ipynb|\.md)|(?=#))(#[^)]*)?\)")
GITHUB = re.compile(
    r"https?://(?:www\.)?github\.com/(?P<name>[\w.-]+/[\w.-]+?)(?:\.git)?(?:/tree/(?P<branch>.+?))?/?"
)


class Options(NamedTuple):
    """What holds for the whole site."""

    lessons: list[str]  # their names, in order
    has_python: bool
    solutions: bool
    repository: str  # its web address, if one was given


class Chapter:
    """Making one runs the lesson, and tries its exercises with only what a browser has."""

    def __init__(self, source: Path, options: Options) -> None:
        self.source, self.name, self.options = source, source.stem, options
        self.attachments = {f"{self.name}/{n}": file for n, file in data_files(source).items()}
        replayed = replay(source, built(source), is_shown, {"explorer", "exercise"})
        for_packing, for_page = tee(replayed)
        self.packed = packed(source, for_packing)  # first, since it reads each cell's variables
        cells = [one for one in for_page if is_shown(one.cell)]
        self.obstacles = obstacles(self.packed) if options.has_python else {}
        self.editors = [name for name, obstacle in self.obstacles.items() if not obstacle]
        title, *rest = (part for one in cells for part in self.parts(one))
        self.page = "\n\n".join([title, links(source, options.repository), *rest])

    def parts(self, one: Replayed) -> Iterator[str]:
        """A cell as MyST Markdown."""
        cell, html, key, question, _ = one
        if cell.cell_type == "markdown":
            yield PAGE_LINK.sub(self.link_to_page, LINK.sub(self.link_to_file, cell.source))
        elif key and tagged(cell, "exercise"):
            yield from self.exercise(key, cell)
        else:
            if key and question and key.exercise.name in self.editors:
                question = question | {"symbols": symbols(question["labels"])}
                html = filled("site/assets/map.html", key=key, question=question, recording=html)
            if tagged(cell, "reveal"):
                html = folded("Guess, then look", html)
            yield fenced("python", cell.source)
            yield fenced("{raw} html", f'<div class="knn-output mathjax_ignore">{html}</div>')

    def exercise(self, key: Key, cell: NotebookNode) -> Iterator[str]:
        stub = without_check(cell.source)
        if key.exercise.name in self.editors:
            editor = filled("site/assets/editor.html", key=key, cell=cell, stub=stub)
            yield fenced("{raw} html", editor)
        else:
            yield fenced("python", stub)
            yield links(self.source, self.options.repository, "This exercise needs the notebook.")
        help_ = folded("Hint", f'<p class="mathjax_ignore">{escape(key.hint)}</p>')
        if self.options.solutions:
            help_ += folded("Solution", fenced("python", key.code))
        yield fenced("{container} no-search", help_)

    def downloads(self) -> dict[str, bytes]:
        """A notebook comes as a script too, for exercises.js to put the page's answers in."""
        path, files = f"notebooks/{self.name}", handout(self.source)
        if is_own(self.source):
            return {f"{path}.zip": zipped({f"{self.name}/{n}": f for n, f in files.items()})}
        (notebook,) = files.values()
        script = b'saveNotebook("%s.ipynb", %s);' % (self.name.encode(), notebook)
        return {f"{path}.ipynb": notebook, f"{path}.ipynb.js": script}

    def link_to_file(self, link: re.Match[str]) -> str:
        """An own lesson's files are in a folder of their own, since two may use one name."""
        place = f"{self.name}/{Path(link['name']).as_posix()}"
        return link[0].removesuffix(link["name"]) + place if place in self.attachments else link[0]

    def link_to_page(self, link: re.Match[str]) -> str:
        """A heading's anchor is spelled as MyST spells it. A link to a page not here is text."""
        words, page, ending, heading = link.groups("")
        if page + ending in self.attachments:
            return link[0]
        anchor = re.sub(r"[^\w#-]", "", unquote(heading).lower())
        page = page or self.name
        return f"[{words}]({page}.md{anchor})" if page in self.options.lessons else words


def links(source: Path, repository: str, note: str = "") -> str:
    """HTML with the ways to open a lesson as a notebook. Colab opens only what is on GitHub."""
    github, own = GITHUB.fullmatch(repository), is_own(source)
    return filled("site/assets/links.html", lesson=source.stem, own=own, github=github, note=note)


def is_shown(cell: NotebookNode) -> bool:
    return not tagged(cell, "notebook")


def fenced(kind: str, content: str) -> str:
    fence = "```" + "`" * content.count("`")  # longer than any inside it
    return f"{fence}{kind}\n{content.rstrip()}\n{fence}"


def folded(summary: str, content: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{content}\n\n</details>\n\n"
