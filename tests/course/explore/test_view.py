"""Explorers in a real JupyterLab, on a small laptop's screen."""

import re
from ast import literal_eval
from pathlib import Path
from uuid import uuid4

import nbformat
import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from nbformat import v4

from benchmarks.lab import command, go_to_cell
from knn_course import KERNEL
from knnlib.course import explore
from tests.course.drawing import pixels

expect = pytest.importorskip("playwright.sync_api", reason="needs the teach extra").expect
expect.set_options(timeout=60_000)
SESSION = "jupyterapp.shell.currentWidget?.sessionContext"
PROSE = "A paragraph of the lesson, which goes on for some time. " * 9


@pytest.fixture(scope="module")
def page(browser, server):
    """One page for all of these tests, since JupyterLab takes long to load."""
    with browser.new_page(viewport={"width": 1366, "height": 650}, has_touch=True) as opened:
        opened.goto(f"{server['url']}lab?token={server['token']}&reset")
        opened.wait_for_function("window.jupyterapp?.restored", timeout=90_000)
        yield opened


def open_in(page, name):
    command(page, "docmanager:open", path=name)
    page.wait_for_function(f"{SESSION}?.kernelDisplayStatus === 'idle'", timeout=90_000)


def close(page):
    command(page, "docmanager:save")
    page.evaluate(f"{SESSION}.shutdown()")
    page.evaluate("jupyterapp.shell.currentWidget.dispose()")


@pytest.fixture
def start(page, server):
    """Open a notebook of these cells, each under a heading and above a paragraph."""

    def start(*calls):
        name, cells = f"{uuid4().hex}.ipynb", []
        for code in ("from knnlib.course import diagrams, explore", *calls):
            cells += [v4.new_markdown_cell("## A heading"), v4.new_code_cell(code)]
            cells += [v4.new_markdown_cell(PROSE)]
        made = v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
        nbformat.write(made, Path(server["root_dir"], name))
        open_in(page, name)
        return name

    yield start
    close(page)


def run_all(page, call):
    command(page, "notebook:run-all-cells")
    cell = go_to_cell(page, call)
    expect(cell.locator(".knn-picture")).to_be_visible()
    return cell


def says(cell, words):
    expect(cell.locator(".knn-picture")).to_have_attribute("alt", re.compile(words))


