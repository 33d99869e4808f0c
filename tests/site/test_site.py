"""One site, built by the command from a lesson of the course's and one of an instructor's own."""

import json
import re
import shutil
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest

from knn_course.cli import main
from tests.site.conftest import FIRST, OWN

PAGES = ["index", FIRST, OWN, "my_work", "reference", "credits"]
PHONE = {"width": 390, "height": 800}
SLOW = 180_000  # milliseconds, for Python to start on a busy computer


@pytest.fixture(scope="module")
def running(browser, address):
    """A page that several tests share, so that Python starts once for them."""
    with browser.new_page() as page:
        page.goto(f"{address}{OWN}.html")
        yield page


def box(page, name):
    return page.locator(f'[data-exercise="{OWN}-{name}"]')


def write(page, name, code):
    box(page, name).locator("textarea").fill(code)


def written(page, name):
    return box(page, name).locator("textarea").input_value()


def reply(page, name):
    box(page, name).locator(".knn-stop").wait_for(state="hidden", timeout=SLOW)
    return box(page, name).locator(".knn-reply").inner_text()


def check(page, name, code):
    write(page, name, code)
    box(page, name).get_by_text("Check", exact=True).click()
    return reply(page, name)


def downloaded(page, text):
    with page.expect_download() as download:
        page.get_by_text(text).first.click()
    return download.value


def faults(page):
    from axe_playwright_python.sync_playwright import Axe

    found = Axe().run(page).response["violations"]
    serious = [v for v in found if v["impact"] in ("serious", "critical")]
    return [(v["id"], v["nodes"][0]["html"][:200]) for v in serious]


# Exercises


def test_the_code_and_the_key_decide_which_exercises_get_an_editor(running):
    names = running.eval_on_selector_all(".knn-exercise", "e => e.map(x => x.dataset.exercise)")
    assert names == [f"{OWN}-{name}" for name in ("mean", "gap", "widest", "lines", "hunt")]
    others = running.locator(".knn-note", has_text="needs the notebook")
    assert others.locator(f"a[href='notebooks/{OWN}.zip']").count() == 4


@pytest.mark.parametrize(
    ("name", "code", "expected"),
    [
        ("mean", "mean = ...", "Not attempted"),
        ("mean", "mean = weights.sum()", "That is the total."),
        ("mean", "weights[:] = 0\nmean = weights.mean()", "Not yet"),
        ("mean", "mean = np.mean(weights)", "Correct"),  # untouched by the check before
        ("mean", "mean = double(math.floor(650.5))\nnames", r"\['mini', 'van', 'coupe'\].*Correct"),
        ("mean", "print('<b>hi</b>')\nmean = 1 / 0", "<b>hi</b>.*ZeroDivisionError.*line 2"),
        ("mean", "mean = (1", "At line 1.*never closed"),
        ("mean", "mean = “1300”", "needs straight quotes"),
        ("mean", 'mean = "1300”', "needs straight quotes"),
        ("mean", "average = 1300", "looks for the name mean"),
        ("mean", "mean = cars.weight.mean()", "Only the notebook has cars"),
        ("mean", "mean = len(large) + len(unused)", "Only the notebook has unused."),
        ("mean", "import pandas", "This site has Python's standard library"),
        ("mean", "mean = sum(later) / 3", "Correct"),  # made by pandas, and not in the setup
        ("hunt", "guess = count", "Only the notebook has count"),
        ("mean", "print('x' * 10**6)", r"^x{999,9999}\n\.\.\."),
        ("lines", "lines = len(open('cars.csv').readlines())", "Correct"),
        ("gap", "def gap(a, b):\n    print(abs(a - b))", "Printed: +2"),
        ("gap", "def gap(a, b):\n    return a ^ 2", r"\^ is not a power"),
        ("gap", "def gap(a, b):\n    while True: pass", "stopped"),
    ],
)
def test_an_answer_gets_what_it_would_in_a_notebook(running, name, code, expected):
    assert re.search(expected, check(running, name, code), re.S)


