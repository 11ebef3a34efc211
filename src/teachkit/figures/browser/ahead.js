// Scenes made ahead of the hand, so that a slider's step need not wait for Python. See ahead.py.

const REACH = 3; // notches each way
const KEPT = 24; // scenes for each widget, besides those that its page shipped
const AFTER_A_JUMP = 300; // milliseconds without work ahead, which would hold up the next jump

const bytesOf = (base64) => new DataView(Uint8Array.from(atob(base64), (it) => it.charCodeAt(0)).buffer);

// Are these two the same on the screen? Each has a `scene` and a `buffer`.
function looksSame(one, other) {
  const text = ({ scene }, names = Object.keys(one.scene)) =>
    JSON.stringify(names.map((name) => name === "version" || scene[name]));
  const [these, those] = [one, other].map(({ buffer: it }) => new Uint8Array(it.buffer, it.byteOffset, it.byteLength));
  return text(one) === text(other) && these.length === those.length && these.every((byte, at) => byte === those[at]);
}

// The model's `starts` names, for each slider, the figure that its moves are applied to. A scene
// is kept only while that name is the one that it was made from.
class Ahead {
  // `isFree()` tells whether Python is there, and has answered all that the reader did.
  constructor(model, bar, stage, isFree, signal) {
    Object.assign(this, { model, bar, stage, isFree, scenes: [], tried: new Set() });
    for (const name of ["pointerover", "pointerout", "focusin", "focusout", "input"]) {
      bar?.addEventListener(name, ({ target }) => {
        if (!name.endsWith("out")) this.hand = target.closest(".tk-Slider") ?? this.hand;
        this.soon();
      });
    }
    model.on("msg:custom", ({ ahead }) => {
      this.asking = false; // replies come in order, so after any other, ours is not coming
      if (ahead?.scene) this.scenes = [...this.scenes.slice(1 - KEPT), { ...ahead, buffer: bytesOf(ahead.buffer) }];
      if (!ahead) this.tried.clear();
      this.soon();
    });
    model.on("change:starts", () => {
      this.scenes = this.scenes.filter((made) => this.fits(made));
      this.tried.clear();
      this.soon();
    });
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }

  fits({ id, start }) {
    return start === this.model.get("starts")?.[id];
  }

  of(id) {
    return [...this.scenes, ...(this.model.get("shipped") ?? [])].filter((made) => made.id === id && this.fits(made));
  }

  nearest(id, value) {
    return this.of(id).sort((one, other) => Math.abs(one.value - value) - Math.abs(other.value - value))[0];
  }

  // The reader has moved a control.
  moved(id, value) {
    const { value: from, by } = this.model.get("controls").find((it) => it.id === id) ?? {};
    const far = Math.abs(value - from) > REACH * by && this.nearest(id, value)?.value !== value;
    this.notBefore = far ? performance.now() + AFTER_A_JUMP : 0;
  }

  soon(delay = Math.max(0, (this.notBefore ?? 0) - performance.now())) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.work(), delay);
  }

  // One scene at a time, and only while no cell runs. It ends when the nearby values are all here.
  work() {
    const inUse = document.querySelector(".tk-Slider:is(:hover, :focus-within)");
    document.documentElement.classList.toggle("tk-sliding", Boolean(inUse)); // see player.css
    if (this.asking || !this.isFree()) return;
    const hand = this.hand?.matches(":hover, :focus-within") ? this.hand : this.bar?.querySelector(".tk-Slider:focus-within");
    const id = hand?.dataset.control;
    const near = this.near(id);
    this.prepare(id, near.slice(0, 2));
    const had = this.of(id).map((made) => made.value);
    const value = near.find((it) => !had.includes(it) && !this.tried.has(`${it} ${id}`));
    if (value === undefined) return;
    if (this.model.get("busy") ?? this.model.widget_manager?.kernel?.status === "busy") return this.soon(10);
    this.tried.add(`${value} ${id}`);
    this.asking = true;
    this.model.send([{ type: "ahead", id, value }]);
  }

  // The values round this slider's, in the order in which they are made.
  near(id) {
    if (this.model.get("starts")?.[id] === undefined) return [];
    const { value, min, max, by } = this.model.get("controls").find((it) => it.id === id);
    const notch = (value - min) % by ? 1 : by;
    const near = [value + notch, value - notch, value];
    for (let notches = 2; notches <= REACH; notches++) near.push(value + notches * notch, value - notches * notch);
    return near.filter((it) => min <= it && it <= max);
  }

  // The next step's elements and canvas are built and laid out too, which leaves only the painting.
  prepare(id, values) {
    const all = [...this.scenes, ...(this.model.get("shipped") ?? [])];
    for (const made of all) {
      if (made.id !== id || !values.includes(made.value)) made.ready = null;
      else (made.ready ??= new Drawing(made.scene, made.buffer)).show(made.scene.step);
    }
    keepSpare(this.stage, all.flatMap(({ ready }) => ready?.frame ?? []));
  }

  // A control as it stands with no Python: a slider works as far as its scenes go.
  // One that is waiting for Python keeps its whole range, so that it does not change under the hand.
  alone(control) {
    const values = this.of(control.id).map((made) => made.value).sort((one, other) => one - other);
    if (values.length < 2) return { ...control, disabled: true };
    if (this.model.get("expected")) return control;
    const [min, max] = [Math.min(control.value, ...values), Math.max(control.value, ...values)];
    return { ...control, min, max, by: values[1] - values[0] };
  }
}
