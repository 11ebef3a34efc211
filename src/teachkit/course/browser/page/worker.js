// Python, in a worker, so that the page stays alive while it runs and can stop it.

import { loadPyodide } from "./runtime/pyodide.js";

let [pyodide, session] = [];
const post = (news) => postMessage(JSON.stringify(news));

// Pyodide waits for ever if its own download fails, so every fetch is watched until it has started.
const plainFetch = fetch;
let fetched = 0;
self.fetch = async (address, options) => {
  if (session) return plainFetch(address, options);
  const name = String(address).split("/").at(-1);
  const cache = name.endsWith(".json") ? "no-cache" : "default"; // the list of the other files
  const response = await plainFetch(address, { ...options, cache }).catch(() => null);
  if (!response?.ok) post({ missing: name });
  else {
    const done = () => session || post({ fetched: ++fetched });
    response.clone().arrayBuffer().then(done, () => {});
  }
  return response;
};

async function start() {
  pyodide = await loadPyodide({ packages: ["teachkit"], env: { PYTHONHASHSEED: "0" } });
  post({ starting: true });
  session = pyodide.pyimport("teachkit.course.browser.inside.session").Session((text) => postMessage(text));
}

async function answer({ ticket, packages, ...request }) {
  try {
    await started;
    if (packages.length) await pyodide.loadPackage(packages, { messageCallback() {} });
    postMessage(`{"ticket": ${ticket}, "answer": ${session.answer(JSON.stringify(request))}}`);
  } catch (error) {
    post({ [session ? "crash" : "failure"]: String(error.message || error) });
  }
}

const started = start();
let queue = Promise.resolve();
onmessage = ({ data }) => (queue = queue.then(() => answer(data)));
