// One widget on a live page: the notebook's own player and controls, and its link.

import { make } from "./make.js";
import { say } from "./say.js";

export class Widget {
  // `player` is the player's module. Until `adopt`, a stored figure has only the scenes that the
  // page shipped. `onChange(key, record)` hears of each change that is worth saving.
  constructor(figure, player, python, onChange = () => {}) {
    Object.assign(this, { figure, player, python, onChange });
    this.model = figure.model ?? player.plainModel({});
    this.model.send = async (events) => this.take(await python.ask({ do: "events", key: this.key, events }));
    Object.defineProperty(this.model.state, "busy", { get: () => python.waiting.size > 0 });
  }

  // Python has made this widget, or made it again. A player that is there stays, since a drag may
  // be going on, and hands over what the reader has done if Python starts from the same figure.
  adopt(news) {
    const { figure, model } = this;
    const step = figure.querySelector(".tk-player")?.dataset.step;
    const same = figure.querySelector(".tk-caption")?.textContent === news.scene.caption;
    if (same && step) Object.assign(news.scene, { step: +step, autoplay: false });
    if (JSON.stringify(model.get("starts")) !== JSON.stringify(news.starts)) model.tell({ shipped: null });
    this.key = news.widget;
    this.take(news);
    model.tell({ live: true });
    figure.stopPlayer ??= this.player.render({ model, el: figure });
    figure.querySelector(":scope > img")?.remove(); // a still whose scene was too large to ship
    if (news.link && !this.showLink) this.addLink();
    figure.dataset.live = "";
  }

  take({ scene, buffer, controls, starts, error, link, reply, record }) {
    if (scene) this.model.tell({ buffer: this.player.bytesOf(buffer), scene });
    if (!reply?.ahead) {
      this.model.tell({ controls, starts, error, status: "" });
      this.link = link;
      this.showLink?.();
    }
    if (reply) this.model.hear("msg:custom", reply);
    if (record) this.onChange(this.key, record);
  }

  status(words) {
    this.model.tell({ status: words.replace(say("Kernel ▸ Interrupt stops it."), "").trim() });
  }

  // Python is starting. If it will not make the stored figure, that one's sliders must not work.
  pause(changed) {
    if (!changed && !this.model.get("live")) return;
    delete this.figure.dataset.live;
    this.model.tell({ live: false, status: "", shipped: null });
  }

  addLink() {
    const address = make("a", { target: "_blank" }, say("Open this puzzle alone"));
    const field = (ariaLabel) => make("input", { readOnly: true, ariaLabel, onfocus: ({ target }) => target.select() });
    const [link, frame] = [field(say("The link")), field(say("A line of HTML that shows it on another site"))];
    const details = make("details", { className: "live-link" }, make("summary", {}, say("Link")), address, link, frame);
    this.showLink = () => {
      details.hidden = !this.link; // a puzzle can outgrow a link
      link.value = address.href = new URL(this.link, location.href);
      const title = say("A puzzle");
      frame.value = `<iframe src="${link.value}" title="${title}" width="100%" height="640"></iframe>`;
    };
    this.showLink();
    this.figure.append(details);
  }
}
