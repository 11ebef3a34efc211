// Python, in a worker, so that the page stays alive while it runs and can stop it.

import { loadPyodide } from "./runtime/pyodide.js";

let [pyodide, session] = [];
const progress = (words) => postMessage(JSON.stringify({ progress: words }));

// Pyodide waits for ever if its own download fails, so every fetch is watched until it has started.
const plainFetch = fetch;
let fetched = 0;
self.fetch = async (address, options) => {
  if (session) return plainFetch(address, options);
  const name = String(address).split("/").at(-1);
  const cache = name.endsWith(".json") ? "no-cache" : "default"; // the list of the other files
  const response = await plainFetch(address, { ...options, cache }).catch(() => null);
  if (!response?.ok) postMessage(JSON.stringify({ failure: `${name} could not be fetched` }));
  else {
    const done = () => session || progress(`Loading Python: ${++fetched} of 5 files (1 of 3)`);
    response.clone().arrayBuffer().then(done, () => {});
  }
  return response;
};

async function start() {
  progress("Loading Python, about 10 MB the first time (1 of 3)");
  pyodide = await loadPyodide({ packages: ["teachkit"], env: { PYTHONHASHSEED: "0" } });
  progress("Starting Python (2 of 3)");
  session = pyodide.pyimport("teachkit.course.browser.inside.session").Session((text) => postMessage(text));
}

async function answer({ ticket, ...request }) {
  try {
    await started;
    if (/\bgalois\b/.test(request.source ?? "") || request.galois) {
      await pyodide.loadPackage("galois", { messageCallback() {} });
    }
    delete request.galois;
    postMessage(`{"ticket": ${ticket}, "answer": ${session.answer(JSON.stringify(request))}}`);
  } catch (error) {
    postMessage(JSON.stringify({ [session ? "crash" : "failure"]: String(error.message || error) }));
  }
}

const started = start();
let queue = Promise.resolve();
onmessage = ({ data }) => (queue = queue.then(() => answer(data)));
