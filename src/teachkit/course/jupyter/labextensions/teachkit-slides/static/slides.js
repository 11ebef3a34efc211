// A JupyterLab extension that presents the open notebook as slides. The cells stay where they
// are, so their widgets stay live: the notebook fills the window and other cells are hidden.
// It imports nothing, and so needs no build step.
(() => {
  // Each slide gets the largest of these zooms at which it fits a window of 1280 × 720.
  const ZOOMS = [1.5, 1.4, 1.3, 1.2, 1.15, 1.1, 1.05, 1, 0.95, 0.9, 0.85, 0.8, 0.7, 0.6];
  const SCROLLS_SIDEWAYS = ".jp-OutputArea-output, .jp-RenderedMarkdown, .cm-scroller, pre";
  const TAKES_TEXT = "textarea, input:not([type]), input[type=text], input[type=number], [contenteditable=true]";
  const TAKES_ARROWS = "[role=slider], input[type=range], select";
  const TAKES_SPACE = "button, summary, select, input";
  const HERE = document.currentScript.src;

  // In JupyterLab's language. `python -m translations` writes words/ from the catalogues.
  let words = {};
  const say = (message, places) => (words[message] ?? message).replace(/\{(\w+)\}/g, (_, name) => places[name]);

  async function fetchWords() {
    const [language] = document.documentElement.lang.split(/[-_]/);
    if (!["", "en", "default"].includes(language)) words = await (await fetch(new URL(`words/${language}.json`, HERE))).json();
  }

  /** On a layout that is not Latin, a key stands for what an English keyboard has in its place. */
  function keyOf({ key, code }) {
    if (/[\0-\x7f\p{Script=Latin}]/u.test(key)) return key;
    return { KeyB: "b", KeyS: "s", Period: "." }[code] ?? key;
  }

  /** One stop for each press of the clicker: a slide's cells, how many show, and the first new one. */
  function stopsOf(notebook) {
    const stops = [];
    for (const cell of notebook.widgets) {
      const type = cell.model.getMetadata("slideshow")?.slide_type;
      if (type === "skip" || type === "notes") continue;
      if (type === "slide" || type === "subslide" || stops.length === 0) {
        stops.push({ cells: [], shown: 0, first: cell });
      } else if (type === "fragment") {
        stops.push({ ...stops.at(-1), first: cell });
      }
      const stop = stops.at(-1);
      stop.shown = stop.cells.push(cell);
    }
    return stops;
  }

  /** The first cell that ended in an error, and the error. */
  function failureIn(notebook) {
    for (const cell of notebook.widgets) {
      if (cell.model.getMetadata("tags")?.includes("raises-exception")) continue;
      const { outputs } = cell.model;
      for (let at = 0; at < (outputs?.length ?? 0); at++) {
        if (outputs.get(at).type === "error") return { cell, ...outputs.get(at).toJSON() };
      }
    }
  }

  /** Jupyter's shortcuts would add, delete, join and retype cells that nobody can see. */
  function isSafeForJupyter(event) {
    const [key, { code, ctrlKey, metaKey, altKey, shiftKey, target }] = [keyOf(event), event];
    const command = ctrlKey || metaKey;
    if (!target.closest(".jp-Notebook") && target !== document.body) return true; // a dialog
    if (command && key.toLowerCase() === "s") return true;
    const addsCell = key === "Enter" ? altKey : command && shiftKey && code === "Minus";
    return Boolean(target.closest(".jp-InputArea-editor")) && !addsCell;
  }

  // One change at a time, or the last show's leaving of the full screen would end the next show.
  let changing = Promise.resolve();
  const changeScreen = (change) => (changing = changing.then(change).catch(() => {})); // A window will do.

  class Show {
    constructor(app, panel) {
      this.app = app;
      this.notebook = panel.content;
      this.stops = stopsOf(this.notebook);
      this.window = this.notebook.node.querySelector(".jp-WindowedPanel-outer");
      this.slide = this.notebook.node.querySelector(".jp-WindowedPanel-viewport");
      this.listeners = new AbortController();
      this.sizes = new ResizeObserver(() => requestAnimationFrame(() => this.shrinkToFit()));
      this.config = this.notebook.notebookConfig;
      this.bar = this.makeBar();
    }

    get running() {
      return !this.listeners.signal.aborted;
    }

    start(cellIndex) {
      this.notebook.notebookConfig = { ...this.config, windowingMode: "none" };
      for (let node = this.notebook.node; node !== document.body; node = node.parentElement) {
        node.classList.add("tk-fills-window");
      }
      this.notebook.addClass("tk-slides");
      this.notebook.node.append(this.bar);

      // Listening on the way down from the window, we hear a clicker before a slider can take it.
      const options = { capture: true, signal: this.listeners.signal };
      const listen = (name, handler) => window.addEventListener(name, handler, options);
      listen("keydown", (event) => this.onKey(event));
      listen("resize", () => this.fit());
      listen("pointerdown", () => Object.assign(this, { dragging: true, tabbed: false }));
      listen("dblclick", (event) => event.target.closest(".jp-MarkdownCell") && event.stopPropagation());
      // On the way back up, editors and widgets have had a key, and Jupyter is next.
      const guard = (event) => isSafeForJupyter(event) || event.stopPropagation();
      document.body.addEventListener("keydown", guard, { signal: this.listeners.signal });
      for (const name of ["pointerup", "pointercancel"]) {
        listen(name, () => {
          this.dragging = false;
          requestAnimationFrame(() => this.shrinkToFit());
        });
      }
      changeScreen(async () => {
        await document.documentElement.requestFullscreen();
        listen("fullscreenchange", () => document.fullscreenElement || this.stop());
      });

      const reached = (stop) => this.notebook.widgets.indexOf(stop.cells[stop.shown - 1]) >= cellIndex;
      const number = this.stops.findIndex(reached);
      this.go(number < 0 ? this.stops.length - 1 : number);
    }

    stop(cell = this.stops[this.number]?.first) {
      if (!this.running) return;
      this.listeners.abort();
      this.sizes.disconnect();
      this.bar.remove();
      this.window.style.removeProperty("--tk-scale");
      for (const name of ["tk-fills-window", "tk-slides", "tk-blank", "tk-on-slide", "tk-to-come"]) {
        document.querySelectorAll(`.${name}`).forEach((node) => node.classList.remove(name));
      }
      changeScreen(() => document.fullscreenElement && document.exitFullscreen());
      if (this.notebook.isDisposed) return;
      this.notebook.notebookConfig = this.config;
      this.select(cell);
      this.notebook.activeCell?.node.scrollIntoView();
    }

    go(number) {
      if (!this.stops[number]) return;
      this.number = number;
      const { cells, shown } = this.stops[number];
      this.sizes.disconnect();
      for (const cell of this.notebook.widgets) {
        const tags = cell.model.getMetadata("tags") ?? [];
        cell.toggleClass("tk-on-slide", cells.includes(cell));
        cell.toggleClass("tk-to-come", cells.indexOf(cell) >= shown);
        cell.toggleClass("tk-show-code", tags.includes("show-code"));
        cell.toggleClass("tk-hide-code", tags.includes("hide-code"));
        if (cells.includes(cell)) this.sizes.observe(cell.node);
        if (cells.includes(cell) && cell.model.type === "markdown") cell.rendered = true;
      }
      this.notebook.removeClass("tk-blank");
      this.bar.querySelector("output").textContent = `${number + 1} / ${this.stops.length}`;
      Object.assign(this.bar.dataset, { slide: number + 1, slides: this.stops.length });
      this.tabbed = false;
      this.select();
      this.announceFailure();
      this.fit();
      this.window.scrollTop = 0;
    }

    /** The focus moves too, or a widget on a slide that has gone would keep the keys. */
    select(cell = this.stops[this.number]?.first) {
      this.notebook.mode = "command";
      this.notebook.deselectAll();
      this.notebook.activeCellIndex = this.notebook.widgets.indexOf(cell);
      cell?.node.focus({ preventScroll: true });
    }

    /** The cell that failed may be on a later slide, or on none. */
    announceFailure() {
      const failure = failureIn(this.notebook);
      const button = this.bar.querySelector(".tk-failure");
      button.textContent = "";
      if (!failure) return;
      const { cell, ename, evalue } = failure;
      const number = this.stops.findIndex(({ cells, shown }) => cells.slice(0, shown).includes(cell));
      const what =
        number < 0
          ? say("A cell that is on no slide failed, so later cells may not have run.")
          : say("A cell on slide {number} failed, so later cells may not have run.", { number: number + 1 });
      button.textContent = `${what} ${ename}: ${evalue.split("\n")[0]}`;
      button.onclick = () => (number < 0 ? this.stop(cell) : this.go(number));
    }

    overflows() {
      const boxes = [this.window, ...this.slide.querySelectorAll(`.tk-on-slide :is(${SCROLLS_SIDEWAYS})`)];
      const tooWide = boxes.some((box) => box.clientWidth && box.scrollWidth > box.clientWidth + 2);
      return tooWide || this.window.scrollHeight > this.window.clientHeight + 1;
    }

    fit(largest = Infinity) {
      const screen = Math.min(innerWidth / 1280, innerHeight / 720);
      for (this.zoom of ZOOMS.filter((zoom) => zoom <= largest)) {
        this.window.style.setProperty("--tk-scale", this.zoom * screen);
        if (!this.overflows()) break;
      }
      Object.assign(this.bar.dataset, { zoom: this.zoom, overflows: this.overflows() });
    }

    /** A slide that grows is made to fit again, but never under a finger that holds a slider. */
    shrinkToFit() {
      if (this.running && !this.dragging) this.fit(this.zoom);
    }

    onKey(event) {
      if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest(".jp-Dialog")) return;
      this.tabbed ||= event.key === "Tab";
      const action = this.actionFor(event);
      if (!action && !this.notebook.hasClass("tk-blank")) return;
      event.preventDefault();
      event.stopPropagation();
      action?.();
    }

    actionFor(event) {
      const [key, { shiftKey, target }] = [keyOf(event), event];
      const next = () => this.go(this.number + 1);
      const back = () => this.go(this.number - 1);
      const blank = () => this.notebook.toggleClass("tk-blank");
      const keys = { PageDown: next, PageUp: back, F5: () => {} };
      if (shiftKey && target.closest(".jp-CodeCell") && !target.closest(".tk-text-box")) {
        keys.Enter = () => this.runRestOfSlide();
      }
      if (target.closest(TAKES_TEXT)) return keys[key];
      keys.Escape = () => this.stop();
      // A touch leaves the clicker in charge. Whoever reaches a picture by Tab has a keyboard.
      if (this.tabbed && target.closest(".tk-stage")) return keys[key];
      const players = Array.from(this.slide.querySelectorAll(".tk-on-slide .tk-player"));
      const painting = !this.notebook.hasClass("tk-blank") && players.some((it) => it.paints?.(event));
      if (!painting) Object.assign(keys, { b: blank, B: blank, ".": blank });
      if (!target.closest(TAKES_SPACE)) keys[" "] = next;
      const steered = target.closest(".tk-widget")?.querySelector(".tk-steers");
      if (!steered && !target.closest(TAKES_ARROWS)) {
        Object.assign(keys, { ArrowRight: next, ArrowDown: next, ArrowLeft: back, ArrowUp: back });
        Object.assign(keys, { Home: () => this.go(0), End: () => this.go(this.stops.length - 1) });
      }
      return keys[key];
    }

    /** Run the edited cell and those below it, so that an answer and its check take one key. */
    async runRestOfSlide() {
      const { cells } = this.stops[this.number];
      const rest = cells.slice(cells.indexOf(this.notebook.activeCell));
      rest.forEach((cell) => this.notebook.select(cell));
      await this.app.commands.execute("notebook:run-cell");
      this.announceFailure();
    }

    makeBar() {
      const button = (textContent, title, onclick) =>
        Object.assign(document.createElement("button"), { textContent, title, ariaLabel: title, onclick });
      const bar = Object.assign(document.createElement("nav"), { className: "tk-slide-bar" });
      bar.dataset.running = say("Running the cells…");
      bar.append(
        Object.assign(document.createElement("button"), { className: "tk-failure", ariaLive: "assertive" }),
        button("‹", say("Previous slide (Page Up)"), () => this.go(this.number - 1)),
        document.createElement("output"),
        button("›", say("Next slide (Page Down)"), () => this.go(this.number + 1)),
        button("×", say("Leave the slides (Esc)"), () => this.stop()),
      );
      return bar;
    }
  }

  function activate(app) {
    let show;
    const isEnabled = () => Boolean(app.shell.currentWidget?.content?.notebookConfig);
    const begin = (cellIndex) => {
      show?.stop();
      show = new Show(app, app.shell.currentWidget);
      show.start(cellIndex);
      return show;
    };
    app.shell.currentChanged?.connect(() => show?.stop());

    app.commands.addCommand("teachkit:present", {
      label: () => say("Present"),
      caption: () => say("Run all cells and show the slides (F5)"),
      isEnabled,
      async execute() {
        const { sessionContext } = app.shell.currentWidget;
        const mine = begin(0);
        mine.bar.ariaBusy = "true";
        try {
          await sessionContext.ready;
          const finished = app.commands.execute("notebook:run-all-cells");
          mine.select();
          await finished;
        } finally {
          mine.bar.ariaBusy = "false";
          if (mine.running) mine.go(mine.number);
        }
      },
    });
    app.commands.addCommand("teachkit:resume", {
      label: () => say("Present from This Cell"),
      isEnabled,
      execute: () => void begin(app.shell.currentWidget.content.activeCellIndex),
    });
    // JupyterLab names its language only once it has read its settings.
    const translate = () => fetchWords().then(() => app.commands.notifyCommandChanged("teachkit:present"), () => {});
    new MutationObserver(translate).observe(document.documentElement, { attributeFilter: ["lang"] });
    translate();
  }

  const href = new URL("slides.css", HERE);
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));

  // What JupyterLab expects of a prebuilt extension: a container that yields the plugin.
  const plugin = { id: "teachkit-slides:plugin", autoStart: true, activate };
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["teachkit-slides"] = { init() {}, get: async () => () => plugin };
})();