def test_keys_drags_clicks_and_menus(page, start):
    start("explore.regions()", "explore.weights()")
    cell = run_all(page, "explore.regions")
    expect(cell.locator("img:visible")).to_have_count(1)
    expect(cell.get_by_text("To get the controls")).to_be_hidden()
    k = cell.get_by_role("slider", name="k")
    k.press("ArrowRight")
    says(cell, "k = 6,")
    expect(k).to_have_attribute("aria-valuetext", "6")

    k.press("Home")
    says(cell, "k = 1,")
    k.blur()
    idle = pixels(k.screenshot())
    assert np.isclose(idle, (0, 0.45, 0.7), atol=0.05).all(axis=2).sum() > 200  # a blue handle
    track = k.bounding_box()
    x, y = track["x"] + 11, track["y"] + track["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 100, y, steps=20)
    assert 5 < int(k.get_attribute("aria-valuetext")) <= 15
    page.mouse.move(1300, y, steps=100)
    page.mouse.up()
    says(cell, "k = 228,")
    k.press("ArrowRight")
    k.press("ArrowLeft")
    says(cell, "k = 227,")
    before = cell.locator(".knn-picture").get_attribute("alt")
    cell.get_by_role("combobox", name="weights").select_option("1/d²")
    expect(cell.locator(".knn-picture")).not_to_have_attribute("alt", before)

    cell = go_to_cell(page, "explore.weights")
    cell.get_by_role("slider", name="weights").press("End")
    canvas = explore.weights().canvas
    across, up = (canvas.axes[0].transData - canvas.figure.transFigure).transform((2, 0.3))
    cell.locator(".knn-picture").click(position={"x": 760 * across + 3, "y": 400 * (1 - up)})
    says(cell, "say B. Distance 0 takes all")
    expect(cell.get_by_role("slider", name="query y")).to_have_attribute("aria-valuetext", "0.3")


def in_kernel(page, expression):
    """The value of a Python expression in the notebook, if it is a literal."""
    return literal_eval(
        page.evaluate(
            f"""async it => (await {SESSION}.session.kernel.requestExecute(
                {{code: "", user_expressions: {{it}}}}).done).content.user_expressions.it""",
            expression,
        )["data"]["text/plain"]
    )


def test_the_playground_by_mouse_touch_and_keyboard(page, start):
    data = [[0, 0], [4, 0], [8, 4]], ["a", "a", "b"]
    start(f"playground = explore.playground(*{data})\nplayground")
    cell = run_all(page, "explore.playground")
    picture, canvas = cell.locator(".knn-picture"), explore.playground(*data).canvas

    def at(*place):
        box = picture.bounding_box()
        across, up = (canvas.axes[0].transData - canvas.figure.transFigure).transform(place)
        return {"x": box["x"] + across * box["width"], "y": box["y"] + (1 - up) * box["height"]}

    def holds(points, labels):
        X, y = in_kernel(page, "playground.X.tolist(), playground.y.tolist()")
        assert y == list(labels) and np.array(X) == pytest.approx(np.array(points), abs=0.05)

    page.mouse.move(**at(7, 3))
    says(cell, "neighbors say b")
    page.mouse.move(**at(4.1, 0.1))
    page.mouse.down()
    page.mouse.move(**at(7, 2), steps=30)
    page.mouse.up()
    page.mouse.move(**at(7, 2.5))
    says(cell, "neighbors say a")
    page.mouse.click(**at(2, 4))
    page.mouse.move(**at(2, -2))
    says(cell, "these 4 points")
    holds([[0, 0], [7, 2], [8, 4], [2, 4]], "aaba")

    cell.get_by_role("combobox", name="click to").select_option("add b")
    page.touchscreen.tap(**at(1, 2))
    says(cell, "these 5 points")
    finger = page.context.new_cdp_session(page)

    def slide(*places):
        for kind, place in zip(["touchStart", "touchMove", "touchMove"], places, strict=True):
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [at(*place)]})
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    slide((0, 0), (1, 1), (3, 3))
    slide((5, 4), (6, 4), (7, 4))  # from an empty place, it only points
    says(cell, "neighbors say b")
    page.touchscreen.tap(**at(5, 0))
    says(cell, "these 6 points")
    holds([[3, 3], [7, 2], [8, 4], [2, 4], [1, 2], [5, 0]], "aababb")

    step = 0.1 / (canvas.axes[0].bbox.width / canvas.figure.dpi) * canvas.axes[0].viewLim.width
    cell.get_by_role("slider", name="k").press("Shift+Tab")
    for key in ["Shift+ArrowUp"] * 3 + ["ArrowLeft"] * 5 + ["Enter", "Shift+ArrowUp"]:
        page.keyboard.press(key)
    page.keyboard.press("ArrowDown")
    says(cell, "neighbors say b")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    says(cell, "these 8 points")
    holds(
        [[3, 3], [7, 2], [8, 4], [2, 4], [1, 2], [5, 3 * step], *[[5 - 5 * step, 4 * step]] * 2],
        "aababbbb",
    )
    cell.get_by_role("combobox", name="click to").select_option("remove a point")
    picture.press("Enter")
    says(cell, "neighbors say")
    assert in_kernel(page, "len(playground.y)") == 7
    expect(cell).to_have_class(re.compile("jp-mod-active"))  # JupyterLab took none of the keys


def test_a_button_draws_a_fresh_sample(page, start):
    start("explore.samples()")
    cell = run_all(page, "explore.samples")
    cell.get_by_role("button", name="fresh sample").click()
    page.keyboard.press("Enter")
    page.keyboard.press("Space")
    says(cell, "Sample 4")