def test_an_answer_calls_the_students_own_earlier_answers(running):
    widest = "def widest(a, b):\n    return max(map(gap, a, b))"
    write(running, "mean", "while True: pass")  # which it does not use, and so does not run
    write(running, "gap", "def gap(a, b):\n    return a - b")
    assert "gap, which does not pass yet" in check(running, "widest", widest)
    write(running, "gap", "def gap(a, b)")
    assert '"Core: a gap", which has an error' in check(running, "widest", widest)
    write(running, "gap", "def gap(a, b):\n    return pure.manhattan([a], [b])")
    assert check(running, "widest", widest).startswith("Correct")


def test_the_map_says_whose_it_is_and_is_drawn_from_the_students_answer(running):
    from playwright.sync_api import expect

    drawn, recorded = running.locator(".knn-drawn"), running.locator(".knn-map img")
    expect(recorded).to_have_attribute("alt", re.compile("the buggy code differs"))
    start = "def guess(points, labels, query, k):\n    return "
    check(running, "hunt", start + "'Gentoo'")
    expect(drawn).to_contain_text("k = 5, yours differs", timeout=SLOW)
    expect(recorded).to_be_hidden()
    wrong = int(re.search(r"at (\d+) of", drawn.inner_text())[1])
    assert drawn.locator("svg").text_content().count("✕") == wrong + 1  # and one in the legend
    assert {tile.get_attribute("fill") for tile in drawn.locator("rect").all()[::50]} == {"#009e73"}

    write(running, "hunt", start + "pure.classify(points, labels, query, k)")
    expect(drawn.locator("svg")).to_have_css("opacity", "0.4")
    running.get_by_text("Draw the map of my answer").click()
    expect(drawn).to_contain_text("k = 5, yours agrees", timeout=SLOW)
    running.locator(".knn-map .knn-settings:not([inert]) input").press("ArrowLeft")
    expect(drawn).to_contain_text(re.compile("k = [1-4], yours agrees"), timeout=SLOW)
    for code, said in [("'<b>'", "It returned '<b>'"), ("(", "never closed")]:
        check(running, "hunt", start + code)
        expect(drawn).to_contain_text(said, timeout=SLOW)


def test_a_loop_inside_a_library_call_is_stopped_by_the_page(running):
    check(running, "mean", "")
    running.evaluate("Python.SECONDS = 0.5")
    assert "was stopped" in check(running, "mean", "import itertools\nsum(itertools.count())")
    running.evaluate("Python.SECONDS = 30")
    box(running, "mean").get_by_text("Check", exact=True).click()
    box(running, "mean").get_by_text("Stop", exact=True).click()
    assert reply(running, "mean") == "Stopped."


def test_work_survives_a_failed_download_a_reload_and_a_move(page, address, tmp_path):
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(f"{address}{OWN}.html")
    assert not [url for url in asked if "/python/" in url]  # a reader downloads no Python
    page.context.route("**/*.wasm", lambda route: route.abort())
    write(page, "gap", "# only typed")
    assert "could not be loaded" in check(page, "mean", "mean = 3900")
    page.context.unroute("**/*.wasm")
    box(page, "mean").locator("textarea").press("Control+Enter")
    box(page, "mean").locator("progress").wait_for()
    assert "That is the total" in reply(page, "mean")
    assert faults(page) == []
    assert "Correct" in check(page, "mean", "mean = 1300")
    page.reload()
    assert written(page, "mean") == "mean = 1300" and written(page, "gap") == "# only typed"
    assert page.locator(".knn-done:visible").count() == 1
    write(page, "mean", "mean = 13")
    assert page.locator(".knn-done:visible").count() == 0

    page.goto(f"{address}my_work.html")
    page.get_by_role("row", name="20 Cars 1 of 8").wait_for(timeout=SLOW)  # 3 need the notebook
    saved = downloaded(page, "Download my work").path()
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_text("Erase my work").click()
    page.get_by_text("You have not checked an answer").wait_for()
    (tmp_path / "other.json").write_text('{"answers": {"a": 1}, "record": ""}')
    page.set_input_files("article input", tmp_path / "other.json")
    page.get_by_text("other.json is not a file that this page saved").wait_for()
    page.set_input_files("article input", saved)
    page.get_by_text("Loaded 2 of the file's 2 answers").wait_for()
    page.get_by_role("row", name="20 Cars 1 of 8").wait_for()


