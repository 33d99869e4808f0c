// What the theme lacks: light pages, search that leads to the match, and drawers that close.

// An explorer's frames are most of a lesson's weight. Its controls wait for them.
function loadWhenNear(explorer) {
  const controls = explorer.querySelector(".knn-settings");
  controls.inert = true;
  const onload = () => (controls.inert = false);
  const onerror = () => setTimeout(loadWhenNear, 5000, explorer);
  const script = element("script", { src: explorer.dataset.script, explorer, onload, onerror });
  whenNear(explorer, () => document.head.append(script));
}

// Go to the shortest heading or bold term that matches, or else to the first match not folded away.
async function goToMatch() {
  await window.MathJax?.startup?.promise; // formulas move the text
  SphinxHighlight.highlightSearchWords();
  await new Promise((resolve) => setTimeout(resolve, 20)); // it marks them after a pause of 10 ms
  const marks = [...document.querySelectorAll("article .highlighted:not(details *)")];
  const length = (mark) => mark.closest("h2, h3, strong")?.textContent.length ?? 1000;
  const [best] = marks.sort((a, b) => length(a) - length(b));
  if (!location.hash) best?.scrollIntoView({ block: "center", behavior: "instant" });
}

// Someone who searches for "recall" wants the heading of that name, such as the glossary's entry,
// before whole pages and before the library's function.
if (window.Scorer) Scorer.score = ([page, , anchor, , usual]) => usual + (anchor && page !== "reference" ? 20 : 0);
if (DOCUMENTATION_OPTIONS.pagename !== "search") addEventListener("load", goToMatch);
document.querySelectorAll(".knn-slider").forEach(loadWhenNear);
for (const drawer of document.querySelectorAll("dialog")) {
  drawer.addEventListener("click", ({ target }) => target.closest("a[href]") && drawer.close());
}
