// Python runs in a worker. The main thread runs nothing of a student's, so it is always free to
// interrupt Python, and to end the process when the marker has gone.

const { Deno } = globalThis;

async function relay() {
  const interrupt = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(import.meta.url, { type: "module" });
  const output = Deno.stdout.writable.getWriter();
  worker.onmessage = ({ data }) => output.write(new TextEncoder().encode(`\n=${data}\n`));
  let line = "";
  for await (const text of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
    for (const part of text.split(/(?<=\n)/)) {
      line += part;
      if (!part.endsWith("\n")) continue;
      interrupt[0] = line === "\n" ? 2 : 0; // an empty line stands for Ctrl-C
      if (line !== "\n") worker.postMessage({ line, interrupt });
      line = "";
    }
  }
  Deno.exit();
}

/** A bundle is one line of JSON, with each file's size by its path, and then their bytes. */
function unpack(FS, folder, bytes) {
  let at = bytes.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  for (const [name, size] of Object.entries(sizes)) {
    FS.mkdirTree(`${folder}/${name}`.replace(/\/[^/]*$/, ""));
    FS.writeFile(`${folder}/${name}`, bytes.subarray(at, (at += size)), { canOwn: true });
  }
}

/** Gives the function, from text to text, that is the value of the Python in `entry`. */
async function start({ library, bundles, entry }, interrupt) {
  // Without these Pyodide takes itself to be in a browser, and asks for nothing of Node's.
  for (const name of ["Deno", "process", "caches", "Worker"]) {
    Object.defineProperty(globalThis, name, { value: undefined });
  }
  const headers = { "content-type": "application/wasm" };
  globalThis.fetch = async (address) => new Response(Deno.readFileSync(new URL(address)), { headers });
  Object.defineProperty(globalThis, "location", { value: new URL(import.meta.url) });
  const { loadPyodide } = await import("./pyodide.mjs");
  const pyodide = await loadPyodide({
    indexURL: import.meta.resolve("./"),
    stdLibURL: import.meta.resolve(`./${library}`),
    env: { PYTHONHASHSEED: "0" },
    jsglobals: {},
    stdin: () => null,
    fsInit(FS, { sitePackages }) {
      for (const name of bundles) unpack(FS, sitePackages, Deno.readFileSync(name));
    },
  });
  Deno.permissions.revokeSync({ name: "read" }); // the only one that it was given
  for (const set of ["setStdout", "setStderr"]) pyodide[set]({ write: (bytes) => bytes.length });
  pyodide.setInterruptBuffer(interrupt);
  return onLargeStack(pyodide, pyodide.runPython(entry, { globals: pyodide.toPy({}) }));
}

/**
 * A worker's stack holds a few thousand calls through @cache. A "promising" call gets one of the
 * size that V8's flags give. Pyodide's own `callPromising` would ignore sys.setrecursionlimit.
 */
function onLargeStack(pyodide, answer) {
  const globals = pyodide.toPy({ answer });
  const serve = pyodide.runPython("def serve(): global text; text = answer(text)\nid(serve)", { globals });
  const call = WebAssembly.promising(pyodide._module._PyObject_CallNoArgs);
  return async (line) => {
    globals.set("text", line);
    if (!(await call(serve))) throw new Error("Python did not answer");
    return globals.get("text");
  };
}

if (globalThis.WorkerGlobalScope) {
  let answer;
  globalThis.onmessage = async ({ data: { line, interrupt } }) => {
    if (answer) return postMessage(await answer(line));
    answer = await start(JSON.parse(line), interrupt);
    postMessage("{}");
  };
} else await relay();
