// A text area that indents as a Python editor does, and is as tall as its text.
class Editor {
  static INDENT = "    ";
  #isLeaving = false; // Esc was the last key, so Tab moves the focus

  constructor(area, submit) {
    this.area = area;
    area.addEventListener("input", () => this.#fit());
    area.addEventListener("keydown", (event) => this.#press(event, submit));
    area.addEventListener("focus", () => (this.#isLeaving = false));
  }

  get text() {
    return this.area.value;
  }

  set text(text) {
    if (text !== this.area.value) this.area.value = text;
    this.#fit();
  }

  #fit() {
    const lines = this.text.split("\n").map((line) => element("div", { textContent: line }));
    this.area.previousElementSibling.replaceChildren(...lines); // see .knn-lines in site.css
  }

  #press(event, submit) {
    if (event.isComposing) return;
    const { selectionStart: start, selectionEnd: end } = this.area;
    const before = this.text.slice(0, start).split("\n").at(-1);
    const wasLeaving = this.#isLeaving;
    this.#isLeaving = event.key === "Escape";
    // Not Shift+Enter: a touch keyboard holds Shift down by itself.
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submit();
    else if (event.key === "Enter") {
      const deeper = /^[^#]*:\s*(#.*)?$/.test(before) ? Editor.INDENT : "";
      this.#type(`\n${before.match(/^ */)[0]}${deeper}`, start, end);
    } else if (event.key === "Tab" && !event.shiftKey && !wasLeaving) {
      this.#type(Editor.INDENT, start - before.length, start - before.length);
      this.area.setSelectionRange(start + Editor.INDENT.length, end + Editor.INDENT.length);
    } else if (event.key === "Backspace" && start === end && /^( {4})+$/.test(before)) {
      this.#type("", start - Editor.INDENT.length, end);
    } else return;
    event.preventDefault();
  }

  #type(text, start, end) {
    this.area.setSelectionRange(start, end);
    document.execCommand(text ? "insertText" : "delete", false, text); // the one way that Undo sees
  }
}