def test_python_starts_before_the_click_only_for_a_student_who_has_checked_before(page, address):
    page.goto(f"{address}{OWN}.html")
    page.locator(".knn-map").scroll_into_view_if_needed()
    page.locator(".knn-map .knn-settings:not([inert])").wait_for()
    assert not page.workers
    page.evaluate("""work.note('{"exercise": "other", "verdict": "Correct", "mistake": null}')""")
    with page.expect_worker():
        page.reload()


def test_work_that_was_saved_with_format_2_still_loads(page, address, release, tmp_path):
    name = f"{OWN}-mean"
    record = release(2).run(
        "from knnlib.course.exercises import record\n"
        f"record.remember(record.Entry({name!r}, 'Not yet', 'That is the total.'))\n"
        f"record.remember(record.Entry({name!r}, 'Correct', None))\n"
        "print(record.record_file().read_text())",
        tmp_path,
    )
    old = next(release(2).folder.rglob("work.js")).read_text("utf-8")
    page.goto(f"{address}credits.html")
    download = page.evaluate(
        f"""([name, record]) => {{
            {old}
            const work = new Work();
            work.keep(name, "mean = 1300");
            work.note(record);
            return JSON.stringify({{ answers: work.answers, record: work.record }});
        }}""",
        [name, record],
    )
    (tmp_path / "my-knn-work.json").write_text(download)

    def is_all_there():
        page.goto(f"{address}{OWN}.html")
        return written(page, "mean") == "mean = 1300" and page.is_visible(".knn-earlier")

    assert is_all_there()
    page.evaluate("localStorage.clear()")
    assert not is_all_there()
    page.goto(f"{address}my_work.html")
    page.set_input_files("article input", tmp_path / "my-knn-work.json")
    page.get_by_text("now done: That is the total.").wait_for(timeout=SLOW)
    assert is_all_there()


def test_loading_a_file_asks_before_it_replaces_an_answer(page, address, tmp_path):
    page.goto(f"{address}{OWN}.html")
    write(page, "mean", "newer")
    page.goto(f"{address}my_work.html")
    answers = {f"{OWN}-mean": "older", f"{OWN}-gap": "elsewhere"}
    (tmp_path / "work.json").write_text(json.dumps({"answers": answers, "record": ""}))
    page.set_input_files("article input", tmp_path / "work.json")  # Playwright answers Cancel
    page.get_by_text("Loaded 1 of").wait_for()
    page.goto(f"{address}{OWN}.html")
    assert (written(page, "mean"), written(page, "gap")) == ("newer", "elsewhere")


def test_a_browser_that_cannot_save_says_so(page, address):
    page.goto(f"{address}{OWN}.html")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    write(page, "mean", "mean = 1")
    assert "not saving your work" in page.get_by_role("alert").inner_text()


def test_the_editor_indents_undoes_and_lets_the_keyboard_leave(page, address):
    page.goto(f"{address}{OWN}.html")
    stub = written(page, "gap")
    assert '"""</textarea> & <b> stay text."""\n\n' in stub
    write(page, "gap", "")
    page.keyboard.type("if a:\nif b:\nc\n")
    page.keyboard.press("Backspace")
    page.keyboard.type("d")
    assert written(page, "gap") == "if a:\n    if b:\n        c\n    d"
    page.keyboard.press("Tab")
    assert written(page, "gap") == "if a:\n    if b:\n        c\n        d"
    for key in ("ControlOrMeta+z", "Escape", "Tab"):
        page.keyboard.press(key)
    assert written(page, "gap") == "if a:\n    if b:\n        c\n    d"
    assert page.evaluate("document.activeElement.textContent") == "Check"
    page.on("dialog", lambda dialog: dialog.accept())
    box(page, "gap").get_by_text("Start over").click()
    assert written(page, "gap") == stub


# Reading


def test_a_phones_first_screen_has_the_map_its_slider_and_a_place_to_start(page, address):
    from playwright.sync_api import expect

    page.set_viewport_size({"width": 390, "height": 664})
    page.goto(address)
    start = page.get_by_role("link", name="Start with")
    for part in (page.locator(".knn-figure"), page.get_by_role("slider"), start):
        expect(part).to_be_in_viewport(ratio=1)
    assert start.get_attribute("href") == f"{FIRST}.html"
    parts = page.locator("article .caption-text").all_inner_texts()
    assert parts == ["Build it", "From your instructor", "About this site"]


