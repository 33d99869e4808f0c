// The exercises on a lesson's page, their maps, and its download.
const editors = [...document.querySelectorAll(".knn-exercise textarea")]; // each has its exercise's name
const allAnswers = () => Object.fromEntries(editors.map(({ name, value }) => [name, value]));

function setUpExercise(box) {
  const [lines, area, place, warning] = box.querySelectorAll(".knn-lines, textarea, .knn-reply, .knn-unsaved");
  const [button, stop, reset] = box.querySelectorAll("button");
  const { name: exercise, defaultValue: stub } = area;

  function show(text) {
    if (text !== area.value) area.value = text;
    lines.replaceChildren(...text.split("\n").map((line) => element("div", { textContent: line })));
    box.dataset.standing = work.standing(exercise, text);
  }

  function keep(text) {
    work.keep(exercise, text === stub ? null : text);
    show(text);
    for (const map of document.querySelectorAll(".knn-map")) map.classList.add("knn-stale");
    warning.hidden = work.isKept;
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
    const reply = await python.ask({ exercise, answers }, place);
    setBusy(false);
    if (!reply.verdict) return;
    work.noteCheck(exercise, answers[exercise], reply);
    show(area.value);
    for (const draw of document.querySelectorAll(`.knn-map[data-exercise="${exercise}"] button`)) draw.click();
  }

  const recall = () => show(work.answer(exercise) ?? stub);
  recall();
  addEventListener("storage", recall); // another tab has changed something
  addEventListener("pageshow", ({ persisted }) => persisted && recall());
  editAsPython(area, () => button.click());
  area.oninput = () => keep(area.value);
  button.onclick = check;
  stop.onclick = () => python.stop("Stopped.");
  reset.onclick = () => {
    if (area.value === stub || !confirm("Erase this answer?")) return;
    keep(stub);
    if (stop.hidden && Python.isPossible) place.replaceChildren();
  };
  // Python starts while they type or, if they have checked before and so have it, while they read.
  area.onfocus = () => python.start();
  if (work.record()) whenNear(box, () => python.start());
  button.disabled = !Python.isPossible;
  if (!Python.isPossible) place.textContent = Python.WHY_NOT;
}

// The map of `explore.compare`. Once drawn from the student's answer, it replaces the recorded one.
function setUpMap(map) {
  const [button, place, slider] = map.querySelectorAll("button, .knn-drawn, input");
  button.hidden = !Python.isPossible;
  button.onclick = () => {
    const { exercise, question } = map.dataset;
    const k = Number(JSON.parse(slider.dataset.names)[slider.value]);
    const request = { exercise, answers: allAnswers(), map: { k, ...JSON.parse(question) } };
    map.classList.remove("knn-stale");
    python.ask(request, place, place.querySelector(".knn-caption") ?? place);
  };
  slider.onchange = () => place.hasChildNodes() && button.click();
}

// The notebook, with the answers that were written on this page.
// A page that is opened as a file cannot fetch, so a script brings the notebook and calls this.
function saveNotebook(name, notebook) {
  for (const { value, defaultValue: stub, dataset } of editors) {
    const cell = notebook.cells.find(({ id }) => id === dataset.cell);
    if (!cell || value === stub) continue;
    cell.source = value.trimEnd() + cell.source.join("").slice(stub.length);
    cell.outputs = [];
  }
  save(name, notebook);
}

function downloadNotebook(event) {
  event.preventDefault();
  const onerror = () => alert("The notebook could not be fetched. Check your connection.");
  document.head.append(element("script", { src: `${event.currentTarget.href}.js`, onerror }));
}

document.querySelectorAll(".knn-exercise").forEach(setUpExercise);
document.querySelectorAll(".knn-map").forEach(setUpMap);
for (const link of document.querySelectorAll('.knn-links [download][href$=".ipynb"]')) link.onclick = downloadNotebook;
