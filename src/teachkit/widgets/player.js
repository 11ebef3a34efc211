// Shows a scene from teachkit.draw. The timeline and pointing run here, with no trip to Python,
// so the same module works in the offline pages. Only the scene's SVG is markup: all words
// are set as text.

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 4; // room for strokes at the picture's edge
const DOUBLE_CLICK = 500; // milliseconds, as most systems set it
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const ICONS = {
  play: "M4 2l10 6-10 6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  back: "M3 3h2v10H3zM13 3v10L5 8z",
  forward: "M11 3h2v10h-2zM3 3v10l8-5z",
};

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const idOf = (spot) => (!spot ? "" : spot.cell ? `${spot.name}:${spot.cell}` : spot.name);
const shapeOf = (grid) => [+grid.dataset.rows, +grid.dataset.columns];
const icon = (name) => `<svg viewBox="0 0 16 16"><path d="${ICONS[name]}"/></svg>`;

function add(parent, tag, className, attributes = {}) {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function svgOf(markup, width, height, margin, font) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", [-margin, -margin, width + 2 * margin, height + 2 * margin]);
  svg.setAttribute("font-family", font);
  svg.innerHTML = markup;
  return svg;
}

// The picture at one step: SVG groups that show or hide, and canvases behind them.
class Drawing {
  constructor(scene, buffer) {
    const [width, height] = [scene.width + 2 * MARGIN, scene.height + 2 * MARGIN];
    this.frame = document.createElement("div");
    this.frame.className = "tk-frame";
    this.frame.style.cssText = `--tk-width: ${width}px; --tk-ratio: ${width / height}`;
    this.svg = svgOf(scene.svg, scene.width, scene.height, MARGIN, scene.font);
    this.groups = Array.from(this.svg.querySelectorAll("[data-from]"), (element) => ({
      element,
      first: +element.dataset.from,
      last: +(element.dataset.to ?? Infinity),
      shown: true,
    }));
    this.palette = scene.rasterColours.map((hex) => {
      const bytes = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
      return new Uint32Array(Uint8Array.of(...bytes, 255).buffer)[0];
    });
    this.canvases = scene.rasters.length ? this.makeCanvases(scene, buffer, width, height) : [];
    this.frame.append(this.svg);
  }

  makeCanvases(scene, buffer, width, height) {
    const bytes = buffer.buffer.slice(buffer.byteOffset, buffer.byteOffset + buffer.byteLength);
    const all = new (scene.short ? Int16Array : Int32Array)(bytes);
    let used = 0;
    return Array.from(this.svg.querySelectorAll("[data-band]"), (place, index) => {
      const [rows, columns] = scene.rasters[index];
      let matrix = new DOMMatrix();
      for (let node = place; node !== this.svg; node = node.parentNode) {
        const own = node.transform.baseVal.consolidate();
        if (own) matrix = DOMMatrix.fromMatrix(own.matrix).multiply(matrix);
      }
      const canvas = add(this.frame, "canvas", "", { width: columns, height: rows });
      const drawnWidth = matrix.a * place.getAttribute("width");
      Object.assign(canvas.style, {
        left: `${(100 * (matrix.e + MARGIN)) / width}%`,
        top: `${(100 * (matrix.f + MARGIN)) / height}%`,
        width: `${(100 * drawnWidth) / width}%`,
        height: `${(100 * matrix.d * place.getAttribute("height")) / height}%`,
        imageRendering: drawnWidth >= columns ? "pixelated" : "auto",
      });
      const times = all.subarray(used, (used += rows * columns));
      const wave = { times, band: +place.dataset.band, first: Infinity, last: -1 };
      for (let at = 0; at < times.length; at++) {
        if (times[at] >= 0 && times[at] < wave.first) wave.first = times[at];
        if (times[at] > wave.last) wave.last = times[at];
      }
      const context = canvas.getContext("2d", { willReadFrequently: true });
      return { ...wave, context, image: context.createImageData(columns, rows) };
    });
  }

  show(step) {
    for (const group of this.groups) {
      const shown = group.first <= step && step <= group.last;
      if (shown !== group.shown) group.element.style.display = shown ? "" : "none";
      group.shown = shown;
    }
    for (const canvas of this.canvases) this.paint(canvas, step);
  }

  paint(canvas, step) {
    const { times, band, first, last, context, image } = canvas;
    const moment = step < first ? -1 : Math.min(step, last + band); // still before and after
    if (moment === canvas.moment) return;
    canvas.moment = moment;
    const [wall, floor, seen, front] = this.palette;
    const pixels = new Uint32Array(image.data.buffer);
    for (let at = 0; at < times.length; at++) {
      const time = times[at];
      if (time < 0) pixels[at] = time === -2 ? wall : floor;
      else pixels[at] = time > step ? floor : time > step - band ? front : seen;
    }
    context.putImageData(image, 0, 0);
  }
}

