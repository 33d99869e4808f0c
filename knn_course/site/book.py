"""Put the site together: Sphinx makes the pages, and Python for the browser goes beside them."""

import re
import subprocess
import sys
from functools import partial
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import Template

from knnlib.course import explore
from knnlib.paths import DATA

from .. import COMMAND, Problem
from ..bundled import asset, from_package, mathjax
from ..folders import checksum, write_files
from ..lessons import LINK, built, is_own, title
from ..recording import in_parallel, recorded
from . import runtime
from .archives import unpack, zipped
from .chapters import Chapter, Options
from .licences import licences
from .packing import modules
from .repository import Repository

RECORDING = re.compile(r'data-recording="([^"]+)"')
SCRIPTS = ["work", "python", "editor", "page", "exercises", "my_work", "reading"]
PARTS = {
    "05": "Build it",
    "09": "Use it well",
    "97": "Go further",
    "99": "Review",
}  # by last lesson


def write_site(sources: list[Path], folder: Path, solutions: bool, address: str | None) -> None:
    repository = Repository(address) if address else None
    from_package("sphinx_book_theme", "__init__.py")  # say now, not later, if it is missing
    titles = [title(built(source)) for source in sources]
    try:
        python, left_out = runtime.runtime(), ""
    except runtime.Unavailable as reason:
        python, left_out = {}, str(reason)
    options = Options([source.stem for source in sources], bool(python), solutions, repository)
    chapters, book = [], dict[str, bytes]()
    files = {".nojekyll": b""} | licences(python.get("numpy.zip"))
    for chapter in in_parallel(partial(Chapter, options=options), sources):
        report(chapter)
        chapters.append(chapter)
        book |= chapter.attachments
        files |= chapter.downloads()
    if checks := any(chapter.editors for chapter in chapters):
        files |= for_the_browser(python, chapters)

    print("Putting the book together", flush=True)
    pages = common_pages(sources, options, first=titles[0], checks=checks)
    pages |= {f"{chapter.name}.md": chapter.page for chapter in chapters}
    for name, text in pages.items():
        book[name] = RECORDING.sub(partial(move_recording, files), text).encode()
    write_files(folder, sphinx(book) | files, prune=True)
    if left_out:
        print(
            f"Left out: the exercises' editors and Check buttons, because {left_out}. "
            "Build again when you are online, or see docs/site.md."
        )
    print(f'The site is in {folder}. To try it, run: {COMMAND} serve "{folder}"')


def report(chapter: Chapter) -> None:
    if chapter.obstacles:
        print(f"  {len(chapter.editors)} of {len(chapter.obstacles)} exercises have an editor")
    for name, obstacle in chapter.obstacles.items():
        if obstacle:
            print(f"    not {name}: {obstacle}")


def part_of(source: Path) -> str:
    if is_own(source):
        return "From your instructor"
    return next(part for last, part in PARTS.items() if source.name[:2] <= last)


def common_pages(sources: list[Path], options: Options, **about: object) -> dict[str, str]:
    """The book's settings and scripts, and its pages other than the lessons."""
    data = (DATA / "README.md").read_text("utf-8")
    parts = [(part, [one.stem for one in some]) for part, some in groupby(sources, part_of)]
    picture = recorded(explore.regions(k=1, only_k=True), "home")
    about |= options._asdict() | {"data": data, "parts": parts, "map": picture}
    names = [
        "index.md",
        "credits.md",
        "reference.rst",
        *(["my_work.md"] if about["checks"] else []),
    ]
    pages = {name: Template(asset(f"site/assets/{name}")).render(about) for name in names}
    for link in LINK.finditer(data):  # the data's own licences
        if (DATA / link["name"]).is_file():
            pages[link["name"]] = (DATA / link["name"]).read_text("utf-8")
    return pages | {
        "conf.py": asset("site/assets/conf.txt"),
        "static/course.css": asset("recording/assets/outputs.css") + asset("site/assets/site.css"),
        "static/course.js": "\n".join(asset(f"site/assets/{name}.js") for name in SCRIPTS),
        "static/slider.js": asset("recording/assets/slider.js"),
        "static/mathjax.js": mathjax(),
    }


def move_recording(files: dict[str, bytes], recording: re.Match[str]) -> str:
    """Put an explorer's frames in a script, which reading.js loads as it comes into view."""
    script = f'document.currentScript.explorer.dataset.recording = "{recording[1]}";'.encode()
    files[name := f"recordings/{checksum(script)[:16]}.js"] = script
    return f'data-script="{name}"'


def sphinx(book: dict[str, bytes]) -> dict[str, bytes]:
    with TemporaryDirectory() as scratch:
        unpack(book, Path(scratch, "book"))
        html = Path(scratch, "html")
        places = ["-d", Path(scratch, "cache"), Path(scratch, "book"), html]
        if subprocess.call([sys.executable, "-m", "sphinx", "-q", "-jauto", *map(str, places)]):
            raise Problem("Sphinx could not build the site, as it says above.")
        used = [path for path in html.rglob("*") if path.is_file() and path.suffix != ".map"]
        return {path.relative_to(html).as_posix(): path.read_bytes() for path in used}


def for_the_browser(python: dict[str, bytes], chapters: list[Chapter]) -> dict[str, bytes]:
    """The worker, and the files that it loads."""
    files = {f"{runtime.FOLDER}/{name}": content for name, content in python.items()}
    course = modules()
    for chapter in chapters:
        course |= chapter.packed.source_file()
        if chapter.editors:
            files[f"{chapter.name}.zip"] = zipped(chapter.packed.data_files())
    files["course.zip"] = zipped(course)
    worker = asset("site/assets/worker.js").replace("$runtime", runtime.FOLDER)
    files["worker.js"] = worker.encode()
    return {f"python/{name}": content for name, content in files.items()}
