import os
import re
import subprocess
import sys
import zlib

import pytest
from PIL import Image

from knn_course.cli import main
from knnlib.course.exercises import lesson_files, read_cells

expect = pytest.importorskip("playwright.sync_api", reason="needs the teach extra").expect
LESSONS = [
    path.stem for path in lesson_files() if any("slide" in cell.words for cell in read_cells(path))
]

# Visit each slide with all of its fragments showing, and list what is wrong with it.
FAULTS = """async () => {
  const faults = [];
  const size = (element) => parseFloat(getComputedStyle(element).fontSize);
  for (let i = 0; i < Reveal.getTotalSlides(); i++) {
    Reveal.slide(i, 0, 99);
    const page = Reveal.getCurrentSlide().querySelector(".page");
    const fault = (what) => faults.push(`${i + 1} ${page.innerText.slice(0, 30)}: ${what}`);
    const all = (selector) => [...page.querySelectorAll(selector)];
    const elements = all(":not(mjx-container *, style)");
    const boxes = elements.map((e) => e.getBoundingClientRect());
    const over = Math.max(...boxes.map((b) => Math.max(b.bottom - 705, b.right - 1280, -b.left)));
    if (over > 0) fault(`overflows by ${Math.round(over)}`);
    const wide = (e) => e.scrollWidth > e.clientWidth;
    if (all(".knn-html, pre, .knn-settings").some(wide)) fault("scrolls");
    const lettered = elements.filter((e) => [...e.childNodes].some((node) => node.data?.trim()));
    if (lettered.some((e) => size(e) < 20)) fault("text under 20 px");
    if (!page.firstElementChild.matches("h1, h2, h3")) fault("no heading");
    const words = all("p, li, td, label").map((e) => e.innerText).join();
    if (/\\\\[a-z(\\[]|\\$\\$/.test(words) || all("[data-mjx-error]")[0]) fault("raw TeX");
    if (/Box\\(|Explorer|To get the controls/.test(page.innerText)) fault("blank widget");
    const meet = (a, b) => [["left", "right"], ["top", "bottom"]].every(
      ([from, to]) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]) > 1);
    const places = (selector) => all(selector).map((e) => e.getBoundingClientRect());
    const others = places("img, p, li, h2, h3, .output");
    if (places(".answer").some((a) => others.some((b) => meet(a, b)))) fault("solution covers");
    for (const image of all("img")) {
      await image.decode();
      const shape = Math.max(1.9, image.naturalWidth / image.naturalHeight);
      const width = Math.min(image.clientWidth, image.clientHeight * shape);
      if (image.matches(".knn-figure") && width < 930) fault("lettering under 20 px");
      if (image.clientHeight < 380 || !image.alt) fault("small or undescribed figure");
    }
  }
  return faults;
}"""

OWN = """
# %% slide [markdown]
# # Title
# [The next lesson](21_next.ipynb), [a place](#here), [the web](https://example.org/a.ipynb), $x^2$
# %% setup
from knnlib import datasets, pure
from knnlib.course import check, explore, side_by_side, working
# %% slide [markdown]
# ## Controls
#
# Units matter.
#
# Drag the unit.
# %%
explore.scaling()
# %% notes [markdown]
# Say this aloud.
# %% quiz [markdown]
# ### Which?
#
# - [ ] This.
#   It is not.
# - [x] That.
#   It is.
# %% slide [markdown]
# ## Short code
# %%
side_by_side("euclidean")
# %% slide [markdown]
# ## Too much
# %%
print("first\\n" * 15)
# %%
print("second " * 99)
# %% slide [markdown]
# ## A picture
#
# ![A red square](red.png)
# %% slide [markdown]
# ## Core: a bug hunt
# %% exercise
def guess(points, labels, query, k):
    ### BEGIN SOLUTION
    # STARTER: return "Adelie"
    return pure.classify(points, labels, query, k)
    ### END SOLUTION

check("hunt", guess)
# %% key
HINT, BUG = "Ask the neighbors.", "Nobody voted."
CASES = [([[0], [5]], ["Gentoo", "Adelie"], [1], 1)]
# %% slide [markdown]
# ## The clue
# %%
explore.compare(guess)
# %% slide [markdown]
# ## Your function at work
# %%
guess = working("hunt")
print("Using your head,", len(datasets.load_clues()))
# %% slide [markdown]
# ## A long menu
# %%
from knnlib.course.explore.controls import menu
from knnlib.course.figures.canvas import Canvas

words = menu("words", [f"{n}: it carries its house on its back" for n in range(5)])
explore.Explorer(Canvas(1), lambda words: words, "Words.", {"words": words})
# %% slide [markdown]
# ## Core: a judgment
#
# Which?
# %%
explore.regions().still()
# %% exercise
### BEGIN SOLUTION
# The reason for this answer takes up most of a line, as reasons often do.
choice = "B"
### END SOLUTION

check("choice", choice)
# %% key
HINT = "Look."
# %% slide [markdown]
# ## Too many words for a figure
#
# - One
# - Two
# - Three
# - Four
# %%
explore.regions().still()
# %% skip [markdown]
# Only in the notebook.
"""


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """The deck of an instructor's own lesson, which has one of everything."""
    pytest.importorskip("sphinx_revealjs", reason="slides need the teach extra")
    folder = tmp_path_factory.mktemp("private")
    (folder / "20_own.py").write_text(OWN)
    (folder / "21_glossary.py").write_text("# %% [markdown]\n# # No slides\n")
    Image.new("RGB", (400, 400), "red").save(folder / "red.png")
    main(["build", str(folder)])
    main(["slides", str(folder / "decks"), str(folder)])
    assert [path.name for path in folder.glob("decks/2*")] == ["20_own.html"]
    return folder / "decks" / "20_own.html"


