// A widget's controls, from the description that controls.py gives.

// Each maker fills `parent`, and returns a function that shows a newer description.
// `send(value, more)` tells Python. Labels and values are only ever set as text.
const MAKERS = {
  Slider(parent, { label, slow }, send) {
    const name = add(parent, "label", "tk-label");
    const input = add(name, "input", "tk-range", { type: "range", "aria-label": label });
    name.prepend(label);
    const typed = { inputmode: "numeric", tabindex: -1, "aria-label": say("{label}, as a number", { label }) };
    const number = add(parent, "input", "tk-number", typed);
    // All that one press of the mouse or of a key does is one step for Undo.
    let gesture;
    input.onpointerdown = input.onkeydown = ({ repeat }) => repeat || (gesture = Math.random());
    input.onblur = () => (gesture = undefined);
    input.oninput = () => {
      number.value = input.value;
      parent.classList.remove("tk-unused");
      if (!slow) send(+input.value, { gesture });
    };
    input.onchange = () => slow && send(+input.value, { gesture });
    number.onfocus = () => number.select();
    number.onchange = () => {
      if (/^\s*-?\d+\s*$/.test(number.value)) input.value = number.value.trim();
      send(+(number.value = input.value));
    };
    return ({ min, max, by, value, unused, disabled }) => {
      // A value between two notches, such as one that a click chose, must not be rounded.
      Object.assign(input, { min, max, step: (value - min) % by ? 1 : by, value, disabled });
      Object.assign(number, { value, disabled });
      number.style.width = `${Math.max(`${min}`.length, `${max}`.length, 2) + 0.6}ch`;
      parent.classList.toggle("tk-unused", unused);
    };
  },

  Choice(parent, { label, options }, send) {
    const name = add(parent, "label", "tk-label");
    const select = add(name, "select", "", { "aria-label": label });
    name.prepend(label);
    select.append(...options.map((option) => new Option(option)));
    select.onchange = () => send(select.selectedIndex);
    return ({ value, disabled }) => Object.assign(select, { selectedIndex: value, disabled });
  },

  Switch(parent, { label }, send) {
    const name = add(parent, "label", "tk-label");
    const input = add(name, "input", "", { type: "checkbox" });
    name.append(label);
    input.onchange = () => send(input.checked);
    return ({ value, disabled }) => Object.assign(input, { checked: value, disabled });
  },

  Button(parent, { id }, send) {
    const button = add(parent, "button", id === "restore" ? "tk-primary" : "");
    button.onclick = () => send(null);
    return ({ label, disabled }) => Object.assign(button, { textContent: label, disabled });
  },

  // It stands at the foot of the widget. On a touch screen its own keys replace the device's.
  Entry(parent, _, send, panel) {
    const foot = add(panel.parentNode, "div", "tk-entry");
    const ask = add(foot, "div", "tk-ask", { "aria-live": "polite" });
    const line = add(foot, "div", "tk-entry-line");
    const plain = { spellcheck: false, autocapitalize: "off", autocomplete: "off", maxlength: 200 };
    const input = add(line, "input", "", plain);
    if (matchMedia("(pointer: coarse)").matches) input.inputMode = "none";
    const submit = add(line, "button", "tk-primary");
    const pad = add(foot, "div", "tk-keypad");
    let now = {};
    submit.onclick = () => send([input.value, now.turn]);
    input.onkeydown = (event) => {
      if (event.key === "Enter" && !isForNotebook(event) && !event.repeat) submit.click();
    };
    const addKey = (key) => {
      const button = Object.assign(add(pad, "button", "", { tabindex: -1 }), { textContent: key });
      button.onmousedown = (event) => event.preventDefault(); // the line keeps the focus
      button.onclick = () => {
        const { selectionStart: start, selectionEnd: end } = input;
        if (key !== "⌫") input.setRangeText(key, start, end, "end");
        else input.setRangeText("", start === end ? Math.max(0, start - 1) : start, end, "end");
        input.focus({ preventScroll: true });
      };
    };
    return (control) => {
      const { label, button, keys, turn, disabled } = control;
      if (turn !== now.turn) input.value = "";
      if (`${keys}` !== `${now.keys}`) {
        pad.replaceChildren();
        if (keys.length) [...keys, "⌫"].forEach(addKey);
      }
      if (label !== now.label) ask.textContent = input.ariaLabel = label;
      submit.textContent = button;
      input.readOnly = !keys.length;
      foot.querySelectorAll("input, button").forEach((each) => (each.disabled = disabled));
      now = control;
    };
  },

  // The text follows the puzzle until the reader edits it. Text that is refused stays, to be corrected.
  TextBox(parent, { label }, send, panel) {
    const button = (inside, className, textContent, onclick) =>
      Object.assign(add(inside, "button", className), { textContent, onclick });
    const plain = { spellcheck: false, autocapitalize: "off" };
    const words = say("Paste here, then press Load.");
    panel.replaceChildren();
    const area = add(panel, "textarea", "", { ...plain, rows: 7, placeholder: words, "aria-label": label });
    const side = add(panel, "div", "tk-text-side");
    const refusal = add(panel, "div", "tk-refusal", { role: "alert" });
    let [current, written] = ["", ""];
    const sayIfEdited = () => (notice.textContent = area.value === written ? "" : say("Not loaded yet."));
    const write = () => {
      area.value = written = current;
      refusal.textContent = "";
      sayIfEdited();
    };
    const answered = ({ error }) => {
      if (!error) symbols.value = "";
      if (!error) return write();
      refusal.textContent = error; // the player's own line for errors may be below the window
      refusal.scrollIntoView({ block: "nearest" });
    };
    const load = button(side, "tk-primary", say("Load"), () => send([area.value, symbols.value], { answered }));
    button(side, "", say("Show current"), write);
    const title = say("The characters in your text, a space, and ours for the same cells");
    const symbols = add(side, "input", "", { ...plain, placeholder: say("--symbols, as 01 ST"), title });
    const notice = add(side, "span", "");
    const toggle = button(parent, "", label, () => {
      toggle.ariaPressed = !(panel.hidden = !panel.hidden);
      if (area.value === written) write();
    });
    toggle.ariaPressed = !panel.hidden;
    area.oninput = sayIfEdited;
    return ({ value, disabled }) => {
      toggle.disabled = load.disabled = disabled;
      if (current !== (current = value) && area.value === written && !panel.hidden) write();
    };
  },
};

class Controls {
  constructor(box, report) {
    this.bar = add(box, "div", "tk-controls");
    this.panel = add(box, "div", "tk-text-box", { hidden: "" });
    Object.assign(this, { report, parts: new Map() });
  }

  // `isAhead(id)` tells whether the reader has moved a control and Python has yet to answer.
  show(controls, isAhead) {
    const parts = new Map();
    for (const [place, control] of controls.entries()) {
      const { kind, id, options, slow } = control;
      const key = JSON.stringify([kind, id, options, slow, kind === "Button" || kind === "Entry" || control.label]);
      const part = this.parts.get(key) ?? this.make(control);
      if (this.bar.children[place] !== part.element) this.bar.insertBefore(part.element, this.bar.children[place]);
      if (!isAhead(id) || kind === "TextBox") part.update(control);
      parts.set(key, part);
    }
    this.parts.forEach(({ element }, key) => parts.has(key) || element.remove());
    this.parts = parts;
  }

  make(control) {
    const { kind, id } = control;
    const element = add(document.createDocumentFragment(), "span", `tk-${kind}`, { "data-control": id });
    const send = (value, more) => this.report({ type: "control", id, value, ...more });
    return { element, update: MAKERS[kind](element, control, send, this.panel) };
  }
}
