"""In JupyterLab, nothing on the screen gives a guess away before the student asks."""

import re
from pathlib import Path

import nbformat
import pytest

from benchmarks.lab import command, go_to_cell, open_notebook
from knn_course.lessons import notebook
from knnlib.course.exercises import unsolved

expect = pytest.importorskip("playwright.sync_api", reason="needs the teach extra").expect
expect.set_options(timeout=60_000)

LESSON = """
# %% setup
import matplotlib.pyplot as plt
import pandas as pd
from knnlib.course import explore
# %% reveal
print("<b>", 6 * 7)
plt.figure(figsize=(1, 1)).gca()
plt.show()
print("after" + "wards")
pd.Series({"sum": 500 + 55}).to_frame()
# %% spoiler [markdown]
# The reason.
# %% reveal
explore.regions()
# %%
print("in the", "open")
# %% reveal
print(8 * 9)
1 / 0
"""
RESULTS = re.compile("42|afterwards|555|72|The reason")


def test_results_stay_folded_after_run_all_and_in_the_saved_notebook(page, server, tmp_path):
    (source := tmp_path / "20_guesses.py").write_text(LESSON)
    nbformat.write(notebook(source, unsolved), Path(server["root_dir"], "guesses.ipynb"))
    page.set_viewport_size({"width": 1280, "height": 2400})
    open_notebook(page, server, "guesses.ipynb")
    screen, folds = page.locator(".jp-Notebook"), page.locator(".knn-guess")

    def shut_until_asked():
        expect(folds).to_have_count(3)
        expect(screen).to_contain_text("ZeroDivisionError", use_inner_text=True)
        expect(screen).to_contain_text("in the open", use_inner_text=True)
        expect(screen).not_to_contain_text(RESULTS, use_inner_text=True)
        expect(screen.locator("img:visible")).to_have_count(0)
        for summary in folds.locator("summary").all():
            summary.click()
        expect(folds.first).to_contain_text(re.compile(r"<b> 42\s+afterwards[\s\S]*555"))
        expect(screen.locator("img:visible")).to_have_count(2)

    command(page, "notebook:run-all-cells")
    expect(page.locator(".knn-explorer")).to_be_attached()
    shut_until_asked()
    page.get_by_role("slider").first.press("ArrowRight")
    expect(page.locator(".knn-picture")).to_have_attribute("alt", re.compile("k = 6,"))

    command(page, "docmanager:save")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    open_notebook(page, server, "guesses.ipynb")
    shut_until_asked()
    go_to_cell(page, "The reason").locator("summary").click()
    expect(screen.get_by_text("The reason.").last).to_be_visible()
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
