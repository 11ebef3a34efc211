// A scene as elements on the page, and the helpers that the other files share.

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 4; // room for strokes at the picture's edge
const CANVAS_PIXELS = 3e6; // at most, so that a step is quick to paint and a phone has room
const GROUP_TAG = /<\/g>|<g(?: data-from="(-?\d+)"(?: data-to="(-?\d+)")?| [^>]*)?>/g;

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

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
  svg.setAttribute("aria-hidden", true); // the stage and the legend say it in words
  svg.innerHTML = markup;
  return svg;
}

// Markup in which the groups that are hidden at `step` are empty, and what each of those held.
// A group stays whole if it holds anything but plain drawing, such as a spot or a canvas.
function withoutHidden(markup, step) {
  const later = [];
  let [kept, copied, depth, begin] = ["", 0, 0, 0];
  for (const { 0: tag, 1: first, 2: last, index } of markup.matchAll(GROUP_TAG)) {
    if (!depth) {
      if (first > step || last < step) [depth, begin] = [1, index + tag.length];
    } else if (!(depth += tag === "</g>" ? -1 : 1)) {
      const inner = markup.slice(begin, index);
      if (/ data-(?!from=|to=)/.test(inner)) continue;
      kept += `${markup.slice(copied, begin - 1)} data-later="${later.push(inner) - 1}">`;
      copied = index;
    }
  }
  return [kept + markup.slice(copied), later];
}

const timedGroups = (parent) =>
  Array.from(parent.querySelectorAll("[data-from]"), (element) => ({
    element,
    first: +element.dataset.from,
    last: +(element.dataset.to ?? Infinity),
    shown: null,
  }));

// A stage holds the frame on show, and after it any spare ones. Those stand far off the screen,
// where the browser lays them out and does not paint them. Every way to hide one loses its layout.
function keepSpare(stage, frames) {
  for (const old of [...stage.children].slice(1)) frames.includes(old) || old.remove();
  for (const frame of frames.filter(({ parentNode }) => !parentNode)) {
    stage.appendChild(frame).classList.add("tk-spare");
  }
}

function putOnShow(stage, frame) {
  for (const other of [...stage.children]) other === frame || other.remove();
  frame.classList.remove("tk-spare");
  if (!frame.parentNode) stage.append(frame);
}

// The picture at one step: SVG groups that show or hide, and a canvas behind them.
class Drawing {
  constructor(scene, buffer) {
    const [width, height] = [scene.width + 2 * MARGIN, scene.height + 2 * MARGIN];
    this.frame = document.createElement("div");
    this.frame.className = "tk-frame";
    this.frame.style.cssText = `--tk-width: ${width}px; --tk-ratio: ${width / height}`;
    const [markup, later] = withoutHidden(scene.svg, scene.step);
    this.later = later;
    this.svg = svgOf(markup, scene.width, scene.height, MARGIN, scene.font);
    this.groups = timedGroups(this.svg);
    this.svg.querySelectorAll("[data-when]").forEach(({ style }) => (style.display = "none"));
    this.palette = scene.rasterColours.map((hex) => {
      const bytes = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
      return new Uint32Array(Uint8Array.of(...bytes, 255).buffer)[0];
    });
    this.waves = scene.rasters.length ? this.makeWaves(scene, buffer, width, height) : [];
    this.frame.append(this.svg);
  }

  // All share one canvas: the browser makes a layer of each, and 64 layers slow the whole page.
  makeWaves(scene, buffer, width, height) {
    const scale = Math.min(1.5 * devicePixelRatio, Math.sqrt(CANVAS_PIXELS / (width * height)));
    const [wide, tall] = [width, height].map((length) => Math.round(length * scale));
    const canvas = add(this.frame, "canvas", "", { width: wide, height: tall });
    this.context = canvas.getContext("2d", { willReadFrequently: true });
    this.stamp = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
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
      const [left, top] = [matrix.e + MARGIN, matrix.f + MARGIN];
      const size = [matrix.a * place.getAttribute("width"), matrix.d * place.getAttribute("height")];
      const box = [left, top, ...size].map((length) => Math.round(length * scale));
      const times = all.subarray(used, (used += rows * columns));
      const wave = { times, band: +place.dataset.band, first: Infinity, last: -1 };
      for (let at = 0; at < times.length; at++) {
        if (times[at] >= 0 && times[at] < wave.first) wave.first = times[at];
        if (times[at] > wave.last) wave.last = times[at];
      }
      return { ...wave, box, image: new ImageData(columns, rows) };
    });
  }

  show(step) {
    for (const group of this.groups) {
      const shown = group.first <= step && step <= group.last;
      if (shown === group.shown) continue;
      const { element } = Object.assign(group, { shown });
      element.style.display = shown ? "" : "none";
      if (shown && element.dataset.later && !element.firstChild) {
        element.innerHTML = this.later[element.dataset.later];
        this.groups.push(...timedGroups(element));
      }
    }
    for (const wave of this.waves) this.paint(wave, step);
  }

  paint(wave, step) {
    const { times, band, first, last, box, image } = wave;
    const moment = step < first ? -1 : Math.min(step, last + band); // still before and after
    if (moment === wave.moment) return;
    const [wall, floor, seen, front] = this.palette;
    const pixels = new Uint32Array(image.data.buffer);
    const colour = (time) => (time === -2 ? wall : time < 0 || time > step ? floor : time > step - band ? front : seen);
    // Only the cells that the front has passed over since the last time can have changed.
    const low = wave.moment === undefined ? -2 : Math.max(0, Math.min(moment, wave.moment) - band);
    const span = wave.moment === undefined ? 2 ** 31 + 2 : Math.max(0, moment, wave.moment) - low;
    for (let at = 0; at < times.length; at++) {
      if ((times[at] - low) >>> 0 <= span) pixels[at] = colour(times[at]); // one test, for both ends
    }
    wave.moment = moment;
    const { canvas } = this.stamp; // to give it a size, even the same one, makes it anew
    if (canvas.width !== image.width || canvas.height !== image.height) {
      Object.assign(canvas, { width: image.width, height: image.height });
    }
    this.stamp.putImageData(image, 0, 0);
    this.context.imageSmoothingEnabled = box[2] < 2 * image.width; // large cells keep sharp edges
    this.context.drawImage(this.stamp.canvas, ...box);
  }
}
