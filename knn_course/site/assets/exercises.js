// The exercises on a lesson's page, their maps, and its download.
document.addEventListener("DOMContentLoaded", () => {
  const editors = new Map(); // by exercise
  const allAnswers = () => Object.fromEntries([...editors].map(([name, { text }]) => [name, text]));

  // The map of `explore.compare`. Once drawn from the student's answer, it replaces the recorded one.
  function setUpMap(map, request) {
    const [button, place, slider] = ["button", ".knn-drawn", "input"].map((part) => map.querySelector(part));

    async function draw() {
      const k = Number(JSON.parse(slider.dataset.names)[slider.value]);
      const asked = { ...request, answers: allAnswers(), map: { k, ...JSON.parse(map.dataset.question) } };
      map.classList.remove("knn-stale");
      await ask(asked, place, place.querySelector(".knn-caption") ?? place);
    }

    button.hidden = !Python.isPossible;
    button.addEventListener("click", draw);
    slider.addEventListener("change", () => place.hasChildNodes() && draw());
    return draw;
  }

  function setUpExercise(box) {
    const { exercise, lesson } = box.dataset;
    const [area, place, warning] = box.querySelectorAll("textarea, .knn-reply, .knn-unsaved");
    const [button, stop, reset] = box.querySelectorAll("button");
    const editor = new Editor(area, () => button.click());
    const showStanding = () => (box.dataset.standing = work.standing(exercise, editor.text));
    const maps = [...document.querySelectorAll(`.knn-map[data-exercise="${exercise}"]`)];
    const redraws = maps.map((map) => setUpMap(map, { lesson, exercise }));
    editors.set(exercise, editor);

    function keep() {
      work.keep(exercise, editor.text === area.defaultValue ? null : editor.text);
      showStanding();
      for (const map of document.querySelectorAll(".knn-map")) map.classList.add("knn-stale");
      warning.hidden = work.isKept;
    }

    function recall() {
      editor.text = work.answer(exercise) ?? area.defaultValue;
      showStanding();
    }

    function setBusy(isBusy) {
      // Unlike `disabled`, this leaves the keyboard's focus where it is.
      for (const each of document.querySelectorAll(".knn-check")) each.ariaDisabled = isBusy;
      if (document.activeElement === stop) button.focus();
      stop.hidden = !isBusy;
    }

    async function check() {
      if (button.ariaDisabled === "true") return;
      const answers = allAnswers();
      setBusy(true);
      const reply = await ask({ lesson, exercise, answers }, place);
      setBusy(false);
      if (!reply) return;
      work.noteCheck(exercise, answers[exercise], reply);
      showStanding();
      for (const redraw of redraws) redraw();
    }

    recall();
    addEventListener("storage", recall); // another tab has changed something
    addEventListener("pageshow", ({ persisted }) => persisted && recall());
    area.addEventListener("input", keep);
    area.addEventListener("focus", () => python.start()); // so that it starts while they type
    button.addEventListener("click", check);
    stop.addEventListener("click", () => python.stop("Stopped."));
    reset.addEventListener("click", () => {
      if (editor.text === area.defaultValue || !confirm("Erase this answer?")) return;
      editor.text = area.defaultValue;
      keep();
      if (stop.hidden && Python.isPossible) place.replaceChildren();
    });
    reset.disabled = false;
    button.disabled = !Python.isPossible;
    if (!Python.isPossible) place.textContent = Python.WHY_NOT;
  }

  // The notebook, with the answers that were written on this page.
  // A page that is opened as a file can load a script, but cannot fetch.
  function downloadNotebook(event) {
    event.preventDefault();
    const address = event.currentTarget.getAttribute("href");
    const script = element("script", { src: address.replace(/ipynb$/, "js") });
    script.onerror = () => alert("The notebook could not be fetched. Check your connection.");
    script.onload = () => {
      for (const { area, text } of editors.values()) {
        const cell = knnNotebook.cells.find(({ id }) => id === area.closest(".knn-exercise").dataset.cell);
        if (!cell || text === area.defaultValue) continue;
        const source = text.trimEnd() + cell.source.join("").slice(area.defaultValue.length);
        Object.assign(cell, { source, outputs: [] });
      }
      save(address.split("/").at(-1), knnNotebook);
    };
    document.head.append(script);
  }

  document.querySelectorAll(".knn-exercise").forEach(setUpExercise);
  for (const link of document.querySelectorAll('.knn-links [download][href$=".ipynb"]')) link.onclick = downloadNotebook;
});
