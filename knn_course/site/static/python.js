// The page's end of worker.js. Python starts when it is first needed, and again after it is stopped.
class Python {
  static SECONDS = 30; // the checker stops most loops itself, but not one inside a library call
  static isPossible = location.protocol !== "file:";
  static WHY_NOT =
    "Check is off, because this page was opened as a file, and browsers do not run Python from " +
    "files. Use the site's web address, or run “knn-course serve” on its folder.";

  #worker;
  #finish; // gives the request that is under way its reply
  #latest; // the promise of the last request's reply

  start() {
    if (this.#worker || !Python.isPossible) return;
    this.#worker = new Worker("python/worker.js", { type: "module", name: DOCUMENTATION_OPTIONS.pagename });
    this.#worker.onerror = () => this.stop("Python could not be loaded. Check your connection, and try again.");
  }

  stop(reason) {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#finish?.({ html: `<p>${reason}</p>` });
  }

  // Show how a request goes, and then put the HTML of its reply in `place`.
  async ask(request, place, meanwhile = place) {
    const words = element("p", { textContent: "Waiting for Python. The first time, it is a download of 17 MB." });
    meanwhile.replaceChildren(words, element("progress", { ariaLabel: "Progress" }));
    this.#latest = this.#send(request, words);
    const reply = await this.#latest;
    place.innerHTML = reply.html; // Python has escaped the text in it
    return reply;
  }

  async #send(request, words) {
    await this.#latest; // requests take turns
    this.start();
    let timer;
    this.#worker.onmessage = ({ data }) => {
      if (data === "crashed") return this.stop("Python stopped unexpectedly. Try again.");
      if (data !== "running") return this.#finish(data);
      words.textContent = "Working…";
      const endless = `The code ran for ${Python.SECONDS} seconds, so it was stopped.`;
      timer = setTimeout(() => this.stop(endless), 1000 * Python.SECONDS);
    };
    this.#worker.postMessage({ ...request, record: work.record() });
    return new Promise((resolve) => (this.#finish = resolve)).finally(() => clearTimeout(timer));
  }
}

const python = new Python();
