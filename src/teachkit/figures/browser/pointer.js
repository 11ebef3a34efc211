// Pointing, clicking and dragging in a picture.

const DOUBLE_CLICK = 500; // milliseconds, as most systems set it
const NEAR = [2, 4, 7]; // pixels, by which a click may miss a spot

const idOf = (spot) => (!spot ? "" : spot.cell ? `${spot.name}:${spot.cell}` : spot.name);
const shapeOf = (grid) => [+grid.dataset.rows, +grid.dataset.columns];
const isFinger = ({ pointerType }) =>
  pointerType === "touch" || (pointerType === "pen" && matchMedia("(any-pointer: coarse)").matches);
const announce = (input, name) => input.dispatchEvent(new Event(name, { bubbles: true }));

// A slider jumps to a finger as it lands, though the finger may be about to scroll the page.
// So nobody hears of its new value until the finger has moved sideways or been lifted.
function steadySliders(listen) {
  let held = null;
  const release = () => {
    const { slider, value } = held;
    held = null;
    if (slider.value !== value) announce(slider, "input");
  };
  listen("pointerdown", (event, inside) => {
    const { target: slider, clientX: x, clientY: y } = event;
    const holds = inside && isFinger(event) && slider.matches("input[type=range]:enabled");
    held = holds && { slider, value: slider.value, x, y };
  });
  listen("pointermove", ({ clientX, clientY }) => {
    if (held && Math.abs(clientX - held.x) > Math.max(8, Math.abs(clientY - held.y))) release();
  });
  listen("pointerup", () => held && release());
  listen("pointercancel", () => held && (held.slider.value = held.value));
  listen("keydown", () => (held = null));
  for (const name of ["input", "change"]) {
    listen(name, (event) => held && event.isTrusted && event.target === held.slider && event.stopPropagation());
  }
}

// Which spot the mouse or the keyboard cursor is on. A spot is {name, cell, element}.
// A finger scrolls the page, and only its tap is a click, unless `fingerDraws` is set.
class Pointer {
  constructor(stage, onPoint, report) {
    Object.assign(this, { stage, onPoint, report, spot: null, marks: [] });
    const scrolls = (event) => isFinger(event) && !this.fingerDraws;
    stage.onpointerdown = (event) => {
      this.tap = scrolls(event) && event;
      if (this.tap) return;
      const spot = this.follow(event);
      if (!spot || event.button !== 0) return;
      stage.setPointerCapture(event.pointerId);
      this.dragging = spot.cell && spot;
      this.moveTo(spot);
      report("click", spot, { again: this.isSecondClick(event) });
    };
    // The browser tells a tap from a swipe, a pinch, or a touch that stops the page.
    stage.onclick = () => {
      const { tap } = this;
      this.tap = null;
      if (!tap) return;
      this.moveTo(this.follow(tap));
      if (this.spot) report("click", this.spot, { again: this.isSecondClick(tap) });
    };
    stage.onpointermove = (event) => {
      if (scrolls(event)) return;
      this.aimed ||= event.clientX !== this.place?.clientX || event.clientY !== this.place?.clientY;
      const spot = this.follow(event);
      if (this.dragging && spot?.name === this.dragging.name) this.dragTo(spot);
      if (idOf(spot) !== idOf(this.spot)) this.moveTo(spot);
    };
    stage.onpointerup = stage.onpointercancel = () => (this.dragging = null);
    stage.onpointerleave = (event) => event.pointerType === "mouse" && this.leave();
    stage.onblur = () => this.place?.pointerType === "mouse" || this.leave();
    stage.onfocus = () => stage.matches(":focus-visible") && this.moveTo(this.spot ?? this.resting());
  }

  // `place` is where the mouse or finger last was, until it leaves or the arrow keys take over.
  follow({ clientX, clientY, pointerType }) {
    this.place = { clientX, clientY, pointerType };
    return this.spotAt(this.place);
  }

  leave() {
    this.place = null;
    this.moveTo(null);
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
    this.hints = Array.from(svg.querySelectorAll("[data-when]"), (element) => ({
      element,
      spots: element.dataset.when.split("|"),
    }));
    this.stage.tabIndex = svg.querySelector("[data-grid], [data-spot]") ? 0 : -1;
    const pointed = this.spot;
    this.last &&= this.findAgain(this.last);
    // A name may mean something else in the new scene, so a mouse goes by where it is.
    this.moveTo(this.place ? this.spotAt(this.place) : pointed && this.last);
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

  targetAt(x, y, selector) {
    const element = document.elementFromPoint(x, y)?.closest(selector);
    return this.svg.contains(element ?? null) ? element : null;
  }

  // A spot made of small tiles has gaps, so look round a point that hits nothing.
  spotAt({ clientX: x, clientY: y }) {
    let element = this.targetAt(x, y, "[data-grid], [data-spot]");
    for (const reach of !element && this.svg.querySelector("[data-spot]") ? NEAR : []) {
      for (let turn = 0; turn < 8; turn++) {
        const angle = (turn * Math.PI) / 4;
        const [right, down] = [reach * Math.cos(angle), reach * Math.sin(angle)];
        element ??= this.targetAt(x + right, y + down, "[data-spot]");
      }
    }
    return element && this.spotOn(element, x, y);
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

  // The spot for a screen reader: where it is, and what the grid drawn under it has there.
  inWords() {
    if (!this.spot) return "";
    const { name: id, cell, element } = this.spot;
    const name = Object.keys(WORDS).length ? id.replace(/[a-z]{2,} ?/gi, "") : id; // ids are English
    if (!cell) return [name, ...Array.from(element.querySelectorAll("text"), (it) => it.textContent)].join(" ");
    const box = element.getBoundingClientRect();
    const under = Array.from(this.svg.querySelectorAll("[data-cells]")).find((grid) => {
      const other = grid.getBoundingClientRect();
      return ["x", "y", "width"].every((side) => Math.abs(box[side] - other[side]) < 2);
    });
    const what = under?.dataset.cells.split("/")[cell[0]]?.split(",")[cell[1]];
    const place = say("row {row}, column {column}", { row: cell[0], column: cell[1] });
    return `${name && `${name}, `}${place}${what ? `: ${what}` : ""}`;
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
    this.place = null;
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
