// One code cell of a live page: its source, its editor, its buttons and its outputs.

import { make } from "./make.js";
import { say } from "./say.js";
import { Widget } from "./widget.js";

const button = (name, onclick, className = "") => make("button", { onclick, className }, name);

export class Cell {
  // A cell of the reader's own, which is empty until it is given their text.
  static own(key, page) {
    const element = make("div", { className: "cell live-own" }, make("pre", { className: "code", tabIndex: 0 }), make("div", { className: "outputs" }));
    element.dataset.cell = JSON.stringify({ key, source: "", exercise: "", then: [], own: true });
    return new Cell(element, page);
  }

  // `source` is the lesson's code, `text` the code on show, and `ran` what the outputs came from.
  constructor(element, page) {
    Object.assign(this, JSON.parse(element.dataset.cell), { element, page });
    Object.assign(this, { text: this.source, ran: this.source });
    this.code = element.querySelector("pre.code");
    this.outputs = element.querySelector(".outputs");
    this.widgets = Array.from(element.querySelectorAll("figure.scene"), (figure) => this.newWidget(figure));
    if (!this.code) return;
    const buttons = [button(this.exercise ? say("Write your answer") : say("Edit"), () => this.edit())];
    buttons.push(button(this.exercise ? say("Check") : say("Run"), () => page.run(this), "live-run"));
    if (this.exercise) {
      this.help = make("div", { className: "live-help", ariaLive: "polite" });
      buttons.push(button(say("Hint"), () => this.ask("hint"), "live-run"));
      buttons.push(button(say("Solution"), () => this.ask("solution"), "live-run"));
    }
    buttons.push(this.own ? button(say("Delete"), () => page.remove(this)) : button(say("Start afresh"), () => this.reset(), "live-reset"));
    this.note = make("p", { className: "live-note" });
    this.code.after(make("div", { className: "live-buttons" }, ...buttons), this.help ?? "", this.note);
    const add = Object.assign(button(say("+ Code"), () => page.addBelow(this)), { title: say("Add a code cell here") });
    if (!this.exercise) element.append(make("div", { className: "live-buttons live-add" }, add));
    element.classList.toggle("live-exercise", Boolean(this.exercise));
    if (this.exercise || this.own) this.code.onclick = () => this.edit();
  }

  get edited() {
    return this.text !== this.source;
  }

  get savedWidgets() {
    return Object.keys(this.page.work.read().widgets).filter((key) => key.startsWith(`${this.key}/`));
  }

  newWidget(figure) {
    const { player, python, work } = this.page;
    return new Widget(figure, player, python, (key, state) => {
      work.put("widgets", key, state);
      this.element.classList.add("live-touched");
    });
  }

  // Show text that is saved already.
  show(text) {
    if (text !== this.text && this.code) {
      this.text = text;
      if (this.editor) this.editor.replace(text);
      else this.code.textContent = text;
    }
    this.element.classList.toggle("live-edited", this.edited);
    this.element.classList.toggle("live-touched", this.savedWidgets.length > 0);
  }

  keep(text) {
    if (text === this.text) return;
    this.text = text;
    this.element.classList.toggle("live-edited", this.edited);
    this.page.work.put("cells", this.key, this.edited || this.own ? text : undefined);
    this.page.verdicts.review(this);
  }

  async edit() {
    const { edit } = await import("./editor.js").catch(() => ({}));
    if (!edit) return this.complain(say("The editor could not be fetched. Reload the page when you have a network."));
    if (!this.editor) {
      this.code.onclick = null;
      this.code.replaceChildren();
      this.code.removeAttribute("tabindex");
      this.element.classList.add("live-editing");
      this.editor = edit(this.code, this.text, (text) => this.keep(text), () => this.page.run(this));
    }
    this.editor.focus();
  }

  // In the editor, Undo brings the reader's text back.
  async reset() {
    const puzzles = this.savedWidgets;
    const question = puzzles.length
      ? say("Put the lesson's own code and puzzle back in this cell?")
      : say("Put the lesson's own code back in this cell?");
    if (!confirm(question)) return;
    if (this.edited) await this.edit();
    this.editor?.replace(this.source);
    puzzles.forEach((key) => this.page.work.put("widgets", key, undefined));
    this.element.classList.remove("live-touched");
    this.page.run(this);
  }

  async ask(what) {
    const source = `exercises.${this.exercise}.${what}()`;
    const order = [...this.page.order.slice(0, this.page.order.indexOf(this.key)), "help"];
    const { outputs, error } = await this.page.python.ask({ do: "run", cell: "help", source, saved: {}, stills: true, order });
    const advice = [say("Run this again for the next hint."), say("Press Hint again for the next hint.")];
    this.help.innerHTML = outputs.map(({ html }) => html).join("").replace(...advice);
    if (error) this.help.append(make("pre", { className: "live-error" }, error));
  }

  // Unless `afresh`, the stored outputs stay and only the widgets are taken over.
  // Returns how each exercise stands.
  async run(afresh, exercises) {
    const { python, work, widgets, order } = this.page;
    const request = { cell: this.key, source: this.text, saved: work.read().widgets, stills: afresh };
    // An exercise's cases may be galois arrays, though no cell has imported it.
    const galois = afresh && this.galois;
    const { outputs, error, done } = await python.ask({ do: "run", ...request, galois, order, exercises });
    Object.assign(this, { ran: request.source, failed: Boolean(error) });
    if (!this.outputs) return done;
    if (afresh || error) this.clear(outputs);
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
    if (error) this.complain(error);
    return done;
  }

  // Say, in place of the outputs, why the cell was not run.
  skip(words) {
    Object.assign(this, { ran: this.text, failed: true });
    this.clear();
    this.complain(words);
  }

  // `results` are the outputs in a notebook's form. Until the first `clear`, the stored ones hold.
  clear(outputs = []) {
    this.widgets.forEach(({ figure }) => figure.stopPlayer?.());
    this.outputs?.replaceChildren();
    this.widgets = [];
    this.results = outputs.map(({ html, text }) => {
      const data = html ? { "text/html": html, "text/plain": text } : { "text/plain": say("Run this cell to see its picture.") };
      return { output_type: "display_data", data, metadata: {} };
    });
  }

  complain(words) {
    this.outputs?.append(make("pre", { className: "live-error", role: "alert" }, words));
    this.results?.push({ output_type: "stream", name: "stderr", text: words });
  }
}
