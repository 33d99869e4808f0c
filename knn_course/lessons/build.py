"""Run the lessons, and save the notebooks that students open and their solutions."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from html import escape
from pathlib import Path

from nbformat import NotebookNode
from traitlets.config import Config

from knnlib.course.exercises import CORRECT, KEYS, add_keys, solved, unsolved, verdict_in
from knnlib.course.guesses import GUESS
from knnlib.paths import IN_A_CLONE, NOTEBOOKS

from .. import COMMAND, Problem
from ..folders import scratch_folder, write_files, write_whole
from .digests import built_from, text_digest
from .files import as_bytes, read_notebook, unrun
from .notebooks import TIMING, notebook, option, tagged
from .own import companions, is_own

EDITIONS = {NOTEBOOKS: unsolved, NOTEBOOKS / "solutions": solved}
REBUILD = f"Delete it, and run: {COMMAND} build"
WHOLE_NAME = ". A data file must be beside the source, and its whole name in one string."
NO_CONTROLS = "<small>To get the controls, run the notebook down to this cell.</small>"
SECONDS = 300  # for one cell
KERNEL_SETTINGS = {"KernelManager": {"transport_encryption": "auto"}}


def editions(source: Path) -> dict[Path, Callable[[str], str]]:
    """Where the student's notebook and the solutions go, and what each makes of an exercise."""
    own = {source.parent / "handout": unsolved, source.parent / "solutions": solved}
    folders = own if is_own(source) else EDITIONS
    return {folder / f"{source.stem}.ipynb": exercises for folder, exercises in folders.items()}


def build_all(sources: list[Path]) -> None:
    if not IN_A_CLONE and not all(map(is_own, sources)):
        raise Problem("The installed lessons are built already. Name the folder of your own.")
    for source in sources:
        build(source)


def build(source: Path) -> None:
    """Nothing is saved unless both editions run."""
    notebooks = {path: notebook(source, exercises) for path, exercises in editions(source).items()}
    for path in filter(Path.exists, notebooks):
        if built_from(old := read_notebook(path, REBUILD)) != text_digest(old):
            raise Problem(f"{path} was edited by hand. Move the edits to its source. {REBUILD}")
    students, worked = notebooks.values()
    is_timed = any(tagged(cell, TIMING) for cell in worked.cells)
    with ThreadPoolExecutor(1 if is_timed else 2) as pool:
        list(pool.map(partial(run, source), [worked, students]))
    require_correct(source, worked)
    for cell in students.cells:
        if tagged(cell, "reveal"):  # the student should guess its result
            cell.outputs, cell.execution_count = [], None
    beside = companions(source)
    for path, made in notebooks.items():
        if beside:
            write_files(path.parent, beside)
        write_whole(path, as_bytes(made))
        print(f"Built {path}", flush=True)
    if beside:
        print(f"Give students the folder handout. Beside the notebook it has {', '.join(beside)}.")


def run(source: Path, made: NotebookNode) -> None:
    """Fill in the outputs, leaving out all that would differ from one run to the next."""
    # This takes seconds to import, which the commands that run nothing are spared.
    from nbclient import NotebookClient, exceptions

    about = made.metadata.copy()
    client = NotebookClient(made, config=Config(KERNEL_SETTINGS), timeout=SECONDS)
    client.record_timing = False
    client.coalesce_streams = True
    try:
        with scratch_folder(companions(source)) as folder:  # only the files that students get
            client.execute(cwd=str(folder))
    except exceptions.CellExecutionError as error:
        failed = next(c for c in made.cells if any("ename" in o for o in c.get("outputs", [])))
        start = failed.source.partition("\n")[0]
        advice = WHOLE_NAME if error.ename == "FileNotFoundError" else ""
        raise Problem(
            f"{source.name}: {error.ename}: {error.evalue}, in the cell `{start}`{advice}"
        ) from None
    except (exceptions.CellTimeoutError, exceptions.DeadKernelError):
        raise Problem(f"{source.name}: a cell took over {SECONDS} s, or the kernel died.") from None
    made.metadata = about
    for cell in made.cells:
        tidy_outputs(cell)


def tidy_outputs(cell: NotebookNode) -> None:
    """Take out the widgets, which need a kernel, and give Matplotlib's figures their alt text."""
    from knnlib.course.explore import WIDGET

    for output in cell.get("outputs", [])[:]:
        data = output.get("data", {})
        if (alt := option(cell, "alt")) and "image/png" in data:
            output.metadata["alt"] = alt
            picture = f"data:image/png;base64,{data['image/png'].strip()}"
            data["text/html"] = f'<img alt="{escape(alt)}" src="{picture}">'  # for JupyterLab
        widget = data.pop(WIDGET, None)
        if widget and not data:  # an explorer, whose still picture stays
            still = cell.outputs[cell.outputs.index(output) - 1].data
            still["text/html"] = still["text/html"].replace(f" knn-{widget['model_id']}", "")
            cell.outputs.remove(output)
            cell.metadata.setdefault("tags", []).append("explorer")
        elif widget:  # its text, which nbval compares, would mean nothing to a student
            data.setdefault("text/html", NO_CONTROLS)


def require_correct(source: Path, worked: NotebookNode) -> None:
    """A solution that fails its own check means that no student can pass it."""
    for cell in worked.cells:
        if tagged(cell, "exercise") and verdict_in(cell.outputs[-1]) != CORRECT:
            said = cell.outputs[-1].data["text/plain"].partition("\n")[0]
            raise Problem(
                f"{source.name}: the solution fails {cell.source.splitlines()[-1]}: {said} "
                "It must rely only on setup cells and earlier solutions, with seeds fixed."
            )


def built(source: Path) -> NotebookNode:
    """The student's notebook with every result in it, if it is in step with its source.

    From then on `key_for` knows its exercises, even in an instructor's own lesson.
    """
    stale = Problem(f'{source.name} is new or has changed. Run: {COMMAND} build "{source}"')
    saved = []
    for path, exercises in editions(source).items():
        fresh = authored_parts(notebook(source, exercises))
        if not path.exists() or authored_parts(made := read_notebook(path, REBUILD)) != fresh:
            raise stale
        saved.append(made)
    if is_own(source):
        folder = source.parent / "handout"
        for name, content in companions(source).items():
            if not (folder / name).exists() or (folder / name).read_bytes() != content:
                raise stale
        add_keys(folder / (source.stem + KEYS))
    students, solutions = saved
    for cell, worked in zip(students.cells, solutions.cells, strict=True):
        if tagged(cell, "reveal") or tagged(cell, TIMING):  # times from one run
            cell.source, cell.outputs = cell.source.removeprefix(GUESS), worked.outputs
    return students


def handout(source: Path) -> dict[str, bytes]:
    """The files that a student needs for a built lesson, to be kept in one folder."""
    path, _ = editions(source)
    return {path.name: as_bytes(unrun(path))} | companions(source)


def authored_parts(made: NotebookNode) -> list[tuple[str, str, dict[str, str]]]:
    """What the source decides of each cell, as opposed to what running it adds."""
    return [
        (cell.source, cell.metadata.slideshow.slide_type, cell.metadata.get("knnlib", {}))
        for cell in made.cells
    ]
