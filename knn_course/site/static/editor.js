// Make a text area indent as a Python editor does.
function editAsPython(area, submit) {
  const INDENT = "    ";
  let lastKey;

  function type(text, start, end) {
    area.setSelectionRange(start, end);
    document.execCommand(text ? "insertText" : "delete", false, text); // the one way that Undo sees
  }

  area.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const { selectionStart: start, selectionEnd: end } = area;
    const before = area.value.slice(0, start).split("\n").at(-1);
    const isLeaving = event.shiftKey || lastKey === "Escape"; // so Tab moves the focus
    lastKey = event.key;
    // Not Shift+Enter: a touch keyboard holds Shift down by itself.
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submit();
    else if (event.key === "Enter") {
      const deeper = /^[^#]*:\s*(#.*)?$/.test(before) ? INDENT : "";
      type(`\n${before.match(/^ */)[0]}${deeper}`, start, end);
    } else if (event.key === "Tab" && !isLeaving) {
      type(INDENT, start - before.length, start - before.length);
      area.setSelectionRange(start + INDENT.length, end + INDENT.length);
    } else if (event.key === "Backspace" && start === end && /^( {4})+$/.test(before)) {
      type("", start - INDENT.length, end);
    } else return;
    event.preventDefault();
  });
}
