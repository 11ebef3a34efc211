// Keys typed anywhere in a widget are the widget's. In the notebook round it, "r" retypes the cell
// and "d d" deletes it.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const TEXT = "textarea, input:not([type=checkbox], [type=radio], [type=range], [type=button])";
const STEPS_BY_ARROWS = "select, input[type=range]";

const takesText = (element) => element.isContentEditable || element.matches(TEXT);
const isPlain = (event) =>
  !(event.ctrlKey || event.metaKey || event.altKey) ||
  event.getModifierState("AltGraph") || // how many keyboards type # and @
  (event.altKey && !event.ctrlKey && !event.metaKey && /^[#@]$/.test(event.key)); // and a Mac's
const isTyped = (event) => isPlain(event) && /^(\S|Backspace|Delete)$/u.test(event.key);

// On a layout that is not Latin, a key stands for what an English keyboard has in its place.
function keyOf({ key, code, shiftKey }) {
  if (key === "№") return "#";
  if (/[\0-\x7f\p{Script=Latin}]/u.test(key)) return key;
  if (code === "Period" && !shiftKey) return ".";
  const letter = /^Key(.)$/.exec(code)?.[1];
  if (!letter) return key;
  return shiftKey || key !== key.toLowerCase() ? letter : letter.toLowerCase();
}

// "Undo", "Redo" or nothing.
function historyKey(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return "";
  const key = keyOf(event).toLowerCase();
  if (key === "z") return event.shiftKey ? "Redo" : "Undo";
  return key === "y" ? "Redo" : "";
}

// A browser keeps one undo list for the whole page, so Ctrl+Z in a text box would go on to undo
// what was typed in a code cell. Each box of a widget has its own two lists instead.
const edits = new WeakMap();
const textIn = ({ value, selectionStart, selectionEnd }) => [value, selectionStart, selectionEnd];

function noteEdit(field) {
  edits.set(field, { Undo: [...(edits.get(field)?.Undo ?? []), textIn(field)], Redo: [] });
}

function retrace(field, way) {
  const [value, ...selection] = edits.get(field)?.[way].pop() ?? [];
  if (value === undefined) return;
  edits.get(field)[way === "Undo" ? "Redo" : "Undo"].push(textIn(field));
  field.value = value;
  field.setSelectionRange(...selection);
  announce(field, "input");
  field.addEventListener("blur", () => announce(field, "change"), { once: true });
}

// Run the cell, save, print, find, the command palette, and function keys.
function isForNotebook(event) {
  const [key, { ctrlKey, metaKey, altKey, shiftKey }] = [keyOf(event), event];
  if (altKey) return false;
  if (ctrlKey || metaKey) return /^(Enter|[spf])$/i.test(key) || (shiftKey && /^c$/i.test(key));
  return /^F\d+$/.test(key) || (key === "Enter" && shiftKey);
}

// `player` has: box, root, stage, pointer, hears(type) and report(type, spot, more).
class Keys {
  constructor(player, signal) {
    Object.assign(this, player);
    this.onKey = this.onKey.bind(this);
    this.signal = signal;
    const listen = (name, handler) =>
      document.addEventListener(name, (event) => handler(event, this.box.contains(event.target)), {
        capture: true,
        signal,
      });
    listen("keydown", (event, inside) => this.route(event, inside));
    listen("focusin", (_, inside) => (this.inUse = inside));
    listen("pointerdown", (_, inside) => (inside ? this.keepFocus() : (this.inUse = false)));
    listen("beforeinput", (event, inside) => this.beforeEdit(event, inside));
    steadySliders(listen);
    // The slide show asks, since "b" and "." would blank the screen.
    this.root.paints = (event) =>
      this.hears("paint") && (event.target === this.stage ? this.pointer.spot?.cell : this.isAimedAtACell(event));
  }

  // A click on a label, a caption or a disabled button would leave the focus on the cell.
  keepFocus() {
    const { box } = this;
    box.tabIndex = -1;
    if (!box.contains(document.activeElement)) box.focus({ preventScroll: true });
  }

  // The browser's own Edit menu, and a shaken phone, ask for an undo with no key.
  beforeEdit(event, inside) {
    const way = /^history(Undo|Redo)$/.exec(event.inputType)?.[1];
    if (way && this.box.contains(document.activeElement)) {
      event.preventDefault();
      event.stopPropagation();
      retrace(document.activeElement, way);
    } else if (inside && event.target.matches(TEXT)) noteEdit(event.target);
  }

  route(event, inside) {
    const { target, key } = event;
    if (["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock"].includes(key)) return;
    if (event.defaultPrevented && !inside) return;
    if (!inside && this.isAimedAtACell(event)) {
      this.stage.focus({ preventScroll: true, focusVisible: false });
      this.onKey(event, this.stage);
    } else if (inside && historyKey(event)) {
      this.onKey(event);
    } else if (inside) {
      if (key === "Enter" && isForNotebook(event) && takesText(target)) loadText(event);
      // The control has the key first; the notebook would have it after the box.
      this.box.addEventListener("keydown", this.onKey, { signal: this.signal });
    } else if (this.inUse && target === document.body && this.box.offsetParent) {
      this.keepFocus(); // the control that had the focus has been disabled, hidden or replaced
      this.onKey(event, this.box);
    }
    this.pointer.aimed = false;
  }

  // A mouse that was left on the picture claims nothing: it must have moved since the last key.
  isAimedAtACell(event) {
    const { aimed, spot } = this.pointer;
    const busy = takesText(event.target) || event.target.closest("dialog, .jp-Dialog, .lm-Menu");
    return aimed && spot?.cell && this.root.offsetParent && this.hears("key") && isTyped(event) && !busy;
  }

  onKey(event, target = event.target) {
    const [key, way] = [keyOf(event), historyKey(event)];
    if (isForNotebook(event)) return;
    event.stopPropagation();
    if (key === "Escape") this.box.closest(".jp-Cell")?.focus({ preventScroll: true });
    else if (way && takesText(target)) retrace(target, way);
    else if (way) this.report("key", this.pointer.spot, { key: way });
    else if (takesText(target)) return;
    else if (isTyped(event)) {
      if (!this.hears("key")) return;
      this.report("key", this.pointer.spot, { key });
    } else if (!isPlain(event) || !this.steer(key, target)) return;
    event.preventDefault();
  }

  // Arrows, Enter and Space go to the picture, unless the control has a use for them.
  steer(key, target) {
    const { pointer, stage } = this;
    if (key in ARROWS && !target.matches(STEPS_BY_ARROWS)) {
      if (this.hears("arrow")) this.report("key", null, { key });
      else if (stage.tabIndex === 0) {
        const resting = pointer.spot;
        stage.focus({ preventScroll: true });
        if (resting || !pointer.spot) pointer.nudge(ARROWS[key]);
      }
      return true;
    }
    if (target !== stage || (key !== "Enter" && key !== " ")) return false;
    pointer.moveTo(pointer.spot ?? pointer.resting());
    if (pointer.spot) this.report("click", pointer.spot, { again: false });
    return true;
  }
}

// To run the cell instead would throw the text away.
function loadText(event) {
  const load = event.target.closest(".tk-text-box")?.querySelector(".tk-primary");
  if (!load) return;
  event.stopPropagation();
  event.preventDefault();
  load.click();
}
