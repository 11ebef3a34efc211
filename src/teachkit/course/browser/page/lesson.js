// A lesson's page: which cells there are, and which of them run when.

import { Cell } from "./cell.js";
import { make } from "./make.js";
import { fetchUnstamped, inLanguageOf, newId } from "./notebook.js";
import { Python } from "./python.js";
import { say } from "./say.js";
import { asNotebook, workIn } from "./transfer.js";
import { Verdicts } from "./verdicts.js";
import { Work } from "./work.js";

const TRY_AGAIN = say("Your code is kept: change it, and run it again.");
const UNFINISHED = `${say("This did not finish last time, so it has not been run again.")} ${TRY_AGAIN}`;

function whyItEnded(reason) {
  if (!reason) return `${say("Stopped.")} ${TRY_AGAIN}`;
  const deep = /stack|recursion/i.test(reason);
  const cause = deep ? say("The recursion went too deep for a browser. Does every call come nearer to a base case?") : `(${reason})`;
  return `${say("Python crashed here, and was started again.")} ${cause} ${TRY_AGAIN}`;
}

export class Lesson {
  // The editions of a lesson share its work. `folder` is this one's, such as "" or "ru/".
  constructor(player, notebook, folder) {
    this.file = `notebooks/${folder}${encodeURIComponent(notebook)}`;
    Object.assign(this, { player, notebook, work: new Work(notebook), widgets: new Map() });
    this.python = new Python((key, words) => this.widgets.get(key)?.status(words), (...why) => this.ended(...why));
    this.given = Array.from(document.querySelectorAll("[data-cell]"), (each) => new Cell(each, this));
    this.cells = this.given;
    this.verdicts = new Verdicts(this.given, this.work);
    // Cells that wait for the reader to run them, each with the reason.
    this.held = new Map(Object.keys(this.work.read().unfinished).map((key) => [key, UNFINISHED]));
    const chooser = document.querySelector(".live-top input");
    chooser.onchange = () => this.load(chooser.files[0]).finally(() => (chooser.value = ""));
    document.querySelector(".live-load").onclick = () => chooser.click();
    document.querySelector(".live-download").onclick = () => this.download();
    addEventListener("storage", ({ key }) => key === this.work.key && this.showWork()); // another tab
    // To leave while a quick cell happens to be running is no sign that it would never finish.
    addEventListener("pagehide", () => this.python.slow || this.markRunning(null));
    if (this.cells.length) return void this.start();
    document.querySelector(".live-load").hidden = true;
    this.python.tell("", "ready");
  }

  get order() {
    return this.cells.map(({ key }) => key);
  }

  // Bring the cells into line with the saved work. Code that has lost its place goes last.
  showWork() {
    const { cells, added } = this.work.read();
    const before = this.cells;
    const own = (key) => before.find((cell) => cell.key === key) ?? Cell.own(key, this);
    const placed = this.given.flatMap((cell) => [cell, ...(added[cell.key] ?? []).filter((key) => key in cells).map(own)]);
    const strays = Object.keys(cells).filter((key) => !placed.some((cell) => cell.key === key));
    this.cells = [...placed, ...strays.map(own)];
    before.filter((cell) => !this.cells.includes(cell)).forEach((cell) => (cell.clear(), cell.element.remove()));
    this.cells.forEach((cell, number) => {
      const above = this.cells[number - 1]?.element;
      if (cell.own && above.nextElementSibling !== cell.element) above.after(cell.element);
      cell.show(inLanguageOf(cell.source, cells[cell.key] ?? cell.source));
    });
    this.verdicts.show();
  }

  // Put a cell of the reader's below another cell, and nowhere else.
  place(key, aboveKey) {
    const { added } = this.work.read();
    for (const [anchor, keys] of Object.entries(added)) {
      if (keys.includes(key)) this.work.put("added", anchor, (added[anchor] = keys.filter((each) => each !== key)));
    }
    if (!aboveKey) return;
    const anchor = this.given.find((cell) => cell.key === aboveKey)?.key ?? Object.keys(added).find((it) => added[it].includes(aboveKey));
    const keys = added[anchor] ?? [];
    keys.splice(keys.indexOf(aboveKey) + 1, 0, key);
    if (anchor) this.work.put("added", anchor, keys);
  }

  addBelow(cell) {
    const key = newId();
    this.work.put("cells", key, "");
    this.place(key, cell.key);
    this.showWork();
    this.cells.find((each) => each.key === key).edit();
  }

  remove(cell) {
    if (cell.text.trim() && !confirm(say("Delete this cell and its code?"))) return;
    this.work.put("cells", cell.key, undefined);
    cell.savedWidgets.forEach((key) => this.work.put("widgets", key, undefined));
    this.place(cell.key, null);
    this.showWork();
    this.run(...this.cells.filter(({ key }) => cell.then.includes(key)));
  }

  start() {
    this.showWork();
    this.cells.forEach((cell) => cell.widgets.forEach((widget) => widget.pause(cell.edited || cell.savedWidgets.length > 0)));
    this.python.start();
    this.queue = Promise.resolve(); // what the last Python left in it will never end
    this.inTurn(async () => {
      await this.runCells(this.cells.filter((cell) => cell.edited || cell.results), true);
      this.python.tell("", "ready");
      this.prepareForOffline().catch(() => {}); // offline already
    });
  }

  // These cells, and then those that use what they define.
  run(...cells) {
    this.inTurn(() => {
      this.release(cells);
      return this.runCells(cells, false);
    });
  }

  release(cells) {
    for (const key of cells.flatMap((cell) => [cell.key, ...cell.then])) {
      if (this.held.delete(key)) this.work.put("unfinished", key, undefined);
    }
  }

