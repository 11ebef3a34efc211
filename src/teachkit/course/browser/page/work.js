// The reader's work, kept in the browser. Its parts, each an object:
//   cells       the code of each cell that the reader edited or added
//   added       for a lesson's cell, the keys of the reader's cells below it
//   widgets     each widget's state, under "cell/number"
//   done        each exercise's verdict
//   unfinished  cells whose run began and did not end

const VERSION = 1;
const site = new URL("..", import.meta.url).pathname;
let asked = false;

export class Work {
  constructor(page) {
    this.key = `keys-and-lights v${VERSION} ${site} ${page}`;
    this.unsaved = null; // where the browser will store nothing, it lasts as long as the page
  }

  read() {
    const empty = { cells: {}, added: {}, widgets: {}, done: {}, unfinished: {} };
    try {
      return this.unsaved ?? { ...empty, ...JSON.parse(localStorage.getItem(this.key)) };
    } catch {
      return empty;
    }
  }

  // Another tab may have written since, so change one entry of what is there now.
  put(part, name, value) {
    const work = this.read();
    if (value === undefined) delete work[part][name];
    else work[part][name] = value;
    try {
      localStorage.setItem(this.key, JSON.stringify(work));
    } catch {
      this.unsaved = work;
      document.querySelector(".live-unsaved").hidden = false;
    }
    // Firefox puts the question to the reader, so it waits until there is something to lose.
    if (!asked && (part === "cells" || part === "widgets")) {
      asked = true;
      navigator.storage?.persist?.().catch(() => {});
    }
  }
}
