"""A notebook's outputs as HTML that needs no kernel, explorers included."""

from collections.abc import Callable, Iterator
from contextlib import chdir
from html import escape
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import matplotlib
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from joblib import Parallel, cpu_count, delayed
from nbformat import NotebookNode
from traitlets.config import Config

from knnlib.course import explore
from knnlib.course.exercises import Key, checks_in, key_for, without_check

from ..folders import scratch_folder
from ..lessons import companions, tagged
from .frames import recorded

MOST_PROCESSES = 4  # since each holds its own copy of the libraries
TEXT_ONLY = Config(
    {"DisplayFormatter": {"active_types": ["text/plain"]}, "HistoryManager": {"enabled": False}}
)

Made = TypeVar("Made")


class Replayed(NamedTuple):
    """A cell, just after it has run."""

    cell: NotebookNode
    html: str  # its outputs
    key: Key | None  # of the exercise that is in the cell, or whose answer the cell's map draws
    question: dict[str, Any] | None  # what that map asks of the answer
    variables: dict[str, Any]  # the lesson's own, which the next cell will change


def in_parallel(make: Callable[[Path], Made], sources: list[Path]) -> Iterator[Made]:
    """What is made from each lesson, in order. Drawing an explorer's frames uses only one core."""
    processes = min(len(sources) or 1, cpu_count(), MOST_PROCESSES)
    made = Parallel(processes, return_as="generator")(map(delayed(make), sources))
    for number, (source, one) in enumerate(zip(sources, made, strict=True), start=1):
        print(f"[{number}/{len(sources)}] {source.stem}", flush=True)
        yield one


def replay(
    source: Path, made: NotebookNode, is_shown: Callable[[NotebookNode], bool], as_far_as: set[str]
) -> Iterator[Replayed]:
    """Each cell of a built lesson, whose code is run up to the last cell with one of these tags.

    An explorer has to be alive to draw its other frames. Exercises are solved, but a bug hunt is
    fixed only at the next exercise, so that a map can show its bug.
    """
    shell = InteractiveShell.instance(config=TEXT_ONLY)
    shell.reset()
    matplotlib.use("agg")  # or a lesson's plt.show() would open a window
    wanted = [i for i, cell in enumerate(made.cells) if any(tagged(cell, t) for t in as_far_as)]
    keys: list[Key] = []  # of the exercises so far
    fix = ""  # the solution of a bug hunt whose bug is still in place
    with scratch_folder(companions(source)) as folder, chdir(folder):
        for place, cell in enumerate(made.cells):
            html = "".join(map(output_html, cell.get("outputs", [])))
            code, key, result, question = cell.source, None, None, None
            if tagged(cell, "exercise"):
                key = key_for(checks_in(code)[-1].name)
                keys.append(key)
                code = f"{fix}\n{without_check(code) if key.bug else key.code}"
                fix = key.code if key.bug else ""
            if cell.cell_type == "code" and place <= max(wanted, default=-1):
                result = run(shell, code)
            if isinstance(result, explore.compare):  # its map must say whose code it draws
                answers = {id(shell.user_ns.get(one.exercise.variable)): one for one in keys}
                result.whose = getattr(result.classify, "__name__", "this function")
                if key := answers.get(id(result.classify)):
                    question = result.question
                    result.whose = "the buggy code" if key.code == fix else "the solution"
            if isinstance(result, explore.Explorer) and is_shown(cell):
                html = recorded(result, cell.id)
            yield Replayed(cell, html, key, question, shell.user_ns)


def run(shell: InteractiveShell, code: str) -> Any:
    with capture_output():
        outcome = shell.run_cell(code)
    outcome.raise_error()
    return outcome.result


def output_html(output: NotebookNode) -> str:
    data, about = output.get("data", {}), output.get("metadata", {})
    if "image/png" in data:
        picture = f"data:image/png;base64,{data['image/png']}"
        return f'<img class="knn-figure" alt="{escape(about.get("alt", ""))}" src="{picture}">'
    if "text/html" in data:
        table = data["text/html"].replace("<th></th>", "<td></td>")  # an empty cell heads nothing
        return f'<div class="knn-html" tabindex="0">{table}</div>'
    text = output.get("text") or data.get("text/plain", "")
    text = about.get("knnlib", {}).get("recorded", text).rstrip()  # see `display.aside`
    return f'<pre class="knn-printed" tabindex="0">{escape(text)}</pre>' if text else ""
