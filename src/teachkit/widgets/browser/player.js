// Shows a scene from teachkit.draw. The timeline and pointing run here, with no trip to Python,
// so the same module works in the offline pages. Only the scene's SVG is markup: all words
// are set as text. player.py joins the files of this folder into one module, this one last.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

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