@pytest.mark.parametrize("name", PAGES)
def test_accessible_and_no_wider_than_a_phone(site, page, name):
    page.set_viewport_size(PHONE)
    page.goto((site / f"{name}.html").as_uri())
    page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert faults(page) == []


def test_on_a_small_phone_no_answer_code_or_progress_has_to_be_scrolled(page, address):
    hidden = "all => all.map(e => e.scrollWidth - e.clientWidth + e.scrollHeight - e.clientHeight)"
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(f"{address}{FIRST}.html")
    page.locator("textarea").first.fill("total = sum(abs(a - b) for a, b in zip(one, other))\n" * 9)
    assert set(page.eval_on_selector_all("textarea, .highlight pre", hidden)) == {0}
    page.evaluate(
        """work.note('{"exercise": "20_cars-mean", "verdict": "Not yet", "mistake": null}')"""
    )
    page.goto(f"{address}my_work.html")
    page.locator("article table").wait_for(timeout=SLOW)
    assert page.eval_on_selector_all(".knn-progress", hidden) == [0]


def test_on_a_small_phone_tables_and_output_are_whole_and_code_keeps_its_indentation(page, address):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(f"{address}{FIRST}.html")
    hidden = "all => all.map(e => e.scrollWidth - e.clientWidth)"
    assert set(page.eval_on_selector_all(".knn-html, .knn-printed", hidden)) == {0}
    page.locator("textarea").first.fill(f"        {'long_name' * 3}")
    code_starts_on_its_first_line = """line => {
        const first = new Range();
        first.setStart(line.firstChild, 8), first.setEnd(line.firstChild, 9);
        return first.getBoundingClientRect().top - line.getBoundingClientRect().top < 12;
    }"""
    assert page.eval_on_selector(".knn-lines > div", code_starts_on_its_first_line)


def test_results_are_legible_in_the_dark(site, page):
    page.emulate_media(color_scheme="dark")
    page.goto((site / f"{OWN}.html").as_uri())
    page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")
    assert faults(page) == []


def test_every_link_and_picture_leads_to_a_file(site):
    from bs4 import BeautifulSoup

    for name in PAGES:
        soup = BeautifulSoup((site / f"{name}.html").read_bytes(), "html.parser")
        for target in (tag.get("href") or tag.get("src", "") for tag in soup(["a", "img"])):
            if not re.match(r"\w+:|#|$", target):
                assert (site / target.partition("#")[0]).stat().st_size, (name, target)
    assert "NumPy Developers" in (site / "licences/NumPy.txt").read_text("utf-8")
    assert "Apache License" in (site / "licences/Apache-2.0.txt").read_text()
    reference = (site / "reference.html").read_text("utf-8")
    assert "knnlib.KNNClassifier.score" in reference and "alias of" not in reference
    assert 'href="https://github.com/a/b.git"' in (site / "index.html").read_text("utf-8")
    colab = f"https://colab.research.google.com/github/a/b/blob/main/notebooks/{FIRST}.ipynb"
    assert colab in (site / f"{FIRST}.html").read_text("utf-8")


def test_nothing_gives_away_a_guess_or_speaks_of_a_kernel(site, page):
    page.goto((site / f"{OWN}.html").as_uri())
    article = page.locator("article")
    hidden = ["heaviest is the van", "carries more", "worked out", "for $1 or $2. <b>"]
    assert [text for text in hidden if text in article.inner_text()] == []
    page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")
    page.wait_for_selector("mjx-container svg")
    assert [text for text in hidden if text not in article.inner_text()] == []
    assert "kernel" not in article.inner_text()
    assert page.get_by_alt_text("A grey square").evaluate("img => img.naturalWidth") == 40
    assert article.get_by_role("link", name="the first lesson").count() == 1
    assert article.get_by_role("link", name="one that is absent").count() == 0


