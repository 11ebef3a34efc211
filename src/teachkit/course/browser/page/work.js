// The reader's work, kept in the browser: edited cells, widgets' states, and checks passed.

const VERSION = 1;
const site = new URL("..", import.meta.url).pathname;

export class Work {
  constructor(page) {
    this.key = `keys-and-lights v${VERSION} ${site} ${page}`;
    this.unsaved = null; // where the browser will store nothing, it lasts as long as the page
  }

  read() {
    const empty = { cells: {}, widgets: {}, done: {} };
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
  }
}
