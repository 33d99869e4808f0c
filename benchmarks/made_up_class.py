"""Submissions as students make them: right answers in many styles, and wrong ones.

A style takes a question, and gives the cells that replace its answer's cell: code as text, and any
other cell as a dict. It gives None if it does not suit the question.
"""

import json
import re
from collections.abc import Callable, Mapping
from random import Random
from textwrap import indent
from typing import Any

from knn_course.homework.cells import cell
from knn_course.homework.papers import Homework
from knn_course.homework.questions import Question
from knn_course.homework.roster import Student
from knnlib.course.exercises import builtin

ESSAY = "I would compare it with the baseline."
Style = Callable[[Question], Any]


def handed_in(homework: Homework, student: Student, answers: Mapping[str, Any]) -> bytes:
    """The student's paper, with these cells in place of the answers' own, by question."""
    notebook = json.loads(homework.paper(student).path.read_bytes())
    for i, template in reversed(list(enumerate(homework.templates))):
        given = notebook["cells"][3 + 2 * i]
        typed = answers.get(template.name, given)
        typed = typed if isinstance(typed, list) else [typed]
        cells = [given | {"source": one} if isinstance(one, str) else one for one in typed]
        notebook["cells"][3 + 2 * i : 4 + 2 * i] = cells
    return json.dumps(notebook).encode()


def answers_in(style: Style, homework: Homework, student: Student) -> dict[str, Any]:
    """An answer to each question: in this style where it suits, and otherwise the worked one."""
    questions = homework.paper(student).questions
    return {q.template.name: (style(q) or q.worked) if q.key else ESSAY for q in questions}


def each(change: Callable[[Any], Any], value: Any, kind: type = float) -> Any:
    if isinstance(value, list):
        return [each(change, item, kind) for item in value]
    if isinstance(value, dict):
        return {name: each(change, item, kind) for name, item in value.items()}
    return change(value) if isinstance(value, kind) else value


def typed(write: Callable[[Any], Any], kind: Any = object) -> Style:
    """A value that is typed in, as the code that `write` gives for the right one."""

    def style(question: Question) -> str | None:
        assert question.key
        value = builtin(question.key.answer)
        code = isinstance(value, kind) and not question.key.cases and write(value)
        return f"{question.template.variable} = {code}" if code else None

    return style


def changed(change: Callable[[Any], Any], kind: type = float) -> Style:
    """A value with each float, or each item of another kind, changed."""
    return typed(
        lambda value: each(change, value, kind) != value and repr(each(change, value, kind))
    )


def wrapped(result: str, arguments: str = "given") -> Style:
    """A function that calls the solution, which gives `got`, and then returns `result`."""

    def style(question: Question) -> str | None:
        name = question.template.variable
        inner = question.worked.replace(f"def {name}(", f"def _{name}(")
        outer = f"def {name}(*given):\n    got = _{name}(*{arguments})\n    return {result}"
        return f"{inner}\n\n{outer}" if inner != question.worked else None

    return style


def helper_below(question: Question) -> list[str] | None:
    both = wrapped("got")(question)
    return both and list(reversed(both.rsplit("\n\n", 1)))


def global_reused(question: Question) -> list[str] | None:
    code = wrapped("np.multiply(got, factor)")(question)
    return code and [f"factor = 1\n{code}", "factor = 7"]


def needs_arrays(question: Question) -> str | None:
    takes_lists = question.key and any(isinstance(case[0], list) for case in question.key.cases)
    return wrapped("got", "[one.tolist() for one in given]")(question) if takes_lists else None


def renamed(question: Question) -> str:
    return re.sub(rf"\b{question.template.variable}\b", "my_answer", question.worked)


def known_mistake(question: Question) -> str | None:
    assert question.key
    values = [wrong for wrong in question.key.mistakes.values() if not callable(wrong)]
    return f"{question.template.variable} = {builtin(values[0])!r}" if values else None


def is_flat(values: list[Any], kind: type = object) -> bool:
    return all(isinstance(one, kind) and not isinstance(one, list) for one in values)


