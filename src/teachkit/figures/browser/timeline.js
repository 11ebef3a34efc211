// The bar under a picture that has steps.

const ICONS = {
  play: "M4 2l10 6-10 6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  back: "M3 3h2v10H3zM13 3v10L5 8z",
  forward: "M11 3h2v10h-2zM3 3v10l8-5z",
};

const icon = (name) => `<svg viewBox="0 0 16 16"><path d="${ICONS[name]}"/></svg>`;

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
    this.playButton = button("play", say("Play or pause"), () => {
      if (this.timer) return this.pause();
      if (this.untouched) this.go(0); // a scene may open at its most telling step
      this.play();
    });
    button("back", say("One step back"), () => this.jump(this.step - 1));
    button("forward", say("One step forward"), () => this.jump(this.step + 1));
    this.range = add(this.bar, "input", "tk-scrub", { type: "range", "aria-label": say("Timeline") });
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
    this.readout.style.minWidth = `${this.reading(scene.steps).length - 1}ch`;
    const [kept, untouched] = [scene.keepStep && this.loaded, this.untouched];
    this.jump(kept ? this.step : scene.step);
    this.untouched = kept ? untouched : true;
    this.loaded = true;
    if (scene.autoplay) this.play();
  }

  reading(step) {
    return say("{name} {step} of {steps}", { name: this.scene.stepName, step, steps: this.scene.steps });
  }

  go(step) {
    this.untouched = false;
    this.step = this.range.value = clamp(step, 0, this.scene.steps);
    this.readout.textContent = this.reading(this.step);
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