def show(page, deck, slide=1):
    page.goto(f"{deck.as_uri()}#/{slide - 1}")
    page.wait_for_function("Reveal.isReady()")
    return page.locator("section.present")


@pytest.mark.slow
@pytest.mark.parametrize("name", LESSONS)
def test_every_slide_is_legible_fits_and_is_whole(page, tmp_path, monkeypatch, name):
    pytest.importorskip("sphinx_revealjs", reason="slides need the teach extra")
    # Frames take long to draw. This many keep every control, and the rest add under 2 MB.
    monkeypatch.setattr("knn_course.recording.frames.MOST_FRAMES", 40)
    main(["slides", str(tmp_path), name[:2]])
    show(page, tmp_path / f"{name}.html")
    assert page.evaluate(FAULTS) == []
    assert page.locator("aside.notes p").count() > 5
    assert (tmp_path / f"{name}.html").stat().st_size < 6e6


def test_code_is_large_and_what_does_not_fit_goes_on_a_second_slide(own, page):
    slide = show(page, own, 4)
    assert page.evaluate(FAULTS) == []
    page.evaluate("Reveal.slide(3)")
    left, right = slide.locator("pre").all()
    assert left.bounding_box()["y"] == right.bounding_box()["y"]
    assert left.evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= 24
    expect(page.locator("h2", has_text="Too much")).to_have_count(2)
    assert "Only in the notebook" not in own.read_text("utf-8")


@pytest.mark.parametrize("touched", ["[type=range]", "label > span", "text=min-max", "img"])
def test_keys_turn_pages_after_a_click_on_a_control(own, page, touched):
    slide = show(page, own, 2)
    slide.locator(touched).click()
    settings = "[...document.querySelectorAll('input')].map(e => [e.value, e.checked])"
    before = page.evaluate(settings)
    page.keyboard.press("ArrowRight")
    expect(slide).to_contain_text("Which?")
    assert page.evaluate(settings) == before


def test_a_control_reached_by_tab_keeps_the_arrow_keys_and_not_the_clickers(own, page):
    slide = show(page, own, 2)
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowLeft")
    expect(slide.locator("img")).to_have_attribute("alt", re.compile("in 10 g"))
    page.keyboard.press("PageDown")
    expect(slide).to_contain_text("Which?")


def test_a_quiz_gives_a_reason_at_a_click_or_a_key(own, page):
    slide = show(page, own, 3)
    right, wrong = slide.get_by_text("Right."), slide.get_by_text("No.")
    expect(right).to_be_hidden()
    for _ in range(2):
        slide.get_by_text("That.").click()
        expect(right).to_be_visible()
    expect(wrong).to_be_hidden()
    page.keyboard.press("ArrowRight")
    expect(wrong).to_be_visible()


def test_the_projector_follows_the_speaker_window(own, page):
    slide = show(page, own, 2)
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    speaker = opened.value.frame_locator("#current-slide iframe").locator("section.present")
    expect(opened.value.get_by_text("Say this aloud")).to_be_visible(timeout=30_000)
    speaker.get_by_label("min-max").dispatch_event("click", timeout=30_000)
    speaker.get_by_role("slider").fill("0")
    expect(slide.locator("img")).to_have_attribute("alt", re.compile("tonnes, min-max"))
    page.keyboard.press("PageDown")
    speaker.get_by_text("That.").dispatch_event("click")
    expect(slide.get_by_text("Right.")).to_be_visible()


def test_a_bug_hunts_map_comes_before_its_fix_and_results_say_whose_they_are(own, page):
    show(page, own)
    hunt, clue, fix, result = (page.locator(".slides > section").nth(i) for i in range(7, 11))
    expect(hunt).to_contain_text('return "Adelie"')
    expect(hunt).not_to_contain_text("pure.classify")
    expect(clue.locator("img")).to_have_attribute("alt", re.compile("the buggy code differs"))
    expect(fix.locator(".fragment")).to_contain_text("pure.classify")
    printed = result.locator(".knn-printed")
    expect(printed).to_have_text([re.compile("uses the course's guess"), "Using your head, 60"])


def test_a_handout_asks_for_no_move_and_shows_no_solution(own, page):
    page.goto(f"{own.as_uri()}?print-pdf")
    page.wait_for_selector(".pdf-page")
    shown = page.locator(".slides").inner_text()
    assert "Units matter" in shown and "Copyright 2006 by Princeton University" in shown
    assert "Drag the unit" not in shown and "pure.classify" not in shown


def test_a_handout_has_a_page_for_each_slide_and_no_local_path(own, browser):
    from knn_course.slides.browser import handout

    pdf = handout(browser, own)
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 16
    assert set(re.findall(rb"/URI \((.*?)\)", pdf)) == {b"https://example.org/a.ipynb"}
    streams = re.findall(rb"/FlateDecode.*?stream\n(.*?)endstream", pdf, re.S)
    for part in (pdf, *map(zlib.decompress, streams)):
        assert b"file:" not in part and b"private" not in part


def test_a_deck_carries_the_licences_of_what_it_includes(own):
    html = own.read_text("utf-8")
    for words in ("MathJax Consortium", "Apache License", "El Hattab", "Permission is hereby"):
        assert words in html


def test_the_advice_for_chromium_names_this_python(own, tmp_path):
    command = [sys.executable, "-m", "knn_course.cli", "slides", tmp_path, "--pdf", own.parents[1]]
    nowhere = dict.fromkeys(["PATH", "PLAYWRIGHT_BROWSERS_PATH"], str(tmp_path))
    said = subprocess.run(command, env=os.environ | nowhere, capture_output=True, text=True).stderr
    assert f'"{sys.executable}" -m playwright install chromium' in said
