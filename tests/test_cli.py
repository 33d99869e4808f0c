import sys
from inspect import signature
from io import BytesIO, TextIOWrapper
from pkgutil import resolve_name

import pytest

from knn_course.cli import main, parse
from knn_course.commands import COMMANDS
from knn_course.lessons import chosen
from knnlib.paths import NOTEBOOKS


@pytest.mark.parametrize("command", ["--no-browser", *COMMANDS.choices])
def test_each_command_fits_its_function(command):
    required = {"questions": [], "homework": ["a", "b"], "grade": ["a", "b"]}.get(command, ["a"])
    arguments = vars(parse([command, *required]))
    if arguments.pop("extras"):
        pytest.importorskip("nbgrader", reason="needs the teach extra")
    function = resolve_name(f"knn_course.{arguments.pop('function')}")
    signature(function).bind(**arguments)  # raises if an argument is missing or unknown


def test_copy_never_overwrites(tmp_path):
    (tmp_path / "01_first_prediction.ipynb").write_text("my work")
    main(["copy", str(tmp_path)])
    assert (tmp_path / "01_first_prediction.ipynb").read_text() == "my work"
    assert len(list(tmp_path.glob("*.ipynb"))) == len(list(NOTEBOOKS.glob("*.ipynb")))


def test_copy_takes_a_choice_of_lessons(tmp_path):
    main(["copy", str(tmp_path), "01-02", "7"])
    assert sorted(path.name[:2] for path in tmp_path.iterdir()) == ["01", "02", "07"]


def test_a_missing_tool_gets_one_line_with_the_fix(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "knn_course.slides.deck", None)
    with pytest.raises(SystemExit, match=r"^.*slides.* is missing.*\[teach\].*$"):
        main(["slides", str(tmp_path)])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("build 77", "no lesson 77"),
        ("build absent.py", "no lesson absent.py"),
        ("build wine.py", "two digits"),
        ("build .", "or its folder"),
        ("build twice", "03_voting.py and .*03_voting_old.py have one number"),
        ("build 03 twice/03_voting.py", "have one number"),
        ("slides 03", "03 looks like a lesson"),
        ("slides 01-03", "01-03 looks like a lesson"),
        ("slides wine.py", "wine.py is a file"),
        ("copy wine.py", "wine.py is a file"),
        ("copy 03", "03 looks like a lesson"),
        ("copy mine 77", "no lesson 77"),
        ("update absent", "no folder absent"),
    ],
)
def test_a_wrong_argument_gets_one_line(tmp_path, monkeypatch, line, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "twice").mkdir()
    for name in ("wine.py", "twice/03_voting.py", "twice/03_voting_old.py"):
        (tmp_path / name).touch()
    with pytest.raises(SystemExit, match=f"^knn-course: .*{words}.*$"):
        main(line.split())


def test_build_leaves_an_installed_course_alone(monkeypatch):
    monkeypatch.setattr("knn_course.lessons.build.IN_A_CLONE", False)
    with pytest.raises(SystemExit, match="built already"):
        main(["build"])


def test_lessons_are_chosen_by_number_range_file_and_folder(tmp_path):
    for name in ("03_mine.py", "20_more.py", "helpers.py"):
        (tmp_path / name).touch()
    sources = chosen(["5", "01-03", "02", str(tmp_path / "20_more.py"), str(tmp_path)])
    assert [source.name[:2] for source in sources] == ["05", "01", "02", "03", "20", "03"]


@pytest.mark.parametrize("line", ["decks --pdf 01 02", "--pdf decks 01 02", "decks 01 --pdf 02"])
def test_options_and_lessons_come_in_any_order(line):
    asked = parse(["slides", *line.split()])
    assert (asked.folder.name, asked.sources, asked.pdf) == ("decks", ["01", "02"], True)


def test_a_name_that_the_terminal_cannot_show(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdout", TextIOWrapper(pipe := BytesIO(), "cp1252"))
    main(["copy", str(tmp_path / "课")])
    sys.stdout.flush()
    assert b": copied " in pipe.getvalue()


def test_inside_the_default_folder_no_second_one_is_sought(tmp_path, monkeypatch, capsys):
    (tmp_path / "my-course").mkdir()
    monkeypatch.chdir(tmp_path / "my-course")
    main(["update"])
    assert "nothing to update" in capsys.readouterr().out