// Play, step and scrub.
class Timeline {
  constructor(parent, onStep) {
    this.onStep = onStep;
    this.step = 0;
    this.bar = add(parent, "div", "tk-timeline");
    const button = (name, label, action) => {
      const element = add(this.bar, "button", `tk-${name}`, { "aria-label": label, title: label });
      element.innerHTML = icon(name);
      element.onclick = action;
      return element;
    };
    this.playButton = button("play", "Play or pause", () => (this.timer ? this.pause() : this.play()));
    button("back", "One step back", () => this.jump(this.step - 1));
    button("forward", "One step forward", () => this.jump(this.step + 1));
    this.range = add(this.bar, "input", "tk-scrub", { type: "range", "aria-label": "Timeline" });
    this.range.oninput = () => this.jump(+this.range.value);
    this.readout = add(this.bar, "span", "tk-readout");
  }

  load(scene) {
    this.scene = scene;
    this.range.max = scene.steps;
    // Once shown, the bar keeps its room, so the page does not jump.
    this.everShown ||= scene.steps > 0;
    this.bar.style.display = this.everShown ? "" : "none";
    this.bar.style.visibility = scene.steps ? "" : "hidden";
    this.readout.style.minWidth = `${scene.stepName.length + 2 * `${scene.steps}`.length + 4}ch`;
    this.jump(scene.keepStep && this.loaded ? this.step : scene.step);
    this.loaded = true;
    if (scene.autoplay) this.play();
  }

  go(step) {
    this.step = this.range.value = clamp(step, 0, this.scene.steps);
    this.readout.textContent = `${this.scene.stepName} ${this.step} of ${this.scene.steps}`;
    this.onStep(this.step);
  }

  jump(step) {
    this.pause();
    this.go(step);
  }

  play() {
    const { steps } = this.scene;
    if (this.step >= steps) this.go(0);
    const perStep = Math.min(700, 12000 / steps); // milliseconds; a whole run is 12 s at most
    const [began, from] = [performance.now(), this.step];
    this.playButton.innerHTML = icon("pause");
    this.timer = setInterval(() => {
      const step = from + Math.floor((performance.now() - began) / perStep);
      if (step >= steps) this.jump(steps);
      else if (step !== this.step) this.go(step);
    }, 25);
  }

  pause() {
    if (!this.timer) return;
    this.timer = clearInterval(this.timer);
    this.playButton.innerHTML = icon("play");
  }
}

// Which spot the mouse or the keyboard cursor is on. A spot is {name, cell, element}.
class Pointer {
  constructor(stage, onPoint, report) {
    Object.assign(this, { stage, onPoint, report, spot: null, marks: [] });
    stage.onpointerdown = (event) => {
      const spot = this.spotAt(event);
      if (!spot || event.button !== 0) return;
      stage.setPointerCapture(event.pointerId);
      this.dragging = spot.cell && spot;
      this.moveTo(spot);
      report("click", spot, { again: this.isSecondClick(event) });
    };
    stage.onpointermove = (event) => {
      const spot = this.spotAt(event);
      if (this.dragging && spot?.name === this.dragging.name) this.dragTo(spot);
      if (idOf(spot) !== idOf(this.spot)) this.moveTo(spot);
    };
    stage.onpointerup = stage.onpointercancel = () => (this.dragging = null);
    stage.onpointerleave = (event) => event.pointerType === "mouse" && this.moveTo(null);
    stage.onblur = () => this.moveTo(null);
    stage.onfocus = () => stage.matches(":focus-visible") && this.moveTo(this.resting());
  }

  // A pointer event has no click count, and a finger's has none in any form.
  isSecondClick({ clientX: x, clientY: y, timeStamp: time, pointerType }) {
    const first = this.firstClick;
    const near = first && Math.hypot(x - first.x, y - first.y) <= (pointerType === "touch" ? 16 : 5);
    const again = Boolean(near) && time - first.time <= DOUBLE_CLICK;
    this.firstClick = again ? null : { x, y, time };
    return again;
  }

  load(svg, scene) {
    this.svg = svg;
    this.fallback = scene.pointing;
    this.hints = Array.from(svg.querySelectorAll("[data-when]"), (element) => {
      element.style.display = "none";
      return { element, spots: element.dataset.when.split("|") };
    });
    this.stage.tabIndex = svg.querySelector("[data-grid], [data-spot]") ? 0 : -1;
    const pointed = this.spot;
    this.last &&= this.findAgain(this.last);
    this.moveTo(pointed && this.last);
  }

  // The same spot in a new scene, if it is still there.
  findAgain({ name, cell, index }) {
    const element = this.named(name)[index] ?? this.named(name)[0];
    if (!element || !cell) return element ? { name, cell, element } : null;
    const shape = shapeOf(element);
    return { name, element, cell: cell.map((at, axis) => clamp(at, 0, shape[axis] - 1)) };
  }

