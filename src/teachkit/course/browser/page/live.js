// Brings a page to life: a lesson, the index with its progress, or one puzzle from a link.

import { Cell } from "./cell.js";
import { make } from "./make.js";
import { Python, keepForOffline } from "./python.js";
import { Widget } from "./widget.js";
import { Work } from "./work.js";

export function showProgress() {
  for (const entry of document.querySelectorAll("[data-exercises]")) {
    const { done } = new Work(entry.dataset.page).read();
    const names = entry.dataset.exercises.split(" ").filter(Boolean);
    const passed = names.filter((name) => done[name] === "passed");
    entry.textContent = names.length ? `${passed.length} of ${names.length} exercises done` : "";
  }
}

export async function openLink(player) {
  const python = new Python((_, words) => widget.status(words), () => location.reload());
  const widget = new Widget(document.querySelector("figure"), player, python, (_, { link }) =>
    history.replaceState(null, "", link),
  );
  addEventListener("hashchange", () => location.reload());
  python.start();
  const { outputs, error } = await python.ask({ do: "open", link: location.hash });
  if (error) return python.say(`Nothing to show: ${error}.`, "failed");
  widget.adopt(outputs[0]);
  python.say("", "ready");
  keepForOffline();
}

export class Lesson {
  constructor(player, notebook) {
    Object.assign(this, { player, notebook, work: new Work(notebook), widgets: new Map() });
    this.python = new Python((key, words) => this.widgets.get(key)?.status(words), (request) => this.stopped(request));
    this.cells = Array.from(document.querySelectorAll("[data-cell]"), (each) => new Cell(each, this));
    this.skipped = new Set(); // cells that had to be stopped
    document.querySelector(".live-download").onclick = () => this.download();
    if (this.cells.length) this.start();
    else this.python.say("", "ready");
  }

  async start() {
    this.enable(false);
    this.python.start();
    const changed = new Set(this.cells.filter((cell) => cell.edited).flatMap((cell) => [cell.key, ...cell.then]));
    for (const [number, cell] of this.cells.entries()) {
      if (!this.skipped.has(cell.key)) await this.runOne(cell, changed.has(cell.key));
      this.python.say(`Running the lesson: cell ${number + 1} of ${this.cells.length} (3 of 3)`);
    }
    this.python.say("", "ready");
    this.enable(true);
    const used = this.cells.some((cell) => /galois/.test(cell.source));
    keepForOffline(`notebooks/${encodeURIComponent(this.notebook)}`, ...(await this.alsoNeeded(used)));
  }

  // The wheels that were fetched before the service worker could see them.
  async alsoNeeded(galois) {
    if (!galois) return [];
    const { packages } = await (await fetch(new URL("runtime/pyodide-lock.json", import.meta.url))).json();
    return ["galois", ...packages.galois.depends].map((name) => `runtime/${packages[name].file_name}`);
  }

  enable(working) {
    document.querySelectorAll(".live-run").forEach((button) => (button.disabled = !working));
  }

  async runOne(cell, afresh) {
    // An exercise's cases may be galois arrays, though no cell has imported it.
    const done = await cell.run(afresh, afresh && cell.galois);
    for (const [name, status] of Object.entries(done)) {
      if (cell.current.includes(`exercises.${name}.check`)) this.work.put("done", name, status);
    }
  }

  // A cell, and then those that use what it defines.
  async run(cell) {
    if (document.body.dataset.python !== "ready") return;
    this.enable(false);
    for (const each of this.cells.filter(({ key }) => key === cell.key || cell.then.includes(key))) {
      this.skipped.delete(each.key);
      await this.runOne(each, true);
    }
    this.enable(true);
  }

  stopped(request) {
    this.widgets.forEach((widget) => widget.pause());
    const cell = this.cells.find(({ key }) => key === request?.cell);
    if (cell) {
      this.skipped.add(cell.key);
      cell.say("Stopped. Your code is kept: change it, and run it again.");
    }
    this.start();
  }

  async download() {
    const notebook = await (await fetch(new URL(`notebooks/${encodeURIComponent(this.notebook)}`, import.meta.url))).json();
    const { cells, widgets } = this.work.read();
    notebook.cells = notebook.cells.flatMap((cell) => {
      const key = cell.metadata.exercise ?? cell.id;
      if (key in cells) Object.assign(cell, { source: cells[key], outputs: [] });
      const { link } = widgets[`${key}/0`] ?? {};
      if (!link) return [cell];
      const source = `# The puzzle above, as you left it.\nfrom teachkit.widgets import from_link\n\nfrom_link("${link}")`;
      const metadata = { slideshow: { slide_type: "skip" } };
      return [cell, { cell_type: "code", id: `mine-${cell.id}`.slice(0, 64), metadata, source, outputs: [], execution_count: null }];
    });
    const file = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
    make("a", { href: URL.createObjectURL(file), download: this.notebook }).click();
  }
}
