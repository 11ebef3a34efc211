// One code cell of a live page: its source, its editor, its buttons and its outputs.

import { make } from "./make.js";
import { Widget } from "./widget.js";

export class Cell {
  // `page` has: player, python, work, widgets, and run(cell).
  constructor(element, page) {
    Object.assign(this, JSON.parse(element.dataset.cell), { element, page });
    this.code = element.querySelector("pre.code");
    this.outputs = element.querySelector(".outputs");
    this.widgets = Array.from(element.querySelectorAll("figure.scene"), (figure) => this.newWidget(figure));
    if (!this.code) return;
    if (this.edited) this.code.textContent = this.current;
    const button = (name, onclick, className = "") => make("button", { onclick, className }, name);
    const buttons = [button(this.exercise ? "Write your answer" : "Edit", () => this.edit())];
    buttons.push(button(this.exercise ? "Check" : "Run", () => page.run(this), "live-run"));
    if (this.exercise) {
      this.help = make("div", { className: "live-help", ariaLive: "polite" });
      buttons.push(button("Hint", () => this.ask("hint"), "live-run"));
      buttons.push(button("Solution", () => this.ask("solution"), "live-run"));
    }
    buttons.push(button("Start afresh", () => this.reset(), "live-reset"));
    this.code.after(make("div", { className: "live-buttons" }, ...buttons), this.help ?? "");
    element.classList.toggle("live-exercise", Boolean(this.exercise));
    element.classList.toggle("live-edited", this.edited);
    if (this.exercise) this.code.onclick = () => this.edit();
  }

  get current() {
    return this.page.work.read().cells[this.key] ?? this.source;
  }

  get edited() {
    return this.current !== this.source;
  }

  newWidget(figure) {
    const { player, python, work } = this.page;
    return new Widget(figure, player, python, (key, state) => work.put("widgets", key, state));
  }

  async edit() {
    this.editor ??= import("./editor.js").then(({ edit }) => {
      this.code.onclick = null;
      this.code.replaceChildren();
      this.code.removeAttribute("tabindex");
      this.element.classList.add("live-editing");
      const keep = (text) => {
        this.page.work.put("cells", this.key, text === this.source ? undefined : text);
        this.element.classList.toggle("live-edited", this.edited);
      };
      return edit(this.code, this.current, keep, () => this.page.run(this));
    });
    (await this.editor).focus();
    return this.editor;
  }

  // In the editor, Undo brings the reader's text back.
  async reset() {
    if (confirm("Put the lesson's own code back in this cell?")) (await this.edit()).replace(this.source);
  }

  async ask(what) {
    const source = `exercises.${this.exercise}.${what}()`;
    const { outputs } = await this.page.python.ask({ do: "run", cell: "help", source, saved: {}, stills: true });
    this.help.innerHTML = outputs.map(({ html }) => html).join("").replace("Run this again", "Press Hint again");
  }

  // Unless `afresh`, the stored outputs stay and only the widgets are taken over.
  async run(afresh, galois = false) {
    const { python, work, widgets } = this.page;
    const request = { cell: this.key, source: this.current, saved: work.read().widgets, stills: afresh };
    const { outputs, error, done } = await python.ask({ do: "run", ...request, galois });
    if (!this.outputs) return done;
    if (afresh || error) {
      this.widgets.forEach(({ figure }) => figure.stopPlayer?.());
      this.outputs.replaceChildren();
      this.widgets = [];
    }
    let number = 0;
    for (const output of outputs) {
      const holder = make("div", { className: "output", innerHTML: output.html ?? "" });
      if (output.widget) {
        const widget = (this.widgets[number++] ??= this.newWidget(holder.appendChild(make("figure", { className: "scene" }))));
        if (holder.firstChild) this.outputs.append(holder);
        widget.adopt(output);
        widgets.set(output.widget, widget);
      } else this.outputs.append(holder);
    }
    if (error) this.say(error);
    return done;
  }

  say(words) {
    this.outputs?.append(make("pre", { className: "live-error", role: "alert" }, words));
  }
}
