"""Run a key's code unseen, with only as much of its lesson as it needs."""

import ast
import dis
import io
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from functools import lru_cache
from importlib import import_module
from types import CodeType
from typing import Any, NamedTuple
from warnings import catch_warnings

KEY_FILE = "<key>"  # the file name of a lesson's own code, in a traceback
LONGEST = 2000  # characters of printed text that are kept
PYPLOT = "matplotlib.pyplot"


class Statement(NamedTuple):
    text: str
    code: CodeType
    reads: set[str]
    defines: set[str]  # names that it gives a value, whatever they held
    changes: set[str]  # names whose values it may alter


def run_code(context: str, code: str, namespace: dict[str, Any]) -> dict[str, Any]:
    """Run the code in the namespace, after those statements of the context that it relies on."""
    earlier, own = statements(context), statements(code)
    program = needed(earlier + own, keep=range(len(earlier), len(earlier + own)))
    namespace.setdefault("display", print)  # IPython's would reach the student's screen
    if any("matplotlib" in one.text for one in program):
        import_module(PYPLOT).draw_if_interactive()  # or loading its backend would undo `unseen`
    with unseen():
        for one in program:
            exec(one.code, namespace)
    return namespace


def needed(
    program: Sequence[Any], names: Iterable[str] = (), keep: Iterable[int] = ()
) -> list[Any]:
    """The steps that give these names their final values, in order, with all that they rely on.

    The steps at the places in `keep` are included too. A step is a `Statement`, or anything else
    with its three sets of names.
    """
    wanted, kept, first = set(names), set(keep), dict[str, int]()
    for place, step in reversed(list(enumerate(program))):
        first |= dict.fromkeys(step.defines, place)
        if place in kept or wanted & (step.defines | step.changes):
            kept.add(place)
            wanted = (wanted - step.defines) | step.reads
    # A function may read a name that is first defined after it.
    later = {first[name] for name in wanted & first.keys()} - kept
    return needed(program, names, kept | later) if later else [program[i] for i in sorted(kept)]


@lru_cache(500)
def statements(code: str) -> list[Statement]:
    """The top-level statements, with an import of several names split into one for each."""
    nodes: list[ast.stmt] = []
    for node in ast.parse(code).body:
        if isinstance(node, ast.Import):
            nodes += [ast.Import([alias]) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            nodes += [ast.ImportFrom(node.module, [alias], node.level) for alias in node.names]
        else:
            nodes.append(node)
    return [statement(ast.unparse(node)) for node in nodes]


@lru_cache(2000)
def statement(text: str) -> Statement:
    code = compile(text, KEY_FILE, "exec", optimize=0)  # which keeps asserts
    stored = {step.argval for step in dis.get_instructions(code) if step.opname == "STORE_NAME"}
    node, reads = ast.parse(text).body[0], globals_read(code)
    if isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef):
        return Statement(text, code, reads, stored, set())
    changes = {name for part in ast.walk(node) for name in altered(part)}
    if isinstance(node, ast.Assign):
        return Statement(text, code, reads, stored, changes)
    return Statement(text, code, reads, set(), changes | stored)


def altered(node: ast.AST) -> list[str]:
    """`table` in `table["a"] = 1`, `model` in `model.fit(X, y)`, `rows` in `rng.shuffle(rows)`."""
    match node:
        case ast.Subscript(part, ctx=ast.Store()) | ast.Attribute(part, ctx=ast.Store()):
            return [name.id for name in ast.walk(part) if isinstance(name, ast.Name)]
        case ast.Expr(ast.Call(ast.Attribute(attr="shuffle"))):
            return [name.id for name in ast.walk(node) if isinstance(name, ast.Name)]
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(owner)))):
            return [owner]
    return []


def instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """Some code's bytecode, with that of the functions and comprehensions inside it."""
    for step in dis.get_instructions(code):
        yield from instructions(step.argval) if isinstance(step.argval, CodeType) else [step]


def globals_read(code: CodeType) -> set[str]:
    """The names that some code looks up outside itself."""
    return {one.argval for one in instructions(code) if one.opname in ("LOAD_GLOBAL", "LOAD_NAME")}


class Transcript(io.StringIO):
    """Keeps the beginning of what is printed, so that an endless loop cannot fill the memory."""

    def write(self, text: str) -> int:
        room = LONGEST - self.tell()
        if room >= 0:
            super().write(text if len(text) <= room else f"{text[:room]}\n...")
        return len(text)


@contextmanager
def silenced() -> Iterator[Transcript]:
    """Show no text and no warning. What was printed is in the transcript's `getvalue()`."""
    printed = Transcript()
    with redirect_stdout(printed), redirect_stderr(printed), catch_warnings(action="ignore"):
        yield printed


@contextmanager
def unseen() -> Iterator[None]:
    """Show no text and no figure, and leave the student's own figures as they were."""
    plt: Any = sys.modules.get(PYPLOT)
    theirs = plt.get_fignums() if plt else []
    with silenced(), ExitStack() as cleanup:
        cleanup.callback(close_figures, but=theirs)
        if plt:
            cleanup.enter_context(plt.ioff())
            cleanup.callback(setattr, plt, "show", plt.show)
            plt.show = lambda *_, **__: None
        if theirs:
            cleanup.callback(plt.figure, plt.gcf().number)
            plt.figure()  # so that a bare plt.plot draws on none of them
        yield


def close_figures(but: list[int]) -> None:
    if plt := sys.modules.get(PYPLOT):
        for number in set(plt.get_fignums()) - set(but):
            plt.close(number)