  inTurn(job) {
    const enable = (on) => document.querySelectorAll(".live-run").forEach((button) => (button.disabled = !on));
    enable(false);
    const last = (this.queue = this.queue.then(job).catch(reportError).then(() => last === this.queue && enable(true)));
  }

  // `changed` cells and their followers show new outputs. With `all`, the rest run too.
  async runCells(changed, all) {
    if (changed.length) await this.findFollowers();
    const due = (this.due = new Set(changed.map(({ key }) => key)));
    for (const [number, cell] of this.cells.entries()) {
      if (due.has(cell.key)) cell.then.forEach((key) => due.add(key));
      if (all || due.has(cell.key)) await this.runOne(cell, due.has(cell.key));
      due.delete(cell.key);
      const places = { number: number + 1, count: this.cells.length };
      if (all) this.python.tell(say("Running the lesson: cell {number} of {count} (3 of 3)", places));
    }
  }

  // A follower stays one, since it must run again when the name that it used is taken away.
  async findFollowers() {
    const { cells } = this;
    const found = await this.python.ask({ do: "followers", sources: cells.map(({ text }) => text) });
    cells.forEach((cell, at) => (cell.then = [...new Set([...cell.then, ...found[at].map((it) => cells[it].key)])]));
  }

  async runOne(cell, afresh) {
    if (!this.cells.includes(cell)) return; // deleted while it waited
    const unchecked = this.verdicts.hasNothingToCheck(cell) && say("Not checked, because the answer above did not run to its end.");
    const reason = this.held.get(cell.key) ?? unchecked;
    cell.element.classList.toggle("live-held", this.held.has(cell.key));
    if (reason) {
      cell.skip(reason);
      return this.verdicts.record(cell);
    }
    if (afresh) this.markRunning(cell);
    const done = await cell.run(afresh, this.verdicts.exercisesOf(cell));
    this.markRunning(null);
    this.verdicts.record(cell, done);
  }

  // The mark is saved first, since the reader's code may take the whole tab down with it.
  markRunning(cell) {
    if (cell ?? this.running) this.work.put("unfinished", (cell ?? this.running).key, cell ? true : undefined);
    this.running = cell;
  }

  // Python was stopped by the reader, or crashed for a `reason`, while it answered `request`.
  ended(request, reason) {
    const key = request?.cell ?? (reason && request?.key?.replace(/\/\d+$/, ""));
    if (reason && !key) return this.python.fail(reason);
    if (key) this.held.set(key, whyItEnded(reason));
    if (this.running?.key !== key) this.markRunning(null);
    this.running = null;
    this.start();
  }

  // Fetched once, and before the network can go.
  async lessonFiles() {
    const fetchLesson = async () => (await fetch(new URL(this.file, import.meta.url))).json();
    return (this.files ??= await Promise.all([fetchLesson(), fetchUnstamped()]));
  }

  async prepareForOffline() {
    await Promise.all([import("./editor.js"), this.lessonFiles()]);
    for (const { text, galois } of this.cells) this.python.needs({ source: text, galois });
    this.python.keepForOffline(this.file);
  }

  tell(words) {
    document.querySelector(".live-told").textContent = words;
  }

  // An output goes into the file only if it came from the code that goes with it.
  async download() {
    try {
      const [lesson] = await this.lessonFiles();
      const outdated = new Set(this.due);
      for (const cell of this.cells) {
        if (cell.text !== cell.ran) outdated.add(cell.key);
        if (outdated.has(cell.key)) cell.then.forEach((key) => outdated.add(key));
      }
      const outputsOf = (cell) => (outdated.has(cell.key) ? [] : cell.results);
      const notebook = asNotebook(lesson, this.cells, this.work.read().widgets, outputsOf);
      const file = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
      make("a", { href: URL.createObjectURL(file), download: this.notebook }).click();
    } catch (error) {
      this.tell(say("The notebook could not be made: {reason}.", { reason: error.message }));
    }
  }

  // The file's work is added to the page's. Where both have some, the reader chooses.
  async load(file) {
    try {
      const [lesson, unstamped] = await this.lessonFiles();
      const keys = this.given.filter(({ code }) => code).map(({ key }) => key);
      const { cells, added, widgets, left } = workIn(await file.text(), lesson, keys, unstamped[this.notebook]);
      const here = this.work.read();
      const clashes = (part, theirs) =>
        Object.keys(theirs).filter((key) => key in here[part] && JSON.stringify(here[part][key]) !== JSON.stringify(theirs[key]));
      const count = clashes("cells", cells).length + clashes("widgets", widgets).length;
      const question = say("This page has other work in {count} of the file's cells and puzzles. Replace it with the file's?", { count });
      if (count && !confirm(question)) return this.tell(say("Nothing was loaded."));
      for (const [key, text] of Object.entries(cells)) this.work.put("cells", key, text);
      for (const [key, state] of Object.entries(widgets)) this.work.put("widgets", key, state);
      for (const [anchor, own] of Object.entries(added)) own.forEach((key, at) => this.place(key, own[at - 1] ?? anchor));
      const places = { name: file.name, cells: Object.keys(cells).length, puzzles: Object.keys(widgets).length };
      const found = say("Loaded {name}. Cells of your code: {cells}. Puzzles: {puzzles}.", places);
      this.tell(left ? `${found} ${say("Cells of your text, which stay in the file: {left}.", { left })}` : found);
      this.release(this.cells.filter(({ key, text }) => key in cells && text !== cells[key]));
      this.markRunning(null);
      this.start();
    } catch (error) {
      this.tell(say("{name} was not loaded: {reason}.", { name: file.name, reason: error.message }));
    }
  }
}