# These earn full marks with no one's help.
RIGHT: dict[str, Style] = {
    "as worked": lambda q: q.worked,
    "three decimals": changed(lambda x: round(x, 3)),
    "three decimals, cut off": changed(lambda x: int(x * 1000) / 1000),
    "two decimals": changed(lambda x: round(x, 2) or x),
    "percentages": changed(lambda x: round(100 * x, 1) if 0.01 < x < 1 else x),
    "percentages as text": changed(lambda x: f"{x:.1%}" if 0.01 < x < 1 else x),
    "numbers as text": changed("{:.4f}".format),
    "capitals": changed(lambda text: f" {text.swapcase()}", str),
    "keys in capitals": typed(
        lambda d: {k.replace("_", " ").title(): v for k, v in d.items()}, dict
    ),
    "a dict's values": typed(lambda d: repr(tuple(d.values())), dict),
    "a Series": typed(lambda v: is_flat(list(v)) and f"pd.Series({v})", list | dict),
    "a DataFrame": typed(lambda v: f"pd.DataFrame({v})", list),
    "a column": typed(lambda v: is_flat(v) and f"np.array({v}, object).reshape(-1, 1)", list),
    "brackets too many": typed(lambda v: repr([v])),
    "a generator": typed(lambda v: f"(one for one in {v})", list),
    "one text": typed(lambda v: is_flat(v) and repr(", ".join(map(str, v))), list),
    "a Fraction": typed(lambda x: f"__import__('fractions').Fraction('{x:.6f}')", float),
    "float32": typed(lambda x: f"np.float32({x})", float),
    "a helper below": helper_below,
    "a global that a later cell reuses": global_reused,
    "rounds its result": wrapped("np.round(got, 3)"),
    "returns an array": wrapped("np.array([got])"),
    "needs arrays": needs_arrays,
    "empties its arguments": wrapped("([a.clear() for a in given if isinstance(a, list)], got)[1]"),
    "%%time": lambda q: f"%%time\n{q.worked}",
    "%%capture": lambda q: f"%%capture shown\n{q.worked}",
    "%time in a loop": lambda q: f"for _ in range(2):\n    %time total = 1 + 1\n{q.worked}",
    "magics and a shell command": lambda q: f"%matplotlib inline\n!echo hello\n{q.worked}",
    "an import that is not needed": lambda q: f"import no_such_package\n{q.worked}",
    "in a main block": lambda q: f"if __name__ == '__main__':\n{indent(q.worked, '    ')}",
    "indented": lambda q: indent(q.worked, "  "),
    "Windows line ends": lambda q: q.worked.replace("\n", "\r\n"),
    "below the stub": lambda q: [q.stub, q.worked],
    "a second try": lambda q: [f"{q.template.variable} = 0", q.worked, "1 / 0"],
}
# These are right too, and no program can be sure of it.
DOUBTFUL: dict[str, Style] = {
    "above the stub": lambda q: [q.worked, q.stub],
    "overwritten": lambda q: [q.worked, f"{q.template.variable} = 0"],
    "turned to Markdown": lambda q: cell("markdown", q.worked),
    "turned to a raw cell": lambda q: cell("raw", q.worked),
    "in Markdown, beside an error": lambda q: ["1 / 0", cell("markdown", q.worked)],
    "under another name": renamed,
    "commented out": lambda q: indent(q.worked, "# "),
    "a package that the grader lacks": lambda q: (
        f"from absent import yes\nif yes:\n{indent(q.worked, '    ')}"
    ),
    "a file of their own": lambda q: f"with open('mine.csv'):\n{indent(q.worked, '    ')}",
    "prints its result": wrapped("print(got)"),
    "returns more": wrapped("{'result': got, 'calls': 1}"),
    "only printed": typed(lambda v: f"...\nprint({v!r})"),
    "a unit": typed(lambda x: f"{x:.3f} units", float),
    "a decimal comma": typed(lambda x: f"{x:.3f}".replace(".", ",").replace(",0", ", 0."), float),
    "in a sentence": typed(lambda v: repr(f"I get {v}, I think.")),
    "no quotes": typed(lambda v: is_flat(v, str) and f"[{', '.join(v)}]", list),
    "longer labels": changed(lambda text: f"it is {text}", str),
    "other keys": typed(lambda d: {f"my {name}": part for name, part in d.items()}, dict),
    "a flat table": typed(lambda v: not is_flat(v) and f"np.ravel({v})", list),
    "a percentage, cut off": changed(lambda x: int(1000 * x) / 10 - 0.1 if 0.1 < x < 1 else x),
    "a dict's values in another order": typed(
        lambda d: [*d.values()][1:] + [*d.values()][:1], dict
    ),
    "rounded on the way": changed(lambda x: round(x + 0.007, 3)),
}
WRONG: dict[str, Style] = {
    "blank": lambda q: q.stub,
    "a known mistake": known_mistake,
    "other numbers": changed(lambda x: round(1.5 * abs(x) + 0.3, 3)),
    "other labels": typed(
        lambda v: is_flat(v, str) and repr(v[:1] * len(v)) != repr(v) and v[:1] * len(v), list
    ),
    "other numbers, in a column": typed(
        lambda v: is_flat(v, float) and [[3 * x + 9] for x in v], list
    ),
    "another function": wrapped("np.add(got, 0.4)"),
    "returns nothing": wrapped("None"),
    "an error": lambda q: f"{q.template.variable} = 1 / 0",
}
STYLES = RIGHT | DOUBTFUL | WRONG


def mixed(homework: Homework, student: Student, rng: Random) -> tuple[bytes, dict[str, str]]:
    """A notebook with a style of its own for each question, and the names of those styles."""
    answers, names = {}, {}
    for question in homework.paper(student).questions:
        name, answers[question.template.name] = question.template.name, ESSAY
        styles = rng.choices([RIGHT, DOUBTFUL, WRONG], [6, 1, 3])[0]
        if question.key:
            suited = {one: cells for one, style in styles.items() if (cells := style(question))}
            names[name], answers[name] = rng.choice(list(suited.items()))
    return handed_in(homework, student, answers), names
