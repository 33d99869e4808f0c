"""Look inside a student's function or class: its source, its names, and where it failed."""

import ast
import builtins
import inspect
import linecache
from contextlib import suppress
from textwrap import dedent
from tokenize import TokenError
from traceback import walk_tb
from types import CodeType, FunctionType
from typing import Any

from .answers import Failure
from .programs import KEY_FILE, globals_read, instructions
from .running import is_library


def functions_of(answer: Any) -> list[FunctionType]:
    """The function itself, or the methods of a class."""
    parts = vars(answer).values() if inspect.isclass(answer) else [answer]
    return [part for part in parts if inspect.isfunction(part) and part.__name__ != "__annotate__"]


def steps_of(code: CodeType) -> list[Any]:
    """What a function does, whatever its comments and line numbers."""
    steps = [(one.opname, one.argval) for one in instructions(code)]
    return [step for step in steps if step[0] not in ("RESUME", "NOP")]


def bytecode(answer: Any) -> str:
    """The same for two functions or classes that are written alike."""
    codes = [function.__code__ for function in functions_of(answer)]
    bases = [base.__name__ for base in getattr(answer, "__bases__", ())]
    return repr(
        [bases, *((code.co_varnames, steps_of(code), is_unwritten(code)) for code in codes)]
    )


def definition(code: CodeType) -> ast.FunctionDef | None:
    """The source of a student's function, where Python has kept it."""
    if code.co_name != "<lambda>" and not is_library(code.co_filename):
        lines = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :]
        with suppress(IndexError, SyntaxError, TokenError):
            node = ast.parse(dedent("".join(inspect.getblock(lines)))).body[0]
            return node if isinstance(node, ast.FunctionDef) else None
    return None


def is_unwritten(code: CodeType) -> bool:
    """Whether nothing was written above the `raise NotImplementedError`, or below it."""
    if steps_of(code) != [("LOAD_GLOBAL", "NotImplementedError"), ("RAISE_VARARGS", 1)]:
        return False
    source = definition(code)  # Python compiles no line that follows a raise
    return not source or isinstance(source.body[-1], ast.Raise)


def is_stub(answer: Any) -> bool:
    unwritten = [is_unwritten(function.__code__) for function in functions_of(answer)]
    return all(unwritten) if unwritten else answer is ...


def outside_names(answer: Any) -> dict[str, Any]:
    """What the answer looks up in the student's notebook. A name with no value has `...`."""
    return {
        name: function.__globals__.get(name, ...)
        for function in functions_of(answer)
        for name in sorted(globals_read(function.__code__))
        if name in function.__globals__ or not hasattr(builtins, name)
    }


def failure_of(error: BaseException) -> Failure:
    """An error as plain data, with the last line of the student's own that led to it."""
    calls = [(frame.f_code, line) for frame, line in walk_tb(error.__traceback__)]
    place = ""
    for code, line in calls:
        if not is_library(code.co_filename) and code.co_filename != KEY_FILE:
            text = linecache.getline(code.co_filename, line).strip()
            place = f"at line {line}: {text}".removesuffix(": ")
    unwritten = calls[-1][0].co_name if calls and is_unwritten(calls[-1][0]) else ""
    return Failure(type(error).__name__, str(error)[:400], place, unwritten)
