"""What a key can ask of an answer, beyond the right results."""

import ast
from types import CodeType
from typing import Any

import numpy as np

from .inspecting import definition, functions_of, outside_names
from .programs import instructions
from .running import is_library

LOOPING = "The results are right, but Python is still looping. Let NumPy do it."
IN_DISGUISE = {"map", "vectorize", "apply_along_axis", "frompyfunc"}


def no_loops(answer: Any, callers: tuple[Any, ...] = ()) -> str | None:
    """A complaint if Python loops in the answer, or in any of the student's code that it uses."""
    for function in (f for f in functions_of(answer) if not is_library(f.__code__.co_filename)):
        if function in callers or has_loop(function.__code__):  # to call itself is to loop
            return LOOPING
        if any(no_loops(used, (*callers, function)) for used in outside_names(function).values()):
            return LOOPING
    return LOOPING if isinstance(answer, np.vectorize) else None


def has_loop(code: CodeType) -> bool:
    """There is no source for a lambda or a `%%time` cell, and there the bytecode has to do."""
    if source := definition(code):
        return any(map(is_loop, ast.walk(source)))
    return any(one.opname == "FOR_ITER" or one.argval in IN_DISGUISE for one in instructions(code))


def is_loop(node: ast.AST) -> bool:
    """A pass over a few things that are written out, as in `map(np.asarray, (a, b))`, is none."""
    match node:
        case ast.For(_, over) | ast.comprehension(_, over) | ast.Call(ast.Name("map"), [_, over]):
            return not (isinstance(over, ast.Tuple | ast.List) and len(over.elts) > 1)
        case ast.Attribute(attr=name) | ast.Call(ast.Name(name)):
            return name in IN_DISGUISE
    return isinstance(node, ast.While)
