"""Put the site together: Sphinx makes the pages, and Python for the browser goes beside them."""

import re
import subprocess
import sys
from functools import partial
from itertools import groupby
from pathlib import Path

from knnlib.course import explore
from knnlib.paths import DATA

from .. import COMMAND, Problem
from ..bundled import asset, filled, from_package, mathjax
from ..folders import checksum, scratch_folder, write_files, zipped
from ..lessons import LINK, built, is_own, title
from ..recording import in_parallel, recorded
from . import runtime
from .chapters import Chapter, Options
from .licences import licences
from .packing import modules

WEB_ADDRESS = re.compile(r"https?://(?P<host>[\w.:@%~-]+)(/[^\s<>\"'`\\\[\]]*)?")
RECORDING = re.compile(r'data-recording="([^"]+)"')
# The parts of the course, each under the number of its last lesson.
PARTS = {"05": "Build it", "09": "Use it well", "97": "Go further", "99": "Review"}


def write_site(sources: list[Path], folder: Path, solutions: bool, repository: str) -> None:
    # What would stop the build is looked for before its slow part.
    if repository:
        check_address(repository)
    from_package("sphinx_book_theme", "__init__.py")
    titles = [title(built(source)) for source in sources]
    try:
        python, left_out = runtime.runtime(), ""
    except runtime.Unavailable as reason:
        python, left_out = {}, str(reason)

    options = Options([source.stem for source in sources], bool(python), solutions, repository)
    chapters, book = [], dict[str, bytes]()  # the book is what Sphinx reads
    files = {".nojekyll": b""} | licences()
    for chapter in in_parallel(partial(Chapter, options=options), sources):
        report(chapter)
        chapters.append(chapter)
        book |= chapter.attachments
        files |= chapter.downloads()
    if checks := any(chapter.editors for chapter in chapters):
        files |= python | for_the_browser(chapters)

    print("Putting the book together", flush=True)
    pages = common_pages(sources, first=titles[0], checks=checks, **options._asdict())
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


def check_address(repository: str) -> None:
    address = WEB_ADDRESS.fullmatch(repository)
    if not address:
        raise Problem("give the repository's web address, such as https://github.com/OWNER/NAME")
    if "@" in address["host"]:
        raise Problem("the repository's address holds a login, which the site would publish.")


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


def common_pages(sources: list[Path], **about: object) -> dict[str, str]:
    """The book's settings, and its pages other than the lessons."""
    data = (DATA / "README.md").read_text("utf-8")
    parts = [(part, [one.stem for one in some]) for part, some in groupby(sources, part_of)]
    picture = recorded(explore.regions(k=1, only_k=True), "home")
    about |= {"data": data, "parts": parts, "map": picture}
    names = ["index.md", "credits.md", "reference.rst"]
    names += ["my_work.md"] if about["checks"] else []
    pages = {name: filled(f"site/assets/{name}", **about) for name in names}
    for link in LINK.finditer(data):  # the data's own licences
        if (DATA / link["name"]).is_file():
            pages[link["name"]] = (DATA / link["name"]).read_text("utf-8")
    return pages | {"conf.py": asset("site/assets/conf.txt"), "static/mathjax.js": mathjax()}


def move_recording(files: dict[str, bytes], recording: re.Match[str]) -> str:
    """Put an explorer's frames in a script, which reading.js loads as it comes into view."""
    script = f'document.currentScript.explorer.dataset.recording = "{recording[1]}";'.encode()
    name = f"recordings/{checksum(script)[:16]}.js"
    files[name] = script
    return f'data-script="{name}"'


def sphinx(book: dict[str, bytes]) -> dict[str, bytes]:
    with scratch_folder(book) as folder, scratch_folder({}) as html:
        command = [sys.executable, "-m", "sphinx", "-q", "-jauto", "-d", folder / ".cache"]
        if subprocess.call([*map(str, command), folder, html]):
            raise Problem("Sphinx could not build the site, as it says above.")
        used = [path for path in html.rglob("*") if path.is_file() and path.suffix != ".map"]
        return {path.relative_to(html).as_posix(): path.read_bytes() for path in used}


def for_the_browser(chapters: list[Chapter]) -> dict[str, bytes]:
    """The worker, and the zip file that it loads for each page. "My work" needs every source."""
    files = {"python/worker.js": filled("site/assets/worker.js", runtime=runtime.FOLDER).encode()}
    library, sources = modules(), dict[str, bytes]()
    for chapter in chapters:
        sources |= {name: file for name, file in chapter.packed.items() if name.endswith(".py")}
        if chapter.editors:
            files[f"python/{chapter.name}.zip"] = zipped(library | chapter.packed)
    return files | {"python/my_work.zip": zipped(library | sources)}
