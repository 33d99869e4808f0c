"""A self-contained reveal.js deck for each lesson."""

import re
from base64 import b64encode
from contextlib import nullcontext
from html import escape, unescape
from mimetypes import guess_type
from pathlib import Path
from urllib.parse import unquote

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode

from knnlib.course.display import colored
from knnlib.course.exercises import Key, unsolved, without_check
from knnlib.paths import DATA

from ..bundled import filled
from ..folders import write_files
from ..lessons import SPOILER, built, data_files, option, tagged, title
from ..recording import Replayed, in_parallel, replay
from .browser import chromium, handout

PICTURE = re.compile(r"""(<img [^>]*?src=["'])([^"':]+)""")
USES_WORDNET = re.compile(r"\b(load_definitions|load_clues|explore\.meaning)\(")
CHOICE = re.compile(r"<details><summary>(.*?)</summary>\s*<blockquote>(.*?)</details>", re.S)
# A choice's reason waits for a key press, or for a click on the choice.
ASKED = r"""<div class="option"><label><input type="radio">\1</label>
<blockquote class="fragment">\2</div>"""


def write_slides(sources: list[Path], folder: Path, pdf: bool) -> None:
    lessons = [source for source in sources if "slide" in map(role, built(source).cells)]
    for source in sorted({*sources} - {*lessons}):
        print(f"{source.stem} gets no deck, since none of its cells has the role slide.")
    with chromium() if pdf else nullcontext() as browser:
        for html, source in zip(in_parallel(deck, lessons), lessons, strict=True):
            name = source.stem
            write_files(folder, {f"{name}.html": html.encode()})
            if browser:
                write_files(folder, {f"{name}.pdf": handout(browser, folder / f"{name}.html")})
    print(f"Open a deck in {folder}. Press S for the speaker notes.")


def deck(source: Path) -> str:
    made = built(source)
    cells = [one for one in replay(source, made, is_shown, {"explorer"}) if is_shown(one.cell)]
    slides = with_pictures(sections(cells) + wordnet_notice(made), data_files(source))
    has_formulas = 'class="math' in slides
    return filled("slides/assets/deck.html", title=title(made), slides=slides, math=has_formulas)


def role(cell: NotebookNode) -> str:
    return cell.metadata.slideshow.slide_type


def is_shown(cell: NotebookNode) -> bool:
    return role(cell) != "skip"


def sections(cells: list[Replayed]) -> str:
    """Each slide cell starts a slide, and the cells after it fill its page or its notes.

    The map of a bug hunt is its clue, so the fix waits for a slide of its own after the map.
    """
    slides: list[tuple[list[str], list[str]]] = []
    clues = {one.key: one.cell for one in cells if one.question and one.key and one.key.bug}
    for cell, output, key, *_ in cells:
        if role(cell) == "slide" or not slides:
            slides.append(([], []))
        page, notes = slides[-1]
        if heading := option(cell, "heading"):
            page.append(markdown(f"## {heading}"))
        if cell.cell_type == "markdown":
            (notes if role(cell) == "notes" else page).append(prose(cell))
        elif key and tagged(cell, "exercise"):
            page.append(exercise(key, is_solved=key not in clues))
        elif role(cell) == "notes":
            notes.append(output)
        else:
            page.append(code_and_output(cell, output))
        if key and clues.get(key) is cell:
            slides.append((["<h3>Where is the bug?</h3>", exercise(key, is_solved=True)], []))
    return "\n".join(section("".join(page), "".join(notes)) for page, notes in slides)


def section(page: str, notes: str = "") -> str:
    return f'<section><div class="page">{page}</div><aside class="notes">{notes}</aside></section>'


def wordnet_notice(made: NotebookNode) -> str:
    """WordNet's licence must go with every copy of its text, and so with a handout too."""
    if not any(USES_WORDNET.search(cell.source) for cell in made.cells):
        return ""
    notice = markdown((DATA / "WORDNET_LICENSE").read_text("utf-8"))
    return section(f'<h2>The definitions are from WordNet</h2><div class="notice">{notice}</div>')


def markdown(text: str) -> str:
    """HTML, with Python in color and formulas marked for MathJax."""

    def fenced(source: str, language: str, _: str) -> str:
        return code(source) if language == "python" else ""

    def tex(source: str, options: dict[str, bool]) -> str:
        return rf"\[{escape(source)}\]" if options["display_mode"] else rf"\({escape(source)}\)"

    parser = MarkdownIt(options_update={"highlight": fenced}).enable("table")
    return parser.use(dollarmath_plugin, renderer=tex).render(text)


def prose(cell: NotebookNode) -> str:
    html = markdown(cell.source).replace("k = ", "k\xa0=\xa0")
    html = html.replace(SPOILER, "<details open><summary></summary>")
    if tagged(cell, "quiz"):
        return CHOICE.sub(ASKED, html).replace("<strong>Right.", '<strong class="right">Right.')
    return f'<div class="fragment">{html}</div>' if role(cell) == "fragment" else html


def code(source: str, classes: str = "") -> str:
    compact = source.replace("\n\n\n", "\n\n")
    return f'<pre class="code {classes}">{colored(compact)}</pre>'


def code_and_output(cell: NotebookNode, output: str) -> str:
    """A figure or a listing stands alone. A `reveal` cell shows its code before its output."""
    later = "fragment" if role(cell) == "fragment" or tagged(cell, "reveal") else ""
    if "knn-figure" in output:
        return f'<div class="figure {later}">{output}</div>'
    shown = f'<div class="output {later}">{output}</div>' if output else ""
    if "knn-listing" in output:
        return shown
    return code(cell.source, "" if tagged(cell, "reveal") else later) + shown


def exercise(key: Key, is_solved: bool) -> str:
    """An exercise's code. If it is solved here, its solution takes its place at a key press."""
    stub = without_check(unsolved(key.exercise.code))
    solution = code(key.code, "fragment answer") if is_solved else ""
    style = "stack" if "\n" in stub else "stack one-line"
    return f'<div class="{style}">{code(stub)}{solution}</div>'


def with_pictures(html: str, files: dict[str, bytes]) -> str:
    """Put into the page each of these files that it shows as a picture."""

    def inline(picture: re.Match[str]) -> str:
        name = Path(unquote(unescape(picture[2]))).as_posix()
        if name not in files:
            return picture[0]
        return f"{picture[1]}data:{guess_type(name)[0]};base64,{b64encode(files[name]).decode()}"

    return PICTURE.sub(inline, html)
