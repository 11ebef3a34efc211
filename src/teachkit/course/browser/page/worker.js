// Python, in a worker, so that the page stays alive while it runs and can stop it.

import { loadPyodide } from "./runtime/pyodide.mjs";

let [pyodide, session] = [];
const progress = (words) => postMessage(JSON.stringify({ progress: words }));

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
    postMessage(JSON.stringify({ ticket, failure: String(error.message ?? error) }));
  }
}

const started = start();
let queue = Promise.resolve();
onmessage = ({ data }) => (queue = queue.then(() => answer(data)));