  targets() {
    return Array.from(this.svg.querySelectorAll("[data-grid], [data-spot]"));
  }

  named(name) {
    return this.targets().filter(({ dataset }) => (dataset.grid ?? dataset.spot) === name);
  }

  // The spot of this target that is nearest to a point on the screen.
  spotOn(element, x, y) {
    if (!element.dataset.grid) return { name: element.dataset.spot, cell: null, element };
    const box = element.getBoundingClientRect();
    const [rows, columns] = shapeOf(element);
    const row = clamp(Math.floor(((y - box.top) / box.height) * rows), 0, rows - 1);
    const column = clamp(Math.floor(((x - box.left) / box.width) * columns), 0, columns - 1);
    return { name: element.dataset.grid, cell: [row, column], element };
  }

  spotAt({ clientX: x, clientY: y }) {
    const element = document.elementFromPoint(x, y)?.closest("[data-grid], [data-spot]");
    return element && this.svg.contains(element) ? this.spotOn(element, x, y) : null;
  }

  middleOf({ element, cell }) {
    const box = element.getBoundingClientRect();
    const [rows, columns] = cell ? shapeOf(element) : [1, 1];
    const [row, column] = cell ?? [0, 0];
    return [
      box.left + ((column + 0.5) * box.width) / columns,
      box.top + ((row + 0.5) * box.height) / rows,
    ];
  }

  resting() {
    const [first] = this.targets();
    return this.last ?? (first ? this.spotOn(first, -Infinity, -Infinity) : null);
  }

  // Report every cell on the way, since a fast mouse skips some.
  dragTo(spot) {
    const [from, to] = [this.dragging.cell, spot.cell];
    const count = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
    for (let done = 1; done <= count; done++) {
      const cell = from.map((at, axis) => Math.round(at + ((to[axis] - at) * done) / count));
      this.report("drag", { name: spot.name, cell });
    }
    this.dragging = spot;
  }

  // An arrow key moves one cell or, at a grid's edge, to the nearest spot in that direction.
  nudge([down, right]) {
    if (!this.spot) return this.moveTo(this.resting());
    const { element, cell } = this.spot;
    if (cell) {
      const next = [cell[0] + down, cell[1] + right];
      const inside = shapeOf(element).every((size, axis) => 0 <= next[axis] && next[axis] < size);
      if (inside) return this.moveTo({ ...this.spot, cell: next });
    }
    const [x, y] = this.middleOf(this.spot);
    let [best, least] = [this.spot, Infinity];
    for (const other of this.targets()) {
      if (other === element || !other.getClientRects().length) continue;
      const spot = this.spotOn(other, x, y);
      const [otherX, otherY] = this.middleOf(spot);
      const ahead = (otherX - x) * right + (otherY - y) * down;
      const cost = ahead + 2 * Math.abs((otherX - x) * down + (otherY - y) * right);
      if (ahead > 1 && cost < least) [best, least] = [spot, cost];
    }
    this.moveTo(best);
  }

  moveTo(spot) {
    this.spot = spot;
    this.marks.forEach((mark) => mark.remove());
    this.svg.querySelectorAll(".tk-pointed").forEach((each) => each.classList.remove("tk-pointed"));
    const linked = spot ? this.named(spot.name) : [];
    if (spot) this.last = { ...spot, index: linked.indexOf(spot.element) };
    if (spot?.cell) this.marks = linked.map((grid) => this.mark(grid, spot.cell));
    else linked.forEach((element) => element.classList.add("tk-pointed"));
    this.id = idOf(spot) || this.fallback;
    for (const { element, spots } of this.hints) {
      element.style.display = spots.includes(this.id) ? "" : "none";
    }
    this.onPoint(spot);
  }

  mark(grid, [row, column]) {
    const size = grid.getAttribute("width") / grid.dataset.columns;
    const place = `x="${column * size}" y="${row * size}" width="${size}" height="${size}"`;
    const mark = document.createElementNS(SVG, "g");
    mark.setAttribute("class", "tk-cursor");
    mark.innerHTML = `<rect ${place}/><rect ${place}/>`;
    return grid.parentNode.appendChild(mark);
  }
}

// Events for Python go one batch at a time, so a fast drag builds no backlog.
function makeOutbox(model, onReply) {
  let [queue, waiting] = [[], null];
  const flush = () => {
    waiting = clearTimeout(waiting);
    if (!queue.length) return;
    model.send(queue);
    queue = [];
    waiting = setTimeout(flush, 5000); // a kernel that has restarted never replies
  };
  const receive = (reply) => {
    onReply(reply);
    flush();
  };
  model.on("msg:custom", receive);
  return (event) => {
    queue = [...queue.filter(({ type }) => type !== "point"), event];
    if (!waiting) flush();
  };
}

