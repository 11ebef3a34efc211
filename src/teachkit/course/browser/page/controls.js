// A widget's controls in plain HTML, from the description that Python gives.

import { make } from "./make.js";

// Returns the element, and a function that brings it into line with a newer description.
// `touch(path, name, value, answered)` tells Python, and resolves once its answer is shown.
export function build(first, touch, path = []) {
  const { kind, description } = first;
  let [unanswered, latest, asked] = [0, null, null];
  const tell = (name, value) => {
    unanswered++;
    return touch(path, name, value, () => unanswered--);
  };
  // While Python is busy only a slider's latest value waits, so a fast drag builds no backlog.
  const slide = async (value) => {
    latest = value;
    if (unanswered) return;
    for (asked = null; asked !== latest; ) await tell("value", (asked = latest));
    latest = null;
  };
  let [element, input, show] = [null, null, () => {}];
  const parts = first.children.map((child, number) => build(child, touch, [...path, number]));

  if (kind.endsWith("Box")) {
    element = make("div", {}, ...parts.map((part) => part.element));
  } else if (kind === "IntSlider") {
    const readout = make("span", { className: "widget-readout" });
    input = make("input", { type: "range", className: "slider-container" });
    input.oninput = () => {
      readout.textContent = input.value;
      if (first.continuous_update) slide(+input.value);
    };
    input.onchange = () => first.continuous_update || tell("value", +input.value);
    element = make("label", {}, description, input, readout);
    show = ({ min, max, step, value }) => (readout.textContent = Object.assign(input, { min, max, step, value }).value);
  } else if (kind === "Dropdown") {
    input = make("select", {}, ...first.options.map((name) => make("option", {}, name)));
    input.onchange = () => tell("index", input.selectedIndex);
    element = make("label", {}, description, input);
    show = ({ index }) => (input.selectedIndex = index);
  } else if (kind === "Checkbox") {
    input = make("input", { type: "checkbox", onchange: () => tell("value", input.checked) });
    element = make("label", {}, input, description);
    show = ({ value }) => (input.checked = value);
  } else if (kind === "Button") {
    element = input = make("button", { onclick: () => tell("", null) }, description);
  } else if (kind === "ToggleButton") {
    element = input = make("button", { onclick: () => tell("value", input.getAttribute("aria-pressed") !== "true") }, description);
    show = ({ value }) => input.setAttribute("aria-pressed", value);
  } else if (kind === "Label") {
    element = make("span");
    show = ({ value }) => (element.textContent = value);
  } else {
    const { placeholder } = first;
    element = input = make(kind === "Textarea" ? "textarea" : "input", { placeholder, ariaLabel: placeholder, rows: 7 });
    Object.assign(input, { spellcheck: false, autocapitalize: "off" });
    input.oninput = () => tell("value", input.value);
    show = ({ value }) => input.value === value || (input.value = value);
  }

  function update(now, working = true) {
    const primary = now.button_style === "primary" ? "mod-primary" : "";
    element.className = [`live-${kind}`, primary, ...now.classes].join(" ");
    element.hidden = now.hidden;
    if (input) input.disabled = now.disabled || !working;
    if (!working) [unanswered, latest] = [0, null];
    const readerIsAhead = unanswered || (latest !== null && latest !== asked);
    if (!readerIsAhead) show(now);
    parts.forEach((part, number) => part.update(now.children[number], working));
  }
  return { element, update };
}
