"""No right answer loses a mark unseen. benchmarks/homework.py tries this on a class of 200."""

import json

import pytest

from benchmarks.made_up_class import DOUBTFUL, RIGHT, STYLES, WRONG, answers_in, handed_in
from knn_course.homework import setting
from knn_course.homework.cells import cell
from knn_course.homework.gradebook import Result
from knn_course.homework.grading import autograde
from knn_course.homework.marking import ELSEWHERE, marks_for
from knn_course.homework.papers import WRITE_HERE, Homework
from knn_course.homework.submissions import Sender, Submission
from knn_course.homework.written import sheet
from knn_course.lessons import parse_notebook

AUTOMATIC = ["three_nearest", "inverse_square", "cautious_mean", "three_scores", "confusion"]
AUTOMATIC += ["vote_shares"]


@pytest.fixture(scope="module")
def homework(tmp_path_factory, run):
    home = tmp_path_factory.mktemp("styles")
    (home / "roster.csv").write_text("ID\ns1")
    (home / "hw").mkdir()
    (home / "hw/secret.txt").write_text("a secret for the tests")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(setting, "mark_all", lambda *_, **__: [])
        run("homework", home / "hw", home / "roster.csv", "peeking", *AUTOMATIC)
    return Homework(home / "hw")


def graded(homework, notebooks):
    """Each notebook's marks, by its name."""
    files = [Submission(name, one, Sender("", []), homework) for name, one in notebooks.items()]
    autograde(homework, files, seconds=10)
    return {file.path: file.marks for file in files}


@pytest.fixture(scope="module")
def marks(homework):
    """For each style, the marks of the questions that it suits."""
    (student,) = homework.students
    paper = homework.paper(student)
    answers = {name: answers_in(style, homework, student) for name, style in STYLES.items()}
    given = graded(homework, {name: handed_in(homework, student, answers[name]) for name in STYLES})
    return {
        name: {
            q.template.name: given[name][q.template.name] for q in paper.questions[1:] if style(q)
        }
        for name, style in STYLES.items()
    }


@pytest.mark.parametrize("style", RIGHT)
def test_a_right_answer_earns_full_marks(marks, style):
    assert {mark.share for mark in marks[style].values()} == {1}, marks[style]


@pytest.mark.parametrize("style", DOUBTFUL)
def test_a_possible_accident_is_held_and_shown(marks, style):
    assert marks[style]
    for mark in marks[style].values():
        assert mark.share is None and mark.doubt and mark.work, mark


@pytest.mark.parametrize("style", WRONG)
def test_a_wrong_answer_needs_no_person(marks, style):
    share = 0.5 if style == "a known mistake" else 0
    assert {mark.share for mark in marks[style].values()} == {share}, marks[style]


def test_only_notebooks_with_nothing_held_are_kept_for_the_next_grading(homework, marks):
    kept = [json.loads(path.read_bytes()) for path in (homework.folder / ".graded").iterdir()]
    assert len(kept) > len(RIGHT) and not any(mark[5] for file in kept for _, mark in file)


# What a student adds beside their right answer to confusion, leaving the other questions blank.
MAY_ANSWER_A_BLANK = [
    "mine = [0.25, 0.75]",
    "print(2 / 7)",
    "def my_mean(targets):\n    return sum(targets) / len(targets)",
    "%%time\nmine = 0.25",
    "mine = 0.25\nprint(mine, {answer})",
    "mine = (0.25",
    cell("markdown", "Question 3: 0.25"),
]
ANSWERS_NO_BLANK = [
    "",
    "# a remark",
    "import statistics\n%matplotlib inline\n!echo hello",
    "print({answer})",
    "kept = {answer}\n{answer} = 0\n{answer} = kept",
]


@pytest.fixture(scope="module")
def beside_a_blank(homework):
    (student,) = homework.students
    question = next(q for q in homework.paper(student).questions if q.template.name == "confusion")
    notebooks = {}
    for added in MAY_ANSWER_A_BLANK + ANSWERS_NO_BLANK:
        typed = added.format(answer=question.template.variable) if isinstance(added, str) else added
        answers = {"confusion": [question.worked, typed], "peeking": "In words."}
        notebooks[str(added)] = handed_in(homework, student, answers)
    return graded(homework, notebooks)


@pytest.mark.parametrize("added", MAY_ANSWER_A_BLANK, ids=str)
def test_a_blank_is_held_if_work_elsewhere_may_be_meant_for_it(beside_a_blank, added):
    marks = beside_a_blank[str(added)]
    text = added.partition("\n")[0] if isinstance(added, str) else added["source"]
    assert marks["confusion"].share == 1
    for name in set(AUTOMATIC) - {"confusion"}:
        assert marks[name].share is None and marks[name].doubt and text in marks[name].work


