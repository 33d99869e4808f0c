// A deck is one file, so it links only to the web. Printing would turn any other link into a path
// on this computer.
function unlinkFiles() {
  for (const link of document.querySelectorAll("a[href]")) {
    if (!/^(https?|mailto):/i.test(link.getAttribute("href"))) link.replaceWith(...link.childNodes);
  }
}

// A control keeps the arrow keys only if Tab led to it, and never keeps a clicker's keys.
function keepKeysForPages() {
  let tabbed = false;
  addEventListener("pointerdown", () => (tabbed = false), true);
  addEventListener("keydown", ({ key, target }) => {
    tabbed ||= key === "Tab";
    if (target.matches("input, select") && (!tabbed || key.startsWith("Page"))) target.blur();
  }, true);
}

// The speaker window holds a copy of the deck. What is moved or clicked there is done here too.
function followSpeaker() {
  const controls = [...document.querySelectorAll(".page :is(input, select)")];
  const projector = parent !== window && parent.opener;
  addEventListener("input", ({ target }) => {
    const message = { namespace: "knn", place: controls.indexOf(target), value: target.value };
    if (projector) projector.postMessage(JSON.stringify(message), "*");
  });
  addEventListener("message", ({ source, data }) => {
    if (source?.parent?.opener !== window || !data.startsWith?.('{"namespace":"knn"')) return;
    const { place, value } = JSON.parse(data);
    const control = Object.assign(controls[place], { value, checked: true });
    control.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

addEventListener("load", async () => {
  await MathJax.startup?.promise;
  // The speaker window lacks the style that hides the copy of each formula made for screen readers.
  for (const copy of document.querySelectorAll(".notes mjx-assistive-mml")) copy.remove();
  unlinkFiles();
  layOut(document.querySelector(".slides"));
  keepKeysForPages();
  followSpeaker();
  Reveal.initialize({
    width: 1280, height: 720, margin: 0, center: false, transition: "none", hash: true,
    controls: false, slideNumber: "c/t", maxScale: 4, scrollActivationWidth: null,
    pdfSeparateFragments: false, pdfMaxPagesPerSlide: 1, plugins: [RevealNotes],
  });
});
