"""Explorers with no kernel show what Matplotlib draws."""

import io
from dataclasses import replace
from math import prod

import numpy as np
import pytest
from PIL import Image, ImageFilter

from knn_course.bundled import asset
from knn_course.recording import frames
from knn_course.recording.frames import choose_stops, recorded
from knnlib.course import explore
from knnlib.course.explore.controls import menu, slider
from knnlib.course.explore.explorer import Explorer
from knnlib.course.figures.canvas import Canvas
from tests.course.drawing import EXPLORERS, explorer_called

expect = pytest.importorskip("playwright.sync_api", reason="needs the teach extra").expect


def play(page, explorer, style="width: 760px"):
    page.set_content(
        f"<style>{asset('recording/assets/outputs.css')} img {{ {style} }}</style>"
        f"{recorded(explorer, 'it')}"
        f"<script>{asset('recording/assets/slider.js')}</script>"
    )
    return page.locator("img")


def shows(picture, explorer, **values):
    """Compare the page with Matplotlib's own picture, blurred so that only real changes count."""
    explorer.set(**values)
    expect(picture).to_have_attribute("alt", explorer.view.alt)
    picture.evaluate("image => image.decode()")
    images = (Image.open(io.BytesIO(each)) for each in (picture.screenshot(), explorer.still().png))
    seen, live = (
        np.asarray(image.convert("RGB").resize((380, 200)).filter(ImageFilter.GaussianBlur(1.5)))
        for image in images
    )
    apart = np.abs(seen.astype(int) - live).max(axis=2)[20:] > 40  # below the title
    assert apart.mean() < 0.002


@pytest.mark.parametrize("name", EXPLORERS)
def test_every_explorer_looks_like_its_still_picture(page, monkeypatch, name):
    monkeypatch.setattr(frames, "MOST_FRAMES", 1)
    explorer = explorer_called(name)
    shows(play(page, explorer), explorer.for_recording())


def test_scaling_can_be_turned_on_at_any_unit(page):
    explorer = explore.scaling()
    picture = play(page, explorer)
    page.get_by_label("standardized").check()
    shows(picture, explorer, scaler="standardized")
    page.get_by_role("slider").press("Home")
    shows(picture, explorer, factor=1e-6)
    expect(page.get_by_text("unit: tonnes")).to_be_visible()
    page.get_by_label("none").check()
    shows(picture, explorer, scaler="none")


def test_a_long_menu_chooses_its_frame(page):
    controls = {"word": menu("word", list("abcdef")), "n": slider("n", {"1": 1, "2": 2}, 1)}
    picture = play(page, Explorer(Canvas(1), lambda word, n: word * n, "", controls))
    page.get_by_role("combobox").select_option("e")
    page.get_by_role("slider").press("End")
    expect(picture).to_have_attribute("alt", "ee. ")


def test_a_click_moves_the_query_in_a_picture_of_any_shape(page):
    explorer = explore.weights([[0, 0], [1, 3], [4, 1]], list("ABB"), k=3)
    for key in "xy":  # only the rows' own places, to save time
        control = explorer.controls[key]
        few = [stop for stop in control.stops if control.values[stop] in (0, 1, 3, 4)]
        explorer.controls[key] = replace(control, stops=few)
    picture = play(page, explorer, "width: 1000px; height: 400px; object-fit: contain")
    across, up = (explorer.canvas.axes[0].transData - explorer.canvas.figure.transFigure).transform(
        (0, 3)
    )
    picture.click(position={"x": 120 + 760 * across, "y": 400 * (1 - up)})
    picture.click(position={"x": 50, "y": 200})  # beside the picture
    page.get_by_role("slider", name="weights").press("End")
    page.add_style_tag(content="img { width: 760px }")
    shows(picture, explorer, x=0, y=3, rule="inverse_square")


@pytest.mark.parametrize("name", EXPLORERS)
def test_the_course_s_explorers_keep_all_their_stops(name):
    controls = explorer_called(name).for_recording().controls
    assert choose_stops(controls) == {k: sorted({*c.stops, c.start}) for k, c in controls.items()}


def test_too_many_frames_are_thinned_round_the_opening_one():
    controls = {key: slider(key, {str(i): i for i in range(99)}, 31) for key in "abc"}
    stops = choose_stops(controls)
    assert frames.MOST_FRAMES / 2.2 < prod(map(len, stops.values())) <= frames.MOST_FRAMES
    assert all(31 in some and some[-1] > 85 for some in stops.values())
