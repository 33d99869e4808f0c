// A student's answers and record of checks, kept in the browser and sent nowhere.
// Each answer is an item of its own, so that two tabs do not undo each other's work.
const SITE = `knnlib ${new URL(".", location).pathname} `; // a host may have several sites

function readItem(item) {
  try {
    return localStorage.getItem(SITE + item);
  } catch {
    return null;
  }
}

function writeItem(item, text) {
  try {
    if (text === null) localStorage.removeItem(SITE + item);
    else localStorage.setItem(SITE + item, text);
  } catch {
    work.isKept = false;
  }
}

const work = {
  isKept: true, // whether the browser took all that this page gave it
  answer: (exercise) => readItem(`answer ${exercise}`),
  keep: (exercise, answer) => writeItem(`answer ${exercise}`, answer),
  // The lines of .knn-progress.jsonl, as `check` writes them, and one for each text that passed.
  record: () => readItem("record") ?? "",

  answers() {
    const start = `${SITE}answer `;
    const items = Object.entries(localStorage).filter(([item]) => item.startsWith(start));
    return Object.fromEntries(items.sort().map(([item, text]) => [item.slice(start.length), text]));
  },

  // Add lines to the record, each only once, and perhaps take one out.
  note(lines, withdrawn) {
    const all = new Set(`${work.record()}\n${lines}`.split("\n"));
    writeItem("record", [...all].filter((line) => line && line !== withdrawn).join("\n"));
  },

  noteCheck(exercise, answer, { verdict, recorded }) {
    const line = JSON.stringify({ passed: exercise, answer });
    work.note(`${recorded}\n${line}`, verdict === "Correct" ? null : line);
  },

  // "done" if this very text has passed, "earlier" if the exercise has, and otherwise "".
  standing(exercise, answer) {
    if (work.record().includes(JSON.stringify({ passed: exercise, answer }))) return "done";
    return work.record().includes(`{"exercise": "${exercise}", "verdict": "Correct"`) ? "earlier" : "";
  },

  erase() {
    for (const exercise of Object.keys(work.answers())) work.keep(exercise, null);
    writeItem("record", null);
  },
};
