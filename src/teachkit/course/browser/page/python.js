// The line to the worker, and the bar that says how Python is.

import { say } from "./say.js";

const PATIENCE = 2500; // milliseconds, after which the bar offers to stop a request
const lastLine = (text) => text.trim().split("\n").at(-1);

export class Python {
  // `onEnd(request, reason)` hears that the reader stopped a request or, with a reason, that it
  // crashed Python.
  constructor(onStatus, onEnd) {
    Object.assign(this, { onStatus, onEnd, waiting: new Map(), tickets: 0, packages: new Set() });
    this.bar = document.querySelector(".live-bar");
    this.stopButton = this.bar.querySelector("button");
    this.stopButton.onclick = () => onEnd(this.end());
  }

  get slow() {
    return !this.stopButton.hidden;
  }

  // Returns the request that was running.
  end() {
    const running = this.waiting.values().next().value?.request;
    this.worker?.terminate();
    this.waiting.clear();
    this.watch();
    return running;
  }

  tell(words, state = "loading") {
    this.bar.querySelector("span").textContent = words;
    document.body.dataset.python = state;
  }

  start() {
    this.end();
    this.answered = false;
    this.tell(say("Loading Python, about 10 MB the first time (1 of 3)"));
    try {
      this.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    } catch (error) {
      return this.fail(error.message);
    }
    this.worker.onerror = ({ message }) => this.fail(message ?? say("its files could not be fetched"));
    this.worker.onmessage = ({ data }) => {
      const { fetched, starting, missing, ticket, answer, failure, crash, widget, status } = JSON.parse(data);
      if (fetched) return this.tell(say("Loading Python: {fetched} of 5 files (1 of 3)", { fetched }));
      if (starting) return this.tell(say("Starting Python (2 of 3)"));
      if (missing) return this.fail(say("{name} could not be fetched", { name: missing }));
      if (widget) return this.onStatus(widget, status);
      if (failure) return this.fail(failure);
      if (crash) return this.onEnd(this.end(), lastLine(crash));
      this.answered = true;
      this.waiting.get(ticket).resolve(answer);
      this.waiting.delete(ticket);
      this.watch();
    };
  }

  fail(reason) {
    this.end();
    const places = { reason: lastLine(reason) };
    const what = this.answered ? say("Python has stopped ({reason}).", places) : say("Python could not be loaded ({reason}).", places);
    this.tell(`${what} ${say("The timelines still play, and your work is kept. Reload the page to try again.")}`, "failed");
  }

  // The packages that are fetched only for a request that needs them.
  needs({ source = "", galois, language = "en" }) {
    const translated = language !== "en" || /\b(set_language|speaking|languages)\((?!["']en["'])/.test(source);
    const names = [(galois || /\bgalois\b/.test(source)) && "galois", translated && "catalogues"].filter(Boolean);
    names.forEach((name) => this.packages.add(name));
    return names;
  }

  // A request to a worker that is stopped is never answered.
  ask(request) {
    return new Promise((resolve) => {
      this.waiting.set(++this.tickets, { resolve, request });
      this.worker?.postMessage({ ticket: this.tickets, ...request, galois: undefined, packages: this.needs(request) });
      if (this.waiting.size === 1) this.watch();
    });
  }

  watch() {
    clearTimeout(this.timer);
    this.stopButton.hidden = true;
    if (this.waiting.size && this.answered) {
      this.timer = setTimeout(() => (this.stopButton.hidden = false), PATIENCE);
    }
  }

  // Keep what a second visit needs, for when the server cannot be reached.
  async keepForOffline(...more) {
    if (!navigator.serviceWorker) return;
    const address = (name) => new URL(name, import.meta.url).href;
    const read = async (name) => (await fetch(address(name))).json();
    try {
      await navigator.serviceWorker.register(address("../offline.js"));
      const [first, { packages }] = await Promise.all([read("first.json"), read("runtime/pyodide-lock.json")]);
      const used = [...this.packages].flatMap((name) => [name, ...packages[name].depends]);
      const files = [...first, ...more, ...used.map((name) => `runtime/${packages[name].file_name}`)];
      const pages = [new URL("index.html", location.href).href, location.href.split("#")[0]];
      await (await caches.open("keys-and-lights")).addAll(new Set([...files.map(address), ...pages]));
      await navigator.serviceWorker.ready;
      document.body.dataset.offline = "ready";
    } catch {} // offline already, or out of room: the page works all the same
  }
}