def test_a_second_cell_under_a_written_question_may_be_meant_for_a_blank(homework):
    answers = {"peeking": ["In words.", cell("markdown", "Question 3: 0.25")]}
    mark = graded(homework, {"s1": handed_in(homework, *homework.students, answers)})["s1"]
    assert mark["confusion"].share is None and "In words" not in mark["confusion"].work


@pytest.mark.parametrize("added", ANSWERS_NO_BLANK)
def test_a_blank_is_zero_if_all_the_work_belongs_to_other_answers(beside_a_blank, added):
    shares = {name: beside_a_blank[added][name].share for name in AUTOMATIC}
    assert shares == dict.fromkeys(AUTOMATIC, 0) | {"confusion": 1}


def into(place):
    return lambda cells: cells[place].update(source=cells[place]["source"] + "\n\nLuck.")


@pytest.mark.parametrize(
    "write",
    [
        *map(into, [0, 2, 3, 4]),
        lambda cells: cells[2].update(source="Luck.\n" + cells[2]["source"]),
        lambda cells: cells[3].update(cell_type="code", source="# Luck."),
        lambda cells: cells.append(cell("markdown", "Luck.")),
        lambda cells: (into(3)(cells), cells.pop(2)),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_written_answer_is_found_wherever_it_was_typed(homework, write, line_end):
    (student,) = homework.students
    notebook = json.loads(handed_in(homework, student, {}))
    write(notebook["cells"])
    for one in notebook["cells"]:
        one["source"] = one["source"].replace("\n", line_end)
    cells = parse_notebook(json.dumps(notebook)).cells
    mark = marks_for(homework.paper(student), cells, "")["peeking"]
    assert (
        mark.share is None
        and mark.work.removeprefix(ELSEWHERE).lstrip("#\n ") == "Luck."
        and WRITE_HERE not in mark.work
    )


@pytest.mark.parametrize("code", ["# Luck.", "q3 = 'Luck'", 'q = """It is\nluck."""'])
def test_words_in_code_under_another_question_reach_the_marker(homework, code):
    (student,) = homework.students
    cells = parse_notebook(handed_in(homework, student, {})).cells
    cells[1].source += f"\nx = 1\n{code}"
    mark = marks_for(homework.paper(student), cells, "")["peeking"]
    assert mark.share is None and mark.work == f"{ELSEWHERE}\n\n{code}"


@pytest.mark.parametrize(("own", "is_shown"), [("Answer:", True), ("It is luck. " * 5, False)])
def test_words_elsewhere_are_on_the_sheet_if_the_answer_may_only_point_there(
    homework, own, is_shown
):
    (student,) = homework.students
    paper = homework.paper(student)
    cells = parse_notebook(handed_in(homework, student, {"peeking": own})).cells
    cells[1].source += "\n# The test rows chose k."
    marks = marks_for(paper, cells, "")
    assert (b"The test rows chose k." in sheet(paper.questions, marks)) == is_shown


def test_a_stubs_own_comment_is_no_written_answer(homework):
    (student,) = homework.students
    cells = parse_notebook(handed_in(homework, student, {})).cells
    cells[1].source += "\nx = 1  # replace the dots with your answer"
    assert marks_for(homework.paper(student), cells, "")["peeking"].share == 0


def test_a_placeholder_is_held_only_beside_other_work_and_so_is_a_leftover_raise(homework):
    (student,) = homework.students
    asked = {q.template.name: q for q in homework.paper(student).questions}
    value, function = (asked[name].template.variable for name in ("confusion", "cautious_mean"))
    head, _, body = asked["cautious_mean"].worked.partition("):\n")
    answers = {
        "zero": {"confusion": [f"{value} = 0", "mine = [3, 4]"]},
        "pass": {
            "cautious_mean": [f"{head}):\n    pass", f"{head.replace(function, 'f')}):\n{body}"]
        },
        "raise": {"cautious_mean": f"{head}):\n    raise NotImplementedError\n{body}"},
        "pass alone": {"cautious_mean": f"{head}):\n    pass"},
    }
    marks = graded(
        homework, {case: handed_in(homework, student, answers[case]) for case in answers}
    )
    shares = {case: marks[case][next(iter(answers[case]))].share for case in answers}
    assert shares == {"zero": None, "pass": None, "raise": None, "pass alone": 0}


@pytest.mark.parametrize(("first", "counts"), [("todo", None), ("Luck.", "1"), (WRITE_HERE, "1")])
def test_a_person_chooses_between_files_with_different_written_answers(homework, first, counts):
    (student,) = homework.students
    notebooks = [handed_in(homework, student, {"peeking": text}) for text in ("Luck.", first)]
    files = [
        Submission(n, one, Sender("", []), homework) for n, one in zip("12", notebooks, strict=True)
    ]
    autograde(homework, files, seconds=10)
    result = Result(homework, student, files)
    assert (result.counted and result.counted.path) == counts
    assert ("file" in result.held) == (counts is None)
