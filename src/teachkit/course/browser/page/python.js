// The line to the worker, and the bar that says how Python is.

const PATIENCE = 2500; // milliseconds, after which the bar offers to stop a request
const lastLine = (text) => text.trim().split("\n").at(-1);

export class Python {
  // `onEnd(request, reason)` hears that the reader stopped a request or, with a reason, that it
  // crashed Python.
  constructor(onStatus, onEnd) {
    Object.assign(this, { onStatus, onEnd, waiting: new Map(), tickets: 0 });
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
    this.tell("Loading Python");
    try {
      this.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    } catch (error) {
      return this.fail(error.message);
    }
    this.worker.onerror = ({ message }) => this.fail(message ?? "its files could not be fetched");
    this.worker.onmessage = ({ data }) => {
      const { progress, ticket, answer, failure, crash, widget, status } = JSON.parse(data);
      if (progress) return this.tell(progress);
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
    this.tell(
      `Python ${this.answered ? "has stopped" : "could not be loaded"} (${lastLine(reason)}). ` +
        "The timelines still play, and your work is kept. Reload the page to try again.",
      "failed",
    );
  }

  // A request to a worker that is stopped is never answered.
  ask(request) {
    return new Promise((resolve) => {
      this.waiting.set(++this.tickets, { resolve, request });
      this.worker?.postMessage({ ticket: this.tickets, ...request });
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
}

// Keep what a second visit needs, for when the server cannot be reached.
export async function keepForOffline(...more) {
  if (!navigator.serviceWorker) return;
  try {
    await navigator.serviceWorker.register(new URL("../offline.js", import.meta.url));
    const first = await (await fetch(new URL("first.json", import.meta.url))).json();
    const cache = await caches.open("keys-and-lights");
    const urls = [...first, "../index.html", ...more].map((name) => new URL(name, import.meta.url));
    await cache.addAll(new Set([...urls.map(String), location.href.split("#")[0]]));
    await navigator.serviceWorker.ready;
    document.body.dataset.offline = "ready";
  } catch {} // offline already, or out of room: the page works all the same
}
