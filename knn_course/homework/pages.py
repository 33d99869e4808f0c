"""The pages that are filled in from assets/. None needs a network."""

import math
import re
from collections import Counter
from html import escape
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader

from knnlib.paths import NOTEBOOKS

from ..bundled import mathjax
from .answers import Mark
from .sheets import number_in, rounded

PAGES = Environment(loader=PackageLoader(__package__, "assets"), autoescape=True, trim_blocks=True)
PICTURE = re.compile(r"!\[[^\]\n]*\]\((data:image/(?:png|jpeg|gif|webp);base64,[A-Za-z\d+/=]+)\)")


def page(kind: str, **values: Any) -> bytes:
    return PAGES.get_template(f"homework_{kind}.html").render(values).encode(errors="replace")


def markdown(text: str) -> str:
    from markdown_it import MarkdownIt  # setting a homework works without the teach extra

    return MarkdownIt(options_update={"html": False}).enable("table").render(text)


def as_html(text: str) -> str:
    """A student's words as plain text, even for MathJax, and below them their pictures."""
    words = escape(PICTURE.sub("", text).rstrip()).replace("$", "&#36;").replace("\\", "&#92;")
    pictures = "".join(f'<img alt="A picture" src="{data}">' for data in PICTURE.findall(text))
    return f'<pre style="white-space:pre-wrap">{words}</pre>{pictures}'


def four_decimals(text: str) -> str:
    return re.sub(r"\d+\.\d{5,}", lambda number: f"{float(number[0]):.4f}", text)


PAGES.filters.update(points=rounded, markdown=markdown, work=as_html, four_decimals=four_decimals)


class Topic(NamedTuple):
    """A question, with a mark for each student who handed something in."""

    title: str
    lesson: str  # its number, or its source's name
    marks: list[Mark]

    @property
    def counts(self) -> Counter[str]:
        return Counter(mark.outcome for mark in self.marks)

    @property
    def mistakes(self) -> list[tuple[float, int, str, "Topic"]]:
        """The share and the number of students who made each, with the commonest first."""
        named = Counter(mark.message for mark in self.marks if mark.is_named)
        return [(n / len(self.marks), n, message, self) for message, n in named.most_common()]


def histogram(totals: list[str], out_of: float) -> dict[str, Any]:
    """Up to 16 bars of whole points, with each one's lowest total and its count, and the median."""
    numbers = [number for number in map(number_in, totals) if number is not None]
    top = int(max(out_of, *numbers, 0))
    width = math.ceil((top + 1) / 16)
    counts = Counter(int(number // width) * width for number in numbers)
    bars = {low: counts[low] for low in range(0, top + 1, width)}
    return {"bars": bars, "count": len(numbers), "median": median(numbers or [0])}


def report_files(folder: Path, topics: list[Topic], **values: Any) -> dict[str, bytes]:
    """report.html, and a page for each lesson that it links to, unless the folder has it."""
    files, links = {}, {}
    for notebook in sorted((NOTEBOOKS / "solutions").glob("*.ipynb")):
        for lesson in {topic.lesson for topic in topics} & {notebook.stem, notebook.name[:2]}:
            links[lesson] = f"lessons/{notebook.stem}.html"
            if not (folder / links[lesson]).exists():
                files[links[lesson]] = lesson_page(notebook)
                files["lessons/mathjax.js"] = mathjax().encode()
    mistakes = [mistake for topic in topics for mistake in topic.mistakes]
    commonest = sorted(mistakes, key=lambda mistake: -mistake[0])[:5]
    report = page("report", topics=topics, commonest=commonest, links=links, **values)
    return files | {"report.html": report}


def lesson_page(notebook: Path) -> bytes:
    """The lesson with its solutions, to read. Its explorers are still pictures."""
    from nbconvert import HTMLExporter  # slow to import, and needed once for a folder

    body, _ = HTMLExporter(template_name="basic").from_filename(str(notebook))
    return page("lesson", title=notebook.stem, lesson=body)
