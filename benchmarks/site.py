"""What a student waits for on a site that is already built. Each solution is checked once.

Run with: python -m benchmarks.site FOLDER
"""

import sys
from pathlib import Path
from statistics import median
from threading import Thread
from time import perf_counter

from playwright.sync_api import Page

from knn_course.site.serving import server
from knn_course.slides.browser import chromium
from knnlib.course.exercises import exercise_called, solved, without_check

READING = 4  # seconds from an exercise's coming on the screen to the click on Check


def waits(page: Page, address: str, reading: float, most: int | None = None) -> list[float]:
    """From the click to the verdict, for the exercises of a page that has just been opened."""
    page.goto(address)
    times: list[float] = []
    for box in page.locator(".knn-exercise").all()[:most]:
        exercise = exercise_called(str(box.get_attribute("data-exercise")))
        answer = without_check(solved(exercise.code))
        box.scroll_into_view_if_needed()
        # As a saved answer is there, with no click in the editor.
        box.locator("textarea").evaluate("(area, answer) => { area.value = answer }", answer)
        page.wait_for_timeout(0 if times else 1000 * reading)
        page.wait_for_function("!document.querySelector('.knn-map progress')")
        start = perf_counter()
        box.evaluate("""(box) => new Promise((done) => {
            new MutationObserver(() => box.querySelector(".knn-finding") && done())
                .observe(box, { subtree: true, childList: true });
            box.querySelector(".knn-check").click();
        })""")
        times.append(perf_counter() - start)
        if box.get_attribute("data-standing") != "done":
            sys.exit(f"{exercise.name}: {box.locator('.knn-reply').inner_text()}")
    return times


def main(folder: Path) -> None:
    with server(folder, 0) as listening, chromium() as browser, browser.new_page() as page:
        Thread(target=listening.serve_forever, daemon=True).start()
        names = [path.stem for path in sorted(folder.glob("python/[0-9]*.zip"))]
        pages = [f"http://127.0.0.1:{listening.server_port}/{name}.html" for name in names]
        waits(page, pages[0], 0, 1)  # the student's first check of all
        read = [waits(page, address, READING) for address in pages]
        figures = {
            f"The first check on a page, after {READING} s of reading": [each[0] for each in read],
            "The same, as the page opens": [waits(page, address, 0, 1)[0] for address in pages],
            "A later check": [time for times in read for time in times[1:]],
        }
        listening.shutdown()
    for name, times in figures.items():
        print(f"| {name} | {median(times):.2f} s, {max(times):.2f} s |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
