// Python, off the page's thread so that the page can stop it. in_browser/requests.py does the work.
// The worker's name is its page's, whose zip file it loads. book.py fills in the runtime's folder.
import { loadPyodide } from "./{{ runtime }}/pyodide.js";
import createPyodideModule from "./{{ runtime }}/pyodide.asm.js";

const PACKAGES = "/course/site-packages"; // the checker takes code here for a library's
const get = self.fetch.bind(self);

async function download(address, cache = "default") {
  const response = await get(address, { cache });
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return response.arrayBuffer();
}

// Pyodide would wait for ever on a download that failed, so the page is told of it instead.
// Files get the type that browsers demand of WebAssembly, which some hosts do not know.
const asWasm = (file) => new Response(file, { headers: { "Content-Type": "application/wasm" } });
self.fetch = (address) => download(address).then(asWasm, reportError);

async function start() {
  const indexURL = new URL("{{ runtime }}/", location).href;
  const [python, ...archives] = await Promise.all([
    loadPyodide({ indexURL, createPyodideModule, stdin: () => null }),
    download(`${indexURL}numpy.zip`),
    download(`${self.name}.zip`, "no-cache"),
  ]);
  for (const archive of archives) python.unpackArchive(archive, "zip", { extractDir: PACKAGES });
  const sys = python.pyimport("sys");
  sys.path.append(PACKAGES);
  sys.dont_write_bytecode = false; // each check tries the lesson's imports again
  return python.pyimport("knn_course.site.in_browser.requests").respond;
}

const started = start();
started.catch(reportError);
onmessage = async ({ data: request }) => {
  const respond = await started;
  postMessage("running");
  try {
    postMessage(JSON.parse(respond(JSON.stringify(request))));
  } catch (error) {
    console.error(error);
    postMessage("crashed");
  }
};
