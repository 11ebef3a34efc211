// See `cut_off` in fitting.py.
(screen) => {
  const faults = [];
  const all = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.offsetWidth);
  const width = (it) => it.getBoundingClientRect().width;
  const note = (it, pixels, what) => {
    const words = it.textContent.trim().slice(0, 60);
    const cell = JSON.parse(it.closest("[data-cell]")?.dataset.cell ?? "{}").key ?? "?";
    if (pixels > 1) faults.push(`cell ${cell}: "${words}" ${what} by ${Math.round(pixels)} px`);
  };

  const sideways = document.documentElement.scrollWidth - screen;
  if (sideways > 0) {
    faults.push(`the page scrolls sideways by ${sideways} px`);
    const loose = (it) => !it || (getComputedStyle(it).overflowX === "visible" && loose(it.parentElement));
    for (const it of all("body *:not(svg *)").filter(loose)) {
      const past = (it) => it.getBoundingClientRect().left + it.scrollWidth - screen;
      if (![...it.children].some((child) => past(child) > 1 && loose(child))) note(it, past(it), "sticks out");
    }
  }

  const labels = ".tk-controls > span, .tk-label, .tk-legend span, .tk-readout, .tk-caption, .tk-note";
  for (const it of all(`${labels}, :is(.tk-widget, .live-buttons) button`)) {
    const { right } = it.closest(".tk-widget, .tk-player, .live-buttons").getBoundingClientRect();
    note(it, it.getBoundingClientRect().right - right, "leaves its widget");
    note(it, it.scrollWidth - it.clientWidth, "is too wide for its box");
  }
  for (const list of all(".tk-controls select")) {
    const whole = list.parentNode.appendChild(list.cloneNode(true));
    whole.style.cssText = "position: fixed; max-width: none";
    const lacking = width(whole) - width(list);
    whole.remove();
    const [longest] = [...list.options].sort((one, other) => other.text.length - one.text.length);
    note(longest, lacking, "is cut off in its list");
  }

  for (const frame of all(".tk-frame:not(.tk-spare)")) {
    const hidden = width(frame) - width(frame.parentNode);
    const cue = parseFloat(getComputedStyle(frame, "::after").height) || 0;
    if (hidden > 0 !== cue > 0) faults.push(`${hidden} px of a picture are hidden, and its cue is ${cue} px`);
  }
  return faults;
}
