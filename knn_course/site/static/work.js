// A student's answers and record of checks, kept in the browser and sent nowhere.
// Each answer is an item of its own, so that two tabs do not undo each other's work.
class Work {
  #prefix = `knnlib ${new URL(".", location).pathname} `; // a host may have several sites
  isKept = true; // whether the browser took all that this page gave it

  #read(item) {
    try {
      return localStorage.getItem(this.#prefix + item);
    } catch {
      return null;
    }
  }

  #write(item, text) {
    try {
      if (text === null) localStorage.removeItem(this.#prefix + item);
      else localStorage.setItem(this.#prefix + item, text);
    } catch {
      this.isKept = false;
    }
  }

  answer(exercise) {
    return this.#read(`answer ${exercise}`);
  }

  keep(exercise, answer) {
    this.#write(`answer ${exercise}`, answer);
  }

  get answers() {
    const start = `${this.#prefix}answer `;
    const items = Object.entries(localStorage).filter(([item]) => item.startsWith(start));
    return Object.fromEntries(items.sort().map(([item, text]) => [item.slice(start.length), text]));
  }

  // The lines of .knn-progress.jsonl, as `check` writes them, and one for each text that passed.
  get record() {
    return this.#read("record") ?? "";
  }

  note(lines, withdrawn) {
    const all = new Set(`${this.record}\n${lines}`.split("\n"));
    this.#write("record", [...all].filter((line) => line && line !== withdrawn).join("\n"));
  }

  noteCheck(exercise, answer, { verdict, recorded }) {
    const line = JSON.stringify({ passed: exercise, answer });
    this.note(`${recorded}\n${line}`, verdict === "Correct" ? null : line);
  }

  // "done" if this very text has passed, "earlier" if the exercise has, and otherwise "".
  standing(exercise, answer) {
    if (this.record.includes(JSON.stringify({ passed: exercise, answer }))) return "done";
    return this.record.includes(`{"exercise": "${exercise}", "verdict": "Correct"`) ? "earlier" : "";
  }

  erase() {
    for (const name of Object.keys(this.answers)) this.keep(name, null);
    this.#write("record", null);
  }
}

const work = new Work();
