// Shows the pictures that Python draws, above the controls that ask for them.
const PATIENCE = 1000; // milliseconds for which a picture may lag behind its controls unmarked
const WAITING = "Waiting for Python, which is busy or has stopped.";
const STOPPED = "Python has stopped or restarted. To use the controls, run the notebook from its first cell down to this one.";
const SLIP = 5; // pixels by which a click may slip before it is a drag
const KEY_STEP = [10 / 760, 10 / 400]; // across and up, as fractions of the picture
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

// The keys that work a control or the map. Shift+Enter and the like stay the notebook's.
const isOurs = (e) => !(e.ctrlKey || e.metaKey || e.altKey) && (e.key in ARROWS || (e.key === "Enter" && !e.shiftKey));

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// A control calls `choose` with a place in its names, and returns a function that shows one.
function menu(row, { label, names }, choose) {
  const select = add(row, "select", { ariaLabel: label, oninput: () => choose(select.selectedIndex) });
  for (const name of names) add(select, "option", { textContent: name });
  return (chosen) => (select.selectedIndex = chosen);
}

function slider(row, { label, names, places }, choose) {
  const input = add(row, "input", { type: "range", min: places[0], max: places.at(-1), step: "any", ariaLabel: label });
  // A readout that changed its width would move the track under the pointer.
  const readout = add(row, "span", { style: `width: ${Math.max(...names.map((name) => name.length)) + 0.5}ch` });
  let current;
  input.oninput = () => {
    const distances = places.map((place) => Math.abs(place - input.valueAsNumber));
    choose(distances.indexOf(Math.min(...distances)));
  };
  input.onkeydown = (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [across, up] = ARROWS[event.key];
    if (current + across + up in names) choose(current + across + up);
  };
  return (chosen) => {
    current = chosen;
    input.value = places[chosen];
    input.ariaValueText = readout.textContent = names[chosen];
  };
}

function button(row, { label, names }, choose) {
  row.textContent = "";
  const press = add(row, "button", { textContent: label, ariaLabel: label });
  return (chosen) => (press.onclick = () => choose((chosen + 1) % names.length));
}

// Returns a function that shows where all the controls are, given a place for each name.
function addControls(panel, controls, tell) {
  const shows = {};
  for (const [name, control] of Object.entries(controls)) {
    const row = add(panel, "label", { textContent: control.label });
    shows[name] = { menu, slider, button }[control.kind](row, control, (place) => {
      shows[name](place);
      tell(name, [place]);
    });
  }
  return (chosen) => Object.keys(shows).forEach((name) => shows[name](chosen[name]));
}

// Mouse and touch come down to "point", "grab", "drag" and "click".
function followPointer(image, tell) {
  const placeOf = (event) => [event.offsetX / image.clientWidth, 1 - event.offsetY / image.clientHeight];
  let press; // where the pointer went down, while it is down
  // A second finger, or a palm, is ignored.
  const on = (type, act) => image.addEventListener(type, (event) => event.isPrimary && act(event));
  on("pointerdown", (event) => {
    if (event.button) return;
    press = { place: placeOf(event), x: event.x, y: event.y };
    image.setPointerCapture(event.pointerId);
  });
  on("pointermove", (event) => {
    if (!press) return tell("point", placeOf(event));
    if (!press.moved && Math.hypot(event.x - press.x, event.y - press.y) < SLIP) return;
    if (!press.moved) tell("grab", press.place);
    press.moved = true;
    tell("drag", placeOf(event));
  });
  on("pointerup", () => press && !press.moved && tell("click", press.place));
  on("lostpointercapture", () => (press = null));
  on("pointerleave", (event) => event.pointerType === "mouse" && tell("point", [-1, -1]));
}

// The keys make the same moves, from wherever the last one was made.
function followPointerAndKeys(image, [low, high], tell) {
  let spot = low.map((edge, i) => (edge + high[i]) / 2);
  followPointer(image, (action, place) => {
    if (place[0] >= 0) spot = place;
    tell(action, place);
  });
  Object.assign(image, { tabIndex: 0, role: "application" });
  image.onkeydown = (event) => {
    if (!isOurs(event)) return;
    event.preventDefault();
    if (event.key === "Enter") return tell("click", spot);
    if (event.shiftKey) tell("grab", spot);
    const step = ARROWS[event.key].map((sign, i) => sign * KEY_STEP[i]);
    spot = spot.map((part, i) => Math.min(Math.max(part + step[i], low[i] + 0.001), high[i] - 0.001));
    tell(event.shiftKey ? "drag" : "point", spot);
  };
}

// Shift+Enter in JupyterLab selects the next cell before this one has grown, which can leave the
// controls off the screen. After Run All, neither cell is selected, and nothing moves.
function comeIntoView(box) {
  const laidOut = new ResizeObserver(() => {
    if (!box.clientHeight) return;
    laidOut.disconnect();
    if (box.closest(".jp-Cell.jp-mod-active, .jp-Cell:has(+ .jp-mod-active)")) box.scrollIntoView({ block: "nearest" });
  });
  laidOut.observe(box);
}

function render({ model, el }) {
  const { controls, area, clickable, editingHelp, id } = model.get("setup");
  const box = add(el, "div", { className: "knn-explorer" });
  const image = add(box, "img", { className: "knn-picture", draggable: false });
  const panel = add(box, "fieldset", { className: "knn-controls" });
  const status = add(box, "div", { className: "knn-status", role: "status" });
  const showControls = addControls(panel, controls, tell);
  const waiting = []; // moves that have not been sent
  let unanswered; // a timer, while Python is drawing

  // Moves wait while Python draws, and of a run of like moves only the last is kept, so that the
  // picture never trails behind. The moves of one event, such as a grab and a drag, go together.
  function tell(name, place) {
    if (name !== "click" && waiting.at(-1)?.[0] === name) waiting.pop();
    waiting.push([name, ...place]);
    queueMicrotask(send);
  }
  function send() {
    if (unanswered || !waiting.length) return;
    unanswered = setTimeout(() => (status.textContent ||= WAITING), PATIENCE);
    model.send(waiting.splice(0));
  }
  // A browser keeps the old picture up until the new one is ready, so nothing flickers.
  function showAnswer() {
    unanswered = clearTimeout(unanswered);
    status.textContent = "";
    image.src = `data:image/svg+xml,${encodeURIComponent(model.get("svg"))}`;
    image.alt = model.get("alt");
    if (waiting.length) send();
    else showControls(model.get("chosen"));
  }
  function showStopped() {
    status.textContent = STOPPED;
    panel.disabled = true;
  }

  showAnswer();
  model.on("change:answers", showAnswer);
  model.on("comm_live_update", showStopped); // ipywidgets sends this when the kernel restarts
  if (el.classList.contains("jupyter-widgets-disconnected")) showStopped();
  image.classList.toggle("knn-aimed", clickable);
  if (clickable) followPointer(image, (action, place) => action !== "point" && tell(action, place));
  if (editingHelp) followPointerAndKeys(image, area, tell);
  panel.insertAdjacentHTML("beforeend", editingHelp);
  // JupyterLab would move to another cell, or edit this one.
  box.addEventListener("keydown", (event) => isOurs(event) && event.stopPropagation());
  comeIntoView(box);
  add(box, "style", { textContent: `.knn-${id} { display: none; }` }); // the still picture
}

export default { render };