def test_opened_as_a_file_it_says_why_check_is_off_and_still_downloads(site, page):
    page.goto((site / f"{FIRST}.html").as_uri())
    first = page.locator(".knn-exercise").first
    assert first.locator(".knn-check").is_disabled() and "opened as a file" in first.inner_text()
    first.locator("textarea").fill("mine = '$&'")
    download = downloaded(page, "Download this lesson")
    assert download.suggested_filename == f"{FIRST}.ipynb"
    stock, theirs = (
        nbformat.read(path, 4) for path in (site / f"notebooks/{FIRST}.ipynb", download.path())
    )
    (changed,) = [new for old, new in zip(stock.cells, theirs.cells, strict=True) if old != new]
    assert re.fullmatch(r"mine = '\$&'\n+check\(.*\)", changed.source)

    page.goto((site / f"{OWN}.html").as_uri())
    with ZipFile(downloaded(page, "Download the notebook").path()) as archive:
        names = {Path(name).name for name in archive.namelist()}
    assert names == {f"{OWN}.ipynb", f"{OWN}.keys", "cars.csv", "square.png"}


def test_search_leads_to_the_match_and_not_to_a_solution(page, address):
    from playwright.sync_api import expect

    page.goto(f"{address}search.html?q=odometer")
    page.locator(f"#search-results a[href^='{OWN}']").click()
    expect(page.locator("article .highlighted")).to_be_in_viewport(timeout=30_000)
    assert page.evaluate("scrollY") > 1000
    page.goto(f"{address}search.html?q=mileage")  # a heading, as a glossary's entry is
    page.locator("#search-results a").first.click()
    expect(page.get_by_role("heading", name="Mileage")).to_be_in_viewport(timeout=30_000)
    page.get_by_role("link", name="the second exercise").click()
    expect(page.get_by_role("heading", name="Core: a gap")).to_be_in_viewport()
    page.goto(f"{address}search.html?q=readlines")
    page.get_by_text("did not match any documents").wait_for()


def test_on_a_phone_figures_are_whole_controls_work_and_drawers_close(page, address):
    from playwright.sync_api import expect

    page.set_viewport_size(PHONE)
    page.goto(f"{address}{FIRST}.html")
    explorer = page.locator(".knn-slider").first
    figure = explorer.locator(".knn-figure")
    assert figure.bounding_box()["width"] <= PHONE["width"]
    before = figure.get_attribute("alt")
    assert explorer.get_attribute("data-recording") is None  # until it comes into view
    explorer.scroll_into_view_if_needed()
    explorer.locator(".knn-settings:not([inert])").wait_for()
    explorer.locator("input[type=range]").first.press("End")
    expect(figure).not_to_have_attribute("alt", before)

    page.locator(".secondary-toggle:visible").click()
    page.locator("dialog[open] a.nav-link:visible").nth(2).click()
    assert page.locator("dialog[open]").count() == 0
    page.locator(".primary-toggle:visible").click()
    page.locator(f"dialog[open] a[href='{OWN}.html']").click()
    page.wait_for_url(f"**/{OWN}.html")


def test_a_finger_that_lands_on_a_track_leaves_its_slider_alone(browser, address):
    with browser.new_page(viewport=PHONE, is_mobile=True, has_touch=True) as page:
        page.goto(f"{address}{FIRST}.html")
        page.locator(".knn-slider").first.scroll_into_view_if_needed()
        slider = page.locator(".knn-settings:not([inert]) [type=range]").first
        slider.scroll_into_view_if_needed()
        track, before = slider.bounding_box(), slider.input_value()
        page.touchscreen.tap(track["x"] + track["width"] - 5, track["y"] + track["height"] / 2)
        assert slider.input_value() == before


# Building again


def test_offline_with_fewer_lessons_and_no_solutions_nothing_old_stays(
    site, source, tmp_path, monkeypatch, capfd
):
    from knn_course.site import runtime

    def offline(*_, **__):
        raise OSError("no network")

    folder = shutil.copytree(site, tmp_path / "site")
    (folder / "CNAME").write_text("the instructor's own")
    monkeypatch.setattr(runtime, "CACHE", tmp_path / "cache")
    monkeypatch.setattr(runtime, "from_npm", offline)
    main(["site", str(folder), str(source), "--no-solutions"])

    said = capfd.readouterr()
    assert "Left out: the exercises' editors" in said.out and "no network" in said.out
    assert "WARNING" not in said.err
    files = [path for path in folder.rglob("*") if path.is_file()]
    assert not [path for path in files if FIRST in path.name or "python" in path.parent.name]
    assert (folder / "CNAME").exists()
    text = (folder / f"{OWN}.html").read_text("utf-8")
    assert "worked out" not in text and "Add them up" in text and "knn-check" not in text
