"""The mistakes that a beginner can make in any function, which need no entry in a key."""

import ast
import inspect
import re
from typing import Any

from .answers import Failure
from .inspecting import definition, functions_of, outside_names

GLOBAL = "Your code reads a variable of the notebook. It should use what it is given."
IN_THE_ERROR = {
    "^NotImplementedError": "The line `raise NotImplementedError` is still there. Delete it.",
    "^NameError": "A name is not defined. Check its spelling, and that its own cell has run.",
    "'NoneType' .* 'predict'$": "fit returned nothing. End it with `return self`.",
    "^TypeError.*(positional|keyword) argument.*$": "Keep the def line's parameters as they were.",
    "operand.*'list'|multiply sequence|indices .* not list": (
        "A whole list is used where Python needs one number. Take its items one at a time."
    ),
    "builtin_function_or_method": "A function is used without calling it. Put () after it.",
    "is not callable": (
        "What is called is not a function. Has a variable taken a name such as sum? "
        "Then rename it, and run: del sum"
    ),
}
PRINTED = "Your function prints, but returns nothing. Return the answer, for other code to use."
NO_RETURN = "Your function returned None. Does every path reach a return, with a value to give?"
MAKES_A_COPY = {
    *("abs", "astype", "clip", "drop", "dropna", "fillna", "flatten", "maximum", "minimum"),
    *("ravel", "reshape", "round", "sort_values", "sorted", "sqrt"),
}


def in_the_result(result: Any, printed: str) -> str | None:
    """The message for a wrong result that is nothing, or a well-known error."""
    if isinstance(result, Failure):
        known = (said for error, said in IN_THE_ERROR.items() if re.search(error, repr(result)))
        return next(known, None)
    return (PRINTED if printed else NO_RETURN) if result is None else None


def in_the_source(answer: Any) -> list[str]:
    """The first mistake that the student's source shows, if there is one, and then the evidence."""
    sources = (definition(function.__code__) for function in functions_of(answer))
    nodes = [node for source in sources if source for node in ast.walk(source)]
    for node in nodes:
        if message := mistake_in(node):
            return [message, f"Look at:  {ast.unparse(node).splitlines()[0]}"]
    # A notebook's constant is fair to use, unless it stands in for a parameter.
    given = {node.arg for node in nodes if isinstance(node, ast.arg)} - {"self", "_"}
    unused = given - {node.id for node in nodes if isinstance(node, ast.Name)}
    for name, value in outside_names(answer).items():
        is_data = value is not ... and not callable(value) and not inspect.ismodule(value)
        if is_data and name in given:
            return [GLOBAL, f"It reads the notebook's {name}. Did you mean self.{name}?"]
        if is_data and unused:
            return [GLOBAL, f"It reads {name}, and never uses {min(unused)}."]
    return []


def mistake_in(node: ast.AST) -> str | None:
    match node:
        case ast.For(iter=ast.Call(ast.Name("sorted"))):  # a fair way to take the first
            return None
        case ast.For(body=body) if always_returns(body) and "continue" not in ast.unparse(node):
            return "The return is inside the loop, which ends on its first turn. Move it out."
        case ast.BinOp(op=ast.BitXor(), right=ast.Constant(2)):
            return "In Python, ^ is not a power. Write ** 2."
        case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(attr=name), keywords=keywords)):
            if name in MAKES_A_COPY and not {"inplace", "out"} & {k.arg for k in keywords}:
                return "A result is thrown away. That call makes a new value: name or return it."
        case ast.Assign(value=ast.Call(method)) | ast.Return(ast.Call(method)):
            if re.match(r"(?!np\.|numpy\.).*\.(sort|append|extend|reverse)$", ast.unparse(method)):
                return "That method changes a list in place and returns None, not the list."
    return None


def always_returns(body: list[ast.stmt]) -> bool:
    return any(
        isinstance(line, ast.Return)
        or (isinstance(line, ast.If) and always_returns(line.body) and always_returns(line.orelse))
        for line in body
    )
