// Shows a scene from teachkit.draw. The timeline and pointing run here, with no trip to Python,
// so the same module works in the offline pages. Only the scene's SVG is markup: all words
// are set as text. player.py joins the files of this folder into one module, this one last.

function render({ model, el }) {
  const root = add(el, "div", "tk-player");
  const warning = add(root, "div", "tk-warning", { role: "alert" });
  const caption = add(root, "div", "tk-caption", { "aria-live": "polite" });
  const stage = add(root, "div", "tk-stage", {});
  const finger = add(root, "label", "tk-finger");
  add(finger, "input", "", { type: "checkbox" }).onchange = ({ target }) =>
    root.classList.toggle("tk-finger-draws", (pointer.fingerDraws = target.checked));
  finger.append("Draw with a finger");
  const legend = add(root, "div", "tk-legend");
  const timeline = new Timeline(root, (step) => {
    drawing.show(step);
    root.dataset.step = step;
    say();
  });
  const words = add(root, "div", "tk-words");
  const note = add(words, "div", "tk-note", { "aria-live": "polite" });
  const error = add(words, "div", "tk-error", { role: "alert" });
  const spoken = add(root, "div", "tk-spoken", { "aria-live": "polite" });
  const removed = new AbortController();
  let [scene, drawing, asked, trouble] = [null, null, {}, ""];
  let [heldAt, holding] = [];

  const hears = (type) => model.get("live") && scene.events.includes(type);
  const post =
    model.get("live") &&
    makeOutbox(model, (reply) => {
      asked = reply;
      say();
    });

  function report(type, spot, more = {}) {
    if (!hears(type) || trouble === "gone") return;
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
    const status = model.get("status") || (trouble === "busy" && TROUBLES.busy);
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
      if (heldAt !== (heldAt = root.clientWidth)) boxes.forEach((box) => (box.style.minHeight = ""));
      const heights = boxes.map((box) => box.offsetHeight && getComputedStyle(box).height);
      boxes.forEach((box, at) => heights[at] && (box.style.minHeight = heights[at]));
    });
  }

  function draw() {
    scene = model.get("scene");
    drawing = new Drawing(scene, model.get("buffer"));
    caption.textContent = scene.caption;
    const grids = drawing.svg.querySelectorAll("[data-says]:not([data-when] *, [data-from] *)");
    const says = [...new Set(Array.from(grids, (grid) => `${grid.dataset.says}.`))].slice(0, 4);
    const keys = drawing.svg.querySelector("[data-grid], [data-spot]") && "Arrow keys move; Enter chooses.";
    stage.setAttribute("role", keys ? "application" : "img");
    stage.setAttribute("aria-label", [scene.caption, ...says, keys].join(" ").trim() || "Picture");
    root.style.setProperty("--tk-stage", `${scene.stage ?? scene.height + 2 * MARGIN}px`);
    root.classList.toggle("tk-fitted", scene.stage !== null);
    root.classList.toggle("tk-clicks", hears("click"));
    root.classList.toggle("tk-drags", hears("drag"));
    root.classList.toggle("tk-steers", hears("arrow"));
    root.classList.toggle("tk-talks", scene.notes.length + Object.keys(scene.tips).length > 0);
    if (legend.drawn !== (legend.drawn = JSON.stringify(scene.legend))) drawLegend();
    timeline.load(scene);
    stage.replaceChildren(drawing.frame);
    pointer.load(drawing.svg, scene);
    Object.assign(root.dataset, { steps: scene.steps, version: scene.version });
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
    say();
  }

  const keys = new Keys({ root, stage, pointer, hears, report }, removed.signal);
  watchKernel(model, (target) => keys.box.contains(target), warn, removed.signal);
  const widths = new ResizeObserver(holdHeights);
  widths.observe(warning); // as wide as the player, and no taller for what is held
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
  return () => {
    timeline.pause();
    widths.disconnect();
    removed.abort();
  };
}

// Not awaited: anywidget's clock runs until this returns.
const initialize = ({ model }) => void outliveTimeLimit(model);

export default { initialize, render };
