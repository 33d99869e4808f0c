// The page "My work": progress, and saving, loading and erasing it all.
async function loadWork(file) {
  const saved = await file.text().then(JSON.parse).catch(() => null);
  const answers = Object.entries(saved?.answers ?? {});
  if (![saved?.record, ...answers.map(([, text]) => text)].every((text) => typeof text === "string")) {
    return `${file.name} is not a file that this page saved. Nothing has changed.`;
  }
  const clashes = answers.filter(([name, text]) => (work.answer(name) ?? text) !== text);
  const question = `${clashes.length} of the answers here differ from the file's. Replace them?`;
  const spared = clashes.length && !confirm(question) ? clashes : [];
  const taken = answers.filter((answer) => !spared.includes(answer));
  for (const [name, text] of taken) work.keep(name, text);
  work.note(saved.record);
  if (!work.isKept) return "This browser refused to save your work.";
  return `Loaded ${taken.length} of the file's ${answers.length} answers, and its progress.`;
}

function setUpMyWork(page) {
  const [download, load, erase, chooser] = page.querySelectorAll("button, input");
  const [news, progress] = page.querySelectorAll(".knn-news, .knn-progress");

  function report(what) {
    news.textContent = what;
    const place = element("div"); // a new one, so that a late reply to an earlier request is not seen
    progress.replaceChildren(place);
    if (!Python.isPossible) place.textContent = Python.WHY_NOT;
    else if (!work.record()) place.textContent = "You have not checked an answer in this browser.";
    else python.ask({}, place);
  }

  download.onclick = () => save("my-knn-work.json", { answers: work.answers(), record: work.record() });
  load.onclick = () => chooser.click();
  chooser.onchange = async () => {
    report(await loadWork(chooser.files[0]));
    chooser.value = ""; // so that the same file can be chosen again
  };
  erase.onclick = () => {
    if (!confirm("Erase all your answers and progress from this browser?")) return;
    work.erase();
    report("Erased.");
  };
  report("");
}

document.querySelectorAll(".knn-my-work").forEach(setUpMyWork);