def test_shift_enter_leaves_picture_and_controls_in_view(page, start):
    calls = ["explore.neighbors()", "explore.regions()", "explore.weights()"]
    start(*calls)
    go_to_cell(page, "import").focus()
    for call in ["import", *calls]:
        cell = page.locator(".jp-CodeCell", has_text=call)
        while "jp-mod-active" not in cell.get_attribute("class"):
            page.keyboard.press("Shift+Enter")
            page.wait_for_timeout(250)
        page.keyboard.press("Shift+Enter")
        if call != "import":
            expect(cell.locator(".knn-picture")).to_be_visible()
            expect(cell.locator(".knn-controls")).to_be_in_viewport(ratio=1)
            expect(cell.locator(".knn-picture")).to_be_in_viewport(ratio=0.99)


def test_a_picture_that_lags_behind_its_controls_says_so(page, start):
    start("explore.weights()")
    cell = run_all(page, "explore.weights")
    slider, status = cell.get_by_role("slider", name="k"), cell.get_by_role("status")
    hold = "import time\nwith explore.explorer.styled(): time.sleep(3)"
    page.evaluate(f"code => {{ {SESSION}.session.kernel.requestExecute({{code}}) }}", hold)
    page.wait_for_timeout(300)
    slider.press("ArrowLeft")
    expect(status).to_contain_text("Waiting for Python")
    says(cell, "k = 6,")
    expect(status).to_be_empty()

    page.evaluate(f"{SESSION}.restartKernel()")
    expect(status).to_contain_text("run the notebook from its first cell")
    expect(slider).to_be_disabled()
    cell = run_all(page, "explore.weights")
    expect(status).to_be_empty()
    slider.press("ArrowRight")
    says(cell, "k = 8,")


def test_a_reopened_notebook_shows_stills_with_alt_text_and_advice_that_works(page, start):
    name = start("diagrams.folds()", "explore.neighbors()")
    run_all(page, "explore.neighbors")
    close(page)
    open_in(page, name)
    expect(go_to_cell(page, "folds").get_by_alt_text("Each fold takes one turn")).to_be_visible()
    cell = go_to_cell(page, "explore.neighbors")
    expect(cell).to_contain_text("model not found")  # JupyterLab has given up on the widget
    expect(cell.locator("img:visible")).to_have_attribute("alt", re.compile("With k = 5"))
    assert "model not found" not in cell.inner_text()
    assert "run the notebook from its first cell down to this one" in cell.inner_text()
    command(page, "notebook:run-all-above")
    go_to_cell(page, "explore.neighbors")
    command(page, "notebook:run-cell")
    says(cell, "k = 5,")
    expect(cell.locator("img:visible")).to_have_count(1)


def test_a_loop_that_only_some_k_reaches_is_stopped_under_the_slider(page, start):
    start(
        "def classify(points, labels, query, k):\n"
        "    while k == 6:\n"
        "        print(k)\n"
        "    return labels[0]\n"
        "explore.compare(classify)"
    )
    cell = run_all(page, "explore.compare")
    for words in ("k = 6,.*Does every loop end", "k = 7, yours differs"):
        cell.get_by_role("slider").press("ArrowRight")
        says(cell, words)


def test_outside_jupyterlab_the_live_picture_replaces_the_still_one(browser):
    """A bare page with the two outputs, and the least that any front end gives a widget."""
    explorer, shell = explore.weights(), InteractiveShell.instance()
    with capture_output() as captured:
        shell.display_formatter.format(explorer)
    view = explorer.view
    with browser.new_page() as page:
        page.set_content(f"<div>{captured.outputs[0].data['text/html']}</div><main></main>")
        expect(page.locator("img:visible")).to_have_count(1)
        page.evaluate(
            """async (state) => {
                const module = `data:text/javascript,${encodeURIComponent(state._esm)}`;
                const model = { get: (key) => state[key], on() {} };
                const el = document.querySelector("main");
                (await import(module)).default.render({ model, el });
            }""",
            view.get_state(),
        )
        expect(page.locator("img:visible")).to_have_class([re.compile("knn-picture")])
        page.evaluate("document.querySelector('main').remove()")
        expect(page.locator(".knn-stand-in img")).to_be_visible()
