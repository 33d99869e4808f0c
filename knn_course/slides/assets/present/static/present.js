// A JupyterLab extension that shows a notebook a slide at a time, with its kernel running.
// It imports nothing, so it needs no bundler: the last lines are all that JupyterLab asks of one.
(() => {
  const STYLE = document.currentScript.src.replace("present.js", "present.css");
  const DIRECTIONS = { PageDown: 1, ArrowRight: 1, " ": 1, PageUp: -1, ArrowLeft: -1 };
  let app;
  let notebook; // the one that is being presented, if any
  let place; // the number of the step on the screen
  let tabbed = false; // an explorer keeps the arrow keys only if Tab led to it

  const isCode = (cell) => cell.model.type === "code";
  const isGuess = (cell) => isCode(cell) && cell.model.getMetadata("tags")?.includes("reveal");
  const isQuiz = (cell) => cell.model.getMetadata("tags")?.includes("quiz");
  const scroller = () => notebook.node.querySelector(".jp-WindowedPanel-outer");

  // Each step is what the screen holds between two presses: some cells, perhaps with the last one's
  // output held back, or with a quiz answered. They are worked out afresh each time, since the
  // presenter may add cells.
  function steps() {
    const all = [];
    for (const cell of notebook.widgets) {
      const role = cell.model.getMetadata("slideshow")?.slide_type;
      if (role === "skip" || role === "notes") continue;
      if (!all.length || role === "slide" || role === "subslide") all.push({ cells: [] });
      else if (role === "fragment" && !isGuess(cell)) all.push({ cells: [...all.at(-1).cells] });
      const step = all.at(-1);
      step.cells.push(cell);
      if (isGuess(cell)) step.held = cell;
      if (isGuess(cell) || isQuiz(cell)) all.push({ cells: [...step.cells], answered: isQuiz(cell) });
    }
    return all;
  }

  // Mark the cells for present.css.
  function show({ cells, held }) {
    for (const cell of notebook.widgets) {
      cell.node.dataset.knnShown = cell === held ? "held" : cells.includes(cell) ? "whole" : "";
      cell.node.dataset.knnHeading = cell.model.getMetadata("knnlib")?.heading ?? "";
    }
  }

  // Here a key press shows a result, so the fold that a student would open is opened at once.
  const foldOpener = new MutationObserver(() => {
    for (const fold of notebook.node.querySelectorAll('[data-knn-shown="whole"] .knn-guess')) fold.open = true;
  });

  function select(cell) {
    notebook.deselectAll();
    notebook.activeCellIndex = notebook.widgets.indexOf(cell);
    notebook.mode = "command";
    cell.node.focus({ preventScroll: true });
  }

  function turnTo(wanted) {
    const all = steps();
    if (!all.length) return stop();
    place = Math.max(0, Math.min(wanted, all.length - 1));
    const { cells, answered = false } = all[place];
    const fresh = cells.filter((cell) => !cell.node.dataset.knnShown);
    show(all[place]);
    if (fresh.includes(cells[0])) scroller().scrollTop = 0;
    for (const quiz of cells.filter(isQuiz)) {
      for (const option of quiz.node.querySelectorAll("details")) option.open = answered;
    }
    select(fresh.find(isCode) ?? cells.findLast(isCode) ?? cells[0]);
  }

  // On a slide that is taller than the screen, a press scrolls before it turns the page.
  function move(direction) {
    const { scrollTop, scrollHeight, clientHeight } = scroller();
    const beyond = direction > 0 ? scrollHeight - clientHeight - scrollTop : scrollTop;
    if (beyond > 0.03 * clientHeight) return scroller().scrollBy(0, direction * 0.8 * clientHeight);
    const { held } = steps()[place];
    if (direction > 0 && held?.model.executionCount === null) run(held);
    else turnTo(place + direction);
  }

  // Run a cell, and select the next code on this slide. The page never turns.
  function run(cell) {
    select(cell);
    app.commands.execute("notebook:run-cell");
    const { cells, held } = steps()[place];
    if (cell === held) turnTo(place + 1);
    select(cells.slice(cells.indexOf(cell) + 1).find(isCode) ?? cell);
  }

  // However JupyterLab moves the selection, it ends on a cell that is on the screen.
  function follow() {
    if (!notebook) return;
    const step = steps()[place];
    if (step?.cells.includes(notebook.activeCell)) show(step);
    else turnTo(place);
  }
  const followSoon = () => setTimeout(follow);

  function onKey(event) {
    const { key, target } = event;
    if (!notebook || target.closest(".jp-Dialog") || event.ctrlKey || event.metaKey || event.altKey) return;
    tabbed ||= key === "Tab";
    const isEditing = notebook.mode === "edit";
    const inControl = target.closest(".knn-explorer") ? tabbed : target.matches("input, select, textarea, button");
    if (key === "Enter" && event.shiftKey) run(notebook.activeCell);
    else if (key in DIRECTIONS && (key.startsWith("Page") || !(isEditing || inControl))) move(DIRECTIONS[key]);
    else if (key === "Escape" && !isEditing) stop();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  function start() {
    notebook = app.shell.currentWidget.content;
    notebook.activeCellChanged.connect(followSoon); // connecting a second time does nothing
    notebook.model.cells.changed.connect(followSoon);
    // Every cell must be on the page. This stays so afterwards, or the notebook would lose its place.
    notebook.notebookConfig = { ...notebook.notebookConfig, windowingMode: "none" };
    notebook.update();
    notebook.node.classList.add("knn-presenting");
    foldOpener.observe(notebook.node, { subtree: true, childList: true, attributeFilter: ["data-knn-shown"] });
    // Begin at the selected cell's slide, unless it is the last cell, which Run All leaves selected.
    const selected = notebook.activeCell === notebook.widgets.at(-1) ? 0 : notebook.activeCellIndex;
    const beginnings = steps().map(({ cells }) => notebook.widgets.indexOf(cells[0]));
    turnTo(beginnings.indexOf(beginnings.findLast((beginning) => beginning <= selected)));
  }

  function stop() {
    foldOpener.disconnect();
    notebook?.node.classList.remove("knn-presenting");
    notebook?.activeCell?.node.scrollIntoView({ block: "center" });
    notebook = undefined;
  }

  function activate(jupyterLab) {
    app = jupyterLab;
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: STYLE }));
    addEventListener("keydown", onKey, { capture: true });
    addEventListener("pointerdown", () => (tabbed = false), { capture: true });
    app.shell.currentChanged?.connect(stop);
    const caption = "Show this notebook as slides. Page Down goes on, and Esc stops.";
    app.commands.addCommand("knnlib:present", { label: "Present", caption, execute: start });
  }

  const plugin = { id: "knnlib-present:plugin", autoStart: true, activate };
  (window._JUPYTERLAB ??= {})["knnlib-present"] = { init() {}, get: async () => () => plugin };
})();