function render({ model, el }) {
  const root = add(el, "div", "tk-player");
  const caption = add(root, "div", "tk-caption", { "aria-live": "polite" });
  const stage = add(root, "div", "tk-stage", { role: "application" });
  const legend = add(root, "div", "tk-legend");
  const timeline = new Timeline(root, (step) => {
    drawing.show(step);
    root.dataset.step = step;
    say();
  });
  const words = add(root, "div", "tk-words");
  const note = add(words, "div", "tk-note", { "aria-live": "polite" });
  const error = add(words, "div", "tk-error", { role: "alert" });
  let [scene, drawing, asked] = [null, null, {}];

  const hears = (type) => model.get("live") && scene.events.includes(type);
  const post =
    model.get("live") &&
    makeOutbox(model, (reply) => {
      asked = reply;
      say();
    });

  function report(type, spot, more = {}) {
    if (!hears(type)) return;
    post({ type, name: spot?.name ?? null, cell: spot?.cell ?? null, step: timeline.step, ...more });
  }

  const tipFor = (id) => (Object.hasOwn(scene.tips, id) ? scene.tips[id] : "");
  const pointer = new Pointer(
    stage,
    (spot) => {
      if (spot && !tipFor(idOf(spot))) report("point", spot);
      root.dataset.pointing = idOf(spot);
      say();
    },
    report,
  );

  function say() {
    const id = idOf(pointer.spot);
    const tip = tipFor(id) || (asked.spot === id && asked.tip);
    const current = scene.notes.findLast(([first]) => first <= timeline.step)?.[1];
    note.textContent = model.get("status") || tip || current || tipFor(scene.pointing);
    error.textContent = model.get("error") ?? "";
    holdHeight(words);
  }

  // Text may grow its box but never shrinks it, so the page does not bob up and down.
  function holdHeight(element) {
    requestAnimationFrame(() => {
      if (element.heldAt !== root.clientWidth) element.style.minHeight = "";
      element.heldAt = root.clientWidth;
      if (element.offsetHeight) element.style.minHeight = getComputedStyle(element).height;
    });
  }

  function draw() {
    scene = model.get("scene");
    drawing = new Drawing(scene, model.get("buffer"));
    caption.textContent = scene.caption;
    stage.setAttribute("aria-label", `${scene.caption} Arrow keys move; Enter chooses.`);
    root.style.setProperty("--tk-stage", `${scene.stage ?? scene.height + 2 * MARGIN}px`);
    root.classList.toggle("tk-fitted", scene.stage !== null);
    root.classList.toggle("tk-clicks", hears("click"));
    root.classList.toggle("tk-drags", hears("drag"));
    root.classList.toggle("tk-talks", scene.notes.length + Object.keys(scene.tips).length > 0);
    legend.replaceChildren();
    for (const [markup, width, height, meaning] of scene.legend) {
      const sample = svgOf(markup, width, height, 1, scene.font);
      sample.style.width = `${(width + 2) / 14}em`;
      add(legend, "span", "").append(sample, meaning);
    }
    timeline.load(scene);
    pointer.load(drawing.svg, scene);
    stage.replaceChildren(drawing.frame);
    [caption, legend].forEach(holdHeight);
    Object.assign(root.dataset, { steps: scene.steps, version: scene.version });
  }

  // Keys that the player uses must not also reach the notebook, where "d d" deletes a cell.
  root.onkeydown = (event) => {
    const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
    const undo = (ctrlKey || metaKey) && key === "z";
    const typing = key.length === 1 || key === "Backspace" || key === "Delete";
    const ours = typing || key in ARROWS || ["Home", "End"].includes(key) || key === "Enter";
    if (!undo && (!ours || ctrlKey || metaKey || altKey || (key === "Enter" && shiftKey))) return;
    event.stopPropagation();
    if (event.target !== stage) return;
    event.preventDefault();
    if (key in ARROWS && hears("arrow")) report("key", null, { key });
    else if (key in ARROWS) pointer.nudge(ARROWS[key]);
    else if (key === "Enter" || key === " ") {
      pointer.moveTo(pointer.spot ?? pointer.resting());
      if (pointer.spot) report("click", pointer.spot, { again: false });
    } else if (typing) report("key", pointer.spot ?? pointer.last, { key: undo ? "Undo" : key });
  };
  // Keep the notebook from taking the focus when the picture is clicked.
  stage.onmousedown = (event) => {
    event.preventDefault();
    event.stopPropagation();
    stage.focus({ preventScroll: true, focusVisible: false });
  };

  model.on("change:scene", draw);
  model.on("change:error", say);
  model.on("change:status", say);
  draw();
  return () => timeline.pause();
}

export default { render };
