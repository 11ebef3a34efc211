// Shows a scene from teachkit.draw. The timeline and pointing run here, with no trip to Python,
// so the same module works in the offline pages. Only the scene's SVG is markup: all words
// are set as text. player.py joins the files of this folder into one module, this one last.

function render({ model, el }) {
  const box = model.get("controls") && add(el, "div", "tk-widget");
  const controls = box ? new Controls(box, use) : null;
  const root = add(box || el, "div", "tk-player");
  const warning = add(root, "div", "tk-warning", { role: "alert" });
  const caption = add(root, "div", "tk-caption", { "aria-live": "polite" });
  const stage = add(root, "div", "tk-stage", {});
  stage.style.setProperty("--tk-swipe", JSON.stringify(say("Swipe the picture to see the rest →")));
  const finger = add(root, "label", "tk-finger");
  add(finger, "input", "", { type: "checkbox" }).onchange = ({ target }) =>
    root.classList.toggle("tk-finger-draws", (pointer.fingerDraws = target.checked));
  finger.append(say("Draw with a finger"));
  const legend = add(root, "div", "tk-legend");
  const timeline = new Timeline(root, (step) => {
    drawing.show(step);
    root.dataset.step = step;
    showWords();
  });
  const words = add(root, "div", "tk-words");
  const note = add(words, "div", "tk-note", { "aria-live": "polite" });
  const error = add(words, "div", "tk-error", { role: "alert" });
  const spoken = add(root, "div", "tk-spoken", { "aria-live": "polite" });
  const removed = new AbortController();
  let [scene, drawing, asked, trouble] = [null, null, {}, ""];
  let [heldAt, holding] = [];
  let early = null; // a scene made ahead, which is on show until Python has caught up with it
  let behind = false; // have the controls gone where only Python can follow?

  const hears = (type) => model.get("live") && scene.events.includes(type);
  const outbox = new Outbox(model, (reply) => {
    [asked, behind] = [reply, false];
    showControls(); // one that was refused goes back
    showWords();
  });
  const isFree = () => model.get("live") && !trouble && !outbox.waiting && !outbox.actions.length;
  const ahead = new Ahead(model, controls?.bar, stage, isFree, removed.signal);

  function showControls() {
    const shown = model.get("controls")?.map((its) => {
      const control = early?.controls.find(({ id }) => id === its.id) ?? its;
      return model.get("live") ? control : ahead.alone(control);
    });
    controls?.show(shown, (id) => outbox.actions.some((event) => event.id === id));
  }

  // A scene made ahead holds only if nothing but the same slider has been used since.
  function use(event) {
    if (trouble === "gone") return;
    const [live, { id, value }] = [model.get("live"), event];
    const made = outbox.actions.every((other) => other.id === id) && ahead.nearest(id, value);
    const exact = made && made.value === value;
    const drawn = exact || (made && !live);
    behind = !live && !exact && model.get("expected");
    ahead.moved(id, value);
    if (drawn) {
      const shown = (early = { ...made });
      event.answered = () => early === shown && catchUp();
      draw(shown);
      made.ready = null;
    }
    if (live || model.get("expected")) outbox.post(event, drawn);
    if (drawn) showControls();
    if (!live) showWords();
  }

  function report(type, spot, more = {}) {
    if (!hears(type) || trouble === "gone") return;
    outbox.post({ type, name: spot?.name ?? null, cell: spot?.cell ?? null, ...more });
  }

  const tipFor = (id) => (Object.hasOwn(scene.tips, id) ? scene.tips[id] : "");
  const pointer = new Pointer(
    stage,
    (spot) => {
      if (spot && !tipFor(idOf(spot))) report("point", spot);
      root.dataset.pointing = idOf(spot);
      showWords();
    },
    report,
  );

  function showWords() {
    const id = idOf(pointer.spot);
    const tip = tipFor(id) || (asked.spot === id && asked.tip);
    const current = scene.notes.findLast(([first]) => first <= timeline.step)?.[1];
    const status = model.get("status") || (trouble === "busy" && TROUBLES.busy) || (behind && TROUBLES.loading);
    error.textContent = model.get("error") ?? "";
    const usual = error.textContent ? "" : current || tipFor(scene.pointing);
    note.textContent = status || tip || usual;
    const heard = pointer.place ? "" : pointer.inWords(); // a mouse would make it chatter
    if (spoken.textContent !== heard) spoken.textContent = heard;
    holdHeights();
  }

  // What is shown may grow its box but never shrinks it, so the page does not bob up and down.
  function holdHeights() {
    holding ??= requestAnimationFrame(() => {
      holding = null;
      const boxes = [caption, legend, stage, words];
      if (heldAt !== (heldAt = root.clientWidth)) boxes.forEach((each) => (each.style.minHeight = ""));
      const heights = boxes.map((each) => each.offsetHeight && getComputedStyle(each).height);
      boxes.forEach((each, at) => heights[at] && (each.style.minHeight = heights[at]));
    });
  }

  const latest = () => ({ scene: model.get("scene"), buffer: model.get("buffer") });

  // Python has the last word, though it is nearly always the picture that is there already.
  function catchUp() {
    const shown = early;
    early = null;
    if (shown && !looksSame(shown, latest())) draw(latest());
    root.dataset.version = model.get("scene").version;
  }

  function showWhatItHears() {
    root.classList.toggle("tk-clicks", hears("click"));
    root.classList.toggle("tk-drags", hears("drag"));
    root.classList.toggle("tk-steers", hears("arrow"));
  }

  function draw({ scene: newer, buffer, ready }) {
    scene = { ...model.get("scene"), ...newer }; // one made ahead lacks the widget's settings
    drawing = ready ?? new Drawing(scene, buffer);
    caption.textContent = scene.caption;
    const grids = drawing.svg.querySelectorAll("[data-says]:not([data-when] *, [data-from] *)");
    const says = [...new Set(Array.from(grids, (grid) => `${grid.dataset.says}.`))].slice(0, 4);
    const keys = drawing.svg.querySelector("[data-grid], [data-spot]") && say("Arrow keys move; Enter chooses.");
    stage.setAttribute("role", keys ? "application" : "img");
    stage.setAttribute("aria-label", [scene.caption, ...says, keys].join(" ").trim() || say("Picture"));
    root.style.setProperty("--tk-stage", `${scene.stage ?? scene.height + 2 * MARGIN}px`);
    root.classList.toggle("tk-fitted", scene.stage !== null);
    showWhatItHears();
    root.classList.toggle("tk-talks", scene.notes.length + Object.keys(scene.tips).length > 0);
    if (legend.drawn !== (legend.drawn = JSON.stringify(scene.legend))) drawLegend();
    timeline.load(scene);
    putOnShow(stage, drawing.frame);
    pointer.load(drawing.svg, scene);
    Object.assign(root.dataset, { steps: scene.steps, drawn: +(root.dataset.drawn ?? 0) + 1 });
    if (!early) root.dataset.version = scene.version;
  }

  function drawLegend() {
    legend.replaceChildren();
    for (const [markup, width, height, meaning] of scene.legend) {
      const sample = svgOf(markup, width, height, 1, scene.font);
      sample.style.width = `${(width + 2) / 14}em`;
      add(legend, "span", "").append(sample, meaning);
    }
  }

  function warn(name) {
    root.dataset.trouble = trouble = name;
    warning.textContent = name === "busy" ? "" : (TROUBLES[name] ?? "");
    showWords();
    ahead.soon();
  }

  const keys = new Keys({ box: box || root, root, stage, pointer, hears, report }, removed.signal);
  watchKernel(model, (target) => keys.box.contains(target), warn, removed.signal);
  const widths = new ResizeObserver(holdHeights);
  widths.observe(warning); // as wide as the player, and no taller for what is held
  // Keep the notebook from taking the focus when the picture is clicked.
  stage.onmousedown = (event) => {
    event.preventDefault();
    event.stopPropagation();
    stage.focus({ preventScroll: true, focusVisible: false });
  };

  // A cell that is run next must find the slider where the reader left it.
  controls?.bar.addEventListener("focusout", () => early && outbox.queue.length && outbox.flush());

  model.on("change:scene", () => early || draw(latest()));
  model.on("change:error", showWords);
  model.on("change:status", showWords);
  model.on("change:controls", showControls);
  model.on("change:live", () => {
    showWhatItHears();
    showControls();
    outbox.flush();
    ahead.soon();
  });
  // The page says that what the reader did was done to another figure than Python's.
  model.on("change:shipped", () => {
    outbox.clear();
    Object.assign(ahead, { scenes: [], asking: false });
    behind = false;
    catchUp();
    showControls();
    showWords();
  });
  showControls();
  draw(latest());
  return () => {
    timeline.pause();
    widths.disconnect();
    removed.abort();
  };
}

// What a page has in place of anywidget's model.
function plainModel(state) {
  const listeners = {};
  const hear = (name, ...what) => listeners[name]?.forEach((listener) => listener(...what));
  const tell = (news) => {
    Object.assign(state, news);
    Object.keys(news).forEach((name) => hear(`change:${name}`));
  };
  const on = (name, listener) => (listeners[name] ??= []).push(listener);
  return { state, hear, tell, on, get: (name) => state[name] };
}

// Not awaited: anywidget's clock runs until this returns.
const initialize = ({ model }) => void outliveTimeLimit(model);

export default { initialize, render, plainModel, bytesOf };
