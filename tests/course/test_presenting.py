"""Presenting live, in a real JupyterLab on a projector's screen."""

import re
from pathlib import Path

import nbformat
import pytest

from benchmarks.lab import command, go_to_cell, open_notebook
from knn_course.lessons.notebooks import notebook
from knnlib.course.exercises import unsolved

expect = pytest.importorskip("playwright.sync_api", reason="needs the teach extra").expect
expect.set_options(timeout=30_000)

LESSON = """
# %% slide [markdown]
# # Title
# %% quiz [markdown]
# ## Which?
#
# - [x] This.
#   Because.
# - [ ] That.
#   Not so.
# %% setup
from knnlib.course import explore, side_by_side
runs = 0
# %% slide [markdown] heading="Counting"
# Some words.
# %%
runs += 1
print(f"ran {runs} times")
# %% notes [markdown]
# For the speaker.
# %% slide [markdown]
# ## A guess
# %% reveal
print(6 * 7)
# %% fragment [markdown]
# Afterwards.
# %% slide [markdown]
# ## A picture
# Move k.
# %%
explore.regions()
# %% slide [markdown]
# ## A listing
# %%
side_by_side("nearest")
# %% slide [markdown]
# ## A long slide
# %%
print("line\\n" * 25 + "the " + "end")
# %% slide [markdown]
# ## Last
"""
SMALLEST = """() => Math.min(...[...document.querySelectorAll(".knn-presenting *")]
    .filter((e) => e.checkVisibility() && [...e.childNodes].some((n) => n.data?.trim()))
    .map((e) => parseFloat(getComputedStyle(e).fontSize)))"""


@pytest.fixture
def screen(page, server, tmp_path):
    """The lesson, open at its first cell. Gives what a room would see."""
    (source := tmp_path / "20_live.py").write_text(LESSON)
    name = f"{tmp_path.name}.ipynb"
    nbformat.write(notebook(source, unsolved), Path(server["root_dir"], name))
    open_notebook(page, server, name)
    yield page.locator(".knn-presenting .jp-Cell:visible")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")


def present_from(page, text):
    go_to_cell(page, text)
    page.get_by_role("button", name="Present", exact=True).click()


def test_each_press_is_one_step_in_large_type(page, screen):
    command(page, "notebook:run-all-cells")
    page.get_by_role("button", name="Present", exact=True).click()
    steps = [
        ["Title"],
        [r"A\. This\.\s+B\. That\.\s*$"],
        [r"Right\. Because[\s\S]*No\. Not so"],
        ["Some words", "ran 1 times"],
        ["A guess", r"print\(6 \* 7\)\s*$"],
        ["A guess", "42"],
        ["A guess", "42", "Afterwards"],
        ["A picture", "weights"],
        ["A listing", "def nearest"],
    ]
    for cells in steps:
        expect(screen).to_have_text([re.compile(text) for text in cells], use_inner_text=True)
        expect(screen.last).to_be_in_viewport(ratio=0.99)
        assert page.evaluate(SMALLEST) >= 20
        if cells[0] == "A picture":  # a slider keeps the arrow keys only if Tab led to it
            page.keyboard.press("Tab")
            screen.get_by_role("slider").press("ArrowRight")
            expect(screen.locator(".knn-picture")).to_have_attribute("alt", re.compile("k = 6,"))
            screen.get_by_role("slider").click()
        page.keyboard.press("Space" if cells[0] == "A picture" else "PageDown")

    page.keyboard.press("PageDown")
    expect(screen.first).to_contain_text("A long slide")
    assert screen.last.bounding_box()["y"] < 0
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect(screen).to_have_text([re.compile("Last")])
    page.keyboard.press("PageUp")
    expect(screen.first).to_contain_text("A long slide")
    page.keyboard.press("Escape")
    expect(screen).to_have_count(0)
    expect(page.locator("#jp-MainMenu")).to_be_visible()
    expect(page.locator(".jp-Cell.jp-mod-active")).to_be_in_viewport()
    expect(go_to_cell(page, "For the speaker")).to_be_in_viewport()


def test_running_and_editing_never_lose_the_slide(page, screen):
    go_to_cell(page, "runs = 0")
    command(page, "notebook:run-cell")
    present_from(page, "For the speaker")
    assert "Counting" in screen.first.evaluate("e => getComputedStyle(e, '::before').content")
    for count in (1, 2):
        page.keyboard.press("Shift+Enter")
        expect(screen.last).to_contain_text(f"ran {count} times")

    page.keyboard.press("Enter")
    expect(screen.last.locator(".cm-content")).to_be_focused()
    page.keyboard.type("runs = 10; ")
    page.keyboard.press("Shift+Enter")
    expect(screen.last).to_contain_text("ran 11 times")

    page.keyboard.press("Alt+Enter")  # JupyterLab's own: run, and add a cell
    expect(screen).to_have_count(3)
    expect(screen.last.locator(".cm-content")).to_be_focused()
    page.keyboard.type("runs * 3")
    page.keyboard.press("Shift+Enter")
    expect(screen.last).to_contain_text("33")
    for key in ("ArrowDown", "ArrowDown", "d", "d"):  # towards the notes, and then delete
        page.keyboard.press(key)
        page.wait_for_timeout(100)
    expect(screen).to_have_text([re.compile("Some words"), re.compile("ran 11 times")])

    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")  # a guess that has not been run is run now
    expect(screen.last).to_contain_text("42")
    page.keyboard.press("PageDown")
    expect(screen.last).to_contain_text("Afterwards")
