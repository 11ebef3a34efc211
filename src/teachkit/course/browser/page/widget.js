// One widget on a live page: its controls, the notebook's own player, and its link.

import { build } from "./controls.js";
import { make } from "./make.js";

const bytes = (base64) => new DataView(Uint8Array.from(atob(base64), (it) => it.charCodeAt(0)).buffer);

export class Widget {
  // `player` is the player's module. Until `adopt`, the figure replays and its controls are off.
  constructor(figure, player, python, onChange = () => {}) {
    Object.assign(this, { figure, player, python, onChange, listeners: {} });
  }

  showStored(tree) {
    if (!tree) return;
    this.makeControls(tree);
    this.controls.update(tree, false);
  }

  makeControls(tree) {
    this.controls?.element.remove();
    this.tree = tree;
    this.controls = build(tree, async (path, name, value, answered) => {
      const news = await this.python.ask({ do: "touch", key: this.key, path, name, value });
      answered();
      this.take(news, true);
    });
    tree.classes = []; // the figure itself is the widget's box, round its player too
    this.figure.classList.add("tk-widget");
    this.figure.prepend(this.controls.element);
  }

  // Python has made this widget, or made it again.
  adopt(news) {
    const step = this.figure.querySelector(".tk-player")?.dataset.step;
    const same = this.figure.querySelector(".tk-caption")?.textContent === news.scene.caption;
    if (same && step) Object.assign(news.scene, { step: +step, autoplay: false });
    Object.assign(this, { key: news.widget, listeners: {}, state: { live: true, status: "" } });
    this.figure.stopPlayer?.();
    this.figure.replaceChildren();
    if (news.tree) this.makeControls(news.tree);
    this.take(news);
    const model = {
      get: (name) => this.state[name],
      on: (name, listener) => (this.listeners[name] = listener),
      send: async (events) => {
        const news = await this.python.ask({ do: "events", key: this.key, events });
        this.take(news, events.some(({ type }) => type !== "point"));
      },
    };
    this.figure.stopPlayer = this.player.render({ model, el: this.figure });
    if (news.link) this.addLink();
    this.figure.dataset.live = "";
  }

  take({ scene, buffer, error, replies, tree, state, link }, changed = false) {
    Object.assign(this.state, { error, status: "" }, scene && { scene, buffer: bytes(buffer) });
    if (tree) this.controls.update((this.tree = { ...tree, classes: [] }));
    this.link = link;
    this.showLink?.();
    if (scene) this.listeners["change:scene"]?.();
    this.listeners["change:error"]?.();
    replies.forEach((reply) => this.listeners["msg:custom"]?.(reply));
    if (changed) this.onChange(this.key, { ...state, link });
  }

  status(words) {
    this.state.status = words.replace(" Kernel ▸ Interrupt stops it.", "");
    this.listeners["change:status"]?.();
  }

  pause() {
    delete this.figure.dataset.live;
    this.controls?.update(this.tree, false);
  }

  addLink() {
    const address = make("a", { target: "_blank" }, "Open this puzzle alone");
    const field = (ariaLabel) => make("input", { readOnly: true, ariaLabel, onfocus: ({ target }) => target.select() });
    const [link, frame] = [field("The link"), field("A line of HTML that shows it on another site")];
    const details = make("details", { className: "live-link" }, make("summary", {}, "Link"), address, link, frame);
    this.showLink = () => {
      link.value = address.href = new URL(`../${this.link}`, import.meta.url);
      frame.value = `<iframe src="${link.value}" title="A puzzle" width="100%" height="640"></iframe>`;
    };
    this.showLink();
    this.figure.append(details);
  }
}
