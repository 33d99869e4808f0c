"""An exercise's cell: its call of `check`, and its code with and without the solution."""

import re
from typing import NamedTuple

SOLUTION = re.compile(r"^( *)### BEGIN SOLUTION\n(.*?)^ *### END SOLUTION\n", re.M | re.S)
STARTER = re.compile(r"^( *)# STARTER: ?(.*\n)", re.M)
MADE = re.compile(r"^(?:def|class) (\w+)|^([\w, ]+) =", re.M)
CALL = r"""\bcheck\(\s*["']([\w-]+)["'](?:\s*,\s*(\w+)\s*\))?"""


class Check(NamedTuple):
    name: str  # the exercise's
    variable: str  # empty, if what is checked is not a plain name


def checks_in(code: str) -> list[Check]:
    """The calls of `check` in some code, which need not be valid Python."""
    return [Check(*call) for call in re.findall(CALL, code)]


def without_check(code: str) -> str:
    """The code, less its last line if that is `check("name", variable)`."""
    return re.sub(rf"\n+{CALL}$", "", code)


def solved(code: str) -> str:
    """An exercise with its solution in place."""
    return SOLUTION.sub(lambda block: STARTER.sub("", block[2]), code)


def unsolved(code: str) -> str:
    """An exercise as the student meets it: with its starter lines, or else with a stub."""
    return SOLUTION.sub(stub, code)


def stub(block: re.Match[str]) -> str:
    (indent, body), above = block.groups(), block.string[: block.start()]
    if starter := STARTER.findall(body):
        return "".join(map("".join, starter))
    if indent and re.search(r"^class .*:\n(\s*\"\"\".*\n)?\s*\Z", above, re.M):
        return f"{indent}pass  # replace this line with your methods\n"
    if indent:
        return f"{indent}raise NotImplementedError  # replace this line with your code\n"
    checked = [call.variable for call in checks_in(block.string)]
    made = [name for names in MADE.findall(body) for name in re.findall(r"\w+", "".join(names))]
    if "ax" in checked and "ax" in made:
        return "ax = ...  # replace this line with fig, ax = plt.subplots(), and draw on ax\n"
    if "ax" in checked:
        return "# Draw on ax here.\n"
    name = next((variable for variable in checked if variable in made), made[-1])
    return f"{name} = ...  # replace the dots with your answer\n"
