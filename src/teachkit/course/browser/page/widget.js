// One widget on a live page: the notebook's own player and controls, and its link.

import { make } from "./make.js";

const bytes = (base64) => new DataView(Uint8Array.from(atob(base64), (it) => it.charCodeAt(0)).buffer);

export class Widget {
  // `player` is the player's module. Until `adopt`, the figure replays and its controls are off.
  // `onChange(key, record)` hears of each change that is worth saving.
  constructor(figure, player, python, onChange = () => {}) {
    Object.assign(this, { figure, player, python, onChange, state: {}, listeners: {} });
  }

  // Python has made this widget, or made it again.
  adopt(news) {
    const step = this.figure.querySelector(".tk-player")?.dataset.step;
    const same = this.figure.querySelector(".tk-caption")?.textContent === news.scene.caption;
    if (same && step) Object.assign(news.scene, { step: +step, autoplay: false });
    Object.assign(this, { key: news.widget, listeners: {}, state: { live: true } });
    this.figure.stopPlayer?.();
    this.figure.replaceChildren();
    this.take(news);
    const model = {
      get: (name) => this.state[name],
      on: (name, listener) => (this.listeners[name] = listener),
      send: async (events) => this.take(await this.python.ask({ do: "events", key: this.key, events })),
    };
    this.figure.stopPlayer = this.player.render({ model, el: this.figure });
    if (news.link) this.addLink();
    this.figure.dataset.live = "";
  }

  take({ scene, buffer, controls, error, link, reply, record }) {
    if (scene) this.tell({ buffer: bytes(buffer), scene });
    this.tell({ controls, error, status: "" });
    this.link = link;
    this.showLink?.();
    if (reply) this.listeners["msg:custom"]?.(reply);
    if (record) this.onChange(this.key, record);
  }

  tell(news) {
    Object.assign(this.state, news);
    Object.keys(news).forEach((name) => this.listeners[`change:${name}`]?.());
  }

  status(words) {
    this.tell({ status: words.replace(" Kernel ▸ Interrupt stops it.", "") });
  }

  pause() {
    delete this.figure.dataset.live;
    this.tell({ live: false, status: "" });
  }

  addLink() {
    const address = make("a", { target: "_blank" }, "Open this puzzle alone");
    const field = (ariaLabel) => make("input", { readOnly: true, ariaLabel, onfocus: ({ target }) => target.select() });
    const [link, frame] = [field("The link"), field("A line of HTML that shows it on another site")];
    const details = make("details", { className: "live-link" }, make("summary", {}, "Link"), address, link, frame);
    this.showLink = () => {
      details.hidden = !this.link; // a puzzle can outgrow a link
      link.value = address.href = new URL(`../${this.link}`, import.meta.url);
      frame.value = `<iframe src="${link.value}" title="A puzzle" width="100%" height="640"></iframe>`;
    };
    this.showLink();
    this.figure.append(details);
  }
}
