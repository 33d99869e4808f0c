"""The course's own exercises, in Pyodide in Chromium, through the worker that the site uses."""

import pytest

from knn_course.bundled import asset
from knn_course.folders import write_files
from knnlib.course.exercises import (
    CORRECT,
    UNTOUCHED,
    exercises_in,
    lesson_files,
    solved,
    unsolved,
    without_check,
)

FEWEST = 35


@pytest.mark.slow
def test_each_solution_is_correct_and_each_stub_is_untouched(
    runtime, serving, page, tmp_path, monkeypatch
):
    from knn_course.site import book
    from knn_course.site.chapters import Chapter, Options

    monkeypatch.setattr("knn_course.recording.frames.MOST_FRAMES", 1)
    chapters = [Chapter(source, Options([], True, True, "")) for source in lesson_files()]
    scripts = "".join(asset(f"site/static/{name}.js") for name in ("page", "work", "python"))
    html = f'<meta charset="utf-8"><script>{scripts}</script>'
    write_files(tmp_path, runtime | book.for_the_browser(chapters) | {"index.html": html.encode()})

    verdicts = {}
    with serving(tmp_path) as address:
        for chapter in chapters:
            page.goto(address)
            page.evaluate(
                "pagename => { window.DOCUMENTATION_OPTIONS = { pagename } }", chapter.name
            )
            exercises = [e for e in exercises_in(chapter.source) if e.name in chapter.editors]
            for edition, wanted in ((solved, CORRECT), (unsolved, UNTOUCHED)):
                answers = {e.name: without_check(edition(e.code)) for e in exercises}
                for name in answers:
                    request = {"exercise": name, "answers": answers}
                    reply = page.evaluate("request => python.ask(request, document.body)", request)
                    verdicts[name, wanted] = reply
    assert {case: reply for case, reply in verdicts.items() if reply["verdict"] != case[1]} == {}
    assert len(verdicts) >= 2 * FEWEST
